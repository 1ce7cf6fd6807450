// Prints every name that the tables give to files and bindings, one fact a line, for surface.sh.
#include "director/state.h"
#include "reflect/field.h"
#include "shot/format.h"
#include "world/world.h"

#include <orbital/bake.h>
#include <orbital/orbital.h>
#include <orbital/shot.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void list_choices(const char *path, const orb_enum *choices) {
    for (size_t i = 0; i < choices->count; ++i) {
        printf("choice %s: %s = %d\n", path, choices->items[i].name, (int)choices->items[i].value);
    }
}

// Types and units are given by number, which the headers' part of the list holds fixed.
static void list_paths(const char *kind, const char *owner, const orb_table *table) {
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        char path[256];
        snprintf(path, sizeof path, "%s.%s%s", owner, field->name,
                 field->flags & ORB_FLAG_LIST ? "[]" : "");
        printf("%s %s: type %d, unit %d\n", kind, path, (int)field->type, (int)field->unit);
        if (field->type == ORB_FIELD_STRUCT) {
            list_paths(kind, path, field->table());
        }
    }
    // A file may still hold a retired row of state, which is all that is promised of one.
    if (table->retired && strcmp(kind, "state") == 0) {
        list_paths(kind, owner, table->retired());
    }
}

// What a file relies on beyond a setting's name: its choices, that it takes keys, and its default,
// which a save leaves out. `value` is null inside a list.
static void list_meanings(const char *owner, const orb_table *table, const void *value) {
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        const void *member =
            value && !(field->flags & ORB_FLAG_LIST) ? (const char *)value + field->offset : NULL;
        char path[256];
        snprintf(path, sizeof path, "%s.%s", owner, field->name);
        if (field->flags & ORB_FLAG_LIVE) {
            printf("live %s\n", path);
        }
        if (field->type == ORB_FIELD_ENUM) {
            list_choices(path, field->choices());
        }
        if (field->type == ORB_FIELD_STRUCT) {
            list_meanings(path, field->table(), member);
        } else if (member && field->type != ORB_FIELD_AXES) {
            double numbers[orb_most_numbers];
            orb_field_read(field, member, numbers);
            printf("default %s:", path);
            for (size_t n = 0; n < orb_field_width(field); ++n) {
                printf(" %g", numbers[n]);
            }
            printf("\n");
        }
    }
}

static void list_settings(const char *owner, const orb_table *table) {
    void *defaults = malloc(table->size);
    if (!defaults) {
        abort();
    }
    orb_table_defaults(table, defaults);
    list_paths("setting", owner, table);
    list_meanings(owner, table, defaults);
    free(defaults);
}

static void list_public_table(const char *name, const orb_table *table) {
    list_settings(name, table);
}

static void list_public_enum(const char *name, const orb_enum *type) { list_choices(name, type); }

static void list_parts_of_a_file(const orb_world *world) {
    list_settings("file", orb_timing_table());
    list_settings("file.nodes[]", orb_node_settings_table());
    list_settings("file.keys", orb_key_path_table());
    list_paths("setting", "file.axes", orb_axes_table());
    list_paths("setting", "file.rotation", orb_angles_table());
    list_paths("setting", "file.rotation", orb_heading_table());
    list_paths("setting", "file.obstacles[]", orb_volume_table());
    list_paths("state", "file", orb_playhead_table());
    list_paths("state", "world", orb_world_state(world).table);
    list_paths("state", "nodes[]", orb_node_state(world, orb_node_null()).table);
    list_paths("state", "nodes[].camera", orb_camera_slot_state_table());
    list_paths("state", "channels[]", orb_channel_state(world, 0).table);
}

int main(void) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return 1;
    }
    const orb_component_type *type;
    for (size_t i = 0; (type = orb_world_type_at(world, i)) != NULL; ++i) {
        printf("component %s\n", type->name);
        list_settings(type->name, type->settings());
        if (type->state) {
            list_paths("state", type->name, type->state());
        }
    }
    list_parts_of_a_file(world);
    orb_world_destroy(world);
#include "public_tables.inc"
    return 0;
}
