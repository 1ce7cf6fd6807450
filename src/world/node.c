// The tree of nodes. Nothing here recurses, so a chain of any length is safe.
#include "world/world.h"

#include "math/memory.h"

#include <string.h>

const orb_enum *orb_authority_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_AUTHORITY_MANUAL, "manual", "Manual"},
        {ORB_AUTHORITY_ANIMATION, "animation", "Animation"},
        {ORB_AUTHORITY_KINEMATIC, "kinematic", "Kinematic"},
        {ORB_AUTHORITY_PHYSICS, "physics", "Physics"},
        {ORB_AUTHORITY_BLENDED, "blended", "Blended"},
        {ORB_AUTHORITY_CONSTRAINT, "constraint", "Constraint"},
        {ORB_AUTHORITY_NETWORK, "network", "Network"},
        {ORB_AUTHORITY_AUTO, "auto", "Auto"},
    };
    static const orb_enum type = {"authority", items, ORB_COUNT(items)};
    return &type;
}

orb_node_def orb_node_defaults(void) {
    return (orb_node_def){
        .transform = orb_transform_identity(), .enabled = true, .authority = ORB_AUTHORITY_AUTO};
}

orb_node orb_node_null(void) { return (orb_node){0, 0}; }

bool orb_node_equal(orb_node a, orb_node b) {
    return a.index == b.index && a.generation == b.generation;
}

bool orb_node_exists(const orb_world *world, orb_node node) { return world_node(world, node); }

const char *orb_node_name(const orb_world *world, orb_node node) {
    const orb_node_record *record = world_node(world, node);
    return record && record->name ? record->name : "";
}

static orb_status check_authority(orb_authority authority) {
    return orb_enum_name(orb_authority_enum(), (int32_t)authority) ? ORB_OK
                                                                   : ORB_ERROR_OUT_OF_RANGE;
}

static orb_status accept_transform(const orb_transform *given, orb_transform *accepted) {
    if (!vec3_is_finite(given->position) || !quat_is_finite(given->rotation) ||
        !vec3_is_finite(given->scale)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (quat_is_zero(given->rotation)) {
        return ORB_ERROR_DEGENERATE;
    }
    *accepted =
        (orb_transform){given->position, orb_quat_ensure_unit(given->rotation), given->scale};
    return ORB_OK;
}

static void join_parent(orb_world *world, uint32_t index, uint32_t parent) {
    orb_node_record *node = &world->nodes[index];
    node->parent = parent;
    node->moved = false; // its move so far was relative to the old parent
    node->previous_sibling = 0;
    node->next_sibling = 0;
    if (parent != 0) {
        node->next_sibling = world->nodes[parent].first_child;
        if (node->next_sibling != 0) {
            world->nodes[node->next_sibling].previous_sibling = index;
        }
        world->nodes[parent].first_child = index;
        world->nodes[parent].was_depended_on = true;
    }
    node->edited = world->edited = world->order_stale = true;
}

static void leave_parent(orb_world *world, uint32_t index) {
    const orb_node_record *node = &world->nodes[index];
    if (node->previous_sibling != 0) {
        world->nodes[node->previous_sibling].next_sibling = node->next_sibling;
    } else if (node->parent != 0) {
        world->nodes[node->parent].first_child = node->next_sibling;
    }
    if (node->next_sibling != 0) {
        world->nodes[node->next_sibling].previous_sibling = node->previous_sibling;
    }
}

static void reset_components(orb_node_record *node) {
    for (orb_component_record *record = node->components; record; record = record->next) {
        orb_record_reset(record);
    }
}

// Returns whether that changed anything.
static bool update_active(orb_world *world, uint32_t index) {
    orb_node_record *node = &world->nodes[index];
    const bool active = node->enabled && (node->parent == 0 || world->nodes[node->parent].active);
    if (active == node->active) {
        return false;
    }
    node->active = active;
    if (active) {
        reset_components(node);
    }
    orb_channels_update(world, index);
    return true;
}

static void update_active_from(orb_world *world, uint32_t root) {
    for (uint32_t index = root; index != 0;) {
        const bool changed = update_active(world, index);
        index = next_in_tree(world, root, index, changed);
    }
}

static orb_status check_node_def(const orb_world *world, const orb_node_def *def) {
    if (!node_is_null(def->parent) && !world_node(world, def->parent)) {
        return ORB_ERROR_STALE_HANDLE;
    }
    // Rules in shot files use "any" as their wildcard.
    if (def->name && (strcmp(def->name, "any") == 0 || orb_nodes_named(world, def->name) != 0)) {
        return ORB_ERROR_DUPLICATE;
    }
    const orb_status status = orb_box_check(def->bounds);
    return status == ORB_OK ? check_authority(def->authority) : status;
}

orb_status orb_node_create(orb_world *world, const orb_node_def *def, orb_node *node) {
    const orb_node_def settings = def ? *def : orb_node_defaults();
    orb_transform local;
    orb_status status =
        world->stepping ? ORB_ERROR_BUSY : accept_transform(&settings.transform, &local);
    status = status == ORB_OK ? check_node_def(world, &settings) : status;
    status = status == ORB_OK ? orb_nodes_reserve(world, 1) : status;
    if (status != ORB_OK) {
        return status;
    }
    char *name = NULL;
    if (settings.name && settings.name[0] != '\0') {
        const size_t size = strlen(settings.name) + 1;
        name = orb_allocate(&world->def.allocator, size, 1);
        if (!name) {
            return ORB_ERROR_OUT_OF_MEMORY;
        }
        memcpy(name, settings.name, size);
    }
    const uint32_t index = orb_nodes_take(world, name);
    orb_node_record *record = &world->nodes[index];
    record->local = local;
    record->rotation = record->previous.rotation = quat_identity();
    record->enabled = settings.enabled;
    record->authority = settings.authority;
    record->bounds = settings.bounds;
    record->has_bounds = !box_is_zero(settings.bounds);
    join_parent(world, index, settings.parent.index);
    update_active(world, index);
    *node = world_node_handle(world, index);
    return ORB_OK;
}

orb_status orb_node_destroy(orb_world *world, orb_node node) {
    // Disable the subtree first, so that none of its cameras is chosen while the others are
    // removed.
    const orb_status status = orb_node_set_enabled(world, node, false);
    if (status != ORB_OK) {
        return status;
    }
    world->edited = true;
    uint32_t index = node.index;
    for (;;) {
        orb_node_record *record = &world->nodes[index];
        if (record->first_child != 0) {
            index = record->first_child;
            continue;
        }
        const uint32_t parent = record->parent;
        // Remove the camera first, or removing its rigs would ask the director for a blend.
        if (record->camera) {
            orb_component_remove(world, record->camera);
        }
        while (record->components) {
            orb_component_remove(world, record->components);
        }
        ORB_ASSERT(!record->camera && !record->is_output);
        orb_channels_forget_carrier(world, index);
        leave_parent(world, index);
        orb_channels_forget(world, index);
        orb_nodes_give_back(world, index);
        if (index == node.index) {
            return ORB_OK;
        }
        index = parent;
    }
}

orb_status orb_node_find(const orb_world *world, const char *name, orb_node *node) {
    const uint32_t index = orb_nodes_named(world, name);
    if (index == 0) {
        return ORB_ERROR_NOT_FOUND;
    }
    *node = world_node_handle(world, index);
    return ORB_OK;
}

orb_node orb_node_next(const orb_world *world, orb_node after) {
    int64_t index = (int64_t)after.index + 1;
    while (index < world->node_end && !world->nodes[index].alive) {
        ++index;
    }
    return world_node_handle(world, index);
}

orb_status orb_node_get_def(const orb_world *world, orb_node node, orb_node_def *def) {
    const orb_node_record *record = world_node(world, node);
    if (!record) {
        return ORB_ERROR_STALE_HANDLE;
    }
    *def = (orb_node_def){orb_node_name(world, node),
                          world_node_handle(world, record->parent),
                          record->local,
                          record->enabled,
                          record->authority,
                          record->bounds};
    return ORB_OK;
}

// The game has placed the node, so its reference frame must not put it back where it was riding.
static void stop_riding(const orb_node_record *node) {
    orb_reference *reference = node_reference(node);
    if (reference) {
        reference->has_rider = false;
    }
}

orb_status orb_node_set_parent(orb_world *world, orb_node node, orb_node parent) {
    const bool has_parent = node_is_null(parent) || world_node(world, parent);
    const orb_status status = check_change(world, has_parent ? world_node(world, node) : NULL);
    if (status != ORB_OK) {
        return status;
    }
    if (parent.index != 0 && orb_world_would_cycle(world, node.index, parent.index)) {
        return ORB_ERROR_CYCLE;
    }
    leave_parent(world, node.index);
    join_parent(world, node.index, parent.index);
    stop_riding(&world->nodes[node.index]);
    update_active_from(world, node.index);
    return ORB_OK;
}

orb_status orb_node_set_enabled(orb_world *world, orb_node node, bool enabled) {
    orb_node_record *record = world_node(world, node);
    const orb_status status = check_change(world, record);
    if (status != ORB_OK) {
        return status;
    }
    world->edited = world->edited || record->enabled != enabled;
    record->enabled = enabled;
    update_active_from(world, node.index);
    return ORB_OK;
}

orb_status orb_node_set_authority(orb_world *world, orb_node node, orb_authority authority) {
    orb_node_record *record = world_node(world, node);
    orb_status status = check_change(world, record);
    status = status == ORB_OK ? check_authority(authority) : status;
    if (status != ORB_OK) {
        return status;
    }
    const bool was_driven = is_driven_by_rigs(record);
    world->edited = world->edited || record->authority != authority;
    record->authority = authority;
    // The rigs' state is stale, since something else has been moving the node.
    if (is_driven_by_rigs(record) && !was_driven) {
        reset_components(record);
    }
    return ORB_OK;
}

// If the node moved and then teleported in one step, the move must still count as motion.
static void carry_moves(orb_node_record *node, orb_pose from) {
    orb_teleport teleport;
    // A teleport to the position that the node was just moved to makes the whole move a teleport.
    node->moved = node->moved && !vec3_equal(from.position, node->local.position) &&
                  orb_teleport_between(from, local_pose(node), &teleport) == ORB_OK;
    if (node->moved) {
        const orb_pose carried = orb_teleport_pose(&teleport, node->pose_after_teleport);
        node->moved = pose_is_finite(carried);
        node->pose_after_teleport = node->moved ? carried : node->pose_after_teleport;
    }
}

static orb_status put_node(orb_world *world, orb_node node, const orb_transform *transform,
                           bool jumps) {
    orb_node_record *record = world_node(world, node);
    orb_status status = check_change(world, record);
    if (status != ORB_OK) {
        return status;
    }
    const orb_pose before = local_pose(record);
    status = accept_transform(transform, &record->local);
    if (status != ORB_OK) {
        return status;
    }
    if (jumps) {
        carry_moves(record, before);
        record->teleported = world->has_teleports = true;
    } else if (record->placed && !record->moved) {
        record->pose_after_teleport = before;
        record->moved = true;
    }
    record->edited = world->edited = true;
    stop_riding(record);
    return ORB_OK;
}

orb_status orb_node_set_transform(orb_world *world, orb_node node, const orb_transform *transform) {
    return put_node(world, node, transform, false);
}

orb_status orb_node_set_position(orb_world *world, orb_node node, orb_vec3 position) {
    const orb_node_record *record = world_node(world, node);
    if (!record) {
        return ORB_ERROR_STALE_HANDLE;
    }
    const orb_transform moved = {position, record->local.rotation, record->local.scale};
    return orb_node_set_transform(world, node, &moved);
}

orb_status orb_node_teleport(orb_world *world, orb_node node, const orb_transform *transform) {
    return put_node(world, node, transform, true);
}
