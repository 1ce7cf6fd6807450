// The choose stage: zones and clear shots add to priorities, and unneeded cameras sleep.
#include "world/run.h"

#include <orbital/zone.h>

// A clear shot judges the view that its camera would give if it cut in now.
static void correct_view_to_judge(orb_run *run) {
    const orb_step_time time = {run->step.dt, run->step.real_dt};
    orb_collision fresh_solver = {0};
    run->step.dt = run->step.real_dt = 0;
    orb_run_stages(run, ORB_STAGE_CONFINE, ORB_STAGE_CORRECT);
    orb_run_avoid(run, &fresh_solver);
    run->step.dt = time.game;
    run->step.real_dt = time.real;
    run->skipped = false;
}

static const orb_component_record *zone_of(const orb_world *world, const orb_camera_slot *slot) {
    const orb_node_record *node = &world->nodes[camera_id(slot)];
    return node->active ? orb_node_record_with_role(node, orb_role_zone) : NULL;
}

void orb_node_choose(orb_world *world, uint32_t index, orb_step_time time) {
    const orb_node_record *node = &world->nodes[index];
    orb_camera_slot *slot = node->active ? orb_node_slot(world, index) : NULL;
    orb_run run; // large, so it is filled in only for a node that chooses
    run.influence = 0;
    run.skipped = false;
    if (node->active && node_chooses(node)) {
        orb_node_prepare(world, index, time);
        orb_run_begin(&run, world, index, time);
        if (slot && node_judges_view(node)) {
            run.result.lens = slot->view.lens;
            correct_view_to_judge(&run);
        }
        orb_run_stages(&run, ORB_STAGE_CHOICE, ORB_STAGE_CHOICE);
    }
    // A choice that skipped its step leaves the priority as it was.
    if (slot && !run.skipped) {
        orb_camera_set_earned(&orb_record_channel(world, node->camera)->director, slot,
                              run.influence);
        const orb_component_record *zone = node_chooses(node) ? zone_of(world, slot) : NULL;
        slot->switched_at = zone ? ((const orb_zone *)zone->rig)->switched_at : 0;
    }
}

static const orb_node_record *watched_by(const orb_world *world, const orb_component_record *zone) {
    return targeted_node(world, record_target(&world->nodes[zone->host], zone));
}

// Whether the live camera outranks one whose zone the target entered later. With equal priorities
// the later zone wins anyway, and the margin is still needed to stop flicker in a doorway.
static bool holds_back_a_later_zone(const orb_world *world, const orb_channel *channel,
                                    const orb_camera_slot *live) {
    const orb_component_record *left = zone_of(world, live);
    const orb_slot_table *cameras = &channel->director.cameras;
    for (uint32_t i = 0; i < cameras->count; ++i) {
        const orb_camera_slot *slot = orb_slots_at(cameras, i);
        const orb_component_record *other = zone_of(world, slot);
        const orb_zone *rig = other ? (const orb_zone *)other->rig : NULL;
        if (rig && rig->is_inside && rig->steps_held < ((const orb_zone *)left->rig)->steps_held &&
            watched_by(world, other) == watched_by(world, left) &&
            orb_camera_priority(slot) < orb_camera_priority(live)) {
            return true;
        }
    }
    return false;
}

void orb_channel_end_margins(orb_world *world, const orb_channel *channel) {
    const orb_camera_slot *live = director_camera(&channel->director, channel->director.live);
    const orb_component_record *zone = live ? zone_of(world, live) : NULL;
    orb_zone *rig = zone ? (orb_zone *)zone->rig : NULL;
    if (rig && rig->holds && !rig->is_inside && holds_back_a_later_zone(world, channel, live)) {
        orb_zone_reset(rig);
        orb_node_choose(world, zone->host, no_time);
    }
}

static bool is_needed(const orb_channel *channel, int32_t camera) {
    return camera == channel->director.live ||
           (channel->change_is_due && camera == channel->change.to) ||
           orb_finish_has_share(&channel->finish, camera);
}

// A camera whose view was refused stays awake: it needs a good view before it can go live again.
static bool may_sleep(const orb_world *world, uint32_t index) {
    const orb_node_record *node = &world->nodes[index];
    return node->camera && node_camera_def(node)->sleep && !node->is_output &&
           !node_judges_view(node) && index != world->watched_node &&
           !is_needed(orb_record_channel(world, node->camera), (int32_t)index) &&
           !orb_node_slot(world, index)->view_refused;
}

bool orb_node_update_sleep(orb_world *world, uint32_t index) {
    orb_node_record *node = &world->nodes[index];
    const bool was_asleep = node->asleep;
    node->asleep = may_sleep(world, index);
    if (node->asleep) {
        orb_node_slot(world, index)->has_view = false;
    }
    const bool wakes = was_asleep && !node->asleep;
    for (orb_component_record *record = node->components; wakes && record; record = record->next) {
        if (record->type->stage >= ORB_STAGE_PLACE) {
            orb_record_reset(record);
        }
    }
    return wakes;
}
