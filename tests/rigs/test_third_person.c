// The plain struct. tests/world has the rest.
#include "chase.h"

#include <orbital/third_person.h>
#include <orbital/volume.h>

static orb_view step(orb_third_person *rig, orb_vec3 target, float dt) {
    orb_view view = orb_view_defaults();
    assert_ok(orb_third_person_step(rig, target, NULL, dt, dt, &view));
    return view;
}

static orb_third_person rig_of(orb_third_person_def def) {
    orb_third_person rig;
    assert_ok(orb_third_person_init(&rig, &def));
    return rig;
}

TEST(it_stands_behind_and_beside_the_pivot_and_faces_along_the_look) {
    orb_third_person_def def = orb_third_person_defaults();
    def.shoulder = (orb_vec2){0.5F, 0.25F};
    def.offset.y = 1.5F;
    orb_third_person rig = rig_of(def);
    step(&rig, vec3(10, 0, 0), 0);
    assert_ok(orb_third_person_turn(&rig, degrees(90), 0));
    const orb_view view = step(&rig, vec3(10, 0, 0), 0);
    assert_vec3_near(view.pose.position, vec3(14, 1.75, -0.5), 1e-5);
    assert_rotation_near(view.pose.rotation, yawed(ORB_PI / 2), 1e-6);
    assert_vec3_near(view.pivot.point, vec3(10, 1.5, 0), 0);

    assert_ok(orb_third_person_turn(&rig, 0, 9));
    assert_near(orb_third_person_get_def(&rig).pitch, degrees(85), 0);
    assert_int_equal(orb_third_person_turn(&rig, NAN, 0), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_third_person_lock_on(&rig, vec3(NAN, 0, 0)), ORB_ERROR_NOT_FINITE);
}

TEST(level_and_vertical_lags_are_separate_and_first_person_has_none) {
    orb_third_person_def def = orb_third_person_defaults();
    orb_third_person behind = rig_of(def);
    def.distance = 0;
    orb_third_person eyes = rig_of(def);
    for (int frame = 0; frame <= 180; ++frame) {
        const orb_vec3 target = vec3(frame / 60.0, frame / 60.0, 0);
        const orb_vec3 lag = orb_vec3_sub(target, step(&behind, target, frame_time).pose.position);
        assert_vec3_near(step(&eyes, target, frame_time).pose.position, target, 0);
        if (frame == 180) {
            assert_vec3_near(lag, vec3(0.05 / log(2), 0.1 / log(2), -4), 1e-4);
        }
    }
}

TEST(a_fall_of_any_speed_leaves_the_hero_in_the_picture) {
    orb_third_person rig = rig_of(orb_third_person_defaults());
    for (int frame = 0; frame < 120; ++frame) {
        const orb_vec3 target = vec3(0, -frame * frame / 30.0, 0);
        const orb_view view = step(&rig, target, frame_time);
        orb_vec2 at;
        assert_ok(orb_view_to_screen(&view, target, NULL, &at, NULL));
        assert_at_most(fabsf(at.y), 0.41);
    }
}

// Runs, locks on to a foe who circles, lets go, is turned, and changes its distance.
static orb_pose played(orb_axes axes, float scale, int rate) {
    const orb_axes gltf = orb_axes_gltf();
    orb_third_person_def def = orb_third_person_defaults();
    def.axes = axes;
    def.distance *= scale;
    def.shoulder = (orb_vec2){0.5F * scale, 0.2F * scale};
    def.turn_halflife = 0.05F;
    orb_third_person rig = rig_of(def);
    orb_view view = orb_view_defaults();
    for (int frame = 0; frame <= 3 * rate; ++frame) {
        const double time = frame / (double)rate;
        const orb_vec3 hero = orb_vec3_scale(vec3(0, 0, -4 * time), scale);
        const orb_vec3 foe = orb_vec3_scale(vec3(3 * time - 3, 2, -8), scale);
        if (frame <= 2 * rate) {
            assert_ok(orb_third_person_lock_on(&rig, orb_axes_convert_point(foe, &gltf, &axes)));
        } else {
            orb_third_person_unlock(&rig);
            assert_ok(orb_third_person_turn(&rig, 1 / (float)rate, 0.2F / (float)rate));
            assert_ok(orb_third_person_dolly(&rig, -scale / (float)rate));
        }
        const float dt = frame == 0 ? 0 : 1 / (float)rate;
        assert_ok(orb_third_person_step(&rig, orb_axes_convert_point(hero, &gltf, &axes), NULL, dt,
                                        dt, &view));
    }
    orb_pose pose = orb_axes_convert_pose(view.pose, &axes, &gltf);
    pose.position = orb_vec3_scale(pose.position, 1 / scale);
    return pose;
}

TEST(the_picture_is_the_same_under_any_axes_scale_and_frame_rate) {
    const orb_pose plain = played(orb_axes_gltf(), 1, 240);
    for (int preset = 0; preset < preset_count; ++preset) {
        const orb_pose other = played(orb_axes_from_preset((orb_axes_preset)preset),
                                      preset % 2 ? 100 : 0.01F, preset < 3 ? 30 : 60);
        assert_vec3_near(other.position, plain.position, 1e-3);
        assert_rotation_near(other.rotation, plain.rotation, 3e-4);
    }
}

TEST(it_takes_over_with_the_same_thing_under_the_crosshair) {
    const orb_volume wall = {.min = {-9, -9, -6}, .max = {9, 9, -5}};
    const orb_volume_list scene = {&wall, 1};
    const orb_caster caster = orb_volume_caster(&scene);
    orb_third_person_def def = orb_third_person_defaults();
    orb_third_person exploring = rig_of(def);
    def.shoulder.x = 1;
    orb_third_person aiming = rig_of(def);
    const orb_view before = step(&exploring, vec3(0, 0, 0), 0);
    assert_ok(orb_third_person_inherit(&aiming, &before, vec3(0, 0, 0), &caster));
    assert_near(orb_third_person_get_def(&aiming).yaw, asin(1.0 / 5), 1e-5);
    assert_ok(orb_third_person_inherit(&aiming, &before, vec3(0, 0, 0), NULL));
    assert_near(orb_third_person_get_def(&aiming).yaw, 0, 1e-6);
}

RUN_TESTS(cmocka_unit_test(it_stands_behind_and_beside_the_pivot_and_faces_along_the_look),
          cmocka_unit_test(level_and_vertical_lags_are_separate_and_first_person_has_none),
          cmocka_unit_test(a_fall_of_any_speed_leaves_the_hero_in_the_picture),
          cmocka_unit_test(the_picture_is_the_same_under_any_axes_scale_and_frame_rate),
          cmocka_unit_test(it_takes_over_with_the_same_thing_under_the_crosshair))
