#include "shot/format.h"

#include "math/quat.h"
#include "shot/play/key_track.h"

#include <string.h>

// About 30 years, in seconds. Up to there a double tells times a microsecond apart.
#define ORB_LATEST_TIME 1e9

static void write_timing_defaults(void *timing) {
    *(orb_timing *)timing = (orb_timing){.fps = 60, .metres_per_unit = 1};
}

static orb_status check_timing(const void *value, orb_fault *fault) {
    const orb_timing *timing = value;
    return timing->origin_count == 0 || timing->origin_count == ORB_COUNT(timing->origin)
               ? ORB_OK
               : refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "origin", "must have 3 numbers");
}

const orb_table *orb_timing_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_timing, fps, DOUBLE), .unit = ORB_UNIT_HERTZ,
         .flags = ORB_FLAG_POSITIVE | ORB_FLAG_FRACTION, .minimum = 1e-6, .maximum = 1e6,
         .help = "The frame rate of a bake: a number, or a fraction such as \"24000/1001\"."},
        {ORB_MEMBER(orb_timing, duration, DOUBLE), .unit = ORB_UNIT_SECONDS,
         .flags = ORB_FLAG_NOT_NEGATIVE, .maximum = ORB_LATEST_TIME,
         .help = "How long the shot lasts. If it is left out, the shot ends with its last key or "
                 "blend."},
        {ORB_MEMBER(orb_timing, loop, BOOL),
         .help = "Makes the shot a loop: smooth keys run on from the last to the first, and a bake "
                 "leaves out the last frame, which would repeat the first."},
        {ORB_MEMBER(orb_timing, metres_per_unit, DOUBLE), .flags = ORB_FLAG_POSITIVE,
         .minimum = 1e-12, .maximum = 1e12,
         .help = "How many metres one unit of length is. It scales the outputs that are in metres, "
                 "such as glTF and the Blender script."},
        {ORB_MEMBER(orb_timing, origin, DOUBLE), .unit = ORB_UNIT_LENGTH, .flags = ORB_FLAG_LIST,
         .minimum = -1e15, .maximum = 1e15, .count_offset = offsetof(orb_timing, origin_count),
         .capacity = 3,
         .help = "Where the shot's zero is in a model that is far from its own origin, such as one "
                 "in map coordinates. A bake adds it to each position."},
    };
    static const orb_table table = {ORB_TABLE("timing", orb_timing, fields),
                                    .defaults = write_timing_defaults, .check = check_timing};
    return &table;
}

static void write_node_defaults(void *settings) {
    const orb_node_def def = orb_node_defaults();
    *(orb_node_settings *)settings = (orb_node_settings){def.transform, def.enabled, def.authority};
}

static orb_status check_node_settings(const void *settings, orb_fault *fault) {
    if (orb_box_check(((const orb_node_settings *)settings)->bounds) != ORB_OK) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "bounds",
                            "must not have its min above its max on any axis");
    }
    return quat_is_zero(((const orb_node_settings *)settings)->transform.rotation)
               ? refuse_field(fault, ORB_ERROR_DEGENERATE, "rotation", "must not be all zeros")
               : ORB_OK;
}

static const orb_table *bounds_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_box, min, VEC3), .unit = ORB_UNIT_LENGTH,
         .help = "The corner with the least x, y and z."},
        {ORB_MEMBER(orb_box, max, VEC3), .unit = ORB_UNIT_LENGTH,
         .help = "The corner with the greatest x, y and z."},
    };
    static const orb_table table = {ORB_TABLE("bounds", orb_box, fields)};
    return &table;
}

const orb_table *orb_node_settings_table(void) {
    static const orb_field fields[] = {
        {"position", ORB_FIELD_VEC3, offsetof(orb_node_settings, transform.position),
         ORB_UNIT_LENGTH, ORB_FLAG_LIVE, .help = "The node's position, relative to its parent."},
        {"rotation", ORB_FIELD_QUAT, offsetof(orb_node_settings, transform.rotation),
         .flags = ORB_FLAG_LIVE,
         .help = "The node's rotation, relative to its parent: a quaternion [x, y, z, w], or yaw, "
                 "pitch and roll in degrees."},
        {"scale", ORB_FIELD_VEC3, offsetof(orb_node_settings, transform.scale),
         .flags = ORB_FLAG_LIVE,
         .help = "The node's scale along its own axes. One number scales all three."},
        {ORB_MEMBER(orb_node_settings, enabled, BOOL), .flags = ORB_FLAG_LIVE,
         .help = "Whether the node's components, and those of its descendants, run."},
        {ORB_MEMBER(orb_node_settings, authority, ENUM), .choices = orb_authority_enum,
         .flags = ORB_FLAG_LIVE,
         .help = "What moves the node. Under \"auto\" and \"constraint\" its rigs and aims do. "
                 "Under any other value they leave it alone."},
        {ORB_MEMBER(orb_node_settings, bounds, STRUCT), .table = bounds_table,
         .help = "The box that the node's model fills, in its local space. Framing, groups, the "
                 "review and the SVG output use it."},
    };
    static const orb_table table = {ORB_TABLE("node", orb_node_settings, fields),
                                    .defaults = write_node_defaults, .check = check_node_settings};
    return &table;
}

const orb_table *orb_angles_table(void) {
    static const orb_field fields[] = {
        {"yaw", ORB_FIELD_DOUBLE, 0, .help = "Degrees about up. Positive turns left."},
        {"pitch", ORB_FIELD_DOUBLE, sizeof(double), .help = "Degrees. Positive looks down."},
        {"roll", ORB_FIELD_DOUBLE, 2 * sizeof(double),
         .help = "Degrees. Positive tips the top to the left."},
    };
    static const orb_table table = {ORB_TABLE("angles", double[3], fields)};
    return &table;
}

const orb_table *orb_heading_table(void) {
    static const orb_field fields[] = {
        {"heading", ORB_FIELD_DOUBLE, 0, .help = "Degrees about up. Positive turns left."},
    };
    static const orb_table table = {ORB_TABLE("heading", double, fields)};
    return &table;
}

static const orb_enum *interpolation_enum(void) {
    static const orb_enum_item items[] = {{orb_keys_by_curve, "curve", "By the curve"},
                                          {orb_keys_smooth, "smooth", "Smooth"},
                                          {orb_keys_round, "round", "Smooth and wide"}};
    static const orb_enum type = {"interpolation", items, ORB_COUNT(items)};
    return &type;
}

const orb_table *orb_key_path_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_key_path, curve, ENUM), .choices = orb_curve_enum,
         .help = "The easing curve from each key to the next, unless the later key names its own."},
        {ORB_MEMBER(orb_key_path, interpolation, ENUM), .choices = interpolation_enum,
         .help =
             "How the value gets from key to key. \"curve\" eases between each pair by \"curve\". "
             "\"smooth\" passes through each key with no jump in velocity, and keeps close to the "
             "straight lines between them. \"round\" is smooth too, but swings wide at corners."},
        {ORB_MEMBER(orb_key_path, shape, ENUM), .choices = orb_blend_shape_enum,
         .help = "For a point: the shape of its path between keys. It is \"cylindrical\" if there "
                 "is a \"pivot\", and otherwise \"linear\"."},
        {ORB_MEMBER(orb_key_path, pivot, VEC3), .unit = ORB_UNIT_LENGTH,
         .help = "For a point: the centre that a cylindrical or spherical path goes around."},
        {ORB_MEMBER(orb_key_path, look_ahead, FLOAT), ORB_FIXED(SECONDS, ORB_FLAG_NOT_NEGATIVE),
         .help = "For a node's position: turns the node to face where it will be after this long. "
                 "0 leaves its rotation alone."},
    };
    static const orb_table table = {ORB_TABLE("keys", orb_key_path, fields)};
    return &table;
}

static void write_playhead_defaults(void *playhead) {
    const orb_world_def def = orb_world_defaults();
    *(orb_playhead *)playhead =
        (orb_playhead){.fixed_step = def.fixed_step, .max_steps = def.max_steps};
}

const orb_table *orb_playhead_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_playhead, time, DOUBLE), .maximum = (double)FLT_MAX},
        {ORB_MEMBER(orb_playhead, fixed_step, FLOAT), .flags = ORB_FLAG_POSITIVE},
        {ORB_MEMBER(orb_playhead, max_steps, UINT), .flags = ORB_FLAG_POSITIVE},
    };
    static const orb_table table = {ORB_TABLE("playhead", orb_playhead, fields),
                                    .defaults = write_playhead_defaults};
    return &table;
}

const orb_field *orb_time_row(void) {
    static const orb_field row = {"at",
                                  ORB_FIELD_DOUBLE,
                                  .unit = ORB_UNIT_SECONDS,
                                  .flags = ORB_FLAG_NOT_NEGATIVE,
                                  .maximum = ORB_LATEST_TIME,
                                  .help = "The time from the start of the shot."};
    return &row;
}

const orb_field *orb_target_row(void) {
    static const orb_field row = {
        "target", ORB_FIELD_VEC3, .unit = ORB_UNIT_LENGTH, .flags = ORB_FLAG_LIVE | ORB_FLAG_TARGET,
        .help = "What the component follows or faces: a node's name, or a point."};
    return &row;
}

const orb_field *orb_table_target(const orb_table *table) {
    for (size_t i = 0; i < table->count; ++i) {
        if (table->fields[i].flags & ORB_FLAG_TARGET) {
            return &table->fields[i];
        }
    }
    return NULL;
}

bool orb_field_may_be_one_number(const orb_field *field) {
    return field->type == ORB_FIELD_VEC2 ||
           (field->type == ORB_FIELD_VEC3 && field->unit != ORB_UNIT_LENGTH &&
            !(field->flags & ORB_FLAG_TARGET));
}
