// The rooms and volumes in a world's settings, for the picture. A region is an item of a list
// that has the points "min" and "max", and perhaps a sphere's "center" and "radius", whichever type
// it is in.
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

static orb_volume read_region(const orb_world *world, orb_component component,
                              const orb_field *list, uint32_t index) {
    const orb_table *table = orb_volume_table();
    orb_volume region = {0};
    for (const orb_field *row = table->fields; row != table_end(table); ++row) {
        char path[256];
        double numbers[orb_most_numbers];
        snprintf(path, sizeof path, "%s[%lu].%s", list->name, (unsigned long)index, row->name);
        if (orb_table_find(list->table(), row->name) &&
            orb_component_get_field(world, component, path, numbers, orb_field_width(row)) ==
                ORB_OK) {
            orb_field_write(row, orb_field_at(row, &region, 0), numbers);
        }
    }
    return region;
}

static size_t list_own_regions(const orb_world *world, orb_component component, orb_volume *regions,
                               size_t count) {
    const orb_table *table = component_info(world, component).type->settings();
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        uint32_t length = 0;
        if (holds_regions(field)) {
            orb_component_get_length(world, component, field->name, &length);
        }
        for (uint32_t i = 0; regions && i < length; ++i) {
            regions[count + i] = read_region(world, component, field, i);
        }
        count += length;
    }
    return count;
}

size_t orb_list_regions(const orb_world *world, orb_volume *regions) {
    size_t count = 0;
    for (orb_node node = {0}; !is_null_node(node = orb_node_next(world, node));) {
        for (orb_component component = {0};
             (component = orb_component_next(world, node, component)).index != 0;) {
            count = list_own_regions(world, component, regions, count);
        }
    }
    return count;
}
