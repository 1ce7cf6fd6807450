// Sixteen items at a time, with AVX-512's foundation alone.
#include "blend/lanes/names.h"

#define LANES(name) avx512_##name
#define LANE_NAME "avx512"
#define LANE_COUNT 16
#define LANE_TARGET ORB_LANES_ENABLE("avx512f")

typedef __m512 lane1;
typedef __mmask16 lane_mask;

LANE_FUNCTION lane1 lane_splat(float x) { return _mm512_set1_ps(x); }
LANE_FUNCTION float lane_first(lane1 x) { return _mm_cvtss_f32(_mm512_castps512_ps128(x)); }
LANE_FUNCTION lane1 lane_load(const float *from) { return _mm512_loadu_ps(from); }
LANE_FUNCTION void lane_store(float *to, lane1 x) { _mm512_storeu_ps(to, x); }
LANE_FUNCTION lane1 lane_add(lane1 a, lane1 b) { return _mm512_add_ps(a, b); }
LANE_FUNCTION lane1 lane_sub(lane1 a, lane1 b) { return _mm512_sub_ps(a, b); }
LANE_FUNCTION lane1 lane_mul(lane1 a, lane1 b) { return _mm512_mul_ps(a, b); }
LANE_FUNCTION lane1 lane_div(lane1 a, lane1 b) { return _mm512_div_ps(a, b); }
LANE_FUNCTION lane1 lane_sqrt(lane1 x) { return _mm512_sqrt_ps(x); }
LANE_FUNCTION lane1 lane_abs(lane1 x) { return _mm512_abs_ps(x); }
LANE_FUNCTION lane1 lane_min(lane1 a, lane1 b) { return _mm512_min_ps(a, b); }
LANE_FUNCTION lane1 lane_max(lane1 a, lane1 b) { return _mm512_max_ps(a, b); }
LANE_FUNCTION lane1 lane_inverse_scale(lane1 x) {
    return _mm512_castsi512_ps(
        _mm512_andnot_si512(_mm512_castps_si512(x), _mm512_set1_epi32(orb_float_exponent_bits)));
}
LANE_FUNCTION lane_mask lane_less(lane1 a, lane1 b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
LANE_FUNCTION lane_mask lane_at_most(lane1 a, lane1 b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}
LANE_FUNCTION lane_mask lane_equal(lane1 a, lane1 b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}
LANE_FUNCTION lane_mask lane_is_minus_zero(lane1 x) {
    return _mm512_cmpeq_epi32_mask(_mm512_castps_si512(x), _mm512_set1_epi32(INT32_MIN));
}
LANE_FUNCTION lane_mask lane_both(lane_mask a, lane_mask b) { return (lane_mask)(a & b); }
LANE_FUNCTION lane_mask lane_either(lane_mask a, lane_mask b) { return (lane_mask)(a | b); }
LANE_FUNCTION lane_mask lane_not(lane_mask mask) { return (lane_mask)~mask; }
LANE_FUNCTION bool lane_any(lane_mask mask) { return mask != 0; }
LANE_FUNCTION lane1 lane_select(lane_mask mask, lane1 yes, lane1 no) {
    return _mm512_mask_blend_ps(mask, no, yes);
}

#include "blend/lanes/triple.h"

// Sixteen points fill three registers. Of the 48 floats in `first`, `second` and `third`, this
// gives those that `indices` name. A permute reads only the low bits of an index.
LANE_FUNCTION lane1 avx512_pick(lane1 first, lane1 second, lane1 third, const int32_t *indices) {
    const __m512i index = _mm512_loadu_si512(indices);
    const lane_mask in_third = _mm512_test_epi32_mask(index, _mm512_set1_epi32(32));
    return _mm512_mask_permutexvar_ps(_mm512_permutex2var_ps(first, index, second), in_third, index,
                                      third);
}

LANE_FUNCTION lane3 lane3_load(const float *from) {
    static const int32_t coordinates[3][16] = {
        {0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45},
        {1, 4, 7, 10, 13, 16, 19, 22, 25, 28, 31, 34, 37, 40, 43, 46},
        {2, 5, 8, 11, 14, 17, 20, 23, 26, 29, 32, 35, 38, 41, 44, 47},
    };
    const lane1 first = lane_load(from);
    const lane1 second = lane_load(from + 16);
    const lane1 third = lane_load(from + 32);
    return (lane3){avx512_pick(first, second, third, coordinates[0]),
                   avx512_pick(first, second, third, coordinates[1]),
                   avx512_pick(first, second, third, coordinates[2])};
}

LANE_FUNCTION void lane3_store(float *to, lane3 v) {
    static const int32_t rows[3][16] = {
        {0, 16, 32, 1, 17, 33, 2, 18, 34, 3, 19, 35, 4, 20, 36, 5},
        {21, 37, 6, 22, 38, 7, 23, 39, 8, 24, 40, 9, 25, 41, 10, 26},
        {42, 11, 27, 43, 12, 28, 44, 13, 29, 45, 14, 30, 46, 15, 31, 47},
    };
    lane_store(to, avx512_pick(v.x, v.y, v.z, rows[0]));
    lane_store(to + 16, avx512_pick(v.x, v.y, v.z, rows[1]));
    lane_store(to + 32, avx512_pick(v.x, v.y, v.z, rows[2]));
}

// Each 128 bits hold the next four items, `step` floats on.
LANE_FUNCTION lane1 avx512_load_row(const float *from, size_t step) {
    lane1 row = _mm512_castps128_ps512(_mm_loadu_ps(from));
    row = _mm512_insertf32x4(row, _mm_loadu_ps(from + step), 1);
    row = _mm512_insertf32x4(row, _mm_loadu_ps(from + 2 * step), 2);
    return _mm512_insertf32x4(row, _mm_loadu_ps(from + 3 * step), 3);
}

LANE_FUNCTION void avx512_store_row(float *to, size_t step, lane1 row) {
    _mm_storeu_ps(to, _mm512_castps512_ps128(row));
    _mm_storeu_ps(to + step, _mm512_extractf32x4_ps(row, 1));
    _mm_storeu_ps(to + 2 * step, _mm512_extractf32x4_ps(row, 2));
    _mm_storeu_ps(to + 3 * step, _mm512_extractf32x4_ps(row, 3));
}

#define LANE_PICK(a, i, j, b, k, l) _mm512_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
#define LANE_LOAD_ROW avx512_load_row
#define LANE_STORE_ROW avx512_store_row
#include "blend/lanes/transpose4.h"
