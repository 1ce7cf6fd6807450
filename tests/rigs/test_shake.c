#include "support/check.h"

#include <orbital/shake.h>

static const orb_pose still = {{0, 0, 0}, {0, 0, 0, 1}};

static orb_shake new_shake(float trauma, orb_axes axes) {
    orb_shake_def def = orb_shake_defaults();
    def.angle = 0.05F;
    def.trauma = trauma;
    def.axes = axes;
    orb_shake rig;
    assert_ok(orb_shake_init(&rig, &def));
    return rig;
}

static orb_pose shaken(orb_shake *rig, orb_pose pose, float dt) {
    assert_ok(orb_shake_step(rig, pose, dt, &pose));
    return pose;
}

TEST(it_is_the_same_at_any_frame_rate_and_under_any_axes) {
    const orb_axes gltf = orb_axes_gltf();
    const orb_impulse impulse = orb_impulse_defaults();
    for (int preset = 0; preset < preset_count; ++preset) {
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)preset);
        orb_shake slow = new_shake(0.3F, gltf);
        orb_shake fast = new_shake(0.3F, axes);
        assert_ok(orb_shake_add_impulse(&slow, &impulse));
        assert_ok(orb_shake_add_impulse(&fast, &impulse));
        for (int i = 0; i < 60; ++i) {
            const orb_pose expected =
                orb_axes_convert_pose(shaken(&slow, still, 1.0F / 30), &gltf, &axes);
            orb_pose pose;
            for (int k = 0; k < 7; ++k) {
                pose = shaken(&fast, orb_axes_convert_pose(still, &gltf, &axes), 1.0F / 210);
            }
            assert_vec3_near(pose.position, expected.position, 1e-6);
            assert_rotation_near(pose.rotation, expected.rotation, 2e-6);
        }
    }
}

TEST(after_a_week_it_is_smooth_bounded_and_centred) {
    orb_shake rig = new_shake(1, orb_axes_gltf());
    orb_vec3 last = shaken(&rig, still, 7 * 24 * 3600).position;
    orb_vec3 sum = vec3(0, 0, 0);
    float furthest = 0;
    const int steps = 100000;
    for (int i = 0; i < steps; ++i) {
        const orb_pose pose = shaken(&rig, still, 0.002F);
        // A spline of values in -1..1 changes by at most 1.5 a knot, and 20 knots pass a second.
        const float moved = distance_between(pose.position, last);
        assert_true(moved > 0 && moved <= 0.1 * 1.5 * 20 * 0.002);
        assert_rotation_near(pose.rotation, still.rotation, 0.05);
        furthest = fmaxf(furthest, orb_vec3_length(pose.position));
        sum = orb_vec3_add(sum, pose.position);
        last = pose.position;
    }
    assert_true(furthest > 0.07 && furthest <= 0.1);
    assert_at_most(orb_vec3_length(sum) / (float)steps, 0.002);
}

TEST(an_impulse_fades_with_time_and_distance_to_the_very_input) {
    orb_shake full = new_shake(1, orb_axes_gltf());
    orb_shake rig = new_shake(0, orb_axes_gltf());
    const orb_impulse impulse = {.trauma = 1, .duration = 2, .position = {5, 0, 0}, .reach = 20};
    assert_ok(orb_shake_add_impulse(&rig, &impulse));
    for (int i = 1; i < 8; ++i) {
        const float trauma = 0.75F * (1 - (float)i / 8);
        assert_vec3_near(shaken(&rig, still, 0.25F).position,
                         orb_vec3_scale(shaken(&full, still, 0.25F).position, trauma * trauma),
                         1e-7);
        assert_false(orb_shake_at_rest(&rig));
    }
    const orb_pose beyond = {{-15, -0.0F, 3}, {0.5F, 0.5F, 0.5F, 0.5F}};
    orb_pose pose = shaken(&rig, beyond, 0);
    assert_same_bits(pose, beyond);
    pose = shaken(&rig, still, 0.25F);
    assert_same_bits(pose, still);
    assert_true(orb_shake_at_rest(&rig));
}

TEST(too_many_impulses_lose_the_weakest) {
    orb_shake many = new_shake(0, orb_axes_gltf());
    orb_shake few = many;
    orb_impulse impulse = orb_impulse_defaults();
    for (int i = 0; i < 40; ++i) {
        impulse.trauma = i % 5 == 3 ? 0.1F : 0.01F;
        assert_ok(orb_shake_add_impulse(&many, &impulse));
    }
    impulse.trauma = 0.8F;
    assert_ok(orb_shake_add_impulse(&few, &impulse));
    assert_vec3_near(shaken(&many, still, 0.1F).position, shaken(&few, still, 0.1F).position, 1e-7);
}

TEST(a_new_frequency_does_not_jump_and_a_new_seed_does) {
    orb_shake rig = new_shake(1, orb_axes_gltf());
    const orb_vec3 before = shaken(&rig, still, 100).position;
    orb_shake_def def = orb_shake_get_def(&rig);
    def.frequency = 3;
    assert_ok(orb_shake_set(&rig, &def));
    assert_vec3_near(shaken(&rig, still, 0).position, before, 0);
    def.seed = 1;
    assert_ok(orb_shake_set(&rig, &def));
    assert_at_least(distance_between(shaken(&rig, still, 0).position, before), 0.001);
}

TEST(bad_input_changes_nothing) {
    orb_shake rig = new_shake(0, orb_axes_gltf());
    orb_impulse impulse = orb_impulse_defaults();
    impulse.duration = 0;
    assert_int_equal(orb_shake_add_impulse(&rig, &impulse), ORB_ERROR_OUT_OF_RANGE);
    orb_shake_def def = orb_shake_defaults();
    def.trauma = 2;
    assert_int_equal(orb_shake_set(&rig, &def), ORB_ERROR_OUT_OF_RANGE);
    orb_pose pose = still;
    const orb_pose lost = {{NAN, 0, 0}, {0, 0, 0, 1}};
    assert_int_equal(orb_shake_step(&rig, lost, 1, &pose), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_shake_step(&rig, still, -1, &pose), ORB_ERROR_OUT_OF_RANGE);
    assert_same_bits(pose, still);
    assert_int_equal(orb_shake_skipped_steps(&rig), 1);
    assert_true(orb_shake_at_rest(&rig));
}

RUN_TESTS(cmocka_unit_test(it_is_the_same_at_any_frame_rate_and_under_any_axes),
          cmocka_unit_test(after_a_week_it_is_smooth_bounded_and_centred),
          cmocka_unit_test(an_impulse_fades_with_time_and_distance_to_the_very_input),
          cmocka_unit_test(too_many_impulses_lose_the_weakest),
          cmocka_unit_test(a_new_frequency_does_not_jump_and_a_new_seed_does),
          cmocka_unit_test(bad_input_changes_nothing))
