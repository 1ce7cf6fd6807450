// Collision in a world. Components only ask for a line to be kept clear, and one solver keeps it.
//
// For a channel, the line is blended as the view is. So the view is kept clear all through a blend,
// with one set of casts, and the solver's easing carries on from one camera to the next.
#include "world/run.h"

#include "rigs/aim.h"

orb_collision *orb_node_collision(const orb_node_record *node) {
    orb_component_record *record = node->components;
    while (record && record->role != orb_role_collision) {
        record = record->next;
    }
    return record ? (orb_collision *)record->rig : NULL;
}

// ---- Sight lines ----

static orb_sight_line sight_line_of(const orb_clearance *asked, orb_pose anchor) {
    return (orb_sight_line){.start = point_to_frame(anchor, asked->start),
                            .pivot = point_to_frame(anchor, vec3_sub(asked->start, asked->offset)),
                            .radius = asked->radius,
                            .soft_radius = asked->soft_radius,
                            .halflife = asked->halflife,
                            .delay = asked->delay,
                            .hold = asked->hold,
                            .along_sight = asked->along_sight ? 1.0F : 0.0F,
                            .strength = 1};
}

// Leaves the strength and the aim as `b` has them.
static orb_sight_line sight_line_between(const orb_sight_line *a, orb_sight_line b, float t) {
    b.start = vec3_lerp(a->start, b.start, t);
    b.pivot = vec3_lerp(a->pivot, b.pivot, t);
    b.radius = float_lerp(a->radius, b.radius, t);
    b.soft_radius = float_lerp(a->soft_radius, b.soft_radius, t);
    b.halflife = float_lerp(a->halflife, b.halflife, t);
    b.delay = float_lerp(a->delay, b.delay, t);
    b.hold = float_lerp(a->hold, b.hold, t);
    b.along_sight = float_lerp(a->along_sight, b.along_sight, t);
    return b;
}

static orb_sight_line sight_line_in(orb_pose anchor, const orb_settled_view *settled) {
    orb_sight_line line = settled->line;
    orb_vec3 *const points[] = {&line.start, &line.pivot, &line.aim};
    for (size_t i = 0; i < ORB_COUNT(points); ++i) {
        *points[i] = point_to_frame(anchor, point_from_frame(settled->anchor, *points[i]));
    }
    return line;
}

// The rig has the line's settings for this step only. `refuge` may be null, for the line's pivot.
static orb_collision_result solve_line(orb_run *run, orb_collision *rig, const orb_sight_line *line,
                                       orb_pose anchor, const orb_vec3 *refuge) {
    const orb_pose pose = run->result.pose;
    const orb_vec3 pivot = point_from_frame(anchor, line->pivot);
    const orb_collision_line problem = {
        .start = point_from_frame(anchor, line->start),
        .eye = pose.position,
        .pivot = pivot,
        .refuge = refuge ? *refuge : pivot,
        .forward = quat_rotate(pose.rotation, run->step.axes->camera_forward),
        .along_sight = line->along_sight,
        .strength = line->strength};
    const orb_collision_def own = rig->def;
    rig->def = (orb_collision_def){.radius = line->radius,
                                   .soft_radius = line->soft_radius,
                                   .halflife = line->halflife,
                                   .delay = line->delay,
                                   .hold = line->hold};
    orb_collision_result result = {.position = pose.position};
    orb_collision_solve(rig, problem, run->step.caster, run->step.dt, &result);
    rig->def = own;
    // A camera that comes in along its line of sight does not turn. Part of the way to a flat lens,
    // no turn may keep a near aim in its place, so there it is the aim's direction that is kept.
    const float aim_weight = run->aim_weight;
    const float flatness = run->result.lens.flatness;
    run->aim_weight *= (1 - line->along_sight) * (1 - flatness);
    run->result.lens.flatness = 0;
    orb_run_move_to(run, result.position);
    run->aim_weight = aim_weight;
    run->result.lens.flatness = flatness;
    return result;
}

void orb_run_avoid(orb_run *run, orb_collision *rig) {
    const orb_pose origin = {vec3_zero(), quat_identity()};
    // A line of no length leaves the node as it is, and the rig at rest.
    const orb_clearance none = {.start = run->result.pose.position};
    const orb_sight_line line =
        sight_line_of(run->result.clearance.valid ? &run->result.clearance : &none, origin);
    const orb_axes level = orb_axes_tipped(
        run->level, run->frame.rig ? quat_rotate(run->frame.rig->frame.rotation, run->level->up)
                                   : run->level->up);
    run->level = &level;
    solve_line(run, rig, &line, origin, NULL);
    run->level = run->step.axes;
}

// ---- A channel's line ----

static const orb_node_record *live_node(const orb_world *world, const orb_channel *channel) {
    return &world->nodes[channel->output.live];
}

// A direction along one pose's axes, given along another's.
static orb_vec3 turned_between(orb_pose from, orb_pose to, orb_vec3 direction) {
    return quat_rotate(quat_mul(quat_inverse(to.rotation), from.rotation), direction);
}

void orb_channel_follow_aim(const orb_world *world, orb_channel *channel, const orb_view *last_wish,
                            orb_pose last_live_anchor) {
    const orb_director *director = &channel->director;
    const orb_view *view = &channel->output.view;
    const orb_node_record *live = live_node(world, channel);
    const orb_pose own = director->live_trail.last;
    orb_settled_view *now = &channel->now;
    orb_sight_line *first = &channel->finish.first_line;
    if (director->blend.leg_is_new) {
        // If the view gains its pivot in this blend, that is the live camera's.
        const orb_vec3 place =
            last_wish->pivot.valid ? channel->before.anchor.position : last_live_anchor.position;
        *first = sight_line_in((orb_pose){place, last_live_anchor.rotation}, &channel->before);
        first->aim =
            turned_between(channel->before.anchor, last_wish->pose, channel->before.line.aim);
    }
    now->anchor = (orb_pose){view->pivot.valid ? view->pivot.point : own.position, own.rotation};
    const float t = channel->output.blending ? director->blend.weight : 1;
    const float of_live = live->aim.valid ? t : 0;
    now->line.aim_weight = float_min(first->aim_weight * (1 - t) + of_live, 1);
    // Aims are blended as their cameras see them, so that one which is ahead of both stays ahead.
    const orb_vec3 last = turned_between(own, director_camera(director, director->live)->view.pose,
                                         point_to_frame(own, live->aim.point));
    const orb_vec3 seen =
        of_live > 0 ? vec3_lerp(first->aim, last, of_live / now->line.aim_weight) : first->aim;
    now->line.aim = channel->output.blending || of_live == 0
                        ? turned_between(view->pose, now->anchor, seen)
                        : point_to_frame(own, live->aim.point);
}

// A camera that asks for no line may stand behind a wall. So in a blend from one, the new line
// gains its strength along with the blend, or all at once when the view has come out. In a blend to
// one, the old line holds until the blend ends.
static void follow_line(const orb_world *world, orb_channel *channel, const orb_clearance *asked,
                        bool is_for_view) {
    const orb_sight_line *first = &channel->finish.first_line;
    const bool blending = channel->output.blending;
    const float t = blending ? channel->director.blend.weight : 1;
    orb_sight_line *line = &channel->now.line;
    const orb_sight_line last = *line;
    if (!asked->valid) {
        *line = blending ? *first : last;
        line->strength = blending ? float_max(first->strength, last.strength) : 0;
    } else if (is_for_view) {
        *line = sight_line_of(asked, channel->now.anchor);
    } else {
        const orb_pose anchor = live_node(world, channel)->pivot.valid
                                    ? channel->director.live_trail.last
                                    : channel->now.anchor;
        *line = sight_line_of(asked, anchor);
        *line = first->strength > 0 ? sight_line_between(first, *line, t) : *line;
        line->strength = float_max(last.strength, t);
    }
    line->aim = last.aim;
    line->aim_weight = last.aim_weight;
}

// Between two subjects the view's pivot may pass through a wall, which theirs do not. This is the
// pivot of the camera with the largest share, or null outside a blend.
static const orb_vec3 *find_refuge(const orb_world *world, const orb_channel *channel) {
    const orb_vec3 *refuge = NULL;
    float largest = -1;
    for (uint32_t i = 0; channel->output.blending && i < channel->finish.share_count; ++i) {
        const orb_share *share = &channel->finish.shares[i];
        const orb_pivot *pivot = &world->nodes[share->camera].pivot;
        if (pivot->valid && share->now > largest) {
            refuge = &pivot->point;
            largest = share->now;
        }
    }
    return refuge;
}

// Each keeps its own settings and counts.
static void copy_running_state(orb_collision *to, const orb_collision *from) {
    orb_collision copy = *from;
    copy.def = to->def;
    copy.skipped_steps = to->skipped_steps;
    copy.bad_casts = to->bad_casts;
    *to = copy;
}

// The solver's state is in the component that asked, so that its calls and counts work as on any
// node. The channel keeps a copy, to hand to the next.
void orb_channel_avoid(orb_world *world, orb_channel *channel, orb_run *run, uint32_t asker) {
    orb_collision *kept = &channel->finish.collision;
    orb_sight_line *line = &channel->now.line;
    const uint32_t events = channel->output.events;
    const bool was_active = line->strength > 0 || kept->lag != 0 || kept->untucking;
    follow_line(world, channel, &run->result.clearance, asker == channel->output_node);
    orb_collision *own =
        run->result.clearance.valid ? orb_node_collision(&world->nodes[asker]) : NULL;
    if (!was_active) {
        *kept = (orb_collision){.started = channel->output.blending};
    }
    if (own && ((events & ORB_EVENT_CAMERA_CHANGED) || !was_active)) {
        copy_running_state(own, kept);
    }
    orb_collision *rig = own ? own : kept;
    rig->started = rig->started && !(events & ORB_EVENT_CUT);
    if (!was_active && !run->result.clearance.valid) {
        return;
    }
    const orb_collision_result result =
        solve_line(run, rig, line, channel->now.anchor, find_refuge(world, channel));
    if (run->result.clearance.valid && !result.is_blocked) {
        line->strength = 1;
    }
    copy_running_state(kept, rig);
    kept->def = (orb_collision_def){.radius = line->radius,
                                    .soft_radius = line->soft_radius,
                                    .delay = line->delay,
                                    .hold = line->hold};
    channel->pushed_in = result.jumped ? line->radius : 0;
}

// Both steps' views are clear, but the straight way from one to the other may cut a corner.
void orb_channel_avoid_between(const orb_world *world, const orb_channel *channel, orb_run *run,
                               float t) {
    const orb_settled_view *before = &channel->before;
    const orb_settled_view *now = &channel->now;
    if (before->line.strength < 1 || now->line.strength < 1) {
        return;
    }
    const orb_pose anchor = {vec3_lerp(before->anchor.position, now->anchor.position, t),
                             now->anchor.rotation};
    const orb_sight_line first =
        sight_line_in((orb_pose){before->anchor.position, anchor.rotation}, before);
    orb_sight_line line = sight_line_between(&first, now->line, t);
    line.soft_radius = line.halflife = line.hold = 0;
    orb_collision rig = channel->finish.collision;
    run->result.aim.point = point_from_frame(anchor, vec3_lerp(first.aim, now->line.aim, t));
    solve_line(run, &rig, &line, anchor, find_refuge(world, channel));
}
