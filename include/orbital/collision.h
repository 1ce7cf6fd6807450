/// \file
/// Collision: keeps the line from a pivot to the camera clear, by asking your engine.
///
/// Apply it after whatever places the camera. Draw from its result, but do not pass that result
/// back to the rig.
#ifndef ORBITAL_COLLISION_H
#define ORBITAL_COLLISION_H

#include "view.h"

ORB_BEGIN_DECLS

/// How Orbital asks about your scene. Write one with designated initialisers.
typedef struct orb_caster {
    /// Returns the fraction of the way from `from` to `to` at which a sphere first touches
    /// something: 1 or more if it never does, and 0 if it starts inside. A `radius` of 0 is a ray.
    /// Leave out the subject's own body. After NaN or a negative number, the camera keeps its
    /// distance for that step. Null means an empty scene.
    float (*cast)(void *context, orb_vec3 from, orb_vec3 to, float radius);
    void *context;
    /// Set this if your engine casts only rays. `radius` is then always 0, and the camera keeps its
    /// margins only along the line.
    bool rays_only;
} orb_caster;

typedef struct orb_collision_def {
    /// The least clearance around the camera; default 0.15. A world and orb_collision_step_view
    /// keep more if the near plane needs it, and a world adds room for the camera's shake.
    float radius;
    orb_vec3 offset; ///< from the pivot to the line's start, in world space; default zero
    float halflife;  ///< of easing back out from a wall; default 0.2. 0 turns off all easing
    /// How far it may swing sideways or down to get around an obstacle. Default 36 degrees, at most
    /// 90; 0 turns it off.
    float lean;
    /// In a world, pull in along the line of sight, as orb_collision_step_along does. That happens
    /// anyway for a camera with a crosshair: a third-person one with a `shoulder`, or one with no
    /// aim whose parent a pan-tilt turns. Default false.
    bool along_sight;
    orb_axes axes;
} orb_collision_def;

typedef struct orb_collision {
    // Private
    orb_collision_def def;
    orb_vec3 last_start, last_offset, last_direction, velocity;
    float last_length, last_speed, bend, turn_rate;
    float share, goal, speed, pressed, tuck;
    orb_vec2 lean;
    uint32_t skipped_steps, bad_casts;
    bool started, had_room, settled, stirred, untucking;
} orb_collision;

ORB_API orb_collision_def orb_collision_defaults(void);
ORB_API const orb_table *orb_collision_table(void);

/// Fails on a negative radius or time.
ORB_API orb_status orb_collision_init(orb_collision *rig, const orb_collision_def *def);
ORB_API orb_collision_def orb_collision_get_def(const orb_collision *rig);
/// Fails as init does.
ORB_API orb_status orb_collision_set(orb_collision *rig, const orb_collision_def *def);

/// Moves `view` so that the line from its pivot is clear. Call it every frame with the view before
/// collision: it predicts obstacles from how that view has been moving.
///
/// The view keeps its heading, because the player's controls are relative to it, so a lean slides
/// the subject sideways in the picture. The view tilts to keep the subject at the same height on
/// screen. With `along_sight` it does not turn at all.
///
/// Fails as orb_collision_step does, or on a bad lens or a view with no pivot.
ORB_API orb_status orb_collision_step_view(orb_collision *rig, orb_view *view,
                                           const orb_caster *caster, float dt);

/// The same for a position alone. `eye` is the position before collision, and `position` receives
/// the corrected one. To keep the subject's place in the picture, follow it with orb_keep_aim.
/// Makes at most 16 casts. `caster` may be null, for an empty scene. Even if `dt` is 0, the camera
/// is pulled in front of any wall.
///
/// If `offset` puts the start inside a wall, the line starts from the pivot instead. If the pivot
/// is inside a wall, nothing blocks the camera.
///
/// Fails on a negative `dt`. Points that are not finite fail and count as a skipped step.
ORB_API orb_status orb_collision_step(orb_collision *rig, orb_vec3 eye, orb_vec3 pivot,
                                      const orb_caster *caster, float dt, orb_vec3 *position);

/// The same for a camera with a crosshair, such as one over a shoulder, which faces along
/// `forward`. It pulls in along its own line of sight, as far as the point beside the pivot, so the
/// crosshair stays on the same thing. It never leans, and moves sideways only for a wall between
/// that point and the pivot. Also fails if `forward` is zero.
ORB_API orb_status orb_collision_step_along(orb_collision *rig, orb_vec3 eye, orb_vec3 forward,
                                            orb_vec3 pivot, const orb_caster *caster, float dt,
                                            orb_vec3 *position);

/// The next step snaps to its goal. Call it after a teleport too, so that the camera does not go on
/// easing away from the old place's walls.
ORB_API void orb_collision_reset(orb_collision *rig);
/// Whether it will not move until the camera or the scene does. True within 20 half-lives.
ORB_API bool orb_collision_at_rest(const orb_collision *rig);
ORB_API uint32_t orb_collision_skipped_steps(const orb_collision *rig);
/// How many casts gave NaN or a negative number.
ORB_API uint32_t orb_collision_bad_casts(const orb_collision *rig);

/// A line that a component asks its world to keep clear, from `start` to the camera.
typedef struct orb_clearance {
    orb_vec3 start;
    orb_vec3 offset; ///< from the pivot, which is taken to be outside walls, to `start`
    float radius, halflife, lean; ///< as in orb_collision_def
    bool along_sight;             ///< as in orb_collision_step_along
    bool valid;
} orb_clearance;

ORB_END_DECLS
#endif
