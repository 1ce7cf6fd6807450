// Matching the names that people type.
#ifndef ORB_REFLECT_NAMES_H
#define ORB_REFLECT_NAMES_H

#include <orbital/reflect.h>

// Equal but for ASCII case, spaces, hyphens and underscores.
bool orb_names_match(const char *a, const char *b);

#endif
