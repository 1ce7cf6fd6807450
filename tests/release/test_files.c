// Files that a release saved or shipped, each beside the path that it went on to play.
//
// A save starts from its picture and keeps to that path. Only in a blend that this release takes
// another way may it leave the path, with no jump, and it is back on it when the blend ends.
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

// Collision keeps other distances than the release's did, along the same line of sight.
static orb_vec3 slid_along_sight(const orb_world *world, const orb_channel_output *output,
                                 orb_vec3 recorded) {
    orb_component collision;
    if (orb_component_find(world, output->live, "collision", &collision) != ORB_OK) {
        return recorded;
    }
    const orb_vec3 pivot = output->view.pivot.point;
    const float share =
        distance_between(output->view.pose.position, pivot) / distance_between(recorded, pivot);
    assert_near(share, 1, 0.35);
    return orb_vec3_lerp(pivot, recorded, share);
}

// `pose` is a position and a quaternion.
static void assert_shows(const orb_world *world, uint32_t channel, const double *pose, double fov,
                         bool is_exact) {
    orb_channel_output output;
    assert_ok(orb_world_get_output(world, channel, &output));
    const orb_quat rotation = {(float)pose[3], (float)pose[4], (float)pose[5], (float)pose[6]};
    // The release's lock-on cut across the arc, which in its one save is a matter of millimetres.
    const bool locks_on = strcmp(orb_node_name(world, output.live), "lock") == 0;
    const orb_vec3 recorded = vec3(pose[0], pose[1], pose[2]);
    assert_vec3_near(output.view.pose.position,
                     is_exact ? recorded : slid_along_sight(world, &output, recorded),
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

static orb_view shown_view(const orb_shot *shot) {
    orb_channel_output output;
    assert_ok(orb_world_get_output(orb_shot_world(shot), 0, &output));
    return output.view;
}

static orb_view recorded_view(const double *pose, double fov) {
    return (orb_view){.pose = {vec3(pose[0], pose[1], pose[2]),
                               {(float)pose[3], (float)pose[4], (float)pose[5], (float)pose[6]}},
                      .lens.fov = (float)fov};
}

typedef struct view_gap {
    double distance, angle, zoom;
} view_gap;

static view_gap gap_between(orb_view a, orb_view b) {
    return (view_gap){distance_between(a.pose.position, b.pose.position),
                      orb_quat_angle_between(a.pose.rotation, b.pose.rotation),
                      fabsf(a.lens.fov - b.lens.fov)};
}

static void assert_within(view_gap gap, view_gap most) {
    assert_at_most(gap.distance, most.distance);
    assert_at_most(gap.angle, most.angle);
    assert_at_most(gap.zoom, most.zoom);
}

static const view_gap no_gap = {1e-4, 1e-4, 1e-4};

static void step_shot(orb_shot *shot) { assert_ok(orb_shot_step(shot, step_time)); }

static void advance_world(orb_shot *shot) {
    assert_ok(orb_world_advance(orb_shot_world(shot), step_time, NULL, NULL));
}

// The release stepped to each key of "whole-steps" as well, where a frame now cuts the corner.
static void step_by_way_of_keys(orb_shot *shot) {
    static const double keys[] = {0.71, 1.23};
    const double end = orb_shot_time(shot) + (double)step_time;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; ++i) {
        if (keys[i] > orb_shot_time(shot) && keys[i] < end) {
            assert_ok(orb_shot_advance_to(shot, keys[i]));
        }
    }
    assert_ok(orb_shot_advance_to(shot, end));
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
            assert_shows(orb_shot_world(shot), (uint32_t)row[1], &row[2], row[9], steps == 0);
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

// ---- Saves in a blend that this release takes another way ----

enum { recorded_rows = 15 };

typedef struct recording {
    int steps[recorded_rows];
    orb_view views[recorded_rows];
} recording;

static recording read_recording(const char *path) {
    FILE *file = open_past_heading(path);
    recording recorded;
    for (int i = 0; i < recorded_rows; ++i) {
        double row[10];
        assert_true(read_row(file, row, 10));
        recorded.steps[i] = (int)row[0];
        recorded.views[i] = recorded_view(&row[2], row[9]);
    }
    fclose(file);
    return recorded;
}

// The release's fastest step, times `factor`.
static view_gap fastest_step(const recording *recorded, double factor) {
    view_gap most = no_gap;
    for (int i = 1; i < recorded_rows; ++i) {
        const view_gap gap = gap_between(recorded->views[i - 1], recorded->views[i]);
        const double scale = factor / (recorded->steps[i] - recorded->steps[i - 1]);
        most = (view_gap){fmax(most.distance, gap.distance * scale),
                          fmax(most.angle, gap.angle * scale), fmax(most.zoom, gap.zoom * scale)};
    }
    return most;
}

// The blend has `blend_steps` to go. After it, the view may be `slack` from the recorded path.
static void assert_eases_back(const char *save, const char *path, int blend_steps, double slack) {
    const recording recorded = read_recording(path);
    orb_shot *shot = load_whole(save);
    orb_view last = shown_view(shot);
    assert_within(gap_between(last, recorded.views[0]), no_gap);
    for (int step = 1, row = 1; row < recorded_rows; ++step) {
        step_shot(shot);
        const orb_view view = shown_view(shot);
        const view_gap gap = gap_between(view, recorded.views[row]);
        assert_within(gap_between(view, last), fastest_step(&recorded, 1.5));
        if (step == 1) { // it sets out at the speed that it had
            assert_within(gap, fastest_step(&recorded, 0.25));
        }
        if (step == recorded.steps[row] && step >= blend_steps) {
            view_gap most = no_gap;
            most.distance += slack;
            assert_within(gap, most);
        }
        row += step == recorded.steps[row];
        last = view;
    }
    orb_shot_destroy(shot);
}

#define assert_eases(release, name, blend_steps, slack)                                            \
    assert_eases_back(SAVE_OF(release, name ".json"), SAVE_OF(release, name ".csv"), blend_steps,  \
                      slack)

// The release kept 0.45 from a wall where this one keeps 0.15. Along a slanted line that is more.
static const double soft_margin = 2 * (0.45 - 0.15);

// ---- The saves ----

#define assert_resumes(name, step)                                                                 \
    assert_carries_on(load_whole(SAVE(name ".json")), SAVE(name ".csv"), step, 0)

TEST(a_save_in_an_interrupted_blend_with_influences_and_an_impulse_carries_on) {
    assert_eases("0.1.0", "interrupted", 84, 0);
}

TEST(a_save_between_a_teleport_and_its_step_carries_on) { assert_resumes("warp", step_shot); }

TEST(a_save_with_every_type_in_motion_carries_on) { assert_resumes("damping", step_shot); }

TEST(a_save_in_a_blend_that_a_wall_holds_in_carries_on) {
    assert_eases("0.1.0", "guard", 42, soft_margin);
}

TEST(a_save_in_a_blend_to_a_camera_that_looks_away_carries_on) {
    assert_eases("0.1.0", "blend-to-a-camera-that-looks-away", 50, 0);
}

TEST(a_save_with_an_order_a_parting_rule_and_a_cut_to_come_carries_on) {
    assert_resumes("pending", step_shot);
}

TEST(a_save_of_a_shot_that_was_added_to_carries_on) {
    assert_resumes("whole-steps", step_by_way_of_keys);
}

TEST(a_save_between_two_fixed_steps_carries_on) { assert_resumes("fixed-steps", advance_world); }

#define assert_sample_resumes(name)                                                                \
    assert_carries_on(load_whole(SAVE_OF("0.2.0", name ".json")), SAVE_OF("0.2.0", name ".csv"),   \
                      step_shot, 0)

TEST(saves_of_rooms_zones_moving_frames_and_lenses_carry_on) {
    assert_sample_resumes("house");
    assert_eases("0.2.0", "race-loop", 90, 0);
    assert_sample_resumes("roadside");
    assert_sample_resumes("planet");
    assert_sample_resumes("fly-through");
    assert_sample_resumes("focus-pull");
}

// The release's look-ahead trailed by the lag of its damping and by its dead zone.
TEST(a_save_that_looks_ahead_carries_on_and_takes_up_its_whole_lead) {
    const recording recorded = read_recording(SAVE_OF("0.2.0", "platformer.csv"));
    const double trailed = 6 * 0.2 / log(2) + 1;
    orb_shot *shot = load_whole(SAVE_OF("0.2.0", "platformer.json"));
    for (int step = 0, row = 0; row < recorded_rows; ++step) {
        if (step == recorded.steps[row]) {
            view_gap most = no_gap;
            most.distance += step <= 40 ? 0 : trailed;
            assert_within(gap_between(shown_view(shot), recorded.views[row++]), most);
        }
        step_shot(shot);
    }
    orb_shot_destroy(shot);
}

TEST(a_save_in_mid_blend_carries_on) { assert_eases("0.2.0", "mid-blend", 50, 0); }

TEST(a_save_in_an_interrupted_blend_with_shake_carries_on) {
    assert_eases("0.2.0", "interrupted-with-shake", 72, 0);
}

TEST(a_save_in_a_blend_on_a_fast_turning_car_carries_on) {
    assert_sample_resumes("blend-in-a-moving-frame");
}

TEST(a_save_against_a_wall_carries_on) { assert_sample_resumes("against-a-wall"); }

TEST(a_save_in_a_blend_against_a_wall_carries_on) {
    assert_eases("0.2.0", "blend-against-a-wall", 50, soft_margin);
}

TEST(a_save_keeps_the_angles_that_the_player_turned_to) {
    assert_sample_resumes("turned-by-the-player");
}

TEST(a_saved_default_track_stays_rigid) { assert_sample_resumes("default-track"); }

TEST(saved_shake_weights_and_a_sensor_of_zero_keep_their_meaning) {
    assert_sample_resumes("zero-weights-and-sensor");
}

// A game moves its nodes before it steps the world, and that is no reason to ease.
TEST(a_move_before_the_first_step_after_a_save_is_motion) {
    orb_shot *keyed = load_whole(SAVE_OF("0.2.0", "against-a-wall.json"));
    orb_shot *moved = load_whole(SAVE_OF("0.2.0", "against-a-wall.json"));
    orb_world *world = orb_shot_world(moved);
    for (int step = 0; step < 10; ++step) {
        const orb_pose hero = pose_at(keyed, "hero", orb_shot_time(keyed) + (double)step_time);
        assert_ok(orb_node_set_position(world, node_named(world, "hero"), hero.position));
        assert_ok(orb_world_step(world, step_time));
        assert_within(gap_between(shown_view(moved), shown_view(keyed)), no_gap);
    }
    orb_shot_destroy(keyed);
    orb_shot_destroy(moved);
}

TEST(a_save_that_is_saved_again_plays_the_same_bits) {
    for (int steps_before = 0; steps_before < 3; ++steps_before) {
        orb_shot *shot = load_whole(SAVE_OF("0.2.0", "blend-against-a-wall.json"));
        for (int step = 0; step < steps_before; ++step) {
            step_shot(shot);
        }
        orb_shot *copy = save_and_load(shot);
        for (int step = 0; step < 60; ++step) {
            step_shot(shot);
            step_shot(copy);
            const orb_pose poses[] = {shown_view(shot).pose, shown_view(copy).pose};
            assert_same_bits(poses[0], poses[1]);
        }
        orb_shot_destroy(shot);
        orb_shot_destroy(copy);
    }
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

// ---- The shots ----

// The chase blends from a camera whose aim lags, and interrupts that blend. Only cameras that face
// one pivot keep the release's very path, so there it may be off by 1% of its 6 m.
static bool is_in_blend_of_chase(double time) {
    return (time > 5 && time < 6.5) || (time > 7 && time < 8.5);
}

// The path holds every fifth frame of the release's bake.
static void assert_plays_as_released(const char *shot_path, const char *path) {
    const bool is_chase = strstr(shot_path, "/chase.json") != NULL;
    orb_shot *shot = load_whole(shot_path);
    const double fps = orb_shot_fps(shot);
    FILE *file = open_past_heading(path);
    int frame = 0;
    for (double row[9]; read_row(file, row, 9);) {
        for (; frame <= lround(row[0] * fps); ++frame) {
            assert_ok(orb_shot_advance_to(shot, frame / fps));
        }
        if (is_chase && is_in_blend_of_chase(row[0])) {
            assert_within(gap_between(shown_view(shot), recorded_view(&row[1], degrees(row[8]))),
                          (view_gap){0.06, 0.01, angle_tolerance});
        } else {
            assert_shows(orb_shot_world(shot), 0, &row[1], degrees(row[8]), true);
        }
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
    cmocka_unit_test(a_save_that_looks_ahead_carries_on_and_takes_up_its_whole_lead),
    cmocka_unit_test(a_save_in_mid_blend_carries_on),
    cmocka_unit_test(a_save_in_an_interrupted_blend_with_shake_carries_on),
    cmocka_unit_test(a_save_in_a_blend_on_a_fast_turning_car_carries_on),
    cmocka_unit_test(a_save_against_a_wall_carries_on),
    cmocka_unit_test(a_save_in_a_blend_against_a_wall_carries_on),
    cmocka_unit_test(a_save_keeps_the_angles_that_the_player_turned_to),
    cmocka_unit_test(a_saved_default_track_stays_rigid),
    cmocka_unit_test(saved_shake_weights_and_a_sensor_of_zero_keep_their_meaning),
    cmocka_unit_test(a_save_in_a_blend_to_a_camera_that_looks_away_carries_on),
    cmocka_unit_test(a_move_before_the_first_step_after_a_save_is_motion),
    cmocka_unit_test(a_save_that_is_saved_again_plays_the_same_bits),
    cmocka_unit_test(a_component_saved_alone_carries_on),
    cmocka_unit_test(the_chase_plays_as_released), cmocka_unit_test(the_face_off_plays_as_released),
    cmocka_unit_test(the_product_film_plays_as_released),
    cmocka_unit_test(the_turntable_plays_as_released))
