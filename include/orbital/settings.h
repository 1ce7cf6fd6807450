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

/// Starts from the table's defaults. A null `allocator` means malloc and free. Refuses a null table
/// (ORB_ERROR_NOT_FOUND).
ORB_API orb_status orb_settings_create(const orb_table *table, const orb_allocator *allocator,
                                       orb_settings **settings);
/// Ignores null.
ORB_API void orb_settings_destroy(orb_settings *settings);

/// The struct itself, of orb_table_size bytes. A call such as orb_component_get_def may fill it in;
/// lists that it then points to are copied before they are changed.
ORB_API void *orb_settings_data(orb_settings *settings);

/// Refuses a path that names no value (ORB_ERROR_NOT_FOUND), and a `count` that is not the field's
/// own (ORB_ERROR_WRONG_TYPE).
ORB_API orb_status orb_settings_get_field(orb_settings *settings, const char *path, double *numbers,
                                          size_t count);
/// Also refuses numbers that the field cannot take. Rules that involve several fields are checked
/// later, by orb_settings_check or by the call that is given the data, so you may set fields in any
/// order.
ORB_API orb_status orb_settings_set_field(orb_settings *settings, const char *path,
                                          const double *numbers, size_t count);

/// Refuses a path that names no list.
ORB_API orb_status orb_settings_get_length(orb_settings *settings, const char *path,
                                           uint32_t *length);
/// New items have their defaults. Also refuses more than the list can hold.
ORB_API orb_status orb_settings_set_length(orb_settings *settings, const char *path,
                                           uint32_t length);

/// Makes the check that `_init` would. To check a change to a running rig, pass its present
/// settings as `running`: a change to a field that is not live is then refused too. `running` may
/// be null.
ORB_API orb_status orb_settings_check(orb_settings *settings, const orb_settings *running);

/// Which field the last refused call on it was about, and why. The strings last until the next
/// refusal, and are empty before the first.
ORB_API orb_fault orb_settings_fault(const orb_settings *settings);

ORB_END_DECLS
#endif
