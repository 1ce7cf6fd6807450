// Writes a world as a file. Any value that the loader would get by default is left out.
#ifndef ORB_SHOT_SAVER_H
#define ORB_SHOT_SAVER_H

#include "shot/shot.h"

#include "shot/json/write.h"

typedef struct orb_saver {
    orb_json_writer *out;
    const orb_world *world;
    orb_world_def setup;  // the world's
    const orb_shot *shot; // null for a bare world or a component
    orb_world *blank;     // a new world; state that equals its own is left out
    orb_node blank_camera;
    bool in_state;    // where angles stay in radians
    bool drops_nodes; // leave out targets that are nodes, for a lone component

    // Whose settings are being written.
    orb_component component; // null for a node's own
    orb_key_tracks tracks;

    char name[48]; // the last name made up for an unnamed node
} orb_saver;

// ---- fields.c ----

// Its own name, or one that no other node has. Valid until the next call.
const char *orb_saved_name(orb_saver *saver, orb_node node);

// Writes, into the open object, the fields in which `value` differs from `loaded`, and leaves
// `loaded` as the loader will have it.
void orb_save_fields(orb_saver *saver, const orb_table *table, const void *value, void *loaded);
// Writes one value, even if it is the default.
void orb_save_value(orb_saver *saver, const char *key, const orb_field *field, const void *place);
// Of `saver->component`.
void orb_save_own_target(orb_saver *saver);

#endif
