// A hash table in the caller's array, keyed by a pair of ids. Each slot starts with an
// orb_slot_link. The items are the first `count` slots; each of the `capacity` slots also heads one
// bucket, so a lookup takes constant time even when the table is full.
#ifndef ORB_DIRECTOR_SLOTS_H
#define ORB_DIRECTOR_SLOTS_H

#include <orbital/director.h>

static inline void *orb_slots_at(const orb_slot_table *table, uint32_t index) {
    return (char *)table->slots + (size_t)index * table->slot_size;
}

// Puts the table's items, if it has any, in new storage with room for them.
void orb_slots_move(orb_slot_table *table, void *slots, uint32_t capacity);
void *orb_slots_find(const orb_slot_table *table, int32_t first, int32_t second);
// For a key that is not there yet: a slot of zeros, or null when the table is full.
void *orb_slots_add(orb_slot_table *table, int32_t first, int32_t second);
// Moves the last item into the hole.
orb_status orb_slots_remove(orb_slot_table *table, int32_t first, int32_t second);

#endif
