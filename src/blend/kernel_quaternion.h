// Angles and rotations for the pose blend, for whichever lanes were included before it. Angles are
// in quarter turns. A rotation is a lane4, and has unit length only where a comment says so.
#include "blend/pose_setup.h"

// Below this, an angle, its sine and its tangent are proportional, to within rounding. Cameras that
// face the pivot give many such angles. They bypass the polynomials, where their powers would
// underflow, which is very slow on some processors.
#define ORB_SMALL_ANGLE 0x1p-13F

// The angle of the point (x, y), in -2..2. It is 0 at the origin.
LANE_FUNCTION lane1 kernel_atan2(lane1 y, lane1 x) {
    const lane1 zero = lane_splat(0);
    // Measure from the nearest of the four axis directions.
    const lane_mask steep = lane_less(lane_abs(x), lane_abs(y));
    const lane1 across = lane_select(steep, lane_sub(zero, x), y);
    const lane1 along = lane_select(steep, y, lane_select(lane_equal(x, zero), lane_splat(1), x));
    const lane1 quarters = lane_mul(
        lane_select(lane_less(y, zero), lane_splat(-1), lane_splat(1)),
        lane_select(steep, lane_splat(1), lane_select(lane_less(x, zero), lane_splat(2), zero)));
    const lane1 slope = lane_div(across, along);
    const lane_mask is_small =
        lane_less(lane_abs(across), lane_mul(lane_abs(along), lane_splat(ORB_SMALL_ANGLE)));
    const lane1 if_small =
        lane_mul(lane_select(is_small, slope, zero), lane_splat((float)(1 / ORB_QUARTER_TURN)));
    return lane_add(
        lane_add(quarters, if_small),
        lane_mul(kernel_arctangent(lane_select(is_small, zero, slope)), lane_splat(0.5F)));
}

// Three arctangents at once. In a single item's lanes, that costs no more than one.
LANE_ROUTINE lane3 kernel_atan2_each(lane3 y, lane3 x) { return LANE3_EACH(kernel_atan2, y, x); }

// An angle as its sine and cosine, both scaled by the same arbitrary factor.
typedef struct kernel_phase {
    lane1 sine, cosine;
} kernel_phase;

// Half of an angle, which is what a quaternion holds. The factor is 1.
LANE_ROUTINE kernel_phase kernel_half_of(lane1 angle) {
    const lane_mask is_small = lane_less(lane_abs(angle), lane_splat(2 * ORB_SMALL_ANGLE));
    const kernel_turn turn =
        kernel_any_turn(lane_select(is_small, lane_splat(0), lane_mul(angle, lane_splat(0.5F))));
    return (kernel_phase){lane_select(is_small,
                                      lane_mul(angle, lane_splat((float)(ORB_QUARTER_TURN / 2))),
                                      turn.sine),
                          lane_sub(lane_splat(1), turn.versine)};
}

// The vector (x + length, y) has half the angle of (x, y). For a negative x that sum would cancel,
// so use the equivalent (y, length - x).
LANE_FUNCTION kernel_phase kernel_half_toward(lane1 y, lane1 x, lane1 length) {
    const lane_mask behind = lane_less(x, lane_splat(0));
    const lane1 sum = lane_add(length, lane_abs(x));
    return (kernel_phase){lane_select(behind, sum, y), lane_select(behind, y, sum)};
}

LANE_FUNCTION kernel_phase kernel_phase_sum(kernel_phase a, kernel_phase b) {
    return (kernel_phase){lane_add(lane_mul(a.sine, b.cosine), lane_mul(a.cosine, b.sine)),
                          lane_sub(lane_mul(a.cosine, b.cosine), lane_mul(a.sine, b.sine))};
}

LANE_FUNCTION kernel_phase kernel_phase_difference(kernel_phase a, kernel_phase b) {
    return (kernel_phase){lane_sub(lane_mul(a.sine, b.cosine), lane_mul(a.cosine, b.sine)),
                          lane_add(lane_mul(a.cosine, b.cosine), lane_mul(a.sine, b.sine))};
}

LANE_FUNCTION kernel_phase kernel_phase_select(lane_mask mask, kernel_phase yes, kernel_phase no) {
    return (kernel_phase){lane_select(mask, yes.sine, no.sine),
                          lane_select(mask, yes.cosine, no.cosine)};
}

// The square of its factor.
LANE_FUNCTION lane1 kernel_phase_squared(kernel_phase a) {
    return lane_add(lane_mul(a.sine, a.sine), lane_mul(a.cosine, a.cosine));
}

LANE_FUNCTION lane1 kernel_length(lane3 v) { return lane_sqrt(lane3_dot(v, v)); }

// 1 / x, or a large number in place of infinity.
LANE_FUNCTION lane1 kernel_reciprocal(lane1 x) {
    return lane_div(lane_splat(1), lane_max(lane_splat(ORB_ARC_SHORTEST), x));
}

// The zero vector stays zero.
LANE_FUNCTION lane3 kernel_direction(lane3 v) {
    return lane3_scale(v, kernel_reciprocal(kernel_length(v)));
}

LANE_FUNCTION lane4 lane4_splat(orb_quat q) {
    return (lane4){lane3_splat(quat_vector(q)), lane_splat(q.w)};
}

LANE_FUNCTION lane4 lane4_select(lane_mask mask, lane4 yes, lane4 no) {
    return (lane4){lane3_select(mask, yes.v, no.v), lane_select(mask, yes.w, no.w)};
}

LANE_FUNCTION lane4 lane4_scale(lane4 q, lane1 factor) {
    return (lane4){lane3_scale(q.v, factor), lane_mul(q.w, factor)};
}

LANE_FUNCTION lane1 lane4_dot(lane4 a, lane4 b) {
    return lane_add(lane3_dot(a.v, b.v), lane_mul(a.w, b.w));
}

// To unit length. Zero gives the identity.
LANE_FUNCTION lane4 kernel_normalize(lane4 q) {
    const lane1 squared = lane4_dot(q, q);
    q = lane4_scale(q, kernel_reciprocal(lane_sqrt(squared)));
    q.w = lane_select(lane_equal(squared, lane_splat(0)), lane_splat(1), q.w);
    return q;
}

LANE_FUNCTION lane4 kernel_inverse(lane4 q) {
    return (lane4){lane3_scale(q.v, lane_splat(-1)), q.w};
}

// `b`, and then `a`.
LANE_FUNCTION lane4 kernel_compose(lane4 a, lane4 b) {
    return (lane4){
        lane3_add(lane3_add(lane3_scale(b.v, a.w), lane3_scale(a.v, b.w)), lane3_cross(a.v, b.v)),
        lane_sub(lane_mul(a.w, b.w), lane3_dot(a.v, b.v))};
}

// `q` has unit length.
LANE_FUNCTION lane3 kernel_rotate(lane4 q, lane3 v) {
    const lane3 cross = lane3_cross(q.v, v);
    const lane3 twice = lane3_add(cross, cross);
    return lane3_add(lane3_add(v, lane3_scale(twice, q.w)), lane3_cross(q.v, twice));
}

// The rotation by `angle` about a unit axis. It has unit length.
LANE_FUNCTION lane4 kernel_about(lane3 axis, lane1 angle) {
    const kernel_phase half = kernel_half_of(angle);
    return (lane4){lane3_scale(axis, half.sine), half.cosine};
}

// How far `turn` goes about a unit axis, in -4..4.
LANE_ROUTINE lane1 kernel_angle_about(lane4 turn, lane3 axis) {
    const lane1 half = kernel_atan2(lane3_dot(turn.v, axis), turn.w);
    return lane_add(half, half);
}

// That share of `turn`, whichever way round it goes. The result has unit length.
LANE_ROUTINE lane4 kernel_share_of(lane4 turn, lane1 share) {
    const lane1 sine = kernel_length(turn.v);
    const lane_mask has_no_axis = lane_less(sine, lane_splat(ORB_ARC_SHORTEST));
    const lane1 half = lane_select(has_no_axis, lane_splat(0), kernel_atan2(sine, turn.w));
    return kernel_about(lane3_scale(turn.v, kernel_reciprocal(sine)),
                        lane_mul(half, lane_add(share, share)));
}

// Half a turn that takes `from` to its opposite: about the tie's axis, or its `across` if `from`
// lies along that.
LANE_ROUTINE lane4 kernel_about_face(lane3 from, orb_arc_tie tie) {
    const lane3 axis = kernel_tie_normal(from, lane_splat(4 * ORB_ROTATION_NOISE), &tie);
    return (lane4){kernel_direction(lane3_cross(lane3_cross(from, axis), from)), lane_splat(0)};
}

// The smallest turn from one unit vector to another. `tie_of` is asked only for opposite ones.
LANE_FUNCTION lane4 kernel_between(lane3 from, lane3 to,
                                   orb_arc_tie (*tie_of)(const orb_blend_def *),
                                   const orb_blend_def *def) {
    // Below this sine, the cross product of two unit vectors is mostly rounding.
    const float lost_in_rounding = 8 * FLT_EPSILON;
    // The sine and 1 + cosine. Through the sum they stay accurate as the vectors come opposite.
    const lane3 sum = lane3_add(from, to);
    const lane4 turn = {lane3_cross(from, sum), lane_mul(lane3_dot(sum, sum), lane_splat(0.5F))};
    const lane_mask opposite = lane_both(
        lane_less(turn.w, lane_splat(1)),
        lane_at_most(lane3_dot(turn.v, turn.v), lane_splat(lost_in_rounding * lost_in_rounding)));
    return ORB_RARELY(lane_any(opposite))
               ? lane4_select(opposite, kernel_about_face(from, tie_of(def)), turn)
               : turn;
}
