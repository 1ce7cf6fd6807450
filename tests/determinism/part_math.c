#include "hash.h"

#include <orbital/axes.h>

static void run_math(uint64_t *hash) {
    random_state random = {1};
    for (int i = 0; i < 2000; ++i) {
        const orb_vec3 v = random_point(&random, 100);
        const orb_quat a = random_rotation(&random);
        const orb_quat b = random_rotation(&random);
        const orb_axes axes = random_axes(&random);
        orb_quat look = a;
        orb_look_rotation(v, axes.up, &axes, &look);
        hash_float(hash, orb_sin(v.x));
        hash_float(hash, orb_cos(v.x));
        hash_float(hash, orb_atan2(v.y, v.z));
        hash_float(hash, orb_exp2(v.z));
        hash_float(hash, orb_angle_blend(v.x, v.y, a.x));
        hash_vec3(hash, orb_quat_rotate(a, v));
        hash_quat(hash, orb_quat_mul(a, b));
        hash_quat(hash, orb_quat_slerp(a, b, a.y));
        hash_quat(hash, look);
        hash_quat(hash, orb_rotation_from_angles((double)v.x, a.x, b.x, &axes));
    }
}

const hash_part math_part = {run_math, 0xdb12bbd3c5ca5fd1U};
