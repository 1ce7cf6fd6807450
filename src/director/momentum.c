// The motion that a view keeps when its blend is interrupted.
//
// It is split so that carrying it on keeps the picture: a yaw about the world's up and a swing in
// the camera's own frame keep a level camera level, and the pivot's drift across the picture is
// zero for a camera that faces it. The position follows from those and the radius.
#include "director/director.h"

#include "view/lens.h"

// The fade peaks at 4/27 of its time, so this lets a camera swing on by about 50 degrees at most.
static const float most_turn_rate_times_time = 6;
// How much of the nearest camera's distance from the pivot the view keeps, however fast it came in.
static const float least_share_of_radius = 0.96F;

// Starts at 0 with a slope of 1, and ends at 0 with a slope of 0.
static float faded_time(float elapsed, float time) {
    const float left = elapsed < time ? 1 - elapsed / time : 0;
    return elapsed * left * left;
}

// From the pivot to the camera, in the camera's own frame.
static orb_vec3 own_offset(const orb_view *view) {
    return quat_rotate(quat_inverse(view->pose.rotation),
                       vec3_sub(view->pose.position, view->pivot.point));
}

// Rounding is not motion: carried on for the length of a blend, it would grow a hundredfold.
static float radial_move(const orb_view *from, const orb_view *to) {
    const float rounding =
        8 * FLT_EPSILON * float_max(radius_of(to), vec3_largest_magnitude(to->pivot.point) / 4);
    const float move = radius_of(to) - radius_of(from);
    return fabsf(move) > rounding ? move : 0;
}

static float fastest_turn(const orb_momentum *momentum) {
    return float_max(fabsf(momentum->yaw_rate),
                     float_max(vec3_length(momentum->swing), vec3_length(momentum->drift)));
}

static bool is_off_its_pivot(const orb_view *view) {
    return view->pivot.valid && !vec3_equal(view->pose.position, view->pivot.point);
}

// The average rates from one view to another.
static orb_momentum measure_rates(const orb_view *from, const orb_view *to, float span,
                                  orb_vec3 carrier_velocity, bool polar, const orb_axes *axes) {
    const float per_second = 1 / span;
    orb_momentum rates = {.polar = polar && is_off_its_pivot(from) && is_off_its_pivot(to)};
    const orb_level_turn turn =
        orb_level_turn_between(from->pose.rotation, to->pose.rotation, axes->up);
    rates.yaw_rate = turn.yaw * per_second;
    rates.swing = vec3_scale(turn.tilt, per_second);
    if (from->lens.flatness == 0 && to->lens.flatness == 0) {
        rates.zoom_rate = (to->lens.fov - from->lens.fov) * per_second;
    }
    if (rates.polar) {
        const orb_quat drift = orb_quat_between(vec3_normalize(own_offset(from)),
                                                vec3_normalize(own_offset(to)), axes->camera_up);
        rates.drift = vec3_scale(orb_quat_to_turn(drift), per_second);
        rates.radial_speed = radial_move(from, to) * per_second;
    }
    const orb_vec3 moved = rates.polar ? vec3_sub(to->pivot.point, from->pivot.point)
                                       : vec3_sub(to->pose.position, from->pose.position);
    rates.velocity = vec3_sub(vec3_scale(moved, per_second), carrier_velocity);
    return rates;
}

// Carries on the change from `earlier` to `later`, unless it is too large to be a trend: that was a
// start, a stop or a corner.
static orb_vec3 continue_trend(orb_vec3 earlier, orb_vec3 later, float reach) {
    const orb_vec3 change = vec3_sub(later, earlier);
    return vec3_length(change) <= vec3_length(later) ? vec3_add_scaled(later, change, reach)
                                                     : later;
}

static float continue_rate(float earlier, float later, float reach) {
    return continue_trend((orb_vec3){earlier, 0, 0}, (orb_vec3){later, 0, 0}, reach).x;
}

// An average over the last step is the rate half a step ago, which depends on the frame rate. With
// the step before it, that is brought up to the present.
static orb_momentum present_rates(const orb_view_history *history, const orb_anchor *carrier,
                                  bool polar, const orb_axes *axes) {
    orb_momentum rates = measure_rates(&history->earlier, &history->marked, history->span,
                                       carrier->velocity, polar, axes);
    if (!(history->earlier_span > 0)) {
        return rates;
    }
    const orb_momentum before =
        measure_rates(&history->earliest, &history->earlier, history->earlier_span,
                      carrier->earlier_velocity, rates.polar, axes);
    if (before.polar == rates.polar) {
        const float reach = history->span / (history->span + history->earlier_span);
        rates.velocity = continue_trend(before.velocity, rates.velocity, reach);
        rates.swing = continue_trend(before.swing, rates.swing, reach);
        rates.drift = continue_trend(before.drift, rates.drift, reach);
        rates.yaw_rate = continue_rate(before.yaw_rate, rates.yaw_rate, reach);
        rates.radial_speed = continue_rate(before.radial_speed, rates.radial_speed, reach);
        rates.zoom_rate = continue_rate(before.zoom_rate, rates.zoom_rate, reach);
    }
    return rates;
}

// Whether its motion is a slide, of which angular rates about the pivot would say nothing: it
// passes close by the pivot, or does not face it, or has a flat picture in which the pivot drifts.
static bool is_sliding(const orb_momentum *polar, const orb_view *view, float time,
                       bool was_straight, const orb_axes *axes) {
    const float drift = vec3_length(polar->drift);
    return (was_straight ? fastest_turn(polar) : drift) * time > most_turn_rate_times_time ||
           vec3_angle(vec3_negate(own_offset(view)), axes->camera_forward) > ORB_PI / 3 ||
           (orb_lens_flatness(&view->lens) == 1 &&
            drift > fabsf(polar->yaw_rate) + vec3_length(polar->swing));
}

orb_momentum orb_momentum_measure(const orb_view_history *history, const orb_view *view,
                                  const orb_anchor *carrier, float time, float closest,
                                  bool was_straight, const orb_axes *axes) {
    const orb_momentum none = {0};
    if (!(history->span > 0) || !(time > 0)) {
        return none;
    }
    orb_momentum momentum = present_rates(history, carrier, view->pivot.valid, axes);
    if (momentum.polar && is_sliding(&momentum, view, time, was_straight, axes)) {
        momentum = present_rates(history, carrier, false, axes);
    }
    if (momentum.polar) {
        momentum.least_radius = least_share_of_radius * closest;
        momentum.room = float_max(radius_of(view) - momentum.least_radius, 0);
    }
    const float rate = fastest_turn(&momentum);
    momentum.travel_time = time;
    momentum.turn_time =
        rate * time > most_turn_rate_times_time ? most_turn_rate_times_time / rate : time;
    const bool finite = vec3_is_finite(momentum.velocity) && vec3_is_finite(momentum.swing) &&
                        vec3_is_finite(momentum.drift) && float_is_finite(momentum.yaw_rate) &&
                        float_is_finite(momentum.radial_speed) &&
                        float_is_finite(momentum.zoom_rate);
    return finite ? momentum : none;
}

// Outward it simply carries on. Inward it uses up a share of the room that is left, so that it
// starts at the same speed and never gets there.
static float carried_radius(const orb_momentum *momentum, float radius, float time) {
    const float travel = momentum->radial_speed * time;
    if (travel >= 0) {
        return radius + travel;
    }
    const float room = radius - momentum->least_radius;
    if (room <= 0 || momentum->room <= 0) {
        return radius;
    }
    const double share = orb_exp2_double((double)travel / (double)momentum->room / ORB_LN2_DOUBLE);
    return momentum->least_radius + room * (float)share;
}

void orb_momentum_apply(const orb_momentum *momentum, float elapsed, const orb_axes *axes,
                        orb_view *view) {
    const float travelled = faded_time(elapsed, momentum->travel_time);
    const float turned = faded_time(elapsed, momentum->turn_time);
    if (travelled == 0) {
        return;
    }
    const orb_vec3 offset = own_offset(view);
    const orb_level_turn turn = {momentum->yaw_rate * turned, vec3_scale(momentum->swing, turned)};
    view->pose.rotation = orb_level_turn_apply(turn, view->pose.rotation, axes->up);

    const float fov = view->lens.fov;
    view->lens.fov =
        float_clamp(fov + momentum->zoom_rate * travelled,
                    float_max(fov / 2, (float)ORB_NARROWEST_FOV), (float)ORB_WIDEST_FOV);

    const orb_vec3 shift = vec3_scale(momentum->velocity, travelled);
    if (!momentum->polar || !view->pivot.valid) {
        view->pose.position = vec3_add(view->pose.position, shift);
        return;
    }
    const orb_quat drift = orb_quat_from_turn(vec3_scale(momentum->drift, turned));
    const orb_vec3 direction =
        vec3_normalize(quat_rotate(view->pose.rotation, quat_rotate(drift, offset)));
    const float radius = carried_radius(momentum, radius_of(view), travelled);
    view->pivot.point = vec3_add(view->pivot.point, shift);
    view->pose.position = vec3_add_scaled(view->pivot.point, direction, radius);
}
