#include "rigs/volume.h"

#include "rigs/polygon.h"

orb_status orb_check_corners(orb_vec3 min, orb_vec3 max, orb_fault *fault) {
    return min.x > max.x || min.y > max.y || min.z > max.z
               ? refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "min",
                              "must not be above max on any axis")
               : ORB_OK;
}

static orb_status volume_check(const void *value, orb_fault *fault) {
    const orb_volume *volume = value;
    const orb_box box = volume_box(volume);
    return volume_is_polygon(volume) ? orb_polygon_check(volume->points, volume->point_count, fault)
                                     : orb_check_corners(box.min, box.max, fault);
}

static orb_status room_check(const void *value, orb_fault *fault) {
    return ((const orb_volume *)value)->radius != 0
               ? refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "radius", "must be 0 in a room")
               : volume_check(value, fault);
}

// clang-format off
#define VOLUME_SPHERE_ROWS                                                                         \
    {ORB_MEMBER(orb_volume, center, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_POINT),                       \
     .help = "For a sphere: its centre."},                                                         \
    {ORB_MEMBER(orb_volume, radius, FLOAT),                                                        \
     ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE | ORB_FLAG_ENDS_FORM),                                     \
     .help = "For a sphere: its radius."}

#define VOLUME_POLYGON_ROWS                                                                        \
    {ORB_MEMBER(orb_volume, points, VEC3), .count_offset = offsetof(orb_volume, point_count),      \
     ORB_LIVE(LENGTH, ORB_FLAG_POINT | ORB_FLAG_LIST | ORB_FLAG_ENDS_FORM),                        \
     .help = "For a polygon: three or more corners, in order. It need not be convex, but must "    \
             "not cross itself. It holds everything in front of it and behind it."}

#define VOLUME_BOX_ROWS                                                                            \
    {ORB_MEMBER(orb_volume, min, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_POINT),                          \
     .help = "For a box: the corner with the least x, y and z."},                                  \
    {ORB_MEMBER(orb_volume, max, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_POINT),                          \
     .help = "For a box: the corner with the greatest x, y and z."},                               \
    {ORB_MEMBER(orb_volume, rotation, QUAT),                                                       \
     ORB_LIVE(NONE, ORB_FLAG_OPTIONAL | ORB_FLAG_ENDS_FORM),                                       \
     .help = "For a box: an optional rotation about its centre."}
// clang-format on

const orb_table *orb_volume_table(void) {
    static const orb_field fields[] = {VOLUME_SPHERE_ROWS, VOLUME_POLYGON_ROWS, VOLUME_BOX_ROWS};
    static const orb_table table = {ORB_TABLE("volume", orb_volume, fields), .check = volume_check};
    return &table;
}

const orb_table *orb_obstacle_table(void) {
    static const orb_field fields[] = {VOLUME_SPHERE_ROWS, VOLUME_BOX_ROWS};
    static const orb_table table = {ORB_TABLE("obstacle", orb_volume, fields),
                                    .check = volume_check};
    return &table;
}

const orb_table *orb_room_table(void) {
    static const orb_field fields[] = {VOLUME_POLYGON_ROWS, VOLUME_BOX_ROWS};
    static const orb_table table = {ORB_TABLE("room", orb_volume, fields), .check = room_check};
    return &table;
}

static orb_vec3 volume_turned(const orb_volume *volume, orb_quat turn, orb_vec3 point) {
    if (!volume_is_turned(volume)) {
        return point;
    }
    const orb_vec3 center = orb_vec3_lerp(volume->min, volume->max, 0.5F);
    return vec3_add(center, orb_quat_rotate(orb_quat_ensure_unit(turn), vec3_sub(point, center)));
}

orb_vec3 orb_volume_to_own(const orb_volume *volume, orb_vec3 point) {
    return volume_turned(volume, quat_inverse(volume->rotation), point);
}

orb_vec3 orb_volume_from_own(const orb_volume *volume, orb_vec3 point) {
    return volume_turned(volume, volume->rotation, point);
}

orb_vec3 orb_volume_corner(const orb_volume *volume, uint32_t index) {
    return volume_is_polygon(volume)
               ? volume->points[index]
               : orb_volume_from_own(volume, box_corner(volume_box(volume), index));
}

double orb_volume_gap_squared(const orb_volume *volume, orb_vec3 point) {
    if (!volume_is_polygon(volume)) {
        return box_gap_squared(volume_box(volume), orb_volume_to_own(volume, point));
    }
    orb_polygon polygon;
    orb_polygon_open(&polygon, volume->points, volume->point_count);
    return orb_polygon_gap_squared(&polygon, polygon_flatten(&polygon, point));
}
