// Reading a parsed file into a world. A fault is reported and reading goes on, to find the rest.
#ifndef ORB_SHOT_READER_H
#define ORB_SHOT_READER_H

#include "shot/shot.h"

#include "reflect/names.h"

#if defined(__GNUC__) && !defined(__MINGW32__)
#define ORB_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define ORB_PRINTF(at)
#endif

// One step of the way to a value: a key, or an index if that is null.
typedef struct orb_path_step {
    const char *key;
    uint32_t index;
} orb_path_step;

// A point in a component's settings that is tied to a node or to a fixed point.
typedef struct orb_tie {
    orb_address address;
    orb_target target;
} orb_tie;

typedef struct orb_reader {
    const orb_load_def *def;
    orb_world *world;
    orb_world_def setup; // the world's, or the defaults until there is one
    orb_shot *shot;      // null for a component alone, which has no keys
    uint32_t version;    // of the file's format
    bool resumes;        // the file is a save, so it may hold whatever a program made
    bool in_state;       // reading `state`, where angles are radians and nothing is keyed
    double lap;          // the duration of a shot that loops, or else 0
    orb_status status;   // ORB_ERROR_BAD_FILE after a fault; any other error ends the reading
    size_t fault_count;
    size_t searches, nodes_searched; // for suggestions

    // Where it is, for diagnostics.
    const char *node, *component;
    orb_path_step path[orb_json_most_depth];
    uint32_t depth;

    // The settings being read.
    void *settings;
    size_t settings_capacity;
    char *list_room; // the rest of that memory
    orb_tie *ties;
    size_t tie_count, tie_capacity;
} orb_reader;

static inline bool reader_goes_on(const orb_reader *reader) {
    return reader->status == ORB_OK || reader->status == ORB_ERROR_BAD_FILE;
}

static inline void enter_key(orb_reader *reader, const char *key) {
    reader->path[reader->depth++] = (orb_path_step){key, 0};
}

static inline void enter_item(orb_reader *reader, uint32_t index) {
    reader->path[reader->depth++] = (orb_path_step){NULL, index};
}

static inline void leave(orb_reader *reader) { --reader->depth; }

static inline const char *name_or_null(const orb_world *world, orb_node node) {
    const char *name = orb_node_name(world, node);
    return name[0] != '\0' ? name : NULL;
}

// Passes on `memory`, and ends the reading if it is null.
static inline void *reader_needs(orb_reader *reader, void *memory) {
    reader->status = memory ? reader->status : ORB_ERROR_OUT_OF_MEMORY;
    return memory;
}

// ---- report.c ----

// Each of the refusals returns false.
bool orb_refuse(orb_reader *reader, const char *format, ...) ORB_PRINTF(2);
bool orb_refuse_name(orb_reader *reader, const char *what, const char *name);
bool orb_refuse_kind(orb_reader *reader, const orb_json *json, const char *wanted);
// Reports what a table's check found. `when` is null, or the time at which keys cause the fault.
bool orb_refuse_fault(orb_reader *reader, const orb_table *table, orb_fault fault,
                      const double *when);
void orb_warn(orb_reader *reader, const char *cause);
// Whether `status` is ORB_OK. If not, it is a fault, unless memory has run out.
bool orb_accept(orb_reader *reader, orb_status status);
// A fault of the file as a whole, or of its syntax.
void orb_report_file(const orb_load_def *def, const orb_json_fault *fault);

// The names that would have been right. Start from `{.typed = text}`.
typedef struct orb_valid_names {
    const char *typed, *nearest;
    const char *first[48];
    size_t count;
} orb_valid_names;

void orb_valid_names_add(orb_valid_names *names, const char *name);
// Suggests one of them if it is close to what was typed, and otherwise lists them.
bool orb_refuse_unknown(orb_reader *reader, const char *what, const orb_valid_names *names);
// The same, among the nodes or the cameras.
bool orb_refuse_node(orb_reader *reader, const char *what, const char *typed, bool camera);

typedef struct orb_number_text {
    char text[orb_exact_number_capacity];
} orb_number_text;

orb_number_text orb_number_for_people(double number);

// ---- value.c ----

// Refuses what is no object, and each key that is unknown or given twice. The known ones are the
// table's, if there is one, and `others`, up to a null. Returns whether it is an object.
bool orb_expect_object(orb_reader *reader, const orb_json *json, const orb_table *table,
                       const char *const *others);
// The object's member, or null after a refusal.
const orb_json *orb_require(orb_reader *reader, const orb_json *object, const char *key);
// The object's list of that name. One that is missing or refused is empty.
orb_json orb_list_member(orb_reader *reader, const orb_json *object, const char *key);

bool orb_read_node_name(orb_reader *reader, const orb_json *json, bool camera, orb_node *node);
// A value that is in range. If `is_target`, it may be a node or nothing.
bool orb_read_value(orb_reader *reader, const orb_field *field, bool is_target,
                    const orb_json *json, orb_value *value);

// ---- fields.c ----

// Reads an object over what `value` holds, and checks the result. Returns whether all was well.
bool orb_read_struct(orb_reader *reader, const orb_json *json, const orb_table *table,
                     const char *const *others, void *value);
// The same for settings, which may hold keys, targets and lists of any length. They start from
// their defaults and are left in `reader->settings`, and their keys are added to the shot.
bool orb_read_settings(orb_reader *reader, const orb_json *json, const orb_table *table,
                       const char *const *others);
bool orb_reserve_settings(orb_reader *reader, size_t size);

// ---- keys.c ----

// A value or its keys. `value` is what it holds at the shot's time.
bool orb_read_keyable(orb_reader *reader, const orb_json *json, const orb_key_track *wanted,
                      bool live, orb_value *value);
// Checks the settings at sample times all along the tracks from `first` on.
void orb_rehearse_keys(orb_reader *reader, const orb_table *table, uint32_t first);

// ---- nodes.c ----

void orb_read_nodes(orb_reader *reader, const orb_json *root);
// Null after a refusal.
const orb_component_type *orb_read_type(orb_reader *reader, const char *name);
// Null if it could not be made. After a fault in its settings, it has the defaults.
orb_component orb_read_component(orb_reader *reader, const orb_json *json, orb_node host);

// ---- edit.c ----

void orb_read_blends(orb_reader *reader, const orb_json *root);
void orb_read_sequence(orb_reader *reader, const orb_json *root);
void orb_read_obstacles(orb_reader *reader, const orb_json *root);

// ---- unused.c ----

// Warns of components that lack something on their node, such as a target.
void orb_warn_of_unused_components(orb_reader *reader, const orb_json *list);
// `json` is what the component was made from.
void orb_warn_of_unused_settings(orb_reader *reader, const orb_json *json, orb_component component);
// Either camera may be null, for any.
void orb_warn_of_unused_rule(orb_reader *reader, orb_node from, orb_node to);
// For an entry of the sequence.
void orb_warn_of_unused_path(orb_reader *reader, const orb_json *json, const orb_rule *rule);

// ---- state.c ----

void orb_read_playhead(orb_reader *reader, const orb_json *state, orb_playhead *playhead);
void orb_read_state(orb_reader *reader, const orb_json *state);
void orb_read_rig_state(orb_reader *reader, const orb_json *json, orb_component component);

// ---- migrate.c ----

// Each does nothing for a file that needs no migration.

// For a value that has been read, and is not yet checked.
void orb_migrate_value(const orb_reader *reader, const orb_field *field, orb_value *value);
// Version 1's smooth keys are today's round ones.
void orb_migrate_path(const orb_reader *reader, orb_key_path *path);
// Puts back the defaults of the file's version, for the fields that it leaves out.
void orb_migrate_defaults(const orb_reader *reader, const orb_table *table, void *settings);
// Whether a key that no table has is passed over, instead of being a fault.
bool orb_migrate_skips_unknown(const orb_reader *reader, const char *key);
// Call after the nodes' state and the channel's own have been read.
void orb_migrate_channel(orb_reader *reader, const orb_json *json, uint32_t channel);
// Call for each struct, at any depth, once its rows have been read from `json`.
void orb_migrate_state(orb_reader *reader, const orb_json *json, const orb_table *table,
                       void *state);

// ---- shot.c ----

// Sets `reader->version`. False for a version that this release cannot read.
bool orb_read_version(orb_reader *reader, const orb_json *root);
void orb_reader_release(orb_reader *reader, const orb_allocator *allocator);
// Fills in a shot that has only its allocator and origin. On failure it needs emptying.
orb_status orb_read_shot(orb_shot *shot, const orb_load_def *def);

#endif
