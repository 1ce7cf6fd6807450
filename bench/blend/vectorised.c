// The textbook formulas as the compiler vectorises them, on glibc's vector functions.

// gcc would merge a cosine and a sine into one sincosf, which it cannot vectorise.
#define COSINE(angle) sinf((angle) + ORB_PI / 2)
#include "formula.h"

void vectorised_batch(void *context) { formula_batch(*(const blend_items *)context); }

static inline orb_vec3 formula_line(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t) {
    (void)pivot;
    return (orb_vec3){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

void vectorised_lerp(void *context) {
    const blend_items items = *(const blend_items *)context;
    FORMULA_LOOP(items, formula_line)
}
