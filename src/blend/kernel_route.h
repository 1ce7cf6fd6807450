// What the pose blend's rotation modes share, for whichever lanes were included before it.
#include "blend/kernel_quaternion.h"
#include "blend/route.h"

typedef struct kernel_pose {
    lane3 position;
    lane4 rotation;
} kernel_pose;

// An orb_route in lanes. Its members are described in route.h.
typedef struct kernel_route {
    kernel_pose a, b;
    lane3 pivot;
    lane1 t;
    lane1 on_squared;   // of the distance within which a point is on the pivot
    lane_mask straight; // whatever the shape
    lane3 normal;
    lane1 sweep; // in quarter turns
    lane3 position;
} kernel_route;

// An orb_turn_memory in lanes. A branch that one lane takes writes to all of them, so it can be
// kept between frames only for a single item.
typedef struct kernel_memory {
    lane4 slerp;
    lane1 heading, roll, twist; // in radians
} kernel_memory;

LANE_FUNCTION kernel_memory kernel_no_memory(void) {
    return (kernel_memory){lane4_splat(quat_identity()), lane_splat(0), lane_splat(0),
                           lane_splat(0)};
}

// A rotation's exact ends, where `t` is 0 or 1, and `between` elsewhere.
LANE_FUNCTION lane4 kernel_with_ends(const kernel_route *route, lane4 between) {
    const lane_mask at_a = lane_equal(route->t, lane_splat(0));
    const lane_mask at_end = lane_either(at_a, lane_equal(route->t, lane_splat(1)));
    return ORB_RARELY(lane_any(at_end))
               ? lane4_select(at_end, lane4_select(at_a, route->a.rotation, route->b.rotation),
                              between)
               : between;
}

// What follows from the settings alone.
typedef struct kernel_setup {
    const orb_blend_def *def;
    orb_blend_shape shape; // the one to compute
    lane1 handedness;
    lane3 yaw_axis; // of unit length; counter-clockwise about it is toward growing yaw
    lane3 camera_forward, camera_up;
    // The orb_rest that angles are measured from. Its up is the world's for look-at-pivot, and the
    // path's axis for keep-framing. `side` is up x forward: left or right, by the handedness.
    lane3 forward, side, up;
    lane4 rest;
    bool rest_is_turned;
} kernel_setup;

LANE_FUNCTION bool kernel_dot_is(lane3 a, lane3 b, float value) {
    return lane_first(lane3_dot(a, b)) == value;
}

// The part of the setup that the position needs.
LANE_FUNCTION void kernel_set_up_path(kernel_setup *setup, const orb_blend_def *def) {
    const orb_axes *axes = &def->axes;
    const orb_vec3 *axis = pose_axis(def);
    setup->def = def;
    setup->shape = def->shape;
    setup->yaw_axis = lane3_splat(*axis);
    if (ORB_RARELY(!kernel_dot_is(setup->yaw_axis, setup->yaw_axis, 1))) {
        setup->yaw_axis = lane3_splat(arc_unit_axis(pose_yaw_axis(def)));
        setup->handedness = lane_splat(orb_axes_handedness(axes));
        setup->shape = arc_shape(def->shape, *axis);
    } else if (lane_first(lane3_dot(lane3_cross(lane3_splat(axes->forward), lane3_splat(axes->up)),
                                    lane3_splat(axes->right))) < 0) {
        setup->handedness = lane_splat(-1);
        setup->yaw_axis = lane3_scale(setup->yaw_axis, setup->handedness);
    } else {
        setup->handedness = lane_splat(1);
    }
}

// The part that only the rotation needs. A single item runs faster if this comes after its position
// is started. Under most axes, an unrotated camera serves as the orb_rest.
LANE_FUNCTION void kernel_set_up_rest(kernel_setup *setup) {
    const orb_axes *axes = &setup->def->axes;
    const orb_vec3 *up =
        setup->def->rotation == ORB_ROTATION_KEEP_FRAMING ? pose_axis(setup->def) : &axes->up;
    setup->camera_forward = lane3_splat(axes->camera_forward);
    setup->camera_up = lane3_splat(axes->camera_up);
    setup->forward = setup->camera_forward;
    setup->up = setup->camera_up;
    setup->rest = lane4_splat(quat_identity());
    setup->rest_is_turned = !vec3_equal(*up, axes->camera_up) ||
                            !kernel_dot_is(setup->up, setup->up, 1) ||
                            !kernel_dot_is(setup->forward, setup->forward, 1) ||
                            !kernel_dot_is(setup->forward, setup->up, 0);
    if (ORB_RARELY(setup->rest_is_turned && setup->def->rotation != ORB_ROTATION_SLERP)) {
        const orb_rest rest = orb_rest_under(up, axes);
        setup->forward = lane3_splat(rest.forward);
        setup->up = lane3_splat(rest.up);
        setup->rest = lane4_splat(rest.rotation);
    }
    setup->side = lane3_cross(setup->up, setup->forward);
}

// The camera at rest, turned upward by `pitch` and then toward its side by `heading`. Its length is
// the product of theirs.
LANE_FUNCTION lane4 kernel_level_camera(const kernel_setup *setup, kernel_phase heading,
                                        kernel_phase pitch) {
    const lane3 v =
        lane3_add(lane3_sub(lane3_scale(setup->up, lane_mul(heading.sine, pitch.cosine)),
                            lane3_scale(setup->side, lane_mul(heading.cosine, pitch.sine))),
                  lane3_scale(setup->forward, lane_mul(heading.sine, pitch.sine)));
    const lane4 turn = {v, lane_mul(heading.cosine, pitch.cosine)};
    return setup->rest_is_turned ? kernel_compose(turn, setup->rest) : turn;
}
