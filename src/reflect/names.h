// Matching the names that people type.
#ifndef ORB_REFLECT_NAMES_H
#define ORB_REFLECT_NAMES_H

#include <orbital/reflect.h>

// Equal but for ASCII case, spaces, hyphens and underscores.
bool orb_names_match(const char *a, const char *b);

// Finds the name to suggest for a misspelt one. Start from `{.typed = text}`.
typedef struct orb_nearest_name {
    const char *typed;
    const char *best; // null unless a candidate was close; then list the valid names instead
    size_t distance;  // from `typed` to `best`: two for each single-letter edit
} orb_nearest_name;

void orb_nearest_name_consider(orb_nearest_name *nearest, const char *candidate);
// Null unless one is close.
const char *orb_enum_nearest(const orb_enum *type, const char *typed);

#endif
