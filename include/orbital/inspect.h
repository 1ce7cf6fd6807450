/// \file
/// Accessors for tables and component types. Inspectors and bindings to other languages should use
/// these instead of mirroring the structs, which a later release may enlarge.
///
/// No string is null, and each lives as long as what it describes.
#ifndef ORBITAL_INSPECT_H
#define ORBITAL_INSPECT_H

#include "component.h"

ORB_BEGIN_DECLS

/// The size in bytes of the struct that the table describes.
ORB_API size_t orb_table_size(const orb_table *table);
/// Lists the fields; null past the last.
ORB_API const orb_field *orb_table_field_at(const orb_table *table, size_t index);

/// Lists the values, for orb_enum_name and orb_enum_label. False past the last.
ORB_API bool orb_enum_value_at(const orb_enum *type, size_t index, int32_t *value);

typedef enum orb_field_fact {
    ORB_FACT_TYPE = 0,     ///< an orb_field_type
    ORB_FACT_UNIT = 1,     ///< an orb_unit
    ORB_FACT_FLAGS = 2,    ///< the ORB_FLAG_ bits
    ORB_FACT_OFFSET = 3,   ///< in bytes, from the start of the struct that holds it
    ORB_FACT_WIDTH = 4,    ///< how many numbers one value has: 1 to 4, or 0 for a struct or axes
    ORB_FACT_CAPACITY = 5, ///< the most items that a list may have; 0 if there is no limit
    /// The valid range of each number, with the flags taken into account. Either end may be
    /// infinite. With ORB_FLAG_POSITIVE, a minimum of 0 is exclusive.
    ORB_FACT_MINIMUM = 6,
    ORB_FACT_MAXIMUM = 7,
    /// The ends of a slider: finite, and within that range. Lengths suit a scene in metres.
    ORB_FACT_SLIDER_MINIMUM = 8,
    ORB_FACT_SLIDER_MAXIMUM = 9
} orb_field_fact;
ORB_CHECK_ENUM(orb_field_fact);

/// Numbers are in C's units, so angles are radians. An unknown fact is 0.
ORB_API double orb_field_describe(const orb_field *field, orb_field_fact fact);
ORB_API const char *orb_field_name(const orb_field *field);
ORB_API const char *orb_field_help(const orb_field *field);
/// Writes its `label`, or else its name as words ("Min pitch"), cut to fit `size` bytes with the
/// terminator. Returns `buffer`. `size` must be above 0.
ORB_API const char *orb_field_label(const orb_field *field, char *buffer, size_t size);
/// Null unless the field is an enum.
ORB_API const orb_enum *orb_field_choices(const orb_field *field);
/// Null unless the field is a struct or axes.
ORB_API const orb_table *orb_field_table(const orb_field *field);

typedef enum orb_type_fact {
    ORB_FACT_STAGE = 0,        ///< an orb_stage
    ORB_FACT_NEEDS_TARGET = 1, ///< 1 or 0, as are those that follow
    ORB_FACT_TAKES_TURN = 2,   ///< whether orb_component_turn works on it
    ORB_FACT_TAKES_DOLLY = 3,
    ORB_FACT_TAKES_IMPULSE = 4
} orb_type_fact;
ORB_CHECK_ENUM(orb_type_fact);

/// An unknown fact is 0.
ORB_API int32_t orb_type_describe(const orb_component_type *type, orb_type_fact fact);
ORB_API const char *orb_type_name(const orb_component_type *type);
ORB_API const char *orb_type_help(const orb_component_type *type);
/// Null for a null type, so you may pass it orb_world_find_type's result unchecked:
/// orb_settings_create then fails on the null table.
ORB_API const orb_table *orb_type_settings(const orb_component_type *type);

ORB_END_DECLS
#endif
