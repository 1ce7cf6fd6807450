// Follows a scene frame by frame, and keeps what its past lets the view do now.
#ifndef TESTS_PICTURE_FOLLOWER_H
#define TESTS_PICTURE_FOLLOWER_H

#include "survey.h"

// The bounds on speed are those of a steady turn about the pivot. Another good path may be this
// much quicker for a while.
static const double leeway = 1.5;
// A view that brakes evenly over half a blend runs on for a quarter of the blend's time.
static const double coasting = 0.25;
static const double millimetre = 1e-3;

typedef struct follower {
    const scene *scene;
    const moment *moments;
    int count;
    pace pace;
    leg leg;
    survey surveys[2], *before, *now;
    const cue *next_cue;
    bool cuts_when_parted, had_choice; // as for `allow`

    // The rest is forgotten when the view comes to rest.
    double set_out;          // the most heading that the leg had to turn when it began
    double wound[most_ends]; // what each end has turned since, less the incoming camera's turn
    double heading;          // the most that there may now be between its ends
    bool may_go_long_way, has_left_spot;
    double own_spin, widest_swing;

    motion carried;        // the speed that the view may have had when the leg took over
    double drift;          // how far that can carry it toward the pivot, or away
    double rezoom;         // and beyond the ends' sizes, as a share of their range
    double haste, urgency; // what finishing on time multiplies its speed and acceleration by
} follower;

static inline double swing_of(const follower *f) { return f->heading + f->now->tilt; }

// Unless the pivot is the one midway, it may be anywhere between the subjects.
static inline double pivot_doubt(const follower *f) {
    return f->leg.is_plain && f->scene->rule.pivot == ORB_PIVOT_SHARED ? 0 : f->now->spread;
}

// The longer of a turn about the pivot, and half a circle over the chord.
static inline double way_length(const follower *f) {
    const survey *v = f->now;
    const double swing = swing_of(f) * one_degree;
    const double doubt = pivot_doubt(f);
    return fmax(v->reframe + doubt + (v->farthest + doubt) * swing, v->chord * 90 * one_degree);
}

void begin_following(follower *f, const scene *s, const moment *moments, int count,
                     bool cuts_when_parted);
// Frames come in order, from 1. Fills in what the script does in it, and the cameras' own motion.
void follow_frame(follower *f, int frame, allowance *a);

#endif
