// What rigs that are alike do alike.
#include "support/check.h"

#include <orbital/orbital.h>
#include <stdlib.h>

static const orb_pose origin = {{0, 0, 0}, {0, 0, 0, 1}};

TEST(every_rig_with_angles_clamps_and_counts_as_the_orbit_does) {
    orb_dynamic_orbit_def dynamic_def = orb_dynamic_orbit_defaults();
    orb_pan_tilt_def look_def = orb_pan_tilt_defaults();
    dynamic_def.orbit.max_pitch = look_def.max_pitch = 1;
    dynamic_def.orbit.max_yaw = look_def.max_yaw = 2;
    orb_dynamic_orbit dynamic;
    orb_pan_tilt look;
    assert_ok(orb_dynamic_orbit_init(&dynamic, &dynamic_def));
    assert_ok(orb_pan_tilt_init(&look, &look_def));

    assert_ok(orb_dynamic_orbit_set_pitch(&dynamic, 1.5F));
    assert_ok(orb_dynamic_orbit_turn(&dynamic, 0, 1));
    assert_ok(orb_dynamic_orbit_set_yaw(&dynamic, 3));
    assert_ok(orb_dynamic_orbit_dolly(&dynamic, 3));
    assert_int_equal(orb_dynamic_orbit_set_yaw(&dynamic, NAN), ORB_ERROR_NOT_FINITE);
    orb_vec3 eye;
    assert_ok(orb_dynamic_orbit_step(&dynamic, origin, 0, &eye));
    assert_near(eye.y, 4 * sin(1), 1e-6);
    assert_near(orb_dynamic_orbit_yaw(&dynamic), 2, 0);
    assert_near(orb_dynamic_orbit_pitch(&dynamic), 1, 0);
    assert_near(orb_dynamic_orbit_get_def(&dynamic).orbit.distance, 4, 0);
    assert_int_equal(orb_dynamic_orbit_pitch_limit_hits(&dynamic), 2);

    assert_ok(orb_pan_tilt_set_pitch(&look, 1.5F));
    assert_ok(orb_pan_tilt_turn(&look, 0, 1));
    assert_ok(orb_pan_tilt_set_yaw(&look, 3));
    assert_near(orb_pan_tilt_yaw(&look), 2, 0);
    assert_near(orb_pan_tilt_pitch(&look), 1, 0);
    look_def.pitch = 1.5F;
    assert_ok(orb_pan_tilt_steer(&look, &look_def));
    assert_int_equal(orb_pan_tilt_pitch_limit_hits(&look), 2);
}

TEST(rigid_rigs_take_a_warp_and_refuse_a_bad_one) {
    const orb_pose lost = {{NAN, 0, 0}, {0, 0, 0, 1}};
    for (int bad = 0; bad < 2; ++bad) {
        const orb_pose to = bad ? lost : origin;
        const orb_status wanted = bad ? ORB_ERROR_NOT_FINITE : ORB_OK;
        assert_int_equal(orb_orbit_warp(&(orb_orbit){0}, origin, to), wanted);
        assert_int_equal(orb_pan_tilt_warp(&(orb_pan_tilt){0}, origin, to), wanted);
        assert_int_equal(orb_track_warp(&(orb_track){0}, origin, to), wanted);
    }
}

TEST(a_track_of_zeros_is_refused) {
    orb_track track = {0};
    const orb_track_def def = orb_track_defaults();
    orb_vec3 point;
    assert_int_equal(orb_track_init(&track, &def), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_track_set(&track, &def), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_track_set_progress(&track, 0.5), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_track_place(&track, &point), ORB_ERROR_DEGENERATE);
    assert_int_equal(orb_track_nearest(&track, origin.position, &point, NULL),
                     ORB_ERROR_DEGENERATE);
    assert_near(orb_track_get_def(&track).progress, 0, 0);
}

TEST(any_rig_of_zeros_refuses_to_step_or_gives_a_finite_place) {
    const orb_axes axes = orb_axes_gltf();
    const orb_step_target target = {ORB_PRESENCE_THERE, {{1, 2, 3}, {0, 0, 0, 1}}, 1};
    const orb_step step = {0.1F, &axes, target, &target, 1, {{0, 0, 0}, true}, &(orb_caster){0}};
    for (size_t i = 0; orb_builtin_type_at(i); ++i) {
        const orb_component_type *type = orb_builtin_type_at(i);
        void *rig = type->init && type->apply ? calloc(1, type->size) : NULL;
        for (int frame = 0; rig && frame < 3; ++frame) {
            orb_step_result result = {origin, orb_lens_defaults()};
            if (type->apply(rig, &step, &result)) {
                assert_at_most(orb_vec3_length(result.pose.position), FLT_MAX);
            }
        }
        free(rig);
    }
}

TEST(a_warp_that_overflows_a_director_s_pivot_is_refused) {
    orb_camera_slot slot;
    orb_director_def def = orb_director_defaults();
    def.cameras = &slot;
    def.camera_capacity = 1;
    orb_director director;
    orb_director_output output;
    orb_view view = orb_view_defaults();
    view.pivot = (orb_pivot){{3e38F, 0, 0}, true};
    assert_ok(orb_director_init(&director, &def));
    assert_ok(orb_director_add_camera(&director, 0, 0));
    assert_ok(orb_director_set_view(&director, 0, &view));
    assert_ok(orb_director_step(&director, 0, &output));
    orb_director before;
    memcpy(&before, &director, sizeof before);
    assert_int_equal(orb_director_warp(&director, origin, (orb_pose){{1e38F, 0, 0}, {0, 0, 0, 1}}),
                     ORB_ERROR_NOT_FINITE);
    assert_same_bits(before, director);
}

RUN_TESTS(cmocka_unit_test(every_rig_with_angles_clamps_and_counts_as_the_orbit_does),
          cmocka_unit_test(rigid_rigs_take_a_warp_and_refuse_a_bad_one),
          cmocka_unit_test(a_track_of_zeros_is_refused),
          cmocka_unit_test(any_rig_of_zeros_refuses_to_step_or_gives_a_finite_place),
          cmocka_unit_test(a_warp_that_overflows_a_director_s_pivot_is_refused))
