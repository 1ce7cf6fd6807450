// Collision in a world. Components only request a line to be kept clear, and one solver handles it.
//
// For a channel, the line is blended along with the view. So a blend stays out of walls with one
// set of casts, and the solver's damping carries over from one camera to the next.
#include "world/run.h"

#include "rigs/aim.h"

#include <orbital/shake.h>

orb_collision *orb_node_collision(const orb_node_record *node) {
    orb_component_record *record = orb_node_record_with_role(node, orb_role_collision);
    return record ? (orb_collision *)record->rig : NULL;
}

// How far the node's shake can move a view.
static float shake_reach(const orb_node_record *node) {
    const orb_component_record *record = orb_node_record_with_role(node, orb_role_shake);
    const orb_shake_def *def = record ? (const orb_shake_def *)record->rig : NULL;
    return def ? def->amplitude * vec3_largest_magnitude(def->move_weights) : 0;
}

bool orb_node_can_be_turned(const orb_world *world, const orb_node_record *node) {
    bool can_be_turned = world->nodes[node->parent].steered;
    for (const orb_component_record *record = node->components; record; record = record->next) {
        can_be_turned = can_be_turned || record->type->turn;
    }
    return can_be_turned;
}

// In a shot, keys turn the rigs, so a camera counts as the player's only once the game has turned
// it. A third-person camera always counts.
static bool is_turned_by_player(const orb_world *world, const orb_node_record *node) {
    return orb_node_can_be_turned(world, node) &&
           (!world->owner.self || node->was_turned || world->nodes[node->parent].was_turned ||
            orb_node_third_person(world, node - world->nodes));
}

// ---- Sight lines ----

static orb_sight_line sight_line_of(const orb_clearance *asked, orb_pose anchor) {
    return (orb_sight_line){.start = orb_point_to_frame(anchor, asked->start),
                            .pivot =
                                orb_point_to_frame(anchor, vec3_sub(asked->start, asked->offset)),
                            .radius = asked->radius,
                            .halflife = asked->halflife,
                            .lean = asked->lean,
                            .along_sight = asked->along_sight ? 1.0F : 0.0F,
                            .strength = 1};
}

// Leaves the strength and the aim as `b` has them.
static orb_sight_line sight_line_between(const orb_sight_line *a, orb_sight_line b, float t) {
    b.start = orb_vec3_lerp(a->start, b.start, t);
    b.pivot = orb_vec3_lerp(a->pivot, b.pivot, t);
    b.radius = float_lerp(a->radius, b.radius, t);
    b.halflife = float_lerp(a->halflife, b.halflife, t);
    b.lean = float_lerp(a->lean, b.lean, t);
    b.along_sight = float_lerp(a->along_sight, b.along_sight, t);
    return b;
}

static orb_sight_line sight_line_in(orb_pose anchor, const orb_settled_view *settled) {
    orb_sight_line line = settled->line;
    orb_vec3 *const points[] = {&line.start, &line.pivot, &line.aim};
    for (size_t i = 0; i < ORB_COUNT(points); ++i) {
        *points[i] = orb_point_to_frame(anchor, orb_point_from_frame(settled->anchor, *points[i]));
    }
    return line;
}

// What solve_line needs besides the run.
typedef struct line_setting {
    orb_pose anchor;
    const orb_vec3 *refuge;       // or null, for the line's pivot
    const orb_node_record *rider; // whose reference frame, if any, may carry the walls along
    float shake;
} line_setting;

// Moves the solver's state with the reference frame where walls stand still in it: in one that
// `carries`, such as a train, and in a rolling one, which keeps the ground level under the subject.
static void carry_with_frame(const orb_world *world, const orb_node_record *node,
                             orb_collision *rig) {
    const orb_node_record *at =
        node_reference(node) || node->frame_node == 0 ? node : &world->nodes[node->frame_node];
    const orb_reference *reference = node_reference(at);
    orb_teleport motion;
    if (reference && (reference->def.carries || reference->def.mode != ORB_REFERENCE_POSE) &&
        orb_teleport_between(reference->last_frame, reference->frame, &motion) == ORB_OK) {
        orb_collision_carry(rig, &motion);
    }
}

// Moves the camera, and turns it to keep its aim point still in the picture, unless it pulls in
// along its line of sight. In a blend to an orthographic lens there may be no such turn for a near
// point, so the turn is found for a perspective lens and faded out.
static void move_and_aim(orb_run *run, const orb_sight_line *line,
                         const orb_collision_result *result) {
    const float aim_weight = run->aim_weight;
    const float flatness = run->result.lens.flatness;
    run->aim_weight *= (1 - line->along_sight) * (1 - flatness);
    run->result.lens.flatness = 0;
    orb_run_move_to(run, orb_vec3_lerp(result->position, result->straight, line->keeps_heading));
    run->result.pose.position = result->position;
    run->aim_weight = aim_weight;
    run->result.lens.flatness = flatness;
}

// The largest leans, sideways and vertically, that keep the subject in the picture. A camera that
// keeps its heading has less to spare if the subject is off centre. With no aim, that holds
// vertically too.
static orb_vec2 widest_lean(const orb_run *run, const orb_sight_line *line, orb_vec3 pivot) {
    const orb_axes *axes = run->step.axes;
    const orb_vec3 place = orb_point_to_frame(run->result.pose, pivot);
    const float depth = fabsf(vec3_dot(place, axes->camera_forward));
    const float aside = orb_atan2(fabsf(vec3_dot(place, orb_axes_camera_right(axes))), depth);
    const float above = orb_atan2(fabsf(vec3_dot(place, axes->camera_up)), depth);
    const orb_vec2 widest = orb_lens_widest_lean(&run->result.lens);
    const float lean = float_clamp(widest.x - line->keeps_heading * aside, 0, line->lean);
    const float keeps_tilt =
        line->keeps_heading * (run->result.aim.valid ? 1 - run->aim_weight : 1);
    return (orb_vec2){lean, float_lerp(lean, float_clamp(widest.y - above, 0, lean), keeps_tilt)};
}

static orb_collision_result solve_line(orb_run *run, orb_collision *rig, const orb_sight_line *line,
                                       const line_setting *setting) {
    const orb_pose pose = run->result.pose;
    const orb_lens *lens = &run->result.lens;
    const orb_vec3 pivot = orb_point_from_frame(setting->anchor, line->pivot);
    const orb_vec2 lean = widest_lean(run, line, pivot);
    const orb_collision_line problem = {
        .start = orb_point_from_frame(setting->anchor, line->start),
        .eye = pose.position,
        .pivot = pivot,
        .refuge = setting->refuge ? *setting->refuge : pivot,
        .forward = orb_quat_rotate(pose.rotation, run->step.axes->camera_forward),
        .up = run->level->up,
        .radius = float_clamp(orb_lens_room(lens) + setting->shake, line->radius, FLT_MAX),
        .halflife = line->halflife,
        .lean = lean.x,
        .lean_up = lean.y,
        .along_sight = line->along_sight,
        .strength = line->strength};
    orb_collision_result result = {.position = pose.position, .straight = pose.position};
    carry_with_frame(run->world, setting->rider, rig);
    orb_collision_solve(rig, problem, run->step.caster, run->step.real_dt, &result);
    move_and_aim(run, line, &result);
    return result;
}

void orb_run_avoid(orb_run *run, orb_collision *rig) {
    const line_setting setting = {
        {vec3_zero(), quat_identity()}, .rider = run->node, .shake = shake_reach(run->node)};
    // With no request, solve a line of zero length: the node stays put, and the solver comes to
    // rest.
    const orb_clearance none = {.start = run->result.pose.position};
    orb_sight_line line =
        sight_line_of(run->result.clearance.valid ? &run->result.clearance : &none, setting.anchor);
    line.keeps_heading = is_turned_by_player(run->world, run->node) ? 1.0F : 0.0F;
    const orb_axes level = orb_axes_tipped(
        run->level, run->frame.rig ? orb_quat_rotate(run->frame.rig->frame.rotation, run->level->up)
                                   : run->level->up);
    run->level = &level;
    solve_line(run, rig, &line, &setting);
    run->level = run->step.axes;
}

// ---- A channel's line ----

static const orb_node_record *live_node(const orb_world *world, const orb_channel *channel) {
    return &world->nodes[channel->output.live];
}

// Converts a direction from one pose's local space to another's.
static orb_vec3 turned_between(orb_pose from, orb_pose to, orb_vec3 direction) {
    return orb_quat_rotate(orb_quat_mul(quat_inverse(to.rotation), from.rotation), direction);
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
    // Blend the aim points in each camera's local space, so that a point ahead of both stays ahead.
    const orb_vec3 last = turned_between(own, director_camera(director, director->live)->view.pose,
                                         orb_point_to_frame(own, live->aim.point));
    const orb_vec3 seen =
        of_live > 0 ? orb_vec3_lerp(first->aim, last, of_live / now->line.aim_weight) : first->aim;
    now->line.aim = channel->output.blending || of_live == 0
                        ? turned_between(view->pose, now->anchor, seen)
                        : orb_point_to_frame(own, live->aim.point);
}

static const float time_to_change_line = 0.3F;

// A camera without collision may stand behind a wall. So in a blend from one, collision fades in
// with the blend, or takes full effect once the view is clear. In a blend to one, the old line
// holds until the blend ends.
static void follow_line(const orb_world *world, orb_channel *channel, const orb_clearance *asked,
                        bool is_for_view, float dt) {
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
    // A camera may gain or lose its crosshair with no blend, as when it locks on. Ease that change.
    if (last.strength > 0 && !(channel->output.events & ORB_EVENT_CUT) && !blending) {
        const float most = dt / time_to_change_line;
        line->along_sight =
            float_clamp(line->along_sight, last.along_sight - most, last.along_sight + most);
    }
    line->keeps_heading =
        float_lerp(first->keeps_heading,
                   is_turned_by_player(world, live_node(world, channel)) ? 1.0F : 0.0F, t);
    line->aim = last.aim;
    line->aim_weight = last.aim_weight;
}

// In a blend between two subjects, the view's pivot may pass through a wall. Returns a safe point
// to cast from instead: the pivot of the camera with the largest share. Null outside a blend.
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

static float channel_shake(const orb_world *world, const orb_channel *channel) {
    const orb_finish *finish = &channel->finish;
    float reach = shake_reach(&world->nodes[channel->output_node]) +
                  finish->gone.now * orb_vec3_length(finish->gone.shake.move);
    for (uint32_t i = 0; i < finish->share_count; ++i) {
        const orb_node camera = world_node_handle(world, finish->shares[i].camera);
        reach += finish->shares[i].now * shake_reach(&world->nodes[camera.index]);
    }
    return reach;
}

float orb_channel_room(const orb_world *world, const orb_channel *channel) {
    return float_clamp(orb_lens_room(&channel->now.view.lens) + channel_shake(world, channel),
                       channel->now.line.radius, FLT_MAX);
}

void orb_channel_cut_through_walls(orb_world *world, orb_channel *channel) {
    const orb_node_record *next = &world->nodes[channel->change.to];
    const orb_collision *own = orb_node_collision(next);
    own = own ? own : orb_node_collision(&world->nodes[channel->output_node]);
    const orb_settled_view *now = &channel->now;
    if (!own || !next->pivot.valid || !now->view.pivot.valid || now->line.strength < 1 ||
        channel->change.rule.time == 0) {
        return;
    }
    // Compare both pivots as of the last step, or one moving subject would look like two.
    const orb_camera_slot *slot = orb_node_slot(world, (uint32_t)channel->change.to);
    const orb_vec3 pivot = slot->trail.has_last ? slot->trail.last.position : next->pivot.point;
    if (vec3_equal(pivot, now->view.pivot.point)) {
        return;
    }
    orb_arm arm = orb_arm_in_scene(&world->caster, 0, world->def.axes.up);
    world->casting_node = (uint32_t)channel->change.to;
    const float clear = orb_arm_cast(&arm, orb_point_from_frame(now->anchor, now->line.start),
                                     vec3_add(pivot, own->def.offset), 0);
    // A hit near the end is probably the new subject's own body, not a wall.
    const float least_gap = 0.15F * radius_of(&slot->view);
    if (clear > 0 && (1 - clear) * orb_vec3_distance(pivot, now->view.pivot.point) > least_gap) {
        orb_director_cut(&channel->director);
    }
}

// Leaves the settings and the counters of `to` alone.
static void copy_running_state(orb_collision *to, const orb_collision *from) {
    orb_collision copy = *from;
    copy.def = to->def;
    copy.skipped_steps = to->skipped_steps;
    copy.bad_casts = to->bad_casts;
    *to = copy;
}

// The solver's state lives in the requesting component, so that its calls and counters work as on
// any node. The channel keeps a copy to hand to the next camera.
orb_vec3 orb_channel_avoid(orb_world *world, orb_channel *channel, orb_run *run, uint32_t asker) {
    orb_collision *kept = &channel->finish.collision;
    orb_sight_line *line = &channel->now.line;
    const uint32_t events = channel->output.events;
    const bool was_active = line->strength > 0 || (kept->started && !orb_collision_at_rest(kept));
    follow_line(world, channel, &run->result.clearance, asker == channel->output_node,
                run->step.real_dt);
    orb_collision *own =
        run->result.clearance.valid ? orb_node_collision(&world->nodes[asker]) : NULL;
    if (!was_active) {
        *kept = (orb_collision){0};
    }
    if (own && ((events & ORB_EVENT_CAMERA_CHANGED) || !was_active)) {
        copy_running_state(own, kept);
    }
    orb_collision *rig = own ? own : kept;
    rig->started = rig->started && !(events & ORB_EVENT_CUT);
    if (!was_active && !run->result.clearance.valid) {
        return vec3_zero();
    }
    const line_setting setting = {channel->now.anchor, find_refuge(world, channel),
                                  live_node(world, channel), channel_shake(world, channel)};
    const orb_collision_result result = solve_line(run, rig, line, &setting);
    if (run->result.clearance.valid && !result.is_blocked) {
        line->strength = 1;
    }
    rig->stirred = run->result.clearance.valid &&
                   line->along_sight != (run->result.clearance.along_sight ? 1.0F : 0.0F);
    copy_running_state(kept, rig);
    channel->pushed_in = result.jumped ? float_max(line->radius, FLT_MIN) : 0;
    return result.tuck;
}
