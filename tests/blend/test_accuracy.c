// Set ORBITAL_SAMPLES for a longer search, which prints the worst errors.
#include "support/check.h"

#include "reference.h"

#include <stdlib.h>

static const double bound = 4;

static void search(orb_blend_shape shape, bool tilted) {
    const char *wanted = getenv("ORBITAL_SAMPLES");
    const long count = wanted ? strtol(wanted, NULL, 10) : 140000;
    random_state random = {(uint64_t)shape * 2 + tilted};
    double distance = 0;
    double position = 0;
    for (long i = 0; i < count; ++i) {
        const orb_vec3 axis = tilted ? random_point(&random, 3) : vec3(0, 1, 0);
        const blend_sample s =
            random_sample(&random, (sample_kind)(i % sample_kind_count), orb_vec3_normalize(axis));
        const orb_vec3 answer = orb_blend_position(s.a, s.b, s.pivot, s.t, shape, axis);
        const blend_error error = blend_error_of(answer, s, shape, axis);
        if (error.may_be_straight && distance_between(answer, orb_vec3_lerp(s.a, s.b, s.t)) == 0) {
            continue;
        }
        assert_true(isfinite(error.distance) && isfinite(error.position));
        distance = fmax(distance, error.distance);
        position = fmax(position, error.position / error.condition);
    }
    if (wanted) {
        print_message("worst distance %.2f U, position %.2f U\n", distance, position);
    }
    assert_at_most(distance, bound);
    assert_at_most(position, bound);
}

TEST(the_sphere_is_within_4_u) { search(ORB_BLEND_SPHERICAL, true); }
TEST(an_upright_cylinder_is_within_4_u) { search(ORB_BLEND_CYLINDRICAL, false); }
TEST(a_tilted_cylinder_is_within_4_u) { search(ORB_BLEND_CYLINDRICAL, true); }

TEST(scaling_by_a_power_of_two_changes_no_digit_from_1e_minus_9_to_1e15) {
    random_state random = {9};
    const float scales[] = {0x1p-30F, 0x1p50F};
    for (int i = 0; i < 4000; ++i) {
        const orb_blend_shape shape = i % 2 ? ORB_BLEND_SPHERICAL : ORB_BLEND_CYLINDRICAL;
        const float scale = scales[i / 2 % 2];
        const orb_vec3 axis = random_direction(&random);
        const orb_vec3 a = random_point(&random, 1);
        const orb_vec3 b = random_point(&random, 1);
        const orb_vec3 pivot = random_point(&random, 1);
        const float t = random_between(&random, 0, 1);
        const orb_vec3 expected =
            orb_vec3_scale(orb_blend_position(a, b, pivot, t, shape, axis), scale);
        const orb_vec3 scaled =
            orb_blend_position(orb_vec3_scale(a, scale), orb_vec3_scale(b, scale),
                               orb_vec3_scale(pivot, scale), t, shape, axis);
        assert_same_bits(scaled, expected);
    }
}

RUN_TESTS(cmocka_unit_test(the_sphere_is_within_4_u),
          cmocka_unit_test(an_upright_cylinder_is_within_4_u),
          cmocka_unit_test(a_tilted_cylinder_is_within_4_u),
          cmocka_unit_test(scaling_by_a_power_of_two_changes_no_digit_from_1e_minus_9_to_1e15))
