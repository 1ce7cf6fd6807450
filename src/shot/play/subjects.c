// Which nodes of a world count as subjects, for the SVG output and for reframing.
#include "shot/shot.h"

static bool is_camera_output_or_group(const orb_world *world, orb_node node) {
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
        if (subject->name[0] != '\0' && !is_camera_output_or_group(world, *cursor) &&
            orb_node_get_pose(world, *cursor, &pose) == ORB_OK) {
            for (size_t i = 0; i < ORB_BOX_CORNERS; ++i) {
                subject->corners[i] = pose.position;
            }
            return true;
        }
    }
    return false;
}
