// The arc blend's formula, for whichever SIMD lanes were included before it (see lanes/names.h).
//
// kernel_measure finds the angle and the plane between the two ends. kernel_point then steps away
// from whichever end is nearer in `t`, by at most a quarter turn:
//
//     end + offset * (k cos - 1) + tangent * (k sin),  where k is the new distance over the end's.
//
// So the error shrinks to nothing at both ends, equal ends stay where they are, and the sine and
// cosine need no reduction for `t` in 0..1. Rare cases sit behind a test of all the lanes at once,
// and change only the lanes that they concern.
#include "blend/arc.h"
#include "blend/kernel_trigonometry.h"

// What the two ends have in common.
typedef struct kernel_span {
    lane3 from, to; // the ends' offsets from the pivot, or from the axis
    lane3 normal;   // the sphere's, which is `normal_length` long
    lane1 normal_length;
    lane1 rise; // along the cylinder's axis
    // Products of the offsets, all scaled by one power of two so that they can be multiplied again.
    lane1 from_squared, to_squared, lengths, sine, cosine;
    lane1 half_turn; // 2 or -2: the way round, if the ends are over a quarter turn apart
    lane_mask straight;
} kernel_span;

LANE_FUNCTION lane3 kernel_reject(lane3 v, lane3 axis) {
    return lane3_sub(v, lane3_scale(axis, lane3_dot(v, axis)));
}

LANE_FUNCTION lane3 kernel_unit(lane3 v) { return lane3_divide(v, lane_sqrt(lane3_dot(v, v))); }

// Makes the offsets perpendicular to the axis. Returns the larger square of their former lengths.
LANE_FUNCTION lane1 kernel_take_out_height(kernel_span *span, lane3 axis) {
    const lane1 from_height = lane3_dot(span->from, axis);
    const lane1 to_height = lane3_dot(span->to, axis);
    span->rise = lane_sub(to_height, from_height);
    span->from = lane3_sub(span->from, lane3_scale(axis, from_height));
    span->to = lane3_sub(span->to, lane3_scale(axis, to_height));
    span->from_squared = lane3_dot(span->from, span->from);
    span->to_squared = lane3_dot(span->to, span->to);
    const lane1 reach_squared =
        lane_max(lane_add(span->from_squared, lane_mul(from_height, from_height)),
                 lane_add(span->to_squared, lane_mul(to_height, to_height)));
    // Rounding leaves a little height in the offsets, which would be scaled up with the distance.
    // That matters for an offset under 2^-5 of its former length, so project it again.
    const lane_mask close = lane_less(lane_min(span->from_squared, span->to_squared),
                                      lane_mul(reach_squared, lane_splat(0x1p-10F)));
    if (ORB_RARELY(lane_any(close))) {
        span->from = lane3_select(close, kernel_reject(span->from, axis), span->from);
        span->to = lane3_select(close, kernel_reject(span->to, axis), span->to);
        span->from_squared = lane3_dot(span->from, span->from);
        span->to_squared = lane3_dot(span->to, span->to);
    }
    return reach_squared;
}

// How far from opposite, as a sine, rounding alone can put two ends. Each end's error is
// proportional to the size of its coordinates.
LANE_FUNCTION lane1 kernel_opposite_tolerance(const kernel_span *span, lane3 a, lane3 b,
                                              lane3 pivot) {
    const lane3 whole_from = lane3_sub(a, pivot);
    const lane3 whole_to = lane3_sub(b, pivot);
    const lane1 remoteness = lane_sqrt(lane3_dot(pivot, pivot));
    const lane1 from = lane_div(lane_add(remoteness, lane_sqrt(lane3_dot(whole_from, whole_from))),
                                lane_sqrt(lane3_dot(span->from, span->from)));
    const lane1 to = lane_div(lane_add(remoteness, lane_sqrt(lane3_dot(whole_to, whole_to))),
                              lane_sqrt(lane3_dot(span->to, span->to)));
    return lane_min(lane_mul(lane_add(from, to), lane_splat(2 * FLT_EPSILON)),
                    lane_splat(ORB_ARC_OPPOSITE_SINE));
}

LANE_FUNCTION lane3 kernel_tie_normal(lane3 direction, lane1 tolerance, const orb_arc_tie *tie) {
    const orb_arc_tie unit = orb_arc_tie_resolve(tie);
    const lane3 axis = lane3_splat(unit.axis);
    const lane3 sideways = lane3_cross(axis, direction);
    const lane_mask along_axis = lane_at_most(lane_sqrt(lane3_dot(sideways, sideways)), tolerance);
    return lane3_select(along_axis, lane3_splat(unit.across), axis);
}

// Chooses the side for the lanes whose ends are `nearly` opposite.
LANE_FUNCTION void kernel_settle_opposite(kernel_span *span, lane_mask nearly, lane1 tolerance,
                                          bool cylinder, const orb_arc_tie *tie) {
    const lane_mask tied =
        lane_both(nearly, lane_at_most(lane_abs(span->sine), lane_mul(span->lengths, tolerance)));
    if (cylinder) {
        span->half_turn = lane_select(tied, lane_splat(2), span->half_turn);
        return;
    }
    // Even with no tie, so small a cross product is inaccurate. Make it perpendicular to the ends
    // again.
    const lane3 direction = kernel_unit(span->from);
    const lane3 hint =
        lane3_select(tied, kernel_tie_normal(direction, tolerance, tie), span->normal);
    const lane3 normal = kernel_unit(lane3_cross(direction, lane3_cross(hint, direction)));
    span->sine = lane_select(nearly, lane3_dot(span->normal, normal), span->sine);
    span->normal_length = lane_select(nearly, lane_splat(1), span->normal_length);
    span->normal = lane3_select(nearly, normal, span->normal);
}

// A straight line is an arc of zero angle about the other end, with a radius that shrinks to zero.
// So the same formula serves.
LANE_FUNCTION void kernel_straighten(kernel_span *span, lane3 a, lane3 b, bool cylinder) {
    const lane_mask straight = span->straight;
    const lane1 zero = lane_splat(0);
    const lane1 one = lane_splat(1);
    span->from = lane3_select(straight, lane3_sub(a, b), span->from);
    span->to = lane3_select(straight, lane3_sub(b, a), span->to);
    if (cylinder) {
        span->rise = lane_select(straight, zero, span->rise);
    } else {
        span->normal = lane3_select(straight, lane3_splat(vec3_zero()), span->normal);
        span->normal_length = lane_select(straight, one, span->normal_length);
    }
    span->from_squared = lane_select(straight, one, span->from_squared);
    span->to_squared = lane_select(straight, one, span->to_squared);
    span->lengths = lane_select(straight, zero, span->lengths);
    span->sine = lane_select(straight, zero, span->sine);
    span->cosine = lane_select(straight, one, span->cosine);
}

// The first step of a span. Only the cylinder reads `axis`, a unit vector.
LANE_FUNCTION void kernel_offsets(kernel_span *span, lane3 a, lane3 b, lane3 pivot, bool cylinder,
                                  lane3 axis) {
    span->from = lane3_sub(a, pivot);
    span->to = lane3_sub(b, pivot);
    lane1 reach_squared;
    if (cylinder) {
        reach_squared = kernel_take_out_height(span, axis);
    } else {
        span->from_squared = lane3_dot(span->from, span->from);
        span->to_squared = lane3_dot(span->to, span->to);
        reach_squared = lane_max(span->from_squared, span->to_squared);
    }
    const lane1 on_squared = lane_mul(lane_max(reach_squared, lane3_dot(pivot, pivot)),
                                      lane_splat(ORB_ARC_ON * ORB_ARC_ON));
    span->straight =
        lane_at_most(lane_min(span->from_squared, span->to_squared),
                     lane_max(lane_splat(ORB_ARC_SHORTEST * ORB_ARC_SHORTEST), on_squared));
}

LANE_FUNCTION lane1 kernel_half_turn(lane1 sine) {
    return lane_select(lane_less(sine, lane_splat(0)), lane_splat(-2), lane_splat(2));
}

LANE_FUNCTION void kernel_products(kernel_span *span, bool cylinder, lane3 axis) {
    const lane1 scale = lane_inverse_scale(lane_max(span->from_squared, span->to_squared));
    const lane3 cross = lane3_cross(span->from, span->to);
    span->from_squared = lane_mul(span->from_squared, scale);
    span->to_squared = lane_mul(span->to_squared, scale);
    span->lengths = lane_sqrt(lane_mul(span->from_squared, span->to_squared));
    span->cosine = lane_mul(lane3_dot(span->from, span->to), scale);
    if (cylinder) {
        span->sine = lane_mul(lane3_dot(cross, axis), scale);
        span->half_turn = kernel_half_turn(span->sine);
    } else {
        span->normal = lane3_scale(cross, scale);
        span->sine = span->normal_length = lane_sqrt(lane3_dot(span->normal, span->normal));
    }
}

LANE_FUNCTION lane_mask kernel_nearly_opposite(const kernel_span *span) {
    return lane_both(lane_less(span->cosine, lane_splat(0)),
                     lane_at_most(lane_abs(span->sine),
                                  lane_mul(span->lengths, lane_splat(ORB_ARC_OPPOSITE_SINE))));
}

LANE_FUNCTION bool kernel_is_special(const kernel_span *span) {
    return lane_any(lane_either(kernel_nearly_opposite(span), span->straight));
}

LANE_FUNCTION void kernel_settle(kernel_span *span, lane3 a, lane3 b, lane3 pivot, bool cylinder,
                                 const orb_arc_tie *tie) {
    const lane_mask nearly = kernel_nearly_opposite(span);
    if (lane_any(nearly)) {
        kernel_settle_opposite(span, nearly, kernel_opposite_tolerance(span, a, b, pivot), cylinder,
                               tie);
    }
    kernel_straighten(span, a, b, cylinder);
}

// All of the above in order. Only the sphere reads `tie`.
LANE_FUNCTION kernel_span kernel_measure(lane3 a, lane3 b, lane3 pivot, bool cylinder, lane3 axis,
                                         const orb_arc_tie *tie) {
    kernel_span span = {0};
    kernel_offsets(&span, a, b, pivot, cylinder, axis);
    kernel_products(&span, cylinder, axis);
    if (ORB_RARELY(kernel_is_special(&span))) {
        kernel_settle(&span, a, b, pivot, cylinder, tie);
    }
    return span;
}

// The angle between the ends, in quarter turns, is `base` plus kernel_arctangent(`tangent`).
typedef struct kernel_angle {
    lane1 base, tangent;
} kernel_angle;

// tan(x / 2) = sin x / (1 + cos x), with x taken from half a turn when that is nearer. Nothing
// cancels, where acos(cosine) would lose half its digits near 0 and 180 degrees.
LANE_FUNCTION kernel_angle kernel_angle_of(const kernel_span *span, bool cylinder) {
    const lane1 zero = lane_splat(0);
    const lane_mask obtuse = lane_less(span->cosine, zero);
    const lane1 divisor = lane_select(obtuse, lane_sub(span->cosine, span->lengths),
                                      lane_add(span->cosine, span->lengths));
    return (kernel_angle){lane_select(obtuse, cylinder ? span->half_turn : lane_splat(2), zero),
                          lane_div(span->sine, divisor)};
}

LANE_FUNCTION lane1 kernel_sweep(kernel_angle angle) {
    return lane_add(angle.base, kernel_arctangent(angle.tangent));
}

LANE_FUNCTION lane_mask kernel_is_early(lane1 t) { return lane_less(t, lane_splat(0.5F)); }

// `t`, counted from the nearer end.
LANE_FUNCTION lane1 kernel_from_end(lane1 t, lane_mask early) {
    return lane_sub(t, lane_select(early, lane_splat(0), lane_splat(1)));
}

typedef struct kernel_end {
    lane3 point, offset;
    lane3 tangent; // the offset, turned a quarter turn onward
    lane1 growth;  // of the distance over the whole arc, as a share of this end's
} kernel_end;

LANE_FUNCTION lane3 kernel_unit_normal(const kernel_span *span, bool cylinder, lane3 axis) {
    return cylinder ? axis
                    : lane3_divide(span->normal,
                                   lane_max(lane_splat(ORB_ARC_SHORTEST), span->normal_length));
}

LANE_FUNCTION lane1 kernel_growth(const kernel_span *span, lane_mask early) {
    const lane1 change = lane_select(early, lane_sub(span->lengths, span->from_squared),
                                     lane_sub(span->to_squared, span->lengths));
    return lane_div(change, lane_select(early, span->from_squared, span->to_squared));
}

// The first end in the lanes that are `early`, and the second in the others. `point` is its
// position.
LANE_FUNCTION kernel_end kernel_end_of(const kernel_span *span, lane3 point, lane3 normal,
                                       lane_mask early) {
    const lane3 offset = lane3_select(early, span->from, span->to);
    return (kernel_end){point, offset, lane3_cross(normal, offset), kernel_growth(span, early)};
}

LANE_FUNCTION kernel_end kernel_splat_end(const struct orb_arc_end *end) {
    return (kernel_end){lane3_splat(end->point), lane3_splat(end->offset),
                        lane3_splat(end->tangent), lane_splat(end->growth)};
}

// How much of an end's offset, and of its tangent, to add to it.
typedef struct kernel_move {
    lane1 outward, onward;
} kernel_move;

// `step` is `t` counted from the end, and `turn` is that share of the sweep.
LANE_FUNCTION kernel_move kernel_move_of(lane1 whole_growth, lane1 step, kernel_turn turn) {
    const lane1 growth = lane_max(lane_splat(-1), lane_mul(whole_growth, step));
    const lane1 ratio = lane_add(lane_splat(1), growth);
    return (kernel_move){lane_sub(growth, lane_mul(ratio, turn.versine)),
                         lane_mul(ratio, turn.sine)};
}

// Only the cylinder reads `climb`, which is its axis times the rise.
LANE_FUNCTION lane3 kernel_point(const kernel_end *end, lane1 step, kernel_turn turn, bool cylinder,
                                 lane3 climb) {
    const kernel_move shares = kernel_move_of(end->growth, step, turn);
    lane3 move = lane3_add(lane3_scale(end->offset, shares.outward),
                           lane3_scale(end->tangent, shares.onward));
    if (cylinder) {
        move = lane3_add(move, lane3_scale(climb, step));
    }
    const lane3 point = lane3_add(end->point, move);
    // Return the ends bit for bit: adding a zero move would turn -0 into 0.
    const lane_mask at_end = lane_equal(step, lane_splat(0));
    return ORB_RARELY(lane_any(at_end)) ? lane3_select(at_end, end->point, point) : point;
}

LANE_FUNCTION lane3 kernel_line(lane3 a, lane3 b, lane1 t) {
    const lane_mask early = kernel_is_early(t);
    const lane1 step = kernel_from_end(t, early);
    const lane3 end = lane3_select(early, a, b);
    return lane3_select(lane_equal(step, lane_splat(0)), end,
                        lane3_add(end, lane3_scale(lane3_sub(b, a), step)));
}
