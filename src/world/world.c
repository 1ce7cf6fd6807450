// Creating, resetting and destroying a world, and telling when it is at rest.
#include "world/world.h"

#include "math/memory.h"
#include "view/lens.h"

orb_world_def orb_world_defaults(void) {
    return (orb_world_def){.axes = orb_axes_gltf(), .fixed_step = 1.0F / 60, .max_steps = 16};
}

static void write_world_defaults(void *def) { *(orb_world_def *)def = orb_world_defaults(); }

const orb_table *orb_world_table(void) {
    static const orb_field fields[] = {
        {ORB_AXES_ROW(orb_world_def, axes)},
        {ORB_MEMBER(orb_world_def, fixed_step, FLOAT), ORB_FIXED(SECONDS, ORB_FLAG_POSITIVE),
         .slider_maximum = 0.1, .help = "The length of each step that orb_world_advance takes."},
        {ORB_MEMBER(orb_world_def, max_steps, UINT), .flags = ORB_FLAG_POSITIVE,
         .help =
             "The most steps that one orb_world_advance takes. Any time beyond them is dropped."},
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
    created->drawn_at = created->time_scale = 1;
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
    if (!world || world->stepping) {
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
    if (world->stepping) {
        return;
    }
    const orb_caster next = caster ? *caster : (orb_caster){0};
    world->edited = world->edited || next.cast != world->caster.cast ||
                    next.context != world->caster.context ||
                    next.rays_only != world->caster.rays_only;
    world->caster = next;
}

orb_node orb_world_casting_node(const orb_world *world) {
    return world_node_handle(world, world->stepping ? world->casting_node : 0);
}

void orb_world_reset(orb_world *world) {
    if (world->stepping) {
        return;
    }
    for (uint32_t i = 0; i < world->component_end; ++i) {
        if (world->components[i].record) {
            orb_record_reset(world->components[i].record);
        }
    }
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        orb_world_cut(world, i);
    }
    world->edited = true;
    world->stepped = false; // so that orb_world_advance steps at once, even when paused
}

static bool channel_at_rest(const orb_channel *channel, bool draws_between_steps) {
    const orb_view *before = &channel->before.view;
    const orb_view *after = &channel->now.view;
    const bool still =
        pose_equal(before->pose, after->pose) && lens_is_same(&before->lens, &after->lens);
    return !channel->output.blending && vec2_equal(channel->look.unspent_turn, (orb_vec2){0, 0}) &&
           !orb_director_holds_live(&channel->director) && (still || !draws_between_steps) &&
           !orb_director_next_change(&channel->director, &(orb_camera_change){0}) &&
           orb_finish_at_rest(&channel->finish);
}

// A camera's collision runs only while that camera is live.
static bool waits_to_go_live(const orb_world *world, const orb_component_record *record) {
    const orb_component_record *camera = world->nodes[record->host].camera;
    return record->role == orb_role_collision && camera &&
           orb_record_channel(world, camera)->director.live != (int32_t)record->host;
}

static bool record_at_rest(const orb_world *world, const orb_component_record *record) {
    return !record->type->at_rest || !orb_record_is_running(world, record) ||
           waits_to_go_live(world, record) || record->type->at_rest(record->rig);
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
        if (record && !record_at_rest(world, record)) {
            return false;
        }
    }
    return true;
}
