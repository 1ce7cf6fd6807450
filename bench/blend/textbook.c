// The textbook formulas on the C library, at -O2.
#define COSINE cosf
#include "formula.h"

void textbook_batch(void *context) { formula_batch(*(const blend_items *)context); }

orb_vec3 textbook_single(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t, orb_blend_shape shape,
                         orb_vec3 axis) {
    (void)axis;
    return shape == ORB_BLEND_SPHERICAL ? formula_sphere(a, b, pivot, t)
                                        : formula_cylinder(a, b, pivot, t);
}

static inline orb_pose textbook_one_pose(const orb_pose *a, const orb_pose *b, orb_vec3 pivot,
                                         float t, const orb_blend_def *def) {
    const orb_vec3 p = def->shape == ORB_BLEND_SPHERICAL
                           ? formula_sphere(a->position, b->position, pivot, t)
                           : formula_cylinder(a->position, b->position, pivot, t);
    return (orb_pose){p,
                      def->rotation == ORB_ROTATION_SLERP
                          ? formula_slerp(a->rotation, b->rotation, t)
                          : formula_look((orb_vec3){pivot.x - p.x, pivot.y - p.y, pivot.z - p.z})};
}

orb_pose textbook_pose(orb_pose a, orb_pose b, orb_vec3 pivot, float t, const orb_blend_def *def) {
    return textbook_one_pose(&a, &b, pivot, t, def);
}

void textbook_pose_batch(void *context) {
    const pose_items items = *(const pose_items *)context;
    for (size_t i = 0; i < items.count; ++i) {
        items.out[i] =
            textbook_one_pose(&items.a[i], &items.b[i], items.pivots[i], items.t[i], &items.def);
    }
}
