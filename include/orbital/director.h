/// \file
/// The director: picks the live camera among many, and blends from one to the next by going around
/// the subject.
///
/// A director knows views, not rigs, so the cameras can be Orbital's or your own. It allocates
/// nothing. Each frame, give it every camera's view and step it. For split screen, use one director
/// for each part of the screen.
#ifndef ORBITAL_DIRECTOR_H
#define ORBITAL_DIRECTOR_H

#include "director_storage.h"
#include "rule.h"
#include "view.h"

ORB_BEGIN_DECLS

/// A camera is any id from 0 up that you choose. These two are not cameras.
enum {
    ORB_CAMERA_ANY = -1, ///< in a rule: matches every camera
    ORB_CAMERA_NONE = -2 ///< in a result: there is no camera
};

/// Bits of orb_director_output's `events`.
enum {
    ORB_EVENT_CAMERA_CHANGED = 1,
    ORB_EVENT_BLEND_BEGAN = 2,
    /// A blend finished, or was ended by a cut. It is not set when another blend takes over.
    ORB_EVENT_BLEND_ENDED = 4,
    /// A cut, a teleport, or the first view. Drop motion blur and any other history of past frames.
    ORB_EVENT_CUT = 8,
    /// The picture jumped with no cut, as when collision pulls the camera in at once, or an aim
    /// flips over. Drop history here too. Fast motion and an ordinary shake do not count.
    ORB_EVENT_JUMP = 16
};

typedef struct orb_director_def {
    orb_camera_slot *cameras; ///< must outlive the director; need not be initialised
    uint32_t camera_capacity;
    orb_rule_slot *rules; ///< likewise; may be null when there are no rules
    uint32_t rule_capacity;
    orb_axes axes;
} orb_director_def;

typedef struct orb_director_output {
    orb_view view;
    int32_t live;     ///< the camera shown or being blended to; ORB_CAMERA_NONE without one
    int32_t previous; ///< the one that was live before it, or ORB_CAMERA_NONE
    uint32_t events;  ///< what happened in this step
    bool blending;
    float progress; ///< the fraction of the blend's time that has passed; 1 when there is none
} orb_director_output;

ORB_API const orb_table *orb_director_output_table(void);
ORB_API const orb_table *orb_camera_change_table(void);

/// A change of camera that the next step will make.
typedef struct orb_camera_change {
    int32_t from, to; ///< `from` is ORB_CAMERA_NONE when no camera is live
    orb_rule rule;
    orb_view view; ///< what is on screen now, for the incoming camera to inherit
} orb_camera_change;

ORB_API orb_director_def orb_director_defaults(void);
/// Fails on bad axes, a `camera_capacity` of 0, or null storage with a capacity above 0.
ORB_API orb_status orb_director_init(orb_director *director, const orb_director_def *def);

// The calls that take a camera return ORB_ERROR_NOT_FOUND if it has not been added.

/// The enabled camera with the highest priority is live; in a tie, the one added, enabled or raised
/// last. A new camera is enabled, and can go live once it has a view. Fails if the id is negative
/// or taken, or the director is full.
ORB_API orb_status orb_director_add_camera(orb_director *director, int32_t camera,
                                           int32_t priority);
/// A blend from it still finishes smoothly. Rules that name it stay.
ORB_API orb_status orb_director_remove_camera(orb_director *director, int32_t camera);
ORB_API orb_status orb_director_set_enabled(orb_director *director, int32_t camera, bool enabled);
ORB_API orb_status orb_director_set_priority(orb_director *director, int32_t camera,
                                             int32_t priority);
/// Adds `amount` to the camera's priority. `source` is any id of yours for the cause, such as a
/// trigger volume. The amount replaces that source's earlier one, so 0 removes the influence. Fails
/// if the camera would have more than ORB_MAX_INFLUENCES sources at once.
ORB_API orb_status orb_director_set_influence(orb_director *director, int32_t camera,
                                              uint32_t source, int32_t amount);
/// Once live, the camera stays live for this many seconds, unless it is disabled or
/// orb_director_order picks another. The default is 0. Fails on a negative or non-finite time.
ORB_API orb_status orb_director_set_min_time(orb_director *director, int32_t camera,
                                             float min_time);

/// Where the camera will be at the end of the coming step. The director keeps the view until you
/// give it another. A view that is not finite, or has a zero rotation or a bad lens, fails and
/// counts as a skipped view. Until the camera has a good view again it cannot go live; if it is
/// already live, the output freezes.
ORB_API orb_status orb_director_set_view(orb_director *director, int32_t camera,
                                         const orb_view *view);
ORB_API uint32_t orb_director_skipped_views(const orb_director *director);

/// Adds or replaces the rule for a change; either camera may be ORB_CAMERA_ANY, or not added yet. A
/// null `rule` means the defaults. A change uses the first rule that exists, in this order: (from,
/// to), (any, to), (from, any), (any, any), the defaults. Fails on an invalid rule or any other
/// negative id, or if the rule storage is full.
ORB_API orb_status orb_director_set_rule(orb_director *director, int32_t from, int32_t to,
                                         const orb_rule *rule);
/// Fails if no rule was set for exactly this pair.
ORB_API orb_status orb_director_remove_rule(orb_director *director, int32_t from, int32_t to);
/// The rule that a change between the two would use.
ORB_API orb_rule orb_director_find_rule(const orb_director *director, int32_t from, int32_t to);

/// Overrides the priorities: this camera is live whenever it is enabled, until the next call. Pass
/// ORB_CAMERA_NONE to go back to the priorities. `rule` is for this one change, and may be null for
/// the usual one. Fails on an invalid rule.
ORB_API orb_status orb_director_order(orb_director *director, int32_t camera, const orb_rule *rule);

/// Call this when a camera's next view will be somewhere else, because it has a new rig or subject.
/// If it is on screen, the output blends there instead of jumping. A null `rule` means the one from
/// that camera to itself. Fails on an invalid rule.
ORB_API orb_status orb_director_travel(orb_director *director, int32_t camera,
                                       const orb_rule *rule);

/// The next step cuts to the live camera. A running blend ends, and a pending change of camera
/// becomes a cut that ignores its rule's `inherit`.
ORB_API void orb_director_cut(orb_director *director);

/// The subject teleported from one pose to another, and the cameras' next views teleport with it. A
/// running blend carries on at the new place, turned if the live camera turns. If the live camera
/// teleports away from the outgoing one, the blend ends in a cut. Fails on poses that are not
/// finite.
ORB_API orb_status orb_director_warp(orb_director *director, orb_pose from, orb_pose to);

/// Gives the camera a moving reference frame, such as a vehicle. `frame` is its pose in world space
/// at the end of the coming step, or null, the default, for none. Blends from and to the camera
/// then move with it, and turn about its up. Views stay in world space. If the reference frame
/// teleports, call orb_director_warp too. Fails if the pose is not finite or its rotation is zero.
ORB_API orb_status orb_director_set_frame(orb_director *director, int32_t camera,
                                          const orb_pose *frame);
/// Which way was up for the last step's view.
ORB_API orb_vec3 orb_director_up(const orb_director *director);

/// Moves the origin: adds `by` to every stored position, as in <orbital/shift.h>. The picture does
/// not change. Fails on a shift that is not finite or would overflow.
ORB_API orb_status orb_director_shift(orb_director *director, orb_vec3 by);

/// Whether the next step will change camera, assuming that each has a view by then. Ask before you
/// step your rigs: if `change->rule.inherit` is set, start the incoming rig from `change->view`.
ORB_API bool orb_director_next_change(const orb_director *director, orb_camera_change *change);

/// A change begins at the step's start. A `dt` of 0 picks the live camera and makes cuts, but
/// advances no blend. Fails on a `dt` that is negative or not finite. With no enabled camera it
/// returns ORB_ERROR_NO_CAMERA and still fills in `output`, whose view is the last one, or
/// orb_view_defaults() if there never was one.
ORB_API orb_status orb_director_step(orb_director *director, float dt, orb_director_output *output);

ORB_END_DECLS
#endif
