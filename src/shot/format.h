// The parts of a shot file that belong to no component, as tables. Reading, saving and the schema
// all come from them.
#ifndef ORB_SHOT_FORMAT_H
#define ORB_SHOT_FORMAT_H

#include "world/world.h"

enum { orb_format_version = 1, orb_shot_most_nodes = 1000000 };

// A flag on a field that a file may give as "24000/1001".
enum { ORB_FLAG_FRACTION = 1 << 17 };

typedef struct orb_timing {
    double fps, duration;
} orb_timing;

typedef struct orb_node_settings {
    orb_transform transform;
    bool enabled;
    orb_authority authority;
} orb_node_settings;

// Where a shot stands, and its world's fixed step.
typedef struct orb_playhead {
    double time;
    bool whole_steps; // see subset.h
    float fixed_step;
    uint32_t max_steps;
} orb_playhead;

const orb_table *orb_timing_table(void);
const orb_table *orb_node_settings_table(void); // of orb_node_settings
const orb_table *orb_angles_table(void);        // of three doubles, which stay in degrees
const orb_table *orb_heading_table(void);       // of one double, likewise
const orb_table *orb_key_path_table(void);      // of orb_key_path; a curve is its first row
const orb_table *orb_sphere_table(void);        // of orb_clip_obstacle; the centre goes in `min`
const orb_table *orb_box_table(void);           // of orb_clip_obstacle
const orb_table *orb_playhead_table(void);

const orb_field *orb_time_row(void);   // a key's or a sequence entry's
const orb_field *orb_target_row(void); // a component's own target

// The struct's own point that a world can keep on a node, or null.
const orb_field *orb_table_target(const orb_table *table);
// Whether one number may stand for all of a vector's: [a, a], or a scale of [a, a, a].
bool orb_field_may_be_one_number(const orb_field *field);

// A table with no rows may have a null pointer to them.
static inline const orb_field *table_end(const orb_table *table) {
    return table->count != 0 ? table->fields + table->count : table->fields;
}

static inline orb_node_settings node_settings(const orb_node_record *node) {
    return (orb_node_settings){node->local, node->enabled, node->authority};
}

#endif
