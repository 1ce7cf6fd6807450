#include "stage.h"

#include "cameras.h"

static void raise_camera(stage *st, int index) {
    const double priority = ++st->top_priority;
    assert_ok(orb_component_set_field(st->world, component_on(st, st->cameras[index], "camera"),
                                      "priority", &priority, 1));
}

// The hero crosses the zone's edge in the middle of the cue's step. The next camera then wins by
// its clear shot, if it is sure to have one.
static void add_zone(stage *st, const cue *c) {
    const scene *s = st->scene;
    const stance *path = s->paths[hero];
    const orb_volume volume = {
        .radius = (float)length_of(between(path[c->step - 1].at, path[c->step].at, 0.5))};
    orb_zone_def zone = orb_zone_defaults();
    zone.volumes = &volume;
    zone.volume_count = 1;
    zone.margin = 0;
    ATTACH(st, st->cameras[0], "zone", zone, orb_target_node(st->actors[hero]));

    const camera_plan *next = &s->cameras[c->camera];
    orb_clear_shot_def clear_shot = orb_clear_shot_defaults();
    clear_shot.priority = 5;
    ATTACH(st, st->cameras[c->camera], "clear-shot", clear_shot,
           orb_target_node(st->actors[next->subject]));
    const bool may_face_away = next->kind == camera_first_person ||
                               next->kind == camera_locked_off ||
                               (next->kind == camera_isometric && next->frame == frame_of_subject);
    if (s->has_wall || s->has_foe || may_face_away) {
        raise_camera(st, c->camera);
    }
}

// A camera that has been there all along has had its angles turned by each portal since. One that
// is made now must be given that turn.
static void catch_up_with_portals(const stage *st, int index, bool is_new) {
    const scene *s = st->scene;
    const camera_plan *plan = &s->cameras[index];
    orb_node_def def;
    assert_ok(orb_node_get_def(st->world, st->cameras[index], &def));
    const orb_node node = plan->kind == camera_shoulder ? def.parent : st->cameras[index];
    for (const cue *c = s->cues; c < s->cues + s->cue_count; ++c) {
        orb_component rig;
        if (c->kind == cue_teleport && c->step < st->step + is_new && c->actor == plan->subject &&
            (s->has_vehicle || plan->frame != frame_of_subject) &&
            (orb_component_find(st->world, node, "orbit-rig", &rig) == ORB_OK ||
             orb_component_find(st->world, node, "pan-tilt", &rig) == ORB_OK)) {
            assert_ok(orb_component_turn(st->world, rig, degrees(c->by.heading), 0));
        }
    }
}

static void retune(stage *st, int index) {
    const camera_plan *plan = &st->scene->cameras[index];
    const orb_node node = st->cameras[index] = st->cameras[st->live];
    if (plan->kind == camera_orbit) {
        const orb_orbit_def def = orbit_def(plan);
        assert_ok(
            orb_component_retune(st->world, component_on(st, node, "orbit-rig"), &def, sizeof def));
    } else {
        const orb_follow_def def = follow_def(st, plan);
        assert_ok(orb_component_retune(st->world, component_on(st, node, "follow-rig"), &def,
                                       sizeof def));
    }
}

static void change_camera(stage *st, const cue *c) {
    orb_rule at_once = orb_rule_defaults();
    at_once.time = 0;
    const orb_node live = st->cameras[st->live];
    switch (c->kind) {
    case cue_order:
    case cue_cut_to:
        assert_ok(orb_world_order(st->world, 0, st->cameras[c->camera],
                                  c->kind == cue_cut_to ? &at_once : NULL));
        break;
    case cue_create:
    case cue_raise:
        if (c->kind == cue_create) {
            add_finished_camera(st, c->camera);
            catch_up_with_portals(st, c->camera, true);
        }
        raise_camera(st, c->camera);
        assert_ok(orb_world_order(st->world, 0, orb_node_null(), NULL));
        break;
    case cue_disable:
    case cue_destroy:
        raise_camera(st, c->camera);
        raise_camera(st, st->live);
        assert_ok(c->kind == cue_disable ? orb_node_set_enabled(st->world, live, false)
                                         : orb_node_destroy(st->world, live));
        break;
    case cue_retune:
        retune(st, c->camera);
        catch_up_with_portals(st, c->camera, false);
        break;
    default:
        break;
    }
    st->live = c->camera;
}

static void direct(stage *st, const cue *c) {
    if (c->kind == cue_respawn) {
        orb_world_reset(st->world);
    } else if (st->kind == stage_twins || moves_an_actor(c)) {
        return;
    } else if (c->kind == cue_cut) {
        assert_ok(orb_world_cut(st->world, 0));
    } else if (c->kind == cue_drop) {
        assert_ok(orb_node_destroy(st->world, st->cameras[c->camera]));
    } else {
        change_camera(st, c);
    }
}

static orb_transform transform_of(const stage *st, actor who, stance now) {
    const double tumbled = who == vehicle ? st->step / st->scene->step_rate : 0;
    const orb_quat turned =
        facing(st, now.heading, st->scene->pitch_rate * tumbled, st->scene->roll_rate * tumbled);
    return (orb_transform){point_at(now.at, &st->axes),
                           orb_quat_mul(turned, orb_quat_inverse(facing(st, 0, 0, 0))),
                           {1, 1, 1}};
}

static void move_actor(const stage *st, actor who) {
    const scene *s = st->scene;
    const stance now = s->paths[who][st->step];
    const orb_transform arrived = transform_of(st, who, now);
    for (const cue *c = s->cues; c < s->cues + s->cue_count; ++c) {
        if (c->step == st->step && moves_an_actor(c) && c->kind != cue_jump && c->actor == who) {
            const orb_transform walked = transform_of(
                st, who, (stance){minus(now.at, c->by.at), now.heading - c->by.heading});
            assert_ok(orb_node_set_transform(st->world, st->actors[who], &walked));
            assert_ok(orb_node_teleport(st->world, st->actors[who], &arrived));
            return;
        }
    }
    assert_ok(orb_node_set_transform(st->world, st->actors[who], &arrived));
}

static void move_actors(const stage *st) {
    for (int who = 0; who < actor_count; ++who) {
        if (orb_node_exists(st->world, st->actors[who])) {
            move_actor(st, (actor)who);
        }
    }
}

static void before_step(void *context, orb_world *world, float dt) {
    (void)world;
    (void)dt;
    stage *st = context;
    ++st->step;
    move_actors(st);
    for (const cue *c = st->scene->cues; c < st->scene->cues + st->scene->cue_count; ++c) {
        if (c->step == st->step) {
            direct(st, c);
        }
    }
}

static void add_actors(stage *st) {
    const orb_quat level = orb_quat_identity();
    if (st->scene->has_vehicle) {
        st->actors[vehicle] = add_node(st, orb_node_null(), (triple){0}, level);
    }
    st->actors[hero] = add_node(st, st->actors[vehicle], (triple){0}, level);
    if (st->scene->has_foe) {
        st->actors[foe] = add_node(st, st->actors[vehicle], (triple){0}, level);
        st->group = add_node(st, orb_node_null(), (triple){0}, level);
        const orb_group_member members[] = {{.weight = 1, .radius = 1}, {.weight = 1, .radius = 1}};
        const orb_group_def def = {members, 2};
        ATTACH(st, st->group, "group", def, orb_target_nothing());
        const orb_component group = component_on(st, st->group, "group");
        assert_ok(orb_component_tie(st->world, group, "members[0]", st->actors[hero]));
        assert_ok(orb_component_tie(st->world, group, "members[1]", st->actors[foe]));
    }
    move_actors(st);
}

static void add_twins(const stage *st) {
    for (int i = 0; i < st->scene->camera_count; ++i) {
        const camera_plan *plan = &st->scene->cameras[i];
        add_bare_camera(st, plan, i);
        if (plan->has_room) {
            attach_room(st, add_bare_camera(st, plan, most_cameras + i), plan);
        }
    }
}

static void add_cameras(stage *st) {
    const scene *s = st->scene;
    for (int i = 0; i < s->camera_count; ++i) {
        if (!s->cameras[i].is_late) {
            add_finished_camera(st, i);
        }
    }
    raise_camera(st, 0);
    if (find_cue(s, cue_leave_zone)) {
        add_zone(st, find_cue(s, cue_leave_zone));
    }
    if (s->has_wall) {
        const orb_box wall = box_in_world(st, s->wall);
        st->wall = (orb_volume){.min = wall.min, .max = wall.max};
        st->walls = (orb_volume_list){&st->wall, 1};
        const orb_caster caster = orb_volume_caster(&st->walls);
        orb_world_set_caster(st->world, &caster);
    }
    assert_ok(orb_world_set_rule(st->world, orb_node_null(), orb_node_null(), &s->rule));
}

void open_stage(stage *st, const scene *s, stage_kind kind) {
    *st = (stage){.scene = s, .kind = kind, .axes = orb_axes_from_preset(s->axes)};
    orb_world_def def = orb_world_defaults();
    def.axes = st->axes;
    def.fixed_step = (float)(1 / s->step_rate);
    assert_ok(orb_world_create(&def, &st->world));
    add_actors(st);
    if (kind == stage_twins) {
        add_twins(st);
    } else {
        add_cameras(st);
    }
    assert_ok(orb_world_step(st->world, 0));
}

void play_frame(stage *st, float dt) {
    if (st->scene->frame_rate > 0) {
        assert_ok(orb_world_advance(st->world, dt, before_step, st));
    } else {
        before_step(st, st->world, dt);
        assert_ok(orb_world_step(st->world, dt));
    }
}

void close_stage(stage *st) { orb_world_destroy(st->world); }
