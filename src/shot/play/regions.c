// Collects the rooms and zones in a world, for the SVG output. A region is any list item, in any
// type of component, that has the points "min" and "max". It may have a volume's other rows too.
#include "shot/shot.h"

#include <stdio.h>

static bool has_point(const orb_table *table, const char *name) {
    const orb_field *row = orb_table_find(table, name);
    return row && field_is_point(row);
}

static bool holds_regions(const orb_field *field) {
    return field->type == ORB_FIELD_STRUCT && (field->flags & ORB_FLAG_LIST) &&
           has_point(field->table(), "min") && has_point(field->table(), "max");
}

typedef struct region_source {
    const orb_world *world;
    orb_component component;
    const orb_field *list;
    uint32_t index;
} region_source;

// `suffix` follows the row's name in its path.
static void read_region_row(const region_source *source, const orb_field *row, const char *suffix,
                            void *value) {
    char path[256];
    double numbers[orb_most_numbers];
    snprintf(path, sizeof path, "%s[%lu].%s%s", source->list->name, (unsigned long)source->index,
             row->name, suffix);
    if (orb_component_get_field(source->world, source->component, path, numbers,
                                orb_field_width(row)) == ORB_OK) {
        orb_field_write(row, value, numbers);
    }
}

static void add_region(const region_source *source, orb_regions *regions) {
    const orb_table *table = orb_volume_table();
    orb_volume region = {0};
    char path[256];
    if (orb_table_find(source->list->table(), "points")) {
        snprintf(path, sizeof path, "%s[%lu].points", source->list->name,
                 (unsigned long)source->index);
        orb_component_get_length(source->world, source->component, path, &region.point_count);
    }
    if (regions->items) {
        orb_vec3 *points = regions->points + regions->point_count;
        for (const orb_field *row = table->fields; row != table_end(table); ++row) {
            if (!(row->flags & ORB_FLAG_LIST) && orb_table_find(source->list->table(), row->name)) {
                read_region_row(source, row, "", orb_field_at(row, &region, 0));
            }
        }
        for (uint32_t i = 0; i < region.point_count; ++i) {
            char item[16];
            snprintf(item, sizeof item, "[%lu]", (unsigned long)i);
            read_region_row(source, orb_table_find(table, "points"), item, &points[i]);
        }
        region.points = points;
        regions->items[regions->count] = region;
    }
    ++regions->count;
    regions->point_count += region.point_count;
}

static void add_own_regions(const orb_world *world, orb_component component, orb_regions *regions) {
    const orb_table *table = component_info(world, component).type->settings();
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        uint32_t length = 0;
        if (holds_regions(field)) {
            orb_component_get_length(world, component, field->name, &length);
        }
        for (uint32_t i = 0; i < length; ++i) {
            add_region(&(region_source){world, component, field, i}, regions);
        }
    }
}

orb_regions orb_list_regions(const orb_world *world, orb_volume *items, orb_vec3 *points) {
    orb_regions regions = {.items = items, .points = points};
    for (orb_node node = {0}; !is_null_node(node = orb_node_next(world, node));) {
        for (orb_component component = {0};
             (component = orb_component_next(world, node, component)).index != 0;) {
            add_own_regions(world, component, &regions);
        }
    }
    return regions;
}
