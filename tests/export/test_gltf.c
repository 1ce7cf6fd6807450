#include "capture.h"

#include <jansson.h>

// The GLB last read. Its tracks are the time, position, rotation, and then the lens.
static struct {
    const capture *file;
    json_t *json;
    const char *buffer;
    size_t keys;
} glb;

static size_t number_at(const char *list, size_t index, const char *key) {
    const json_t *item = json_array_get(json_object_get(glb.json, list), index);
    assert_non_null(item);
    return (size_t)json_integer_value(json_object_get(item, key));
}

static void read_glb(orb_clip clip, frame_maker *make) {
    glb.file = written(ORB_EXPORT_GLB, clip, make);
    uint32_t header[5];
    memcpy(header, glb.file->bytes, sizeof header);
    assert_int_equal(header[2], glb.file->size);
    json_decref(glb.json);
    glb.json = json_loadb(glb.file->bytes + sizeof header, header[3], 0, NULL);
    assert_non_null(glb.json);
    glb.buffer = glb.file->bytes + sizeof header + header[3] + 8;
    glb.keys = number_at("accessors", 0, "count");
}

static void read_key(size_t track, size_t key, void *value, size_t size) {
    memcpy(value, glb.buffer + number_at("bufferViews", track, "byteOffset") + key * size, size);
}

static float float_key(size_t track, size_t key) {
    float value;
    read_key(track, key, &value, sizeof value);
    return value;
}

static orb_pose pose_key(size_t key) {
    orb_pose pose;
    read_key(1, key, &pose.position, sizeof pose.position);
    read_key(2, key, &pose.rotation, sizeof pose.rotation);
    return pose;
}

static void assert_keys_rise_in_one_hemisphere(void) {
    for (size_t key = 1; key < glb.keys; key++) {
        const orb_quat a = pose_key(key - 1).rotation;
        const orb_quat b = pose_key(key).rotation;
        assert_true(float_key(0, key) > float_key(0, key - 1));
        assert_at_least(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w, 0);
    }
}

// As a viewer would play it.
static double x_at(double time) {
    size_t key = 1;
    while (key + 1 < glb.keys && float_key(0, key) < time) {
        key++;
    }
    const double from = float_key(0, key - 1);
    const double share = fmin(fmax((time - from) / (float_key(0, key) - from), 0), 1);
    return pose_key(key - 1).position.x * (1 - share) + pose_key(key).position.x * share;
}

TEST(a_quarter_frame_from_any_frame_shows_one_shot) {
    const double rates[] = {24, 50000, 0.001};
    for (size_t i = 0; i < 3; i++) {
        read_glb(clip_of(40 / rates[i], rates[i]), strobe);
        assert_keys_rise_in_one_hemisphere();
        for (int frame = 0; frame <= 40; frame++) {
            assert_near(x_at((frame - 0.25) / rates[i]), frame, 1e-5);
            assert_near(x_at((frame + 0.25) / rates[i]), frame, 1e-5);
        }
    }
}

TEST(a_cut_is_two_keys_that_blender_does_not_merge) {
    for (int fps = 12; fps <= 240; fps += 12) {
        read_glb(clip_of(1.0 / fps, fps), strobe);
        assert_int_equal(glb.keys, 4);
        assert_near((float_key(0, 1) + float_key(0, 2)) * (float)fps, 1, 1e-6);
        assert_at_least((float_key(0, 2) - float_key(0, 1)) * (float)fps, 0.019);
        assert_at_most((float_key(0, 2) - float_key(0, 1)) * (float)fps, 0.25);
    }
}

// Here a float's steps are 1/64 s, longer than a frame.
static void two_days_in(const orb_clip *clip, size_t index, orb_clip_frame *frame) {
    strobe(clip, index, frame);
    frame->cut = index % 7 == 0;
    frame->time += 160000;
}

TEST(times_rise_and_do_not_drift_where_floats_run_out) {
    read_glb(clip_of(2, 100), two_days_in);
    assert_keys_rise_in_one_hemisphere();
    assert_near(float_key(0, glb.keys - 1), 160002, 1.0 / 64);
    assert_near(pose_key(glb.keys - 1).position.x, 200, 0);
}

TEST(two_turns_in_any_axes_come_out_in_gltf_axes) {
    const orb_clip reference = clip_of(2, 30);
    for (int preset = 0; preset < preset_count; preset++) {
        orb_clip clip = reference;
        clip.axes = orb_axes_from_preset((orb_axes_preset)preset);
        read_glb(clip, turntable);
        assert_keys_rise_in_one_hemisphere();
        const orb_vec3 back = orb_vec3_cross(clip.axes.right, clip.axes.up);
        assert_int_equal(glb.file->warning != NULL, orb_vec3_dot(back, clip.axes.forward) > 0);
        assert_null(json_object_get(glb.json, "extensionsUsed"));
        assert_int_equal(glb.keys, 61);
        for (size_t key = 0; key < glb.keys; key++) {
            const orb_view view = orbit_view(&reference, (double)key * ORB_PI / 15, 0.3, 5);
            assert_vec3_near(pose_key(key).position, view.pose.position, 1e-5);
            assert_rotation_near(pose_key(key).rotation, view.pose.rotation, 1e-5);
        }
    }
}

TEST(a_zoom_uses_an_optional_extension_and_warns) {
    read_glb(clip_of(10, 24), film);
    assert_near(float_key(3, 0), degrees(50), 0);
    assert_near(float_key(3, glb.keys - 1), degrees(18), 0);
    const json_t *used = json_array_get(json_object_get(glb.json, "extensionsUsed"), 0);
    assert_string_equal(json_string_value(used), "KHR_animation_pointer");
    assert_null(json_object_get(glb.json, "extensionsRequired"));
    assert_non_null(strstr(glb.file->warning, ".py"));
}

TEST(orthographic_frames_keep_the_size_of_their_subject) {
    read_glb(clip_of(2, 30), orthographic_zoom);
    assert_near(float_key(3, 60), 6 * 16.0 / 9, 1e-5);
    assert_near(float_key(4, 60), 6, 0);
    read_glb(clip_of(2, 30), both_projections);
    assert_near(float_key(3, 60), 2 * atan(6.0 / 5), 1e-6);
    assert_non_null(strstr(glb.file->warning, "one projection"));
}

TEST(names_stay_text) {
    for (size_t i = 0; i < awkward_count; i++) {
        orb_clip clip = clip_of(0, 1);
        clip.title = awkward_names[i];
        read_glb(clip, turntable);
        const json_t *node = json_array_get(json_object_get(glb.json, "nodes"), 0);
        const char *mended = "bad\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD\x01";
        assert_string_equal(json_string_value(json_object_get(node, "name")),
                            i + 1 < awkward_count ? awkward_names[i] : mended);
    }
}

RUN_TESTS(cmocka_unit_test(a_quarter_frame_from_any_frame_shows_one_shot),
          cmocka_unit_test(a_cut_is_two_keys_that_blender_does_not_merge),
          cmocka_unit_test(times_rise_and_do_not_drift_where_floats_run_out),
          cmocka_unit_test(two_turns_in_any_axes_come_out_in_gltf_axes),
          cmocka_unit_test(a_zoom_uses_an_optional_extension_and_warns),
          cmocka_unit_test(orthographic_frames_keep_the_size_of_their_subject),
          cmocka_unit_test(names_stay_text))
