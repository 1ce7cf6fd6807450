#include "hash.h"

#include <orbital/dynamic_orbit.h>
#include <orbital/leading_follow.h>
#include <orbital/track.h>

static void run_damped_rigs(uint64_t *hash, random_state *random, int kind) {
    orb_dynamic_orbit_def orbiting = orb_dynamic_orbit_defaults();
    orbiting.recenter_pitch = kind % 3 == 0;
    orbiting.home_pitch = 0.3F;
    orb_leading_follow_def leading = orb_leading_follow_defaults();
    orbiting.orbit.axes = leading.axes = random_axes(random);
    orbiting.shape = leading.shape = (orb_blend_shape)(kind % 3);
    orbiting.recenter = leading.recenter = kind % 2;
    orbiting.recenter_delay = 0.05F;
    orbiting.ring_count = kind % 4 < 2 ? 3 : 0;
    for (int i = 0; i < 3; ++i) {
        orbiting.rings[i] = (orb_ring){(float)i, random_between(random, 1, 5)};
    }
    orb_dynamic_orbit orbit;
    orb_leading_follow follow;
    orb_dynamic_orbit_init(&orbit, &orbiting);
    orb_leading_follow_init(&follow, &leading);

    orb_pose target = {{0, 0, 0}, orb_quat_identity()};
    for (int frame = 0; frame < 40; ++frame) {
        const orb_pose before = target;
        const orb_vec3 input = random_point(random, 1);
        target.position = orb_vec3_add(target.position, input);
        target.rotation = orb_quat_slerp(target.rotation, random_rotation(random), 0.1F);
        if (frame % 8 == 1) {
            orb_dynamic_orbit_turn(&orbit, input.x * 6, input.y);
            orb_dynamic_orbit_dolly(&orbit, input.z);
        } else if (frame == 15) {
            orb_dynamic_orbit_warp(&orbit, before, target);
            orb_leading_follow_warp(&follow, before, target);
        } else if (frame == 30) {
            orb_dynamic_orbit_inherit(&orbit, input, target.position);
            orb_leading_follow_inherit(&follow, input, target.position);
        }
        const float dt = random_between(random, 0, 0.04F);
        orb_vec3 eyes[2] = {input, input};
        orb_dynamic_orbit_step(&orbit, target, dt, &eyes[0]);
        orb_leading_follow_step(&follow, target, dt, &eyes[1]);
        hash_bytes(hash, eyes, sizeof eyes);
    }
}

static void run_track(uint64_t *hash, random_state *random, bool closed) {
    orb_vec3 points[6];
    for (int i = 0; i < 6; ++i) {
        points[i] = random_point(random, 10);
    }
    orb_track rig;
    orb_track_init(&rig, &(orb_track_def){points, 6, closed, 0, 0.2F, random_below(random, 2)});
    for (int i = 0; i < 10; ++i) {
        orb_vec3 position = points[0];
        double progress = 0;
        orb_track_nearest(&rig, random_point(random, 10), &position, &progress);
        hash_vec3(hash, position);
        orb_track_set_progress(&rig, progress + 0.1);
        orb_track_place(&rig, &position);
        hash_vec3(hash, position);
        orb_track_step(&rig, random_point(random, 10), 0.03F, &position);
        hash_vec3(hash, position);
    }
}

static void run_arc_rigs(uint64_t *hash) {
    random_state random = {1};
    for (int kind = 0; kind < 24; ++kind) {
        run_damped_rigs(hash, &random, kind);
        run_track(hash, &random, kind % 2);
    }
}

const hash_part arc_rigs_part = {run_arc_rigs, 0x8e4615a3ac07afb3U};
