/// \file
/// An orb_settings holds any struct that has a table, such as a component's settings or a rule.
///
/// A binding fills one in by name, and passes its data wherever a call wants that struct. C code
/// has no need of it.
///
/// A path names a field as a shot file does: "distance", "spring.frequency", "rings[1].height".
/// A value is one to four numbers in C's units, so angles are radians. A flag is 0 or 1, and a
/// choice is its enum's value.
#ifndef ORBITAL_SETTINGS_H
#define ORBITAL_SETTINGS_H

#include "reflect.h"

ORB_BEGIN_DECLS

typedef struct orb_settings orb_settings;

/// Starts from the table's defaults. A null `allocator` means malloc and free. Returns
/// ORB_ERROR_NOT_FOUND for a null table.
ORB_API orb_status orb_settings_create(const orb_table *table, const orb_allocator *allocator,
                                       orb_settings **settings);
/// Ignores null.
ORB_API void orb_settings_destroy(orb_settings *settings);

/// The struct itself, of orb_table_size bytes. A call such as orb_component_get_def may fill it in.
/// Lists that it then points to are copied on write, so their owner's data never changes.
ORB_API void *orb_settings_data(orb_settings *settings);

/// Fails if the path names no value (ORB_ERROR_NOT_FOUND), or the field does not have `count`
/// numbers (ORB_ERROR_WRONG_TYPE).
ORB_API orb_status orb_settings_get_field(orb_settings *settings, const char *path, double *numbers,
                                          size_t count);
/// Also fails on numbers that the field cannot take. Rules that involve several fields are checked
/// later, by orb_settings_check or by the call that is given the data, so you may set fields in any
/// order.
ORB_API orb_status orb_settings_set_field(orb_settings *settings, const char *path,
                                          const double *numbers, size_t count);

/// Fails on a path that names no list.
ORB_API orb_status orb_settings_get_length(orb_settings *settings, const char *path,
                                           uint32_t *length);
/// New items have their defaults. Also fails if the list cannot hold that many.
ORB_API orb_status orb_settings_set_length(orb_settings *settings, const char *path,
                                           uint32_t length);

/// Validates the settings as `_init` would. To check a change to a running rig, pass its present
/// settings as `running`, and a change to a field that is not live fails too. Otherwise pass null.
ORB_API orb_status orb_settings_check(orb_settings *settings, const orb_settings *running);

/// Which field made the last failed call fail, and why. The strings are valid until the next
/// failure, and empty before the first.
ORB_API orb_fault orb_settings_fault(const orb_settings *settings);

ORB_END_DECLS
#endif
