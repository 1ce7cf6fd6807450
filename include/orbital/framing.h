/// \file
/// Framing: keeps a sphere or a box, such as a group's bounds, just inside the picture.
///
/// Apply it to a view that is already placed and aimed, before collision. It never turns the
/// camera, and allows for a sphere that is off centre. An orthographic camera moves along its line
/// of sight only to keep all of it between the near and the far plane.
#ifndef ORBITAL_FRAMING_H
#define ORBITAL_FRAMING_H

#include "area.h"
#include "group.h"
#include "view.h"

ORB_BEGIN_DECLS

/// What changes for a perspective lens. For an orthographic one it is always the height, and for a
/// lens between the two it is some of both.
typedef enum orb_framing_method {
    ORB_FRAMING_DISTANCE = 0, ///< the camera moves along its line of sight
    ORB_FRAMING_FOV = 1
} orb_framing_method;
ORB_CHECK_ENUM(orb_framing_method);

/// Which bounds must be in the picture. For a target that has no box, it is always the sphere.
typedef enum orb_framing_fit {
    ORB_FRAMING_SPHERE = 0, ///< the zoom stays the same as the camera orbits
    ORB_FRAMING_BOX = 1     ///< tighter, as for players side by side in a 2D game
} orb_framing_fit;
ORB_CHECK_ENUM(orb_framing_fit);

ORB_API const orb_enum *orb_framing_method_enum(void);
ORB_API const orb_enum *orb_framing_fit_enum(void);

typedef struct orb_framing_def {
    orb_framing_method method; ///< default distance
    float padding; ///< the sphere reaches 1 - padding on screen; default 0.1, and at most 0.99
    /// Default 0: rigid. With damping, a sphere that grows fast may leave the picture.
    float halflife;
    float min_distance, max_distance; ///< the depth of the subject's centre; default 1, infinite
    float min_fov, max_fov;           ///< default 10 and 120 degrees
    /// Default 0 and infinite. A minimum of 0 means the lens's own height; outside a world, that is
    /// the height of the first view that the rig is given.
    float min_ortho_height, max_ortho_height;
    orb_axes axes;
    orb_framing_fit fit; ///< default the sphere
} orb_framing_def;

typedef struct orb_framing {
    // Private
    orb_framing_def def;
    float goal, lag, unrest, own_height, whole_height, wait;
    int32_t measure;
    uint32_t skipped_steps;
    bool started, goal_jumps, stirred, was_mixed;
    orb_pivot aim;
} orb_framing;

ORB_API orb_framing_def orb_framing_defaults(void);
ORB_API const orb_table *orb_framing_table(void);

/// Fails if a minimum is above its maximum, the padding or half-life is negative, or a minimum
/// other than `min_ortho_height` is 0 or less.
ORB_API orb_status orb_framing_init(orb_framing *rig, const orb_framing_def *def);
ORB_API orb_framing_def orb_framing_get_def(const orb_framing *rig);
/// Changes the settings. The goal jumps at the start of the next step. Fails as init does, or if
/// the axes change.
ORB_API orb_status orb_framing_set(orb_framing *rig, const orb_framing_def *def);
/// As `_set`, but the goal moves steadily through the next step. Use it to animate settings.
ORB_API orb_status orb_framing_steer(orb_framing *rig, const orb_framing_def *def);

/// Gives the point that the camera aims at, for the next step only. If that step moves the camera,
/// the point keeps its place in the picture. Fails on a point that is not finite.
ORB_API orb_status orb_framing_set_aim(orb_framing *rig, orb_vec3 point);

/// Changes the view's position or lens. Fails on a negative `dt`. A bad view, a negative radius or
/// anything that is not finite also fails and counts as a skipped step.
ORB_API orb_status orb_framing_step(orb_framing *rig, orb_vec3 center, float radius, float dt,
                                    orb_view *view);
/// The same for a group's sphere or its box, as `fit` says.
ORB_API orb_status orb_framing_step_group(orb_framing *rig, const orb_group_bounds *bounds,
                                          float dt, orb_view *view);
/// The same for a view that a position composer will then slide. Get `slide` from
/// orb_position_composer_slide, and pass `area` on to the position composer and any confiner. It
/// picks the smallest picture that can hold the bounds once the camera has slid.
ORB_API orb_status orb_framing_step_area(orb_framing *rig, const orb_group_bounds *bounds,
                                         orb_slide slide, float dt, orb_view *view, orb_area *area);

/// The next step snaps to its goal.
ORB_API void orb_framing_reset(orb_framing *rig);
/// Whether it is on its goal. True within 20 half-lives of the goal's last move.
ORB_API bool orb_framing_at_rest(const orb_framing *rig);
ORB_API uint32_t orb_framing_skipped_steps(const orb_framing *rig);

ORB_END_DECLS
#endif
