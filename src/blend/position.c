// The kernel for one item at a time. Nothing here refers to the batch code, so a program that does
// not use batches does not link it.
#define LANES(name) single_##name
#include "blend/lanes/one.h"

#include "blend/kernel.h"

orb_arc_tie orb_arc_tie_resolve(const orb_arc_tie *tie) {
    const orb_vec3 axis = arc_unit_axis(tie->axis);
    return (orb_arc_tie){axis,
                         vec3_is_zero(tie->across) ? orb_vec3_perpendicular(axis) : tie->across};
}

static void position_keep_end(struct orb_arc_end *kept, const kernel_end *end) {
    *kept = (struct orb_arc_end){lane3_first(end->point), lane3_first(end->offset),
                                 lane3_first(end->tangent), lane_first(end->growth)};
}

void orb_arc_prepare(orb_arc *arc, orb_vec3 a, orb_vec3 b, orb_vec3 pivot, orb_blend_shape shape,
                     const orb_arc_tie *tie) {
    shape = arc_shape(shape, tie->axis);
    if (shape == ORB_BLEND_LINEAR) {
        *arc = (orb_arc){.ends = {{.point = a}, {.point = b}}, .shape = shape, .straight = true};
        return;
    }
    const lane3 start = lane3_splat(a);
    const lane3 finish = lane3_splat(b);
    const bool cylinder = shape == ORB_BLEND_CYLINDRICAL;
    const lane3 axis = lane3_splat(arc_unit_axis(tie->axis));
    const kernel_span span = kernel_measure(start, finish, lane3_splat(pivot), cylinder, axis, tie);
    const lane3 normal = kernel_unit_normal(&span, cylinder, axis);
    for (int i = 0; i < 2; ++i) {
        const lane_mask early = kernel_is_early(lane_splat((float)i));
        const kernel_end end =
            kernel_end_of(&span, lane3_select(early, start, finish), normal, early);
        position_keep_end(&arc->ends[i], &end);
    }
    arc->normal = lane3_first(normal);
    arc->sweep = lane_first(kernel_sweep(kernel_angle_of(&span, cylinder)));
    arc->climb = lane3_first(lane3_scale(axis, span.rise));
    arc->shape = shape;
    arc->straight = lane_any(span.straight);
}

orb_vec3 orb_arc_position(const orb_arc *arc, float t) {
    const lane1 when = lane_splat(t);
    if (arc->shape == ORB_BLEND_LINEAR) {
        return lane3_first(
            kernel_line(lane3_splat(arc->ends[0].point), lane3_splat(arc->ends[1].point), when));
    }
    const lane_mask early = kernel_is_early(when);
    const lane1 step = kernel_from_end(when, early);
    const kernel_end end = kernel_splat_end(&arc->ends[lane_any(early) ? 0 : 1]);
    const kernel_turn turn = kernel_any_turn(lane_mul(lane_splat(arc->sweep), step));
    return lane3_first(kernel_point(&end, step, turn, arc->shape == ORB_BLEND_CYLINDRICAL,
                                    lane3_splat(arc->climb)));
}

// Handles every case, at the price of preparing both ends.
static orb_vec3 position_by_arc(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t,
                                orb_blend_shape shape, orb_vec3 axis) {
    orb_arc arc;
    orb_arc_prepare(&arc, a, b, pivot, shape, &(orb_arc_tie){.axis = axis});
    return orb_arc_position(&arc, t);
}

#ifdef ORB_LANES_SSE2

// Out of line and in registers, so that the common case pays nothing for the rare ones.
static ORB_OUT_OF_LINE lane3 position_in_general(lane3 a, lane3 b, lane3 pivot, lane1 t,
                                                 orb_blend_shape shape, lane3 axis) {
    return lane3_splat(position_by_arc(lane3_first(a), lane3_first(b), lane3_first(pivot),
                                       lane_first(t), shape, lane3_first(axis)));
}

// The common case in one run, with no call that would push its values out of the registers.
LANE_FUNCTION lane3 position_on_arc(lane3 a, lane3 b, lane3 pivot, lane1 t, bool cylinder,
                                    lane3 axis, lane3 unit_axis) {
    kernel_span span;
    kernel_offsets(&span, a, b, pivot, cylinder, unit_axis);
    kernel_products(&span, cylinder, unit_axis);
    if (ORB_RARELY(kernel_is_special(&span))) {
        return position_in_general(a, b, pivot, t,
                                   cylinder ? ORB_BLEND_CYLINDRICAL : ORB_BLEND_SPHERICAL, axis);
    }
    const lane1 sweep = kernel_sweep(kernel_angle_of(&span, cylinder));
    const lane_mask early = kernel_is_early(t);
    const lane1 step = kernel_from_end(t, early);
    const kernel_end end = kernel_end_of(&span, lane3_select(early, a, b),
                                         kernel_unit_normal(&span, cylinder, unit_axis), early);
    return kernel_point(&end, step, kernel_any_turn(lane_mul(sweep, step)), cylinder,
                        cylinder ? lane3_scale(unit_axis, span.rise) : unit_axis);
}

static ORB_OUT_OF_LINE lane3 position_unit_axis(lane3 axis) {
    const orb_vec3 unit = arc_unit_axis(lane3_first(axis));
    return _mm_setr_ps(unit.x, unit.y, unit.z, 0);
}

orb_vec3 orb_blend_position(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t, orb_blend_shape shape,
                            orb_vec3 axis) {
    const lane3 start = lane3_splat(a);
    const lane3 finish = lane3_splat(b);
    const lane3 centre = lane3_splat(pivot);
    const lane3 up = lane3_splat(axis);
    const lane1 when = lane_splat(t);
    const float axis_squared = lane_first(lane3_dot(up, up));
    lane3 point;
    if (shape == ORB_BLEND_CYLINDRICAL) {
        point = position_on_arc(start, finish, centre, when, true, up,
                                ORB_RARELY(axis_squared != 1) ? position_unit_axis(up) : up);
    } else if (shape != ORB_BLEND_SPHERICAL) {
        point = kernel_line(start, finish, when);
    } else if (ORB_RARELY(isnan(axis_squared))) {
        point = position_in_general(start, finish, centre, when, shape, up);
    } else {
        point = position_on_arc(start, finish, centre, when, false, up, up);
    }
    return lane3_first(point);
}

#else

// In scalar code, two more copies of the kernel would cost kilobytes to save one cross product.
orb_vec3 orb_blend_position(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t, orb_blend_shape shape,
                            orb_vec3 axis) {
    return position_by_arc(a, b, pivot, t, shape, axis);
}

#endif

#include "blend/lanes/end.h"
