// The kernel's arctangent, sine and versine, for whichever lanes were included before it. Angles
// are in quarter turns.

// c[0] + c[1] z, and so on. Terms are paired, which halves the chain of dependent operations.
LANE_FUNCTION lane1 kernel_linear(const float *c, lane1 z) {
    return lane_add(lane_splat(c[0]), lane_mul(lane_splat(c[1]), z));
}

// x + x * (c[0] + c[1] z + ... + c[4] z^4)
LANE_FUNCTION lane1 kernel_corrected(lane1 x, const float *c, lane1 z, lane1 z2) {
    const lane1 upper = lane_add(kernel_linear(c + 2, z), lane_mul(lane_splat(c[4]), z2));
    return lane_add(lane_add(x, lane_mul(x, kernel_linear(c, z))),
                    lane_mul(lane_mul(x, z2), upper));
}

// Twice the arctangent of x in -1..1, in quarter turns. This fit and the two below minimise the
// largest relative error, which is under 2.2e-8. Each gives a small correction to x or its square,
// so that little is lost to rounding.
LANE_FUNCTION lane1 kernel_arctangent(lane1 x) {
    static const float c[] = {0.273239523F,  -0.424409568F,  0.254546911F,
                              -0.180784866F, 0.135221958F,   -0.0949435979F,
                              0.053591691F,  -0.0199576747F, 0.00349561428F};
    const lane1 z = lane_mul(x, x);
    const lane1 z2 = lane_mul(z, z);
    const lane1 z4 = lane_mul(z2, z2);
    const lane1 lower = lane_add(kernel_linear(c, z), lane_mul(kernel_linear(c + 2, z), z2));
    const lane1 upper = lane_add(lane_add(kernel_linear(c + 4, z), lane_mul(lane_splat(c[8]), z4)),
                                 lane_mul(kernel_linear(c + 6, z), z2));
    return lane_add(lane_add(x, lane_mul(x, lower)), lane_mul(lane_mul(x, z4), upper));
}

typedef struct kernel_turn {
    lane1 sine, versine; // the versine is 1 - cosine
} kernel_turn;

// For an angle of -1..1 quarter turns. The last coefficient is nudged so that one whole quarter
// turn gives exactly 1 and 1.
LANE_FUNCTION kernel_turn kernel_quarter_turn(lane1 angle) {
    static const float sine[] = {0.570796311F, -0.64596343F, 0.0796881765F, -0.0046712379F,
                                 0.00015016993F};
    static const float versine[] = {0.233700544F, -0.253669381F, 0.0208628085F, -0.000917816011F,
                                    2.38493758e-05F};
    const lane1 z = lane_mul(angle, angle);
    const lane1 z2 = lane_mul(z, z);
    return (kernel_turn){kernel_corrected(angle, sine, z, z2), kernel_corrected(z, versine, z, z2)};
}

// Adding this much pushes the fraction out of the mantissa.
LANE_FUNCTION lane1 kernel_nearest_whole(lane1 x) {
    const lane1 shift = lane_splat(0x1.8p23F);
    return lane_sub(lane_add(x, shift), shift);
}

LANE_FUNCTION kernel_turn kernel_any_turn(lane1 angle) {
    const lane1 one = lane_splat(1);
    if (!ORB_RARELY(lane_any(lane_less(one, lane_mul(angle, angle))))) {
        return kernel_quarter_turn(angle);
    }
    const lane1 two = lane_splat(2);
    const lane1 minus_two = lane_splat(-2);
    const lane1 turns = kernel_nearest_whole(lane_mul(angle, lane_splat(0.25F)));
    // The clamp keeps the angle in range even when it is too large for the reduction to work.
    angle = lane_min(two, lane_max(minus_two, lane_sub(angle, lane_mul(turns, lane_splat(4)))));
    const lane_mask behind = lane_less(one, lane_abs(angle));
    const lane1 half_turn = lane_select(lane_less(angle, one), minus_two, two);
    kernel_turn turn = kernel_quarter_turn(lane_select(behind, lane_sub(half_turn, angle), angle));
    turn.versine = lane_select(behind, lane_sub(two, turn.versine), turn.versine);
    return turn;
}
