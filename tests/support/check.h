// cmocka, and assertions for geometry. Each fails on NaN.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "random.h"

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

#define assert_ok(call) assert_int_equal((call), ORB_OK)
#define assert_near(actual, expected, tolerance)                                                   \
    check_near((double)(actual), (double)(expected), (double)(tolerance), __FILE__, __LINE__)
#define assert_at_most(actual, bound)                                                              \
    check_order((double)(actual), (double)(bound), __FILE__, __LINE__)
#define assert_at_least(actual, bound)                                                             \
    check_order((double)(bound), (double)(actual), __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance)                                              \
    check_vec3_near((actual), (expected), (double)(tolerance), __FILE__, __LINE__)
// The tolerance is an angle. q and -q are the same rotation.
#define assert_rotation_near(actual, expected, tolerance)                                          \
    check_rotation_near((actual), (expected), (double)(tolerance), __FILE__, __LINE__)
#define assert_same_bits(a, b) assert_memory_equal(&(a), &(b), sizeof(a))

static inline orb_vec3 vec3(double x, double y, double z) {
    return (orb_vec3){(float)x, (float)y, (float)z};
}

static inline float degrees(double angle) { return orb_radians((float)angle); }

static inline float distance_between(orb_vec3 a, orb_vec3 b) {
    return orb_vec3_length(orb_vec3_sub(a, b));
}

static inline void check_near(double actual, double expected, double tolerance, const char *file,
                              int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

static inline void check_order(double low, double high, const char *file, int line) {
    if (!(low <= high)) {
        print_error("%.9g should not be above %.9g\n", low, high);
        _fail(file, line);
    }
}

static inline void check_vec3_near(orb_vec3 actual, orb_vec3 expected, double tolerance,
                                   const char *file, int line) {
    if (!(distance_between(actual, expected) <= tolerance)) {
        print_error("(%.9g, %.9g, %.9g) is not within %g of (%.9g, %.9g, %.9g)\n", actual.x,
                    actual.y, actual.z, tolerance, expected.x, expected.y, expected.z);
        _fail(file, line);
    }
}

static inline void check_rotation_near(orb_quat actual, orb_quat expected, double tolerance,
                                       const char *file, int line) {
    const orb_quat q = actual;
    check_near(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 1e-5, file, line);
    check_near(orb_quat_angle_between(actual, expected), 0, tolerance, file, line);
}

#endif
