// Prints each part's hash and one hash over them all. Fails if a part is not as recorded.
// It needs the C library alone, so that it runs wherever the core does.
#include "hash.h"

#include <stdio.h>

#define PART(name) extern const hash_part name##_part;
#include "parts.h"
#undef PART

static const uint64_t empty_hash = 0xcbf29ce484222325U;

static int run_part(const char *name, const hash_part *part, uint64_t *whole) {
    uint64_t hash = empty_hash;
    part->run(&hash);
    hash_bytes(whole, &hash, sizeof hash);
    printf("%-10s %016llx%s\n", name, (unsigned long long)hash,
           hash == part->expected ? "" : "  differs from the recorded hash");
    return hash != part->expected;
}

int main(void) {
    uint64_t whole = empty_hash;
    int differing = 0;
#define PART(name) differing += run_part(#name, &name##_part, &whole);
#include "parts.h"
    printf("%-10s %016llx\n", "all", (unsigned long long)whole);
    return differing != 0;
}
