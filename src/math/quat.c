#include "math/quat.h"

orb_quat orb_quat_identity(void) { return quat_identity(); }

// Paired so that a rotation times its own inverse has a vector part of exactly zero.
orb_quat orb_quat_mul(orb_quat a, orb_quat b) {
    return (orb_quat){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                      (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                      (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                      (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

orb_quat orb_quat_inverse(orb_quat q) { return quat_inverse(q); }

orb_vec3 orb_quat_rotate(orb_quat q, orb_vec3 v) {
    const orb_vec3 twice_cross = vec3_scale(vec3_cross(quat_vector(q), v), 2);
    return vec3_add(vec3_add_scaled(v, twice_cross, q.w), vec3_cross(quat_vector(q), twice_cross));
}

orb_quat orb_quat_normalize(orb_quat q) {
    const double squared =
        vec3_dot_double(quat_vector(q), quat_vector(q)) + (double)q.w * (double)q.w;
    if (squared == 0) {
        return quat_identity();
    }
    const double inverse = 1 / sqrt(squared);
    return (orb_quat){(float)((double)q.x * inverse), (float)((double)q.y * inverse),
                      (float)((double)q.z * inverse), (float)((double)q.w * inverse)};
}

orb_quat orb_quat_about(orb_vec3 unit_axis, double angle) {
    const orb_sine_cosine half = orb_sincos_double(angle / 2);
    const orb_vec3 v = vec3_scale(unit_axis, (float)half.sine);
    return (orb_quat){v.x, v.y, v.z, (float)half.cosine};
}

orb_quat orb_quat_from_axis_angle(orb_vec3 axis, float angle) {
    return vec3_is_zero(axis) ? quat_identity()
                              : orb_quat_about(orb_vec3_normalize(axis), (double)angle);
}

orb_quat orb_quat_from_turn(orb_vec3 turn) {
    return orb_quat_about(orb_vec3_normalize(turn), sqrt(vec3_dot_double(turn, turn)));
}

// atan2 keeps its accuracy near 0, where acos(w) loses half its digits.
orb_vec3 orb_quat_to_turn(orb_quat q) {
    const double sine = sqrt(vec3_dot_double(quat_vector(q), quat_vector(q)));
    const double per_sine = (q.w < 0 ? -2 : 2) / (sine > 0 ? sine : 1);
    return vec3_scale_double(quat_vector(q), orb_atan2_double(sine, fabs((double)q.w)) * per_sine);
}

float orb_quat_angle_between(orb_quat a, orb_quat b) {
    const orb_quat turn = orb_quat_mul(b, quat_inverse(a));
    // atan2 keeps its accuracy near 0, where acos(w) loses half its digits.
    return 2 * orb_atan2(orb_vec3_length(quat_vector(turn)), fabsf(turn.w));
}

orb_quat orb_quat_slerp(orb_quat a, orb_quat b, float t) {
    if (t == 0 || t == 1) {
        return t == 0 ? a : b;
    }
    const orb_vec3 turn = orb_quat_to_turn(orb_quat_mul(b, quat_inverse(a)));
    return orb_quat_normalize(orb_quat_mul(orb_quat_from_turn(vec3_scale(turn, t)), a));
}

orb_quat orb_quat_between(orb_vec3 from, orb_vec3 to, orb_vec3 tie_axis) {
    // Below this sine, the cross product of two unit vectors is mostly rounding.
    const float lost_in_rounding = 8 * FLT_EPSILON;
    const float cosine = vec3_dot(from, to);
    // For nearly parallel or opposite vectors, this form of from x to avoids cancellation.
    const orb_vec3 normal = vec3_cross(from, cosine < 0 ? vec3_add(to, from) : vec3_sub(to, from));
    const float sine = orb_vec3_length(normal);
    if (cosine > 0 || sine > lost_in_rounding) {
        return orb_quat_from_axis_angle(normal, orb_atan2(sine, cosine));
    }
    const orb_vec3 across = vec3_cross(from, orb_vec3_normalize(tie_axis));
    const orb_vec3 axis = orb_vec3_length(across) > lost_in_rounding
                              ? orb_vec3_normalize(vec3_cross(across, from))
                              : orb_vec3_perpendicular(from);
    return (orb_quat){axis.x, axis.y, axis.z, 0};
}

orb_quat orb_quat_from_columns(orb_vec3 x, orb_vec3 y, orb_vec3 z) {
    // Each case is the quaternion scaled by four times one of its components, chosen to be a large
    // one.
    if (z.z >= 0) {
        return orb_quat_normalize(
            x.x + y.y >= 0 ? (orb_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}
                           : (orb_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
    }
    return orb_quat_normalize(
        x.x > y.y ? (orb_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}
                  : (orb_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
}

orb_status orb_teleport_between(orb_pose from, orb_pose to, orb_teleport *teleport) {
    if (!pose_is_finite(from) || !pose_is_finite(to)) {
        return ORB_ERROR_NOT_FINITE;
    }
    const orb_quat turn =
        orb_quat_normalize(orb_quat_mul(to.rotation, quat_inverse(from.rotation)));
    *teleport = (orb_teleport){from.position, to.position, turn};
    return ORB_OK;
}

float orb_level_yaw_between(orb_quat from, orb_quat to, orb_vec3 unit_axis) {
    orb_quat turn = orb_quat_mul(to, quat_inverse(from));
    turn = turn.w < 0 ? quat_negate(turn) : turn;
    return 2 * orb_atan2(vec3_dot(quat_vector(turn), unit_axis), turn.w);
}

orb_level_turn orb_level_turn_between(orb_quat from, orb_quat to, orb_vec3 unit_axis) {
    const float yaw = orb_level_yaw_between(from, to, unit_axis);
    const orb_quat yawed = orb_quat_mul(orb_quat_about(unit_axis, (double)yaw), from);
    return (orb_level_turn){yaw, orb_quat_to_turn(orb_quat_mul(quat_inverse(yawed), to))};
}

orb_quat orb_level_turn_apply(orb_level_turn turn, orb_quat from, orb_vec3 unit_axis) {
    return orb_quat_normalize(orb_quat_mul(orb_quat_about(unit_axis, (double)turn.yaw),
                                           orb_quat_mul(from, orb_quat_from_turn(turn.tilt))));
}

orb_quat orb_quat_ensure_unit(orb_quat q) {
    return fabsf(quat_dot(q, q) - 1) <= 8 * FLT_EPSILON ? q : orb_quat_normalize(q);
}

static float unit_part_rounded(float part) {
    const float rounding = 8 * FLT_EPSILON;
    const float size = fabsf(part);
    return size < rounding ? 0 : size < 1 - rounding ? part : part / size;
}

orb_vec3 orb_quat_rotate_axis(orb_quat q, orb_vec3 axis) {
    const orb_vec3 v = orb_quat_rotate(q, axis);
    return (orb_vec3){unit_part_rounded(v.x), unit_part_rounded(v.y), unit_part_rounded(v.z)};
}

orb_vec3 orb_teleport_point(const orb_teleport *teleport, orb_vec3 point) {
    return vec3_add(teleport->to, orb_quat_rotate(teleport->turn, vec3_sub(point, teleport->from)));
}

orb_pose orb_teleport_pose(const orb_teleport *teleport, orb_pose pose) {
    return (orb_pose){orb_teleport_point(teleport, pose.position),
                      orb_quat_mul(teleport->turn, pose.rotation)};
}
