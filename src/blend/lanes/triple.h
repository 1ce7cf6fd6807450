// Vectors as three lanes, one for each coordinate, so that each item has a column to itself.

typedef struct lane3 {
    lane1 x, y, z;
} lane3;

LANE_FUNCTION lane3 lane3_splat(orb_vec3 v) {
    return (lane3){lane_splat(v.x), lane_splat(v.y), lane_splat(v.z)};
}

LANE_FUNCTION orb_vec3 lane3_first(lane3 v) {
    return (orb_vec3){lane_first(v.x), lane_first(v.y), lane_first(v.z)};
}

LANE_FUNCTION lane3 lane3_of(lane1 x, lane1 y, lane1 z) { return (lane3){x, y, z}; }
LANE_FUNCTION lane1 lane3_x(lane3 v) { return v.x; }
LANE_FUNCTION lane1 lane3_y(lane3 v) { return v.y; }
LANE_FUNCTION lane1 lane3_z(lane3 v) { return v.z; }

// Applies a function of two numbers, which has no branch, to each coordinate.
#define LANE3_EACH(function, a, b)                                                                 \
    lane3_of(function((a).x, (b).x), function((a).y, (b).y), function((a).z, (b).z))

LANE_FUNCTION lane3 lane3_add(lane3 a, lane3 b) {
    return (lane3){lane_add(a.x, b.x), lane_add(a.y, b.y), lane_add(a.z, b.z)};
}

LANE_FUNCTION lane3 lane3_sub(lane3 a, lane3 b) {
    return (lane3){lane_sub(a.x, b.x), lane_sub(a.y, b.y), lane_sub(a.z, b.z)};
}

LANE_FUNCTION lane3 lane3_scale(lane3 v, lane1 factor) {
    return (lane3){lane_mul(v.x, factor), lane_mul(v.y, factor), lane_mul(v.z, factor)};
}

LANE_FUNCTION lane3 lane3_divide(lane3 v, lane1 divisor) {
    return (lane3){lane_div(v.x, divisor), lane_div(v.y, divisor), lane_div(v.z, divisor)};
}

LANE_FUNCTION lane1 lane3_dot(lane3 a, lane3 b) {
    return lane_add(lane_add(lane_mul(a.x, b.x), lane_mul(a.y, b.y)), lane_mul(a.z, b.z));
}

LANE_FUNCTION lane3 lane3_cross(lane3 a, lane3 b) {
    return (lane3){lane_sub(lane_mul(a.y, b.z), lane_mul(a.z, b.y)),
                   lane_sub(lane_mul(a.z, b.x), lane_mul(a.x, b.z)),
                   lane_sub(lane_mul(a.x, b.y), lane_mul(a.y, b.x))};
}

LANE_FUNCTION lane3 lane3_select(lane_mask mask, lane3 yes, lane3 no) {
    return (lane3){lane_select(mask, yes.x, no.x), lane_select(mask, yes.y, no.y),
                   lane_select(mask, yes.z, no.z)};
}

// A vector and a number, as the parts of a quaternion are.
typedef struct lane4 {
    lane3 v;
    lane1 w;
} lane4;
