// The position composer's step.
#include "rigs/position_composer.h"

#include "rigs/composition.h"
#include "view/lens.h"

// ---- Camera space ----

typedef struct slide_frame {
    orb_vec3 axes[slide_axes];
} slide_frame;

static slide_frame slide_frame_of(orb_quat rotation, const orb_axes *axes) {
    return (slide_frame){{orb_quat_rotate_axis(rotation, orb_axes_camera_right(axes)),
                          orb_quat_rotate_axis(rotation, axes->camera_up),
                          orb_quat_rotate_axis(rotation, axes->camera_forward)}};
}

static double slide_along(orb_vec3 axis, orb_vec3 from, orb_vec3 to) {
    return vec3_dot_double(to, axis) - vec3_dot_double(from, axis);
}

// The point's depth, clamped to what framing's area allows.
static double slide_shown_depth(const orb_position_composer *rig, const slide_goal *goal) {
    const orb_area *area = &goal->area;
    return area->valid ? double_clamp(rig->seen[slide_depth],
                                      (double)area->nearest - (double)area->center.z,
                                      (double)area->furthest - (double)area->center.z)
                       : rig->seen[slide_depth];
}

static orb_vec3 slide_eye(const orb_position_composer *rig, const slide_frame *frame) {
    const orb_vec3 arm = pose_arm(&rig->last_target, rig->last.offset);
    const double seen[] = {rig->seen[slide_right], rig->seen[slide_up],
                           slide_shown_depth(rig, &rig->last)};
    orb_vec3 eye;
    for (int i = 0; i < slide_axes; ++i) {
        double at = (double)vec3_part(rig->last_target.position, i) + (double)vec3_part(arm, i);
        for (int axis = 0; axis < slide_axes; ++axis) {
            at -= seen[axis] * (double)vec3_part(frame->axes[axis], i);
        }
        vec3_set_part(&eye, i, (float)at);
    }
    return eye;
}

// ---- Zones ----

static double slide_part(orb_vec2 v, int axis) { return (double)vec2_part(v, axis); }

// Half the picture's size along `axis`, at `beyond` past the point's depth.
static double slide_half_size(const orb_position_composer *rig, const slide_goal *goal, int axis,
                              float beyond) {
    const double depth = slide_shown_depth(rig, goal) + (double)beyond;
    const double half_height = (double)goal->lens.x * depth + (double)goal->lens.y;
    return axis == slide_right ? half_height * (double)goal->lens.z : half_height;
}

// As lengths from the line of sight, at the point's depth.
static orb_interval slide_zone(const orb_position_composer *rig, const slide_goal *goal,
                               orb_vec2 zone, int axis) {
    const double half = slide_half_size(rig, goal, axis, 0);
    const double middle = slide_part(goal->screen, axis) + slide_part(goal->lens_shift, axis);
    return (orb_interval){(middle - slide_part(zone, axis)) * half,
                          (middle + slide_part(zone, axis)) * half};
}

// The part of the zone that keeps the padded area in the picture, or else the nearest position that
// does.
static orb_interval slide_holding_area(const orb_position_composer *rig, const slide_goal *goal,
                                       orb_interval zone, float padding, int axis) {
    const orb_area *area = &goal->area;
    if (!area->valid) {
        return zone;
    }
    const double half = slide_half_size(rig, goal, axis, area->center.z);
    const double center = (double)vec3_part(area->center, axis);
    const orb_interval places = flat_places_within(
        center + slide_part(area->low, axis), center + slide_part(area->high, axis),
        slide_part(goal->lens_shift, axis) * half, (1 - (double)padding) * half);
    return (orb_interval){double_clamp(zone.low, places.low, places.high),
                          double_clamp(zone.high, places.low, places.high)};
}

// The dead zone, moved by the look-ahead. The lead also cancels the damping's lag and the zone's
// half width, so that the camera really leads by `look_ahead` seconds.
static orb_interval slide_calm_zone(const orb_position_composer *rig, const slide_goal *goal,
                                    orb_vec2 size, int axis) {
    const orb_interval zone = slide_zone(rig, goal, size, axis);
    const double lag_time =
        (double)(axis == slide_right ? rig->def.halflife.x : rig->def.halflife.y) / ORB_LN2_DOUBLE;
    const double lead = rig->lead[axis].velocity * (slide_part(goal->look_ahead, axis) + lag_time) +
                        (double)rig->lead[axis].side * (zone.high - zone.low) / 2;
    return slide_holding_area(rig, goal, (orb_interval){zone.low - lead, zone.high - lead},
                              goal->area.padding, axis);
}

static orb_interval slide_depth_zone(const slide_goal *goal) {
    const double half = (double)float_max(goal->depth_zone, goal->dead_zone_depth);
    return (orb_interval){(double)goal->distance - half, (double)goal->distance + half};
}

// For a tilted camera: how much the depth changes as the target walks across the dead zone on level
// ground. 0 for a camera that is nearly level.
static float slide_depth_of_walk(const slide_goal *goal, const slide_frame *frame, orb_vec3 up) {
    const float descent = fabsf(vec3_dot(frame->axes[slide_depth], up));
    const float tilt = float_ramp(descent, 0.08F, 0.17F);
    if (tilt == 0 || goal->dead_zone.y == 0) {
        return 0;
    }
    const float ratio = fabsf(vec3_dot(frame->axes[slide_up], up)) / descent;
    const float edge = fabsf(goal->screen.y + goal->lens_shift.y) + goal->dead_zone.y;
    const float walk = ratio * goal->dead_zone.y * (goal->lens.x * goal->distance + goal->lens.y) /
                       float_max(1 - ratio * edge * goal->lens.x, 0.25F);
    return float_min(tilt * walk, goal->distance);
}

// Ends all motion, with the point inside the dead zones, or else exactly at `screen`.
static void slide_snap_to_goal(orb_position_composer *rig, const slide_goal *goal,
                               bool has_dead_zone) {
    const orb_interval depths = slide_depth_zone(goal);
    rig->seen[slide_depth] = has_dead_zone
                                 ? double_clamp(rig->seen[slide_depth], depths.low, depths.high)
                                 : (double)goal->distance;
    for (int axis = 0; axis < slide_depth; ++axis) {
        rig->lead[axis] = (struct orb_slide_lead){0};
        const orb_interval inside =
            slide_calm_zone(rig, goal, has_dead_zone ? goal->dead_zone : (orb_vec2){0, 0}, axis);
        rig->seen[axis] = double_clamp(rig->seen[axis], inside.low, inside.high);
    }
    rig->unrest = 0;
}

static bool slide_may_lead(const struct orb_slide_lead *lead) {
    return lead->velocity != 0 || lead->side != 0 || fabsf(lead->run) + fabsf(lead->pace) > 1e-3F;
}

static bool slide_is_calm(const orb_position_composer *rig, const slide_goal *goal) {
    const orb_interval depths = slide_depth_zone(goal);
    bool calm = rig->seen[slide_depth] >= depths.low && rig->seen[slide_depth] <= depths.high;
    for (int axis = 0; axis < slide_depth; ++axis) {
        const orb_interval zone = slide_calm_zone(rig, goal, goal->dead_zone, axis);
        calm = calm && rig->seen[axis] >= zone.low && rig->seen[axis] <= zone.high &&
               !slide_may_lead(&rig->lead[axis]);
    }
    return calm;
}

// ---- Looking ahead ----

// Look-ahead waits until the target has kept one direction for a while, so that a tap does not
// swing the camera. `pace` is the speed in units of `brisk`, smoothed over the game's own ticks.
// `run` is `pace` clamped to -1..1 and smoothed for longer: it nears 1 or -1 only in a steady run.
static const float pace_halflife = 0.03F, run_halflife = 0.17F;

static void slide_watch_motion(struct orb_slide_lead *lead, double speed, double brisk,
                               float halflife, float dt) {
    const float goal = brisk > 0 ? (float)double_clamp(speed / brisk, -1e6, 1e6) : 0;
    const orb_decay pacing = orb_decay_over(pace_halflife, dt);
    const float pace = float_lerp(goal, lead->pace, pacing.trail);
    const float way = float_clamp(pace, -1, 1);
    lead->pace = float_lerp(goal, lead->pace, pacing.keep);
    const orb_decay running = orb_decay_over(run_halflife, dt);
    const float run = float_lerp(way, lead->run, running.trail);
    lead->run = float_lerp(way, lead->run, running.keep);
    const float alpha = orb_halflife_alpha(halflife, dt);
    const float trust = way * run > 0 ? float_ramp(fabsf(run), 0.5F, 0.8F) : 0;
    lead->velocity += ((double)(pace * trust) * brisk - lead->velocity) * (double)alpha;
    lead->side += (way * trust - lead->side) * alpha;
}

// ---- A step ----

static slide_goal slide_goal_between(const slide_goal *a, slide_goal b, float t) {
    b.screen = vec2_lerp(a->screen, b.screen, t);
    b.dead_zone = vec2_lerp(a->dead_zone, b.dead_zone, t);
    b.hard_zone = vec2_lerp(a->hard_zone, b.hard_zone, t);
    b.look_ahead = vec2_lerp(a->look_ahead, b.look_ahead, t);
    b.lens_shift = vec2_lerp(a->lens_shift, b.lens_shift, t);
    b.lens = orb_vec3_lerp(a->lens, b.lens, t);
    b.distance = float_lerp(a->distance, b.distance, t);
    b.dead_zone_depth = float_lerp(a->dead_zone_depth, b.dead_zone_depth, t);
    b.depth_zone = float_lerp(a->depth_zone, b.depth_zone, t);
    if (a->area.valid && b.area.valid) {
        b.area.center = orb_vec3_lerp(a->area.center, b.area.center, t);
        b.area.low = vec2_lerp(a->area.low, b.area.low, t);
        b.area.high = vec2_lerp(a->area.high, b.area.high, t);
        b.area.nearest = float_lerp(a->area.nearest, b.area.nearest, t);
        b.area.furthest = float_lerp(a->area.furthest, b.area.furthest, t);
    }
    return b;
}

static bool slide_area_differs(const orb_area *a, const orb_area *b) {
    return a->valid != b->valid || !vec3_equal(a->center, b->center) ||
           !vec2_equal(a->low, b->low) || !vec2_equal(a->high, b->high) ||
           a->padding != b->padding || a->nearest != b->nearest || a->furthest != b->furthest;
}

// How the target and the followed point moved, in camera space.
typedef struct slide_motion {
    double target[slide_axes], point[slide_axes];
} slide_motion;

// One substep, short enough for motion to count as straight. It ends with `rig->last` as `goal`.
static void slide_piece(orb_position_composer *rig, const slide_goal *goal,
                        const slide_motion *moved, float dt) {
    const orb_position_composer_def *def = &rig->def;
    const slide_goal *last = &rig->last;
    const orb_interval calm[] = {slide_calm_zone(rig, last, last->dead_zone, slide_right),
                                 slide_calm_zone(rig, last, last->dead_zone, slide_up)};
    const double depth =
        orb_dead_zone_step(rig->seen[slide_depth], moved->point[slide_depth],
                           slide_depth_zone(last), slide_depth_zone(goal), def->halflife.z, dt);
    rig->seen[slide_depth] = double_max(depth, (double)goal->distance / 2);
    for (int axis = 0; axis < slide_depth; ++axis) {
        if (slide_part(goal->look_ahead, axis) == 0) {
            rig->lead[axis] = (struct orb_slide_lead){0};
        } else if (dt > 0 && !rig->ignores_motion) {
            slide_watch_motion(&rig->lead[axis], moved->target[axis] / (double)dt,
                               slide_half_size(rig, goal, axis, 0) / 10, def->look_ahead_halflife,
                               dt);
        }
        const double seen = orb_dead_zone_step(rig->seen[axis], moved->point[axis], calm[axis],
                                               slide_calm_zone(rig, goal, goal->dead_zone, axis),
                                               vec3_part(def->halflife, axis), dt);
        // Framing's area overrides the hard zone. Damping may use up the area's padding.
        orb_interval hard = slide_zone(rig, goal, goal->hard_zone, axis);
        if (goal->area.valid) {
            const orb_interval padded =
                slide_holding_area(rig, goal, hard, goal->area.padding, axis);
            hard = (orb_interval){double_min(hard.low, padded.low),
                                  double_max(hard.high, padded.high)};
            hard = slide_holding_area(rig, goal, hard, 0, axis);
        }
        rig->seen[axis] = double_clamp(seen, hard.low, hard.high);
    }
    rig->last = *goal;
}

// How many substeps to take. The zones' edges move along curves as the lead and the depth ease, and
// so does the target as the camera turns.
static int32_t slide_pieces(const orb_position_composer *rig, orb_quat rotation, float dt) {
    const orb_position_composer_def *def = &rig->def;
    float bend = quat_equal(rotation, rig->last_rotation)
                     ? 0
                     : orb_quat_angle_between(rotation, rig->last_rotation);
    if (def->look_ahead.x > 0 || def->look_ahead.y > 0) {
        bend = float_max(bend, orb_halflife_alpha(
                                   float_min(def->look_ahead_halflife, 1.5F * pace_halflife), dt));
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
    rig->last = slide_goal_of(&rig->def, rig->last);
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
                : slide_goal_between(&start, *end, (float)(piece + 1) / (float)pieces);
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
        !vec2_equal(end->lens_shift, rig->last.lens_shift) || slide_goal_differs(def, &rig->last) ||
        end->depth_zone != rig->last.depth_zone || slide_area_differs(&end->area, &rig->last.area);
    if (!moved && rig->unrest == 0) {
        return;
    }
    slide_through(rig, end, target, rotation, end_frame, dt);
    const bool leads =
        slide_may_lead(&rig->lead[slide_right]) || slide_may_lead(&rig->lead[slide_up]);
    const float slowest = float_max(vec3_largest_magnitude(def->halflife),
                                    leads ? float_max(def->look_ahead_halflife, run_halflife) : 0);
    rig->unrest = moved ? 1 : unrest_after(rig->unrest, false, slowest, dt);
    if (rig->unrest == 0 || slide_is_calm(rig, end)) {
        slide_snap_to_goal(rig, end, true);
    }
}

static slide_goal slide_goal_in_view(const orb_position_composer_def *def, const orb_lens *lens,
                                     const slide_frame *frame, orb_vec3 point,
                                     const orb_area *area) {
    const orb_lens_spread spread = orb_lens_get_spread(lens);
    slide_goal goal =
        slide_goal_of(def, (slide_goal){.lens = {spread.slope, spread.base, lens->aspect},
                                        .lens_shift = lens->shift});
    goal.depth_zone = slide_depth_of_walk(&goal, frame, def->axes.up);
    if (area->valid) {
        goal.area = *area;
        goal.area.furthest = float_min(area->furthest, FLT_MAX);
        for (int axis = 0; axis < slide_axes; ++axis) {
            vec3_set_part(&goal.area.center, axis,
                          (float)slide_along(frame->axes[axis], point, area->center));
        }
    }
    return goal;
}

// Along a locked axis, the eye stays where the caller put it.
static void slide_keep_locks(orb_position_composer *rig, const slide_frame *frame, orb_vec3 eye) {
    const orb_vec3 arm = pose_arm(&rig->last_target, rig->last.offset);
    for (int axis = 0; axis < slide_depth; ++axis) {
        if (axis == slide_right ? rig->def.lock_x : rig->def.lock_y) {
            rig->seen[axis] = slide_along(frame->axes[axis], eye, rig->last_target.position) +
                              vec3_dot_double(arm, frame->axes[axis]);
        }
    }
}

orb_status orb_position_composer_step(orb_position_composer *rig, orb_pose target, float dt,
                                      orb_view *view) {
    return orb_position_composer_step_area(rig, target, &(orb_area){0}, dt, view);
}

orb_status orb_position_composer_step_area(orb_position_composer *rig, orb_pose target,
                                           const orb_area *area, float dt, orb_view *view) {
    orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    status = pose_is_finite(target) && quat_is_finite(view->pose.rotation) &&
                     (!area->valid || area_is_usable(area))
                 ? orb_lens_check(&view->lens)
                 : ORB_ERROR_NOT_FINITE;
    if (status != ORB_OK) {
        ++rig->skipped_steps;
        return status;
    }
    const orb_quat rotation = orb_quat_ensure_unit(view->pose.rotation);
    const slide_frame frame = slide_frame_of(rotation, &rig->def.axes);
    const slide_goal end =
        slide_goal_in_view(&rig->def, &view->lens, &frame,
                           vec3_add(target.position, pose_arm(&target, rig->def.offset)), area);
    if (rig->started) {
        slide_advance(rig, &end, &target, rotation, &frame, dt);
    }
    rig->last = end;
    rig->last_target = target;
    rig->last_rotation = rotation;
    rig->goal_jumps = false;
    slide_keep_locks(rig, &frame, view->pose.position);
    orb_vec3 eye = slide_eye(rig, &frame);
    // On overflow, snap to the goal so that the rig is never stuck.
    if (!rig->started || !vec3_is_finite(eye) ||
        !double_is_finite(rig->lead[slide_right].velocity + rig->lead[slide_up].velocity)) {
        memset(rig->seen, 0, sizeof rig->seen);
        slide_snap_to_goal(rig, &end, false);
        slide_keep_locks(rig, &frame, view->pose.position);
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
