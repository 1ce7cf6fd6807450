// Which nodes a key between two frames concerns.
//
// Stepping the whole world to every key would cost nodes x keys. A key changes only its node and
// what depends on that, so just those, and what they read in turn, are stepped to its time. Each
// then runs ahead of the rest until the next whole step.
#ifndef ORB_SHOT_SUBSET_H
#define ORB_SHOT_SUBSET_H

#include "world/world.h"

typedef struct orb_subset_node {
    double stepped_to; // if that is later than the last whole step
    uint32_t first_dependency, first_dependent;
    uint32_t cursor, came_from; // in a walk
    uint32_t affected, listed;  // the last subset in which it was so
    bool feeds_component;       // it has one, or something that depends on it has
} orb_subset_node;

// Its room is fixed when the shot is loaded. A world that outgrows it takes whole steps.
typedef struct orb_subset {
    orb_subset_node *nodes; // one allocation, with the four arrays that follow
    uint32_t *dependencies, *dependents;
    uint32_t *affected, *order;
    size_t node_capacity, link_capacity;
    uint32_t affected_count, count, serial;
} orb_subset;

orb_status orb_subset_create(orb_subset *subset, const orb_world *world);
void orb_subset_release(orb_subset *subset, const orb_allocator *allocator);
bool orb_subset_fits(const orb_subset *subset, const orb_world *world);

// Takes in the world's links, which must fit, at a moment when no node runs ahead.
void orb_subset_survey(orb_subset *subset, orb_world *world);

void orb_subset_clear(orb_subset *subset);
void orb_subset_add(orb_subset *subset, uint32_t node);
// Adds dependents and then dependencies, and lists them all in `order` as they must run.
void orb_subset_close(orb_subset *subset);

#endif
