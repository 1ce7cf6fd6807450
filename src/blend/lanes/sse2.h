// Four items at a time, on every x86-64 processor.
#include "blend/lanes/names.h"

#define LANES(name) sse2_##name
#define LANE_NAME "sse2"
#define LANE_COUNT 4
#define LANE_TARGET

#include "blend/lanes/sse2_numbers.h"

LANE_FUNCTION lane1 lane_splat(float x) { return _mm_set1_ps(x); }
LANE_FUNCTION bool lane_any(lane_mask mask) { return _mm_movemask_ps(mask) != 0; }

#include "blend/lanes/triple.h"

#define LANE_PICK(a, i, j, b, k, l) _mm_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
#define LANE_LOAD_ROW(from, step) lane_load(from)
#define LANE_STORE_ROW(to, step, row) lane_store(to, row)
#include "blend/lanes/transpose.h"
#include "blend/lanes/transpose4.h"
