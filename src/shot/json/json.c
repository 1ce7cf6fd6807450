// The C library's conversions are exact but use the locale's decimal point, so none goes through
// them: a number is handed over as whole digits and a power of ten.
#include "math/scalar.h"

#include "export/number.h"
#include "reflect/names.h"
#include "shot/json/json.h"

#include <stdio.h>
#include <stdlib.h>

const orb_json *orb_json_member(const orb_json *object, const char *key) {
    for (uint32_t i = 0; object && object->kind == orb_json_object && i < object->count; ++i) {
        if (orb_names_match(object->items[i].key, key)) {
            return &object->items[i];
        }
    }
    return NULL;
}

static size_t count_digits(const char *text) { return strspn(text, "0123456789"); }
static size_t count_signs(const char *text) { return *text == '-' || *text == '+'; }

bool orb_parse_number(const char *text, double *number) {
    enum { most_digits = 64, most_exponent_digits = 4 };
    const char *start = text + strspn(text, " \t");
    const size_t whole = count_signs(start) + count_digits(start + count_signs(start));
    const char *fraction = start + whole + (start[whole] == '.');
    const size_t decimals = count_digits(fraction);
    if (whole + decimals == count_signs(start) || whole + decimals > most_digits) {
        return false;
    }
    const char *end = fraction + decimals;
    long exponent = 0;
    if (*end == 'e' || *end == 'E') {
        const size_t sign = count_signs(++end);
        const size_t length = count_digits(end + sign);
        if (length == 0 || length > most_exponent_digits) {
            return false;
        }
        exponent = strtol(end, NULL, 10);
        end += sign + length;
    }
    char plain[2 * most_digits];
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, start, (int)decimals, fraction,
             exponent - (long)decimals);
    *number = strtod(plain, NULL);
    return end[strspn(end, " \t")] == '\0' && double_is_finite(*number);
}

static void format_digits(char *text, double number, int significant) {
    char scientific[2 * orb_exact_number_capacity];
    snprintf(scientific, sizeof scientific, "%.*e", significant - 1, fabs(number));
    const char *exponent = strrchr(scientific, 'e');
    int64_t digits = 0;
    for (const char *c = scientific; c < exponent; ++c) {
        digits = *c >= '0' && *c <= '9' ? digits * 10 + (*c - '0') : digits;
    }
    const int power = (int)strtol(exponent + 1, NULL, 10) - (significant - 1);
    text[orb_format_decimal(text, number < 0 ? -digits : digits, power)] = '\0';
}

void orb_format_exact(char *text, double number) {
    if (number == 0) {
        snprintf(text, orb_exact_number_capacity, "%s",
                 double_has_minus_sign(number) ? "-0.0" : "0");
        return;
    }
    for (int significant = DBL_DIG; significant <= DBL_DECIMAL_DIG; ++significant) {
        format_digits(text, number, significant);
        double back;
        if (orb_parse_number(text, &back) && back == number) {
            return;
        }
    }
}
