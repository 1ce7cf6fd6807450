// Nodes, links and rules, for a loader or a saver.
#include "world/world.h"

orb_node orb_node_at(const orb_world *world, int64_t index) {
    return world_node_handle(world, index);
}

orb_status orb_node_get_view(const orb_world *world, orb_node node, orb_view *view) {
    const orb_node_record *record = world_node(world, node);
    ORB_ASSERT(record);
    *view = (orb_view){.lens = orb_node_lens(record), .pivot = record->pivot};
    const orb_status status = orb_node_get_pose(world, node, &view->pose);
    orb_node_focus(world, record, view->pose, &view->lens);
    return status;
}

bool orb_type_writes_transform(const orb_component_type *type) { return writes_transform(type); }

bool orb_component_has_work(const orb_world *world, orb_component component) {
    const orb_component_record *record = world_component(world, component);
    return !record->type->needs_target ||
           record_target(&world->nodes[record->host], record)->kind != ORB_TARGET_NOTHING;
}

orb_target orb_component_link(const orb_world *world, orb_component component, const void *def,
                              const orb_field *field, uint32_t index) {
    const orb_component_record *record = world_component(world, component);
    return *orb_record_link(record, orb_record_field_link(record, def, field, index));
}

void orb_component_force_link(orb_world *world, orb_component component, const void *def,
                              const orb_field *field, uint32_t index, orb_target target) {
    const orb_component_record *record = world_component(world, component);
    *orb_record_link(record, field ? orb_record_field_link(record, def, field, index) : 0) = target;
    if (targeted_node(world, &target)) {
        world->nodes[target.node.index].was_depended_on = world->order_stale = true;
    }
}

bool orb_world_break_cycle(orb_world *world, orb_node *node, orb_node *by_way_of) {
    const int most_searches = 16; // each may go through the whole world
    const uint32_t index = orb_world_sort(world);
    if (index == 0) {
        return false;
    }
    orb_link_cursor cursor = first_link(&world->nodes[index]);
    uint32_t other = orb_next_dependency(world, &cursor);
    for (int i = 0; other != 0 && !orb_world_would_cycle(world, index, other); ++i) {
        other = i < most_searches ? orb_next_dependency(world, &cursor) : 0;
    }
    *node = world_node_handle(world, index);
    *by_way_of = world_node_handle(world, other);
    orb_node_set_parent(world, *node, orb_node_null());
    for (orb_component_record *record = world->nodes[index].components; record;
         record = record->next) {
        for (uint32_t link = 0; link <= record->extra_count; ++link) {
            *orb_record_link(record, link) = orb_target_nothing();
        }
    }
    return true;
}

bool orb_world_rule_at(const orb_world *world, uint32_t index, orb_node *from, orb_node *to,
                       orb_rule *rule) {
    if (index >= world->rules.count) {
        return false;
    }
    const orb_rule_slot *slot = orb_slots_at(&world->rules, index);
    *from = world_node_handle(world, slot->link.first);
    *to = world_node_handle(world, slot->link.second);
    *rule = slot->rule;
    return true;
}

double orb_world_blend_time_left(const orb_world *world) {
    double left = 0;
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        const orb_channel *channel = world->channels[i];
        if (channel && channel->director.blend.running) {
            const orb_running_blend *blend = &channel->director.blend;
            left = double_max(left, (double)blend->rule.time - blend->elapsed);
        }
    }
    return left;
}

void orb_world_watch(orb_world *world, orb_node node) { world->watched_node = node.index; }
bool orb_world_watched_node_jumped(const orb_world *world) { return world->watched_node_jumped; }

bool orb_world_is_current(const orb_world *world) { return world->stepped && !world->edited; }

orb_vec3 orb_node_up(const orb_world *world, orb_node node) {
    const orb_reference *reference = node_reference(&world->nodes[node.index]);
    const orb_vec3 up = world->def.axes.up;
    return reference ? orb_quat_rotate(reference->frame.rotation, up) : up;
}

orb_vec3 orb_channel_up(const orb_world *world, uint32_t channel) {
    const orb_channel *found = world->channels[channel];
    return found ? orb_director_up(&found->director) : world->def.axes.up;
}

orb_caster orb_world_caster(const orb_world *world) { return world->caster; }
