#include "math/scalar.h"

float orb_radians(float degrees) { return (float)((double)degrees * (ORB_PI_DOUBLE / 180)); }
float orb_degrees(float radians) { return (float)((double)radians * (180 / ORB_PI_DOUBLE)); }

float orb_angle_wrap(float angle) {
    // The float nearest pi is a little above it, and should not jump to the other end.
    return fabsf(angle) <= ORB_PI ? angle : (float)orb_angle_wrap_double((double)angle);
}

float orb_angle_delta(float from, float to) {
    const float delta = (float)orb_angle_wrap_double((double)to - (double)from);
    // Headings half a turn apart always give +pi, even if rounding put them just past it. The
    // tolerance grows with the headings' size, as their rounding does, up to a cap.
    const float rounding = FLT_EPSILON * float_min(fabsf(from) + fabsf(to) + ORB_PI, 1024);
    return delta < rounding - ORB_PI ? ORB_PI : delta;
}

float orb_angle_blend(float a, float b, float t) { return a + orb_angle_delta(a, b) * t; }

int32_t orb_angle_sector(float heading, int32_t count, int32_t current, float hysteresis) {
    if (count < 1 || !float_is_finite(heading)) {
        return current;
    }
    const double width = 2 * ORB_PI_DOUBLE / count;
    if (current >= 0 && current < count) {
        const double from_centre = orb_angle_wrap_double((double)heading - current * width);
        if (fabs(from_centre) <= width / 2 + (double)hysteresis) {
            return current;
        }
    }
    const int32_t sector =
        (int32_t)double_floor(orb_angle_wrap_double((double)heading) / width + 0.5) % count;
    return sector < 0 ? sector + count : sector;
}
