// Writing field tables, and reading or writing a value through one.
#ifndef ORB_REFLECT_FIELD_H
#define ORB_REFLECT_FIELD_H

#include "math/scalar.h"

#include <orbital/reflect.h>

// A row is one of the two ORB_MEMBER macros, and then whatever else applies:
//
//     {ORB_MEMBER(orb_crane_def, reach, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE), .help = "..."}
//
// A row's name is part of the file format. ORB_MEMBER_AS keeps it when the member is renamed in C,
// or lies deeper in its owner.
#define ORB_MEMBER_AS(title, owner, member, kind)                                                  \
    .name = (title), .type = ORB_FIELD_##kind, .offset = offsetof(owner, member)
#define ORB_MEMBER(owner, member, kind) ORB_MEMBER_AS(#member, owner, member, kind)

// A setting's unit and flags, for one that may change after init and for one that may not.
#define ORB_FIXED(measure, bits) .unit = ORB_UNIT_##measure, .flags = (bits)
#define ORB_LIVE(measure, bits) ORB_FIXED(measure, ORB_FLAG_LIVE | (bits))
#define ORB_LIVE_TIME ORB_LIVE(SECONDS, ORB_FLAG_NOT_NEGATIVE)
// Marks a position in a rig's state. For a setting, pass ORB_FLAG_POINT to ORB_FIXED or ORB_LIVE.
#define ORB_POINT .flags = ORB_FLAG_POINT

#define ORB_AXES_ROW(owner, member)                                                                \
    ORB_MEMBER_AS("axes", owner, member, AXES), .help = "Which way is up, right and forward"

// The start of a table, for the struct `owner` and an array of rows.
#define ORB_TABLE(title, owner, rows)                                                              \
    .name = (title), .size = sizeof(owner), .fields = (rows), .count = ORB_COUNT(rows)

// Defines `write_x_defaults`, for the table of the struct that `orb_x_defaults` returns.
#define ORB_DEFAULTS_WRITER(x, type)                                                               \
    static void write_##x##_defaults(void *value) { *(type *)value = orb_##x##_defaults(); }

// The most numbers in one value: a quaternion's.
enum { orb_most_numbers = 4 };

// A struct may have several forms, like a union: a volume is a sphere, a polygon or a box. Each
// form is a run of rows, and this flag marks its last, so the table's last row has it too. A file
// gives the rows of exactly one form. A value has the first form whose last row is not zero, or
// else the last form.
enum { ORB_FLAG_ENDS_FORM = 1 << 24 };
// A row that a form may leave out, and which is then zero. On a list, it means that the pointer may
// be null whatever the count, as a confiner's `rooms` is when `shapes` holds the items.
enum { ORB_FLAG_OPTIONAL = 1 << 25 };

static inline bool table_has_forms(const orb_table *table) {
    return table->count != 0 && (table->fields[table->count - 1].flags & ORB_FLAG_ENDS_FORM);
}

// The table with only the rows of form `index`, or with no rows if there is no such form.
orb_table orb_table_form(const orb_table *table, size_t index);
orb_table orb_table_form_of(const orb_table *table, const void *value);
// Whether the field ends a form, and is zero in the struct `owner`.
bool orb_field_rules_out_form(const orb_field *field, const void *owner);

// For a table's `check`.
static inline orb_status refuse_field(orb_fault *fault, orb_status status, const char *field,
                                      const char *cause) {
    *fault = (orb_fault){field, cause, 0};
    return status;
}

// A table with no rows may have a null pointer to them.
static inline const orb_field *table_end(const orb_table *table) {
    return table->count != 0 ? table->fields + table->count : table->fields;
}

static inline bool field_is_whole(const orb_field *field) {
    return field->type == ORB_FIELD_INT || field->type == ORB_FIELD_UINT ||
           field->type == ORB_FIELD_BOOL || field->type == ORB_FIELD_ENUM;
}

static inline bool field_is_point(const orb_field *field) {
    return (field->flags & (ORB_FLAG_POINT | ORB_FLAG_TARGET)) != 0;
}

static inline bool field_is_pointer_list(const orb_field *field) {
    return (field->flags & ORB_FLAG_LIST) && field->capacity == 0;
}

// The bytes of one value: of one item, if the field is a list.
size_t orb_field_size(const orb_field *field);

// How many values the field has in the struct `owner`: 1 unless it is a list.
uint32_t orb_field_count(const orb_field *field, const void *owner);

// Where the field's value, or its list's item `index`, is in the struct `owner`.
void *orb_field_at(const orb_field *field, const void *owner, uint32_t index);

// Any value except a struct or axes is one to four numbers, each of which fits a double exactly.
// Before writing an integer field, the caller must check that the number is in range.
size_t orb_field_width(const orb_field *field);
void orb_field_read(const orb_field *field, const void *value, double *numbers);
void orb_field_write(const orb_field *field, void *value, const double *numbers);

// Writes the defaults of one item of a list.
void orb_item_defaults(const orb_field *field, void *item);

// Checks one value against its row.
orb_status orb_field_check(const orb_field *field, const void *value, orb_fault *fault);

// Validates a running rig's new settings, and fails if they change a field that is not live.
// `current` is known to be valid, so only what differs from it is checked. `fault` may be null.
orb_status orb_table_check_change(const orb_table *table, const void *current, const void *next,
                                  orb_fault *fault);
// The same, for a caller that owns the lists of `current`, so that they still hold the old items.
// The lists of `next` must have the same lengths, and only their changed items are checked. `fault`
// must not be null.
orb_status orb_table_check_owned_change(const orb_table *table, const void *current,
                                        const void *next, orb_fault *fault);
// Whether two structs differ in any field but their lists.
bool orb_table_differs(const orb_table *table, const void *a, const void *b);

// Copies as much as fits with a terminator, cut between two characters of UTF-8.
void orb_copy_text(char *buffer, size_t size, const char *text);

// Tables for the state of rigs.
const orb_table *orb_pose_table(void);

#endif
