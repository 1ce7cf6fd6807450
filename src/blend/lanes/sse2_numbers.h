// SSE2's operations on numbers, which sse2.h and single.h share.

typedef __m128 lane1;
typedef __m128 lane_mask;

LANE_FUNCTION float lane_first(lane1 x) { return _mm_cvtss_f32(x); }
LANE_FUNCTION lane1 lane_load(const float *from) { return _mm_loadu_ps(from); }
LANE_FUNCTION void lane_store(float *to, lane1 x) { _mm_storeu_ps(to, x); }
LANE_FUNCTION lane1 lane_add(lane1 a, lane1 b) { return _mm_add_ps(a, b); }
LANE_FUNCTION lane1 lane_sub(lane1 a, lane1 b) { return _mm_sub_ps(a, b); }
LANE_FUNCTION lane1 lane_mul(lane1 a, lane1 b) { return _mm_mul_ps(a, b); }
LANE_FUNCTION lane1 lane_div(lane1 a, lane1 b) { return _mm_div_ps(a, b); }
LANE_FUNCTION lane1 lane_sqrt(lane1 x) { return _mm_sqrt_ps(x); }
LANE_FUNCTION lane1 lane_abs(lane1 x) { return _mm_andnot_ps(_mm_set1_ps(-0.0F), x); }
LANE_FUNCTION lane1 lane_min(lane1 a, lane1 b) { return _mm_min_ps(a, b); }
LANE_FUNCTION lane1 lane_max(lane1 a, lane1 b) { return _mm_max_ps(a, b); }
LANE_FUNCTION lane1 lane_inverse_scale(lane1 x) {
    return _mm_andnot_ps(x, _mm_castsi128_ps(_mm_set1_epi32(orb_float_exponent_bits)));
}
LANE_FUNCTION lane_mask lane_less(lane1 a, lane1 b) { return _mm_cmplt_ps(a, b); }
LANE_FUNCTION lane_mask lane_at_most(lane1 a, lane1 b) { return _mm_cmple_ps(a, b); }
LANE_FUNCTION lane_mask lane_equal(lane1 a, lane1 b) { return _mm_cmpeq_ps(a, b); }
LANE_FUNCTION lane_mask lane_is_minus_zero(lane1 x) {
    return _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_castps_si128(x), _mm_set1_epi32(INT32_MIN)));
}
LANE_FUNCTION lane_mask lane_both(lane_mask a, lane_mask b) { return _mm_and_ps(a, b); }
LANE_FUNCTION lane_mask lane_either(lane_mask a, lane_mask b) { return _mm_or_ps(a, b); }
LANE_FUNCTION lane_mask lane_not(lane_mask mask) {
    return _mm_xor_ps(mask, _mm_castsi128_ps(_mm_set1_epi32(-1)));
}
LANE_FUNCTION lane1 lane_select(lane_mask mask, lane1 yes, lane1 no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}
