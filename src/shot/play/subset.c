#include "shot/play/subset.h"

#include "math/memory.h"

#include <string.h>

static size_t most_links(const orb_world *world) {
    size_t count = world->node_end;
    for (uint32_t i = 1; i < world->component_end; ++i) {
        const orb_component_record *record = world->components[i].record;
        count += record ? 1 + (size_t)record->extra_count : 0;
    }
    return count;
}

// There is a last node that only marks the end of the others' links.
static size_t subset_size(const orb_subset *subset) {
    return (subset->node_capacity + 1) * sizeof *subset->nodes +
           2 * (subset->link_capacity + subset->node_capacity) * sizeof(uint32_t);
}

orb_status orb_subset_create(orb_subset *subset, const orb_world *world) {
    *subset = (orb_subset){.node_capacity = world->node_end, .link_capacity = most_links(world)};
    subset->nodes = orb_allocate(&world->def.allocator, subset_size(subset), 1);
    if (!subset->nodes) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    subset->dependencies = (uint32_t *)(subset->nodes + subset->node_capacity + 1);
    subset->dependents = subset->dependencies + subset->link_capacity;
    subset->affected = subset->dependents + subset->link_capacity;
    subset->order = subset->affected + subset->node_capacity;
    return ORB_OK;
}

void orb_subset_release(orb_subset *subset, const orb_allocator *allocator) {
    orb_release(allocator, subset->nodes, subset_size(subset), 1);
}

bool orb_subset_fits(const orb_subset *subset, const orb_world *world) {
    return subset->nodes && world->node_end <= subset->node_capacity &&
           most_links(world) <= subset->link_capacity;
}

// Leaves the number of each node's dependents in its `first_dependent`.
static void list_dependencies(orb_subset *subset, const orb_world *world) {
    uint32_t count = 0;
    for (uint32_t i = 1; i < world->node_end; ++i) {
        subset->nodes[i].first_dependency = count;
        orb_link_cursor cursor =
            world->nodes[i].alive ? first_link(&world->nodes[i]) : (orb_link_cursor){0};
        for (uint32_t other; (other = orb_next_dependency(world, &cursor)) != 0;) {
            subset->dependencies[count++] = other;
            ++subset->nodes[other].first_dependent;
        }
    }
    subset->nodes[world->node_end].first_dependency = count;
}

void orb_subset_survey(orb_subset *subset, orb_world *world) {
    orb_subset_node *nodes = subset->nodes;
    memset(nodes, 0, (subset->node_capacity + 1) * sizeof *nodes);
    subset->serial = 0;
    list_dependencies(subset, world);
    // Each node's range of dependents is filled from its end, which leaves its start behind.
    for (uint32_t i = 1; i <= world->node_end; ++i) {
        nodes[i].first_dependent += nodes[i - 1].first_dependent;
    }
    if (world->order_stale) {
        orb_world_find_cycle(world);
    }
    for (uint32_t place = world->order_count; place-- > 0;) {
        const uint32_t i = world->order[place];
        nodes[i].feeds_component = nodes[i].feeds_component || world->nodes[i].components;
        for (uint32_t at = nodes[i].first_dependency; at < nodes[i + 1].first_dependency; ++at) {
            orb_subset_node *other = &nodes[subset->dependencies[at]];
            subset->dependents[--other->first_dependent] = i;
            other->feeds_component = other->feeds_component || nodes[i].feeds_component;
        }
    }
}

void orb_subset_clear(orb_subset *subset) {
    subset->affected_count = subset->count = 0;
    ++subset->serial;
}

// Where a node stands between frames matters only to a component that reads it then.
void orb_subset_add(orb_subset *subset, uint32_t node) {
    if (subset->nodes[node].feeds_component && subset->nodes[node].affected != subset->serial) {
        subset->nodes[node].affected = subset->serial;
        subset->affected[subset->affected_count++] = node;
    }
}

// Returns the node that the walk is at afterwards.
static uint32_t enter_unless_listed(orb_subset *subset, uint32_t node, uint32_t from) {
    orb_subset_node *entered = &subset->nodes[node];
    if (entered->listed == subset->serial) {
        return from;
    }
    entered->listed = subset->serial;
    entered->cursor = entered->first_dependency;
    entered->came_from = from;
    return node;
}

void orb_subset_close(orb_subset *subset) {
    orb_subset_node *nodes = subset->nodes;
    for (uint32_t i = 0; i < subset->affected_count; ++i) {
        const uint32_t root = subset->affected[i];
        for (uint32_t at = nodes[root].first_dependent; at < nodes[root + 1].first_dependent;
             ++at) {
            orb_subset_add(subset, subset->dependents[at]);
        }
        for (uint32_t node = enter_unless_listed(subset, root, 0); node != 0;) {
            if (nodes[node].cursor < nodes[node + 1].first_dependency) {
                node =
                    enter_unless_listed(subset, subset->dependencies[nodes[node].cursor++], node);
            } else {
                subset->order[subset->count++] = node;
                node = nodes[node].came_from;
            }
        }
    }
}
