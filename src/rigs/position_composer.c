// The position composer's settings and state.
#include "rigs/position_composer.h"

#include "rigs/composition.h"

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
         .help = "Where in the picture to keep the target: (0, 0) is the middle, and (1, 1) the "
                 "top right corner."},
        {ORB_MEMBER(def, dead_zone, VEC2), ORB_LIVE(SCREEN, ORB_FLAG_NOT_NEGATIVE),
         .help = "How far the target may stray from \"screen\", sideways and vertically, before "
                 "the camera slides."},
        {ORB_MEMBER(def, hard_zone, VEC2), ORB_LIVE(SCREEN, ORB_FLAG_NOT_NEGATIVE),
         .help = "The furthest that the target may be from \"screen\", sideways and vertically, "
                 "whatever the damping. It must be at least \"dead_zone\"."},
        {ORB_MEMBER(def, distance, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE),
         .help = "How far ahead of the camera to keep the target. Damping never lets it come "
                 "nearer than half of this."},
        {ORB_MEMBER(def, halflife, VEC3), ORB_LIVE_TIME,
         .help = "The half-lives of the slide: sideways, vertical and in depth. A file may give "
                 "one number for all three. 0 is no damping."},
        {ORB_MEMBER(def, look_ahead, VEC2), ORB_LIVE_TIME,
         .help = "Leads the target by this much of its motion, sideways and vertically, whatever "
                 "the dead zone and the damping, but within the hard zone. It starts once the "
                 "target has kept one direction for a quarter of a second, so a tap does not swing "
                 "the camera. Leave the second number at 0, or a long jump moves the camera."},
        {ORB_MEMBER(def, look_ahead_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life that smooths the target's velocity for \"look_ahead\". 0 is no "
                 "smoothing."},
        {ORB_MEMBER(def, offset, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "The point to follow, in the target's local space: its head, say."},
        {ORB_MEMBER(def, dead_zone_depth, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .help = "How far the target may stray in depth before the camera slides. A tilted camera "
                 "always allows as much as a level walk across its dead zone takes."},
        {ORB_MEMBER(def, lock_x, BOOL), ORB_LIVE(NONE, 0),
         .help = "Stops the camera from sliding sideways: it stays where you put it along the "
                 "picture's right."},
        {ORB_MEMBER(def, lock_y, BOOL), ORB_LIVE(NONE, 0),
         .help = "Stops the camera from sliding vertically: it stays where you put it along the "
                 "picture's up."},
        {ORB_AXES_ROW(def, axes)},
    };
    static const orb_table table = {ORB_TABLE("position-composer", def, fields),
                                    .defaults = write_position_composer_defaults,
                                    .check = position_composer_check};
    return &table;
}

// Here `center` is relative to the target, so it has no ORB_POINT.
static const orb_table *slide_area_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_area, center, VEC3)},   {ORB_MEMBER(orb_area, low, VEC2)},
        {ORB_MEMBER(orb_area, high, VEC2)},     {ORB_MEMBER(orb_area, padding, FLOAT)},
        {ORB_MEMBER(orb_area, nearest, FLOAT)}, {ORB_MEMBER(orb_area, furthest, FLOAT)},
        {ORB_MEMBER(orb_area, valid, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("area", orb_area, fields)};
    return &table;
}

static const orb_table *slide_goal_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(slide_goal, screen, VEC2)},
        {ORB_MEMBER(slide_goal, dead_zone, VEC2)},
        {ORB_MEMBER(slide_goal, hard_zone, VEC2)},
        {ORB_MEMBER(slide_goal, look_ahead, VEC2)},
        {ORB_MEMBER(slide_goal, offset, VEC3)},
        {ORB_MEMBER(slide_goal, lens, VEC3)},
        {ORB_MEMBER(slide_goal, distance, FLOAT)},
        {ORB_MEMBER(slide_goal, lens_shift, VEC2)},
        {ORB_MEMBER(slide_goal, dead_zone_depth, FLOAT)},
        {ORB_MEMBER(slide_goal, depth_zone, FLOAT)},
        {ORB_MEMBER(slide_goal, lock_x, BOOL)},
        {ORB_MEMBER(slide_goal, lock_y, BOOL)},
        {ORB_MEMBER(slide_goal, area, STRUCT), .table = slide_area_table},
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
        {ORB_MEMBER_AS("velocity_right", rig, lead[slide_right].velocity, DOUBLE)},
        {ORB_MEMBER_AS("side_right", rig, lead[slide_right].side, FLOAT)},
        {ORB_MEMBER_AS("run_right", rig, lead[slide_right].run, FLOAT)},
        {ORB_MEMBER_AS("pace_right", rig, lead[slide_right].pace, FLOAT)},
        {ORB_MEMBER_AS("velocity_up", rig, lead[slide_up].velocity, DOUBLE)},
        {ORB_MEMBER_AS("side_up", rig, lead[slide_up].side, FLOAT)},
        {ORB_MEMBER_AS("run_up", rig, lead[slide_up].run, FLOAT)},
        {ORB_MEMBER_AS("pace_up", rig, lead[slide_up].pace, FLOAT)},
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
    return orb_rig_init(orb_position_composer_table(), rig, sizeof *rig, def);
}

orb_position_composer_def orb_position_composer_get_def(const orb_position_composer *rig) {
    return rig->def;
}
uint32_t orb_position_composer_skipped_steps(const orb_position_composer *rig) {
    return rig->skipped_steps;
}
void orb_position_composer_reset(orb_position_composer *rig) { rig->started = false; }

orb_slide orb_position_composer_slide(const orb_position_composer *rig) {
    const float depth = rig->started ? (float)rig->seen[slide_depth] : rig->def.distance;
    return (orb_slide){!rig->def.lock_x, !rig->def.lock_y, float_max(depth, FLT_MIN)};
}

bool orb_position_composer_at_rest(const orb_position_composer *rig) {
    return rig->started && rig->unrest == 0 && !rig->moved_after_aim &&
           !slide_goal_differs(&rig->def, &rig->last);
}

static void position_composer_change(orb_position_composer *rig,
                                     const orb_position_composer_def *def, bool steady) {
    const slide_goal before = slide_goal_of(&rig->def, rig->last);
    rig->goal_jumps = rig->goal_jumps || (!steady && slide_goal_differs(def, &before));
    rig->def = *def;
}

orb_status orb_position_composer_set(orb_position_composer *rig,
                                     const orb_position_composer_def *def) {
    return orb_rig_change(&orb_position_composer_component, rig, def, false);
}

orb_status orb_position_composer_steer(orb_position_composer *rig,
                                       const orb_position_composer_def *def) {
    return orb_rig_change(&orb_position_composer_component, rig, def, true);
}

orb_status orb_position_composer_warp(orb_position_composer *rig, orb_pose from, orb_pose to) {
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
    return ORB_OK;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(position_composer)
ORB_ADAPT_WARP(position_composer)

static bool apply_position_composer(void *rig, const orb_step *step, orb_step_result *result) {
    orb_view view = {.pose = result->pose, .lens = result->lens};
    ((orb_position_composer *)rig)->ignores_motion = step->target.regroups;
    const orb_status status =
        orb_position_composer_step_area(rig, step->target.pose, &result->area, step->dt, &view);
    // An aim faced its target from the old position, so the camera is not at rest until it turns
    // again.
    ((orb_position_composer *)rig)->moved_after_aim =
        result->aim.valid && !vec3_equal(view.pose.position, result->pose.position);
    result->pose = view.pose;
    return status == ORB_OK;
}

const orb_component_type orb_position_composer_component = {
    .name = "position-composer",
    .help = "Slides the camera, without turning it, to keep its target at a chosen place in the "
            "picture.",
    .stage = ORB_STAGE_SLIDE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(position_composer),
    .warp = position_composer_adapt_warp,
    .apply = apply_position_composer,
};
