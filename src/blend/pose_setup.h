// What a pose blend works out from its settings alone, once for a whole batch.
#ifndef ORB_BLEND_POSE_SETUP_H
#define ORB_BLEND_POSE_SETUP_H

#include "blend/arc.h"
#include "math/axes.h"

// Sines below this, found through a few products of rotations, are rounding error.
#define ORB_ROTATION_NOISE 1e-6F

// A level camera, from which the others' angles are counted.
typedef struct orb_rest {
    orb_vec3 forward, up;
    orb_quat rotation;
} orb_rest;

typedef struct orb_pose_setup {
    const orb_blend_def *def;
    orb_blend_shape shape; // the one to compute
    float handedness;
    orb_vec3 yaw_axis; // the unit axis; counter-clockwise about it is toward growing yaw
    orb_rest rest;     // level with up to face the pivot, and with the axis to keep the framing
} orb_pose_setup;

// What settles a tie on the path, and one in a camera's own frame. Both hold unit vectors.
orb_arc_tie orb_path_tie(const orb_blend_def *def);
orb_arc_tie orb_picture_tie(const orb_blend_def *def);

// Some camera that is level with `up`.
orb_rest orb_rest_under(orb_vec3 up, const orb_axes *axes);

static inline orb_vec3 pose_setup_axis(const orb_blend_def *def) {
    return arc_unit_axis(vec3_is_zero(def->axis) ? def->axes.up : def->axis);
}

// `def` must outlive `setup`.
static inline void pose_setup_init(orb_pose_setup *setup, const orb_blend_def *def) {
    const orb_axes *axes = &def->axes;
    const orb_vec3 axis = pose_setup_axis(def);
    setup->def = def;
    setup->shape = arc_shape(def->shape, axis);
    setup->handedness = axes_handedness(axes);
    setup->yaw_axis = arc_unit_axis(vec3_scale(axis, setup->handedness));
    const orb_vec3 up = def->rotation == ORB_ROTATION_KEEP_FRAMING ? axis : axes->up;
    if (vec3_equal(up, axes->camera_up)) {
        setup->rest = (orb_rest){axes->camera_forward, axes->camera_up, quat_identity()};
    } else {
        setup->rest = orb_rest_under(up, axes);
    }
}

#endif
