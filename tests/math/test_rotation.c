#include "math/affine.h"
#include "support/check.h"

TEST(vectors_of_any_size_have_a_length) {
    assert_near(orb_vec3_length(vec3(3e30, 4e30, 0)), 5e30, 1e24);
    assert_vec3_near(orb_vec3_normalize(vec3(0, 3e-30, 4e-30)), vec3(0, 0.6, 0.8), 1e-7);
    assert_vec3_near(orb_vec3_normalize(vec3(0, 0, 0)), vec3(0, 0, 0), 0);
    assert_vec3_near(orb_vec3_lerp(vec3(1e9, 2, 3), vec3(0.1, 0, 0), 1), vec3(0.1, 0, 0), 0);
}

TEST(a_product_applies_its_right_side_first) {
    const orb_quat about_z = orb_quat_from_axis_angle(vec3(0, 0, 7), degrees(90));
    const orb_quat about_x = orb_quat_from_axis_angle(vec3(1, 0, 0), degrees(90));
    assert_vec3_near(orb_quat_rotate(about_z, vec3(1, 0, 0)), vec3(0, 1, 0), 1e-6);
    assert_vec3_near(orb_quat_rotate(orb_quat_mul(about_x, about_z), vec3(1, 0, 0)), vec3(0, 0, 1),
                     1e-6);
    assert_near(orb_quat_angle_between(about_x, about_z), degrees(120), 1e-6);
}

TEST(slerp_turns_steadily_the_short_way) {
    random_state random = {1};
    for (int i = 0; i < 2000; ++i) {
        const orb_quat a = random_rotation(&random);
        const orb_vec3 axis = random_direction(&random);
        const float angle = exp2f(random_between(&random, -20, 1.6F));
        const float t = random_between(&random, -0.5F, 1.5F);
        const orb_quat b = orb_quat_mul(orb_quat_from_axis_angle(axis, angle), a);
        assert_rotation_near(orb_quat_slerp(a, i % 2 ? b : quat_negate(b), t),
                             orb_quat_mul(orb_quat_from_axis_angle(axis, angle * t), a), 2e-6);
        assert_rotation_near(orb_quat_slerp(a, quat_negate(a), t), a, 5e-7);
    }
}

TEST(the_turn_between_vectors_takes_one_to_the_other) {
    random_state random = {2};
    for (int i = 0; i < 2000; ++i) {
        const orb_vec3 from = random_direction(&random);
        const orb_vec3 nudge = random_point(&random, exp2f(random_between(&random, -30, 3)));
        const orb_vec3 to = orb_vec3_normalize(vec3_add_scaled(nudge, from, i % 2 ? 1 : -1));
        assert_vec3_near(orb_quat_rotate(orb_quat_between(from, to, from), from), to, 3e-6);
    }
    const orb_quat tie = orb_quat_between(vec3(1, 0, 0), vec3(-1, 0, 0), vec3(1, 5, 0));
    assert_rotation_near(tie, ((orb_quat){0, 1, 0, 0}), 1e-6);
}

TEST(a_transform_scales_then_rotates_then_moves) {
    const orb_transform transform = {
        {10, 20, 30}, orb_quat_from_axis_angle(vec3(0, 0, 1), degrees(90)), {2, 3, 4}};
    assert_vec3_near(orb_transform_point(transform, vec3(1, 1, 1)), vec3(7, 22, 34), 1e-5);
    const float expected[16] = {0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 10, 20, 30, 1};
    const orb_mat4 matrix = orb_transform_matrix(transform);
    for (int i = 0; i < 16; ++i) {
        assert_near(matrix.m[i], expected[i], 1e-6);
    }
}

TEST(only_a_flattened_matrix_has_no_inverse) {
    random_state random = {3};
    for (int i = 0; i < 1000; ++i) {
        orb_transform outer = {{1, 2, 3}, random_rotation(&random), {1e-3F, 2e-3F, -1e-3F}};
        const orb_transform inner = {{4, 5, 6}, random_rotation(&random), {1, 2, 3}};
        const orb_affine child = orb_affine_from_transform(&inner);
        orb_affine parent = orb_affine_from_transform(&outer);
        orb_affine both = orb_affine_mul(&parent, &child);
        orb_vec3 local;
        assert_true(orb_affine_solve(&both, affine_point(&both, vec3(7, 8, 9)), &local));
        assert_vec3_near(local, vec3(7, 8, 9), 1e-3);
        outer.scale.x = 0;
        parent = orb_affine_from_transform(&outer);
        both = orb_affine_mul(&parent, &child);
        assert_false(orb_affine_solve(&both, vec3(1, 1, 1), &local));
    }
}

TEST(one_part_is_enough_to_make_a_vector_not_finite_or_not_zero) {
    const float others[] = {0, -0.0F, FLT_TRUE_MIN, FLT_MAX, -FLT_MAX};
    const float bad[] = {INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < ORB_COUNT(others); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            orb_vec3 v = {-0.0F, -0.0F, -0.0F};
            vec3_set_part(&v, axis, others[i]);
            assert_true(vec3_is_zero(v) == (others[i] == 0));
            for (size_t j = 0; j < ORB_COUNT(bad); ++j) {
                v = (orb_vec3){others[i], others[i], others[i]};
                assert_true(vec3_is_finite(v) && quat_is_finite((orb_quat){v.x, v.y, v.z, v.x}));
                assert_false(quat_is_finite((orb_quat){v.x, v.y, v.z, bad[j]}));
                vec3_set_part(&v, axis, bad[j]);
                assert_false(vec3_is_finite(v) || vec3_is_zero(v));
            }
        }
    }
}

TEST(a_turn_of_any_size_keeps_its_digits_as_a_rotation_and_back) {
    for (int power = -400; power <= 12; ++power) {
        const float angle = powf(1.1F, (float)power);
        const orb_quat q = orb_quat_from_turn(vec3(0, -angle, 0));
        assert_near(q.y / -sin(angle / 2.0), 1, FLT_EPSILON);
        assert_near(q.w, cos(angle / 2.0), FLT_EPSILON / 2);
        assert_near(orb_quat_to_turn(q).y / -angle, 1, 2 * FLT_EPSILON);
        assert_near(orb_quat_to_turn(quat_negate(q)).y / -angle, 1, 2 * FLT_EPSILON);
    }
}

RUN_TESTS(cmocka_unit_test(vectors_of_any_size_have_a_length),
          cmocka_unit_test(a_product_applies_its_right_side_first),
          cmocka_unit_test(slerp_turns_steadily_the_short_way),
          cmocka_unit_test(the_turn_between_vectors_takes_one_to_the_other),
          cmocka_unit_test(a_transform_scales_then_rotates_then_moves),
          cmocka_unit_test(only_a_flattened_matrix_has_no_inverse),
          cmocka_unit_test(one_part_is_enough_to_make_a_vector_not_finite_or_not_zero),
          cmocka_unit_test(a_turn_of_any_size_keeps_its_digits_as_a_rotation_and_back))
