// Allocation through the caller's allocator. A null allocator, or one of zeros, means malloc.
#ifndef ORB_MATH_MEMORY_H
#define ORB_MATH_MEMORY_H

#include <orbital/base.h>

// Rounded up, so that anything may follow it in one allocation.
static inline size_t aligned_size(size_t size) {
    const size_t alignment = _Alignof(max_align_t);
    return (size + alignment - 1) / alignment * alignment;
}

// Zeroed memory for `count` items, or null when there is none or the size overflows.
void *orb_allocate(const orb_allocator *allocator, size_t count, size_t item_size);

// Takes the count and size that `memory` was allocated with. Ignores null.
void orb_release(const orb_allocator *allocator, void *memory, size_t count, size_t item_size);

// An array with room for `needed` items: `items` itself if it has that, or else a copy at least
// twice as large, with zeros at its end, in which case `items` is released and `capacity` updated.
// Null, with nothing changed, when memory runs out.
void *orb_grow(const orb_allocator *allocator, void *items, size_t *capacity, size_t needed,
               size_t item_size);

#endif
