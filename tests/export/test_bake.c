#include "capture.h"

#include <orbital/bake.h>

// "b" takes over from "a" at 1 s, while "cart" goes 1 along X each second.
static const char film_text[] =
    "{\"duration\": 2, \"fps\": 2, \"obstacles\": [{\"center\": [1, 2, 3], \"radius\": 4}],"
    " \"nodes\": [{\"name\": \"cart\", \"position\": {\"keys\": [[0, [0, 0, 0]], [2, [2, 0, 0]]]}},"
    " {\"name\": \"a\", \"position\": [7, 0, 0], \"components\": [{\"type\": \"camera\"}]},"
    " {\"name\": \"b\", \"position\": [9, 0, 0], \"components\": [{\"type\": \"camera\"}]}],"
    " \"blends\": [{\"from\": \"any\", \"to\": \"any\", \"time\": 0}],"
    " \"sequence\": [{\"at\": 0, \"camera\": \"a\"}, {\"at\": 1, \"camera\": \"b\"}]}";

static capture first, second;

static orb_shot *load_film(void) {
    orb_shot *shot = NULL;
    assert_ok(orb_shot_load(film_text, strlen(film_text), NULL, &shot));
    return shot;
}

static orb_status add_output(orb_bake *bake, const char *format, capture *file) {
    return orb_bake_add_output(bake, format, capture_bytes, capture_into(file).context);
}

static void play_out(orb_bake *bake) {
    for (size_t i = 0; i < orb_bake_frame_count(bake); ++i) {
        assert_ok(orb_bake_step(bake));
    }
}

TEST(one_playback_feeds_every_output) {
    orb_shot *shot = load_film();
    char title[] = "Premiere";
    orb_bake *bake;
    assert_ok(orb_bake_create(shot, NULL, title, NULL, &bake));
    title[0] = '\0';
    assert_int_equal(add_output(bake, "mp4", &first), ORB_ERROR_NOT_FOUND);
    assert_ok(add_output(bake, "csv", &first));
    assert_ok(add_output(bake, "svg", &second));
    assert_int_equal(orb_bake_frame_count(bake), 5);
    const orb_view view = orb_view_defaults();
    assert_int_equal(orb_bake_add_view(bake, &view), ORB_ERROR_WRONG_TYPE);
    play_out(bake);
    assert_int_equal(orb_bake_step(bake), ORB_ERROR_FULL);
    assert_int_equal(orb_bake_add_output(bake, "csv", capture_bytes, NULL), ORB_ERROR_FIXED_FIELD);
    assert_non_null(strstr(first.bytes, "\n0.5,7,0,0,0,0,0,1,50,a\n1,9,0,0,0,0,0,1,50,b\n"));
    assert_non_null(strstr(second.bytes, "Premiere"));
    assert_non_null(strstr(second.bytes, "</svg>"));
    assert_null(orb_bake_output_warning(bake, 2));
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
}

TEST(a_node_is_baked_from_the_present_time_for_the_duration_given) {
    orb_shot *shot = load_film();
    assert_ok(orb_shot_advance_to(shot, 1));
    orb_bake_def def = orb_bake_defaults();
    def.fps = 4;
    def.duration = 0.5;
    orb_bake *bake;
    assert_ok(orb_bake_create(shot, "cart", NULL, &def, &bake));
    assert_ok(add_output(bake, "csv", &first));
    play_out(bake);
    assert_int_equal(occurrences(&first, "\n"), 4);
    assert_non_null(strstr(first.bytes, "\n0.25,1.25,0,0,"));
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
}

TEST(nodes_may_be_destroyed_between_frames) {
    orb_shot *shot = load_film();
    orb_world *world = orb_shot_world(shot);
    orb_bake *bake;
    assert_ok(orb_bake_create(shot, "a", NULL, NULL, &bake));
    assert_ok(add_output(bake, "svg", &first));
    assert_ok(orb_bake_step(bake));
    orb_node node;
    assert_ok(orb_node_find(world, "a", &node));
    assert_ok(orb_node_destroy(world, node));
    assert_int_equal(orb_bake_step(bake), ORB_ERROR_STALE_HANDLE);
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
}

TEST(bad_settings_make_no_bake) {
    orb_shot *shot = load_film();
    orb_bake *bake = NULL;
    orb_bake_def def = orb_bake_defaults();
    assert_int_equal(orb_bake_create(shot, "car", NULL, &def, &bake), ORB_ERROR_NOT_FOUND);
    assert_int_equal(orb_bake_create(NULL, NULL, NULL, &def, &bake), ORB_ERROR_OUT_OF_RANGE);
    def.fps = ORB_BAKE_MAX_FRAMES;
    assert_int_equal(orb_bake_create(shot, NULL, NULL, &def, &bake), ORB_ERROR_OUT_OF_RANGE);
    def.fps = (double)NAN;
    assert_int_equal(orb_bake_create(shot, NULL, NULL, &def, &bake), ORB_ERROR_NOT_FINITE);
    def.fps = 0;
    def.channel = 1;
    assert_int_equal(orb_bake_create(shot, NULL, NULL, &def, &bake), ORB_ERROR_NO_CAMERA);
    assert_null(bake);
    orb_shot_destroy(shot);
}

TEST(views_of_your_own_are_baked_until_one_is_bad) {
    orb_bake_def def = orb_bake_defaults();
    def.fps = def.duration = 1;
    orb_view view = orb_view_defaults();
    orb_bake *bake;
    assert_ok(orb_bake_create(NULL, "mine", NULL, &def, &bake));
    assert_ok(add_output(bake, "csv", &first));
    assert_int_equal(orb_bake_step(bake), ORB_ERROR_WRONG_TYPE);
    assert_ok(orb_bake_add_view(bake, &view));
    view.pose.position.y = 3;
    assert_ok(orb_bake_add_view(bake, &view));
    assert_non_null(strstr(first.bytes, "\n1,0,3,0,0,0,0,1,50,mine\n"));
    orb_bake_destroy(bake);

    assert_ok(orb_bake_create(NULL, NULL, NULL, &def, &bake));
    assert_ok(add_output(bake, "csv", &first));
    view.pose.position.y = NAN;
    assert_int_equal(orb_bake_add_view(bake, &view), ORB_ERROR_NOT_FINITE);
    view.pose.position.y = 0;
    assert_int_equal(orb_bake_add_view(bake, &view), ORB_ERROR_NOT_FINITE);
    orb_bake_destroy(bake);
}

TEST(a_shot_lists_its_obstacles) {
    orb_shot *shot = load_film();
    orb_vec3 low;
    orb_vec3 high;
    float radius;
    assert_ok(orb_shot_get_obstacle(shot, 0, &low, &high, &radius));
    assert_true(low.x == 1 && low.z == 3 && high.y == 2 && radius == 4);
    assert_int_equal(orb_shot_get_obstacle(shot, 1, &low, &high, &radius), ORB_ERROR_NOT_FOUND);
    orb_shot_destroy(shot);
}

static size_t count_in_first_view(const char *shot_path, const char *element) {
    orb_shot *shot = NULL;
    orb_bake *bake = NULL;
    assert_ok(orb_shot_load_file(shot_path, NULL, &shot));
    assert_ok(orb_bake_create(shot, NULL, NULL, NULL, &bake));
    assert_ok(add_output(bake, "svg", &first));
    play_out(bake);
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
    const char *at = strstr(first.bytes, "class=\"regions\"");
    size_t count = 0;
    for (; at && strncmp(at, "</g>", 4) != 0; ++at) {
        count += strncmp(at, element, strlen(element)) == 0;
    }
    return count;
}

TEST(the_picture_has_the_rooms_and_volumes) {
    assert_int_equal(count_in_first_view(ORBITAL_ROOT "/examples/shots/platformer.json", "<path"),
                     1);
    assert_int_equal(count_in_first_view(ORBITAL_ROOT "/examples/shots/house.json", "<rect"), 3);
    assert_int_equal(count_in_first_view(ORBITAL_ROOT "/examples/shots/house.json", "<circle"), 1);
    assert_int_equal(count_in_first_view(ORBITAL_ROOT "/examples/shots/chase.json", "<"), 0);
}

RUN_TESTS(cmocka_unit_test(the_picture_has_the_rooms_and_volumes),
          cmocka_unit_test(one_playback_feeds_every_output),
          cmocka_unit_test(a_node_is_baked_from_the_present_time_for_the_duration_given),
          cmocka_unit_test(nodes_may_be_destroyed_between_frames),
          cmocka_unit_test(bad_settings_make_no_bake),
          cmocka_unit_test(views_of_your_own_are_baked_until_one_is_bad),
          cmocka_unit_test(a_shot_lists_its_obstacles))
