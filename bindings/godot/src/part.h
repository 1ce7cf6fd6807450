// A part is one of the add-on's nodes: a camera, a component, a director or a rule.
//
// It holds its own settings, so that it works outside the tree. Inside, it belongs to a studio,
// which hands the edits to Orbital before each step: see studio.h.
#ifndef ORBITAL_GODOT_PART_H
#define ORBITAL_GODOT_PART_H

#include "classes.h"

typedef struct studio studio;

// A node that a property names.
typedef struct tie {
    char path[name_size]; // "target", "members[1].target", "rooms[0]", or a rule's "from"
    gd_id id;
    gd_id tied_id; // as Orbital was last told
    orb_node node;
    bool is_followed; // by a component; a shape or a rule's camera is not
    bool is_shape;    // it is an item, perhaps an empty one, of the array of shapes
} tie;

struct part {
    const part_class *of;
    gd_object object;
    orb_settings *settings;
    tie *ties;
    size_t tie_count;
    bool enabled;

    studio *studio;
    part *next, *previous; // in the studio
    part *next_on_host;
    orb_node host;
    orb_component component;
    bool stale;      // the studio has something to hand over
    bool edited;     // `settings` is newer than the component
    bool needs_anew; // in a field that is not live

    char fault[message_size / 2]; // why Orbital last refused it; empty if it did not
    uint32_t said[8];             // the hashes of its last messages
    uint32_t shown_problem;       // the hash of its configuration warning

    // A component's
    struct shape_set *shapes; // see shapes.c
    part *next_shaped;        // in the studio
    bool in_pixels;           // see pixels.c
    uint64_t chosen;          // the bits of the properties that were set

    // A camera's
    uint32_t collision_mask;
    double zoom;
    gd_id preview;
    orb_view previewed;

    struct director *director; // a director's
};

// ---- part.c ----

GDExtensionClassCreationInfo5 part_callbacks(void);
// Null unless the object is a part.
part *part_of(gd_object object);
// Joins the studio of its viewport's world, if it stands in the right place.
void part_enter(part *self);
void part_leave(part *self);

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

// ---- link.c ----

// Also says what is wrong, if anything is.
void part_link(part *self);
void part_unlink(part *self);
// Whether `component` exists.
bool part_is_linked(const part *self);
// Copies what the rig changed by itself, such as the player's yaw, into `settings`.
void part_pull(part *self);

// ---- problems.c ----

// These print once, however often the same thing happens.
void part_refuse(part *self, const char *subject, const char *cause);
void part_warn(part *self, const char *message);
// Why its parent will not do; null if it will.
const char *part_misplacement(const part *self);
// Why it cannot work; null if it can.
const char *part_problem(const part *self, char buffer[message_size]);
// Has the editor ask again for its configuration warning, if that has changed.
void part_watch_problem(part *self);
// A path as the property that holds it: "members[1].weight" is "member_1/weight".
const char *property_name_of(const part *self, const char *path, char buffer[name_size]);

// ---- properties.c and lists.c ----

typedef enum holding { holds_value, holds_node, holds_points, holds_shapes, holds_items } holding;

// A field of the settings, as Godot sees it.
typedef struct property {
    char name[name_size], path[name_size];
    const orb_field *field;
    holding holds;
    double usual; // its default in 3D, if it is one number
    uint64_t bit; // 0 unless it has another default in 2D
    struct property *next;
} property;

// Adds the table's fields, with `prefix` before each name. `names`, if it is not null, lists those
// that are wanted, and ends with null.
void properties_add(part_class *of, const char *prefix, const char *const *names);
// A node that is kept in the tie of the same name.
void properties_add_node(part_class *of, const char *name, const char *classes, const char *help);
void properties_add_enabled(part_class *of, const char *help);
// `hint_text` has `message_size` bytes.
value_info property_describe(const property *row, bool flat, char *hint_text);
variant property_set(part *self, const void *row, const variant *value);
variant property_get(part *self, const void *row, const variant *unused);
variant field_to_variant(const orb_field *field, const double *numbers);
// Returns how many it wrote, up to 4.
size_t variant_to_numbers(const variant *value, double *numbers);
// Lengths are pixels in 2D.
GDExtensionBool properties_validate(GDExtensionClassInstancePtr instance,
                                    GDExtensionPropertyInfo *info);

void lists_add(part_class *of, property *list);
// The properties of lists' items, such as "member_0/weight", come and go.
void lists_add_callbacks(GDExtensionClassCreationInfo5 *info);
// "member" for "members".
const char *list_item_name(const property *list, char buffer[name_size]);

// ---- shapes.c ----

// Whether a list of these is given as collision shapes.
bool shapes_fit(const orb_table *item);
// Fills the list in from its ties. Returns what is wrong with them, or null.
const char *shapes_read(part *self, uint32_t *count);
// Marks as edited each part whose shapes have moved, changed, come or gone.
void shapes_watch(studio *self);
void shapes_free(part *self);

// ---- pixels.c ----

// How many pixels a 2D scene has for each metre in a table's defaults and sliders.
enum { pixels_per_metre = 100 };

// Once a component's class has its other properties.
void pixels_add_property(part_class *of);
// Gives the properties that were never set the defaults for its parent's kind of scene.
void pixels_suit_parent(part *self);
// False if the property has the same default in 2D and 3D.
bool pixels_get_default(const part *self, const property *row, double *number);

// ---- The classes ----

void cameras_register(void);
void components_register(void);
void directors_register(void);
void rules_register(void);

uint32_t part_channel(const part *camera_or_director);
// Puts what follows from its viewport into its settings.
void camera_fit(part *camera);
// Draws its picture's outline in the editor.
void preview_update(part *camera);
void preview_draw_2d(part *camera);

#endif
