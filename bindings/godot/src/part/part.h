// A part is what one of the add-on's objects holds: a camera, a component, a director, a rule or a
// preset. It has its own settings, so that it works outside the tree. Inside, a studio hands its
// edits to Orbital before each step.
#ifndef ORBITAL_GODOT_PART_H
#define ORBITAL_GODOT_PART_H

#include "engine/classes.h"

typedef struct part part;

// A cull mask with all 20 of Godot's layers.
enum { all_layers = 0xFFFFF };

typedef enum role { role_camera, role_component, role_director, role_rule, role_preset } role;

typedef enum holding { holds_value, holds_node, holds_points, holds_nodes, holds_items } holding;

// A field of the settings, as Godot sees it.
typedef struct property {
    char name[name_size], path[name_size];
    const orb_field *field;
    holding holds;
    bool in_degrees; // as Camera3D's fov is. Other angles are in radians
    double usual[4]; // its default in 3D
    uint64_t bit;    // in a part's sets of properties; 0 for an item of a list
    struct property *next;
} property;

typedef struct part_class {
    godot_class base;
    role role;
    bool flat;                      // it is one of the 2D classes
    const orb_table *table;         // of its settings
    const orb_component_type *type; // of a camera, a component or a component's preset
    void (*prepare)(part *self);    // gives a new one its defaults; may be null
    property *properties;
    const property *shapes; // the one that holds collision shapes, if any does
} part_class;

// A node that a property names.
typedef struct tie {
    char path[name_size]; // "target", "members[1].target", "rooms[0]", or a rule's "from"
    gd_id id;
    gd_id tied_id; // as Orbital was last told
    orb_node node;
    bool is_followed; // by a component; a shape or a rule's camera is not
    bool is_item;     // of an array of nodes; it may be empty
} tie;

struct part {
    const part_class *of;
    gd_object object;
    orb_settings *settings;
    tie *ties;
    size_t tie_count;
    bool enabled;
    bool in_pixels;    // see flat.c
    uint64_t chosen;   // the properties that were set
    uint32_t revision; // counts the edits
    variant preset;
    uint32_t preset_revision; // when its values were last copied

    // See migrate.c.
    bool has_format, was_in_tree;
    uint64_t maybe_radians;

    // While it is in a studio
    orb_world *world;
    bool *studio_is_stale;
    orb_node host;
    orb_component component;
    bool stale;      // the studio has something to hand over
    bool edited;     // `settings` is newer than the component
    bool needs_anew; // in a field that is not live

    char fault[message_size / 2]; // why Orbital last refused it; empty if it did not
    uint32_t said[8];             // the hashes of its last messages
    uint32_t shown_problem;       // the hash of its configuration warning

    // A confiner's limits: left, top, right and bottom. Framing's zooms: least and most.
    double bounds[4];

    // A camera's
    double collision_mask, cull_mask;
    orb_vec2 zoom;
    variant attributes, environment;

    // The studio's own notes
    struct studio *studio;
    part *next, *previous, *next_on_host, *next_watched;
    struct geometry *geometry;
    struct director *director;
};

// ---- part.c ----

// Null unless the object is a part.
part *part_of(gd_object object);
// Whether it is a camera or a component of that type, such as "zone".
bool part_is(const part *self, const char *type);
// Whether `component` exists.
bool part_is_linked(const part *self);
// Null if it has none of that path.
const property *part_row(const part *self, const char *path);

// Null if there is none yet.
tie *part_find_tie(const part *self, const char *path);
void part_set_tie(part *self, const char *path, gd_object node, bool is_followed);
gd_object part_get_tie(const part *self, const char *path);
// Empties those whose paths are in the list at `path`, from item `first` on.
void part_clear_ties(part *self, const char *path, uint32_t first);

// Asks the studio to hand its state over before the next step.
void part_touch(part *self);
// Call it before changing `settings`.
void part_begin_edit(part *self, bool live);
// Copies what the rig changed by itself, such as the player's yaw, into `settings`.
void part_pull(part *self);
// Copies its preset's values, if they have changed.
void part_follow_preset(part *self);

// ---- messages.c ----

uint32_t message_hash(const char *message);
// These print once, however often the same thing happens.
void part_refuse(part *self, const char *subject, const char *cause);
void part_warn(part *self, const char *message);
// A path as the property that holds it: "members[1].weight" is "member_1/weight".
const char *property_name_of(const part *self, const char *path, char buffer[name_size]);

// ---- properties.c and lists.c ----

// Adds the table's fields, with `prefix` before each name. `names`, if it is not null, lists those
// that are wanted, and ends with null.
void properties_add(part_class *of, const char *prefix, const char *const *names);
// `hint_text` has `message_size` bytes.
value_info property_describe(const property *row, bool flat, char *hint_text);
method_body property_set, property_get;
// Returns how many it wrote, up to 4.
size_t variant_to_numbers(const variant *value, double *numbers);
// Fits a property to its part: to 2D or 3D, and to whether it has a preset.
GDExtensionBool properties_validate(GDExtensionClassInstancePtr instance,
                                    GDExtensionPropertyInfo *info);

void lists_add(part_class *of, property *list);
// An array of nodes that is kept in ties. A class may have one.
void lists_add_nodes(part_class *of, property *list, const char *help);
// The properties of lists' items, such as "member_0/weight", come and go.
void lists_add_callbacks(GDExtensionClassCreationInfo5 *info);
// "member" for "members".
const char *list_item_name(const property *list, char buffer[name_size]);

// ---- extras.c: properties that are not in the settings ----

// A node that is kept in the tie of the same name.
void extras_add_node(part_class *of, const char *name, const char *classes, bool is_followed,
                     const char *help);
void extras_add_enabled(part_class *of, const char *help);
// These are kept at `offset` in the part, as a double and as a variant.
void extras_add_number(part_class *of, value_info info, size_t offset, const char *help);
void extras_add_resource(part_class *of, const char *name, const char *classes, size_t offset,
                         const char *help);

// ---- flat.c ----

// How many pixels a 2D scene has for each metre in a table's defaults and sliders.
enum { pixels_per_metre = 100 };
// The value of a limit that is not set, as in Camera2D.
enum { no_limit = 10000000 };

// Once a class has its other properties.
void flat_add_property(part_class *of);
// Gives the properties that were never set the defaults for that kind of scene.
void flat_suit(part *self, bool in_pixels);
void flat_get_default(const part *self, const property *row, double numbers[4]);
// Whether it is a Vector3 that 2D takes as a Vector2.
bool flat_drops_z(const property *row);
// Whether a property means nothing in the part's kind of scene.
bool flat_hides(const part *self, const char *name);

// ---- migrate.c ----

// Before a class's other properties.
void migrate_add_property(part_class *of);
// Gives a part that was loaded from a scene of release 0.2.0 the meaning that it had then.
void migrate(part *self);

#endif
