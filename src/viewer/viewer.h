// What the viewer's files share.
//
// The camera's state is ten numbers, called a `place`. The one on screen, `shown`, is always a
// weighted mean of earlier goals, with the same weights for each length. So it is within any limits
// that the goals were within, and a point that is under the cursor before and after a zoom stays
// there throughout.
#ifndef ORB_VIEWER_VIEWER_H
#define ORB_VIEWER_VIEWER_H

#include "rigs/orbit.h"
#include "view/lens.h"

#include <orbital/viewer.h>

// Indices into a place.
enum {
    viewer_yaw,
    viewer_pitch,
    viewer_pivot,                     // x, y and z
    viewer_offset = viewer_pivot + 3, // right and up
    viewer_distance = viewer_offset + 2,
    viewer_slope, // tan(fov / 2), to which the picture's size is proportional
    viewer_height,
    viewer_coordinates
};
_Static_assert(sizeof(orb_viewer_place) == viewer_coordinates * sizeof(double), "a place's size");

// How `shown` is moving toward `goal`: the values of orb_viewer's `motion`. Of its other members:
// - `start` is the goal at the step's start or, in a flight, the place where that began.
// - `dropped_at` is the goal before inertia was added to it.
// - `spin_lag` is the part of the lag in yaw that auto-rotation caused.
// - `unsettled` is the unrest of motion/lag.h.
// - `fresh` turns off damping until the next step, and `stale` means that `view` is out of date.
enum { viewer_damped, viewer_coasting, viewer_flying };

// The limit on every coordinate, so that a sum of a few of them is still a finite float.
#define ORB_VIEWER_LARGEST 1e30

// If the pointer has been still for this many seconds, a release gives no inertia.
#define ORB_VIEWER_LONGEST_PAUSE 0.1

static inline bool viewer_is_flat(const orb_viewer *viewer) {
    return viewer->def.lens.projection == ORB_PROJECTION_ORTHOGRAPHIC;
}

// Half the picture's height at the pivot's depth.
static inline double viewer_half_height(const orb_viewer *viewer, const orb_viewer_place *place) {
    return viewer_is_flat(viewer) ? place->at[viewer_height] / 2
                                  : place->at[viewer_distance] * place->at[viewer_slope];
}

static inline orb_vec3 viewer_get_pivot(const orb_viewer_place *place) {
    const double *pivot = &place->at[viewer_pivot];
    return (orb_vec3){(float)pivot[0], (float)pivot[1], (float)pivot[2]};
}

static inline void viewer_put_pivot(orb_viewer_place *place, orb_vec3 pivot) {
    place->at[viewer_pivot] = (double)pivot.x;
    place->at[viewer_pivot + 1] = (double)pivot.y;
    place->at[viewer_pivot + 2] = (double)pivot.z;
}

// From the pivot to the eye.
static inline orb_vec3 viewer_arm(const orb_viewer_place *place, const orb_viewer_frame *frame) {
    orb_vec3 arm = vec3_scale(frame->forward, (float)-place->at[viewer_distance]);
    arm = vec3_add_scaled(arm, frame->right, (float)-place->at[viewer_offset]);
    return vec3_add_scaled(arm, frame->up, (float)-place->at[viewer_offset + 1]);
}

static inline double viewer_arm_length(const orb_viewer_place *place) {
    const double *arm = &place->at[viewer_offset];
    return sqrt(arm[0] * arm[0] + arm[1] * arm[1] + arm[2] * arm[2]);
}

// The reverse of viewer_arm: sets the distance and the offset.
static inline void viewer_put_arm(orb_viewer_place *place, const orb_viewer_frame *frame,
                                  orb_vec3 arm) {
    place->at[viewer_distance] = -vec3_dot_double(arm, frame->forward);
    place->at[viewer_offset] = -vec3_dot_double(arm, frame->right);
    place->at[viewer_offset + 1] = -vec3_dot_double(arm, frame->up);
}

// From one screen position to another, in halves of the picture's height both ways.
static inline orb_vec2 viewer_span(const orb_viewer *viewer, orb_vec2 from, orb_vec2 to) {
    return (orb_vec2){(to.x - from.x) * viewer->def.lens.aspect, to.y - from.y};
}

static inline double viewer_limit(const orb_viewer *viewer, int coordinate, double value) {
    return double_clamp(value, viewer->low.at[coordinate], viewer->high.at[coordinate]);
}

static inline bool viewer_has_offset(const orb_viewer_place *place) {
    return place->at[viewer_offset] != 0 || place->at[viewer_offset + 1] != 0;
}

static inline bool viewer_same_place(const orb_viewer_place *a, const orb_viewer_place *b) {
    for (int i = 0; i < viewer_coordinates; ++i) {
        if (a->at[i] != b->at[i]) {
            return false;
        }
    }
    return true;
}

double orb_viewer_slope_of(float fov);
orb_viewer_frame orb_viewer_make_frame(const orb_viewer *viewer, const orb_viewer_place *place);
// With the clipping planes as they were set, relative or not.
orb_lens orb_viewer_lens_at(const orb_viewer *viewer, const orb_viewer_place *place);
// Converts `relative_clip` planes into lengths.
void orb_viewer_scale_clipping(orb_lens *lens, double distance);
orb_view orb_viewer_view_at(const orb_viewer *viewer, const orb_viewer_place *place);

// The last step's right, up and forward are cached, since a pan or a zoom does not change them.
static inline bool viewer_has_frame(const orb_viewer *viewer, const orb_viewer_place *place) {
    return place->at[viewer_yaw] == viewer->frame.yaw &&
           place->at[viewer_pitch] == viewer->frame.pitch;
}

static inline orb_viewer_frame viewer_frame_at(const orb_viewer *viewer,
                                               const orb_viewer_place *place) {
    return viewer_has_frame(viewer, place) ? viewer->frame : orb_viewer_make_frame(viewer, place);
}

// Clamps a place to the limits. Fails on NaN, or a huge value that no limit stops.
orb_status orb_viewer_confine(const orb_viewer *viewer, orb_viewer_place *place);
// Applies the limits to the eye's position. Only an off-centre pivot needs this.
void orb_viewer_confine_eye(const orb_viewer *viewer, orb_viewer_place *place);
bool orb_viewer_eye_is_inside(const orb_viewer *viewer, const orb_viewer_place *place);

// Stops all motion: the goal becomes the camera's present place, clamped to the limits.
void orb_viewer_stop(orb_viewer *viewer);
void orb_viewer_snap_to_goal(orb_viewer *viewer);
// Sets a new goal, which must be within the limits. It moves there `steadily` through the next
// step, or else jumps at its start.
void orb_viewer_retarget(orb_viewer *viewer, const orb_viewer_place *goal, bool steadily);
// The goal that new input adds to, and the call that confines the result and goes there.
orb_viewer_place orb_viewer_begin_input(const orb_viewer *viewer);
orb_status orb_viewer_end_input(orb_viewer *viewer, orb_viewer_place *goal, bool steadily);
// Advances a flight, and returns the part of `dt` that is left after it.
float orb_viewer_fly_on(orb_viewer *viewer, float dt);

#endif
