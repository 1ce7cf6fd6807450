// What the director's files share, and what the world needs of it.
#ifndef ORB_DIRECTOR_DIRECTOR_H
#define ORB_DIRECTOR_DIRECTOR_H

#include "math/axes.h"

#include "director/slots.h"

static inline orb_camera_slot *director_camera(const orb_director *director, int32_t camera) {
    // Cameras are often numbered in the order that they were added.
    orb_camera_slot *slots = director->cameras.slots;
    const bool is_in_place =
        (uint32_t)camera < director->cameras.count && slots[camera].link.first == camera;
    if (is_in_place) {
        return &slots[camera];
    }
    return camera < 0 ? NULL : orb_slots_find(&director->cameras, camera, 0);
}

static inline int32_t camera_id(const orb_camera_slot *slot) { return slot->link.first; }

// From its pivot; the largest float without one.
static inline float radius_of(const orb_view *view) {
    return view->pivot.valid
               ? float_min(vec3_distance(view->pose.position, view->pivot.point), FLT_MAX)
               : FLT_MAX;
}

// Whether the camera's view for this step carries on from its last.
static inline bool director_carries_on(const orb_director *director, int32_t camera) {
    const orb_camera_slot *slot = director_camera(director, camera);
    return slot && slot->has_view && !slot->view_refused && !slot->jumped &&
           (slot->enabled || slot->refreshed) && (!slot->warped || director->warped);
}

// ---- director.c ----

// A director with no storage yet, which looks its rules up in `shared_rules` if that is not null.
void orb_director_init_empty(orb_director *director, const orb_axes *axes,
                             const orb_slot_table *shared_rules);
// The two halves of a step, between which a world corrects the view. `dt` is good. `before` is what
// was shown last, and `least_move` is as in orb_stride.
orb_status orb_director_direct(orb_director *director, float dt, orb_director_output *output);
void orb_director_notice_jump(orb_director *director, const orb_view *before, float least_move,
                              float dt, orb_director_output *output);

// ---- cameras.c ----

// The camera that should be live, or null. A camera with no view yet counts only if
// `one_is_coming`.
const orb_camera_slot *orb_director_choose(const orb_director *director, bool one_is_coming);
// Replaces what the camera's own components add to its priority. Returns whether that changed.
bool orb_camera_set_earned(orb_director *director, orb_camera_slot *slot, int64_t amount);
// orb_director_set_view, for a camera that has been looked up.
orb_status orb_camera_set_view(orb_director *director, orb_camera_slot *slot, const orb_view *view);
// Whether the live camera has yet to have its `min_time`.
bool orb_director_holds_live(const orb_director *director);

// ---- rules.c ----

orb_status orb_rules_set(orb_slot_table *rules, int32_t from, int32_t to, const orb_rule *rule);
orb_rule orb_rules_find(const orb_slot_table *rules, int32_t from, int32_t to);
orb_rule orb_director_rule_from_live(const orb_director *director, int32_t to);
// For when the live camera has been removed, and the rules that name it are about to go too. Keeps
// the one that is likely to govern the coming change.
void orb_director_keep_parting_rule(orb_director *director);
// Null is fine.
orb_status orb_rule_check(const orb_rule *rule);

// ---- handover.c ----

enum { orb_most_easings = 2 };

// Starts a blend from what is on screen. The director's `live` is still the outgoing camera.
void orb_handover_begin(orb_director *director, const orb_camera_slot *incoming,
                        const orb_rule *rule, float dt);
// Carries the running blend on from a snapshot, if one of its ends has jumped or gone.
void orb_handover_mend(orb_director *director, const orb_camera_slot *live, float dt);
// Advances the running blend, if any, and sets the director's view.
void orb_handover_step(orb_director *director, const orb_camera_slot *live, float dt);
// Forgets how the view was moving, as after a cut.
void orb_handover_forget_motion(orb_director *director);
// The time that a quick return to this camera takes; the largest float if it would be no return.
float orb_handover_time_back(const orb_director *director, int32_t camera);

// ---- path.c ----

// The view at `weight` of the way, when `u` of the time has passed. The blend keeps to the way
// round that it set out on. An end that has no pivot is given the other's.
void orb_path_view(orb_running_blend *blend, orb_view *from, orb_view *to, float u, float weight,
                   float dt, const orb_axes *axes, orb_view *view);
// For when both ends and the pivot have been turned.
void orb_path_rotate(orb_running_blend *blend, orb_quat turn);
// The next view chooses its way round afresh.
void orb_path_forget(orb_running_blend *blend);

// ---- warp.c ----

// One camera went along with a teleport: a warp if it is live, and otherwise a view that a running
// blend cannot lean on.
void orb_director_camera_warped(orb_director *director, int32_t camera, orb_pose from, orb_pose to);
// At the start of the step after a warp: follows what the cameras made of it.
void orb_director_settle_warp(orb_director *director, float dt);
// At the start of any other step of a blend: deals likewise with a subject that jumped unannounced,
// as a group does when one member teleports.
void orb_director_notice_leaps(orb_director *director, float dt);

// Move, or turn, the views, an anchor and a blend that a director remembers.
void orb_views_carry(orb_director *director, const orb_teleport *teleport);
void orb_anchor_carry(orb_anchor *anchor, const orb_teleport *teleport);
void orb_blend_carry(orb_running_blend *blend, orb_quat turn);

// ---- frame.c ----

bool orb_director_can_shift(const orb_director *director, orb_vec3 by);
// As orb_director_set_frame, for a frame whose origin may have been chosen anew since the last
// call.
void orb_director_move_frame(orb_director *director, int32_t camera, orb_pose from, orb_pose to);
// How the camera's frame moves in the coming step: not at all if either is missing.
orb_teleport orb_director_frame_motion(const orb_director *director, int32_t camera);
// Its axes, tipped to the up of its view.
orb_axes orb_director_axes(const orb_director *director);
// At the start of a step: carries what it remembers along with the cameras' frames.
void orb_director_follow_frames(orb_director *director, const orb_camera_slot *incoming, float dt);
// Takes the live camera's up, and keeps what is needed should that camera go.
void orb_director_note_frame(orb_director *director, const orb_camera_slot *live, float dt);
// Sets the up at `weight` of the way, and tips both ends to it. A snapshot has no `outgoing`.
void orb_director_level_ends(orb_director *director, const orb_camera_slot *outgoing,
                             const orb_camera_slot *live, float weight, orb_view *from,
                             orb_view *to);

// ---- momentum.c ----

// How the view was moving when it was interrupted, relative to its carrier. It fades within `time`
// and keeps the view from coming much nearer its pivot than `closest`. `was_straight` tells of a
// path that may have passed close by its pivot.
orb_momentum orb_momentum_measure(const orb_view_history *history, const orb_view *view,
                                  const orb_anchor *carrier, float time, float closest,
                                  bool was_straight, const orb_axes *axes);
// Lays what is left of it, `elapsed` seconds on, over a view.
void orb_momentum_apply(const orb_momentum *momentum, float elapsed, const orb_axes *axes,
                        orb_view *view);

#endif
