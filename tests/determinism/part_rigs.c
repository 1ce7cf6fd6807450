#include "hash.h"

#include <orbital/follow.h>
#include <orbital/look_at.h>
#include <orbital/orbit.h>

static void run_orbit(uint64_t *hash, random_state *random, orb_axes axes) {
    orb_orbit_def def = orb_orbit_defaults();
    def.axes = axes;
    orb_orbit rig;
    orb_orbit_init(&rig, &def);
    for (int frame = 0; frame < 40; ++frame) {
        const orb_vec3 input = random_point(random, 1);
        orb_vec3 eye = input;
        orb_orbit_turn(&rig, input.x, input.y);
        orb_orbit_dolly(&rig, input.z);
        orb_orbit_place(&rig, input, &eye);
        orb_orbit_set_from(&rig, eye, axes.up);
        hash_vec3(hash, eye);
    }
}

static void run_chase(uint64_t *hash, random_state *random, orb_axes axes, int kind) {
    orb_follow_def placing = orb_follow_defaults();
    placing.axes = axes;
    placing.offset = random_point(random, 5);
    placing.frame = (orb_follow_frame)(kind / 2 % 4);
    placing.turn_halflife = kind % 3 ? 0 : 0.3F;
    placing.axis_halflife.x = kind % 4 == 1 ? 0.4F : 0;
    placing.max_lag = kind % 5 ? 0 : 0.5F;
    placing.halflife = kind % 2 ? 0.2F : 0;
    placing.spring = (orb_spring_def){kind % 2 ? 0 : 2.0F, random_between(random, 0, 2)};
    orb_look_at_def aiming = orb_look_at_defaults();
    aiming.axes = axes;
    aiming.offset = random_point(random, 1);
    aiming.roll = random_between(random, -1, 1);
    aiming.halflife = kind % 4 ? 0.1F : 0;
    aiming.max_turn_rate = (float)(kind % 5);
    orb_follow follow;
    orb_look_at look_at;
    orb_follow_init(&follow, &placing);
    orb_look_at_init(&look_at, &aiming);

    orb_pose target = {{0, 0, 0}, orb_quat_identity()};
    orb_pose eye = target;
    for (int frame = 0; frame < 40; ++frame) {
        const orb_pose before = target;
        target.position = orb_vec3_add(target.position, random_point(random, 0.3F));
        target.rotation = orb_quat_slerp(target.rotation, random_rotation(random), 0.05F);
        if (frame % 16 == 15) {
            orb_follow_warp(&follow, before, target);
            orb_look_at_warp(&look_at, before, target);
        }
        const float dt = random_between(random, 0, 0.04F);
        orb_follow_step(&follow, target, dt, &eye.position);
        orb_look_at_set_center(&look_at, orb_follow_center(&follow));
        orb_look_at_step(&look_at, eye, target, dt, &eye.rotation);
        hash_pose(hash, eye);
    }
}

static void run_rigs(uint64_t *hash) {
    random_state random = {1};
    for (int kind = 0; kind < 30; ++kind) {
        const orb_axes axes = random_axes(&random);
        run_orbit(hash, &random, axes);
        run_chase(hash, &random, axes, kind);
    }
}

const hash_part rigs_part = {run_rigs, 0xb2c9cee7ea7e0ceeU};
