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

// Returns how many there are.
static size_t compared_letters(const char *text, int *letters) {
    size_t count = 0;
    while (count < longest_compared && (letters[count] = next_letter(&text)) != 0) {
        ++count;
    }
    return count;
}

// With more edits than this it is another word, not a typo: "translation" is five from "rotation".
static bool is_slip(size_t edits, size_t length) {
    const size_t most_edits = 3;
    const size_t letters_an_edit = 3;
    return edits <= most_edits && letters_an_edit * edits <= length;
}

// Costs two for each letter that is added, dropped, changed or swapped with the next. Returns
// SIZE_MAX if the names are not close. People also abbreviate, so once three letters are typed,
// leaving off the rest of `name` costs only three.
static size_t edit_distance(const char *typed, const char *name) {
    const size_t shortest_abbreviation = 3;
    int a[longest_compared];
    int b[longest_compared];
    const size_t a_count = compared_letters(typed, a);
    const size_t b_count = compared_letters(name, b);
    size_t rows[3][longest_compared + 1];
    size_t shortened = SIZE_MAX;
    size_t edits = 0;
    for (size_t j = 0; j <= b_count; ++j) {
        size_t *row = rows[j % 3];
        const size_t *above = rows[(j + 2) % 3];
        for (size_t i = 0; i <= a_count; ++i) {
            edits = i == 0 || j == 0 ? i + j
                                     : smaller_size(above[i - 1] + (a[i - 1] != b[j - 1]),
                                                    smaller_size(above[i], edits) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                edits = smaller_size(edits, rows[(j + 1) % 3][i - 2] + 1);
            }
            row[i] = edits;
        }
        if (a_count >= shortest_abbreviation && is_slip(edits, a_count - 1)) {
            shortened = smaller_size(shortened, 2 * edits + 3);
        }
    }
    return is_slip(edits, a_count > b_count ? a_count : b_count)
               ? smaller_size(2 * edits, shortened)
               : shortened;
}

const char *orb_suggest_name(const char *typed, const char *best, const char *candidate) {
    const size_t distance = edit_distance(typed, candidate);
    return distance != SIZE_MAX && (!best || distance < edit_distance(typed, best)) ? candidate
                                                                                    : best;
}
