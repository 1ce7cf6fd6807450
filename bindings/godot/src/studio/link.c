// Makes Orbital's component match its part.
#include "studio/studio.h"

#include <stdio.h>
#include <string.h>

static void note_fault(part *self, const char *path, const char *cause) {
    if (self->fault[0]) {
        return; // the first is the cause of the others
    }
    char name[name_size];
    snprintf(self->fault, sizeof self->fault, "%s%s%s.", property_name_of(self, path, name),
             *path ? " " : "", cause);
}

static void destroy_component(part *self) {
    studio *home = self->studio;
    part_pull(self);
    orb_component_destroy(home->world, self->component);
    self->component = (orb_component){0};
    for (size_t i = 0; i < self->tie_count; ++i) {
        body_release(home, self->ties[i].node);
        self->ties[i].node = orb_node_null();
        self->ties[i].tied_id = 0;
    }
    home->stale = home->needs_survey = true;
}

void part_unlink(part *self) {
    if (self->director) {
        director_leave(self);
    }
    destroy_component(self);
    body_release(self->studio, self->host);
    self->host = orb_node_null();
    self->fault[0] = '\0';
    self->studio->rules_stale = true;
}

static void link_tie(part *self, tie *wanted) {
    studio *home = self->studio;
    gd_object object = gd.object_get_instance_from_id(wanted->id);
    if (!gd_is(object, home->flat ? "Node2D" : "Node3D")) {
        object = NULL;
    }
    if (object && !gd_test(gd.is_inside_tree, object)) {
        part_touch(self); // it has no place yet, so try again in the next frame
        return;
    }
    const orb_node node = object ? body_acquire(home, object) : orb_node_null();
    if (orb_component_tie(home->world, self->component, wanted->path, node) == ORB_ERROR_CYCLE) {
        note_fault(self, wanted->path, "cannot be a node that depends on this one");
        body_release(home, node);
        return;
    }
    // A camera on screen goes over to a new subject as it would to another camera.
    if (object && wanted->tied_id != 0) {
        orb_world_travel(home->world, self->host, NULL);
    }
    body_release(home, wanted->node);
    wanted->node = node;
    wanted->tied_id = wanted->id;
    home->needs_survey = true;
}

// ---- Settings ----

typedef union any_def {
    orb_zone_def zone;
    orb_confiner_def confiner;
    orb_track_def track;
    orb_framing_def framing;
} any_def;

static void fit_framing(const part *self, orb_framing_def *def) {
    const double height = picture_size(self).y, least_zoom = self->bounds[0],
                 most_zoom = self->bounds[1];
    def->max_ortho_height = least_zoom > 0 ? (float)(height / least_zoom) : def->max_ortho_height;
    def->min_ortho_height = most_zoom > 0 ? (float)(height / most_zoom) : def->min_ortho_height;
}

// Its settings, with what it has in Godot's own terms: shapes, a path, or limits to its zoom.
static const void *complete_settings(const part *self, any_def *def) {
    const geometry *given = self->geometry;
    const bool limits_zoom = self->in_pixels && part_is(self, "framing");
    if (!limits_zoom && (!given || !given->is_given)) {
        return orb_settings_data(self->settings);
    }
    memcpy(def, orb_settings_data(self->settings), orb_table_size(self->of->table));
    if (limits_zoom) {
        fit_framing(self, &def->framing);
    } else if (part_is(self, "zone")) {
        def->zone.volumes = given->volumes;
        def->zone.volume_count = given->volume_count;
    } else if (part_is(self, "confiner")) {
        def->confiner.shapes = given->volumes;
        def->confiner.room_count = given->volume_count;
    } else {
        const uint32_t count = given->point_count;
        def->track.points = given->points;
        def->track.point_count = count;
        def->track.straight = true;
        def->track.closed =
            def->track.closed ||
            (count > 2 &&
             orb_vec3_length(orb_vec3_sub(given->points[0], given->points[count - 1])) == 0);
    }
    return def;
}

// Puts in what follows from the size of the viewport.
static void fit_camera(part *camera) {
    const orb_vec2 size = picture_size(camera);
    orb_lens *lens = &((orb_camera_def *)orb_settings_data(camera->settings))->lens;
    lens->aspect = size.x / size.y;
    if (camera->of->flat) {
        lens->projection = ORB_PROJECTION_ORTHOGRAPHIC;
        lens->ortho_height = size.y / camera->zoom.y;
        lens->aspect *= camera->zoom.y / camera->zoom.x;
    }
}

static orb_status hand_settings_over(part *self) {
    orb_world *world = self->studio->world;
    any_def completed;
    const void *def = complete_settings(self, &completed);
    const size_t size = orb_table_size(self->of->table);
    if (part_is_linked(self)) {
        return self->needs_anew ? orb_component_retune(world, self->component, def, size)
                                : orb_component_steer(world, self->component, def, size);
    }
    self->studio->needs_survey = true;
    return orb_component_create(world, self->host, orb_type_name(self->of->type), def, size,
                                orb_target_nothing(), &self->component);
}

// False if there is nothing to hand over, as when every shape of a zone is disabled.
static bool link_geometry(part *self) {
    geometry_watch(self);
    const geometry *given = self->geometry;
    if (given && given->cause) {
        note_fault(self, self->of->shapes ? self->of->shapes->path : "path", given->cause);
    }
    if (!given || !self->of->shapes || given->volume_count > 0) {
        return true;
    }
    // Orbital refuses an empty list, and would carry on with the shapes that have gone.
    if (part_is_linked(self)) {
        destroy_component(self);
    }
    return !given->is_given;
}

static void link_settings(part *self) {
    const bool starts_anew = self->needs_anew || !part_is_linked(self);
    if (self->of->role == role_camera) {
        fit_camera(self);
        self->studio->rules_stale = self->studio->rules_stale || starts_anew;
    }
    const orb_status status = link_geometry(self) ? hand_settings_over(self) : ORB_OK;
    self->edited = false;
    if (status == ORB_OK) {
        self->needs_anew = false;
    } else if (status == ORB_ERROR_DUPLICATE) {
        note_fault(self, "", "Its parent has another of this class, and only one can work");
    } else {
        const orb_fault fault = orb_world_fault(self->studio->world);
        note_fault(self, fault.field, fault.cause);
    }
}

static void link_director(part *self) {
    self->studio->rules_stale = true;
    if (part_is_linked(self)) {
        return;
    }
    const orb_output_def def = {self->director->channel};
    self->studio->needs_survey = true;
    if (orb_component_create(self->studio->world, self->host, "output", &def, sizeof def,
                             orb_target_nothing(), &self->component) != ORB_OK) {
        note_fault(self, "",
                   "Another director has this channel. For split screen, give each its own");
    }
}

static void link_part(part *self) {
    studio *home = self->studio;
    const role kind = self->of->role;
    self->fault[0] = '\0';
    if (kind == role_rule) {
        home->rules_stale = true;
        return;
    }
    if (!orb_node_exists(home->world, self->host)) {
        self->host =
            body_acquire(home, kind == role_component ? gd_parent(self->object) : self->object);
    }
    if (kind == role_director) {
        link_director(self);
        return;
    }
    if (kind == role_camera) {
        orb_node_set_enabled(home->world, self->host, self->enabled);
    } else if (!self->enabled) {
        if (part_is_linked(self)) {
            destroy_component(self);
        }
        return;
    }
    if (self->edited || !part_is_linked(self)) {
        link_settings(self);
    }
    for (size_t i = 0; i < self->tie_count && part_is_linked(self); ++i) {
        if (self->ties[i].is_followed && self->ties[i].id != self->ties[i].tied_id) {
            link_tie(self, &self->ties[i]);
        }
    }
}

void part_link(part *self) {
    self->stale = false;
    link_part(self);
    char buffer[message_size];
    const char *problem = part_problem(self, buffer);
    if (problem) {
        part_warn(self, problem);
    }
}
