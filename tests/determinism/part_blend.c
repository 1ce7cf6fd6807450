#include "hash.h"

#include "blend/batch.h"
#include "blend/pose_samples.h"
#include "blend/tracked.h"

#include <stdio.h>
#include <string.h>

enum { blend_items = 203 };

// The hash cannot depend on which lanes a machine has, so they are compared with the single call,
// and only a difference is hashed.
static void expect_same(uint64_t *hash, const orb_lanes *lanes, const void *batch,
                        const void *singles, size_t size) {
    if (memcmp(batch, singles, size) != 0) {
        printf("the %s lanes differ from the single call\n", lanes->name);
        hash_bytes(hash, lanes->name, strlen(lanes->name));
    }
}

static void hash_positions(uint64_t *hash, random_state *random, orb_blend_shape shape,
                           orb_vec3 axis, bool wild) {
    orb_vec3 a[blend_items], b[blend_items], pivots[blend_items], out[blend_items];
    orb_vec3 singles[blend_items], along_arc[blend_items];
    float t[blend_items];
    orb_arc arc = {0};
    for (size_t i = 0; i < blend_items; ++i) {
        const blend_sample s = (wild ? random_wild_sample : random_mostly_ordinary_sample)(
            random, orb_vec3_normalize(axis));
        if (i == 0) {
            const orb_arc_side side = (orb_arc_side)random_below(random, 4);
            orb_arc_init(&arc, &(orb_arc_def){s.a, s.b, s.pivot, shape, axis, side,
                                              random_below(random, 2)});
        }
        a[i] = s.a;
        b[i] = s.b;
        pivots[i] = s.pivot;
        t[i] = s.t;
        singles[i] = orb_blend_position(s.a, s.b, s.pivot, s.t, shape, axis);
        along_arc[i] = orb_arc_position(&arc, s.t);
    }
    hash_bytes(hash, singles, sizeof singles);
    hash_bytes(hash, along_arc, sizeof along_arc);
    for (size_t i = 0; i < orb_lanes_available(); ++i) {
        const orb_lanes *lanes = orb_lanes_at(i);
        orb_blend_strided_on(lanes, packed_output(out), packed_input(a), packed_input(b),
                             packed_input(pivots), (orb_float_input){t, sizeof *t}, blend_items,
                             shape, axis);
        expect_same(hash, lanes, out, singles, sizeof out);
        orb_arc_positions_on(lanes, &arc, out, t, blend_items);
        expect_same(hash, lanes, out, along_arc, sizeof out);
    }
}

static void hash_poses(uint64_t *hash, random_state *random, orb_blend_shape shape,
                       orb_rotation_mode mode) {
    const orb_blend_def def = {.shape = shape, .rotation = mode, .axes = random_axes(random)};
    const blend_sample s = random_wild_sample(random, def.axes.up);
    const orb_pose a = {s.a, random_rotation(random)};
    orb_pose b = {s.b, random_rotation(random)};
    const orb_quat drift = orb_quat_from_axis_angle(random_direction(random), 0.4F);
    orb_tracked_blend memory = {0};
    for (int frame = 0; frame < 10; ++frame) {
        const float t = (float)frame / 9;
        hash_pose(hash, orb_blend_pose(a, b, s.pivot, t, &def));
        hash_pose(hash, orb_tracked_blend_pose(&memory, a, b, s.pivot, t, &def));
        hash_vec3(hash, orb_damp_arc(s.a, s.b, b.position, s.pivot, 0.3F, t, shape, def.axes.up));
        b = (orb_pose){orb_quat_rotate(drift, b.position), orb_quat_mul(drift, b.rotation)};
    }
}

static void hash_pose_batches(uint64_t *hash, random_state *random, orb_blend_shape shape,
                              orb_rotation_mode mode) {
    const orb_blend_def def = random_blend_def(random, shape, mode);
    orb_pose a[blend_items], b[blend_items], singles[blend_items], out[blend_items];
    orb_vec3 pivots[blend_items];
    float t[blend_items];
    for (size_t i = 0; i < blend_items; ++i) {
        const pose_sample s = random_pose_sample(random, &def.axes);
        a[i] = s.a;
        b[i] = s.b;
        pivots[i] = s.pivot;
        t[i] = s.t;
        singles[i] = orb_blend_pose(s.a, s.b, s.pivot, s.t, &def);
    }
    hash_bytes(hash, singles, sizeof singles);
    for (size_t i = 0; i < orb_lanes_available(); ++i) {
        orb_blend_poses_on(orb_pose_lanes_at(i), out, a, b, pivots, t, blend_items, &def);
        expect_same(hash, orb_lanes_at(i), out, singles, sizeof out);
    }
}

static void run_blend(uint64_t *hash) {
    random_state random = {1};
    printf("%-10s", "lanes");
    for (size_t i = 0; i < orb_lanes_available(); ++i) {
        printf(" %s", orb_lanes_at(i)->name);
    }
    printf("\n");
    for (int i = 0; i < 90; ++i) {
        const orb_blend_shape shape = (orb_blend_shape)(i % 3);
        const orb_vec3 tilted = random_point(&random, 2);
        hash_positions(hash, &random, shape, i % 2 ? tilted : (orb_vec3){0, 1, 0}, true);
        hash_positions(hash, &random, shape, i % 2 ? (orb_vec3){0, 0, 1} : (orb_vec3){0, 1, 0},
                       false);
        hash_poses(hash, &random, shape, (orb_rotation_mode)(i / 3 % 3));
        hash_pose_batches(hash, &random, shape, (orb_rotation_mode)(i / 3 % 3));
    }
}

const hash_part blend_part = {run_blend, 0x7a64f2f9dd1e135eU};
