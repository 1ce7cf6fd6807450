#include "shots.h"

#define TOWER                                                                                      \
    "{'name': 'tower', 'position': [5, 0, 0], 'rotation': {'heading': 90}, 'scale': [1, 2, 3], "   \
    "'bounds': {'min': [-1, 0, -1], 'max': [1, 4, 1]}}"
#define FRAMING(name)                                                                              \
    "{'position': [5, 4, 9], 'components': [{'type': 'camera'}, {'type': 'framing', 'target': "    \
    "'" name "'}]}"

TEST(corners_follow_the_transform_and_survive_a_save) {
    orb_shot *shot = load("{'nodes': [" CAMERA ", " TOWER "]}");
    orb_text text;
    assert_ok(orb_shot_save(shot, &text));
    orb_shot_destroy(shot);
    shot = load_bytes(text.bytes, text.size);
    orb_text_release(&text);
    orb_world *world = orb_shot_world(shot);
    const orb_node tower = node_named(world, "tower");
    orb_vec3 corners[ORB_BOX_CORNERS];
    assert_ok(orb_node_get_corners(world, tower, corners));
    assert_vec3_near(corners[0], vec3(2, 0, 1), 1e-5);
    assert_vec3_near(corners[7], vec3(8, 8, -1), 1e-5);
    assert_int_equal(orb_node_get_corners(world, node_named(world, "c"), corners),
                     ORB_ERROR_NOT_FOUND);
    assert_int_equal(orb_node_set_bounds(world, tower, (orb_box){{1}, {0}}),
                     ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_node_set_bounds(world, tower, (orb_box){{NAN}, {0}}),
                     ORB_ERROR_NOT_FINITE);
    orb_shot_destroy(shot);
}

TEST(framing_and_groups_hold_the_sphere_around_the_bounds) {
    const char *const shots[] = {"{'nodes': [" TOWER ", " FRAMING("tower") "]}",
                                 "{'nodes': [" TOWER
                                 ", {'name': 'all', 'components': [{'type': 'group', 'members': "
                                 "['tower']}]}, " FRAMING("all") "]}"};
    const double slope = 0.9 * tan((double)degrees(25));
    for (size_t i = 0; i < 2; ++i) {
        orb_shot *shot = load(shots[i]);
        assert_vec3_near(shown_at(shot, 0).view.pose.position,
                         vec3(5, 4, sqrt(1 + 16 + 9) * sqrt(1 + slope * slope) / slope), 1e-4);
        orb_shot_destroy(shot);
    }
}

RUN_TESTS(cmocka_unit_test(corners_follow_the_transform_and_survive_a_save),
          cmocka_unit_test(framing_and_groups_hold_the_sphere_around_the_bounds))
