// Resumes from a save of an earlier release, whose channels stored different state.
#include "world/run.h"

// ---- As the save is read ----

static void resume_director(orb_world *world, orb_director *director,
                            const orb_earlier_channel *saved) {
    const orb_node_record *live = world_node(world, world_node_handle(world, director->live));
    orb_view_history *history = &director->history;
    orb_pose frame;
    orb_pose last_frame;
    orb_world_sort(world);
    const orb_quat turn =
        live && orb_camera_frame(world, live, &frame, &last_frame)
            ? orb_quat_ensure_unit(orb_quat_mul(frame.rotation, quat_inverse(last_frame.rotation)))
            : quat_identity();
    orb_vec3 up = director->shown.up = orb_director_up(director);
    history->sample_count = saved->has_history && history->spans[0] > 0 && history->spans[1] > 0
                                ? ORB_COUNT(saved->history)
                                : 0;
    for (uint32_t i = 0; i < history->sample_count; ++i) {
        history->samples[i] = (orb_level_view){saved->history[i], up};
        up = orb_quat_rotate(quat_inverse(turn), up);
    }
    orb_director_resume_from(director, saved->velocity, turn);
}

// Such a save has no shares, so assume that a running blend began wholly with the outgoing camera.
static void resume_shares(const orb_world *world, orb_channel *channel) {
    const orb_director *director = &channel->director;
    const orb_node_record *outgoing =
        world_node(world, world_node_handle(world, director->previous));
    orb_finish *finish = &channel->finish;
    const orb_share whole = {.camera = director->previous, .first = 1, .now = 1};
    finish->share_count = 0;
    if (!director->blend.running && director_camera(director, director->live)) {
        finish->shares[finish->share_count++] =
            (orb_share){.camera = director->live, .first = 1, .now = 1};
    } else if (director_camera(director, director->previous) && outgoing && outgoing->active) {
        finish->shares[finish->share_count++] = whole;
    } else {
        finish->gone = (orb_share){.first = 1, .now = 1};
    }
}

// Collision itself starts afresh, and the view eases to where that puts it.
static void resume_collision(const orb_world *world, orb_channel *channel,
                             const orb_earlier_channel *saved) {
    const orb_node_record *live = world_node(world, world_node_handle(world, channel->output.live));
    const orb_collision *own = live ? orb_node_collision(live) : NULL;
    const orb_clearance *line = &saved->first_line;
    channel->finish.first_line = (orb_sight_line){
        .start = line->start,
        .aim = orb_quat_rotate(quat_inverse(channel->output.view.pose.rotation), saved->first_aim),
        .radius = line->radius,
        .halflife = line->halflife,
        .strength = line->valid ? 1.0F : 0.0F,
        .aim_weight = saved->first_aim_weight};
    if (!channel->output.blending) {
        channel->now.line.strength = own ? 1.0F : 0.0F;
        channel->now.line.aim_weight = live && live->aim.valid ? 1.0F : 0.0F;
    } else if (saved->avoids) {
        channel->now.line.strength = 1;
    }
}

void orb_world_resume_picture(orb_world *world, uint32_t number, const orb_earlier_channel *saved) {
    orb_channel *channel = world->channels[number];
    const orb_view picture = channel->output.view;
    const bool was_sudden = (channel->output.events & (ORB_EVENT_CUT | ORB_EVENT_JUMP)) != 0;
    resume_director(world, &channel->director, saved);
    channel->before.view = was_sudden ? picture : saved->previous;
    channel->now.view = picture;
    channel->now.anchor = (orb_pose){pivot_or_eye(&picture), quat_identity()};
    channel->drawn = orb_view_between(&channel->before.view, &picture, world->drawn_at);
    resume_shares(world, channel);
    resume_collision(world, channel, saved);
    world->resumes_picture = true;
}

// ---- Before its first frame ----

static void swap_held_pose(orb_node_record *node) {
    const orb_pose held = node->pose_after_teleport;
    node->pose_after_teleport = local_pose(node);
    node->local.position = held.position;
    node->local.rotation = orb_quat_ensure_unit(held.rotation);
}

// Moves since the save belong to the coming step. With a dt of 0 they would count as jumps.
static void hold_back_moves(orb_world *world) {
    for (orb_node_record *node = world->nodes + 1; node < world->nodes + world->node_end; ++node) {
        if (node->alive && node->moved) {
            swap_held_pose(node);
            node->moved = false;
        } else {
            node->pose_after_teleport = (orb_pose){0};
        }
    }
}

static void give_back_moves(orb_world *world) {
    for (orb_node_record *node = world->nodes + 1; node < world->nodes + world->node_end; ++node) {
        if (!quat_is_zero(node->pose_after_teleport.rotation)) {
            swap_held_pose(node);
            node->moved = node->edited = world->edited = true;
        }
    }
}

static void start_from_picture(orb_channel *channel, const orb_view *picture) {
    orb_view *calm = &channel->now.view;
    // A leftover comes before the shake, so take that out of the picture.
    orb_view unshaken = *picture;
    unshaken.pose = orb_pose_from_frame(picture->pose,
                                        orb_pose_to_frame(channel->output.view.pose, calm->pose));
    orb_channel_ease_from(channel, calm, &unshaken);
    orb_leftover_apply(&channel->finish.leftover, calm);
    channel->output.view = channel->drawn = *picture;
}

// Finds where this release puts each view at the moment of the save, and has it ease there. This
// waits for the first frame, since until then the world may have no caster.
void orb_world_resume_pictures(orb_world *world) {
    struct {
        orb_view picture, before;
        orb_pace pace;
    } saved[ORB_MAX_CHANNELS];
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        saved[channel->number].picture = channel->output.view;
        saved[channel->number].before = channel->before.view;
        saved[channel->number].pace = channel->director.pace;
    }
    hold_back_moves(world);
    orb_world_step_on(world, 0, 0);
    give_back_moves(world);
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        if (!(channel->events & ORB_EVENT_CUT) && channel->output.live != ORB_CAMERA_NONE) {
            start_from_picture(channel, &saved[channel->number].picture);
            channel->before = (orb_settled_view){.view = saved[channel->number].before,
                                                 .anchor = channel->now.anchor};
            channel->director.pace = saved[channel->number].pace;
            channel->events &= ~(uint32_t)ORB_EVENT_JUMP;
        }
    }
    world->resumes_picture = false;
}
