// Each test runs on every instruction set that this processor has.
#include "support/check.h"

#include "blend/batch.h"
#include "samples.h"

#include <stdlib.h>

enum { most = 3 * orb_block_items + 17 };

typedef struct batch {
    orb_vec3 a[most], b[most], pivots[most], expected[most];
    float t[most];
    orb_blend_shape shape;
    orb_vec3 axis;
    const orb_lanes *lanes;
} batch;

static void expect_single_calls(batch *in) {
    for (size_t i = 0; i < most; ++i) {
        in->expected[i] =
            orb_blend_position(in->a[i], in->b[i], in->pivots[i], in->t[i], in->shape, in->axis);
    }
}

static void for_each_batch(void (*check)(batch *in)) {
    static batch in;
    random_state random = {1};
    for (size_t round = 0; round < 8 * orb_lanes_available(); ++round) {
        in.lanes = orb_lanes_at(round / 8);
        in.shape = (orb_blend_shape)(round % 4);
        in.axis = round % 8 < 4 ? vec3(0, 1, 0) : random_point(&random, 2);
        for (size_t i = 0; i < most; ++i) {
            const blend_sample s = random_wild_sample(&random, orb_vec3_normalize(in.axis));
            in.a[i] = s.a;
            in.b[i] = s.b;
            in.pivots[i] = s.pivot;
            in.t[i] = s.t;
        }
        expect_single_calls(&in);
        check(&in);
    }
}

static void blend_packed(const batch *in, orb_vec3 *out, const orb_vec3 *a, const orb_vec3 *b,
                         size_t first, size_t count) {
    orb_blend_strided_on(in->lanes, packed_output(out), packed_input(a), packed_input(b),
                         packed_input(in->pivots + first),
                         (orb_float_input){in->t + first, sizeof(float)}, count, in->shape,
                         in->axis);
}

// Each run ends where its inputs and its output do, so that a sanitizer sees any overrun.
static void check_every_count(batch *in) {
    for (size_t count = 1; count <= most; ++count) {
        const size_t first = most - count;
        orb_vec3 *out = test_malloc(count * sizeof *out);
        orb_vec3 *a = malloc(count * sizeof *a);
        memcpy(a, in->a + first, count * sizeof *a);
        blend_packed(in, out, a, in->b + first, first, count);
        free(a);
        assert_memory_equal(out, in->expected + first, count * sizeof *out);
        test_free(out);
    }
}

TEST(any_count_and_alignment_gives_the_single_calls_bits) { for_each_batch(check_every_count); }

static void check_in_place(batch *in) {
    orb_vec3 out[most];
    memcpy(out, in->a, sizeof out);
    blend_packed(in, out, out, in->b, 0, most);
    assert_same_bits(out, in->expected);
    memcpy(out, in->b, sizeof out);
    blend_packed(in, out, in->a, out, 0, most);
    assert_same_bits(out, in->expected);
}

TEST(the_output_may_be_either_end) { for_each_batch(check_in_place); }

static void check_layouts(batch *in) {
    struct {
        orb_vec3 b;
        float t, z, y, x;
    } structs[most];
    float x[most], y[most], z[most];
    for (size_t i = 0; i < most; ++i) {
        structs[i].b = in->b[i];
        structs[i].t = in->t[i];
        structs[i].x = x[i] = in->a[i].x;
        structs[i].y = y[i] = in->a[i].y;
        structs[i].z = z[i] = in->a[i].z;
    }
    const size_t stride = sizeof *structs;
    const orb_vec3_input b = {&structs->b.x, &structs->b.y, &structs->b.z, stride};
    const orb_float_input t = {&structs->t, stride};
    orb_blend_strided_on(in->lanes, (orb_vec3_output){x, y, z, sizeof *x},
                         (orb_vec3_input){x, y, z, sizeof *x}, b, packed_input(in->pivots), t, most,
                         in->shape, in->axis);
    orb_blend_strided_on(in->lanes,
                         (orb_vec3_output){&structs->b.x, &structs->b.y, &structs->b.z, stride},
                         (orb_vec3_input){&structs->x, &structs->y, &structs->z, stride}, b,
                         packed_input(in->pivots), t, most, in->shape, in->axis);
    for (size_t i = 0; i < most; ++i) {
        const orb_vec3 separate = {x[i], y[i], z[i]};
        assert_same_bits(separate, in->expected[i]);
        assert_same_bits(structs[i].b, in->expected[i]);
        assert_same_bits(structs[i].t, in->t[i]);
    }
}

TEST(separate_arrays_and_members_of_structs_mix_freely) { for_each_batch(check_layouts); }

static void check_shared_values(batch *in) {
    const orb_vec3 pivot = {1, 2, 3};
    const float t = 0.3F;
    for (size_t i = 0; i < most; ++i) {
        in->pivots[i] = pivot;
        in->t[i] = t;
    }
    expect_single_calls(in);
    for (size_t count = 1; count <= most; count += 3) {
        // Packed, but with x and z exchanged.
        orb_vec3 out[most];
        orb_blend_strided_on(in->lanes, (orb_vec3_output){&out->z, &out->y, &out->x, sizeof *out},
                             packed_input(in->a), packed_input(in->b),
                             (orb_vec3_input){&pivot.x, &pivot.y, &pivot.z, 0},
                             (orb_float_input){&t, 0}, count, in->shape, in->axis);
        for (size_t i = 0; i < count; ++i) {
            const orb_vec3 point = {out[i].z, out[i].y, out[i].x};
            assert_same_bits(point, in->expected[i]);
        }
    }
}

TEST(a_stride_of_zero_gives_every_item_one_value) { for_each_batch(check_shared_values); }

static void check_nan(batch *in) {
    orb_vec3 out[most];
    in->a[5].x = in->t[22] = in->b[40].x = NAN;
    in->t[5] = in->t[40] = 0.4F;
    blend_packed(in, out, in->a, in->b, 0, most);
    for (size_t i = 0; i < most; ++i) {
        if (i == 5 || i == 22 || i == 40) {
            assert_true(isnan(out[i].x));
        } else {
            assert_same_bits(out[i], in->expected[i]);
        }
    }
}

TEST(a_nan_spoils_only_its_own_item) { for_each_batch(check_nan); }

static void check_nan_in_each_number(batch *in) {
    float *numbers[] = {&in->a[3].x,      &in->a[3].y, &in->a[3].z,      &in->b[3].x,
                        &in->b[3].y,      &in->b[3].z, &in->pivots[3].x, &in->pivots[3].y,
                        &in->pivots[3].z, &in->t[3]};
    in->t[3] = 0.4F;
    for (size_t i = 0; i < ORB_COUNT(numbers); ++i) {
        const float kept = *numbers[i];
        orb_vec3 out[most];
        *numbers[i] = NAN;
        blend_packed(in, out, in->a, in->b, 0, most);
        assert_true(isnan(out[3].x) && isnan(out[3].y) && isnan(out[3].z));
        *numbers[i] = kept;
    }
}

// About +Y and +Z, a cylinder has a path of its own, which wild samples would seldom stay on.
TEST(an_upright_cylinder_gives_the_single_calls_bits_down_to_the_sign_of_zero) {
    static batch in = {.shape = ORB_BLEND_CYLINDRICAL};
    const orb_vec3 axes[] = {{0, 1, 0}, {0, 0, 1}, {-0.0F, 2, 0}, {0, 0, 0}, {0, -1, 0}};
    random_state random = {2};
    for (size_t round = 0; round < 400 * orb_lanes_available(); ++round) {
        in.lanes = orb_lanes_at(round / 400);
        in.axis = axes[round % ORB_COUNT(axes)];
        for (size_t i = 0; i < most; ++i) {
            const blend_sample s = random_mostly_ordinary_sample(&random, arc_unit_axis(in.axis));
            in.a[i] = s.a;
            in.b[i] = s.b;
            in.pivots[i] = s.pivot;
            in.t[i] = s.t;
        }
        expect_single_calls(&in);
        check_in_place(&in);
        if (round % 400 < ORB_COUNT(axes)) {
            check_layouts(&in);
            check_nan_in_each_number(&in);
        }
    }
}

static void check_arcs(batch *in) {
    for (size_t count = 0; count < most; count += 3) {
        const orb_arc_def def = {in->a[count], in->b[count], in->pivots[count], in->shape,
                                 in->axis};
        orb_arc arc;
        orb_vec3 out[most];
        assert_ok(orb_arc_init(&arc, &def));
        orb_arc_positions_on(in->lanes, &arc, out, in->t, count);
        for (size_t i = 0; i < count; ++i) {
            const orb_vec3 expected =
                orb_blend_position(def.a, def.b, def.pivot, in->t[i], def.shape, def.axis);
            const orb_vec3 single = orb_arc_position(&arc, in->t[i]);
            assert_same_bits(out[i], expected);
            assert_same_bits(single, expected);
        }
    }
}

TEST(a_prepared_arc_gives_the_single_calls_bits) { for_each_batch(check_arcs); }

static void check_public_call(batch *in) {
    orb_vec3 out[most];
    orb_blend_positions(NULL, NULL, NULL, NULL, NULL, 0, in->shape, in->axis);
    orb_blend_positions(out, in->a, in->b, in->pivots, in->t, most, in->shape, in->axis);
    assert_same_bits(out, in->expected);
}

TEST(the_public_batch_runs_on_the_widest_lanes) {
    for_each_batch(check_public_call);
#if defined(__x86_64__) && defined(__linux__) && !defined(ORB_NO_SIMD)
    const char *narrower = __builtin_cpu_supports("avx2") ? "avx2" : "sse2";
    assert_string_equal(orb_blend_instruction_set(),
                        __builtin_cpu_supports("avx512f") ? "avx512" : narrower);
#endif
}

RUN_TESTS(
    cmocka_unit_test(any_count_and_alignment_gives_the_single_calls_bits),
    cmocka_unit_test(the_output_may_be_either_end),
    cmocka_unit_test(separate_arrays_and_members_of_structs_mix_freely),
    cmocka_unit_test(a_stride_of_zero_gives_every_item_one_value),
    cmocka_unit_test(a_nan_spoils_only_its_own_item),
    cmocka_unit_test(an_upright_cylinder_gives_the_single_calls_bits_down_to_the_sign_of_zero),
    cmocka_unit_test(a_prepared_arc_gives_the_single_calls_bits),
    cmocka_unit_test(the_public_batch_runs_on_the_widest_lanes))
