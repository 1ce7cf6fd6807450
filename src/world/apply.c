// Runs one component: gathers its inputs, and decides how much of its result to keep.
#include "world/run.h"

#include "rigs/aim.h"
#include "view/lens.h"

// ---- Targets ----

static orb_presence presence_of(const orb_world *world, const orb_target *target) {
    if (target->kind == ORB_TARGET_NODE && !world_node(world, target->node)) {
        return ORB_PRESENCE_LOST;
    }
    return target->kind == ORB_TARGET_NOTHING ? ORB_PRESENCE_UNSET : ORB_PRESENCE_THERE;
}

bool orb_target_find(const orb_world *world, const orb_target *target, orb_target_motion *motion) {
    const orb_node_record *node = targeted_node(world, target);
    if (node) {
        *motion = (orb_target_motion){node->previous, node_pose(node)};
    } else if (target->kind == ORB_TARGET_POINT || target->kind == ORB_TARGET_POINTER) {
        const orb_pose pose = {target->kind == ORB_TARGET_POINT ? target->point : *target->pointer,
                               quat_identity()};
        *motion = (orb_target_motion){pose, pose};
    }
    return presence_of(world, target) == ORB_PRESENCE_THERE;
}

// The camera's target, or else the last rig's, or else the first aim's. One that has been destroyed
// counts only if there is no other.
const orb_target *orb_node_subject(const orb_world *world, const orb_node_record *node) {
    const orb_target *named = node->camera ? &node->camera->target : NULL;
    const orb_presence own = named ? presence_of(world, named) : ORB_PRESENCE_UNSET;
    if (own == ORB_PRESENCE_THERE) {
        return named;
    }
    const orb_target *found = NULL;
    const orb_target *lost = own == ORB_PRESENCE_LOST ? named : NULL;
    for (const orb_component_record *record = node->components; record; record = record->next) {
        const orb_target *target = record_target(node, record);
        const orb_presence presence =
            writes_transform(record->type) ? presence_of(world, target) : ORB_PRESENCE_UNSET;
        if (presence == ORB_PRESENCE_THERE && (!found || record->type->stage != ORB_STAGE_AIM)) {
            found = target;
        }
        lost = presence == ORB_PRESENCE_LOST ? target : lost;
    }
    return found ? found : lost;
}

// False for a target that is there but not finite.
static bool resolve_target(const orb_world *world, const orb_target *target,
                           orb_step_target *resolved) {
    orb_target_motion motion = {.now.rotation = quat_identity()};
    orb_target_find(world, target, &motion);
    *resolved = (orb_step_target){.presence = presence_of(world, target), .pose = motion.now};
    const orb_node_record *node = targeted_node(world, target);
    if (node) {
        resolved->radius = node->radius;
        resolved->extent = node->extent;
        resolved->disabled = !node->active;
        const orb_component_record *group = orb_node_record_with_role(node, orb_role_group);
        resolved->regroups = group && !group->type->at_rest(group->rig);
    }
    if (node && node->has_bounds) {
        orb_node_measure(node, resolved);
    }
    return vec3_is_finite(resolved->pose.position);
}

static bool resolve_targets(orb_run *run, const orb_component_record *record) {
    orb_step *step = &run->step;
    orb_step_target *extras = record->extra_count != 0 ? orb_record_resolved(record) : NULL;
    step->extra_targets = extras;
    step->extra_target_count = record->extra_count;
    bool finite = resolve_target(run->world, record_target(run->node, record), &step->target);
    for (uint32_t i = 0; i < record->extra_count; ++i) {
        finite = resolve_target(run->world, orb_record_link(record, i + 1), &extras[i]) && finite;
    }
    return finite;
}

// ---- Whether it runs ----

static bool lacks_target(const orb_world *world, const orb_node_record *node,
                         const orb_component_record *record) {
    return record->type->needs_target &&
           presence_of(world, record_target(node, record)) != ORB_PRESENCE_THERE;
}

static bool is_asleep(const orb_node_record *node, const orb_component_type *type) {
    return node->asleep && type->stage != ORB_STAGE_CHOICE;
}

static bool lacks_authority(const orb_node_record *node, const orb_component_type *type) {
    return writes_transform(type) && !is_driven_by_rigs(node);
}

bool orb_record_is_running(const orb_world *world, const orb_component_record *record) {
    const orb_node_record *node = record->host != 0 ? &world->nodes[record->host] : NULL;
    return node && node->active && record->type->apply && !is_asleep(node, record->type) &&
           !lacks_target(world, node, record) && !lacks_authority(node, record->type);
}

static void note_conflict(orb_world *world, orb_component_record *record, bool in_conflict) {
    if (in_conflict && !record->in_conflict) {
        record->conflict_unread = true;
        if (world->first_unread_conflict == 0 || record->index < world->first_unread_conflict) {
            world->first_unread_conflict = record->index;
        }
    }
    record->in_conflict = in_conflict;
}

// A parent with a scale of 0 has no inverse, so no pose can be converted to its local space.
static bool can_be_moved(const orb_world *world, const orb_node_record *node) {
    const orb_affine *parent = node->parent != 0 ? &world->nodes[node->parent].matrix : NULL;
    orb_vec3 unused;
    return !parent || node->is_output || orb_affine_solve(parent, parent->origin, &unused);
}

// ---- Before its step ----

// Steps the rig once with a dt of 0, so that it does not mistake a change of target for speed.
//
// A damped lock-on camera uses its foe both to place itself and to aim. With a new foe, the aim
// would get there long before the position. So both snap to their goals, and the director blends.
static void take_new_targets(orb_run *run, orb_component_record *record) {
    const orb_component_type *type = record->type;
    const uint32_t bits = run->node->new_targets;
    if (bits & (new_target_bit(type->stage, 0) | new_target_bit(type->stage, 1))) {
        orb_step paused = run->step;
        orb_step_result unused = run->result;
        paused.dt = paused.real_dt = 0;
        type->apply(record->rig, &paused, &unused);
    }
    const uint32_t foe = new_target_bit(ORB_STAGE_PLACE, 1) | new_target_bit(ORB_STAGE_AIM, 0);
    run->changed_foe |= (bits & foe) == foe && type->stage == ORB_STAGE_PLACE &&
                        run->node->camera && type->at_rest && !type->at_rest(record->rig);
    if (run->changed_foe && writes_transform(type)) {
        orb_record_reset(record);
    }
}

// ---- Its result ----

static bool is_amount(float x) { return x >= 0 && x <= FLT_MAX; }

static bool is_usable(const orb_step_result *result) {
    const orb_clearance *line = &result->clearance;
    return pose_is_finite(result->pose) && !quat_is_zero(result->pose.rotation) &&
           vec3_is_finite(result->aim.point) && vec3_is_finite(result->pivot.point) &&
           is_amount(result->radius) && vec3_is_finite(result->extent.min) &&
           vec3_is_finite(result->extent.max) &&
           (!line->valid ||
            (vec3_is_finite(vec3_sub(line->start, line->offset)) && is_amount(line->radius) &&
             is_amount(line->halflife) && is_amount(line->lean)));
}

static void keep_aim(orb_run *run, orb_pose before, const orb_axes *level) {
    orb_step_result *after = &run->result;
    if (after->aim.valid && !vec3_equal(after->pose.position, before.position) &&
        quat_equal(after->pose.rotation, before.rotation) &&
        orb_lens_check(&after->lens) == ORB_OK) {
        const orb_view view = {.pose = before, .lens = after->lens};
        after->pose.rotation =
            orb_aim_kept(&view, after->pose.position, after->aim.point, run->aim_weight, level);
    }
}

void orb_run_move_to(orb_run *run, orb_vec3 position) {
    const orb_pose before = run->result.pose;
    run->result.pose.position = position;
    keep_aim(run, before, run->level);
}

// Returns false, and leaves `run->result` alone, if the rig has no usable result.
static bool apply_rig(orb_run *run, orb_component_record *record, const orb_reference *frame) {
    const orb_component_type *type = record->type;
    if (type->inherit) {
        orb_run_inherit(run, record, frame);
    }
    if (run->node->new_targets) {
        take_new_targets(run, record);
    }
    const orb_step_result before = run->result;
    orb_step_result *result = &run->result;
    if (!type->apply(record->rig, &run->step, result) || !is_usable(result)) {
        *result = before;
        return false;
    }
    result->pose.rotation = orb_quat_ensure_unit(result->pose.rotation);
    if (type->stage < ORB_STAGE_PLACE) {
        result->pose = before.pose;
    } else if (type->stage == ORB_STAGE_AIM) {
        result->pose.position = before.pose.position;
        result->has_crosshair = result->has_crosshair && !result->aim.valid;
        run->node->steered = type->turn != NULL;
    } else if (type->stage >= ORB_STAGE_ZOOM && type->stage <= ORB_STAGE_CORRECT &&
               !result->slides) {
        keep_aim(run, before.pose, frame ? run->step.axes : run->level);
    }
    run->influence += result->influence;
    result->influence = 0;
    result->slides = false;
    return true;
}

bool orb_run_component(orb_run *run, orb_component_record *record) {
    orb_world *world = run->world;
    orb_node_record *node = run->node;
    const orb_component_type *type = record->type;
    if (!type->apply || is_asleep(node, type)) {
        return false;
    }
    if (lacks_target(world, node, record)) {
        run->lost_subject |=
            writes_transform(type) && record_target(node, record)->kind == ORB_TARGET_NODE;
        node->lacked_target = true;
        return false;
    }
    note_conflict(world, record, lacks_authority(node, type));
    if (record->in_conflict) {
        return false;
    }
    if (resolve_targets(run, record) && can_be_moved(world, node)) {
        orb_framed_run *frame = &run->frame;
        const bool is_inside =
            frame->rig && orb_framed_enter(frame, record, &run->step, &run->result);
        const bool applied = apply_rig(run, record, is_inside ? frame->rig : NULL);
        if ((!is_inside || orb_framed_leave(frame, record, &run->step, &run->result)) && applied) {
            return true;
        }
    }
    if (type->stage == ORB_STAGE_PLACE) {
        run->result.radius = node->radius; // a node that stays keeps its bounds
        run->result.extent = node->extent;
    }
    run->skipped = true;
    ++record->skipped_steps;
    return false;
}

// ---- A run ----

void orb_run_begin(orb_run *run, orb_world *world, uint32_t index, orb_step_time time) {
    orb_node_record *node = &world->nodes[index];
    run->world = world;
    run->node = node;
    run->step = (orb_step){.dt = time.game,
                           .real_dt = time.real,
                           .axes = &world->def.axes,
                           .pivot = node->pivot,
                           .caster = &world->caster,
                           .unit_height = orb_node_unit_height(world, node)};
    run->result = (orb_step_result){.pose = node_pose(node),
                                    .lens = orb_node_lens(node),
                                    .aim = node->aim,
                                    .has_crosshair = node->has_crosshair,
                                    .area = node->area};
    run->level = &world->def.axes;
    run->aim_weight = 1;
    run->inherited = NULL;
    run->look = NULL;
    run->done = NULL;
    run->influence = 0;
    run->skipped = run->lost_subject = run->changed_foe = false;
    run->frame.rig = node_reference(node);
    if (run->frame.rig) {
        orb_framed_open(&run->frame, world, run->frame.rig);
    }
    world->casting_node = index;
}

bool orb_run_stages(orb_run *run, orb_stage first, orb_stage last) {
    bool any = false;
    for (orb_component_record *record = run->node->components;
         record && record->type->stage <= last; record = record->next) {
        any = (record->type->stage >= first && record != run->done &&
               orb_run_component(run, record)) ||
              any;
    }
    return any;
}
