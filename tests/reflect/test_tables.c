#include "reflect/field.h"
#include "reflect/names.h"
#include "support/check.h"

typedef struct lamp {
    float reach, most_reach, cone;
    orb_axes_preset preset;
    const orb_vec3 *stops;
    uint32_t stop_count;
} lamp;

static void lamp_defaults(void *value) { *(lamp *)value = (lamp){1, INFINITY, ORB_PI}; }

static orb_status lamp_check(const void *value, orb_fault *fault) {
    const lamp *light = value;
    return light->reach <= light->most_reach
               ? ORB_OK
               : refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "reach", "is too far");
}

static const orb_field lamp_fields[] = {
    {ORB_MEMBER(lamp, reach, FLOAT), .flags = ORB_FLAG_LIVE | ORB_FLAG_POSITIVE},
    {ORB_MEMBER(lamp, most_reach, FLOAT), .flags = ORB_FLAG_LIMIT},
    {ORB_MEMBER(lamp, cone, FLOAT), .maximum = ORB_PI_DOUBLE},
    {ORB_MEMBER(lamp, preset, ENUM), .choices = orb_axes_preset_enum},
    {ORB_MEMBER(lamp, stops, VEC3), .flags = ORB_FLAG_LIST,
     .count_offset = offsetof(lamp, stop_count)},
};
static const orb_table lamp_table = {ORB_TABLE("lamp", lamp, lamp_fields),
                                     .defaults = lamp_defaults, .check = lamp_check};

static void assert_refused(lamp light, orb_status status, const char *field) {
    orb_fault fault;
    assert_int_equal(orb_table_check(&lamp_table, &light, &fault), status);
    assert_string_equal(fault.field, field);
}

static const char *suggestion(const orb_enum *type, const char *typed) {
    const char *best = NULL;
    for (size_t i = 0; i < type->count; ++i) {
        best = orb_suggest_name(typed, best, type->items[i].name);
    }
    return best;
}

TEST(enums_list_label_and_parse) {
    const orb_enum *type = orb_axes_preset_enum();
    assert_int_equal(type->count, 5);
    int32_t value = -1;
    assert_int_equal(orb_enum_parse(type, "unit", &value), ORB_ERROR_NOT_FOUND);
    assert_int_equal(orb_enum_parse(type, "", &value), ORB_ERROR_NOT_FOUND);
    assert_int_equal(value, -1);
    assert_ok(orb_enum_parse(type, " O3_DE", &value));
    assert_string_equal(orb_enum_name(type, value), "o3de");
    assert_string_equal(orb_enum_label(type, value), "O3DE");
    assert_null(orb_enum_name(type, 99));
    assert_string_equal(suggestion(type, "Blendr"), "blender");
    assert_string_equal(suggestion(type, "unrael"), "unreal");
    assert_string_equal(suggestion(type, "ble"), "blender");
    assert_null(suggestion(type, "maya"));
}

TEST(a_refusal_names_its_field) {
    lamp light;
    orb_table_defaults(&lamp_table, &light);
    assert_ok(orb_table_check(&lamp_table, &light, NULL));
    assert_refused((lamp){0, 1}, ORB_ERROR_OUT_OF_RANGE, "reach");
    assert_refused((lamp){INFINITY, INFINITY}, ORB_ERROR_NOT_FINITE, "reach");
    assert_refused((lamp){2, 1}, ORB_ERROR_OUT_OF_RANGE, "reach");
    assert_refused((lamp){1, NAN}, ORB_ERROR_NOT_FINITE, "most_reach");
    assert_refused((lamp){1, 1, 3.2F}, ORB_ERROR_OUT_OF_RANGE, "cone");
    assert_refused((lamp){1, 1, 1, (orb_axes_preset)7}, ORB_ERROR_OUT_OF_RANGE, "preset");
    assert_refused((lamp){1, 1, .stop_count = 1}, ORB_ERROR_OUT_OF_RANGE, "stops");
    const orb_vec3 stops[] = {{0, 0, 0}, {0, NAN, 0}};
    assert_refused((lamp){1, 1, .stops = stops, .stop_count = 2}, ORB_ERROR_NOT_FINITE, "stops");
}

TEST(only_live_fields_may_change) {
    const lamp before = {1, 5};
    assert_ok(orb_table_check_change(&lamp_table, &before, &(lamp){2, 5}, NULL));
    orb_fault fault;
    assert_int_equal(orb_table_check_change(&lamp_table, &before, &(lamp){1, 6}, &fault),
                     ORB_ERROR_FIXED_FIELD);
    assert_ptr_equal(orb_table_find(&lamp_table, "MostReach")->name, fault.field);
}

RUN_TESTS(cmocka_unit_test(enums_list_label_and_parse), cmocka_unit_test(a_refusal_names_its_field),
          cmocka_unit_test(only_live_fields_may_change))
