// What the pose blend's rotation modes share, for whichever lanes were included before it.
#include "blend/kernel_quaternion.h"
#include "blend/route.h"

typedef struct kernel_pose {
    lane3 position;
    lane4 rotation;
} kernel_pose;

// The way that the position takes: an orb_route in lanes.
typedef struct kernel_route {
    kernel_pose a, b;
    lane3 pivot;
    lane1 t, glide;
    lane_mask straight; // whatever the shape
    lane3 normal;
    lane1 sweep; // in quarter turns
    lane3 position;
} kernel_route;

// An orb_turn_memory in lanes. A branch that one lane takes writes to them all, so only a single
// item's is worth keeping.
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

// The directions of the camera at rest. `side` is up x forward: to the left or the right, as the
// handedness has it.
typedef struct kernel_frame {
    lane3 forward, side, up;
} kernel_frame;

LANE_FUNCTION kernel_frame kernel_frame_of(const orb_pose_setup *setup) {
    const lane3 forward = lane3_splat(setup->rest.forward);
    const lane3 up = lane3_splat(setup->rest.up);
    return (kernel_frame){forward, lane3_cross(up, forward), up};
}

// Turns the camera at rest upward by `pitch`, and then toward its side by `heading`.
LANE_FUNCTION lane4 kernel_level_turn(const kernel_frame *frame, kernel_half heading,
                                      kernel_half pitch) {
    const lane3 v =
        lane3_add(lane3_sub(lane3_scale(frame->up, lane_mul(heading.sine, pitch.cosine)),
                            lane3_scale(frame->side, lane_mul(heading.cosine, pitch.sine))),
                  lane3_scale(frame->forward, lane_mul(heading.sine, pitch.sine)));
    return (lane4){v, lane_mul(heading.cosine, pitch.cosine)};
}
