// Flights: timed moves to a new place. They interpolate yaw and pitch, not the eye's position. A
// great circle, or the short way round, could leave the limits even though both ends are within
// them.
#include "viewer/viewer.h"

#include <orbital/curve.h>

// The interpolation weight for lengths, chosen so that the zoom is exponential in `progress`.
// Otherwise, on a long approach, the model would do nearly all of its growing at the end.
static double viewer_share_of_lengths(const orb_viewer *viewer, double progress) {
    const double doublings = orb_log2_double(viewer_half_height(viewer, &viewer->goal) /
                                             viewer_half_height(viewer, &viewer->start));
    if (doublings == 0) {
        return progress;
    }
    return double_min(orb_exp2m1_double(doublings * progress) / orb_exp2m1_double(doublings), 1);
}

float orb_viewer_fly_on(orb_viewer *viewer, float dt) {
    viewer->flown += (double)dt;
    const double time = (double)viewer->flight_time;
    if (viewer->flown >= time) {
        orb_viewer_snap_to_goal(viewer);
        viewer->motion = viewer_damped;
        return (float)(viewer->flown - time);
    }
    const double progress =
        (double)orb_curve_value(ORB_CURVE_SINE_IN_OUT, (float)(viewer->flown / time));
    const double of_lengths = viewer_share_of_lengths(viewer, progress);
    for (int i = 0; i < viewer_coordinates; ++i) {
        const double share = i < viewer_pivot ? progress : of_lengths;
        if (viewer->start.at[i] != viewer->goal.at[i]) {
            viewer->shown.at[i] = viewer->start.at[i] * (1 - share) + viewer->goal.at[i] * share;
        }
    }
    viewer->stale = true;
    return 0;
}

static orb_status viewer_take_off(orb_viewer *viewer, orb_viewer_place goal, float seconds) {
    orb_status status = check_dt(seconds);
    status = status == ORB_OK ? orb_viewer_confine(viewer, &goal) : status;
    if (status != ORB_OK) {
        return status;
    }
    orb_viewer_stop(viewer);
    viewer->goal = goal;
    if (seconds == 0) {
        orb_viewer_snap_to_goal(viewer);
        return ORB_OK;
    }
    viewer->start = viewer->shown;
    viewer->motion = viewer_flying;
    viewer->flight_time = seconds;
    viewer->flown = 0;
    viewer->unsettled = 1;
    viewer->fresh = false;
    return ORB_OK;
}

// A temporary orbit with the viewer's limits and present yaw, so that it picks the nearest whole
// turn.
static orb_orbit viewer_orbit(const orb_viewer *viewer) {
    orb_orbit orbit = {.def = viewer->def.orbit};
    orbit.def.yaw = viewer_limit(viewer, viewer_yaw, viewer->shown.at[viewer_yaw]);
    return orbit;
}

static void viewer_center_on(orb_viewer_place *place, orb_vec3 pivot, float distance) {
    viewer_put_pivot(place, pivot);
    place->at[viewer_offset] = place->at[viewer_offset + 1] = 0;
    place->at[viewer_distance] = (double)distance;
}

orb_status orb_viewer_look_at(orb_viewer *viewer, orb_vec3 eye, orb_vec3 target, float seconds) {
    orb_orbit orbit = viewer_orbit(viewer);
    const orb_status status = orb_orbit_set_from(&orbit, eye, target);
    if (status != ORB_OK) {
        return status;
    }
    orb_viewer_place goal = viewer->goal;
    goal.at[viewer_yaw] = orb_orbit_yaw(&orbit);
    goal.at[viewer_pitch] = (double)orb_orbit_pitch(&orbit);
    viewer_center_on(&goal, target, orb_orbit_distance(&orbit));
    return viewer_take_off(viewer, goal, seconds);
}

// The goal's view, ready to fit a shape of that diameter. With `relative_clip` the near plane
// depends on the distance being solved for. It can cut the shape only from closer than the
// diameter, so the plane for that distance is safe.
static orb_view viewer_view_to_fit(const orb_viewer *viewer, float diameter) {
    orb_view view = orb_viewer_view_at(viewer, &viewer->goal);
    if (viewer->def.relative_clip) {
        view.lens = orb_viewer_lens_at(viewer, &viewer->goal);
        orb_viewer_scale_clipping(&view.lens, (double)diameter);
    }
    return view;
}

static orb_status viewer_fly_to_fit(orb_viewer *viewer, const orb_view *fitted, float seconds) {
    orb_viewer_place goal = viewer->goal;
    viewer_center_on(&goal, fitted->pivot.point,
                     orb_vec3_distance(fitted->pose.position, fitted->pivot.point));
    goal.at[viewer_height] = (double)fitted->lens.ortho_height;
    return viewer_take_off(viewer, goal, seconds);
}

orb_status orb_viewer_fit_box(orb_viewer *viewer, orb_vec3 low, orb_vec3 high, float padding,
                              float seconds) {
    orb_view view = viewer_view_to_fit(viewer, orb_vec3_distance(low, high));
    const orb_status status = orb_fit_box(&view, low, high, padding, &viewer->def.orbit.axes);
    return status == ORB_OK ? viewer_fly_to_fit(viewer, &view, seconds) : status;
}

orb_status orb_viewer_fit_sphere(orb_viewer *viewer, orb_vec3 center, float radius, float padding,
                                 float seconds) {
    orb_view view = viewer_view_to_fit(viewer, 2 * radius);
    const orb_status status =
        orb_fit_sphere(&view, center, radius, padding, &viewer->def.orbit.axes);
    return status == ORB_OK ? viewer_fly_to_fit(viewer, &view, seconds) : status;
}

// Sets a place's angles from a unit rotation, and returns the directions of that picture.
static orb_viewer_frame viewer_face(const orb_viewer *viewer, orb_viewer_place *place,
                                    orb_quat rotation) {
    // If the picture's right is horizontal to within this, the camera has no roll.
    const float level = 1e-4F;
    const orb_axes *axes = &viewer->def.orbit.axes;
    const orb_vec3 forward = orb_quat_rotate(rotation, axes->camera_forward);
    const orb_vec3 right = orb_quat_rotate(rotation, orb_axes_camera_right(axes));
    // A level camera's right gives its heading even when it looks straight down, or past that.
    const orb_vec3 heading = fabsf(vec3_dot(right, axes->up)) < level
                                 ? vec3_cross(orb_axes_yaw_axis(axes), right)
                                 : orb_vec3_normalize(orb_vec3_reject(forward, axes->up));
    place->at[viewer_pitch] =
        orb_atan2_double(-vec3_dot_double(forward, axes->up), vec3_dot_double(forward, heading));
    place->at[viewer_yaw] = orb_orbit_angles_of(vec3_negate(heading), 0, axes).yaw;
    const orb_viewer_frame frame = viewer_frame_at(viewer, place);
    orb_orbit orbit = viewer_orbit(viewer);
    orb_orbit_set_from(&orbit, vec3_zero(), heading);
    place->at[viewer_yaw] = orb_orbit_yaw(&orbit);
    return frame;
}

static orb_viewer_place viewer_place_of_view(const orb_viewer *viewer, const orb_view *view) {
    orb_viewer_place place = viewer->goal;
    const orb_viewer_frame frame =
        viewer_face(viewer, &place, orb_quat_normalize(view->pose.rotation));
    const orb_vec3 eye = view->pose.position;
    if (view->pivot.valid && vec3_dot_double(vec3_sub(view->pivot.point, eye), frame.forward) > 0) {
        viewer_put_pivot(&place, view->pivot.point);
        viewer_put_arm(&place, &frame, vec3_sub(eye, view->pivot.point));
    } else {
        const float distance = (float)place.at[viewer_distance];
        viewer_center_on(&place, vec3_add_scaled(eye, frame.forward, distance), distance);
    }
    place.at[viewer_slope] = orb_viewer_slope_of(view->lens.fov);
    place.at[viewer_height] = (double)view->lens.ortho_height;
    return place;
}

orb_status orb_viewer_fly_to(orb_viewer *viewer, const orb_view *view, float seconds) {
    if (!pose_is_finite(view->pose) || (view->pivot.valid && !vec3_is_finite(view->pivot.point))) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_status status =
        quat_is_zero(view->pose.rotation) ? ORB_ERROR_OUT_OF_RANGE : orb_lens_check(&view->lens);
    if (status != ORB_OK) {
        return status;
    }
    orb_viewer_place goal = viewer_place_of_view(viewer, view);
    orb_viewer next = *viewer;
    status = orb_viewer_set_projection(&next, view->lens.projection);
    status = status == ORB_OK ? viewer_take_off(&next, goal, seconds) : status;
    if (status == ORB_OK) {
        *viewer = next;
    }
    return status;
}

// Moves `place` as the camera was moved from `from` to `to`. Angles and positions keep their
// difference, and the distance and zoom keep their ratio.
static void viewer_carry(const orb_viewer *viewer, orb_viewer_place *place,
                         const orb_viewer_place *from, const orb_viewer_place *to) {
    for (int i = 0; i < viewer_coordinates; ++i) {
        const double carried = i < viewer_distance ? to->at[i] + (place->at[i] - from->at[i])
                                                   : to->at[i] * (place->at[i] / from->at[i]);
        place->at[i] = viewer_limit(viewer, i, carried);
    }
}

static bool viewer_stands_at(const orb_viewer *viewer, orb_vec3 eye, const orb_quat *rotation,
                             orb_vec3 pivot) {
    const orb_view view = orb_viewer_get_view(viewer);
    const bool faces_alike =
        rotation ? quat_equal(*rotation, view.pose.rotation) : !viewer_has_offset(&viewer->shown);
    return faces_alike && vec3_equal(eye, view.pose.position) &&
           vec3_equal(pivot, view.pivot.point);
}

// Puts the picture there, and stops all motion.
static orb_status viewer_jump(orb_viewer *viewer, orb_vec3 eye, const orb_quat *rotation,
                              orb_vec3 pivot) {
    if (!rotation) {
        return orb_viewer_look_at(viewer, eye, pivot, 0);
    }
    if (!pose_is_finite((orb_pose){eye, *rotation}) || !vec3_is_finite(pivot)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (quat_is_zero(*rotation)) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    orb_viewer_place place = viewer->goal;
    const orb_viewer_frame frame = viewer_face(viewer, &place, orb_quat_normalize(*rotation));
    viewer_put_pivot(&place, pivot);
    viewer_put_arm(&place, &frame, vec3_sub(eye, pivot));
    return place.at[viewer_distance] > 0 ? viewer_take_off(viewer, place, 0) : ORB_ERROR_DEGENERATE;
}

orb_status orb_viewer_displace(orb_viewer *viewer, orb_vec3 eye, const orb_quat *rotation,
                               orb_vec3 pivot, float ortho_height) {
    if (!float_is_finite(ortho_height)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (ortho_height <= 0) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    const bool stays = viewer_stands_at(viewer, eye, rotation, pivot);
    orb_viewer moved = *viewer;
    orb_viewer_place resized = viewer->shown;
    resized.at[viewer_height] = (double)ortho_height;
    moved.goal = resized;
    const orb_status status =
        stays ? viewer_take_off(&moved, resized, 0) : viewer_jump(&moved, eye, rotation, pivot);
    if (status != ORB_OK) {
        return status;
    }
    if (viewer->motion == viewer_flying && !stays) {
        *viewer = moved;
        return ORB_OK;
    }
    viewer_carry(viewer, &viewer->start, &viewer->shown, &moved.shown);
    viewer_carry(viewer, &viewer->goal, &viewer->shown, &moved.shown);
    if (viewer->motion == viewer_coasting) {
        viewer_carry(viewer, &viewer->dropped_at, &viewer->shown, &moved.shown);
    }
    viewer->shown = moved.shown;
    viewer->stale = true;
    return ORB_OK;
}
