// Each test runs on every instruction set that this processor has, for every shape and mode.
#include "cameras.h"

#include "blend/batch.h"
#include "pose_samples.h"

#include <stdlib.h>

enum { most = 2 * orb_block_items + 17 };

typedef struct batch {
    orb_pose a[most], b[most], expected[most];
    orb_vec3 pivots[most];
    float t[most];
    orb_blend_def def;
    const orb_pose_lanes *lanes;
} batch;

static void expect_single_calls(batch *in, const orb_blend_def *def) {
    for (size_t i = 0; i < most; ++i) {
        in->expected[i] = orb_blend_pose(in->a[i], in->b[i], in->pivots[i], in->t[i], def);
    }
}

// The fourth shape and the fourth mode are unknown ones.
static void for_each_batch(void (*check)(batch *in), size_t rounds) {
    static batch in;
    random_state random = {1};
    for (size_t round = 0; round < 16 * rounds; ++round) {
        in.def = random_blend_def(&random, (orb_blend_shape)(round % 4),
                                  (orb_rotation_mode)(round / 4 % 4));
        for (size_t lanes = 0; lanes < orb_lanes_available(); ++lanes) {
            in.lanes = orb_pose_lanes_at(lanes);
            for (size_t i = 0; i < most; ++i) {
                const pose_sample s = random_pose_sample(&random, &in.def.axes);
                in.a[i] = s.a;
                in.b[i] = s.b;
                in.pivots[i] = s.pivot;
                in.t[i] = s.t;
            }
            expect_single_calls(&in, &in.def);
            check(&in);
        }
    }
}

static void blend_all(const batch *in, orb_pose *out, const orb_pose *a, const orb_pose *b) {
    orb_blend_poses_on(in->lanes, out, a, b, in->pivots, in->t, most, &in->def);
}

static void check_bits(batch *in) {
    orb_pose out[most];
    blend_all(in, out, in->a, in->b);
    assert_same_bits(out, in->expected);
    for (size_t i = 0; i < most; ++i) {
        assert_near(quat_dot(out[i].rotation, out[i].rotation), 1, 1e-6);
    }
}

TEST(hard_cases_side_by_side_give_the_single_calls_bits) { for_each_batch(check_bits, 12); }

static void *copy_of(const void *items, size_t size) { return memcpy(malloc(size), items, size); }

// Each run ends where its inputs and its output do, so that a sanitizer sees any overrun.
static void check_every_count(batch *in) {
    for (size_t count = 1; count <= most; count += count < 34 ? 1 : 31) {
        const size_t first = most - count;
        orb_pose *out = test_malloc(count * sizeof *out);
        orb_pose *a = copy_of(in->a + first, count * sizeof *a);
        orb_vec3 *pivots = copy_of(in->pivots + first, count * sizeof *pivots);
        orb_blend_poses_on(in->lanes, out, a, in->b + first, pivots, in->t + first, count,
                           &in->def);
        free(a);
        free(pivots);
        assert_memory_equal(out, in->expected + first, count * sizeof *out);
        test_free(out);
    }
}

TEST(any_count_and_alignment_gives_the_single_calls_bits) { for_each_batch(check_every_count, 1); }

static void check_in_place(batch *in) {
    orb_pose out[most];
    memcpy(out, in->a, sizeof out);
    blend_all(in, out, out, in->b);
    assert_same_bits(out, in->expected);
    memcpy(out, in->b, sizeof out);
    blend_all(in, out, in->a, out);
    assert_same_bits(out, in->expected);
}

TEST(the_output_may_be_either_end) { for_each_batch(check_in_place, 1); }

static void check_bad_input(batch *in) {
    const bool reads_rotations = in->def.rotation != ORB_ROTATION_LOOK_AT_PIVOT;
    const bool reads_pivot = !reads_rotations || in->def.rotation == ORB_ROTATION_KEEP_FRAMING;
    const size_t bad[] = {5, 22, 40, 57, 70, most - 1};
    for (size_t i = 0; i < ORB_COUNT(bad); ++i) {
        in->t[bad[i]] = 0.4F;
    }
    in->a[5].position.x = in->t[22] = in->pivots[40].y = in->b[57].rotation.z = NAN;
    in->b[70].position.z = in->a[most - 1].position.y = INFINITY;
    expect_single_calls(in, &in->def);
    orb_pose out[most];
    blend_all(in, out, in->a, in->b);
    assert_false(pose_is_finite(out[5]) || pose_is_finite(out[22]) || pose_is_finite(out[70]) ||
                 pose_is_finite(out[most - 1]));
    assert_false(reads_pivot && quat_is_finite(out[40].rotation));
    assert_false(reads_rotations && quat_is_finite(out[57].rotation));
    for (size_t i = 0; i < ORB_COUNT(bad); ++i) {
        assert_true(pose_is_finite(out[bad[i]]) == pose_is_finite(in->expected[bad[i]]));
        out[bad[i]] = in->expected[bad[i]];
    }
    assert_same_bits(out, in->expected);
}

TEST(a_number_that_is_not_finite_spoils_only_its_own_item) { for_each_batch(check_bad_input, 4); }

static void check_public_call(batch *in) {
    orb_pose out[most];
    orb_blend_poses(NULL, NULL, NULL, NULL, NULL, 0, &in->def);
    orb_blend_poses(out, in->a, in->b, in->pivots, in->t, most, &in->def);
    assert_same_bits(out, in->expected);
    expect_single_calls(in, NULL);
    orb_blend_poses(out, in->a, in->b, in->pivots, in->t, most, NULL);
    assert_same_bits(out, in->expected);
}

TEST(the_public_batch_takes_no_items_and_no_settings) { for_each_batch(check_public_call, 1); }

RUN_TESTS(cmocka_unit_test(hard_cases_side_by_side_give_the_single_calls_bits),
          cmocka_unit_test(any_count_and_alignment_gives_the_single_calls_bits),
          cmocka_unit_test(the_output_may_be_either_end),
          cmocka_unit_test(a_number_that_is_not_finite_spoils_only_its_own_item),
          cmocka_unit_test(the_public_batch_takes_no_items_and_no_settings))
