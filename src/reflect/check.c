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

// `passed` is null, or an already validated list of the same length. Items that equal the
// corresponding one there are not checked again.
static orb_status check_values(const orb_field *field, const void *owner, const void *passed,
                               orb_fault *fault) {
    if (orb_field_rules_out_form(field, owner)) {
        return ORB_OK;
    }
    const uint32_t count = orb_field_count(field, owner);
    if (field->capacity != 0 && count > field->capacity) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, field->name, "has too many items");
    }
    const char *values = orb_field_at(field, owner, 0);
    if (count != 0 && !values) {
        return field->flags & ORB_FLAG_OPTIONAL
                   ? ORB_OK
                   : refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, field->name,
                                  "has a count but is null");
    }
    const char *old = passed ? passed : values;
    const size_t size = orb_field_size(field);
    orb_status status = ORB_OK;
    for (size_t at = 0; at < count * size && status == ORB_OK; at += size) {
        if (old == values || memcmp(old + at, values + at, size) != 0) {
            status = orb_field_check(field, values + at, fault);
        }
    }
    return status;
}

orb_status orb_table_check(const orb_table *table, const void *value, orb_fault *fault) {
    orb_fault unwanted;
    fault = fault ? fault : &unwanted;
    fault->item = 0; // a table's own check need not set it
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        const orb_status status = check_values(field, value, NULL, fault);
        if (status != ORB_OK) {
            return status;
        }
    }
    return table->check ? table->check(value, fault) : ORB_OK;
}

// ---- Changes ----

// For a field that is not a list. Most are one float, and a memcmp of constant size is inlined.
static inline bool field_is_equal(const orb_field *field, const char *a, const char *b) {
    a += field->offset;
    b += field->offset;
    return field->type == ORB_FIELD_FLOAT ? memcmp(a, b, sizeof(float)) == 0
                                          : memcmp(a, b, orb_field_size(field)) == 0;
}

// A caller may have edited a pointer list in place. So one that is live, or whose items are
// structs, always counts as changed.
static inline bool may_have_changed(const orb_field *field, const void *current, const void *next) {
    if (!(field->flags & ORB_FLAG_LIST)) {
        return !field_is_equal(field, current, next);
    }
    const uint32_t count = orb_field_count(field, current);
    if (count != orb_field_count(field, next)) {
        return true;
    }
    const void *before = orb_field_at(field, current, 0);
    const void *after = orb_field_at(field, next, 0);
    if (field_is_pointer_list(field)) {
        return before != after || (field->flags & ORB_FLAG_LIVE) || field->type == ORB_FIELD_STRUCT;
    }
    return memcmp(before, after, count * orb_field_size(field)) != 0;
}

bool orb_table_differs(const orb_table *table, const void *a, const void *b) {
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        if (!(field->flags & ORB_FLAG_LIST) && !field_is_equal(field, a, b)) {
            return true;
        }
    }
    return false;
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

// Reports an invalid value ahead of a change to a fixed field.
static orb_status check_changed_fields(const orb_table *table, const void *current,
                                       const void *next, bool owns_lists, orb_fault *fault) {
    bool touches_fixed = false;
    fault->item = 0;
    for (const orb_field *field = table->fields; field != table_end(table); ++field) {
        if (!may_have_changed(field, current, next)) {
            continue;
        }
        const void *passed =
            owns_lists && field_is_pointer_list(field) ? orb_field_at(field, current, 0) : NULL;
        const orb_status status = check_values(field, next, passed, fault);
        if (status != ORB_OK) {
            return status;
        }
        touches_fixed = touches_fixed || !(field->flags & ORB_FLAG_LIVE);
    }
    const orb_status status = table->check ? table->check(next, fault) : ORB_OK;
    return status == ORB_OK && touches_fixed ? check_fixed_fields(table, current, next, fault)
                                             : status;
}

orb_status orb_table_check_change(const orb_table *table, const void *current, const void *next,
                                  orb_fault *fault) {
    return check_changed_fields(table, current, next, false, fault ? fault : &(orb_fault){0});
}

orb_status orb_table_check_owned_change(const orb_table *table, const void *current,
                                        const void *next, orb_fault *fault) {
    return check_changed_fields(table, current, next, true, fault);
}
