// Warns of what went wrong while a shot played.
#include "shot/read/reader.h"

#include <stdio.h>

// Either handle may be null.
static void warn_about(const orb_load_def *def, const orb_world *world, orb_node node,
                       orb_component component, const char *cause) {
    const orb_component_type *type = component_info(world, component).type;
    orb_reader reader = {
        .def = def, .node = name_or_null(world, node), .component = type ? type->name : NULL};
    orb_warn(&reader, cause);
}

static void warn_of_skipped_steps(const orb_load_def *def, const orb_world *world, orb_node node) {
    for (orb_component at = {0}; (at = orb_component_next(world, node, at)).index != 0;) {
        const uint32_t skipped = component_info(world, at).skipped_steps;
        if (skipped != 0) {
            char cause[256];
            snprintf(cause, sizeof cause,
                     "skipped steps: %lu. A target was not finite or had no weight, or a parent "
                     "had a scale of 0",
                     (unsigned long)skipped);
            warn_about(def, world, node, at, cause);
        }
    }
}

void orb_shot_report(const orb_shot *shot, size_t frames_without_camera, const orb_load_def *def) {
    orb_world *world = shot->world;
    char cause[256];
    for (orb_component component; orb_world_next_conflict(world, &component);) {
        warn_about(
            def, world, component_info(world, component).host, component,
            "it left the node alone while its authority was neither \"auto\" nor \"constraint\"");
    }
    for (orb_node node = {0}; (node = orb_node_next(world, node)).index != 0;) {
        warn_of_skipped_steps(def, world, node);
        orb_component collision;
        if (!orb_world_caster(world).cast &&
            orb_component_find(world, node, "collision", &collision) == ORB_OK) {
            warn_about(def, world, node, collision,
                       "it had nothing to hit. Give the shot \"obstacles\", or the bake a --scene");
        }
    }
    const orb_refused_key *refused = &shot->refused;
    if (refused->track) {
        snprintf(cause, sizeof cause, "its keys were passed over at %s s: %s",
                 orb_number_for_people(refused->time).text, orb_status_text(refused->status));
        warn_about(def, world, refused->track->node, refused->track->component, cause);
    }
    if (frames_without_camera != 0) {
        snprintf(cause, sizeof cause, "frames with no enabled camera: %lu. They hold the last view",
                 (unsigned long)frames_without_camera);
        warn_about(def, world, orb_node_null(), (orb_component){0}, cause);
    }
}
