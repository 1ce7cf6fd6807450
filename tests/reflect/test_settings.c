// Structs behind a pointer, and tables read through calls.
#include "support/allocator.h"
#include "support/check.h"

#include <orbital/orbital.h>

static orb_settings *settings_of(const orb_table *table) {
    orb_settings *settings = NULL;
    assert_ok(orb_settings_create(table, NULL, &settings));
    return settings;
}

static orb_status set_number(orb_settings *settings, const char *path, double number) {
    return orb_settings_set_field(settings, path, &number, 1);
}

TEST(fields_that_a_rule_joins_may_be_set_in_any_order) {
    orb_settings *running = settings_of(orb_orbit_table());
    orb_settings *settings = settings_of(orb_orbit_table());
    assert_ok(set_number(settings, "min_pitch", 2));
    assert_int_equal(orb_settings_check(settings, NULL), ORB_ERROR_OUT_OF_RANGE);
    assert_string_equal(orb_settings_fault(settings).field, "min_pitch");
    assert_ok(set_number(settings, "max_pitch", INFINITY));
    assert_ok(orb_settings_check(settings, NULL));
    assert_int_equal(orb_settings_check(settings, running), ORB_ERROR_FIXED_FIELD);
    orb_orbit rig;
    assert_ok(orb_orbit_init(&rig, orb_settings_data(settings)));
    assert_near(orb_orbit_pitch(&rig), 2, 0);
    orb_settings_destroy(running);
    running = settings_of(orb_rule_table());
    assert_int_equal(orb_settings_check(settings, running), ORB_ERROR_WRONG_TYPE);
    orb_settings_destroy(running);
    orb_settings_destroy(settings);
}

TEST(a_list_grows_with_defaults_and_keeps_what_it_had) {
    memory_count count = {0};
    const orb_allocator allocator = counting_allocator(&count);
    orb_settings *settings = NULL;
    assert_ok(orb_settings_create(orb_group_table(), &allocator, &settings));
    const orb_group_def *def = orb_settings_data(settings);
    assert_ok(orb_settings_set_length(settings, "members", 1));
    assert_ok(set_number(settings, "members[0].weight", 7));
    count.fail_at = count.calls + 1;
    assert_int_equal(orb_settings_set_length(settings, "members", 100), ORB_ERROR_OUT_OF_MEMORY);
    assert_int_equal(def->member_count, 1);
    assert_ok(orb_settings_set_length(settings, "members", 100));
    assert_near(def->members[0].weight, 7, 0);
    assert_near(def->members[99].weight, 1, 0);
    assert_ok(orb_settings_set_length(settings, "members", 0));
    assert_int_equal(set_number(settings, "members[0].weight", 1), ORB_ERROR_NOT_FOUND);
    orb_settings_destroy(settings);
    assert_int_equal(count.bytes, 0);
}

TEST(a_list_that_is_another_s_is_copied_before_it_changes) {
    static const orb_vec3 points[] = {{1, 2, 3}, {4, 5, 6}};
    orb_settings *settings = settings_of(orb_track_table());
    orb_track_def *def = orb_settings_data(settings);
    *def = (orb_track_def){points, 2};
    assert_ok(orb_settings_set_field(settings, "points[1]", (const double[]){7, 8, 9}, 3));
    assert_vec3_near(def->points[0], points[0], 0);
    assert_vec3_near(def->points[1], vec3(7, 8, 9), 0);
    assert_near(points[1].x, 4, 0);
    orb_settings_destroy(settings);
}

TEST(a_list_in_an_array_holds_no_more_than_its_capacity) {
    orb_settings *settings = settings_of(orb_dynamic_orbit_table());
    uint32_t length = 9;
    double radius = 0;
    assert_int_equal(orb_settings_set_length(settings, "rings", 4), ORB_ERROR_FULL);
    assert_ok(orb_settings_set_length(settings, "rings", 3));
    assert_ok(orb_settings_get_length(settings, "rings", &length));
    assert_int_equal(length, 3);
    assert_ok(orb_settings_get_field(settings, "rings[2].radius", &radius, 1));
    assert_near(radius, 1, 0);
    orb_settings_destroy(settings);
}

TEST(both_ends_of_every_slider_are_values_that_the_field_takes) {
    for (size_t t = 0; orb_builtin_type_at(t); ++t) {
        const orb_table *table = orb_type_settings(orb_builtin_type_at(t));
        orb_settings *settings = settings_of(table);
        const orb_field *field;
        assert_string_not_equal(orb_type_help(orb_builtin_type_at(t)), "");
        for (size_t i = 0; (field = orb_table_field_at(table, i)) != NULL; ++i) {
            assert_string_not_equal(orb_field_help(field), "");
            if (orb_field_table(field) || orb_field_choices(field) ||
                field->type == ORB_FIELD_BOOL || (field->flags & ORB_FLAG_LIST)) {
                continue;
            }
            const double ends[] = {orb_field_describe(field, ORB_FACT_SLIDER_MINIMUM),
                                   orb_field_describe(field, ORB_FACT_SLIDER_MAXIMUM)};
            assert_true(ends[0] < ends[1] && ends[1] - ends[0] < 1e6);
            for (size_t end = 0; end < 2; ++end) {
                const double numbers[] = {ends[end], ends[end], ends[end], ends[end]};
                assert_ok(
                    orb_settings_set_field(settings, orb_field_name(field), numbers,
                                           (size_t)orb_field_describe(field, ORB_FACT_WIDTH)));
            }
        }
        orb_settings_destroy(settings);
    }
}

TEST(a_label_is_the_name_as_words_unless_one_is_given) {
    char text[32];
    const orb_field *field = orb_table_find(orb_orbit_table(), "min_pitch");
    assert_string_equal(orb_field_label(field, text, sizeof text), "Min pitch");
    assert_string_equal(orb_field_label(field, text, 4), "Min");
    const orb_field own = {.name = "size", .label = "Gr\xC3\xB6\xC3\x9F"};
    assert_string_equal(orb_field_label(&own, text, 6), "Gr\xC3\xB6");
}

TEST(a_field_is_described_without_its_struct) {
    const orb_field *halflife = orb_table_find(orb_follow_table(), "halflife");
    assert_near(orb_field_describe(halflife, ORB_FACT_OFFSET), offsetof(orb_follow_def, halflife),
                0);
    assert_near(orb_field_describe(halflife, ORB_FACT_MINIMUM), 0, 0);
    assert_true(orb_field_describe(halflife, ORB_FACT_MAXIMUM) > DBL_MAX);
    assert_near(orb_field_describe(halflife, (orb_field_fact)99), 0, 0);
    const orb_enum *frames = orb_field_choices(orb_table_find(orb_follow_table(), "frame"));
    int32_t value = -1;
    assert_true(orb_enum_value_at(frames, 2, &value));
    assert_string_equal(orb_enum_name(frames, value), "toward");
    assert_false(orb_enum_value_at(frames, 99, &value));
    const orb_component_type *orbit = orb_builtin_type_at(2);
    assert_int_equal(orb_settings_create(orb_type_settings(NULL), NULL, &(orb_settings *){NULL}),
                     ORB_ERROR_NOT_FOUND);
    assert_near(orb_field_describe(orb_table_find(orb_rule_table(), "inherit"), ORB_FACT_MAXIMUM),
                1, 0);
    assert_int_equal(orb_type_describe(orbit, ORB_FACT_TAKES_DOLLY), 1);
    assert_int_equal(orb_type_describe(orbit, ORB_FACT_TAKES_IMPULSE), 0);
}

RUN_TESTS(cmocka_unit_test(fields_that_a_rule_joins_may_be_set_in_any_order),
          cmocka_unit_test(a_list_grows_with_defaults_and_keeps_what_it_had),
          cmocka_unit_test(a_list_that_is_another_s_is_copied_before_it_changes),
          cmocka_unit_test(a_list_in_an_array_holds_no_more_than_its_capacity),
          cmocka_unit_test(both_ends_of_every_slider_are_values_that_the_field_takes),
          cmocka_unit_test(a_label_is_the_name_as_words_unless_one_is_given),
          cmocka_unit_test(a_field_is_described_without_its_struct))
