// Keeps a blend out of walls. Its ends may each be clear while the arc between them is not, so the
// line that the outgoing camera kept clear is carried over to the incoming one's, and the
// director's view is held to it.
#include "world/world.h"

#include "rigs/collision.h"

const orb_table *orb_clearance_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_clearance, start, VEC3)},
        {ORB_MEMBER(orb_clearance, radius, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_clearance, halflife, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_clearance, delay, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_clearance, valid, BOOL)},
        {ORB_MEMBER(orb_clearance, beside, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("clearance", orb_clearance, fields)};
    return &table;
}

static const orb_table *guard_aim_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_shown_aim, offset, VEC3)},
        {ORB_MEMBER(orb_shown_aim, weight, FLOAT), .maximum = 1},
    };
    static const orb_table table = {ORB_TABLE("shown aim", orb_shown_aim, fields)};
    return &table;
}

const orb_table *orb_guard_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_guard, rig, STRUCT), .table = orb_collision_state_table},
        {ORB_MEMBER(orb_guard, from, STRUCT), .table = orb_clearance_table},
        {ORB_MEMBER(orb_guard, shown, STRUCT), .table = orb_clearance_table},
        {ORB_MEMBER(orb_guard, aim_from, STRUCT), .table = guard_aim_table},
        {ORB_MEMBER(orb_guard, aim_shown, STRUCT), .table = guard_aim_table},
        {ORB_MEMBER(orb_guard, running, BOOL)},
        {ORB_MEMBER(orb_guard, waiting, BOOL)},
        {ORB_MEMBER(orb_guard, buried, BOOL)},
        {ORB_MEMBER(orb_guard, leans_on_outgoing, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("guard state", orb_guard, fields)};
    return &table;
}

static orb_vec3 guard_origin(orb_pivot pivot) { return pivot.valid ? pivot.point : vec3_zero(); }

// Null unless the camera kept a line clear in this step.
static const orb_node_record *guarded_camera(const orb_world *world, int32_t camera) {
    const orb_node_record *node = world_node(world, world_node_handle(world, camera));
    return node && node->clearance.valid ? node : NULL;
}

// The camera's line, measured from its pivot, or failing that from the view's.
static orb_clearance guard_line_of(const orb_node_record *camera, const orb_view *view) {
    orb_clearance line = camera->clearance;
    line.start =
        vec3_sub(line.start, guard_origin(camera->pivot.valid ? camera->pivot : view->pivot));
    line.valid = vec3_is_finite(line.start);
    return line.valid ? line : (orb_clearance){0};
}

static orb_clearance guard_line_between(orb_clearance from, orb_clearance to, float progress) {
    if (!from.valid) {
        // An outgoing camera that kept no room is not pushed to make some.
        from = to;
        from.radius = 0;
    }
    const float t = progress * progress * (3 - 2 * progress);
    return to.valid ? (orb_clearance){.start = vec3_lerp(from.start, to.start, t),
                                      .radius = float_lerp(from.radius, to.radius, t),
                                      .halflife = float_lerp(from.halflife, to.halflife, t),
                                      .delay = float_lerp(from.delay, to.delay, t),
                                      .valid = true,
                                      .beside = from.beside || to.beside}
                    : from;
}

// Between two subjects there is only air. Turning to keep a point of that in its place would swing
// the view right round, when a wall brings it close to that point.
static float guard_aim_is_real(const orb_world *world, const orb_director_output *output,
                               orb_vec3 point) {
    const int32_t ends[] = {output->live, output->previous};
    float nearest = FLT_MAX;
    for (size_t i = 0; i < ORB_COUNT(ends); ++i) {
        const orb_node_record *end = world_node(world, world_node_handle(world, ends[i]));
        if (end && end->aim.valid) {
            const float between_pivots =
                end->pivot.valid ? vec3_distance(end->pivot.point, output->view.pivot.point) : 0;
            nearest =
                float_min(nearest, float_max(vec3_distance(end->aim.point, point), between_pivots));
        }
    }
    const float range = vec3_distance(output->view.pose.position, point);
    return float_ramp(nearest, range / 8, range / 40);
}

float orb_guard_aim(const orb_world *world, orb_channel *channel, orb_pivot *aim) {
    orb_guard *guard = &channel->guard;
    const orb_director_output *output = &channel->output;
    const orb_view *view = &output->view;
    const orb_vec3 origin = view->pivot.valid ? view->pivot.point : view->pose.position;
    if (output->events & ORB_EVENT_BLEND_BEGAN) {
        guard->aim_from = guard->aim_shown;
    }
    const orb_pivot live = orb_node_get_aim(world, world_node_handle(world, output->live));
    const orb_shown_aim from = guard->aim_from;
    const float t = output->blending ? float_clamp(output->progress, 0, 1) : 1;
    const float of_live = live.valid ? t : 0;
    const float weight = float_min(from.weight * (1 - t) + of_live, 1);
    const orb_vec3 offset =
        weight > 0 ? vec3_lerp(from.offset, vec3_sub(live.point, origin), of_live / weight)
                   : vec3_zero();
    const bool aims = weight > 0 && vec3_is_finite(vec3_add(origin, offset));
    guard->aim_shown = aims ? (orb_shown_aim){offset, weight} : (orb_shown_aim){0};
    *aim = (orb_pivot){vec3_add(origin, guard->aim_shown.offset), aims};
    if (output->blending) {
        // After an interruption the cameras at the ends are others, so their say is eased in.
        const float say = channel->director.blend.from_snapshot ? float_ramp(t, 0, 0.25F) : 1;
        guard->aim_shown.weight *= float_lerp(1, guard_aim_is_real(world, output, aim->point), say);
    }
    return guard->aim_shown.weight;
}

// Brings `shown` up to date, and starts or stops the guard.
static void guard_follow_director(orb_channel *channel, const orb_node_record *live) {
    orb_guard *guard = &channel->guard;
    const orb_director_output *output = &channel->output;
    if (output->view.pivot.valid != channel->previous.pivot.valid) {
        orb_pivot last = channel->previous.pivot;
        last.point = vec3_add(last.point, channel->pivot_carried);
        const orb_vec3 shift = vec3_sub(guard_origin(last), guard_origin(output->view.pivot));
        const orb_vec3 start = vec3_add(guard->shown.start, shift);
        guard->shown.start = vec3_is_finite(start) ? start : vec3_zero();
    }
    if (output->events & ORB_EVENT_CUT) {
        guard->running = guard->running && output->blending;
        orb_collision_reset(&guard->rig);
    }
    if (output->events & ORB_EVENT_BLEND_BEGAN) {
        guard->from = guard->shown;
    }
    if (output->blending && !guard->running && (live || guard->shown.valid)) {
        guard->rig = collision_unobstructed();
        guard->running = true;
        guard->buried = false;
        guard->waiting = !guard->shown.valid;
    }
    const orb_clearance goal = live ? guard_line_of(live, &output->view) : (orb_clearance){0};
    if (!guard->running) {
        guard->shown = goal;
    } else if (goal.valid) {
        guard->shown = guard_line_between(guard->from, goal, output->progress);
    }
}

// Between two subjects the pivot may pass through a wall, which theirs do not. This is the camera
// whose line to use meanwhile, or null. It stays the same through an interruption.
static const orb_node_record *guard_refuge(const orb_world *world, orb_channel *channel,
                                           const orb_node_record *live) {
    orb_guard *guard = &channel->guard;
    const bool changed = (channel->output.events & ORB_EVENT_CAMERA_CHANGED) != 0;
    guard->leans_on_outgoing =
        guard->buried && channel->output.blending && guard->leans_on_outgoing != changed;
    const orb_node_record *outgoing = guarded_camera(world, channel->output.previous);
    return !live || (outgoing && guard->leans_on_outgoing) ? outgoing : live;
}

// Returns whether the view had to jump in.
static bool guard_hold_view(const orb_world *world, orb_channel *channel,
                            const orb_node_record *live, float dt, orb_vec3 *position) {
    orb_guard *guard = &channel->guard;
    const orb_director_output *output = &channel->output;
    const orb_clearance *shown = &guard->shown;
    const orb_node_record *end = guard_refuge(world, channel, live);
    guard->rig.def = (orb_collision_def){
        .radius = shown->radius, .halflife = shown->halflife, .delay = shown->delay};
    const orb_pivot pivot = output->view.pivot;
    orb_vec3 start = vec3_add(guard_origin(pivot), shown->start);
    if (shown->beside && pivot.valid) {
        start = orb_collision_reach(&guard->rig, pivot.point, start, &world->caster);
    }
    const orb_collision_line line = {start, *position, end ? end->clearance.start : start};

    // A camera that keeps no line clear may stand behind a wall. The guard takes hold only once the
    // view has come out from there, and lets go when the view is due to go there.
    const bool lets_go = !output->blending && !live;
    orb_collision trial = guard->rig;
    guard->waiting = guard->waiting || lets_go;
    orb_clearance kept = {0};
    orb_collision_clear(&guard->rig, &line, guard->waiting ? NULL : &world->caster, dt, position,
                        &kept);
    guard->buried = !vec3_equal(kept.start, start);
    if (guard->waiting && !lets_go) {
        const orb_collision_line so_far = {start, *position, line.refuge};
        orb_vec3 allowed = *position;
        orb_clearance unused;
        orb_collision_reset(&trial);
        orb_collision_clear(&trial, &so_far, &world->caster, 0, &allowed, &unused);
        guard->waiting = !vec3_equal(allowed, *position);
    }
    // The live camera's own correction and this one round differently.
    const float same_within = 0x1p-16F;
    guard->running =
        output->blending || vec3_distance(*position, line.eye) > guard->rig.length * same_within;
    *position = guard->running ? *position : line.eye;
    return kept.jumped;
}

// Views between this step and the last would sweep through whatever the camera has just jumped in
// front of, so the last one is brought in along its own line.
static void guard_shorten_previous(orb_channel *channel, orb_vec3 offset, orb_vec3 position) {
    orb_view *previous = &channel->previous;
    const orb_vec3 start = vec3_add(guard_origin(previous->pivot), offset);
    const float share =
        vec3_distance(position, vec3_add(guard_origin(channel->output.view.pivot), offset)) /
        vec3_distance(previous->pose.position, start);
    const orb_vec3 shortened = vec3_lerp(start, previous->pose.position, share);
    if (share < 1 && vec3_is_finite(shortened)) {
        previous->pose.position = shortened;
    }
}

void orb_guard_step(const orb_world *world, orb_channel *channel, float dt,
                    orb_step_result *result) {
    orb_guard *guard = &channel->guard;
    const orb_node_record *live = guarded_camera(world, channel->output.live);
    guard_follow_director(channel, live);
    bool jumped = live && live->clearance.jumped;
    orb_vec3 offset = guard->shown.start;
    if (result->clearance.valid) {
        guard->running = false;
        jumped = jumped || result->clearance.jumped;
        offset = vec3_sub(result->clearance.start, guard_origin(channel->output.view.pivot));
    } else if (guard->running) {
        const orb_node_record *outgoing = guarded_camera(world, channel->output.previous);
        jumped = guard_hold_view(world, channel, live, dt, &result->pose.position) || jumped ||
                 (outgoing && outgoing->clearance.jumped);
    }
    if (jumped) {
        channel->pushed_in = (result->clearance.valid ? result->clearance : guard->shown).radius;
        guard_shorten_previous(channel, offset, result->pose.position);
    }
}
