// Values as a file gives them, and keyed fields.
#ifndef ORB_SHOT_KEY_TRACK_H
#define ORB_SHOT_KEY_TRACK_H

#include "shot/format.h"

typedef enum orb_value_kind {
    orb_value_numbers,
    orb_value_angles,  // a camera's rotation, as yaw, pitch and roll
    orb_value_heading, // a subject's, as a turn about up
    orb_value_node,    // a target; the numbers are where it was last seen
    orb_value_nothing  // no target
} orb_value_kind;

// Of any field but a struct or axes. Angles are in degrees, so that a key is saved as it was typed.
typedef struct orb_value {
    double numbers[orb_most_numbers];
    orb_node node; // null if it has been destroyed
    orb_value_kind kind;
} orb_value;

static inline bool value_is_angular(const orb_value *value) {
    return value->kind == orb_value_angles || value->kind == orb_value_heading;
}

static inline bool value_can_travel(const orb_value *value) {
    return value->kind == orb_value_numbers || value_is_angular(value);
}

// Room for a value in its field's own type.
typedef union orb_stored_value {
    double number;
    float floats[orb_most_numbers];
    uint32_t whole;
    bool flag;
} orb_stored_value;

// Where a value is in a struct of settings: `offset` bytes into item `index` of the field `top`.
// A component's own target is in no struct, and has no `top`.
typedef struct orb_address {
    const orb_field *top;
    uint32_t index;
    size_t offset;
} orb_address;

typedef struct orb_key {
    double time;
    orb_value value;
    orb_curve curve; // from the previous key to this one
} orb_key;

// Round keys are smooth too, but swing wide at corners, where smooth ones keep near the straight
// line.
typedef enum orb_interpolation {
    orb_keys_by_curve,
    orb_keys_smooth,
    orb_keys_round
} orb_interpolation;

// How a field gets from key to key. Only a point has a shape and a pivot.
typedef struct orb_key_path {
    orb_curve curve;
    orb_interpolation interpolation;
    orb_blend_shape shape;
    orb_vec3 pivot;
    float look_ahead; // of a node's position: it faces where it will be in that many seconds
} orb_key_path;

static inline bool path_is_smooth(const orb_key_path *path) {
    return path->interpolation != orb_keys_by_curve;
}

typedef struct orb_key_track {
    orb_node node;
    orb_component component; // null for one of the node's own fields
    const orb_field *field;
    orb_address address;
    bool is_target; // a value may be a node
    orb_key_path path;
    orb_key *keys;
    uint32_t count, capacity;
    uint32_t passed; // how many keys lie at or before the shot's time

    // Of smooth keys.
    bool by_quaternions;            // they are rotations, and not all given by the same angles
    bool closed;                    // the shot loops from the last to the first
    bool added_before, added_after; // that key was added to close the loop, and is not saved
} orb_key_track;

// The latest time that counts as `time` itself. It allows for a time typed with six decimals, and
// for one summed from steps that were floats.
static inline double time_reach(double time) {
    const double least = 1e-6;
    const double most = 1e-4;
    return time + double_clamp(time * (double)FLT_EPSILON, least, most);
}

static inline bool field_is_angular(const orb_field *field) {
    return (field->type == ORB_FIELD_FLOAT || field->type == ORB_FIELD_DOUBLE ||
            field->type == ORB_FIELD_VEC2 || field->type == ORB_FIELD_VEC3) &&
           (field->unit == ORB_UNIT_ANGLE || field->unit == ORB_UNIT_ANGLE_PER_SECOND);
}

static inline bool field_is_discrete(const orb_field *field) {
    return field->type == ORB_FIELD_INT || field->type == ORB_FIELD_UINT ||
           field->type == ORB_FIELD_BOOL || field->type == ORB_FIELD_ENUM;
}

static inline bool field_points_to_list(const orb_field *field) {
    return (field->flags & ORB_FLAG_LIST) && field->capacity == 0;
}

// Whether a world can tie the field to a node. It lies `depth` structs deep within `top`.
static inline bool field_is_tied(const orb_field *field, const orb_field *top, uint32_t depth) {
    return (field->flags & ORB_FLAG_TARGET) &&
           (depth == 0 || (depth == 1 && !(field->flags & ORB_FLAG_LIST) &&
                           field == orb_table_target(top->table())));
}

static inline double radians_from_degrees(double angle) { return angle * (ORB_PI_DOUBLE / 180); }
static inline double degrees_from_radians(double angle) { return angle * (180 / ORB_PI_DOUBLE); }

static inline orb_vec3 value_point(const orb_value *value) {
    return (orb_vec3){(float)value->numbers[0], (float)value->numbers[1], (float)value->numbers[2]};
}

static inline void *address_in(const orb_address *address, const void *settings) {
    return (char *)orb_field_at(address->top, settings, address->index) + address->offset;
}

// Whether a point given there becomes a point target, as for `lock`, and is not stored in the
// settings.
static inline bool address_ties_points(const orb_address *address) {
    return !address->top || (address->top->flags & ORB_FLAG_ONLY_TIED);
}

// Not normalised.
orb_quat orb_value_rotation(const orb_value *value, const orb_axes *axes);
// Writes a value in the field's own type, turning degrees to radians if `in_degrees`.
void orb_value_store(const orb_field *field, const orb_value *value, bool in_degrees,
                     const orb_axes *axes, void *place);
// The target that a value at `address` stands for. A point that the settings can hold needs none.
orb_target orb_value_target(const orb_value *value, const orb_address *address);

// At a time no later than the first key that has not been passed.
orb_value orb_key_track_value(const orb_key_track *track, double time, const orb_axes *axes);
// Whether it is between two keys whose values can be interpolated.
bool orb_key_track_is_moving(const orb_key_track *track);
// Whether passing the keys up to `time` makes the value jump.
bool orb_key_track_jumps(const orb_key_track *track, double time);
// Passes the keys that are before `time`, by more than rounding. Returns whether there were any.
bool orb_key_track_approach(orb_key_track *track, double time);
// Passes those at `time` too.
void orb_key_track_pass(orb_key_track *track, double time);

// ---- smooth.c ----

enum { orb_closing_keys = 2 };

// Readies a smooth track that has all its keys, and room for the closing ones. `lap` is the
// duration of a shot that loops, or else 0.
void orb_smooth_prepare(orb_key_track *track, double lap);
// The value at the fraction `t` of the way between its two present keys.
orb_value orb_smooth_value(const orb_key_track *track, double t, const orb_axes *axes);

#endif
