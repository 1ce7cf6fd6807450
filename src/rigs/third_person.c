// The third-person camera's settings and state, and the calls that change them between steps.
#include "rigs/third_person.h"

orb_third_person_def orb_third_person_defaults(void) {
    return (orb_third_person_def){.distance = 4,
                                  .min_pitch = orb_radians(-85),
                                  .max_pitch = orb_radians(85),
                                  .max_distance = INFINITY,
                                  .halflife = 0.05F,
                                  .vertical_halflife = 0.1F,
                                  .change_halflife = 0.06F,
                                  .lock_halflife = 0.1F,
                                  .lock_pitch = orb_radians(12),
                                  .recenter_delay = 1,
                                  .recenter_halflife = 0.5F,
                                  .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(third_person, orb_third_person_def)

static orb_orbit_def third_as_orbit(const orb_third_person_def *def) {
    return (orb_orbit_def){.yaw = def->yaw,
                           .pitch = def->pitch,
                           .distance = def->distance,
                           .min_yaw = -INFINITY,
                           .max_yaw = INFINITY,
                           .min_pitch = def->min_pitch,
                           .max_pitch = def->max_pitch,
                           .min_distance = def->min_distance,
                           .max_distance = def->max_distance,
                           .axes = def->axes};
}

static void third_clamp(orb_third_person_def *def) {
    orb_orbit_def orbit = third_as_orbit(def);
    orb_orbit_clamp(&orbit);
    def->pitch = orbit.pitch;
    def->distance = orbit.distance;
}

static orb_status third_check(const void *value, orb_fault *fault) {
    const orb_orbit_def orbit = third_as_orbit(value);
    return orb_orbit_check_limits(&orbit, fault);
}

#define THIRD_PITCH_RANGE .minimum = -ORB_PI / 2, .maximum = ORB_PI / 2

const orb_table *orb_third_person_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_third_person_def, distance, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .help = "How far behind the pivot the camera stands. 0 is first person."},
        {ORB_MEMBER(orb_third_person_def, shoulder, VEC2), ORB_LIVE(LENGTH, 0),
         .help = "How far the camera stands to the right and up, for an over-the-shoulder view. It "
                 "still faces the same way."},
        {ORB_MEMBER(orb_third_person_def, offset, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "From the target to the pivot, such as from the feet to the head. It does not "
                 "turn with the target."},
        {ORB_MEMBER(orb_third_person_def, lock, VEC3),
         ORB_LIVE(LENGTH, ORB_FLAG_TARGET | ORB_FLAG_ONLY_TIED),
         .help = "The foe to lock on to: the camera turns to keep it in the picture with the "
                 "target, and ignores the player's turn. Tie this to a node to lock on, and untie "
                 "it to let go."},
        {ORB_MEMBER(orb_third_person_def, yaw, DOUBLE), ORB_LIVE(ANGLE, 0),
         .help = "How far the view has turned to the left, from the world's forward. All the "
                 "third-person cameras on a channel share one yaw and pitch."},
        {ORB_MEMBER(orb_third_person_def, pitch, FLOAT), ORB_LIVE(ANGLE, 0), ORB_PITCH_SLIDER,
         .help = "How far down the camera looks. Negative looks up."},
        {ORB_MEMBER(orb_third_person_def, min_pitch, FLOAT), ORB_LIVE(ANGLE, 0), THIRD_PITCH_RANGE,
         .help = "The lower limit of \"pitch\": the furthest that the camera looks up."},
        {ORB_MEMBER(orb_third_person_def, max_pitch, FLOAT), ORB_LIVE(ANGLE, 0), THIRD_PITCH_RANGE,
         .help = "The upper limit of \"pitch\": the furthest that the camera looks down."},
        {ORB_MEMBER(orb_third_person_def, min_distance, FLOAT),
         ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE), .help = "The lower limit of \"distance\"."},
        {ORB_MEMBER(orb_third_person_def, max_distance, FLOAT),
         ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE | ORB_FLAG_LIMIT),
         .help = "The upper limit of \"distance\"."},
        {ORB_MEMBER(orb_third_person_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life with which the camera follows the target along the ground. The lag "
                 "never takes the target more than 0.4 of the way to the picture's top, so first "
                 "person has none. 0 is no damping."},
        {ORB_MEMBER(orb_third_person_def, vertical_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life with which the camera follows the target up and down, as on stairs "
                 "or in a jump. 0 is no damping."},
        {ORB_MEMBER(orb_third_person_def, turn_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the player's turn. 0 is no damping."},
        {ORB_MEMBER(orb_third_person_def, change_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the move to a new \"distance\", \"shoulder\", \"offset\" or "
                 "target. 0 is no damping."},
        {ORB_MEMBER(orb_third_person_def, lock_halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the turn toward a locked-on foe. Even with 0, the turn's speed "
                 "is limited."},
        {ORB_MEMBER(orb_third_person_def, lock_pitch, FLOAT), ORB_LIVE(ANGLE, 0), THIRD_PITCH_RANGE,
         .help = "How far down the camera looks at a locked-on foe who is level with the pivot, so "
                 "that the hero does not hide the foe."},
        ORB_RECENTER_ROWS(orb_third_person_def),
        {ORB_AXES_ROW(orb_third_person_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("third-person", orb_third_person_def, fields),
                                    .defaults = write_third_person_defaults, .check = third_check};
    return &table;
}

static const orb_table *third_person_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("yaw", orb_third_person, def.yaw, DOUBLE)},
        {ORB_MEMBER_AS("pitch", orb_third_person, def.pitch, FLOAT), THIRD_PITCH_RANGE},
        {ORB_MEMBER(orb_third_person, last_yaw, DOUBLE)},
        {ORB_MEMBER(orb_third_person, last_pitch, FLOAT), THIRD_PITCH_RANGE},
        {ORB_MEMBER(orb_third_person, idle_time, DOUBLE)},
        {ORB_MEMBER(orb_third_person, last_distance, FLOAT)},
        {ORB_MEMBER(orb_third_person, distance_lag, FLOAT)},
        {ORB_MEMBER(orb_third_person, lock_share, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_third_person, turn_lag, VEC2)},
        {ORB_MEMBER(orb_third_person, turn_halflife_lag, FLOAT)},
        {ORB_MEMBER_AS("kept_point", orb_third_person, crosshair.point, VEC3)},
        {ORB_MEMBER_AS("seen_point", orb_third_person, crosshair.seen, VEC3)},
        {ORB_MEMBER_AS("kept_turn", orb_third_person, crosshair.turn, VEC2)},
        {ORB_MEMBER(orb_third_person, swap_lag, VEC2)},
        {ORB_MEMBER(orb_third_person, last_shoulder, VEC2)},
        {ORB_MEMBER(orb_third_person, shoulder_lag, VEC2)},
        {ORB_MEMBER(orb_third_person, lock_rate, VEC2)},
        {ORB_MEMBER(orb_third_person, last_target, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_third_person, last_offset, VEC3)},
        {ORB_MEMBER(orb_third_person, lag, VEC3)},
        {ORB_MEMBER(orb_third_person, jump_lag, VEC3)},
        {ORB_MEMBER(orb_third_person, center, VEC3)},
        {ORB_MEMBER(orb_third_person, foe, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_third_person, last_sight, VEC3)},
        {ORB_MEMBER(orb_third_person, unrest, FLOAT)},
        {ORB_MEMBER(orb_third_person, turn_unrest, FLOAT)},
        {ORB_MEMBER(orb_third_person, change_unrest, FLOAT)},
        {ORB_MEMBER(orb_third_person, started, BOOL)},
        {ORB_MEMBER(orb_third_person, has_look, BOOL)},
        {ORB_MEMBER(orb_third_person, keeps_look, BOOL)},
        {ORB_MEMBER(orb_third_person, look_was_set, BOOL)},
        {ORB_MEMBER(orb_third_person, look_is_new, BOOL)},
        {ORB_MEMBER(orb_third_person, locked, BOOL)},
        {ORB_MEMBER(orb_third_person, was_locked, BOOL)},
        {ORB_MEMBER(orb_third_person, swaps, BOOL)},
        {ORB_MEMBER(orb_third_person, settled, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("third-person state", orb_third_person, fields)};
    return &table;
}

orb_status orb_third_person_init(orb_third_person *rig, const orb_third_person_def *def) {
    const orb_status status = orb_rig_init(orb_third_person_table(), rig, sizeof *rig, def);
    if (status == ORB_OK) {
        third_clamp(&rig->def);
        rig->last_yaw = rig->def.yaw;
        rig->last_pitch = rig->def.pitch;
    }
    return status;
}

orb_third_person_def orb_third_person_get_def(const orb_third_person *rig) { return rig->def; }
uint32_t orb_third_person_skipped_steps(const orb_third_person *rig) { return rig->skipped_steps; }
bool orb_third_person_at_rest(const orb_third_person *rig) { return rig->started && rig->settled; }
void orb_third_person_reset(orb_third_person *rig) { rig->started = rig->keeps_look = false; }

// ---- The look ----

orb_orbit_def orb_look_as_orbit(const orb_third_person *rig) {
    orb_orbit_def orbit = third_as_orbit(&rig->def);
    orbit.yaw = rig->last_yaw;
    orbit.pitch = rig->last_pitch;
    return orbit;
}

void orb_look_move_to(orb_third_person *rig, orb_orbit_angles angles) {
    orb_third_person_def *def = &rig->def;
    const float pitch = float_clamp(angles.pitch, def->min_pitch, def->max_pitch);
    rig->settled = rig->settled && angles.yaw == rig->last_yaw && pitch == rig->last_pitch;
    def->yaw = angles.yaw + (def->yaw - rig->last_yaw);
    def->pitch = pitch + (def->pitch - rig->last_pitch);
    third_clamp(def);
    rig->last_yaw = angles.yaw;
    rig->last_pitch = pitch;
}

orb_orbit_angles orb_look_angles_of(const orb_third_person *rig, orb_quat rotation) {
    const orb_vec2 angles = orb_rotation_angles(rotation, 0, &rig->def.axes);
    const double heading = orb_angle_wrap_double(rig->last_yaw);
    const double turn = orb_angle_wrap_double((double)angles.x - heading);
    return (orb_orbit_angles){rig->last_yaw + turn, angles.y};
}

void orb_look_face(orb_third_person *rig, orb_quat rotation) {
    orb_look_move_to(rig, orb_look_angles_of(rig, rotation));
    rig->turn_lag = (orb_vec2){0, 0};
}

static void third_reframe(orb_third_person *rig, orb_quat turn) {
    orb_orbit_def orbit = orb_look_as_orbit(rig);
    orb_orbit_reframe(&orbit, turn);
    orb_look_move_to(rig, (orb_orbit_angles){orbit.yaw, orbit.pitch});
}

void orb_look_copy(orb_third_person *rig, const orb_third_person *from, orb_quat turn) {
    const orb_third_person before = *rig;
    rig->def.yaw = from->def.yaw;
    rig->def.pitch = from->def.pitch;
    rig->last_yaw = from->last_yaw;
    rig->last_pitch = from->last_pitch;
    rig->turn_lag = from->turn_lag;
    rig->turn_unrest = from->turn_unrest;
    rig->turn_halflife_lag =
        from->turn_unrest > 0 ? look_turn_halflife(from) - rig->def.turn_halflife : 0;
    rig->crosshair = from->crosshair;
    rig->idle_time = from->idle_time;
    rig->lock_rate = from->lock_rate;
    rig->look_was_set = from->look_was_set;
    rig->has_look = true;
    if (quat_equal(turn, quat_identity())) {
        orb_look_move_to(rig, look_as_stepped(rig)); // within its own limits
    } else {
        third_reframe(rig, turn);
    }
    rig->settled = before.settled && rig->def.yaw == before.def.yaw &&
                   rig->def.pitch == before.def.pitch && rig->turn_unrest == 0;
}

orb_status orb_third_person_turn(orb_third_person *rig, float yaw_delta, float pitch_delta) {
    orb_orbit orbit = {.def = third_as_orbit(&rig->def)};
    const orb_status status = orb_orbit_turn(&orbit, yaw_delta, pitch_delta);
    if (status == ORB_OK && (yaw_delta != 0 || pitch_delta != 0)) {
        rig->def.yaw = orbit.def.yaw;
        rig->def.pitch = orbit.def.pitch;
        rig->settled = false;
    }
    return status;
}

orb_status orb_third_person_warp(orb_third_person *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK) {
        return status;
    }
    const bool stays = rig->look_was_set || !rig->started;
    const double turn = stays ? 0 : pursuit_yaw_of(&teleport, &rig->def.axes);
    orb_third_person next = *rig;
    next.last_target = orb_teleport_point(&teleport, rig->last_target);
    orb_vec3 *const offsets[] = {&next.lag, &next.jump_lag, &next.center, &next.last_sight};
    bool fits = vec3_is_finite(next.last_target);
    for (size_t i = 0; i < ORB_COUNT(offsets); ++i) {
        *offsets[i] = pursuit_yawed(*offsets[i], turn, &rig->def.axes);
        fits = fits && vec3_is_finite(*offsets[i]);
    }
    if (!fits) {
        return ORB_ERROR_NOT_FINITE;
    }
    *rig = next;
    orb_look_move_to(rig, (orb_orbit_angles){rig->last_yaw + turn, rig->last_pitch});
    return ORB_OK;
}

// ---- Changes ----

static void third_set_look(orb_third_person *rig, bool steady) {
    const orb_third_person_def *def = &rig->def;
    const float yaw_lag = rig->turn_lag.x + (float)orb_angle_wrap_double(rig->last_yaw - def->yaw);
    if (!steady) {
        rig->turn_lag = (orb_vec2){float_is_finite(yaw_lag) ? yaw_lag : 0,
                                   rig->turn_lag.y + (rig->last_pitch - def->pitch)};
        rig->turn_unrest = 1;
        rig->last_yaw = def->yaw;
        rig->last_pitch = def->pitch;
    }
    rig->idle_time = 0;
    rig->look_was_set = rig->look_is_new = true;
}

// A steered setting moves with no lag. For one that is set, the next step finds the jump and damps
// it.
static void third_person_change(orb_third_person *rig, const orb_third_person_def *def,
                                bool steady) {
    orb_third_person_def before = rig->def;
    rig->def = *def;
    third_clamp(&rig->def);
    if (def->yaw != before.yaw || def->pitch != before.pitch) {
        third_set_look(rig, steady);
    }
    if (steady) {
        rig->last_distance += rig->def.distance - before.distance;
        rig->last_offset = vec3_add(rig->last_offset, vec3_sub(def->offset, before.offset));
    }
    rig->swaps = rig->swaps || (!steady && !vec2_equal(def->shoulder, before.shoulder));
    // A world converts `lock` to a reference frame and back in every step, which is not a change.
    before.lock = def->lock;
    rig->settled = rig->settled && !orb_table_differs(orb_third_person_table(), &before, &rig->def);
}

orb_status orb_third_person_set(orb_third_person *rig, const orb_third_person_def *def) {
    return orb_rig_change(&orb_third_person_component, rig, def, false);
}

orb_status orb_third_person_steer(orb_third_person *rig, const orb_third_person_def *def) {
    return orb_rig_change(&orb_third_person_component, rig, def, true);
}

orb_status orb_third_person_dolly(orb_third_person *rig, float delta) {
    orb_orbit orbit = {.def = third_as_orbit(&rig->def)};
    const orb_status status = orb_orbit_dolly(&orbit, delta);
    rig->settled = rig->settled && orbit.def.distance == rig->def.distance;
    rig->def.distance = orbit.def.distance;
    return status;
}

orb_status orb_third_person_lock_on(orb_third_person *rig, orb_vec3 foe) {
    if (!vec3_is_finite(foe)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->settled = rig->settled && rig->locked && vec3_equal(foe, rig->foe);
    rig->foe = foe;
    rig->locked = true;
    return ORB_OK;
}

void orb_third_person_unlock(orb_third_person *rig) {
    rig->settled = rig->settled && !rig->locked;
    rig->locked = false;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(third_person)
ORB_ADAPT_WARP(third_person)

static bool apply_third_person(void *rig, const orb_step *step, orb_step_result *result) {
    orb_third_person *camera = rig;
    ORB_ASSERT(step->extra_target_count == 1);
    if (step->extra_targets[0].presence == ORB_PRESENCE_THERE && !step->extra_targets[0].disabled) {
        orb_third_person_lock_on(camera, step->extra_targets[0].pose.position);
    } else {
        orb_third_person_unlock(camera);
    }
    orb_view view = {.lens = result->lens};
    if (orb_third_person_advance(camera, step, &view) != ORB_OK) {
        return false;
    }
    result->pose = view.pose;
    result->pivot = view.pivot;
    result->center = (orb_pivot){vec3_add(view.pivot.point, camera->center), true};
    result->has_crosshair = !camera->locked && !vec2_equal(camera->def.shoulder, (orb_vec2){0, 0});
    return true;
}

static void inherit_third_person(void *rig, const orb_step *step, const orb_view *view) {
    orb_third_person_inherit(rig, view, step->target.pose.position, step->caster);
}

static void reframe_third_person(void *rig, orb_quat turn) {
    third_reframe(rig, turn);
    ((orb_third_person *)rig)->keeps_look = true;
}

static orb_status turn_third_person(void *rig, float yaw_delta, float pitch_delta) {
    return orb_third_person_turn(rig, yaw_delta, pitch_delta);
}

static orb_status dolly_third_person(void *rig, float delta) {
    return orb_third_person_dolly(rig, delta);
}

const orb_component_type orb_third_person_component = {
    .name = "third-person",
    .help = "Places and aims a camera that the player turns: behind the target, over its shoulder, "
            "in first person, or locked on to a foe.",
    .stage = ORB_STAGE_PLACE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(third_person),
    .warp = third_person_adapt_warp,
    .apply = apply_third_person,
    .inherit = inherit_third_person,
    .reframe = reframe_third_person,
    .turn = turn_third_person,
    .dolly = dolly_third_person,
};
