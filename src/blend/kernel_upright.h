// A fast path for the usual case, a cylinder about +Y or +Z, for whichever lanes were included
// before it. This is kernel.h's formula without the terms that such an axis makes zero, so it gives
// the same bits. Special cases go to the general kernel.

// A point as two horizontal coordinates and a height. Counter-clockwise is from `first` toward
// `second`.
typedef struct upright_point {
    lane1 first, second, height;
} upright_point;

LANE_FUNCTION upright_point upright_from(lane3 v, bool z_is_up) {
    return z_is_up ? (upright_point){v.x, v.y, v.z} : (upright_point){v.z, v.x, v.y};
}

LANE_FUNCTION lane3 upright_to(upright_point p, bool z_is_up) {
    return z_is_up ? (lane3){p.first, p.second, p.height} : (lane3){p.second, p.height, p.first};
}

LANE_FUNCTION lane1 upright_dot(upright_point a, upright_point b) {
    return lane_add(lane_mul(a.first, b.first), lane_mul(a.second, b.second));
}

// What one pass hands to the next.
typedef struct upright_item {
    lane3 point;          // the nearer end
    upright_point offset; // of that end from the axis; its height is the whole rise
    lane1 from_squared, to_squared, lengths, sine, cosine; // as in a kernel_span
    lane1 step, growth, swept;
    kernel_angle angle;
} upright_item;

// Returns false if any item may need the general kernel: it is straight, in a tie or not finite, or
// its end has a coordinate of -0, whose sign in the result depends on the terms left out here.
LANE_FUNCTION bool upright_measure(upright_item *item, lane3 a, lane3 b, lane3 pivot, lane1 t,
                                   bool z_is_up) {
    const upright_point from = upright_from(lane3_sub(a, pivot), z_is_up);
    const upright_point to = upright_from(lane3_sub(b, pivot), z_is_up);
    const lane_mask early = kernel_is_early(t);
    const lane3 point = lane3_select(early, a, b);
    const lane1 from_squared = upright_dot(from, from);
    const lane1 to_squared = upright_dot(to, to);
    const lane1 scale = lane_inverse_scale(lane_max(from_squared, to_squared));
    item->point = point;
    item->offset = (upright_point){lane_select(early, from.first, to.first),
                                   lane_select(early, from.second, to.second),
                                   lane_sub(to.height, from.height)};
    item->from_squared = lane_mul(from_squared, scale);
    item->to_squared = lane_mul(to_squared, scale);
    item->lengths = lane_sqrt(lane_mul(item->from_squared, item->to_squared));
    item->cosine = lane_mul(upright_dot(from, to), scale);
    item->sine =
        lane_mul(lane_sub(lane_mul(from.first, to.second), lane_mul(from.second, to.first)), scale);

    // An upper bound on the largest squared length. It is a sum so that a NaN or an overflow
    // anywhere, even in `t`, fails the test below.
    const lane3 others = {from.height, to.height, t};
    const lane1 reach = lane_add(lane_add(from_squared, to_squared),
                                 lane_add(lane3_dot(others, others), lane3_dot(pivot, pivot)));
    const lane_mask off_axis =
        lane_less(lane_mul(reach, lane_splat(2 * ORB_ARC_ON * ORB_ARC_ON)),
                  lane_sub(lane_min(from_squared, to_squared),
                           lane_splat(2 * ORB_ARC_SHORTEST * ORB_ARC_SHORTEST)));
    // A tie changes only a half turn that would have gone clockwise.
    const lane_mask may_tie =
        lane_both(lane_less(item->sine, lane_splat(0)),
                  lane_at_most(lane_mul(item->cosine, lane_splat(1.01F * ORB_ARC_OPPOSITE_SINE)),
                               item->sine));
    const lane_mask has_minus_zero =
        lane_either(lane_is_minus_zero(point.x),
                    lane_either(lane_is_minus_zero(point.y), lane_is_minus_zero(point.z)));
    return !lane_any(lane_either(lane_not(off_axis), lane_either(may_tie, has_minus_zero)));
}

LANE_FUNCTION void upright_divide(upright_item *item, lane1 t) {
    const kernel_span span = {.from_squared = item->from_squared,
                              .to_squared = item->to_squared,
                              .lengths = item->lengths,
                              .sine = item->sine,
                              .cosine = item->cosine,
                              .half_turn = kernel_half_turn(item->sine)};
    const lane_mask early = kernel_is_early(t);
    item->step = kernel_from_end(t, early);
    item->angle = kernel_angle_of(&span, true);
    item->growth = kernel_growth(&span, early);
}

LANE_FUNCTION lane3 upright_place(const upright_item *item, kernel_turn turn, bool z_is_up) {
    const kernel_move move = kernel_move_of(item->growth, item->step, turn);
    const upright_point *offset = &item->offset;
    const upright_point moved = {
        lane_sub(lane_mul(offset->first, move.outward), lane_mul(offset->second, move.onward)),
        lane_add(lane_mul(offset->second, move.outward), lane_mul(offset->first, move.onward)),
        lane_mul(offset->height, item->step)};
    return lane3_add(item->point, upright_to(moved, z_is_up));
}
