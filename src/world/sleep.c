// Cameras that sleep while they are off screen.
#include "world/world.h"

#include "director/director.h"

static bool is_needed(const orb_channel *channel, int32_t camera) {
    const orb_director *director = &channel->director;
    return camera == director->live || (channel->change_is_due && camera == channel->change.to) ||
           (director->blend.running &&
            (camera == director->previous || camera == director->carrier.camera));
}

// A choice that judges the view could never raise a camera that has none.
static bool may_sleep(const orb_node_record *node, const orb_channel *channel, int32_t camera) {
    if (!node_camera_def(node)->sleep || node->is_output || is_needed(channel, camera)) {
        return false;
    }
    for (const orb_component_record *record = node->components; record; record = record->next) {
        if (record->type->stage == ORB_STAGE_CHOICE && !record->type->ignores_view) {
            return false;
        }
    }
    // Only a good view can make it eligible again.
    return !director_camera(&channel->director, camera)->view_refused;
}

static void wake_components(orb_node_record *node) {
    node->asleep = false;
    for (orb_component_record *record = node->components; record; record = record->next) {
        if (record->role == orb_role_rig && !runs_in_sleep(record)) {
            orb_record_reset(record);
        }
    }
}

bool orb_sleep_update(orb_world *world, uint32_t index, const orb_channel *channel) {
    orb_node_record *node = &world->nodes[index];
    const bool sleeps = channel && may_sleep(node, channel, (int32_t)index);
    const bool wakes = node->asleep && !sleeps;
    if (wakes) {
        wake_components(node);
    }
    node->asleep = sleeps;
    return wakes;
}

// One whose view is then refused gives way to the next, which may be asleep too.
void orb_sleep_wake_chosen(orb_world *world, orb_channel *channel, float dt) {
    for (const orb_camera_slot *chosen; (chosen = orb_director_choose(&channel->director, true));) {
        const uint32_t index = (uint32_t)camera_id(chosen);
        if (!world->nodes[index].asleep) {
            return;
        }
        wake_components(&world->nodes[index]);
        orb_node_finish_step(world, index, dt);
    }
}
