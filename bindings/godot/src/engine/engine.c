#include "engine/engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

gd_interface gd;

void *gd_resize(void *items, size_t old_count, size_t count, size_t size) {
    char *resized = gd.mem_realloc2(items, count * size + 1, false);
    if (!resized) {
        abort();
    }
    if (count > old_count) {
        memset(resized + old_count * size, 0, (count - old_count) * size);
    }
    return resized;
}

void gd_free(void *memory) {
    if (memory) {
        gd.mem_free2(memory, false);
    }
}

static void *allocate(void *context, size_t size) {
    (void)context;
    return gd_resize(NULL, size, size, 1);
}

static void release(void *context, void *memory, size_t size) {
    (void)context, (void)size;
    gd_free(memory);
}

bool gd_load_functions(GDExtensionInterfaceGetProcAddress find,
                       GDExtensionClassLibraryPtr library) {
    bool found = true;
#define GD_LOAD_FUNCTION(name, type)                                                               \
    gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                             \
    found = found && gd.name;
    GD_FUNCTIONS(GD_LOAD_FUNCTION)
    gd.library = library;
    gd.allocator = (orb_allocator){allocate, release, NULL};
    return found;
}

static GDExtensionMethodBindPtr find_method(const char *owner, const char *method, int64_t hash) {
    const gd_name names[] = {gd_name_of(owner), gd_name_of(method)};
    GDExtensionMethodBindPtr found = gd.classdb_get_method_bind(&names[0], &names[1], hash);
    gd_drop_name(names[0]);
    gd_drop_name(names[1]);
    return found;
}

static GDExtensionPtrBuiltInMethod find_basis_method(const char *method, int64_t hash) {
    const gd_name name = gd_name_of(method);
    const GDExtensionPtrBuiltInMethod found =
        gd.variant_get_ptr_builtin_method(GD_TYPE(BASIS), &name, hash);
    gd_drop_name(name);
    return found;
}

static gd_class_tag find_class(const char *class_name) {
    const gd_name name = gd_name_of(class_name);
    gd_class_tag tag = gd.classdb_get_class_tag(&name);
    gd_drop_name(name);
    return tag;
}

void gd_load_methods(void) {
#define GD_LOAD_CLASS(name) gd.name = find_class(#name);
    GD_CLASSES(GD_LOAD_CLASS)
#define GD_LOAD_METHOD(name, owner, method, hash) gd.name = find_method(#owner, #method, hash);
    GD_METHODS(GD_LOAD_METHOD)
    gd.basis_rotation = find_basis_method("get_rotation_quaternion", 4274879941);
    gd.basis_scale = find_basis_method("get_scale", 1776574132);
    gd.engine = gd_singleton("Engine");
    gd.in_editor = gd_to_bool(gd_ask(gd.engine, "is_editor_hint"));
}

// ---- Values ----

gd_string gd_string_of(const char *text) {
    gd_string string;
    gd.string_new_with_utf8_chars(&string, text ? text : "");
    return string;
}

gd_name gd_name_of(const char *text) {
    gd_name name;
    gd.string_name_new_with_utf8_chars(&name, text ? text : "");
    return name;
}

void gd_drop_string(gd_string string) { gd.variant_get_ptr_destructor(GD_TYPE(STRING))(&string); }
void gd_drop_name(gd_name name) { gd.variant_get_ptr_destructor(GD_TYPE(STRING_NAME))(&name); }

variant gd_wrap(gd_type type, const void *value) {
    variant wrapped = gd_nil();
    if (value) {
        gd.get_variant_from_type_constructor(type)(&wrapped, (void *)value);
    }
    return wrapped;
}

variant gd_nil(void) { return (variant){{0}}; }
variant gd_bool(bool value) { return gd_wrap(GD_TYPE(BOOL), &value); }
variant gd_int(int64_t value) { return gd_wrap(GD_TYPE(INT), &value); }
variant gd_float(double value) { return gd_wrap(GD_TYPE(FLOAT), &value); }
variant gd_vec2(orb_vec2 value) { return gd_wrap(GD_TYPE(VECTOR2), &value); }
variant gd_vec3(orb_vec3 value) { return gd_wrap(GD_TYPE(VECTOR3), &value); }
variant gd_ref(gd_object object) { return gd_wrap(GD_TYPE(OBJECT), &object); }

variant gd_text(const char *text) {
    const gd_string string = gd_string_of(text);
    const variant wrapped = gd_wrap(GD_TYPE(STRING), &string);
    gd_drop_string(string);
    return wrapped;
}

variant gd_copy(const variant *value) {
    variant copy;
    gd.variant_new_copy(&copy, value);
    return copy;
}

variant gd_empty(gd_type type) {
    variant empty;
    GDExtensionCallError error;
    gd.variant_construct(type, &empty, NULL, 0, &error);
    return empty;
}

variant gd_new(const char *class_name) {
    return gd_call(gd_singleton("ClassDB"), "instantiate", GD_ARGS(gd_text(class_name)));
}

void gd_drop(variant value) { gd.variant_destroy(&value); }

void gd_unwrap(variant value, gd_type type, void *out) {
    if (gd.variant_get_type(&value) == type) {
        gd.get_variant_to_type_constructor(type)(out, &value);
    }
    gd_drop(value);
}

bool gd_convert(const variant *value, gd_type type, variant *out) {
    const gd_type given = gd.variant_get_type(value);
    *out = gd_nil();
    if (given == type) {
        *out = gd_copy(value);
        return true;
    }
    if (!gd.variant_can_convert_strict(given, type)) {
        return false;
    }
    if (type == GD_TYPE(OBJECT)) {
        return true;
    }
    GDExtensionCallError error;
    gd.variant_construct(type, out, (GDExtensionConstVariantPtr[]){value}, 1, &error);
    return error.error == GDEXTENSION_CALL_OK;
}

double gd_to_number(variant value) {
    variant converted;
    double number = 0;
    gd_convert(&value, GD_TYPE(FLOAT), &converted);
    gd_unwrap(converted, GD_TYPE(FLOAT), &number);
    gd_drop(value);
    return number;
}

bool gd_to_bool(variant value) { return gd_to_number(value) != 0; }

gd_object gd_to_object(variant value) {
    const gd_id id = gd.variant_get_object_instance_id(&value);
    gd_drop(value);
    return gd.object_get_instance_from_id(id);
}

gd_object gd_object_in(const variant *value) {
    return gd.object_get_instance_from_id(gd.variant_get_object_instance_id(value));
}

orb_vec3 gd_to_point(variant value) {
    orb_vec3 point = {0};
    const bool is_flat = gd.variant_get_type(&value) == GD_TYPE(VECTOR2);
    gd_unwrap(value, is_flat ? GD_TYPE(VECTOR2) : GD_TYPE(VECTOR3), &point);
    return point;
}

const char *gd_to_text(variant value, char *buffer, size_t size) {
    gd_string string = {0};
    gd.variant_stringify(&value, &string);
    size_t length = (size_t)gd.string_to_utf8_chars(&string, buffer, (GDExtensionInt)size);
    if (length >= size) {
        // Godot refuses half a character.
        for (length = size - 1; length > 0 && (buffer[length] & 0xC0) == 0x80; --length) {
        }
    }
    buffer[length] = '\0';
    gd_drop_string(string);
    gd_drop(value);
    return buffer;
}

// ---- Calls ----

variant gd_send(variant *self, const char *method, variant *arguments, size_t count) {
    GDExtensionConstVariantPtr pointers[8];
    for (size_t i = 0; i < count; ++i) {
        pointers[i] = &arguments[i];
    }
    const gd_name name = gd_name_of(method);
    variant result;
    GDExtensionCallError error;
    gd.variant_call(self, &name, pointers, (GDExtensionInt)count, &result, &error);
    if (error.error != GDEXTENSION_CALL_OK &&
        error.error != GDEXTENSION_CALL_ERROR_INSTANCE_IS_NULL) {
        gd.print_error("Orbital made a call that this version of Godot refuses", method, __FILE__,
                       __LINE__, false);
    }
    gd_drop_name(name);
    for (size_t i = 0; i < count; ++i) {
        gd_drop(arguments[i]);
    }
    return result;
}

variant gd_call(gd_object object, const char *method, variant *arguments, size_t count) {
    variant self = gd_ref(object);
    const variant result = gd_send(&self, method, arguments, count);
    gd_drop(self);
    return result;
}

variant gd_ask(gd_object object, const char *method) { return gd_call(object, method, NULL, 0); }

void gd_tell(gd_object object, const char *method, variant *arguments, size_t count) {
    gd_drop(gd_call(object, method, arguments, count));
}

variant gd_get(gd_object object, const char *property_name) {
    return gd_call(object, "get", GD_ARGS(gd_text(property_name)));
}

void gd_set(gd_object object, const char *property_name, variant value) {
    gd_tell(object, "set", GD_ARGS(gd_text(property_name), value));
}

variant gd_project_setting(const char *key) {
    return gd_call(gd_singleton("ProjectSettings"), "get_setting", GD_ARGS(gd_text(key)));
}

variant gd_new_script(const char *path) {
    char whole[128];
    snprintf(whole, sizeof whole, "res://addons/orbital/%s", path);
    const variant script = gd_call(gd_singleton("ResourceLoader"), "load", GD_ARGS(gd_text(whole)));
    const variant made = gd_ask(gd_object_in(&script), "new");
    gd_drop(script);
    return made;
}

variant gd_notifier(gd_object object, int32_t what) {
    const variant parts[] = {gd_ref(object), gd_text("notification")};
    variant callable;
    gd.variant_construct(GD_TYPE(CALLABLE), &callable,
                         (GDExtensionConstVariantPtr[]){parts, parts + 1}, COUNT_OF(parts),
                         &(GDExtensionCallError){0});
    const variant bound = gd_send(&callable, "bind", GD_ARGS(gd_int(what)));
    gd_drop(callable);
    gd_drop(parts[1]);
    return bound;
}

size_t gd_length(variant *array) { return (size_t)gd_to_number(gd_send(array, "size", NULL, 0)); }

variant gd_item(const variant *array, size_t index) {
    variant item;
    GDExtensionBool valid, outside;
    gd.variant_get_indexed(array, (GDExtensionInt)index, &item, &valid, &outside);
    return item;
}

void gd_append(variant *array, variant item) { gd_drop(gd_send(array, "append", &item, 1)); }

gd_object gd_singleton(const char *name) {
    const gd_name wanted = gd_name_of(name);
    gd_object singleton = gd.global_get_singleton(&wanted);
    gd_drop_name(wanted);
    return singleton;
}

gd_object gd_parent(gd_object node) { return node ? gd_get_node(gd.get_parent, node) : NULL; }

bool gd_is(gd_object object, const char *class_name) {
    return gd_to_bool(gd_call(object, "is_class", GD_ARGS(gd_text(class_name))));
}

bool gd_test(GDExtensionMethodBindPtr method, gd_object object) {
    GDExtensionBool result = false;
    gd.object_method_bind_ptrcall(method, object, NULL, &result);
    return result;
}

int64_t gd_get_int(GDExtensionMethodBindPtr method, gd_object object) {
    int64_t result = 0;
    gd.object_method_bind_ptrcall(method, object, NULL, &result);
    return result;
}

double gd_get_float(GDExtensionMethodBindPtr method, gd_object object) {
    double result = 0;
    gd.object_method_bind_ptrcall(method, object, NULL, &result);
    return result;
}

gd_object gd_get_node(GDExtensionMethodBindPtr method, gd_object object) {
    gd_object result = NULL;
    gd.object_method_bind_ptrcall(method, object, NULL, (void *)&result);
    return result;
}

gd_object gd_get_resource(GDExtensionMethodBindPtr method, gd_object object) {
    // The result is a Ref, which is a pointer that has been counted.
    gd_object resource = gd_get_node(method, object);
    if (resource) {
        gd_test(gd.unreference, resource);
    }
    return resource;
}

void gd_notify(gd_object object, int64_t what) {
    const GDExtensionBool reversed = false;
    gd.object_method_bind_ptrcall(gd.notify, object, (const void *[]){&what, &reversed}, NULL);
}

gd_transform_3d gd_placement(gd_object node, bool flat) {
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

orb_vec3 gd_place(const gd_transform_3d *placement, orb_vec3 point) {
    const orb_vec3 *rows = placement->rows;
    return orb_vec3_add(placement->origin,
                        (orb_vec3){orb_vec3_dot(rows[0], point), orb_vec3_dot(rows[1], point),
                                   orb_vec3_dot(rows[2], point)});
}

gd_id gd_id_of(gd_object object) { return object ? gd.object_get_instance_id(object) : 0; }
