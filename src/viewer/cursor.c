// Pans, zooms and picks: the input that holds a point under the cursor.
#include "viewer/viewer.h"

// What is under a screen position, measured from the pivot.
typedef struct viewer_hit {
    orb_vec3 picture, ground; // in each of the two planes
    bool on_ground;           // ground panning is on, and the cursor is far enough from the horizon
} viewer_hit;

static viewer_hit viewer_pick(const orb_viewer *viewer, const orb_viewer_place *place,
                              const orb_viewer_frame *frame, orb_vec2 screen) {
    const orb_vec2 span = viewer_span(viewer, (orb_vec2){0, 0}, screen);
    const double half_height = viewer_half_height(viewer, place);
    const double right = (double)span.x * half_height - place->at[viewer_offset];
    const double above = (double)span.y * half_height - place->at[viewer_offset + 1];
    viewer_hit hit = {.picture = vec3_add_scaled(vec3_scale(frame->right, (float)right), frame->up,
                                                 (float)above)};
    if (viewer->def.pan_mode != ORB_PAN_GROUND) {
        return hit;
    }
    // If the cursor's ray meets the ground at less than this sine (3 degrees), one pixel covers so
    // much ground that a drag would fling the camera away.
    const float grazing = 0.05F;
    // A camera that looks down at less than this sine (20 degrees) does not grab the ground either:
    // most of its picture is near the horizon.
    const float shallow = 0.342F;
    const orb_vec3 up = viewer->def.orbit.axes.up;
    const orb_vec3 arm = viewer_arm(place, frame);
    const bool flat = viewer_is_flat(viewer);
    const orb_vec3 ray = flat ? frame->forward : orb_vec3_normalize(vec3_sub(hit.picture, arm));
    const float rise = vec3_dot(ray, up);
    const float eye_height = vec3_dot(arm, up);
    const float facing_height = rise < 0 ? eye_height : -eye_height;
    hit.on_ground = flat ? fabsf(rise) > shallow
                         : fabsf(rise) > grazing && facing_height > shallow * orb_vec3_length(arm);
    if (hit.on_ground) {
        const orb_vec3 met = vec3_add_scaled(hit.picture, ray, -vec3_dot(hit.picture, up) / rise);
        hit.ground = orb_vec3_reject(met, up);
    }
    return hit;
}

static orb_status viewer_slide(orb_viewer_place *place, orb_vec3 move, double share) {
    place->at[viewer_pivot] += (double)move.x * share;
    place->at[viewer_pivot + 1] += (double)move.y * share;
    place->at[viewer_pivot + 2] += (double)move.z * share;
    return vec3_is_finite(move) ? ORB_OK : ORB_ERROR_NOT_FINITE;
}

// Maps a move in the picture's plane onto the ground: right stays right, and up becomes forward.
static orb_vec3 viewer_lay_down(const orb_viewer *viewer, const orb_viewer_frame *frame,
                                orb_vec3 move) {
    const orb_vec3 heading = vec3_cross(orb_axes_yaw_axis(&viewer->def.orbit.axes), frame->right);
    return vec3_add_scaled(vec3_scale(frame->right, vec3_dot(move, frame->right)), heading,
                           vec3_dot(move, frame->up));
}

// Toward the horizon, a pixel covers ever more ground. Cap the move at 8 times its length in the
// picture's plane, and let the ground slip under the cursor beyond that.
static orb_vec3 viewer_bound_on_ground(orb_vec3 ground, orb_vec3 picture) {
    const float most = 8 * orb_vec3_length(picture);
    const float length = orb_vec3_length(ground);
    return length > most ? vec3_scale(ground, most / length) : ground;
}

static orb_status viewer_pan_place(const orb_viewer *viewer, orb_viewer_place *place,
                                   const orb_viewer_frame *frame, orb_vec2 from, orb_vec2 to) {
    const viewer_hit grabbed = viewer_pick(viewer, place, frame, from);
    const viewer_hit reached = viewer_pick(viewer, place, frame, to);
    orb_vec3 move = vec3_sub(grabbed.picture, reached.picture);
    if (grabbed.on_ground && reached.on_ground) {
        move = viewer_bound_on_ground(vec3_sub(grabbed.ground, reached.ground), move);
    } else if (viewer->def.pan_mode == ORB_PAN_GROUND) {
        move = viewer_lay_down(viewer, frame, move);
    }
    return viewer_slide(place, move, (double)viewer->def.pan_speed);
}

// Scales the picture about the point under the cursor, by as much as the limits allow.
static orb_status viewer_zoom_place(const orb_viewer *viewer, orb_viewer_place *place,
                                    const orb_viewer_frame *frame, double factor, orb_vec2 cursor) {
    const int zoomed = viewer_is_flat(viewer)                  ? viewer_height
                       : viewer->def.zoom_mode == ORB_ZOOM_FOV ? viewer_slope
                                                               : viewer_distance;
    const viewer_hit hit = viewer_pick(viewer, place, frame, cursor);
    const double speed = (double)viewer->def.zoom_speed;
    const double before = place->at[zoomed];
    double wanted =
        before / (speed == 1 ? factor : orb_exp2_double(orb_log2_double(factor) * speed));
    if (zoomed == viewer_distance && viewer_has_offset(place)) {
        wanted = double_min(wanted, viewer->high.at[zoomed] * (before / viewer_arm_length(place)));
    }
    place->at[zoomed] = viewer_limit(viewer, zoomed, wanted);
    if (place->at[zoomed] >= ORB_VIEWER_LARGEST) {
        return ORB_ERROR_NOT_FINITE;
    }
    const double scale = place->at[zoomed] / before;
    place->at[viewer_offset] *= scale;
    place->at[viewer_offset + 1] *= scale;
    // A zoom by field of view cannot keep a ground point under the cursor, only one at the pivot's
    // depth.
    orb_vec3 toward = hit.picture;
    if (viewer->def.pan_mode == ORB_PAN_GROUND && zoomed != viewer_slope) {
        toward = hit.on_ground ? viewer_bound_on_ground(hit.ground, hit.picture)
                               : viewer_lay_down(viewer, frame, hit.picture);
    }
    return viewer_slide(place, toward, 1 - scale);
}

orb_status orb_viewer_pan(orb_viewer *viewer, orb_vec2 from, orb_vec2 to) {
    orb_viewer_place goal = orb_viewer_begin_input(viewer);
    const orb_viewer_frame frame = viewer_frame_at(viewer, &goal);
    const orb_status status = viewer_pan_place(viewer, &goal, &frame, from, to);
    return status == ORB_OK ? orb_viewer_end_input(viewer, &goal, true) : status;
}

orb_status orb_viewer_zoom(orb_viewer *viewer, float factor, orb_vec2 cursor) {
    if (!float_is_finite(factor) || factor <= 0) {
        return float_is_finite(factor) ? ORB_ERROR_OUT_OF_RANGE : ORB_ERROR_NOT_FINITE;
    }
    orb_viewer_place goal = orb_viewer_begin_input(viewer);
    const orb_viewer_frame frame = viewer_frame_at(viewer, &goal);
    const orb_status status = viewer_zoom_place(viewer, &goal, &frame, (double)factor, cursor);
    return status == ORB_OK ? orb_viewer_end_input(viewer, &goal, false) : status;
}

static orb_vec2 viewer_midpoint(orb_vec2 a, orb_vec2 b) {
    return (orb_vec2){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static double viewer_gap(const orb_viewer *viewer, orb_vec2 a, orb_vec2 b) {
    return (double)vec2_length(viewer_span(viewer, a, b));
}

orb_status orb_viewer_pinch(orb_viewer *viewer, orb_vec2 from_a, orb_vec2 from_b, orb_vec2 to_a,
                            orb_vec2 to_b) {
    const double before = viewer_gap(viewer, from_a, from_b);
    const double after = viewer_gap(viewer, to_a, to_b);
    if (!double_is_finite(before + after)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_viewer_place goal = orb_viewer_begin_input(viewer);
    const orb_viewer_frame frame = viewer_frame_at(viewer, &goal);
    const orb_vec2 to = viewer_midpoint(to_a, to_b);
    orb_status status =
        viewer_pan_place(viewer, &goal, &frame, viewer_midpoint(from_a, from_b), to);
    if (status == ORB_OK && before > 0 && after > 0) {
        status = viewer_zoom_place(viewer, &goal, &frame, after / before, to);
    }
    return status == ORB_OK ? orb_viewer_end_input(viewer, &goal, true) : status;
}

orb_status orb_viewer_set_pivot(orb_viewer *viewer, orb_vec3 point) {
    orb_viewer_place place = viewer->shown;
    const orb_viewer_frame frame = viewer_frame_at(viewer, &place);
    const orb_vec3 arm =
        vec3_add(viewer_arm(&place, &frame), vec3_sub(viewer_get_pivot(&place), point));
    if (!vec3_is_finite(arm)) {
        return ORB_ERROR_NOT_FINITE;
    }
    viewer_put_pivot(&place, point);
    viewer_put_arm(&place, &frame, arm);
    if (place.at[viewer_distance] <= 0) {
        return ORB_ERROR_DEGENERATE;
    }
    // A point picked on a limit, such as a floor, may be just outside it by rounding.
    const double rounding =
        16 * (double)FLT_EPSILON *
        ((double)vec3_largest_magnitude(arm) + (double)vec3_largest_magnitude(point));
    for (int i = viewer_pivot; i <= viewer_distance; ++i) {
        const double allowed = viewer_limit(viewer, i, place.at[i]);
        if (fabs(allowed - place.at[i]) > rounding) {
            return ORB_ERROR_OUT_OF_RANGE;
        }
        place.at[i] = allowed;
    }
    if (!orb_viewer_eye_is_inside(viewer, &place)) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    viewer->shown = place;
    viewer->stale = true;
    orb_viewer_stop(viewer);
    return ORB_OK;
}
