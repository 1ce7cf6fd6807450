// The state is where the framed point is in the camera's own frame: to the right, up and ahead. It
// is in double, so that a target that moves inside the dead zone leaves the camera's bits alone.
#include "motion/dead_zone.h"
#include "rigs/composition.h"
#include "rigs/rig.h"
#include "view/lens.h"

#include <orbital/position_composer.h>

typedef struct orb_slide_goal slide_goal;

enum { slide_right, slide_up, slide_depth, slide_axes };

orb_position_composer_def orb_position_composer_defaults(void) {
    return (orb_position_composer_def){.hard_zone = {0.8F, 0.8F},
                                       .distance = 10,
                                       .halflife = {0.2F, 0.2F, 0.2F},
                                       .look_ahead_halflife = 0.2F,
                                       .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(position_composer, orb_position_composer_def)

static orb_status position_composer_check(const void *value, orb_fault *fault) {
    const orb_position_composer_def *def = value;
    return composition_check_zones(def->dead_zone, def->hard_zone, fault);
}

const orb_table *orb_position_composer_table(void) {
    typedef orb_position_composer_def def;
    static const orb_field fields[] = {
        {ORB_MEMBER(def, screen, VEC2), ORB_LIVE(SCREEN, 0), .minimum = -1, .maximum = 1,
         .help = "Where in the picture to keep the target"},
        {ORB_MEMBER(def, dead_zone, VEC2), ORB_LIVE(SCREEN, ORB_FLAG_NOT_NEGATIVE),
         .help = "How far the target may stray each way before the camera slides"},
        {ORB_MEMBER(def, hard_zone, VEC2), ORB_LIVE(SCREEN, ORB_FLAG_NOT_NEGATIVE),
         .help = "How far the target may ever stray each way"},
        {ORB_MEMBER(def, distance, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE),
         .help = "How far ahead of the camera to keep the target"},
        {ORB_MEMBER(def, halflife, VEC3), ORB_LIVE_TIME,
         .help = "The time to slide half of the way: to the right, up and in depth; 0 is rigid"},
        {ORB_MEMBER(def, look_ahead, VEC2), ORB_LIVE_TIME,
         .help = "Frames where the target will be after this long: to the right, and up"},
        {ORB_MEMBER(def, look_ahead_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "Smooths the velocity that it looks ahead by"},
        {ORB_MEMBER(def, offset, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "The point to frame, in the target's frame"},
        {ORB_AXES_ROW(def, axes)},
    };
    static const orb_table table = {ORB_TABLE("position-composer", def, fields),
                                    .defaults = write_position_composer_defaults,
                                    .check = position_composer_check};
    return &table;
}

static const orb_table *slide_goal_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(slide_goal, screen, VEC2)},    {ORB_MEMBER(slide_goal, dead_zone, VEC2)},
        {ORB_MEMBER(slide_goal, hard_zone, VEC2)}, {ORB_MEMBER(slide_goal, look_ahead, VEC2)},
        {ORB_MEMBER(slide_goal, offset, VEC3)},    {ORB_MEMBER(slide_goal, lens, VEC3)},
        {ORB_MEMBER(slide_goal, distance, FLOAT)}, {ORB_MEMBER(slide_goal, lens_shift, VEC2)},
    };
    static const orb_table table = {ORB_TABLE("slide goal", slide_goal, fields)};
    return &table;
}

static const orb_table *position_composer_state_table(void) {
    typedef orb_position_composer rig;
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("right", rig, seen[slide_right], DOUBLE)},
        {ORB_MEMBER_AS("up", rig, seen[slide_up], DOUBLE)},
        {ORB_MEMBER_AS("depth", rig, seen[slide_depth], DOUBLE)},
        {ORB_MEMBER_AS("velocity_right", rig, velocity[slide_right], DOUBLE)},
        {ORB_MEMBER_AS("velocity_up", rig, velocity[slide_up], DOUBLE)},
        {ORB_MEMBER(rig, last, STRUCT), .table = slide_goal_table},
        {ORB_MEMBER(rig, last_target, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(rig, last_rotation, QUAT)},
        {ORB_MEMBER(rig, unrest, FLOAT)},
        {ORB_MEMBER(rig, started, BOOL)},
        {ORB_MEMBER(rig, goal_jumps, BOOL)},
        {ORB_MEMBER(rig, moved_after_aim, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("position-composer state", rig, fields)};
    return &table;
}

orb_status orb_position_composer_init(orb_position_composer *rig,
                                      const orb_position_composer_def *def) {
    return rig_init(orb_position_composer_table(), rig, sizeof *rig, def);
}

orb_position_composer_def orb_position_composer_get_def(const orb_position_composer *rig) {
    return rig->def;
}
uint32_t orb_position_composer_skipped_steps(const orb_position_composer *rig) {
    return rig->skipped_steps;
}
void orb_position_composer_reset(orb_position_composer *rig) { rig->started = false; }

// `lens` is the slope and base of its spread, and its aspect.
static slide_goal slide_goal_of(const orb_position_composer_def *def, orb_vec3 lens,
                                orb_vec2 lens_shift) {
    return (slide_goal){def->screen, def->dead_zone, def->hard_zone, def->look_ahead,
                        lens_shift,  def->offset,    lens,           def->distance};
}

static bool slide_goal_differs(const orb_position_composer_def *def, const slide_goal *goal) {
    return !vec2_equal(def->screen, goal->screen) || !vec2_equal(def->dead_zone, goal->dead_zone) ||
           !vec2_equal(def->hard_zone, goal->hard_zone) ||
           !vec2_equal(def->look_ahead, goal->look_ahead) ||
           !vec3_equal(def->offset, goal->offset) || def->distance != goal->distance;
}

bool orb_position_composer_at_rest(const orb_position_composer *rig) {
    return rig->started && rig->unrest == 0 && !rig->moved_after_aim &&
           !slide_goal_differs(&rig->def, &rig->last);
}

static void position_composer_change(orb_position_composer *rig,
                                     const orb_position_composer_def *def, bool steady) {
    const slide_goal before = slide_goal_of(&rig->def, rig->last.lens, rig->last.lens_shift);
    rig->goal_jumps = rig->goal_jumps || (!steady && slide_goal_differs(def, &before));
    rig->def = *def;
}

orb_status orb_position_composer_set(orb_position_composer *rig,
                                     const orb_position_composer_def *def) {
    return rig_change(&orb_position_composer_component, rig, def, false);
}

orb_status orb_position_composer_steer(orb_position_composer *rig,
                                       const orb_position_composer_def *def) {
    return rig_change(&orb_position_composer_component, rig, def, true);
}

orb_status orb_position_composer_warp(orb_position_composer *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    const orb_pose target = teleport_pose(&teleport, rig->last_target);
    if (!pose_is_finite(target)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_target = target;
    return ORB_OK;
}

// ---- The camera's frame ----

typedef struct slide_frame {
    orb_vec3 axes[slide_axes];
} slide_frame;

static slide_frame slide_frame_of(orb_quat rotation, const orb_axes *axes) {
    return (slide_frame){{quat_rotate_axis(rotation, axes_camera_right(axes)),
                          quat_rotate_axis(rotation, axes->camera_up),
                          quat_rotate_axis(rotation, axes->camera_forward)}};
}

static double slide_along(orb_vec3 axis, orb_vec3 from, orb_vec3 to) {
    return vec3_dot_double(to, axis) - vec3_dot_double(from, axis);
}

static orb_vec3 slide_eye(const orb_position_composer *rig, const slide_frame *frame) {
    const orb_vec3 arm = pose_arm(&rig->last_target, rig->last.offset);
    orb_vec3 eye;
    for (int i = 0; i < slide_axes; ++i) {
        double at = (double)vec3_part(rig->last_target.position, i) + (double)vec3_part(arm, i);
        for (int axis = 0; axis < slide_axes; ++axis) {
            at -= rig->seen[axis] * (double)vec3_part(frame->axes[axis], i);
        }
        vec3_set_part(&eye, i, (float)at);
    }
    return eye;
}

// ---- Zones ----

static double slide_part(orb_vec2 v, int axis) { return (double)(axis == slide_right ? v.x : v.y); }

// As lengths from the line of sight, at the point's depth.
static orb_interval slide_zone(const orb_position_composer *rig, const slide_goal *goal,
                               orb_vec2 zone, int axis) {
    const double half_height = (double)goal->lens.x * rig->seen[slide_depth] + (double)goal->lens.y;
    const double half = axis == slide_right ? half_height * (double)goal->lens.z : half_height;
    const double middle = slide_part(goal->screen, axis) + slide_part(goal->lens_shift, axis);
    return (orb_interval){(middle - slide_part(zone, axis)) * half,
                          (middle + slide_part(zone, axis)) * half};
}

// Where the point is while the one that it looks ahead to is in the dead zone.
static orb_interval slide_calm_zone(const orb_position_composer *rig, const slide_goal *goal,
                                    int axis) {
    const orb_interval zone = slide_zone(rig, goal, goal->dead_zone, axis);
    const double lead = rig->velocity[axis] * slide_part(goal->look_ahead, axis);
    return (orb_interval){zone.low - lead, zone.high - lead};
}

// Ends all motion with the point inside `zone`.
static void slide_land(orb_position_composer *rig, const slide_goal *goal, orb_vec2 zone) {
    rig->seen[slide_depth] = (double)goal->distance;
    for (int axis = 0; axis < slide_depth; ++axis) {
        const orb_interval inside = slide_zone(rig, goal, zone, axis);
        rig->seen[axis] = double_clamp(rig->seen[axis], inside.low, inside.high);
        rig->velocity[axis] = 0;
    }
    rig->unrest = 0;
}

static bool slide_is_calm(const orb_position_composer *rig, const slide_goal *goal) {
    bool calm = rig->seen[slide_depth] == (double)goal->distance;
    for (int axis = 0; axis < slide_depth; ++axis) {
        const orb_interval zone = slide_zone(rig, goal, goal->dead_zone, axis);
        calm = calm && rig->velocity[axis] == 0 && rig->seen[axis] >= zone.low &&
               rig->seen[axis] <= zone.high;
    }
    return calm;
}

// ---- A step ----

static slide_goal slide_goal_between(const slide_goal *a, const slide_goal *b, float t) {
    return (slide_goal){vec2_lerp(a->screen, b->screen, t),
                        vec2_lerp(a->dead_zone, b->dead_zone, t),
                        vec2_lerp(a->hard_zone, b->hard_zone, t),
                        vec2_lerp(a->look_ahead, b->look_ahead, t),
                        vec2_lerp(a->lens_shift, b->lens_shift, t),
                        b->offset,
                        vec3_lerp(a->lens, b->lens, t),
                        float_lerp(a->distance, b->distance, t)};
}

// How the target, and the framed point with it, moved in the camera's frame.
typedef struct slide_motion {
    double target[slide_axes], point[slide_axes];
} slide_motion;

// A stretch of time, at whose end `rig->last` is `goal`, that is short enough to be straight.
static void slide_piece(orb_position_composer *rig, const slide_goal *goal,
                        const slide_motion *moved, float dt) {
    const orb_position_composer_def *def = &rig->def;
    const orb_interval calm[] = {slide_calm_zone(rig, &rig->last, slide_right),
                                 slide_calm_zone(rig, &rig->last, slide_up)};
    const double from = (double)rig->last.distance;
    const double to = (double)goal->distance;
    const double depth =
        orb_dead_zone_step(rig->seen[slide_depth], moved->point[slide_depth],
                           (orb_interval){from, from}, (orb_interval){to, to}, def->halflife.z, dt);
    rig->seen[slide_depth] = double_max(depth, to / 2);
    for (int axis = 0; axis < slide_depth; ++axis) {
        if (slide_part(goal->look_ahead, axis) == 0) {
            rig->velocity[axis] = 0;
        } else if (dt > 0) {
            rig->velocity[axis] += (moved->target[axis] / (double)dt - rig->velocity[axis]) *
                                   (double)orb_halflife_alpha(def->look_ahead_halflife, dt);
        }
        const double seen = orb_dead_zone_step(rig->seen[axis], moved->point[axis], calm[axis],
                                               slide_calm_zone(rig, goal, axis),
                                               vec3_part(def->halflife, axis), dt);
        const orb_interval hard = slide_zone(rig, goal, goal->hard_zone, axis);
        rig->seen[axis] = double_clamp(seen, hard.low, hard.high);
    }
    rig->last = *goal;
}

// The zones' edges move along a curve as the lead and a perspective's depth ease, and the target
// does as the camera turns.
static int32_t slide_pieces(const orb_position_composer *rig, orb_quat rotation, float dt) {
    const orb_position_composer_def *def = &rig->def;
    float bend = quat_equal(rotation, rig->last_rotation)
                     ? 0
                     : orb_quat_angle_between(rotation, rig->last_rotation);
    if (def->look_ahead.x > 0 || def->look_ahead.y > 0) {
        bend = float_max(bend, orb_halflife_alpha(def->look_ahead_halflife, dt));
    }
    if (rig->last.lens.x > 0 && def->halflife.z > 0) {
        bend = float_max(bend, orb_halflife_alpha(def->halflife.z, dt));
    }
    return straight_pieces(bend);
}

static void slide_jump_goal(orb_position_composer *rig) {
    const slide_frame frame = slide_frame_of(rig->last_rotation, &rig->def.axes);
    const orb_vec3 arm = pose_arm(&rig->last_target, vec3_sub(rig->def.offset, rig->last.offset));
    for (int axis = 0; axis < slide_axes; ++axis) {
        rig->seen[axis] += vec3_dot_double(arm, frame.axes[axis]);
    }
    rig->last = slide_goal_of(&rig->def, rig->last.lens, rig->last.lens_shift);
}

static void slide_through(orb_position_composer *rig, const slide_goal *end, const orb_pose *target,
                          orb_quat rotation, const slide_frame *end_frame, float dt) {
    if (rig->goal_jumps) {
        slide_jump_goal(rig);
    }
    const slide_goal start = rig->last;
    const orb_vec3 arms[] = {pose_arm(&rig->last_target, start.offset),
                             pose_arm(target, end->offset)};
    const bool turns = !quat_equal(rotation, rig->last_rotation);
    const int32_t pieces = slide_pieces(rig, rotation, dt);
    slide_motion moved;
    for (int32_t piece = 0; piece < pieces; ++piece) {
        if (piece == 0 || turns) {
            const float midway = ((float)piece + 0.5F) / (float)pieces;
            const slide_frame frame =
                turns ? slide_frame_of(orb_quat_slerp(rig->last_rotation, rotation, midway),
                                       &rig->def.axes)
                      : *end_frame;
            for (int axis = 0; axis < slide_axes; ++axis) {
                moved.target[axis] =
                    slide_along(frame.axes[axis], rig->last_target.position, target->position) /
                    pieces;
                moved.point[axis] =
                    moved.target[axis] + slide_along(frame.axes[axis], arms[0], arms[1]) / pieces;
            }
        }
        const slide_goal goal =
            piece + 1 == pieces
                ? *end
                : slide_goal_between(&start, end, (float)(piece + 1) / (float)pieces);
        slide_piece(rig, &goal, &moved, dt / (float)pieces);
    }
}

static void slide_advance(orb_position_composer *rig, const slide_goal *end, const orb_pose *target,
                          orb_quat rotation, const slide_frame *end_frame, float dt) {
    const orb_position_composer_def *def = &rig->def;
    const bool moved =
        !vec3_equal(target->position, rig->last_target.position) ||
        !vec3_equal(pose_arm(target, def->offset), pose_arm(&rig->last_target, def->offset)) ||
        !vec3_equal(end->lens, rig->last.lens) ||
        !vec2_equal(end->lens_shift, rig->last.lens_shift) || slide_goal_differs(def, &rig->last);
    if (!moved && rig->unrest == 0) {
        return;
    }
    slide_through(rig, end, target, rotation, end_frame, dt);
    const bool leads = rig->velocity[slide_right] != 0 || rig->velocity[slide_up] != 0;
    const float slowest =
        float_max(vec3_largest_magnitude(def->halflife), leads ? def->look_ahead_halflife : 0);
    rig->unrest = moved ? 1 : unrest_after(rig->unrest, false, slowest, dt);
    if (rig->unrest == 0 || slide_is_calm(rig, end)) {
        slide_land(rig, end, end->dead_zone);
    }
}

orb_status orb_position_composer_step(orb_position_composer *rig, orb_pose target, float dt,
                                      orb_view *view) {
    orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    status = pose_is_finite(target) && quat_is_finite(view->pose.rotation)
                 ? orb_lens_check(&view->lens)
                 : ORB_ERROR_NOT_FINITE;
    if (status != ORB_OK) {
        ++rig->skipped_steps;
        return status;
    }
    const orb_lens_spread spread = orb_lens_get_spread(&view->lens);
    const slide_goal end = slide_goal_of(
        &rig->def, (orb_vec3){spread.slope, spread.base, view->lens.aspect}, view->lens.shift);
    const orb_quat rotation = quat_ensure_unit(view->pose.rotation);
    const slide_frame frame = slide_frame_of(rotation, &rig->def.axes);
    if (rig->started) {
        slide_advance(rig, &end, &target, rotation, &frame, dt);
    }
    rig->last = end;
    rig->last_target = target;
    rig->last_rotation = rotation;
    rig->goal_jumps = false;
    orb_vec3 eye = slide_eye(rig, &frame);
    // Whatever has overflowed lands, so that the rig is never stuck.
    if (!rig->started || !vec3_is_finite(eye) ||
        !double_is_finite(rig->velocity[slide_right] + rig->velocity[slide_up])) {
        memset(rig->seen, 0, sizeof rig->seen);
        slide_land(rig, &end, (orb_vec2){0, 0});
        eye = slide_eye(rig, &frame);
    }
    rig->started = vec3_is_finite(eye);
    if (!rig->started) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    view->pose.position = eye;
    return ORB_OK;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(position_composer)
ORB_ADAPT_WARP(position_composer)

static bool apply_position_composer(void *rig, const orb_step *step, orb_step_result *result) {
    orb_view view = {.pose = result->pose, .lens = result->lens};
    const orb_status status = orb_position_composer_step(rig, step->target.pose, step->dt, &view);
    // The aim faced its target from the old place, so it has one more turn to make.
    ((orb_position_composer *)rig)->moved_after_aim =
        result->aim.valid && !vec3_equal(view.pose.position, result->pose.position);
    result->pose = view.pose;
    return status == ORB_OK;
}

const orb_component_type orb_position_composer_component = {
    .name = "position-composer",
    .help = "Slides its node, without turning it, to keep the target at a place in the picture.",
    .stage = ORB_STAGE_SLIDE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(position_composer),
    .warp = position_composer_adapt_warp,
    .apply = apply_position_composer,
};
