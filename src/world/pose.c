// Reading the poses of nodes and the output of channels, between steps.
#include "world/world.h"

// The highest of the node and its ancestors that was edited since the last step, or 0.
static uint32_t highest_edited(const orb_world *world, uint32_t index) {
    uint32_t highest = 0;
    for (; world->edited && index != 0; index = world->nodes[index].parent) {
        highest = world->nodes[index].edited ? index : highest;
    }
    return highest;
}

static orb_pose present_pose(const orb_world *world, uint32_t index) {
    const uint32_t highest = highest_edited(world, index);
    if (highest == 0) {
        return node_pose(&world->nodes[index]);
    }
    orb_pose pose = {vec3_zero(), quat_identity()};
    const uint32_t settled = world->nodes[highest].parent;
    for (; index != settled; index = world->nodes[index].parent) {
        const orb_transform local = world->nodes[index].local;
        pose = (orb_pose){orb_transform_point(local, pose.position),
                          orb_quat_mul(local.rotation, pose.rotation)};
    }
    if (settled != 0) {
        pose = (orb_pose){affine_point(&world->nodes[settled].matrix, pose.position),
                          orb_quat_mul(world->nodes[settled].rotation, pose.rotation)};
    }
    return (orb_pose){pose.position, orb_quat_ensure_unit(pose.rotation)};
}

static orb_status give_pose(orb_pose found, orb_pose *pose) {
    if (!pose_is_finite(found)) {
        return ORB_ERROR_NOT_FINITE;
    }
    *pose = found;
    return ORB_OK;
}

orb_status orb_node_get_pose(const orb_world *world, orb_node node, orb_pose *pose) {
    return world_node(world, node) ? give_pose(present_pose(world, node.index), pose)
                                   : ORB_ERROR_STALE_HANDLE;
}

orb_status orb_node_get_drawn_pose(const orb_world *world, orb_node node, orb_pose *pose) {
    const orb_node_record *record = world_node(world, node);
    if (!record || !record->placed) {
        return orb_node_get_pose(world, node, pose);
    }
    return give_pose(orb_pose_between(record->previous, node_pose(record), world->drawn_at), pose);
}

static orb_ray aim_of(const orb_world *world, const orb_channel *channel) {
    const orb_pose pose =
        orb_pose_between(offset_pose(channel->before.view.pose, channel->before.aim, 1),
                         offset_pose(channel->now.view.pose, channel->now.aim, 1), world->drawn_at);
    return (orb_ray){pose.position, orb_quat_rotate(pose.rotation, world->def.axes.camera_forward)};
}

orb_status orb_world_get_output(const orb_world *world, uint32_t channel,
                                orb_channel_output *output) {
    if (channel >= ORB_MAX_CHANNELS) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    const orb_channel *found = world->channels[channel];
    if (!found) {
        *output = (orb_channel_output){.view = orb_view_defaults(),
                                       .progress = 1,
                                       .aim.direction = world->def.axes.camera_forward};
        return ORB_ERROR_NO_CAMERA;
    }
    *output = (orb_channel_output){.view = found->drawn,
                                   .live = world_node_handle(world, found->output.live),
                                   .previous = world_node_handle(world, found->output.previous),
                                   .events = found->events,
                                   .blending = found->output.blending,
                                   .progress = found->output.progress,
                                   .skipped_views = orb_director_skipped_views(&found->director),
                                   .aim = aim_of(world, found)};
    return found->output.live == ORB_CAMERA_NONE ? ORB_ERROR_NO_CAMERA : ORB_OK;
}
