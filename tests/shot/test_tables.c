// What the reader and the saver do with any table.
#include "shots.h"

#include "reflect/field.h"

#include <float.h>

// ---- Whatever saves, loads ----

typedef struct trial {
    const orb_component_type *type;
    max_align_t settings[64];
    size_t loads;
} trial;

static void assert_loads_if_it_saves(trial *run, const orb_world *world, const char *field) {
    orb_text text;
    if (orb_world_save(world, &text) == ORB_OK) {
        const orb_load_def def = keeping_messages();
        orb_shot *shot = NULL;
        if (orb_shot_load(text.bytes, text.size, &def, &shot) != ORB_OK) {
            fail_msg("%s, %s: %s", run->type->name, field, messages);
        }
        ++run->loads;
        orb_shot_destroy(shot);
        orb_text_release(&text);
    }
}

static void try_settings(trial *run, const char *field) {
    orb_world *world;
    orb_node node;
    orb_node_def def = orb_node_defaults();
    def.authority = ORB_AUTHORITY_CONSTRAINT;
    assert_ok(orb_world_create(NULL, &world));
    assert_ok(orb_node_create(world, &def, &node));
    if (orb_component_create(world, node, run->type->name, run->settings,
                             run->type->settings()->size, orb_target_point(vec3(1, 2, 3)),
                             NULL) == ORB_OK) {
        assert_loads_if_it_saves(run, world, field);
        assert_ok(orb_world_step(world, 0.1F));
        assert_loads_if_it_saves(run, world, field);
    }
    orb_world_destroy(world);
}

static void try_extremes(trial *run, const orb_field *field, void *place) {
    const double floats[] = {FLT_MAX, -FLT_MAX, FLT_TRUE_MIN, -FLT_TRUE_MIN, INFINITY, -INFINITY};
    const double doubles[] = {DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, FLT_MAX, INFINITY, -INFINITY};
    const double wholes[] = {0, INT32_MAX, field->type == ORB_FIELD_INT ? INT32_MIN : 4294967295.0};
    double tried[8] = {field->minimum, field->maximum};
    if (field->type == ORB_FIELD_INT || field->type == ORB_FIELD_UINT) {
        memcpy(tried + 2, wholes, sizeof wholes);
    } else {
        memcpy(tried + 2, field->type == ORB_FIELD_DOUBLE ? doubles : floats, sizeof floats);
    }
    double usual[orb_most_numbers];
    orb_field_read(field, place, usual);
    for (size_t i = 0; i < sizeof tried / sizeof *tried; ++i) {
        orb_field_write(field, place, (double[]){tried[i], tried[i], tried[i], tried[i]});
        try_settings(run, field->name);
    }
    orb_field_write(field, place, usual);
}

static void try_each_field(trial *run, const orb_table *table, void *owner) {
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        for (uint32_t item = 0; item < orb_field_count(field, owner); ++item) {
            if (field->type == ORB_FIELD_STRUCT) {
                try_each_field(run, field->table(), orb_field_at(field, owner, item));
            } else if (field->type != ORB_FIELD_AXES && field->type != ORB_FIELD_ENUM) {
                try_extremes(run, field, orb_field_at(field, owner, item));
            }
        }
    }
}

// Lists are empty by default, so each gets three items, which differ if they are plain vectors.
static void fill_lists(const orb_table *table, void *owner) {
    static max_align_t room[64];
    const uint32_t count = 3;
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        if (!(field->flags & ORB_FLAG_LIST) || (field->capacity != 0 && field->capacity < count)) {
            continue;
        }
        memcpy((char *)owner + field->count_offset, &count, sizeof count);
        if (field->capacity == 0) {
            memcpy((char *)owner + field->offset, &(void *){room}, sizeof(void *));
        }
        for (uint32_t item = 0; item < count; ++item) {
            void *place = orb_field_at(field, owner, item);
            if (field->type == ORB_FIELD_STRUCT) {
                orb_table_defaults(field->table(), place);
            } else {
                orb_field_write(field, place, (double[]){item, 0, 1, 0});
            }
        }
    }
}

TEST(whatever_saves_loads_at_the_extremes_of_every_field) {
    orb_world *world;
    assert_ok(orb_world_create(NULL, &world));
    const orb_component_type *type;
    for (size_t i = 0; (type = orb_world_type_at(world, i)) != NULL; ++i) {
        trial run = {type};
        assert_true(type->settings()->size <= sizeof run.settings);
        orb_table_defaults(type->settings(), run.settings);
        try_each_field(&run, type->settings(), run.settings);
        fill_lists(type->settings(), run.settings);
        try_each_field(&run, type->settings(), run.settings);
        assert_true(run.loads > 0);
    }
    orb_world_destroy(world);
}

RUN_TESTS(cmocka_unit_test(whatever_saves_loads_at_the_extremes_of_every_field))
