// The director's cameras, and which of them should be live.
#include "director/director.h"

#include "view/lens.h"

int64_t orb_camera_priority(const orb_camera_slot *slot) {
    int64_t priority = (int64_t)slot->priority + slot->earned;
    for (uint32_t i = 0; i < slot->influence_count; ++i) {
        priority += slot->influences[i].amount;
    }
    return priority;
}

static void mark_raised(orb_director *director, orb_camera_slot *slot) {
    director->raises += 1;
    slot->raised_at = director->raises;
}

orb_status orb_director_add_camera(orb_director *director, int32_t camera, int32_t priority) {
    if (camera < 0) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    if (director_camera(director, camera)) {
        return ORB_ERROR_DUPLICATE;
    }
    orb_camera_slot *slot = orb_slots_add(&director->cameras, camera, 0);
    if (!slot) {
        return ORB_ERROR_FULL;
    }
    slot->priority = priority;
    slot->enabled = true;
    slot->view = orb_view_defaults();
    slot->frame = quat_identity();
    // A camera that was just removed may have had this id. Do not carry on from its view.
    slot->restarted = true;
    mark_raised(director, slot);
    return ORB_OK;
}

orb_status orb_director_remove_camera(orb_director *director, int32_t camera) {
    const orb_status status = orb_slots_remove(&director->cameras, camera, 0);
    if (status != ORB_OK) {
        return status;
    }
    director->live_removed = director->live_removed || camera == director->live;
    int32_t *ids[] = {&director->ordered, &director->next_rule_leads_to,
                      &director->parting_rule_leads_to};
    for (size_t i = 0; i < ORB_COUNT(ids); ++i) {
        *ids[i] = *ids[i] == camera ? ORB_CAMERA_NONE : *ids[i];
    }
    return ORB_OK;
}

orb_status orb_director_set_enabled(orb_director *director, int32_t camera, bool enabled) {
    orb_camera_slot *slot = director_camera(director, camera);
    if (!slot) {
        return ORB_ERROR_NOT_FOUND;
    }
    if (enabled && !slot->enabled) {
        mark_raised(director, slot);
    }
    slot->enabled = enabled;
    return ORB_OK;
}

orb_status orb_director_set_priority(orb_director *director, int32_t camera, int32_t priority) {
    orb_camera_slot *slot = director_camera(director, camera);
    if (!slot) {
        return ORB_ERROR_NOT_FOUND;
    }
    if (priority > slot->priority) {
        mark_raised(director, slot);
    }
    slot->priority = priority;
    return ORB_OK;
}

orb_status orb_director_set_influence(orb_director *director, int32_t camera, uint32_t source,
                                      int32_t amount) {
    orb_camera_slot *slot = director_camera(director, camera);
    if (!slot) {
        return ORB_ERROR_NOT_FOUND;
    }
    uint32_t index = 0;
    while (index < slot->influence_count && slot->influences[index].source != source) {
        ++index;
    }
    if (index == ORB_MAX_INFLUENCES && amount != 0) {
        return ORB_ERROR_FULL;
    }
    const int64_t before = orb_camera_priority(slot);
    if (amount != 0) {
        slot->influences[index] = (struct orb_influence){source, amount};
        slot->influence_count += index == slot->influence_count;
    } else if (index < slot->influence_count) {
        slot->influences[index] = slot->influences[--slot->influence_count];
    }
    ORB_ASSERT(slot->influence_count <= ORB_MAX_INFLUENCES);
    if (orb_camera_priority(slot) > before) {
        mark_raised(director, slot);
    }
    return ORB_OK;
}

void orb_camera_set_earned(orb_director *director, orb_camera_slot *slot, int64_t amount) {
    const int32_t before = slot->earned;
    slot->earned = (int32_t)double_clamp((double)amount, INT32_MIN, INT32_MAX);
    if (slot->earned > before) {
        mark_raised(director, slot);
    }
}

orb_status orb_director_set_min_time(orb_director *director, int32_t camera, float min_time) {
    orb_camera_slot *slot = director_camera(director, camera);
    const orb_status status = slot ? check_dt(min_time) : ORB_ERROR_NOT_FOUND;
    if (status == ORB_OK) {
        slot->min_time = min_time;
    }
    return status;
}

bool orb_director_holds_live(const orb_director *director) {
    const orb_camera_slot *live = director_camera(director, director->live);
    return live && live->enabled && !director->live_removed &&
           director->live_for < (double)live->min_time;
}

static orb_status check_offered_view(const orb_view *view) {
    if (!pose_is_finite(view->pose) || (view->pivot.valid && !vec3_is_finite(view->pivot.point))) {
        return ORB_ERROR_NOT_FINITE;
    }
    return quat_is_zero(view->pose.rotation) ? ORB_ERROR_DEGENERATE : orb_lens_check(&view->lens);
}

orb_status orb_director_set_view(orb_director *director, int32_t camera, const orb_view *view) {
    orb_camera_slot *slot = director_camera(director, camera);
    if (!slot) {
        return ORB_ERROR_NOT_FOUND;
    }
    const orb_status status = check_offered_view(view);
    slot->view_refused = status != ORB_OK;
    if (status != ORB_OK) {
        ++director->skipped_views;
        return status;
    }
    if (view->pivot.valid != slot->view.pivot.valid) {
        orb_camera_change_anchor(slot);
    }
    slot->view = *view;
    slot->view.pose.rotation = orb_quat_ensure_unit(view->pose.rotation);
    slot->view.pivot.point = view->pivot.valid ? view->pivot.point : vec3_zero();
    slot->has_view = slot->refreshed = true;
    return ORB_OK;
}

uint32_t orb_director_skipped_views(const orb_director *director) {
    return director->skipped_views;
}

static bool can_be_live(const orb_director *director, const orb_camera_slot *slot,
                        bool one_is_coming) {
    const bool is_live = camera_id(slot) == director->live && !director->live_removed;
    return slot->enabled && (slot->has_view || one_is_coming) && (!slot->view_refused || is_live);
}

const orb_camera_slot *orb_director_choose(const orb_director *director, bool one_is_coming) {
    const orb_camera_slot *best = director_camera(director, director->ordered);
    if (best && can_be_live(director, best, one_is_coming)) {
        return best;
    }
    if (orb_director_holds_live(director)) {
        return director_camera(director, director->live);
    }
    best = NULL;
    int64_t best_priority = 0;
    for (uint32_t i = 0; i < director->cameras.count; ++i) {
        const orb_camera_slot *slot = orb_slots_at(&director->cameras, i);
        const int64_t priority = orb_camera_priority(slot);
        const bool is_better = !best || priority > best_priority ||
                               (priority == best_priority && slot->raised_at > best->raised_at);
        if (is_better && can_be_live(director, slot, one_is_coming)) {
            best = slot;
            best_priority = priority;
        }
    }
    return best;
}
