// Seeded pose blends of every kind, ordinary and hard. Like samples.h, they use no libm.
#ifndef TESTS_BLEND_POSE_SAMPLES_H
#define TESTS_BLEND_POSE_SAMPLES_H

#include "samples.h"

typedef struct pose_sample {
    orb_pose a, b;
    orb_vec3 pivot;
    float t;
} pose_sample;

static inline orb_blend_def random_blend_def(random_state *random, orb_blend_shape shape,
                                             orb_rotation_mode mode) {
    orb_blend_def def = {.shape = shape, .rotation = mode};
    def.axes = random_below(random, 3)
                   ? orb_axes_from_preset((orb_axes_preset)random_below(random, preset_count))
                   : random_axes(random);
    if (random_below(random, 4) == 0) {
        def.axis = random_point(random, 2);
    }
    return def;
}

// Level and facing the pivot, aimed a little off it, or turned anywhere.
static inline orb_pose random_camera_at(random_state *random, orb_vec3 position, orb_vec3 pivot,
                                        const orb_axes *axes) {
    orb_pose pose = {position, random_rotation(random)};
    const uint32_t kind = random_below(random, 3);
    if (kind > 0) {
        orb_look_rotation(position, pivot, axes, &pose.rotation);
    }
    if (kind > 1) {
        pose.rotation =
            orb_quat_mul(pose.rotation, orb_quat_from_axis_angle(random_direction(random), 0.5F));
    }
    return pose;
}

// Right angles make ties of every kind: of side, of pole, of heading and of roll.
static inline orb_pose random_square_camera(random_state *random, const orb_axes *axes) {
    const orb_vec3 directions[] = {axes->right, axes->up, axes->forward};
    const orb_vec3 direction = directions[random_below(random, 3)];
    const float distance = (float)random_below(random, 5) - 2;
    const float yaw = (float)random_below(random, 4) * (ORB_PI / 2);
    const float pitch = ((float)random_below(random, 3) - 1) * (ORB_PI / 2);
    const float roll = (float)random_below(random, 4) * (ORB_PI / 2);
    return (orb_pose){orb_vec3_scale(direction, distance),
                      orb_rotation_from_angles((double)yaw, pitch, roll, axes)};
}

static inline pose_sample random_pose_sample(random_state *random, const orb_axes *axes) {
    const uint32_t kind = random_below(random, 3);
    const blend_sample s = kind == 0 ? random_sample(random, SAMPLE_ANYWHERE, axes->up)
                                     : random_wild_sample(random, axes->up);
    pose_sample sample = {.t = s.t};
    if (kind == 2) {
        sample.a = random_square_camera(random, axes);
        sample.b = random_square_camera(random, axes);
    } else {
        sample.a = random_camera_at(random, s.a, s.pivot, axes);
        sample.b = random_camera_at(random, s.b, s.pivot, axes);
        sample.pivot = s.pivot;
    }
    return sample;
}

#endif
