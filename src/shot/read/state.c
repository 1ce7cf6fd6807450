// The running state of a saved world. Whatever it leaves out is as it would be in a new one.
#include "shot/read/reader.h"

#include "director/state.h"

static void read_part(orb_reader *reader, const orb_json *object, const char *key,
                      const orb_table *table, void *value) {
    const orb_json *json = orb_json_member(object, key);
    if (json) {
        enter_key(reader, key);
        orb_read_struct(reader, json, table, NULL, value);
        leave(reader);
    }
}

void orb_read_playhead(orb_reader *reader, const orb_json *state, orb_playhead *playhead) {
    static const char *const others[] = {"world", "nodes", "channels", NULL};
    const orb_table *table = orb_playhead_table();
    orb_table_defaults(table, playhead);
    enter_key(reader, "state");
    if (state && !orb_read_struct(reader, state, table, others, playhead)) {
        orb_table_defaults(table, playhead);
    }
    leave(reader);
}

void orb_read_rig_state(orb_reader *reader, const orb_json *json, orb_component_record *record) {
    static const orb_table none = {"none"};
    reader->in_state = true;
    orb_read_struct(reader, json, record->type->state ? record->type->state() : &none, NULL,
                    record->rig);
}

static void read_rig_states(orb_reader *reader, const orb_json *json, orb_node node) {
    if (json->kind != orb_json_object) {
        orb_refuse_kind(reader, json, "an object in { }");
        return;
    }
    for (const orb_json *member = json->items; member < json->items + json->count; ++member) {
        const orb_component_type *type = orb_read_type(reader, member->key);
        orb_component component;
        if (type && orb_component_find(reader->world, node, type->name, &component) != ORB_OK) {
            orb_refuse_name(reader, "the node has no", type->name);
        } else if (type) {
            enter_key(reader, type->name);
            orb_read_rig_state(reader, member, world_component(reader->world, component));
            leave(reader);
        }
    }
}

static orb_camera_slot *slot_of(const orb_world *world, uint32_t index) {
    const orb_node_record *node = &world->nodes[index];
    return node->camera
               ? director_camera(&world->channels[camera_channel(node)]->director, (int32_t)index)
               : NULL;
}

static void read_node_state(orb_reader *reader, const orb_json *json) {
    static const char *const others[] = {"name", "camera", "components", NULL};
    const orb_json *name = orb_require(reader, json, "name");
    orb_node node;
    if (!name || !orb_read_node_name(reader, name, false, &node)) {
        return;
    }
    orb_node_record *record = world_node(reader->world, node);
    reader->node = record->name;
    orb_read_struct(reader, json, orb_node_state_table(), others, record);
    orb_camera_slot *slot = slot_of(reader->world, node.index);
    if (slot) {
        read_part(reader, json, "camera", orb_camera_slot_state_table(), slot);
    } else if (orb_json_member(json, "camera")) {
        orb_refuse_name(reader, "the node has no", "camera");
    }
    const orb_json *components = orb_json_member(json, "components");
    if (components) {
        enter_key(reader, "components");
        read_rig_states(reader, components, node);
        leave(reader);
    }
    reader->node = NULL;
}

static void read_channel_state(orb_reader *reader, const orb_json *json) {
    static const char *const others[] = {"channel", NULL};
    const orb_field *row =
        orb_table_find(orb_world_find_type(reader->world, "output")->settings(), "channel");
    const orb_json *member = orb_require(reader, json, "channel");
    orb_value value;
    if (!member || !orb_read_value(reader, row, false, member, &value)) {
        return;
    }
    // A channel outlives its cameras, and holds their last view.
    const uint32_t number = (uint32_t)value.numbers[0];
    if (reader->world->channels[number] ||
        reader_needs(reader, orb_channels_open(reader->world, number))) {
        orb_read_struct(reader, json, orb_channel_state_table(), others,
                        reader->world->channels[number]);
    }
}

static void read_list_of(orb_reader *reader, const orb_json *state, const char *key,
                         void (*read)(orb_reader *, const orb_json *)) {
    const orb_json list = orb_list_member(reader, state, key);
    enter_key(reader, key);
    for (uint32_t i = 0; i < list.count && reader_goes_on(reader); ++i) {
        enter_item(reader, i);
        read(reader, &list.items[i]);
        leave(reader);
    }
    leave(reader);
}

void orb_read_state(orb_reader *reader, const orb_json *state) {
    orb_world *world = reader->world;
    // Attaching their rigs a moment ago was no reason to travel.
    for (uint32_t i = 1; i < world->node_end; ++i) {
        if (world->nodes[i].camera) {
            slot_of(world, i)->travels = false;
        }
    }
    reader->in_state = true;
    enter_key(reader, "state");
    read_part(reader, state, "world", orb_world_state_table(), world);
    read_list_of(reader, state, "nodes", read_node_state);
    read_list_of(reader, state, "channels", read_channel_state);
    leave(reader);
    world->edited = false;
    for (uint32_t i = 1; i < world->node_end; ++i) {
        world->edited = world->edited || (world->nodes[i].alive && world->nodes[i].edited);
    }
}
