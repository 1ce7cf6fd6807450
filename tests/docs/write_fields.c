// Prints docs/fields.md from the tables.
#include <math.h>
#include <orbital/orbital.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { most_tables = 32, longest_path = 128 };

// The tables of list items, which are printed once each, at the end.
typedef struct item_tables {
    const orb_table *tables[most_tables];
    size_t count;
} item_tables;

static void print_number(const orb_field *field, double number) {
    const bool is_angle = field->unit == ORB_UNIT_ANGLE || field->unit == ORB_UNIT_ANGLE_PER_SECOND;
    if (isinf(number)) {
        printf("%s∞", number < 0 ? "-" : "");
    } else {
        printf(is_angle ? "%.4g°" : "%.4g", is_angle ? number * (double)orb_degrees(1) : number);
    }
}

static void print_default(orb_settings *defaults, const orb_field *field, const char *path) {
    static const char *const units[] = {[ORB_UNIT_SECONDS] = " s",
                                        [ORB_UNIT_ANGLE_PER_SECOND] = "/s",
                                        [ORB_UNIT_LENGTH_PER_SECOND] = "/s",
                                        [ORB_UNIT_HERTZ] = " Hz",
                                        [ORB_UNIT_MILLIMETRES] = " mm"};
    const size_t width = (size_t)orb_field_describe(field, ORB_FACT_WIDTH);
    double numbers[4] = {0};
    if ((field->flags & (ORB_FLAG_LIST | ORB_FLAG_ONLY_TIED)) ||
        orb_settings_get_field(defaults, path, numbers, width) != ORB_OK) {
        printf("none");
    } else if (field->type == ORB_FIELD_ENUM) {
        printf("`%s`", orb_enum_name(field->choices(), (int32_t)numbers[0]));
    } else if (field->type == ORB_FIELD_BOOL) {
        printf("%s", numbers[0] != 0 ? "true" : "false");
    } else {
        for (size_t i = 0; i < width; ++i) {
            printf("%s", i ? ", " : "");
            print_number(field, numbers[i]);
        }
        printf("%s", units[field->unit] ? units[field->unit] : "");
    }
}

// Without its last full stop, and with quoted names as code.
static void print_help(const char *help) {
    for (; *help && strcmp(help, ".") != 0; ++help) {
        putchar(*help == '"' ? '`' : *help);
    }
}

// Unless the help names them all.
static void print_choices(const orb_enum *choices, const char *help) {
    if (choices == orb_curve_enum()) {
        printf(". See [Curves](motion.md#curves)");
        return;
    }
    size_t named = 0;
    while (named < choices->count && strstr(help, choices->items[named].name)) {
        ++named;
    }
    if (named == choices->count) {
        return;
    }
    for (size_t i = 0; i < choices->count; ++i) {
        printf("%s`%s`", i ? ", " : " (", choices->items[i].name);
    }
    printf(")");
}

static void print_item_link(const orb_table *table, item_tables *items) {
    size_t i = 0;
    while (i < items->count && strcmp(items->tables[i]->name, table->name) != 0) {
        ++i;
    }
    items->tables[i] = table;
    items->count += i == items->count;
    printf(". Each is a [%s](#a-", table->name);
    for (const char *c = table->name; *c; ++c) {
        putchar(*c == ' ' ? '-' : *c);
    }
    printf(")");
}

static void print_rows(const orb_table *table, orb_settings *defaults, const char *prefix,
                       bool marks_fixed, item_tables *items) {
    for (const orb_field *field = table->fields; field < table->fields + table->count; ++field) {
        const bool is_struct = field->type == ORB_FIELD_STRUCT,
                   is_list = field->flags & ORB_FLAG_LIST;
        char path[longest_path];
        snprintf(path, sizeof path, is_struct && !is_list ? "%s%s." : "%s%s", prefix, field->name);
        if (is_struct && !is_list) {
            print_rows(field->table(), defaults, path, false, items);
        } else if (field->type != ORB_FIELD_AXES) {
            printf("| `%s`%s | ", path, marks_fixed && !(field->flags & ORB_FLAG_LIVE) ? " †" : "");
            print_default(defaults, field, path);
            printf(" | ");
            print_help(orb_field_help(field));
            if (is_struct) {
                print_item_link(field->table(), items);
            } else if (field->type == ORB_FIELD_ENUM) {
                print_choices(field->choices(), orb_field_help(field));
            }
            printf(" |\n");
        }
    }
}

static void print_table(const orb_table *table, bool marks_fixed, item_tables *items) {
    orb_settings *defaults;
    if (orb_settings_create(table, NULL, &defaults) != ORB_OK) {
        exit(1);
    }
    printf("\n| Field | Default | Meaning |\n|---|---|---|\n");
    print_rows(table, defaults, "", marks_fixed, items);
    orb_settings_destroy(defaults);
}

int main(void) {
    puts(
        "<!-- Generated from the tables in src/ by `./dev fields`. Edit those, not this. -->\n"
        "# Fields\n\n"
        "The names are the same in C, in shot files and in Godot, and in camel case in\n"
        "JavaScript. Angles are shown in degrees, and are radians in code. Changing a field\n"
        "marked † restarts the component.\n\n"
        "In C, a list is a pointer and a count, such as `points` and `point_count`. A camera's\n"
        "lens is in `def.lens`, a dynamic orbit's angles, distance and limits are in `def.orbit`,\n"
        "and a confiner's rooms are `shapes` and `room_count`.");
    item_tables items = {0};
    const orb_component_type *type;
    for (size_t i = 0; (type = orb_builtin_type_at(i)) != NULL; ++i) {
        printf("\n## %s\n\n", type->name);
        print_help(type->help);
        printf(".\n");
        print_table(type->settings(), true, &items);
    }
    printf("\n## A rule\n");
    print_table(orb_rule_table(), false, &items);
    printf("\n## An impulse\n");
    print_table(orb_impulse_table(), false, &items);
    for (size_t i = 0; i < items.count; ++i) {
        printf("\n## A %s\n", items.tables[i]->name);
        print_table(items.tables[i], false, &items);
    }
}
