/// \file
/// The position composer: keeps its target at a place in the picture by sliding, and never turns.
/// It is the camera of a platformer or a top-down game, under either projection.
///
/// Its zones are the composer's: rectangles centred on `screen`, given by half their width and half
/// their height in a picture that runs from -1 to 1.
#ifndef ORBITAL_POSITION_COMPOSER_H
#define ORBITAL_POSITION_COMPOSER_H

#include "area.h"
#include "view.h"

ORB_BEGIN_DECLS

typedef struct orb_position_composer_def {
    orb_vec2 screen;    ///< where to keep the target; default the centre
    orb_vec2 dead_zone; ///< inside it the camera does not slide; default zero
    orb_vec2 hard_zone; ///< the target never leaves it; default 0.8 and 0.8
    /// The target's depth in front of the camera. Lag never takes it below half this. Default 10.
    float distance;
    orb_vec3 halflife; ///< of the slide to the right, up and in depth; default 0.2 each
    /// Leads the target by this many seconds of its motion, to the right and up, once it has kept
    /// going one way for 0.2 to 0.4 s. The hard zone still holds. Default zero.
    orb_vec2 look_ahead;
    float look_ahead_halflife; ///< smooths the velocity for `look_ahead`; default 0.2
    orb_vec3 offset;           ///< the point to track, in the target's local space; default zero
    orb_axes axes;
    /// How far the target's depth may change before the camera follows. A tilted camera always
    /// allows enough for the target to cross the dead zone on level ground. Default 0.
    float dead_zone_depth;
    bool lock_x, lock_y; ///< never slide sideways, or up and down; default false
} orb_position_composer_def;

typedef struct orb_position_composer {
    // Private
    orb_position_composer_def def;
    double seen[3];
    struct orb_slide_lead {
        double velocity;
        float side, run, pace;
    } lead[2];
    struct orb_slide_goal {
        orb_vec2 screen, dead_zone, hard_zone, look_ahead, lens_shift;
        orb_vec3 offset, lens;
        float distance, dead_zone_depth, depth_zone;
        orb_area area;
        bool lock_x, lock_y;
    } last;
    orb_pose last_target;
    orb_quat last_rotation;
    float unrest;
    uint32_t skipped_steps;
    bool started, goal_jumps, moved_after_aim, ignores_motion;
} orb_position_composer;

ORB_API orb_position_composer_def orb_position_composer_defaults(void);
ORB_API const orb_table *orb_position_composer_table(void);

/// Fails on a negative zone or time, a distance that is not above 0, or a dead zone that reaches
/// beyond the hard zone.
ORB_API orb_status orb_position_composer_init(orb_position_composer *rig,
                                              const orb_position_composer_def *def);
ORB_API orb_position_composer_def orb_position_composer_get_def(const orb_position_composer *rig);
/// Changes the settings. The goal jumps at the start of the next step. Fails as init does, or if
/// the axes change.
ORB_API orb_status orb_position_composer_set(orb_position_composer *rig,
                                             const orb_position_composer_def *def);
/// As `_set`, but the goal moves steadily through the next step. Use it to animate settings.
ORB_API orb_status orb_position_composer_steer(orb_position_composer *rig,
                                               const orb_position_composer_def *def);

/// Reads the view's rotation and lens, and writes its position. If you turn the view, the camera
/// goes round the target, which keeps its place in the picture. A new or reset rig snaps the target
/// to `screen`, and the hard zone applies even when `dt` is 0. Fails on a negative `dt`. A bad
/// lens, or anything that is not finite, also fails and counts as a skipped step.
ORB_API orb_status orb_position_composer_step(orb_position_composer *rig, orb_pose target, float dt,
                                              orb_view *view);
/// For orb_framing_step_area.
ORB_API orb_slide orb_position_composer_slide(const orb_position_composer *rig);
/// The step to use after orb_framing_step_area. Keeping `area` in the picture takes priority over
/// the zones and `distance`.
ORB_API orb_status orb_position_composer_step_area(orb_position_composer *rig, orb_pose target,
                                                   const orb_area *area, float dt, orb_view *view);

/// The next step snaps to its goal.
ORB_API void orb_position_composer_reset(orb_position_composer *rig);
/// The target teleported, and keeps its place in the picture. Fails on poses that are not finite.
ORB_API orb_status orb_position_composer_warp(orb_position_composer *rig, orb_pose from,
                                              orb_pose to);
/// Whether it will stay still until something moves. True within 20 half-lives of the last move, by
/// the longest of its half-lives.
ORB_API bool orb_position_composer_at_rest(const orb_position_composer *rig);
ORB_API uint32_t orb_position_composer_skipped_steps(const orb_position_composer *rig);

ORB_END_DECLS
#endif
