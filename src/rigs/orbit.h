// What the rigs that work in yaw and pitch share with the orbit.
#ifndef ORB_RIGS_ORBIT_H
#define ORB_RIGS_ORBIT_H

#include "rigs/rig.h"

#include <orbital/orbit.h>

// The rows of an orb_orbit_def that is reached in `owner` by way of `in`, such as `orbit.`. Its
// limits have the flags `limits`. The table must also call orb_orbit_check_limits.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ORB_ORBIT_ROWS(owner, in, limits)                                                          \
    {ORB_MEMBER_AS("yaw", owner, in yaw, DOUBLE), ORB_LIVE(ANGLE, 0),                              \
     .help = "The camera's angle around the target. In glTF's axes, 0 is on the target's +Z "      \
             "side, and it grows toward +X. It is never wrapped."},                                \
    {ORB_MEMBER_AS("pitch", owner, in pitch, FLOAT), ORB_LIVE(ANGLE, 0), ORB_PITCH_SLIDER,         \
     .help = "The camera's angle above the target. Negative is below."},                           \
    {ORB_MEMBER_AS("distance", owner, in distance, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE),    \
     .help = "The camera's distance from the target. It must be above 0."},                        \
    {ORB_MEMBER_AS("min_yaw", owner, in min_yaw, FLOAT),                                           \
     ORB_FIXED(ANGLE, (limits) | ORB_FLAG_LIMIT),                                                  \
     .help = "The lower limit of \"yaw\"."},                                                       \
    {ORB_MEMBER_AS("max_yaw", owner, in max_yaw, FLOAT),                                           \
     ORB_FIXED(ANGLE, (limits) | ORB_FLAG_LIMIT),                                                  \
     .help = "The upper limit of \"yaw\"."},                                                       \
    {ORB_MEMBER_AS("min_pitch", owner, in min_pitch, FLOAT), ORB_PITCH_SLIDER,                     \
     ORB_FIXED(ANGLE, (limits) | ORB_FLAG_LIMIT),                                                  \
     .help = "The lower limit of \"pitch\". The default stops just short of straight below "       \
             "the target."},                                                                       \
    {ORB_MEMBER_AS("max_pitch", owner, in max_pitch, FLOAT), ORB_PITCH_SLIDER,                     \
     ORB_FIXED(ANGLE, (limits) | ORB_FLAG_LIMIT),                                                  \
     .help = "The upper limit of \"pitch\". The default stops just short of straight above "       \
             "the target."},                                                                       \
    {ORB_MEMBER_AS("min_distance", owner, in min_distance, FLOAT),                                 \
     ORB_FIXED(LENGTH, (limits) | ORB_FLAG_POSITIVE),                                              \
     .help = "The lower limit of \"distance\"."},                                                  \
    {ORB_MEMBER_AS("max_distance", owner, in max_distance, FLOAT),                                 \
     ORB_FIXED(LENGTH, (limits) | ORB_FLAG_LIMIT | ORB_FLAG_POSITIVE),                             \
     .help = "The upper limit of \"distance\"."},                                                  \
    {ORB_AXES_ROW(owner, in axes)}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#define ORB_PITCH_SLIDER .slider_minimum = -ORB_PI_DOUBLE / 2, .slider_maximum = ORB_PI_DOUBLE / 2

// Checks each lower limit against its upper one, in the form of a table's `check`.
orb_status orb_orbit_check_limits(const void *value, orb_fault *fault);

static inline double orbit_clamp_yaw(const orb_orbit_def *def, double yaw) {
    return double_clamp(yaw, (double)def->min_yaw, (double)def->max_yaw);
}

// Brings yaw, pitch and distance within their limits.
void orb_orbit_clamp(orb_orbit_def *def);

// Rotates the orbit's direction for a new reference frame, as far as the limits allow.
void orb_orbit_reframe(orb_orbit_def *def, orb_quat turn);

// The unit vector from the target toward a camera at these angles.
orb_vec3 orb_orbit_direction(double yaw, float pitch, const orb_axes *axes);

typedef struct orb_orbit_angles {
    double yaw;
    float pitch;
} orb_orbit_angles;

// The angles of a finite offset from the target, of any length. Yaw is within half a turn of
// `near_yaw`, and is `near_yaw` itself when the offset is vertical or zero.
orb_orbit_angles orb_orbit_angles_of(orb_vec3 offset, double near_yaw, const orb_axes *axes);

// The angles at which an orbit camera looks along `sight`, with yaw in -pi..pi. A vertical sight
// leaves `yaw` as it was, and one that is zero or not finite leaves both. `pitch` may be null.
void orb_sight_angles(orb_vec3 sight, const orb_axes *axes, float *yaw, float *pitch);

// The yaw, in x, and the pitch, in y, at which a camera with this rotation and roll faces.
orb_vec2 orb_rotation_angles(orb_quat rotation, float roll, const orb_axes *axes);

// Saves yaw, pitch and distance exactly, in radians.
const orb_table *orb_orbit_state_table(void);

#endif
