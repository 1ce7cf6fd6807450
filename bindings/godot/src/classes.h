// Registers classes with Godot, and writes their help pages as it goes.
#ifndef ORBITAL_GODOT_CLASSES_H
#define ORBITAL_GODOT_CLASSES_H

#include "engine.h"

enum { name_size = 64, message_size = 512, max_arguments = 8 };

// Godot's PropertyHint and PropertyUsageFlags.
enum {
    hint_range = 1,
    hint_enum = 2,
    hint_layers_3d_physics = 11,
    hint_type_string = 23,
    hint_node_type = 34
};
enum { usage_storage = 2, usage_default = 6, usage_internal = 8, usage_array = 262144 };

typedef struct part part;

// The type of a property, an argument or a result, and how the inspector shows it.
typedef struct value_info {
    const char *name;
    gd_type type;
    const char *class_name;
    uint32_t hint;
    const char *hint_text;
    uint32_t usage; // 0 for the usual
} value_info;

// The arguments have the types that the method declares.
typedef variant method_body(part *self, const void *data, const variant *arguments);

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

typedef enum role { role_camera, role_component, role_director, role_rule } role;

typedef struct text {
    char *bytes;
    size_t length;
} text;

typedef struct part_class {
    char name[name_size];
    const char *parent, *native; // `native` is the nearest of Godot's own ancestors
    const char *icon, *brief, *help;
    role role;
    bool flat; // it is one of the 2D classes
    bool abstract;
    const orb_table *table;         // of its settings
    const orb_component_type *type; // of a camera or a component
    void (*prepare)(part *self);    // gives a new one its defaults; may be null

    struct property *properties;
    const struct property *shapes; // the one that holds collision shapes, if any does
    method *methods;
    text page[3]; // its help: methods, members and signals
    struct part_class *next;
} part_class;

part_class *class_register(const part_class *def);
void class_add_method(part_class *of, const method *def);
// Also adds set_NAME and get_NAME, which are given `data`. With no `help`, the page leaves it out.
void class_add_property(part_class *of, value_info info, const char *help, method_body *set,
                        method_body *get, const void *data);
// The inspector folds the properties that follow, for as long as they start with `prefix`.
void class_add_group(part_class *of, const char *label, const char *prefix);
void class_add_signal(part_class *of, const char *name, const char *help,
                      const value_info *arguments, size_t count);
void class_add_constant(part_class *of, const char *enum_name, const char *name, int64_t value);

typedef void (*help_loader)(const char *xml);
void classes_load_help(help_loader load);
void classes_unregister(void);

GDExtensionPropertyInfo property_info_make(value_info info);
void property_info_drop(const GDExtensionPropertyInfo *info);

typedef enum spelling { spelt_like_class, spelt_like_constant } spelling;
// Appends "look-at" as "LookAt" or "LOOK_AT", to a buffer of `name_size`.
void append_spelt(char *buffer, const char *words, spelling how);

#endif
