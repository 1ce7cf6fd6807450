// The pose blend, for whichever lanes were included before it, after kernel.h. As there, a rare
// case sits behind a test of all the lanes at once, and changes only the lanes that it concerns.
#include "blend/kernel_route.h"

#include "blend/kernel_framing.h"

// ---- The position ----

LANE_ROUTINE void kernel_settle_route(kernel_span *span, const kernel_route *route,
                                      const kernel_setup *setup) {
    const orb_arc_tie tie = orb_path_tie(setup->def);
    kernel_settle(span, route->a.position, route->b.position, route->pivot,
                  setup->shape == ORB_BLEND_CYLINDRICAL, &tie);
}

LANE_FUNCTION void kernel_travel_on_arc(kernel_route *route, const kernel_setup *setup,
                                        bool cylinder) {
    const lane3 axis = setup->yaw_axis;
    kernel_span span = {0};
    kernel_offsets(&span, route->a.position, route->b.position, route->pivot, cylinder, axis);
    kernel_products(&span, cylinder, axis);
    if (ORB_RARELY(kernel_is_special(&span))) {
        // A copy, so that the common case can keep its own in registers.
        kernel_span settled = span;
        kernel_settle_route(&settled, route, setup);
        span = settled;
    }
    route->straight = span.straight;
    route->sweep = kernel_sweep(kernel_angle_of(&span, cylinder));
    route->normal = kernel_unit_normal(&span, cylinder, axis);
    const lane_mask early = kernel_is_early(route->t);
    const lane1 step = kernel_from_end(route->t, early);
    const kernel_end end = kernel_end_of(
        &span, lane3_select(early, route->a.position, route->b.position), route->normal, early);
    route->position = kernel_point(&end, step, kernel_any_turn(lane_mul(route->sweep, step)),
                                   cylinder, lane3_scale(axis, span.rise));
}

LANE_FUNCTION lane1 kernel_distance_squared(lane3 a, lane3 b) {
    const lane3 offset = lane3_sub(a, b);
    return lane3_dot(offset, offset);
}

// Starts a route. kernel_travel fills in the rest.
LANE_FUNCTION void kernel_set_out(kernel_route *route, kernel_pose a, kernel_pose b, lane3 pivot,
                                  lane1 t) {
    route->a = a;
    route->b = b;
    route->pivot = pivot;
    route->t = t;
    // With the operands in this order, a NaN at one end does not spoil the pose at the other.
    const lane1 least = lane_splat(ORB_ARC_SHORTEST / ORB_ARC_ON * (ORB_ARC_SHORTEST / ORB_ARC_ON));
    const lane1 reach = lane_max(kernel_distance_squared(a.position, pivot),
                                 lane_max(kernel_distance_squared(b.position, pivot),
                                          lane_max(lane3_dot(pivot, pivot), least)));
    route->on_squared = lane_mul(reach, lane_splat(ORB_ARC_ON * ORB_ARC_ON));
}

// Computes the path, the short way round, and the position on it.
LANE_FUNCTION void kernel_travel(kernel_route *route, const kernel_setup *setup) {

    if (setup->shape == ORB_BLEND_CYLINDRICAL) {
        kernel_travel_on_arc(route, setup, true);
    } else if (setup->shape == ORB_BLEND_SPHERICAL) {
        kernel_travel_on_arc(route, setup, false);
    } else {
        route->sweep = lane_splat(0);
        route->straight = lane_equal(route->sweep, lane_splat(0));
        route->normal = lane3_splat(vec3_zero());
        route->position = kernel_line(route->a.position, route->b.position, route->t);
    }
}

// ---- The slerp ----

// Breaks the tie for a slerp of exactly half a turn. Positive if a turn about `axis` goes the same
// way as the position does or, failing that, as the path's tie-break.
LANE_ROUTINE lane1 kernel_side_of(lane3 axis, const kernel_route *route,
                                  const kernel_setup *setup) {
    const lane1 clearly = lane_splat(1e-3F);
    const orb_arc_tie tie = orb_path_tie(setup->def);
    const orb_vec3 sides[] = {tie.axis, tie.across, vec3_cross(tie.axis, tie.across)};
    lane1 agreement = lane_mul(lane3_dot(axis, route->normal),
                               lane_mul(route->sweep, lane_splat((float)ORB_QUARTER_TURN)));
    for (size_t i = 0; i < ORB_COUNT(sides); ++i) {
        agreement = lane_select(lane_less(lane_abs(agreement), clearly),
                                lane3_dot(axis, lane3_splat(sides[i])), agreement);
    }
    return agreement;
}

// The rotation from a's to b's. Its sign says which way round, and is chosen to be nearer to
// `before`.
LANE_FUNCTION lane4 kernel_whole_turn(const kernel_route *route, const kernel_setup *setup,
                                      lane4 before) {
    const float half_turn_cosine = 16 * FLT_EPSILON;
    const lane4 turn = kernel_compose(route->b.rotation, kernel_inverse(route->a.rotation));
    lane1 agreement = lane4_dot(turn, before);
    const lane_mask tied = lane_at_most(lane_abs(agreement), lane_splat(half_turn_cosine));
    if (ORB_RARELY(lane_any(tied))) {
        agreement = lane_select(tied, kernel_side_of(turn.v, route, setup), agreement);
    }
    return lane4_scale(
        turn, lane_select(lane_less(agreement, lane_splat(0)), lane_splat(-1), lane_splat(1)));
}

LANE_ROUTINE lane4 kernel_slerp(const kernel_route *route, const kernel_setup *setup,
                                const kernel_memory *memory) {
    const lane4 turn = kernel_share_of(kernel_whole_turn(route, setup, memory->slerp), route->t);
    return kernel_with_ends(route, kernel_normalize(kernel_compose(turn, route->a.rotation)));
}

// ---- The modes that need a direction to the pivot ----

// Whether `point` is neither on the pivot nor too far from it to measure.
LANE_FUNCTION lane_mask kernel_has_direction(const kernel_route *route, lane3 point) {
    const lane1 squared = kernel_distance_squared(point, route->pivot);
    return lane_both(lane_less(route->on_squared, squared),
                     lane_at_most(squared, lane_splat(FLT_MAX)));
}

// The fallback when there is no direction to the pivot: the slerp, or NaN if the offset is not
// finite.
LANE_ROUTINE lane4 kernel_without_direction(const kernel_route *route, const kernel_setup *setup,
                                            const kernel_memory *memory) {
    const lane1 zero_if_finite =
        lane3_dot(lane3_sub(route->pivot, route->position), lane3_splat(vec3_zero()));
    return lane4_select(lane_equal(zero_if_finite, lane_splat(0)),
                        kernel_slerp(route, setup, memory),
                        lane4_splat((orb_quat){NAN, NAN, NAN, NAN}));
}

// Straight above or below the pivot, to within rounding, there is no heading. Face the pivot, and
// keep the picture's right as near as possible to the slerp's.
LANE_ROUTINE lane4 kernel_face_along_up(const kernel_route *route, const kernel_setup *setup,
                                        const kernel_memory *memory) {

    const lane4 slerp = kernel_without_direction(route, setup, memory);
    const lane3 side = kernel_rotate(slerp, lane3_cross(setup->camera_up, setup->camera_forward));
    lane3 flat = lane3_cross(side, setup->up);
    flat = lane3_select(lane_at_most(kernel_length(flat), lane_splat(ORB_ARC_ON)),
                        lane3_splat(setup->def->axes.forward), flat);
    const kernel_phase heading = kernel_half_toward(
        lane3_dot(flat, setup->side), lane3_dot(flat, setup->forward), kernel_length(flat));
    const lane_mask down =
        lane_less(lane3_dot(lane3_sub(route->pivot, route->position), setup->up), lane_splat(0));
    const kernel_phase pitch = {lane_select(down, lane_splat(-1), lane_splat(1)), lane_splat(1)};
    const lane4 facing = kernel_level_camera(setup, heading, pitch);
    return lane4_select(kernel_has_direction(route, route->position), kernel_normalize(facing),
                        slerp);
}

LANE_FUNCTION lane4 kernel_face_pivot(const kernel_route *route, const kernel_setup *setup,
                                      const kernel_memory *memory) {
    const lane3 toward = lane3_sub(route->pivot, route->position);
    const lane1 ahead = lane3_dot(toward, setup->forward);
    const lane1 aside = lane3_dot(toward, setup->side);
    const lane1 above = lane3_dot(toward, setup->up);
    const lane1 across_squared = lane_add(lane_mul(ahead, ahead), lane_mul(aside, aside));
    const lane1 length_squared = lane_add(across_squared, lane_mul(above, above));
    const lane1 across = lane_sqrt(across_squared);
    const lane1 length = lane_sqrt(length_squared);
    const kernel_phase heading = kernel_half_toward(aside, ahead, across);
    // The heading and the pitch are each about as long as the offset. Scale one, so that their
    // product cannot overflow.
    const lane1 scale = lane_inverse_scale(length_squared);
    const kernel_phase pitch = {lane_mul(above, scale), lane_mul(lane_add(length, across), scale)};
    // Get the rotation's length from theirs, without waiting for the rotation itself: the vector (x
    // + length, y) has a squared length of 2 length (x + length).
    const lane1 squared =
        lane_mul(lane_mul(across, lane_mul(length, lane_mul(scale, lane_splat(4)))),
                 lane_mul(lane_add(across, lane_abs(ahead)), pitch.cosine));
    const lane4 facing = lane4_scale(kernel_level_camera(setup, heading, pitch),
                                     kernel_reciprocal(lane_sqrt(squared)));
    const lane1 blur =
        lane_max(route->on_squared, lane_mul(length_squared, lane_splat(ORB_ARC_ON * ORB_ARC_ON)));
    const lane_mask no_heading = lane_not(lane_less(blur, across_squared));
    return ORB_RARELY(lane_any(no_heading))
               ? lane4_select(no_heading, kernel_face_along_up(route, setup, memory), facing)
               : facing;
}

LANE_ROUTINE lane4 kernel_frame_pivot(const kernel_route *route, const kernel_setup *setup,
                                      kernel_memory *memory) {
    const lane_mask framed = lane_both(kernel_has_direction(route, route->position),
                                       lane_both(kernel_has_direction(route, route->a.position),
                                                 kernel_has_direction(route, route->b.position)));
    const lane4 rotation =
        lane_any(framed) ? kernel_keep_framing(route, setup, memory) : route->a.rotation;
    return ORB_RARELY(lane_any(lane_not(framed)))
               ? lane4_select(framed, rotation, kernel_without_direction(route, setup, memory))
               : rotation;
}

LANE_FUNCTION lane4 kernel_rotation(const kernel_route *route, const kernel_setup *setup,
                                    kernel_memory *memory) {
    if (setup->def->rotation == ORB_ROTATION_LOOK_AT_PIVOT) {
        return kernel_face_pivot(route, setup, memory);
    }
    return setup->def->rotation == ORB_ROTATION_KEEP_FRAMING
               ? kernel_frame_pivot(route, setup, memory)
               : kernel_slerp(route, setup, memory);
}
