#include "rigs/volume.h"

orb_status orb_check_corners(orb_vec3 min, orb_vec3 max, orb_fault *fault) {
    return min.x > max.x || min.y > max.y || min.z > max.z
               ? refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "min",
                              "must not be above max on any axis")
               : ORB_OK;
}

static orb_status volume_check(const void *value, orb_fault *fault) {
    return orb_check_corners(volume_low(value), volume_high(value), fault);
}

const orb_table *orb_volume_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_volume, center, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_POINT),
         .help = "A sphere's centre"},
        {ORB_MEMBER(orb_volume, radius, FLOAT),
         ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE | ORB_FLAG_ENDS_FORM),
         .help = "A sphere's radius; a box has none"},
        {ORB_MEMBER(orb_volume, min, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_POINT),
         .help = "A box's lowest corner"},
        {ORB_MEMBER(orb_volume, max, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_POINT | ORB_FLAG_ENDS_FORM),
         .help = "A box's highest corner"},
    };
    static const orb_table table = {ORB_TABLE("volume", orb_volume, fields), .check = volume_check};
    return &table;
}
