// Dependencies between nodes: a node depends on its parent, and on what its components target.
#include "world/world.h"

#include <string.h>

void orb_walk_begin(orb_world *world) {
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

// Depth first, with each visit remembering where it came from in place of a stack.
uint32_t orb_walk_from(orb_world *world, uint32_t root) {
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
    orb_walk_begin(world);
    orb_walk_from(world, dependency);
    return walk_has_reached(world, node);
}

uint32_t orb_world_find_cycle(orb_world *world) {
    if (!world->nodes) {
        return 0;
    }
    uint32_t on_cycle = 0;
    orb_walk_begin(world);
    for (uint32_t i = 1; i < world->node_end; ++i) {
        if (world->nodes[i].alive) {
            const uint32_t found = orb_walk_from(world, i);
            on_cycle = on_cycle != 0 ? on_cycle : found;
        }
    }
    world->order_stale = false;
    world->frames_stale = true;
    return on_cycle;
}
