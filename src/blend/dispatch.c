// Compiles the kernel for each instruction set, and finds out which of them this processor has.
#include "blend/lanes/targets.h"

// NOLINTBEGIN(readability-duplicate-include): once for each instruction set
#ifdef ORB_LANES_SCALAR
#include "blend/lanes/scalar.h"

#include "blend/kernel_batch.h"
#include "blend/kernel_pose_batch.h"
#include "blend/lanes/end.h"
#endif

#ifdef ORB_LANES_SSE2
#include "blend/lanes/sse2.h"

#include "blend/kernel_batch.h"
#include "blend/kernel_pose_batch.h"
#include "blend/lanes/end.h"
#endif

#ifdef ORB_LANES_AVX
#include <immintrin.h>

#include "blend/lanes/avx2.h"

#include "blend/kernel_batch.h"
#include "blend/kernel_pose_batch.h"
#include "blend/lanes/end.h"

#include "blend/lanes/avx512.h"

#include "blend/kernel_batch.h"
#include "blend/kernel_pose_batch.h"
#include "blend/lanes/end.h"
#endif

#ifdef ORB_LANES_NEON
#include "blend/lanes/neon.h"

#include "blend/kernel_batch.h"
#include "blend/kernel_pose_batch.h"
#include "blend/lanes/end.h"
#endif

#ifdef ORB_LANES_WASM
#include "blend/lanes/wasm.h"

#include "blend/kernel_batch.h"
#include "blend/kernel_pose_batch.h"
#include "blend/lanes/end.h"
#endif
// NOLINTEND(readability-duplicate-include)

// A processor that has one of these has all those before it.
static const orb_lanes *const dispatch_lanes[] = {
#ifdef ORB_LANES_SCALAR
    &scalar_kernel_table,
#endif
#ifdef ORB_LANES_SSE2
    &sse2_kernel_table,
#endif
#ifdef ORB_LANES_AVX
    &avx2_kernel_table,   &avx512_kernel_table,
#endif
#ifdef ORB_LANES_NEON
    &neon_kernel_table,
#endif
#ifdef ORB_LANES_WASM
    &wasm_kernel_table,
#endif
};

const orb_lanes *orb_lanes_at(size_t index) { return dispatch_lanes[index]; }

// A separate list, so that a linker can drop these from a program that blends only points.
static const orb_pose_lanes *const dispatch_pose_lanes[] = {
#ifdef ORB_LANES_SCALAR
    &scalar_kernel_pose_table,
#endif
#ifdef ORB_LANES_SSE2
    &sse2_kernel_pose_table,
#endif
#ifdef ORB_LANES_AVX
    &avx2_kernel_pose_table,   &avx512_kernel_pose_table,
#endif
#ifdef ORB_LANES_NEON
    &neon_kernel_pose_table,
#endif
#ifdef ORB_LANES_WASM
    &wasm_kernel_pose_table,
#endif
};

const orb_pose_lanes *orb_pose_lanes_at(size_t index) { return dispatch_pose_lanes[index]; }

#ifdef ORB_LANES_AVX
#include "blend/lanes/x86_features.h"

size_t orb_lanes_available(void) {
    // CPUID is slow under a hypervisor, so cache it. Threads that race all store the same answer.
    static volatile long known;
    long count = x86_load_shared(&known);
    if (count == 0) {
        count = (long)ORB_COUNT(dispatch_lanes) - x86_wide_sets_missing();
        x86_store_shared(&known, count);
    }
    return (size_t)count;
}
#else
size_t orb_lanes_available(void) { return ORB_COUNT(dispatch_lanes); }
#endif
