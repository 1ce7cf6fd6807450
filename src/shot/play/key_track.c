#include "shot/play/key_track.h"

#include "math/axes.h"

#include <string.h>

orb_quat orb_value_rotation(const orb_value *value, const orb_axes *axes) {
    const double *n = value->numbers;
    if (value->kind == orb_value_angles) {
        return orb_rotation_from_angles(radians_from_degrees(n[0]),
                                        (float)radians_from_degrees(n[1]),
                                        (float)radians_from_degrees(n[2]), axes);
    }
    if (value->kind == orb_value_heading) {
        return orb_quat_about(orb_axes_yaw_axis(axes), radians_from_degrees(n[0]));
    }
    return (orb_quat){(float)n[0], (float)n[1], (float)n[2], (float)n[3]};
}

void orb_value_store(const orb_field *field, const orb_value *value, bool in_degrees,
                     const orb_axes *axes, void *place) {
    if (field->type == ORB_FIELD_QUAT) {
        *(orb_quat *)place = orb_value_rotation(value, axes);
        return;
    }
    const bool converts = in_degrees && field_is_angular(field);
    double numbers[orb_most_numbers];
    for (size_t i = 0; i < orb_most_numbers; ++i) {
        numbers[i] = converts ? radians_from_degrees(value->numbers[i]) : value->numbers[i];
    }
    orb_field_write(field, place, numbers);
}

orb_target orb_value_target(const orb_value *value, const orb_address *address) {
    if (value->kind == orb_value_node) {
        return orb_target_node(value->node);
    }
    return value->kind == orb_value_numbers && address_ties_points(address)
               ? orb_target_point(value_point(value))
               : orb_target_nothing();
}

bool orb_key_track_is_moving(const orb_key_track *track) {
    return track->passed > 0 && track->passed < track->count && !field_is_discrete(track->field) &&
           value_can_travel(&track->keys[track->passed - 1].value) &&
           value_can_travel(&track->keys[track->passed].value);
}

static orb_value value_between(const orb_key_track *track, const orb_value *from,
                               const orb_value *to, float t, const orb_axes *axes) {
    const bool turns_by_angles = value_is_angular(from) && from->kind == to->kind;
    if (track->field->type == ORB_FIELD_QUAT && !turns_by_angles) {
        const orb_quat q = orb_quat_slerp(orb_quat_normalize(orb_value_rotation(from, axes)),
                                          orb_quat_normalize(orb_value_rotation(to, axes)), t);
        return (orb_value){{(double)q.x, (double)q.y, (double)q.z, (double)q.w}};
    }
    if (track->path.shape != ORB_BLEND_LINEAR) {
        const orb_vec3 p = orb_blend_position(value_point(from), value_point(to), track->path.pivot,
                                              t, track->path.shape, orb_axes_yaw_axis(axes));
        return (orb_value){{(double)p.x, (double)p.y, (double)p.z}};
    }
    orb_value value = *from;
    for (size_t i = 0; i < orb_most_numbers; ++i) {
        value.numbers[i] += (to->numbers[i] - from->numbers[i]) * (double)t;
    }
    return value;
}

orb_value orb_key_track_value(const orb_key_track *track, double time, const orb_axes *axes) {
    const orb_key *from = &track->keys[track->passed > 0 ? track->passed - 1 : 0];
    if (!orb_key_track_is_moving(track)) {
        return from->value;
    }
    const orb_key *to = from + 1;
    if (to->time <= time_reach(time)) {
        return to->value;
    }
    const double share = (time - from->time) / (to->time - from->time);
    if (!(share > 0)) {
        return from->value;
    }
    if (path_is_smooth(&track->path)) {
        return orb_smooth_value(track, share, axes);
    }
    // A float's 24 bits would make a turntable of an hour stutter.
    if (to->curve == ORB_CURVE_LINEAR && orb_field_width(track->field) == 1) {
        const double start = from->value.numbers[0];
        return (orb_value){{start + (to->value.numbers[0] - start) * share}};
    }
    return value_between(track, &from->value, &to->value, orb_curve_value(to->curve, (float)share),
                         axes);
}

static uint32_t keys_up_to(const orb_key_track *track, double time) {
    const double reach = time_reach(time);
    uint32_t count = track->passed;
    while (count < track->count && track->keys[count].time <= reach) {
        ++count;
    }
    return count;
}

bool orb_key_track_jumps(const orb_key_track *track, double time) {
    const uint32_t passed = keys_up_to(track, time);
    if (passed == track->passed) {
        return false;
    }
    const bool holds = track->passed > 0 && !orb_key_track_is_moving(track);
    const orb_value *before = &track->keys[track->passed - holds].value;
    const orb_value *after = &track->keys[passed - 1].value;
    return before->kind != after->kind || before->node.index != after->node.index ||
           memcmp(before->numbers, after->numbers, sizeof before->numbers) != 0;
}

bool orb_key_track_approach(orb_key_track *track, double time) {
    const uint32_t before = track->passed;
    while (track->passed < track->count && time_reach(track->keys[track->passed].time) < time) {
        ++track->passed;
    }
    return track->passed != before;
}

void orb_key_track_pass(orb_key_track *track, double time) {
    track->passed = keys_up_to(track, time);
}
