// Runs a node's components in its reference frame, which is what `frame` and `framed` mean in the
// names here. All conversion to and from that space is in this file, so no rig has code for it.
//
// A rig's state stays in the reference frame, but its settings are in world space between steps.
//
// A "rolling" reference frame is one in the mode up or radial, which rolls along under the subject.
#include "world/run.h"

#include "reflect/points.h"

#include <string.h>

// Impulses are in world space. So are tracks, rooms and volumes, unless the reference `carries`.
static bool works_in_frame(const orb_node_record *node, const orb_reference *reference,
                           const orb_component_record *record) {
    return record->type->apply && !record->type->add_impulse &&
           (!record->has_scenery || reference->def.carries) &&
           !(node->is_output && writes_transform(record->type));
}

const orb_reference *orb_record_reference(const orb_world *world,
                                          const orb_component_record *record) {
    const orb_node_record *node = record->host != 0 ? &world->nodes[record->host] : NULL;
    const orb_reference *reference = node ? node_reference(node) : NULL;
    return reference && works_in_frame(node, reference, record) ? reference : NULL;
}

void orb_framed_restart(orb_world *world, orb_component_record *reference) {
    orb_reference *rig = (orb_reference *)reference->rig;
    const orb_reference_def def = rig->def;
    ORB_MUST(orb_reference_init(rig, &def));
    const orb_node_record *node = &world->nodes[reference->host];
    for (orb_component_record *record = node->components; record; record = record->next) {
        if (!record->type->add_impulse) {
            orb_record_reset(record);
        }
    }
    for (uint32_t index = reference->host; index != 0;
         index = next_in_tree(world, reference->host, index, true)) {
        orb_channels_travel(world, index);
        orb_channels_change_anchor(world, index);
    }
}

// The target's pose now, including the game's moves since the last step.
static orb_pose present_target(const orb_world *world, const orb_target *target) {
    orb_target_motion motion = {.now.rotation = quat_identity()};
    orb_target_find(world, target, &motion);
    if (targeted_node(world, target)) {
        orb_node_get_pose(world, target->node, &motion.now);
    }
    return motion.now;
}

// This is done at once, so that a yaw that the game sets next is in the new reference frame.
void orb_node_keep_angles(orb_world *world, uint32_t index, orb_quat before) {
    const orb_node_record *node = &world->nodes[index];
    orb_reference *rig = node_reference(node);
    if (index == 0 || !node->placed) {
        return;
    }
    if (rig && !rig->started) {
        const orb_target *subject = orb_node_subject(world, node);
        orb_reference trial = *rig;
        orb_pose frame = rig->frame;
        orb_reference_step(&trial, present_target(world, record_target(node, node->reference)),
                           subject ? present_target(world, subject).position : node->matrix.origin,
                           &frame);
        rig->frame.rotation = frame.rotation;
    }
    const orb_quat after = orb_node_frame_rotation(node);
    for (orb_component_record *record = node->components; record; record = record->next) {
        if (record->type->reframe && !quat_equal(before, after)) {
            record->type->reframe(record->rig, orb_quat_mul(quat_inverse(after), before));
        }
    }
}

// ---- Moving the reference frame ----

// With no subject, the mode up rolls under the target, and radial under the camera.
void orb_framed_move(orb_world *world, orb_node_record *node, const orb_view *view) {
    orb_reference *rig = node_reference(node);
    orb_target_motion target;
    rig->last_frame = rig->frame;
    if (!orb_target_find(world, record_target(node, node->reference), &target)) {
        return;
    }
    const orb_target *followed = view ? NULL : orb_node_subject(world, node);
    orb_target_motion subject = target;
    if (followed) {
        orb_target_find(world, followed, &subject);
    } else if (rig->def.mode == ORB_REFERENCE_RADIAL || (view && view->pivot.valid)) {
        subject.now.position = view ? pivot_or_eye(view) : node->matrix.origin;
        subject.before = subject.now;
    }
    orb_pose frame;
    // A new or paused reference first catches up to where its target was a step ago. A new one
    // skips that if the target has just teleported.
    const orb_node_record *carrier = targeted_node(world, record_target(node, node->reference));
    if (rig->started ? !rig->current : !(carrier && carrier->jumped)) {
        orb_reference_step(rig, target.before, subject.before.position, &frame);
    }
    if (orb_reference_step(rig, target.now, subject.now.position, &frame) != ORB_OK) {
        ++node->reference->skipped_steps;
    }
    rig->current = true;
}

void orb_framed_open(orb_framed_run *run, orb_world *world, orb_reference *rig) {
    rig->frame.rotation = orb_quat_ensure_unit(rig->frame.rotation);
    rig->last_frame.rotation = orb_quat_ensure_unit(rig->last_frame.rotation);
    run->world = world;
    run->rig = rig;
    run->inner = (orb_pose){vec3_zero(), quat_identity()};
    run->outer = rig->frame;
}

// Convert only what has changed, here and on the way out, so that rounding cannot make it drift.
static void update_inner_pose(orb_framed_run *run, orb_pose outer) {
    const orb_pose inner = orb_pose_to_frame(run->rig->frame, outer);
    if (!vec3_equal(outer.position, run->outer.position)) {
        run->inner.position = inner.position;
    }
    if (!quat_equal(outer.rotation, run->outer.rotation)) {
        run->inner.rotation = orb_quat_ensure_unit(inner.rotation);
    }
    run->outer = outer;
}

static void update_outer_pose(orb_framed_run *run, orb_pose inner) {
    const orb_pose outer = orb_pose_from_frame(run->rig->frame, inner);
    if (!vec3_equal(inner.position, run->inner.position)) {
        run->outer.position = outer.position;
    }
    if (!quat_equal(inner.rotation, run->inner.rotation)) {
        run->outer.rotation = orb_quat_ensure_unit(outer.rotation);
    }
    run->inner = inner;
}

// A rolling reference frame only turns the node: a fixed camera on a planet stays where it stands.
bool orb_framed_carry(orb_framed_run *run, orb_pose *pose) {
    const orb_reference *rig = run->rig;
    const orb_pose carried = orb_pose_from_frame(rig->frame, rig->rider);
    if (!rig->has_rider || !pose_is_finite(carried) || quat_is_zero(carried.rotation)) {
        return false;
    }
    run->inner = rig->rider;
    run->outer = (orb_pose){carried.position, orb_quat_ensure_unit(carried.rotation)};
    // If the reference frame has not moved, converting there and back must not add rounding error.
    if (pose_equal(rig->frame, rig->last_frame)) {
        const orb_pose inner = orb_pose_to_frame(rig->frame, *pose);
        if (vec3_equal(inner.position, rig->rider.position)) {
            run->outer.position = pose->position;
        }
        if (quat_equal(orb_quat_ensure_unit(inner.rotation), rig->rider.rotation)) {
            run->outer.rotation = pose->rotation;
        }
    }
    if (rig->def.mode != ORB_REFERENCE_POSE) {
        update_inner_pose(run, (orb_pose){pose->position, run->outer.rotation});
    }
    *pose = run->outer;
    return true;
}

orb_pivot orb_framed_carry_pivot(const orb_reference *rig, orb_pivot pivot) {
    if (!rig || !pivot.valid || pose_equal(rig->last_frame, rig->frame)) {
        return pivot;
    }
    const orb_vec3 point =
        orb_point_from_frame(rig->frame, orb_point_to_frame(rig->last_frame, pivot.point));
    return vec3_is_finite(point) ? (orb_pivot){point, true} : pivot;
}

void orb_framed_keep(orb_framed_run *run, orb_pose pose) {
    update_inner_pose(run, pose);
    run->rig->has_rider = run->rig->started && pose_is_finite(run->inner);
    if (run->rig->has_rider) {
        run->rig->rider = run->inner;
    }
}

void orb_framed_recenter(const orb_node_record *node) {
    orb_reference *rig = node_reference(node);
    // Up to this distance, floats are nearly as precise in the reference frame as in world space.
    const float furthest = 4 * float_max(vec3_largest_magnitude(rig->subject),
                                         vec3_largest_magnitude(node->matrix.origin));
    orb_reference recentered = *rig;
    if (!(vec3_largest_magnitude(rig->place) > furthest)) {
        return;
    }
    const orb_vec3 by = orb_reference_recenter(&recentered);
    for (int moves = 0; moves < 2; ++moves) {
        for (orb_component_record *record = node->components; record; record = record->next) {
            const orb_table *state = record->type->state ? record->type->state() : NULL;
            if (!state || !works_in_frame(node, rig, record) || remembers_in_world(record)) {
                continue;
            }
            if (moves) {
                orb_points_shift(state, record->rig, orb_points_all, by);
            } else if (!orb_points_can_shift(state, record->rig, orb_points_all, by)) {
                return;
            }
        }
    }
    *rig = recentered;
}

// ---- Points in the settings that can be tied to a target ----

// The point that is the field's extra target `index`.
static orb_vec3 *target_point_at(const orb_field *field, void *def, uint32_t index) {
    void *item = orb_field_at(field, def, index);
    if (field->type != ORB_FIELD_STRUCT) {
        return item;
    }
    const orb_field *row = field->table()->fields;
    while (!(row->flags & ORB_FLAG_TARGET)) {
        ++row;
    }
    return orb_field_at(row, item, 0);
}

static void steer_rig(orb_component_record *record, const void *def) {
    if (!record->type->init) {
        memcpy(record->rig, def, record->type->settings()->size);
    } else if (record->type->set) {
        record->type->set(record->rig, def, true);
    }
}

// An untied point is parked in its unused target, so that it comes back with the same bits. A tied
// one is where the rig saw its target a step ago, unless the rig has just updated it.
static void move_target_point(const orb_reference *rig, orb_step_target *target, orb_vec3 *point,
                              bool inward) {
    if (target->presence != ORB_PRESENCE_THERE) {
        const orb_vec3 moved =
            inward ? orb_point_to_frame(rig->frame, *point) : target->pose.position;
        target->pose.position = *point;
        *point = moved;
    } else if (inward) {
        *point = orb_point_to_frame(rig->last_frame, *point);
    } else {
        const bool is_fresh = vec3_equal(*point, target->pose.position);
        *point = orb_point_from_frame(is_fresh ? rig->frame : rig->last_frame, *point);
    }
}

static void move_target_points(orb_framed_run *run, orb_component_record *record, bool inward) {
    const orb_table *table = record->type->settings();
    orb_step_target *target = orb_record_resolved(record);
    void *def = second_scratch(run->world);
    orb_record_get_def(record, def);
    for (const orb_field *field = table->fields; field < table_end(table); ++field) {
        for (uint32_t i = 0, count = orb_field_target_count(field, def); i < count; ++i) {
            orb_vec3 *point = target_point_at(field, def, i);
            const orb_vec3 before = *point;
            move_target_point(run->rig, target++, point, inward);
            *point = vec3_is_finite(*point) ? *point : before;
        }
    }
    steer_rig(record, def);
}

// Skips lists: their items were changed in place, so there are no old values to convert.
static void single_points_to_frame(const orb_table *table, void *def, orb_pose frame) {
    for (const orb_field *field = table->fields; field < table_end(table); ++field) {
        if (!(field->flags & ORB_FLAG_LIST) && orb_field_target_count(field, def) != 0) {
            orb_vec3 *point = target_point_at(field, def, 0);
            const orb_vec3 inner = orb_point_to_frame(frame, *point);
            *point = vec3_is_finite(inner) ? inner : *point;
        }
    }
}

orb_status orb_framed_set(const orb_reference *reference, orb_component_record *record,
                          void *current, const void *next) {
    const orb_table *table = record->type->settings();
    single_points_to_frame(table, current, reference->frame);
    steer_rig(record, current);
    memcpy(current, next, table->size);
    single_points_to_frame(table, current, reference->frame);
    const orb_status status = record->type->set(record->rig, current, false);
    steer_rig(record, next);
    return status;
}

// ---- In and out ----

// A target that is only a point keeps the identity rotation in the reference frame.
static void target_to_frame(orb_pose frame, const orb_target *link, orb_step_target *target) {
    if (target->presence == ORB_PRESENCE_THERE) {
        const orb_pose inner = orb_pose_to_frame(frame, target->pose);
        target->pose =
            link->kind == ORB_TARGET_NODE ? inner : (orb_pose){inner.position, quat_identity()};
    }
}

static orb_vec3 point_back_from_frame(orb_pose frame, orb_vec3 point, orb_vec3 given) {
    return vec3_equal(point, orb_point_to_frame(frame, given)) ? given
                                                               : orb_point_from_frame(frame, point);
}

bool orb_framed_enter(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result) {
    if (!works_in_frame(&run->world->nodes[record->host], run->rig, record)) {
        return false;
    }
    const orb_pose frame = run->rig->frame;
    run->step = *step;
    run->result = *result;
    run->scene = (orb_framed_scene){step->caster, frame};
    run->caster = orb_framed_caster(&run->scene);
    step->caster = &run->caster;
    step->pivot.point = orb_point_to_frame(frame, step->pivot.point);
    target_to_frame(frame, record_target(&run->world->nodes[record->host], record), &step->target);
    for (uint32_t i = 0; i < record->extra_count; ++i) {
        target_to_frame(frame, orb_record_link(record, i + 1), &orb_record_resolved(record)[i]);
    }
    if (record->extra_count != 0) {
        move_target_points(run, record, true);
    }
    update_inner_pose(run, result->pose);
    result->pose = run->inner;
    result->clearance.valid = false;
    result->aim.point = orb_point_to_frame(frame, result->aim.point);
    result->pivot.valid = false;
    result->area.center = orb_point_to_frame(frame, result->area.center);
    if (step->drawn) {
        run->drawn = *step->drawn;
        orb_vec3 *const points[] = {&run->drawn.eye, &run->drawn.snapped_eye, &run->drawn.subject};
        for (size_t i = 0; i < ORB_COUNT(points); ++i) {
            *points[i] = orb_point_to_frame(run->rig->last_frame, *points[i]);
        }
        step->drawn = &run->drawn;
    }
    return true;
}

bool orb_framed_leave(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result) {
    const orb_pose frame = run->rig->frame;
    if (record->extra_count != 0) {
        move_target_points(run, record, false);
    }
    *step = run->step;
    update_outer_pose(run, result->pose);
    result->pose = run->outer;
    if (result->clearance.valid) {
        result->clearance.start = orb_point_from_frame(frame, result->clearance.start);
        result->clearance.offset = orb_quat_rotate(frame.rotation, result->clearance.offset);
    } else {
        result->clearance = run->result.clearance;
    }
    result->aim.point = point_back_from_frame(frame, result->aim.point, run->result.aim.point);
    result->area.center =
        point_back_from_frame(frame, result->area.center, run->result.area.center);
    result->pivot = result->pivot.valid
                        ? (orb_pivot){orb_point_from_frame(frame, result->pivot.point), true}
                        : run->result.pivot;
    if (!pose_is_finite(result->pose) || !vec3_is_finite(result->clearance.start) ||
        !vec3_is_finite(result->pivot.point) || !vec3_is_finite(result->aim.point)) {
        *result = run->result;
        return false;
    }
    return true;
}
