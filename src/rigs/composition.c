#include "rigs/composition.h"

// A screen position outside any real zone, yet small enough to square and to blend.
static const double composition_far_off = 1e6;

static float composition_share(double part, double whole) {
    return fabs(part) < composition_far_off * whole
               ? (float)(part / whole)
               : (float)(part == 0 ? 0 : (part < 0 ? -1 : 1) * composition_far_off);
}

orb_vec2 orb_composition_project(const orb_vec3 *sight, const orb_vec3 *lens, const orb_axes *axes,
                                 double yaw, double pitch) {
    const orb_axes_parts world = axes_split(*sight, axes);
    const orb_sine_cosine pan = orb_sincos_double(yaw);
    const orb_sine_cosine tilt = orb_sincos_double(pitch);
    const double right = world.right * pan.cosine + world.forward * pan.sine;
    const double ahead = world.forward * pan.cosine - world.right * pan.sine;
    const double depth = ahead * tilt.cosine - world.up * tilt.sine;
    const bool behind = depth < 0;
    // For a point behind the camera, use the height that it will have once the camera has turned to
    // it.
    const double reach = behind ? sqrt(ahead * ahead + right * right) : ahead;
    const double up = reach * tilt.sine + world.up * tilt.cosine;
    const double half_height =
        (double)lens->x * fabs(reach * tilt.cosine - world.up * tilt.sine) + (double)lens->y;
    // Straight behind, to within rounding, it turns toward growing yaw, which is to its left.
    const double side = right > 4 * (double)FLT_EPSILON * reach ? 1 : -1;
    return (orb_vec2){behind ? (float)(side * composition_far_off)
                             : composition_share(right, half_height * (double)lens->z),
                      composition_share(up, half_height)};
}

// The unit direction, in camera space, of the point at `screen` that is `distance` away. An
// orthographic picture may have no point so near, and then it is the closest direction, straight
// out to the side.
static orb_axes_parts composition_ray(const orb_vec3 *lens, orb_vec2 screen, double distance) {
    const double x = (double)screen.x * (double)lens->z;
    const double y = (double)screen.y;
    const double off_centre = x * x + y * y;
    const double slope = (double)lens->x;
    const double base = (double)lens->y / distance;
    // off_centre * (slope * depth + base)^2 + depth^2 = 1, by the root that does not cancel.
    const double spare = 1 - off_centre * base * base;
    if (spare <= 0) {
        return (orb_axes_parts){x / sqrt(off_centre), y / sqrt(off_centre), 0};
    }
    const double cross = off_centre * slope * base;
    const double depth =
        spare / (cross + sqrt(cross * cross + (off_centre * slope * slope + 1) * spare));
    const double half_height = slope * depth + base;
    return (orb_axes_parts){x * half_height, y * half_height, depth};
}

void orb_composition_turn(const orb_vec3 *sight, const orb_vec3 *lens, const orb_axes *axes,
                          orb_vec2 screen, float t, double *yaw, double *pitch) {
    if (vec3_is_zero(*sight)) {
        return;
    }
    const orb_axes_parts world = axes_split(*sight, axes);
    const double across_squared = world.right * world.right + world.forward * world.forward;
    const double distance = sqrt(across_squared + world.up * world.up);
    const orb_axes_parts ray = composition_ray(lens, screen, distance);
    // Pitch leaves the ray's sideways part alone, and must give it the point's height. What is then
    // left of its length lies ahead.
    const double right = ray.right * distance;
    double ahead = sqrt(double_max(across_squared - right * right, 0));
    double wanted_pitch = orb_atan2_double(ray.up * ahead - ray.forward * world.up,
                                           ray.forward * ahead + ray.up * world.up);
    if (fabs(wanted_pitch) > ORB_PI_DOUBLE / 2) {
        wanted_pitch = double_clamp(wanted_pitch, -ORB_PI_DOUBLE / 2, ORB_PI_DOUBLE / 2);
        ahead = fabs(ray.up) * distance;
    }
    *pitch += (wanted_pitch - *pitch) * (double)t;
    // For a point straight above or below, keep the present yaw.
    const double rounding = 4 * (double)FLT_EPSILON;
    if (across_squared > rounding * rounding * world.up * world.up) {
        const double wanted_yaw = orb_atan2_double(right * world.forward - ahead * world.right,
                                                   ahead * world.forward + right * world.right);
        const double turn = orb_angle_wrap_double(wanted_yaw - *yaw);
        *yaw += (turn < rounding - ORB_PI_DOUBLE ? turn + 2 * ORB_PI_DOUBLE : turn) * (double)t;
    }
}
