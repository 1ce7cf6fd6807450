#include "math/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t at_least_one_byte(size_t size) { return size == 0 ? 1 : size; }

void *orb_allocate(const orb_allocator *allocator, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / item_size) {
        return NULL;
    }
    const size_t size = at_least_one_byte(count * item_size);
    if (!allocator || !allocator->allocate) {
        return calloc(1, size);
    }
    void *memory = allocator->allocate(allocator->context, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void orb_release(const orb_allocator *allocator, void *memory, size_t count, size_t item_size) {
    if (!allocator || !allocator->allocate) {
        free(memory);
    } else if (memory && allocator->release) {
        allocator->release(allocator->context, memory, at_least_one_byte(count * item_size));
    }
}

void *orb_grow(const orb_allocator *allocator, void *items, size_t *capacity, size_t needed,
               size_t item_size) {
    if (items && needed <= *capacity) {
        return items;
    }
    const size_t doubled = *capacity == 0 ? 4 : 2 * *capacity;
    const size_t larger = needed > doubled ? needed : doubled;
    void *copy = orb_allocate(allocator, larger, item_size);
    if (!copy) {
        return NULL;
    }
    if (items) {
        memcpy(copy, items, *capacity * item_size);
        orb_release(allocator, items, *capacity, item_size);
    }
    *capacity = larger;
    return copy;
}
