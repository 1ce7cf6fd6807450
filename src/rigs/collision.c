// Collision's settings and calls. collision_step.c has the method.
#include "rigs/collision.h"

#include "rigs/aim.h"
#include "view/lens.h"

orb_collision_def orb_collision_defaults(void) {
    return (orb_collision_def){
        .radius = 0.15F, .halflife = 0.2F, .lean = orb_radians(36), .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(collision, orb_collision_def)

const orb_table *orb_collision_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_collision_def, radius, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .slider_maximum = 2,
         .help = "The least clearance between the camera and a wall. More is kept if the corners "
                 "of the near plane need it, and a world adds the reach of any shake."},
        {ORB_MEMBER(orb_collision_def, offset, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "From the pivot to the point that must stay in sight, in world space: from the "
                 "feet to the head, say."},
        {ORB_MEMBER(orb_collision_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the move back out after a wall. Pulling in and leaning take 0.3 "
                 "times as long. 0 is no damping."},
        {ORB_MEMBER(orb_collision_def, lean, FLOAT), ORB_LIVE(ANGLE, ORB_FLAG_NOT_NEGATIVE),
         .maximum = ORB_PI / 2,
         .help = "The largest angle by which the camera swings aside or ducks to get round an "
                 "obstacle, and less if the subject would leave the picture. The last quarter is "
                 "used only when it must pull in at once. With 0 it only pulls in."},
        {ORB_MEMBER(orb_collision_def, along_sight, BOOL), ORB_LIVE(NONE, 0),
         .help = "Pulls the camera in along its line of sight instead of toward the pivot, and "
                 "never leans, so that a crosshair stays on the same thing. A world does this "
                 "anyway for an over-the-shoulder camera."},
        {ORB_AXES_ROW(orb_collision_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("collision", orb_collision_def, fields),
                                    .defaults = write_collision_defaults};
    return &table;
}

static const orb_table *collision_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_collision, last_start, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_collision, last_offset, VEC3)},
        {ORB_MEMBER(orb_collision, last_direction, VEC3)},
        {ORB_MEMBER(orb_collision, last_length, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_collision, last_speed, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_collision, velocity, VEC3)},
        {ORB_MEMBER(orb_collision, bend, FLOAT)},
        {ORB_MEMBER(orb_collision, turn_rate, FLOAT)},
        {ORB_MEMBER(orb_collision, share, FLOAT), .maximum = 1},
        {ORB_MEMBER_AS("goal_share", orb_collision, goal, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_collision, speed, FLOAT)},
        {ORB_MEMBER(orb_collision, lean, VEC2)},
        {ORB_MEMBER(orb_collision, pressed, FLOAT), .maximum = 1},
        {ORB_MEMBER_AS("running", orb_collision, started, BOOL)},
        {ORB_MEMBER(orb_collision, had_room, BOOL)},
        {ORB_MEMBER(orb_collision, settled, BOOL)},
        {ORB_MEMBER(orb_collision, tuck, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_collision, untucking, BOOL)},
        {ORB_MEMBER(orb_collision, stirred, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("collision state", orb_collision, fields)};
    return &table;
}

const orb_table *orb_collision_state_table(void) { return collision_state_table(); }

orb_status orb_collision_init(orb_collision *rig, const orb_collision_def *def) {
    return orb_rig_init(orb_collision_table(), rig, sizeof *rig, def);
}

static void collision_change(orb_collision *rig, const orb_collision_def *def, bool steady) {
    (void)steady;
    rig->stirred = rig->stirred || orb_table_differs(orb_collision_table(), &rig->def, def);
    rig->def = *def;
}

orb_status orb_collision_set(orb_collision *rig, const orb_collision_def *def) {
    return orb_rig_change(&orb_collision_component, rig, def, false);
}

orb_collision_def orb_collision_get_def(const orb_collision *rig) { return rig->def; }
uint32_t orb_collision_skipped_steps(const orb_collision *rig) { return rig->skipped_steps; }
uint32_t orb_collision_bad_casts(const orb_collision *rig) { return rig->bad_casts; }
void orb_collision_reset(orb_collision *rig) { rig->started = false; }

float orb_lens_room(const orb_lens *lens) {
    const float slope = orb_lens_get_spread(lens).slope;
    const orb_vec3 corner = {slope * lens->aspect * (1 + fabsf(lens->shift.x)),
                             slope * (1 + fabsf(lens->shift.y)), 1};
    return float_min(lens->near_clip * orb_vec3_length(corner), FLT_MAX);
}

orb_vec2 orb_lens_widest_lean(const orb_lens *lens) {
    const float inside = 0.9F;
    const float slope = inside * orb_lens_get_spread(lens).slope;
    return (orb_vec2){orb_atan2(slope * lens->aspect, 1), orb_atan2(slope, 1)};
}

static orb_collision_line own_line(const orb_collision *rig, orb_vec3 eye, orb_vec3 forward,
                                   orb_vec3 pivot) {
    const orb_collision_def *def = &rig->def;
    return (orb_collision_line){.start = vec3_add(pivot, def->offset),
                                .eye = eye,
                                .pivot = pivot,
                                .refuge = pivot,
                                .forward = orb_vec3_normalize(forward),
                                .up = def->axes.up,
                                .radius = def->radius,
                                .halflife = def->halflife,
                                .lean = def->lean,
                                .lean_up = def->lean,
                                .along_sight = vec3_is_zero(forward) ? 0.0F : 1.0F,
                                .strength = 1};
}

static orb_status collision_step(orb_collision *rig, orb_vec3 eye, orb_vec3 forward, orb_vec3 pivot,
                                 const orb_caster *caster, float dt, orb_vec3 *position) {
    orb_collision_result result;
    const orb_status status =
        orb_collision_solve(rig, own_line(rig, eye, forward, pivot), caster, dt, &result);
    if (status == ORB_OK) {
        *position = result.position;
    }
    return status;
}

orb_status orb_collision_step_view(orb_collision *rig, orb_view *view, const orb_caster *caster,
                                   float dt) {
    orb_status status = orb_lens_check(&view->lens);
    if (status != ORB_OK || !view->pivot.valid || quat_is_zero(view->pose.rotation)) {
        return status != ORB_OK ? status : ORB_ERROR_DEGENERATE;
    }
    const orb_axes *axes = &rig->def.axes;
    orb_view wish = *view;
    wish.pose.rotation = orb_quat_ensure_unit(wish.pose.rotation);
    const orb_vec3 forward = orb_quat_rotate(wish.pose.rotation, axes->camera_forward);
    orb_collision_line line = own_line(rig, wish.pose.position, forward, wish.pivot.point);
    line.along_sight = rig->def.along_sight ? 1.0F : 0.0F;
    line.radius = float_max(line.radius, orb_lens_room(&wish.lens));
    line.lean = float_min(line.lean, orb_lens_widest_lean(&wish.lens).x);
    orb_collision_result result;
    status = orb_collision_solve(rig, line, caster, dt, &result);
    if (status == ORB_OK) {
        view->pose = (orb_pose){result.position, orb_aim_kept(&wish, result.straight, line.start,
                                                              1 - line.along_sight, axes)};
    }
    return status;
}

orb_status orb_collision_step(orb_collision *rig, orb_vec3 eye, orb_vec3 pivot,
                              const orb_caster *caster, float dt, orb_vec3 *position) {
    return collision_step(rig, eye, vec3_zero(), pivot, caster, dt, position);
}

orb_status orb_collision_step_along(orb_collision *rig, orb_vec3 eye, orb_vec3 forward,
                                    orb_vec3 pivot, const orb_caster *caster, float dt,
                                    orb_vec3 *position) {
    return vec3_is_zero(forward) ? ORB_ERROR_DEGENERATE
                                 : collision_step(rig, eye, forward, pivot, caster, dt, position);
}

bool orb_collision_at_rest(const orb_collision *rig) {
    return rig->started && !rig->stirred && rig->settled && !rig->untucking &&
           vec3_is_zero(rig->velocity) && rig->turn_rate == 0;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(collision)
ORB_RESET_ON_WARP(collision)

// This only requests a clear line. The world solves it once, for the view that is shown.
static bool apply_collision(void *rig, const orb_step *step, orb_step_result *result) {
    const orb_collision_def *def = &((const orb_collision *)rig)->def;
    const bool has_target = step->target.presence == ORB_PRESENCE_THERE;
    const orb_vec3 pivot = has_target ? step->target.pose.position : step->pivot.point;
    result->clearance = (orb_clearance){.start = vec3_add(pivot, def->offset),
                                        .offset = def->offset,
                                        .radius = def->radius,
                                        .halflife = def->halflife,
                                        .lean = def->lean,
                                        .along_sight = def->along_sight || result->has_crosshair,
                                        .valid = has_target || step->pivot.valid};
    return true;
}

const orb_component_type orb_collision_component = {
    .name = "collision",
    .help = "Keeps the camera out of walls, with a clear line to its target, or to its pivot if it "
            "has no target.",
    .stage = ORB_STAGE_CORRECT,
    ORB_HOOKS_DAMPED(collision),
    .warp = collision_adapt_warp,
    .apply = apply_collision,
};
