// A part's life: made, in and out of the tree, edited and freed.
#include "studio.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

part *part_of(gd_object object) {
    return object ? gd.object_get_instance_binding(object, gd.library, NULL) : NULL;
}

// ---- Edits ----

void part_touch(part *self) {
    self->stale = true;
    if (self->studio) {
        self->studio->stale = true;
    }
}

void part_begin_edit(part *self, bool live) {
    part_pull(self);
    self->edited = true;
    self->needs_anew = self->needs_anew || !live;
    part_touch(self);
}

tie *part_find_tie(const part *self, const char *path) {
    for (size_t i = 0; i < self->tie_count; ++i) {
        if (strcmp(self->ties[i].path, path) == 0) {
            return &self->ties[i];
        }
    }
    return NULL;
}

void part_set_tie(part *self, const char *path, gd_object node, bool is_followed) {
    tie *found = part_find_tie(self, path);
    if (!found) {
        self->ties = gd_resize(self->ties, self->tie_count, self->tie_count + 1, sizeof(tie));
        found = &self->ties[self->tie_count++];
        snprintf(found->path, sizeof found->path, "%s", path);
        found->is_followed = is_followed;
    }
    if (found->id != gd_id_of(node)) {
        found->id = gd_id_of(node);
        part_touch(self);
    }
}

gd_object part_get_tie(const part *self, const char *path) {
    const tie *found = part_find_tie(self, path);
    return found ? gd.object_get_instance_from_id(found->id) : NULL;
}

void part_clear_ties(part *self, const char *path, uint32_t first) {
    const size_t length = strlen(path);
    for (size_t i = 0; i < self->tie_count; ++i) {
        const char *at = self->ties[i].path;
        if (strncmp(at, path, length) == 0 && at[length] == '[' &&
            strtoul(at + length + 1, NULL, 10) >= first) {
            self->ties[i].id = 0;
            self->ties[i].is_shape = false;
        }
    }
}

// ---- The tree ----

void part_enter(part *self) {
    const char *misplacement = part_misplacement(self);
    if (misplacement) {
        part_warn(self, misplacement);
        return;
    }
    bool flat = self->of->flat;
    if (self->of->role == role_component || self->of->role == role_rule) {
        gd_object parent = gd_parent(self->object);
        const part *above = part_of(parent);
        if (above && !above->studio) {
            return; // it has said why
        }
        flat = above ? above->studio->flat : gd_is(parent, "Node2D");
    }
    studio_join(self, godot_world_of(self->object, flat), flat);
}

void part_leave(part *self) {
    if (self->studio) {
        studio_leave(self);
    }
}

static void notify(GDExtensionClassInstancePtr instance, int32_t what, GDExtensionBool reversed) {
    (void)reversed;
    part *self = instance;
    if (what == notification_enter_tree) {
        part_enter(self);
        if (gd.in_editor) {
            gd_tell(self->object, "set_process_internal", GD_ARGS(gd_bool(true)));
        }
    } else if (what == notification_parented && self->of->role == role_component) {
        pixels_suit_parent(self);
    } else if (what == notification_exit_tree) {
        part_leave(self);
    } else if (what == notification_internal_process && gd.in_editor) {
        if (self->studio) {
            studio_frame(self->studio, 0);
        }
        if (self->studio && self->of->role == role_camera) {
            preview_update(self);
        }
        part_watch_problem(self);
        return;
    } else if (what == notification_draw && gd.in_editor && self->of->flat) {
        preview_draw_2d(self);
    }
    if (self->director) {
        director_notify(self, what);
    }
}

// ---- Life ----

static GDExtensionObjectPtr create(void *of, GDExtensionBool postinitialize) {
    part *self = gd_resize(NULL, 0, 1, sizeof *self);
    self->of = of;
    self->enabled = true;
    orb_settings_create(self->of->table, &gd.allocator, &self->settings);

    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    const gd_name names[] = {gd_name_of(self->of->native), gd_name_of(self->of->name)};
    self->object = gd.classdb_construct_object2(&names[0]);
    gd.object_set_instance(self->object, &names[1], self);
    gd.object_set_instance_binding(self->object, gd.library, self, &no_callbacks);
    gd_drop_name(names[0]);
    gd_drop_name(names[1]);
    if (self->of->prepare) {
        self->of->prepare(self);
    }
    if (postinitialize) {
        gd_tell(self->object, "notification", GD_ARGS(gd_int(notification_postinitialize)));
    }
    return self->object;
}

static void destroy(void *of, GDExtensionClassInstancePtr instance) {
    (void)of;
    part *self = instance;
    part_leave(self);
    if (self->director) {
        gd_free(self->director->review);
    }
    gd_free(self->director);
    shapes_free(self);
    gd_free(self->ties);
    orb_settings_destroy(self->settings);
    gd_free(self);
}

static void get_warnings(GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                         GDExtensionTypePtr result) {
    (void)arguments;
    char buffer[message_size];
    const char *problem = part_problem(self, buffer);
    variant warnings = gd_empty(GD_TYPE(PACKED_STRING_ARRAY));
    if (problem) {
        gd_append(&warnings, gd_text(problem));
    }
    gd_unwrap(warnings, GD_TYPE(PACKED_STRING_ARRAY), result);
}

static GDExtensionClassCallVirtual find_virtual(void *of, GDExtensionConstStringNamePtr name,
                                                uint32_t hash) {
    (void)of, (void)hash;
    char wanted[name_size];
    gd_to_text(gd_wrap(GD_TYPE(STRING_NAME), name), wanted, sizeof wanted);
    return strcmp(wanted, "_get_configuration_warnings") == 0 ? get_warnings : NULL;
}

GDExtensionClassCreationInfo5 part_callbacks(void) {
    GDExtensionClassCreationInfo5 info = {.create_instance_func = create,
                                          .free_instance_func = destroy,
                                          .notification_func = notify,
                                          .get_virtual_func = find_virtual,
                                          .validate_property_func = properties_validate};
    lists_add_callbacks(&info);
    return info;
}
