/// \file
/// Shot files: a world, its keyframes and its sequence of cameras, as JSON. Link with
/// orbital::shot.
///
/// Memory comes from the allocator that you give, with one exception. Jansson has a single
/// allocator for the whole program, which Orbital leaves alone; all that Jansson takes from it is
/// given back before a load returns.
#ifndef ORBITAL_SHOT_H
#define ORBITAL_SHOT_H

#include "world.h"

ORB_BEGIN_DECLS

typedef struct orb_shot orb_shot;

/// One fault in a file, or a warning. No string is null, and all are valid only during `report`.
typedef struct orb_diagnostic {
    const char *message; ///< the members below as one sentence, in UTF-8
    const char *file;
    uint32_t line, column; ///< from 1, for a fault of syntax; otherwise 0
    const char *node;      ///< its name
    const char *component; ///< its type
    const char *field;     ///< such as "rings[1].height"; for an unknown key, what holds it
    const char *cause;
    const char *nearest; ///< the valid name that is most like a misspelt one
    bool is_warning;     ///< if so, it does not stop the load
} orb_diagnostic;

typedef struct orb_load_def {
    const char *name; ///< of the file, for diagnostics; may be null
    /// Called for every fault and warning, not only the first. May be null.
    void (*report)(void *context, const orb_diagnostic *diagnostic);
    void *context;
    orb_allocator allocator;
    const orb_component_type *const *types; ///< your own, to register beside Orbital's
    size_t type_count;
    bool needs_camera; ///< default true. A saved world never needs one.
} orb_load_def;

ORB_API orb_load_def orb_load_defaults(void);
/// For bindings, which build an orb_load_def through <orbital/settings.h>. A table cannot describe
/// pointers, so orb_load_set_report sets `name`, `report` and `context`.
ORB_API const orb_table *orb_load_table(void);
ORB_API void orb_load_set_report(orb_load_def *def, const char *name,
                                 void (*report)(void *context, const orb_diagnostic *diagnostic),
                                 void *context);

// ---- Loading ----

/// Makes a shot with a world of its own, and runs a step of `dt` 0 so that its first frame is
/// ready. A file with `state` is not stepped, but restored exactly as it was saved. A null `def`
/// means the defaults. Fails if the file has faults (ORB_ERROR_BAD_FILE), or if
/// orb_world_register_type fails for one of your types.
ORB_API orb_status orb_shot_load(const void *bytes, size_t size, const orb_load_def *def,
                                 orb_shot **shot);
/// `path` is UTF-8, on Windows too; null reads `stdin` to its end. Also fails on a file that cannot
/// be read (ORB_ERROR_IO).
ORB_API orb_status orb_shot_load_file(const char *path, const orb_load_def *def, orb_shot **shot);
/// Destroys its world too. Ignores null.
ORB_API void orb_shot_destroy(orb_shot *shot);

/// Read views and poses from it, and change it as you like, but do not destroy it. If you step it
/// yourself, the shot's time and keys stand still.
ORB_API orb_world *orb_shot_world(const orb_shot *shot);
ORB_API double orb_shot_fps(const orb_shot *shot);
ORB_API double orb_shot_duration(const orb_shot *shot);
ORB_API double orb_shot_time(const orb_shot *shot);
ORB_API double orb_shot_metres_per_unit(const orb_shot *shot);
/// The file's `origin`, which a bake adds to every position. The shot's world does not include it.
ORB_API void orb_shot_get_origin(const orb_shot *shot, double origin[3]);
/// One of the file's obstacles: every point within `radius` of the box from `low` to `high`. A
/// sphere has both corners on its centre. Fails on an index past the last (ORB_ERROR_NOT_FOUND).
ORB_API orb_status orb_shot_get_obstacle(const orb_shot *shot, size_t index, orb_vec3 *low,
                                         orb_vec3 *high, float *radius);
/// That box's rotation about its centre.
ORB_API orb_quat orb_shot_obstacle_rotation(const orb_shot *shot, size_t index);

// ---- Playing ----

/// Steps the world to `time`, which may be past the duration. The step is split only at sequence
/// entries and at keys that jump. A channel's `events` cover the whole call. Allocates nothing.
/// Fails if the time is not finite, or is earlier than the shot's.
ORB_API orb_status orb_shot_advance_to(orb_shot *shot, double time);
/// The same, advancing by `dt` times the world's time scale. Fails if `dt` is negative or not
/// finite.
ORB_API orb_status orb_shot_step(orb_shot *shot, float dt);
/// Puts the shot back as it was loaded, in a new world: call orb_shot_world again. Handles to the
/// file's own nodes and components stay valid in the new one.
ORB_API orb_status orb_shot_rewind(orb_shot *shot);

// ---- Saving ----

/// UTF-8, with a terminator that `size` does not count.
typedef struct orb_text {
    char *bytes;
    size_t size;
    // Private
    size_t capacity;
    orb_allocator allocator;
} orb_text;

/// Frees the text and zeroes the struct. Safe to call on a zeroed one.
ORB_API void orb_text_release(orb_text *text);

// The calls below fill in `text` from the world's allocator.

/// Writes a file from which orb_shot_load resumes bit for bit, keys and sequence included. It
/// leaves out counters and detached components, saves a pointer target as its present value, and
/// names unnamed nodes. Handles do not carry over: find nodes again by name. Fails if a pose or a
/// pointer target is not finite.
ORB_API orb_status orb_shot_save(const orb_shot *shot, orb_text *text);
/// The same for any world.
ORB_API orb_status orb_world_save(const orb_world *world, orb_text *text);

/// One component, with its running state. Targets that are nodes are dropped: set them again.
ORB_API orb_status orb_component_save(const orb_world *world, orb_component component,
                                      orb_text *text);
/// Creates what orb_component_save wrote, as orb_component_create would. It uses the world's
/// allocator and types, not those of `def`, which may be null.
ORB_API orb_status orb_component_load(orb_world *world, orb_node host, const void *bytes,
                                      size_t size, const orb_load_def *def,
                                      orb_component *component);

/// The JSON Schema (draft 7) of shot files that use the world's types.
ORB_API orb_status orb_world_schema(const orb_world *world, orb_text *text);

ORB_END_DECLS
#endif
