// Asks an x86 processor, and its operating system, whether the wide registers can be used.
#ifndef ORB_BLEND_LANES_X86_FEATURES_H
#define ORB_BLEND_LANES_X86_FEATURES_H

#include <stdint.h>

typedef struct x86_registers {
    uint32_t eax, ebx, ecx, edx;
} x86_registers;

#ifdef _MSC_VER
#include <intrin.h>

static inline x86_registers x86_identify(uint32_t leaf) {
    int r[4];
    __cpuidex(r, (int)leaf, 0);
    return (x86_registers){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
}

static inline uint32_t x86_saved_state(void) { return (uint32_t)_xgetbv(0); }
static inline long x86_load_shared(volatile long *value) { return _InterlockedOr(value, 0); }
static inline void x86_store_shared(volatile long *value, long x) {
    _InterlockedExchange(value, x);
}
#else
#include <cpuid.h>

static inline x86_registers x86_identify(uint32_t leaf) {
    x86_registers r;
    __cpuid_count(leaf, 0, r.eax, r.ebx, r.ecx, r.edx);
    return r;
}

static inline uint32_t x86_saved_state(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

#define x86_load_shared(value) __atomic_load_n(value, __ATOMIC_RELAXED)
#define x86_store_shared(value, x) __atomic_store_n(value, x, __ATOMIC_RELAXED)
#endif

static inline bool x86_has_bits(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

// 0 with AVX-512, 1 with AVX2 alone, 2 with neither.
static inline long x86_wide_sets_missing(void) {
    const uint32_t features_leaf = 7;
    const uint32_t xgetbv_and_avx = 3U << 27U;
    const uint32_t avx2 = 1U << 5U;
    const uint32_t avx512_foundation = 1U << 16U;
    // The registers that the operating system must save when it switches threads.
    const uint32_t avx_state = 0x06;
    const uint32_t avx512_state = 0xe6;
    if (x86_identify(0).eax < features_leaf || !x86_has_bits(x86_identify(1).ecx, xgetbv_and_avx)) {
        return 2;
    }
    const uint32_t features = x86_identify(features_leaf).ebx;
    const uint32_t state = x86_saved_state();
    if (!x86_has_bits(features, avx2) || !x86_has_bits(state, avx_state)) {
        return 2;
    }
    return x86_has_bits(features, avx512_foundation) && x86_has_bits(state, avx512_state) ? 0 : 1;
}

#endif
