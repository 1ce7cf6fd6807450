#include "export/number.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

static char text[orb_number_capacity + 1];

static const char *shortest(float value) {
    text[orb_format_float(text, value)] = '\0';
    return text;
}

static const char *rounded(double value, int significant) {
    text[orb_format_rounded(text, value, significant)] = '\0';
    return text;
}

static void assert_reads_back(float value) {
    assert_true(strtof(shortest(value), NULL) == value);
    assert_true((float)strtod(text, NULL) == value);
}

TEST(floats_read_back_exactly) {
    random_state random = {1};
    for (int i = 0; i < 200000; i++) {
        const float value = float_neighbour(0, (int32_t)random_below(&random, 0x7F800000));
        assert_reads_back(i % 2 ? value : -value);
    }
    for (int exponent = -149; exponent < 128; exponent++) {
        for (int step = -1; step <= 1; step++) {
            assert_reads_back(float_neighbour(ldexpf(1, exponent), step));
        }
    }
    assert_reads_back(FLT_MAX);
}

TEST(typed_numbers_come_back_as_typed) {
    random_state random = {2};
    for (int i = 0; i < 20000; i++) {
        char typed[32];
        snprintf(typed, sizeof typed, "%g", random_below(&random, 1000000) / 1000.0);
        assert_string_equal(shortest(strtof(typed, NULL)), typed);
    }
    assert_string_equal(shortest(-0.0F), "0");
    assert_string_equal(shortest(-1.5e-7F), "-1.5e-7");
    assert_string_equal(shortest(0.00001F), "0.00001");
    assert_string_equal(shortest(1e15F), "1e15");
    assert_string_equal(shortest(1200), "1200");
}

TEST(rounding_carries_and_drops_zeros) {
    assert_string_equal(rounded(1.0 / 60, 10), "0.01666666667");
    assert_string_equal(rounded(9.99996, 4), "10");
    assert_string_equal(rounded(-123456, 4), "-123500");
    assert_string_equal(rounded(-0.0, 4), "0");
    assert_string_equal(rounded(2.5e-300, 4), "2.5e-300");
}

RUN_TESTS(cmocka_unit_test(floats_read_back_exactly),
          cmocka_unit_test(typed_numbers_come_back_as_typed),
          cmocka_unit_test(rounding_carries_and_drops_zeros))
