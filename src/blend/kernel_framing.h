// Keep-framing, for whichever lanes were included before it: the rotation that carries the pivot
// from its place in one picture to its place in the other. That leaves one degree of freedom, the
// twist about the line to the pivot. It is used to keep the camera level or, on a path that comes
// near the pole, to turn as little as possible.

// The direction from a position to the pivot.
typedef struct framing_stance {
    lane3 toward;         // a unit vector
    lane1 sine, cosine;   // of its elevation
    kernel_phase bearing; // from the forward of the camera at rest; the factor is `cosine`
} framing_stance;

typedef struct framing_scene {
    const kernel_route *route;
    const kernel_setup *setup;
    framing_stance start, now, finish;
    // In the camera's local space: the direction of the pivot from a, the turn from there to its
    // direction from b, and the part of that turn made so far, which has unit length.
    lane3 seen;
    lane4 whole_glide, glide;
} framing_scene;

LANE_FUNCTION framing_stance framing_stance_at(lane3 position, lane3 pivot,
                                               const kernel_setup *setup) {
    const lane3 toward = kernel_direction(lane3_sub(pivot, position));
    const kernel_phase bearing = {lane3_dot(toward, setup->side),
                                  lane3_dot(toward, setup->forward)};
    return (framing_stance){toward, lane3_dot(toward, setup->up),
                            lane_sqrt(kernel_phase_squared(bearing)), bearing};
}

LANE_FUNCTION void framing_survey(framing_scene *scene, const kernel_route *route,
                                  const kernel_setup *setup) {
    scene->route = route;
    scene->setup = setup;
    scene->start = framing_stance_at(route->a.position, route->pivot, setup);
    scene->finish = framing_stance_at(route->b.position, route->pivot, setup);
    scene->now = framing_stance_at(route->position, route->pivot, setup);
    scene->seen = kernel_rotate(kernel_inverse(route->a.rotation), scene->start.toward);
    const lane3 seen_from_b =
        kernel_rotate(kernel_inverse(route->b.rotation), scene->finish.toward);
    scene->whole_glide = kernel_between(scene->seen, seen_from_b, orb_picture_tie, setup->def);
    scene->glide = kernel_share_of(scene->whole_glide, route->t);
}

// `angle` plus the whole turns that bring it nearest to `expected`. A tie, to within what a few
// products of rotations lose to rounding, goes the way of `tie`'s sign.
LANE_FUNCTION lane1 framing_unwrap(lane1 angle, lane1 expected, lane1 tie) {
    const float lean = (float)((double)ORB_ROUTE_LEAN / ORB_QUARTER_TURN);
    expected = lane_add(
        expected, lane_select(lane_less(tie, lane_splat(0)), lane_splat(-lean), lane_splat(lean)));
    const lane1 turns =
        kernel_nearest_whole(lane_mul(lane_sub(expected, angle), lane_splat(0.25F)));
    return lane_add(angle, lane_mul(turns, lane_splat(4)));
}

// Unwraps `angle` against last frame's value in `*radians`, and stores the result there.
LANE_FUNCTION lane1 framing_carry_on(lane1 angle, lane1 *radians, lane1 tie) {
    angle =
        framing_unwrap(angle, lane_mul(*radians, lane_splat((float)(1 / ORB_QUARTER_TURN))), tie);
    *radians = lane_mul(angle, lane_splat((float)ORB_QUARTER_TURN));
    return angle;
}

// 1 up to `full`, falling to 0 at `none`.
LANE_FUNCTION lane1 framing_fade(lane1 x, float full, float none) {
    const lane1 share = lane_mul(lane_sub(lane_splat(none), x), lane_splat(1 / (none - full)));
    return lane_min(lane_splat(1), lane_max(lane_splat(0), share));
}

// The same between two angles in degrees.
LANE_FUNCTION lane1 framing_fade_angle(lane1 angle, float full, float none) {
    return framing_fade(lane_abs(angle), full / 90, none / 90);
}

LANE_FUNCTION lane1 framing_lerp(lane1 a, lane1 b, lane1 t) {
    return lane_add(a, lane_mul(lane_sub(b, a), t));
}

// ---- Staying level ----

// A camera's heading, pitch and roll, in that order, relative to a level one that faces the axis.
typedef struct framing_angles {
    lane1 heading, pitch, roll;
    lane1 aside; // the sine of the pivot's angle from the vertical plane that it looks along
} framing_angles;

LANE_FUNCTION framing_angles framing_angles_of(const framing_stance *stance, lane4 rotation,
                                               const kernel_setup *setup) {
    const lane4 turn =
        setup->rest_is_turned ? kernel_compose(rotation, kernel_inverse(setup->rest)) : rotation;
    const lane1 about_up = lane3_dot(turn.v, setup->up);
    const lane1 about_side = lane3_dot(turn.v, setup->side);
    const lane1 about_forward = lane3_dot(turn.v, setup->forward);
    // Looking straight up, heading and roll are one turn, and only their sum shows. Looking
    // straight down, only their difference does. The quaternion holds half of each, and the squares
    // of their factors are 1 + sin(pitch) and 1 - sin(pitch).
    const kernel_phase sum = {lane_add(about_up, about_forward), lane_sub(turn.w, about_side)};
    const kernel_phase difference = {lane_sub(about_up, about_forward),
                                     lane_add(turn.w, about_side)};
    const lane1 upward = kernel_phase_squared(sum);
    const lane1 downward = kernel_phase_squared(difference);
    const kernel_phase pitch = {lane_mul(lane_sub(upward, downward), lane_splat(0.5F)),
                                lane_sqrt(lane_mul(upward, downward))};
    const kernel_phase roll = kernel_phase_difference(sum, difference);
    // A level camera has no roll, so either `sum` or `difference` gives its heading. The longer is
    // more accurate.
    const lane_mask level =
        lane_both(lane_at_most(lane_abs(roll.sine), lane_splat(ORB_ROTATION_NOISE)),
                  lane_at_most(lane_splat(-ORB_ROTATION_NOISE), roll.cosine));
    const lane_mask looks_down = lane_less(upward, downward);
    const kernel_phase heading = kernel_phase_difference(
        kernel_phase_sum(
            kernel_phase_select(lane_both(level, looks_down), difference, sum),
            kernel_phase_select(lane_both(level, lane_not(looks_down)), sum, difference)),
        stance->bearing);
    const lane1 factor = lane_select(level, lane_max(upward, downward), pitch.cosine);
    const lane3 angles = kernel_atan2_each(lane3_of(heading.sine, pitch.sine, roll.sine),
                                           lane3_of(heading.cosine, pitch.cosine, roll.cosine));
    return (framing_angles){lane3_x(angles), lane3_y(angles),
                            lane_select(level, lane_splat(0), lane3_z(angles)),
                            lane_mul(heading.sine, kernel_reciprocal(factor))};
}

// The weight, 0 to 1, to give to exact framing, judged from one end. `above` is how far that camera
// looks above the pivot. The weight fades out if the pivot is beside or behind the camera. It also
// fades out for a camera that looks steeply down past the pivot, which exact framing would whip
// around.
LANE_FUNCTION lane1 framing_trust(const framing_stance *stance, const framing_angles *angles,
                                  lane1 above) {
    const lane1 aside = lane_sub(lane_abs(angles->aside), lane_splat(8 * ORB_ROTATION_NOISE));
    const lane1 whip = lane_mul(aside, kernel_reciprocal(lane_mul(stance->cosine, stance->cosine)));
    const lane1 off_centre = lane_max(lane_abs(angles->heading), lane_abs(above));
    return lane_mul(framing_fade_angle(off_centre, 60, 90), framing_fade(whip, 2, 4));
}

// Moves a heading and a pitch by `share` toward those that, after `roll`, put the pivot exactly in
// its place in the picture. Returns the lanes that it moved and in which such a heading exists.
LANE_FUNCTION lane_mask framing_correct(const framing_scene *scene, lane4 roll, lane1 share,
                                        lane1 *heading, lane1 *pitch) {
    const lane_mask moves = lane_less(lane_splat(0), share);
    if (!lane_any(moves)) {
        return moves;
    }
    const lane3 forward = scene->setup->camera_forward;
    const lane3 up = scene->setup->camera_up;
    const lane3 seen = kernel_rotate(roll, kernel_rotate(scene->glide, scene->seen));
    const lane1 aside = lane3_dot(seen, lane3_cross(forward, up));
    const lane1 cosine = scene->now.cosine;
    const lane1 ahead = lane_sqrt(
        lane_max(lane_splat(0), lane_mul(lane_sub(cosine, aside), lane_add(cosine, aside))));
    // The heading; the pivot's elevation along it; and its elevation in the picture.
    const lane3 exact = kernel_atan2_each(lane3_of(aside, scene->now.sine, lane3_dot(seen, up)),
                                          lane3_of(ahead, ahead, lane3_dot(seen, forward)));
    *heading = lane_select(moves, framing_lerp(*heading, lane3_x(exact), share), *heading);
    *pitch = lane_select(
        moves, framing_lerp(*pitch, lane_sub(lane3_y(exact), lane3_z(exact)), share), *pitch);
    return lane_both(moves, lane_less(lane_splat(0), ahead));
}

typedef struct framing_level {
    lane4 rotation;
    lane1 trust;     // how nearly it tries to keep the framing, from 0 to 1
    lane_mask exact; // whether a trust of 1 would keep it
} framing_level;

LANE_ROUTINE framing_level framing_by_angles(const framing_scene *scene, kernel_memory *memory) {
    const kernel_route *route = scene->route;
    const kernel_setup *setup = scene->setup;
    const framing_stance *now = &scene->now;
    const framing_angles a = framing_angles_of(&scene->start, route->a.rotation, setup);
    framing_angles b = framing_angles_of(&scene->finish, route->b.rotation, setup);
    const lane3 elevations =
        kernel_atan2_each(lane3_of(scene->start.sine, now->sine, scene->finish.sine),
                          lane3_of(scene->start.cosine, now->cosine, scene->finish.cosine));

    b.heading = lane_add(a.heading, framing_carry_on(lane_sub(b.heading, a.heading),
                                                     &memory->heading, setup->handedness));
    b.roll = lane_add(a.roll,
                      framing_carry_on(lane_sub(b.roll, a.roll), &memory->roll, setup->handedness));
    const lane1 a_above = lane_sub(a.pitch, lane3_x(elevations));
    const lane1 b_above = lane_sub(b.pitch, lane3_z(elevations));
    const lane1 trust = lane_mul(framing_trust(&scene->start, &a, a_above),
                                 framing_trust(&scene->finish, &b, b_above));

    const lane4 roll = kernel_about(setup->camera_forward, framing_lerp(a.roll, b.roll, route->t));
    lane1 heading = framing_lerp(a.heading, b.heading, route->t);
    lane1 pitch = lane_add(lane3_y(elevations), framing_lerp(a_above, b_above, route->t));
    const lane_mask exact = framing_correct(scene, roll, trust, &heading, &pitch);

    const kernel_phase to_axis =
        kernel_half_toward(now->bearing.sine, now->bearing.cosine, now->cosine);
    const lane4 level = kernel_level_camera(
        setup, kernel_phase_sum(to_axis, kernel_half_of(heading)), kernel_half_of(pitch));
    return (framing_level){kernel_compose(level, roll), trust, exact};
}

// ---- Turning as little as it can ----

// `swept`, followed by the smallest turn that puts the pivot in the direction `toward`. That adds
// what the sweep misses: the whole turn on a straight path, and rounding error on an arc.
LANE_ROUTINE lane4 framing_arrive(const framing_scene *scene, lane4 swept, lane3 toward) {
    return kernel_compose(kernel_between(kernel_rotate(swept, scene->start.toward), toward,
                                         orb_path_tie, scene->setup->def),
                          swept);
}

// a's rotation, carried along the path by `turn`, and framed as it is after `glide`.
LANE_FUNCTION lane4 framing_carried(const framing_scene *scene, lane4 turn, lane4 glide) {
    return kernel_compose(turn, kernel_compose(scene->route->a.rotation, kernel_inverse(glide)));
}

// The turn about the line to the pivot that is left over at b.
LANE_FUNCTION lane1 framing_twist(const framing_scene *scene, kernel_memory *memory) {
    const kernel_route *route = scene->route;
    lane4 swept = kernel_about(route->normal, route->sweep);
    // What the sweep misses is a turn perpendicular to that line, which affects the measured twist
    // only when it nears half a turn.
    const lane_mask far_off = lane_less(
        lane3_dot(kernel_rotate(swept, scene->start.toward), scene->finish.toward), lane_splat(0));
    if (lane_any(far_off)) {
        swept = lane4_select(far_off, framing_arrive(scene, swept, scene->finish.toward), swept);
    }
    const lane4 carried = framing_carried(scene, swept, scene->whole_glide);
    const lane1 twist = kernel_angle_about(
        kernel_compose(route->b.rotation, kernel_inverse(carried)), scene->finish.toward);
    // Over the pole the twist is half a turn, and shows as yaw. Elsewhere a tie is a roll.
    const lane1 steepness = lane_add(scene->start.sine, scene->finish.sine);
    const lane1 tie = lane_select(lane_less(lane_splat(ORB_ROTATION_NOISE), lane_abs(steepness)),
                                  steepness, lane_splat(1));
    return framing_carry_on(twist, &memory->twist, lane_mul(tie, scene->setup->handedness));
}

// ---- Choosing between them ----

// The sine of the greatest elevation on a path whose direction from the pivot keeps to a plane.
LANE_FUNCTION lane1 framing_steepest(const framing_scene *scene) {
    const kernel_route *route = scene->route;
    const lane1 zero = lane_splat(0);
    lane3 normal = route->normal;
    if (lane_any(route->straight)) {
        normal = lane3_select(
            route->straight,
            kernel_direction(lane3_cross(scene->start.toward, scene->finish.toward)), normal);
    }
    // The path has a highest or lowest point between its ends if it rises at one and falls at the
    // other, or covers half a turn.
    const lane3 level_line = lane3_cross(normal, scene->setup->up);
    const lane_mask peaks =
        lane_either(lane_less(lane_mul(lane3_dot(level_line, scene->start.toward),
                                       lane3_dot(level_line, scene->finish.toward)),
                              zero),
                    lane_at_most(lane_splat(2), lane_abs(route->sweep)));
    const lane1 peak = kernel_length(level_line);
    return lane_max(lane_select(peaks, peak, zero),
                    lane_max(lane_abs(scene->start.sine), lane_abs(scene->finish.sine)));
}

// How level to stay on such a path: 1 up to 60 degrees, and 0 from 82.
LANE_FUNCTION lane1 framing_levelness(const framing_scene *scene) {
    const lane1 sine = framing_steepest(scene);
    const lane_mask steep = lane_less(lane_splat(0.8660254F), sine);
    if (!lane_any(steep)) {
        return lane_splat(1);
    }
    const lane1 cosine =
        lane_sqrt(lane_max(lane_splat(0), lane_sub(lane_splat(1), lane_mul(sine, sine))));
    return lane_select(steep, framing_fade_angle(kernel_atan2(sine, cosine), 60, 82),
                       lane_splat(1));
}

// Directly above or below the pivot, the heading toward it is undefined.
LANE_FUNCTION lane_mask framing_is_off_axis(const framing_scene *scene) {
    return lane_both(lane_less(lane_splat(8 * ORB_ROTATION_NOISE),
                               lane_min(scene->start.cosine, scene->finish.cosine)),
                     lane_less(lane_splat(ORB_ROTATION_NOISE), scene->now.cosine));
}

// For a sphere, a line, or a cylinder that touches its axis.
LANE_ROUTINE lane4 framing_by_twist(const framing_scene *scene, kernel_memory *memory,
                                    lane_mask off_axis) {
    const kernel_route *route = scene->route;
    const lane1 zero = lane_splat(0);
    const lane1 levelness = lane_select(off_axis, framing_levelness(scene), zero);
    const lane1 whole_twist = framing_twist(scene, memory);
    framing_level level = {route->a.rotation, zero, off_axis};
    if (lane_any(lane_less(zero, levelness))) {
        level = framing_by_angles(scene, memory);
    }
    // In a tracked blend, ends that have drifted past opposite may have swung the plane across the
    // pole. Staying level would then take a large turn, so fade it out.
    const lane1 reachable = lane_mul(framing_fade_angle(whole_twist, 135, 180),
                                     framing_fade_angle(route->sweep, 180, 225));
    const lane1 share = lane_mul(lane_mul(levelness, reachable), level.trust);
    const lane_mask wholly_level = lane_both(level.exact, lane_equal(share, lane_splat(1)));
    if (!lane_any(lane_not(wholly_level))) {
        return level.rotation;
    }
    const lane4 swept = kernel_about(route->normal, lane_mul(route->sweep, route->t));
    const lane4 carried =
        framing_carried(scene, framing_arrive(scene, swept, scene->now.toward), scene->glide);
    lane1 twist = lane_mul(whole_twist, route->t);
    const lane_mask levels = lane_less(zero, share);
    if (lane_any(levels)) {
        // Level the camera by adding twist, which does not move the pivot in the picture.
        const lane1 to_level = kernel_angle_about(
            kernel_compose(level.rotation, kernel_inverse(carried)), scene->now.toward);
        twist = lane_select(
            levels,
            framing_lerp(twist, framing_unwrap(to_level, twist, scene->setup->handedness), share),
            twist);
    }
    return lane4_select(wholly_level, level.rotation,
                        kernel_compose(kernel_about(scene->now.toward, twist), carried));
}

// For lanes in which neither end nor the position is on the pivot. The result has unit length.
LANE_ROUTINE lane4 kernel_keep_framing(const kernel_route *route, const kernel_setup *setup,
                                       kernel_memory *memory) {
    framing_scene scene;
    framing_survey(&scene, route, setup);
    const lane_mask off_axis = framing_is_off_axis(&scene);
    if (setup->shape != ORB_BLEND_CYLINDRICAL) {
        return kernel_with_ends(route,
                                kernel_normalize(framing_by_twist(&scene, memory, off_axis)));
    }
    const lane_mask circles = lane_both(off_axis, lane_not(route->straight));
    // The lanes that do not circle the axis need the memory as it was before the others update it.
    kernel_memory before = *memory;
    lane4 rotation =
        lane_any(circles) ? framing_by_angles(&scene, memory).rotation : route->a.rotation;
    if (ORB_RARELY(lane_any(lane_not(circles)))) {
        rotation = lane4_select(circles, rotation, framing_by_twist(&scene, &before, off_axis));
        *memory = before;
    }
    return kernel_with_ends(route, kernel_normalize(rotation));
}
