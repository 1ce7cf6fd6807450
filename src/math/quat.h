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

// Normalises only what needs it, so that a unit rotation keeps its bits however often it is passed
// in, saved and loaded.
static inline orb_quat quat_ensure_unit(orb_quat q) {
    return fabsf(quat_dot(q, q) - 1) <= 8 * FLT_EPSILON ? q : orb_quat_normalize(q);
}

// Paired so that a rotation times its own inverse has a vector part of exactly zero.
static inline orb_quat quat_mul(orb_quat a, orb_quat b) {
    return (orb_quat){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                      (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                      (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                      (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

static inline orb_vec3 quat_rotate(orb_quat q, orb_vec3 v) {
    const orb_vec3 twice_cross = vec3_scale(vec3_cross(quat_vector(q), v), 2);
    return vec3_add(vec3_add_scaled(v, twice_cross, q.w), vec3_cross(quat_vector(q), twice_cross));
}

// From a pose's position to the point at `offset` in its frame. Its rotation may have any length.
static inline orb_vec3 pose_arm(const orb_pose *pose, orb_vec3 offset) {
    return vec3_is_zero(offset) ? offset : quat_rotate(orb_quat_normalize(pose->rotation), offset);
}

static inline float unit_part_rounded(float part) {
    const float rounding = 8 * FLT_EPSILON;
    const float size = fabsf(part);
    return size < rounding ? 0 : size < 1 - rounding ? part : part / size;
}

// For a unit vector. A result that lies along a coordinate axis but for rounding does so exactly,
// or a 2D picture would be tilted against its level, by whole pixels far from the origin.
static inline orb_vec3 quat_rotate_axis(orb_quat q, orb_vec3 axis) {
    const orb_vec3 v = quat_rotate(q, axis);
    return (orb_vec3){unit_part_rounded(v.x), unit_part_rounded(v.y), unit_part_rounded(v.z)};
}

// What a `_warp` applies: the rigid motion that took a target from one pose to another.
typedef struct orb_teleport {
    orb_vec3 from, to;
    orb_quat turn;
} orb_teleport;

// Refuses poses that are not finite.
orb_status orb_teleport_between(orb_pose from, orb_pose to, orb_teleport *teleport);

static inline orb_vec3 teleport_point(const orb_teleport *teleport, orb_vec3 point) {
    return vec3_add(teleport->to, quat_rotate(teleport->turn, vec3_sub(point, teleport->from)));
}

static inline orb_pose teleport_pose(const orb_teleport *teleport, orb_pose pose) {
    return (orb_pose){teleport_point(teleport, pose.position),
                      quat_mul(teleport->turn, pose.rotation)};
}

// A turn about a unit axis.
orb_quat orb_quat_about(orb_vec3 unit_axis, double angle);
// A rotation as its axis times its angle, the short way, and back.
orb_vec3 orb_quat_to_turn(orb_quat q);
orb_quat orb_quat_from_turn(orb_vec3 turn);
// The smallest rotation from one unit vector to another. Opposite ones turn about the part of
// `tie_axis` at right angles to them, or failing that about a fixed perpendicular.
orb_quat orb_quat_between(orb_vec3 from, orb_vec3 to, orb_vec3 tie_axis);
// The rotation that takes +X, +Y and +Z to these orthonormal vectors, where z = x cross y.
orb_quat orb_quat_from_columns(orb_vec3 x, orb_vec3 y, orb_vec3 z);

// A change of rotation as a yaw about an upright axis of the world, and then a tilt in the camera's
// own frame. Any share of the two keeps a level camera level, even one that looks straight down.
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
