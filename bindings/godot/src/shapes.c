// Zones and rooms from Godot's collision shapes, which are read in every frame. A sphere stays a
// sphere where the list can hold one, and any other shape becomes the upright box around it.
#include "studio.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A 2D shape holds whatever is before or behind it.
static const float flat_depth = 1e5F;

typedef struct gd_aabb {
    orb_vec3 position, size;
} gd_aabb;

// A shape as it stands in the world.
typedef struct outline {
    double low[3], high[3], center[3];
    double radius; // 0 unless it is round
} outline;

// What a part's shapes were when they were last read.
typedef struct shape_set {
    outline *outlines;
    uint32_t count, capacity;
    const char *cause; // of what is wrong with them; null if nothing is
} shape_set;

// One pass over them.
typedef struct reading {
    shape_set *set;
    bool flat, changed;
    uint32_t count;
    const char *cause;
} reading;

bool shapes_fit(const orb_table *item) {
    return orb_table_find(item, "min") && orb_table_find(item, "max");
}

void shapes_free(part *self) {
    if (self->shapes) {
        gd_free(self->shapes->outlines);
        gd_free(self->shapes);
    }
}

// ---- Reading Godot's nodes ----

static gd_transform_3d placement_of(gd_object node, bool flat) {
    gd_transform_3d placement;
    if (!flat) {
        gd.object_method_bind_ptrcall(gd.get_drawn_transform_3d, node, NULL, &placement);
        return placement;
    }
    gd_transform_2d plane;
    gd.object_method_bind_ptrcall(gd.get_transform_2d, node, NULL, &plane);
    return (gd_transform_3d){{{plane.x.x, plane.y.x, 0}, {plane.x.y, plane.y.y, 0}, {0, 0, 1}},
                             {plane.origin.x, plane.origin.y, 0}};
}

static gd_aabb bounds_of(gd_object shape, bool flat) {
    if (flat) {
        orb_vec2 rect[2] = {0};
        gd.object_method_bind_ptrcall(gd.get_shape_rect, shape, NULL, rect);
        return (gd_aabb){{rect[0].x, rect[0].y, -flat_depth},
                         {rect[1].x, rect[1].y, 2 * flat_depth}};
    }
    // A shape keeps its mesh until it is changed.
    gd_object mesh = gd_get_resource(gd.get_shape_mesh, shape);
    gd_aabb bounds = {0};
    gd.object_method_bind_ptrcall(gd.get_mesh_bounds, mesh, NULL, &bounds);
    return bounds;
}

// False if it is not finite.
static bool measure(gd_object node, gd_object shape, bool flat, outline *found) {
    const gd_transform_3d placement = placement_of(node, flat);
    const gd_aabb bounds = bounds_of(shape, flat);
    const orb_vec3 half = orb_vec3_scale(bounds.size, 0.5F);
    const orb_vec3 middle = orb_vec3_add(bounds.position, half);
    *found = (outline){.center = {placement.origin.x, placement.origin.y, placement.origin.z}};
    if (gd.object_cast_to(shape, flat ? gd.CircleShape2D : gd.SphereShape3D)) {
        found->radius = gd_get_float(flat ? gd.get_circle_radius : gd.get_sphere_radius, shape) *
                        orb_vec3_length(placement.rows[0]);
    }
    bool finite = true;
    for (size_t i = 0; i < 3; ++i) {
        const orb_vec3 row = placement.rows[i];
        const double center = found->center[i] + orb_vec3_dot(row, middle);
        const double reach =
            orb_vec3_dot((orb_vec3){fabsf(row.x), fabsf(row.y), fabsf(row.z)}, half);
        found->low[i] = center - reach;
        found->high[i] = center + reach;
        finite = finite && isfinite((float)found->low[i]) && isfinite((float)found->high[i]);
    }
    return finite;
}

static void keep(reading *pass, const outline *found) {
    shape_set *set = pass->set;
    if (pass->count == set->capacity) {
        set->outlines = gd_resize(set->outlines, set->capacity, set->capacity + 1, sizeof *found);
        ++set->capacity;
    }
    outline *kept = &set->outlines[pass->count++];
    pass->changed = pass->changed || memcmp(kept, found, sizeof *found) != 0;
    *kept = *found;
}

// False unless the node is a collision shape that has a shape.
static bool read_shape(reading *pass, gd_object node) {
    const bool flat = pass->flat;
    gd_object shape = gd.object_cast_to(node, flat ? gd.CollisionShape2D : gd.CollisionShape3D)
                          ? gd_get_resource(flat ? gd.get_shape_2d : gd.get_shape_3d, node)
                          : NULL;
    if (!shape) {
        return false;
    }
    outline found;
    if (measure(node, shape, flat, &found)) {
        keep(pass, &found);
    } else {
        pass->cause = "has a shape that is not finite";
        pass->count += pass->count < pass->set->count; // it stays where it was
    }
    return true;
}

static void read_item(reading *pass, gd_object node) {
    if (!node || !gd.object_cast_to(node, gd.Node) || !gd_test(gd.is_inside_tree, node)) {
        pass->cause = "has an item that is empty, was freed, or is not in the tree";
        return;
    }
    if (read_shape(pass, node)) {
        return;
    }
    const GDExtensionBool with_internal = false;
    int64_t count = 0;
    gd.object_method_bind_ptrcall(gd.get_child_count, node, (const void *[]){&with_internal},
                                  &count);
    bool found = false;
    for (int64_t i = 0; i < count; ++i) {
        gd_object child = NULL;
        gd.object_method_bind_ptrcall(gd.get_child, node, (const void *[]){&i, &with_internal},
                                      (void *)&child);
        found = read_shape(pass, child) || found;
    }
    if (!found) {
        pass->cause = "has an item that is no collision shape with a shape, nor the parent of one";
    }
}

// True if anything has changed.
static bool read_all(part *self) {
    if (!self->shapes) {
        self->shapes = gd_resize(NULL, 0, 1, sizeof *self->shapes);
    }
    shape_set *set = self->shapes;
    reading pass = {.set = set, .flat = self->studio->flat};
    for (size_t i = 0; i < self->tie_count; ++i) {
        if (self->ties[i].is_shape) {
            read_item(&pass, gd.object_get_instance_from_id(self->ties[i].id));
        }
    }
    const bool changed = pass.changed || pass.count != set->count || pass.cause != set->cause;
    set->count = pass.count;
    set->cause = pass.cause;
    return changed;
}

void shapes_watch(studio *self) {
    for (part *each = self->shaped; each; each = each->next_shaped) {
        if (each->enabled && read_all(each)) {
            part_begin_edit(each, true);
        }
    }
}

// ---- Writing Orbital's settings ----

static void put(part *self, uint32_t index, const char *member, const double *numbers,
                size_t count) {
    char path[2 * name_size];
    snprintf(path, sizeof path, "%s[%u].%s", self->of->shapes->path, (unsigned)index, member);
    orb_settings_set_field(self->settings, path, numbers, count);
}

const char *shapes_read(part *self, uint32_t *count) {
    read_all(self);
    const property *list = self->of->shapes;
    const bool holds_spheres = orb_table_find(orb_field_table(list->field), "radius");
    uint32_t count_before = 0;
    orb_settings_get_length(self->settings, list->path, &count_before);
    *count = self->shapes->count;
    self->needs_anew = self->needs_anew || *count != count_before;
    orb_settings_set_length(self->settings, list->path, 0);
    orb_settings_set_length(self->settings, list->path, *count);
    for (uint32_t i = 0; i < *count; ++i) {
        const outline *shape = &self->shapes->outlines[i];
        if (holds_spheres && shape->radius > 0) {
            put(self, i, "center", shape->center, 3);
            put(self, i, "radius", &shape->radius, 1);
        } else {
            put(self, i, "min", shape->low, 3);
            put(self, i, "max", shape->high, 3);
        }
    }
    return self->shapes->cause;
}
