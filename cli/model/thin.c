// The swinging door: each sample narrows the range of slopes that a line from the last key may
// have.
#include "thin.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static orb_quat rotation_of(const thin_key *key) {
    return (orb_quat){key->value[0], key->value[1], key->value[2], key->value[3]};
}

// For a rotation, the axis times the angle: a steady turn is then a straight line.
static void change_between(const thin_track *track, const thin_key *from, const thin_key *to,
                           double change[3]) {
    const orb_quat q = orb_quat_mul(rotation_of(to), orb_quat_inverse(rotation_of(from)));
    const double axis[] = {(double)q.x, (double)q.y, (double)q.z};
    const double sine = point_length((model_point){axis[0], axis[1], axis[2]});
    const double angle = copysign(2 * atan2(sine, fabs((double)q.w)), (double)q.w);
    for (size_t i = 0; i < 3; i++) {
        change[i] = !track->is_rotation ? (double)to->value[i] - (double)from->value[i]
                    : sine > 0          ? axis[i] * angle / sine
                                        : 0;
    }
}

static double length_of(const double v[3]) { return point_length((model_point){v[0], v[1], v[2]}); }

static void keep(thin_track *track, thin_key key) {
    if (track->count == track->capacity) {
        thin_key *keys = cli_allocate(track->capacity = 2 * track->count + 16, sizeof *keys);
        if (track->keys) {
            memcpy(keys, track->keys, track->count * sizeof *keys);
        }
        free(track->keys);
        track->keys = keys;
    }
    track->keys[track->count++] = key;
    for (size_t i = 0; i < 3; i++) {
        track->least[i] = -(double)INFINITY;
        track->most[i] = (double)INFINITY;
    }
}

// Whether a line to the sample suits those before it. If so, later lines must suit this one too.
static bool narrow(thin_track *track, const thin_key *sample) {
    const double widest_turn = 2; // radians; well short of where the short way round flips
    const double slack = track->tolerance / sqrt(3);
    const thin_key *last = &track->keys[track->count - 1];
    const double time = sample->time - last->time;
    double change[3];
    change_between(track, last, sample, change);
    bool suits = !track->is_rotation || length_of(change) < widest_turn;
    for (size_t i = 0; i < 3; i++) {
        suits = suits && change[i] / time >= track->least[i] && change[i] / time <= track->most[i];
        track->least[i] = fmax(track->least[i], (change[i] - slack) / time);
        track->most[i] = fmin(track->most[i], (change[i] + slack) / time);
    }
    return suits;
}

void thin_add(thin_track *track, thin_key sample) {
    if (track->count == 0) {
        keep(track, sample);
    } else if (!narrow(track, &sample) && track->latest.time > track->keys[track->count - 1].time) {
        keep(track, track->latest);
        narrow(track, &sample);
    }
    track->latest = sample;
}

void thin_add_jump(thin_track *track, thin_key before, thin_key after) {
    double change[3];
    change_between(track, &before, &after, change);
    if (length_of(change) <= track->tolerance / 2) {
        thin_add(track, after);
        return;
    }
    thin_add(track, before);
    const double earliest = 5e-5; // seconds; less than samples are apart
    // A model's times are floats. Rounded up, the jump would miss its frame.
    before.time = after.time = after.time - fmin(after.time * (double)FLT_EPSILON, earliest);
    keep(track, before);
    keep(track, after);
    track->latest = after;
}

void thin_finish(thin_track *track) {
    bool holds = true;
    for (size_t i = 0; i < 3; i++) {
        holds = holds && track->least[i] <= 0 && track->most[i] >= 0;
    }
    if (!holds) {
        keep(track, track->latest);
    }
}
