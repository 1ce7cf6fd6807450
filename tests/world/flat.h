// A side-on orthographic camera, and the edges of what it shows.
#ifndef TESTS_WORLD_FLAT_H
#define TESTS_WORLD_FLAT_H

#include "scene.h"

static const float flat_frame = 1.0F / 60;

// 320 by 180 pixels, at 16 to the unit.
static inline orb_node add_flat_camera(orb_world *world, orb_node subject) {
    orb_camera_def def = orb_camera_defaults();
    def.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    def.lens.ortho_height = 11.25F;
    const orb_node node = add_root(world);
    add_component(world, node, "camera", &def, sizeof def, orb_target_node(subject));
    return node;
}

#define add_part(world, node, type, def)                                                           \
    add_component(world, node, type, &(def), sizeof(def), orb_target_nothing())

static inline orb_node add_group_of(orb_world *world, const orb_node *nodes, uint32_t count) {
    orb_group_member members[8];
    for (uint32_t i = 0; i < count; ++i) {
        members[i] = (orb_group_member){.weight = 1, .radius = 0.5F};
    }
    const orb_group_def def = {members, count};
    const orb_node node = add_root(world);
    const orb_component group = add_part(world, node, "group", def);
    for (uint32_t i = 0; i < count; ++i) {
        assert_ok(
            orb_component_set_field_target(world, group, "members", i, orb_target_node(nodes[i])));
    }
    return node;
}

static inline orb_confiner_def confiner_of(const orb_volume *rooms, uint32_t count) {
    orb_confiner_def def = orb_confiner_defaults();
    def.shapes = rooms;
    def.room_count = count;
    return def;
}

#define polygon_of(corners)                                                                        \
    { .points = (corners), .point_count = ORB_COUNT(corners) }

static inline orb_box picture_of(orb_view view) {
    const orb_vec3 half = {view.lens.ortho_height * view.lens.aspect / 2,
                           view.lens.ortho_height / 2, 0};
    return (orb_box){orb_vec3_sub(view.pose.position, half),
                     orb_vec3_add(view.pose.position, half)};
}

// How far the point is outside the picture: negative inside it.
static inline float outside_picture(orb_box picture, orb_vec3 p) {
    return fmaxf(fmaxf(picture.min.x - p.x, p.x - picture.max.x),
                 fmaxf(picture.min.y - p.y, p.y - picture.max.y));
}

static inline bool polygon_holds(const orb_volume *room, double x, double y) {
    bool holds = false;
    for (uint32_t i = 0; i < room->point_count; ++i) {
        const orb_vec3 a = room->points[i];
        const orb_vec3 b = room->points[(i + 1) % room->point_count];
        holds ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return holds;
}

// Whether the picture, less a border, is inside the polygon. It goes by points on the picture's
// edge, and by the polygon's corners.
static inline bool is_in_polygon(orb_box picture, const orb_volume *room, double border) {
    bool inside = true;
    for (int i = 0; i < 4 * 32; ++i) {
        const double along = i % 32 / 31.0;
        const double u = i < 64 ? along : i < 96;
        const double v = i < 64 ? i < 32 : along;
        inside =
            inside &&
            polygon_holds(
                room, picture.min.x + border + u * (picture.max.x - picture.min.x - 2 * border),
                picture.min.y + border + v * (picture.max.y - picture.min.y - 2 * border));
    }
    for (uint32_t i = 0; i < room->point_count; ++i) {
        inside = inside && outside_picture(picture, room->points[i]) >= -border;
    }
    return inside;
}

#endif
