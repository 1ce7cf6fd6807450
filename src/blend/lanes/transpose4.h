// Between items of four floats and lanes. It takes the same macros as transpose.h, and ends them.

// Rows to columns, or back, in each 128 bits.
LANE_FUNCTION lane4 lane4_transpose(lane1 a, lane1 b, lane1 c, lane1 d) {
    const lane1 a0a1b0b1 = LANE_PICK(a, 0, 1, b, 0, 1);
    const lane1 a2a3b2b3 = LANE_PICK(a, 2, 3, b, 2, 3);
    const lane1 c0c1d0d1 = LANE_PICK(c, 0, 1, d, 0, 1);
    const lane1 c2c3d2d3 = LANE_PICK(c, 2, 3, d, 2, 3);
    return (lane4){{LANE_PICK(a0a1b0b1, 0, 2, c0c1d0d1, 0, 2),
                    LANE_PICK(a0a1b0b1, 1, 3, c0c1d0d1, 1, 3),
                    LANE_PICK(a2a3b2b3, 0, 2, c2c3d2d3, 0, 2)},
                   LANE_PICK(a2a3b2b3, 1, 3, c2c3d2d3, 1, 3)};
}

LANE_FUNCTION lane4 lane4_load(const float *from, size_t stride) {
    return lane4_transpose(
        LANE_LOAD_ROW(from, 4 * stride), LANE_LOAD_ROW(from + stride, 4 * stride),
        LANE_LOAD_ROW(from + 2 * stride, 4 * stride), LANE_LOAD_ROW(from + 3 * stride, 4 * stride));
}

LANE_FUNCTION void lane4_store(float *to, size_t stride, lane4 q) {
    const lane4 rows = lane4_transpose(q.v.x, q.v.y, q.v.z, q.w);
    LANE_STORE_ROW(to, 4 * stride, rows.v.x);
    LANE_STORE_ROW(to + stride, 4 * stride, rows.v.y);
    LANE_STORE_ROW(to + 2 * stride, 4 * stride, rows.v.z);
    LANE_STORE_ROW(to + 3 * stride, 4 * stride, rows.w);
}

#undef LANE_PICK
#undef LANE_LOAD_ROW
#undef LANE_STORE_ROW
