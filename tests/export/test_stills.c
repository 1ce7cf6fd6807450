// The picture's small frames show what the camera sees, and only a real cut is marked as one.
#include "capture.h"

#include "shot/shots.h"

#include <stdlib.h>

enum { width = 176, height = 99 }; // of a small frame, in pixels

static const capture *picture_of(const char *text, const char *node) {
    static capture file;
    orb_shot *shot = load(text);
    orb_bake *bake;
    assert_ok(orb_bake_create(shot, node, NULL, NULL, &bake));
    assert_ok(orb_bake_add_output(bake, "svg", capture_bytes, capture_into(&file).context));
    for (size_t i = 0; i < orb_bake_frame_count(bake); i++) {
        assert_ok(orb_bake_step(bake));
    }
    orb_bake_destroy(bake);
    orb_shot_destroy(shot);
    return &file;
}

// Reads a point after its one letter or mark, and the space or comma within it.
static const char *read_point(const char *text, double point[2]) {
    char *end;
    point[0] = strtod(text + 1, &end);
    point[1] = strtod(end + 1, &end);
    return end;
}

TEST(the_horizon_is_that_of_the_cameras_own_frame) {
    const char *const shot =
        "{'duration': 4, 'nodes': [{'name': 'ship', 'rotation': {'keys': [[0, {'roll': 30}], [4, "
        "{'roll': 200, 'pitch': 50}]]}}, {'name': 'eye', 'components': [{'type': 'camera', 'fov': "
        "90}, {'type': 'reference', 'target': 'ship'}, {'type': 'orbit-rig', 'target': 'ship', "
        "'pitch': 20}, {'type': 'look-at', 'target': 'ship'}]}]}";
    const char *const nodes[] = {NULL, "eye"};
    for (size_t i = 0; i < 2; i++) {
        const capture *file = picture_of(shot, nodes[i]);
        assert_int_equal(occurrences(file, "class=\"horizon\""), 5);
        for (const char *at = file->bytes; (at = strstr(at, "class=\"horizon\"")) != NULL;) {
            at = strchr(at, 'M');
            for (int end = 0; end < 2; end++) {
                double point[2];
                at = read_point(at, point);
                assert_near(point[1], height / 2.0 * (1 - tan((double)degrees(20))), 0.1);
            }
        }
    }
}

// For a camera at the origin that looks down -Z.
static const capture *picture_of_sphere(const char *lens, orb_vec3 centre, double radius) {
    char shot[400];
    snprintf(shot, sizeof shot,
             "{'obstacles': [{'center': [%g, %g, %g], 'radius': %g}], 'nodes': [{'components': "
             "[{'type': 'camera', %s}]}]}",
             (double)centre.x, (double)centre.y, (double)centre.z, radius, lens);
    return picture_of(shot, NULL);
}

TEST(a_spheres_outline_is_where_rays_graze_it) {
    const struct {
        orb_vec3 centre;
        double radius;
        bool is_flat;
    } cases[] = {{{0, 0, -5}, 2},
                 {{6, 1, -5}, 2},
                 {{0, -11, -2}, 10},
                 {{0, -10.5F, 1}, 10},
                 {{1, 2, -5}, 2, true}};
    const double shift = 0.25;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const bool is_flat = cases[i].is_flat;
        const capture *file = picture_of_sphere(
            is_flat ? "'shift': [0, 0.25], 'projection': 'orthographic', 'ortho_height': 10"
                    : "'fov': 90, 'shift': [0, 0.25]",
            cases[i].centre, cases[i].radius);
        assert_int_equal(occurrences(file, "class=\"sphere\""), 1);
        const char *at = strstr(file->bytes, "points=\"") + strlen("points=");
        int inside = 0;
        do {
            double point[2];
            at = read_point(at, point);
            if (point[0] < 0 || point[0] > width || point[1] < 0 || point[1] > height) {
                continue;
            }
            const double x = (2 * point[0] - width) / height;
            const double y = 1 - 2 * point[1] / height + shift;
            const orb_vec3 from = is_flat ? vec3(5 * x, 5 * y, 0) : vec3(0, 0, 0);
            const orb_vec3 ray = orb_vec3_normalize(is_flat ? vec3(0, 0, -1) : vec3(x, y, -1));
            const orb_vec3 to_centre = orb_vec3_sub(cases[i].centre, from);
            assert_at_least(orb_vec3_dot(ray, to_centre), 0);
            assert_near(orb_vec3_length(orb_vec3_cross(ray, to_centre)), cases[i].radius, 0.02);
            inside++;
        } while (*at == ' ');
        assert_at_least(inside, 10);
    }
}

TEST(a_sphere_that_cannot_be_seen_is_not_drawn) {
    const orb_vec3 centres[] = {{0, 0, 5}, {0, 20, -5}, {0, 0, -1}, {0, 0, -5000}};
    for (size_t i = 0; i < sizeof centres / sizeof *centres; i++) {
        assert_int_equal(
            occurrences(picture_of_sphere("'fov': 90", centres[i], 2), "class=\"sphere\""), 0);
    }
}

TEST(a_jump_is_a_finding_and_a_teleport_is_a_cut) {
#define SLIDE(time)                                                                                \
    "{'duration': 2, 'nodes': [{'name': 'hero', 'position': [0, 0, -5]}, {'position': {'keys': "   \
    "[[1, [0, 0, 0]], [" time                                                                      \
    ", [4, 0, 0]]]}, 'components': [{'type': 'camera'}, {'type': 'look-at', 'target': 'hero'}]}]}"
    const capture *file = picture_of(SLIDE("1.01"), NULL);
    assert_int_equal(occurrences(file, ">jump<"), 1);
    assert_int_equal(occurrences(file, "class=\"cut\""), 0);
    assert_int_equal(occurrences(file, "0 to 240 units a second"), 1);
    file = picture_of(SLIDE("1"), NULL);
    assert_int_equal(occurrences(file, ">jump<"), 0);
    assert_int_equal(occurrences(file, ">cut<"), 1);
}

RUN_TESTS(cmocka_unit_test(the_horizon_is_that_of_the_cameras_own_frame),
          cmocka_unit_test(a_spheres_outline_is_where_rays_graze_it),
          cmocka_unit_test(a_sphere_that_cannot_be_seen_is_not_drawn),
          cmocka_unit_test(a_jump_is_a_finding_and_a_teleport_is_a_cut))
