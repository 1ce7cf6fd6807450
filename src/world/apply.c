// One node's step: its components in turn, and what they leave behind.
#include "world/frame.h"

#include "director/director.h"
#include "rigs/aim.h"
#include "view/lens.h"

#include <string.h>

// A pose as it passes through a node's components.
typedef struct node_run {
    orb_world *world;
    orb_node_record *node;
    orb_step step;
    orb_step_result result;
    const orb_view *inherited;     // the view that its rigs start from in this step, if any
    const orb_node_record *warped; // the target that teleported and took it along, if any
    float aim_fade;    // of the turn that keeps the aim, in a blend with no aim at one end
    bool lost_subject; // a rig's target has been destroyed
    bool can_write;    // its parent's matrix has an inverse
    bool undecided;    // a choice skipped its step, so the camera's priority stays as it was
    bool has_idler;
    bool on_trial;
    bool at_start; // its targets are taken as they were when their motion in this step began
    bool is_late;  // it slept through the first part of this step
    orb_framed_run *frame; // of its reference, if it has one
    int64_t influence;     // of its choices together
} node_run;

static orb_presence presence_of(const orb_world *world, const orb_target *target) {
    if (target->kind == ORB_TARGET_NODE && !world_node(world, target->node)) {
        return ORB_PRESENCE_LOST;
    }
    return target->kind == ORB_TARGET_NOTHING ? ORB_PRESENCE_UNSET : ORB_PRESENCE_THERE;
}

// False for a target that is there but not finite.
static bool resolve_target(const node_run *run, const orb_target *target,
                           orb_step_target *resolved) {
    const orb_world *world = run->world;
    *resolved = (orb_step_target){presence_of(world, target), {vec3_zero(), quat_identity()}, 0};
    if (resolved->presence != ORB_PRESENCE_THERE) {
        return true;
    }
    if (target->kind == ORB_TARGET_NODE) {
        resolved->pose =
            (run->at_start ? node_start : node_pose)(&world->nodes[target->node.index]);
        resolved->radius = world->nodes[target->node.index].radius;
        resolved->extent = world->nodes[target->node.index].extent;
        if (world->nodes[target->node.index].has_bounds) {
            orb_node_measure(&world->nodes[target->node.index], resolved);
        }
    } else {
        resolved->pose.position =
            target->kind == ORB_TARGET_POINT ? target->point : *target->pointer;
    }
    return vec3_is_finite(resolved->pose.position);
}

static bool resolve_extra_targets(const node_run *run, const orb_component_record *record,
                                  orb_step *step) {
    orb_step_target *resolved = record->extra_count != 0 ? orb_record_resolved(record) : NULL;
    step->extra_targets = resolved;
    step->extra_target_count = record->extra_count;
    bool finite = true;
    for (uint32_t i = 0; i < record->extra_count; ++i) {
        finite = resolve_target(run, orb_record_link(record, i + 1), &resolved[i]) && finite;
    }
    return finite;
}

static bool is_idle(const orb_component_type *type, orb_presence target) {
    return !type->apply || (type->needs_target && target != ORB_PRESENCE_THERE);
}

static bool lacks_authority(const orb_node_record *node, const orb_component_type *type) {
    return writes_transform(type) && node->authority != ORB_AUTHORITY_CONSTRAINT;
}

bool orb_record_is_running(const orb_world *world, const orb_component_record *record) {
    const orb_node_record *node = record->host != 0 ? &world->nodes[record->host] : NULL;
    return node && node->active && (!node->asleep || runs_in_sleep(record)) &&
           !is_idle(record->type, presence_of(world, &record->target)) &&
           !lacks_authority(node, record->type);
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

// Null unless it is a living node.
static const orb_node_record *targeted_node(const orb_world *world, const orb_target *target) {
    return target->kind == ORB_TARGET_NODE ? world_node(world, target->node) : NULL;
}

// Whether it has targets in its fields, as a group has, and every one of them teleported.
static bool all_extra_targets_jumped(const node_run *run, const orb_component_record *record) {
    bool any = false;
    for (uint32_t i = 0; i < record->extra_count; ++i) {
        const orb_node_record *node = targeted_node(run->world, orb_record_link(record, i + 1));
        if (!(node && node->jumped) && run->step.extra_targets[i].presence != ORB_PRESENCE_LOST) {
            return false;
        }
        any = any || node;
    }
    return any;
}

static orb_view view_to_frame(orb_pose frame, orb_view view) {
    view.pose = pose_to_frame(frame, view.pose);
    view.pivot.point = point_to_frame(frame, view.pivot.point);
    return view;
}

// Warps the rig if its target teleported, and hands it the view to inherit if there is one. `frame`
// is null for a rig that works in the world.
static void catch_up_rig(node_run *run, orb_component_record *record, const orb_framed_run *frame) {
    const orb_component_type *type = record->type;
    const orb_node_record *target = targeted_node(run->world, &record->target);
    if (record->target.kind == ORB_TARGET_NOTHING) {
        // A correction with no target of its own follows what its node does, and a group its
        // members.
        if (!writes_transform(type)) {
            target = run->warped ? run->warped : run->node;
        } else if (type->stage == ORB_STAGE_PLACE && all_extra_targets_jumped(run, record)) {
            run->node->jumped = true;
        }
    }
    const bool has_past = target && pose_is_finite(target->previous);
    const bool is_new = record->target.kind != ORB_TARGET_NOTHING &&
                        (run->node->retargeted & retarget_bit(type, 0));
    const bool target_jumped = has_past && target->jumped && !is_new;
    const bool inherits = run->inherited && type->inherit;
    // A fixed point jumps within a frame that teleports.
    const bool jumped = target_jumped || (frame && frame->jumped && !is_new &&
                                          (has_past || record->target.kind == ORB_TARGET_POINT));
    if (!jumped && !inherits) {
        return;
    }
    orb_pose from = has_past ? target->previous : run->step.target.pose;
    orb_pose to = has_past ? target->landed : run->step.target.pose;
    if (frame && has_past) {
        from = pose_to_frame(frame->rig.last_frame, from);
        to = pose_to_frame(frame->start, node_start(target));
    } else if (frame && record->target.kind == ORB_TARGET_POINT) {
        from.position = point_to_frame(frame->rig.last_frame, record->target.point);
        to.position = point_to_frame(frame->start, record->target.point);
    }
    if (jumped && type->warp) {
        type->warp(record->rig, from, to);
    }
    if (target_jumped && writes_transform(type) && !run->warped) {
        run->warped = target;
    }
    if (inherits) {
        orb_step then = run->step;
        then.target.pose = from;
        const orb_view view =
            frame ? view_to_frame(frame->rig.last_frame, *run->inherited) : *run->inherited;
        type->inherit(record->rig, &then, &view);
    }
}

// A new target is a jump of the goal, not a motion, so the rig is shown it before any time passes.
// Returns whether that made the camera jump in front of a wall.
static bool show_new_target(const node_run *run, orb_component_record *record) {
    const orb_component_type *type = record->type;
    if (run->step.dt == 0 ||
        !(run->node->retargeted & (retarget_bit(type, 0) | retarget_bit(type, 1)))) {
        return false;
    }
    orb_step paused = run->step;
    orb_step_result result = run->result;
    paused.dt = 0;
    return type->apply(record->rig, &paused, &result) && result.clearance.jumped;
}

static bool is_amount(float x) { return x >= 0 && x <= FLT_MAX; }

static bool clearance_is_usable(const orb_clearance *clearance) {
    return vec3_is_finite(clearance->start) && is_amount(clearance->radius) &&
           is_amount(clearance->halflife) && is_amount(clearance->delay);
}

static bool result_is_usable(const orb_step_result *result) {
    return pose_is_finite(result->pose) && !quat_is_zero(result->pose.rotation) &&
           is_amount(result->radius) && vec3_is_finite(result->extent.min) &&
           vec3_is_finite(result->extent.max) && vec3_is_finite(result->aim.point) &&
           (!result->clearance.valid || clearance_is_usable(&result->clearance));
}

// Turns `after`, which a correction has moved, so that what it aimed at keeps its place.
static void keep_aim(const node_run *run, const orb_axes *axes, orb_pose before,
                     orb_step_result *after) {
    if (after->aim.valid && !after->slides && !vec3_equal(after->pose.position, before.position) &&
        quat_equal(after->pose.rotation, before.rotation) &&
        orb_lens_check(&after->lens) == ORB_OK) {
        const orb_view view = {.pose = before, .lens = after->lens};
        after->pose.rotation =
            orb_aim_kept(&view, after->pose.position, after->aim.point, 1 - run->aim_fade, axes);
    }
    after->slides = false;
}

static bool moves_its_node(const orb_component_type *type) {
    return type->stage != ORB_STAGE_FIRST && type->stage != ORB_STAGE_CHOICE;
}

// False, with `run->result` as it was, if the rig has no usable result.
static bool apply_rig(node_run *run, orb_component_record *record, const orb_framed_run *frame) {
    const orb_component_type *type = record->type;
    catch_up_rig(run, record, frame);
    const bool jumped = show_new_target(run, record);
    orb_step_result result = run->result;
    if (!type->apply(record->rig, &run->step, &result) || !result_is_usable(&result)) {
        return false;
    }
    result.clearance.jumped = result.clearance.jumped || jumped;
    result.pose.rotation = quat_ensure_unit(result.pose.rotation);
    if (type->stage == ORB_STAGE_AIM) {
        result.pose.position = run->result.pose.position;
        run->node->steered = type->turn != NULL;
    } else if (type->stage == ORB_STAGE_CORRECT) {
        keep_aim(run, run->step.axes, run->result.pose, &result);
    }
    result.pose = moves_its_node(type) ? result.pose : run->result.pose;
    run->influence += result.influence;
    result.influence = 0;
    run->result = result;
    return true;
}

// Returns whether it wrote the pose in `run->result`.
static bool run_component(node_run *run, orb_component_record *record) {
    ORB_ASSERT(&run->world->nodes[record->host] == run->node);
    const orb_component_type *type = record->type;
    if (!type->apply || (runs_in_sleep(record) ? run->is_late : run->node->asleep)) {
        return false;
    }
    orb_step *step = &run->step;
    const bool finite = resolve_target(run, &record->target, &step->target);
    if (is_idle(type, step->target.presence)) {
        run->lost_subject = run->lost_subject ||
                            (writes_transform(type) && step->target.presence == ORB_PRESENCE_LOST);
        run->has_idler = true;
        return false;
    }
    if (writes_transform(type) && step->target.presence == ORB_PRESENCE_THERE &&
        (type->stage == ORB_STAGE_PLACE || !step->pivot.valid)) {
        step->pivot = finite ? (orb_pivot){step->target.pose.position, true} : run->node->pivot;
    }
    note_conflict(run->world, record, lacks_authority(run->node, type));
    if (record->in_conflict) {
        return false;
    }
    if (finite && run->can_write && resolve_extra_targets(run, record, step)) {
        const bool is_inside =
            run->frame && orb_framed_enter(run->frame, record, step, &run->result);
        const bool applied = apply_rig(run, record, is_inside ? run->frame : NULL);
        if ((!is_inside || orb_framed_leave(run->frame, record, step, &run->result)) && applied) {
            return moves_its_node(type);
        }
    }
    if (type->stage == ORB_STAGE_PLACE) {
        run->result.radius = run->node->radius; // a node that stays keeps its bounds
        run->result.extent = run->node->extent;
    }
    run->undecided = run->undecided || type->stage == ORB_STAGE_CHOICE;
    ++record->skipped_steps;
    return false;
}

static bool run_or_try_component(node_run *run, orb_component_record *record) {
    if (!run->on_trial) {
        return run_component(run, record);
    }
    const orb_component_type *type = record->type;
    const size_t size = sizeof *record + (type->init ? type->size : type->settings()->size);
    memcpy(run->world->scratch, record, size);
    const bool changed = run_component(run, record);
    memcpy(record, run->world->scratch, size);
    return changed;
}

static void place_in_world(orb_node_record *node, const orb_transform *local,
                           const orb_node_record *parent) {
    node->matrix = orb_affine_from_transform(local);
    node->rotation = local->rotation;
    if (parent) {
        node->matrix = orb_affine_mul(&parent->matrix, &node->matrix);
        node->rotation = quat_ensure_unit(quat_mul(parent->rotation, local->rotation));
    }
}

// Only what a component changed goes through the parent's inverse, so that the rest cannot drift.
static void write_pose(orb_node_record *node, orb_pose pose, const orb_node_record *parent,
                       orb_transform *local) {
    if (!parent) {
        local->position = pose.position;
        local->rotation = pose.rotation;
    } else {
        if (!vec3_equal(pose.position, node->matrix.origin)) {
            orb_affine_solve(&parent->matrix, pose.position, &local->position);
        }
        if (!quat_equal(pose.rotation, node->rotation)) {
            local->rotation =
                quat_ensure_unit(quat_mul(quat_inverse(parent->rotation), pose.rotation));
        }
    }
    place_in_world(node, local, parent);
}

static void run_components(node_run *run, const orb_node_record *parent) {
    orb_node_record *node = run->node;
    orb_vec3 unused;
    run->can_write = !parent || orb_affine_solve(&parent->matrix, parent->matrix.origin, &unused);
    orb_component_record *record = node->components;
    bool changed = run->frame && !parent && node->authority == ORB_AUTHORITY_CONSTRAINT &&
                   orb_framed_carry(run->frame, &run->result.pose);
    for (; runs_by(record, ORB_STAGE_AIM); record = record->next) {
        changed = run_or_try_component(run, record) || changed;
    }
    if (changed) {
        write_pose(node, run->result.pose, parent, &node->local);
    }
    if (run->frame && !run->on_trial) {
        orb_framed_keep(run->frame, run->result.pose);
    }
    // The camera stays where it was, so the line that collision keeps clear must stay too.
    if (run->lost_subject && !run->step.pivot.valid) {
        run->step.pivot =
            run->frame ? orb_framed_carry_pivot(run->frame, node->pivot) : node->pivot;
    }
    if (run->lost_subject && !run->result.aim.valid) {
        run->result.aim = run->frame ? orb_framed_carry_pivot(run->frame, node->aim) : node->aim;
    }
    changed = false;
    for (; record && !node->is_output; record = record->next) {
        changed = run_or_try_component(run, record) || changed;
    }
    if (changed) {
        orb_transform corrected = node->local;
        write_pose(node, run->result.pose, parent, &corrected);
    }
}

static void offer_view(const node_run *run, orb_channel *channel, int32_t camera) {
    const orb_node_record *node = run->node;
    if (!run->is_late && run->frame && run->frame->rig.started) {
        orb_director_move_frame(&channel->director, camera, run->frame->rig.last_frame,
                                run->frame->rig.frame);
    }
    if (!run->undecided && orb_director_set_earned(&channel->director, camera, run->influence)) {
        channel->swayed = true;
    }
    if (node->asleep) {
        channel->has_sleepers = true;
        return;
    }
    orb_view view = {node_pose(node), run->result.lens, node->pivot};
    orb_node_focus(run->world, node, &view.lens);
    orb_director_set_view(&channel->director, camera, &view);
    if (node->jumped) {
        const orb_node_record *subject = run->warped ? run->warped : node;
        const orb_framed_run *frame = run->frame;
        orb_pose landed = subject->landed;
        // A director takes the frame's motion in this step out of the warp, so it has to be in it.
        if (frame && frame->jumped && !run->warped) {
            landed = pose_to_frame(frame->rig.last_frame, node->previous);
        } else if (frame) {
            landed = pose_to_frame(frame->start, landed);
        }
        orb_director_camera_warped(&channel->director, camera, subject->previous,
                                   frame ? pose_from_frame(frame->rig.frame, landed) : landed);
    }
}

static node_run begin_run(orb_world *world, orb_node_record *node, float dt, bool on_trial) {
    const bool on_boom = node->parent != 0 && world->nodes[node->parent].steered;
    return (node_run){
        .world = world,
        .node = node,
        .step = {.dt = dt, .axes = &world->def.axes, .caster = &world->caster},
        .result = {.pose = node_pose(node), .lens = orb_node_lens(node), .has_crosshair = on_boom},
        .on_trial = on_trial};
}

// `frame` is room for it, should the node have a reference.
static void open_frame(node_run *run, orb_framed_run *frame) {
    orb_node_record *node = run->node;
    orb_component_record *reference = node_reference(node);
    if (!reference || node->is_output) {
        return;
    }
    run->frame = frame;
    orb_framed_open(frame, run->world, reference);
    if (!run->is_late) {
        orb_framed_move(frame, NULL, run->at_start);
    }
    node->jumped = node->jumped || (frame->jumped && node->authority == ORB_AUTHORITY_CONSTRAINT);
}

static bool depends_on_a_jump(const orb_world *world, const orb_node_record *node) {
    orb_link_cursor cursor = first_link(node);
    for (uint32_t other; (other = orb_next_dependency(world, &cursor)) != 0;) {
        if (world->nodes[other].jumped) {
            return true;
        }
    }
    return false;
}

// Where a jump has put the node before any of this step's motion: a step on trial, in which no time
// passes and everything stands where its own motion began.
static orb_pose find_landing(orb_world *world, orb_node_record *node,
                             const orb_node_record *parent) {
    orb_node_record parent_then;
    orb_teleport back;
    if (parent && !pose_equal(node_pose(parent), node_start(parent)) &&
        orb_teleport_between(node_pose(parent), node_start(parent), &back) == ORB_OK) {
        const orb_affine *matrix = &parent->matrix;
        parent_then = *parent;
        parent_then.matrix =
            (orb_affine){quat_rotate(back.turn, matrix->x), quat_rotate(back.turn, matrix->y),
                         quat_rotate(back.turn, matrix->z), back.to};
        parent_then.rotation = node_start(parent).rotation;
        parent = &parent_then;
    }
    const orb_node_record before = *node;
    if (node->moved) {
        node->local.position = node->unmoved.position;
        node->local.rotation = quat_ensure_unit(node->unmoved.rotation);
    }
    place_in_world(node, &node->local, parent);
    if (node->active) {
        node_run run = begin_run(world, node, 0, true);
        run.at_start = true;
        orb_framed_run frame;
        open_frame(&run, &frame);
        run_components(&run, parent);
    }
    const orb_pose landed = node_pose(node);
    *node = before;
    return landed;
}

static void run_node(orb_world *world, uint32_t index, float dt, bool on_trial, bool is_late) {
    orb_node_record *node = &world->nodes[index];
    orb_channel *channel =
        node->camera && !on_trial ? orb_record_channel(world, node->camera) : NULL;
    const bool wakes = is_late || (!on_trial && (channel || node->asleep) &&
                                   orb_sleep_update(world, index, channel));
    node_run run = begin_run(world, node, dt, on_trial);
    run.is_late = run.undecided = is_late;
    if (channel && channel->inheriting && channel->change.to == (int32_t)index) {
        run.inherited = &channel->change.view;
    }
    orb_framed_run frame;
    open_frame(&run, &frame);
    run_components(&run, node->parent != 0 ? &world->nodes[node->parent] : NULL);
    node->pivot = run.step.pivot;
    node->aim = run.result.aim;
    node->has_idler = run.has_idler;
    node->radius = run.result.radius;
    node->extent = run.result.extent;
    node->clearance = run.result.clearance;
    node->jumped = node->jumped || run.warped;
    if (wakes) {
        node->previous = node->landed = node_pose(node);
    }
    if (channel) {
        offer_view(&run, channel, (int32_t)index);
    }
    if (run.frame && !on_trial) {
        orb_framed_tidy(&frame);
    }
}

void orb_node_step(orb_world *world, uint32_t index, float dt, bool on_trial) {
    orb_node_record *node = &world->nodes[index];
    const orb_node_record *parent = node->parent != 0 ? &world->nodes[node->parent] : NULL;
    ORB_ASSERT(node->alive && (!parent || parent->alive));
    const bool was_placed = node->placed;
    node->previous = node_pose(node);
    node->jumped = was_placed && (node->teleported || (parent && parent->jumped));
    node->teleported = node->edited = false;
    node->placed = true;
    node->clearance.valid = false;
    node->steered = false;
    place_in_world(node, &node->local, parent);
    node->landed = node_pose(node);
    const bool lands_first =
        was_placed && dt > 0 &&
        (node->jumped || (node->was_depended_on && depends_on_a_jump(world, node)));
    if (lands_first) {
        node->landed = find_landing(world, node, parent);
    }
    node->moved = false;
    node->unmoved = (orb_pose){0};

    if (node->components && node->active) {
        run_node(world, index, dt, on_trial, false);
    }
    node->landed = lands_first ? node->landed : node_pose(node);
    node->retargeted = on_trial ? node->retargeted : 0;
    if (!was_placed) {
        node->previous = node_pose(node);
    }
}

void orb_node_finish_step(orb_world *world, uint32_t index, float dt) {
    run_node(world, index, dt, false, true);
}

void orb_output_step(orb_world *world, orb_channel *channel, float dt) {
    orb_node_record *node = &world->nodes[channel->output_node];
    orb_view *view = &channel->output.view;
    node_run run = {.world = world,
                    .node = node,
                    .step = {.dt = dt,
                             .axes = &world->def.axes,
                             .pivot = view->pivot,
                             .caster = &world->caster},
                    .result = {.pose = view->pose, .lens = view->lens},
                    .can_write = true};
    run.aim_fade = 1 - orb_guard_aim(world, channel, &run.result.aim);
    orb_component_record *record =
        channel->output_node != 0 && node->active ? node->components : NULL;
    orb_framed_run frame;
    if (record && node_reference(node)) {
        run.frame = &frame;
        orb_framed_open(&frame, world, node_reference(node));
        orb_framed_move(&frame, view, false);
        orb_framed_keep(&frame, view->pose);
    }
    for (; runs_by(record, ORB_STAGE_CORRECT); record = record->next) {
        if (record->type->stage == ORB_STAGE_CORRECT) {
            // A correction belongs to the shot that it was made for; an explosion outlasts a cut.
            if (channel->output.events & ORB_EVENT_CUT) {
                orb_record_reset(record);
            }
            run_component(&run, record);
        }
    }
    const orb_pose unguarded = run.result.pose;
    orb_guard_step(world, channel, dt, &run.result);
    const orb_axes axes = orb_director_axes(&channel->director);
    keep_aim(&run, &axes, unguarded, &run.result);
    for (; runs_by(record, ORB_STAGE_LAST); record = record->next) {
        run_component(&run, record);
    }
    if (run.frame) {
        orb_framed_tidy(&frame);
    }
    view->pose = run.result.pose;
    if (orb_lens_check(&run.result.lens) == ORB_OK) {
        view->lens = run.result.lens;
    }
}
