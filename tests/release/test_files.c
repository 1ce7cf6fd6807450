// Files that a release saved or shipped, each beside the path that it went on to play.
#include "shot/shots.h"

#include <stdlib.h>

#define SAVE_OF(release, name) ORBITAL_ROOT "/tests/shot/samples/" release "/" name
#define SAVE(name) SAVE_OF("0.1.0", name)
#define SHIPPED(name) ORBITAL_ROOT "/tests/release/0.1.0/" name

static const float step_time = 1.0F / 60;
static const double tenth_of_a_millimetre = 1e-4, angle_tolerance = 1e-4;

static FILE *open_past_heading(const char *path) {
    FILE *file = fopen(path, "r");
    char heading[256];
    assert_non_null(file);
    assert_non_null(fgets(heading, sizeof heading, file));
    return file;
}

// Reads the first `count` columns of the next row. False at the end of the file.
static bool read_row(FILE *file, double *columns, int count) {
    char line[256];
    if (!fgets(line, sizeof line, file)) {
        return false;
    }
    char *next = line;
    for (int i = 0; i < count; ++i) {
        columns[i] = strtod(next, &next);
        ++next;
    }
    return true;
}

// `pose` is a position and a quaternion.
static void assert_shows(const orb_world *world, uint32_t channel, const double *pose, double fov) {
    orb_channel_output output;
    assert_ok(orb_world_get_output(world, channel, &output));
    const orb_quat rotation = {(float)pose[3], (float)pose[4], (float)pose[5], (float)pose[6]};
    // The release's lock-on cut across the arc, which in its one save is a matter of millimetres.
    const bool locks_on = strcmp(orb_node_name(world, output.live), "lock") == 0;
    assert_vec3_near(output.view.pose.position, vec3(pose[0], pose[1], pose[2]),
                     locks_on ? 5e-3 : tenth_of_a_millimetre);
    if (!output.blending) {
        assert_rotation_near(output.view.pose.rotation, rotation, angle_tolerance);
        assert_near(output.view.lens.fov, fov, angle_tolerance);
        return;
    }
    // In a blend, the release rolled on a sphere and let its subject change size. So the line of
    // sight must be the same, and the horizon no less level. tests/picture/ holds the lens.
    const orb_axes axes = orb_world_get_def(world).axes;
    const orb_vec3 side = orb_vec3_cross(axes.camera_forward, axes.camera_up);
    const orb_quat shown = output.view.pose.rotation;
    assert_vec3_near(orb_quat_rotate(shown, axes.camera_forward),
                     orb_quat_rotate(rotation, axes.camera_forward), angle_tolerance);
    assert_at_most(fabsf(orb_vec3_dot(orb_quat_rotate(shown, side), axes.up)),
                   fabsf(orb_vec3_dot(orb_quat_rotate(rotation, side), axes.up)) + angle_tolerance);
}

static void step_shot(orb_shot *shot) { assert_ok(orb_shot_step(shot, step_time)); }

static void advance_world(orb_shot *shot) {
    assert_ok(orb_world_advance(orb_shot_world(shot), step_time, NULL, NULL));
}

// Compares two seconds of every channel, from step `first` on. Destroys the shot.
static void assert_carries_on(orb_shot *shot, const char *path, void (*step)(orb_shot *),
                              int first) {
    FILE *file = open_past_heading(path);
    int steps = 0;
    for (double row[10]; read_row(file, row, 10);) {
        for (; steps < row[0]; ++steps) {
            step(shot);
        }
        if (steps >= first) {
            assert_shows(orb_shot_world(shot), (uint32_t)row[1], &row[2], row[9]);
        }
    }
    assert_int_equal(steps, 120);
    fclose(file);
    orb_shot_destroy(shot);
}

static orb_shot *load_whole(const char *path) {
    orb_load_def def = keeping_messages();
    orb_shot *shot = NULL;
    const orb_status status = orb_shot_load_file(path, &def, &shot);
    assert_string_equal(messages, "");
    assert_ok(status);
    return shot;
}

#define assert_resumes(name, step)                                                                 \
    assert_carries_on(load_whole(SAVE(name ".json")), SAVE(name ".csv"), step, 0)

TEST(a_save_in_an_interrupted_blend_with_influences_and_an_impulse_carries_on) {
    assert_resumes("interrupted", step_shot);
}

TEST(a_save_between_a_teleport_and_its_step_carries_on) { assert_resumes("warp", step_shot); }

TEST(a_save_with_every_type_in_motion_carries_on) { assert_resumes("damping", step_shot); }

TEST(a_save_in_a_blend_that_a_wall_holds_in_carries_on) { assert_resumes("guard", step_shot); }

TEST(a_save_with_an_order_a_parting_rule_and_a_cut_to_come_carries_on) {
    assert_resumes("pending", step_shot);
}

TEST(a_save_of_a_shot_that_was_added_to_carries_on) { assert_resumes("whole-steps", step_shot); }

TEST(a_save_between_two_fixed_steps_carries_on) { assert_resumes("fixed-steps", advance_world); }

#define assert_sample_resumes(name)                                                                \
    assert_carries_on(load_whole(SAVE_OF("0.2.0", name ".json")), SAVE_OF("0.2.0", name ".csv"),   \
                      step_shot, 0)

TEST(saves_of_rooms_zones_moving_frames_and_lenses_carry_on) {
    assert_sample_resumes("platformer");
    assert_sample_resumes("house");
    assert_sample_resumes("race-loop");
    assert_sample_resumes("roadside");
    assert_sample_resumes("planet");
    assert_sample_resumes("fly-through");
    assert_sample_resumes("focus-pull");
}

TEST(a_save_in_mid_blend_carries_on) { assert_sample_resumes("mid-blend"); }

TEST(a_save_in_an_interrupted_blend_with_shake_carries_on) {
    assert_sample_resumes("interrupted-with-shake");
}

TEST(a_save_in_a_blend_on_a_fast_turning_car_carries_on) {
    assert_sample_resumes("blend-in-a-moving-frame");
}

TEST(a_save_against_a_wall_carries_on) { assert_sample_resumes("against-a-wall"); }

TEST(a_save_in_a_blend_against_a_wall_carries_on) { assert_sample_resumes("blend-against-a-wall"); }

TEST(a_save_keeps_the_angles_that_the_player_turned_to) {
    assert_sample_resumes("turned-by-the-player");
}

TEST(a_saved_default_track_stays_rigid) { assert_sample_resumes("default-track"); }

TEST(saved_shake_weights_and_a_sensor_of_zero_keep_their_meaning) {
    assert_sample_resumes("zero-weights-and-sensor");
}

TEST(a_component_saved_alone_carries_on) {
    char text[4096];
    FILE *file = fopen(SAVE("component.json"), "rb");
    assert_non_null(file);
    const size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    orb_shot *shot = load("{'nodes': [{'name': 'c', 'authority': 'constraint', "
                          "'components': [{'type': 'camera'}]}]}");
    orb_world *world = orb_shot_world(shot);
    const orb_load_def def = keeping_messages();
    assert_ok(orb_component_load(world, node_named(world, "c"), text, size, &def, NULL));
    assert_string_equal(messages, "");
    assert_ok(orb_world_cut(world, 0)); // or the view would travel to its new rig
    assert_carries_on(shot, SAVE("component.csv"), step_shot, 1);
}

// The path holds every fifth frame of the release's bake.
static void assert_plays_as_released(const char *shot_path, const char *path) {
    orb_shot *shot = load_whole(shot_path);
    const double fps = orb_shot_fps(shot);
    FILE *file = open_past_heading(path);
    int frame = 0;
    for (double row[9]; read_row(file, row, 9);) {
        for (; frame <= lround(row[0] * fps); ++frame) {
            assert_ok(orb_shot_advance_to(shot, frame / fps));
        }
        assert_shows(orb_shot_world(shot), 0, &row[1], degrees(row[8]));
    }
    assert_near(orb_shot_time(shot), orb_shot_duration(shot), 5 / fps);
    fclose(file);
    orb_shot_destroy(shot);
}

#define SHOT(name) SHIPPED("examples/shots/" name ".json")
#define assert_plays(name) assert_plays_as_released(SHOT(name), SHIPPED("paths/" name ".csv"))

TEST(the_chase_plays_as_released) { assert_plays("chase"); }
TEST(the_face_off_plays_as_released) { assert_plays("face-off"); }
TEST(the_product_film_plays_as_released) { assert_plays("product-film"); }
TEST(the_turntable_plays_as_released) { assert_plays("turntable"); }

RUN_TESTS(
    cmocka_unit_test(a_save_in_an_interrupted_blend_with_influences_and_an_impulse_carries_on),
    cmocka_unit_test(a_save_between_a_teleport_and_its_step_carries_on),
    cmocka_unit_test(a_save_with_every_type_in_motion_carries_on),
    cmocka_unit_test(a_save_in_a_blend_that_a_wall_holds_in_carries_on),
    cmocka_unit_test(a_save_with_an_order_a_parting_rule_and_a_cut_to_come_carries_on),
    cmocka_unit_test(a_save_of_a_shot_that_was_added_to_carries_on),
    cmocka_unit_test(a_save_between_two_fixed_steps_carries_on),
    cmocka_unit_test(saves_of_rooms_zones_moving_frames_and_lenses_carry_on),
    cmocka_unit_test(a_save_in_mid_blend_carries_on),
    cmocka_unit_test(a_save_in_an_interrupted_blend_with_shake_carries_on),
    cmocka_unit_test(a_save_in_a_blend_on_a_fast_turning_car_carries_on),
    cmocka_unit_test(a_save_against_a_wall_carries_on),
    cmocka_unit_test(a_save_in_a_blend_against_a_wall_carries_on),
    cmocka_unit_test(a_save_keeps_the_angles_that_the_player_turned_to),
    cmocka_unit_test(a_saved_default_track_stays_rigid),
    cmocka_unit_test(saved_shake_weights_and_a_sensor_of_zero_keep_their_meaning),
    cmocka_unit_test(a_component_saved_alone_carries_on),
    cmocka_unit_test(the_chase_plays_as_released), cmocka_unit_test(the_face_off_plays_as_released),
    cmocka_unit_test(the_product_film_plays_as_released),
    cmocka_unit_test(the_turntable_plays_as_released))
