// The glue of the viewer, and of the three.js adapter.
#include "viewer/viewer.h"

#include "glue.h"

WEB_FITS_A_SLOT(orb_viewer_def);

WEB_EXPORT(size_t, web_viewer_size)(void) { return sizeof(orb_viewer); }

WEB_EXPORT(void, web_viewer_list_view)(const orb_viewer *viewer) {
    const orb_view view = orb_viewer_get_view(viewer);
    web_list_view(web_results, &view);
}

// Lists whether the picture changed.
WEB_EXPORT(orb_status, web_viewer_step)(orb_viewer *viewer, float dt) {
    bool changed = false;
    const orb_status status = orb_viewer_step(viewer, dt, NULL, &changed);
    web_results[0] = changed;
    return status;
}

// Lists the picture's yaw, pitch and distance, which trail the goal's.
WEB_EXPORT(void, web_viewer_list_orbit)(const orb_viewer *viewer) {
    web_results[0] = viewer->shown.at[viewer_yaw];
    web_results[1] = viewer->shown.at[viewer_pitch];
    web_results[2] = viewer->shown.at[viewer_distance];
}

// Starts again under glTF's axes, turned the short way until `up` is up. That is where
// OrbitControls measures its angles from.
WEB_EXPORT(orb_status, web_viewer_set_up)(orb_viewer *viewer, const orb_vec3 *up) {
    if (!vec3_is_finite(*up)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_axes axes = orb_axes_gltf();
    const orb_vec3 wanted = orb_vec3_normalize(*up);
    const orb_vec3 normal = vec3_cross(axes.up, wanted);
    const float sine = vec3_length(normal);
    const orb_quat turn = orb_quat_from_axis_angle(sine > 0 ? normal : axes.forward,
                                                   orb_atan2(sine, vec3_dot(axes.up, wanted)));
    axes.right = quat_rotate(turn, axes.right);
    axes.forward = quat_rotate(turn, axes.forward);
    axes.up = wanted;
    orb_viewer_def def = orb_viewer_get_def(viewer);
    def.orbit.axes = axes;
    return orb_viewer_init(viewer, &def);
}

// Where `place` is once the picture has been carried from `from` to `to`. Sizes keep their ratio.
static void carry(const orb_viewer *viewer, orb_viewer_place *place, const orb_viewer_place *from,
                  const orb_viewer_place *to) {
    for (int i = 0; i < viewer_coordinates; ++i) {
        const double carried = i < viewer_distance ? to->at[i] + (place->at[i] - from->at[i])
                                                   : to->at[i] * (place->at[i] / from->at[i]);
        place->at[i] = viewer_limit(viewer, i, carried);
    }
}

// The program moved the camera by hand. Unlike orb_viewer_look_at, this keeps input that is still
// being damped, so a camera that is moved after a player on every frame can still be dragged.
WEB_EXPORT(orb_status, web_viewer_displace)
(orb_viewer *viewer, const orb_vec3 *eye, const orb_vec3 *target, float ortho_height) {
    if (!float_is_finite(ortho_height)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_viewer moved = *viewer;
    moved.goal.at[viewer_height] = (double)ortho_height;
    const orb_status status = orb_viewer_look_at(&moved, *eye, *target, 0);
    if (status != ORB_OK) {
        return status;
    }
    if (viewer->motion == viewer_flying) {
        *viewer = moved;
        return ORB_OK;
    }
    carry(viewer, &viewer->start, &viewer->shown, &moved.shown);
    carry(viewer, &viewer->goal, &viewer->shown, &moved.shown);
    viewer->shown = moved.shown;
    viewer->stale = true;
    return ORB_OK;
}
