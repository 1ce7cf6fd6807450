// The running state of a world and its parts, as a save keeps it.
#include "world/world.h"

#include "director/state.h"
#include "view/lens.h"

orb_state orb_world_state(const orb_world *world) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_world, unspent_time, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_world, drawn_at, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_world, stepped, BOOL)},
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
        {ORB_MEMBER(orb_node_record, jumped, BOOL)},
        {ORB_MEMBER(orb_node_record, moved, BOOL)},
        {ORB_MEMBER(orb_node_record, unmoved, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_node_record, retargeted, UINT)},
        {ORB_MEMBER(orb_node_record, has_idler, BOOL)},
        {ORB_MEMBER(orb_node_record, asleep, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("node state", orb_node_record, fields)};
    return (orb_state){&table, world_node(world, node)};
}

static orb_camera_slot *slot_of_node(const orb_world *world, uint32_t index) {
    const orb_component_record *camera = world->nodes[index].camera;
    return camera ? director_camera(&orb_record_channel(world, camera)->director, (int32_t)index)
                  : NULL;
}

orb_state orb_camera_state(const orb_world *world, orb_node node) {
    return (orb_state){orb_camera_slot_state_table(), slot_of_node(world, node.index)};
}

orb_state orb_component_state(const orb_world *world, orb_component component) {
    static const orb_table none = {.name = "none"};
    orb_component_record *record = world_component(world, component);
    return (orb_state){record->type->state ? record->type->state() : &none, record->rig};
}

orb_state orb_channel_state(const orb_world *world, uint32_t channel) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_channel, director, STRUCT), .table = orb_director_state_table},
        {ORB_MEMBER(orb_channel, output, STRUCT), .table = orb_director_output_table},
        {ORB_MEMBER(orb_channel, previous, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_channel, guard, STRUCT), .table = orb_guard_state_table},
        {ORB_MEMBER(orb_channel, events, UINT)},
    };
    static const orb_table table = {ORB_TABLE("channel state", orb_channel, fields)};
    return (orb_state){&table, world->channels[channel]};
}

orb_status orb_world_create_blank(const orb_world_def *def, orb_world **world, orb_node *camera) {
    // In a loaded world the order of raising follows from the order of the file, so it must always
    // be saved.
    const double never_raised = -1;
    orb_status status = orb_world_create(def, world);
    status = status == ORB_OK ? orb_node_create(*world, NULL, camera) : status;
    if (status == ORB_OK) {
        status =
            orb_component_create(*world, *camera, "camera", NULL, 0, orb_target_nothing(), NULL);
    }
    if (status == ORB_OK) {
        slot_of_node(*world, camera->index)->raised_at = never_raised;
        (*world)->channels[0]->director.raises = never_raised;
    }
    return status;
}

// Attaching the cameras' rigs a moment ago was no reason to travel.
void orb_world_begin_restoring(orb_world *world) {
    for (uint32_t i = 1; i < world->node_end; ++i) {
        if (world->nodes[i].camera) {
            slot_of_node(world, i)->travels = false;
        }
    }
}

void orb_world_end_restoring(orb_world *world) {
    world->edited = false;
    for (uint32_t i = 1; i < world->node_end; ++i) {
        world->edited = world->edited || (world->nodes[i].alive && world->nodes[i].edited);
    }
}

orb_status orb_world_restore_channel(orb_world *world, uint32_t channel) {
    return orb_channels_open(world, channel) ? ORB_OK : ORB_ERROR_OUT_OF_MEMORY;
}
