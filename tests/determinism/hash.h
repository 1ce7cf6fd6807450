// The determinism hash has a part for each topic. The file part_NAME.c defines NAME_part, and the
// build lists the parts from the file names.
//
// A part's own arithmetic must not be fused either, so it includes this header first. It draws one
// random value a statement, since C does not fix the order in which arguments are evaluated.
#ifndef TESTS_DETERMINISM_HASH_H
#define TESTS_DETERMINISM_HASH_H

#include "math/strict.h"

#include "support/random.h"

typedef struct hash_part {
    void (*run)(uint64_t *hash);
    uint64_t expected;
} hash_part;

// FNV-1a. Give it no padding and no NaN: their bits are not promised.
static inline void hash_bytes(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
}

static inline void hash_float(uint64_t *hash, float x) { hash_bytes(hash, &x, sizeof x); }
static inline void hash_vec3(uint64_t *hash, orb_vec3 v) { hash_bytes(hash, &v, sizeof v); }
static inline void hash_quat(uint64_t *hash, orb_quat q) { hash_bytes(hash, &q, sizeof q); }
static inline void hash_pose(uint64_t *hash, orb_pose p) { hash_bytes(hash, &p, sizeof p); }

#endif
