// What the dynamic orbit, the leading follow and the composer all promise, through their adapters.
#include "chase.h"

#include <orbital/component.h>
#include <orbital/composer.h>
#include <orbital/dynamic_orbit.h>
#include <orbital/leading_follow.h>

extern const orb_component_type orb_dynamic_orbit_component, orb_leading_follow_component,
    orb_composer_component;

enum { kind_count = 4 };
static const float longest_halflife = 0.2F;

typedef union any_rig {
    orb_dynamic_orbit orbit;
    orb_leading_follow follow;
    orb_composer composer;
} any_rig;

// Something that places, and then a composer. It takes and gives poses in glTF's axes and metres.
typedef struct camera {
    const orb_component_type *types[2];
    any_rig rigs[2];
    orb_axes axes;
    float scale;
} camera;

static camera camera_of(int kind, orb_axes axes, float scale) {
    camera c = {
        {&orb_dynamic_orbit_component, &orb_composer_component}, .axes = axes, .scale = scale};
    if (kind & 1) {
        const orb_leading_follow_def def = {
            2 * scale, 5 * scale, scale, 0.2F, ORB_BLEND_CYLINDRICAL, kind & 2, 0.2F, axes};
        c.types[0] = &orb_leading_follow_component;
        assert_ok(orb_leading_follow_init(&c.rigs[0].follow, &def));
    } else {
        orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
        def.orbit.axes = axes;
        def.orbit.pitch = 0.4F;
        def.orbit.distance = 5 * scale;
        memcpy(def.rings, (orb_ring[]){{0, 1}, {0.5F, 2}, {1, 1}}, sizeof def.rings);
        def.ring_count = kind & 2 ? 3 : 0;
        def.recenter = kind & 2;
        def.recenter_delay = def.recenter_halflife = 0.1F;
        assert_ok(orb_dynamic_orbit_init(&c.rigs[0].orbit, &def));
    }
    const orb_composer_def aim = {{0.2F, 0.1F}, {0.05F, 0.05F}, {0.5F, 0.5F}, 0.2F,
                                  0.2F,         0.1F,           .axes = axes};
    assert_ok(orb_composer_init(&c.rigs[1].composer, &aim));
    return c;
}

static bool try_step(camera *c, orb_pose target, float dt, orb_pose *pose) {
    const orb_axes gltf = orb_axes_gltf();
    // A target is not a camera: it faces `forward` when it is not rotated.
    orb_axes body = c->axes;
    body.camera_up = body.up;
    body.camera_forward = body.forward;
    target.position = orb_vec3_scale(target.position, c->scale);
    const orb_step given = {
        dt, &c->axes, {ORB_PRESENCE_THERE, orb_axes_convert_pose(target, &gltf, &body)}};
    orb_step_result result = {pose_at(0, 0, 0), orb_lens_defaults()};
    const bool placed = c->types[0]->apply(&c->rigs[0], &given, &result);
    const bool aimed = c->types[1]->apply(&c->rigs[1], &given, &result);
    *pose = orb_axes_convert_pose(result.pose, &c->axes, &gltf);
    pose->position = orb_vec3_scale(pose->position, 1 / c->scale);
    return placed && aimed;
}

static orb_pose step(camera *c, orb_pose target, float dt) {
    orb_pose pose;
    assert_true(try_step(c, target, dt, &pose));
    return pose;
}

static camera running(int kind, orb_axes axes, float scale) {
    camera c = camera_of(kind, axes, scale);
    for (int frame = -120; frame <= 0; ++frame) {
        step(&c, runner(8, frame / 60.0), frame_time);
    }
    return c;
}

static void assert_pose_near(orb_pose a, orb_pose b, double tolerance) {
    assert_vec3_near(a.position, b.position, 5 * tolerance);
    assert_rotation_near(a.rotation, b.rotation, tolerance);
}

TEST(the_picture_is_the_same_under_any_axes_and_scale) {
    random_state random = {1};
    for (int i = 0; i < kind_count * (preset_count + 1); ++i) {
        const int preset = i / kind_count;
        const orb_axes axes = preset < preset_count ? orb_axes_from_preset((orb_axes_preset)preset)
                                                    : random_axes(&random);
        camera plain = running(i % kind_count, orb_axes_gltf(), 1);
        camera other = running(i % kind_count, axes, preset % 2 ? 0.001F : 1000);
        assert_pose_near(step(&plain, runner(8, 0.1), 0.1F), step(&other, runner(8, 0.1), 0.1F),
                         1e-4);
    }
}

TEST(a_warp_carries_the_whole_picture_through_a_portal) {
    const orb_pose portal = {vec3(100, 7, -40), yawed(2.5)};
    for (int kind = 0; kind < kind_count; ++kind) {
        camera stayed = running(kind, orb_axes_gltf(), 1);
        camera warped = stayed;
        for (int i = 0; i < 2; ++i) {
            warped.types[i]->warp(&warped.rigs[i], pose_at(0, 0, 0), portal);
        }
        // A step of no time shows the aim where the eye has gone, as a world does.
        for (int frame = 0; frame < 30; ++frame) {
            const float dt = frame == 0 ? 0 : frame_time;
            const orb_pose target = runner(8, frame / 60.0);
            const orb_pose here = step(&stayed, target, dt);
            const orb_pose moved = {pose_point(portal, target.position),
                                    orb_quat_mul(portal.rotation, target.rotation)};
            assert_pose_near(step(&warped, moved, dt),
                             (orb_pose){pose_point(portal, here.position),
                                        orb_quat_mul(portal.rotation, here.rotation)},
                             1e-4);
        }
    }
}

TEST(a_reset_lands_at_once_even_when_paused) {
    for (int kind = 0; kind < 2; ++kind) {
        camera used = running(kind, orb_axes_gltf(), 1);
        camera fresh = camera_of(kind, orb_axes_gltf(), 1);
        used.types[0]->reset(&used.rigs[0]);
        used.types[1]->reset(&used.rigs[1]);
        assert_pose_near(step(&used, pose_at(50, 3, 9), 0), step(&fresh, pose_at(50, 3, 9), 0), 0);
    }
}

TEST(each_rests_within_twenty_half_lives_of_the_one_before_and_stays) {
    for (int kind = 0; kind < kind_count; ++kind) {
        camera c = running(kind, orb_axes_gltf(), 1);
        assert_false(c.types[0]->at_rest(&c.rigs[0]) || c.types[1]->at_rest(&c.rigs[1]));
        orb_pose pose = pose_at(0, 0, 0);
        for (int i = 0; i < 2; ++i) {

            for (int frame = 0; (float)frame * frame_time < 20 * longest_halflife; ++frame) {
                pose = step(&c, runner(8, 0), frame_time);
            }
            assert_true(c.types[i]->at_rest(&c.rigs[i]));
        }
        const orb_pose later = step(&c, runner(8, 0), 100);
        assert_same_bits(later, pose);
        assert_true(c.types[0]->at_rest(&c.rigs[0]) && c.types[1]->at_rest(&c.rigs[1]));
    }
}

TEST(settings_and_state_resume_bit_for_bit_and_a_bad_step_leaves_no_mark) {
    for (int kind = 0; kind < kind_count; ++kind) {
        camera original = running(kind, orb_axes_gltf(), 1);
        camera resumed = original;
        for (int i = 0; i < 2; ++i) {
            const orb_component_type *type = original.types[i];
            any_rig def;
            type->warp(&original.rigs[i], pose_at(0, 0, 0),
                       (orb_pose){vec3(0.1, 0, 0), yawed(0.1)});
            type->get_def(&original.rigs[i], &def);
            assert_ok(type->init(&resumed.rigs[i], &def));
            copy_state(type->state(), &resumed.rigs[i], &original.rigs[i]);
        }
        orb_pose actual;
        assert_false(try_step(&resumed, pose_at(NAN, 0, 0), frame_time, &actual));
        assert_false(try_step(&resumed, pose_at(1, 0, 0), -1, &actual));
        assert_int_equal(orb_composer_skipped_steps(&resumed.rigs[1].composer), 1);
        assert_int_equal(kind & 1 ? orb_leading_follow_skipped_steps(&resumed.rigs[0].follow)
                                  : orb_dynamic_orbit_skipped_steps(&resumed.rigs[0].orbit),
                         1);
        for (int frame = 1; frame < 60; ++frame) {
            const orb_pose expected = step(&original, runner(8, frame / 60.0), frame_time);
            actual = step(&resumed, runner(8, frame / 60.0), frame_time);
            assert_same_bits(actual, expected);
        }
    }
}

TEST(any_finite_state_gives_finite_results_and_finite_state) {
    random_state random = {2};
    for (int trial = 0; trial < 8000; ++trial) {
        camera c = camera_of(trial % kind_count, orb_axes_gltf(), 1);
        const int i = trial / kind_count % 2;
        scramble_state(c.types[i]->state(), &c.rigs[i], &random);
        if (c.types[i] == &orb_dynamic_orbit_component) {
            c.rigs[i].orbit.def.orbit.pitch = 0; // the state's check refuses what is past a limit
            c.rigs[i].orbit.def.orbit.distance = 5;
        }
        for (int frame = 0; frame < 2; ++frame) {
            const orb_pose pose = step(&c, runner(8, frame), trial % 3 ? frame_time : 0);
            assert_true(isfinite(orb_vec3_dot(pose.position, vec3(0, 0, 0)) + pose.rotation.w));
            assert_ok(orb_table_check(c.types[i]->state(), &c.rigs[i], NULL));
        }
    }
}

RUN_TESTS(cmocka_unit_test(the_picture_is_the_same_under_any_axes_and_scale),
          cmocka_unit_test(a_warp_carries_the_whole_picture_through_a_portal),
          cmocka_unit_test(a_reset_lands_at_once_even_when_paused),
          cmocka_unit_test(each_rests_within_twenty_half_lives_of_the_one_before_and_stays),
          cmocka_unit_test(settings_and_state_resume_bit_for_bit_and_a_bad_step_leaves_no_mark),
          cmocka_unit_test(any_finite_state_gives_finite_results_and_finite_state))
