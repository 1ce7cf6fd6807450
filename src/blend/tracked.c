#include "blend/route.h"

#include "reflect/field.h"

// When the ends are nearly opposite, the slightest move swings the great circle through them right
// round. So the plane of travel turns toward it by at most this many times the angle that the ends
// moved. That is enough to keep up until they are within 30 degrees of opposite.
static const float tracked_lean_rate = 2;
// Within this sine of opposite, that rate fades to 0, and the plane stays put.
static const float tracked_holding_sine = 0.25F;

static float tracked_angle(orb_vec3 a, orb_vec3 b) {
    return orb_atan2(orb_vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

static float tracked_movement(const orb_tracked_blend *memory, orb_vec3 from, orb_vec3 to) {
    return tracked_angle(orb_vec3_normalize(memory->from), from) +
           tracked_angle(orb_vec3_normalize(memory->to), to);
}

// The plane of travel through `from`, given the great circle's normal `best`.
static orb_vec3 tracked_plane(const orb_tracked_blend *memory, orb_vec3 from, orb_vec3 to,
                              orb_vec3 best) {
    const orb_vec3 onward = vec3_cross(orb_vec3_normalize(memory->normal), from);
    if (orb_vec3_length(onward) <= ORB_ARC_ON) {
        return best;
    }
    const orb_vec3 held = orb_vec3_normalize(vec3_cross(from, onward));
    if (vec3_dot(best, held) < 0) {
        best = vec3_negate(best);
    }
    // Turning the plane moves a short arc less, so a short one may turn it faster. Only a long arc
    // has to slow down when its ends are nearly in line with the pivot.
    const float leverage = float_min(fabsf(memory->sweep) / ORB_PI, 1);
    const float confidence =
        leverage < 0.5F
            ? 1
            : float_min(orb_vec3_length(vec3_cross(from, to)) / tracked_holding_sine, 1);
    const float allowed = tracked_lean_rate * tracked_movement(memory, from, to) * confidence;
    const float wanted = tracked_angle(held, best) * leverage;
    if (wanted <= allowed) {
        return best;
    }
    return orb_vec3_normalize(orb_vec3_lerp(held, best, allowed / wanted));
}

// Where the plane can lag, the result depends on the path that the ends took. So move them from
// their last directions in small substeps, and the frame rate hardly matters. The caller does the
// last one.
static void tracked_approach(orb_tracked_blend *memory, orb_vec3 from, orb_vec3 to) {
    const float lagging_cosine = -0.8F;
    const float step_angle = 0.002F;
    const float most_steps = 32;
    if (!(vec3_dot(from, to) < lagging_cosine) || vec3_is_zero(memory->normal)) {
        return;
    }
    const float steps = tracked_movement(memory, from, to) / step_angle;
    for (int left = steps < most_steps ? (int)steps : (int)most_steps; left > 0; --left) {
        const float share = 1 / (float)(left + 1);
        const orb_vec3 a =
            orb_vec3_normalize(orb_vec3_lerp(orb_vec3_normalize(memory->from), from, share));
        const orb_vec3 b =
            orb_vec3_normalize(orb_vec3_lerp(orb_vec3_normalize(memory->to), to, share));
        const orb_vec3 great_circle = vec3_cross(a, b);
        if (orb_vec3_length(great_circle) > ORB_ARC_OPPOSITE_SINE) {
            memory->normal = tracked_plane(memory, a, b, orb_vec3_normalize(great_circle));
        }
        memory->from = a;
        memory->to = b;
    }
}

static void tracked_on_sphere(orb_tracked_blend *memory, orb_route *route, const orb_arc *arc) {
    const orb_vec3 from = orb_vec3_normalize(arc->ends[0].offset);
    const orb_vec3 to = orb_vec3_normalize(arc->ends[1].offset);
    tracked_approach(memory, from, to);
    const orb_vec3 normal = tracked_plane(memory, from, to, orb_arc_plane(arc, &route->tie));
    const orb_vec3 onward = vec3_cross(normal, from);
    const orb_vec2 flat = {vec3_dot(to, from), vec3_dot(to, onward)};
    const float expected = vec3_is_zero(memory->normal) ? route->sweep : memory->sweep;
    route->sweep = route_unwrap(orb_atan2(flat.y, flat.x), expected, 1);
    route->normal = memory->normal = normal;
    memory->from = from;
    memory->to = to;

    // While the plane lags, `b` lies off it, and the path climbs to it steadily.
    const double t = (double)route->t;
    const float latitude =
        orb_atan2(vec3_dot(to, normal), sqrtf(flat.x * flat.x + flat.y * flat.y));
    const orb_sine_cosine along = orb_sincos_double((double)route->sweep * t);
    const orb_sine_cosine above = orb_sincos_double((double)latitude * t);
    orb_vec3 direction = vec3_scale(from, (float)(along.cosine * above.cosine));
    direction = vec3_add_scaled(direction, onward, (float)(along.sine * above.cosine));
    direction = vec3_add_scaled(direction, normal, (float)above.sine);
    const float distance = float_lerp(orb_vec3_length(arc->ends[0].offset),
                                      orb_vec3_length(arc->ends[1].offset), route->t);
    route->position = vec3_add_scaled(route->pivot, direction, float_max(distance, 0));
    if (route->t == 0 || route->t == 1) {
        route->position = route->t == 0 ? route->a.position : route->b.position;
    }
}

static void tracked_on_cylinder(const orb_tracked_blend *memory, orb_route *route, orb_arc *arc) {
    // The kernel has settled any tie, so the first sweep is taken as it is.
    if (memory->sweep != 0) {
        const float sweep = route_unwrap(route->sweep, memory->sweep, 1);
        if (sweep != route->sweep) {
            route->sweep = sweep;
            arc->sweep = (float)((double)sweep / ORB_QUARTER_TURN);
        }
    }
    route->position = orb_arc_position(arc, route->t);
}

static bool tracked_is_finite(const orb_tracked_blend *memory) {
    const orb_turn_memory *turn = &memory->turn;
    return vec3_is_finite(memory->normal) && vec3_is_finite(memory->from) &&
           vec3_is_finite(memory->to) && quat_is_finite(turn->slerp) &&
           quat_is_finite((orb_quat){memory->sweep, turn->heading, turn->roll, turn->twist});
}

orb_pose orb_tracked_blend_pose(orb_tracked_blend *memory, orb_pose a, orb_pose b, orb_vec3 pivot,
                                float t, const orb_blend_def *def) {
    // No real blend turns this many radians. Discard such a memory, as from a damaged save, before
    // it can overflow.
    const float wildest = 1e6F;
    const orb_turn_memory *turn = &memory->turn;
    orb_tracked_blend next = {0};
    if (fabsf(memory->sweep) + fabsf(turn->heading) + fabsf(turn->roll) + fabsf(turn->twist) <
        wildest) {
        next = *memory;
    }
    orb_route route;
    orb_arc arc;
    orb_route_begin(&route, &arc, a, b, pivot, t, def);
    if (route.shape == ORB_BLEND_SPHERICAL) {
        tracked_on_sphere(&next, &route, &arc);
    } else if (route.shape == ORB_BLEND_CYLINDRICAL) {
        tracked_on_cylinder(&next, &route, &arc);
    } else {
        // A straight path has no plane, so the next arc picks one afresh.
        next.normal = vec3_zero();
        route.position = orb_arc_position(&arc, t);
    }
    next.sweep = route.sweep;
    const orb_pose pose = {route.position, orb_route_rotation(&route, &next.turn)};
    if (pose_is_finite(pose) && tracked_is_finite(&next)) {
        *memory = next;
    }
    return pose;
}

const orb_table *orb_tracked_blend_table(void) {
    static const orb_field rows[] = {
        {ORB_MEMBER(orb_tracked_blend, sweep, FLOAT)},
        {ORB_MEMBER(orb_tracked_blend, normal, VEC3)},
        {ORB_MEMBER(orb_tracked_blend, from, VEC3)},
        {ORB_MEMBER(orb_tracked_blend, to, VEC3)},
        // Four plain numbers, since it is zero at first, which a rotation may not be.
        {ORB_MEMBER(orb_tracked_blend, turn.slerp.x, FLOAT)},
        {ORB_MEMBER(orb_tracked_blend, turn.slerp.y, FLOAT)},
        {ORB_MEMBER(orb_tracked_blend, turn.slerp.z, FLOAT)},
        {ORB_MEMBER(orb_tracked_blend, turn.slerp.w, FLOAT)},
        {ORB_MEMBER(orb_tracked_blend, turn.heading, FLOAT)},
        {ORB_MEMBER(orb_tracked_blend, turn.roll, FLOAT)},
        {ORB_MEMBER(orb_tracked_blend, turn.twist, FLOAT)},
    };
    static const orb_table table = {ORB_TABLE("tracked-blend", orb_tracked_blend, rows)};
    return &table;
}
