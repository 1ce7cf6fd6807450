/// \file
/// The whole camera of a model viewer: a damped orbit, an aim and a lens.
///
/// Input moves a goal, which stops at the limits, and each step moves the camera toward it. Input
/// is in screen positions, -1 to 1 with +x right and +y up, and may lie outside the picture. Drags
/// and turns move the goal steadily through the next step; everything else moves it at the start.
///
/// If the pivot is off centre, the orbit's limits apply both to the line of sight and to the eye's
/// position around the pivot. An angle locked by two equal limits applies only to the line of
/// sight.
///
/// Every call fails on values that are not finite, and on a position or size beyond 1e30.
#ifndef ORBITAL_VIEWER_H
#define ORBITAL_VIEWER_H

#include "fit.h"
#include "orbit.h"

ORB_BEGIN_DECLS

/// What zooming changes under perspective. Under an orthographic lens it changes `ortho_height`.
typedef enum orb_zoom_mode { ORB_ZOOM_DISTANCE = 0, ORB_ZOOM_FOV = 1 } orb_zoom_mode;
ORB_CHECK_ENUM(orb_zoom_mode);

/// The plane through the pivot that panning moves along, and on which the cursor grabs a point.
typedef enum orb_pan_mode {
    ORB_PAN_PICTURE = 0, ///< the one that faces the camera
    ORB_PAN_GROUND = 1   ///< the horizontal one, as on a map
} orb_pan_mode;
ORB_CHECK_ENUM(orb_pan_mode);

typedef struct orb_viewer_def {
    orb_orbit_def orbit;   ///< `distance` is the pivot's depth. The limits may change while running
    orb_lens lens;         ///< `flatness` and `shift` are not used
    orb_vec3 pivot;        ///< what the camera turns around; default the origin
    orb_vec2 pivot_offset; ///< from the line of sight to the pivot, right and up; default 0
    orb_vec3 min_pivot, max_pivot;            ///< the bounds of panning; default infinite
    float min_fov, max_fov;                   ///< default all that a lens allows
    float min_ortho_height, max_ortho_height; ///< default 0.001 and INFINITY
    orb_zoom_mode zoom_mode;                  ///< default distance
    orb_pan_mode pan_mode;                    ///< default picture
    float rotate_speed; ///< full turns for a drag of one picture height; default 1
    float pan_speed;    ///< default 1, at which the grabbed point stays under the cursor
    float zoom_speed;   ///< the power to which each factor is raised; default 1
    float halflife;     ///< of the camera's lag behind its goal; default 0.05. 0 is rigid
    /// Of the speed after a drag is released; default 0.15. There is no inertia unless it is above
    /// `halflife`.
    float inertia_halflife;
    float auto_rotate_speed; ///< radians of yaw a second, when idle; default 0
    float auto_rotate_delay; ///< seconds after init, input or a flight; default 2
    /// Treat `near_clip` and `far_clip` as multiples of the distance, to suit a model of any size.
    /// Default false.
    bool relative_clip;
} orb_viewer_def;

typedef struct orb_viewer_place {
    // Private
    double at[10];
} orb_viewer_place;

typedef struct orb_viewer_frame {
    // Private
    double yaw, pitch;
    orb_vec3 right, up, forward;
    orb_quat rotation;
} orb_viewer_frame;

typedef struct orb_viewer {
    // Private
    orb_viewer_def def;
    orb_viewer_place goal, start, shown, velocity, dropped_at, low, high;
    orb_viewer_frame frame;
    orb_view view;
    orb_quat level;
    orb_vec2 viewport;
    double def_slope, idle, flown, spin_lag;
    float flight_time, unsettled;
    uint32_t motion;
    bool fresh, held, spinning, stale;
} orb_viewer;

ORB_API const orb_enum *orb_zoom_mode_enum(void);
ORB_API const orb_enum *orb_pan_mode_enum(void);
ORB_API orb_viewer_def orb_viewer_defaults(void);
ORB_API const orb_table *orb_viewer_table(void);

/// Clamps the values to the limits. If adding whole turns would bring yaw inside its limits, it
/// does that instead. Fails on invalid settings.
ORB_API orb_status orb_viewer_init(orb_viewer *viewer, const orb_viewer_def *def);
/// The settings, with the goal's angles, distance, pivot and lens.
ORB_API orb_viewer_def orb_viewer_get_def(const orb_viewer *viewer);
/// Changes anything but the axes. The camera moves with damping to a new goal, or into new limits.
/// A flight whose goal stays the same carries on. New limits of yaw apply to the way that the
/// camera faces, ignoring any whole turns that it has made. Fails as init does, or if the axes
/// change.
ORB_API orb_status orb_viewer_set(orb_viewer *viewer, const orb_viewer_def *def);
/// Switches at once, and keeps the size of things at the pivot's depth as far as the limits allow.
/// Fails on an unknown projection, or an orthographic one while `far_clip` is infinite.
ORB_API orb_status orb_viewer_set_projection(orb_viewer *viewer, orb_projection projection);
/// Sets the axes to `base` (null for glTF's), rotated the short way so that `up`, of any length, is
/// their up. The camera snaps to its goal and keeps its yaw and pitch, so it swings with the axes.
/// Fails on a zero `up` or bad axes.
ORB_API orb_status orb_viewer_set_up(orb_viewer *viewer, orb_vec3 up, const orb_axes *base);

/// The picture's size in pixels, which sets the lens's aspect. Fails on a size that is not above 0.
ORB_API orb_status orb_viewer_set_viewport(orb_viewer *viewer, float width, float height);
/// `pixel` is measured right and down from the viewport's top left corner. Fails until
/// orb_viewer_set_viewport has been called.
ORB_API orb_status orb_viewer_screen_from_pixel(const orb_viewer *viewer, orb_vec2 pixel,
                                                orb_vec2 *screen);

// Input. Each call stops a flight, inertia or auto-rotation, wherever the camera has got to.
// Earlier input that is still being damped is never lost.

/// A drag begins: there is no auto-rotation until the release. Call it again whenever a finger is
/// added or lifted.
ORB_API void orb_viewer_grab(orb_viewer *viewer);
/// The drag ends. A rotation or pan that was still moving carries on with inertia. Does nothing
/// without a grab.
ORB_API void orb_viewer_release(orb_viewer *viewer);

/// Adds to the orbit's angles.
ORB_API orb_status orb_viewer_turn(orb_viewer *viewer, float yaw_delta, float pitch_delta);
/// Turns so that the near side of the model follows a drag.
ORB_API orb_status orb_viewer_rotate(orb_viewer *viewer, orb_vec2 from, orb_vec2 to);
/// Drags the point under `from` to `to`, in the pan mode's plane and within the pivot's bounds.
/// With ORB_PAN_GROUND, the ground slips under the cursor near and above the horizon, or when the
/// camera looks down by less than 20 degrees. Dragging down then moves forward at a limited rate.
ORB_API orb_status orb_viewer_pan(orb_viewer *viewer, orb_vec2 from, orb_vec2 to);
/// Makes things `factor` times as large, as far as the limits allow. What is under `cursor` stays
/// there on every step, unless the pivot meets its bounds or other input is still being damped.
/// With ORB_ZOOM_FOV, that holds at the pivot's depth. Where the ground would slip in a pan, it
/// slips here too, and the pivot stays on the ground. Fails if `factor` is 0 or less.
ORB_API orb_status orb_viewer_zoom(orb_viewer *viewer, float factor, orb_vec2 cursor);
/// Pans and zooms as two points, `a` and `b`, are dragged. Points that coincide only pan.
ORB_API orb_status orb_viewer_pinch(orb_viewer *viewer, orb_vec2 from_a, orb_vec2 from_b,
                                    orb_vec2 to_a, orb_vec2 to_b);
/// Stops the camera where it is, and makes later rotations go around `point`. Fails if the point is
/// not ahead of the camera, is outside the pivot's bounds, or would put the eye outside the orbit's
/// limits.
ORB_API orb_status orb_viewer_set_pivot(orb_viewer *viewer, orb_vec3 point);

// Flights are animated moves. Each eases around the pivot to a new goal, within the limits, in
// `seconds`. 0 is immediate, and a negative time fails. Yaw goes the shortest way that its limits
// allow.

/// Makes `target` the pivot, in the middle of the picture. Fails if `eye` equals `target`.
ORB_API orb_status orb_viewer_look_at(orb_viewer *viewer, orb_vec3 eye, orb_vec3 target,
                                      float seconds);
/// As orb_fit_box, from the goal's direction.
ORB_API orb_status orb_viewer_fit_box(orb_viewer *viewer, orb_vec3 low, orb_vec3 high,
                                      float padding, float seconds);
/// As orb_fit_sphere, from the goal's direction.
ORB_API orb_status orb_viewer_fit_sphere(orb_viewer *viewer, orb_vec3 center, float radius,
                                         float padding, float seconds);
/// Flies to a view from orb_viewer_get_view or any other camera, ignoring its roll, aspect and
/// clipping planes. A change of projection is immediate, as in orb_viewer_set_projection. If the
/// view has no pivot ahead of it, the distance is kept. Fails on a bad lens or a zero rotation.
ORB_API orb_status orb_viewer_fly_to(orb_viewer *viewer, const orb_view *view, float seconds);

/// Call this when your program has moved the camera itself. The view goes there at once, within the
/// limits and without roll. Input that is still being damped carries on, so the user can still drag
/// a camera that you move every frame to follow a player. A flight ends, unless only `ortho_height`
/// has changed. A null `rotation` faces the pivot. Fails on a pivot that is not ahead of the
/// camera, a zero rotation, or a height of 0 or less.
ORB_API orb_status orb_viewer_displace(orb_viewer *viewer, orb_vec3 eye, const orb_quat *rotation,
                                       orb_vec3 pivot, float ortho_height);

/// Adds `offset` to every position that the viewer holds, bounds included, for a program that moves
/// its origin to keep its floats precise. All motion carries on, and no step reports it as a
/// change.
ORB_API orb_status orb_viewer_shift(orb_viewer *viewer, orb_vec3 offset);

/// Advances by `dt`, which must not be negative. `changed` says whether the view differs from the
/// last step's, and is true on the first. Either result may be null.
ORB_API orb_status orb_viewer_step(orb_viewer *viewer, float dt, orb_view *view, bool *changed);
/// The view as it is now. Keep it to fly back to.
ORB_API orb_view orb_viewer_get_view(const orb_viewer *viewer);
/// The camera's present angles and distance, which trail the goal's. Yaw is not wrapped.
ORB_API double orb_viewer_yaw(const orb_viewer *viewer);
ORB_API float orb_viewer_pitch(const orb_viewer *viewer);
ORB_API float orb_viewer_distance(const orb_viewer *viewer);
/// Snaps the camera to its goal. Until the next step, any input also takes effect at once, with no
/// damping. A new viewer starts in this state.
ORB_API void orb_viewer_reset(orb_viewer *viewer);
/// True when no step will change the picture until another call does, so that stepping and drawing
/// can stop. That happens within 20 half-lives of the last input, by `inertia_halflife` if a drag
/// was released while moving. During a grab it takes at least 0.1 s. False while auto-rotation is
/// waiting out its delay.
ORB_API bool orb_viewer_at_rest(const orb_viewer *viewer);

ORB_END_DECLS
#endif
