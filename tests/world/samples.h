// Settings with which a component of any built-in type can be made.
#ifndef TESTS_WORLD_SAMPLES_H
#define TESTS_WORLD_SAMPLES_H

#include "scene.h"

#include "reflect/field.h"

typedef union any_def {
    max_align_t alignment;
    unsigned char bytes[1024];
} any_def;

// The type's defaults, but for any half-life, and the lists that it cannot do without.
static inline any_def sample_def(const orb_component_type *type) {
    static const orb_vec3 points[] = {{0, 2, 9}, {7, 2, 7}, {8, 2, 0}};
    static const orb_group_member members[] = {{{1, 0, 0}, 1, 1}};
    static const orb_volume rooms[] = {{.min = {-9, -9, -9}, .max = {2, 9, 9}},
                                       {.min = {2, -9, -20}, .max = {30, 9, 9}}};
    static const orb_volume ball = {.radius = 2};
    const orb_table *table = type->settings();
    any_def def;
    assert_at_most(table->size, sizeof def);
    orb_table_defaults(table, &def);
    if (table == orb_track_table()) {
        memcpy(&def, &(orb_track_def){points, 3}, table->size);
    } else if (table == orb_group_table()) {
        memcpy(&def, &(orb_group_def){members, 1}, table->size);
    } else if (table == orb_confiner_table()) {
        memcpy(&def, &(orb_confiner_def){.shapes = rooms, .room_count = 2, .axes = orb_axes_gltf()},
               table->size);
    } else if (table == orb_zone_table()) {
        memcpy(&def, &(orb_zone_def){&ball, 1, 10, 0.5F}, table->size);
    }
    const orb_field *halflife = orb_table_find(table, "halflife");
    if (halflife) {
        orb_field_write(halflife, def.bytes + halflife->offset, (double[]){0.2, 0.2, 0.2, 0.2});
    }
    return def;
}

#endif
