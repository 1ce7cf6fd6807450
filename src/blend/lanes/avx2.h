// Eight items at a time.
#include "blend/lanes/names.h"

#define LANES(name) avx2_##name
#define LANE_NAME "avx2"
#define LANE_COUNT 8
#define LANE_TARGET ORB_LANES_ENABLE("avx2")

typedef __m256 lane1;
typedef __m256 lane_mask;

LANE_FUNCTION lane1 lane_splat(float x) { return _mm256_set1_ps(x); }
LANE_FUNCTION float lane_first(lane1 x) { return _mm_cvtss_f32(_mm256_castps256_ps128(x)); }
LANE_FUNCTION lane1 lane_load(const float *from) { return _mm256_loadu_ps(from); }
LANE_FUNCTION void lane_store(float *to, lane1 x) { _mm256_storeu_ps(to, x); }
LANE_FUNCTION lane1 lane_add(lane1 a, lane1 b) { return _mm256_add_ps(a, b); }
LANE_FUNCTION lane1 lane_sub(lane1 a, lane1 b) { return _mm256_sub_ps(a, b); }
LANE_FUNCTION lane1 lane_mul(lane1 a, lane1 b) { return _mm256_mul_ps(a, b); }
LANE_FUNCTION lane1 lane_div(lane1 a, lane1 b) { return _mm256_div_ps(a, b); }
LANE_FUNCTION lane1 lane_sqrt(lane1 x) { return _mm256_sqrt_ps(x); }
LANE_FUNCTION lane1 lane_abs(lane1 x) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), x); }
LANE_FUNCTION lane1 lane_min(lane1 a, lane1 b) { return _mm256_min_ps(a, b); }
LANE_FUNCTION lane1 lane_max(lane1 a, lane1 b) { return _mm256_max_ps(a, b); }
LANE_FUNCTION lane1 lane_inverse_scale(lane1 x) {
    return _mm256_andnot_ps(x, _mm256_castsi256_ps(_mm256_set1_epi32(orb_float_exponent_bits)));
}
LANE_FUNCTION lane_mask lane_less(lane1 a, lane1 b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
LANE_FUNCTION lane_mask lane_at_most(lane1 a, lane1 b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
LANE_FUNCTION lane_mask lane_equal(lane1 a, lane1 b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
LANE_FUNCTION lane_mask lane_is_minus_zero(lane1 x) {
    return _mm256_castsi256_ps(
        _mm256_cmpeq_epi32(_mm256_castps_si256(x), _mm256_set1_epi32(INT32_MIN)));
}
LANE_FUNCTION lane_mask lane_both(lane_mask a, lane_mask b) { return _mm256_and_ps(a, b); }
LANE_FUNCTION lane_mask lane_either(lane_mask a, lane_mask b) { return _mm256_or_ps(a, b); }
LANE_FUNCTION lane_mask lane_not(lane_mask mask) {
    return _mm256_xor_ps(mask, _mm256_castsi256_ps(_mm256_set1_epi32(-1)));
}
LANE_FUNCTION bool lane_any(lane_mask mask) { return _mm256_movemask_ps(mask) != 0; }
// Faster here than the blend instruction, above all when `yes` and `no` are fixed through a loop.
LANE_FUNCTION lane1 lane_select(lane_mask mask, lane1 yes, lane1 no) {
    return _mm256_xor_ps(no, _mm256_and_ps(mask, _mm256_xor_ps(yes, no)));
}

#include "blend/lanes/triple.h"

// The upper 128 bits hold the next four items, `step` floats on.
LANE_FUNCTION lane1 avx2_load_row(const float *from, size_t step) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from)),
                                _mm_loadu_ps(from + step), 1);
}

LANE_FUNCTION void avx2_store_row(float *to, size_t step, lane1 row) {
    _mm_storeu_ps(to, _mm256_castps256_ps128(row));
    _mm_storeu_ps(to + step, _mm256_extractf128_ps(row, 1));
}

#define LANE_PICK(a, i, j, b, k, l) _mm256_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
#define LANE_LOAD_ROW avx2_load_row
#define LANE_STORE_ROW avx2_store_row
#include "blend/lanes/transpose.h"
#include "blend/lanes/transpose4.h"
