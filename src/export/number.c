#include "math/scalar.h"

#include "export/number.h"

#include <string.h>

// The powers of ten that a double holds exactly.
static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

double orb_times_power_of_ten(double value, int exponent) {
    const int largest = (int)ORB_COUNT(exact_powers) - 1;
    for (; exponent > largest; exponent -= largest) {
        value *= exact_powers[largest];
    }
    for (; exponent < -largest; exponent += largest) {
        value /= exact_powers[largest];
    }
    return exponent < 0 ? value / exact_powers[-exponent] : value * exact_powers[exponent];
}

// orb_decimal_exponent, or one less.
static int estimate_exponent(double value) {
    const double log10_of_2 = 0.30102999566398120;
    const int bias = 1023;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (int)double_floor(((int)(bits >> 52U) - bias) * log10_of_2);
}

int orb_decimal_exponent(double value) {
    const int estimate = estimate_exponent(value);
    return estimate + (orb_times_power_of_ten(value, -estimate) >= 10);
}

// Writes the digits so that they stop at `end`, and returns where they start.
static char *spell_backward(char *end, uint64_t value) {
    for (; value >= 100; value /= 100) {
        const unsigned pair = (unsigned)(value % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    do {
        *--end = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    return end;
}

static char *append(char *at, const char *from, const char *end) {
    while (from < end) {
        *at++ = *from++;
    }
    return at;
}

// With a point after the first `whole` digits, padded with zeros on whichever side needs them.
static char *append_plain(char *at, const char *first, const char *end, int whole) {
    static const char leading[] = "0.0000";
    if (whole <= 0) {
        return append(append(at, leading, leading + 2 - whole), first, end);
    }
    for (; whole > 0; whole--) {
        *at++ = (char)(first < end ? *first++ : '0');
    }
    if (first < end) {
        *at++ = '.';
    }
    return append(at, first, end);
}

size_t orb_format_decimal(char *text, int64_t digits, int exponent) {
    const int most_leading_zeros = 4;
    const int most_whole_digits = 12;
    char *at = text;
    if (digits == 0) {
        *at = '0';
        return 1;
    }
    if (digits < 0) {
        *at++ = '-';
    }
    char spelling[20];
    char *end = spelling + sizeof spelling;
    const char *first = spell_backward(end, (uint64_t)(digits < 0 ? -digits : digits));
    const int whole = (int)(end - first) + exponent;
    while (end - first > 1 && end[-1] == '0') {
        end--;
    }
    if (whole >= -most_leading_zeros && whole <= most_whole_digits) {
        return (size_t)(append_plain(at, first, end, whole) - text);
    }
    at = append_plain(at, first, end, 1);
    *at++ = 'e';
    if (whole < 1) {
        *at++ = '-';
    }
    end = spelling + sizeof spelling;
    first = spell_backward(end, (uint64_t)(whole < 1 ? 1 - whole : whole - 1));
    return (size_t)(append(at, first, end) - text);
}

size_t orb_format_rounded(char *text, double value, int significant) {
    if (fabs(value) < DBL_MIN) {
        return orb_format_decimal(text, 0, 0);
    }
    const int exponent = orb_decimal_exponent(fabs(value)) + 1 - significant;
    return orb_format_decimal(text, (int64_t)double_round(orb_times_power_of_ten(value, -exponent)),
                              exponent);
}

// Scales the interval of numbers that round to this float until it holds several integers, then
// drops digits for as long as it still holds one.
size_t orb_format_float(char *text, float value) {
    if (value == 0) {
        return orb_format_decimal(text, 0, 0);
    }
    const float magnitude = fabsf(value);
    const double exact = (double)magnitude;
    const double gap_below = exact - (double)float_neighbour(magnitude, -1);
    const double gap_above =
        magnitude == FLT_MAX ? gap_below : (double)float_neighbour(magnitude, 1) - exact;

    int exponent = estimate_exponent(exact) - (FLT_DECIMAL_DIG - 1);
    const double scale = orb_times_power_of_ten(1, -exponent);
    // Larger than the error of scaling. It also avoids the interval's very ends, where a reader
    // that rounds twice, to a double and then to a float, could get the neighbouring float.
    const double margin = 1e-5;
    int64_t below = (int64_t)((exact - gap_below / 2) * scale + margin);
    int64_t highest = (int64_t)((exact + gap_above / 2) * scale - margin);
    double unit = 1;
    while (highest / 10 > below / 10) {
        below /= 10;
        highest /= 10;
        unit *= 10;
        exponent++;
    }
    const int64_t digits = (int64_t)double_clamp(double_round(exact * scale / unit),
                                                 (double)(below + 1), (double)highest);
    return orb_format_decimal(text, value < 0 ? -digits : digits, exponent);
}
