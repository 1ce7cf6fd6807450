// The textbook formulas on SLEEF's faster (3.5 ulp) vector functions, with fused multiply-add, at
// the widest this machine has. It borrows Orbital's loads and stores, so only the arithmetic
// differs.
#include "rivals.h"

// This rival may fuse, so it keeps out the header that forbids it.
#define ORB_MATH_STRICT_H
#include "blend/lanes/targets.h"

#include <sleef.h>

#if defined(__AVX512F__)
#include "blend/lanes/avx512.h"
#define SLEEF(name) Sleef_##name##f16_u35avx512f
#elif defined(__AVX2__)
#include "blend/lanes/avx2.h"
#define SLEEF(name) Sleef_##name##f8_u35avx2
#elif defined(ORB_LANES_SSE2)
#include "blend/lanes/sse2.h"
#define SLEEF(name) Sleef_##name##f4_u35
#elif defined(ORB_LANES_NEON)
#include "blend/lanes/neon.h"
#define SLEEF(name) Sleef_##name##f4_u35
#else
#include "blend/lanes/scalar.h"
#define SLEEF(name) Sleef_##name##f_u35
#endif

LANE_FUNCTION lane3 on_sphere(lane3 u, lane3 v, lane1 t) {
    const lane1 from = lane_sqrt(lane3_dot(u, u));
    const lane1 to = lane_sqrt(lane3_dot(v, v));
    const lane1 limit = lane_splat(0.99999994F);
    const lane1 cosine = lane3_dot(u, v) / (from * to);
    const lane1 angle = SLEEF(acos)(lane_max(lane_min(cosine, limit), -limit));
    const lane1 radius = (from + (to - from) * t) / SLEEF(sin)(angle);
    return lane3_add(lane3_scale(u, SLEEF(sin)((1 - t) * angle) * radius / from),
                     lane3_scale(v, SLEEF(sin)(t * angle) * radius / to));
}

LANE_FUNCTION lane3 on_cylinder(lane3 u, lane3 v, lane1 t) {
    const lane1 from = lane_sqrt(u.x * u.x + u.z * u.z);
    const lane1 radius = from + (lane_sqrt(v.x * v.x + v.z * v.z) - from) * t;
    const lane1 half_turn = lane_splat(ORB_PI);
    const lane1 start = SLEEF(atan2)(u.z, u.x);
    lane1 sweep = SLEEF(atan2)(v.z, v.x) - start;
    sweep = lane_select(lane_less(half_turn, sweep), sweep - 2 * ORB_PI, sweep);
    sweep = lane_select(lane_less(sweep, -half_turn), sweep + 2 * ORB_PI, sweep);
    __extension__ const __auto_type sine_cosine = SLEEF(sincos)(start + sweep * t);
    return (lane3){radius * sine_cosine.y, u.y + (v.y - u.y) * t, radius * sine_cosine.x};
}

const char *sleef_instruction_set(void) { return LANE_NAME; }

void sleef_batch(void *context) {
    const blend_items items = *(const blend_items *)context;
    for (size_t i = 0; i < items.count; i += LANE_COUNT) {
        const lane3 pivot = lane3_load(&items.pivots[i].x);
        const lane3 u = lane3_sub(lane3_load(&items.a[i].x), pivot);
        const lane3 v = lane3_sub(lane3_load(&items.b[i].x), pivot);
        const lane1 t = lane_load(&items.t[i]);
        const lane3 offset =
            items.shape == ORB_BLEND_SPHERICAL ? on_sphere(u, v, t) : on_cylinder(u, v, t);
        lane3_store(&items.out[i].x, lane3_add(pivot, offset));
    }
}
