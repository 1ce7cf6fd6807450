// Four items at a time, on every x86-64 processor.
#include "blend/lanes/names.h"

#define LANES(name) sse2_##name
#define LANE_NAME "sse2"
#define LANE_COUNT 4
#define LANE_TARGET

#include "blend/lanes/sse2_numbers.h"

#include "blend/lanes/triple.h"

#define LANE_PICK(a, i, j, b, k, l) _mm_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
#define LANE_LOAD_ROW lane_load
#define LANE_STORE_ROW lane_store
#include "blend/lanes/transpose.h"
