#include "capture.h"

#include "export/svg.h"
#include "support/allocator.h"

static size_t frames_in(double duration, double fps) {
    const orb_clip clip = clip_of(duration, fps);
    return orb_clip_frame_count(&clip);
}

TEST(frames_include_both_ends) {
    assert_int_equal(frames_in(1, 60), 61);
    assert_int_equal(frames_in(0, 60), 1);
    assert_int_equal(frames_in(1e-9, 60), 2);
    assert_int_equal(frames_in(1.1, 50), 56); // the product is 55.00000000000001
    assert_int_equal(frames_in(0.1F, 60), 7);
    const orb_clip uneven = clip_of(1.1, 4);
    assert_int_equal(orb_clip_frame_count(&uneven), 6);
    assert_near(orb_clip_frame_time(&uneven, 4), 1, 0);
    assert_near(orb_clip_frame_time(&uneven, 5), 1.1, 0);
}

TEST(endless_and_impossible_clips_have_no_frames) {
    assert_int_equal(frames_in(9999999, 1), ORB_BAKE_MAX_FRAMES);
    assert_int_equal(frames_in(1e7, 1) + frames_in(1e300, 1e300) + frames_in(NAN, 1), 0);
    assert_int_equal(frames_in(-1, 60) + frames_in(1, 0), 0);
}

TEST(names_stay_text_in_csv) {
    const capture *csv = written(ORB_EXPORT_CSV, clip_of(5, 1), strobe);
    assert_int_equal(occurrences(csv, "fov,camera\n0,0,0,0,0,0,0,1,50,\"'=1+1\"\n"), 1);
    assert_int_equal(occurrences(csv, ",\"a,\"\"b\"\"\"\n"), 1);
    assert_int_equal(occurrences(csv, ",\"two\nlines\\\"\"\"\"\"\"\"\n"), 1);
    assert_int_equal(occurrences(csv, awkward_names[4]), 1);
    assert_int_equal(occurrences(csv, "\xFF") + occurrences(csv, "\xED"), 0);
}

TEST(names_stay_text_in_the_picture_and_the_script) {
    const capture *svg = written(ORB_EXPORT_SVG, clip_of(5, 1), strobe);
    assert_int_equal(occurrences(svg, "&lt;/text&gt;&lt;script&gt;"), 1);
    assert_int_equal(occurrences(svg, "</title>"), 1);
    assert_int_equal(occurrences(svg, "<script") + occurrences(svg, "\x01"), 0);
    const capture *script = written(ORB_EXPORT_BLENDER, clip_of(5, 1), strobe);
    assert_int_equal(occurrences(script, " \"two\\u000alines\\\\\\\"\\\"\\\"\",\n"), 1);
}

TEST(csv_gives_the_field_of_view_as_it_was_typed) {
    const capture *csv = written(ORB_EXPORT_CSV, clip_of(6, 1), film);
    assert_int_equal(occurrences(csv, ",30,") + occurrences(csv, ",26,") + occurrences(csv, ",18,"),
                     3);
}

TEST(the_picture_marks_cuts_and_colours_each_camera) {
    orb_clip clip = clip_of(10, 2000);
    clip.obstacles = &(orb_volume){.radius = 1};
    clip.obstacle_count = 1;
    const capture *svg = written(ORB_EXPORT_SVG, clip, film);
    assert_int_equal(occurrences(svg, "class=\"path\""), 3 * 2);
    assert_int_equal(occurrences(svg, "class=\"speed\""), 3);
    // Both ends in both views, the strip, and the legend.
    assert_int_equal(occurrences(svg, "class=\"cut\""), 2 * 2 + 1 + 1);
    assert_int_equal(occurrences(svg, "class=\"obstacles\" " SVG_OBSTACLE_STYLE ">\n<circle cx="),
                     2);
}

TEST(the_picture_stays_small) {
    assert_at_most(written(ORB_EXPORT_SVG, clip_of(1000, 100), turntable)->size, 100000);
    assert_at_most(written(ORB_EXPORT_SVG, clip_of(1000, 100), strobe)->size, 200000);
}

static capture file;

static size_t peak_memory(orb_export_format format, double duration) {
    memory_count count = {0};
    const orb_allocator allocator = counting_allocator(&count);
    const orb_clip clip = clip_of(duration, 60);
    assert_ok(write_clip(format, &clip, turntable, capture_into(&file), &allocator, &file.warning));
    return count.peak;
}

TEST(only_gltf_takes_more_memory_for_more_frames) {
    assert_int_equal(peak_memory(ORB_EXPORT_CSV, 1), peak_memory(ORB_EXPORT_CSV, 100));
    assert_int_equal(peak_memory(ORB_EXPORT_SVG, 1), peak_memory(ORB_EXPORT_SVG, 100));
    assert_int_equal(peak_memory(ORB_EXPORT_BLENDER, 1), peak_memory(ORB_EXPORT_BLENDER, 100));
}

TEST(any_failed_allocation_or_write_is_an_error_that_leaks_nothing) {
    const orb_clip clip = clip_of(30, 60);
    for (orb_export_format format = 0; format <= ORB_EXPORT_CHAN; format++) {
        memory_count count = {0};
        const orb_allocator allocator = counting_allocator(&count);
        const orb_sink sink = capture_into(&file);
        assert_ok(write_clip(format, &clip, strobe, sink, &allocator, &file.warning));
        const size_t size = file.size;
        for (size_t call = count.calls; call > 0; call--) {
            count = (memory_count){.fail_at = call};
            assert_int_equal(write_clip(format, &clip, strobe, sink, &allocator, &file.warning),
                             ORB_ERROR_OUT_OF_MEMORY);
            assert_int_equal(count.bytes, 0);
        }
        for (size_t half = 0; half <= 2; half++) {
            count = (memory_count){0};
            file.size = 0;
            file.room = (size - 1) * half / 2;
            assert_int_equal(write_clip(format, &clip, strobe, sink, &allocator, &file.warning),
                             ORB_ERROR_IO);
            assert_int_equal(count.bytes, 0);
        }
    }
}

TEST(a_bad_frame_is_refused_and_the_next_carries_on) {
    const orb_clip clip = clip_of(1, 1);
    orb_export *writer = NULL;
    assert_ok(orb_export_open(ORB_EXPORT_CSV, &clip, capture_into(&file), NULL, &writer));
    orb_clip_frame good = {.view = orbit_view(&clip, 0, 0, 5), .camera = -1};
    orb_clip_frame bad[] = {good, good, good};
    bad[0].view.pose.position.y = NAN;
    bad[1].camera = awkward_count;
    bad[2].view.lens.fov = 0;
    assert_int_equal(orb_export_frame(writer, &bad[0]), ORB_ERROR_NOT_FINITE);
    assert_int_equal(orb_export_frame(writer, &bad[1]), ORB_ERROR_NOT_FOUND);
    assert_int_equal(orb_export_frame(writer, &bad[2]), ORB_ERROR_OUT_OF_RANGE);
    assert_ok(orb_export_frame(writer, &good));
    assert_int_equal(orb_export_frame(writer, &good), ORB_ERROR_OUT_OF_RANGE);
    assert_int_equal(orb_export_finish(writer), ORB_ERROR_OUT_OF_RANGE);
    good.time = 1;
    assert_ok(orb_export_frame(writer, &good));
    assert_int_equal(orb_export_frame(writer, &good), ORB_ERROR_FULL);
    assert_ok(orb_export_finish(writer));
    assert_int_equal(occurrences(&file, ",0,1,5,0,0,0,1,50,\n"), 2);
    orb_export_destroy(writer);
}

RUN_TESTS(cmocka_unit_test(frames_include_both_ends),
          cmocka_unit_test(endless_and_impossible_clips_have_no_frames),
          cmocka_unit_test(names_stay_text_in_csv),
          cmocka_unit_test(names_stay_text_in_the_picture_and_the_script),
          cmocka_unit_test(csv_gives_the_field_of_view_as_it_was_typed),
          cmocka_unit_test(the_picture_marks_cuts_and_colours_each_camera),
          cmocka_unit_test(the_picture_stays_small),
          cmocka_unit_test(only_gltf_takes_more_memory_for_more_frames),
          cmocka_unit_test(any_failed_allocation_or_write_is_an_error_that_leaks_nothing),
          cmocka_unit_test(a_bad_frame_is_refused_and_the_next_carries_on))
