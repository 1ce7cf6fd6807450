// The names of the blend's enums.
#include "blend/arc.h"

const orb_enum *orb_blend_shape_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_BLEND_LINEAR, "linear", "Linear"},
        {ORB_BLEND_CYLINDRICAL, "cylindrical", "Cylindrical"},
        {ORB_BLEND_SPHERICAL, "spherical", "Spherical"},
    };
    static const orb_enum type = {"shape", items, ORB_COUNT(items)};
    return &type;
}

const orb_enum *orb_arc_side_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_ARC_SHORT_WAY, "short-way", "Short way"},
        {ORB_ARC_LONG_WAY, "long-way", "Long way"},
        {ORB_ARC_COUNTER_CLOCKWISE, "counter-clockwise", "Counter-clockwise"},
        {ORB_ARC_CLOCKWISE, "clockwise", "Clockwise"},
    };
    static const orb_enum type = {"side", items, ORB_COUNT(items)};
    return &type;
}

const orb_enum *orb_rotation_mode_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_ROTATION_LOOK_AT_PIVOT, "look-at-pivot", "Look at pivot"},
        {ORB_ROTATION_SLERP, "slerp", "Slerp"},
        {ORB_ROTATION_KEEP_FRAMING, "keep-framing", "Keep framing"},
    };
    static const orb_enum type = {"rotation", items, ORB_COUNT(items)};
    return &type;
}

const orb_enum *orb_pivot_source_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_PIVOT_SOURCE, "source", "Source"},
        {ORB_PIVOT_DESTINATION, "destination", "Destination"},
        {ORB_PIVOT_SHARED, "shared", "Shared"},
        {ORB_PIVOT_GLIDE, "glide", "Glide"},
    };
    static const orb_enum type = {"pivot", items, ORB_COUNT(items)};
    return &type;
}
