// One step of collision. collision.h explains "arm", "share", "room" and "lean".
//
//   1. It eases toward the share and the duck that the forecast asks for, at a bounded speed.
//   2. If a wall would cut the arm faster than that, it leans off the wall, and hurries in.
//   3. If no lean clears, it comes in at once.
//   4. It checks the way from its last place, so as never to pass through anything.
//
// Speeds are in arm lengths a second: for 4 m, they are 8 m/s in, 15 in a hurry, and 5.5 out.
#include "rigs/collision_lean.h"

static const float usual_speed_in = 2.05F, usual_speed_out = 1.375F;
// A wall that closes in this slowly, usually from rounding, pulls the camera in with no lean.
static const float creeping_speed = 0.02F;
// The half-life setting is for moving out. Pulling in and leaning take this fraction of it.
static const float quick_share = 0.3F;

// ---- Easing ----

static float ease_toward(float value, float goal, float halflife, float dt) {
    const float eased = float_lerp(goal, value, lag_decay(halflife, dt).keep);
    return fabsf(eased - goal) > snapping_gap ? eased : goal;
}

// The speed is smoothed too, so that the camera does not start with a jerk.
static void ease_share(orb_collision *rig, float halflife, float dt) {
    const float goal = rig->goal;
    const float gap = goal - rig->share;
    if (halflife > 0 && dt > 0) {
        const float eased =
            ease_toward(rig->share, goal, gap < 0 ? quick_share * halflife : halflife, dt);
        const float speed =
            float_clamp((eased - rig->share) / dt, -usual_speed_in, usual_speed_out);
        rig->speed = float_lerp(rig->speed, speed, orb_decay_over(0.015F, dt).alpha);
        rig->share = float_clamp(rig->share + rig->speed * dt, 0, 1);
    }
    if (halflife == 0 || (goal - rig->share) * gap <= 0 ||
        fabsf(goal - rig->share) <= snapping_gap) {
        rig->share = goal;
        rig->speed = 0;
    }
}

// Just after a wall has forced a lean, release it slowly, so that it does not chatter on the wall.
static void ease_lean(orb_collision *rig, float duck, float halflife, float dt) {
    rig->pressed = ease_toward(rig->pressed, 0, halflife / 10, dt);
    dt *= 1 - rig->pressed;
    const orb_vec2 eased = {ease_toward(rig->lean.x, 0, quick_share * halflife, dt),
                            ease_toward(rig->lean.y, -duck, quick_share * halflife, dt)};
    rig->lean = halflife > 0 ? lean_toward(rig->lean, eased, usual_lean_rate * dt) : eased;
}

// ---- The arm ----

// For an arm whose length has changed since the last step.
static float share_at_same_distance(const orb_collision *rig, const orb_arm *arm) {
    return arm->length > 0 ? float_min(rig->share * rig->last_length / arm->length, 1) : 1;
}

static void forget_motion(orb_collision *rig) {
    rig->velocity = vec3_zero();
    rig->last_speed = rig->bend = rig->turn_rate = 0;
}

static void restart_arm(orb_collision *rig, orb_arm *arm, float room, float most_lean) {
    forget_motion(rig);
    const orb_collision_plan plan = orb_collision_plan_ahead(rig, arm, room, most_lean);
    rig->lean = (orb_vec2){0, -plan.duck};
    rig->pressed = 0;
    rig->goal = plan.share;
    rig->share =
        plan.duck > 0 ? float_min(orb_arm_room(arm, arm->start, rig->lean), plan.share) : room;
    rig->speed = 0;
    rig->settled = rig->share == rig->goal;
}

// Very near its subject, the camera prefers a small sideways lean to coming nearer still. A
// vertical lean turns this off: it would fight the player's pitch when there is a wall behind the
// hero.
static float nearest_wanted(const orb_collision *rig, float most_lean) {
    const float near_share = 0.27F;
    return most_lean > 0
               ? near_share * float_ramp(fabsf(rig->lean.x), 0.58F * most_lean, 0.4F * most_lean) *
                     float_ramp(fabsf(rig->lean.y), 0.2F * most_lean, 0.05F * most_lean)
               : 0;
}

// False if the camera's move may cross something, so that no view can be drawn in between.
static bool move_arm(orb_collision *rig, orb_arm *arm, float wished_room,
                     const orb_collision_line *line, float dt) {
    // The last quarter of the lean is reserved for a step in which the camera must pop in.
    const float usual_lean = 0.75F * line->lean;
    const orb_collision last = *rig;
    orb_collision_watch(rig, arm, dt);
    const orb_collision_plan plan = orb_collision_plan_ahead(rig, arm, wished_room, line->lean);
    const float nearest = float_min(nearest_wanted(rig, usual_lean), last.share);
    rig->goal = float_max(plan.share, nearest);
    ease_share(rig, line->halflife, dt);
    ease_lean(rig, plan.duck, line->halflife, dt);
    const float eased = rig->share;
    const orb_vec2 eased_lean = rig->lean;

    float room = lean_size(rig->lean) > 0 ? orb_arm_room(arm, arm->start, rig->lean) : wished_room;
    const float needed = float_min(float_max(last.share - usual_speed_in * dt, nearest), eased);
    const bool is_cut = room < needed - creeping_speed * dt;
    rig->share = is_cut ? needed : eased;
    bool has_way = true;
    if (!is_cut || !orb_lean_off_wall(rig, &last, arm, room, usual_lean, dt)) {
        // Pull in along the last lean that was tried, unless that has less room than the eased one.
        const float leaned_room =
            vec2_equal(rig->lean, eased_lean) ? room : orb_arm_room(arm, arm->start, rig->lean);
        rig->lean = leaned_room < room ? eased_lean : rig->lean;
        room = float_max(room, leaned_room);
        rig->share = float_min(rig->share, is_cut ? orb_room_past_graze(rig, arm, room) : room);
        has_way = orb_keep_from_crossing(rig, arm, line->lean);
    }
    if (rig->share < eased) {
        rig->speed = dt > 0 && rig->goal < rig->share
                         ? float_clamp((rig->share - last.share) / dt, -usual_speed_in, 0)
                         : 0;
    }
    const bool is_still = rig->share == last.share && vec2_equal(rig->lean, last.lean);
    const bool has_arrived =
        rig->share == rig->goal && vec2_equal(rig->lean, (orb_vec2){0, -plan.duck});
    rig->settled = has_arrived || (is_still && (dt > 0 ? rig->speed == 0 : last.settled));
    return has_way;
}

// While collision fades in, in a blend from a camera behind a wall, only pull in: no forecast or
// lean.
static void shorten_arm(orb_collision *rig, float room, float halflife, float dt) {
    forget_motion(rig);
    rig->goal = room;
    ease_share(rig, halflife, dt);
    ease_lean(rig, 0, halflife, dt);
    rig->share = float_min(rig->share, room);
    rig->settled = rig->share == room && lean_size(rig->lean) == 0;
}

// Returns how far the camera pulled in beyond its top speed, or FLT_MAX if it crossed something.
static float step_arm(orb_collision *rig, orb_arm *arm, float room, const orb_collision_line *line,
                      float dt) {
    // A subject that moved further than the arm's length has jumped, so start afresh.
    if (!rig->started || arm->length == 0 ||
        orb_vec3_distance(arm->start, rig->last_start) > arm->length) {
        restart_arm(rig, arm, float_lerp(1, room, line->strength),
                    line->strength < 1 ? 0 : line->lean);
        return 0;
    }
    // When the player zooms, keep the distance if a wall limits it, and otherwise keep the share.
    if (rig->goal < 1 && rig->last_length != arm->length) {
        rig->share = share_at_same_distance(rig, arm);
    }
    const float last_share = rig->share;
    if (line->strength < 1) {
        shorten_arm(rig, float_lerp(1, room, line->strength), line->halflife, dt);
    } else if (!move_arm(rig, arm, room, line, dt)) {
        return FLT_MAX;
    }
    return (last_share - hurried_speed_in * dt - rig->share) * arm->length;
}

// ---- The shoulder ----

// Moves the line's start to the shoulder. If a wall is between the pivot and the shoulder, the
// whole line "tucks" sideways at once, and eases back later. Returns how far it tucked in this
// step.
static float tuck_shoulder(orb_collision *rig, orb_arm *arm, orb_collision_line *line, float dt) {
    const float depth = float_max(vec3_dot(vec3_sub(line->start, line->eye), line->forward), 0);
    const orb_vec3 shoulder = orb_vec3_lerp(
        line->start, vec3_add_scaled(line->eye, line->forward, depth), line->along_sight);
    const float found =
        line->along_sight > 0 ? line->strength * orb_arm_tuck(arm, line->pivot, shoulder) : 0;
    const float needed = arm->bad_casts == 0 ? found : rig->tuck;
    const float before = rig->started ? rig->tuck : needed;
    rig->tuck = float_max(ease_toward(before, needed, line->halflife, dt), needed);
    rig->untucking = rig->tuck != needed;
    const orb_vec3 aside = vec3_scale(vec3_sub(line->pivot, shoulder), rig->tuck);
    line->start = vec3_add(shoulder, aside);
    line->eye = vec3_add_scaled(line->eye, aside, line->along_sight);
    return (rig->tuck - before) * orb_vec3_distance(shoulder, line->pivot);
}

// ---- The step ----

void orb_collision_carry(orb_collision *rig, const orb_teleport *motion) {
    const orb_vec3 start = orb_teleport_point(motion, rig->last_start);
    rig->started = rig->started && vec3_is_finite(start);
    rig->last_start = rig->started ? start : rig->last_start;
    rig->last_offset = orb_quat_rotate(motion->turn, rig->last_offset);
    rig->last_direction = orb_quat_rotate(motion->turn, rig->last_direction);
    rig->velocity = orb_quat_rotate(motion->turn, rig->velocity);
}

// After a bad cast, such as NaN, the camera keeps its distance and its lean.
static void stay_as_before(orb_collision *rig, const orb_collision *before, const orb_arm *arm) {
    *rig = *before;
    if (rig->goal < 1 || rig->share < 1) {
        rig->share = share_at_same_distance(rig, arm);
    }
    rig->speed = 0;
    rig->settled = false;
}

orb_status orb_collision_solve(orb_collision *rig, orb_collision_line line,
                               const orb_caster *caster, float dt, orb_collision_result *result) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    const float extent =
        orb_vec3_distance(line.eye, line.start) + orb_vec3_distance(line.eye, line.refuge);
    if (!float_is_finite(extent) || !vec3_is_finite(line.forward)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    orb_arm arm = orb_arm_in_scene(line.strength > 0 ? caster : NULL, line.radius, line.up);
    const float stiffest = 100;
    arm.stiffness = line.lean > line.lean_up ? float_min(line.lean / line.lean_up, stiffest) : 1;
    line.lean *= 1 - line.along_sight; // a lean would move the crosshair
    const orb_vec3 wished_eye = line.eye;
    const float tucked = tuck_shoulder(rig, &arm, &line, dt);
    const float room =
        orb_arm_find_room(&arm, &line, rig->started && rig->had_room ? rig->last_start : line.eye);

    const orb_collision before = *rig;
    float came_in = step_arm(rig, &arm, room, &line, dt);
    if (arm.bad_casts != 0 && before.started) {
        stay_as_before(rig, &before, &arm);
        came_in = 0;
    }
    const bool is_as_wished = rig->share == 1 && lean_size(rig->lean) == 0;
    const orb_vec3 position = is_as_wished ? line.eye : eye_at(&arm, rig->lean, rig->share);
    *result = (orb_collision_result){
        .position = position,
        .straight =
            rig->lean.x == 0 ? position : eye_at(&arm, (orb_vec2){0, rig->lean.y}, rig->share),
        .tuck = vec3_sub(line.eye, wished_eye),
        .jumped = float_max(tucked, came_in) > line.radius,
        .is_blocked = room < 1};
    rig->last_start = arm.start;
    rig->last_offset = vec3_sub(position, arm.start);
    rig->last_direction = arm.direction;
    rig->last_length = arm.length;
    rig->had_room = !arm.casts_rays;
    rig->bad_casts += arm.bad_casts;
    rig->started = true;
    rig->stirred = false;
    return ORB_OK;
}
