// Properties that a part has beside its settings.
#include "part/part.h"

#include <math.h>

typedef struct extra {
    const char *name, *classes;
    size_t offset;
    bool is_followed, is_whole;
} extra;

static void add(part_class *of, extra def, value_info info, const char *help, method_body *set,
                method_body *get) {
    extra *kept = class_allocate(&of->base, sizeof *kept);
    *kept = def;
    class_add_property(&of->base, info, help, set, get, kept);
}

static void *place_of(void *instance, const extra *def) { return (char *)instance + def->offset; }

static variant set_node(void *instance, const void *data, const variant *value) {
    const extra *def = data;
    part_set_tie(instance, def->name, gd_object_in(value), def->is_followed);
    return gd_nil();
}

static variant get_node(void *instance, const void *data, const variant *unused) {
    (void)unused;
    return gd_ref(part_get_tie(instance, ((const extra *)data)->name));
}

void extras_add_node(part_class *of, const char *name, const char *classes, bool is_followed,
                     const char *help) {
    add(of, (extra){name, .is_followed = is_followed},
        (value_info){name, GD_TYPE(OBJECT), "Node", hint_node_type, classes}, help, set_node,
        get_node);
}

static variant set_enabled(void *instance, const void *unused, const variant *value) {
    (void)unused;
    part *self = instance;
    const bool enabled = gd_to_bool(gd_copy(value));
    if (enabled != self->enabled) {
        self->enabled = enabled;
        part_touch(self);
    }
    return gd_nil();
}

static variant get_enabled(void *instance, const void *data, const variant *arguments) {
    (void)data, (void)arguments;
    return gd_bool(((const part *)instance)->enabled);
}

void extras_add_enabled(part_class *of, const char *help) {
    class_add_property(&of->base, (value_info){"enabled", GD_TYPE(BOOL)}, help, set_enabled,
                       get_enabled, NULL);
}

static variant set_number(void *instance, const void *data, const variant *value) {
    const double number = gd_to_number(gd_copy(value));
    if (isfinite((float)number)) {
        part_begin_edit(instance, true);
        *(double *)place_of(instance, data) = number;
    } else {
        part_refuse(instance, ((const extra *)data)->name, "must be finite");
    }
    return gd_nil();
}

static variant get_number(void *instance, const void *data, const variant *unused) {
    (void)unused;
    const double number = *(double *)place_of(instance, data);
    return ((const extra *)data)->is_whole ? gd_int((int64_t)number) : gd_float(number);
}

void extras_add_number(part_class *of, value_info info, size_t offset, const char *help) {
    add(of, (extra){info.name, .offset = offset, .is_whole = info.type == GD_TYPE(INT)}, info, help,
        set_number, get_number);
}

static variant set_resource(void *instance, const void *data, const variant *value) {
    part *self = instance;
    const extra *def = data;
    if (gd_object_in(value) && !gd_is(gd_object_in(value), def->classes)) {
        part_refuse(self, def->name, "cannot be a resource of that class");
        return gd_nil();
    }
    variant *kept = place_of(self, def);
    gd_drop(*kept);
    *kept = gd_copy(value);
    if (kept == &self->preset) {
        self->preset_revision = UINT32_MAX;
        part_follow_preset(self);
        gd_tell(self->object, "notify_property_list_changed", NULL, 0);
    }
    return gd_nil();
}

static variant get_resource(void *instance, const void *data, const variant *unused) {
    (void)unused;
    return gd_ref(gd_object_in(place_of(instance, data)));
}

void extras_add_resource(part_class *of, const char *name, const char *classes, size_t offset,
                         const char *help) {
    add(of, (extra){name, classes, offset},
        (value_info){name, GD_TYPE(OBJECT), classes, hint_resource_type, classes}, help,
        set_resource, get_resource);
}
