// Four items at a time, in WebAssembly built with -msimd128. Its pseudo-minimum and pseudo-maximum
// are scalar.h's with the arguments exchanged.
#include "blend/lanes/names.h"

#define LANES(name) wasm_##name
#define LANE_NAME "wasm-simd"
#define LANE_COUNT 4
#define LANE_TARGET

typedef v128_t lane1;
typedef v128_t lane_mask;

LANE_FUNCTION lane1 lane_splat(float x) { return wasm_f32x4_splat(x); }
LANE_FUNCTION float lane_first(lane1 x) { return wasm_f32x4_extract_lane(x, 0); }
LANE_FUNCTION lane1 lane_load(const float *from) { return wasm_v128_load(from); }
LANE_FUNCTION void lane_store(float *to, lane1 x) { wasm_v128_store(to, x); }
LANE_FUNCTION lane1 lane_add(lane1 a, lane1 b) { return wasm_f32x4_add(a, b); }
LANE_FUNCTION lane1 lane_sub(lane1 a, lane1 b) { return wasm_f32x4_sub(a, b); }
LANE_FUNCTION lane1 lane_mul(lane1 a, lane1 b) { return wasm_f32x4_mul(a, b); }
LANE_FUNCTION lane1 lane_div(lane1 a, lane1 b) { return wasm_f32x4_div(a, b); }
LANE_FUNCTION lane1 lane_sqrt(lane1 x) { return wasm_f32x4_sqrt(x); }
LANE_FUNCTION lane1 lane_abs(lane1 x) { return wasm_f32x4_abs(x); }
LANE_FUNCTION lane1 lane_min(lane1 a, lane1 b) { return wasm_f32x4_pmin(b, a); }
LANE_FUNCTION lane1 lane_max(lane1 a, lane1 b) { return wasm_f32x4_pmax(b, a); }
LANE_FUNCTION lane1 lane_inverse_scale(lane1 x) {
    return wasm_v128_andnot(wasm_i32x4_splat(orb_float_exponent_bits), x);
}
LANE_FUNCTION lane_mask lane_less(lane1 a, lane1 b) { return wasm_f32x4_lt(a, b); }
LANE_FUNCTION lane_mask lane_at_most(lane1 a, lane1 b) { return wasm_f32x4_le(a, b); }
LANE_FUNCTION lane_mask lane_equal(lane1 a, lane1 b) { return wasm_f32x4_eq(a, b); }
LANE_FUNCTION lane_mask lane_is_minus_zero(lane1 x) {
    return wasm_i32x4_eq(x, wasm_i32x4_splat(INT32_MIN));
}
LANE_FUNCTION lane_mask lane_both(lane_mask a, lane_mask b) { return wasm_v128_and(a, b); }
LANE_FUNCTION lane_mask lane_either(lane_mask a, lane_mask b) { return wasm_v128_or(a, b); }
LANE_FUNCTION lane_mask lane_not(lane_mask mask) { return wasm_v128_not(mask); }
LANE_FUNCTION bool lane_any(lane_mask mask) { return wasm_v128_any_true(mask); }
LANE_FUNCTION lane1 lane_select(lane_mask mask, lane1 yes, lane1 no) {
    return wasm_v128_bitselect(yes, no, mask);
}

#include "blend/lanes/triple.h"

#define LANE_PICK(a, i, j, b, k, l) wasm_i32x4_shuffle(a, b, i, j, (k) + 4, (l) + 4)
#define LANE_LOAD_ROW(from, step) lane_load(from)
#define LANE_STORE_ROW(to, step, row) lane_store(to, row)
#include "blend/lanes/transpose.h"
#include "blend/lanes/transpose4.h"
