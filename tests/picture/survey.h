// Measures the ends of a leg, and the rule's curve.
#ifndef TESTS_PICTURE_SURVEY_H
#define TESTS_PICTURE_SURVEY_H

#include "allowance.h"
#include "leg.h"

// One end, as it stands to the pivot.
typedef struct bearing {
    triple at;
    triple place; // of the pivot, in its own frame
    double heading, pitch;
    double size, off_middle;
} bearing;

// The extremes over all the ends.
typedef struct survey {
    bearing ends[most_ends];
    double nearest, farthest; // in depth, and in distance
    double least_size, most_size;
    double off_middle;
    double aside;    // the pivot's distance from a line of sight
    double away;     // and its angle from it
    double steepest; // pitch, up or down
    double tilt;     // from the least pitch to the most
    double chord;    // the distance to the incoming camera
    double reframe;  // and between the pivot's places before the two
    double spread;   // between the subjects
    bool is_flat;
} survey;

void survey_ends(const leg *l, const moment *m, survey *found);

// The most that the ends from `first_end` on moved about the pivot by themselves, in a second.
motion own_motion(const leg *l, int first_end, const survey *before, const survey *now, double dt);

// In shares of the whole way.
typedef struct pace {
    double speed;     // the most in a second
    double change;    // of that, from one frame to the next
    double travel;    // all its going to and fro
    double overshoot; // beyond either end
    bool eases;       // at both ends
} pace;

pace pace_of(const scene *s);
double weight_at(const scene *s, double elapsed);

#endif
