// The arm's geometry, and the casts along it.
#include "rigs/collision.h"

orb_arm orb_arm_in_scene(const orb_caster *caster, float radius, orb_vec3 up) {
    const bool is_empty = !caster || !caster->cast;
    return (orb_arm){.up = up,
                     .stiffness = 1,
                     .caster = is_empty ? NULL : caster,
                     .radius = radius,
                     .casts_rays = is_empty || caster->rays_only || radius == 0};
}

void orb_arm_lay(orb_arm *arm, orb_vec3 start, orb_vec3 eye) {
    arm->start = start;
    arm->length = orb_vec3_distance(eye, start);
    arm->direction = orb_vec3_normalize(vec3_sub(eye, start));
    const orb_vec3 level = orb_vec3_reject(arm->direction, arm->up);
    const float least_level = 1e-4F; // below this, the heading is only rounding error
    const float reach = orb_vec3_length(level);
    arm->level = orb_vec3_normalize(reach > least_level ? level : orb_vec3_perpendicular(arm->up));
    arm->elevation = orb_atan2(vec3_dot(arm->direction, arm->up), reach);
}

orb_vec3 orb_arm_direction(const orb_arm *arm, orb_vec2 lean) {
    if (lean.x == 0 && lean.y == 0) {
        return arm->direction;
    }
    const orb_sine_cosine yaw = orb_sincos_double((double)lean.x);
    const orb_sine_cosine pitch = orb_sincos_double((double)arm->elevation + (double)lean.y);
    const orb_vec3 level = vec3_add_scaled(vec3_scale(arm->level, (float)yaw.cosine),
                                           vec3_cross(arm->up, arm->level), (float)yaw.sine);
    return vec3_add_scaled(vec3_scale(level, (float)pitch.cosine), arm->up, (float)pitch.sine);
}

orb_vec2 orb_arm_lean_toward(const orb_arm *arm, orb_vec3 direction) {
    const float ahead = vec3_dot(direction, arm->level);
    const float aside = vec3_dot(direction, vec3_cross(arm->up, arm->level));
    const float elevation =
        orb_atan2(vec3_dot(direction, arm->up), orb_vec3_length((orb_vec3){ahead, aside, 0}));
    return (orb_vec2){orb_atan2(aside, ahead), elevation - arm->elevation};
}

float orb_arm_cast(orb_arm *arm, orb_vec3 from, orb_vec3 to, float radius) {
    if (!arm->caster || vec3_equal(from, to) || !vec3_is_finite(vec3_sub(to, from))) {
        return 1;
    }
    ORB_ASSERT(orb_arm_can_cast(arm, 1));
    const float fraction =
        arm->caster->cast(arm->caster->context, from, to, arm->caster->rays_only ? 0 : radius);
    ++arm->casts;
    arm->bad_casts += fraction >= 0 ? 0 : 1;
    return fraction >= 0 && fraction < 1 ? fraction : 1;
}

float orb_arm_room(orb_arm *arm, orb_vec3 start, orb_vec2 lean) {
    const orb_vec3 direction = orb_arm_direction(arm, lean);
    if (!arm->casts_rays) {
        return orb_arm_cast(arm, start, vec3_add_scaled(start, direction, arm->length),
                            arm->radius);
    }
    // Cast the ray past the eye by the radius, to keep that gap along the line. Keep a tiny gap
    // even with no radius, or rounding could leave the camera behind the surface.
    const float least_margin = 0x1p-12F;
    const float reach = arm->length + arm->radius;
    const float fraction = orb_arm_cast(arm, start, vec3_add_scaled(start, direction, reach), 0);
    const float hit = fraction * reach;
    return fraction < 1
               ? float_min(
                     (hit - float_clamp(arm->radius, hit * least_margin, hit / 2)) / arm->length, 1)
               : 1;
}

// Finds how to push a sphere at the start clear of a wall, with six rays. For a plane, the
// reciprocals of their hit distances form its normal divided by its distance. False if the start is
// inside a wall.
static bool find_way_out(orb_arm *arm, orb_vec3 *push) {
    const float reach = 4 * arm->radius;
    const orb_vec3 ways[] = {arm->up, arm->level, vec3_cross(arm->up, arm->level)};
    orb_vec3 toward = vec3_zero();
    for (size_t i = 0; i < 2 * ORB_COUNT(ways); ++i) {
        const orb_vec3 way = i % 2 == 0 ? ways[i / 2] : vec3_negate(ways[i / 2]);
        const float fraction =
            orb_arm_cast(arm, arm->start, vec3_add_scaled(arm->start, way, reach), 0);
        if (fraction == 0) {
            return false;
        }
        toward = vec3_add_scaled(toward, way, fraction < 1 ? 1 / fraction : 0);
    }
    const float spare = 1.0625F; // a sphere that only touches counts as inside
    const float depth = spare * arm->radius - reach / orb_vec3_length(toward);
    *push = depth > 0 ? vec3_scale(orb_vec3_normalize(toward), -depth) : vec3_zero();
    return true;
}

static float room_from(orb_arm *arm, orb_vec3 start, orb_vec3 eye) {
    orb_arm_lay(arm, start, eye);
    return orb_arm_room(arm, start, (orb_vec2){0, 0});
}

// Sweeps a sphere from a clear place toward the start, and starts the arm where it stops.
static float room_from_contact(orb_arm *arm, orb_vec3 start, orb_vec3 eye, orb_vec3 clear_place) {
    const float fraction = orb_arm_cast(arm, clear_place, start, 1.0625F * arm->radius);
    const orb_vec3 contact = orb_vec3_lerp(clear_place, start, fraction);
    const bool is_near = orb_vec3_distance(contact, start) <= 3 * arm->radius;
    return is_near ? float_max(room_from(arm, contact, eye), FLT_MIN) : 0;
}

// For a start where the sphere does not fit, as when the hero hugs a wall. 0 if it is inside one.
static float room_in_a_tight_spot(orb_arm *arm, orb_vec3 start, orb_vec3 eye,
                                  orb_vec3 clear_place) {
    orb_vec3 push;
    if (arm->casts_rays || !find_way_out(arm, &push)) {
        return 0;
    }
    float room = vec3_is_zero(push) ? 0 : room_from(arm, vec3_add(start, push), eye);
    // Rays may miss a corner.
    if (room == 0 && orb_arm_can_cast(arm, 2 + 2)) {
        room = room_from_contact(arm, start, eye, clear_place);
    }
    arm->casts_rays = room == 0; // in a gap that is narrower than the camera
    return arm->casts_rays ? room_from(arm, start, eye) : room;
}

float orb_arm_find_room(orb_arm *arm, const orb_collision_line *line, orb_vec3 clear_place) {
    const orb_vec3 starts[] = {line->start, line->refuge};
    const bool has_refuge =
        !vec3_equal(line->refuge, line->start) && !vec3_equal(line->refuge, line->eye);
    for (size_t i = 0; i < (has_refuge ? 2U : 1U) && orb_arm_can_cast(arm, 1 + 6 + 2 + 1); ++i) {
        float room = room_from(arm, starts[i], line->eye);
        room = room > 0 ? room : room_in_a_tight_spot(arm, starts[i], line->eye, clear_place);
        if (room > 0) {
            return room;
        }
    }
    arm->caster = NULL; // nothing blocks a camera whose subject is inside a wall
    return 1;
}

float orb_arm_tuck(orb_arm *arm, orb_vec3 pivot, orb_vec3 shoulder) {
    // Use a slightly larger sphere, or the next cast, from the shoulder, would start in contact.
    orb_arm across = *arm;
    across.radius *= 1.125F;
    // Keep a second radius clear, or the smallest turn toward the wall would block the arm.
    const float width = orb_vec3_distance(pivot, shoulder);
    orb_arm_lay(
        &across, pivot,
        vec3_add_scaled(shoulder, orb_vec3_normalize(vec3_sub(shoulder, pivot)), arm->radius));
    float room = orb_arm_room(&across, pivot, (orb_vec2){0, 0});
    if (room == 0 && !across.casts_rays) {
        across.casts_rays = true;
        room = orb_arm_room(&across, pivot, (orb_vec2){0, 0});
    }
    arm->casts = across.casts;
    arm->bad_casts = across.bad_casts;
    const float clear = room * across.length;
    const float left = clear - float_min(arm->radius, clear / 2);
    return room > 0 && room < 1 && left < width ? 1 - left / width : 0;
}
