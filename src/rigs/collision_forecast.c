// Looks ahead along the subject's path and the orbit's turn, for walls that the arm will meet.
//
// Lengths are shares of the arm, so the same numbers serve any size of camera in any unit. They
// were tuned by walking real levels: docs/measurements.md has the method.
#include "rigs/collision.h"

static const float forecast_time = 0.5F;
enum { forecast_moments = 5 };
// The camera plans to pull in at this many arm lengths a second. Slower is calmer, but starts
// sooner and so keeps it nearer.
static const float approach_speed = 0.33F;
// A forecast may be wrong, so alone it never brings the camera nearer than this.
static const float nearest_planned = 0.33F;
static const float deepest_duck = 14 * ORB_PI / 180;

// ---- The motion ----

// A rate too small to affect the forecast is set to 0, so that the rig comes to rest.
static const float negligible_rate = 1e-3F;

static float smoothed_rate(float rate, float measured, float halflife, float dt) {
    const float next = float_lerp(rate, measured, orb_decay_over(halflife, dt).alpha);
    return fabsf(next) > negligible_rate && float_is_finite(next) ? next : 0;
}

static float level_angle(orb_vec3 from, orb_vec3 to, orb_vec3 up) {
    // A nearly vertical direction has no usable heading.
    const float upright = 1e-3F;
    const float sine = vec3_dot(vec3_cross(from, to), up);
    const float cosine = vec3_dot(orb_vec3_reject(from, up), to);
    return fabsf(sine) + fabsf(cosine) > upright ? orb_atan2(sine, cosine) : 0;
}

void orb_collision_watch(orb_collision *rig, const orb_arm *arm, float dt) {
    const float sharpest_bend = 3; // radians a second; faster is a one-off corner
    if (!(dt > 0)) {
        return;
    }
    const orb_vec3 before = rig->velocity;
    const orb_vec3 seen = vec3_scale(vec3_sub(arm->start, rig->last_start), 1 / dt);
    // Limit the speed to twice the last step's, so that a one-step jump is not taken for motion.
    const float speed = float_min(orb_vec3_length(seen), FLT_MAX);
    const float belief = speed / 2 > rig->last_speed ? 2 * rig->last_speed / speed : 1;
    const orb_vec3 measured = vec3_scale(seen, belief);
    rig->last_speed = speed;
    const orb_vec3 velocity = orb_vec3_lerp(before, measured, orb_decay_over(0.03F, dt).alpha);
    const bool moves =
        orb_vec3_length(velocity) > negligible_rate * arm->length && vec3_is_finite(velocity);
    rig->velocity = moves ? velocity : vec3_zero();
    const float bend =
        level_angle(orb_vec3_normalize(before), orb_vec3_normalize(rig->velocity), arm->up) / dt;
    rig->bend = moves ? smoothed_rate(rig->bend, float_clamp(bend, -sharpest_bend, sharpest_bend),
                                      0.08F, dt)
                      : 0;
    const float turn = belief * level_angle(rig->last_direction, arm->direction, arm->up) / dt;
    rig->turn_rate = smoothed_rate(rig->turn_rate, turn, 0.02F, dt);
}

// The distance covered by starting at speed 1 and slowing with that half-life.
static float fading_travel(float time, float halflife) {
    return time * orb_decay_over(halflife, time).trail;
}

// Level motion keeps its speed, along a curve. Vertical motion is usually a jump, so it fades fast.
static orb_vec3 travel_in(const orb_collision *rig, const orb_arm *arm, float time) {
    const float rise = vec3_dot(rig->velocity, arm->up);
    const orb_quat half_turn =
        orb_quat_about(arm->up, (double)(rig->bend * fading_travel(time, 0.4F) / 2));
    const orb_vec3 level = orb_quat_rotate(half_turn, orb_vec3_reject(rig->velocity, arm->up));
    return vec3_add_scaled(vec3_scale(level, time), arm->up, rise * fading_travel(time, 0.15F));
}

// Overestimates by a fifth, since a turn that has just begun is still gathering speed.
static float turn_in(const orb_collision *rig, float time) {
    return 1.2F * rig->turn_rate * fading_travel(time, 0.3F);
}

// The subject's predicted path, as two straight segments.
typedef struct way_ahead {
    orb_vec3 points[3];
    float clear; // how many segments are clear of walls, from 0 to 2
} way_ahead;

static way_ahead find_way_ahead(const orb_collision *rig, orb_arm *arm) {
    const float body = 0.1F * arm->length;
    way_ahead way = {{arm->start}, 0};
    for (size_t i = 0; i < 2; ++i) {
        const orb_vec3 end =
            vec3_add(arm->start, travel_in(rig, arm, forecast_time * (float)(i + 1) / 2));
        way.points[i + 1] = end;
        if (way.clear == (float)i) {
            const float clear =
                orb_arm_cast(arm, way.points[i], end, arm->casts_rays ? 0 : arm->radius);
            way.clear +=
                clear == 1 ? 1 : float_max(clear - body / orb_vec3_distance(way.points[i], end), 0);
        }
    }
    return way;
}

static orb_vec3 start_at(const way_ahead *way, float time) {
    const float along = float_min(2 * time / forecast_time, way->clear);
    return along > 1 ? orb_vec3_lerp(way->points[1], way->points[2], along - 1)
                     : orb_vec3_lerp(way->points[0], way->points[1], along);
}

// ---- The plan ----

typedef struct forecast_moment {
    float time, turn, room;
    orb_vec3 start;
} forecast_moment;

// The largest share now from which the camera can still pull in before that moment's wall arrives.
static float share_for(const forecast_moment *moment) {
    return moment->time > 0
               ? float_clamp(moment->room + approach_speed * moment->time, nearest_planned, 1)
               : moment->room;
}

static forecast_moment find_tightest(const orb_collision *rig, orb_arm *arm,
                                     forecast_moment tightest) {
    const way_ahead way = find_way_ahead(rig, arm);
    for (int i = 1; i <= forecast_moments; ++i) {
        const float u = (float)i / forecast_moments;
        forecast_moment moment = {.time = forecast_time * float_lerp(u, u * u, 0.2F)};
        if (share_for(&moment) >= share_for(&tightest)) {
            break; // not even a wall at the subject's back would matter, this far ahead
        }
        moment.turn = turn_in(rig, moment.time);
        moment.start = start_at(&way, moment.time);
        moment.room = orb_arm_room(arm, moment.start, (orb_vec2){moment.turn, 0});
        tightest = share_for(&moment) < share_for(&tightest) ? moment : tightest;
    }
    return tightest;
}

orb_collision_plan orb_collision_plan_ahead(const orb_collision *rig, orb_arm *arm, float room,
                                            float most_lean) {
    const bool moves = !vec3_is_zero(rig->velocity) || rig->turn_rate != 0;
    // Forecast only if that leaves enough casts to keep the camera out of walls in this step.
    const bool has_casts = orb_arm_can_cast(arm, 2 + forecast_moments + 1 + 5);
    forecast_moment moment = {0, 0, room, arm->start};
    if (moves && has_casts && room > nearest_planned) {
        moment = find_tightest(rig, arm, moment);
    }
    orb_collision_plan plan = {share_for(&moment), 0};
    const float most_duck = float_min(deepest_duck, most_lean / arm->stiffness);
    if (plan.share < 1 && most_duck > 0 && orb_arm_can_cast(arm, 1 + 3)) {
        const orb_vec2 lean = {moment.turn, -most_duck};
        const float ducked = orb_arm_room(arm, moment.start, lean);
        // Ducking must gain level distance. Against a vertical wall, a slanted arm is longer but no
        // further back.
        const float further =
            ducked * vec3_dot(orb_arm_direction(arm, (orb_vec2){0, lean.y}), arm->level) -
            moment.room * vec3_dot(arm->direction, arm->level);
        const float gain = float_min(ducked - moment.room, further - 1e-3F);
        plan.duck = most_duck * float_clamp(2 * gain, 0, 1); // a full duck if it gains half the arm
        moment.room = gain > 0 ? ducked : moment.room;
        plan.share = share_for(&moment);
    }
    return plan;
}
