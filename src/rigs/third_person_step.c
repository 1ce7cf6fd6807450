// The third-person camera's step: follow the pivot, turn the look, and stand behind it.
#include "rigs/third_person.h"

#include "view/lens.h"

static orb_vec2 decay_vec2(orb_decay decay, orb_vec2 lag, orb_vec2 moved) {
    return (orb_vec2){decay_float(decay, lag.x, moved.x), decay_float(decay, lag.y, moved.y)};
}

static orb_vec2 look_minus(orb_orbit_angles a, orb_orbit_angles b) {
    return (orb_vec2){(float)double_clamp(a.yaw - b.yaw, -(double)FLT_MAX, (double)FLT_MAX),
                      a.pitch - b.pitch};
}

static orb_orbit_angles look_as_shown(const orb_third_person *rig) {
    const float pitch = rig->last_pitch + rig->turn_lag.y + rig->swap_lag.y;
    return (orb_orbit_angles){rig->last_yaw + (double)rig->turn_lag.x + (double)rig->swap_lag.x,
                              float_clamp(pitch, rig->def.min_pitch, rig->def.max_pitch)};
}

// ---- Lags ----

static void third_snap_to_goal(orb_third_person *rig, orb_vec3 target) {
    rig->last_target = target;
    rig->last_offset = rig->def.offset;
    rig->last_distance = rig->def.distance;
    rig->last_shoulder = rig->def.shoulder;
    rig->lock_share = rig->locked ? 1.0F : 0.0F;
    rig->lag = rig->jump_lag = rig->center = vec3_zero();
    rig->turn_lag = rig->swap_lag = rig->shoulder_lag = rig->lock_rate = (orb_vec2){0, 0};
    rig->distance_lag = rig->unrest = rig->turn_unrest = rig->change_unrest = 0;
    rig->was_locked = rig->swaps = false;
}

static void third_trail_target(orb_third_person *rig, orb_vec3 travel, float dt) {
    const orb_third_person_def *def = &rig->def;
    const orb_vec3 up = def->axes.up;
    const float height = decay_float(lag_decay(def->vertical_halflife, dt), vec3_dot(rig->lag, up),
                                     vec3_dot(travel, up));
    const orb_vec3 level = decay_vec3(lag_decay(def->halflife, dt), orb_vec3_reject(rig->lag, up),
                                      orb_vec3_reject(travel, up));
    rig->unrest = unrest_after(rig->unrest, !vec3_is_zero(travel),
                               float_max(def->halflife, def->vertical_halflife), dt);
    if (rig->unrest == 0) {
        rig->lag = vec3_zero();
    } else if (dt > 0) {
        rig->lag = vec3_add_scaled(level, up, height);
    }
}

// A change of shoulder is damped along with the turn that keeps the crosshair, so that the two
// cancel throughout.
static void third_change_shoulder(orb_third_person *rig, const orb_step *step,
                                  const orb_lens *lens) {
    const orb_orbit_angles before = look_as_stepped(rig);
    if (!step->standby && !rig->locked && !rig->look_was_set) {
        orb_look_move_to(rig, orb_look_after_swap(rig, step->caster, lens));
    }
    if (rig->swaps) {
        const orb_vec2 back = look_minus(before, look_as_stepped(rig));
        rig->swap_lag = (orb_vec2){rig->swap_lag.x + back.x, rig->swap_lag.y + back.y};
        rig->shoulder_lag.x += rig->last_shoulder.x - rig->def.shoulder.x;
        rig->shoulder_lag.y += rig->last_shoulder.y - rig->def.shoulder.y;
        rig->change_unrest = 1;
    }
}

// `jump` is how far a new target or offset has moved the pivot.
static void third_ease_changes(orb_third_person *rig, orb_vec3 jump, float dt) {
    const orb_third_person_def *def = &rig->def;
    const orb_vec2 still = {0, 0};
    const float lock = rig->locked ? 1.0F : 0.0F;
    const bool jumps = !vec3_is_zero(jump) || def->distance != rig->last_distance ||
                       rig->locked != rig->was_locked;
    rig->change_unrest =
        unrest_after(jumps ? 1 : rig->change_unrest, false, def->change_halflife, dt);
    const orb_decay decay = lag_decay(rig->change_unrest > 0 ? def->change_halflife : 0, dt);
    rig->jump_lag = decay_vec3(decay, vec3_sub(rig->jump_lag, jump), vec3_zero());
    rig->distance_lag = decay_float(decay, rig->distance_lag, def->distance - rig->last_distance);
    rig->shoulder_lag = decay_vec2(decay, rig->shoulder_lag, still);
    rig->swap_lag = decay_vec2(decay, rig->swap_lag, still);
    rig->lock_share = float_lerp(lock, rig->lock_share, decay.keep);
}

// ---- The look ----

// Applies the player's turn. Returns whether there was one.
static bool third_take_turn(orb_third_person *rig, bool is_ignored, float dt) {
    orb_third_person_def *def = &rig->def;
    if (is_ignored) {
        def->yaw = rig->last_yaw;
        def->pitch = float_clamp(rig->last_pitch, def->min_pitch, def->max_pitch);
    }
    const orb_vec2 turn =
        look_minus((orb_orbit_angles){def->yaw, def->pitch}, look_as_stepped(rig));
    const bool turns = turn.x != 0 || turn.y != 0;
    const float keep = lag_decay(def->change_halflife, dt).keep;
    rig->turn_halflife_lag *=
        rig->turn_unrest > 0 && fabsf(rig->turn_halflife_lag) > 1e-4F ? keep : 0;
    const float halflife = look_turn_halflife(rig);
    rig->turn_unrest = unrest_after(rig->turn_unrest, turns, halflife, dt);
    rig->turn_lag =
        decay_vec2(lag_decay(rig->turn_unrest > 0 ? halflife : 0, dt), rig->turn_lag, turn);
    rig->last_yaw = def->yaw;
    rig->last_pitch = def->pitch;
    return turns;
}

static void third_recenter(orb_third_person *rig, orb_vec3 travel, float dt) {
    const orb_third_person_def *def = &rig->def;
    orb_recentring back = orb_recentring_toward(travel, def->distance, dt, &def->axes);
    back.settings = ORB_RECENTER_SETTINGS(def);
    orb_orbit_def orbit = orb_look_as_orbit(rig);
    orb_recenter(&orbit, &back, &rig->idle_time, dt);
    orb_look_move_to(rig, (orb_orbit_angles){orbit.yaw, orbit.pitch});
}

static void third_turn_look(orb_third_person *rig, const orb_step *step, orb_vec3 travel,
                            orb_vec3 pivot, float slope) {
    const bool locks = rig->locked && !step->standby;
    if (third_take_turn(rig, locks, step->real_dt) || locks) {
        rig->idle_time = 0;
    } else if ((rig->def.recenter || rig->def.recenter_pitch) && !step->standby) {
        third_recenter(rig, travel, step->dt);
    }
    const orb_vec3 sight = rig->locked ? vec3_sub(rig->foe, pivot) : vec3_zero();
    if (locks) {
        rig->last_sight = rig->was_locked ? rig->last_sight : sight;
        rig->settled = orb_lock_follow(rig, sight, slope, step->real_dt);
    } else {
        rig->lock_rate = (orb_vec2){0, 0};
        rig->settled = true;
    }
    rig->last_sight = sight;
}

// ---- The pose ----

// Limits the lag to keep the pivot well inside the picture. So first person has none.
static orb_vec3 third_shown_lag(const orb_third_person *rig, float distance, float slope) {
    const double most = 0.4 * (double)float_min(slope, 1) * (double)distance;
    const double length = sqrt(vec3_dot_double(rig->lag, rig->lag));
    return most > 0 && length > 0
               ? vec3_scale_double(rig->lag, lag_soft_limit(length, most / 2, most) / length)
               : vec3_zero();
}

static orb_pose third_stand(orb_third_person *rig, orb_vec3 pivot, float slope) {
    const orb_third_person_def *def = &rig->def;
    const orb_orbit_angles look = look_as_shown(rig);
    const float distance = float_max(def->distance + rig->distance_lag, 0);
    const float lift = rig->lock_share * orb_lock_lift(def, look.pitch, distance, slope);
    orb_vec3 arm = vec3_scale(def->axes.camera_forward, -distance);
    arm = vec3_add_scaled(arm, orb_axes_camera_right(&def->axes),
                          def->shoulder.x + rig->shoulder_lag.x);
    arm = vec3_add_scaled(arm, def->axes.camera_up, def->shoulder.y + rig->shoulder_lag.y + lift);
    const orb_quat rotation = orb_rotation_from_angles(look.yaw, look.pitch, 0, &def->axes);
    rig->center = vec3_add(third_shown_lag(rig, distance, slope), rig->jump_lag);
    return (orb_pose){vec3_add(pivot, vec3_add(rig->center, orb_quat_rotate(rotation, arm))),
                      rotation};
}

// ---- The step ----

static orb_pose third_move(orb_third_person *rig, const orb_step *step, const orb_lens *lens) {
    const orb_third_person_def *def = &rig->def;
    const orb_vec3 target = step->target.pose.position;
    const orb_vec3 pivot = vec3_add(target, def->offset);
    // An orthographic lens has no field of view, so assume an ordinary one.
    const float spread = orb_lens_get_spread(lens).slope;
    const float slope = spread > 0 ? spread : 0.5F;
    if (!rig->started) {
        third_snap_to_goal(rig, target);
    }
    const orb_orbit_angles shown = look_as_shown(rig);
    // A move with a dt of 0 is a change of target, not motion.
    const orb_vec3 moved = vec3_sub(target, rig->last_target);
    const orb_vec3 travel = step->dt > 0 ? moved : vec3_zero();
    const orb_vec3 jump =
        vec3_add(vec3_sub(moved, travel), vec3_sub(def->offset, rig->last_offset));
    if (!vec2_equal(def->shoulder, rig->last_shoulder)) {
        third_change_shoulder(rig, step, lens);
    }
    third_trail_target(rig, travel, step->dt);
    third_ease_changes(rig, jump, step->real_dt);
    third_turn_look(rig, step, travel, pivot, slope);
    const orb_vec2 turned = look_minus(look_as_shown(rig), shown);
    rig->turned = (orb_vec2){rig->turned.x + turned.x, rig->turned.y + turned.y};
    return third_stand(rig, pivot, slope);
}

static void third_remember(orb_third_person *rig, const orb_step *step) {
    rig->last_target = step->target.pose.position;
    rig->last_offset = rig->def.offset;
    rig->last_distance = rig->def.distance;
    rig->last_shoulder = rig->def.shoulder;
    rig->was_locked = rig->locked;
    rig->started = rig->has_look = true;
    rig->swaps = false;
    rig->look_was_set = rig->look_was_set && step->standby;
    rig->settled =
        rig->settled && rig->unrest == 0 && rig->turn_unrest == 0 && rig->change_unrest == 0;
}

static bool third_is_finite(const orb_third_person *rig, orb_pose pose) {
    return pose_is_finite(pose) && vec3_is_finite(rig->lag) && vec3_is_finite(rig->last_sight);
}

orb_status orb_third_person_advance(orb_third_person *rig, const orb_step *step, orb_view *view) {
    orb_third_person next = *rig;
    orb_pose pose = third_move(&next, step, &view->lens);
    // On overflow, snap to the goal so that the rig is never stuck.
    if (!third_is_finite(&next, pose)) {
        next = *rig;
        next.started = false;
        pose = third_move(&next, step, &view->lens);
    }
    if (!third_is_finite(&next, pose)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    third_remember(&next, step);
    *rig = next;
    view->pose = pose;
    view->pivot = (orb_pivot){vec3_add(rig->last_target, rig->def.offset), true};
    return ORB_OK;
}

orb_status orb_third_person_step(orb_third_person *rig, orb_vec3 target, const orb_caster *caster,
                                 float dt, float real_dt, orb_view *view) {
    orb_status status = check_dt(dt);
    status = status == ORB_OK ? check_dt(real_dt) : status;
    status = status == ORB_OK ? orb_lens_check(&view->lens) : status;
    const orb_step step = {
        .dt = dt, .real_dt = real_dt, .target.pose.position = target, .caster = caster};
    return status == ORB_OK ? orb_third_person_advance(rig, &step, view) : status;
}
