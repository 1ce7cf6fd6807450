// What the world, and rigs that hold an orb_orbit, share with it.
#ifndef ORB_RIGS_ORBIT_H
#define ORB_RIGS_ORBIT_H

#include "math/axes.h"
#include "reflect/field.h"

#include <orbital/orbit.h>

#define ORB_ORBIT_ROW(base, member, kind, measure, bits, text)                                     \
    {                                                                                              \
        .name = #member, .type = ORB_FIELD_##kind,                                                 \
        .offset = (base) + offsetof(orb_orbit_def, member), .unit = ORB_UNIT_##measure,            \
        .flags = (bits), .help = (text)                                                            \
    }

// The rows of an orb_orbit_def that lies `base` bytes into another def. That def's table must also
// call orb_orbit_check_limits from its own check.
#define ORB_ORBIT_ROWS(base)                                                                       \
    ORB_ORBIT_ROW(base, yaw, DOUBLE, ANGLE, ORB_FLAG_LIVE,                                         \
                  "How far round the target, from behind it toward its right"),                    \
        ORB_ORBIT_ROW(base, pitch, FLOAT, ANGLE, ORB_FLAG_LIVE, "How far above the target"),       \
        ORB_ORBIT_ROW(base, distance, FLOAT, LENGTH, ORB_FLAG_LIVE | ORB_FLAG_POSITIVE,            \
                      "How far from the target"),                                                  \
        ORB_ORBIT_ROW(base, min_yaw, FLOAT, ANGLE, ORB_FLAG_LIMIT, "The least yaw"),               \
        ORB_ORBIT_ROW(base, max_yaw, FLOAT, ANGLE, ORB_FLAG_LIMIT, "The greatest yaw"),            \
        ORB_ORBIT_ROW(base, min_pitch, FLOAT, ANGLE, ORB_FLAG_LIMIT, "The least pitch"),           \
        ORB_ORBIT_ROW(base, max_pitch, FLOAT, ANGLE, ORB_FLAG_LIMIT, "The greatest pitch"),        \
        ORB_ORBIT_ROW(base, min_distance, FLOAT, LENGTH, ORB_FLAG_POSITIVE, "The least distance"), \
        ORB_ORBIT_ROW(base, max_distance, FLOAT, LENGTH, ORB_FLAG_LIMIT | ORB_FLAG_POSITIVE,       \
                      "The greatest distance"),                                                    \
        ORB_ORBIT_ROW(base, axes, AXES, NONE, 0, "Which way is up, right and forward")

// The rules that join the fields of an orb_orbit_def, in the form of a table's `check`.
orb_status orb_orbit_check_limits(const void *value, orb_fault *fault);

// Brings yaw, pitch and distance within their limits.
void orb_orbit_clamp(orb_orbit_def *def);

// The unit vector from the target toward a camera at these angles.
orb_vec3 orb_orbit_direction(double yaw, float pitch, const orb_axes *axes);

// From the target to the camera.
static inline orb_vec3 orbit_offset(const orb_orbit_def *def) {
    return vec3_scale(orb_orbit_direction(def->yaw, def->pitch, &def->axes), def->distance);
}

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

// For keyed fields: orb_orbit_set, but a clamp adds no hit, since their count would depend on the
// frame rate. The orbit is rigid, so there is no step for the values to move through.
orb_status orb_orbit_steer(orb_orbit *rig, const orb_orbit_def *def);

// Yaw, pitch and distance, in radians and to the last bit.
const orb_table *orb_orbit_state_table(void);

#endif
