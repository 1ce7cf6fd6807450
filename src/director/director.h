// What the director's files share, and what the world needs of it.
//
// Each camera has an anchor: a pose at its pivot, or else at its eye, that turns with its reference
// frame and its teleports. A blend and its state are relative to the live camera's anchor, so a
// moving subject, a moving vehicle and a teleport all carry the blend along in the same way.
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

// Whether it has a view for this step. A disabled camera counts while it is still given views.
static inline bool camera_is_running(const orb_camera_slot *slot) {
    return slot && slot->has_view && !slot->view_refused && (slot->enabled || slot->refreshed);
}

static inline orb_vec3 pivot_or_eye(const orb_view *view) {
    return view->pivot.valid ? view->pivot.point : view->pose.position;
}

// The eye's distance from the pivot, or 0 with no pivot.
static inline float radius_of(const orb_view *view) {
    return float_min(orb_vec3_distance(view->pose.position, pivot_or_eye(view)), FLT_MAX);
}

// One step's length in game time, which the time scale affects, and in real time.
typedef struct orb_step_time {
    float game, real;
} orb_step_time;

static const orb_step_time no_time = {0, 0};

static inline float time_for_rule(orb_step_time time, const orb_rule *rule) {
    return rule->real_time ? time.real : time.game;
}

// Where a camera's anchor is now, even if the camera is gone. See world/carrier.c.
typedef struct orb_carried_anchor {
    orb_vec3 point;
    bool known, warped;
} orb_carried_anchor;

// For the camera that was live in the last step, and for the one live when the snapshot was taken.
typedef struct orb_carried_anchors {
    orb_carried_anchor last_live, snapshot;
} orb_carried_anchors;

// ---- director.c ----

// A director with no storage yet, which looks its rules up in `shared_rules` if that is not null.
void orb_director_init_empty(orb_director *director, const orb_axes *axes,
                             const orb_slot_table *shared_rules);
// orb_director_travel, for a camera whose subject is known to be the same.
orb_status orb_camera_travel(orb_director *director, orb_camera_slot *slot, const orb_rule *rule);
// The two halves of a step. A world applies collision and shake between them. `time` must be valid.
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
// The total: its own priority, its components' and its influences.
int64_t orb_camera_priority(const orb_camera_slot *slot);
// Whether the live camera's `min_time` is still running.
bool orb_director_holds_live(const orb_director *director);

// ---- rules.c ----

orb_status orb_rules_set(orb_slot_table *rules, int32_t from, int32_t to, const orb_rule *rule);
orb_rule orb_rules_find(const orb_slot_table *rules, int32_t from, int32_t to);
orb_rule orb_director_rule_from_live(const orb_director *director, int32_t to);
// Call before deleting the rules that name a removed live camera. Keeps the one that the coming
// change is likely to use.
void orb_director_keep_parting_rule(orb_director *director);
// Accepts null.
orb_status orb_rule_check(const orb_rule *rule);

// ---- anchor.c ----

orb_pose orb_camera_anchor(const orb_director *director, const orb_camera_slot *slot);
// The camera's view, with the up of its reference frame.
orb_level_view orb_camera_level_view(const orb_director *director, const orb_camera_slot *slot);
// Forgets the anchor's history, for a camera that has a new subject or reference frame.
void orb_camera_change_anchor(orb_camera_slot *slot);
// Call once a teleported camera has its new view and reference frame. Returns its anchor's motion.
orb_teleport orb_camera_warp(const orb_director *director, orb_camera_slot *slot);
// For a camera that did not run in the last step: gives its pivot and reference frame at that time.
void orb_camera_start_from(const orb_director *director, orb_camera_slot *slot, orb_vec3 pivot,
                           orb_quat frame);
// Applies a pending orb_director_warp to the cameras that moved with it.
void orb_director_pass_on_warp(orb_director *director);
// The director's axes, tipped to the up of its view.
orb_axes orb_director_axes(const orb_director *director);

// Convert a view from world space to an anchor's local space, and back.
orb_level_view orb_view_to_anchor(orb_pose anchor, const orb_level_view *view);
orb_level_view orb_view_from_anchor(orb_pose anchor, const orb_level_view *view);

// ---- handover.c ----

enum { orb_most_easings = 2 };

// Decides whether the blend starts from a camera or a snapshot. `rule` starts a new blend, and null
// continues the running one. Returns false, and changes nothing, if the director must cut instead.
bool orb_handover_plan(orb_director *director, const orb_camera_slot *live, const orb_rule *rule,
                       bool camera_changed, const orb_carried_anchors *anchors, orb_step_time time);
// Rebuilds the state that an older save lacks, from the view, its history, the cameras' views and
// the blend's rule and times. `velocity` and `turn` are the live anchor's in the last step. A blend
// whose path misses the saved view continues from a snapshot of it.
void orb_director_resume_from(orb_director *director, orb_vec3 velocity, orb_quat turn);
// Advances the running blend, if any, and sets the director's view.
void orb_handover_step(orb_director *director, const orb_camera_slot *live,
                       const orb_carried_anchors *anchors, orb_step_time time);
// How long a quick return to this camera takes, or FLT_MAX unless a running blend is leaving it.
float orb_handover_time_back(const orb_director *director, int32_t camera);

// ---- snapshot.c ----

// At the end of each step: notes where the view and every camera's anchor are. `dt` is real time.
void orb_history_record(orb_director *director, float dt);
// Captures the last step's view and its motion. It coasts to a stop within `time`, and comes no
// nearer to its pivot than about `closest`. `clock_rate` is the blend's seconds per real second.
orb_snapshot orb_snapshot_take(const orb_director *director, const orb_camera_slot *live,
                               float time, float closest, float clock_rate);
// Turns the view, its history and the snapshot about their pivots, by a yaw and a pitch. The
// player's turn then shows in full during a blend, and is not mistaken for the view's momentum.
void orb_director_turn(orb_director *director, orb_vec2 turn);
// Moves the snapshot's anchor. Call once in each step.
void orb_snapshot_move(orb_snapshot *snapshot, orb_pose live_anchor, const orb_carried_anchor *own,
                       float dt);
// The snapshot after coasting for `elapsed` seconds, in world space.
orb_level_view orb_snapshot_view(const orb_snapshot *snapshot, float elapsed);

// ---- path.c ----

// The blended view. `u` is the fraction of the time, and `weight` its eased value. The up of `to`
// is that of `axes`. `path` starts as zeros, and remembers which way round the blend goes.
orb_level_view orb_path_view(orb_path *path, const orb_rule *rule, orb_level_view from, orb_view to,
                             float u, float weight, const orb_axes *axes);

#endif
