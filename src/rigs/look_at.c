// The goal and the lag are angles, yaw in x and pitch in y, so no amount of damping can tilt the
// horizon. The two turn about axes at right angles, so a length here is an angle turned.
#include "rigs/aim.h"
#include "rigs/pursuit.h"

#include <orbital/look_at.h>

orb_look_at_def orb_look_at_defaults(void) { return (orb_look_at_def){.axes = orb_axes_gltf()}; }

ORB_DEFAULTS_WRITER(look_at, orb_look_at_def)

const orb_table *orb_look_at_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_look_at_def, offset, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "The point to face, in the target's local space: its head, say."},
        {ORB_MEMBER(orb_look_at_def, roll, FLOAT), ORB_LIVE(ANGLE, 0),
         .help = "The roll about the line of sight. Positive tips the camera's top to its left. It "
                 "is not damped or limited."},
        {ORB_MEMBER(orb_look_at_def, max_turn_rate, FLOAT),
         ORB_LIVE(ANGLE_PER_SECOND, ORB_FLAG_NOT_NEGATIVE),
         .help = "The fastest that the camera may turn. 0 is no limit."},
        {ORB_MEMBER(orb_look_at_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the turn toward the target, in yaw and pitch. 0 is no damping."},
        {ORB_AXES_ROW(orb_look_at_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("look-at", orb_look_at_def, fields),
                                    .defaults = write_look_at_defaults};
    return &table;
}

static float look_at_size(orb_vec2 angles) {
    return (float)sqrt((double)angles.x * (double)angles.x + (double)angles.y * (double)angles.y);
}

static const orb_table *look_at_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_look_at, last_target, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_look_at, last_eye, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_look_at, last_offset, VEC3)},
        {ORB_MEMBER(orb_look_at, start_offset, VEC3)},
        {ORB_MEMBER(orb_look_at, goal, VEC2)},
        {ORB_MEMBER(orb_look_at, lag, VEC2)},
        {ORB_MEMBER(orb_look_at, unrest, FLOAT)},
        {ORB_MEMBER(orb_look_at, started, BOOL)},
        {ORB_MEMBER(orb_look_at, warped, BOOL)},
        {ORB_MEMBER(orb_look_at, orbit, STRUCT), .table = orb_aim_orbit_table},
        {ORB_MEMBER(orb_look_at, stirred, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("look-at state", orb_look_at, fields)};
    return &table;
}

orb_status orb_look_at_init(orb_look_at *rig, const orb_look_at_def *def) {
    const orb_status status = orb_table_check(orb_look_at_table(), def, NULL);
    if (status == ORB_OK) {
        *rig = (orb_look_at){.def = *def, .last_target.rotation = quat_identity()};
    }
    return status;
}

orb_look_at_def orb_look_at_get_def(const orb_look_at *rig) { return rig->def; }
uint32_t orb_look_at_skipped_steps(const orb_look_at *rig) { return rig->skipped_steps; }
void orb_look_at_reset(orb_look_at *rig) { rig->started = false; }

orb_status orb_look_at_set_center(orb_look_at *rig, orb_vec3 center) {
    return aim_orbit_set(&rig->orbit, center);
}

static void look_at_change(orb_look_at *rig, const orb_look_at_def *def, bool steady) {
    if (!steady && !vec3_equal(def->offset, rig->def.offset)) {
        rig->start_offset = def->offset;
    }
    rig->stirred = rig->stirred || orb_table_differs(orb_look_at_table(), &rig->def, def);
    rig->def = *def;
}

orb_status orb_look_at_set(orb_look_at *rig, const orb_look_at_def *def) {
    return orb_rig_change(&orb_look_at_component, rig, def, false);
}

orb_status orb_look_at_steer(orb_look_at *rig, const orb_look_at_def *def) {
    return orb_rig_change(&orb_look_at_component, rig, def, true);
}

// From the eye to the point to face.
static orb_vec3 look_at_sight(orb_vec3 eye, const orb_pose *target, orb_vec3 offset) {
    return vec3_add(vec3_sub(target->position, eye), pose_arm(target, offset));
}

// The yaw and pitch for a sight. A vertical sight keeps the last yaw, and a zero one keeps both.
static orb_vec2 look_at_angles(const orb_look_at *rig, orb_vec3 sight) {
    orb_vec2 angles = rig->goal;
    orb_sight_angles(sight, &rig->def.axes, &angles.x, &angles.y);
    return angles;
}

// The rig that places the eye may or may not teleport it too, so wait for the next step's sight.
orb_status orb_look_at_warp(orb_look_at *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    const orb_pose target = orb_teleport_pose(&teleport, rig->last_target);
    if (!pose_is_finite(target)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_target = target;
    rig->orbit.has_arm = false;
    rig->warped = true;
    return ORB_OK;
}

static orb_vec2 look_at_turn_between(orb_vec2 from, orb_vec2 to) {
    return (orb_vec2){orb_angle_delta(from.x, to.x), to.y - from.y};
}

// Applies a teleport, or a jump of the offset, that came between steps.
static void look_at_catch_up(orb_look_at *rig, orb_vec3 eye, orb_vec3 target) {
    if (rig->warped) {
        rig->last_eye = vec3_sub(eye, vec3_sub(target, rig->last_target.position));
        rig->goal =
            look_at_angles(rig, look_at_sight(rig->last_eye, &rig->last_target, rig->last_offset));
    }
    if (!vec3_equal(rig->start_offset, rig->last_offset)) {
        const orb_vec2 goal =
            look_at_angles(rig, look_at_sight(rig->last_eye, &rig->last_target, rig->start_offset));
        const orb_vec2 jump = look_at_turn_between(rig->goal, goal);
        rig->goal = goal;
        rig->lag = (orb_vec2){orb_angle_wrap(rig->lag.x - jump.x), rig->lag.y - jump.y};
        rig->unrest = 1;
    }
}

// `standing` is the lag that the camera would have had it not turned at all.
static orb_vec2 look_at_limit(orb_vec2 standing, orb_vec2 wanted, float most) {
    const orb_vec2 turn = look_at_turn_between(standing, wanted);
    const float size = look_at_size(turn);
    if (size <= most) {
        return wanted;
    }
    return (orb_vec2){standing.x + turn.x * (most / size), standing.y + turn.y * (most / size)};
}

static void look_at_damp(orb_look_at *rig, orb_vec3 sight, orb_vec3 orbited, float dt) {
    const orb_look_at_def *def = &rig->def;
    const orb_vec3 start = look_at_sight(rig->last_eye, &rig->last_target, rig->start_offset);
    const orb_vec2 end = look_at_angles(rig, sight);
    const float swing = look_at_size(look_at_turn_between(rig->goal, end));
    const int32_t pieces = def->halflife > 0 ? straight_pieces(swing) : 1;
    const float share = 1 / (float)pieces;
    const orb_decay decay = orb_decay_over(def->halflife, dt * share);
    orb_vec2 standing = rig->lag;
    orb_vec3 reached = start;
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        const orb_vec3 partway =
            piece == pieces ? sight : orb_vec3_lerp(start, sight, (float)piece * share);
        const orb_vec2 goal = piece == pieces ? end : look_at_angles(rig, partway);
        const orb_vec2 moved = look_at_turn_between(rig->goal, goal);
        const orb_vec2 damped =
            aim_subject_turn(reached, partway, moved, vec3_scale(orbited, share), &def->axes);
        rig->goal = goal;
        rig->lag = (orb_vec2){decay_float(decay, rig->lag.x, damped.x),
                              decay_float(decay, rig->lag.y, damped.y)};
        reached = partway;
        standing = (orb_vec2){standing.x - moved.x, standing.y - moved.y};
    }
    rig->unrest =
        unrest_after(rig->unrest, swing != 0 || !vec3_is_zero(orbited), def->halflife, dt);
    if (rig->unrest == 0) {
        rig->lag = (orb_vec2){0, 0};
    }
    if (def->max_turn_rate > 0) {
        const orb_vec2 wanted = rig->lag;
        rig->lag = look_at_limit(standing, wanted, def->max_turn_rate * dt);
        rig->unrest = rig->lag.x != wanted.x || rig->lag.y != wanted.y ? 1 : rig->unrest;
    }
    // Go the short way round, and never pitch past the vertical, as a lag kept through a teleport
    // could.
    rig->lag.x = orb_angle_wrap(rig->lag.x);
    rig->lag.y = float_clamp(rig->lag.y, -ORB_PI / 2 - rig->goal.y, ORB_PI / 2 - rig->goal.y);
}

orb_status orb_look_at_step(orb_look_at *rig, orb_pose eye, orb_pose target, float dt,
                            orb_quat *rotation) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    const orb_look_at_def *def = &rig->def;
    if (rig->started && vec3_is_finite(eye.position) && pose_equal(target, rig->last_target) &&
        aim_eye_is_still(vec3_sub(eye.position, rig->last_eye), eye.position, target.position)) {
        eye.position = rig->last_eye;
    }
    const orb_vec3 sight = look_at_sight(eye.position, &target, def->offset);
    if (!vec3_is_finite(sight) || !quat_is_finite(eye.rotation) ||
        !quat_is_finite(target.rotation)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    const bool damps = rig->started && (def->halflife > 0 || def->max_turn_rate > 0);
    const orb_vec3 orbited = aim_orbit_step(&rig->orbit, eye.position);
    if (!rig->started) {
        rig->goal = orb_rotation_angles(eye.rotation, def->roll, &def->axes);
    }
    if (damps) {
        look_at_catch_up(rig, eye.position, target.position);
        look_at_damp(rig, sight, orbited, dt);
    }
    // Only state from a file can overflow. Snapping to the goal clears it.
    if (!damps || !float_is_finite(rig->lag.x + rig->lag.y)) {
        rig->goal = look_at_angles(rig, sight);
        rig->lag = (orb_vec2){0, 0};
    }
    *rotation = orb_rotation_from_angles((double)rig->goal.x + (double)rig->lag.x,
                                         rig->goal.y + rig->lag.y, def->roll, &def->axes);
    rig->last_target = target;
    rig->last_eye = eye.position;
    rig->last_offset = rig->start_offset = def->offset;
    rig->started = true;
    rig->warped = rig->stirred = false;
    return ORB_OK;
}

bool orb_look_at_at_rest(const orb_look_at *rig) {
    return rig->started && !rig->stirred && look_at_size(rig->lag) == 0 &&
           vec3_equal(rig->def.offset, rig->last_offset);
}

// ---- As a component ----

ORB_ADAPT_DAMPED(look_at)
ORB_ADAPT_WARP(look_at)

static bool apply_look_at(void *rig, const orb_step *step, orb_step_result *result) {
    if (result->center.valid) {
        aim_orbit_set(&((orb_look_at *)rig)->orbit, result->center.point);
    }
    const orb_vec3 offset = ((const orb_look_at *)rig)->def.offset;
    result->aim = (orb_pivot){look_at_sight(vec3_zero(), &step->target.pose, offset), true};
    return orb_look_at_step(rig, result->pose, step->target.pose, step->dt,
                            &result->pose.rotation) == ORB_OK;
}

// The camera is about to jump to its inherited position. The aim must not lag behind that.
static void inherit_look_at(void *rig, const orb_step *step, const orb_view *view) {
    (void)step;
    (void)view;
    orb_look_at_reset(rig);
}

const orb_component_type orb_look_at_component = {
    .name = "look-at",
    .help = "Turns the camera to face its target.",
    .stage = ORB_STAGE_AIM,
    .needs_target = true,
    ORB_HOOKS_DAMPED(look_at),
    .warp = look_at_adapt_warp,
    .apply = apply_look_at,
    .inherit = inherit_look_at,
};
