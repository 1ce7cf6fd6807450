// Numbers as text, whatever the locale, and much faster than printf.
#ifndef ORB_EXPORT_NUMBER_H
#define ORB_EXPORT_NUMBER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Room for any of these. Each returns the length, and writes no terminator and never "-0".
enum { orb_number_capacity = 32 };

// The fewest digits that read back as the same float, which must be finite.
size_t orb_format_float(char *text, float value);
// A finite value rounded to 1 to 15 significant digits, without trailing zeros.
size_t orb_format_rounded(char *text, double value, int significant);
// digits * 10^exponent, plainly where that is short, else as 1.5e-7.
size_t orb_format_decimal(char *text, int64_t digits, int exponent);

// value * 10^exponent, to a few units in the last place.
double orb_times_power_of_ten(double value, int exponent);
// The e for which 10^e <= value < 10^(e+1), to within rounding. `value` is finite and above 0.
int orb_decimal_exponent(double value);

// The float `steps` places above `value`, which is not negative.
static inline float float_neighbour(float value, int32_t steps) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits += steps;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

#endif
