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
