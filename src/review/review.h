// What the review's files share.
#ifndef ORB_REVIEW_REVIEW_H
#define ORB_REVIEW_REVIEW_H

#include "view/jump.h"
#include "view/lens.h"

#include <orbital/review.h>

// Finer than a finding's kind: each cause has its own measure and advice.
typedef enum orb_cause {
    orb_cause_lost,
    orb_cause_lost_in_blend,
    orb_cause_other_lost,
    orb_cause_strayed,
    orb_cause_tiny,
    orb_cause_shrunk,
    orb_cause_too_near,
    orb_cause_too_far,
    orb_cause_hidden,
    orb_cause_inside,
    orb_cause_near_plane,
    orb_cause_near_plane_by_rays,
    orb_cause_near_plane_flat,
    orb_cause_sudden_move,
    orb_cause_move_in_blend,
    orb_cause_sudden_turn,
    orb_cause_sudden_zoom,
    orb_cause_flip_in_blend,
    orb_cause_whip,
    orb_cause_whip_in_blend,
    orb_cause_spin,
    orb_cause_roll,
    orb_cause_beyond_room,
    orb_cause_seam_move,
    orb_cause_seam_turn,
    orb_cause_count
} orb_cause;

// ---- findings.c ----

// Records a fault from `start` until the review's time. It becomes a finding once it has lasted for
// `least_time` without a break.
void orb_review_note(orb_review *review, orb_cause cause, float value, double start,
                     float least_time);
// Ends the findings that have not been noted for a while, or `all` of them.
void orb_review_close(orb_review *review, bool all);

// ---- subject.c ----

// The angle by which the point is outside the picture; for an orthographic lens, the angle that it
// would be under a field of view of 90 degrees. Not above 0 for a point inside.
float orb_review_outside(const orb_view *view, orb_vec3 point, const orb_axes *axes, float *depth);
// Checks the subjects and the obstacles. `dt` is 0 after a cut. `came_straight` says that the
// camera moved in a straight line from its last position.
void orb_review_scene(orb_review *review, const orb_review_frame *frame, const orb_caster *caster,
                      float dt, bool came_straight);

// ---- motion.c ----

// How far the horizon is tipped, 0 to pi. Negative for a camera too steep to show a horizon.
float orb_review_roll(orb_quat rotation, orb_vec3 up, const orb_axes *axes);
// Restarts the measurements from this frame, as after a cut. `carries_on` if a blend continues.
void orb_review_begin_motion(orb_review *review, const orb_review_frame *frame, bool carries_on);
// Returns whether the picture jumped in this frame.
bool orb_review_motion(orb_review *review, const orb_review_frame *frame, float dt);
// Judges the running blend, if any, as it stood in the last frame.
void orb_review_end_blend(orb_review *review);

// ---- review.c ----

// orb_review_step, for a valid frame whose `up` is a unit vector. `node` may be null.
void orb_review_look(orb_review *review, const orb_review_frame *frame, orb_node node,
                     const orb_caster *caster, float dt);

#endif
