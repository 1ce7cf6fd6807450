#include "shots.h"

#define SMOOTH(keys) "{'interpolation': 'smooth', 'keys': [" keys "]}"
#define NODE(top, fields) "{" top "'nodes': [" CAMERA ", {'name': 'p', " fields "}]}"

typedef struct motion {
    orb_vec3 velocity, spin;
} motion;

static motion motion_between(orb_pose a, orb_pose b, double dt) {
    const orb_quat turn = orb_quat_mul(b.rotation, orb_quat_inverse(a.rotation));
    return (motion){orb_vec3_scale(orb_vec3_sub(b.position, a.position), (float)(1 / dt)),
                    orb_vec3_scale(vec3(turn.x, turn.y, turn.z), (float)copysign(2 / dt, turn.w))};
}

static const double moment = 1e-3;

static motion motion_from(orb_shot *shot, double time) {
    const orb_pose before = pose_at(shot, "p", time);
    return motion_between(before, pose_at(shot, "p", time + moment), moment);
}

static void assert_flows(motion before, motion after) {
    assert_vec3_near(before.velocity, after.velocity, 0.03);
    assert_vec3_near(before.spin, after.spin, 0.02);
    assert_at_least(orb_vec3_length(after.velocity), 1);
    assert_at_least(orb_vec3_length(after.spin), 0.1);
}

#define FIVE_POINTS                                                                                \
    "'position': " SMOOTH("[0, [9,2,0]], [2, [4,1,5]], [3, [0,3,6]], [7, [-6,2,0]], [9, "          \
                          "[0,1,-4]]")

TEST(five_viewpoints_are_passed_on_time_without_a_stop_or_a_corner) {
    const char *const shots[] = {
        NODE("", FIVE_POINTS ", 'rotation': " SMOOTH(
                     "[0, [0,0,0,1]], [2, [0.5,0.5,0,0.7]], [3, [0,-0.8,-0.4,-0.3]], "
                     "[7, {'yaw': 250, 'pitch': 40}], [9, [0,0,0,1]]")),
        NODE("", FIVE_POINTS ", 'rotation': " SMOOTH(
                     "[0, {'yaw': 0}], [2, {'yaw': 70, 'pitch': 30}], [3, {'yaw': 130}], "
                     "[7, {'yaw': 250, 'pitch': 40}], [9, {'yaw': 400}]"))};
    const double times[] = {2, 3, 7};
    const orb_vec3 points[] = {{4, 1, 5}, {0, 3, 6}, {-6, 2, 0}};
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *shot = load(shots[i]);
        assert_at_most(orb_vec3_length(motion_from(shot, 0).velocity), 0.02);
        for (size_t key = 0; key < 3; ++key) {
            const motion before = motion_from(shot, times[key] - moment);
            const orb_pose pose = pose_at(shot, "p", times[key]);
            assert_vec3_near(pose.position, points[key], 0);
            if (key == 2) {
                assert_rotation_near(pose.rotation,
                                     orb_rotation_from_angles(degrees(250), degrees(40), 0, NULL),
                                     1e-5);
            }
            assert_flows(before, motion_from(shot, times[key]));
        }
        orb_shot_destroy(shot);
    }
}

TEST(a_number_stays_between_its_keys_and_equal_keys_hold) {
    orb_shot *shot = load("{'nodes': [{'components': [{'type': 'camera', 'near_clip': " SMOOTH(
        "[0, 1], [0.1, 50], [4, 51], [5, 51], [5.1, 0.01], [8, 2]") "}]}]}");
    const double times[] = {0, 0.1, 4, 5, 5.1, 8};
    const float values[] = {1, 50, 51, 51, 0.01F, 2};
    for (size_t key = 0; key < 5; ++key) {
        for (int i = 0; i < 100; ++i) {
            const double time = times[key] + (times[key + 1] - times[key]) * i / 100;
            const float value = shown_at(shot, time).view.lens.near_clip;
            assert_at_least(value, fminf(values[key], values[key + 1]));
            assert_at_most(value, fmaxf(values[key], values[key + 1]));
        }
    }
    orb_shot_destroy(shot);
}

TEST(a_jump_does_not_slow_the_stretches_beside_it) {
    orb_shot *shot = load(NODE(
        "", "'position': " SMOOTH("[0, [0,0,0]], [1, [2,0,0]], [1, [50,0,0]], [2, [53,0,0]]")));
    assert_near(motion_from(shot, 1 - 2 * moment).velocity.x, 2, 0.02);
    assert_near(motion_from(shot, 1).velocity.x, 3, 0.02);
    orb_shot_destroy(shot);
}

TEST(a_loop_joins_its_ends_and_resumes_from_a_save) {
    const char *const shots[] = {
        NODE("'loop': true, ",
             "'position': " SMOOTH(
                 "[0, [4,0,0]], [2, [0,0,4]], [3, [-4,1,0]], [6, "
                 "[4,0,0]]") ", "
                             "'rotation': " SMOOTH("[0, {'yaw': 0}], [2, {'yaw': 100}], "
                                                   "[4, {'yaw': 240}]")),
        NODE("'loop': true, 'duration': 6, ",
             "'position': " SMOOTH(
                 "[1, [4,0,0]], [2, [0,0,4]], [4, [-4,1,0]]") ", "
                                                              "'rotation': " SMOOTH(
                                                                  "[0, [0,0,0,1]], [2, "
                                                                  "[0,0.9,0.2,0.5]], [4, "
                                                                  "[0,0.9,0,-0.5]]"))};
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *shot = load(shots[i]);
        assert_near(orb_shot_duration(shot), 6, 0);
        const orb_pose first = pose_at(shot, "p", 0);
        const motion leaving = motion_from(shot, 0);
        orb_text text;
        assert_ok(orb_shot_save(shot, &text));
        orb_shot *copy = load_bytes(text.bytes, text.size);
        const orb_pose late[] = {pose_at(shot, "p", 5), pose_at(copy, "p", 5)};
        assert_same_bits(late[0], late[1]);
        assert_flows(motion_from(shot, 6 - moment), leaving);
        assert_vec3_near(pose_at(shot, "p", 6).position, first.position, 1e-5);
        assert_rotation_near(pose_at(shot, "p", 6).rotation, first.rotation, 1e-5);
        orb_text_release(&text);
        orb_shot_destroy(copy);
        orb_shot_destroy(shot);
    }
}

TEST(smooth_keys_refuse_a_curve) {
    const char *const shots[] = {
        NODE("", "'scale': " SMOOTH("[0, 1], [1, 2, 'quad-in']")),
        NODE("'loop': true, ",
             "'scale': {'interpolation': 'smooth', 'curve': 'quad-in', 'keys': [[0, 1]]}")};
    for (size_t i = 0; i < 2; ++i) {
        const orb_load_def def = keeping_messages();
        orb_shot *shot;
        assert_int_equal(orb_shot_load(with_quotes(shots[i]), strlen(shots[i]), &def, &shot),
                         ORB_ERROR_BAD_FILE);
        assert_non_null(strstr(messages, "smooth key"));
    }
}

RUN_TESTS(cmocka_unit_test(five_viewpoints_are_passed_on_time_without_a_stop_or_a_corner),
          cmocka_unit_test(a_number_stays_between_its_keys_and_equal_keys_hold),
          cmocka_unit_test(a_jump_does_not_slow_the_stretches_beside_it),
          cmocka_unit_test(a_loop_joins_its_ends_and_resumes_from_a_save),
          cmocka_unit_test(smooth_keys_refuse_a_curve))
