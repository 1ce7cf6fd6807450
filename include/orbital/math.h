/// \file
/// Vectors, quaternions, transforms and angles.
///
/// Nothing here is inline, so that your compiler's flags cannot change a result. These functions
/// are pure and never fail: a NaN in gives a NaN out.
#ifndef ORBITAL_MATH_H
#define ORBITAL_MATH_H

#include "base.h"

ORB_BEGIN_DECLS

#define ORB_PI 3.14159265358979323846F

typedef struct orb_vec2 {
    float x, y;
} orb_vec2;

typedef struct orb_vec3 {
    float x, y, z;
} orb_vec3;

/// A rotation. It must have unit length wherever a comment does not say otherwise.
typedef struct orb_quat {
    float x, y, z, w;
} orb_quat;

typedef struct orb_pose {
    orb_vec3 position;
    orb_quat rotation;
} orb_pose;

/// Scales a point, then rotates it, then moves it.
typedef struct orb_transform {
    orb_vec3 position;
    orb_quat rotation;
    orb_vec3 scale;
} orb_transform;

/// An axis-aligned box.
typedef struct orb_box {
    orb_vec3 min, max;
} orb_box;

enum { ORB_BOX_CORNERS = 8 };

/// Column-major, for column vectors, as in OpenGL, glTF and GLM: the translation is m[12] to m[14].
/// Direct3D's row-major matrices for row vectors have the same layout in memory.
typedef struct orb_mat4 {
    float m[16];
} orb_mat4;

ORB_API orb_vec3 orb_vec3_add(orb_vec3 a, orb_vec3 b);
ORB_API orb_vec3 orb_vec3_sub(orb_vec3 a, orb_vec3 b);
ORB_API orb_vec3 orb_vec3_scale(orb_vec3 v, float factor);
ORB_API float orb_vec3_dot(orb_vec3 a, orb_vec3 b);
ORB_API orb_vec3 orb_vec3_cross(orb_vec3 a, orb_vec3 b);
ORB_API float orb_vec3_length(orb_vec3 v);
/// The zero vector stays zero.
ORB_API orb_vec3 orb_vec3_normalize(orb_vec3 v);
/// Exactly `a` at 0 and `b` at 1; continues beyond them.
ORB_API orb_vec3 orb_vec3_lerp(orb_vec3 a, orb_vec3 b, float t);

ORB_API orb_quat orb_quat_identity(void);
/// Counter-clockwise by the usual cross product. `axis` may have any length; zero gives no turn.
ORB_API orb_quat orb_quat_from_axis_angle(orb_vec3 axis, float angle);
/// The rotation `b`, then `a`.
ORB_API orb_quat orb_quat_mul(orb_quat a, orb_quat b);
ORB_API orb_quat orb_quat_inverse(orb_quat q);
/// Takes any length. The zero quaternion gives the identity.
ORB_API orb_quat orb_quat_normalize(orb_quat q);
ORB_API orb_vec3 orb_quat_rotate(orb_quat q, orb_vec3 v);
/// Turns the short way at a steady rate. Exactly `a` at 0 and `b` at 1; continues beyond them.
ORB_API orb_quat orb_quat_slerp(orb_quat a, orb_quat b, float t);
/// The smallest turn from one rotation to the other, 0 to pi.
ORB_API float orb_quat_angle_between(orb_quat a, orb_quat b);

/// Convert a pose from world space to the local space of the reference frame `frame`, and back. Its
/// rotation must have unit length.
ORB_API orb_pose orb_pose_to_frame(orb_pose frame, orb_pose pose);
ORB_API orb_pose orb_pose_from_frame(orb_pose frame, orb_pose pose);

ORB_API orb_transform orb_transform_identity(void);
ORB_API orb_vec3 orb_transform_point(orb_transform transform, orb_vec3 point);
ORB_API orb_mat4 orb_transform_matrix(orb_transform transform);

/// Unlike the C library's, these give the same bits on every machine. Each is accurate to one unit
/// in the last place. For the sine and cosine that holds up to 1e6; beyond it they stay in -1..1.
ORB_API float orb_sin(float angle);
ORB_API float orb_cos(float angle);
ORB_API float orb_atan2(float y, float x);
ORB_API float orb_exp2(float x);

ORB_API float orb_radians(float degrees);
ORB_API float orb_degrees(float radians);

/// The same heading in -pi..pi.
ORB_API float orb_angle_wrap(float angle);
/// The shortest turn from `from` to `to`, in -pi..pi. Half a turn, to within rounding, is positive.
ORB_API float orb_angle_delta(float from, float to);
/// `a` plus the fraction `t` of the shortest turn to `b`. The result is not wrapped.
ORB_API float orb_angle_blend(float a, float b, float t);
/// Which of `count` equal sectors `heading` is in. Sector 0 is centred on heading 0, and they count
/// up with the heading. The answer stays `current` until the heading is more than `hysteresis`
/// radians outside that sector; pass -1 when there is none yet. A heading that is not finite, or a
/// count below 1, gives `current`.
ORB_API int32_t orb_angle_sector(float heading, int32_t count, int32_t current, float hysteresis);

ORB_END_DECLS
#endif
