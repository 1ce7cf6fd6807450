// The lists that a struct points to, and those that their items point to in turn.
#ifndef ORB_REFLECT_LISTS_H
#define ORB_REFLECT_LISTS_H

#include "reflect/field.h"

// The bytes that orb_lists_copy fills.
size_t orb_lists_size(const orb_table *table, const void *value);
// Copies the lists into `room`, points `value` at the copies, and returns their end. A list may
// already be in its own place there, but must not be in another's.
unsigned char *orb_lists_copy(const orb_table *table, void *value, unsigned char *room);
// The first such list whose length differs between two structs, or null.
const orb_field *orb_lists_find_resized(const orb_table *table, const void *a, const void *b);

// Whether the field is such a list, and its items point to lists.
bool orb_field_has_inner_lists(const orb_field *field);

#endif
