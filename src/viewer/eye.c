// The orbit's limits, as they apply to the eye. Yaw, pitch and distance describe the line of sight,
// so a pivot that is off that line would otherwise let the eye swing under a floor.
#include "viewer/viewer.h"

// Tolerance for a point picked exactly on a limit, in radians or as a fraction of a length.
static const double viewer_eye_rounding = 1e-5;

// Whether an angle's limits apply to the eye too. Two equal limits lock only the way that the
// camera faces, and a whole turn of yaw limits nothing.
static bool viewer_bounds_eye(const orb_viewer *viewer, int angle) {
    const double range = viewer->high.at[angle] - viewer->low.at[angle];
    return range > 0 && (angle == viewer_pitch || range < 2 * ORB_PI_DOUBLE);
}

static bool viewer_allows(const orb_viewer *viewer, int angle, double value) {
    return fabs(viewer_limit(viewer, angle, value) - value) <= viewer_eye_rounding;
}

// Turns until the eye's direction from the pivot is within the limits. Does nothing and returns
// false if that would take the line of sight outside them.
static bool viewer_turn_eye_inside(const orb_viewer *viewer, orb_viewer_place *place) {
    const double depth = place->at[viewer_distance];
    const double right = place->at[viewer_offset];
    const double above = place->at[viewer_offset + 1];
    double pitch = place->at[viewer_pitch];
    double yaw = place->at[viewer_yaw];
    // Pitch moves the eye around a vertical circle, whose centre is `right` to one side of the
    // pivot.
    const double radius = sqrt(depth * depth + above * above);
    const double tilt = orb_atan2_double(above, depth);
    const orb_sine_cosine on_circle = orb_sincos_double(pitch - tilt);
    double behind = radius * on_circle.cosine;
    const double elevation =
        orb_atan2_double(radius * on_circle.sine, sqrt(behind * behind + right * right));
    if (viewer_bounds_eye(viewer, viewer_pitch) &&
        !viewer_allows(viewer, viewer_pitch, elevation)) {
        const double height = viewer_arm_length(place) *
                              orb_sincos_double(viewer_limit(viewer, viewer_pitch, elevation)).sine;
        if (fabs(height) > radius) {
            return false;
        }
        behind = sqrt(radius * radius - height * height);
        pitch = tilt + orb_atan2_double(height, behind);
    }
    const double aside = orb_atan2_double(-right, behind);
    if (viewer_bounds_eye(viewer, viewer_yaw) && !viewer_allows(viewer, viewer_yaw, yaw + aside)) {
        yaw = viewer_limit(viewer, viewer_yaw, yaw + aside) - aside;
    }
    if (!viewer_allows(viewer, viewer_pitch, pitch) || !viewer_allows(viewer, viewer_yaw, yaw)) {
        return false;
    }
    place->at[viewer_pitch] = viewer_limit(viewer, viewer_pitch, pitch);
    place->at[viewer_yaw] = viewer_limit(viewer, viewer_yaw, yaw);
    return true;
}

static bool viewer_is_off_centre(const orb_viewer_place *place) {
    return fabs(place->at[viewer_offset]) + fabs(place->at[viewer_offset + 1]) >
           viewer_eye_rounding * place->at[viewer_distance];
}

// Comes in toward the pivot until the eye is near enough. Does nothing and returns false if that
// would make the pivot's depth too small.
static bool viewer_pull_eye_inside(const orb_viewer *viewer, orb_viewer_place *place) {
    const double share = viewer->high.at[viewer_distance] / viewer_arm_length(place);
    if (share >= 1 - viewer_eye_rounding) {
        return true;
    }
    if (place->at[viewer_distance] * share < viewer->low.at[viewer_distance]) {
        return false;
    }
    for (int i = viewer_offset; i <= viewer_distance; ++i) {
        place->at[i] *= share;
    }
    return true;
}

void orb_viewer_confine_eye(const orb_viewer *viewer, orb_viewer_place *place) {
    // Past a pole the camera is upside down, and its angles say nothing of where the eye is.
    const bool upright = fabs(place->at[viewer_pitch]) <= ORB_PI_DOUBLE / 2 + viewer_eye_rounding;
    // With narrow limits, it may be impossible to satisfy them for both the eye and the line of
    // sight. It is always possible with the pivot on that line, so shrink the offset 1% at a time
    // until it works.
    while (viewer_is_off_centre(place) && !(viewer_pull_eye_inside(viewer, place) &&
                                            (!upright || viewer_turn_eye_inside(viewer, place)))) {
        place->at[viewer_offset] *= 0.99;
        place->at[viewer_offset + 1] *= 0.99;
    }
}

bool orb_viewer_eye_is_inside(const orb_viewer *viewer, const orb_viewer_place *place) {
    orb_viewer_place confined = *place;
    orb_viewer_confine_eye(viewer, &confined);
    return viewer_same_place(&confined, place);
}
