// The pose blend's loop, for whichever lanes were included before it, after kernel_batch.h. Defines
// `kernel_pose_table`.
#include "blend/kernel_pose.h"

// A pose is seven floats, so it is moved as two groups of four that overlap at the rotation's x.
LANE_FUNCTION kernel_pose kernel_read_poses(const orb_pose *poses) {
    const float *first = (const float *)poses;
    return (kernel_pose){lane4_load(first, 7).v, lane4_load(first + 3, 7)};
}

LANE_FUNCTION void kernel_write_poses(orb_pose *poses, lane3 position, lane4 rotation) {
    float *first = (float *)poses;
    lane4_store(first, 7, (lane4){position, rotation.v.x});
    lane4_store(first + 3, 7, rotation);
}

// In passes, for the same reason as kernel_arcs.
static LANE_TARGET void kernel_blend_poses(orb_pose *out, const orb_pose *a, const orb_pose *b,
                                           const orb_vec3 *pivots, const float *t, size_t count,
                                           const orb_blend_def *def) {
    kernel_setup setup;
    kernel_set_up_path(&setup, def);
    kernel_set_up_rest(&setup);
    kernel_route routes[8];
    for (size_t first = 0; first < count; first += ORB_COUNT(routes) * LANE_COUNT) {
        const size_t left = (count - first) / LANE_COUNT;
        const size_t used = left < ORB_COUNT(routes) ? left : ORB_COUNT(routes);
        for (size_t i = 0; i < used; ++i) {
            const size_t item = first + i * LANE_COUNT;
            kernel_set_out(&routes[i], kernel_read_poses(a + item), kernel_read_poses(b + item),
                           lane3_load((const float *)(pivots + item)), lane_load(t + item));
        }
        for (size_t i = 0; i < used; ++i) {
            kernel_travel(&routes[i], &setup);
        }
        for (size_t i = 0; i < used; ++i) {
            kernel_memory memory = kernel_no_memory();
            kernel_write_poses(out + first + i * LANE_COUNT, routes[i].position,
                               kernel_rotation(&routes[i], &setup, &memory));
        }
    }
}

static const orb_pose_lanes kernel_pose_table = {LANE_COUNT, kernel_blend_poses};
