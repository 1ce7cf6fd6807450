// What the writers make of awkward scenes: obstacles all round, odd axes, long names, bad lenses.
#include "capture.h"

#include "math/scalar.h"

#include <stdio.h>

// The circles and boxes that are drawn as obstacles in the view from above.
static size_t obstacles_drawn(orb_volume obstacle, size_t copies) {
    static orb_volume obstacles[5000];
    for (size_t i = 0; i < copies; ++i) {
        obstacles[i] = obstacle;
    }
    orb_clip clip = clip_of(1, 30);
    clip.obstacles = obstacles;
    clip.obstacle_count = copies;
    const char *at = strstr(written(ORB_EXPORT_SVG, clip, turntable)->bytes, "class=\"obstacles\"");
    assert_non_null(at);
    size_t count = 0;
    for (; strncmp(at, "</g>", 4) != 0; ++at) {
        count += strncmp(at, "<circle", 7) == 0 || strncmp(at, "<rect", 5) == 0;
    }
    return count;
}

TEST(obstacles_are_drawn_unless_out_of_view_or_under_all_of_it) {
    const orb_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    const orb_volume floor = {.min = {-999, -1, -999}, .max = {999, 0, 999}};
    for (size_t i = 0; i < ORB_COUNT(sides); ++i) {
        const orb_vec3 near = orb_vec3_scale(sides[i], 3);
        const orb_vec3 far = orb_vec3_scale(sides[i], 1000);
        assert_int_equal(obstacles_drawn((orb_volume){.center = near, .radius = 1}, 1), 1);
        assert_int_equal(obstacles_drawn((orb_volume){.center = far, .radius = 1}, 1), 0);
        const orb_volume ledge = {.min = orb_vec3_add(floor.min, far),
                                  .max = orb_vec3_add(floor.max, far)};
        assert_int_equal(obstacles_drawn(ledge, 1), 1);
    }
    assert_int_equal(obstacles_drawn(floor, 1), 0);
    assert_in_range(obstacles_drawn((orb_volume){.radius = 1}, 5000), 10, 4999);
}

TEST(captions_name_the_clips_own_axes) {
    orb_clip clip = clip_of(1, 30);
    clip.axes = (orb_axes){{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, -1}};
    const capture *file = written(ORB_EXPORT_SVG, clip, turntable);
    assert_int_equal(occurrences(file, ">-X &#8594;"), 2);
    assert_int_equal(occurrences(file, " -Y &#8593;"), 1);
    assert_int_equal(occurrences(file, " +Z &#8593;"), 1);
    clip.axes = random_axes(&(random_state){1});
    file = written(ORB_EXPORT_SVG, clip, turntable);
    assert_int_equal(occurrences(file, ">right &#8594;"), 2);
    assert_int_equal(occurrences(file, " up &#8593;"), 1);
    assert_int_equal(occurrences(file, " forward &#8593;"), 1);
}

static void flat_dolly(const orb_clip *clip, size_t index, orb_clip_frame *frame) {
    frame->view = orbit_view(clip, 0, 0, 2 + (double)index);
    frame->view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    frame->view.pivot.valid = index % 10 > 4;
    frame->camera = -1;
    frame->blending = true;
}

TEST(the_side_view_lies_along_the_path_and_the_straight_line_is_optional) {
    orb_clip clip = clip_of(1, 30);
    for (size_t shown = 0; shown < 2; ++shown) {
        clip.show_straight_line = shown;
        const capture *file = written(ORB_EXPORT_SVG, clip, flat_dolly);
        assert_int_equal(occurrences(file, ">-Z &#8594;"), 1);
        assert_int_equal(occurrences(file, "class=\"straight\""), 2 * shown);
    }
}

TEST(a_single_frame_with_no_title_is_written_whole) {
    orb_clip clip = clip_of(0, 30);
    for (int empty = 0; empty < 2; ++empty) {
        clip.title = empty ? "" : NULL;
        const capture *file = written(ORB_EXPORT_SVG, clip, turntable);
        assert_int_equal(occurrences(file, "nan") + occurrences(file, "inf"), 0);
        assert_non_null(strstr(written(ORB_EXPORT_GLTF, clip, turntable)->bytes, "\"Camera\""));
    }
}

TEST(titles_are_escaped_cleaned_and_shortened) {
    char title[600];
    snprintf(title, sizeof title,
             "a&b\x1B\xEF\xBF\xBE\xEF\xBF\xBF"
             "c\xC0\x80\xF4\x90\x80\x80\xF5\x80\x80\x80%0500d",
             0);
    orb_clip clip = clip_of(1, 2);
    clip.title = title;
    clip.camera_names = &clip.title;
    clip.camera_count = 1;
    const capture *file = written(ORB_EXPORT_SVG, clip, turntable);
    assert_non_null(strstr(file->bytes, "a&amp;b   c"));
    assert_non_null(strstr(file->bytes, "0&#8230;"));
    assert_null(strpbrk(file->bytes, "\xC0\xF4\xF5"));
    assert_non_null(strstr(written(ORB_EXPORT_GLTF, clip, turntable)->bytes, "a&b\\u001"));
}

TEST(a_clip_with_one_thing_wrong_is_refused) {
    static capture file;
    const orb_volume obstacles[] = {{.min.x = NAN}, {.max.y = INFINITY}, {.radius = NAN}};
    orb_export *writer = NULL;
    orb_clip clip = clip_of(1, 0);
    assert_int_equal(orb_export_open(ORB_EXPORT_SVG, &clip, capture_into(&file), NULL, &writer),
                     ORB_ERROR_OUT_OF_RANGE);
    clip = clip_of(1, 30);
    clip.obstacle_count = 1;
    for (size_t i = 0; i < ORB_COUNT(obstacles); ++i) {
        clip.obstacles = &obstacles[i];
        assert_int_equal(orb_export_open(ORB_EXPORT_SVG, &clip, capture_into(&file), NULL, &writer),
                         ORB_ERROR_NOT_FINITE);
    }
    assert_null(writer);
}

TEST(a_frame_with_one_number_wrong_is_refused) {
    const struct {
        size_t offset;
        float out_of_range;
    } fields[] = {{offsetof(orb_view, lens.fov), 4},
                  {offsetof(orb_view, lens.aspect), 0},
                  {offsetof(orb_view, lens.near_clip), 5000},
                  {offsetof(orb_view, lens.far_clip), 0},
                  {offsetof(orb_view, pose.rotation.w), 0}};
    static capture file;
    const orb_clip clip = clip_of(0, 30);
    orb_export *writer = NULL;
    assert_ok(orb_export_open(ORB_EXPORT_GLTF, &clip, capture_into(&file), NULL, &writer));
    const orb_clip_frame sound = {.view = orb_view_defaults()};
    for (size_t i = 0; i < ORB_COUNT(fields); ++i) {
        orb_clip_frame frame = sound;
        memcpy((char *)&frame.view + fields[i].offset, &fields[i].out_of_range, sizeof(float));
        assert_int_equal(orb_export_frame(writer, &frame), ORB_ERROR_OUT_OF_RANGE);
        memcpy((char *)&frame.view + fields[i].offset, &(float){NAN}, sizeof(float));
        assert_int_equal(orb_export_frame(writer, &frame), ORB_ERROR_NOT_FINITE);
    }
    orb_clip_frame frames[] = {sound, sound, sound};
    frames[0].time = NAN;
    frames[1].view.lens.ortho_height = NAN;
    frames[2].view.pivot = (orb_pivot){{NAN, 0, 0}, true};
    for (size_t i = 0; i < ORB_COUNT(frames); ++i) {
        assert_int_equal(orb_export_frame(writer, &frames[i]), ORB_ERROR_NOT_FINITE);
    }
    assert_ok(orb_export_frame(writer, &sound));
    assert_ok(orb_export_finish(writer));
    assert_int_equal(orb_export_finish(writer), ORB_ERROR_OUT_OF_RANGE);
    orb_export_destroy(writer);
}

RUN_TESTS(cmocka_unit_test(obstacles_are_drawn_unless_out_of_view_or_under_all_of_it),
          cmocka_unit_test(captions_name_the_clips_own_axes),
          cmocka_unit_test(the_side_view_lies_along_the_path_and_the_straight_line_is_optional),
          cmocka_unit_test(a_single_frame_with_no_title_is_written_whole),
          cmocka_unit_test(titles_are_escaped_cleaned_and_shortened),
          cmocka_unit_test(a_clip_with_one_thing_wrong_is_refused),
          cmocka_unit_test(a_frame_with_one_number_wrong_is_refused))
