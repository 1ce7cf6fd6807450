// Scalar helpers that the pose blend's kernel calls in its less common cases.
#ifndef ORB_BLEND_POSE_SETUP_H
#define ORB_BLEND_POSE_SETUP_H

#include "blend/arc.h"
#include "math/axes.h"

// Sines below this, found through a few products of rotations, are rounding error.
#define ORB_ROTATION_NOISE 1e-6F

// A level camera from which heading and pitch are measured. Its vectors are orthonormal.
typedef struct orb_rest {
    orb_vec3 forward, up;
    orb_quat rotation;
} orb_rest;

// Some camera that is level with `any_up`, which may have any length.
orb_rest orb_rest_under(const orb_vec3 *any_up, const orb_axes *axes);

// The tie-breaks for opposite directions on the path, and in a camera's local space. Both hold unit
// vectors.
orb_arc_tie orb_path_tie(const orb_blend_def *def);
orb_arc_tie orb_picture_tie(const orb_blend_def *def);

// The path's axis, of any length.
static inline const orb_vec3 *pose_axis(const orb_blend_def *def) {
    return vec3_is_zero(def->axis) ? &def->axes.up : &def->axis;
}

// The same as a unit vector, about which counter-clockwise is toward growing yaw.
static inline orb_vec3 pose_yaw_axis(const orb_blend_def *def) {
    return vec3_scale(arc_unit_axis(*pose_axis(def)), orb_axes_handedness(&def->axes));
}

#endif
