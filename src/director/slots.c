#include "director/slots.h"

#include "math/assert.h"

#include <string.h>

// Links count from 1, and 0 ends a chain.
static orb_slot_link *linked_slot(const orb_slot_table *table, uint32_t link) {
    ORB_ASSERT(link >= 1 && link <= table->capacity);
    return orb_slots_at(table, link - 1);
}

static uint32_t *bucket_of_key(const orb_slot_table *table, int32_t first, int32_t second) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint64_t hash = (((uint64_t)(uint32_t)second << 32U) | (uint32_t)first) * golden_ratio;
    hash = (hash ^ (hash >> 32U)) * golden_ratio;
    return &linked_slot(table, 1 + (uint32_t)(((hash >> 32U) * table->capacity) >> 32U))->head;
}

// The link that leads to the key's slot, or else the 0 that ends its chain.
static uint32_t *link_to_key(const orb_slot_table *table, int32_t first, int32_t second) {
    uint32_t *link = bucket_of_key(table, first, second);
    while (*link != 0) {
        orb_slot_link *slot = linked_slot(table, *link);
        if (slot->first == first && slot->second == second) {
            break;
        }
        link = &slot->next;
    }
    return link;
}

void orb_slots_move(orb_slot_table *table, void *slots, uint32_t capacity) {
    ORB_ASSERT(capacity >= table->count);
    if (table->count != 0) {
        memcpy(slots, table->slots, (size_t)table->count * table->slot_size);
    }
    table->slots = slots;
    table->capacity = capacity;
    for (uint32_t i = 0; i < capacity; ++i) {
        linked_slot(table, i + 1)->head = 0;
    }
    for (uint32_t i = 0; i < table->count; ++i) {
        orb_slot_link *slot = linked_slot(table, i + 1);
        uint32_t *bucket = bucket_of_key(table, slot->first, slot->second);
        slot->next = *bucket;
        *bucket = i + 1;
    }
}

void *orb_slots_find(const orb_slot_table *table, int32_t first, int32_t second) {
    const uint32_t link = table->count == 0 ? 0 : *link_to_key(table, first, second);
    return link == 0 ? NULL : linked_slot(table, link);
}

void *orb_slots_add(orb_slot_table *table, int32_t first, int32_t second) {
    ORB_ASSERT(!orb_slots_find(table, first, second));
    if (table->count == table->capacity) {
        return NULL;
    }
    orb_slot_link *slot = linked_slot(table, ++table->count);
    const uint32_t head = slot->head;
    memset(slot, 0, table->slot_size);
    *slot = (orb_slot_link){first, second, head, 0};
    *link_to_key(table, first, second) = table->count;
    return slot;
}

orb_status orb_slots_remove(orb_slot_table *table, int32_t first, int32_t second) {
    orb_slot_link *slot = orb_slots_find(table, first, second);
    if (!slot) {
        return ORB_ERROR_NOT_FOUND;
    }
    uint32_t *link = link_to_key(table, first, second);
    const uint32_t hole = *link;
    *link = slot->next;
    const orb_slot_link *last = linked_slot(table, table->count--);
    if (last != slot) {
        *link_to_key(table, last->first, last->second) = hole;
        const uint32_t head = slot->head;
        memcpy(slot, last, table->slot_size);
        slot->head = head;
    }
    return ORB_OK;
}
