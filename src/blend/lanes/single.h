// One item at a time, with x, y and z side by side in an SSE register and each number repeated
// across one. It takes half the instructions of scalar.h, and no branch that depends on the data.
#include "blend/lanes/names.h"

#define LANE_NAME "single"
#define LANE_COUNT 1
#define LANE_TARGET

#include "blend/lanes/sse2_numbers.h"

// Nothing reads the fourth lane. If it equalled the others, gcc would build each constant with a
// shuffle instead of loading it. If it were very different, it could raise floating-point
// exceptions.
LANE_FUNCTION lane1 lane_splat(float x) { return _mm_setr_ps(x, x, x, x * (1 - FLT_EPSILON)); }
LANE_FUNCTION bool lane_any(lane_mask mask) { return (_mm_movemask_ps(mask) & 1) != 0; }

typedef __m128 lane3;

// The integer shuffle leaves its source whole, which saves a copy.
#define LANE_SWIZZLE(v, i, j, k, l)                                                                \
    _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(v), _MM_SHUFFLE(l, k, j, i)))

// Loads x and y together, as the calling convention passes them. Storing them separately and
// loading them together would stall store forwarding.
LANE_FUNCTION lane3 lane3_splat(orb_vec3 v) {
    double xy;
    memcpy(&xy, &v, sizeof xy);
    return _mm_movelh_ps(_mm_castpd_ps(_mm_set_sd(xy)), _mm_set_ss(v.z));
}

LANE_FUNCTION orb_vec3 lane3_first(lane3 v) {
    orb_vec3 result;
    memcpy(&result, &v, sizeof result);
    return result;
}

LANE_FUNCTION lane3 lane3_of(lane1 x, lane1 y, lane1 z) {
    return _mm_movelh_ps(_mm_unpacklo_ps(x, y), z);
}
LANE_FUNCTION lane1 lane3_x(lane3 v) { return LANE_SWIZZLE(v, 0, 0, 0, 0); }
LANE_FUNCTION lane1 lane3_y(lane3 v) { return LANE_SWIZZLE(v, 1, 1, 1, 1); }
LANE_FUNCTION lane1 lane3_z(lane3 v) { return LANE_SWIZZLE(v, 2, 2, 2, 2); }

#define LANE3_EACH(function, a, b) function(a, b)

LANE_FUNCTION lane3 lane3_add(lane3 a, lane3 b) { return lane_add(a, b); }
LANE_FUNCTION lane3 lane3_sub(lane3 a, lane3 b) { return lane_sub(a, b); }
LANE_FUNCTION lane3 lane3_scale(lane3 v, lane1 factor) { return lane_mul(v, factor); }
LANE_FUNCTION lane3 lane3_divide(lane3 v, lane1 divisor) { return lane_div(v, divisor); }

LANE_FUNCTION lane1 lane3_dot(lane3 a, lane3 b) {
    const lane3 terms = lane_mul(a, b);
    return lane_add(lane_add(lane3_x(terms), lane3_y(terms)), lane3_z(terms));
}

LANE_FUNCTION lane3 lane3_cross(lane3 a, lane3 b) {
    const lane3 zxy = lane_sub(lane_mul(a, LANE_SWIZZLE(b, 1, 2, 0, 3)),
                               lane_mul(LANE_SWIZZLE(a, 1, 2, 0, 3), b));
    return LANE_SWIZZLE(zxy, 1, 2, 0, 3);
}

LANE_FUNCTION lane3 lane3_select(lane_mask mask, lane3 yes, lane3 no) {
    return lane_select(mask, yes, no);
}

typedef struct lane4 {
    lane3 v;
    lane1 w;
} lane4;

#undef LANE_SWIZZLE
