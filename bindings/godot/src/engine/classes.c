#include "engine/classes.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { page_methods, page_members, page_signals };

static godot_class *classes; // the newest first

void append_spelt(char *buffer, const char *words, spelling how) {
    size_t length = strlen(buffer);
    bool starts_word = true;
    for (; *words && length + 1 < name_size; ++words) {
        const bool is_gap = !isalnum((unsigned char)*words);
        if (!is_gap) {
            const bool capital = starts_word || how == spelt_like_constant;
            buffer[length++] = (char)(capital ? toupper((unsigned char)*words) : *words);
        } else if (how == spelt_like_constant) {
            buffer[length++] = '_';
        }
        starts_word = is_gap;
    }
    buffer[length] = '\0';
}

// ---- Help pages ----

static void append_bytes(text *to, const char *bytes, size_t count) {
    to->bytes = gd_resize(to->bytes, to->length, to->length + count + 1, 1);
    memcpy(to->bytes + to->length, bytes, count);
    to->length += count;
}

// Appends `pattern`, with each % replaced by the next of `words`, escaped for XML.
static void write_xml(text *to, const char *pattern, const char *const *words) {
    for (; gd.in_editor && *pattern; ++pattern) {
        if (*pattern != '%') {
            append_bytes(to, pattern, 1);
            continue;
        }
        for (const char *at = *words++; at && *at; ++at) {
            const char *entity = *at == '<' ? "&lt;" : *at == '&' ? "&amp;" : NULL;
            append_bytes(to, entity ? entity : at, entity ? strlen(entity) : 1);
        }
    }
}
#define XML(to, pattern, ...) write_xml(to, pattern, (const char *[]){__VA_ARGS__})

static const char *type_name(value_info info, char buffer[name_size]) {
    if (info.type == GD_TYPE(OBJECT) || info.type == GD_TYPE(NIL)) {
        return info.any ? "Variant" : info.type == GD_TYPE(NIL) ? "void" : info.class_name;
    }
    gd_string name;
    gd.variant_get_type_name(info.type, &name);
    gd_to_text(gd_wrap(GD_TYPE(STRING), &name), buffer, name_size);
    gd_drop_string(name);
    return buffer;
}

static void write_arguments(text *to, const value_info *arguments, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        char type[name_size];
        const char index[] = {(char)('0' + i), '\0'};
        XML(to, "<param index='%' name='%' type='%'/>", index, arguments[i].name,
            type_name(arguments[i], type));
    }
}

void classes_load_help(help_loader load) {
    static const char *const sections[] = {"methods", "members", "signals"};
    for (const godot_class *of = classes; of; of = of->next) {
        if (!of->icon) {
            continue;
        }
        text page = {0};
        XML(&page,
            "<?xml version='1.0' encoding='UTF-8'?><class name='%' inherits='%'>"
            "<brief_description>%</brief_description><description>%</description>",
            of->name, of->parent, of->brief, of->help);
        for (size_t i = 0; i < COUNT_OF(sections); ++i) {
            if (of->page[i].length > 0) {
                XML(&page, "<%>", sections[i]);
                append_bytes(&page, of->page[i].bytes, of->page[i].length);
                XML(&page, "</%>", sections[i]);
            }
        }
        XML(&page, "</%>", "class");
        load(page.bytes);
        gd_free(page.bytes);
    }
}

// ---- Methods ----

GDExtensionPropertyInfo property_info_make(value_info info) {
    struct held {
        gd_name name, class_name;
        gd_string hint_text;
    } *held = gd_resize(NULL, 0, 1, sizeof *held);
    *held = (struct held){gd_name_of(info.name), gd_name_of(info.class_name),
                          gd_string_of(info.hint_text)};
    return (GDExtensionPropertyInfo){
        info.type,
        &held->name,
        &held->class_name,
        info.hint,
        &held->hint_text,
        (info.usage ? info.usage : usage_default) | (info.any ? usage_any_type : 0)};
}

void property_info_drop(const GDExtensionPropertyInfo *info) {
    gd_drop_name(*(gd_name *)info->name);
    gd_drop_name(*(gd_name *)info->class_name);
    gd_drop_string(*(gd_string *)info->hint_string);
    gd_free(info->name);
}

static size_t count_arguments(const method *def) {
    size_t count = 0;
    while (count < max_arguments && def->arguments[count].name) {
        ++count;
    }
    return count;
}

static void drop_all(const variant *values, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        gd_drop(values[i]);
    }
}

static void call_with_variants(void *userdata, GDExtensionClassInstancePtr self,
                               const GDExtensionConstVariantPtr *given, GDExtensionInt given_count,
                               GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const method *def = userdata;
    const size_t count = count_arguments(def), required = count - def->default_count;
    if ((size_t)given_count < required || (size_t)given_count > count) {
        const bool too_few = (size_t)given_count < required;
        *error = (GDExtensionCallError){too_few ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                                        0, (int32_t)(too_few ? required : count)};
        return;
    }
    variant arguments[max_arguments] = {0};
    error->error = GDEXTENSION_CALL_OK;
    for (size_t i = 0; i < count && error->error == GDEXTENSION_CALL_OK; ++i) {
        const variant *value = i < (size_t)given_count ? given[i] : &def->defaults[i - required];
        if (def->arguments[i].any) {
            arguments[i] = gd_copy(value);
        } else if (!gd_convert(value, def->arguments[i].type, &arguments[i])) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)i,
                                            (int32_t)def->arguments[i].type};
        }
    }
    if (error->error == GDEXTENSION_CALL_OK) {
        *(variant *)result = def->body(self, def->data, arguments);
    }
    drop_all(arguments, count);
}

static void call_with_pointers(void *userdata, GDExtensionClassInstancePtr self,
                               const GDExtensionConstTypePtr *given, GDExtensionTypePtr result) {
    const method *def = userdata;
    const size_t count = count_arguments(def);
    variant arguments[max_arguments] = {0};
    for (size_t i = 0; i < count; ++i) {
        arguments[i] =
            def->arguments[i].any ? gd_copy(given[i]) : gd_wrap(def->arguments[i].type, given[i]);
    }
    const variant value = def->body(self, def->data, arguments);
    if (def->result.any) {
        gd_drop(*(variant *)result);
        *(variant *)result = value;
    } else if (def->result.type != GD_TYPE(NIL)) {
        // The caller takes a resource as a pointer that has been counted.
        gd_object object = gd_object_in(&value);
        if (object && gd.object_cast_to(object, gd.RefCounted)) {
            gd_tell(object, "reference", NULL, 0);
        }
        gd_unwrap(value, def->result.type, result);
    }
    drop_all(arguments, count);
}

void class_add_method(godot_class *of, const method *def) {
    method *kept = class_allocate(of, sizeof *kept);
    *kept = *def;
    kept->defaults = class_allocate(of, def->default_count * sizeof(variant));
    kept->next = of->methods;
    of->methods = kept;

    const size_t count = count_arguments(def);
    GDExtensionPropertyInfo result = property_info_make(def->result), arguments[max_arguments];
    GDExtensionClassMethodArgumentMetadata metadata[max_arguments] = {0};
    GDExtensionVariantPtr defaults[max_arguments];
    for (size_t i = 0; i < count; ++i) {
        arguments[i] = property_info_make(def->arguments[i]);
    }
    for (size_t i = 0; i < def->default_count; ++i) {
        kept->defaults[i] = def->defaults[i];
        defaults[i] = &kept->defaults[i];
    }
    gd_name class_name = gd_name_of(of->name), name = gd_name_of(def->name);
    gd.classdb_register_extension_class_method(
        gd.library, &class_name,
        &(GDExtensionClassMethodInfo){.name = &name,
                                      .method_userdata = kept,
                                      .call_func = call_with_variants,
                                      .ptrcall_func = call_with_pointers,
                                      .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                      .has_return_value =
                                          def->result.any || def->result.type != GD_TYPE(NIL),
                                      .return_value_info = &result,
                                      .argument_count = (uint32_t)count,
                                      .arguments_info = arguments,
                                      .arguments_metadata = metadata,
                                      .default_argument_count = (uint32_t)def->default_count,
                                      .default_arguments = defaults});
    gd_drop_name(class_name);
    gd_drop_name(name);
    property_info_drop(&result);
    for (size_t i = 0; i < count; ++i) {
        property_info_drop(&arguments[i]);
    }
    if (def->help) {
        char type[name_size];
        text *page = &of->page[page_methods];
        XML(page, "<method name='%'><return type='%'/>", def->name, type_name(def->result, type));
        write_arguments(page, def->arguments, count);
        XML(page, "<description>%</description></method>", def->help);
    }
}

// ---- Properties, signals and constants ----

void class_add_property(godot_class *of, value_info info, const char *help, method_body *set,
                        method_body *get, const void *data) {
    char setter[name_size + 4], getter[name_size + 4], type[name_size];
    snprintf(setter, sizeof setter, "set_%s", info.name);
    snprintf(getter, sizeof getter, "get_%s", info.name);
    value_info value = info;
    value.name = "value";
    value.usage = 0;
    value.class_name = info.type == GD_TYPE(OBJECT) ? info.class_name : NULL;
    class_add_method(of, &(method){setter, .body = set, .data = data, .arguments = {value}});
    class_add_method(of, &(method){getter, .body = get, .data = data, .result = value});

    const gd_name names[] = {gd_name_of(of->name), gd_name_of(setter), gd_name_of(getter)};
    const GDExtensionPropertyInfo made = property_info_make(info);
    gd.classdb_register_extension_class_property(gd.library, &names[0], &made, &names[1],
                                                 &names[2]);
    property_info_drop(&made);
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        gd_drop_name(names[i]);
    }
    if (help) {
        XML(&of->page[page_members], "<member name='%' type='%' setter='%' getter='%'>%</member>",
            info.name, type_name(info, type), setter, getter, help);
    }
}

void class_add_group(godot_class *of, const char *label, const char *prefix) {
    const gd_name class_name = gd_name_of(of->name);
    const gd_string strings[] = {gd_string_of(label), gd_string_of(prefix)};
    gd.classdb_register_extension_class_property_group(gd.library, &class_name, &strings[0],
                                                       &strings[1]);
    gd_drop_name(class_name);
    gd_drop_string(strings[0]);
    gd_drop_string(strings[1]);
}

void class_add_signal(godot_class *of, const char *name, const char *help,
                      const value_info *arguments, size_t count) {
    GDExtensionPropertyInfo made[max_arguments];
    for (size_t i = 0; i < count; ++i) {
        made[i] = property_info_make(arguments[i]);
    }
    const gd_name names[] = {gd_name_of(of->name), gd_name_of(name)};
    gd.classdb_register_extension_class_signal(gd.library, &names[0], &names[1], made,
                                               (GDExtensionInt)count);
    gd_drop_name(names[0]);
    gd_drop_name(names[1]);
    for (size_t i = 0; i < count; ++i) {
        property_info_drop(&made[i]);
    }
    XML(&of->page[page_signals], "<signal name='%'>", name);
    write_arguments(&of->page[page_signals], arguments, count);
    XML(&of->page[page_signals], "<description>%</description></signal>", help);
}

void class_add_constant(godot_class *of, const char *enum_name, const char *name, int64_t value) {
    const gd_name names[] = {gd_name_of(of->name), gd_name_of(enum_name), gd_name_of(name)};
    gd.classdb_register_extension_class_integer_constant(gd.library, &names[0], &names[1],
                                                         &names[2], value, false);
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        gd_drop_name(names[i]);
    }
}

// ---- Classes ----

void *class_allocate(godot_class *of, size_t size) {
    of->blocks = (void **)gd_resize((void *)of->blocks, of->block_count, of->block_count + 1,
                                    sizeof(void *));
    return of->blocks[of->block_count++] = gd_resize(NULL, 0, size, 1);
}

gd_object class_construct(const godot_class *of, void *instance) {
    const gd_name names[] = {gd_name_of(of->native), gd_name_of(of->name)};
    gd_object object = gd.classdb_construct_object2(&names[0]);
    gd.object_set_instance(object, &names[1], instance);
    gd_drop_name(names[0]);
    gd_drop_name(names[1]);
    return object;
}

void *class_register(const godot_class *def, size_t size, GDExtensionClassCreationInfo5 callbacks) {
    godot_class *of = memcpy(gd_resize(NULL, 0, size, 1), def, size);
    of->parent = def->parent ? def->parent : def->native;
    of->next = classes;
    classes = of;

    char path[2 * name_size];
    snprintf(path, sizeof path, "res://addons/orbital/icons/%s.svg", of->icon ? of->icon : "");
    const gd_string icon = gd_string_of(path);
    const gd_name names[] = {gd_name_of(of->name), gd_name_of(of->parent)};
    GDExtensionClassCreationInfo5 info = callbacks;
    info.is_abstract = of->abstract;
    info.is_exposed = of->icon != NULL;
    info.icon_path = of->icon ? &icon : NULL;
    info.class_userdata = of;
    gd.classdb_register_extension_class5(gd.library, &names[0], &names[1], &info);
    gd_drop_name(names[0]);
    gd_drop_name(names[1]);
    gd_drop_string(icon);
    return of;
}

void classes_unregister(const char *native) {
    while (classes && (!native || strcmp(classes->native, native) == 0)) {
        godot_class *of = classes;
        classes = of->next;
        const gd_name name = gd_name_of(of->name);
        gd.classdb_unregister_extension_class(gd.library, &name);
        gd_drop_name(name);
        for (const method *def = of->methods; def; def = def->next) {
            drop_all(def->defaults, def->default_count);
        }
        for (size_t i = 0; i < of->block_count; ++i) {
            gd_free(of->blocks[i]);
        }
        gd_free((void *)of->blocks);
        for (size_t i = 0; i < COUNT_OF(of->page); ++i) {
            gd_free(of->page[i].bytes);
        }
        gd_free(of);
    }
}

// ---- Helpers ----

static GDExtensionObjectPtr create_helper(void *of, GDExtensionBool postinitialize) {
    gd_object *self = (gd_object *)gd_resize(NULL, 0, 1, sizeof *self);
    *self = class_construct(of, (void *)self);
    if (postinitialize) {
        gd_notify(*self, notification_postinitialize);
    }
    return *self;
}

static void destroy_helper(void *of, GDExtensionClassInstancePtr instance) {
    (void)of;
    gd_free(instance);
}

godot_class *class_register_helper(const godot_class *def, GDExtensionClassNotification2 notify) {
    return class_register(def, sizeof *def,
                          (GDExtensionClassCreationInfo5){.create_instance_func = create_helper,
                                                          .free_instance_func = destroy_helper,
                                                          .notification_func = notify});
}

gd_object class_new_helper(godot_class *of) { return create_helper(of, true); }
