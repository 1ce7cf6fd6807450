// Moving a world's origin. One walk checks everything, and the same walk then moves it, so that a
// refusal changes nothing.
#include "world/world.h"

#include "director/state.h"
#include "rigs/shift.h"

typedef struct shift_walk {
    orb_world *world;
    orb_vec3 by;
    bool moves;
    orb_status status;
} shift_walk;

static void shift_point(shift_walk *walk, orb_vec3 *point) {
    if (walk->moves) {
        *point = vec3_add(*point, walk->by);
    } else if (!point_can_shift(*point, walk->by)) {
        walk->status = ORB_ERROR_NOT_FINITE;
    }
}

static void shift_struct(shift_walk *walk, const orb_table *table, void *value) {
    if (walk->moves) {
        orb_points_shift(table, value, orb_points_all, walk->by);
    } else if (!orb_points_can_shift(table, value, orb_points_all, walk->by)) {
        walk->status = ORB_ERROR_NOT_FINITE;
    }
}

static void shift_node(shift_walk *walk, uint32_t index) {
    orb_node_record *node = &walk->world->nodes[index];
    if (node->parent == 0) {
        shift_point(walk, &node->local.position);
        shift_point(walk, &node->pose_after_teleport.position);
    }
    const orb_state state = orb_node_state(walk->world, world_node_handle(walk->world, index));
    shift_struct(walk, state.table, state.value);
}

// State and scenery that are relative to a reference frame need no shift: they move with it.
static void shift_record(shift_walk *walk, orb_component_record *record) {
    orb_world *world = walk->world;
    for (uint32_t link = 0; link <= record->extra_count; ++link) {
        orb_target *target = orb_record_link(record, link);
        if (target->kind == ORB_TARGET_POINT) {
            shift_point(walk, &target->point);
        }
    }
    const bool in_frame = orb_record_reference(world, record) != NULL;
    const unsigned kinds = in_frame ? orb_points_of_targets : orb_points_all;
    orb_rig_move move = {
        record->type, record->rig, world->scratch, kinds, !in_frame || remembers_in_world(record),
        walk->by};
    orb_record_get_def(record, move.def);
    if (walk->moves || orb_record_use_spare_lists(record, move.def)) {
        move.kinds |= orb_points_behind_pointers;
    }
    if (walk->moves) {
        orb_rig_move_make(&move, second_scratch(world));
    } else if (walk->status == ORB_OK) {
        orb_fault fault = {0};
        const orb_status status = orb_rig_move_check(&move, &fault);
        walk->status = status != ORB_OK && fault.cause
                           ? orb_world_refuse(world, status, fault.field, fault.cause)
                           : status;
    }
}

static void shift_channel(shift_walk *walk, orb_channel *channel) {
    const orb_state state = orb_channel_state(walk->world, channel->number);
    shift_struct(walk, state.table, state.value);
    for (uint32_t i = 0; i < channel->director.cameras.count; ++i) {
        shift_struct(walk, orb_camera_slot_state_table(),
                     orb_slots_at(&channel->director.cameras, i));
    }
}

static orb_status shift_everything(orb_world *world, orb_vec3 by, bool moves) {
    shift_walk walk = {world, by, moves, ORB_OK};
    for (uint32_t i = 1; i < world->node_end; ++i) {
        if (world->nodes[i].alive) {
            shift_node(&walk, i);
        }
    }
    for (uint32_t i = 1; i < world->component_end; ++i) {
        if (world->components[i].record) {
            shift_record(&walk, world->components[i].record);
        }
    }
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        if (world->channels[i]) {
            shift_channel(&walk, world->channels[i]);
        }
    }
    const bool owner_fits = !world->owner.shift || world->owner.shift(world->owner.self, by, moves);
    return owner_fits ? walk.status : ORB_ERROR_NOT_FINITE;
}

orb_status orb_world_shift(orb_world *world, orb_vec3 by) {
    if (world->stepping) {
        return ORB_ERROR_BUSY;
    }
    if (!vec3_is_finite(by)) {
        return orb_world_refuse(world, ORB_ERROR_NOT_FINITE, "by", "must be finite");
    }
    const orb_status status = shift_everything(world, by, false);
    if (status == ORB_ERROR_NOT_FINITE) {
        return orb_world_refuse(world, status, "by", "would move a point beyond the largest float");
    }
    if (status == ORB_OK) {
        shift_everything(world, by, true);
        world->shifted[0] += (double)by.x;
        world->shifted[1] += (double)by.y;
        world->shifted[2] += (double)by.z;
    }
    return status;
}

void orb_world_set_owner(orb_world *world, orb_world_owner owner) { world->owner = owner; }

bool orb_component_scenery_rides(const orb_world *world, orb_component component) {
    return orb_record_reference(world, world_component(world, component)) != NULL;
}
