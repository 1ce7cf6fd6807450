// The storage for nodes, and the hash table of their names.
#include "world/world.h"

#include "math/memory.h"

#include <string.h>

// Directors take a node's index as an int32_t, with room to grow.
enum { most_nodes = 1 << 30 };

static const size_t bytes_a_node =
    sizeof(orb_node_record) + sizeof(orb_visit) + 2 * sizeof(uint32_t);

static uint32_t *name_bucket(const orb_world *world, const char *name) {
    uint32_t hash = 0x811c9dc5U; // FNV-1a
    for (; *name; ++name) {
        hash = (hash ^ (unsigned char)*name) * 0x01000193U;
    }
    return &world->name_buckets[hash % world->node_capacity];
}

static void file_name(orb_world *world, uint32_t index) {
    orb_node_record *node = &world->nodes[index];
    if (node->name) {
        uint32_t *bucket = name_bucket(world, node->name);
        node->next_named = *bucket;
        *bucket = index;
    }
}

orb_status orb_nodes_reserve(orb_world *world, uint32_t count) {
    const uint64_t needed = (uint64_t)(world->nodes ? world->node_end : 1) + count;
    if ((count == 1 && world->first_free_node != 0) || needed <= world->node_capacity) {
        return ORB_OK;
    }
    if (needed > most_nodes) {
        return ORB_ERROR_FULL;
    }
    const uint32_t grown = world->node_capacity + world->node_capacity / 2 + 8;
    const uint32_t capacity = needed > grown ? (uint32_t)needed : grown;
    orb_node_record *nodes = orb_allocate(&world->def.allocator, capacity, bytes_a_node);
    if (!nodes) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    if (world->nodes) {
        memcpy(nodes, world->nodes, world->node_end * sizeof *nodes);
        orb_release(&world->def.allocator, world->nodes, world->node_capacity, bytes_a_node);
    } else {
        world->node_end = 1;
    }
    world->nodes = nodes;
    world->visits = (orb_visit *)(nodes + capacity);
    world->order = (uint32_t *)(world->visits + capacity);
    world->name_buckets = world->order + capacity;
    world->node_capacity = capacity;
    world->order_stale = true;
    for (uint32_t i = 1; i < world->node_end; ++i) {
        file_name(world, i);
    }
    return ORB_OK;
}

uint32_t orb_nodes_take(orb_world *world, char *name) {
    uint32_t index = world->first_free_node;
    if (index != 0) {
        world->first_free_node = world->nodes[index].next_sibling;
    } else {
        index = world->node_end++;
    }
    orb_node_record *node = &world->nodes[index];
    *node = (orb_node_record){.generation = node->generation + 1, .alive = true};
    node->name = name;
    file_name(world, index);
    world->order_stale = true;
    return index;
}

static void release_name(orb_world *world, orb_node_record *node) {
    if (node->name) {
        orb_release(&world->def.allocator, node->name, strlen(node->name) + 1, 1);
        node->name = NULL;
    }
}

void orb_nodes_give_back(orb_world *world, uint32_t index) {
    orb_node_record *node = &world->nodes[index];
    if (node->name) {
        uint32_t *link = name_bucket(world, node->name);
        while (*link != index) {
            link = &world->nodes[*link].next_named;
        }
        *link = node->next_named;
    }
    release_name(world, node);
    node->alive = false;
    world->order_stale = true;
    // A slot whose generations are used up is retired, so that no old handle can match it.
    if (node->generation != UINT32_MAX) {
        node->next_sibling = world->first_free_node;
        world->first_free_node = index;
    }
}

uint32_t orb_nodes_named(const orb_world *world, const char *name) {
    uint32_t index = world->nodes ? *name_bucket(world, name) : 0;
    while (index != 0 && strcmp(world->nodes[index].name, name) != 0) {
        index = world->nodes[index].next_named;
    }
    return index;
}

void orb_nodes_release(orb_world *world) {
    for (uint32_t i = 1; i < world->node_end; ++i) {
        release_name(world, &world->nodes[i]);
    }
    orb_release(&world->def.allocator, world->nodes, world->node_capacity, bytes_a_node);
}
