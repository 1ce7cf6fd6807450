// Nodes and their components. The file's node i has the index i + 1, whatever is wrong with it.
#include "shot/read/reader.h"

#include "math/memory.h"

#include <stdio.h>
#include <string.h>

// Diagnostics name a node if they can, and otherwise give its place in the list.
static void visit_node(orb_reader *reader, uint32_t index, const char *name) {
    reader->node = name;
    reader->depth = 0;
    if (!name) {
        enter_key(reader, "nodes");
        enter_item(reader, index - 1);
    }
}

static const char *read_new_name(orb_reader *reader, const orb_json *json) {
    const orb_json *name = orb_json_member(json, "name");
    if (!name) {
        return NULL;
    }
    const size_t faults = reader->fault_count;
    enter_key(reader, "name");
    if (name->kind != orb_json_string) {
        orb_refuse_kind(reader, name, "text in quotes");
    } else if (strcmp(name->string, "any") == 0) {
        orb_refuse(reader, "must not be \"any\", which blends use for every camera");
    } else if (orb_nodes_named(reader->world, name->string) != 0) {
        orb_refuse_name(reader, "an earlier node is also named", name->string);
    }
    leave(reader);
    return reader->fault_count == faults ? name->string : NULL;
}

// ---- Parents ----

typedef struct lineage {
    uint32_t parent;
    uint32_t child; // on the way up from the node that `walk` names
    uint32_t walk;
} lineage;

// Climbs to a node that has been seen, and joins those on the way to their parents, top down. A
// node that has no children yet cannot close a cycle, so the world has nothing to search.
static void join_ancestors(orb_reader *reader, lineage *nodes, uint32_t start) {
    orb_world *world = reader->world;
    uint32_t top = 0;
    uint32_t above = start;
    for (; above != 0 && nodes[above].walk == 0; above = nodes[above].parent) {
        nodes[above].walk = start;
        nodes[above].child = top;
        top = above;
    }
    if (above != 0 && nodes[above].walk == start) {
        visit_node(reader, top, world->nodes[top].name);
        enter_key(reader, "parent");
        orb_refuse_name(reader, "makes a cycle: it is its own ancestor by way of",
                        world->nodes[above].name);
        nodes[top].parent = 0;
    }
    for (; top != 0; top = nodes[top].child) {
        orb_node_set_parent(world, world_node_handle(world, top),
                            world_node_handle(world, nodes[top].parent));
    }
}

static void read_parents(orb_reader *reader, const orb_json *list) {
    orb_world *world = reader->world;
    const size_t count = (size_t)list->count + 1;
    lineage *nodes =
        reader_needs(reader, orb_allocate(&world->def.allocator, count, sizeof *nodes));
    for (uint32_t i = 1; nodes && i < count; ++i) {
        const orb_json *name = orb_json_member(&list->items[i - 1], "parent");
        orb_node parent;
        visit_node(reader, i, world->nodes[i].name);
        enter_key(reader, "parent");
        if (name && name->kind != orb_json_null &&
            orb_read_node_name(reader, name, false, &parent)) {
            nodes[i].parent = parent.index;
        }
    }
    for (uint32_t i = 1; nodes && i < count; ++i) {
        join_ancestors(reader, nodes, i);
    }
    orb_release(&world->def.allocator, nodes, count, sizeof *nodes);
}

// ---- Components ----

const orb_component_type *orb_read_type(orb_reader *reader, const char *name) {
    const orb_component_type *type = orb_world_find_type(reader->world, name);
    if (type) {
        return type;
    }
    orb_valid_names names = {{.typed = name}};
    for (size_t i = 0; (type = orb_world_type_at(reader->world, i)) != NULL; ++i) {
        orb_valid_names_add(&names, type->name);
    }
    orb_refuse_unknown(reader, "unknown component type", &names);
    return NULL;
}

static const orb_component_type *read_type_of(orb_reader *reader, const orb_json *json) {
    if (json->kind != orb_json_object) {
        orb_refuse_kind(reader, json, "an object with a \"type\"");
        return NULL;
    }
    const orb_json *name = orb_require(reader, json, "type");
    if (name && name->kind != orb_json_string) {
        orb_refuse(reader, "\"type\" must be a name in quotes, such as \"camera\"");
        return NULL;
    }
    return name ? orb_read_type(reader, name->string) : NULL;
}

static orb_target read_own_target(orb_reader *reader, const orb_json *json,
                                  const orb_component_type *type) {
    const orb_json *member = orb_json_member(json, "target");
    const orb_key_track track = {.field = orb_target_row(), .is_target = true};
    if (!member && type->needs_target && !reader->resumes) {
        orb_warn(reader, "it has no \"target\", so it does nothing");
    }
    orb_value value;
    enter_key(reader, "target");
    const bool good = member && orb_read_keyable(reader, member, &track, true, &value);
    leave(reader);
    return good ? orb_value_target(&value, &track.address) : orb_target_nothing();
}

// The world takes no handle to a node that is gone, but a saved component may have held one.
static void set_links(orb_reader *reader, orb_component_record *record, orb_target target) {
    orb_world *world = reader->world;
    const orb_component component = world_component_handle(world, record->index);
    *orb_record_link(record, 0) = target;
    orb_accept(reader, target.kind == ORB_TARGET_NODE && node_is_null(target.node)
                           ? ORB_OK
                           : orb_component_set_target(world, component, target));
    for (const orb_tie *tie = reader->ties; tie && tie < reader->ties + reader->tie_count; ++tie) {
        const orb_address *at = &tie->address;
        const uint32_t link = orb_record_field_link(record, reader->settings, at->top, at->index);
        if (!node_is_null(tie->node)) {
            orb_accept(reader,
                       orb_component_set_field_target(world, component, at->top->name, at->index,
                                                      orb_target_node(tie->node)));
        } else if (link != 0) {
            *orb_record_link(record, link) = orb_target_node(tie->node);
        }
    }
}

static orb_component_record *create_component(orb_reader *reader, const orb_component_type *type,
                                              orb_node host, const void *settings) {
    orb_world *world = reader->world;
    orb_component component;
    if (orb_component_find(world, host, type->name, &component) == ORB_OK) {
        orb_refuse(reader, "the node has a component of this type already");
        return NULL;
    }
    const orb_status status =
        orb_component_create(world, host, type->name, settings, type->settings()->size,
                             orb_target_nothing(), &component);
    if (status == ORB_ERROR_DUPLICATE && settings) {
        orb_refuse(reader, "its channel has one already");
    } else if (settings || status == ORB_ERROR_OUT_OF_MEMORY) {
        orb_accept(reader, status);
    }
    return status == ORB_OK ? world_component(world, component) : NULL;
}

static void own_new_tracks(orb_shot *shot, uint32_t first, orb_node node, orb_component component) {
    for (uint32_t i = first; shot && i < shot->track_count; ++i) {
        shot->tracks[i].node = node;
        shot->tracks[i].component = component;
    }
}

orb_component_record *orb_read_component(orb_reader *reader, const orb_json *json, orb_node host) {
    static const char *const others[] = {"type", "target", NULL};
    const orb_component_type *type = read_type_of(reader, json);
    if (!type) {
        return NULL;
    }
    // With a node's name and its own type, it needs no place in a list.
    const uint32_t depth = reader->depth;
    reader->depth = reader->node ? 0 : depth;
    reader->component = type->name;
    const uint32_t first_track = reader->shot ? reader->shot->track_count : 0;
    const orb_target target = read_own_target(reader, json, type);
    const bool good = orb_read_settings(reader, json, type->settings(), others);
    if (strcmp(type->name, "camera") == 0 && !reader->resumes && orb_json_member(json, "fov") &&
        orb_json_member(json, "focal_length")) {
        orb_refuse(reader, "give \"fov\" or \"focal_length\", not both");
    }
    reader->tie_count = good ? reader->tie_count : 0;
    orb_component_record *record =
        reader_goes_on(reader)
            ? create_component(reader, type, host, good ? reader->settings : NULL)
            : NULL;
    if (record) {
        set_links(reader, record, target);
        own_new_tracks(reader->shot, first_track, host,
                       world_component_handle(reader->world, record->index));
    }
    if (good) {
        orb_reserve_settings(reader, orb_settings_size(type->settings(), reader->settings));
    }
    reader->component = NULL;
    return record;
}

// ---- Nodes ----

// Warns of what the node's components would overwrite in every step.
static void warn_of_overwrites(orb_reader *reader, const orb_json *json, uint32_t index) {
    static const char *const written[] = {
        [ORB_STAGE_PLACE] = "position", [ORB_STAGE_AIM] = "rotation"};
    const orb_node_record *node = &reader->world->nodes[index];
    const char *writers[ORB_COUNT(written)] = {NULL};
    visit_node(reader, index, node->name);
    for (const orb_component_record *record = node->components; record; record = record->next) {
        const orb_component_type *type = record->type;
        if (!writes_transform(type) || orb_json_member(json, "authority") ||
            (type->needs_target && record->target.kind == ORB_TARGET_NOTHING)) {
            continue;
        }
        const orb_json *field = orb_json_member(json, written[type->stage]);
        const char *other = writers[type->stage];
        if (other || (field && orb_json_member(field, "keys"))) {
            char cause[256];
            snprintf(cause, sizeof cause, "%s sets the %s after %s, and may overwrite it",
                     type->name, written[type->stage], other ? other : "its keys");
            orb_warn(reader, cause);
        }
        writers[type->stage] = type->name;
    }
}

static void read_node(orb_reader *reader, const orb_json *json, uint32_t index) {
    static const char *const others[] = {"name", "parent", "components", NULL};
    orb_world *world = reader->world;
    const orb_node node = world_node_handle(world, index);
    const uint32_t first_track = reader->shot->track_count;
    visit_node(reader, index, world->nodes[index].name);
    if (orb_read_settings(reader, json, orb_node_settings_table(), others)) {
        const orb_node_settings *settings = reader->settings;
        orb_accept(reader, orb_node_set_transform(world, node, &settings->transform));
        orb_node_set_enabled(world, node, settings->enabled);
        orb_node_set_authority(world, node, settings->authority);
    }
    own_new_tracks(reader->shot, first_track, node, (orb_component){0});
    const orb_json list = orb_list_member(reader, json, "components");
    for (uint32_t i = 0; i < list.count && reader_goes_on(reader); ++i) {
        visit_node(reader, index, world->nodes[index].name);
        enter_key(reader, "components");
        enter_item(reader, i);
        const orb_component_record *record = orb_read_component(reader, &list.items[i], node);
        if (record && writes_transform(record->type) && !orb_json_member(json, "authority")) {
            world->nodes[index].authority = ORB_AUTHORITY_CONSTRAINT;
        }
    }
    if (!reader->resumes) {
        warn_of_overwrites(reader, json, index);
    }
}

// Reports a cycle through the node, and cuts the node's links so that the next one shows.
static void refuse_cycle(orb_reader *reader, uint32_t index) {
    const int most_searches = 16;
    orb_world *world = reader->world;
    orb_node_record *node = &world->nodes[index];
    orb_link_cursor cursor = first_link(node);
    uint32_t other = orb_next_dependency(world, &cursor);
    for (int i = 0; other != 0 && !orb_world_would_cycle(world, index, other); ++i) {
        other = i < most_searches ? orb_next_dependency(world, &cursor) : 0;
    }
    visit_node(reader, index, node->name);
    if (other == index) {
        orb_refuse(reader, "makes a cycle: a component's target is its own node");
    } else if (other != 0 && world->nodes[other].name) {
        orb_refuse_name(reader, "makes a cycle: it depends on itself by way of",
                        world->nodes[other].name);
    } else {
        orb_refuse(reader, "makes a cycle: it depends on itself through targets and parents");
    }
    orb_node_set_parent(world, world_node_handle(world, index), (orb_node){0});
    for (orb_component_record *record = node->components; record; record = record->next) {
        for (uint32_t link = 0; link <= record->extra_count; ++link) {
            *orb_record_link(record, link) = orb_target_nothing();
        }
    }
}

static void refuse_cycles(orb_reader *reader) {
    // Each search goes through the whole world.
    const uint32_t most_visits = 4 * orb_shot_most_nodes;
    uint32_t index;
    for (uint32_t visits = 0;
         visits < most_visits && (index = orb_world_find_cycle(reader->world)) != 0;
         visits += reader->world->node_end) {
        refuse_cycle(reader, index);
    }
}

void orb_read_nodes(orb_reader *reader, const orb_json *root) {
    orb_shot *shot = reader->shot;
    orb_world *world = reader->world;
    orb_json list = orb_list_member(reader, root, "nodes");
    if (list.count > orb_shot_most_nodes) {
        orb_refuse(reader, "there are more than %d nodes", orb_shot_most_nodes);
        reader->status = ORB_ERROR_FULL;
        return;
    }
    orb_accept(reader, orb_nodes_reserve(world, list.count));
    shot->node_end = list.count + 1;
    shot->first_track = reader_needs(
        reader, orb_allocate(&shot->allocator, (size_t)shot->node_end + 1, sizeof(uint32_t)));
    for (uint32_t i = 0; i < list.count && reader_goes_on(reader); ++i) {
        orb_node_def def = orb_node_defaults();
        visit_node(reader, i + 1, NULL);
        def.name = read_new_name(reader, &list.items[i]);
        orb_accept(reader, orb_node_create(world, &def, &(orb_node){0}));
    }
    if (reader_goes_on(reader)) {
        read_parents(reader, &list);
    }
    world->target_cycles_unchecked = true;
    for (uint32_t i = 0; i < list.count && reader_goes_on(reader); ++i) {
        read_node(reader, &list.items[i], i + 1);
        shot->first_track[i + 2] = shot->track_count;
    }
    world->target_cycles_unchecked = false;
    refuse_cycles(reader);
    reader->node = NULL;
    reader->depth = 0;
}
