// Builds a scene's cameras on a stage.
#ifndef TESTS_PICTURE_CAMERAS_H
#define TESTS_PICTURE_CAMERAS_H

#include "stage.h"
#include "support/check.h"

#define ATTACH(st, node, type, def, target)                                                        \
    assert_ok(orb_component_create((st)->world, node, type, &(def), sizeof(def), target, NULL))

orb_component component_on(const stage *st, orb_node node, const char *type);
orb_box box_in_world(const stage *st, box b);
orb_quat facing(const stage *st, double yaw, double pitch, double roll);
orb_node add_node(const stage *st, orb_node parent, triple at, orb_quat rotation);

orb_follow_def follow_def(const stage *st, const camera_plan *plan);
orb_orbit_def orbit_def(const camera_plan *plan);

// With nothing that finishes its view.
orb_node add_bare_camera(const stage *st, const camera_plan *plan, int channel);
void attach_room(const stage *st, orb_node node, const camera_plan *plan);
// The scene's camera of that number, on channel 0.
void add_finished_camera(stage *st, int index);

#endif
