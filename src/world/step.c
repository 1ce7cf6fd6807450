// One node's step: its components in turn, and what they leave behind.
#include "world/run.h"

#include "director/director.h"
#include "view/lens.h"

#include <string.h>

// The pose alone. Only other nodes read the rest of the matrix, so it waits for the step's end.
static inline void place_in_world(orb_node_record *node, orb_pose local,
                                  const orb_node_record *parent) {
    node->matrix.origin = parent ? affine_point(&parent->matrix, local.position) : local.position;
    node->rotation =
        parent ? quat_ensure_unit(quat_mul(parent->rotation, local.rotation)) : local.rotation;
}

static inline void finish_matrix(orb_node_record *node, orb_quat local_rotation,
                                 const orb_node_record *parent) {
    affine_set_axes(&node->matrix, local_rotation, node->local.scale);
    if (parent) {
        const orb_vec3 origin = node->matrix.origin;
        node->matrix = orb_affine_mul(&parent->matrix, &node->matrix);
        node->matrix.origin = origin;
    }
}

// Only what a component changed goes through the parent's inverse, so that the rest cannot drift.
// Returns the local pose.
static inline orb_pose write_pose(orb_node_record *node, orb_pose pose,
                                  const orb_node_record *parent) {
    orb_pose local = parent ? local_pose(node) : pose;
    if (parent && !vec3_equal(pose.position, node->matrix.origin)) {
        orb_affine_solve(&parent->matrix, pose.position, &local.position);
    }
    if (parent && !quat_equal(pose.rotation, node->rotation)) {
        local.rotation = quat_ensure_unit(quat_mul(quat_inverse(parent->rotation), pose.rotation));
    }
    place_in_world(node, local, parent);
    return local;
}

static void run_components(node_run *run, const orb_node_record *parent) {
    orb_node_record *node = run->node;
    orb_vec3 unused;
    run->can_write = !parent || orb_affine_solve(&parent->matrix, parent->matrix.origin, &unused);
    orb_component_record *record = node->components;
    bool changed = run->frame && !parent && node->authority == ORB_AUTHORITY_CONSTRAINT &&
                   orb_framed_carry(run->frame, &run->result.pose);
    for (; runs_by(record, ORB_STAGE_AIM); record = record->next) {
        changed = run_component(run, record) || changed;
    }
    if (changed) {
        const orb_pose local = write_pose(node, run->result.pose, parent);
        node->local.position = local.position;
        node->local.rotation = local.rotation;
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
        changed = run_component(run, record) || changed;
    }
    const orb_pose shown = changed ? write_pose(node, run->result.pose, parent) : local_pose(node);
    finish_matrix(node, shown.rotation, parent);
}

static void offer_view(const node_run *run, orb_channel *channel, int32_t camera) {
    const orb_node_record *node = run->node;
    orb_framed_run ridden;
    const orb_framed_run *frame = run->frame;
    if (!frame && (node->parent != 0 || channel->director.has_frames)) {
        frame = orb_framed_find_ridden(&ridden, run->world, node) ? &ridden : NULL;
    }
    if (!run->is_late && frame && frame->rig.started) {
        orb_director_move_frame(&channel->director, camera, frame->rig.last_frame,
                                frame->rig.frame);
    } else if (!frame && channel->director.has_frames) {
        ORB_MUST(orb_director_set_frame(&channel->director, camera, NULL));
    }
    if (run->has_new_foe && node->jumped && camera == channel->director.live) {
        orb_director_cut(&channel->director);
    } else if (run->has_new_foe) {
        ORB_MUST(orb_director_travel(&channel->director, camera, NULL));
    }
    orb_camera_slot *slot = director_camera(&channel->director, camera);
    if (!run->undecided && run->influence != slot->earned &&
        orb_camera_set_earned(&channel->director, slot, run->influence)) {
        channel->swayed = true;
    }
    if (node->asleep) {
        channel->has_sleepers = true;
        return;
    }
    orb_view view = {node_pose(node), run->result.lens, node->pivot};
    orb_node_focus(run->world, node, &view.lens);
    orb_camera_set_view(&channel->director, slot, &view);
    if (node->jumped) {
        const orb_node_record *subject = run->warped ? run->warped : node;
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

// In parts, since a compiler clears a struct as large as the whole by its slowest means.
static inline void begin_run(node_run *run, orb_world *world, orb_node_record *node, float dt) {
    memset(run, 0, offsetof(node_run, step));
    run->world = world;
    run->node = node;
    run->step = world->blank_step;
    run->step.dt = dt;
    run->result = world->blank_result;
    run->result.pose = node_pose(node);
    run->result.has_crosshair = node->parent != 0 && world->nodes[node->parent].steered;
    if (node->camera) {
        run->result.lens = orb_node_lens(node);
    }
}

// `frame` is room for it, should the node have a reference.
static inline void open_frame(node_run *run, orb_framed_run *frame) {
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
    place_in_world(node, local_pose(node), parent);
    if (node->active) {
        node_run run;
        begin_run(&run, world, node, 0);
        run.on_trial = run.at_start = true;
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
    const bool wakes =
        is_late || (!on_trial && (node->asleep || (channel && node_camera_def(node)->sleep)) &&
                    orb_sleep_update(world, index, channel));
    node_run run;
    begin_run(&run, world, node, dt);
    run.on_trial = on_trial;
    run.is_late = run.undecided = is_late;
    if (channel && channel->inheriting && channel->change.to == (int32_t)index) {
        run.inherited = &channel->change;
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
    place_in_world(node, local_pose(node), parent);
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
    } else {
        finish_matrix(node, node->local.rotation, parent);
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
    const orb_axes axes = orb_director_axes(&channel->director);
    node_run run = {.world = world,
                    .node = node,
                    .view_axes = &axes,
                    .can_write = true,
                    .step = world->blank_step,
                    .result = {.pose = view->pose, .lens = view->lens}};
    run.step.dt = dt;
    run.step.pivot = view->pivot;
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
    orb_run_keep_aim(&run, &axes, unguarded, &run.result);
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
