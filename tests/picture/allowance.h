// What any good blend may show in each frame. It follows from the script, the subjects and each
// camera's own view: this code is never given the picture that is on trial.
#ifndef TESTS_PICTURE_ALLOWANCE_H
#define TESTS_PICTURE_ALLOWANCE_H

#include "record.h"

// Why the view should be near `place`.
typedef enum route {
    route_unknown,
    route_at_rest,  // no blend is running
    route_arc,      // both cameras face one pivot, so it is orb_blend_position's
    route_one_spot, // the cameras share a position
    route_between   // the ends, no further off the straight way than an arc would take it
} route;

// Metres and degrees, or those in a second.
typedef struct motion {
    double move, turn;
} motion;

// What collision may add. It is all zero until the pillar has come within reach.
typedef struct wall_allowance {
    bool may_block;   // the pillar may be on the arm now
    bool is_in_reach; // or within the next half second
    double room;      // that it keeps round the view
    double pull;      // the share of its distance that the view may have lost
    double lean;      // how far it may have gone round the pivot, or ducked
    motion speed;     // of both, short of a pop

    double blocked_at; // the last time that `may_block` held
    triple velocity;   // of the pivot
    double turn_rate;  // of the arm's bearing
} wall_allowance;

// A bound that does not apply is 0 or infinite.
typedef struct allowance {
    int live;
    bool begins_leg, is_cut, has_leap, is_announced;

    route route;
    triple place;
    double stray;

    triple pivots[3]; // in this frame, and in the two before
    triple parting;   // how much the step changed the line from the first subject to the last
    double nearest, farthest;
    double least_size, most_size; // half the picture's height at the pivot
    triple framed;                // the point that must stay in the picture
    double off_middle;
    double roll;

    // About the pivot. `own` is what the cameras and subjects do themselves, `speed` is what the
    // blend adds, and `change` is how much that may differ from one frame to the next.
    motion own, speed, change;
    double own_zoom, zoom; // of the size, in a second
    double spin;           // all the turning since the leg began

    motion shake;
    double grain;  // how far a pixel snap may move it
    double beside; // how far from the pivot collision's line may start
    bool has_room; // a camera does, and so may stop at a wall
    bool keeps_room, keeps_grid;
    wall_allowance wall;
} allowance;

// When a teleport takes only some of a blend's cameras, both a cut and going on are right.
// `cuts_when_parted` picks which. Returns whether the scene had that choice.
bool allow(const scene *s, const moment *moments, int count, bool cuts_when_parted,
           allowance *allowed);

#endif
