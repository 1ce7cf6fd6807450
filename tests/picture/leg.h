// Follows a scene's script: which views the picture is between at each moment, and since when.
//
// A leg runs from one change of camera to the next. It has two ends if it goes from one running
// camera to another. If it interrupts a blend, or its outgoing camera is gone, it sets out from a
// view that only the product knows. That view lies among the cameras that made it, so all of them
// become ends: both as they go on running, and held as they were, riding on the subject.
#ifndef TESTS_PICTURE_LEG_H
#define TESTS_PICTURE_LEG_H

#include "record.h"

// A camera's subject, as a share of the way from the hero to the foe. Negative for none.
typedef double subject;

subject subject_of(const scene *s, int camera);
triple subject_at(subject who, const moment *m);

typedef struct end {
    int twin; // negative if it is held
    eye held; // its position is measured from its carrier
    subject carrier;
} end;

enum { most_ends = 96 };

typedef struct leg {
    end ends[most_ends]; // the first is the incoming camera's
    int end_count;
    int from, to; // cameras
    bool involves[most_cameras];
    double start, finish;
    bool is_plain;       // from one running camera to another, or at rest on one
    bool looks_anywhere; // it interrupted a blend that had no subject to show
    subject first, last; // the range of its cameras' subjects
} leg;

void rest_on(leg *l, const scene *s, int camera);
// `frame` is the first that shows the cue's step.
void begin_leg(leg *l, const scene *s, const cue *c, const moment *frame);
// The leg goes on from wherever the view is, riding on that camera's subject.
void hold_ends(leg *l, const scene *s, int carrier, const moment *frame);

bool is_running(const leg *l, double time);
// Whether the teleport leaves any of the leg's cameras behind.
bool is_parted_by(const leg *l, const scene *s, const cue *teleport);

eye end_at(const end *e, const moment *m);
// Midway between its subjects. With none, the incoming camera's position.
triple pivot_at(const leg *l, const moment *m);
// From its first subject to its last.
triple spread_at(const leg *l, const moment *m);

#endif
