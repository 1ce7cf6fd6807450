// Writes shot files of ordinary cameras, under any axes. The cameras are named c0, c1 and so on.
#ifndef TESTS_PICTURE_SCENES_H
#define TESTS_PICTURE_SCENES_H

#include "eye.h"
#include "shot/shots.h"

enum { most_cameras = 3 };

typedef struct scene {
    char text[1 << 14];
    size_t length;
    orb_axes axes;
    random_state *random;
    double variety;                   // 0 for the usual settings, up to 1 for any
    const char *pivots[most_cameras]; // the node that each camera travels around, if any
    const char *framed[most_cameras]; // the node that it must never lose, if any
    triple path[128];                 // of the subjects
    int path_length;
    triple low, high; // of a pillar, if there is one
    bool has_pillar;
    bool glides; // by its rule
    bool sleeps; // each camera, while it is off screen
} scene;

__attribute__((format(printf, 2, 3))) static inline void write_text(scene *s, const char *format,
                                                                    ...) {
    va_list values;
    va_start(values, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    s->length += (size_t)vsnprintf(s->text + s->length, sizeof s->text - s->length, format, values);
    va_end(values);
    assert_true(s->length < sizeof s->text);
}

static inline void write_point(scene *s, const char *before, triple p, const char *after) {
    const orb_vec3 r = s->axes.right, u = s->axes.up, f = s->axes.forward;
    write_text(s, "%s[%.4f, %.4f, %.4f]%s", before, p.right * r.x + p.up * u.x + p.forward * f.x,
               p.right * r.y + p.up * u.y + p.forward * f.y,
               p.right * r.z + p.up * u.z + p.forward * f.z, after);
}

static inline double drawn(scene *s, double low, double high) {
    return random_between(s->random, (float)low, (float)high);
}

static inline double varied(scene *s, double usual, double low, double high) {
    return usual + s->variety * (drawn(s, low, high) - usual);
}

static inline void write_number(scene *s, const char *key, double number) {
    write_text(s, ", '%s': %.4f", key, number);
}

// One draw to a statement, so that every compiler draws them in the same order.
static inline triple varied_point(scene *s, triple usual, triple low, triple high) {
    usual.right = varied(s, usual.right, low.right, high.right);
    usual.up = varied(s, usual.up, low.up, high.up);
    usual.forward = varied(s, usual.forward, low.forward, high.forward);
    return usual;
}

static inline void begin_scene(scene *s, orb_axes_preset preset, random_state *random,
                               double variety) {
    *s = (scene){.axes = orb_axes_from_preset(preset), .random = random, .variety = variety};
    write_text(s, "{'axes': '%s', 'nodes': [{'name': 'nothing'}",
               orb_enum_name(orb_axes_preset_enum(), (int32_t)preset));
}

// ---- Subjects ----

typedef enum gait { gait_still, gait_walks, gait_turns, gait_falls, gait_teleports, gaits } gait;

// The node stands at the height of its chest, and lasts for five seconds.
static inline void write_subject(scene *s, const char *name, triple start, gait way) {
    const double heading = drawn(s, -180, 180);
    const double speed = way == gait_still ? 0 : varied(s, 1.5, 0.5, 5);
    const double turn_rate = way == gait_turns ? drawn(s, -60, 60) : 0;
    const int jump_key = way == gait_teleports ? (int)drawn(s, 10, 30) : -1;
    const double jump_turn = way == gait_teleports ? drawn(s, -180, 180) : 0;
    const double interval = 0.1;
    write_text(s, ",\n{'name': '%s', 'position': {'keys': [", name);
    for (int key = 0; key <= 50; ++key) {
        const double time = key * interval;
        const double now = heading + turn_rate * time + (key >= jump_key ? jump_turn : 0);
        write_text(s, "%s[%.1f, ", key ? ", " : "", time);
        write_point(s, "", start, "]");
        s->path[s->path_length++] = start;
        if (key == jump_key) {
            start.right += 40;
            s->path[s->path_length++] = start;
            write_text(s, ", [%.1f, ", time);
            write_point(s, "", start, "]");
        }
        start.right -= speed * interval * sin(now * one_degree);
        start.forward += speed * interval * cos(now * one_degree);
        start.up -= way == gait_falls && time > 1 ? fmin(9.8 * (time - 1), 12) * interval : 0;
    }
    const double jump_time = jump_key > 0 ? jump_key * interval : 5;
    write_text(s,
               "]}, 'rotation': {'keys': [[0, {'heading': %.3f}], [%.1f, {'heading': %.3f}], "
               "[%.1f, {'heading': %.3f}]]}}",
               heading, jump_time, heading + turn_rate * jump_time, jump_time,
               heading + turn_rate * jump_time + jump_turn);
}

// ---- Cameras ----

typedef enum camera_kind {
    camera_orbit,
    camera_free_look,
    camera_chase,
    camera_shoulder,
    camera_first_person,
    camera_top_down,
    camera_isometric,
    camera_on_wall,
    camera_locked_off,
    everyday_cameras,
    camera_leading = everyday_cameras,
    camera_on_track,
    camera_sliding,
    camera_side_on,
    camera_racing,
    camera_on_group, // these two need a node named "foe"
    camera_lock_on,
    camera_kinds
} camera_kind;

static inline void begin_component(scene *s, const char *type, const char *target) {
    write_text(s, "}, {'type': '%s'", type);
    if (target) {
        write_text(s, ", 'target': '%s'", target);
    }
}

static inline void write_aim(scene *s, const char *subject, bool composes) {
    begin_component(s, composes ? "composer" : "look-at", subject);
    if (composes) {
        write_text(s, ", 'screen': [%.3f, ", varied(s, 0.1, -0.3, 0.3));
        write_text(s, "%.3f], 'dead_zone': 0.05, 'hard_zone': 0.5", varied(s, -0.1, -0.3, 0.3));
    } else {
        write_number(s, "halflife", fmax(varied(s, 0, -0.05, 0.05), 0));
    }
}

static inline void write_follow(scene *s, const char *subject, triple offset, double halflife) {
    begin_component(s, "follow-rig", subject);
    write_point(s, ", 'offset': ", offset, "");
    write_number(s, "halflife", halflife);
}

// Where a camera at these angles stands, from what it faces.
static inline triple stand_back(double yaw, double pitch, double distance) {
    const double level = distance * cos(pitch * one_degree);
    return (triple){level * sin(yaw * one_degree), distance * sin(pitch * one_degree),
                    -level * cos(yaw * one_degree)};
}

static inline void write_orbit(scene *s, const char *type, const char *subject, double yaw) {
    begin_component(s, type, subject);
    write_number(s, "yaw", yaw);
    write_number(s, "pitch", varied(s, 15, -10, 70));
}

// Its room is wider than any subject walks.
static inline void write_slider(scene *s, const char *subject, bool is_flat) {
    begin_component(s, "position-composer", subject);
    write_text(s, ", 'dead_zone': %.3f", varied(s, 0.1, 0, 0.3));
    write_number(s, "distance", varied(s, 10, 6, 20));
    write_number(s, "look_ahead", varied(s, 0.2, 0, 0.4));
    if (is_flat) {
        begin_component(s, "confiner", NULL);
        write_text(s, ", 'rooms': [{'min': [-120, -120, -120], 'max': [120, 120, 120]}]");
        begin_component(s, "pixel-snap", NULL);
        write_number(s, "pixels_per_unit", 64);
    }
}

static inline void write_rigs(scene *s, camera_kind kind, const char *subject, double yaw,
                              triple back) {
    switch (kind) {
    case camera_orbit:
        write_orbit(s, "orbit-rig", subject, yaw);
        write_number(s, "distance", varied(s, 5, 2, 12));
        write_aim(s, subject, false);
        break;
    case camera_free_look:
        write_orbit(s, "dynamic-orbit", subject, yaw);
        write_text(s, ", 'rings': [{'height': -0.5, 'radius': 4}, {'height': 1, 'radius': 5}, "
                      "{'height': 4, 'radius': 3}]");
        write_aim(s, subject, true);
        break;
    case camera_chase:
        write_follow(s, subject,
                     varied_point(s, (triple){0, 2, -5}, (triple){-1, 0.5, -8}, (triple){1, 3, -3}),
                     0.15);
        write_text(s, ", 'frame': 'target'");
        write_aim(s, subject, false);
        break;
    case camera_first_person:
        write_follow(
            s, subject,
            varied_point(s, (triple){0, 0.1, 0.15}, (triple){0, 0, -0.1}, (triple){0, 0.7, 0.3}),
            0);
        write_text(s, ", 'frame': 'target'");
        begin_component(s, "pan-tilt", NULL);
        write_number(s, "yaw", yaw);
        write_number(s, "pitch", varied(s, 0, -40, 40));
        break;
    case camera_top_down:
    case camera_isometric:
        write_follow(s, subject, back, varied(s, 0.1, 0, 0.1));
        break;
    case camera_leading:
        begin_component(s, "leading-follow", subject);
        write_aim(s, subject, true);
        break;
    case camera_on_track:
        begin_component(s, "track-rig", subject);
        write_point(s, ", 'points': [", (triple){-80, 4, -35}, ", ");
        write_point(s, "", (triple){0, 6, -36}, ", ");
        write_point(s, "", (triple){80, 4, -35}, "]");
        write_aim(s, subject, false);
        break;
    case camera_sliding:
    case camera_side_on:
        write_slider(s, subject, kind == camera_side_on);
        break;
    case camera_racing:
        write_follow(s, subject, (triple){0, 2, -6}, varied(s, 0.15, 0.05, 0.3));
        write_text(s, ", 'frame': 'heading', 'max_lag': 1.5");
        write_number(s, "turn_halflife", varied(s, 0.2, 0, 0.4));
        write_aim(s, subject, false);
        break;
    case camera_on_group:
        write_orbit(s, "orbit-rig", "both", yaw);
        write_aim(s, "both", false);
        begin_component(s, "framing", "both");
        break;
    case camera_lock_on:
        write_follow(s, "hero", (triple){1.2, 0.7, -4.5}, 0.12);
        write_text(s, ", 'frame': 'toward', 'toward': 'foe'");
        write_aim(s, "foe", true);
        break;
    case camera_on_wall:
        write_aim(s, subject, false);
        break;
    default:
        break;
    }
}

// Leaves its last component open, for more to follow. `yaw` is the way that it faces, where it has
// a choice.
static inline void begin_camera(scene *s, int index, camera_kind kind, const char *subject,
                                double yaw) {
    s->pivots[index] = kind == camera_locked_off ? NULL
                       : kind == camera_on_group ? "both"
                       : kind == camera_lock_on  ? "hero"
                                                 : subject;
    s->framed[index] = kind == camera_free_look || kind == camera_leading ||
                               kind == camera_sliding || kind == camera_side_on
                           ? subject
                       : kind == camera_lock_on ? "foe"
                                                : NULL;
    if (kind == camera_shoulder) {
        write_text(s, ",\n{'name': 'boom%d', 'components': [{'type': 'follow-rig', 'target': '%s'",
                   index, subject);
        begin_component(s, "pan-tilt", NULL);
        write_number(s, "yaw", yaw);
        write_number(s, "pitch", varied(s, 5, -30, 50));
        write_text(s, "}]}");
    }
    write_text(s, ",\n{'name': 'c%d'", index);
    const double pitch = kind == camera_top_down  ? 90
                         : kind == camera_side_on ? 0
                                                  : varied(s, 35, 15, 60);
    const triple back = stand_back(yaw, pitch, varied(s, 12, 8, 30));
    if (kind == camera_shoulder) {
        // In the boom's own frame, which is a camera's.
        const orb_axes world = s->axes;
        s->axes.up = world.camera_up;
        s->axes.forward = world.camera_forward;
        write_text(s,
                   ", 'parent': 'boom%d', 'components': [{'type': 'follow-rig', 'frame': "
                   "'target', 'target': 'boom%d'",
                   index, index);
        write_point(s, ", 'offset': ", (triple){0.8, 0.25, -2.6}, "}, {");
        s->axes = world;
    } else {
        write_point(s, ", 'position': ", back, "");
        write_text(s, ", 'rotation': {'yaw': %.3f, 'pitch': %.3f}, 'components': [{", yaw, pitch);
    }
    write_text(s, "'type': 'camera', 'priority': %d, 'sleep': %s", index == 0,
               s->sleeps ? "true" : "false");
    const double fov = varied(s, 50, 35, 80);
    if (kind == camera_isometric || kind == camera_side_on) {
        write_text(s, ", 'projection': 'orthographic', 'ortho_height': %.4f", fov / 5);
    } else {
        write_number(s, "fov", fov);
    }
    write_rigs(s, kind, subject, yaw, back);
}

// Near where the hero is during the hand-over, unless a subject would walk into it.
static inline void place_pillar(scene *s) {
    const double bearing = drawn(s, -180, 180);
    const triple at = minus(s->path[15], stand_back(bearing, 0, drawn(s, 2.5, 5)));
    const double half = drawn(s, 0.2, 1);
    s->low = (triple){at.right - half, -100, at.forward - half};
    s->high = (triple){at.right + half, 100, at.forward + half};
    s->has_pillar = true;
    for (int i = 0; i < s->path_length; ++i) {
        s->has_pillar = s->has_pillar && hypot(s->path[i].right - at.right,
                                               s->path[i].forward - at.forward) > 1.5 * half + 1;
    }
}

static inline void write_pillar(scene *s) {
    // Forward is -Z under glTF's axes, so the corners trade places there.
    const bool flips = s->axes.forward.z < 0;
    write_point(s, "'obstacles': [{'min': ",
                (triple){s->low.right, s->low.up, flips ? s->high.forward : s->low.forward}, "");
    write_point(s, ", 'max': ",
                (triple){s->high.right, s->high.up, flips ? s->low.forward : s->high.forward},
                "}], ");
}

static inline void end_camera(scene *s) { write_text(s, "}]}"); }

#endif
