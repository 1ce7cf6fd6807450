// The "band" is the range of level distances at which the camera stands still. It is held in an
// orb_vec3 so that it can be interpolated: inner radius, outer radius and height.
#include "rigs/pursuit.h"

#include <orbital/aim.h>
#include <orbital/leading_follow.h>

orb_leading_follow_def orb_leading_follow_defaults(void) {
    return (orb_leading_follow_def){.inner_radius = 2,
                                    .outer_radius = 5,
                                    .height = 1.6F,
                                    .halflife = 0.2F,
                                    .shape = ORB_BLEND_CYLINDRICAL,
                                    .recenter_halflife = 1,
                                    .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(leading_follow, orb_leading_follow_def)

static orb_status leading_check(const void *value, orb_fault *fault) {
    const orb_leading_follow_def *def = value;
    return def->inner_radius > def->outer_radius
               ? refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "inner_radius",
                              "must not be above outer_radius")
               : ORB_OK;
}

const orb_table *orb_leading_follow_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_leading_follow_def, inner_radius, FLOAT),
         ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE),
         .help = "The camera backs away from a target that is nearer than this, measured along the "
                 "ground."},
        {ORB_MEMBER(orb_leading_follow_def, outer_radius, FLOAT),
         ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE),
         .help = "The camera follows a target that is further than this, measured along the "
                 "ground. Between the two radii it stands still."},
        {ORB_MEMBER(orb_leading_follow_def, height, FLOAT), ORB_LIVE(LENGTH, 0),
         .help = "How far above the target the camera stays, even between the two radii."},
        {ORB_MEMBER(orb_leading_follow_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the move back to the nearer radius, and to \"height\". 0 is no "
                 "damping."},
        {ORB_MEMBER(orb_leading_follow_def, shape, ENUM), .choices = orb_blend_shape_enum,
         ORB_LIVE(NONE, 0),
         .help = "The path that the damped camera takes to its goal: \"cylindrical\" never crosses "
                 "overhead, \"spherical\" is the shortest arc, and \"linear\" cuts across."},
        {ORB_MEMBER(orb_leading_follow_def, recenter, BOOL), ORB_LIVE(NONE, 0),
         .help = "Makes the camera drift round to behind the target, going by the way that the "
                 "target faces."},
        {ORB_MEMBER(orb_leading_follow_def, recenter_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the drift that \"recenter\" turns on. 0 is no damping."},
        {ORB_AXES_ROW(orb_leading_follow_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("leading-follow", orb_leading_follow_def, fields),
                                    .defaults = write_leading_follow_defaults,
                                    .check = leading_check};
    return &table;
}

static const orb_table *leading_follow_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_leading_follow, last_target, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_leading_follow, last_band, VEC3)},
        {ORB_MEMBER(orb_leading_follow, offset, VEC3)},
        {ORB_MEMBER(orb_leading_follow, position, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_leading_follow, heading, FLOAT)},
        {ORB_MEMBER(orb_leading_follow, unrest, FLOAT)},
        {ORB_MEMBER(orb_leading_follow, started, BOOL)},
        {ORB_MEMBER(orb_leading_follow, inherited, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("leading-follow state", orb_leading_follow, fields)};
    return &table;
}

orb_status orb_leading_follow_init(orb_leading_follow *rig, const orb_leading_follow_def *def) {
    return orb_rig_init(orb_leading_follow_table(), rig, sizeof *rig, def);
}

orb_leading_follow_def orb_leading_follow_get_def(const orb_leading_follow *rig) {
    return rig->def;
}
uint32_t orb_leading_follow_skipped_steps(const orb_leading_follow *rig) {
    return rig->skipped_steps;
}
void orb_leading_follow_reset(orb_leading_follow *rig) { rig->started = rig->inherited = false; }

static orb_vec3 leading_band(const orb_leading_follow_def *def) {
    return (orb_vec3){def->inner_radius, def->outer_radius, def->height};
}

static void leading_follow_change(orb_leading_follow *rig, const orb_leading_follow_def *def,
                                  bool steady) {
    const bool moves = !vec3_equal(leading_band(def), leading_band(&rig->def));
    if (moves && !steady) {
        rig->last_band = leading_band(def);
    }
    rig->unrest = moves || def->recenter != rig->def.recenter ? 1 : rig->unrest;
    rig->def = *def;
}

orb_status orb_leading_follow_set(orb_leading_follow *rig, const orb_leading_follow_def *def) {
    return orb_rig_change(&orb_leading_follow_component, rig, def, false);
}

orb_status orb_leading_follow_steer(orb_leading_follow *rig, const orb_leading_follow_def *def) {
    return orb_rig_change(&orb_leading_follow_component, rig, def, true);
}

orb_status orb_leading_follow_inherit(orb_leading_follow *rig, orb_vec3 eye, orb_vec3 target) {
    const orb_vec3 offset = vec3_sub(eye, target);
    if (!float_is_finite(orb_vec3_length(offset))) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (vec3_is_zero(offset)) {
        return ORB_ERROR_DEGENERATE;
    }
    rig->offset = offset;
    rig->started = false;
    rig->inherited = true;
    return ORB_OK;
}

orb_status orb_leading_follow_warp(orb_leading_follow *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->started) {
        return status;
    }
    const double turn = pursuit_yaw_of(&teleport, &rig->def.axes);
    const orb_vec3 target = orb_teleport_point(&teleport, rig->last_target);
    const orb_vec3 offset = pursuit_yawed(rig->offset, turn, &rig->def.axes);
    if (!vec3_is_finite(vec3_add(target, offset))) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_target = target;
    rig->offset = offset;
    rig->position = vec3_add(target, offset);
    rig->heading = (float)orb_angle_wrap_double((double)rig->heading + turn);
    return ORB_OK;
}

static float leading_radius(orb_vec3 offset, const orb_axes *axes) {
    return orb_vec3_length(orb_vec3_reject(offset, axes->up));
}

// The nearest offset that is in `band`. From straight above the target, it is on the -forward side.
static orb_vec3 leading_nearest(orb_vec3 offset, orb_vec3 band, const orb_axes *axes) {
    const orb_vec3 level = orb_vec3_reject(offset, axes->up);
    const float radius = orb_vec3_length(level);
    const float wanted = float_clamp(radius, band.x, band.y);
    const bool overhead = radius <= 4 * FLT_EPSILON * vec3_largest_magnitude(offset);
    const orb_vec3 out =
        overhead ? vec3_scale(axes->forward, -wanted) : vec3_scale(level, wanted / radius);
    return vec3_add_scaled(out, axes->up, band.z);
}

// At the same radius and height, behind a target with this heading.
static orb_vec3 leading_behind(orb_vec3 offset, float heading, const orb_axes *axes) {
    return vec3_add_scaled(vec3_scale(axes->up, vec3_dot(offset, axes->up)),
                           orb_orbit_direction((double)heading, 0, axes),
                           leading_radius(offset, axes));
}

static bool leading_differs(orb_vec3 offset, orb_vec3 goal) {
    return vec3_largest_magnitude(vec3_sub(goal, offset)) >
           ORB_REST_SHARE * vec3_largest_magnitude(goal);
}

// Each of these returns whether the camera had reason to move.
static bool leading_blend(orb_leading_follow *rig, orb_vec3 goal, float alpha,
                          orb_blend_shape shape) {
    if (!leading_differs(rig->offset, goal)) {
        return false;
    }
    rig->offset = orb_blend_position(rig->offset, goal, vec3_zero(), alpha, shape,
                                     orb_axes_yaw_axis(&rig->def.axes));
    return true;
}

static bool leading_drift(orb_leading_follow *rig, float heading, float alpha) {
    return rig->def.recenter &&
           leading_blend(rig, leading_behind(rig->offset, heading, &rig->def.axes), alpha,
                         ORB_BLEND_CYLINDRICAL);
}

static bool leading_keep_clear(orb_leading_follow *rig, float clearance) {
    const orb_axes *axes = &rig->def.axes;
    if (leading_radius(rig->offset, axes) >= clearance) {
        return false;
    }
    const orb_vec3 ring = {clearance, clearance, vec3_dot(rig->offset, axes->up)};
    rig->offset = leading_nearest(rig->offset, ring, axes);
    return true;
}

// The goal depends on the camera's position, so take substeps in which the line to the target
// hardly turns. Each damps at the moment that makes it exact for a target running straight away.
static bool leading_damp(orb_leading_follow *rig, orb_vec3 travel, float heading, float dt) {
    const orb_leading_follow_def *def = &rig->def;
    const float radius = leading_radius(rig->offset, &def->axes);
    // If the band has just grown past the camera, let damping move it out, not this hard limit.
    const float clearance = float_min(def->inner_radius / 4, radius);
    const float turn = def->recenter ? orb_angle_delta(rig->heading, heading) : 0;
    // A move with a dt of 0 is a jump: the target has not run past the camera.
    const int32_t pieces =
        dt == 0 ? 1
                : straight_pieces(orb_vec3_length(travel) / float_max(radius, FLT_MIN) +
                                  fabsf(turn) / 4);
    const float share = 1 / (float)pieces;
    const orb_decay decay = lag_decay(def->halflife, dt * share);
    const orb_decay drift = def->recenter ? lag_decay(def->recenter_halflife, dt * share) : decay;
    bool moved = false;
    for (int32_t piece = 0; piece < pieces; ++piece) {
        const orb_vec3 band =
            orb_vec3_lerp(rig->last_band, leading_band(def), ((float)piece + decay.lead) * share);
        rig->offset = vec3_add_scaled(rig->offset, travel, -share * decay.lead);
        moved |= leading_blend(rig, leading_nearest(rig->offset, band, &def->axes), decay.alpha,
                               def->shape);
        moved |= leading_drift(rig, rig->heading + turn * ((float)piece + drift.lead) * share,
                               drift.alpha);
        rig->offset = vec3_add_scaled(rig->offset, travel, -share * (1 - decay.lead));
        moved |= leading_keep_clear(rig, clearance);
    }
    return moved;
}

static orb_vec3 leading_goal(const orb_leading_follow *rig, float heading) {
    const orb_leading_follow_def *def = &rig->def;
    const orb_vec3 nearest = leading_nearest(rig->offset, leading_band(def), &def->axes);
    return def->recenter ? leading_behind(nearest, heading, &def->axes) : nearest;
}

static void leading_advance(orb_leading_follow *rig, orb_vec3 target, float heading, float dt) {
    const orb_leading_follow_def *def = &rig->def;
    const orb_vec3 travel = vec3_sub(target, rig->last_target);
    const bool goal_moved = !vec3_is_zero(travel) || (def->recenter && heading != rig->heading);
    if (!goal_moved && rig->unrest == 0) {
        return;
    }
    bool moved = leading_damp(rig, travel, heading, dt);
    const float slowest = float_max(def->halflife, def->recenter ? def->recenter_halflife : 0);
    const orb_vec3 goal = leading_goal(rig, heading);
    rig->unrest = unrest_after(rig->unrest, goal_moved, slowest, dt);
    if (!leading_differs(rig->offset, goal)) {
        rig->unrest = 0;
    } else if (rig->unrest == 0) {
        rig->offset = goal;
        moved = true;
    }
    // A camera that stands still keeps its exact position. Target plus offset would jitter by
    // rounding.
    if (moved || !vec3_is_finite(rig->offset)) {
        rig->position = vec3_add(target, rig->offset);
    }
}

static void leading_snap_to_goal(orb_leading_follow *rig, orb_vec3 target, float heading) {
    const orb_leading_follow_def *def = &rig->def;
    if (rig->inherited && !rig->started) {
        rig->offset = leading_nearest(rig->offset, leading_band(def), &def->axes);
        rig->unrest = def->recenter ? 1 : 0;
    } else {
        rig->offset =
            vec3_scale(def->axes.forward, -(def->inner_radius / 2 + def->outer_radius / 2));
        rig->offset = leading_goal(rig, heading);
        rig->unrest = 0;
    }
    rig->position = vec3_add(target, rig->offset);
}

orb_status orb_leading_follow_step(orb_leading_follow *rig, orb_pose target, float dt,
                                   orb_vec3 *position) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    orb_leading_follow next = *rig;
    const float heading = rig->def.recenter
                              ? pursuit_heading(target.rotation, &rig->def.axes, rig->heading)
                              : rig->heading;
    if (rig->started) {
        leading_advance(&next, target.position, heading, dt);
    } else {
        leading_snap_to_goal(&next, target.position, heading);
    }
    // An offset that has overflowed starts afresh, so that the rig is never stuck.
    next.started = true;
    if (!vec3_is_finite(next.position)) {
        leading_snap_to_goal(&next, target.position, heading);
    }
    if (!pose_is_finite(target) || !vec3_is_finite(next.position)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    next.last_target = target.position;
    next.last_band = leading_band(&rig->def);
    next.heading = heading;
    next.inherited = false;
    *rig = next;
    *position = next.position;
    return ORB_OK;
}

bool orb_leading_follow_at_rest(const orb_leading_follow *rig) {
    return rig->started && rig->unrest == 0;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(leading_follow)
ORB_ADAPT_WARP(leading_follow)

static bool apply_leading_follow(void *rig, const orb_step *step, orb_step_result *result) {
    return orb_leading_follow_step(rig, step->target.pose, step->dt, &result->pose.position) ==
           ORB_OK;
}

static void inherit_leading_follow(void *rig, const orb_step *step, const orb_view *view) {
    const float distance = ((const orb_leading_follow *)rig)->def.inner_radius;
    const orb_vec3 target = step->target.pose.position;
    orb_leading_follow_inherit(rig, orb_inherited_eye(view, target, distance, step->axes), target);
}

static void reframe_leading_follow(void *rig, orb_quat turn) {
    orb_leading_follow_inherit(rig, orb_quat_rotate(turn, ((orb_leading_follow *)rig)->offset),
                               vec3_zero());
}

static const orb_unused_setting leading_follow_unused[] = {
    {.setting = "recenter_halflife", .why = "\"recenter\" is not true", .when = "recenter"},
    {0},
};

const orb_component_type orb_leading_follow_component = {
    .name = "leading-follow",
    .help = "Keeps the camera still until its target comes too near or goes too far, as if on a "
            "slack rope.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(leading_follow),
    .warp = leading_follow_adapt_warp,
    .apply = apply_leading_follow,
    .inherit = inherit_leading_follow,
    .reframe = reframe_leading_follow,
    .unused = leading_follow_unused,
};
