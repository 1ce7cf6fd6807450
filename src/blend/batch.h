// Between the batches and the instruction sets that run them. Tests use it to try each one.
#ifndef ORB_BLEND_BATCH_H
#define ORB_BLEND_BATCH_H

#include "blend/arc.h"

// A multiple of every lane count. The intermediate results for this many items take under 20 KB of
// stack, and stay in the L1 cache.
enum { orb_block_items = 128 };

// `count` is a multiple of the lane count. Points are packed or in separate arrays: each stride is
// the size of an orb_vec3 or of a float.
typedef struct orb_block {
    orb_vec3_output out;
    orb_vec3_input a, b, pivots;
    const float *t;
    size_t count;
    orb_blend_shape shape;
    orb_vec3 unit_axis;
    orb_arc_tie tie;
} orb_block;

typedef struct orb_lanes {
    const char *name;
    size_t count; // a power of two
    void (*blend)(const orb_block *block);
    // For any whole number of lanes.
    void (*sample)(const orb_arc *arc, float *out, const float *t, size_t count);
} orb_lanes;

// The instruction sets that this processor has, from the narrowest to the widest.
size_t orb_lanes_available(void);
const orb_lanes *orb_lanes_at(size_t index);

void orb_blend_strided_on(const orb_lanes *lanes, orb_vec3_output out, orb_vec3_input a,
                          orb_vec3_input b, orb_vec3_input pivots, orb_float_input t, size_t count,
                          orb_blend_shape shape, orb_vec3 axis);
void orb_arc_positions_on(const orb_lanes *lanes, const orb_arc *arc, orb_vec3 *out, const float *t,
                          size_t count);

typedef struct orb_pose_lanes {
    size_t count; // a power of two
    // For any whole number of lanes.
    void (*blend)(orb_pose *out, const orb_pose *a, const orb_pose *b, const orb_vec3 *pivots,
                  const float *t, size_t count, const orb_blend_def *def);
} orb_pose_lanes;

// The same instruction sets as orb_lanes_at's.
const orb_pose_lanes *orb_pose_lanes_at(size_t index);

// `def` is not null.
void orb_blend_poses_on(const orb_pose_lanes *lanes, orb_pose *out, const orb_pose *a,
                        const orb_pose *b, const orb_vec3 *pivots, const float *t, size_t count,
                        const orb_blend_def *def);

// An array of points, which is not null.
static inline orb_vec3_input packed_input(const orb_vec3 *points) {
    const float *first = (const float *)points;
    return (orb_vec3_input){first, first + 1, first + 2, sizeof *points};
}

static inline orb_vec3_output packed_output(orb_vec3 *points) {
    float *first = (float *)points;
    return (orb_vec3_output){first, first + 1, first + 2, sizeof *points};
}

#endif
