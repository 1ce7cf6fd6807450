// Stands in for the compiler's <immintrin.h>, so that the AVX2 and AVX-512 lanes run on any x86-64
// processor through SIMDe's plain C versions of their intrinsics.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define __mmask16 simde__mmask16

// The compiler must not use the real instructions, and the processor is not asked for them.
#undef ORB_LANES_ENABLE
#define ORB_LANES_ENABLE(features)
#define ORB_BLEND_LANES_X86_FEATURES_H
#define x86_wide_sets_missing() 0
#define x86_load_shared(value) (*(value))
#define x86_store_shared(value, x) (*(value) = (x))
