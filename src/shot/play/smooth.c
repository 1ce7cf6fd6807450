// Smooth keys: a cubic from each key to the next, with no jump in velocity at a key.
#include "shot/play/key_track.h"

#include "math/quat.h"

#include <string.h>

// A rate of change per second. For a rotation it is an axis times an angle, in the parent's space.
typedef struct key_rate {
    double of[orb_most_numbers];
} key_rate;

typedef struct key_stretch {
    key_rate rate;   // on average
    double duration; // 0 for a jump
} key_stretch;

static orb_quat key_rotation(const orb_key *key, const orb_axes *axes) {
    return orb_quat_normalize(orb_value_rotation(&key->value, axes));
}

// From key `index` to the next. Beyond the ends the value holds, unless the track is a loop.
static key_stretch stretch_from(const orb_key_track *track, int64_t index, const orb_axes *axes) {
    const int64_t count = (int64_t)track->count - 1;
    const int64_t lap = track->closed ? count - track->added_before : 0;
    index += index < 0 ? lap : index >= count ? -lap : 0;
    const key_stretch hold = {.duration = 1};
    if (index < 0 || index >= count) {
        return hold;
    }
    const orb_key *from = &track->keys[index];
    const orb_key *to = from + 1;
    if (to->time <= time_reach(from->time)) {
        return (key_stretch){0};
    }
    if (!value_can_travel(&from->value) || !value_can_travel(&to->value)) {
        return hold;
    }
    key_stretch stretch = {.duration = to->time - from->time};
    if (track->by_quaternions) {
        const orb_vec3 turn = orb_quat_to_turn(
            orb_quat_mul(key_rotation(to, axes), quat_inverse(key_rotation(from, axes))));
        stretch.rate = (key_rate){{(double)turn.x, (double)turn.y, (double)turn.z}};
    }
    for (size_t i = 0; i < orb_most_numbers; ++i) {
        const double change = to->value.numbers[i] - from->value.numbers[i];
        stretch.rate.of[i] =
            (track->by_quaternions ? stretch.rate.of[i] : change) / stretch.duration;
    }
    return stretch;
}

static double rate_length(const key_rate *rate) {
    return sqrt(rate->of[0] * rate->of[0] + rate->of[1] * rate->of[1] + rate->of[2] * rate->of[2]);
}

// The largest weight that the stretch `own` may have in the velocity at a corner. That velocity
// bows the path away from `other`, by at most a quarter of its sideways part times `other`'s
// duration.
static double most_corner_weight(const key_stretch *own, const key_stretch *other) {
    const double widest_bow = 0.1; // of the shorter stretch
    const double speed = rate_length(&own->rate), other_speed = rate_length(&other->rate);
    double along = 0;
    for (size_t i = 0; i < 3 && other_speed > 0; ++i) {
        along += own->rate.of[i] * other->rate.of[i] / other_speed;
    }
    const double bow = sqrt(double_max(speed * speed - along * along, 0)) * other->duration / 4;
    const double most =
        widest_bow * double_min(speed * own->duration, other_speed * other->duration);
    return bow > most ? most / bow : 1;
}

// A corner's velocity that keeps the path near both straight stretches. Weight that one must give
// up goes to the other if it can, so that the corner is not taken slowly.
static key_rate corner_rate(const key_stretch *before, const key_stretch *after, double weight) {
    const double most[] = {most_corner_weight(before, after), most_corner_weight(after, before)};
    const double second = double_min(double_max(weight, 1 - most[0]), most[1]);
    const double first = double_min(1 - second, most[0]);
    key_rate rate;
    for (size_t i = 0; i < orb_most_numbers; ++i) {
        rate.of[i] = before->rate.of[i] * first + after->rate.of[i] * second;
    }
    return rate;
}

// The slope of the parabola through the key and its neighbours. It is limited to three times the
// average slope on either side, within which a cubic cannot overshoot (Fritsch and Carlson, 1980).
static key_rate rate_at_key(const orb_key_track *track, int64_t index, const orb_axes *axes) {
    const double steepest = 3;
    const key_stretch before = stretch_from(track, index - 1, axes);
    const key_stretch after = stretch_from(track, index, axes);
    if (before.duration == 0 || after.duration == 0) {
        return before.duration == 0 ? after.rate : before.rate;
    }
    const double weight = before.duration / (before.duration + after.duration);
    const bool is_vector = track->by_quaternions || (track->field->type == ORB_FIELD_VEC3 &&
                                                     track->field->unit == ORB_UNIT_LENGTH);
    key_rate rate;
    for (size_t i = 0; i < orb_most_numbers; ++i) {
        const double a = before.rate.of[i];
        const double b = after.rate.of[i];
        const double most = a * b > 0 ? steepest * double_min(fabs(a), fabs(b)) : 0;
        rate.of[i] = a + (b - a) * weight;
        rate.of[i] = is_vector ? rate.of[i] : double_clamp(rate.of[i], -most, most);
    }
    if (is_vector && !track->by_quaternions && track->path.interpolation == orb_keys_smooth) {
        rate = corner_rate(&before, &after, weight);
    }
    const double most = steepest * double_min(rate_length(&before.rate), rate_length(&after.rate));
    const double length = rate_length(&rate);
    for (size_t i = 0; is_vector && length > most && i < orb_most_numbers; ++i) {
        rate.of[i] *= most / length;
    }
    return rate;
}

static orb_vec3 rate_vector(const key_rate *rate, double scale) {
    return (orb_vec3){(float)(rate->of[0] * scale), (float)(rate->of[1] * scale),
                      (float)(rate->of[2] * scale)};
}

// How fast the vector `turn` must change for its rotation to spin at `spin`: the inverse of the
// left Jacobian of the exponential map.
static key_rate rate_of_turn(orb_vec3 turn, const key_rate *spin) {
    const double angle = (double)orb_vec3_length(turn);
    const orb_sine_cosine half = orb_sincos_double(angle / 2);
    const double bend =
        angle > 1e-3 ? (1 - angle / 2 * half.cosine / half.sine) / (angle * angle) : 1.0 / 12;
    const orb_vec3 once = vec3_cross(turn, rate_vector(spin, 1));
    const orb_vec3 twice = vec3_cross(turn, once);
    return (key_rate){{spin->of[0] - (double)once.x / 2 + bend * (double)twice.x,
                       spin->of[1] - (double)once.y / 2 + bend * (double)twice.y,
                       spin->of[2] - (double)once.z / 2 + bend * (double)twice.z}};
}

orb_value orb_smooth_value(const orb_key_track *track, double t, const orb_axes *axes) {
    const int64_t index = (int64_t)track->passed - 1;
    const orb_key *from = &track->keys[index];
    const key_stretch stretch = stretch_from(track, index, axes);
    const key_rate start = rate_at_key(track, index, axes);
    key_rate end = rate_at_key(track, index + 1, axes);
    if (track->by_quaternions) {
        end = rate_of_turn(rate_vector(&stretch.rate, stretch.duration), &end);
    }
    key_rate way;
    orb_value value = from->value;
    for (size_t i = 0; i < orb_most_numbers; ++i) {
        way.of[i] = t * (t * (3 - 2 * t) * stretch.rate.of[i] +
                         (1 - t) * ((1 - t) * start.of[i] - t * end.of[i]));
        value.numbers[i] += way.of[i] * stretch.duration;
    }
    if (!track->by_quaternions) {
        return value;
    }
    const orb_quat q = orb_quat_mul(orb_quat_from_turn(rate_vector(&way, stretch.duration)),
                                    key_rotation(from, axes));
    return (orb_value){{(double)q.x, (double)q.y, (double)q.z, (double)q.w}};
}

// The key, moved by one length of the loop. An angle gains whole turns, to be nearest to `near`.
static orb_key key_a_lap_away(const orb_key_track *track, orb_key key, double lap,
                              const orb_key *near) {
    const double turn = 360;
    const bool is_angle = value_is_angular(&key.value) || track->field->unit == ORB_UNIT_ANGLE;
    key.time += lap;
    for (size_t i = 0; is_angle && !track->by_quaternions && i < orb_most_numbers; ++i) {
        key.value.numbers[i] +=
            turn * double_round((near->value.numbers[i] - key.value.numbers[i]) / turn);
    }
    return key;
}

void orb_smooth_prepare(orb_key_track *track, double lap) {
    orb_key *keys = track->keys;
    for (uint32_t i = 0; track->field->type == ORB_FIELD_QUAT && i < track->count; ++i) {
        track->by_quaternions = track->by_quaternions || !value_is_angular(&keys[i].value) ||
                                keys[i].value.kind != keys[0].value.kind;
    }
    const orb_key first = keys[0];
    const orb_key last = keys[track->count - 1];
    track->closed = lap > 0 && last.time > first.time && last.time <= time_reach(lap);
    if (!track->closed || first.time + lap <= time_reach(last.time)) {
        return;
    }
    ORB_ASSERT(track->capacity >= track->count + orb_closing_keys);
    keys[track->count++] = key_a_lap_away(track, first, lap, &last);
    track->added_after = true;
    if (first.time > 0) {
        memmove(keys + 1, keys, track->count++ * sizeof *keys);
        keys[0] = key_a_lap_away(track, last, -lap, &first);
        track->added_before = true;
    }
}
