// Writing a world as a file. Whatever the loader would arrive at without being told is left out.
#ifndef ORB_SHOT_SAVER_H
#define ORB_SHOT_SAVER_H

#include "shot/shot.h"

#include "shot/json/write.h"

typedef struct orb_saver {
    orb_json_writer *out;
    const orb_world *world;
    orb_world_def setup;  // the world's
    const orb_shot *shot; // null for a bare world or a component
    orb_world *blank;     // for the state to be told apart from
    orb_node blank_camera;
    bool in_state;    // where angles stay in radians
    bool drops_nodes; // for a component alone

    // Whose settings are being written.
    orb_component component; // null for a node's own
    orb_key_tracks tracks;

    char name[48]; // the last one made up
} orb_saver;

// ---- fields.c ----

// Its own name, or one that no other node has. Valid until the next call.
const char *orb_saved_name(orb_saver *saver, orb_node node);

// Writes, into the open object, the fields in which `value` differs from `loaded`, and leaves
// `loaded` as the loader will have it.
void orb_save_fields(orb_saver *saver, const orb_table *table, const void *value, void *loaded);
// Writes one value whatever it is.
void orb_save_value(orb_saver *saver, const char *key, const orb_field *field, const void *place);
// Of `saver->component`.
void orb_save_own_target(orb_saver *saver);

#endif
