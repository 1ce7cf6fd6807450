// Each format is read as its own documents say, and must put a point on Orbital's own pixel.
// tools/checks/ has the real programs read them.
#include "capture.h"

#include "shot/shots.h"

#include <jansson.h>
#include <stdlib.h>

// In Blender's axes: a roll, a zoom, a pass straight over the top, and a cut at 1 s.
#define FILM(top, lens)                                                                            \
    "{" top "'axes': 'blender', 'duration': 2, 'nodes': [{'name': 'a', 'position': [3, -8, 2], "   \
    "'rotation': {'yaw': 20, 'pitch': 10, 'roll': 15}, 'components': [{'type': 'camera'" lens      \
    "}]}, {'name': 'b', 'position': [0, 0, 9], 'rotation': {'keys': [[1, {'yaw': 170, 'pitch': "   \
    "70}], [2, {'yaw': 170, 'pitch': 110}]]}, 'components': [{'type': 'camera', 'fov': {'keys': "  \
    "[[1, 60], [2, 40]]}}]}], 'sequence': [{'at': 0, 'camera': 'a'}, {'at': 1, 'camera': 'b', "    \
    "'time': 0}]}"
#define SHIFTED ", 'shift': [0.1, -0.3], 'f_stop': 2, 'focus_distance': 7"

enum { frames = 21, width = 1080, height = 1920 };
static const orb_vec3 point = {0.5F, 0.3F, 1};
static orb_vec3 pixels[frames];
static char warning[300];

static orb_bake_def portrait(void) {
    orb_bake_def def = orb_bake_defaults();
    def.fps = 10;
    def.width = width;
    def.height = height;
    return def;
}

// Also fills in `pixels` and `warning`. Valid until the next call.
static const capture *baked_with(const char *text, const char *format, orb_bake_def def) {
    static capture file;
    const orb_axes axes = orb_axes_blender();
    orb_shot *shot = load(text);
    orb_bake *bake;
    assert_ok(orb_bake_create(shot, NULL, "2 \"odd\" name", &def, &bake));
    assert_ok(orb_bake_add_output(bake, format, capture_bytes, capture_into(&file).context));
    for (size_t i = 0; i < orb_bake_frame_count(bake); i++) {
        orb_channel_output shown;
        orb_vec2 at = {0};
        assert_ok(orb_bake_step(bake));
        assert_ok(orb_world_get_output(orb_shot_world(shot), 0, &shown));
        orb_view_to_screen(&shown.view, point, &axes, &at, NULL);
        pixels[i % frames] = vec3((1 + at.x) * width / 2, (1 - at.y) * height / 2, 0);
    }
    const char *said = orb_bake_output_warning(bake, 0);
    snprintf(warning, sizeof warning, "%s", said ? said : "");
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
    return &file;
}

static const capture *baked(const char *text, const char *format) {
    return baked_with(text, format, portrait());
}

static const char *read_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        assert_ptr_not_equal(end, text);
        text = end;
    }
    return text;
}

// For a point in the frame of a camera that looks down -Z.
static void assert_pixel(size_t frame, orb_vec3 p, double focal, double x, double y) {
    assert_vec3_near(vec3(x - focal * p.x / p.z, y + focal * p.y / p.z, 0), pixels[frame], 0.01);
}

static double focal_of(double fov) { return height / 2.0 / tan((double)degrees(fov) / 2); }

TEST(chan_turns_about_z_then_x_then_y_and_never_spins) {
    const char *text = baked(FILM("", ""), "chan")->bytes;
    double row[8];
    double last_y = 0;
    for (size_t i = 0; i < frames; i++) {
        text = read_numbers(text, row, 8);
        const orb_quat turn =
            orb_quat_mul(orb_quat_from_axis_angle(vec3(0, 1, 0), degrees(row[5])),
                         orb_quat_mul(orb_quat_from_axis_angle(vec3(1, 0, 0), degrees(row[4])),
                                      orb_quat_from_axis_angle(vec3(0, 0, 1), degrees(row[6]))));
        const orb_vec3 offset = vec3(point.x - row[1], point.z - row[2], -point.y - row[3]);
        assert_near(row[0], i, 0);
        // Nuke's default film back is 24.576 by 18.672 mm, and its width spans the picture.
        const double millimetres = 18.672 / 2 / tan((double)degrees(row[7]) / 2);
        assert_pixel(i, orb_quat_rotate(orb_quat_inverse(turn), offset),
                     millimetres / 24.576 * width, width / 2.0, height / 2.0);
        assert_at_most(i > 10 ? fabs(row[5] - last_y) : 0, 0.01);
        last_y = row[5];
    }
    baked(FILM("", SHIFTED), "chan");
    assert_non_null(strstr(warning, "shift"));
}

static double number_at(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

// The matrix has its 16 numbers in one list, or in four.
static orb_vec3 seen_through(const json_t *matrix) {
    double m[4][4];
    for (size_t i = 0; i < 16; i++) {
        m[i / 4][i % 4] = json_number_value(
            json_array_size(matrix) == 16 ? json_array_get(matrix, i)
                                          : json_array_get(json_array_get(matrix, i / 4), i % 4));
    }
    const orb_vec3 d = vec3(point.x - m[0][3], point.y - m[1][3], point.z - m[2][3]);
    assert_near(m[3][3], 1, 0);
    return vec3(orb_vec3_dot(d, vec3(m[0][0], m[1][0], m[2][0])),
                orb_vec3_dot(d, vec3(m[0][1], m[1][1], m[2][1])),
                orb_vec3_dot(d, vec3(m[0][2], m[1][2], m[2][2])));
}

TEST(a_nerfstudio_path_has_no_end_frame) {
    const char *const shots[] = {FILM("", ""), FILM("'loop': true, ", "")};
    for (size_t shot = 0; shot < 2; shot++) {
        json_t *root = json_loads(baked(shots[shot], "nerfstudio-path")->bytes, 0, NULL);
        const json_t *path = json_object_get(root, "camera_path");
        assert_int_equal(json_array_size(path), frames - 1);
        assert_near(number_at(root, "seconds"), 2, 0);
        for (size_t i = 0; i < frames - 1; i++) {
            const json_t *camera = json_array_get(path, i);
            assert_true(
                json_is_real(json_array_get(json_object_get(camera, "camera_to_world"), 15)));
            assert_pixel(i, seen_through(json_object_get(camera, "camera_to_world")),
                         focal_of(number_at(camera, "fov")), number_at(root, "render_width") / 2,
                         number_at(root, "render_height") / 2);
        }
        json_decref(root);
    }
}

TEST(nerf_transforms_have_one_lens_only_if_it_never_changes) {
    json_t *root = json_loads(baked(FILM("", SHIFTED), "nerf-transforms")->bytes, 0, NULL);
    assert_null(json_object_get(root, "fl_x"));
    for (size_t i = 0; i < frames; i++) {
        const json_t *frame = json_array_get(json_object_get(root, "frames"), i);
        assert_pixel(i, seen_through(json_object_get(frame, "transform_matrix")),
                     number_at(frame, "fl_y"), number_at(frame, "cx"), number_at(frame, "cy"));
    }
    json_decref(root);
    root = json_loads(
        baked_with("{'nodes': [" CAMERA "]}", "nerf-transforms", orb_bake_defaults())->bytes, 0,
        NULL);
    assert_near(number_at(root, "fl_x"), 540 / tan((double)degrees(25)), 1e-3);
    assert_near(number_at(root, "w"), 1920, 0);
    json_decref(root);
}

TEST(colmap_poses_go_from_the_world_to_the_camera) {
    double lenses[frames + 1][6];
    const capture *file = baked(FILM("", SHIFTED), "colmap-cameras");
    assert_int_equal(occurrences(file, "PINHOLE"), 12);
    const char *text = file->bytes;
    for (size_t id = 1; (text = strstr(text, "PINHOLE")) != NULL; id++) {
        text = read_numbers(text + strlen("PINHOLE"), lenses[id], 6);
    }
    text = strchr(baked(FILM("", SHIFTED), "colmap-images")->bytes, '\n');
    for (size_t i = 0; i < frames; i++) {
        double n[9];
        text = strchr(read_numbers(text, n, 9), '\n');
        const orb_quat q = {(float)n[2], (float)n[3], (float)n[4], (float)n[1]};
        const orb_vec3 p = orb_vec3_add(orb_quat_rotate(q, vec3(point.x, -point.z, point.y)),
                                        vec3(n[5], n[6], n[7]));
        const double *lens = lenses[(size_t)n[8]];
        assert_pixel(i, vec3(p.x, -p.y, -p.z), lens[2], lens[4], lens[5]);
    }
}

TEST(colmap_has_a_cloud_of_points_that_the_camera_sees) {
    const char *text = strchr(
        baked_with("{'duration': 1, 'nodes': [" CAMERA "]}", "colmap-points", orb_bake_defaults())
            ->bytes,
        '\n');
    size_t count = 0;
    for (double n[8]; text[1]; count++) {
        text = read_numbers(text, n, 8);
        assert_near(n[0], count + 1, 0);
        assert_true(n[3] > 0);
        assert_at_most(fmax(fabs(n[1]) * 9 / 16, fabs(n[2])), n[3] * tan((double)degrees(25)));
    }
    assert_int_equal(count, 2000);
}

TEST(every_format_adds_the_origin_without_rounding) {
    static const char *const expected[][2] = {
        {"csv", "0,500003.25,5399992.125,2,"},
        {"chan", "0\t500003.25\t2\t-5399992.125\t"},
        {"usda", "(500003.25, 5399992.125, 2)"},
        {"nerf-transforms", " 5399992.125]"},
        {"nerfstudio-path", " 5399992.125, "},
        {"py", "ORIGIN = (5000.0025, 54000.00125, 0)"},
        {"gltf", "\"children\":[0],\"translation\":[5000.0025,0,-54000.00125]"}};
    const char *far = FILM("'origin': [500000.25, 5400000.125, 0], 'metres_per_unit': 0.01, ", "");
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_non_null(strstr(baked(far, expected[i][0])->bytes, expected[i][1]));
    }
}

TEST(usd_keeps_the_unit_and_measures_the_lens_in_tenths_of_it) {
    const capture *file = baked(FILM("'metres_per_unit': 0.01, ", SHIFTED), "usda");
    const char *const lines[] = {
        "def Camera \"_2_odd_name\"\n", "upAxis = \"Z\"\n",
        "metersPerUnit = 0.01\n",       "translate = (3, -8, 2)\n",
        "verticalAperture = 24\n",      "verticalApertureOffset = -3.6",
        "focusDistance = 7\n",          " 9.49: (3, -8, 2),\n        9.51: (0, 0, 9),"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        assert_int_equal(occurrences(file, lines[i]), 1);
    }
    assert_string_equal(warning, "");
}

TEST(the_full_csv_appends_the_cut_and_the_lens) {
    const capture *file = baked(FILM("", SHIFTED ", 'far_clip': 'infinity'"), "csv-full");
    assert_int_equal(occurrences(file, "time,x,y,z,qx,qy,qz,qw,fov,camera,cut,"), 1);
    assert_int_equal(occurrences(file, ",50,a,0,perspective,10,0,0.5625,0.1,inf,0.1,-0.3,25.73"),
                     10);
    assert_int_equal(occurrences(file, ",24,7,2\n"), 10);
    assert_int_equal(occurrences(file, ",b,1,"), 1);
}

TEST(gltf_is_in_metres_and_in_the_axes_that_an_importer_undoes) {
    const struct {
        const char *axes, *translation;
        orb_importer importer;
    } cases[] = {{"unity", "[1,2,-3]", ORB_IMPORTER_NONE},
                 {"unity", "[-1,2,3]", ORB_IMPORTER_UNITY},
                 {"unreal", "[1,3,2]", ORB_IMPORTER_UNREAL}};
    for (size_t i = 0; i < 3; i++) {
        char text[200];
        snprintf(text, sizeof text,
                 "{'axes': '%s', 'metres_per_unit': 0.01, 'nodes': [{'position': [100, 200, 300], "
                 "'components': [{'type': 'camera'}]}]}",
                 cases[i].axes);
        orb_bake_def def = orb_bake_defaults();
        def.importer = cases[i].importer;
        const capture *file = baked_with(text, "gltf", def);
        assert_int_equal(occurrences(file, cases[i].translation), 1);
        assert_int_equal(occurrences(file, "\"zfar\":10}"), 1);
    }
}

TEST(gltf_animates_clip_planes_and_aspect_and_closes_a_loop) {
    orb_bake_def def = orb_bake_defaults();
    def.fps = 10;
    const capture *file =
        baked_with(FILM("'loop': true, ", ", 'near_clip': 1, 'far_clip': 'infinity', 'aspect': 2"),
                   "gltf", def);
    assert_int_equal(occurrences(file, "/cameras/0/perspective/"), 4);
    assert_int_equal(occurrences(file, "\"max\":[2]"), 1);
    assert_non_null(strstr(warning, "before 4.2"));
}

TEST(the_script_sets_a_frame_rate_only_if_the_bake_was_given_one) {
    assert_int_equal(occurrences(baked(FILM("", ""), "py"), "SETS_FPS = True"), 1);
    assert_int_equal(occurrences(baked_with(FILM("'fps': 60, ", ""), "py", orb_bake_defaults()),
                                 "SETS_FPS = False"),
                     1);
    assert_int_equal(
        occurrences(baked_with(FILM("", ""), "py", orb_bake_defaults()), "SETS_FPS = False"), 1);
}

TEST(a_size_reaches_damped_framing_from_the_first_frame) {
    const capture *file = baked(
        "{'duration': 1, 'nodes': [{'name': 'p', 'bounds': {'min': [-1, 0, 0], 'max': [1, 0, 0]}}, "
        "{'position': [0, 0, 1], 'components': [{'type': 'camera'}, {'type': 'framing', 'target': "
        "'p', 'halflife': 1}]}]}",
        "chan");
    const double slope = 0.9 * tan((double)degrees(25)) * width / height;
    double row[8];
    read_numbers(file->bytes, row, 8);
    assert_near(row[3], sqrt(1 + slope * slope) / slope, 1e-5);
    orb_bake_def half = portrait();
    half.height = 0;
    assert_int_equal(orb_table_check(orb_bake_table(), &half, NULL), ORB_ERROR_OUT_OF_RANGE);
}

TEST(the_picture_shows_subjects_with_labels_apart_and_findings) {
    const capture *file = baked_with(
        "{'duration': 2, 'nodes': [{'name': '<one>', 'bounds': {'min': [-1, -1, -1], 'max': [1, 1, "
        "1]}}, "
        "{'name': 'two'}, {'name': 'three'}, {'name': 'four'}, {'name': 'behind', 'position': [0, "
        "0, "
        "20]}, {'position': [0, 0, 9], 'components': [{'type': 'camera', 'far_clip': {'keys': [[1, "
        "50], [1, 5]]}}, {'type': 'look-at', 'target': 'two'}]}], 'obstacles': [{'center': [2, 0, "
        "4], "
        "'radius': 1}, {'min': [-3, 0, 0], 'max': [-2, 1, 9]}]}",
        "svg", orb_bake_defaults());
    assert_int_equal(occurrences(file, "class=\"still\""), 5);
    assert_int_equal(occurrences(file, "class=\"horizon\""), 5);
    assert_int_equal(occurrences(file, ">&lt;one&gt;<"), 2);
    assert_int_equal(occurrences(file, ">behind<"), 0);
    assert_int_equal(occurrences(file, ">clipped<"), 1);
    // The four labels share a column, so they must be a line apart.
    double heights[4];
    const char *text = strstr(file->bytes, "class=\"still\"");
    for (size_t i = 0; i < 4; i++) {
        text = read_numbers(strstr(strstr(text, "<text"), "y=\"") + 3, &heights[i], 1);
        for (size_t other = 0; other < i; other++) {
            assert_at_least(fabs(heights[i] - heights[other]), 13.9);
        }
    }
}

RUN_TESTS(cmocka_unit_test(chan_turns_about_z_then_x_then_y_and_never_spins),
          cmocka_unit_test(a_nerfstudio_path_has_no_end_frame),
          cmocka_unit_test(nerf_transforms_have_one_lens_only_if_it_never_changes),
          cmocka_unit_test(colmap_poses_go_from_the_world_to_the_camera),
          cmocka_unit_test(colmap_has_a_cloud_of_points_that_the_camera_sees),
          cmocka_unit_test(every_format_adds_the_origin_without_rounding),
          cmocka_unit_test(usd_keeps_the_unit_and_measures_the_lens_in_tenths_of_it),
          cmocka_unit_test(the_full_csv_appends_the_cut_and_the_lens),
          cmocka_unit_test(gltf_is_in_metres_and_in_the_axes_that_an_importer_undoes),
          cmocka_unit_test(gltf_animates_clip_planes_and_aspect_and_closes_a_loop),
          cmocka_unit_test(the_script_sets_a_frame_rate_only_if_the_bake_was_given_one),
          cmocka_unit_test(a_size_reaches_damped_framing_from_the_first_frame),
          cmocka_unit_test(the_picture_shows_subjects_with_labels_apart_and_findings))
