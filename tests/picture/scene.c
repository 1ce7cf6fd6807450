#include "scene.h"

#include "support/check.h"

void begin_scene(scene *s, orb_axes_preset axes) {
    memset(s, 0, offsetof(scene, paths));
    s->axes = axes;
    s->step_rate = 60;
    s->rule = orb_rule_defaults();
    s->room = (box){{-300, -300, -300}, {300, 300, 300}};
}

typedef struct variation {
    double variety;
    random_state *random;
} variation;

static double varied(variation v, double usual, double low, double high) {
    return usual + v.variety * (random_between(v.random, (float)low, (float)high) - usual);
}

// One draw to a statement, so that every compiler draws them in the same order.
static triple varied_point(variation v, triple usual, triple low, triple high) {
    usual.right = varied(v, usual.right, low.right, high.right);
    usual.up = varied(v, usual.up, low.up, high.up);
    usual.forward = varied(v, usual.forward, low.forward, high.forward);
    return usual;
}

static void vary_by_kind(camera_plan *plan, variation v) {
    switch (plan->kind) {
    case camera_orbit:
    case camera_free_look:
    case camera_on_group:
        plan->pitch = varied(v, 15, -10, 70);
        plan->distance = varied(v, 5, 2, 12);
        break;
    case camera_chase:
        plan->offset =
            varied_point(v, (triple){0, 2, -5}, (triple){-1, 0.5, -8}, (triple){1, 3, -3});
        plan->halflife = 0.15;
        break;
    case camera_first_person:
        plan->offset =
            varied_point(v, (triple){0, 0.1, 0.15}, (triple){0, 0, -0.1}, (triple){0, 0.7, 0.3});
        plan->pitch = varied(v, 0, -40, 40);
        break;
    case camera_shoulder:
        plan->pitch = varied(v, 5, -30, 50);
        break;
    case camera_top_down:
    case camera_isometric:
        plan->halflife = fmax(varied(v, 0.1, -0.05, 0.1), 0);
        break;
    case camera_sliding:
    case camera_side_on:
        plan->dead_zone = varied(v, 0.1, 0, 0.3);
        plan->distance = varied(v, 10, 6, 20);
        plan->look_ahead = varied(v, 0.2, 0, 0.4);
        plan->has_room = plan->snaps = plan->kind == camera_side_on;
        break;
    case camera_racing:
        plan->offset = (triple){0, 2, -6};
        plan->halflife = varied(v, 0.15, 0.05, 0.3);
        plan->turn_halflife = varied(v, 0.2, 0, 0.4);
        break;
    case camera_lock_on:
        plan->offset = (triple){1.2, 0.7, -4.5};
        plan->halflife = 0.12;
        break;
    default:
        break;
    }
}

camera_plan plan_camera(camera_kind kind, double yaw, double variety, random_state *random) {
    const variation v = {variety, random};
    camera_plan plan = {.kind = kind, .yaw = yaw};
    plan.pitch = kind == camera_top_down ? 90 : kind == camera_side_on ? 0 : varied(v, 35, 15, 60);
    plan.offset = stand_back(yaw, plan.pitch, varied(v, 12, 8, 30));
    plan.fov = varied(v, 50, 35, 80);
    plan.aim_halflife = fmax(varied(v, 0, -0.05, 0.05), 0);
    plan.screen_right = varied(v, 0.1, -0.3, 0.3);
    plan.screen_up = varied(v, -0.1, -0.3, 0.3);
    vary_by_kind(&plan, v);
    return plan;
}

int add_camera(scene *s, camera_plan plan) {
    assert_true(s->camera_count < most_cameras);
    s->cameras[s->camera_count] = plan;
    return s->camera_count++;
}

void add_cue(scene *s, cue added) {
    assert_true(s->cue_count < most_cues);
    int at = s->cue_count++;
    for (; at > 0 && s->cues[at - 1].step > added.step; --at) {
        s->cues[at] = s->cues[at - 1];
    }
    s->cues[at] = added;
}

static void plot_path(scene *s, actor who) {
    const double gravity = 9.8, fastest_fall = 12, fall_begins = 0.5;
    const walk *w = &s->walks[who];
    const double dt = 1 / s->step_rate;
    stance now = s->paths[who][0] = w->start;
    for (int step = 1; step <= s->step_count; ++step) {
        now.heading += w->gait == gait_turns ? w->turn_rate * dt : 0;
        if (w->gait != gait_still) {
            now.at = minus(now.at, stand_back(now.heading, 0, w->speed * dt));
        }
        if (w->gait == gait_falls) {
            now.at.up -= fmin(gravity * fmax(step * dt - fall_begins, 0), fastest_fall) * dt;
        }
        for (const cue *c = s->cues; c < s->cues + s->cue_count; ++c) {
            if (c->step == step && moves_an_actor(c) && c->actor == who) {
                now = (stance){plus(now.at, c->by.at), now.heading + c->by.heading};
            }
        }
        s->paths[who][step] = now;
    }
}

void end_scene(scene *s) {
    const double time_at_rest = 0.2;
    s->step_count = 0;
    for (const cue *c = s->cues; c < s->cues + s->cue_count; ++c) {
        const double lasts = time_at_rest + (c->kind < blending_cues ? s->rule.time : 0);
        s->step_count = (int)fmax(s->step_count, c->step + lasts * s->step_rate);
    }
    assert_true(s->step_count < most_steps);
    for (int who = 0; who < actor_count; ++who) {
        plot_path(s, (actor)who);
    }
}

bool has_shake(const scene *s) {
    for (int i = 0; i < s->camera_count; ++i) {
        if (s->cameras[i].shake > 0) {
            return true;
        }
    }
    return false;
}

const cue *find_cue(const scene *s, cue_kind kind) {
    for (const cue *c = s->cues; c < s->cues + s->cue_count; ++c) {
        if (c->kind == kind) {
            return c;
        }
    }
    return NULL;
}
