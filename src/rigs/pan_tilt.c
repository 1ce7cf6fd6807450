// An orbit at distance 1 has the same angles and limits, and faces the same way.
#include "rigs/pan_tilt.h"

#include "rigs/orbit.h"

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

static void pan_tilt_write_defaults(void *value) {
    *(orb_pan_tilt_def *)value = orb_pan_tilt_defaults();
}

static orb_status pan_tilt_check(const void *value, orb_fault *fault) {
    const orb_orbit_def orbit = pan_tilt_to_orbit(value);
    return orb_orbit_check_limits(&orbit, fault);
}

const orb_table *orb_pan_tilt_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pan_tilt_def, yaw, DOUBLE), .unit = ORB_UNIT_ANGLE, .flags = ORB_FLAG_LIVE,
         .help = "How far it has turned to its left, from forward"},
        {ORB_MEMBER(orb_pan_tilt_def, pitch, FLOAT), .unit = ORB_UNIT_ANGLE, .flags = ORB_FLAG_LIVE,
         .help = "How far down it looks"},
        {ORB_MEMBER(orb_pan_tilt_def, min_yaw, FLOAT), .unit = ORB_UNIT_ANGLE,
         .flags = ORB_FLAG_LIMIT, .help = "The furthest to its right"},
        {ORB_MEMBER(orb_pan_tilt_def, max_yaw, FLOAT), .unit = ORB_UNIT_ANGLE,
         .flags = ORB_FLAG_LIMIT, .help = "The furthest to its left"},
        {ORB_MEMBER(orb_pan_tilt_def, min_pitch, FLOAT), .unit = ORB_UNIT_ANGLE,
         .flags = ORB_FLAG_LIMIT, .help = "The furthest up"},
        {ORB_MEMBER(orb_pan_tilt_def, max_pitch, FLOAT), .unit = ORB_UNIT_ANGLE,
         .flags = ORB_FLAG_LIMIT, .help = "The furthest down"},
        {ORB_MEMBER(orb_pan_tilt_def, axes, AXES), .help = "Which way is up, right and forward"},
    };
    static const orb_table table = {ORB_TABLE("pan-tilt", orb_pan_tilt_def, fields),
                                    .defaults = pan_tilt_write_defaults, .check = pan_tilt_check};
    return &table;
}

const orb_table *orb_pan_tilt_state_table(void) {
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

orb_status orb_pan_tilt_set(orb_pan_tilt *rig, const orb_pan_tilt_def *def) {
    const orb_orbit_def orbit = pan_tilt_to_orbit(def);
    return orb_orbit_steer(&rig->orbit, &orbit);
}

orb_status orb_pan_tilt_steer(orb_pan_tilt *rig, const orb_pan_tilt_def *def) {
    return orb_pan_tilt_set(rig, def);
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
    // Yaw goes in by a level direction, which has a heading even when the camera looks straight
    // down.
    orb_orbit_set_from(&rig->orbit, orb_orbit_direction((double)angles.x, 0, axes), vec3_zero());
    return orb_orbit_set_pitch(&rig->orbit, angles.y);
}

orb_quat orb_pan_tilt_rotation(const orb_pan_tilt *rig) {
    const orb_orbit_def *def = &rig->orbit.def;
    return orb_rotation_from_angles(def->yaw, def->pitch, 0, &def->axes);
}
