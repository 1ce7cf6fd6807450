// One component's step: what it is given, and what is kept of its result.
#include "world/run.h"

#include "rigs/aim.h"
#include "view/lens.h"

#include <string.h>

static orb_presence presence_of(const orb_world *world, const orb_target *target) {
    if (target->kind == ORB_TARGET_NODE && !world_node(world, target->node)) {
        return ORB_PRESENCE_LOST;
    }
    return target->kind == ORB_TARGET_NOTHING ? ORB_PRESENCE_UNSET : ORB_PRESENCE_THERE;
}

// False for a target that is there but not finite.
static inline bool resolve_target(node_run *run, const orb_target *target,
                                  orb_step_target *resolved) {
    const orb_node_record *node = targeted_node(run->world, target);
    if (node) {
        resolved->presence = ORB_PRESENCE_THERE;
        resolved->pose = run->at_start ? node_start(node) : node_pose(node);
        resolved->radius = node->radius;
        resolved->bounds = (orb_box){0};
        resolved->extent = node->extent;
        if (node->has_bounds) {
            orb_node_measure(node, resolved);
        }
        run->target_jumped |= node->jumped;
    } else {
        *resolved = (orb_step_target){.presence = presence_of(run->world, target),
                                      .pose.rotation = quat_identity()};
        if (resolved->presence == ORB_PRESENCE_THERE) {
            resolved->pose.position =
                target->kind == ORB_TARGET_POINT ? target->point : *target->pointer;
        }
    }
    return vec3_is_finite(resolved->pose.position);
}

static bool resolve_extra_targets(node_run *run, const orb_component_record *record,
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
                        (run->node->retargeted & retarget_bit(type->stage, 0));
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
        const orb_view *shown = &run->inherited->view;
        orb_view view = frame ? view_to_frame(frame->rig.last_frame, *shown) : *shown;
        // A glide carries the offset over from one subject to the other.
        if (run->inherited->rule.pivot == ORB_PIVOT_GLIDE && view.pivot.valid &&
            then.target.presence == ORB_PRESENCE_THERE) {
            view.pose.position =
                vec3_add(view.pose.position, vec3_sub(from.position, view.pivot.point));
            view.pivot.point = from.position;
        }
        type->inherit(record->rig, &then, &view);
    }
}

// A new target is a jump of the goal, not a motion, so the rig is shown it before any time passes.
// Returns whether that made the camera jump in front of a wall.
static bool show_new_target(const node_run *run, orb_component_record *record) {
    const orb_component_type *type = record->type;
    if (run->step.dt == 0 ||
        !(run->node->retargeted & (retarget_bit(type->stage, 0) | retarget_bit(type->stage, 1)))) {
        return false;
    }
    orb_step paused = run->step;
    orb_step_result result = run->result;
    paused.dt = 0;
    return type->apply(record->rig, &paused, &result) && result.clearance.jumped;
}

// A damped lock-on that is given another foe, to place itself by and to aim at, would face it long
// before it had come round. So its rigs land there at once, and its camera travels.
static void land_on_new_foe(node_run *run, orb_component_record *record) {
    const orb_component_type *type = record->type;
    const uint32_t retargeted = run->node->retargeted;
    if (type->stage == ORB_STAGE_PLACE && run->node->camera && record->extra_count != 0 &&
        type->at_rest && (retargeted & retarget_bit(ORB_STAGE_PLACE, 1)) &&
        (retargeted & retarget_bit(ORB_STAGE_AIM, 0))) {
        orb_step paused = run->step;
        orb_step_result unused = run->result;
        paused.dt = 0;
        run->has_new_foe |=
            type->apply(record->rig, &paused, &unused) && !type->at_rest(record->rig);
    }
    if (run->has_new_foe && writes_transform(type) && type->reset) {
        type->reset(record->rig);
    }
}

static bool is_amount(float x) { return x >= 0 && x <= FLT_MAX; }

static bool clearance_is_usable(const orb_clearance *clearance) {
    return vec3_is_finite(clearance->start) && is_amount(clearance->radius) &&
           is_amount(clearance->halflife) && is_amount(clearance->delay);
}

// Returns whether it is usable, and if so makes its rotation a unit.
static inline bool accept_result(orb_step_result *result) {
    if (!pose_is_plain(result->pose, result->aim.point)) {
        if (!pose_is_finite(result->pose) || quat_is_zero(result->pose.rotation) ||
            !vec3_is_finite(result->aim.point)) {
            return false;
        }
        result->pose.rotation = quat_ensure_unit(result->pose.rotation);
    }
    return is_amount(result->radius + vec3_zero_if_finite(result->extent.min) +
                     vec3_zero_if_finite(result->extent.max)) &&
           (!result->clearance.valid || clearance_is_usable(&result->clearance));
}

void orb_run_keep_aim(const node_run *run, const orb_axes *axes, orb_pose before,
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
static inline bool apply_rig(node_run *run, orb_component_record *record,
                             const orb_framed_run *frame) {
    const orb_component_type *type = record->type;
    if (frame || run->inherited || run->target_jumped ||
        record->target.kind == ORB_TARGET_NOTHING) {
        catch_up_rig(run, record, frame);
    }
    bool jumped = false;
    if (run->node->retargeted) {
        land_on_new_foe(run, record);
        jumped = show_new_target(run, record);
    }
    const orb_step_result before = run->result;
    orb_step_result *result = &run->result;
    if (!type->apply(record->rig, &run->step, result) || !accept_result(result)) {
        *result = before;
        return false;
    }
    result->clearance.jumped |= jumped;
    if (type->stage == ORB_STAGE_AIM) {
        result->pose.position = before.pose.position;
        run->node->steered = type->turn != NULL;
    } else if (type->stage == ORB_STAGE_CORRECT) {
        orb_run_keep_aim(run, run->view_axes && !frame ? run->view_axes : run->step.axes,
                         before.pose, result);
    } else if (!moves_its_node(type)) {
        result->pose = before.pose;
    }
    run->influence += result->influence;
    result->influence = 0;
    return true;
}

bool orb_run_for_real(node_run *run, orb_component_record *record) {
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

bool orb_run_on_trial(node_run *run, orb_component_record *record) {
    const orb_component_type *type = record->type;
    const size_t size = sizeof *record + (type->init ? type->size : type->settings()->size);
    memcpy(run->world->scratch, record, size);
    const bool changed = orb_run_for_real(run, record);
    memcpy(record, run->world->scratch, size);
    return changed;
}
