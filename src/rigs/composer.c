// The state is a yaw and a pitch, so the horizon stays level. An orb_composition holds a step's
// inputs, which are interpolated through the step. A "sight" is the vector from the eye to the
// target.
#include "rigs/aim.h"
#include "rigs/composition.h"
#include "rigs/pursuit.h"
#include "view/lens.h"

#include <orbital/composer.h>

typedef struct orb_composition orb_composition;

orb_composer_def orb_composer_defaults(void) {
    return (orb_composer_def){.hard_zone = {0.8F, 0.8F},
                              .halflife = 0.2F,
                              .look_ahead_halflife = 0.2F,
                              .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(composer, orb_composer_def)

static orb_status composer_check(const void *value, orb_fault *fault) {
    const orb_composer_def *def = value;
    return composition_check_zones(def->dead_zone, def->hard_zone, fault);
}

const orb_table *orb_composer_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_composer_def, screen, VEC2), ORB_LIVE(SCREEN, 0), .minimum = -1,
         .maximum = 1,
         .help = "Where in the picture to keep the target: (0, 0) is the middle, and (1, 1) the "
                 "top right corner."},
        {ORB_MEMBER(orb_composer_def, dead_zone, VEC2), ORB_LIVE(SCREEN, ORB_FLAG_NOT_NEGATIVE),
         .help = "How far the target may stray from \"screen\", sideways and vertically, before "
                 "the camera turns."},
        {ORB_MEMBER(orb_composer_def, hard_zone, VEC2), ORB_LIVE(SCREEN, ORB_FLAG_NOT_NEGATIVE),
         .help = "The furthest that the target may ever be from \"screen\", sideways and "
                 "vertically, whatever the damping. It must be at least \"dead_zone\"."},
        {ORB_MEMBER(orb_composer_def, look_ahead, FLOAT), ORB_LIVE_TIME,
         .help = "Aims at where the target will be after this long, but never ahead of it by more "
                 "than half the camera's distance. 0 aims at where it is now."},
        {ORB_MEMBER(orb_composer_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the turn that brings the target back to the dead zone's edge. 0 "
                 "is no damping."},
        {ORB_MEMBER(orb_composer_def, look_ahead_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life that smooths the target's velocity for \"look_ahead\". 0 is no "
                 "smoothing."},
        {ORB_MEMBER(orb_composer_def, offset, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "The point to aim at, in the target's local space: its head, say."},
        {ORB_AXES_ROW(orb_composer_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("composer", orb_composer_def, fields),
                                    .defaults = write_composer_defaults, .check = composer_check};
    return &table;
}

static const orb_table *composition_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_composition, sight, VEC3)},
        {ORB_MEMBER(orb_composition, velocity, VEC3)},
        {ORB_MEMBER(orb_composition, lens, VEC3)},
        {ORB_MEMBER(orb_composition, screen, VEC2)},
        {ORB_MEMBER(orb_composition, dead_zone, VEC2)},
        {ORB_MEMBER(orb_composition, hard_zone, VEC2)},
    };
    static const orb_table table = {ORB_TABLE("composition", orb_composition, fields)};
    return &table;
}

static const orb_table *composer_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_composer, yaw, DOUBLE)},
        {ORB_MEMBER(orb_composer, pitch, DOUBLE)},
        {ORB_MEMBER(orb_composer, last, STRUCT), .table = composition_table},
        {ORB_MEMBER(orb_composer, last_target, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_composer, lens_shift, VEC2)},
        {ORB_MEMBER(orb_composer, unrest, FLOAT)},
        {ORB_MEMBER(orb_composer, started, BOOL)},
        {ORB_MEMBER(orb_composer, warped, BOOL)},
        {ORB_MEMBER(orb_composer, orbit, STRUCT), .table = orb_aim_orbit_table},
    };
    static const orb_table table = {ORB_TABLE("composer state", orb_composer, fields)};
    return &table;
}

orb_status orb_composer_init(orb_composer *rig, const orb_composer_def *def) {
    const orb_status status = orb_table_check(orb_composer_table(), def, NULL);
    if (status == ORB_OK) {
        *rig = (orb_composer){.def = *def, .last_target.rotation = quat_identity()};
    }
    return status;
}

orb_composer_def orb_composer_get_def(const orb_composer *rig) { return rig->def; }
uint32_t orb_composer_skipped_steps(const orb_composer *rig) { return rig->skipped_steps; }
void orb_composer_reset(orb_composer *rig) { rig->started = false; }

orb_status orb_composer_set_center(orb_composer *rig, orb_vec3 center) {
    return aim_orbit_set(&rig->orbit, center);
}

// Where a place in the picture would be if the lens had no shift.
static orb_vec2 composer_unshifted(orb_vec2 screen, orb_vec2 shift) {
    return (orb_vec2){screen.x + shift.x, screen.y + shift.y};
}

static bool composer_goal_differs(const orb_composer_def *a, const orb_composer_def *b) {
    return !vec2_equal(a->screen, b->screen) || !vec2_equal(a->dead_zone, b->dead_zone) ||
           !vec2_equal(a->hard_zone, b->hard_zone) || !vec3_equal(a->offset, b->offset);
}

static void composer_change(orb_composer *rig, const orb_composer_def *def, bool steady) {
    const bool moves = composer_goal_differs(def, &rig->def);
    if (moves && !steady) {
        const orb_vec3 jump = pose_arm(&rig->last_target, vec3_sub(def->offset, rig->def.offset));
        const orb_vec3 sight = vec3_add(rig->last.sight, jump);
        rig->last.sight = vec3_is_finite(sight) ? sight : rig->last.sight;
        rig->last.screen = composer_unshifted(def->screen, rig->lens_shift);
        rig->last.dead_zone = def->dead_zone;
        rig->last.hard_zone = def->hard_zone;
    }
    rig->unrest = moves ? 1 : rig->unrest;
    rig->def = *def;
}

orb_status orb_composer_set(orb_composer *rig, const orb_composer_def *def) {
    return orb_rig_change(&orb_composer_component, rig, def, false);
}

orb_status orb_composer_steer(orb_composer *rig, const orb_composer_def *def) {
    return orb_rig_change(&orb_composer_component, rig, def, true);
}

// The rig that places the eye may or may not teleport it too, so wait for the next step's sight.
orb_status orb_composer_warp(orb_composer *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    const orb_pose target = orb_teleport_pose(&teleport, rig->last_target);
    const orb_vec3 velocity = orb_quat_rotate(teleport.turn, rig->last.velocity);
    if (!pose_is_finite(target) || !vec3_is_finite(velocity)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_target = target;
    rig->last.velocity = velocity;
    rig->orbit.has_arm = false;
    rig->warped = true;
    return ORB_OK;
}

// After a teleport, turns so that the target is where it was in the picture.
static void composer_finish_warp(orb_composer *rig, orb_vec3 sight) {
    const orb_axes *axes = &rig->def.axes;
    const orb_vec2 seen =
        orb_composition_project(&rig->last.sight, &rig->last.lens, axes, rig->yaw, rig->pitch);
    rig->last.sight = sight;
    orb_composition_turn(&rig->last.sight, &rig->last.lens, axes, seen, 1, &rig->yaw, &rig->pitch);
}

static orb_composition composer_between(const orb_composition *a, const orb_composition *b,
                                        float t) {
    return (orb_composition){
        orb_vec3_lerp(a->sight, b->sight, t),     orb_vec3_lerp(a->velocity, b->velocity, t),
        orb_vec3_lerp(a->lens, b->lens, t),       vec2_lerp(a->screen, b->screen, t),
        vec2_lerp(a->dead_zone, b->dead_zone, t), vec2_lerp(a->hard_zone, b->hard_zone, t)};
}

// The sight to where the target will be. It is limited, or for a target that runs at the camera it
// would point backward.
static orb_vec3 composer_lead(const orb_composer *rig, const orb_composition *now) {
    if (rig->def.look_ahead == 0 || vec3_is_zero(now->velocity)) {
        return now->sight;
    }
    const float longest = orb_vec3_length(now->sight) / 2 / orb_vec3_length(now->velocity);
    return vec3_add_scaled(now->sight, now->velocity, float_min(rig->def.look_ahead, longest));
}

// If the point is outside `zone`, turns the fraction `t` of the way to its edge, and returns true.
static bool composer_confine(orb_composer *rig, const orb_composition *now, orb_vec3 sight,
                             orb_vec2 zone, float t) {
    const orb_axes *axes = &rig->def.axes;
    orb_vec2 edge = now->screen;
    if (zone.x != 0 || zone.y != 0) {
        const orb_vec2 seen =
            orb_composition_project(&sight, &now->lens, axes, rig->yaw, rig->pitch);
        edge = (orb_vec2){float_clamp(seen.x, edge.x - zone.x, edge.x + zone.x),
                          float_clamp(seen.y, edge.y - zone.y, edge.y + zone.y)};
        if (vec2_equal(edge, seen)) {
            return false;
        }
    }
    orb_composition_turn(&sight, &now->lens, axes, edge, t, &rig->yaw, &rig->pitch);
    return true;
}

// Applies at once the part of the turn that the eye's own orbit causes, so that the target stays
// still in the picture. Returns the sight to start damping from.
static orb_vec3 composer_carry(orb_composer *rig, orb_vec3 from, orb_vec3 to, orb_vec3 lens,
                               orb_vec3 orbited) {
    const orb_axes *axes = &rig->def.axes;
    if (vec3_is_zero(orbited)) {
        return from;
    }
    orb_vec2 start = {(float)orb_angle_wrap_double(rig->yaw), (float)rig->pitch};
    orb_sight_angles(from, axes, &start.x, &start.y);
    orb_vec2 end = start;
    orb_sight_angles(to, axes, &end.x, &end.y);
    const orb_vec2 turn = {orb_angle_delta(start.x, end.x), end.y - start.y};
    const orb_vec2 damped = aim_subject_turn(from, to, turn, orbited, axes);
    if (vec2_equal(damped, turn)) {
        return from;
    }
    const orb_vec3 carried =
        vec3_scale(orb_orbit_direction((double)end.x - (double)damped.x, end.y - damped.y, axes),
                   -orb_vec3_length(to));
    const orb_vec2 seen = orb_composition_project(&from, &lens, axes, rig->yaw, rig->pitch);
    orb_composition_turn(&carried, &lens, axes, seen, 1, &rig->yaw, &rig->pitch);
    return carried;
}

// Returns whether it was still turning at the step's end.
static bool composer_damp(orb_composer *rig, const orb_composition *end, orb_vec3 orbited,
                          float dt) {
    const orb_vec3 before = composer_lead(rig, &rig->last);
    const float swing = orb_vec3_distance(composer_lead(rig, end), before);
    const int32_t pieces = straight_pieces(swing / float_max(orb_vec3_length(before), FLT_MIN));
    const float share = 1 / (float)pieces;
    const orb_decay decay = lag_decay(rig->def.halflife, dt * share);
    bool turning = false;
    orb_composition start = rig->last;
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        const orb_composition next =
            piece == pieces ? *end : composer_between(&rig->last, end, (float)piece * share);
        start.sight =
            composer_carry(rig, start.sight, next.sight, start.lens, vec3_scale(orbited, share));
        const orb_composition now = composer_between(&start, &next, decay.lead);
        turning = composer_confine(rig, &now, composer_lead(rig, &now), now.dead_zone, decay.alpha);
        turning |= composer_confine(rig, &next, next.sight, next.hard_zone, 1);
        start = next;
    }
    return turning;
}

static void composer_advance(orb_composer *rig, orb_composition *end, orb_vec3 travel,
                             orb_vec3 orbited, float dt) {
    const orb_composer_def *def = &rig->def;
    if (rig->warped) {
        composer_finish_warp(rig, end->sight);
    }
    const bool looks_ahead = def->look_ahead > 0;
    const bool moved =
        !vec3_equal(end->sight, rig->last.sight) || !vec3_equal(end->lens, rig->last.lens) ||
        !vec2_equal(end->screen, rig->last.screen) || (looks_ahead && !vec3_is_zero(travel));
    if (!moved && rig->unrest == 0) {
        return;
    }
    if (looks_ahead) {
        const orb_vec3 velocity = dt > 0 ? vec3_scale(travel, 1 / dt) : rig->last.velocity;
        end->velocity = orb_vec3_lerp(rig->last.velocity, velocity,
                                      orb_halflife_alpha(def->look_ahead_halflife, dt));
    }
    const bool turning = composer_damp(rig, end, orbited, dt);
    const float slowest = float_max(def->halflife, looks_ahead ? def->look_ahead_halflife : 0);
    rig->unrest = moved ? 1 : unrest_after(rig->unrest, false, slowest, dt);
    if (rig->unrest == 0) {
        end->velocity = vec3_zero();
        composer_confine(rig, end, end->sight, end->dead_zone, 1);
    } else if (!turning && vec3_is_zero(end->velocity) &&
               !composer_confine(rig, end, end->sight, end->dead_zone, 0)) {
        rig->unrest = 0;
    }
}

static void composer_snap_to_goal(orb_composer *rig, orb_composition *end, orb_quat rotation) {
    const orb_vec2 angles = orb_rotation_angles(rotation, 0, &rig->def.axes);
    rig->yaw = (double)angles.x;
    rig->pitch = (double)angles.y;
    rig->unrest = 0;
    end->velocity = vec3_zero();
    composer_confine(rig, end, end->sight, (orb_vec2){0, 0}, 1);
}

orb_status orb_composer_step(orb_composer *rig, orb_pose eye, orb_pose target, const orb_lens *lens,
                             float dt, orb_quat *rotation) {
    orb_status status = check_dt(dt);
    status = status == ORB_OK ? orb_lens_check(lens) : status;
    if (status != ORB_OK) {
        return status;
    }
    const orb_composer_def *def = &rig->def;
    const orb_lens_spread spread = orb_lens_get_spread(lens);
    orb_composition end = {
        .sight = vec3_add(vec3_sub(target.position, eye.position), pose_arm(&target, def->offset)),
        .lens = {spread.slope, spread.base, lens->aspect},
        .screen = composer_unshifted(def->screen, lens->shift),
        .dead_zone = def->dead_zone,
        .hard_zone = def->hard_zone};
    if (!vec3_is_finite(end.sight) || !pose_is_finite(eye) || !pose_is_finite(target)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    if (rig->started && pose_equal(target, rig->last_target) &&
        aim_eye_is_still(vec3_sub(end.sight, rig->last.sight), eye.position, target.position)) {
        end.sight = rig->last.sight;
    }
    const orb_vec3 orbited = aim_orbit_step(&rig->orbit, eye.position);
    if (rig->started) {
        composer_advance(rig, &end, vec3_sub(target.position, rig->last_target.position), orbited,
                         dt);
    }
    // On overflow, or a pitch past the vertical, snap to the goal so that the rig is never stuck.
    if (!rig->started || !double_is_finite(rig->yaw) || !(fabs(rig->pitch) <= (double)ORB_PI / 2) ||
        !vec3_is_finite(end.velocity)) {
        composer_snap_to_goal(rig, &end, eye.rotation);
    }
    rig->last = end;
    rig->lens_shift = lens->shift;
    rig->last_target = target;
    rig->started = true;
    rig->warped = false;
    *rotation = orb_rotation_from_angles(rig->yaw, (float)rig->pitch, 0, &def->axes);
    return ORB_OK;
}

bool orb_composer_at_rest(const orb_composer *rig) { return rig->started && rig->unrest == 0; }

// ---- As a component ----

ORB_ADAPT_DAMPED(composer)
ORB_ADAPT_WARP(composer)

static bool apply_composer(void *rig, const orb_step *step, orb_step_result *result) {
    if (result->center.valid) {
        orb_composer_set_center(rig, result->center.point);
    }
    const orb_pose target = step->target.pose;
    const orb_vec3 arm = pose_arm(&target, ((const orb_composer *)rig)->def.offset);
    result->aim = (orb_pivot){vec3_add(target.position, arm), true};
    return orb_composer_step(rig, result->pose, step->target.pose, &result->lens, step->dt,
                             &result->pose.rotation) == ORB_OK;
}

// The camera is about to jump to its inherited position. The aim must not lag behind that.
static void inherit_composer(void *rig, const orb_step *step, const orb_view *view) {
    (void)step;
    (void)view;
    orb_composer_reset(rig);
}

static const orb_unused_setting composer_unused[] = {
    {.setting = "look_ahead_halflife", .why = "\"look_ahead\" is 0", .when = "look_ahead"},
    {0},
};

const orb_component_type orb_composer_component = {
    .name = "composer",
    .help = "Turns the camera to keep its target at a chosen place in the picture.",
    .stage = ORB_STAGE_AIM,
    .needs_target = true,
    ORB_HOOKS_DAMPED(composer),
    .warp = composer_adapt_warp,
    .apply = apply_composer,
    .inherit = inherit_composer,
    .unused = composer_unused,
};
