// Keeps a part's shapes or path, and notices when they change.
#include "studio/studio.h"

#include <math.h>
#include <string.h>

static void *make_room(void *items, uint32_t count, uint32_t *room, size_t size) {
    if (count < *room) {
        return items;
    }
    *room = 2 * count + 4;
    return gd_resize(items, count, *room, size);
}

void geometry_add_point(geometry *to, orb_vec3 point) {
    to->points = make_room(to->points, to->point_count, &to->point_room, sizeof point);
    to->points[to->point_count++] = point;
}

void geometry_add_volume(geometry *to, orb_volume volume) {
    to->volumes = make_room(to->volumes, to->volume_count, &to->volume_room, sizeof volume);
    to->volumes[to->volume_count++] = volume;
    to->layout = 31 * to->layout + volume.point_count + 1;
}

void geometry_free(geometry *self) {
    geometry *both[] = {self ? self->spare : NULL, self};
    for (size_t i = 0; i < COUNT_OF(both); ++i) {
        if (both[i]) {
            gd_free(both[i]->volumes);
            gd_free(both[i]->points);
            gd_free(both[i]);
        }
    }
}

static bool is_finite(orb_vec3 point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

// Points its polygons at their corners. False if anything in it is not finite.
static bool finish(geometry *self) {
    bool finite = true;
    const orb_vec3 *corners = self->points;
    for (uint32_t i = 0; i < self->volume_count; ++i) {
        orb_volume *each = &self->volumes[i];
        if (each->point_count > 0) {
            each->points = corners;
            corners += each->point_count;
        }
        finite = finite && is_finite(each->center) && is_finite(each->min) &&
                 is_finite(each->max) && isfinite(each->radius);
    }
    for (uint32_t i = 0; i < self->point_count; ++i) {
        finite = finite && is_finite(self->points[i]);
    }
    return finite;
}

static bool is_same(const geometry *a, const geometry *b) {
    bool same =
        a->layout == b->layout && a->volume_count == b->volume_count &&
        a->point_count == b->point_count && a->is_given == b->is_given &&
        (!a->point_count || memcmp(a->points, b->points, a->point_count * sizeof(orb_vec3)) == 0);
    for (uint32_t i = 0; same && i < a->volume_count; ++i) {
        same = memcmp(&a->volumes[i], &b->volumes[i],
                      offsetof(orb_volume, rotation) + sizeof(orb_quat)) == 0;
    }
    return same;
}

// False if it is as it was, which is found without cutting the curve into lines.
static bool read_path(const part *self, geometry *into) {
    const bool flat = self->studio->flat;
    gd_object path = part_get_tie(self, "path");
    gd_object curve = gd_is(path, flat ? "Path2D" : "Path3D") && gd_test(gd.is_inside_tree, path)
                          ? gd_to_object(gd_ask(path, "get_curve"))
                          : NULL;
    if (!curve) {
        into->cause = !path  ? NULL
                      : flat ? "must be a Path2D in the tree, with a curve"
                             : "must be a Path3D in the tree, with a curve";
        return true;
    }
    variant data = gd_get(curve, "_data");
    gd_unwrap(gd_send(&data, "hash", NULL, 0), GD_TYPE(INT), &into->curve_hash);
    gd_drop(data);
    into->curve_hash += gd_to_bool(gd_get(curve, "closed"));
    into->placement = gd_placement(path, flat);
    if (into->curve_hash == self->geometry->curve_hash &&
        memcmp(&into->placement, &self->geometry->placement, sizeof into->placement) == 0) {
        return false;
    }
    const int64_t halvings = 7;
    const double degrees_at_a_corner = 0.5;
    variant points =
        gd_call(curve, "tessellate", GD_ARGS(gd_int(halvings), gd_float(degrees_at_a_corner)));
    for (size_t i = 0, count = gd_length(&points); i < count; ++i) {
        geometry_add_point(into, gd_place(&into->placement, gd_to_point(gd_item(&points, i))));
    }
    gd_drop(points);
    into->is_given = true;
    return true;
}

void geometry_watch(part *self) {
    if (!self->enabled || !(self->of->shapes || part_is(self, "track-rig"))) {
        return;
    }
    if (!self->geometry) {
        self->geometry = gd_resize(NULL, 0, 1, sizeof(geometry));
        self->geometry->spare = gd_resize(NULL, 0, 1, sizeof(geometry));
    }
    geometry *last = self->geometry, *now = last->spare;
    *now = (geometry){now->volumes, now->points, .volume_room = now->volume_room,
                      .point_room = now->point_room};
    if (self->of->shapes) {
        shapes_read(self, now);
    } else if (!read_path(self, now)) {
        return;
    }
    // While it is not finite, it stays where it was.
    const bool finite = finish(now);
    const char *cause = finite ? now->cause : "has a shape that is not finite";
    const bool changed = finite && !is_same(now, last);
    if (changed || cause != last->cause) {
        part_begin_edit(self, !changed || (self->of->shapes && now->layout == last->layout));
    }
    if (finite) {
        now->spare = last;
        last->spare = NULL;
        self->geometry = now;
    }
    self->geometry->cause = cause;
}
