// Seeded random values, the same on every machine.
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <orbital/axes.h>

enum { preset_count = ORB_AXES_BLENDER + 1 };

typedef struct random_state {
    uint64_t seed;
} random_state;

// Knuth's MMIX generator; only its high bits are any good.
static inline uint32_t random_bits(random_state *random) {
    random->seed = random->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->seed >> 32U);
}

static inline uint32_t random_below(random_state *random, uint32_t count) {
    return (uint32_t)(((uint64_t)random_bits(random) * count) >> 32U);
}

static inline float random_between(random_state *random, float low, float high) {
    return low + (high - low) * ((float)(random_bits(random) >> 8U) * 0x1p-24F);
}

// In a cube that reaches `extent` from the origin.
static inline orb_vec3 random_point(random_state *random, float extent) {
    orb_vec3 point;
    point.x = random_between(random, -extent, extent);
    point.y = random_between(random, -extent, extent);
    point.z = random_between(random, -extent, extent);
    return point;
}

static inline orb_vec3 random_direction(random_state *random) {
    for (;;) {
        const orb_vec3 point = random_point(random, 1);
        const float length = orb_vec3_length(point);
        if (length > 0.1F && length < 1) {
            return orb_vec3_normalize(point);
        }
    }
}

static inline orb_quat random_rotation(random_state *random) {
    const orb_vec3 axis = random_direction(random);
    return orb_quat_from_axis_angle(axis, random_between(random, -2 * ORB_PI, 2 * ORB_PI));
}

// Of either handedness, and along no coordinate axis.
static inline orb_axes random_axes(random_state *random) {
    const orb_axes preset =
        orb_axes_from_preset((orb_axes_preset)random_below(random, preset_count));
    const orb_quat world = random_rotation(random);
    const orb_quat camera = random_rotation(random);
    orb_axes axes;
    axes.right = orb_quat_rotate(world, preset.right);
    axes.up = orb_quat_rotate(world, preset.up);
    axes.forward = orb_quat_rotate(world, preset.forward);
    axes.camera_up = orb_quat_rotate(camera, preset.camera_up);
    axes.camera_forward = orb_quat_rotate(camera, preset.camera_forward);
    return axes;
}

#endif
