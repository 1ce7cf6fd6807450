#include "world/world.h"

#include "director/state.h"
#include "view/lens.h"

const orb_table *orb_world_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_world, unspent_time, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_world, drawn_at, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_world, stepped, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("world state", orb_world, fields)};
    return &table;
}

static const orb_table *affine_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_affine, x, VEC3)},
        {ORB_MEMBER(orb_affine, y, VEC3)},
        {ORB_MEMBER(orb_affine, z, VEC3)},
        {ORB_MEMBER(orb_affine, origin, VEC3)},
    };
    static const orb_table table = {ORB_TABLE("matrix", orb_affine, fields)};
    return &table;
}

const orb_table *orb_node_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_node_record, matrix, STRUCT), .table = affine_table},
        {ORB_MEMBER(orb_node_record, rotation, QUAT)},
        {ORB_MEMBER(orb_node_record, previous, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_node_record, pivot, STRUCT), .table = orb_pivot_table},
        {ORB_MEMBER(orb_node_record, radius, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_node_record, placed, BOOL)},
        {ORB_MEMBER(orb_node_record, edited, BOOL)},
        {ORB_MEMBER(orb_node_record, teleported, BOOL)},
        {ORB_MEMBER(orb_node_record, jumped, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("node state", orb_node_record, fields)};
    return &table;
}

const orb_table *orb_channel_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_channel, director, STRUCT), .table = orb_director_state_table},
        {ORB_MEMBER(orb_channel, output, STRUCT), .table = orb_director_output_table},
        {ORB_MEMBER(orb_channel, previous, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_channel, guard, STRUCT), .table = orb_guard_state_table},
        {ORB_MEMBER(orb_channel, events, UINT)},
    };
    static const orb_table table = {ORB_TABLE("channel state", orb_channel, fields)};
    return &table;
}
