/// \file
/// The player's camera: exploring, aiming over a shoulder, first person and lock-on.
///
/// It both places and aims. It always faces along its *look*: a yaw and a pitch, like an orbit's.
/// In a world, all such cameras on a channel share one look, which orb_world_turn turns.
#ifndef ORBITAL_THIRD_PERSON_H
#define ORBITAL_THIRD_PERSON_H

#include "collision.h"

ORB_BEGIN_DECLS

typedef struct orb_third_person_def {
    float distance;    ///< behind the pivot; default 4. 0 is first person
    orb_vec2 shoulder; ///< how far the camera stands to the right and up; default zero
    orb_vec3 offset;   ///< from the target to the pivot, along the world's axes; default zero
    orb_vec3 lock;     ///< in a world, tie this to a foe to lock on. Its own value is not used
    double yaw;        ///< the look; default 0. Never wrapped, so a double for precision
    float pitch;       ///< default 0. Positive looks down
    float min_pitch, max_pitch;       ///< default -85 and 85 degrees
    float min_distance, max_distance; ///< default 0 and INFINITY

    float halflife;          ///< of the pivot's horizontal lag; default 0.05
    float vertical_halflife; ///< of its lag up and down; default 0.1
    float turn_halflife;     ///< of the player's turn; default 0
    float change_halflife;   ///< of a change of distance, shoulder, offset or target; default 0.06
    float lock_halflife;     ///< of the turn to a foe; default 0.1
    /// The pitch when locked on to a foe at the pivot's height; default 12 degrees.
    float lock_pitch;

    bool recenter;        ///< swing round behind a target that moves; default false
    float recenter_delay; ///< seconds after the player's last turn; default 1
    /// Default 0.5. It is slower while the target covers less than twice the camera's distance a
    /// second.
    float recenter_halflife;
    bool recenter_pitch; ///< go back to `home_pitch`, with the same timing; default false
    float home_pitch;    ///< default 0
    orb_axes axes;
} orb_third_person_def;

/// Private. How the last change of shoulder kept the crosshair. Points are relative to the pivot.
typedef struct orb_crosshair {
    orb_vec3 point, seen; // the point to keep, or zero, and what the new line of sight hit
    orb_vec2 turn;
} orb_crosshair;

typedef struct orb_third_person {
    // Private
    orb_third_person_def def;
    double last_yaw, idle_time;
    float last_pitch, last_distance, distance_lag, lock_share, room, turn_halflife_lag;
    orb_crosshair crosshair;
    orb_vec2 turn_lag, swap_lag, last_shoulder, shoulder_lag, lock_rate, turned;
    orb_vec3 last_target, last_offset, lag, jump_lag, center, foe, last_sight;
    float unrest, turn_unrest, change_unrest;
    uint32_t skipped_steps;
    bool started, has_look, keeps_look, look_was_set, look_is_new;
    bool locked, was_locked, swaps, settled;
} orb_third_person;

ORB_API orb_third_person_def orb_third_person_defaults(void);
ORB_API const orb_table *orb_third_person_table(void);

/// Fails on a negative time or distance, or a minimum above its maximum.
ORB_API orb_status orb_third_person_init(orb_third_person *rig, const orb_third_person_def *def);
/// The settings, with the present look and distance.
ORB_API orb_third_person_def orb_third_person_get_def(const orb_third_person *rig);
/// Start from `_get_def`, or you will overwrite the player's yaw and pitch. The camera eases to a
/// new distance, shoulder or offset, and a new shoulder keeps the crosshair on the same thing.
/// Fails as init does, or if the axes change.
ORB_API orb_status orb_third_person_set(orb_third_person *rig, const orb_third_person_def *def);
/// As `_set`, but the settings move steadily through the next step. Use it to animate them.
ORB_API orb_status orb_third_person_steer(orb_third_person *rig, const orb_third_person_def *def);

/// As orb_orbit_turn and orb_orbit_dolly. A turn is ignored while it is locked on.
ORB_API orb_status orb_third_person_turn(orb_third_person *rig, float yaw_delta, float pitch_delta);
ORB_API orb_status orb_third_person_dolly(orb_third_person *rig, float delta);

/// Keeps this point in the picture too. Call it in each frame for a foe that moves. Fails on a
/// point that is not finite.
ORB_API orb_status orb_third_person_lock_on(orb_third_person *rig, orb_vec3 foe);
/// The look stays where it is.
ORB_API void orb_third_person_unlock(orb_third_person *rig);

/// Takes over from `view`, as it was before collision and shake. `target` is where the target stood
/// then. What was under the crosshair stays there. It just copies the view's direction if there is
/// no caster or no hit, if the hit is within twice a shoulder's offset, or if the view has no
/// pivot. Makes at most 15 casts. Fails on anything that is not finite.
ORB_API orb_status orb_third_person_inherit(orb_third_person *rig, const orb_view *view,
                                            orb_vec3 target, const orb_caster *caster);

/// Writes the view's pose and pivot, and reads its lens. `dt` is game time. The look uses
/// `real_dt`, which differs from it only in slow motion or a pause. `caster` may be null, and is
/// used only when the shoulder changes. Fails on a negative time or a bad lens. A target or a
/// result that is not finite also fails and counts as a skipped step.
ORB_API orb_status orb_third_person_step(orb_third_person *rig, orb_vec3 target,
                                         const orb_caster *caster, float dt, float real_dt,
                                         orb_view *view);

/// The next step snaps to its goal. The look stays, unless it is locked on.
ORB_API void orb_third_person_reset(orb_third_person *rig);
/// The target teleported. The rig moves with it and keeps its lag, and the look turns as the target
/// did, unless it has been changed or reset since the last step. Fails on poses that are not
/// finite.
ORB_API orb_status orb_third_person_warp(orb_third_person *rig, orb_pose from, orb_pose to);
/// Whether it is on its goal. True within 20 half-lives of the goal's last move.
ORB_API bool orb_third_person_at_rest(const orb_third_person *rig);
ORB_API uint32_t orb_third_person_skipped_steps(const orb_third_person *rig);

ORB_END_DECLS
#endif
