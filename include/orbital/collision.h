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
    /// The least room to keep around the camera; default 0.15. A world, and
    /// orb_collision_step_view, keep more if the near plane needs it. A world adds the camera's
    /// shake to that.
    float radius;
    orb_vec3 offset; ///< from the pivot to the line's start, in the world; default zero
    float halflife;  ///< of the easing back out; default 0.2. With 0 nothing is eased.
    float lean;      ///< the furthest it leans or ducks; default 36 degrees, at most 90. 0 is none.
    /// In a world, makes the component use orb_collision_step_along. It does that anyway if the
    /// camera has no aim, and a pan-tilt turns its parent. Default false.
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

/// Refuses a negative radius or time.
ORB_API orb_status orb_collision_init(orb_collision *rig, const orb_collision_def *def);
ORB_API orb_collision_def orb_collision_get_def(const orb_collision *rig);
/// Refuses what init refuses.
ORB_API orb_status orb_collision_set(orb_collision *rig, const orb_collision_def *def);

/// Moves `view` to where it may stand, on a clear line from its pivot. Call it in every frame, with
/// the view that the camera would like: it looks ahead from how that has been moving.
///
/// The view keeps its heading, since a player walks by it, so a lean slides the subject across the
/// picture. It tilts to keep the subject's height there. With `along_sight` it does not turn at
/// all.
///
/// Refuses what orb_collision_step refuses, a bad lens, and a view with no pivot.
ORB_API orb_status orb_collision_step_view(orb_collision *rig, orb_view *view,
                                           const orb_caster *caster, float dt);

/// The same for a position alone. `eye` is where the camera would like to stand, and `position`
/// receives where it may stand. To keep the subject's place in the picture, follow it with
/// orb_keep_aim. Makes at most 16 casts. `caster` may be null, for an empty scene. If `dt` is 0 the
/// camera still comes in as far as it must.
///
/// If `offset` puts the start inside a wall, the line starts from the pivot instead. If the pivot
/// is inside a wall, nothing blocks the camera.
///
/// Refuses a negative `dt`. Refuses points that are not finite, and counts a skipped step.
ORB_API orb_status orb_collision_step(orb_collision *rig, orb_vec3 eye, orb_vec3 pivot,
                                      const orb_caster *caster, float dt, orb_vec3 *position);

/// The same for a camera with a crosshair, such as one over a shoulder, which faces along
/// `forward`. It comes in along its own line of sight, as far as the point beside the pivot, so the
/// crosshair stays on the same thing. It never leans, and moves sideways only for a wall between
/// that point and the pivot. Also refuses a `forward` of zero.
ORB_API orb_status orb_collision_step_along(orb_collision *rig, orb_vec3 eye, orb_vec3 forward,
                                            orb_vec3 pivot, const orb_caster *caster, float dt,
                                            orb_vec3 *position);

/// The next step lands on the goal.
/// Call it after a teleport too, which leaves behind the walls that it was easing away from.
ORB_API void orb_collision_reset(orb_collision *rig);
/// Whether it will not move until the camera or the scene does. True within 20 half-lives.
ORB_API bool orb_collision_at_rest(const orb_collision *rig);
ORB_API uint32_t orb_collision_skipped_steps(const orb_collision *rig);
/// How many casts gave NaN or a negative number.
ORB_API uint32_t orb_collision_bad_casts(const orb_collision *rig);

/// A line that a component asks its world to keep clear, from `start` to the camera.
typedef struct orb_clearance {
    orb_vec3 start;
    orb_vec3 offset; ///< how far `start` is from the subject's pivot, which is never in a wall
    float radius, halflife, lean; ///< as in orb_collision_def
    bool along_sight;             ///< as by orb_collision_step_along
    bool valid;
} orb_clearance;

ORB_END_DECLS
#endif
