// An allocator that counts, and that can be told to fail.
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <orbital/base.h>
#include <stdlib.h>

typedef struct memory_count {
    size_t calls;
    size_t fail_at; // which call fails, counting from 1; 0 for none
    size_t bytes;   // held now
    size_t peak;
} memory_count;

static inline void *counted_allocate(void *context, size_t size) {
    memory_count *count = (memory_count *)context;
    if (++count->calls == count->fail_at) {
        return NULL;
    }
    count->bytes += size;
    count->peak = count->bytes > count->peak ? count->bytes : count->peak;
    return malloc(size);
}

static inline void counted_release(void *context, void *memory, size_t size) {
    ((memory_count *)context)->bytes -= size;
    free(memory);
}

static inline orb_allocator counting_allocator(memory_count *count) {
    const orb_allocator allocator = {counted_allocate, counted_release, count};
    return allocator;
}

#endif
