// A list in a table is an array of points, an array of nodes, or a count with numbered
// properties, as an ItemList has: "member_count" and "member_0/weight".
#include "part/part.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each item adds properties, and the inspector lists them all.
enum { max_items = 4096 };

const char *list_item_name(const property *list, char buffer[name_size]) {
    snprintf(buffer, name_size, "%s", orb_field_name(list->field));
    const size_t last = strlen(buffer) - 1;
    if (buffer[last] == 's') {
        buffer[last] = '\0';
    }
    return buffer;
}

static uint32_t length_of(const part *self, const property *list) {
    uint32_t length = 0;
    orb_settings_get_length(self->settings, list->path, &length);
    return length;
}

static bool set_length(part *self, const property *list, uint32_t length) {
    part_begin_edit(self, false);
    if (orb_settings_set_length(self->settings, list->path, length) != ORB_OK) {
        part_refuse(self, list->path, orb_settings_fault(self->settings).cause);
        return false;
    }
    part_clear_ties(self, list->path, length);
    return true;
}

static property element_of(const property *list, size_t index) {
    property element = {.field = list->field};
    snprintf(element.path, name_size, "%.40s[%u]", list->path, (unsigned)index);
    memcpy(element.name, element.path, name_size);
    return element;
}

// ---- Points ----

static variant set_points(void *instance, const void *list, const variant *value) {
    part *self = instance;
    variant points;
    if (!gd_convert(value, GD_TYPE(ARRAY), &points)) {
        part_refuse(self, "points", "must be an array of vectors");
        return gd_nil();
    }
    const size_t count = gd_length(&points);
    for (size_t i = 0; i < count; ++i) {
        const property element = element_of(list, i);
        const orb_vec3 point = gd_to_point(gd_item(&points, i));
        if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z)) {
            part_refuse(self, element.name, "must be finite");
            gd_drop(points);
            return gd_nil();
        }
    }
    if (count == length_of(self, list) || set_length(self, list, (uint32_t)count)) {
        for (size_t i = 0; i < count; ++i) {
            const property element = element_of(list, i);
            const variant point = gd_item(&points, i);
            property_set(self, &element, &point);
        }
    }
    gd_drop(points);
    return gd_nil();
}

static variant get_points(void *instance, const void *list, const variant *unused) {
    part *self = instance;
    variant points =
        gd_empty(self->in_pixels ? GD_TYPE(PACKED_VECTOR2_ARRAY) : GD_TYPE(PACKED_VECTOR3_ARRAY));
    for (uint32_t i = 0; i < length_of(self, list); ++i) {
        const property element = element_of(list, i);
        gd_append(&points, property_get(self, &element, unused));
    }
    return points;
}

// ---- Nodes ----

static variant set_nodes(void *instance, const void *data, const variant *value) {
    part *self = instance;
    const property *list = data;
    variant nodes = gd_copy(value);
    const size_t count = gd_length(&nodes);
    part_begin_edit(self, true);
    part_clear_ties(self, list->path, 0);
    for (size_t i = 0; i < count; ++i) {
        const property element = element_of(list, i);
        part_set_tie(self, element.path, gd_to_object(gd_item(&nodes, i)), false);
        part_find_tie(self, element.path)->is_item = true;
    }
    gd_drop(nodes);
    return gd_nil();
}

static variant get_nodes(void *instance, const void *data, const variant *unused) {
    part *self = instance;
    (void)data, (void)unused;
    const variant typing[] = {gd_empty(GD_TYPE(ARRAY)), gd_int(GD_TYPE(OBJECT)), gd_text("Node"),
                              gd_nil()};
    variant nodes;
    gd.variant_construct(GD_TYPE(ARRAY), &nodes,
                         (GDExtensionConstVariantPtr[]){typing, typing + 1, typing + 2, typing + 3},
                         COUNT_OF(typing), &(GDExtensionCallError){0});
    gd_drop(typing[0]);
    gd_drop(typing[2]);
    for (size_t i = 0; i < self->tie_count; ++i) {
        if (self->ties[i].is_item) {
            gd_append(&nodes, gd_ref(gd.object_get_instance_from_id(self->ties[i].id)));
        }
    }
    return nodes;
}

void lists_add_nodes(part_class *of, property *list, const char *help) {
    list->holds = holds_nodes;
    // An array of objects (24) that are nodes (34).
    class_add_property(
        &of->base, (value_info){list->name, GD_TYPE(ARRAY), NULL, hint_type_string, "24/34:Node"},
        help, set_nodes, get_nodes, list);
}

// ---- Items ----

static variant set_count(void *instance, const void *data, const variant *value) {
    part *self = instance;
    const property *list = data;
    const double count = gd_to_number(gd_copy(value));
    if (count < 0 || count > max_items) {
        part_refuse(self, list->name, "must be from 0 to 4096");
    } else if (count != length_of(self, list) && set_length(self, list, (uint32_t)count)) {
        gd_tell(self->object, "notify_property_list_changed", NULL, 0);
    }
    return gd_nil();
}

static variant get_count(void *instance, const void *list, const variant *unused) {
    part *self = instance;
    (void)unused;
    return gd_int(length_of(self, list));
}

static property member_of(const property *list, uint32_t index, const orb_field *field) {
    const bool is_node = (int)orb_field_describe(field, ORB_FACT_FLAGS) & ORB_FLAG_TARGET;
    property member = {.field = field, .holds = is_node ? holds_node : holds_value};
    char item[name_size];
    snprintf(member.name, name_size, "%.24s_%u/%.24s", list_item_name(list, item), (unsigned)index,
             orb_field_name(field));
    snprintf(member.path, name_size, "%.24s[%u].%.24s", list->path, (unsigned)index,
             orb_field_name(field));
    return member;
}

static bool find_member(const part *self, GDExtensionConstStringNamePtr name, property *member) {
    for (const property *list = self->of->properties; list; list = list->next) {
        if (list->holds != holds_items) {
            continue;
        }
        char wanted[name_size];
        gd_to_text(gd_wrap(GD_TYPE(STRING_NAME), name), wanted, sizeof wanted);
        const char *slash = strchr(wanted, '/');
        const orb_field *field =
            slash ? orb_table_find(orb_field_table(list->field), slash + 1) : NULL;
        const unsigned long index = strtoul(wanted + strcspn(wanted, "0123456789"), NULL, 10);
        if (field && index < length_of(self, list)) {
            *member = member_of(list, (uint32_t)index, field);
            if (strcmp(member->name, wanted) == 0) {
                return true;
            }
        }
    }
    return false;
}

static GDExtensionBool set_member(GDExtensionClassInstancePtr self,
                                  GDExtensionConstStringNamePtr name,
                                  GDExtensionConstVariantPtr value) {
    property member;
    char hint_text[message_size];
    variant converted;
    if (!find_member(self, name, &member) ||
        !gd_convert(value, property_describe(&member, false, hint_text).type, &converted)) {
        return false;
    }
    property_set(self, &member, &converted);
    gd_drop(converted);
    return true;
}

static GDExtensionBool get_member(GDExtensionClassInstancePtr self,
                                  GDExtensionConstStringNamePtr name,
                                  GDExtensionVariantPtr result) {
    property member;
    if (!find_member(self, name, &member)) {
        return false;
    }
    *(variant *)result = property_get(self, &member, NULL);
    return true;
}

// Null unless the part is in 2D, where a property's default may not be its class's.
static const property *find_flat_row(const part *self, GDExtensionConstStringNamePtr name) {
    char wanted[name_size];
    gd_to_text(gd_wrap(GD_TYPE(STRING_NAME), name), wanted, sizeof wanted);
    const property *row =
        self->in_pixels && self->of->role == role_component ? part_row(self, wanted) : NULL;
    return row && row->holds == holds_value && !row->in_degrees ? row : NULL;
}

static GDExtensionBool can_revert(GDExtensionClassInstancePtr self,
                                  GDExtensionConstStringNamePtr name) {
    return find_flat_row(self, name) || find_member(self, name, &(property){.holds = holds_value});
}

static GDExtensionBool get_default(GDExtensionClassInstancePtr instance,
                                   GDExtensionConstStringNamePtr name,
                                   GDExtensionVariantPtr result) {
    const part *self = instance;
    const property *row = find_flat_row(self, name);
    property member;
    if (!row && !find_member(self, name, &member)) {
        return false;
    }
    part fresh = {.of = self->of};
    orb_settings_create(self->of->table, &gd.allocator, &fresh.settings);
    flat_suit(&fresh, self->in_pixels);
    for (const property *list = self->of->properties; list; list = list->next) {
        if (list->holds == holds_items) {
            orb_settings_set_length(fresh.settings, list->path, length_of(self, list));
        }
    }
    *(variant *)result = property_get(&fresh, row ? row : &member, NULL);
    orb_settings_destroy(fresh.settings);
    return true;
}

static const GDExtensionPropertyInfo *list_members(GDExtensionClassInstancePtr instance,
                                                   uint32_t *count) {
    const part *self = instance;
    GDExtensionPropertyInfo *infos = NULL;
    *count = 0;
    for (const property *list = self->of->properties; list; list = list->next) {
        for (uint32_t item = 0; list->holds == holds_items && item < length_of(self, list);
             ++item) {
            const orb_field *field;
            for (size_t i = 0; (field = orb_table_field_at(orb_field_table(list->field), i)); ++i) {
                const property member = member_of(list, item, field);
                char hint_text[message_size];
                infos = gd_resize(infos, *count, *count + 1, sizeof *infos);
                infos[(*count)++] =
                    property_info_make(property_describe(&member, self->in_pixels, hint_text));
            }
        }
    }
    return infos;
}

static void free_members(GDExtensionClassInstancePtr self, const GDExtensionPropertyInfo *infos,
                         uint32_t count) {
    (void)self;
    for (uint32_t i = 0; i < count; ++i) {
        property_info_drop(&infos[i]);
    }
    gd_free((void *)infos);
}

void lists_add_callbacks(GDExtensionClassCreationInfo5 *info) {
    info->set_func = set_member;
    info->get_func = get_member;
    info->get_property_list_func = list_members;
    info->free_property_list_func = free_members;
    info->property_can_revert_func = can_revert;
    info->property_get_revert_func = get_default;
}

void lists_add(part_class *of, property *list) {
    const orb_table *item_table = orb_field_table(list->field);
    const char *help = orb_field_help(list->field);
    char words[message_size], item[name_size], label[name_size];
    if (!item_table) {
        list->holds = holds_points;
        class_add_property(&of->base, (value_info){list->name, .any = true}, help, set_points,
                           get_points, list);
    } else if (orb_table_find(item_table, "min")) {
        of->shapes = list;
        lists_add_nodes(
            of, list,
            "Collision shapes and polygons, the areas or bodies that have them, or in 2D a "
            "[TileMapLayer] or a [Polygon2D]. They may move, turn and change size.");
    } else {
        list->holds = holds_items;
        snprintf(list->name, name_size, "%.40s_count", list_item_name(list, item));
        snprintf(words, sizeof words, "%s,%s_", orb_field_label(list->field, label, sizeof label),
                 item);
        class_add_property(
            &of->base,
            (value_info){list->name, GD_TYPE(INT), words, .usage = usage_default | usage_array},
            help, set_count, get_count, list);
    }
}
