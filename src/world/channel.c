// Keeps each channel's director up to date with the world's cameras.
#include "world/world.h"

#include "math/memory.h"

// ORB_MAX_CHANNELS for a type that has none.
static uint32_t channel_number(const orb_component_record *record) {
    if (record->role == orb_role_camera) {
        return ((const orb_camera_def *)record->rig)->channel;
    }
    return record->role == orb_role_output ? ((const orb_output_def *)record->rig)->channel
                                           : ORB_MAX_CHANNELS;
}

static orb_channel *numbered_channel(const orb_world *world, uint32_t number) {
    return number < ORB_MAX_CHANNELS ? world->channels[number] : NULL;
}

orb_channel *orb_record_channel(const orb_world *world, const orb_component_record *record) {
    return numbered_channel(world, channel_number(record));
}

orb_channel *orb_next_channel(const orb_world *world, const orb_channel *after) {
    uint32_t number = after ? after->number + 1 : 0;
    while (number < world->channel_end && !world->channels[number]) {
        ++number;
    }
    return number < world->channel_end ? world->channels[number] : NULL;
}

static void release_slots(orb_world *world, const orb_slot_table *table) {
    orb_release(&world->def.allocator, table->slots, table->capacity, table->slot_size);
}

static orb_status reserve_slot(orb_world *world, orb_slot_table *table) {
    if (table->count < table->capacity) {
        return ORB_OK;
    }
    const orb_slot_table old = *table;
    const uint32_t capacity = old.capacity == 0 ? 4 : 2 * old.capacity;
    void *slots = capacity > old.capacity
                      ? orb_allocate(&world->def.allocator, capacity, old.slot_size)
                      : NULL;
    if (!slots) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    orb_slots_move(table, slots, capacity);
    release_slots(world, &old);
    return ORB_OK;
}

orb_channel *orb_channels_open(orb_world *world, uint32_t number) {
    ORB_ASSERT(number < ORB_MAX_CHANNELS);
    if (world->channels[number]) {
        return world->channels[number];
    }
    orb_channel *channel = orb_allocate(&world->def.allocator, 1, sizeof *channel);
    if (channel) {
        orb_director_init_empty(&channel->director, &world->def.axes, &world->rules);
        orb_director_step(&channel->director, 0, &channel->output);
        channel->number = number;
        channel->now.view = channel->before.view = channel->drawn = channel->finish.corrected =
            channel->output.view;
        world->order_stale = true;
        world->channels[number] = channel;
        world->channel_end = number < world->channel_end ? world->channel_end : number + 1;
    }
    return channel;
}

orb_status orb_channels_reserve(orb_world *world, const orb_component_record *record,
                                const orb_component_record *replaced) {
    const uint32_t number = channel_number(record);
    if (number == ORB_MAX_CHANNELS) {
        return ORB_OK;
    }
    const bool was_open = world->channels[number] != NULL;
    orb_channel *channel = orb_channels_open(world, number);
    if (!channel) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    if (record->role == orb_role_output) {
        const bool is_free = channel->output_node == 0 || (channel->output_node == replaced->host &&
                                                           channel_number(replaced) == number);
        return is_free ? ORB_OK : ORB_ERROR_DUPLICATE;
    }
    const orb_status status = reserve_slot(world, &channel->director.cameras);
    if (status != ORB_OK && !was_open) {
        orb_release(&world->def.allocator, channel, 1, sizeof *channel);
        world->channels[number] = NULL;
    }
    return status;
}

void orb_channels_add(orb_world *world, orb_component_record *record) {
    orb_channel *channel = orb_record_channel(world, record);
    orb_node_record *node = &world->nodes[record->host];
    if (record->role == orb_role_camera) {
        node->camera = record;
        ORB_MUST(orb_director_add_camera(&channel->director, (int32_t)record->host,
                                         ((const orb_camera_def *)record->rig)->priority));
        orb_channels_update(world, record->host);
    } else if (channel) {
        ORB_ASSERT(channel->output_node == 0);
        node->is_output = true;
        channel->output_node = record->host;
    }
}

void orb_channels_remove(orb_world *world, const orb_component_record *record) {
    orb_channel *channel = orb_record_channel(world, record);
    orb_node_record *node = &world->nodes[record->host];
    if (record->role == orb_role_camera) {
        node->camera = NULL;
        orb_finish_drop_camera(&channel->finish, (int32_t)record->host);
        ORB_MUST(orb_director_remove_camera(&channel->director, (int32_t)record->host));
    } else if (channel) {
        node->is_output = false;
        channel->output_node = 0;
    }
}

static orb_director *director_of_node(const orb_world *world, const orb_node_record *node) {
    return node->camera ? &orb_record_channel(world, node->camera)->director : NULL;
}

void orb_channels_update(orb_world *world, uint32_t node) {
    const orb_node_record *record = &world->nodes[node];
    orb_director *director = director_of_node(world, record);
    if (director) {
        ORB_MUST(orb_director_set_enabled(director, (int32_t)node, record->active));
        const orb_camera_def *camera = node_camera_def(record);
        ORB_MUST(orb_director_set_priority(director, (int32_t)node, camera->priority));
        ORB_MUST(orb_director_set_min_time(director, (int32_t)node, camera->min_time));
    }
}

orb_camera_slot *orb_node_slot(const orb_world *world, uint32_t node) {
    const orb_director *director = director_of_node(world, &world->nodes[node]);
    return director ? director_camera(director, (int32_t)node) : NULL;
}

void orb_channels_travel(orb_world *world, uint32_t node) {
    orb_director *director = director_of_node(world, &world->nodes[node]);
    if (director) {
        ORB_MUST(orb_camera_travel(director, orb_node_slot(world, node), NULL));
    }
}

void orb_channels_change_anchor(orb_world *world, uint32_t node) {
    orb_camera_slot *slot = orb_node_slot(world, node);
    if (slot) {
        orb_camera_change_anchor(slot);
    }
}

void orb_channels_forget(orb_world *world, uint32_t node) {
    const int32_t id = (int32_t)node;
    world->watched_node = world->watched_node == node ? 0 : world->watched_node;
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        if (channel->director.live == id) {
            orb_director_keep_parting_rule(&channel->director);
        }
        int32_t *ids[] = {&channel->director.live, &channel->director.previous,
                          &channel->output.live, &channel->output.previous};
        for (size_t j = 0; j < ORB_COUNT(ids); ++j) {
            *ids[j] = *ids[j] == id ? 0 : *ids[j];
        }
    }
    for (uint32_t i = world->nodes[node].named_in_rules ? world->rules.count : 0; i-- > 0;) {
        const orb_rule_slot *slot = orb_slots_at(&world->rules, i);
        if (slot->link.first == id || slot->link.second == id) {
            orb_slots_remove(&world->rules, slot->link.first, slot->link.second);
        }
    }
}

void orb_channels_release(orb_world *world) {
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        if (world->channels[i]) {
            release_slots(world, &world->channels[i]->director.cameras);
            orb_release(&world->def.allocator, world->channels[i], 1, sizeof(orb_channel));
        }
    }
    release_slots(world, &world->rules);
}

orb_status orb_world_check_channel(const orb_world *world, uint32_t number) {
    if (numbered_channel(world, number)) {
        return check_change(world, world->channels[number]);
    }
    return number < ORB_MAX_CHANNELS ? ORB_ERROR_NOT_FOUND : ORB_ERROR_OUT_OF_RANGE;
}

static orb_status find_director(const orb_world *world, orb_node camera, orb_director **director) {
    const orb_node_record *node = world_node(world, camera);
    const orb_status status = check_change(world, node);
    if (status != ORB_OK) {
        return status;
    }
    *director = director_of_node(world, node);
    return *director ? ORB_OK : ORB_ERROR_NOT_FOUND;
}

// ORB_CAMERA_NONE for a stale handle.
static int32_t id_in_rule(const orb_world *world, orb_node node) {
    if (node_is_null(node)) {
        return ORB_CAMERA_ANY;
    }
    return world_node(world, node) ? (int32_t)node.index : ORB_CAMERA_NONE;
}

orb_status orb_world_set_rule(orb_world *world, orb_node from, orb_node to, const orb_rule *rule) {
    const int32_t ids[] = {id_in_rule(world, from), id_in_rule(world, to)};
    if (ids[0] == ORB_CAMERA_NONE || ids[1] == ORB_CAMERA_NONE) {
        return ORB_ERROR_STALE_HANDLE;
    }
    orb_status status = world->stepping ? ORB_ERROR_BUSY : reserve_slot(world, &world->rules);
    status = status == ORB_OK ? orb_rules_set(&world->rules, ids[0], ids[1], rule) : status;
    for (size_t i = 0; i < ORB_COUNT(ids) && status == ORB_OK; ++i) {
        if (ids[i] != ORB_CAMERA_ANY) {
            world->nodes[ids[i]].named_in_rules = true;
        }
    }
    return status;
}

orb_status orb_world_find_rule(const orb_world *world, orb_node from, orb_node to, orb_rule *rule) {
    const int32_t from_id = id_in_rule(world, from);
    const int32_t to_id = id_in_rule(world, to);
    if (from_id == ORB_CAMERA_NONE || to_id == ORB_CAMERA_NONE) {
        return ORB_ERROR_STALE_HANDLE;
    }
    *rule = orb_rules_find(&world->rules, from_id, to_id);
    return ORB_OK;
}

orb_status orb_world_remove_rule(orb_world *world, orb_node from, orb_node to) {
    const int32_t from_id = id_in_rule(world, from);
    const int32_t to_id = id_in_rule(world, to);
    if (from_id == ORB_CAMERA_NONE || to_id == ORB_CAMERA_NONE) {
        return ORB_ERROR_STALE_HANDLE;
    }
    return world->stepping ? ORB_ERROR_BUSY : orb_slots_remove(&world->rules, from_id, to_id);
}

orb_status orb_world_set_influence(orb_world *world, orb_node camera, uint32_t source,
                                   int32_t amount) {
    orb_director *director;
    const orb_status status = find_director(world, camera, &director);
    return status == ORB_OK
               ? orb_director_set_influence(director, (int32_t)camera.index, source, amount)
               : status;
}

orb_status orb_world_order(orb_world *world, uint32_t channel, orb_node camera,
                           const orb_rule *rule) {
    if (!node_is_null(camera) && !world_node(world, camera)) {
        return ORB_ERROR_STALE_HANDLE;
    }
    const int32_t id = node_is_null(camera) ? ORB_CAMERA_NONE : (int32_t)camera.index;
    const orb_status status = orb_world_check_channel(world, channel);
    return status == ORB_OK ? orb_director_order(&world->channels[channel]->director, id, rule)
                            : status;
}

orb_status orb_world_travel(orb_world *world, orb_node camera, const orb_rule *rule) {
    orb_director *director;
    orb_status status = find_director(world, camera, &director);
    status = status == ORB_OK
                 ? orb_camera_travel(director, orb_node_slot(world, camera.index), rule)
                 : status;
    world->edited = world->edited || status == ORB_OK;
    return status;
}

orb_status orb_world_cut(orb_world *world, uint32_t channel) {
    const orb_status status = orb_world_check_channel(world, channel);
    if (status == ORB_OK) {
        orb_director_cut(&world->channels[channel]->director);
        world->edited = true;
    }
    return status;
}

const orb_table *orb_node_handle_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(orb_node, index, UINT)},
                                       {ORB_MEMBER(orb_node, generation, UINT)}};
    static const orb_table table = {ORB_TABLE("node handle", orb_node, fields)};
    return &table;
}

static const orb_table *ray_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(orb_ray, origin, VEC3), ORB_POINT},
                                       {ORB_MEMBER(orb_ray, direction, VEC3)}};
    static const orb_table table = {ORB_TABLE("ray", orb_ray, fields)};
    return &table;
}

const orb_table *orb_channel_output_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_channel_output, view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_channel_output, live, STRUCT), .table = orb_node_handle_table},
        {ORB_MEMBER(orb_channel_output, previous, STRUCT), .table = orb_node_handle_table},
        {ORB_MEMBER(orb_channel_output, events, UINT)},
        {ORB_MEMBER(orb_channel_output, blending, BOOL)},
        {ORB_MEMBER(orb_channel_output, progress, FLOAT)},
        {ORB_MEMBER(orb_channel_output, skipped_views, UINT)},
        {ORB_MEMBER(orb_channel_output, aim, STRUCT), .table = ray_table},
    };
    static const orb_table table = {ORB_TABLE("channel output", orb_channel_output, fields)};
    return &table;
}
