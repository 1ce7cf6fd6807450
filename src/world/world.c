// A world's life, and its clock.
#include "world/world.h"

#include "director/director.h"
#include "math/memory.h"

orb_world_def orb_world_defaults(void) {
    return (orb_world_def){.axes = orb_axes_gltf(), .fixed_step = 1.0F / 60, .max_steps = 16};
}

static void write_world_defaults(void *def) { *(orb_world_def *)def = orb_world_defaults(); }

const orb_table *orb_world_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_world_def, axes, AXES)},
        {ORB_MEMBER(orb_world_def, fixed_step, FLOAT), ORB_FIXED(SECONDS, ORB_FLAG_POSITIVE),
         .slider_maximum = 0.1, .help = "The length of each step in an advance."},
        {ORB_MEMBER(orb_world_def, max_steps, UINT), .flags = ORB_FLAG_POSITIVE,
         .help = "The most steps in one advance."},
    };
    static const orb_table table = {ORB_TABLE("world", orb_world_def, fields),
                                    .defaults = write_world_defaults};
    return &table;
}

orb_status orb_world_create(const orb_world_def *def, orb_world **world) {
    const orb_world_def settings = def ? *def : orb_world_defaults();
    orb_status status = orb_table_check(orb_world_table(), &settings, NULL);
    if (status != ORB_OK) {
        return status;
    }
    orb_world *created = orb_allocate(&settings.allocator, 1, sizeof *created);
    if (!created) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    created->def = settings;
    created->blank_step = (orb_step){.axes = &created->def.axes, .caster = &created->caster};
    created->blank_result.lens = orb_lens_defaults();
    created->drawn_at = 1;
    created->rules.slot_size = sizeof(orb_rule_slot);
    status = orb_world_register_builtin_types(created);
    if (status != ORB_OK) {
        orb_world_destroy(created);
        return status;
    }
    *world = created;
    return ORB_OK;
}

void orb_world_destroy(orb_world *world) {
    if (!world) {
        return;
    }
    const orb_allocator allocator = world->def.allocator;
    for (uint32_t i = 0; i < world->component_end; ++i) {
        orb_record_release(world, world->components[i].record);
    }
    orb_release(&allocator, world->components, world->component_capacity,
                sizeof(orb_component_entry));
    orb_nodes_release(world);
    orb_channels_release(world);
    orb_release(&allocator, world->types, world->type_capacity, sizeof(orb_component_type *));
    orb_release(&allocator, world->scratch, world->scratch_size, 1);
    orb_release(&allocator, world, 1, sizeof *world);
}

orb_world_def orb_world_get_def(const orb_world *world) { return world->def; }

void orb_world_set_caster(orb_world *world, const orb_caster *caster) {
    const orb_caster next = caster ? *caster : (orb_caster){0};
    world->edited = world->edited || next.cast != world->caster.cast ||
                    next.context != world->caster.context ||
                    next.rays_only != world->caster.rays_only;
    world->caster = next;
}

void orb_world_reset(orb_world *world) {
    for (uint32_t i = 0; i < world->component_end; ++i) {
        if (world->components[i].record) {
            orb_record_reset(world->components[i].record);
        }
    }
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        orb_world_cut(world, i);
    }
    world->edited = true;
    world->stepped = false; // so that orb_world_advance lands it even when paused
}

// A camera that a choice has just raised was stepped before it could know what to inherit.
static bool change_must_wait(const orb_channel *channel) {
    orb_camera_change change;
    return channel->swayed && orb_director_next_change(&channel->director, &change) &&
           change.rule.inherit && !(channel->inheriting && channel->change.to == change.to);
}

static void step_channel(orb_world *world, orb_channel *channel, float dt) {
    const orb_view before = channel->previous = channel->output.view;
    channel->pushed_in = 0;
    channel->director.waits = change_must_wait(channel);
    if (channel->has_sleepers) {
        orb_sleep_wake_chosen(world, channel, dt);
    }
    if (channel->director.has_frames) {
        channel->pivot_carried = orb_framed_carry_guard(channel);
    }
    channel->change_is_due = channel->inheriting = channel->changing = false;
    channel->swayed = channel->has_sleepers = false;
    const orb_status status = orb_director_direct(&channel->director, dt, &channel->output);
    if (status != ORB_OK) {
        channel->output.view = channel->previous;
    } else {
        orb_output_step(world, channel, dt);
    }
    orb_director_notice_jump(&channel->director, &before, channel->pushed_in, dt, &channel->output);
    channel->events |= channel->output.events;
}

void orb_world_end_step(orb_world *world, float dt) {
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        if (world->channels[i]) {
            step_channel(world, world->channels[i], dt);
        }
    }
    // What has landed after a reset came from nowhere, so it is not drawn on the way from there.
    for (uint32_t i = 0; !world->stepped && i < world->order_count; ++i) {
        orb_node_record *node = &world->nodes[world->order[i]];
        node->previous = node_pose(node);
    }
    world->edited = false;
    world->stepped = true;
}

void orb_world_begin_step(orb_world *world) {
    if (world->order_stale) {
        orb_world_find_cycle(world);
    }
    if (world->frames_stale) {
        orb_framed_mark_targets(world);
    }
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        orb_channel *channel = world->channels[i];
        if (channel) {
            channel->change_is_due = orb_director_next_change(&channel->director, &channel->change);
            channel->inheriting = channel->change_is_due && channel->change.rule.inherit;
        }
    }
}

static void step_everything(orb_world *world, float dt) {
    orb_world_begin_step(world);
    for (uint32_t i = 0; i < world->order_count; ++i) {
        orb_node_step(world, world->order[i], dt, false);
    }
    orb_world_end_step(world, dt);
}

static void clear_events(orb_world *world) {
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        if (world->channels[i]) {
            world->channels[i]->events = 0;
        }
    }
}

orb_status orb_world_step(orb_world *world, float dt) {
    const orb_status status = check_dt(dt);
    if (status == ORB_OK) {
        clear_events(world);
        step_everything(world, dt);
        world->drawn_at = 1;
    }
    return status;
}

orb_status orb_world_advance(orb_world *world, float dt, orb_before_step before_step,
                             void *context) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    clear_events(world);
    if (!world->stepped) {
        step_everything(world, 0);
    }
    const double fixed_step = (double)world->def.fixed_step;
    const double due = (world->unspent_time + (double)dt) / fixed_step;
    const double whole = double_floor(due);
    const uint32_t steps = (uint32_t)double_min(whole, world->def.max_steps);
    for (uint32_t i = 0; i < steps; ++i) {
        if (before_step) {
            before_step(context, world, world->def.fixed_step);
        }
        step_everything(world, world->def.fixed_step);
    }
    world->unspent_time = (due - whole) * fixed_step;
    world->drawn_at = (float)(due - whole);
    return ORB_OK;
}

static bool channel_at_rest(const orb_channel *channel, bool draws_between_steps) {
    const orb_view *before = &channel->previous;
    const orb_view *after = &channel->output.view;
    const bool still =
        pose_equal(before->pose, after->pose) && before->lens.fov == after->lens.fov &&
        before->lens.ortho_height == after->lens.ortho_height &&
        before->lens.shift.x == after->lens.shift.x && before->lens.shift.y == after->lens.shift.y;
    return !channel->output.blending && !orb_director_holds_live(&channel->director) &&
           (still || !draws_between_steps) &&
           !orb_director_next_change(&channel->director, &(orb_camera_change){0}) &&
           (!channel->guard.running || orb_collision_at_rest(&channel->guard.rig));
}

bool orb_world_at_rest(const orb_world *world) {
    const bool draws_between_steps = world->drawn_at < 1;
    if (world->edited) {
        return false;
    }
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        if (world->channels[i] && !channel_at_rest(world->channels[i], draws_between_steps)) {
            return false;
        }
    }
    for (uint32_t i = 1; draws_between_steps && i < world->node_end; ++i) {
        const orb_node_record *node = &world->nodes[i];
        if (node->alive && !pose_equal(node->previous, node_pose(node))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < world->component_end; ++i) {
        const orb_component_record *record = world->components[i].record;
        if (record && record->type->at_rest && orb_record_is_running(world, record) &&
            !record->type->at_rest(record->rig)) {
            return false;
        }
    }
    return true;
}
