// Four items at a time, on 64-bit ARM. Its own minimum and maximum treat NaN and the sign of zero
// differently from scalar.h's, so they are not used.
#include "blend/lanes/names.h"

#define LANES(name) neon_##name
#define LANE_NAME "neon"
#define LANE_COUNT 4
#define LANE_TARGET

typedef float32x4_t lane1;
typedef uint32x4_t lane_mask;

LANE_FUNCTION lane1 lane_splat(float x) { return vdupq_n_f32(x); }
LANE_FUNCTION float lane_first(lane1 x) { return vgetq_lane_f32(x, 0); }
LANE_FUNCTION lane1 lane_load(const float *from) { return vld1q_f32(from); }
LANE_FUNCTION void lane_store(float *to, lane1 x) { vst1q_f32(to, x); }
LANE_FUNCTION lane1 lane_add(lane1 a, lane1 b) { return vaddq_f32(a, b); }
LANE_FUNCTION lane1 lane_sub(lane1 a, lane1 b) { return vsubq_f32(a, b); }
LANE_FUNCTION lane1 lane_mul(lane1 a, lane1 b) { return vmulq_f32(a, b); }
LANE_FUNCTION lane1 lane_div(lane1 a, lane1 b) { return vdivq_f32(a, b); }
LANE_FUNCTION lane1 lane_sqrt(lane1 x) { return vsqrtq_f32(x); }
LANE_FUNCTION lane1 lane_abs(lane1 x) { return vabsq_f32(x); }
LANE_FUNCTION lane1 lane_min(lane1 a, lane1 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
LANE_FUNCTION lane1 lane_max(lane1 a, lane1 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
LANE_FUNCTION lane1 lane_inverse_scale(lane1 x) {
    return vreinterpretq_f32_u32(
        vbicq_u32(vdupq_n_u32(orb_float_exponent_bits), vreinterpretq_u32_f32(x)));
}
LANE_FUNCTION lane_mask lane_less(lane1 a, lane1 b) { return vcltq_f32(a, b); }
LANE_FUNCTION lane_mask lane_at_most(lane1 a, lane1 b) { return vcleq_f32(a, b); }
LANE_FUNCTION lane_mask lane_equal(lane1 a, lane1 b) { return vceqq_f32(a, b); }
LANE_FUNCTION lane_mask lane_is_minus_zero(lane1 x) {
    return vceqq_s32(vreinterpretq_s32_f32(x), vdupq_n_s32(INT32_MIN));
}
LANE_FUNCTION lane_mask lane_both(lane_mask a, lane_mask b) { return vandq_u32(a, b); }
LANE_FUNCTION lane_mask lane_either(lane_mask a, lane_mask b) { return vorrq_u32(a, b); }
LANE_FUNCTION lane_mask lane_not(lane_mask mask) { return vmvnq_u32(mask); }
LANE_FUNCTION bool lane_any(lane_mask mask) { return vmaxvq_u32(mask) != 0; }
LANE_FUNCTION lane1 lane_select(lane_mask mask, lane1 yes, lane1 no) {
    return vbslq_f32(mask, yes, no);
}

#include "blend/lanes/triple.h"

LANE_FUNCTION lane3 lane3_load(const float *from) {
    const float32x4x3_t points = vld3q_f32(from);
    return (lane3){points.val[0], points.val[1], points.val[2]};
}

LANE_FUNCTION void lane3_store(float *to, lane3 v) {
    float32x4x3_t points;
    points.val[0] = v.x;
    points.val[1] = v.y;
    points.val[2] = v.z;
    vst3q_f32(to, points);
}

// Rows to columns, or back.
LANE_FUNCTION lane4 lane4_transpose(lane1 a, lane1 b, lane1 c, lane1 d) {
    const float32x4x2_t ac = vzipq_f32(a, c);
    const float32x4x2_t bd = vzipq_f32(b, d);
    const float32x4x2_t low = vzipq_f32(ac.val[0], bd.val[0]);
    const float32x4x2_t high = vzipq_f32(ac.val[1], bd.val[1]);
    return (lane4){{low.val[0], low.val[1], high.val[0]}, high.val[1]};
}

LANE_FUNCTION lane4 lane4_load(const float *from, size_t stride) {
    return lane4_transpose(lane_load(from), lane_load(from + stride), lane_load(from + 2 * stride),
                           lane_load(from + 3 * stride));
}

LANE_FUNCTION void lane4_store(float *to, size_t stride, lane4 q) {
    const lane4 rows = lane4_transpose(q.v.x, q.v.y, q.v.z, q.w);
    lane_store(to, rows.v.x);
    lane_store(to + stride, rows.v.y);
    lane_store(to + 2 * stride, rows.v.z);
    lane_store(to + 3 * stride, rows.w);
}
