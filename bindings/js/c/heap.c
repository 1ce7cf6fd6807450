// The viewer module's malloc. That module holds only small blocks of a few sizes, so a free list
// for each power of two serves, and the C library's allocator would be a sixth of the download.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __wasm__ // the linter reads this file as the host's

typedef struct heap_block {
    _Alignas(16) struct heap_block *next_free;
    uint32_t size_class;
} heap_block;

enum { heap_page = 65536, heap_classes = 28 };

// Where the linker's own data ends.
extern unsigned char __heap_base;

static heap_block *heap_free[heap_classes];
static size_t heap_used;

static heap_block *heap_extend(size_t size) {
    unsigned char *start = &__heap_base + heap_used;
    const uint64_t pages = ((uint64_t)(uintptr_t)start + size + heap_page - 1) / heap_page;
    const size_t present = __builtin_wasm_memory_size(0);
    if (pages > present && __builtin_wasm_memory_grow(0, (size_t)pages - present) == SIZE_MAX) {
        return NULL;
    }
    heap_used += size;
    return (heap_block *)start;
}

void *malloc(size_t size) {
    uint32_t size_class = 4;
    while (((size_t)1 << size_class) < size) {
        if (++size_class == heap_classes) {
            return NULL;
        }
    }
    heap_block *block = heap_free[size_class];
    if (block) {
        heap_free[size_class] = block->next_free;
    } else if (!(block = heap_extend(sizeof *block + ((size_t)1 << size_class)))) {
        return NULL;
    }
    block->size_class = size_class;
    return block + 1;
}

void *calloc(size_t count, size_t size) {
    void *memory = (uint64_t)count * size <= SIZE_MAX ? malloc(count * size) : NULL;
    return memory ? memset(memory, 0, count * size) : NULL;
}

void free(void *memory) {
    if (memory) {
        heap_block *block = (heap_block *)memory - 1;
        block->next_free = heap_free[block->size_class];
        heap_free[block->size_class] = block;
    }
}

#endif
