// Dependencies between nodes: a node depends on its parent, and on what its components target.
#include "world/world.h"

#include <string.h>

// A walk overwrites `order`, so the world must be sorted again afterwards.
static void begin_walk(orb_world *world) {
    if (++world->walk == 0) {
        memset(world->visits, 0, world->node_capacity * sizeof *world->visits);
        world->walk = 1;
    }
    world->order_count = 0;
    world->order_stale = true;
}

static bool walk_has_reached(const orb_world *world, uint32_t index) {
    return world->visits[index].walk == world->walk;
}

uint32_t orb_next_dependency(const orb_world *world, orb_link_cursor *cursor) {
    uint32_t found = cursor->parent;
    cursor->parent = 0;
    while (found == 0 && cursor->record) {
        const orb_target *target = orb_record_link(cursor->record, cursor->link);
        if (targeted_node(world, target)) {
            found = target->node.index;
        }
        if (cursor->link++ == cursor->record->extra_count) {
            *cursor = (orb_link_cursor){.record = cursor->record->next};
        }
    }
    return found;
}

// Appends the node to the order, after all that it depends on, leaving out those that are there
// already. Returns a node on a cycle, or 0. It goes depth first, with each visit remembering where
// it came from in place of a stack.
static uint32_t walk_from(orb_world *world, uint32_t root) {
    if (walk_has_reached(world, root)) {
        return 0;
    }
    uint32_t on_cycle = 0;
    uint32_t current = 0;
    uint32_t next = root;
    do {
        if (next != 0 && !walk_has_reached(world, next)) {
            world->visits[next] =
                (orb_visit){first_link(&world->nodes[next]), current, world->walk};
            current = next;
        } else if (next != 0 && world->visits[next].came_from != UINT32_MAX) {
            on_cycle = next;
        }
        orb_visit *visit = &world->visits[current];
        next = orb_next_dependency(world, &visit->cursor);
        if (next == 0) {
            world->order[world->order_count++] = current;
            current = visit->came_from;
            visit->came_from = UINT32_MAX;
        }
    } while (current != 0);
    return on_cycle;
}

bool orb_world_would_cycle(orb_world *world, uint32_t node, uint32_t dependency) {
    if (node == dependency || !world->nodes[node].was_depended_on) {
        return node == dependency;
    }
    begin_walk(world);
    walk_from(world, dependency);
    return walk_has_reached(world, node);
}

static uint32_t first_found(uint32_t a, uint32_t b) { return a != 0 ? a : b; }

// A zone needs only its node's targets, but a clear shot needs the camera itself.
static uint32_t walk_to_choice(orb_world *world, uint32_t index) {
    const orb_node_record *node = &world->nodes[index];
    if (node_judges_view(node)) {
        return walk_from(world, index);
    }
    uint32_t on_cycle = 0;
    orb_link_cursor cursor = first_link(node);
    for (uint32_t other;
         node_chooses(node) && (other = orb_next_dependency(world, &cursor)) != 0;) {
        on_cycle = first_found(on_cycle, walk_from(world, other));
    }
    return on_cycle;
}

static uint32_t walk_to_cameras(orb_world *world, orb_channel *channel) {
    uint32_t on_cycle = channel->output_node != 0 ? walk_from(world, channel->output_node) : 0;
    for (uint32_t i = 0; i < channel->director.cameras.count; ++i) {
        const orb_camera_slot *slot = orb_slots_at(&channel->director.cameras, i);
        on_cycle = first_found(on_cycle, walk_from(world, (uint32_t)camera_id(slot)));
    }
    const int32_t carriers[] = {channel->live_carrier.node, channel->snapshot_carrier.node};
    for (size_t i = 0; i < ORB_COUNT(carriers); ++i) {
        on_cycle =
            first_found(on_cycle, carriers[i] > 0 ? walk_from(world, (uint32_t)carriers[i]) : 0);
    }
    channel->order_end = world->order_count;
    return on_cycle;
}

uint32_t orb_world_sort(orb_world *world) {
    if (!world->nodes) {
        return 0;
    }
    uint32_t on_cycle = 0;
    begin_walk(world);
    for (uint32_t i = 1; i < world->node_end; ++i) {
        on_cycle = first_found(on_cycle, walk_to_choice(world, i));
    }
    world->subjects_end = world->order_count;
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        on_cycle = first_found(on_cycle, walk_to_cameras(world, channel));
    }
    for (uint32_t i = 1; i < world->node_end; ++i) {
        on_cycle = first_found(on_cycle, world->nodes[i].alive ? walk_from(world, i) : 0);
    }
    orb_world_mark_frames(world);
    world->order_stale = false;
    return on_cycle;
}
