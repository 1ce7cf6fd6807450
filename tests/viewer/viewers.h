// The scene that the viewer's tests share.
#ifndef TESTS_VIEWER_VIEWERS_H
#define TESTS_VIEWER_VIEWERS_H

#include "support/check.h"

#include <orbital/viewer.h>

#define FRAME (1.0F / 60)

static inline orb_vec2 vec2(double x, double y) { return (orb_vec2){(float)x, (float)y}; }

// A point that is given in glTF's axes, in a def's.
static inline orb_vec3 scene_point(const orb_viewer_def *def, double x, double y, double z) {
    const orb_axes gltf = orb_axes_gltf();
    return orb_axes_convert_point(vec3(x, y, z), &gltf, &def->orbit.axes);
}

static inline orb_viewer_def scene(int preset) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.axes = orb_axes_from_preset((orb_axes_preset)preset);
    def.orbit.yaw = 0.7;
    def.orbit.pitch = 0.6F;
    def.orbit.distance = 10;
    def.pivot = scene_point(&def, 1, 2, 3);
    return def;
}

static inline orb_view step(orb_viewer *viewer, float dt) {
    orb_view view;
    assert_ok(orb_viewer_step(viewer, dt, &view, NULL));
    return view;
}

static inline orb_view start(orb_viewer *viewer, const orb_viewer_def *def) {
    assert_ok(orb_viewer_init(viewer, def));
    assert_ok(orb_viewer_set_viewport(viewer, 1920, 1080));
    return step(viewer, 0);
}

static inline orb_view settle(orb_viewer *viewer) {
    for (int i = 0; i < 1000 && !orb_viewer_at_rest(viewer); ++i) {
        step(viewer, FRAME);
    }
    assert_true(orb_viewer_at_rest(viewer));
    return orb_viewer_get_view(viewer);
}

static inline orb_vec2 screen_of(const orb_view *view, orb_vec3 point, const orb_viewer_def *def) {
    orb_vec2 screen;
    assert_ok(orb_view_to_screen(view, point, &def->orbit.axes, &screen, NULL));
    return screen;
}

// At 1920 by 1080.
static inline float pixels_between(orb_vec2 a, orb_vec2 b) {
    return hypotf((a.x - b.x) * 960, (a.y - b.y) * 540);
}

#define assert_under_cursor(view, point, def, cursor)                                              \
    assert_at_most(pixels_between(screen_of(&(view), point, &(def)), cursor), 0.1)

#define assert_pose_near(actual, expected, tolerance)                                              \
    do {                                                                                           \
        assert_vec3_near((actual).pose.position, (expected).pose.position, tolerance);             \
        assert_rotation_near((actual).pose.rotation, (expected).pose.rotation, tolerance);         \
    } while (0)

#endif
