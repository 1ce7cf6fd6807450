// Draws random scenes, each of which has a right answer. So no wall stands between two subjects, no
// subject walks into a wall or out of its room, and every room can hold the picture.
#include "scene.h"

typedef enum layout {
    layout_open,
    layout_wall,     // one subject beside a pillar
    layout_room,     // flat cameras that face one way, in one room
    layout_one_spot, // cameras that share a position
    layout_vehicle
} layout;

typedef struct draw {
    scene *scene;
    random_state random;
    layout layout;
    bool shakes, snaps;
    bool is_gone[most_cameras];
    int live;
} draw;

static bool one_in(draw *d, uint32_t count) { return random_below(&d->random, count) == 0; }
static int below(draw *d, int count) { return (int)random_below(&d->random, (uint32_t)count); }

static double drawn(draw *d, double low, double high) {
    return random_between(&d->random, (float)low, (float)high);
}

static int steps_in(draw *d, double low, double high) {
    return (int)ceil(drawn(d, low, high) * d->scene->step_rate);
}

static int32_t any_of(draw *d, const orb_enum *choices) {
    return choices->items[below(d, (int)choices->count)].value;
}

static void draw_rule(draw *d, rule_family family) {
    orb_rule *rule = &d->scene->rule;
    if (family == rules_glide) {
        rule->pivot = ORB_PIVOT_GLIDE;
    } else if (family == rules_any) {
        rule->shape = (orb_blend_shape)any_of(d, orb_blend_shape_enum());
        rule->pivot = (orb_pivot_source)any_of(d, orb_pivot_source_enum());
        if (one_in(d, 2)) {
            rule->rotation = (orb_rotation_mode)any_of(d, orb_rotation_mode_enum());
        }
        if (one_in(d, 2)) {
            rule->curve = (orb_curve)any_of(d, orb_curve_enum());
            rule->time = (float)drawn(d, 0.5, 1.5);
        }
        d->scene->is_reviewed = true;
    }
}

static void draw_clock(draw *d) {
    static const double rates[] = {30, 30, 60, 60, 60, 60, 144, 240};
    static const double fixed_rates[] = {30, 50, 60};
    static const double frame_rates[] = {24, 45, 75, 144};
    if (one_in(d, 5)) {
        d->scene->step_rate = fixed_rates[below(d, 3)];
        d->scene->frame_rate = frame_rates[below(d, 4)];
    } else {
        d->scene->step_rate = rates[below(d, 8)];
    }
}

static walk draw_walk(draw *d, triple start) {
    walk w = {.gait = (gait)below(d, gait_count), .start.at = start};
    w.start.heading = drawn(d, -180, 180);
    w.speed = drawn(d, 0.5, 5);
    w.turn_rate = drawn(d, -60, 60);
    return w;
}

static void draw_actors(draw *d) {
    scene *s = d->scene;
    s->walks[hero] = draw_walk(d, (triple){0});
    s->has_foe = d->layout != layout_wall && one_in(d, d->layout == layout_one_spot ? 2 : 3);
    if (s->has_foe) {
        const double bearing = drawn(d, -180, 180);
        s->walks[foe] = draw_walk(d, stand_back(bearing, 0, drawn(d, 4, 20)));
    }
    s->has_vehicle = d->layout == layout_vehicle;
    if (s->has_vehicle) {
        s->walks[vehicle] = (walk){.gait = gait_turns, .speed = drawn(d, 0, 20)};
        s->walks[vehicle].turn_rate = drawn(d, -45, 45);
        s->pitch_rate = drawn(d, -45, 45);
        s->roll_rate = drawn(d, -45, 45);
    }
}

static camera_kind draw_kind(draw *d, bool is_forgetful) {
    const scene *s = d->scene;
    if (d->layout == layout_room) {
        return camera_side_on;
    }
    if (d->layout == layout_one_spot) {
        const bool is_head = s->camera_count > 0 ? s->cameras[0].kind == camera_first_person
                                                 : !s->has_foe && one_in(d, 2);
        return is_head ? camera_first_person : one_in(d, 4) ? camera_locked_off : camera_on_wall;
    }
    if (is_forgetful) {
        return one_in(d, 2) ? camera_orbit : (camera_kind)below(d, forgetful_cameras);
    }
    const camera_kind kind =
        (camera_kind)below(d, s->has_foe ? camera_kind_count : one_subject_cameras);
    // With no pivot, a camera has no line to keep clear.
    return d->layout == layout_wall && kind == camera_locked_off ? camera_on_wall : kind;
}

static bool has_any_cameras(const draw *d) {
    return d->layout != layout_room && d->layout != layout_one_spot;
}

static camera_plan draw_camera(draw *d, bool is_late) {
    const scene *s = d->scene;
    const bool is_rigid = has_any_cameras(d) && (is_late || one_in(d, 3));
    const camera_kind kind = draw_kind(d, is_rigid);
    const double yaw = d->layout == layout_room ? 0 : drawn(d, -180, 180);
    camera_plan plan = plan_camera(kind, yaw, 1, &d->random);
    plan.subject = s->has_foe && kind < one_subject_cameras && one_in(d, 2) ? foe : hero;
    plan.is_late = is_late;
    if (is_rigid) {
        plan.halflife = plan.aim_halflife = 0;
        plan.sleeps = one_in(d, 3);
    }
    if (d->layout == layout_one_spot && s->camera_count > 0) {
        plan.offset = s->cameras[0].offset;
    }
    plan.snaps = plan.snaps && d->snaps;
    if (has_any_cameras(d) && !s->has_vehicle && !plan.has_room && one_in(d, 6)) {
        plan.frame = is_rigid || one_in(d, 2) ? frame_of_subject : frame_of_subject_up;
    }
    if (d->shakes && !one_in(d, 3)) {
        plan.shake = drawn(d, 0.02, 0.1);
        plan.shake_angle = drawn(d, 0, 2);
    }
    return plan;
}

// The same camera, with its rig somewhere else.
static camera_plan draw_retuning(draw *d, camera_plan plan) {
    const camera_plan other = plan_camera(plan.kind, drawn(d, -180, 180), 1, &d->random);
    plan.yaw = other.yaw;
    plan.pitch = other.pitch;
    plan.distance = other.distance;
    plan.offset = other.offset;
    plan.is_late = true;
    return plan;
}

static cue_kind draw_way_to_change(draw *d) {
    static const cue_kind ways[] = {cue_order,   cue_order,  cue_order,  cue_order,
                                    cue_raise,   cue_raise,  cue_create, cue_disable,
                                    cue_destroy, cue_retune, cue_retune, cue_cut_to};
    const camera_plan *live = &d->scene->cameras[d->live];
    const bool can_retune = live->kind <= camera_chase && live->halflife + live->aim_halflife == 0;
    const cue_kind way = ways[below(d, sizeof ways / sizeof *ways)];
    return (way == cue_retune && !can_retune) || (way == cue_create && !has_any_cameras(d))
               ? cue_order
               : way;
}

static void draw_change(draw *d, int step) {
    scene *s = d->scene;
    const cue_kind way = draw_way_to_change(d);
    int next = below(d, s->camera_count);
    if (way == cue_retune) {
        next = add_camera(s, draw_retuning(d, s->cameras[d->live]));
    } else if (way == cue_create || next == d->live || d->is_gone[next]) {
        next = add_camera(s, draw_camera(d, way == cue_create));
    }
    d->is_gone[d->live] = way == cue_disable || way == cue_destroy || way == cue_retune;
    d->live = next;
    add_cue(s, (cue){.kind = way, .step = step, .camera = next});
}

// Half of these come in the step of a change of camera, or in the three before it.
static void draw_leap(draw *d) {
    scene *s = d->scene;
    const cue *change = &s->cues[below(d, s->cue_count)];
    cue leap = {.kind = one_in(d, 2) ? cue_jump : one_in(d, 6) ? cue_respawn : cue_teleport};
    leap.step = change->step + (one_in(d, 2) ? -below(d, 4) : steps_in(d, 0, s->rule.time));
    leap.actor = s->has_vehicle && one_in(d, 2) ? vehicle : s->has_foe && one_in(d, 2) ? foe : hero;
    const double bearing = drawn(d, -180, 180);
    leap.by.at = stand_back(bearing, 0, 2 * pow(25, drawn(d, 0, 1)));
    if (leap.kind != cue_jump && d->layout != layout_room && one_in(d, 2)) {
        leap.by.heading = drawn(d, -180, 180);
    }
    add_cue(s, leap);
}

static void draw_script(draw *d) {
    scene *s = d->scene;
    add_camera(s, draw_camera(d, false));
    int step = steps_in(d, 0.3, 0.7);
    int outgoing = 0;
    for (int changes = one_in(d, 2) ? 1 : 2 + one_in(d, 3); changes > 0; --changes) {
        outgoing = d->live;
        draw_change(d, step);
        step += one_in(d, 6) ? 1 + below(d, 3) : steps_in(d, 0.05, 1.15 * s->rule.time);
    }
    if (one_in(d, 8) && !d->is_gone[outgoing]) {
        add_cue(s, (cue){.kind = cue_drop, .step = step, .camera = outgoing});
    } else if (one_in(d, 20)) {
        add_cue(s, (cue){.kind = cue_cut, .step = step});
    }
    if (one_in(d, 3)) {
        draw_leap(d);
    }
    const bool can_use_zone = s->cue_count == 1 && s->cues[0].kind == cue_raise &&
                              s->walks[hero].gait == gait_walks && !s->has_vehicle;
    s->cues[0].kind = can_use_zone ? cue_leave_zone : s->cues[0].kind;
}

// Near where the hero is during the first blend, unless he would walk into it.
static void place_wall(draw *d) {
    const double elbow_room = 1.5;
    scene *s = d->scene;
    const int step = (int)fmin(s->cues[0].step + s->step_rate / 2, s->step_count);
    const double bearing = drawn(d, -180, 180);
    const triple at = plus(s->paths[hero][step].at, stand_back(bearing, 0, drawn(d, 2.5, 5)));
    const double half = drawn(d, 0.2, 1);
    s->wall = (box){{at.right - half, -200, at.forward - half},
                    {at.right + half, 200, at.forward + half}};
    s->has_wall = true;
    for (int i = 0; i <= s->step_count; ++i) {
        const triple to = minus(s->paths[hero][i].at, at);
        s->has_wall = s->has_wall && fmax(fabs(to.right), fabs(to.forward)) > half + elbow_room;
    }
}

static void widen(double *low, double *high, double least, double share) {
    const double lacking = fmax(least - (*high - *low), 0);
    *low -= lacking * share;
    *high += lacking * (1 - share);
}

// Close round the paths, so that the walls often stop the picture.
static void place_room(draw *d) {
    const double largest_picture = 17, aspect = 16.0 / 9;
    scene *s = d->scene;
    const double margin = drawn(d, 1, 6);
    box *room = &s->room;
    room->low.right = room->low.up = room->high.right = room->high.up = 0;
    for (int who = hero; who <= (s->has_foe ? foe : hero); ++who) {
        for (int i = 0; i <= s->step_count; ++i) {
            const triple at = s->paths[who][i].at;
            room->low.right = fmin(room->low.right, at.right - margin);
            room->low.up = fmin(room->low.up, at.up - margin);
            room->high.right = fmax(room->high.right, at.right + margin);
            room->high.up = fmax(room->high.up, at.up + margin);
        }
    }
    widen(&room->low.right, &room->high.right, largest_picture * aspect, drawn(d, 0, 1));
    widen(&room->low.up, &room->high.up, largest_picture, drawn(d, 0, 1));
}

void draw_scene(scene *s, uint64_t seed, rule_family family) {
    static const layout layouts[] = {layout_open, layout_open, layout_open,     layout_open,
                                     layout_open, layout_open, layout_wall,     layout_wall,
                                     layout_wall, layout_room, layout_one_spot, layout_vehicle};
    // Neighbouring seeds would give neighbouring draws.
    const uint64_t spread = seed * 0x9E3779B97F4A7C15U;
    draw d = {.scene = s, .random = {spread ^ (spread >> 29U)}};
    begin_scene(s, (orb_axes_preset)below(&d, preset_count));
    d.layout = layouts[below(&d, sizeof layouts / sizeof *layouts)];
    d.shakes = one_in(&d, 5);
    d.snaps = one_in(&d, 2);
    draw_clock(&d);
    draw_actors(&d);
    draw_rule(&d, family);
    draw_script(&d);
    end_scene(s);
    if (d.layout == layout_wall) {
        place_wall(&d);
    } else if (d.layout == layout_room) {
        place_room(&d);
    }
}
