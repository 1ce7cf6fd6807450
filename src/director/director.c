// The director's step: which camera is live, and whether getting there is a cut or a blend.
#include "director/director.h"

#include "view/jump.h"

orb_director_def orb_director_defaults(void) { return (orb_director_def){.axes = orb_axes_gltf()}; }

void orb_director_init_empty(orb_director *director, const orb_axes *axes,
                             const orb_slot_table *shared_rules) {
    const orb_view view = orb_view_defaults();
    *director = (orb_director){.axes = *axes,
                               .cameras = {.slot_size = sizeof(orb_camera_slot)},
                               .rules = {.slot_size = sizeof(orb_rule_slot)},
                               .shared_rules = shared_rules,
                               .live = ORB_CAMERA_NONE,
                               .previous = ORB_CAMERA_NONE,
                               .ordered = ORB_CAMERA_NONE,
                               .next_rule_leads_to = ORB_CAMERA_NONE,
                               .parting_rule_leads_to = ORB_CAMERA_NONE,
                               .view = view,
                               .history = {.earliest = view, .earlier = view, .marked = view},
                               .blend = {.snapshot = view}};
    orb_handover_forget_motion(director);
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

orb_status orb_director_travel(orb_director *director, int32_t camera, const orb_rule *rule) {
    orb_camera_slot *slot = director_camera(director, camera);
    const orb_status status = slot ? orb_rule_check(rule) : ORB_ERROR_NOT_FOUND;
    if (status != ORB_OK) {
        return status;
    }
    slot->jumped = slot->travels = true;
    // An order's rule, which leads away from this camera, comes first.
    const int32_t pending = director->next_rule_leads_to;
    if (rule && camera == director->live && (pending == ORB_CAMERA_NONE || pending == camera)) {
        director->next_rule = *rule;
        director->next_rule_leads_to = camera;
    }
    return ORB_OK;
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
                                  director->view};
    return true;
}

// Returns the events.
static uint32_t stop_blending(orb_director *director) {
    const bool was_blending = director->blend.running;
    director->blend.running = false;
    orb_handover_forget_motion(director);
    return was_blending ? ORB_EVENT_BLEND_ENDED : 0;
}

// Returns the events.
static uint32_t head_for(orb_director *director, const orb_camera_slot *chosen, float dt) {
    if (is_another_camera(director, chosen) || chosen->travels) {
        const orb_rule rule = rule_toward(director, chosen);
        if (rule.time == 0) {
            return stop_blending(director) | ORB_EVENT_CUT;
        }
        orb_handover_begin(director, chosen, &rule, dt);
        return ORB_EVENT_BLEND_BEGAN;
    }
    if (director->cuts_next) {
        return stop_blending(director) | ORB_EVENT_CUT;
    }
    orb_handover_mend(director, chosen, dt);
    return 0;
}

// What the calls between two steps asked for lasts for one of them.
static void forget_requests(orb_director *director) {
    for (uint32_t i = 0; i < director->cameras.count; ++i) {
        orb_camera_slot *slot = orb_slots_at(&director->cameras, i);
        slot->refreshed = false;
        if (director->has_frames) {
            slot->last_frame = slot->frame;
        }
        // A camera whose view was refused has yet to make the jump that it announced.
        if (!slot->view_refused) {
            slot->jumped = slot->warped = slot->travels = false;
        }
    }
    if (director->next_rule_leads_to != director->ordered || director->ordered == director->live) {
        director->next_rule_leads_to = ORB_CAMERA_NONE;
    }
    director->parting_rule_leads_to = ORB_CAMERA_NONE;
    director->live_removed = director->cuts_next = director->warped = director->waits = false;
}

orb_status orb_director_direct(orb_director *director, float dt, orb_director_output *output) {
    const orb_camera_slot *chosen = orb_director_choose(director, false);
    uint32_t events = director->warped ? ORB_EVENT_CUT : 0;
    if (director->has_frames && chosen && !chosen->view_refused) {
        orb_director_follow_frames(director, chosen, dt);
    }
    if (director->warped) {
        orb_director_settle_warp(director, dt);
    } else if (director->blend.running) {
        orb_director_notice_leaps(director, dt);
    }
    // While the live camera has no good view, the output holds, and any blend waits with it.
    const bool holds = chosen && chosen->view_refused;
    if (!holds) {
        events |= chosen ? head_for(director, chosen, dt) : stop_blending(director);
    }
    if (chosen ? is_another_camera(director, chosen) : director->live != ORB_CAMERA_NONE) {
        events |= ORB_EVENT_CAMERA_CHANGED;
        director->previous = director->live;
        director->live = chosen ? camera_id(chosen) : ORB_CAMERA_NONE;
        director->live_for = 0;
    }
    director->live_for += (double)dt;
    const orb_running_blend *blend = &director->blend;
    if (chosen && !holds) {
        const bool was_blending = blend->running;
        orb_handover_step(director, chosen, dt);
        events |= was_blending && !blend->running ? ORB_EVENT_BLEND_ENDED : 0;
    }
    ORB_ASSERT(!chosen || director->live == camera_id(chosen));
    const bool cut_waits = holds && director->cuts_next;
    forget_requests(director);
    director->cuts_next = cut_waits;
    *output = (orb_director_output){.view = director->view,
                                    .live = director->live,
                                    .previous = director->previous,
                                    .events = events,
                                    .blending = blend->running,
                                    .progress =
                                        blend->running && blend->elapsed < (double)blend->rule.time
                                            ? (float)(blend->elapsed / (double)blend->rule.time)
                                            : 1};
    return chosen ? ORB_OK : ORB_ERROR_NO_CAMERA;
}

void orb_director_notice_jump(orb_director *director, const orb_view *before, float least_move,
                              float dt, orb_director_output *output) {
    const orb_stride stride = {before, &output->view, &director->axes, dt,
                               .least_move = least_move};
    if (output->events & ORB_EVENT_CUT) {
        director->pace = (orb_pace){0};
    } else if (jump_happened(orb_pace_step(&director->pace, &stride))) {
        output->events |= ORB_EVENT_JUMP;
        // A jump is no speed for a blend to set out with.
        director->history.earlier_span = director->history.span = 0;
    }
}

orb_status orb_director_step(orb_director *director, float dt, orb_director_output *output) {
    orb_status status = check_dt(dt);
    if (status == ORB_OK) {
        const orb_view before = director->view;
        status = orb_director_direct(director, dt, output);
        orb_director_notice_jump(director, &before, 0, dt, output);
    }
    return status;
}
