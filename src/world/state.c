// The running state of a world and its parts, as a save keeps it.
#include "world/world.h"

#include "director/state.h"
#include "rigs/collision.h"
#include "rigs/flat.h"
#include "view/lens.h"

orb_state orb_world_state(const orb_world *world) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_world, time_scale, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_world, unspent_time, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_world, drawn_at, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_world, stepped, BOOL)},
        {ORB_MEMBER(orb_world, resumes_picture, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("world state", orb_world, fields)};
    return (orb_state){&table, (void *)world};
}

static const orb_table *affine_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_affine, x, VEC3)},
        {ORB_MEMBER(orb_affine, y, VEC3)},
        {ORB_MEMBER(orb_affine, z, VEC3)},
        {ORB_MEMBER(orb_affine, origin, VEC3), ORB_POINT},
    };
    static const orb_table table = {ORB_TABLE("matrix", orb_affine, fields)};
    return &table;
}

// Has no ORB_POINT, so that a shift of the origin leaves it alone.
static const orb_table *local_pose_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(orb_pose, position, VEC3)},
                                       {ORB_MEMBER(orb_pose, rotation, QUAT)}};
    static const orb_table table = {ORB_TABLE("local pose", orb_pose, fields)};
    return &table;
}

orb_state orb_node_state(const orb_world *world, orb_node node) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_node_record, matrix, STRUCT), .table = affine_table},
        {ORB_MEMBER(orb_node_record, rotation, QUAT)},
        {ORB_MEMBER(orb_node_record, previous, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_node_record, pivot, STRUCT), .table = orb_pivot_table},
        {ORB_MEMBER(orb_node_record, aim, STRUCT), .table = orb_pivot_table},
        {ORB_MEMBER(orb_node_record, radius, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER_AS("extent_min", orb_node_record, extent.min, VEC3)},
        {ORB_MEMBER_AS("extent_max", orb_node_record, extent.max, VEC3)},
        {ORB_MEMBER(orb_node_record, placed, BOOL)},
        {ORB_MEMBER(orb_node_record, edited, BOOL)},
        {ORB_MEMBER(orb_node_record, teleported, BOOL)},
        {ORB_MEMBER(orb_node_record, moved, BOOL)},
        {ORB_MEMBER_AS("unmoved", orb_node_record, pose_after_teleport, STRUCT),
         .table = local_pose_table},
        {ORB_MEMBER(orb_node_record, new_targets, UINT)},
        {ORB_MEMBER_AS("has_idler", orb_node_record, lacked_target, BOOL)},
        {ORB_MEMBER(orb_node_record, has_crosshair, BOOL)},
        {ORB_MEMBER(orb_node_record, was_turned, BOOL)},
        {ORB_MEMBER(orb_node_record, asked_turn, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_node_record, asleep, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("node state", orb_node_record, fields)};
    return (orb_state){&table, world_node(world, node)};
}

orb_state orb_camera_state(const orb_world *world, orb_node node) {
    return (orb_state){orb_camera_slot_state_table(), orb_node_slot(world, node.index)};
}

orb_state orb_component_state(const orb_world *world, orb_component component) {
    static const orb_table none = {.name = "none"};
    orb_component_record *record = world_component(world, component);
    return (orb_state){record->type->state ? record->type->state() : &none, record->rig};
}

static const orb_table *offset_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(orb_offset, move, VEC3)},
                                       {ORB_MEMBER(orb_offset, turn, VEC3)}};
    static const orb_table table = {ORB_TABLE("offset", orb_offset, fields)};
    return &table;
}

static const orb_table *share_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_share, camera, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_share, first, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_share, now, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_share, shake, STRUCT), .table = offset_table},
    };
    static const orb_table table = {ORB_TABLE("share", orb_share, fields)};
    return &table;
}

static const orb_table *sight_line_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_sight_line, start, VEC3)},
        {ORB_MEMBER(orb_sight_line, pivot, VEC3)},
        {ORB_MEMBER(orb_sight_line, aim, VEC3)},
        {ORB_MEMBER(orb_sight_line, radius, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_sight_line, halflife, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_sight_line, lean, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_sight_line, keeps_heading, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_sight_line, along_sight, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_sight_line, strength, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_sight_line, aim_weight, FLOAT), .maximum = 1},
    };
    static const orb_table table = {ORB_TABLE("sight line", orb_sight_line, fields)};
    return &table;
}

static const orb_table *leftover_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_leftover, offset, STRUCT), .table = offset_table},
        {ORB_MEMBER(orb_leftover, zoom, VEC2)},
        {ORB_MEMBER(orb_leftover, time, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_leftover, age, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
    };
    static const orb_table table = {ORB_TABLE("leftover", orb_leftover, fields)};
    return &table;
}

static const orb_table *finish_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_finish, shares, STRUCT), .table = share_table, .flags = ORB_FLAG_LIST,
         .count_offset = offsetof(orb_finish, share_count), .capacity = orb_most_shares},
        {ORB_MEMBER(orb_finish, gone, STRUCT), .table = share_table},
        {ORB_MEMBER(orb_finish, cameras_changed, BOOL)},
        {ORB_MEMBER(orb_finish, corrected, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_finish, leftover, STRUCT), .table = leftover_table},
        {ORB_MEMBER(orb_finish, first_line, STRUCT), .table = sight_line_table},
        {ORB_MEMBER(orb_finish, collision, STRUCT), .table = orb_collision_state_table},
    };
    static const orb_table table = {ORB_TABLE("finish", orb_finish, fields)};
    return &table;
}

static const orb_table *settled_view_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_settled_view, view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_settled_view, anchor, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_settled_view, line, STRUCT), .table = sight_line_table},
        {ORB_MEMBER(orb_settled_view, shake, STRUCT), .table = offset_table},
        {ORB_MEMBER(orb_settled_view, aim, STRUCT), .table = offset_table},
    };
    static const orb_table table = {ORB_TABLE("settled view", orb_settled_view, fields)};
    return &table;
}

static const orb_table *carrier_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_carrier, node, INT), .flags = ORB_FLAG_CAMERA_ID},
        {ORB_MEMBER(orb_carrier, offset, VEC3)},
    };
    static const orb_table table = {ORB_TABLE("carrier", orb_carrier, fields)};
    return &table;
}

orb_state orb_channel_state(const orb_world *world, uint32_t channel) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_channel, director, STRUCT), .table = orb_director_state_table},
        {ORB_MEMBER(orb_channel, output, STRUCT), .table = orb_director_output_table},
        {ORB_MEMBER(orb_channel, live_carrier, STRUCT), .table = carrier_table},
        {ORB_MEMBER(orb_channel, snapshot_carrier, STRUCT), .table = carrier_table},
        {ORB_MEMBER_AS("unspent_turn", orb_channel, look.unspent_turn, VEC2)},
        {ORB_MEMBER_AS("look_is_live", orb_channel, look.is_live, BOOL)},
        {ORB_MEMBER(orb_channel, finish, STRUCT), .table = finish_table},
        {ORB_MEMBER(orb_channel, before, STRUCT), .table = settled_view_table},
        {ORB_MEMBER(orb_channel, now, STRUCT), .table = settled_view_table},
        {ORB_MEMBER(orb_channel, drawn, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_channel, frame, STRUCT), .table = orb_drawn_frame_table},
        {ORB_MEMBER(orb_channel, events, UINT)},
    };
    static const orb_table table = {ORB_TABLE("channel state", orb_channel, fields)};
    return (orb_state){&table, world->channels[channel]};
}

orb_status orb_world_create_blank(const orb_world_def *def, orb_world **world, orb_node *camera) {
    // In a loaded world, `raised_at` depends on the order of the file. A value that no real world
    // has makes every save write it.
    const double never_raised = -1;
    orb_status status = orb_world_create(def, world);
    status = status == ORB_OK ? orb_node_create(*world, NULL, camera) : status;
    if (status == ORB_OK) {
        status =
            orb_component_create(*world, *camera, "camera", NULL, 0, orb_target_nothing(), NULL);
    }
    if (status == ORB_OK) {
        orb_node_slot(*world, camera->index)->raised_at = never_raised;
        (*world)->channels[0]->director.raises = never_raised;
    }
    return status;
}

// The loader has just attached the cameras' rigs, which must not start a blend.
void orb_world_begin_restoring(orb_world *world) {
    for (uint32_t i = 1; i < world->node_end; ++i) {
        if (world->nodes[i].camera) {
            orb_node_slot(world, i)->travels = false;
        }
    }
}

void orb_world_end_restoring(orb_world *world) {
    world->order_stale = true; // for the channels' carriers
    world->edited = false;
    for (uint32_t i = 1; i < world->node_end; ++i) {
        world->edited = world->edited || (world->nodes[i].alive && world->nodes[i].edited);
        world->has_teleports = world->has_teleports || world->nodes[i].teleported;
    }
}

orb_status orb_world_restore_channel(orb_world *world, uint32_t channel) {
    return orb_channels_open(world, channel) ? ORB_OK : ORB_ERROR_OUT_OF_MEMORY;
}
