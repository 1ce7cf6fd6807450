// The running state of a saved world. Whatever it leaves out is as it would be in a new one.
#include "shot/read/reader.h"

static void read_part(orb_reader *reader, const orb_json *object, const char *key, orb_state part) {
    const orb_json *json = orb_json_member(object, key);
    if (json) {
        enter_key(reader, key);
        orb_read_struct(reader, json, part.table, NULL, part.value);
        leave(reader);
    }
}

void orb_read_playhead(orb_reader *reader, const orb_json *state, orb_playhead *playhead) {
    static const char *const others[] = {"world", "nodes", "channels", NULL};
    const orb_table *table = orb_playhead_table();
    orb_table_defaults(table, playhead);
    reader->in_state = true;
    enter_key(reader, "state");
    if (state && !orb_read_struct(reader, state, table, others, playhead)) {
        orb_table_defaults(table, playhead);
    }
    leave(reader);
    reader->in_state = false;
}

void orb_read_rig_state(orb_reader *reader, const orb_json *json, orb_component component) {
    const orb_state rig = orb_component_state(reader->world, component);
    reader->in_state = true;
    orb_read_struct(reader, json, rig.table, NULL, rig.value);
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
            orb_read_rig_state(reader, member, component);
            leave(reader);
        }
    }
}

static void read_node_state(orb_reader *reader, const orb_json *json) {
    static const char *const others[] = {"name", "camera", "components", NULL};
    const orb_json *name = orb_require(reader, json, "name");
    orb_node node;
    if (!name || !orb_read_node_name(reader, name, false, &node)) {
        return;
    }
    const orb_state own = orb_node_state(reader->world, node);
    const orb_state camera = orb_camera_state(reader->world, node);
    reader->node = name_or_null(reader->world, node);
    orb_read_struct(reader, json, own.table, others, own.value);
    if (camera.value) {
        read_part(reader, json, "camera", camera);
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
    const uint32_t number = (uint32_t)value.numbers[0];
    if (orb_accept(reader, orb_world_restore_channel(reader->world, number))) {
        const orb_state channel = orb_channel_state(reader->world, number);
        orb_read_struct(reader, json, channel.table, others, channel.value);
        orb_migrate_channel(reader, json, number);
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
    orb_world_begin_restoring(world);
    reader->in_state = true;
    enter_key(reader, "state");
    read_part(reader, state, "world", orb_world_state(world));
    read_list_of(reader, state, "nodes", read_node_state);
    read_list_of(reader, state, "channels", read_channel_state);
    leave(reader);
    orb_world_end_restoring(world);
}
