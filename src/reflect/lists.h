// Deep copies of the lists that a struct points to, including lists inside their items.
#ifndef ORB_REFLECT_LISTS_H
#define ORB_REFLECT_LISTS_H

#include "reflect/field.h"

// The bytes that orb_lists_copy fills.
size_t orb_lists_size(const orb_table *table, const void *value);
// Copies the lists into `room`, points `value` at the copies, and returns their end. A list may
// already be at its own destination, but must not overlap another list's.
unsigned char *orb_lists_copy(const orb_table *table, void *value, unsigned char *room);
// The first pointer list, at any depth, whose length differs between two structs, or null.
const orb_field *orb_lists_find_resized(const orb_table *table, const void *a, const void *b);

// Whether the field is a pointer list whose items have pointer lists of their own.
bool orb_field_has_inner_lists(const orb_field *field);

#endif
