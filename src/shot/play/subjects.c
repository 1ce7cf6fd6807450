// Which nodes of a world a picture shows.
#include "shot/shot.h"

static bool is_only_a_tool(const orb_world *world, orb_node node) {
    static const char *const types[] = {"camera", "output", "group"};
    for (size_t i = 0; i < ORB_COUNT(types); ++i) {
        if (orb_component_find(world, node, types[i], &(orb_component){0}) == ORB_OK) {
            return true;
        }
    }
    return false;
}

bool orb_next_subject(const orb_world *world, orb_node *cursor, orb_clip_subject *subject) {
    while (!is_null_node(*cursor = orb_node_next(world, *cursor))) {
        orb_pose pose;
        subject->name = orb_node_name(world, *cursor);
        if (!node_settings(world, *cursor).enabled) {
            continue;
        }
        if (orb_node_get_corners(world, *cursor, subject->corners) == ORB_OK) {
            return true;
        }
        if (subject->name[0] != '\0' && !is_only_a_tool(world, *cursor) &&
            orb_node_get_pose(world, *cursor, &pose) == ORB_OK) {
            for (size_t i = 0; i < ORB_BOX_CORNERS; ++i) {
                subject->corners[i] = pose.position;
            }
            return true;
        }
    }
    return false;
}
