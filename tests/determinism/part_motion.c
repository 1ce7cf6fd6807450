#include "hash.h"

#include <orbital/spring.h>

static void run_curves(uint64_t *hash) {
    random_state random = {1};
    for (int i = 0; i < 3100; ++i) {
        const float t = random_between(&random, 0, 1);
        const orb_vec3 handles = random_point(&random, 1);
        hash_float(hash, orb_curve_value((orb_curve)(i % 31), t));
        hash_float(hash, orb_cubic_bezier(handles.x, handles.y, handles.z, 1, t));
    }
}

static void run_springs(uint64_t *hash) {
    random_state random = {2};
    orb_smooth_float numbers[4] = {0};
    orb_smooth_vec3 points[7] = {0};
    orb_smooth_quat rotations[2] = {0};
    float number[4] = {0};
    orb_vec3 point[7] = {0};
    orb_quat rotation[2] = {0};
    for (int i = 0; i < 1000; ++i) {
        const orb_vec3 goal = random_point(&random, 10);
        const orb_quat turn = random_rotation(&random);
        const float halflife = random_between(&random, 0, 0.5F);
        const float dt = random_between(&random, 0, i % 10 ? 0.03F : 1);
        const float damping = random_between(&random, 0, 30);
        const orb_spring_def spring = orb_spring_from_stiffness(60, damping);
        hash_float(hash, orb_halflife_alpha(halflife, dt));
        orb_damp_float(&numbers[0], goal.x, halflife, dt, &number[0]);
        orb_damp_angle(&numbers[1], goal.y, halflife, dt, &number[1]);
        orb_spring_float(&numbers[2], goal.x, spring, dt, &number[2]);
        orb_spring_angle(&numbers[3], goal.y, spring, dt, &number[3]);
        orb_damp_quat(&rotations[0], turn, halflife, dt, &rotation[0]);
        orb_spring_quat(&rotations[1], turn, spring, dt, &rotation[1]);
        orb_damp_vec3(&points[0], goal, halflife, dt, &point[0]);
        orb_spring_vec3(&points[1], goal, spring, dt, &point[1]);
        orb_timed_spring(&points[2], goal, halflife, dt, &point[2]);
        orb_velocity_spring(&points[3], goal, halflife, dt, &point[3]);
        orb_acceleration_spring(&points[4], goal, halflife, dt, &point[4], &point[5]);
        orb_double_spring(&points[5], goal, halflife, dt, &point[6]);
        hash_bytes(hash, number, sizeof number);
        hash_bytes(hash, point, sizeof point);
        hash_bytes(hash, rotation, sizeof rotation);
    }
}

static void run_motion(uint64_t *hash) {
    run_curves(hash);
    run_springs(hash);
}

const hash_part motion_part = {run_motion, 0xa89ca2ef440f3b38U};
