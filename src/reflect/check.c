// Checks a struct against its table.
#include "reflect/field.h"

#include <orbital/axes.h>
#include <string.h>

static orb_status check_number(const orb_field *field, double number, orb_fault *fault) {
    const char *name = field->name;
    if (field->flags & ORB_FLAG_LIMIT ? double_is_nan(number) : !double_is_finite(number)) {
        return refuse_field(fault, ORB_ERROR_NOT_FINITE, name, "must be a finite number");
    }
    if ((field->flags & ORB_FLAG_POSITIVE) && number <= 0) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, name, "must be above 0");
    }
    if ((field->flags & ORB_FLAG_NOT_NEGATIVE) && number < 0) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, name, "must not be negative");
    }
    if (field->minimum == 0 && field->maximum == 0) {
        return ORB_OK;
    }
    // A float is inside a bound such as pi / 2 when it is the float nearest to it.
    if (number < field->minimum && number != (double)(float)field->minimum) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, name, "is below its minimum");
    }
    if (number > field->maximum && number != (double)(float)field->maximum) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, name, "is above its maximum");
    }
    return ORB_OK;
}

orb_status orb_field_check(const orb_field *field, const void *value, orb_fault *fault) {
    if (field->type == ORB_FIELD_STRUCT) {
        return orb_table_check(field->table(), value, fault);
    }
    if (field->type == ORB_FIELD_AXES) {
        const orb_status status = orb_axes_check(value);
        return status == ORB_OK ? ORB_OK
                                : refuse_field(fault, status, field->name,
                                               "must be unit vectors at right angles");
    }
    double numbers[orb_most_numbers] = {0};
    orb_field_read(field, value, numbers);
    if (field->type == ORB_FIELD_ENUM && !orb_enum_name(field->choices(), (int32_t)numbers[0])) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, field->name,
                            "is not one of its choices");
    }
    orb_status status = ORB_OK;
    for (size_t i = 0; i < orb_field_width(field) && status == ORB_OK; ++i) {
        status = check_number(field, numbers[i], fault);
    }
    return status;
}

static orb_status check_all_values(const orb_field *field, const void *owner, orb_fault *fault) {
    const uint32_t count = orb_field_count(field, owner);
    if (field->capacity != 0 && count > field->capacity) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, field->name, "has too many items");
    }
    if (count != 0 && !orb_field_at(field, owner, 0)) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, field->name, "has a count but is null");
    }
    orb_status status = ORB_OK;
    for (uint32_t i = 0; i < count && status == ORB_OK; ++i) {
        status = orb_field_check(field, orb_field_at(field, owner, i), fault);
    }
    return status;
}

// A list that may not change, and is still the same memory, has passed before. It may be long.
static bool is_settled_list(const orb_field *field, const void *current, const void *next) {
    return current && (field->flags & ORB_FLAG_LIST) && !(field->flags & ORB_FLAG_LIVE) &&
           field->type != ORB_FIELD_STRUCT &&
           orb_field_at(field, current, 0) == orb_field_at(field, next, 0) &&
           orb_field_count(field, current) == orb_field_count(field, next);
}

// `current` is null for new settings.
static orb_status check_settings(const orb_table *table, const void *current, const void *next,
                                 orb_fault *fault) {
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        const bool passes =
            is_settled_list(field, current, next) || orb_field_rules_out_form(field, next);
        const orb_status status = passes ? ORB_OK : check_all_values(field, next, fault);
        if (status != ORB_OK) {
            return status;
        }
    }
    return table->check ? table->check(next, fault) : ORB_OK;
}

orb_status orb_table_check(const orb_table *table, const void *value, orb_fault *fault) {
    orb_fault unwanted;
    return check_settings(table, NULL, value, fault ? fault : &unwanted);
}

static orb_status check_fixed_fields(const orb_table *table, const void *current, const void *next,
                                     orb_fault *fault);

static orb_status check_fixed_field(const orb_field *field, const void *current, const void *next,
                                    orb_fault *fault) {
    const uint32_t count = orb_field_count(field, current);
    bool same = count == orb_field_count(field, next);
    for (uint32_t i = 0; i < count && same; ++i) {
        const void *before = orb_field_at(field, current, i);
        const void *after = orb_field_at(field, next, i);
        if (before == after) {
            break;
        }
        // A struct that is not live as a whole may still have live fields of its own.
        if (field->type == ORB_FIELD_STRUCT) {
            const orb_status status = check_fixed_fields(field->table(), before, after, fault);
            if (status != ORB_OK) {
                return status;
            }
        } else {
            same = memcmp(before, after, orb_field_size(field)) == 0;
        }
    }
    return same ? ORB_OK
                : refuse_field(fault, ORB_ERROR_FIXED_FIELD, field->name,
                               "may not change after init");
}

static orb_status check_fixed_fields(const orb_table *table, const void *current, const void *next,
                                     orb_fault *fault) {
    orb_status status = ORB_OK;
    for (size_t i = 0; i < table->count && status == ORB_OK; ++i) {
        if (!(table->fields[i].flags & ORB_FLAG_LIVE)) {
            status = check_fixed_field(&table->fields[i], current, next, fault);
        }
    }
    return status;
}

orb_status orb_table_check_change(const orb_table *table, const void *current, const void *next,
                                  orb_fault *fault) {
    orb_fault unwanted;
    fault = fault ? fault : &unwanted;
    const orb_status status = check_settings(table, current, next, fault);
    return status == ORB_OK ? check_fixed_fields(table, current, next, fault) : status;
}
