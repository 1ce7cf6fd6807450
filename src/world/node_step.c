// One node's step. Its "wish" is the pose and lens that its rigs give, before rooms, collision and
// shake. Those are its "finish", which a camera on screen gets from its channel instead.
#include "world/run.h"

static const orb_node_record *parent_of(const orb_world *world, const orb_node_record *node) {
    return node->parent != 0 ? &world->nodes[node->parent] : NULL;
}

static void place_in_world(orb_node_record *node, orb_pose local, const orb_node_record *parent) {
    node->matrix.origin = local.position;
    affine_set_axes(&node->matrix, local.rotation, node->local.scale);
    node->rotation = local.rotation;
    if (parent) {
        node->matrix = orb_affine_mul(&parent->matrix, &node->matrix);
        node->rotation = orb_quat_ensure_unit(orb_quat_mul(parent->rotation, local.rotation));
    }
}

// Only the parts of `pose` that differ from the node's transform go through the parent's inverse,
// so that rounding cannot make the rest drift.
static orb_pose to_local(const orb_node_record *node, orb_pose pose,
                         const orb_node_record *parent) {
    if (!parent) {
        return pose;
    }
    orb_pose local = local_pose(node);
    if (!vec3_equal(pose.position, affine_point(&parent->matrix, local.position))) {
        orb_affine_solve(&parent->matrix, pose.position, &local.position);
    }
    if (!quat_equal(pose.rotation,
                    orb_quat_ensure_unit(orb_quat_mul(parent->rotation, local.rotation)))) {
        local.rotation =
            orb_quat_ensure_unit(orb_quat_mul(quat_inverse(parent->rotation), pose.rotation));
    }
    return local;
}

void orb_node_show_at(orb_world *world, uint32_t index, orb_pose pose) {
    orb_node_record *node = &world->nodes[index];
    const orb_node_record *parent = parent_of(world, node);
    place_in_world(node, to_local(node, pose, parent), parent);
}

void orb_node_place(orb_world *world, uint32_t index) {
    orb_node_record *node = &world->nodes[index];
    place_in_world(node, local_pose(node), parent_of(world, node));
    if (node->active && !node->is_output && node_reference(node)) {
        orb_framed_recenter(node);
        orb_framed_move(world, node, NULL);
    }
}

void orb_node_prepare(orb_world *world, uint32_t index, orb_step_time time) {
    orb_node_record *node = &world->nodes[index];
    if (node->prepared) {
        return;
    }
    node->previous = node_pose(node);
    orb_node_place(world, index);
    node->prepared = true;
    node->edited = node->moved = node->teleported = node->lacked_target = false;
    if (!world->resumes_picture) { // resume.c keeps a held-back move in this member
        node->pose_after_teleport = (orb_pose){0};
    }
    if (node->active && node->components && node->components->type->stage == ORB_STAGE_FIRST) {
        orb_run run;
        orb_run_begin(&run, world, index, time);
        orb_run_stages(&run, ORB_STAGE_FIRST, ORB_STAGE_FIRST);
    }
}

// ---- The wish ----

static void offer_view(const orb_run *run, uint32_t index) {
    orb_world *world = run->world;
    const orb_node_record *node = run->node;
    orb_director *director = &orb_record_channel(world, node->camera)->director;
    orb_camera_slot *slot = orb_node_slot(world, index);
    orb_pose frame;
    orb_pose last_frame = {.rotation = quat_identity()};
    const bool has_frame = orb_camera_frame(world, node, &frame, &last_frame);
    orb_director_set_frame(director, (int32_t)index, has_frame ? &frame : NULL);
    orb_view view = {node_pose(node), run->result.lens, node->pivot};
    orb_node_focus(world, node, view.pose, &view.lens);
    orb_director_set_view(director, (int32_t)index, &view);
    if (run->changed_foe) {
        orb_channels_travel(world, index);
    }

    // The director has no history for a camera that has just started, so give it the subject's.
    const orb_target *subject = slot->trail.has_last ? NULL : orb_node_subject(world, node);
    orb_target_motion motion;
    if (subject && orb_target_find(world, subject, &motion) && pose_is_finite(motion.before)) {
        const orb_node_record *followed = targeted_node(world, subject);
        const orb_vec3 above = vec3_sub(node->pivot.point, motion.now.position);
        orb_camera_start_from(director, slot, vec3_add(motion.before.position, above),
                              last_frame.rotation);
        slot->warped = slot->warped || (followed && followed->jumped);
    }
}

// If its subject has been destroyed the camera stays where it was, and so must its pivot.
static void find_pivot(orb_run *run) {
    const orb_target *subject = orb_node_subject(run->world, run->node);
    orb_target_motion motion;
    const bool is_there = subject && orb_target_find(run->world, subject, &motion);
    if (is_there && vec3_is_finite(motion.now.position)) {
        run->step.pivot = (orb_pivot){motion.now.position, true};
    } else {
        run->step.pivot =
            subject ? orb_framed_carry_pivot(run->frame.rig, run->node->pivot) : (orb_pivot){0};
    }
}

static void run_rigs(orb_run *run) {
    orb_node_record *node = run->node;
    const orb_node_record *parent = parent_of(run->world, node);
    const bool rides = run->frame.rig && !parent && is_driven_by_rigs(node) &&
                       orb_framed_carry(&run->frame, &run->result.pose);
    const bool placed = orb_run_stages(run, ORB_STAGE_PLACE, ORB_STAGE_AIM);
    orb_run_size_before_slide(run);
    if (orb_run_stages(run, ORB_STAGE_SLIDE, ORB_STAGE_SLIDE) || placed || rides) {
        const orb_pose local = to_local(node, run->result.pose, parent);
        node->local.position = local.position;
        node->local.rotation = local.rotation;
        place_in_world(node, local, parent);
    }
    if (run->frame.rig) {
        orb_framed_keep(&run->frame, run->result.pose);
    }
    if (run->lost_subject && !run->result.aim.valid) {
        run->result.aim = orb_framed_carry_pivot(run->frame.rig, node->aim);
    }
}

// `inherited` is the channel whose view its rigs start from, or null.
static void run_wish(orb_world *world, uint32_t index, const orb_channel *inherited,
                     orb_step_time time) {
    orb_node_record *node = &world->nodes[index];
    const orb_node_record *parent = parent_of(world, node);
    const orb_channel *channel = node->camera ? orb_record_channel(world, node->camera) : NULL;
    orb_run run;
    place_in_world(node, local_pose(node), parent);
    orb_run_begin(&run, world, index, time);
    run.frame.rig = node->is_output ? NULL : run.frame.rig;
    run.result.aim = (orb_pivot){0};
    run.result.area = (orb_area){0};
    orb_run_begin_picture(&run);
    run.result.has_crosshair = parent && parent->steered;
    run.inherited = inherited;
    if (channel) {
        run.look = orb_look_to_take_over(world, channel, index);
        run.step.standby = orb_look_is_elsewhere(world, channel, index);
    }
    node->steered = false;
    find_pivot(&run);
    run_rigs(&run);
    run.step.pivot = run.result.pivot.valid ? run.result.pivot : run.step.pivot;
    if (!node->is_output && orb_run_stages(&run, ORB_STAGE_ZOOM, ORB_STAGE_ZOOM)) {
        orb_node_show_at(world, index, run.result.pose);
    }
    node->pivot = run.step.pivot;
    node->aim = run.result.aim;
    node->area = run.result.area;
    node->radius = run.result.radius;
    node->extent = run.result.extent;
    node->has_crosshair = run.result.has_crosshair;
    if (channel && !node->asleep) {
        offer_view(&run, index);
    }
}

static bool inherits_now(const orb_channel *channel) {
    return channel->change_is_due && channel->change.rule.inherit;
}

// The channel whose view the node inherits, as the incoming camera or as the boom that the player
// turns it by. Null if there is none.
static const orb_channel *channel_to_inherit(orb_world *world, uint32_t index) {
    const orb_node_record *node = &world->nodes[index];
    if (node->camera) {
        const orb_channel *own = orb_record_channel(world, node->camera);
        return inherits_now(own) && own->change.to == (int32_t)index ? own : NULL;
    }
    for (orb_channel *each = NULL; node->steered && (each = orb_next_channel(world, each));) {
        if (inherits_now(each) && each->change.to > 0 &&
            (uint32_t)world->nodes[each->change.to].parent == index) {
            return each;
        }
    }
    return NULL;
}

static void wish_or_inherit(orb_world *world, uint32_t index, orb_step_time time) {
    const orb_node_record *node = &world->nodes[index];
    const orb_channel *channel = channel_to_inherit(world, index);
    // To keep the view's direction, the rigs must know where the aim puts the subject with no lag.
    // So snap the aim to its goal and step once, then inherit with a dt of 0.
    if (channel && orb_change_keeps_direction(world, channel)) {
        for (orb_component_record *record = node->components; record; record = record->next) {
            if (record->type->stage == ORB_STAGE_AIM) {
                orb_record_reset(record);
            }
        }
        run_wish(world, index, NULL, time);
        time = no_time;
    }
    run_wish(world, index, channel, time);
}

void orb_node_wish(orb_world *world, uint32_t index, orb_step_time time) {
    orb_node_record *node = &world->nodes[index];
    const bool runs = node->active && node->components;
    const bool wakes = runs && orb_node_update_sleep(world, index);
    if (runs) {
        wish_or_inherit(world, index, time);
    }
    if (wakes || !node->placed) {
        node->previous = node_pose(node);
    }
    node->placed = node->wished = true;
}

// ---- The finish ----

void orb_node_finish(orb_world *world, uint32_t index, orb_step_time time, bool casts) {
    const orb_node_record *node = &world->nodes[index];
    const orb_component_record *finisher = node->components;
    while (finisher && finisher->type->stage < ORB_STAGE_CONFINE) {
        finisher = finisher->next;
    }
    if (!node->active || node->asleep || node->is_output || !finisher) {
        return;
    }
    const orb_caster no_scene = {0};
    orb_run run;
    orb_run_begin(&run, world, index, time);
    run.step.caster = casts ? &world->caster : &no_scene;
    run.result.lens = node->camera ? orb_node_slot(world, index)->view.lens : run.result.lens;
    bool changed = orb_run_stages(&run, ORB_STAGE_CONFINE, ORB_STAGE_CORRECT);
    if (casts) {
        orb_collision unremembered = {0};
        orb_collision *rig = orb_node_collision(node);
        orb_run_avoid(&run, rig ? rig : &unremembered);
    }
    changed = orb_run_stages(&run, ORB_STAGE_SHAKE, ORB_STAGE_LAST) || changed;
    if (changed) {
        orb_node_show_at(world, index, run.result.pose);
    }
}
