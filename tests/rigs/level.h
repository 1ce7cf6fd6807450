// A scene that is written in glTF's axes and in metres, and built in any axes and at any scale.
#ifndef TESTS_RIGS_LEVEL_H
#define TESTS_RIGS_LEVEL_H

#include "math/box.h"
#include "support/check.h"

#include <orbital/orbital.h>

typedef struct level {
    orb_axes axes;
    float scale;
} level;

static inline void in_every_level(void (*check)(const level *l)) {
    const orb_enum *presets = orb_axes_preset_enum();
    assert_at_least(presets->count, 5);
    for (size_t i = 0; i < 2 * presets->count; ++i) {
        const orb_axes axes = orb_axes_from_preset((orb_axes_preset)presets->items[i / 2].value);
        check(&(level){axes, i % 2 ? 1000.0F : 1.0F});
    }
}

// Defines a test whose body is given a level `l`, for each preset at two scales.
#define LEVEL_TEST(name)                                                                           \
    static void name##_in(const level *l);                                                         \
    TEST(name) { in_every_level(name##_in); }                                                      \
    static void name##_in(const level *l)

static inline orb_vec3 at(const level *l, double x, double y, double z) {
    const orb_axes gltf = orb_axes_gltf();
    return orb_axes_convert_point(vec3(x * l->scale, y * l->scale, z * l->scale), &gltf, &l->axes);
}

static inline orb_vec3 as_written(const level *l, orb_vec3 point) {
    const orb_axes gltf = orb_axes_gltf();
    return orb_vec3_scale(orb_axes_convert_point(point, &l->axes, &gltf), 1 / l->scale);
}

static inline orb_box box_at(const level *l, orb_vec3 a, orb_vec3 b) {
    const orb_vec3 corner = at(l, a.x, a.y, a.z);
    return box_including((orb_box){corner, corner}, at(l, b.x, b.y, b.z));
}

static inline orb_pose standing_at(orb_vec3 position) { return (orb_pose){position, {0, 0, 0, 1}}; }

// At the origin and facing forward. An orthographic one shows 20 by 11.25.
static inline orb_view level_view(const level *l, orb_projection projection, double pitch) {
    orb_view view = orb_view_defaults();
    view.pose.rotation = orb_rotation_from_angles(0, degrees(pitch), 0, &l->axes);
    view.lens.projection = projection;
    view.lens.ortho_height = 11.25F * l->scale;
    view.lens.near_clip *= l->scale;
    view.lens.far_clip *= l->scale;
    return view;
}

static inline orb_vec2 on_screen(const level *l, const orb_view *view, orb_vec3 point) {
    orb_vec2 screen = {NAN, NAN};
    assert_ok(orb_view_to_screen(view, point, &l->axes, &screen, NULL));
    return screen;
}

// A run through corners that lie a third of a second apart, so that each frame rate lands on them.
static inline orb_vec3 along_corners(const level *l, const orb_vec3 *corners, int count, int frame,
                                     int fps) {
    const int leg = frame / (fps / 3);
    const orb_vec3 a = corners[leg < count ? leg : count - 1];
    const orb_vec3 b = corners[leg + 1 < count ? leg + 1 : count - 1];
    const double t = (double)(frame % (fps / 3)) * 3 / fps;
    return at(l, a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
}

#endif
