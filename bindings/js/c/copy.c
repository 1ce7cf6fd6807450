// The viewer module's memcpy. The C library's is larger, and slower for the small structs that each
// frame copies.
#include <string.h>

#ifdef __wasm__ // the linter reads this file as the host's

typedef unsigned char copy_vector __attribute__((vector_size(16), aligned(1), may_alias));
typedef unsigned copy_word __attribute__((aligned(1), may_alias));

// Without the attribute, the compiler would turn these loops into calls to memcpy.
__attribute__((no_builtin)) void *memcpy(void *restrict to, const void *restrict from,
                                         size_t size) {
    unsigned char *const out = to;
    const unsigned char *const in = from;
    size_t done = 0;
    for (; done + sizeof(copy_vector) <= size; done += sizeof(copy_vector)) {
        *(copy_vector *)(out + done) = *(const copy_vector *)(in + done);
    }
    for (; done + sizeof(copy_word) <= size; done += sizeof(copy_word)) {
        *(copy_word *)(out + done) = *(const copy_word *)(in + done);
    }
    for (; done < size; ++done) {
        out[done] = in[done];
    }
    return to;
}

#endif
