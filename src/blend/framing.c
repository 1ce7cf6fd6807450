// Keep-framing: the rotation that carries the pivot from its place in one picture to its place in
// the other. That leaves one freedom, the turn about the line to the pivot. It is spent on staying
// level or, by a path that comes near the pole, on turning as little as it can.
#include "blend/route.h"

// Sines below this, found through a few products of rotations, are rounding error.
static const float framing_noise = 1e-6F;

static orb_vec3 framing_toward_pivot(const orb_route *route, orb_vec3 position) {
    return vec3_normalize(vec3_sub(route->pivot, position));
}

// The smallest turn from one direction to another. Opposite ones turn about `axis`, or about
// `across` if they lie along it.
static orb_quat framing_between(orb_vec3 from, orb_vec3 to, orb_vec3 axis, orb_vec3 across) {
    const bool along_axis = vec3_length(vec3_cross(from, axis)) <= 4 * framing_noise;
    return orb_quat_between(from, to, along_axis ? across : axis);
}

// The direction of the pivot in a camera's own frame.
static orb_vec3 framing_seen(const orb_route *route, const orb_pose *pose) {
    return vec3_normalize(
        quat_rotate(quat_inverse(pose->rotation), framing_toward_pivot(route, pose->position)));
}

// The turn, in a camera's own frame, that takes the pivot from its place in a's picture to its
// place at `t`.
static orb_quat framing_glide(const orb_route *route, float t) {
    const orb_axes *axes = &route->def.axes;
    const orb_quat whole =
        framing_between(framing_seen(route, &route->a), framing_seen(route, &route->b),
                        vec3_scale(axes->camera_up, -axes_handedness(axes)),
                        vec3_cross(axes->camera_up, axes->camera_forward));
    return orb_quat_slerp(quat_identity(), whole, t);
}

// a's rotation, carried along the path to `position` with no twist, and framed as it is at `glide`.
static orb_quat framing_carried(const orb_route *route, orb_vec3 position, float t, float glide) {
    const orb_quat swept = orb_quat_from_axis_angle(route->normal, route->sweep * t);
    // What the sweep leaves: all of a straight path, and the rounding of an arc.
    const orb_quat rest =
        framing_between(quat_rotate(swept, framing_toward_pivot(route, route->a.position)),
                        framing_toward_pivot(route, position), route->tie.axis, route->tie.across);
    return quat_mul(quat_mul(quat_mul(rest, swept), route->a.rotation),
                    quat_inverse(framing_glide(route, glide)));
}

static orb_quat framing_by_twist(const orb_route *route, orb_turn_memory *memory) {
    const orb_vec3 from = framing_toward_pivot(route, route->a.position);
    const orb_vec3 to = framing_toward_pivot(route, route->b.position);
    const orb_quat left =
        quat_mul(route->b.rotation, quat_inverse(framing_carried(route, route->b.position, 1, 1)));
    const float twist = 2 * orb_atan2(vec3_dot(quat_vector(left), to), left.w);
    // Over the pole the twist is half a turn, and shows as yaw. Elsewhere a tie is a roll.
    const float steepness = vec3_dot(vec3_add(from, to), route->tie.axis);
    const float tie =
        fabsf(steepness) > framing_noise ? steepness : axes_handedness(&route->def.axes);
    memory->twist = route_unwrap(twist, memory->twist, tie);
    const orb_vec3 toward = framing_toward_pivot(route, route->position);
    return quat_mul(orb_quat_about(toward, (double)memory->twist * (double)route->t),
                    framing_carried(route, route->position, route->t, route->glide));
}

// The frame of a camera that faces the cylinder's axis squarely, and how far above it the pivot is.
// Here and below, `side` is up x forward: to the left or the right, as the handedness has it.
typedef struct framing_stance {
    orb_vec3 forward, side, up;
    float sine, cosine; // of the pivot's elevation
} framing_stance;

// A camera's rotation from its stance: about up, then about its side, then about its forward.
typedef struct framing_angles {
    float heading, pitch, roll;
} framing_angles;

static framing_stance framing_stance_at(const orb_route *route, orb_vec3 position) {
    const orb_vec3 up = vec3_scale(route->tie.axis, axes_handedness(&route->def.axes));
    const orb_vec3 toward = framing_toward_pivot(route, position);
    const orb_vec3 across = vec3_cross(up, toward);
    const orb_vec3 forward = vec3_normalize(vec3_cross(across, up));
    return (framing_stance){forward, vec3_cross(up, forward), up, vec3_dot(toward, up),
                            vec3_length(across)};
}

static float framing_elevation(const framing_stance *stance) {
    return orb_atan2(stance->sine, stance->cosine);
}

static framing_angles framing_angles_of(const framing_stance *stance, orb_quat rotation,
                                        const orb_axes *axes) {
    const orb_vec3 forward = quat_rotate(rotation, axes->camera_forward);
    const orb_vec3 up = quat_rotate(rotation, axes->camera_up);
    const orb_vec3 side = vec3_cross(up, forward);
    // An upright, level camera's own side gives its heading, even when it looks straight down.
    const bool level = fabsf(vec3_dot(side, stance->up)) <= framing_noise &&
                       vec3_dot(up, stance->up) >= -framing_noise;
    const orb_vec3 flat =
        vec3_normalize(vec3_cross(level ? side : vec3_cross(stance->up, forward), stance->up));
    const orb_vec3 flat_side = vec3_cross(stance->up, flat);
    return (framing_angles){
        orb_atan2(vec3_dot(flat, stance->side), vec3_dot(flat, stance->forward)),
        orb_atan2(vec3_dot(forward, stance->up), vec3_dot(forward, flat)),
        orb_atan2(-vec3_dot(up, flat_side), vec3_dot(side, flat_side))};
}

static orb_quat framing_rotation(const framing_stance *stance, framing_angles angles,
                                 const orb_axes *axes) {
    const orb_quat turn = quat_mul(quat_mul(orb_quat_about(stance->up, (double)angles.heading),
                                            orb_quat_about(stance->side, -(double)angles.pitch)),
                                   orb_quat_about(stance->forward, (double)angles.roll));
    return quat_mul(turn, orb_camera_rotation(stance->forward, stance->up, axes));
}

// The heading and pitch that, with this roll, put the pivot just where it should be in the picture.
static framing_angles framing_exact(const orb_route *route, const framing_stance *stance,
                                    float roll) {
    const orb_axes *axes = &route->def.axes;
    const orb_quat unroll = orb_quat_about(axes->camera_forward, (double)roll);
    const orb_vec3 seen = quat_rotate(quat_mul(unroll, framing_glide(route, route->glide)),
                                      framing_seen(route, &route->a));
    const float aside = vec3_dot(seen, vec3_cross(axes->camera_up, axes->camera_forward));
    const float ahead = sqrtf(float_max((stance->cosine - aside) * (stance->cosine + aside), 0));
    const float above =
        orb_atan2(vec3_dot(seen, axes->camera_up), vec3_dot(seen, axes->camera_forward));
    return (framing_angles){orb_atan2(-aside, ahead), orb_atan2(stance->sine, ahead) - above, roll};
}

// 1 up to `full`, falling to 0 at `none`.
static float framing_fade(float x, float full, float none) {
    return float_clamp((none - x) / (none - full), 0, 1);
}

// How far to trust the exact framing, given one end. It means nothing with the pivot beside or
// behind the camera, and it would whip round a camera that looks steeply down past the pivot.
static float framing_trust(const framing_stance *stance, framing_angles angles) {
    const float aside = stance->cosine * fabsf(orb_sin(angles.heading)) - 8 * framing_noise;
    const float whip = aside / (stance->cosine * stance->cosine);
    const float off_centre =
        float_max(fabsf(angles.heading), fabsf(angles.pitch - framing_elevation(stance)));
    return framing_fade(off_centre, ORB_PI / 3, ORB_PI / 2) * framing_fade(whip, 2, 4);
}

// `trust` receives how exactly that keeps the framing, from 0 to 1.
static orb_quat framing_by_angles(const orb_route *route, orb_turn_memory *memory, float *trust) {
    const orb_axes *axes = &route->def.axes;
    const float t = route->t;
    const framing_stance start = framing_stance_at(route, route->a.position);
    const framing_stance now = framing_stance_at(route, route->position);
    const framing_stance finish = framing_stance_at(route, route->b.position);
    const framing_angles a = framing_angles_of(&start, route->a.rotation, axes);
    framing_angles b = framing_angles_of(&finish, route->b.rotation, axes);
    const float handedness = axes_handedness(axes);
    memory->heading = route_unwrap(b.heading - a.heading, memory->heading, handedness);
    memory->roll = route_unwrap(b.roll - a.roll, memory->roll, handedness);
    b.heading = a.heading + memory->heading;

    const framing_angles plain = {
        a.heading + memory->heading * t,
        framing_elevation(&now) + float_lerp(a.pitch - framing_elevation(&start),
                                             b.pitch - framing_elevation(&finish), route->glide),
        a.roll + memory->roll * t};
    const framing_angles exact = framing_exact(route, &now, plain.roll);
    *trust = framing_trust(&start, a) * framing_trust(&finish, b);
    return framing_rotation(&now,
                            (framing_angles){float_lerp(plain.heading, exact.heading, *trust),
                                             float_lerp(plain.pitch, exact.pitch, *trust),
                                             plain.roll},
                            axes);
}

// Right over the pivot, a camera has no side to be level from.
static bool framing_is_off_axis(const orb_route *route, orb_vec3 position, float least_sine) {
    return vec3_length(vec3_cross(route->tie.axis, framing_toward_pivot(route, position))) >
           least_sine;
}

// The greatest elevation on a path whose direction from the pivot keeps to a plane.
static float framing_steepest(const orb_route *route) {
    const orb_vec3 up = route->tie.axis;
    const orb_vec3 from = framing_toward_pivot(route, route->a.position);
    const orb_vec3 to = framing_toward_pivot(route, route->b.position);
    const orb_vec3 normal =
        vec3_normalize(route->shape == ORB_BLEND_SPHERICAL ? route->normal : vec3_cross(from, to));
    // It passes a top or a bottom if it rises at one end and falls at the other, or goes far
    // enough.
    const bool peaks =
        vec3_dot(vec3_cross(normal, from), up) * vec3_dot(vec3_cross(normal, to), up) < 0 ||
        fabsf(route->sweep) >= ORB_PI;
    const float sine = float_max(peaks ? vec3_length(vec3_cross(normal, up)) : 0,
                                 float_max(fabsf(vec3_dot(from, up)), fabsf(vec3_dot(to, up))));
    return orb_atan2(sine, sqrtf(float_max(1 - sine * sine, 0)));
}

static orb_quat framing_turn(const orb_route *route, orb_turn_memory *memory) {
    const bool on_cylinder = route->shape == ORB_BLEND_CYLINDRICAL;
    const float level =
        on_cylinder ? 1 : framing_fade(framing_steepest(route), ORB_PI / 3, orb_radians(82));
    if (level == 0 || !framing_is_off_axis(route, route->a.position, 8 * framing_noise) ||
        !framing_is_off_axis(route, route->b.position, 8 * framing_noise) ||
        !framing_is_off_axis(route, route->position, framing_noise)) {
        return framing_by_twist(route, memory);
    }
    float trust;
    const orb_quat by_angles = framing_by_angles(route, memory, &trust);
    if (on_cylinder) {
        return by_angles;
    }
    // A turn about the line to the pivot brings it level, and keeps the framing.
    const orb_quat by_twist = framing_by_twist(route, memory);
    const orb_vec3 toward = framing_toward_pivot(route, route->position);
    const float roll = orb_level_turn_between(by_twist, by_angles, toward).yaw;
    // Ends that have drifted past opposite may have swung the plane across the pole. From there no
    // level way is near.
    trust *= framing_fade(fabsf(memory->twist), orb_radians(135), ORB_PI) *
             framing_fade(fabsf(route->sweep), ORB_PI, orb_radians(225));
    return quat_mul(orb_quat_about(toward, (double)(roll * level * trust)), by_twist);
}

orb_quat orb_route_framing(const orb_route *route, orb_turn_memory *memory) {
    const orb_quat rotation = framing_turn(route, memory);
    if (route->t == 0 || route->t == 1) {
        return route->t == 0 ? route->a.rotation : route->b.rotation;
    }
    return orb_quat_normalize(rotation);
}
