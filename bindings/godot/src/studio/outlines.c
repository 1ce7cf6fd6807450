// The lines that show a camera, a room, a zone, a track or an orbit in the editor.
#include "studio/studio.h"

#include <math.h>

// How far ahead of a 3D camera its picture is drawn.
static const float picture_depth = 1.5F;
enum { circle_corners = 48, track_corners = 200 };

static void add_line(variant *lines, orb_vec3 from, orb_vec3 to) {
    gd_append(lines, gd_vec3(from));
    gd_append(lines, gd_vec3(to));
}

static void add_loop(variant *lines, const orb_vec3 *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        add_line(lines, corners[i], corners[(i + 1) % count]);
    }
}

// `axis` is 0, 1 or 2, for the one that it goes round.
static void add_circle(variant *lines, orb_vec3 center, float radius, int axis) {
    orb_vec3 corners[circle_corners];
    for (int i = 0; i < circle_corners; ++i) {
        const float angle = orb_radians(360) * (float)i / circle_corners;
        float arm[3] = {0};
        arm[(axis + 1) % 3] = radius * cosf(angle);
        arm[(axis + 2) % 3] = radius * sinf(angle);
        corners[i] = orb_vec3_add(center, (orb_vec3){arm[0], arm[1], arm[2]});
    }
    add_loop(lines, corners, circle_corners);
}

orb_view picture_of(const part *camera) {
    orb_channel_output output = {0};
    orb_world_get_output(camera->world, part_channel(camera), &output);
    if (orb_node_equal(output.live, camera->host)) {
        return output.view;
    }
    const orb_camera_def *def = orb_settings_data(camera->settings);
    orb_view view = orb_view_defaults();
    orb_node_get_pose(camera->world, camera->host, &view.pose);
    view.lens = def->lens;
    if (def->focal_length > 0) {
        view.lens.fov = orb_fov_from_focal_length(def->focal_length, def->lens.sensor_height);
    }
    return view;
}

static void add_picture(variant *lines, const part *camera) {
    // The picture's corners, and a peak that marks its top.
    static const orb_vec2 marks[] = {{-1, -1},   {1, -1},   {1, 1},   {-1, 1},
                                     {-0.2F, 1}, {0, 1.3F}, {0.2F, 1}};
    const orb_view view = picture_of(camera);
    const orb_axes axes = orb_world_get_def(camera->world).axes;
    orb_vec3 points[COUNT_OF(marks)];
    for (size_t i = 0; i < COUNT_OF(marks); ++i) {
        points[i] = orb_view_from_screen(&view, marks[i], picture_depth, &axes);
    }
    add_loop(lines, points, 4);
    for (size_t i = 0; i < 4 && !camera->of->flat; ++i) {
        add_line(lines, orb_view_from_screen(&view, marks[i], 0, &axes), points[i]);
    }
    add_loop(lines, points + 4, camera->of->flat ? 0 : 3);
}

static void add_box(variant *lines, const orb_volume *box, bool flat) {
    const orb_vec3 center = orb_vec3_lerp(box->min, box->max, 0.5F);
    const orb_quat turn = box->rotation;
    const bool is_turned = turn.x != 0 || turn.y != 0 || turn.z != 0;
    const int count = flat ? 4 : ORB_BOX_CORNERS;
    orb_vec3 corners[ORB_BOX_CORNERS];
    for (int i = 0; i < count; ++i) {
        const orb_vec3 corner = {i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
                                 i & 4 ? box->max.z : box->min.z};
        corners[i] = is_turned
                         ? orb_vec3_add(center, orb_quat_rotate(turn, orb_vec3_sub(corner, center)))
                         : corner;
        for (int bit = 1; bit <= i; bit *= 2) {
            if (i & bit) {
                add_line(lines, corners[i ^ bit], corners[i]);
            }
        }
    }
}

static void add_volume(variant *lines, const orb_volume *volume, bool flat) {
    for (int axis = flat ? 2 : 0; axis < 3 && volume->radius > 0; ++axis) {
        add_circle(lines, volume->center, volume->radius, axis);
    }
    add_loop(lines, volume->points, volume->point_count);
    if (volume->radius == 0 && volume->point_count == 0) {
        add_box(lines, volume, flat);
    }
}

static void add_track(variant *lines, const part *self) {
    orb_track_def def;
    orb_track track;
    if (orb_component_get_def(self->world, self->component, &def, sizeof def) != ORB_OK ||
        orb_track_init(&track, &def) != ORB_OK) {
        return;
    }
    orb_vec3 ends[2] = {0};
    for (int i = 0; i <= track_corners; ++i) {
        ends[0] = ends[1];
        orb_track_set_progress(&track, (double)i / track_corners);
        if (orb_track_place(&track, &ends[1]) == ORB_OK && i > 0) {
            add_line(lines, ends[0], ends[1]);
        }
    }
}

// The three rings, or else the level circle that the camera is on.
static void add_rings(variant *lines, const part *self) {
    const body *target = body_followed_by(self->studio, self);
    orb_pose center, eye;
    if (!target || orb_node_get_pose(self->world, target->node, &center) != ORB_OK ||
        orb_node_get_pose(self->world, self->host, &eye) != ORB_OK) {
        return;
    }
    const orb_vec3 arm = orb_vec3_sub(eye.position, center.position);
    orb_dynamic_orbit_def def = {
        .orbit.distance = 1, .rings = {{arm.y, hypotf(arm.x, arm.z)}}, .ring_count = 1};
    const orb_dynamic_orbit_def *given =
        part_is(self, "dynamic-orbit") ? orb_settings_data(self->settings) : NULL;
    def = given && given->ring_count > 0 ? *given : def;
    for (uint32_t i = 0; i < def.ring_count; ++i) {
        const float scale = def.orbit.distance;
        add_circle(lines,
                   orb_vec3_add(center.position, (orb_vec3){0, scale * def.rings[i].height, 0}),
                   scale * def.rings[i].radius, 1);
    }
}

variant outline_of(part *self) {
    variant lines = gd_empty(GD_TYPE(PACKED_VECTOR3_ARRAY));
    if (!part_is_linked(self)) {
        return lines;
    }
    if (self->of->role == role_camera) {
        add_picture(&lines, self);
    } else if (part_is(self, "track-rig")) {
        add_track(&lines, self);
    } else if (part_is(self, "orbit-rig") || part_is(self, "dynamic-orbit") ||
               part_is(self, "third-person")) {
        add_rings(&lines, self);
    }
    for (uint32_t i = 0; self->geometry && i < self->geometry->volume_count; ++i) {
        add_volume(&lines, &self->geometry->volumes[i], self->studio->flat);
    }
    return lines;
}
