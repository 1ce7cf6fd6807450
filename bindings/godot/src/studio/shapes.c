// Zones and rooms from Godot's shapes, polygons and tile maps.
#include "studio/studio.h"

#include <math.h>

// A 2D shape holds whatever is before or behind it.
static const float flat_depth = 1e5F;
// The corners of half of a circle. The polygon is within 0.5% of the radius.
enum { arc_corners = 17 };

typedef struct reading {
    const part *of;
    geometry *into;
    bool flat, is_zone;
    gd_transform_3d placement; // of the node that is being read
} reading;

static bool is(gd_object object, gd_class_tag tag) {
    return gd.object_cast_to(object, tag) != NULL;
}

static void add_corner(const reading *pass, float x, float y) {
    geometry_add_point(pass->into, gd_place(&pass->placement, (orb_vec3){x, y, 0}));
}

static void add_polygon(const reading *pass, variant corners, orb_vec3 offset) {
    const uint32_t count = (uint32_t)gd_length(&corners);
    for (uint32_t i = 0; i < count; ++i) {
        const orb_vec3 corner = orb_vec3_add(gd_to_point(gd_item(&corners, i)), offset);
        add_corner(pass, corner.x, corner.y);
    }
    gd_drop(corners);
    if (count > 0) {
        geometry_add_volume(pass->into, (orb_volume){.point_count = count});
    } else {
        pass->into->cause = "has a polygon with no corners";
    }
}

static orb_vec3 scale_of(const gd_transform_3d *placement) {
    orb_vec3 scale;
    gd.basis_scale((void *)placement->rows, NULL, &scale, 0);
    return (orb_vec3){fabsf(scale.x), fabsf(scale.y), fabsf(scale.z)};
}

static void add_box(const reading *pass, orb_vec3 low, orb_vec3 size) {
    const orb_vec3 *rows = pass->placement.rows;
    const orb_vec3 scale = scale_of(&pass->placement);
    const orb_vec3 center =
        gd_place(&pass->placement, orb_vec3_add(low, orb_vec3_scale(size, 0.5F)));
    const orb_vec3 half = {size.x * scale.x / 2, size.y * scale.y / 2,
                           pass->flat ? flat_depth : size.z * scale.z / 2};
    orb_volume box = {.min = orb_vec3_sub(center, half), .max = orb_vec3_add(center, half)};
    const bool is_upright = rows[0].y == 0 && rows[0].z == 0 && rows[1].x == 0 && rows[1].z == 0;
    const float volume = orb_vec3_dot(rows[0], orb_vec3_cross(rows[1], rows[2]));
    if (!is_upright && isfinite(volume) && volume != 0) {
        gd.basis_rotation((void *)rows, NULL, &box.rotation, 0);
    }
    geometry_add_volume(pass->into, box);
}

static void add_sphere(const reading *pass, double radius) {
    geometry_add_volume(pass->into, (orb_volume){pass->placement.origin,
                                                 (float)radius * scale_of(&pass->placement).x});
}

// With a `height` of twice the radius, it is a circle.
static void add_capsule(const reading *pass, float radius, float height) {
    const float waist = height / 2 - radius;
    const uint32_t count = waist > 0 ? arc_corners : arc_corners - 1;
    for (int side = -1; side <= 1; side += 2) {
        for (uint32_t i = 0; i < count; ++i) {
            const float angle = orb_radians(180) * (float)i / (arc_corners - 1);
            add_corner(pass, (float)side * radius * cosf(angle),
                       (float)side * (waist + radius * sinf(angle)));
        }
    }
    geometry_add_volume(pass->into, (orb_volume){.point_count = 2 * count});
}

static void read_shape_2d(const reading *pass, gd_object shape) {
    orb_vec2 rect[2] = {0};
    gd.object_method_bind_ptrcall(gd.get_shape_rect, shape, NULL, rect);
    if (pass->is_zone && is(shape, gd.CircleShape2D)) {
        add_sphere(pass, rect[1].x / 2);
    } else if (is(shape, gd.CircleShape2D) || is(shape, gd.CapsuleShape2D)) {
        add_capsule(pass, rect[1].x / 2, rect[1].y);
    } else if (is(shape, gd.ConvexPolygonShape2D)) {
        add_polygon(pass, gd_ask(shape, "get_points"), (orb_vec3){0, 0, 0});
    } else {
        add_box(pass, (orb_vec3){rect[0].x, rect[0].y, 0}, (orb_vec3){rect[1].x, rect[1].y, 0});
        if (!is(shape, gd.RectangleShape2D)) {
            pass->into->cause =
                "has a shape with no inside, which counts as the rectangle around it";
        }
    }
}

static void read_shape_3d(const reading *pass, gd_object shape) {
    if (pass->is_zone && is(shape, gd.SphereShape3D)) {
        add_sphere(pass, gd_get_float(gd.get_sphere_radius, shape));
        return;
    }
    // A shape keeps its mesh until it is changed.
    orb_vec3 bounds[2] = {0};
    gd.object_method_bind_ptrcall(gd.get_mesh_bounds, gd_get_resource(gd.get_shape_mesh, shape),
                                  NULL, bounds);
    add_box(pass, bounds[0], bounds[1]);
    if (!is(shape, gd.BoxShape3D)) {
        pass->into->cause = "has a shape that counts as the box around it. Boxes and a "
                            "CollisionPolygon3D are exact";
    }
}

// The rectangle around the tiles that are in use.
static void read_tiles(const reading *pass, gd_object layer) {
    int32_t used[4] = {0}, tile[2] = {0};
    gd_unwrap(gd_ask(layer, "get_used_rect"), GD_TYPE(RECT2I), used);
    gd_unwrap(gd_ask(gd_to_object(gd_ask(layer, "get_tile_set")), "get_tile_size"),
              GD_TYPE(VECTOR2I), tile);
    if (used[2] == 0 || tile[0] == 0) {
        pass->into->cause = "has a TileMapLayer with no tiles";
        return;
    }
    orb_vec3 low = {INFINITY, INFINITY, 0}, high = {-INFINITY, -INFINITY, 0};
    for (int i = 0; i < 4; ++i) {
        const int32_t cell[] = {used[0] + i % 2 * (used[2] - 1), used[1] + i / 2 * (used[3] - 1)};
        const orb_vec3 at =
            gd_to_point(gd_call(layer, "map_to_local", GD_ARGS(gd_wrap(GD_TYPE(VECTOR2I), cell))));
        low = (orb_vec3){fminf(low.x, at.x - (float)tile[0] / 2),
                         fminf(low.y, at.y - (float)tile[1] / 2), 0};
        high = (orb_vec3){fmaxf(high.x, at.x + (float)tile[0] / 2),
                          fmaxf(high.y, at.y + (float)tile[1] / 2), 0};
    }
    add_box(pass, low, orb_vec3_sub(high, low));
}

// Orbital's polygons have no end in depth, so one counts only while the target is level with it.
static bool is_within_depth(const reading *pass, gd_object polygon) {
    const body *target = body_followed_by(pass->of->studio, pass->of);
    gd_object node = target && !gd.in_editor ? gd.object_get_instance_from_id(target->id) : NULL;
    if (!node || !gd_test(gd.is_inside_tree, node)) {
        return true;
    }
    const orb_vec3 local =
        gd_to_point(gd_call(polygon, "to_local", GD_ARGS(gd_ask(node, "get_global_position"))));
    const double margin = ((const orb_zone_def *)orb_settings_data(pass->of->settings))->margin;
    return fabsf(local.z) <= gd_to_number(gd_ask(polygon, "get_depth")) / 2 + margin;
}

// False unless the node has an area of its own. A disabled shape is no zone, but it is a room, so
// that a room need not collide with anything.
static bool read_node(reading *pass, gd_object node) {
    const bool flat = pass->flat;
    gd_object shape = is(node, flat ? gd.CollisionShape2D : gd.CollisionShape3D)
                          ? gd_get_resource(flat ? gd.get_shape_2d : gd.get_shape_3d, node)
                          : NULL;
    const bool is_polygon = is(node, flat ? gd.CollisionPolygon2D : gd.CollisionPolygon3D);
    if (!shape && !is_polygon) {
        return false;
    }
    pass->placement = gd_placement(node, flat);
    if (shape && !(pass->is_zone && gd_test(flat ? gd.is_disabled_2d : gd.is_disabled_3d, node))) {
        (flat ? read_shape_2d : read_shape_3d)(pass, shape);
    }
    if (is_polygon && (!pass->is_zone || (!gd_to_bool(gd_ask(node, "is_disabled")) &&
                                          (flat || is_within_depth(pass, node))))) {
        add_polygon(pass, gd_ask(node, "get_polygon"), (orb_vec3){0, 0, 0});
    }
    return true;
}

static bool read_children(reading *pass, gd_object node) {
    const GDExtensionBool with_internal = false;
    int64_t count = 0;
    gd.object_method_bind_ptrcall(gd.get_child_count, node, (const void *[]){&with_internal},
                                  &count);
    bool found = false;
    for (int64_t i = 0; i < count; ++i) {
        gd_object child = NULL;
        gd.object_method_bind_ptrcall(gd.get_child, node, (const void *[]){&i, &with_internal},
                                      (void *)&child);
        found = read_node(pass, child) || found;
    }
    return found;
}

static void read_item(reading *pass, gd_object node) {
    if (!node || !is(node, gd.Node) || !gd_test(gd.is_inside_tree, node)) {
        pass->into->cause = "has an item that is empty, was freed, or is not in the tree";
    } else if (pass->flat && is(node, gd.TileMapLayer)) {
        pass->placement = gd_placement(node, true);
        read_tiles(pass, node);
    } else if (pass->flat && is(node, gd.Polygon2D)) {
        pass->placement = gd_placement(node, true);
        add_polygon(pass, gd_ask(node, "get_polygon"), gd_to_point(gd_ask(node, "get_offset")));
    } else if (!read_node(pass, node) && !read_children(pass, node)) {
        pass->into->cause =
            "has an item that is no collision shape with a shape, nor the parent of one";
    }
}

static orb_vec3 clamp_point(orb_vec3 point, const orb_volume *box) {
    return (orb_vec3){fminf(fmaxf(point.x, box->min.x), box->max.x),
                      fminf(fmaxf(point.y, box->min.y), box->max.y), point.z};
}

// They cut the rooms, or are the room if there is none.
static void read_limits(const reading *pass) {
    const double *sides = pass->of->bounds;
    if (sides[0] == -no_limit && sides[1] == -no_limit && sides[2] == no_limit &&
        sides[3] == no_limit) {
        return;
    }
    pass->into->is_given = true;
    if (sides[0] > sides[2] || sides[1] > sides[3]) {
        pass->into->cause =
            "has limits that are inside out: left is beyond right, or top is below bottom";
        return;
    }
    const orb_volume limits = {.min = {(float)sides[0], (float)sides[1], -flat_depth},
                               .max = {(float)sides[2], (float)sides[3], flat_depth}};
    if (pass->into->volume_count == 0) {
        geometry_add_volume(pass->into, limits);
    }
    for (uint32_t i = 0; i < pass->into->volume_count; ++i) {
        orb_volume *room = &pass->into->volumes[i];
        if (room->point_count > 0 || room->rotation.z != 0) {
            pass->into->cause =
                "has a room that is no upright rectangle, which the limits do not cut";
        } else {
            room->min = clamp_point(room->min, &limits);
            room->max = clamp_point(room->max, &limits);
        }
    }
}

void shapes_read(const part *self, geometry *into) {
    reading pass = {self, into, self->studio->flat, part_is(self, "zone")};
    for (size_t i = 0; i < self->tie_count; ++i) {
        if (self->ties[i].is_item) {
            into->is_given = true;
            read_item(&pass, gd.object_get_instance_from_id(self->ties[i].id));
        }
    }
    if (pass.flat && !pass.is_zone) {
        read_limits(&pass);
    }
}
