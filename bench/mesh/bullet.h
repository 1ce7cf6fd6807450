// Bullet's casts through a btBvhTriangleMeshShape, as a caster.
#ifndef BENCH_MESH_BULLET_H
#define BENCH_MESH_BULLET_H

#include <orbital/collision.h>

ORB_BEGIN_DECLS

// Three corners make a triangle.
orb_caster bullet_create(const orb_vec3 *corners, size_t corner_count);
void bullet_destroy(orb_caster caster);

ORB_END_DECLS
#endif
