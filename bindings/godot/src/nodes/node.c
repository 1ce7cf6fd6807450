// A part's life: made, in and out of the tree, edited and freed.
#include "nodes/nodes.h"

#include <string.h>

// ---- The tree ----

static void enter(part *self) {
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

static bool parent_is_flat(const part *self) {
    gd_object parent = gd_parent(self->object);
    const part *above = part_of(parent);
    return above ? above->of->flat : gd_is(parent, "Node2D");
}

// Has the editor ask again for its configuration warning, if that has changed.
static void watch_problem(part *self) {
    char buffer[message_size];
    const uint32_t hash = message_hash(part_problem(self, buffer));
    if (hash != self->shown_problem) {
        self->shown_problem = hash;
        gd_tell(self->object, "update_configuration_warnings", NULL, 0);
    }
}

static void leave(part *self) {
    if (self->studio) {
        studio_leave(self);
    }
}

static void notify(GDExtensionClassInstancePtr instance, int32_t what, GDExtensionBool reversed) {
    (void)reversed;
    part *self = instance;
    if (what == notification_enter_tree) {
        enter(self);
        migrate(self);
        self->was_in_tree = true;
        if (gd.in_editor) {
            gd_tell(self->object, "set_process_internal", GD_ARGS(gd_bool(true)));
        }
    } else if (what == notification_parented &&
               (self->of->role == role_component || self->of->role == role_rule)) {
        flat_suit(self, parent_is_flat(self));
    } else if (what == notification_exit_tree) {
        leave(self);
    } else if (what == notification_internal_process && gd.in_editor) {
        if (self->studio) {
            clock_frame(self->studio, 0);
        }
        watch_problem(self);
        return;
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
    self->object = class_construct(of, self);
    gd.object_set_instance_binding(self->object, gd.library, self, &no_callbacks);
    if (self->of->prepare) {
        self->of->prepare(self);
    }
    if (self->of->role == role_preset) {
        flat_suit(self, self->of->flat);
    }
    if (postinitialize) {
        gd_notify(self->object, notification_postinitialize);
    }
    return self->object;
}

static void destroy(void *of, GDExtensionClassInstancePtr instance) {
    (void)of;
    part *self = instance;
    leave(self);
    if (self->director) {
        director_destroy(self);
    }
    geometry_free(self->geometry);
    gd_drop(self->preset);
    gd_drop(self->attributes);
    gd_drop(self->environment);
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

part_class *part_class_register(const part_class *def) {
    GDExtensionClassCreationInfo5 info = {.create_instance_func = create,
                                          .free_instance_func = destroy,
                                          .notification_func = notify,
                                          .get_virtual_func = find_virtual,
                                          .validate_property_func = properties_validate};
    lists_add_callbacks(&info);
    return class_register(&def->base, sizeof *def, info);
}

static variant get_outline(void *instance, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return outline_of(instance);
}

void part_class_add_outline(part_class *of) {
    class_add_method(&of->base,
                     &(method){"get_outline",
                               "The lines that the editor draws for it, as pairs of global points.",
                               get_outline, .result = {NULL, GD_TYPE(PACKED_VECTOR3_ARRAY)}});
}

const orb_component_type *builtin_type(const char *name) {
    size_t i = 0;
    while (strcmp(orb_type_name(orb_builtin_type_at(i)), name) != 0) {
        ++i;
    }
    return orb_builtin_type_at(i);
}
