#include "reflect/names.h"

// Longer names are compared by their start, which keeps the cost of a suggestion bounded.
enum { longest_compared = 48 };

// The next letter that counts, in lower case whatever the locale; 0 at the end.
static int next_letter(const char **text) {
    while (**text == ' ' || **text == '-' || **text == '_') {
        ++*text;
    }
    const int letter = (unsigned char)**text;
    if (letter != 0) {
        ++*text;
    }
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool orb_names_match(const char *a, const char *b) {
    for (;;) {
        const int letter = next_letter(&a);
        if (letter != next_letter(&b)) {
            return false;
        }
        if (letter == 0) {
            return true;
        }
    }
}

static size_t smaller_size(size_t a, size_t b) { return a < b ? a : b; }

// Two for each single-letter edit from `a` to `b`. People also shorten names, so leaving off the
// end of `b` costs only three, once enough was typed to tell.
static size_t edit_distance(const char *a, const char *b) {
    const size_t shortest_abbreviation = 3;
    size_t shortened = SIZE_MAX;
    int letters[longest_compared];
    size_t row[longest_compared + 1] = {0};
    size_t length = 0;
    while (length < longest_compared && (letters[length] = next_letter(&a)) != 0) {
        ++length;
        row[length] = length;
    }
    int letter;
    while (row[0] < longest_compared && (letter = next_letter(&b)) != 0) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; ++i) {
            const size_t replaced = diagonal + (letters[i - 1] != letter);
            diagonal = row[i];
            row[i] = smaller_size(replaced, smaller_size(row[i], row[i - 1]) + 1);
        }
        if (length >= shortest_abbreviation && 3 * row[length] < length) {
            shortened = smaller_size(shortened, 2 * row[length] + 3);
        }
    }
    return smaller_size(2 * row[length], shortened);
}

void orb_nearest_name_consider(orb_nearest_name *nearest, const char *candidate) {
    const size_t distance = edit_distance(nearest->typed, candidate);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

const char *orb_suggest_name(const char *typed, const char *best, const char *candidate) {
    orb_nearest_name nearest = {.typed = typed};
    if (best) {
        orb_nearest_name_consider(&nearest, best);
    }
    orb_nearest_name_consider(&nearest, candidate);
    return nearest.best;
}
