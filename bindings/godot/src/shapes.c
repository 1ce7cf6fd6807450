// Zones and rooms from Godot's collision shapes. A sphere stays a sphere where the list can hold
// one, and any other shape becomes the upright box around it.
#include "studio.h"

#include <math.h>
#include <stdio.h>

// A 2D shape holds whatever is before or behind it.
static const float flat_depth = 1e5F;

typedef struct gd_aabb {
    orb_vec3 position, size;
} gd_aabb;

bool shapes_fit(const orb_table *item) {
    return orb_table_find(item, "min") && orb_table_find(item, "max");
}

static gd_transform_3d placement_of(gd_object node, bool flat) {
    gd_transform_3d placement;
    if (!flat) {
        gd.object_method_bind_ptrcall(gd.get_transform_3d, node, NULL, &placement);
        return placement;
    }
    gd_transform_2d plane;
    gd.object_method_bind_ptrcall(gd.get_transform_2d, node, NULL, &plane);
    return (gd_transform_3d){{{plane.x.x, plane.y.x, 0}, {plane.x.y, plane.y.y, 0}, {0, 0, 1}},
                             {plane.origin.x, plane.origin.y, 0}};
}

static gd_aabb bounds_of(gd_object shape, bool flat) {
    gd_aabb bounds = {0};
    if (flat) {
        orb_vec2 rect[2] = {0};
        gd_unwrap(gd_ask(shape, "get_rect"), GD_TYPE(RECT2), rect);
        return (gd_aabb){{rect[0].x, rect[0].y, -flat_depth},
                         {rect[1].x, rect[1].y, 2 * flat_depth}};
    }
    variant mesh = gd_ask(shape, "get_debug_mesh");
    gd_unwrap(gd_send(&mesh, "get_aabb", NULL, 0), GD_TYPE(AABB), &bounds);
    gd_drop(mesh);
    return bounds;
}

static bool put(part *self, const property *list, uint32_t index, const char *member,
                const double *numbers, size_t count) {
    char path[2 * name_size];
    snprintf(path, sizeof path, "%s[%u].%s", list->path, (unsigned)index, member);
    return orb_settings_set_field(self->settings, path, numbers, count) == ORB_OK;
}

static bool add_shape(part *self, const property *list, gd_object node) {
    const bool flat = self->studio->flat;
    gd_object shape = gd_to_object(gd_ask(node, "get_shape"));
    if (!shape || !gd_test(gd.is_inside_tree, node)) {
        return false;
    }
    const gd_transform_3d placement = placement_of(node, flat);
    const gd_aabb bounds = bounds_of(shape, flat);
    const orb_vec3 half = orb_vec3_scale(bounds.size, 0.5F);
    const orb_vec3 middle = orb_vec3_add(bounds.position, half);
    const double origin[] = {placement.origin.x, placement.origin.y, placement.origin.z};
    double low[3], high[3];
    for (size_t i = 0; i < 3; ++i) {
        const orb_vec3 row = placement.rows[i];
        const double centre = origin[i] + orb_vec3_dot(row, middle);
        const double reach =
            orb_vec3_dot((orb_vec3){fabsf(row.x), fabsf(row.y), fabsf(row.z)}, half);
        low[i] = centre - reach;
        high[i] = centre + reach;
    }
    uint32_t index = 0;
    orb_settings_get_length(self->settings, list->path, &index);
    orb_settings_set_length(self->settings, list->path, index + 1);
    if (orb_table_find(orb_field_table(list->field), "radius") &&
        gd_is(shape, flat ? "CircleShape2D" : "SphereShape3D")) {
        const double radius =
            gd_to_number(gd_ask(shape, "get_radius")) * orb_vec3_length(placement.rows[0]);
        return put(self, list, index, "center", origin, 3) &&
               put(self, list, index, "radius", &radius, 1);
    }
    return put(self, list, index, "min", low, 3) && put(self, list, index, "max", high, 3);
}

static bool add_shapes_of(part *self, const property *list, gd_object node) {
    const char *holder = self->studio->flat ? "CollisionShape2D" : "CollisionShape3D";
    if (gd_is(node, holder)) {
        return add_shape(self, list, node);
    }
    if (!gd_is(node, "Node")) {
        return false;
    }
    variant children = gd_ask(node, "get_children");
    bool found = false;
    for (size_t i = 0, count = gd_length(&children); i < count; ++i) {
        gd_object child = gd_to_object(gd_item(&children, i));
        found = (gd_is(child, holder) && add_shape(self, list, child)) || found;
    }
    gd_drop(children);
    return found;
}

const char *shapes_read(part *self, const property *list) {
    const tie *whole = part_find_tie(self, list->path);
    const char *cause = NULL;
    orb_settings_set_length(self->settings, list->path, 0);
    for (uint32_t i = 0; whole && i < whole->length; ++i) {
        char path[2 * name_size];
        snprintf(path, sizeof path, "%s[%u]", list->path, (unsigned)i);
        if (!add_shapes_of(self, list, part_get_tie(self, path))) {
            cause = "has an item that is no collision shape with a shape, nor the parent of one";
        }
    }
    return cause;
}
