// Registers classes with Godot, and writes their help pages as it goes.
#ifndef ORBITAL_GODOT_CLASSES_H
#define ORBITAL_GODOT_CLASSES_H

#include "engine/engine.h"

enum { name_size = 64, message_size = 512, max_arguments = 8 };

// Godot's PropertyHint and PropertyUsageFlags.
enum {
    hint_range = 1,
    hint_enum = 2,
    hint_link = 5,
    hint_layers_3d_render = 10,
    hint_layers_3d_physics = 11,
    hint_resource_type = 17,
    hint_type_string = 23,
    hint_node_type = 34
};
enum {
    usage_storage = 2,
    usage_editor = 4,
    usage_default = 6,
    usage_internal = 8,
    usage_any_type = 131072,
    usage_array = 262144
};

enum {
    notification_postinitialize = 0,
    notification_enter_tree = 10,
    notification_exit_tree = 11,
    notification_parented = 18,
    notification_internal_process = 25,
    notification_internal_physics_process = 26,
    notification_reset_physics_interpolation = 2001
};

// The type of a property, an argument or a result, and how the inspector shows it.
typedef struct value_info {
    const char *name;
    gd_type type;
    const char *class_name;
    uint32_t hint;
    const char *hint_text;
    uint32_t usage; // 0 for the usual
    bool any;       // with no `type`: it is a Variant, and not void
} value_info;

// The arguments have the types that the method declares.
typedef variant method_body(void *instance, const void *data, const variant *arguments);

typedef struct method {
    const char *name, *help;
    method_body *body;
    const void *data;
    value_info result;
    value_info arguments[max_arguments]; // up to the first with no name
    variant *defaults;                   // of the last arguments; the class takes them over
    size_t default_count;
    struct method *next;
} method;

typedef struct text {
    char *bytes;
    size_t length;
} text;

typedef struct godot_class {
    char name[name_size];
    const char *parent, *native;     // `native` is the nearest of Godot's own ancestors
    const char *icon, *brief, *help; // one with no icon is hidden from users
    bool abstract;

    method *methods;
    void **blocks; // see class_allocate
    size_t block_count;
    text page[3]; // its help: methods, members and signals
    struct godot_class *next;
} godot_class;

// Copies `size` bytes, which start with `def`. The copy is the callbacks' class_userdata.
void *class_register(const godot_class *def, size_t size, GDExtensionClassCreationInfo5 callbacks);
// A class that users never see, and that only hears notifications. Its instance points to its
// object.
godot_class *class_register_helper(const godot_class *def, GDExtensionClassNotification2 notify);
gd_object class_new_helper(godot_class *of);
// Zeroed memory that lasts as long as the class.
void *class_allocate(godot_class *of, size_t size);
// The object of a new instance. It has yet to be sent notification_postinitialize.
gd_object class_construct(const godot_class *of, void *instance);
void class_add_method(godot_class *of, const method *def);
// Also adds set_NAME and get_NAME, which are given `data`. With no `help`, the page leaves it out.
void class_add_property(godot_class *of, value_info info, const char *help, method_body *set,
                        method_body *get, const void *data);
// The inspector folds the properties that follow, for as long as they start with `prefix`.
void class_add_group(godot_class *of, const char *label, const char *prefix);
void class_add_signal(godot_class *of, const char *name, const char *help,
                      const value_info *arguments, size_t count);
void class_add_constant(godot_class *of, const char *enum_name, const char *name, int64_t value);

typedef void (*help_loader)(const char *xml);
void classes_load_help(help_loader load);
// The newest ones that extend that class of Godot's, or with null, all.
void classes_unregister(const char *native);

GDExtensionPropertyInfo property_info_make(value_info info);
void property_info_drop(const GDExtensionPropertyInfo *info);

typedef enum spelling { spelt_like_class, spelt_like_constant } spelling;
// Appends "look-at" as "LookAt" or "LOOK_AT", to a buffer of `name_size`.
void append_spelt(char *buffer, const char *words, spelling how);

#endif
