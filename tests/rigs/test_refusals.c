// Each plain rig refuses bad settings, steps and warps, and goes on as if it had not been asked.
#include "chase.h"

#include <orbital/orbital.h>

#define assert_not_finite(call) assert_int_equal((call), ORB_ERROR_NOT_FINITE)

static const orb_pose origin = {{0, 0, 0}, {0, 0, 0, 1}};
static const orb_pose eye = {{1, 2, 8}, {0, 0, 0, 1}};
static const orb_pose nowhere = {{0, NAN, 0}, {0, 0, 0, 1}};
static const orb_pose no_way = {{0, 0, 0}, {0, NAN, 0, 1}};
static const orb_pose far_left = {{-FLT_MAX, 0, 0}, {0, 0, 0, 1}};
static const orb_pose far_right = {{FLT_MAX, 0, 0}, {0, 0, 0, 1}};

// Each of these steps one kind of rig, and writes what it moves into `pose`.

static orb_status step_follow(orb_follow *rig, orb_pose target, float dt, orb_pose *pose) {
    return orb_follow_step(rig, target, dt, &pose->position);
}

static orb_status step_leading_follow(orb_leading_follow *rig, orb_pose target, float dt,
                                      orb_pose *pose) {
    return orb_leading_follow_step(rig, target, dt, &pose->position);
}

static orb_status step_dynamic_orbit(orb_dynamic_orbit *rig, orb_pose target, float dt,
                                     orb_pose *pose) {
    return orb_dynamic_orbit_step(rig, target, dt, &pose->position);
}

static orb_status step_look_at(orb_look_at *rig, orb_pose target, float dt, orb_pose *pose) {
    return orb_look_at_step(rig, eye, target, dt, &pose->rotation);
}

static orb_status step_composer(orb_composer *rig, orb_pose target, float dt, orb_pose *pose) {
    const orb_lens lens = orb_lens_defaults();
    return orb_composer_step(rig, eye, target, &lens, dt, &pose->rotation);
}

static orb_status step_framing(orb_framing *rig, orb_pose target, float dt, orb_pose *pose) {
    orb_view view = orb_view_defaults();
    view.pose = eye;
    const orb_status status = orb_framing_step(rig, target.position, 1, dt, &view);
    *pose = view.pose;
    return status;
}

static orb_status step_collision(orb_collision *rig, orb_pose target, float dt, orb_pose *pose) {
    return orb_collision_step(rig, eye.position, target.position, NULL, dt, &pose->position);
}

// For step `i`. Before the first, a good warp has nothing to carry.
#define BAD_WARPS(kind, rig)                                                                       \
    assert_ok(i == 0 ? orb_##kind##_warp(rig, origin, eye) : ORB_OK);                              \
    assert_not_finite(orb_##kind##_warp(rig, nowhere, origin));                                    \
    assert_not_finite(orb_##kind##_warp(rig, origin, no_way))
#define HAS_NO_WARP(kind, rig) (void)(rig)

// The rigs share their calls' names but no type, hence a macro.
#define CHECK_REFUSALS(kind, refuse_warps)                                                         \
    do {                                                                                           \
        orb_##kind##_def def = orb_##kind##_defaults();                                            \
        orb_##kind##_def bad = def;                                                                \
        def.halflife = 0.2F;                                                                       \
        bad.halflife = NAN;                                                                        \
        orb_##kind rig;                                                                            \
        orb_##kind twin;                                                                           \
        orb_pose poses[] = {eye, eye};                                                             \
        assert_not_finite(orb_##kind##_init(&rig, &bad));                                          \
        assert_ok(orb_##kind##_init(&rig, &def));                                                  \
        assert_ok(orb_##kind##_init(&twin, &def));                                                 \
        assert_false(orb_##kind##_at_rest(&rig));                                                  \
        for (uint32_t i = 0; i < 3; ++i) {                                                         \
            assert_not_finite(orb_##kind##_set(&rig, &bad));                                       \
            refuse_warps(kind, &rig);                                                              \
            assert_int_equal(step_##kind(&rig, origin, -1, &poses[0]), ORB_ERROR_OUT_OF_RANGE);    \
            assert_ok(step_##kind(&rig, pose_at(i, 0, -3.0 * i), frame_time, &poses[0]));          \
            assert_ok(step_##kind(&twin, pose_at(i, 0, -3.0 * i), frame_time, &poses[1]));         \
            assert_same_bits(poses[0], poses[1]);                                                  \
        }                                                                                          \
        assert_not_finite(step_##kind(&rig, nowhere, frame_time, &poses[0]));                      \
        assert_int_equal(orb_##kind##_skipped_steps(&rig), 1);                                     \
    } while (0)

TEST(a_follow_refuses) { CHECK_REFUSALS(follow, BAD_WARPS); }
TEST(a_leading_follow_refuses) { CHECK_REFUSALS(leading_follow, BAD_WARPS); }
TEST(a_dynamic_orbit_refuses) { CHECK_REFUSALS(dynamic_orbit, BAD_WARPS); }
TEST(a_look_at_refuses) { CHECK_REFUSALS(look_at, BAD_WARPS); }
TEST(a_composer_refuses) { CHECK_REFUSALS(composer, BAD_WARPS); }
TEST(a_framing_refuses) { CHECK_REFUSALS(framing, HAS_NO_WARP); }
TEST(a_collision_refuses) { CHECK_REFUSALS(collision, HAS_NO_WARP); }

#define CHECK_WARPS(kind)                                                                          \
    do {                                                                                           \
        orb_##kind##_def def = orb_##kind##_defaults();                                            \
        def.halflife = 0.2F;                                                                       \
        orb_##kind twice;                                                                          \
        orb_pose poses[] = {eye, eye};                                                             \
        assert_ok(orb_##kind##_init(&twice, &def));                                                \
        assert_ok(step_##kind(&twice, pose_at(1, 0, 0), 0, &poses[0]));                            \
        assert_ok(step_##kind(&twice, origin, frame_time, &poses[0]));                             \
        orb_##kind once = twice;                                                                   \
        assert_not_finite(orb_##kind##_warp(&twice, far_left, far_right));                         \
        assert_ok(orb_##kind##_warp(&twice, origin, pose_at(9, 0, 0)));                            \
        assert_ok(orb_##kind##_warp(&twice, pose_at(9, 0, 0), pose_at(2, 0, -5)));                 \
        assert_ok(orb_##kind##_warp(&once, origin, pose_at(2, 0, -5)));                            \
        assert_ok(step_##kind(&twice, pose_at(2, 0, -5), frame_time, &poses[0]));                  \
        assert_ok(step_##kind(&once, pose_at(2, 0, -5), frame_time, &poses[1]));                   \
        assert_vec3_near(poses[0].position, poses[1].position, 1e-5);                              \
        assert_rotation_near(poses[0].rotation, poses[1].rotation, 1e-5);                          \
        assert_not_finite(step_##kind(&once, no_way, frame_time, &poses[1]));                      \
    } while (0)

TEST(two_warps_in_a_frame_are_as_one_and_a_warp_that_overflows_is_refused) {
    CHECK_WARPS(follow);
    CHECK_WARPS(leading_follow);
    CHECK_WARPS(dynamic_orbit);
    CHECK_WARPS(look_at);
    CHECK_WARPS(composer);
}

TEST(an_aim_refuses_an_eye_that_is_not_finite) {
    const orb_look_at_def look_at_def = orb_look_at_defaults();
    const orb_composer_def composer_def = orb_composer_defaults();
    const orb_lens lens = orb_lens_defaults();
    orb_look_at look_at;
    orb_composer composer;
    orb_quat rotation;
    assert_ok(orb_look_at_init(&look_at, &look_at_def));
    assert_ok(orb_composer_init(&composer, &composer_def));
    assert_not_finite(orb_look_at_step(&look_at, no_way, eye, 0, &rotation));
    assert_not_finite(orb_composer_step(&composer, no_way, eye, &lens, 0, &rotation));
}

TEST(a_leading_follow_inherits_only_from_a_real_eye) {
    const orb_leading_follow_def def = orb_leading_follow_defaults();
    orb_leading_follow rig;
    assert_ok(orb_leading_follow_init(&rig, &def));
    assert_not_finite(orb_leading_follow_inherit(&rig, nowhere.position, eye.position));
    assert_int_equal(orb_leading_follow_inherit(&rig, eye.position, eye.position),
                     ORB_ERROR_DEGENERATE);
}

TEST(a_track_changes_only_its_progress) {
    const orb_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
    const orb_track_def defs[] = {{points, 3}, {points + 1, 3}, {points, 4}, {points, 3, true}};
    orb_track rig;
    assert_ok(orb_track_init(&rig, &defs[0]));
    for (size_t i = 1; i < ORB_COUNT(defs); ++i) {
        assert_int_equal(orb_track_set(&rig, &defs[i]), ORB_ERROR_FIXED_FIELD);
    }
    assert_not_finite(orb_track_set(&rig, &(orb_track_def){points, 3, false, NAN}));
    assert_not_finite(orb_track_nearest(&rig, nowhere.position, &(orb_vec3){0}, NULL));
    assert_near(orb_track_length(&rig), 2, 1e-6);
}

TEST(a_shake_rests_when_any_factor_of_its_size_is_zero) {
    const struct {
        float amplitude, angle, frequency;
        bool rests;
    } cases[] = {{1, 0, 1, false}, {0, 1, 1, false}, {0, 0, 1, true}, {1, 1, 0, true}};
    for (size_t i = 0; i < ORB_COUNT(cases); ++i) {
        orb_shake_def def = orb_shake_defaults();
        def.amplitude = cases[i].amplitude;
        def.angle = cases[i].angle;
        def.frequency = cases[i].frequency;
        orb_shake rig;
        assert_ok(orb_shake_init(&rig, &def));
        assert_int_equal(orb_shake_at_rest(&rig), cases[i].rests);
        def.trauma = 2;
        assert_int_equal(orb_shake_init(&rig, &def), ORB_ERROR_OUT_OF_RANGE);
    }
}

RUN_TESTS(cmocka_unit_test(a_follow_refuses), cmocka_unit_test(a_leading_follow_refuses),
          cmocka_unit_test(a_dynamic_orbit_refuses), cmocka_unit_test(a_look_at_refuses),
          cmocka_unit_test(a_composer_refuses), cmocka_unit_test(a_framing_refuses),
          cmocka_unit_test(a_collision_refuses),
          cmocka_unit_test(two_warps_in_a_frame_are_as_one_and_a_warp_that_overflows_is_refused),
          cmocka_unit_test(an_aim_refuses_an_eye_that_is_not_finite),
          cmocka_unit_test(a_leading_follow_inherits_only_from_a_real_eye),
          cmocka_unit_test(a_track_changes_only_its_progress),
          cmocka_unit_test(a_shake_rests_when_any_factor_of_its_size_is_zero))
