// Quaternion arithmetic for the core.
#ifndef ORB_MATH_QUAT_H
#define ORB_MATH_QUAT_H

#include "math/vec3.h"

static inline orb_quat quat_identity(void) { return (orb_quat){0, 0, 0, 1}; }
static inline orb_quat quat_inverse(orb_quat q) { return (orb_quat){-q.x, -q.y, -q.z, q.w}; }
static inline orb_quat quat_negate(orb_quat q) { return (orb_quat){-q.x, -q.y, -q.z, -q.w}; }
static inline orb_vec3 quat_vector(orb_quat q) { return (orb_vec3){q.x, q.y, q.z}; }

static inline float quat_dot(orb_quat a, orb_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline bool quat_is_finite(orb_quat q) {
    return vec3_zero_if_finite(quat_vector(q)) * q.w >= 0;
}

static inline bool quat_equal(orb_quat a, orb_quat b) {
    return vec3_equal(quat_vector(a), quat_vector(b)) && a.w == b.w;
}

static inline bool quat_is_zero(orb_quat q) { return vec3_is_zero(quat_vector(q)) && q.w == 0; }

static inline bool pose_equal(orb_pose a, orb_pose b) {
    return vec3_equal(a.position, b.position) && quat_equal(a.rotation, b.rotation);
}

static inline bool pose_is_finite(orb_pose pose) {
    return vec3_is_finite(pose.position) && quat_is_finite(pose.rotation);
}

// Normalises only if needed, so that a unit rotation stays bit-identical however often it is passed
// in, saved and loaded.
orb_quat orb_quat_ensure_unit(orb_quat q);

// A local `offset` from the pose, rotated into world space. The rotation may have any length.
static inline orb_vec3 pose_arm(const orb_pose *pose, orb_vec3 offset) {
    return vec3_is_zero(offset) ? offset
                                : orb_quat_rotate(orb_quat_normalize(pose->rotation), offset);
}

// Rotates a unit vector, and snaps a result that is within rounding of a coordinate axis onto it.
// Otherwise a 2D picture would be slightly tilted, which adds up to whole pixels far from the
// origin.
orb_vec3 orb_quat_rotate_axis(orb_quat q, orb_vec3 axis);

// What a `_warp` applies: the rigid motion that took a target from one pose to another.
typedef struct orb_teleport {
    orb_vec3 from, to;
    orb_quat turn;
} orb_teleport;

// Fails on poses that are not finite.
orb_status orb_teleport_between(orb_pose from, orb_pose to, orb_teleport *teleport);

orb_vec3 orb_teleport_point(const orb_teleport *teleport, orb_vec3 point);

orb_pose orb_teleport_pose(const orb_teleport *teleport, orb_pose pose);

// A turn about a unit axis.
orb_quat orb_quat_about(orb_vec3 unit_axis, double angle);
// To and from a rotation vector (axis times angle), the short way round.
orb_vec3 orb_quat_to_turn(orb_quat q);
orb_quat orb_quat_from_turn(orb_vec3 turn);
// The smallest rotation from one unit vector to another. Opposite ones turn about the part of
// `tie_axis` at right angles to them, or failing that about a fixed perpendicular.
orb_quat orb_quat_between(orb_vec3 from, orb_vec3 to, orb_vec3 tie_axis);
// The rotation that takes +X, +Y and +Z to these orthonormal vectors, where z = x cross y.
orb_quat orb_quat_from_columns(orb_vec3 x, orb_vec3 y, orb_vec3 z);

// A change of rotation, split into a yaw about the world's up and a tilt in the camera's local
// space. Scaling both by any fraction keeps a level camera level, even one that looks straight
// down.
typedef struct orb_level_turn {
    float yaw;     // -pi..pi
    orb_vec3 tilt; // an axis times an angle
} orb_level_turn;

float orb_level_yaw_between(orb_quat from, orb_quat to, orb_vec3 unit_axis);
orb_level_turn orb_level_turn_between(orb_quat from, orb_quat to, orb_vec3 unit_axis);
orb_quat orb_level_turn_apply(orb_level_turn turn, orb_quat from, orb_vec3 unit_axis);

// Some unit vector at right angles to `v`, which is not zero.
orb_vec3 orb_vec3_perpendicular(orb_vec3 v);

#endif
