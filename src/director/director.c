// The director's step: which camera is live, and whether getting there is a cut or a blend.
#include "director/director.h"

orb_director_def orb_director_defaults(void) { return (orb_director_def){.axes = orb_axes_gltf()}; }

void orb_director_init_empty(orb_director *director, const orb_axes *axes,
                             const orb_slot_table *shared_rules) {
    const orb_level_view shown = {orb_view_defaults(), axes->up};
    *director = (orb_director){.axes = *axes,
                               .cameras = {.slot_size = sizeof(orb_camera_slot)},
                               .rules = {.slot_size = sizeof(orb_rule_slot)},
                               .shared_rules = shared_rules,
                               .live = ORB_CAMERA_NONE,
                               .previous = ORB_CAMERA_NONE,
                               .ordered = ORB_CAMERA_NONE,
                               .next_rule_leads_to = ORB_CAMERA_NONE,
                               .parting_rule_leads_to = ORB_CAMERA_NONE,
                               .shown = shown,
                               .history.samples = {shown, shown, shown},
                               .blend.snapshot.start = shown};
}

orb_status orb_director_init(orb_director *director, const orb_director_def *def) {
    if (!def->cameras || def->camera_capacity == 0 || (!def->rules && def->rule_capacity != 0)) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    const orb_status status = orb_axes_check(&def->axes);
    if (status == ORB_OK) {
        orb_director_init_empty(director, &def->axes, NULL);
        orb_slots_move(&director->cameras, def->cameras, def->camera_capacity);
        orb_slots_move(&director->rules, def->rules, def->rule_capacity);
    }
    return status;
}

orb_status orb_director_order(orb_director *director, int32_t camera, const orb_rule *rule) {
    const bool known = camera == ORB_CAMERA_NONE || director_camera(director, camera);
    const orb_status status = known ? orb_rule_check(rule) : ORB_ERROR_NOT_FOUND;
    if (status != ORB_OK) {
        return status;
    }
    director->ordered = camera;
    director->next_rule_leads_to = ORB_CAMERA_NONE;
    if (rule) {
        director->next_rule = *rule;
        director->next_rule_leads_to = camera == ORB_CAMERA_NONE ? ORB_CAMERA_ANY : camera;
    }
    return ORB_OK;
}

orb_status orb_camera_travel(orb_director *director, orb_camera_slot *slot, const orb_rule *rule) {
    const orb_status status = orb_rule_check(rule);
    if (status != ORB_OK) {
        return status;
    }
    const int32_t camera = camera_id(slot);
    slot->restarted = slot->travels = true;
    // With no subject, the anchor is the camera's own eye, and would drag the view along as it
    // jumps.
    if (!slot->view.pivot.valid) {
        orb_camera_change_anchor(slot);
    }
    // Do not overwrite the rule of a pending order for another camera.
    const int32_t pending = director->next_rule_leads_to;
    if (rule && camera == director->live && (pending == ORB_CAMERA_NONE || pending == camera)) {
        director->next_rule = *rule;
        director->next_rule_leads_to = camera;
    }
    return ORB_OK;
}

orb_status orb_director_travel(orb_director *director, int32_t camera, const orb_rule *rule) {
    orb_camera_slot *slot = director_camera(director, camera);
    const orb_status status = slot ? orb_camera_travel(director, slot, rule) : ORB_ERROR_NOT_FOUND;
    if (status == ORB_OK) {
        orb_camera_change_anchor(slot); // its subject may be a new one
    }
    return status;
}

void orb_director_cut(orb_director *director) { director->cuts_next = true; }

static bool is_another_camera(const orb_director *director, const orb_camera_slot *chosen) {
    return camera_id(chosen) != director->live || director->live_removed;
}

static orb_rule rule_toward(const orb_director *director, const orb_camera_slot *chosen) {
    const int32_t leads_to = director->next_rule_leads_to;
    orb_rule rule = leads_to == camera_id(chosen) || leads_to == ORB_CAMERA_ANY
                        ? director->next_rule
                        : orb_director_rule_from_live(director, camera_id(chosen));
    if (rule.quick_return) {
        rule.time = float_min(rule.time, orb_handover_time_back(director, camera_id(chosen)));
    }
    if (director->cuts_next || !director->has_view) {
        rule.time = 0;
        rule.inherit = false;
    }
    return rule;
}

bool orb_director_next_change(const orb_director *director, orb_camera_change *change) {
    const orb_camera_slot *chosen = orb_director_choose(director, true);
    if (!chosen || !is_another_camera(director, chosen)) {
        return false;
    }
    *change = (orb_camera_change){director->live, camera_id(chosen), rule_toward(director, chosen),
                                  director->shown.view};
    return true;
}

// The functions below return ORB_EVENT bits.

static uint32_t stop_blending(orb_director *director) {
    const bool was_blending = director->blend.running;
    director->blend.running = false;
    director->history.sample_count = 0;
    return was_blending ? ORB_EVENT_BLEND_ENDED : 0;
}

static uint32_t make_live(orb_director *director, int32_t camera) {
    director->previous = director->live;
    director->live = camera;
    director->live_for = 0;
    return ORB_EVENT_CAMERA_CHANGED;
}

static uint32_t leave_without_camera(orb_director *director) {
    director->live_trail.sample_count = 0;
    return stop_blending(director) |
           (director->live != ORB_CAMERA_NONE ? make_live(director, ORB_CAMERA_NONE) : 0);
}

// Begins the cut or the blend that leads to the camera, or carries on with the running blend.
static uint32_t head_for(orb_director *director, const orb_camera_slot *chosen,
                         const orb_carried_anchors *anchors, orb_step_time time) {
    const bool changes = is_another_camera(director, chosen);
    const bool sets_out = changes || chosen->travels;
    const orb_rule rule = sets_out ? rule_toward(director, chosen) : director->blend.rule;
    const uint32_t events = (changes ? make_live(director, camera_id(chosen)) : 0) |
                            (chosen->warped ? ORB_EVENT_CUT : 0);
    if (!sets_out && !director->blend.running && !director->cuts_next) {
        return events;
    }
    if (director->cuts_next || rule.time == 0 ||
        !orb_handover_plan(director, chosen, sets_out ? &rule : NULL, changes, anchors, time)) {
        return events | stop_blending(director) | ORB_EVENT_CUT;
    }
    return events | (sets_out ? ORB_EVENT_BLEND_BEGAN : 0);
}

static uint32_t show(orb_director *director, const orb_camera_slot *chosen,
                     const orb_carried_anchors *anchors, orb_step_time time) {
    const uint32_t events = head_for(director, chosen, anchors, time);
    const bool was_blending = director->blend.running;
    orb_handover_step(director, chosen, anchors, time);
    director->has_view = true;
    director->cuts_next = false;
    return events | (was_blending && !director->blend.running ? ORB_EVENT_BLEND_ENDED : 0);
}

// Requests made between two steps apply to one step only.
static void forget_requests(orb_director *director) {
    for (uint32_t i = 0; i < director->cameras.count; ++i) {
        orb_camera_slot *slot = orb_slots_at(&director->cameras, i);
        slot->refreshed = false;
        slot->switched_at = 0;
        // If its view was refused, the announced teleport or travel is still to come.
        if (!slot->view_refused) {
            slot->restarted = slot->travels = slot->warped = false;
        }
    }
    if (director->next_rule_leads_to != director->ordered || director->ordered == director->live) {
        director->next_rule_leads_to = ORB_CAMERA_NONE;
    }
    director->parting_rule_leads_to = ORB_CAMERA_NONE;
    director->live_removed = director->warped = false;
}

static float blend_progress(const orb_running_blend *blend) {
    return blend->running && blend->elapsed < (double)blend->rule.time
               ? (float)(blend->elapsed / (double)blend->rule.time)
               : 1;
}

orb_status orb_director_blend(orb_director *director, const orb_carried_anchors *anchors,
                              orb_step_time time, orb_director_output *output) {
    const orb_camera_slot *chosen = orb_director_choose(director, false);
    uint32_t events = director->warped ? ORB_EVENT_CUT : 0;
    director->blend.leg_is_new = false;
    // While the live camera has no good view, the output holds, and any blend waits with it.
    if (!chosen) {
        events |= leave_without_camera(director);
        director->cuts_next = false;
    } else if (!chosen->view_refused) {
        events |= show(director, chosen, anchors, time);
    }
    director->live_for += (double)time.game;
    orb_history_record(director, time.real);
    forget_requests(director);
    *output = (orb_director_output){.view = director->shown.view,
                                    .live = director->live,
                                    .previous = director->previous,
                                    .events = events,
                                    .blending = director->blend.running,
                                    .progress = blend_progress(&director->blend)};
    return chosen ? ORB_OK : ORB_ERROR_NO_CAMERA;
}

void orb_director_notice_jump(orb_director *director, const orb_stride *stride,
                              orb_director_output *output) {
    if (output->events & ORB_EVENT_CUT) {
        director->pace = (orb_pace){0};
    } else if (jump_happened(orb_pace_step(&director->pace, stride))) {
        output->events |= ORB_EVENT_JUMP;
    }
}

orb_status orb_director_step(orb_director *director, float dt, orb_director_output *output) {
    orb_status status = check_dt(dt);
    if (status == ORB_OK) {
        const orb_view before = director->shown.view;
        orb_director_pass_on_warp(director);
        status = orb_director_blend(director, &(orb_carried_anchors){0}, (orb_step_time){dt, dt},
                                    output);
        const orb_stride stride = {&before, &output->view, &director->axes, .dt = dt};
        orb_director_notice_jump(director, &stride, output);
    }
    return status;
}
