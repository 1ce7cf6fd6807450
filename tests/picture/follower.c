#include "follower.h"

#include <stddef.h>
#include <string.h>

static bool leaps_in(const follower *f, int frame) {
    for (const cue *c = f->scene->cues; c < f->scene->cues + f->scene->cue_count; ++c) {
        if (moves_an_actor(c) && c->step > f->moments[frame - 1].step &&
            c->step <= f->moments[frame].step) {
            return true;
        }
    }
    return false;
}

static motion own_motion_in(const follower *f, int frame, int first_end, const survey *before,
                            const survey *now) {
    const moment *m = &f->moments[frame];
    const double dt = m->time - m[-1].time;
    motion own = own_motion(&f->leg, first_end, before, now, dt);
    own.move +=
        gap(spread_at(&f->leg, m), spread_at(&f->leg, m - 1)) / dt * (1 + swing_of(f) * one_degree);
    return own;
}

// A jump is not a speed, so the frame of a leap does not count.
static motion outgoing_speed(const follower *f, int frame) {
    static survey before, now;
    motion most = {0};
    for (int i = frame - 1; i <= frame + 1 && i < f->count; ++i) {
        if (!leaps_in(f, i)) {
            survey_ends(&f->leg, &f->moments[i - 1], &before);
            survey_ends(&f->leg, &f->moments[i], &now);
            const motion own = own_motion_in(f, i, 0, &before, &now);
            most = (motion){fmax(most.move, own.move), fmax(most.turn, own.turn)};
        }
    }
    return most;
}

static void come_to_rest(follower *f) {
    memset(&f->set_out, 0, sizeof *f - offsetof(follower, set_out));
    f->haste = f->urgency = 1;
}

// Adds the speed of the leg that is being left, and of its cameras, to what the view carries.
static void take_over(follower *f, double time, int frame) {
    const scene *s = f->scene;
    const double step = 1 / s->step_rate;
    const double elapsed = time - f->leg.start;
    const double by_curve = fmax(fabs(weight_at(s, elapsed) - weight_at(s, elapsed - step)),
                                 fabs(weight_at(s, elapsed + step) - weight_at(s, elapsed)));
    const double rate = !is_running(&f->leg, time) ? 0
                        : f->leg.is_plain          ? by_curve / step
                                                   : f->pace.speed * f->haste;
    const motion own = outgoing_speed(f, frame);
    const double coast = coasting * s->rule.time;
    f->carried.move += rate * way_length(f) + own.move;
    f->carried.turn += rate * swing_of(f) + own.turn;
    f->drift += coast * (rate * (f->now->reframe + pivot_doubt(f)) + own.move);
    f->rezoom += coast * rate;
}

static void resurvey(follower *f, int frame) {
    survey_ends(&f->leg, &f->moments[frame - 1], f->now);
    f->set_out = f->heading;
    memset(f->wound, 0, sizeof f->wound);
}

static void settle_on(follower *f, int camera, int frame) {
    rest_on(&f->leg, f->scene, camera);
    come_to_rest(f);
    resurvey(f, frame);
}

static void change_camera(follower *f, const cue *c, int frame) {
    const scene *s = f->scene;
    const double time = (c->step - 1) / s->step_rate;
    if (!is_running(&f->leg, time)) {
        settle_on(f, f->leg.to, frame);
    }
    take_over(f, time, frame);
    const eye *twins = f->moments[frame - 1].twins;
    const double turn = short_way(heading_of(&twins[f->leg.to]) - heading_of(&twins[c->camera]));
    begin_leg(&f->leg, s, c, &f->moments[frame]);
    if (f->leg.is_plain) {
        come_to_rest(f);
    }
    const double coasted = f->carried.turn * coasting * s->rule.time;
    f->heading = fmin(f->heading + fabs(turn) + (f->leg.is_plain ? 0 : coasted), 180);
    f->own_spin = f->widest_swing = 0;
    f->haste = f->urgency = 1;
    resurvey(f, frame);
}

// The view may set out afresh, to cover what is left of the way in what is left of the time.
static void lose_an_end(follower *f, const cue *c, int carrier, int frame) {
    const scene *s = f->scene;
    const double time = (c->step - 1) / s->step_rate;
    const double time_left = fmax(f->leg.finish - time, 1 / s->step_rate) / s->rule.time;
    const double way_left = fabs(1 - weight_at(s, time - f->leg.start));
    take_over(f, time, frame);
    f->haste = fmax(way_left / time_left, 1) * (f->leg.is_plain ? 1 : leeway);
    f->urgency = f->haste / time_left;
    hold_ends(&f->leg, s, carrier, &f->moments[frame]);
    resurvey(f, frame);
}

static void cut_to(follower *f, int camera, int frame, allowance *a) {
    settle_on(f, camera, frame);
    a->is_cut = a->begins_leg = true;
}

static void follow_cue(follower *f, const cue *c, int frame, allowance *a) {
    const scene *s = f->scene;
    const bool is_blending = is_running(&f->leg, (c->step - 1) / s->step_rate);
    a->has_leap = a->has_leap || moves_an_actor(c);
    a->is_announced = a->is_announced || (breaks_the_picture(c) && c->kind != cue_jump);
    if (c->kind < blending_cues) {
        change_camera(f, c, frame);
        a->begins_leg = true;
    } else if (c->kind == cue_cut_to || c->kind == cue_cut || c->kind == cue_respawn) {
        cut_to(f, c->kind == cue_cut_to ? c->camera : f->leg.to, frame, a);
    } else if (c->kind == cue_drop && is_blending) {
        lose_an_end(f, c, f->leg.from, frame);
    } else if (c->kind == cue_teleport && is_blending) {
        const bool is_parted = is_parted_by(&f->leg, s, c);
        // A change in the step of a teleport has shown nothing yet that it must carry on.
        const bool may_cut = is_parted || f->leg.start > (c->step - 1.5) / s->step_rate;
        if (may_cut && f->cuts_when_parted) {
            cut_to(f, f->leg.to, frame, a);
        } else if (is_parted) {
            lose_an_end(f, c, f->leg.to, frame);
        }
        // What is held may turn with the subject, or not.
        f->set_out += f->leg.is_plain ? 0 : fabs(c->by.heading);
        f->had_choice = f->had_choice || may_cut;
    }
}

static void follow_ends(follower *f, int frame, allowance *a) {
    const moment *m = &f->moments[frame];
    survey *spare = f->before;
    f->before = f->now;
    f->now = spare;
    survey_ends(&f->leg, m, f->now);
    const double dt = m->time - m[-1].time;
    const bearing *before = f->before->ends, *now = f->now->ends;
    f->heading = 0;
    for (int i = 0; i < f->leg.end_count; ++i) {
        f->wound[i] +=
            short_way(now[i].heading - before[i].heading - (now[0].heading - before[0].heading));
        f->heading = fmax(f->heading, f->set_out + fabs(f->wound[i]));
        a->own_zoom = fmax(a->own_zoom, fabs(now[i].size - before[i].size) / dt);
    }
    a->own = own_motion_in(f, frame, 0, f->before, f->now);
    f->own_spin += a->own.turn * dt;
    f->widest_swing = fmax(f->widest_swing, swing_of(f));
    // A blend keeps to the side on which it set out, and orb_blend_position takes the short way.
    f->may_go_long_way = f->may_go_long_way || f->heading > 179;
    f->has_left_spot = f->has_left_spot || f->now->chord > millimetre / 10;
}

void begin_following(follower *f, const scene *s, const moment *moments, int count,
                     bool cuts_when_parted) {
    *f = (follower){
        s, moments, count, pace_of(s), .next_cue = s->cues, .cuts_when_parted = cuts_when_parted};
    f->before = &f->surveys[0];
    f->now = &f->surveys[1];
    settle_on(f, 0, 1);
}

void follow_frame(follower *f, int frame, allowance *a) {
    const scene *s = f->scene;
    // One frame more, and one step, show the last of a blend's speed.
    const double settled = f->moments[frame - 1].time - 1 / s->step_rate;
    if (f->leg.finish > 0 && !is_running(&f->leg, settled)) {
        settle_on(f, f->leg.to, frame);
        a->begins_leg = true;
    }
    while (f->next_cue < s->cues + s->cue_count && f->next_cue->step <= f->moments[frame].step) {
        follow_cue(f, f->next_cue++, frame, a);
    }
    follow_ends(f, frame, a);
}
