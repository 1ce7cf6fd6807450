// The confiner's step. To ease between rooms, it fits the view into each and mixes the results,
// while the former rooms' weights decay by the half-life. Unlike a plain lag, that does not depend
// on where the eye was in mid-step, and so not on the frame rate.
#include "rigs/confiner.h"

#include "view/lens.h"

typedef struct orb_former_room confiner_former;
typedef struct orb_room_pull confiner_pull;

static confiner_pull pull_add(confiner_pull a, confiner_pull b, float weight) {
    return (confiner_pull){vec3_add_scaled(a.move, b.move, weight), a.zoom + b.zoom * weight};
}

// From the fit in the present room to that in a former one.
static confiner_pull pull_to_former(const orb_confinement *job, const orb_room_fit *present,
                                    const confiner_former *former) {
    const orb_volume room = former->room == ORB_UNLISTED_ROOM
                                ? (orb_volume){.min = former->box.min, .max = former->box.max}
                                : confiner_room_at(job->def, former->room);
    const orb_room_fit fit = orb_fit_in_room(job, &room);
    return (confiner_pull){vec3_sub(fit.eye, present->eye), fit.zoom - present->zoom};
}

// Decays the former rooms' weights, and returns their sum. A room that was re-entered is dropped.
static float confiner_fade(orb_confiner *rig, float dt) {
    const orb_decay decay = lag_decay(rig->def.halflife, dt);
    float total = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rig->former_count; ++i) {
        confiner_former former = rig->former[i];
        former.weight = decay_float(decay, former.weight, 0);
        total += former.weight;
        if (former.room == ORB_UNLISTED_ROOM ||
            (former.room != rig->room && former.room < rig->def.room_count)) {
            rig->former[kept++] = former;
        }
    }
    rig->former_count = kept;
    rig->lag = (confiner_pull){decay_vec3(decay, rig->lag.move, vec3_zero()),
                               decay_float(decay, rig->lag.zoom, 0)};
    return total;
}

// If the list is full, the oldest room's pull becomes a plain lag.
static void confiner_remember(orb_confiner *rig, const orb_confinement *job,
                              const orb_room_fit *present, confiner_former left) {
    if (rig->former_count == ORB_COUNT(rig->former)) {
        rig->lag =
            pull_add(rig->lag, pull_to_former(job, present, rig->former), rig->former[0].weight);
        memmove(rig->former, rig->former + 1, --rig->former_count * sizeof *rig->former);
    }
    rig->former[rig->former_count++] = left;
}

// When a polygon or a rotated box is edited, its old shape is lost. Ease from its last push
// instead.
static void confiner_keep_last_push(orb_confiner *rig, const orb_confinement *job,
                                    const orb_room_fit *present) {
    const confiner_pull push = {vec3_sub(present->eye, job->view.pose.position), present->zoom - 1};
    rig->former_count = 0;
    rig->lag = pull_add(rig->last_push, push, -1);
}

// Switches to the room, and returns how far the view still is from its fit there.
static confiner_pull confiner_ease(orb_confiner *rig, const orb_confinement *job, uint32_t room,
                                   const orb_room_fit *present, float dt) {
    const orb_confiner_def *def = &rig->def;
    const bool jumped = rig->box_jumped || rig->shape_jumped;
    const bool leaves = jumped || room != rig->room;
    const bool eases = rig->started && (jumped || rig->room < def->room_count);
    rig->unrest = eases ? unrest_after(rig->unrest, leaves, def->halflife, dt) : 0;
    const float when =
        rig->unrest > 0 && leaves && !jumped ? orb_confiner_change_time(rig, job, room) : 0;
    confiner_former left = {rig->box_jumped ? ORB_UNLISTED_ROOM : rig->room, 0,
                            rig->box_before_jump};
    rig->room = room;
    if (rig->unrest > 0) {
        if (rig->shape_jumped) {
            confiner_keep_last_push(rig, job, present);
        }
        const float others = confiner_fade(rig, dt);
        if (leaves && !rig->shape_jumped) {
            left.weight = lag_decay(def->halflife, dt * (1 - when)).keep - others;
            confiner_remember(rig, job, present, left);
        }
        confiner_pull pull = rig->lag;
        for (uint32_t i = 0; i < rig->former_count; ++i) {
            pull = pull_add(pull, pull_to_former(job, present, &rig->former[i]),
                            rig->former[i].weight);
        }
        if (vec3_is_finite(vec3_add(present->eye, pull.move)) && float_is_finite(pull.zoom)) {
            return pull;
        }
    }
    rig->unrest = 0;
    rig->former_count = 0;
    return rig->lag = (confiner_pull){0};
}

// ---- Polygons ----

// Moves and shrinks a view that is nearly in the room, no more than it must.
static orb_room_fit confiner_nudge(const orb_confiner_def *def, const orb_volume *room,
                                   const orb_view *view, float least_height, float give) {
    const orb_vec3 subject = view->pivot.valid ? view->pivot.point : view->pose.position;
    const float any = FLT_MAX / 4;
    const orb_area area = {.center = subject,
                           .low = {-any, -any},
                           .high = {any, any},
                           .least_height = least_height,
                           .valid = true};
    const orb_room_fit fit =
        orb_fit_in_room(&(orb_confinement){def, *view, subject, &area, 0, give}, room);
    return vec3_is_finite(fit.eye) && fit.zoom > 0 ? fit
                                                   : (orb_room_fit){view->pose.position, 1, 0};
}

static float half_width_at_subject(const orb_confinement *job) {
    const float depth = orb_vec3_distance(job->view.pose.position, job->subject);
    return orb_lens_half_height(&job->view.lens, depth) * job->view.lens.aspect;
}

// The fit can move very fast, as when a group splits at a corner and drags the picture from one arm
// of the room to the other. Motion beyond three times the camera's or the subject's speed is held
// back as "slip", which then decays.
static void confiner_brake(orb_confiner *rig, const orb_confinement *job, const orb_room_fit *fit,
                           bool goes_on, float dt) {
    const float half = half_width_at_subject(job);
    const confiner_pull push = {vec3_sub(fit->eye, job->view.pose.position), fit->zoom - 1};
    const confiner_pull change = pull_add(push, rig->brake.push, -1);
    const float size = orb_vec3_length(change.move) + fabsf(change.zoom) * half;
    const float allowed = 3 * float_max(orb_vec3_distance(job->view.pose.position, rig->brake.eye),
                                        orb_vec3_distance(job->subject, rig->last_subject)) +
                          2 * fabsf(half - rig->brake.half);
    const confiner_pull none = {.zoom = 0};
    confiner_pull slip = rig->started ? rig->brake.slip : none;
    if (goes_on && size > allowed) {
        slip = pull_add(slip, change, allowed / size - 1);
    }
    slip = pull_add(none, slip, lag_decay(0.1F, dt).keep);
    const float left = orb_vec3_length(slip.move) + fabsf(slip.zoom) * half;
    const bool slips = left > 1e-4F * half && float_is_finite(left);
    rig->brake = (struct orb_room_brake){push, slips ? slip : none, job->view.pose.position, half};
}

static orb_room_fit confiner_braked(const orb_confiner *rig, const orb_confinement *job,
                                    const orb_volume *room, orb_room_fit fit) {
    const confiner_pull *slip = &rig->brake.slip;
    const float zoom = float_clamp(fit.zoom + slip->zoom, fit.zoom / 2, 1);
    orb_view view = job->view;
    view.pose.position = vec3_add(fit.eye, slip->move);
    orb_lens_zoom(&view.lens, zoom);
    // Let the subject leave the picture by 1% of its half size at most.
    const float give =
        float_clamp(orb_vec3_length(slip->move) / half_width_at_subject(job), FLT_MIN, 0.01F);
    const orb_room_fit nudged =
        confiner_nudge(job->def, room, &view, job->area ? job->area->least_height : FLT_MAX, give);
    return (orb_room_fit){nudged.eye, zoom * nudged.zoom, fit.overrun};
}

// ---- The step ----

static orb_status confiner_apply(orb_confiner *rig, const orb_confinement *job, float dt,
                                 orb_view *view) {
    const uint32_t index = orb_confiner_pick_room(rig, job);
    const orb_volume room = confiner_room_at(&rig->def, index);
    orb_room_fit fit = orb_fit_in_room(job, &room);
    if (!vec3_is_finite(fit.eye) || !float_is_finite(fit.overrun)) {
        return ORB_ERROR_NOT_FINITE;
    }
    const bool stays = rig->started && index == rig->room;
    if (!volume_is_polygon(&room) || !vec3_is_finite(vec3_sub(fit.eye, view->pose.position))) {
        rig->brake = (struct orb_room_brake){.half = 0};
    } else if (dt > 0 || !stays || rig->stirred) {
        confiner_brake(rig, job, &fit, stays && !rig->stirred, dt);
    }
    fit = confiner_slips(rig) ? confiner_braked(rig, job, &room, fit) : fit;
    const orb_vec3 push = vec3_sub(fit.eye, view->pose.position);
    if (!stays) {
        rig->last_shape = room_is_plain_box(&room) ? 0 : orb_room_fingerprint(&room);
    }
    const confiner_pull pull = confiner_ease(rig, job, index, &fit, dt);
    view->pose.position = vec3_add(fit.eye, pull.move);
    orb_lens_zoom(&view->lens, float_clamp(fit.zoom + pull.zoom, FLT_MIN, 1));
    rig->last_push =
        pull_add(pull, (confiner_pull){vec3_is_finite(push) ? push : vec3_zero(), fit.zoom - 1}, 1);
    rig->overrun = fit.overrun;
    rig->last_subject = job->subject;
    rig->last_box = room_is_plain_box(&room) ? volume_box(&room) : (orb_box){0};
    rig->box_before_jump = (orb_box){0};
    rig->started = rig->has_room = true;
    rig->stirred = rig->box_jumped = rig->shape_jumped = false;
    return ORB_OK;
}

orb_status orb_confiner_advance(orb_confiner *rig, const orb_area *area, float unit_height,
                                float dt, orb_view *view) {
    orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    orb_confinement job = {&rig->def,
                           *view,
                           view->pivot.valid ? view->pivot.point : view->pose.position,
                           area && area->valid ? area : NULL,
                           unit_height,
                           0};
    const bool is_finite = pose_is_finite(view->pose) && vec3_is_finite(job.subject) &&
                           (!job.area || area_is_usable(job.area));
    status = is_finite ? orb_lens_check(&view->lens) : ORB_ERROR_NOT_FINITE;
    // A rig whose init was refused may be all zeros.
    status = rig->def.room_count == 0 ? ORB_ERROR_DEGENERATE : status;
    if (status == ORB_OK) {
        job.view.pose.rotation = orb_quat_ensure_unit(view->pose.rotation);
        status = confiner_apply(rig, &job, dt, view);
    }
    rig->skipped_steps += status == ORB_OK ? 0 : 1;
    return status;
}

orb_room_fit orb_confiner_fit_mix(const orb_confiner *rig, float least_height,
                                  const orb_view *view) {
    if (!confiner_is_in_polygon(rig) || !view->pivot.valid) {
        return (orb_room_fit){view->pose.position, 1, 0};
    }
    return confiner_nudge(&rig->def, &rig->def.shapes[rig->room], view, least_height, 1);
}

orb_status orb_confiner_step(orb_confiner *rig, float dt, orb_view *view) {
    return orb_confiner_advance(rig, NULL, 0, dt, view);
}

orb_status orb_confiner_step_area(orb_confiner *rig, const orb_area *area, float dt,
                                  orb_view *view) {
    return orb_confiner_advance(rig, area, 0, dt, view);
}
