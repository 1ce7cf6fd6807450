// What a programmer would write without Orbital. Each has an easier job than ours: the axis is
// fixed as +Y, and none guards against opposite ends or an end on the pivot.
#ifndef BENCH_BLEND_RIVALS_H
#define BENCH_BLEND_RIVALS_H

#include <orbital/blend.h>

ORB_BEGIN_DECLS

typedef struct blend_items {
    orb_vec3 *out, *a, *b, *pivots;
    float *t;
    size_t count;
    orb_blend_shape shape;
} blend_items;

// Each takes a blend_items. SLEEF's count is a multiple of 16.
void textbook_batch(void *context);
void vectorised_batch(void *context);
void vectorised_lerp(void *context);
void sleef_batch(void *context);

orb_vec3 textbook_single(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t, orb_blend_shape shape,
                         orb_vec3 axis);
orb_vec3 glm_single(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t, orb_blend_shape shape,
                    orb_vec3 axis);

// The lanes that the vectorised rivals were built for.
const char *sleef_instruction_set(void);

typedef struct pose_items {
    orb_pose *out, *a, *b;
    const orb_vec3 *pivots;
    const float *t;
    size_t count;
    orb_blend_def def;
} pose_items;

// These slerp if `def` says so, and otherwise face the pivot under glTF's axes. The first takes a
// pose_items.
void textbook_pose_batch(void *context);
orb_pose textbook_pose(orb_pose a, orb_pose b, orb_vec3 pivot, float t, const orb_blend_def *def);
orb_pose glm_pose(orb_pose a, orb_pose b, orb_vec3 pivot, float t, const orb_blend_def *def);

ORB_END_DECLS
#endif
