// What the director's files share, and what the world needs of it.
//
// Each camera has an anchor: a pose at its pivot, or else at its eye, that turns with its reference
// frame and with its teleports. A blend works relative to the live camera's anchor, and so does all
// that it remembers. So a moving subject, a moving frame and a teleport all carry it along alike.
#ifndef ORB_DIRECTOR_DIRECTOR_H
#define ORB_DIRECTOR_DIRECTOR_H

#include "math/axes.h"
#include "view/jump.h"
#include "view/view.h"

#include "director/slots.h"

static inline orb_camera_slot *director_camera(const orb_director *director, int32_t camera) {
    return camera < 0 ? NULL : orb_slots_find(&director->cameras, camera, 0);
}

static inline int32_t camera_id(const orb_camera_slot *slot) { return slot->link.first; }

// Whether it has a view for this step. A disabled camera has one for as long as it is given them.
static inline bool camera_is_running(const orb_camera_slot *slot) {
    return slot && slot->has_view && !slot->view_refused && (slot->enabled || slot->refreshed);
}

static inline orb_vec3 pivot_or_eye(const orb_view *view) {
    return view->pivot.valid ? view->pivot.point : view->pose.position;
}

// From its pivot; 0 without one.
static inline float radius_of(const orb_view *view) {
    return float_min(orb_vec3_distance(view->pose.position, pivot_or_eye(view)), FLT_MAX);
}

// One step's length, by the game's clock and by the player's.
typedef struct orb_step_time {
    float game, real;
} orb_step_time;

static const orb_step_time no_time = {0, 0};

static inline float time_for_rule(orb_step_time time, const orb_rule *rule) {
    return rule->real_time ? time.real : time.game;
}

// Where a camera's anchor would be now if the camera were still there. A world can tell that.
typedef struct orb_carried_anchor {
    orb_vec3 point;
    bool known, warped;
} orb_carried_anchor;

// Of the camera that was live in the last step, and of the one that was when the leg began.
typedef struct orb_carried_anchors {
    orb_carried_anchor last_live, snapshot;
} orb_carried_anchors;

// ---- director.c ----

// A director with no storage yet, which looks its rules up in `shared_rules` if that is not null.
void orb_director_init_empty(orb_director *director, const orb_axes *axes,
                             const orb_slot_table *shared_rules);
// orb_director_travel, for a camera whose subject is known to be the same.
orb_status orb_camera_travel(orb_director *director, orb_camera_slot *slot, const orb_rule *rule);
// The two halves of a step, between which a world finishes the view. `time` is good.
orb_status orb_director_blend(orb_director *director, const orb_carried_anchors *anchors,
                              orb_step_time time, orb_director_output *output);
void orb_director_notice_jump(orb_director *director, const orb_stride *stride,
                              orb_director_output *output);

// ---- cameras.c ----

// The camera that should be live, or null. A camera with no view yet counts only if
// `one_is_coming`.
const orb_camera_slot *orb_director_choose(const orb_director *director, bool one_is_coming);
// Replaces what the camera's own components add to its priority.
void orb_camera_set_earned(orb_director *director, orb_camera_slot *slot, int64_t amount);
// Its own, with what it has earned and its influences.
int64_t orb_camera_priority(const orb_camera_slot *slot);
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

// ---- anchor.c ----

orb_pose orb_camera_anchor(const orb_director *director, const orb_camera_slot *slot);
// Its view, and the up of its frame.
orb_level_view orb_camera_level_view(const orb_director *director, const orb_camera_slot *slot);
// It has another subject or another frame, so where its anchor was says nothing of the new one.
void orb_camera_change_anchor(orb_camera_slot *slot);
// A teleport has taken it to the view and the frame that it now has. Returns its anchor's motion.
orb_teleport orb_camera_warp(const orb_director *director, orb_camera_slot *slot);
// For one that did not run in the last step: says where its pivot and its frame were then.
void orb_camera_start_from(const orb_director *director, orb_camera_slot *slot, orb_vec3 pivot,
                           orb_quat frame);
// Warps the cameras that went along with an orb_director_warp.
void orb_director_pass_on_warp(orb_director *director);
// The director's axes, tipped to the up of its view.
orb_axes orb_director_axes(const orb_director *director);

// Convert a view from the world to an anchor's frame, and back.
orb_level_view orb_view_to_anchor(orb_pose anchor, const orb_level_view *view);
orb_level_view orb_view_from_anchor(orb_pose anchor, const orb_level_view *view);

// ---- handover.c ----

enum { orb_most_easings = 2 };

// Decides what the blend to the live camera leaves from. `rule` starts a new blend, and null
// carries on with the running one. False, with nothing changed, if there is no good way: cut.
bool orb_handover_plan(orb_director *director, const orb_camera_slot *live, const orb_rule *rule,
                       bool camera_changed, const orb_carried_anchors *anchors, orb_step_time time);
// For a director that has been given its view and its history, its cameras' views, and its blend's
// rule and times, but no other memory. The live camera's anchor had this `velocity`, and made this
// `turn` in the last step. A blend whose path does not pass through the view starts a new leg
// there.
void orb_director_resume_from(orb_director *director, orb_vec3 velocity, orb_quat turn);
// Advances the running blend, if any, and sets the director's view.
void orb_handover_step(orb_director *director, const orb_camera_slot *live,
                       const orb_carried_anchors *anchors, orb_step_time time);
// The time that a quick return to this camera takes; the largest float if it would be no return.
float orb_handover_time_back(const orb_director *director, int32_t camera);

// ---- snapshot.c ----

// At the end of each step: notes where the view and every camera's anchor are. `dt` is real time.
void orb_history_record(orb_director *director, float dt);
// The last step's view and its motion. It coasts to a stop within `time`, and comes no nearer to
// its pivot than about `closest`. `clock_rate` is that of the blend's clock, against real time.
orb_snapshot orb_snapshot_take(const orb_director *director, const orb_camera_slot *live,
                               float time, float closest, float clock_rate);
// Turns the view, its history and the snapshot about their pivots, by a yaw and a pitch. So a turn
// of the player's shows whole in a running blend, and is never taken for the view's own speed.
void orb_director_turn(orb_director *director, orb_vec2 turn);
// Once in each step. If it does not follow the live camera, its own anchor moves on.
void orb_snapshot_move(orb_snapshot *snapshot, orb_pose live_anchor, const orb_carried_anchor *own,
                       float dt);
// Where it has coasted to after `elapsed` seconds, in the world.
orb_level_view orb_snapshot_view(const orb_snapshot *snapshot, float elapsed);

// ---- path.c ----

// The view at `weight` of the way, when `u` of the time has passed. `to` is level with the axes.
// `path` starts as all zeros, and keeps the blend to the way round that it set out on.
orb_level_view orb_path_view(orb_path *path, const orb_rule *rule, orb_level_view from, orb_view to,
                             float u, float weight, const orb_axes *axes);

#endif
