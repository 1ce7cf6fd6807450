// The pose blend's speed, beside its rivals'.
#include "compare.h"
#include "support/random.h"

#include <stdlib.h>

static void orbital_pose_batch(void *context) {
    const pose_items *items = context;
    orb_blend_poses_on(orb_pose_lanes_at(rivals_lanes()), items->out, items->a, items->b,
                       items->pivots, items->t, items->count, &items->def);
}

typedef orb_pose pose_call(orb_pose, orb_pose, orb_vec3, float, const orb_blend_def *);

static void pose_for_each(const pose_items *items, pose_call *call) {
    for (size_t i = 0; i < items->count; ++i) {
        items->out[i] = call(items->a[i], items->b[i], items->pivots[i], items->t[i], &items->def);
    }
}

static void orbital_poses(void *context) { pose_for_each(context, orb_blend_pose); }
static void textbook_poses(void *context) { pose_for_each(context, textbook_pose); }
static void glm_poses(void *context) { pose_for_each(context, glm_pose); }

// No textbook keeps the framing, so that mode's batch is set beside our own single call.
static const struct {
    orb_rotation_mode mode;
    comparison row;
} pose_rows[] = {
    {ORB_ROTATION_LOOK_AT_PIVOT,
     {"poses facing the pivot : textbook on libm", orbital_pose_batch, textbook_pose_batch, 5}},
    {ORB_ROTATION_LOOK_AT_PIVOT,
     {"one pose facing the pivot : textbook", orbital_poses, textbook_poses, 1}},
    {ORB_ROTATION_LOOK_AT_PIVOT, {"one pose facing the pivot : GLM", orbital_poses, glm_poses}},
    {ORB_ROTATION_SLERP,
     {"poses by slerp : textbook on libm", orbital_pose_batch, textbook_pose_batch}},
    {ORB_ROTATION_SLERP, {"one pose by slerp : textbook", orbital_poses, textbook_poses}},
    {ORB_ROTATION_SLERP, {"one pose by slerp : GLM", orbital_poses, glm_poses}},
    {ORB_ROTATION_KEEP_FRAMING,
     {"poses keeping the framing : one at a time", orbital_pose_batch, orbital_poses}},
};

// A race means nothing unless both do the same job. A rival may miss a few hard items.
static void check_agreement(const comparison *row, pose_items items, orb_pose *other) {
    const orb_pose *ours = items.out;
    row->ours(&items);
    items.out = other;
    row->rival(&items);
    size_t agreed = 0;
    for (size_t i = 0; i < items.count; ++i) {
        agreed += orb_vec3_distance(ours[i].position, other[i].position) < 1e-3F &&
                  orb_quat_angle_between(ours[i].rotation, other[i].rotation) < 1e-3F;
    }
    if (agreed < items.count - items.count / 100) {
        fprintf(stderr, "blend: %s: only %zu of %zu results agree\n", row->name, agreed,
                items.count);
        exit(1);
    }
}

// Aimed up to 20 degrees off the pivot.
static orb_pose camera_at(random_state *random, orb_vec3 position, orb_vec3 pivot) {
    orb_quat facing = quat_identity();
    orb_look_rotation(position, pivot, NULL, &facing);
    const orb_quat aside = orb_quat_from_axis_angle(random_direction(random), orb_radians(20));
    return (orb_pose){position, orb_quat_mul(facing, aside)};
}

void report_poses(const blend_items *points) {
    const size_t count = points->count;
    orb_pose *poses = malloc(4 * count * sizeof *poses);
    if (!poses) {
        fprintf(stderr, "blend: no memory for %zu poses\n", count);
        exit(1);
    }
    pose_items items = {poses,
                        poses + count,
                        poses + 2 * count,
                        points->pivots,
                        points->t,
                        count,
                        {.shape = points->shape, .axes = orb_axes_gltf()}};
    random_state random = {3};
    for (size_t i = 0; i < count; ++i) {
        items.a[i] = camera_at(&random, points->a[i], points->pivots[i]);
        items.b[i] = camera_at(&random, points->b[i], points->pivots[i]);
    }
    for (size_t i = 0; i < ORB_COUNT(pose_rows); ++i) {
        items.def.rotation = pose_rows[i].mode;
        check_agreement(&pose_rows[i].row, items, poses + 3 * count);
        compare(&pose_rows[i].row, &items, count, 200);
    }
    free(poses);
}
