// The parts of a shot file that belong to no component, as tables. Reading, saving and the schema
// all come from them.
#ifndef ORB_SHOT_FORMAT_H
#define ORB_SHOT_FORMAT_H

#include "math/vec3.h"
#include "reflect/field.h"
#include "world/shot_access.h"

enum { orb_format_version = 2, orb_shot_most_nodes = 1000000 };

// A flag on a field that a file may give as "24000/1001".
enum { ORB_FLAG_FRACTION = 1 << 17 };

typedef struct orb_timing {
    double fps, duration, metres_per_unit;
    bool loop;
    double origin[3];
    uint32_t origin_count; // 0 or 3
} orb_timing;

typedef struct orb_node_settings {
    orb_transform transform;
    bool enabled;
    orb_authority authority;
    orb_box bounds;
} orb_node_settings;

// A shot's present time, and its world's fixed step.
typedef struct orb_playhead {
    double time;
    float fixed_step;
    uint32_t max_steps;
} orb_playhead;

const orb_table *orb_timing_table(void);
const orb_table *orb_node_settings_table(void); // of orb_node_settings
const orb_table *orb_angles_table(void);        // of three doubles, which stay in degrees
const orb_table *orb_heading_table(void);       // of one double, likewise
const orb_table *orb_key_path_table(void);      // of orb_key_path; a curve is its first row
const orb_table *orb_playhead_table(void);

const orb_field *orb_time_row(void);   // a key's or a sequence entry's
const orb_field *orb_target_row(void); // a component's own target

// The struct's field that can be tied to a node, such as a group member's `target`, or null.
const orb_field *orb_table_target(const orb_table *table);
// Whether one number may stand for all of a vector's: [a, a], or a scale of [a, a, a].
bool orb_field_may_be_one_number(const orb_field *field);

// A file of any version may give `sensor_height` as 0, which stands for the default.
static inline bool field_is_sensor_height(const orb_field *field) {
    return field->unit == ORB_UNIT_MILLIMETRES && (field->flags & ORB_FLAG_POSITIVE) &&
           strcmp(field->name, "sensor_height") == 0;
}

// ---- A world's parts, as the format sees them ----

static inline bool is_null_node(orb_node node) { return orb_node_equal(node, orb_node_null()); }

static inline orb_node_settings node_settings(const orb_world *world, orb_node node) {
    orb_node_def def = orb_node_defaults();
    orb_node_get_def(world, node, &def);
    return (orb_node_settings){def.transform, def.enabled, def.authority, def.bounds};
}

// All zero for a null or stale handle.
static inline orb_component_info component_info(const orb_world *world, orb_component component) {
    orb_component_info info = {0};
    orb_component_get_info(world, component, &info);
    return info;
}

// ORB_MAX_CHANNELS for a node that is no camera.
static inline uint32_t camera_channel(const orb_world *world, orb_node node) {
    orb_component camera = {0};
    orb_camera_def def = {.channel = ORB_MAX_CHANNELS};
    orb_component_find(world, node, "camera", &camera);
    orb_component_get_def(world, camera, &def, sizeof def);
    return def.channel;
}

static inline bool is_camera(const orb_world *world, orb_node node) {
    return camera_channel(world, node) != ORB_MAX_CHANNELS;
}

#endif
