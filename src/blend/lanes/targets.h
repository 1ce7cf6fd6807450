// Which instruction sets this compiler can build the kernel for. The build passes no flag for any
// of them: the wider x86 ones are enabled function by function, and chosen at run time.
#ifndef ORB_BLEND_LANES_TARGETS_H
#define ORB_BLEND_LANES_TARGETS_H

#include "math/vec3.h"

#include <string.h>

#if defined(ORB_NO_SIMD)
#define ORB_LANES_SCALAR
#elif defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ORB_LANES_SSE2
#include <emmintrin.h>
// gcc for Windows spills wide registers with aligned moves to a stack that it has not aligned (its
// bug 54412). clang-cl declares the wide intrinsics only when a flag enables them.
#if !(defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)) && !defined(__CYGWIN__) &&      \
    !(defined(_MSC_VER) && defined(__clang__)) && !defined(__EMSCRIPTEN__)
#define ORB_LANES_AVX
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
// 32-bit NEON is left out: it has no division, and flushes subnormal numbers to zero.
#define ORB_LANES_NEON
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#define ORB_LANES_WASM
#include <wasm_simd128.h>
#else
#define ORB_LANES_SCALAR
#endif

#if defined(__GNUC__) || defined(__clang__)
#define ORB_LANES_ENABLE(features) __attribute__((target(features)))
// Inlined but not optimised, the kernel would take a megabyte of stack.
#ifdef __OPTIMIZE__
#define ORB_LANES_INLINE static inline __attribute__((always_inline, unused))
#else
#define ORB_LANES_INLINE static inline __attribute__((unused))
#endif
#define ORB_OUT_OF_LINE __attribute__((noinline))
#define ORB_RARELY(condition) __builtin_expect(!!(condition), 0)
#define ORB_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define ORB_LANES_ENABLE(features)
#define ORB_LANES_INLINE static __forceinline
#define ORB_OUT_OF_LINE __declspec(noinline)
#define ORB_RARELY(condition) (condition)
#define ORB_PREFETCH(address) ((void)(address))
#else
#define ORB_LANES_ENABLE(features)
#define ORB_LANES_INLINE static inline
#define ORB_OUT_OF_LINE
#define ORB_RARELY(condition) (condition)
#define ORB_PREFETCH(address) ((void)(address))
#endif

// LANE_TARGET is defined by each instruction set's header.
#define LANE_FUNCTION ORB_LANES_INLINE LANE_TARGET
// For a function too long to copy into every caller. The compiler may still choose to.
#define LANE_ROUTINE static inline LANE_TARGET

enum { orb_float_exponent_bits = 0x7f800000 };

#endif
