// Rooms and volumes in files.
#include "shots.h"

#define WITH(component)                                                                            \
    "{'nodes': [{'name': 'c', 'components': [{'type': 'camera'}, {" component "}]}]}"
#define ZONE(volumes) WITH("'type': 'zone', 'target': [0, 0, 0], 'volumes': [" volumes "]")
#define ROOMS(rooms) WITH("'type': 'confiner', 'rooms': [" rooms "]")
#define BOX "{'min': [0, 0, 0], 'max': [1, 1, 1]}"

TEST(a_fault_names_its_place) {
    const char *const cases[][2] = {
        {ROOMS(BOX ", {'min': [0, 2, 0], 'max': [1, 1, 1]}"),
         "rooms[1].min: must not be above max"},
        {ROOMS("{'max': [1, 1, 1]}"), "rooms[0]: 'min' is missing"},
        {ROOMS("{'center': [1, 1, 1], 'radius': 1}"), "rooms[0]: unknown field 'center'"},
        {ROOMS(BOX ", {'points': [[0, 0, 0], [9, 0, 0], [0, 9, 0], [9, 9, 0]]}"),
         "rooms[1].points[1]: starts a side that crosses another"},
        {ZONE("{'points': [[0, 0, 0], [9, 0, 0]]}"), "volumes[0].points[1]: is the last corner"},
        {ZONE("{'points': []}"), "volumes[0].points: is empty"},
        {ZONE("{'points': [[0, 0, 0], [9, 0, 0], [9, 9]]}"), "volumes[0].points[2]: "},
        {"{'obstacles': [{'points': [[0, 0, 0], [9, 0, 0], [9, 9, 0]]}]}",
         "unknown field 'points'"},
        {ROOMS(""), "rooms: must have at least one room"},
        {WITH("'type': 'confiner'"), "rooms: must have at least one room"},
        {WITH("'type': 'confiner', 'halflife': -1, 'rooms': [" BOX "]"),
         "halflife: must not be negative"},
        {ZONE(BOX ", {'min': [0, 2, 0], 'max': [1, 1, 1]}"),
         "volumes[1].min: must not be above max"},
        {ZONE("{'center': [0, 0, 0], 'radius': 0}"), "volumes[0].radius: must be above 0"},
        {ZONE("{'center': [0, 0, 0]}"), "volumes[0]: 'radius' is missing"},
        {ZONE("{'min': [0, 0, 0], 'max': [1, 1, 1], 'radius': 1}"),
         "volumes[0]: unknown field 'radius'"},
        {ZONE("{'min': {'keys': [[0, [0, 0, 0]], [1, [2, 0, 0]]]}, 'max': [1, 1, 1]}"),
         "must not be above max"},
        {ZONE(""), "volumes: must have at least one volume"},
        {WITH("'type': 'zone', 'target': [0, 0, 0], 'margin': -1, 'volumes': [" BOX "]"),
         "margin: must not be negative"},
        {WITH("'type': 'clear-shot', 'target': [0, 0, 0], 'delay': -1"),
         "delay: must not be negative"},
        {WITH("'type': 'position-composer', 'target': [0, 0, 0], 'dead_zone': 0.9"),
         "dead_zone: must not reach beyond hard_zone"},
        {"{'nodes': [{'components': [{'type': 'camera', 'min_time': -1}]}]}",
         "min_time: must not be negative"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i) {
        const orb_load_def def = keeping_messages();
        orb_shot *shot = NULL;
        assert_int_equal(orb_shot_load(with_quotes(cases[i][0]), strlen(cases[i][0]), &def, &shot),
                         ORB_ERROR_BAD_FILE);
        if (!strstr(messages, with_quotes(cases[i][1]))) {
            fail_msg("%s lacks %s", messages, cases[i][1]);
        }
    }
}

TEST(a_refused_field_leaves_the_volume_as_it_was) {
    orb_shot *shot = load(ZONE(BOX));
    orb_world *world = orb_shot_world(shot);
    orb_component zone;
    assert_ok(orb_component_find(world, node_named(world, "c"), "zone", &zone));
    double corner[] = {0, 2, 0};
    assert_int_equal(orb_component_set_field(world, zone, "volumes[0].min", corner, 3),
                     ORB_ERROR_OUT_OF_RANGE);
    assert_ok(orb_component_get_field(world, zone, "volumes[0].min", corner, 3));
    assert_near(corner[1], 0, 0);
    orb_shot_destroy(shot);
}

TEST(the_house_changes_camera_once_at_each_door_and_once_at_the_screen) {
    orb_shot *shot = load_file(EXAMPLE("house"));
    char order[128] = "";
    for (int frame = 0; frame <= 20 * 60; ++frame) {
        const orb_channel_output output = shown_at(shot, frame / 60.0);
        if (output.events & ORB_EVENT_CAMERA_CHANGED) {
            const size_t length = strlen(order);
            snprintf(order + length, sizeof order - length, ", %s",
                     orb_node_name(orb_shot_world(shot), output.live));
        }
    }
    assert_non_null(strstr(order, ", gallery south, gallery north, tower"));
    assert_at_most(strlen(order), strlen(", hall, gallery south, gallery north, tower"));
    orb_shot_destroy(shot);
}

TEST(polygons_and_turned_boxes_are_saved_whole) {
    orb_shot *shot =
        load("{'obstacles': [{'min': [0, 0, 0], 'max': [1, 1, 1], 'rotation': {'yaw': 30}}], "
             "'nodes': [{'name': 'c', 'components': [{'type': 'camera'}, {'type': 'confiner', "
             "'keep': 'eye', 'rooms': [{'min': [90, 0, 0], 'max': [91, 1, 1], 'rotation': "
             "{'keys': [[0, {'yaw': 0}], [1, {'yaw': 80}]]}}, "
             "{'points': [[3, -9, 0], [9, 0, 0], [3, 9, 0]]}]}]}]}");
    assert_ok(orb_shot_step(shot, 0.5F));
    orb_shot *copy = save_and_load(shot);
    assert_ok(orb_shot_step(copy, 0.5F));
    orb_world *world = orb_shot_world(copy);
    orb_channel_output output;
    assert_ok(orb_world_get_output(world, 0, &output));
    assert_vec3_near(output.view.pose.position, vec3(3, 0, 0), 1e-5);
    orb_component walls;
    orb_confiner_def def;
    assert_ok(orb_component_find(world, node_named(world, "c"), "confiner", &walls));
    assert_ok(orb_component_get_def(world, walls, &def, sizeof def));
    assert_near(orb_rotation_yaw(def.shapes[0].rotation, NULL), degrees(80), 1e-5);
    assert_near(orb_rotation_yaw(orb_shot_obstacle_rotation(copy, 0), NULL), degrees(30), 1e-5);
    orb_shot_destroy(copy);
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(polygons_and_turned_boxes_are_saved_whole),
          cmocka_unit_test(a_fault_names_its_place),
          cmocka_unit_test(a_refused_field_leaves_the_volume_as_it_was),
          cmocka_unit_test(the_house_changes_camera_once_at_each_door_and_once_at_the_screen))
