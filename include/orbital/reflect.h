/// \file
/// Descriptions of enums and settings, from which an editor can build its controls.
///
/// Orbital's own checks, shot files and JSON Schema come from the same tables. They are constant
/// and live as long as the program. Write your own with designated initialisers.
#ifndef ORBITAL_REFLECT_H
#define ORBITAL_REFLECT_H

#include "base.h"

ORB_BEGIN_DECLS

typedef struct orb_enum_item {
    int32_t value;
    const char *name;  ///< for files and command lines: "sine-in-out"
    const char *label; ///< for a drop-down: "Sine in-out"
} orb_enum_item;

typedef struct orb_enum {
    const char *name;
    const orb_enum_item *items;
    size_t count;
} orb_enum;

/// Null when no item has that value.
ORB_API const char *orb_enum_name(const orb_enum *type, int32_t value);
/// Null when no item has that value.
ORB_API const char *orb_enum_label(const orb_enum *type, int32_t value);
/// Ignores case, spaces, hyphens and underscores, so "SineInOut" finds "sine-in-out". Fails if no
/// item has that name.
ORB_API orb_status orb_enum_parse(const orb_enum *type, const char *name, int32_t *value);

/// For "did you mean". Call it once for each valid name, as `candidate`. As `best`, pass null the
/// first time, and then the last result. It returns whichever of the two is more like `typed`, or
/// null if neither is close.
ORB_API const char *orb_suggest_name(const char *typed, const char *best, const char *candidate);

/// The C type of a field.
typedef enum orb_field_type {
    ORB_FIELD_FLOAT = 0,
    ORB_FIELD_DOUBLE = 1,
    ORB_FIELD_INT = 2,    ///< int32_t
    ORB_FIELD_UINT = 3,   ///< uint32_t
    ORB_FIELD_BOOL = 4,   ///< bool
    ORB_FIELD_ENUM = 5,   ///< 4 bytes, described by `choices`
    ORB_FIELD_VEC2 = 6,   ///< orb_vec2
    ORB_FIELD_VEC3 = 7,   ///< orb_vec3
    ORB_FIELD_QUAT = 8,   ///< orb_quat
    ORB_FIELD_STRUCT = 9, ///< described by `table`
    ORB_FIELD_AXES = 10   ///< orb_axes. A world fills it in with its own, and files leave it out.
} orb_field_type;
ORB_CHECK_ENUM(orb_field_type);

/// What a field measures. The angular units are radians in C, and degrees where a person sees them.
typedef enum orb_unit {
    ORB_UNIT_NONE = 0,
    ORB_UNIT_LENGTH = 1,
    ORB_UNIT_SECONDS = 2,
    ORB_UNIT_ANGLE = 3,
    ORB_UNIT_ANGLE_PER_SECOND = 4,
    ORB_UNIT_LENGTH_PER_SECOND = 5,
    ORB_UNIT_HERTZ = 6,
    ORB_UNIT_SCREEN = 7, ///< the picture runs from -1 to 1, +x right, +y up
    ORB_UNIT_MILLIMETRES = 8
} orb_unit;
ORB_CHECK_ENUM(orb_unit);

/// Bits of orb_field's `flags`.
enum {
    ORB_FLAG_LIVE = 1,         ///< may change after init, so a shot file may animate it
    ORB_FLAG_LIMIT = 2,        ///< may be infinite
    ORB_FLAG_POSITIVE = 4,     ///< must be above 0
    ORB_FLAG_NOT_NEGATIVE = 8, ///< must be 0 or more
    ORB_FLAG_TARGET = 16,      ///< an orb_vec3 point that a world can tie to a node
    ORB_FLAG_LIST = 32,        ///< holds several values: see `count_offset` and `capacity`
    /// An orb_vec3 that is a position, not an offset or a direction, so that it moves when the
    /// origin does. ORB_FLAG_TARGET implies it.
    ORB_FLAG_POINT = 64,
    /// With ORB_FLAG_TARGET: the field is used only while it is tied to a target, like a lock-on's
    /// foe. A point given for it in a shot file ties it to that point.
    ORB_FLAG_ONLY_TIED = 128
};

typedef struct orb_table orb_table;

typedef struct orb_field {
    const char *name;
    orb_field_type type;
    size_t offset;
    orb_unit unit;
    uint32_t flags;
    /// The range of each number, ends included. Either may be infinite. Both 0 means no range.
    double minimum, maximum;
    const orb_enum *(*choices)(void); ///< for ORB_FIELD_ENUM
    const orb_table *(*table)(void);  ///< for ORB_FIELD_STRUCT
    size_t count_offset;              ///< for a list: where its uint32_t count is
    uint32_t capacity; ///< for a list: its length if it is an array, 0 if it is a pointer
    const char *help;  ///< one line
    const char *label; ///< for an inspector. Null means the name as words.
    /// The ends of a slider. When both are 0, they follow from the range and the unit.
    double slider_minimum, slider_maximum;
} orb_field;

/// Why settings are invalid. The two strings read as a sentence: "distance" "must be above 0".
typedef struct orb_fault {
    const char *field;
    const char *cause;
    uint32_t item; ///< for a list, which item is at fault, counting from 1; otherwise 0
} orb_fault;

/// Describes a struct.
struct orb_table {
    const char *name;
    size_t size;
    const orb_field *fields;
    size_t count;
    /// Writes the defaults. Null means that they are all zero.
    void (*defaults)(void *value);
    /// Checks rules that involve several fields, once each field has passed by itself. When it
    /// fails, it fills in `fault` with strings that live as long as the table. May be null.
    orb_status (*check)(const void *value, orb_fault *fault);
};

/// Matches as orb_enum_parse does. Null when no field has that name.
ORB_API const orb_field *orb_table_find(const orb_table *table, const char *name);

/// Writes `table->size` bytes of defaults to `value`.
ORB_API void orb_table_defaults(const orb_table *table, void *value);

/// The validation that each `_init` does. On failure `fault`, which may be null, says why.
ORB_API orb_status orb_table_check(const orb_table *table, const void *value, orb_fault *fault);

ORB_END_DECLS
#endif
