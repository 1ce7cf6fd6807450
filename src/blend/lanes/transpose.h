// Between packed points and lanes, four points to each 128 bits. Whoever includes this defines
// LANE_PICK(a, i, j, b, k, l), which gives {a[i], a[j], b[k], b[l]} in each 128 bits, and
// LANE_LOAD_ROW(from, step) and LANE_STORE_ROW(to, step, row), which move four floats for each 128
// bits, `step` floats apart.

LANE_FUNCTION lane3 lane3_load(const float *from) {
    const lane1 x0y0z0x1 = LANE_LOAD_ROW(from, 12);
    const lane1 y1z1x2y2 = LANE_LOAD_ROW(from + 4, 12);
    const lane1 z2x3y3z3 = LANE_LOAD_ROW(from + 8, 12);
    const lane1 x2y2x3y3 = LANE_PICK(y1z1x2y2, 2, 3, z2x3y3z3, 1, 2);
    const lane1 y0z0y1z1 = LANE_PICK(x0y0z0x1, 1, 2, y1z1x2y2, 0, 1);
    return (lane3){LANE_PICK(x0y0z0x1, 0, 3, x2y2x3y3, 0, 2),
                   LANE_PICK(y0z0y1z1, 0, 2, x2y2x3y3, 1, 3),
                   LANE_PICK(y0z0y1z1, 1, 3, z2x3y3z3, 0, 3)};
}

LANE_FUNCTION void lane3_store(float *to, lane3 v) {
    const lane1 x0x2y0y2 = LANE_PICK(v.x, 0, 2, v.y, 0, 2);
    const lane1 y1y3z1z3 = LANE_PICK(v.y, 1, 3, v.z, 1, 3);
    const lane1 z0z2x1x3 = LANE_PICK(v.z, 0, 2, v.x, 1, 3);
    const lane1 x0y0z0x1 = LANE_PICK(x0x2y0y2, 0, 2, z0z2x1x3, 0, 2);
    const lane1 y1z1x2y2 = LANE_PICK(y1y3z1z3, 0, 2, x0x2y0y2, 1, 3);
    const lane1 z2x3y3z3 = LANE_PICK(z0z2x1x3, 1, 3, y1y3z1z3, 1, 3);
    LANE_STORE_ROW(to, 12, x0y0z0x1);
    LANE_STORE_ROW(to + 4, 12, y1z1x2y2);
    LANE_STORE_ROW(to + 8, 12, z2x3y3z3);
}
