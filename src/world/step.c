// The step, stage by stage. docs/architecture.md describes it.
#include "world/run.h"

// ---- Tell: teleports and the player's turn ----

// The game's moves are already in the nodes. Apply the teleports, so that the rest of the step sees
// only continuous motion, and pass on the player's turn.
static void tell(orb_world *world) {
    if (world->order_stale) {
        orb_world_sort(world);
    }
    for (uint32_t i = 0; i < world->order_count; ++i) {
        orb_node_record *node = &world->nodes[world->order[i]];
        node->jumped = node->jolted = node->prepared = node->wished = false;
    }
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        channel->warp = (orb_teleport){.turn = quat_identity()};
        orb_look_begin_step(world, channel);
    }
    if (world->has_teleports) {
        orb_world_carry_teleports(world);
    }
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        orb_look_give_turn(world, channel);
    }
}

// ---- Wish: each node's pose from its rigs ----

// For the nodes from `*next` up to `end` in the order. One that is no camera is finished at once.
static void wish(orb_world *world, uint32_t *next, uint32_t end, orb_step_time time) {
    for (; *next < end; ++*next) {
        const uint32_t index = world->order[*next];
        orb_node_prepare(world, index, time);
        orb_node_wish(world, index, time);
        if (!finishes_with_channel(world, index)) {
            orb_node_finish(world, index, time, true);
        }
    }
}

// ---- Choose: each channel's live camera ----

static void choose(orb_world *world, orb_step_time time) {
    for (uint32_t i = 0; i < world->order_count; ++i) {
        orb_node_choose(world, world->order[i], time);
    }
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        orb_channel_end_margins(world, channel);
        channel->change_is_due = orb_director_next_change(&channel->director, &channel->change);
        // A camera that a zone or a clear shot depends on was stepped before the choice. Run it
        // again with a dt of 0, since it may have to wake or to inherit.
        if (channel->change_is_due && world->nodes[channel->change.to].wished) {
            orb_node_wish(world, (uint32_t)channel->change.to, no_time);
        }
    }
}

// ---- Blend and finish: one view for each channel ----

static bool is_jolted(const orb_world *world, const orb_channel *channel) {
    const int32_t carrier = channel->snapshot_carrier.node;
    bool jolted = carrier > 0 && world->nodes[carrier].jolted;
    for (uint32_t i = 0; i < channel->finish.share_count; ++i) {
        jolted = jolted || world->nodes[channel->finish.shares[i].camera].jolted;
    }
    return jolted;
}

// Views drawn between two fixed steps must not sweep across a cut or a jump. In a blend, a reported
// jump may only be a quick curve, so there it counts only if a wall caused it.
static void skip_drawing_across_cuts(const orb_world *world, orb_channel *channel, bool is_warp) {
    const orb_director_output *output = &channel->output;
    if ((output->events & ORB_EVENT_CUT) || channel->pushed_in > 0 ||
        ((output->events & ORB_EVENT_JUMP) && !output->blending)) {
        channel->before = channel->now;
    }
    // After a teleport, interpolate only the live camera's move since then. If a room corrected the
    // view, it may not have made that move, so do not interpolate at all.
    orb_teleport back;
    if (is_warp && !vec3_equal(channel->finish.corrected.pose.position,
                               channel->director.shown.view.pose.position)) {
        channel->before = channel->now;
    } else if (is_warp &&
               orb_teleport_between(director_camera(&channel->director, output->live)->view.pose,
                                    world->nodes[output->live].previous, &back) == ORB_OK) {
        channel->before.view = orb_teleport_view(&back, channel->now.view);
        channel->before.anchor = orb_teleport_pose(&back, channel->now.anchor);
    }
}

static void blend_and_finish(orb_world *world, orb_channel *channel, orb_step_time time) {
    const orb_view last_wish = channel->director.shown.view;
    const orb_view last_shown = channel->output.view;
    const float look_turn = orb_look_end_wishes(world, channel);
    const orb_camera_slot *chosen = orb_director_choose(&channel->director, false);
    const orb_node_record *live = &world->nodes[chosen ? camera_id(chosen) : 0];
    const float asked_turn = look_turn + live->asked_turn + world->nodes[live->parent].asked_turn;
    const orb_pose last_anchor =
        chosen && chosen->trail.has_last ? chosen->trail.last : channel->now.anchor;
    const bool is_warp = chosen && chosen->warped && !chosen->view_refused;
    if (channel->change_is_due) {
        orb_channel_cut_through_walls(world, channel);
    }
    channel->pushed_in = 0;
    channel->change_is_due = false;
    channel->before = channel->now;
    const orb_carried_anchors anchors = orb_channel_find_anchors(world, channel);
    if (orb_director_blend(&channel->director, &anchors, time, &channel->output) == ORB_OK) {
        orb_channel_finish(world, channel, &last_wish, last_anchor, time);
    } else {
        channel->output.view = last_shown;
    }
    orb_channel_note_carriers(world, channel);
    const orb_stride stride = {&last_shown,
                               &channel->output.view,
                               &world->def.axes,
                               time.real,
                               .asked_turn = asked_turn,
                               .least_move = channel->pushed_in,
                               .after_teleport = world->has_teleports && is_jolted(world, channel)};
    orb_director_notice_jump(&channel->director, &stride, &channel->output);
    skip_drawing_across_cuts(world, channel, is_warp);
    channel->events |= channel->output.events;
    channel->asked_turn += asked_turn;
    channel->drawn = channel->output.view;
}

// ---- The whole step ----

static void run_stages(orb_world *world, orb_step_time time) {
    uint32_t next = 0;
    tell(world);
    wish(world, &next, world->subjects_end, time); // what zones and clear shots look at
    choose(world, time);
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        wish(world, &next, channel->order_end, time);
        blend_and_finish(world, channel, time);
    }
    wish(world, &next, world->order_count, time); // what hangs from a camera, or is on its own
}

static void end_step(orb_world *world) {
    for (uint32_t i = 0; i < world->order_count; ++i) {
        orb_node_record *node = &world->nodes[world->order[i]];
        node->new_targets = 0;
        node->asked_turn = 0;
        // After a reset, nodes snap to their goals. Do not draw them on the way there.
        node->previous = world->stepped ? node->previous : node_pose(node);
        world->watched_node_jumped |= node->jumped && world->order[i] == world->watched_node;
    }
    world->edited = world->has_teleports = false;
    world->stepped = true;
}

// ---- Frames ----

orb_status orb_world_set_time_scale(orb_world *world, float scale) {
    const orb_status status = world->stepping ? ORB_ERROR_BUSY : check_dt(scale);
    if (status == ORB_OK) {
        world->time_scale = scale;
    }
    return orb_world_refuse(world, status, "scale",
                            world->stepping ? NULL : "must be finite, and 0 or more");
}

float orb_world_time_scale(const orb_world *world) { return world->time_scale; }

static float game_time(const orb_world *world, float dt) {
    return float_min(dt * world->time_scale, FLT_MAX);
}

void orb_world_step_on(orb_world *world, float dt, float real_dt) {
    world->stepping = true;
    run_stages(world, (orb_step_time){dt, real_dt});
    end_step(world);
    world->drawn_at = 1;
    world->stepping = false;
}

orb_status orb_world_begin_frame(orb_world *world, float dt) {
    const orb_status status = world->stepping || world->advancing ? ORB_ERROR_BUSY : check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        channel->events = 0;
        channel->asked_turn = 0;
        channel->frame_before = channel->frame;
    }
    world->watched_node_jumped = false;
    if (world->resumes_picture) {
        orb_world_resume_pictures(world);
    }
    return ORB_OK;
}

orb_status orb_world_step(orb_world *world, float dt) {
    const orb_status status = orb_world_begin_frame(world, dt);
    if (status == ORB_OK) {
        orb_world_spend_turns(world, 1);
        orb_world_step_on(world, game_time(world, dt), dt);
    }
    return status;
}

// Ignores the rounding error that starting a blend can cause.
static bool view_moved(const orb_view *before, const orb_view *after) {
    const float least = 1e-3F;
    const float rounding = 64 * FLT_EPSILON * vec3_largest_magnitude(before->pose.position);
    return orb_vec3_distance(before->pose.position, after->pose.position) >
               least * radius_of(before) + rounding ||
           orb_quat_angle_between(before->pose.rotation, after->pose.rotation) > least ||
           fabsf(after->lens.fov - before->lens.fov) > least * before->lens.fov;
}

void orb_world_step_jump(orb_world *world) {
    orb_world_step_on(world, 0, 0);
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        if (!(channel->output.events & ORB_EVENT_BLEND_BEGAN) &&
            ((channel->output.events & ORB_EVENT_JUMP) ||
             view_moved(&channel->before.view, &channel->now.view))) {
            channel->events = (channel->events & ~(uint32_t)ORB_EVENT_JUMP) | ORB_EVENT_CUT;
        }
    }
}

// ---- Fixed steps ----

orb_status orb_world_advance(orb_world *world, float dt, orb_before_step before_step,
                             void *context) {
    const orb_status status = orb_world_begin_frame(world, dt);
    if (status != ORB_OK) {
        return status;
    }
    world->advancing = true;
    if (!world->stepped) {
        orb_world_step_on(world, 0, 0);
    }
    const double fixed_step = (double)world->def.fixed_step;
    const double due = (world->unspent_time + (double)dt) / fixed_step;
    const double whole = double_floor(due);
    const uint32_t steps = (uint32_t)double_min(whole, world->def.max_steps);
    for (uint32_t i = 0; i < steps; ++i) {
        // The player turned all through the frame, so each step takes the part that falls in it.
        orb_world_spend_turns(world, (float)(1 / ((double)(steps - i) + (due - whole))));
        // The callback moves the game by this time, even if it then changes the scale.
        const float game_dt = game_time(world, world->def.fixed_step);
        if (before_step) {
            before_step(context, world, game_dt);
        }
        orb_world_step_on(world, game_dt, world->def.fixed_step);
    }
    world->unspent_time = (due - whole) * fixed_step;
    world->drawn_at = (float)(due - whole);
    world->stepping = true; // the caster may be called, and must not change the world
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        orb_channel_draw_between(world, channel, world->drawn_at);
    }
    world->stepping = world->advancing = false;
    return ORB_OK;
}
