// One item at a time, in plain C. This is the definition that every instruction set matches bit for
// bit: each operation is rounded once, as IEEE 754 says, and none is an estimate.
#include "blend/lanes/names.h"

// one.h makes further copies, under other prefixes.
#ifndef LANES
#define LANES(name) scalar_##name
#endif
#define LANE_NAME "scalar"
#define LANE_COUNT 1
#define LANE_TARGET

typedef float lane1;
typedef bool lane_mask;

LANE_FUNCTION lane1 lane_splat(float x) { return x; }
LANE_FUNCTION float lane_first(lane1 x) { return x; }
LANE_FUNCTION lane1 lane_load(const float *from) { return *from; }
LANE_FUNCTION void lane_store(float *to, lane1 x) { *to = x; }
LANE_FUNCTION lane1 lane_add(lane1 a, lane1 b) { return a + b; }
LANE_FUNCTION lane1 lane_sub(lane1 a, lane1 b) { return a - b; }
LANE_FUNCTION lane1 lane_mul(lane1 a, lane1 b) { return a * b; }
LANE_FUNCTION lane1 lane_div(lane1 a, lane1 b) { return a / b; }
LANE_FUNCTION lane1 lane_sqrt(lane1 x) { return sqrtf(x); }
LANE_FUNCTION lane1 lane_abs(lane1 x) { return fabsf(x); }

// Both give `b` when the two are equal or either is NaN.
LANE_FUNCTION lane1 lane_min(lane1 a, lane1 b) { return a < b ? a : b; }
LANE_FUNCTION lane1 lane_max(lane1 a, lane1 b) { return a > b ? a : b; }

// The power of two that scales a normal number into 2..4: its exponent's bits, inverted.
LANE_FUNCTION lane1 lane_inverse_scale(lane1 x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits = ~bits & (uint32_t)orb_float_exponent_bits;
    memcpy(&x, &bits, sizeof x);
    return x;
}

LANE_FUNCTION lane_mask lane_less(lane1 a, lane1 b) { return a < b; }
LANE_FUNCTION lane_mask lane_at_most(lane1 a, lane1 b) { return a <= b; }
LANE_FUNCTION lane_mask lane_equal(lane1 a, lane1 b) { return a == b; }
LANE_FUNCTION lane_mask lane_is_minus_zero(lane1 x) {
    return x == 0 && double_has_minus_sign((double)x);
}
LANE_FUNCTION lane_mask lane_both(lane_mask a, lane_mask b) { return a && b; }
LANE_FUNCTION lane_mask lane_either(lane_mask a, lane_mask b) { return a || b; }
LANE_FUNCTION lane_mask lane_not(lane_mask mask) { return !mask; }
LANE_FUNCTION bool lane_any(lane_mask mask) { return mask; }
LANE_FUNCTION lane1 lane_select(lane_mask mask, lane1 yes, lane1 no) { return mask ? yes : no; }

#include "blend/lanes/triple.h"

// LANE_COUNT packed points, with no alignment beyond a float's.
LANE_FUNCTION lane3 lane3_load(const float *from) { return (lane3){from[0], from[1], from[2]}; }

LANE_FUNCTION void lane3_store(float *to, lane3 v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

// Four floats for each of LANE_COUNT items, which are `stride` floats apart.
LANE_FUNCTION lane4 lane4_load(const float *from, size_t stride) {
    (void)stride;
    return (lane4){lane3_load(from), from[3]};
}

LANE_FUNCTION void lane4_store(float *to, size_t stride, lane4 q) {
    (void)stride;
    lane3_store(to, q.v);
    to[3] = q.w;
}
