// Finds a field by a path such as "rings[1].height", and reads or writes it as numbers.
#ifndef ORB_REFLECT_PATH_H
#define ORB_REFLECT_PATH_H

#include "reflect/field.h"

// Why a call failed. It copies the field's name, which may be a caller's temporary path.
typedef struct orb_refusal {
    char field[96];
    const char *cause;
} orb_refusal;

// Returns `status`, and records the fault unless that is ORB_OK. A null field becomes "", and a
// null cause becomes the status's own text.
orb_status orb_refusal_note(orb_refusal *refusal, orb_status status, orb_fault fault);

static inline orb_fault refusal_fault(const orb_refusal *refusal) {
    return (orb_fault){refusal->field, refusal->cause ? refusal->cause : "", 0};
}

// Where a path leads.
typedef struct orb_place {
    const orb_field *field;
    void *owner;          // the struct that holds `field`
    void *value;          // null for a list as a whole
    const orb_field *top; // the first field on the way,
    uint32_t top_index;   // and which item of it
    bool live;            // it, or a struct on the way, may change after init
    bool in_axes;
} orb_place;

// Each of these records in `refusal` why it failed.
orb_status orb_path_find(const orb_table *table, void *root, const char *path, orb_place *place,
                         orb_refusal *refusal);
// The same, but the path must lead to a list.
orb_status orb_path_find_list(const orb_table *table, void *root, const char *path,
                              orb_place *place, orb_refusal *refusal);
// The same, but the path must lead to a value of `count` numbers.
orb_status orb_path_find_value(const orb_table *table, void *root, const char *path, size_t count,
                               orb_place *place, orb_refusal *refusal);

// Room for any one value in its own type.
typedef union orb_any_value {
    double number;
    float floats[orb_most_numbers];
} orb_any_value;

// Turns the numbers into the field's own type, if it can take them.
orb_status orb_path_accept(const orb_field *field, const char *path, const double *numbers,
                           orb_any_value *value, orb_refusal *refusal);

#endif
