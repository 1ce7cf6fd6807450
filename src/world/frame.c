// Runs a node's components in the frame of its reference. This is the one place where poses go into
// a frame and come out again, so no rig has code for it.
//
// A rig's running state is in the frame. Its settings are in the world between steps.
#include "world/frame.h"

#include "director/director.h"
#include "reflect/points.h"

#include <string.h>

static orb_reference *reference_of(orb_component_record *record) {
    return (orb_reference *)record->rig;
}

// Impulses happen in the world, and so does scenery unless the frame carries it.
static bool works_in_frame(const orb_node_record *node, const orb_reference *reference,
                           const orb_component_record *record) {
    return record->role == orb_role_rig && !record->type->add_impulse &&
           (!record->has_scenery || reference->def.carries) &&
           !(node->is_output && writes_transform(record->type));
}

const orb_reference *orb_record_reference(const orb_world *world,
                                          const orb_component_record *record) {
    const orb_node_record *node = record->host != 0 ? &world->nodes[record->host] : NULL;
    orb_component_record *reference = node ? node_reference(node) : NULL;
    return reference && works_in_frame(node, reference_of(reference), record)
               ? reference_of(reference)
               : NULL;
}

void orb_framed_restart(orb_world *world, orb_component_record *reference) {
    const orb_reference_def def = reference_of(reference)->def;
    ORB_MUST(orb_reference_init(reference_of(reference), &def));
    world->frames_stale = true;
    if (reference->host == 0) {
        return;
    }
    const orb_node_record *node = &world->nodes[reference->host];
    for (orb_component_record *record = node->components; record; record = record->next) {
        if (record->role == orb_role_rig && !record->type->add_impulse) {
            orb_record_reset(record);
        }
    }
    if (node->camera) {
        ORB_MUST(orb_director_set_frame(&orb_record_channel(world, node->camera)->director,
                                        (int32_t)reference->host, NULL));
    }
    for (uint32_t index = reference->host; index != 0;
         index = next_in_tree(world, reference->host, index, true)) {
        orb_channels_travel(world, index);
    }
}

// ---- The frame's own step ----

// Where a target was one step ago, where any jump put it, and where it is.
typedef struct target_stride {
    orb_pose before, start, now;
    bool jumped;
} target_stride;

// False if it is not there.
static bool find_target(const orb_world *world, const orb_target *target, target_stride *found) {
    const orb_node_record *node = targeted_node(world, target);
    if (node) {
        *found = (target_stride){node->previous, node_start(node), node_pose(node), node->jumped};
    } else if (target->kind == ORB_TARGET_POINT || target->kind == ORB_TARGET_POINTER) {
        const orb_pose pose = {target->kind == ORB_TARGET_POINT ? target->point : *target->pointer,
                               quat_identity()};
        *found = (target_stride){pose, pose, pose, false};
    } else {
        return false;
    }
    return true;
}

// The target that will be the node's pivot. False if there is none.
static bool find_subject(const orb_world *world, const orb_node_record *node,
                         target_stride *subject) {
    bool found = false;
    for (const orb_component_record *record = node->components; runs_by(record, ORB_STAGE_AIM);
         record = record->next) {
        if (writes_transform(record->type) && (record->type->stage == ORB_STAGE_PLACE || !found)) {
            found = find_target(world, &record->target, subject) || found;
        }
    }
    return found;
}

void orb_framed_open(orb_framed_run *run, orb_world *world, orb_component_record *record) {
    run->world = world;
    run->record = record;
    run->rig = *reference_of(record);
    run->rig.frame.rotation = quat_ensure_unit(run->rig.frame.rotation);
    run->rig.last_frame.rotation = quat_ensure_unit(run->rig.last_frame.rotation);
    run->scene = (orb_framed_scene){&world->caster, run->rig.frame};
    run->caster = orb_framed_caster(&run->scene);
    run->inner = (orb_pose){vec3_zero(), quat_identity()};
    run->outer = run->rig.frame;
    run->start = run->rig.last_frame;
    run->jumped = false;
}

// With no subject, a wall-walker's frame rolls with its target, and a planet's with the camera.
static target_stride subject_of(const orb_framed_run *run, const target_stride *target,
                                const orb_view *view) {
    const orb_node_record *node = &run->world->nodes[run->record->host];
    const bool is_radial = run->rig.def.mode == ORB_REFERENCE_RADIAL;
    target_stride subject = *target;
    orb_pose pose = view ? view->pose : node_pose(node);
    if (view && view->pivot.valid) {
        pose.position = view->pivot.point;
    } else if ((!view && find_subject(run->world, node, &subject)) || !is_radial) {
        return subject;
    }
    return (target_stride){pose, pose, pose, false};
}

void orb_framed_move(orb_framed_run *run, const orb_view *view, bool jump_only) {
    orb_reference *rig = &run->rig;
    target_stride target;
    run->start = rig->last_frame = rig->frame;
    if (!find_target(run->world, &run->record->target, &target)) {
        return;
    }
    const target_stride subject = subject_of(run, &target, view);
    if (!rig->started || !rig->current) {
        orb_reference_step(rig, target.before, subject.before.position, &run->start);
    }
    const orb_pose last = rig->frame;
    const bool had_last = rig->started;
    if (target.jumped || subject.jumped) {
        orb_reference_step(rig, target.start, subject.start.position, &run->start);
    }
    orb_pose frame;
    if (!jump_only && orb_reference_step(rig, target.now, subject.now.position, &frame) != ORB_OK) {
        ++run->record->skipped_steps;
    }
    rig->last_frame = had_last ? last : rig->frame;
    rig->current = true;
    run->jumped = target.jumped;
    run->scene.frame = run->outer = rig->frame;
}

// Only what has changed is converted, here and on the way out, so that the rest cannot drift.
static void update_inner_pose(orb_framed_run *run, orb_pose outer) {
    const orb_pose inner = pose_to_frame(run->rig.frame, outer);
    if (!vec3_equal(outer.position, run->outer.position)) {
        run->inner.position = inner.position;
    }
    if (!quat_equal(outer.rotation, run->outer.rotation)) {
        run->inner.rotation = quat_ensure_unit(inner.rotation);
    }
    run->outer = outer;
}

static void update_outer_pose(orb_framed_run *run, orb_pose inner) {
    const orb_pose outer = pose_from_frame(run->rig.frame, inner);
    if (!vec3_equal(inner.position, run->inner.position)) {
        run->outer.position = outer.position;
    }
    if (!quat_equal(inner.rotation, run->inner.rotation)) {
        run->outer.rotation = quat_ensure_unit(outer.rotation);
    }
    run->inner = inner;
}

// A rolling frame only turns the node: a camera that stands on a planet stays where it stands.
bool orb_framed_carry(orb_framed_run *run, orb_pose *pose) {
    const orb_reference *rig = &run->rig;
    const orb_pose carried = pose_from_frame(rig->frame, rig->rider);
    if (!rig->has_rider || !pose_is_finite(carried) || quat_is_zero(carried.rotation)) {
        return false;
    }
    run->inner = rig->rider;
    run->outer = (orb_pose){carried.position, quat_ensure_unit(carried.rotation)};
    // In a frame that stands still, the way in and out again must not move it by a rounding.
    if (pose_equal(rig->frame, rig->last_frame)) {
        const orb_pose inner = pose_to_frame(rig->frame, *pose);
        if (vec3_equal(inner.position, rig->rider.position)) {
            run->outer.position = pose->position;
        }
        if (quat_equal(quat_ensure_unit(inner.rotation), rig->rider.rotation)) {
            run->outer.rotation = pose->rotation;
        }
    }
    if (rig->def.mode != ORB_REFERENCE_POSE) {
        update_inner_pose(run, (orb_pose){pose->position, run->outer.rotation});
    }
    *pose = run->outer;
    return true;
}

orb_pivot orb_framed_carry_pivot(const orb_framed_run *run, orb_pivot pivot) {
    const orb_reference *rig = &run->rig;
    const orb_vec3 point =
        point_from_frame(rig->frame, point_to_frame(rig->last_frame, pivot.point));
    return pivot.valid && !pose_equal(rig->last_frame, rig->frame) && vec3_is_finite(point)
               ? (orb_pivot){point, true}
               : pivot;
}

void orb_framed_keep(orb_framed_run *run, orb_pose pose) {
    update_inner_pose(run, pose);
    run->rig.has_rider = run->rig.started && pose_is_finite(run->inner);
    if (run->rig.has_rider) {
        run->rig.rider = run->inner;
    }
    *reference_of(run->record) = run->rig;
}

void orb_framed_tidy(orb_framed_run *run) {
    orb_reference *rig = reference_of(run->record);
    const orb_node_record *node = &run->world->nodes[run->record->host];
    // Up to here, the frame's floats are nearly as fine as the world's.
    const float furthest = 4 * float_max(vec3_largest_magnitude(rig->subject),
                                         vec3_largest_magnitude(run->outer.position));
    orb_reference recentered = *rig;
    if (!(vec3_largest_magnitude(rig->place) > furthest)) {
        return;
    }
    const orb_vec3 by = orb_reference_recenter(&recentered);
    for (int moves = 0; moves < 2; ++moves) {
        for (orb_component_record *record = node->components; record; record = record->next) {
            const orb_table *state = record->type->state ? record->type->state() : NULL;
            if (!state || !works_in_frame(node, rig, record)) {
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

// A point that stands alone waits in its unused target, and comes back with the same bits. A tied
// one is where the rig last saw its target, unless the rig has just updated it.
static void move_target_point(const orb_reference *rig, orb_step_target *target, orb_vec3 *point,
                              bool inward) {
    if (target->presence != ORB_PRESENCE_THERE) {
        const orb_vec3 moved = inward ? point_to_frame(rig->frame, *point) : target->pose.position;
        target->pose.position = *point;
        *point = moved;
    } else if (inward) {
        *point = point_to_frame(rig->last_frame, *point);
    } else {
        const bool is_fresh = vec3_equal(*point, target->pose.position);
        *point = point_from_frame(is_fresh ? rig->frame : rig->last_frame, *point);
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
            move_target_point(&run->rig, target++, point, inward);
            *point = vec3_is_finite(*point) ? *point : before;
        }
    }
    steer_rig(record, def);
}

// A list is the rig's own already, so there is no earlier one to convert.
static void single_points_to_frame(const orb_table *table, void *def, orb_pose frame) {
    for (const orb_field *field = table->fields; field < table_end(table); ++field) {
        if (!(field->flags & ORB_FLAG_LIST) && orb_field_target_count(field, def) != 0) {
            orb_vec3 *point = target_point_at(field, def, 0);
            const orb_vec3 inner = point_to_frame(frame, *point);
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

// A point is no more rotated in a frame than in the world.
static void target_to_frame(orb_pose frame, const orb_target *link, orb_step_target *target) {
    if (target->presence == ORB_PRESENCE_THERE) {
        const orb_pose inner = pose_to_frame(frame, target->pose);
        target->pose =
            link->kind == ORB_TARGET_NODE ? inner : (orb_pose){inner.position, quat_identity()};
    }
}

static orb_vec3 point_back_from_frame(orb_pose frame, orb_vec3 point, orb_vec3 given) {
    return vec3_equal(point, point_to_frame(frame, given)) ? given : point_from_frame(frame, point);
}

bool orb_framed_enter(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result) {
    if (!works_in_frame(&run->world->nodes[record->host], &run->rig, record)) {
        return false;
    }
    const orb_pose frame = run->rig.frame;
    run->step = *step;
    run->result = *result;
    step->caster = &run->caster;
    step->pivot.point = point_to_frame(frame, step->pivot.point);
    target_to_frame(frame, &record->target, &step->target);
    for (uint32_t i = 0; i < record->extra_count; ++i) {
        target_to_frame(frame, orb_record_link(record, i + 1), &orb_record_resolved(record)[i]);
    }
    if (record->extra_count != 0) {
        move_target_points(run, record, true);
    }
    update_inner_pose(run, result->pose);
    result->pose = run->inner;
    result->clearance.start = point_to_frame(frame, result->clearance.start);
    result->aim.point = point_to_frame(frame, result->aim.point);
    return true;
}

bool orb_framed_leave(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result) {
    const orb_pose frame = run->rig.frame;
    if (record->extra_count != 0) {
        move_target_points(run, record, false);
    }
    *step = run->step;
    update_outer_pose(run, result->pose);
    result->pose = run->outer;
    result->clearance.start =
        point_back_from_frame(frame, result->clearance.start, run->result.clearance.start);
    result->aim.point = point_back_from_frame(frame, result->aim.point, run->result.aim.point);
    if (!pose_is_finite(result->pose) || !vec3_is_finite(result->clearance.start) ||
        !vec3_is_finite(result->aim.point)) {
        *result = run->result;
        return false;
    }
    return true;
}

// ---- The guard ----

// Its lines are offsets from the view's pivot, or without one, points.
static void carry_guard_end(const orb_channel *channel, int32_t camera, orb_clearance *line,
                            orb_shown_aim *aim) {
    const orb_teleport motion = orb_director_frame_motion(&channel->director, camera);
    const orb_vec3 offset = quat_rotate(motion.turn, aim->offset);
    const orb_vec3 start = channel->output.view.pivot.valid ? quat_rotate(motion.turn, line->start)
                                                            : teleport_point(&motion, line->start);
    if (vec3_is_finite(offset) && vec3_is_finite(start)) {
        aim->offset = offset;
        line->start = start;
    }
}

orb_vec3 orb_framed_carry_guard(orb_channel *channel) {
    const orb_director *director = &channel->director;
    orb_guard *guard = &channel->guard;
    const orb_camera_slot *chosen = orb_director_choose(director, false);
    const int32_t incoming = chosen ? camera_id(chosen) : ORB_CAMERA_NONE;
    const int32_t carrier = director->carrier.camera;
    carry_guard_end(channel, director_carries_on(director, carrier) ? carrier : incoming,
                    &guard->from, &guard->aim_from);
    const int32_t live = director_carries_on(director, director->live) ? director->live : incoming;
    carry_guard_end(channel, live, &guard->shown, &guard->aim_shown);
    const orb_teleport motion = orb_director_frame_motion(director, live);
    const orb_vec3 pivot = channel->output.view.pivot.point;
    return vec3_sub(teleport_point(&motion, pivot), pivot);
}
