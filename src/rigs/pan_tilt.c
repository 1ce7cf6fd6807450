// An orbit at distance 1 has the same angles and limits, and faces the same way.
#include "rigs/orbit.h"

#include <orbital/pan_tilt.h>

static orb_pan_tilt_def pan_tilt_from_orbit(const orb_orbit_def *orbit) {
    return (orb_pan_tilt_def){orbit->yaw,       orbit->pitch,     orbit->min_yaw, orbit->max_yaw,
                              orbit->min_pitch, orbit->max_pitch, orbit->axes};
}

static orb_orbit_def pan_tilt_to_orbit(const orb_pan_tilt_def *def) {
    orb_orbit_def orbit = orb_orbit_defaults();
    orbit.yaw = def->yaw;
    orbit.pitch = def->pitch;
    orbit.min_yaw = def->min_yaw;
    orbit.max_yaw = def->max_yaw;
    orbit.min_pitch = def->min_pitch;
    orbit.max_pitch = def->max_pitch;
    orbit.axes = def->axes;
    return orbit;
}

orb_pan_tilt_def orb_pan_tilt_defaults(void) {
    const orb_orbit_def orbit = orb_orbit_defaults();
    return pan_tilt_from_orbit(&orbit);
}

ORB_DEFAULTS_WRITER(pan_tilt, orb_pan_tilt_def)

static orb_status pan_tilt_check(const void *value, orb_fault *fault) {
    const orb_orbit_def orbit = pan_tilt_to_orbit(value);
    return orb_orbit_check_limits(&orbit, fault);
}

const orb_table *orb_pan_tilt_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pan_tilt_def, yaw, DOUBLE), ORB_LIVE(ANGLE, 0),
         .help = "How far the camera has turned to the left. 0 faces the world's forward. It is "
                 "never wrapped."},
        {ORB_MEMBER(orb_pan_tilt_def, pitch, FLOAT), ORB_LIVE(ANGLE, 0), ORB_PITCH_SLIDER,
         .help = "How far down the camera looks. Negative looks up."},
        {ORB_MEMBER(orb_pan_tilt_def, min_yaw, FLOAT), ORB_FIXED(ANGLE, ORB_FLAG_LIMIT),
         .help = "The lower limit of \"yaw\": the furthest that the camera turns to the right."},
        {ORB_MEMBER(orb_pan_tilt_def, max_yaw, FLOAT), ORB_FIXED(ANGLE, ORB_FLAG_LIMIT),
         .help = "The upper limit of \"yaw\": the furthest that the camera turns to the left."},
        {ORB_MEMBER(orb_pan_tilt_def, min_pitch, FLOAT), ORB_FIXED(ANGLE, ORB_FLAG_LIMIT),
         ORB_PITCH_SLIDER,
         .help = "The lower limit of \"pitch\": the furthest that the camera looks up. The default "
                 "stops just short of straight up."},
        {ORB_MEMBER(orb_pan_tilt_def, max_pitch, FLOAT), ORB_FIXED(ANGLE, ORB_FLAG_LIMIT),
         ORB_PITCH_SLIDER,
         .help = "The upper limit of \"pitch\": the furthest that the camera looks down. The "
                 "default stops just short of straight down."},
        {ORB_AXES_ROW(orb_pan_tilt_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("pan-tilt", orb_pan_tilt_def, fields),
                                    .defaults = write_pan_tilt_defaults, .check = pan_tilt_check};
    return &table;
}

static const orb_table *pan_tilt_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pan_tilt, orbit, STRUCT), .table = orb_orbit_state_table},
    };
    static const orb_table table = {ORB_TABLE("pan-tilt state", orb_pan_tilt, fields)};
    return &table;
}

orb_status orb_pan_tilt_init(orb_pan_tilt *rig, const orb_pan_tilt_def *def) {
    const orb_orbit_def orbit = pan_tilt_to_orbit(def);
    return orb_orbit_init(&rig->orbit, &orbit);
}

orb_pan_tilt_def orb_pan_tilt_get_def(const orb_pan_tilt *rig) {
    return pan_tilt_from_orbit(&rig->orbit.def);
}

static void pan_tilt_change(orb_pan_tilt *rig, const orb_pan_tilt_def *def, bool steady) {
    const orb_orbit_def orbit = pan_tilt_to_orbit(def);
    orb_orbit_component.set(&rig->orbit, &orbit, steady);
}

orb_status orb_pan_tilt_set(orb_pan_tilt *rig, const orb_pan_tilt_def *def) {
    const orb_orbit_def orbit = pan_tilt_to_orbit(def);
    return orb_orbit_set(&rig->orbit, &orbit);
}

orb_status orb_pan_tilt_steer(orb_pan_tilt *rig, const orb_pan_tilt_def *def) {
    const orb_orbit_def orbit = pan_tilt_to_orbit(def);
    return orb_orbit_steer(&rig->orbit, &orbit);
}

orb_status orb_pan_tilt_set_yaw(orb_pan_tilt *rig, double yaw) {
    return orb_orbit_set_yaw(&rig->orbit, yaw);
}

orb_status orb_pan_tilt_set_pitch(orb_pan_tilt *rig, float pitch) {
    return orb_orbit_set_pitch(&rig->orbit, pitch);
}

double orb_pan_tilt_yaw(const orb_pan_tilt *rig) { return rig->orbit.def.yaw; }
float orb_pan_tilt_pitch(const orb_pan_tilt *rig) { return rig->orbit.def.pitch; }
uint32_t orb_pan_tilt_pitch_limit_hits(const orb_pan_tilt *rig) {
    return rig->orbit.pitch_limit_hits;
}

orb_status orb_pan_tilt_warp(orb_pan_tilt *rig, orb_pose from, orb_pose to) {
    return orb_orbit_warp(&rig->orbit, from, to);
}

orb_status orb_pan_tilt_turn(orb_pan_tilt *rig, float yaw_delta, float pitch_delta) {
    return orb_orbit_turn(&rig->orbit, yaw_delta, pitch_delta);
}

orb_status orb_pan_tilt_inherit(orb_pan_tilt *rig, orb_quat rotation) {
    if (!quat_is_finite(rotation)) {
        return ORB_ERROR_NOT_FINITE;
    }
    const orb_axes *axes = &rig->orbit.def.axes;
    const orb_vec2 angles = orb_rotation_angles(rotation, 0, axes);
    // Set the yaw from a level direction, which has a heading even when the camera looks straight
    // down.
    orb_orbit level = rig->orbit;
    orb_orbit_set_from(&level, orb_orbit_direction((double)angles.x, 0, axes), vec3_zero());
    rig->orbit.def.yaw = level.def.yaw;
    return orb_orbit_set_pitch(&rig->orbit, angles.y);
}

orb_quat orb_pan_tilt_rotation(const orb_pan_tilt *rig) {
    const orb_orbit_def *def = &rig->orbit.def;
    return orb_rotation_from_angles(def->yaw, def->pitch, 0, &def->axes);
}

// ---- As a component ----

ORB_ADAPT(pan_tilt)
ORB_ADAPT_WARP(pan_tilt)

static bool apply_pan_tilt(void *rig, const orb_step *step, orb_step_result *result) {
    (void)step;
    result->pose.rotation = orb_pan_tilt_rotation(rig);
    return true;
}

static void inherit_pan_tilt(void *rig, const orb_step *step, const orb_view *view) {
    (void)step;
    orb_pan_tilt_inherit(rig, view->pose.rotation);
}

static void reframe_pan_tilt(void *rig, orb_quat turn) {
    orb_orbit_reframe(&((orb_pan_tilt *)rig)->orbit.def, turn);
}

static orb_status turn_pan_tilt(void *rig, float yaw_delta, float pitch_delta) {
    return orb_pan_tilt_turn(rig, yaw_delta, pitch_delta);
}

const orb_component_type orb_pan_tilt_component = {
    .name = "pan-tilt",
    .help =
        "Turns the camera by a yaw and a pitch from a stick or a mouse, for a turret or a cockpit.",
    .stage = ORB_STAGE_AIM,
    ORB_HOOKS(pan_tilt),
    .warp = pan_tilt_adapt_warp,
    .reframe = reframe_pan_tilt,
    .apply = apply_pan_tilt,
    .inherit = inherit_pan_tilt,
    .turn = turn_pan_tilt,
};
