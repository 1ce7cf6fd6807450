#include "bullet.h"

#include <btBulletCollisionCommon.h>
#include <memory>

namespace {

struct bullet_scene {
    btTriangleMesh triangles;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    btCollisionObject object;
};

btVector3 to_bullet(orb_vec3 v) { return {v.x, v.y, v.z}; }

// It asks the one object directly, which spares Bullet its broad phase.
float bullet_cast(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    auto *scene = static_cast<bullet_scene *>(context);
    const btTransform start(btMatrix3x3::getIdentity(), to_bullet(from));
    const btTransform end(btMatrix3x3::getIdentity(), to_bullet(to));
    if (radius == 0) {
        btCollisionWorld::ClosestRayResultCallback hit(start.getOrigin(), end.getOrigin());
        btCollisionWorld::rayTestSingle(start, end, &scene->object, scene->shape.get(),
                                        btTransform::getIdentity(), hit);
        return hit.m_closestHitFraction;
    }
    const btSphereShape sphere(radius);
    btCollisionWorld::ClosestConvexResultCallback hit(start.getOrigin(), end.getOrigin());
    btCollisionWorld::objectQuerySingle(&sphere, start, end, &scene->object, scene->shape.get(),
                                        btTransform::getIdentity(), hit, 0);
    return hit.m_closestHitFraction;
}

} // namespace

orb_caster bullet_create(const orb_vec3 *corners, size_t corner_count) {
    auto *scene = new bullet_scene;
    for (size_t i = 0; i < corner_count; i += 3) {
        scene->triangles.addTriangle(to_bullet(corners[i]), to_bullet(corners[i + 1]),
                                     to_bullet(corners[i + 2]));
    }
    scene->shape = std::make_unique<btBvhTriangleMeshShape>(&scene->triangles, true);
    scene->shape->setMargin(0);
    scene->object.setCollisionShape(scene->shape.get());
    return {bullet_cast, scene, false};
}

void bullet_destroy(orb_caster caster) { delete static_cast<bullet_scene *>(caster.context); }
