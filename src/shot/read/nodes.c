// Nodes and their components. The file's node i has the index i + 1, whatever is wrong with it.
#include "shot/read/reader.h"

#include "math/memory.h"

#include <stdio.h>
#include <string.h>

static const char *name_at(const orb_reader *reader, uint32_t index) {
    return name_or_null(reader->world, orb_node_at(reader->world, index));
}

// Diagnostics name a node if they can, and otherwise give its place in the list.
static void visit_node(orb_reader *reader, uint32_t index) {
    reader->node = name_at(reader, index);
    reader->depth = 0;
    if (!reader->node) {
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
    } else if (orb_node_find(reader->world, name->string, &(orb_node){0}) == ORB_OK) {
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

// Climbs to a node that has been visited, then attaches those on the way to their parents, top
// down. A node with no children yet cannot close a cycle, which spares the world a search for each.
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
        visit_node(reader, top);
        enter_key(reader, "parent");
        orb_refuse_name(reader, "makes a cycle: it is its own ancestor by way of",
                        name_at(reader, above));
        nodes[top].parent = 0;
    }
    for (; top != 0; top = nodes[top].child) {
        orb_node_set_parent(world, orb_node_at(world, top), orb_node_at(world, nodes[top].parent));
    }
}

static void read_parents(orb_reader *reader, const orb_json *list) {
    const size_t count = (size_t)list->count + 1;
    lineage *nodes =
        reader_needs(reader, orb_allocate(&reader->setup.allocator, count, sizeof *nodes));
    for (uint32_t i = 1; nodes && i < count; ++i) {
        const orb_json *name = orb_json_member(&list->items[i - 1], "parent");
        orb_node parent;
        visit_node(reader, i);
        enter_key(reader, "parent");
        if (name && name->kind != orb_json_null &&
            orb_read_node_name(reader, name, false, &parent)) {
            nodes[i].parent = parent.index;
        }
    }
    for (uint32_t i = 1; nodes && i < count; ++i) {
        join_ancestors(reader, nodes, i);
    }
    orb_release(&reader->setup.allocator, nodes, count, sizeof *nodes);
}

// ---- Components ----

const orb_component_type *orb_read_type(orb_reader *reader, const char *name) {
    const orb_component_type *type = orb_world_find_type(reader->world, name);
    if (type) {
        return type;
    }
    orb_valid_names names = {.typed = name};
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

static orb_target read_own_target(orb_reader *reader, const orb_json *json) {
    const orb_json *member = orb_json_member(json, "target");
    const orb_key_track track = {.field = orb_target_row(), .is_target = true};
    orb_value value;
    enter_key(reader, "target");
    const bool good = member && orb_read_keyable(reader, member, &track, true, &value);
    leave(reader);
    return good ? orb_value_target(&value, &track.address) : orb_target_nothing();
}

// Cycles are looked for once, when all the nodes have been read.
static void set_links(orb_reader *reader, orb_component component, orb_target target) {
    orb_component_force_link(reader->world, component, NULL, NULL, 0, target);
    for (const orb_tie *tie = reader->ties; tie && tie < reader->ties + reader->tie_count; ++tie) {
        orb_component_force_link(reader->world, component, reader->settings, tie->address.top,
                                 tie->address.index, tie->target);
    }
}

static orb_component create_component(orb_reader *reader, const orb_component_type *type,
                                      orb_node host, const void *settings) {
    orb_world *world = reader->world;
    orb_component component;
    if (orb_component_find(world, host, type->name, &component) == ORB_OK) {
        orb_refuse(reader, "the node has a component of this type already");
        return (orb_component){0};
    }
    const orb_status status =
        orb_component_create(world, host, type->name, settings, type->settings()->size,
                             orb_target_nothing(), &component);
    if (status == ORB_ERROR_DUPLICATE && settings) {
        orb_refuse(reader, "its channel has one already");
    } else if (settings || status == ORB_ERROR_OUT_OF_MEMORY) {
        orb_accept(reader, status);
    }
    return status == ORB_OK ? component : (orb_component){0};
}

static void own_new_tracks(orb_shot *shot, uint32_t first, orb_node node, orb_component component) {
    for (uint32_t i = first; shot && i < shot->track_count; ++i) {
        shot->tracks[i].node = node;
        shot->tracks[i].component = component;
    }
}

static void check_focus(orb_reader *reader, const orb_json *camera) {
    const bool by_target = orb_json_member(camera, "focus") != NULL;
    const bool by_distance = orb_json_member(camera, "focus_distance") != NULL;
    const bool blurs = orb_json_member(camera, "f_stop") != NULL;
    if (by_target && by_distance) {
        orb_refuse(reader, "give \"focus\" or \"focus_distance\", not both");
    } else if (by_target && !blurs) {
        orb_warn(reader, "\"focus\" does nothing without an \"f_stop\"");
    } else if (blurs && !by_target && !by_distance) {
        orb_warn(reader, "it has an \"f_stop\" and no \"focus\", so it focuses on the origin");
    }
}

orb_component orb_read_component(orb_reader *reader, const orb_json *json, orb_node host) {
    static const char *const others[] = {"type", "target", NULL};
    const orb_component_type *type = read_type_of(reader, json);
    if (!type) {
        return (orb_component){0};
    }
    // The node's name and the type identify a component, so leave its list index out of messages.
    const uint32_t depth = reader->depth;
    reader->depth = reader->node ? 0 : depth;
    reader->component = type->name;
    const uint32_t first_track = reader->shot ? reader->shot->track_count : 0;
    const orb_target target = read_own_target(reader, json);
    const bool good = orb_read_settings(reader, json, type->settings(), others);
    if (strcmp(type->name, "camera") == 0 && !reader->resumes && orb_json_member(json, "fov") &&
        orb_json_member(json, "focal_length")) {
        orb_refuse(reader, "give \"fov\" or \"focal_length\", not both");
    }
    if (strcmp(type->name, "camera") == 0 && !reader->resumes) {
        check_focus(reader, json);
    }
    reader->tie_count = good ? reader->tie_count : 0;
    const orb_component component =
        reader_goes_on(reader)
            ? create_component(reader, type, host, good ? reader->settings : NULL)
            : (orb_component){0};
    if (component.index != 0) {
        set_links(reader, component, target);
        own_new_tracks(reader->shot, first_track, host, component);
    }
    if (good) {
        orb_warn_of_unused_settings(reader, json, component);
        orb_reserve_settings(reader, orb_settings_size(type->settings(), reader->settings));
    }
    reader->component = NULL;
    return component;
}

// ---- Nodes ----

// Warns of what the node's components would overwrite in every step.
static void warn_of_overwrites(orb_reader *reader, const orb_json *json, orb_node node) {
    static const char *const written[] = {"position", "rotation"};
    const char *writers[ORB_COUNT(written)] = {NULL};
    visit_node(reader, node.index);
    for (orb_component at = {0}; (at = orb_component_next(reader->world, node, at)).index != 0;) {
        const orb_component_info info = component_info(reader->world, at);
        const orb_component_type *type = info.type;
        if (!orb_type_writes_transform(type) || orb_json_member(json, "authority") ||
            !orb_component_has_work(reader->world, at)) {
            continue;
        }
        const size_t part = type->stage == ORB_STAGE_AIM;
        const orb_json *field = orb_json_member(json, written[part]);
        const char *other = writers[part];
        if (other || (field && orb_json_member(field, "keys"))) {
            char cause[256];
            snprintf(cause, sizeof cause, "%s sets the %s after %s, and may overwrite it",
                     type->name, written[part], other ? other : "its keys");
            orb_warn(reader, cause);
        }
        writers[part] = type->name;
    }
}

static void read_node(orb_reader *reader, const orb_json *json, uint32_t index) {
    static const char *const others[] = {"name", "parent", "components", NULL};
    orb_world *world = reader->world;
    const orb_node node = orb_node_at(world, index);
    const uint32_t first_track = reader->shot->track_count;
    visit_node(reader, index);
    if (orb_read_settings(reader, json, orb_node_settings_table(), others)) {
        const orb_node_settings *settings = reader->settings;
        orb_accept(reader, orb_node_set_transform(world, node, &settings->transform));
        orb_node_set_enabled(world, node, settings->enabled);
        orb_node_set_authority(world, node, settings->authority);
        orb_node_set_bounds(world, node, settings->bounds);
    }
    own_new_tracks(reader->shot, first_track, node, (orb_component){0});
    const orb_json list = orb_list_member(reader, json, "components");
    for (uint32_t i = 0; i < list.count && reader_goes_on(reader); ++i) {
        visit_node(reader, index);
        enter_key(reader, "components");
        enter_item(reader, i);
        orb_read_component(reader, &list.items[i], node);
    }
    if (!reader->resumes) {
        warn_of_overwrites(reader, json, node);
        orb_warn_of_unused_components(reader, &list);
    }
}

static void refuse_cycles(orb_reader *reader) {
    // Each search goes through the whole world.
    const uint32_t most_visits = 4 * orb_shot_most_nodes;
    orb_node node;
    orb_node other;
    for (uint32_t visits = 0;
         visits < most_visits && orb_world_break_cycle(reader->world, &node, &other);
         visits += reader->shot->node_end) {
        visit_node(reader, node.index);
        if (orb_node_equal(other, node)) {
            orb_refuse(reader, "makes a cycle: a component's target is its own node");
        } else if (name_at(reader, other.index)) {
            orb_refuse_name(reader, "makes a cycle: it depends on itself by way of",
                            name_at(reader, other.index));
        } else {
            orb_refuse(reader, "makes a cycle: it depends on itself through targets and parents");
        }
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
        visit_node(reader, i + 1);
        def.name = read_new_name(reader, &list.items[i]);
        orb_accept(reader, orb_node_create(world, &def, &(orb_node){0}));
    }
    if (reader_goes_on(reader)) {
        read_parents(reader, &list);
    }
    for (uint32_t i = 0; i < list.count && reader_goes_on(reader); ++i) {
        read_node(reader, &list.items[i], i + 1);
        shot->first_track[i + 2] = shot->track_count;
    }
    refuse_cycles(reader);
    reader->node = NULL;
    reader->depth = 0;
}
