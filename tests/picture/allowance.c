#include "allowance.h"

#include "follower.h"
#include "wall.h"

// Nearer than this, a camera is in its subject rather than looking at it.
static const double arms_length = 0.5;
static const double any_turn = 1e6;

static void allow_finish(const follower *f, allowance *a) {
    const scene *s = f->scene;
    a->keeps_room = a->keeps_grid = f->now->is_flat && !s->has_vehicle;
    for (int i = 0; i < s->camera_count; ++i) {
        const camera_plan *plan = &s->cameras[i];
        if (f->leg.involves[i]) {
            a->shake.move = fmax(a->shake.move, plan->shake);
            a->shake.turn = fmax(a->shake.turn, plan->shake_angle);
            a->grain = plan->snaps ? pixel * sqrt(2) : a->grain;
            a->beside = plan->kind == camera_shoulder
                            ? hypot(shoulder_offset.right, shoulder_offset.up)
                            : a->beside;
            a->has_room = a->has_room || plan->has_room;
            a->keeps_room = a->keeps_room && plan->has_room && plan->yaw == 0;
            a->keeps_grid = a->keeps_grid && plan->snaps && plan->yaw == 0;
        }
    }
}

static bool shows_pivot(const follower *f) {
    // Momentum may carry a pivot that is at the very edge a little further.
    const double edge = f->leg.is_plain && f->pace.overshoot == 0 ? 1 : 0.85;
    return f->leg.first >= 0 && !f->leg.looks_anywhere && pivot_doubt(f) == 0 &&
           f->now->nearest > arms_length && f->now->off_middle <= edge;
}

// Whether the shortest way round the pivot, or past it, may rise more than 55 degrees above it.
static bool may_cross_pole(const follower *f) {
    const double coasted = f->carried.turn * coasting * f->scene->rule.time;
    const double half =
        fmin(f->heading * (1 + 2 * f->pace.overshoot) + 2 * f->now->away + coasted, 180) / 2;
    const double elevation = f->now->steepest + f->now->away + coasted;
    return f->scene->rule.shape != ORB_BLEND_CYLINDRICAL &&
           tan(fmin(elevation, 89) * one_degree) >=
               tan(55 * one_degree) * cos(half * one_degree) - 0.01;
}

// How many times faster than steadily the view may have to turn, to keep the pivot framed where
// its path is straight. It is fastest at the near end, where a curve that eases is slow.
static double framing_haste(const follower *f, double angle) {
    const double ratio = (f->now->farthest + 1) / fmax(f->now->nearest, 1);
    const double bulge = 1 / cos(fmin(angle, 170) / 2 * one_degree);
    return (f->pace.eases ? sqrt(fmax(ratio, 1)) : fmax(ratio, 1)) * bulge * bulge;
}

// The turning that the rule asks for, weighted by how unevenly it may come. The rule itself may ask
// for a whip, as on a straight line through the subject.
static double turn_demand(const follower *f) {
    const orb_rule *rule = &f->scene->rule;
    const survey *v = f->now;
    const double swing = swing_of(f);
    double demand = f->heading + v->tilt * framing_haste(f, v->tilt);
    if (rule->shape == ORB_BLEND_LINEAR) {
        demand = swing > 120 || f->pace.overshoot > 0 ? any_turn : swing * framing_haste(f, swing);
    } else if (rule->shape == ORB_BLEND_SPHERICAL) {
        demand = fmax(demand, 2 * swing); // level at 60 degrees up, it turns twice what it travels
    }
    if (rule->rotation == ORB_ROTATION_LOOK_AT_PIVOT && f->leg.first >= 0) {
        const bool may_flip = may_cross_pole(f) || v->steepest + v->away > 80 || v->spread > 0;
        demand = may_flip ? any_turn : demand + 4 * v->away; // it turns there in a quarter
    }
    return demand;
}

static bool is_usual_path(const orb_rule *rule) {
    const orb_rule usual = orb_rule_defaults();
    return rule->shape == usual.shape && rule->rotation == usual.rotation &&
           rule->curve == usual.curve;
}

static void allow_motion(const follower *f, allowance *a) {
    const scene *s = f->scene;
    const double span = 1 / s->step_rate + (s->frame_rate > 0 ? 1 / s->frame_rate : 0);
    const double length = way_length(f);
    const double swing = swing_of(f);
    const double demand = turn_demand(f);
    const double unevenness = swing > 0 ? fmax(demand / swing, 1) : 1;
    // Easing a curve in from rest steepens it by a third.
    const double rate = leeway * f->pace.speed * f->haste * (f->leg.is_plain ? 1 : 4.0 / 3);
    a->speed = (motion){rate * length + leeway * f->carried.move,
                        rate * demand + leeway * f->carried.turn * unevenness};
    a->zoom = rate * (f->now->most_size - f->now->least_size) + leeway * f->carried.move;

    // The curve's own acceleration; the pull toward the pivot; and braking what is carried.
    const double by_curve = leeway * f->pace.change * f->urgency * (f->leg.is_plain ? 1 : 2);
    const double bend = 2 * (rate * swing + f->carried.turn) * one_degree * span;
    const double brake = f->urgency * span / (coasting * coasting * s->rule.time);
    a->change.move =
        fmin(by_curve * length + bend * a->speed.move + brake * f->carried.move, 2 * a->speed.move);
    a->change.turn = fmin(by_curve * demand + bend * unevenness * a->speed.turn +
                              brake * f->carried.turn * unevenness,
                          2 * a->speed.turn);

    if (is_usual_path(&s->rule)) {
        const double whip = 720; // two turns a second is too fast to follow, whatever the reason
        a->speed.turn = fmin(a->speed.turn, whip / s->rule.time);
    }
    const double aside = s->rule.rotation == ORB_ROTATION_LOOK_AT_PIVOT ? 2 * f->now->away : 0;
    const double there_and_back = 2 * f->carried.turn * coasting * s->rule.time;
    // Only on a cylinder does it not tilt further on the way, and back.
    const double way = f->widest_swing * (s->rule.shape == ORB_BLEND_CYLINDRICAL ? 1 : leeway);
    a->spin = demand >= any_turn
                  ? HUGE_VAL
                  : (way + aside) * f->pace.travel + f->own_spin + fmin(there_and_back, 100) + 45;
    // Between two level views that differ in heading and in pitch, the short way leans a little.
    const double step_turn =
        s->frame_rate > 0 ? fmin((a->speed.turn + a->own.turn) / s->step_rate, 180) : 0;
    const bool may_roll = s->rule.rotation == ORB_ROTATION_SLERP || may_cross_pole(f);
    a->roll = may_roll ? HUGE_VAL : 0.05 + step_turn * step_turn * one_degree / 16;
}

// How far the chord between two fixed steps may lie from the path.
static double chord_error(const follower *f, const allowance *a) {
    const scene *s = f->scene;
    const double in_vehicle = s->has_vehicle ? 0.02 : 0;
    return s->frame_rate > 0 ? (a->change.move + 2 * a->own.move) / s->step_rate / 4 + in_vehicle
                             : 0;
}

static void allow_framing(const follower *f, allowance *a) {
    const orb_rule *rule = &f->scene->rule;
    const survey *v = f->now;
    const double slack = millimetre + a->grain + chord_error(f, a);
    const double drift =
        f->drift + f->pace.overshoot * (fmax(v->reframe, v->chord) + pivot_doubt(f));
    const double outward =
        rule->shape == ORB_BLEND_LINEAR ? f->carried.move * coasting * rule->time : 0;
    a->farthest = 1.02 * v->farthest + pivot_doubt(f) + drift + outward + slack;
    const double straight = rule->shape == ORB_BLEND_LINEAR ? swing_of(f) : v->tilt;
    if (!shows_pivot(f) || straight > 120) {
        return;
    }
    // However fast it came in, it can stop before it has halved the distance.
    const double kept = fmax(1 - drift / v->nearest, 0.5);
    a->nearest = 0.98 * kept * v->nearest * cos(straight / 2 * one_degree) - slack;
    if (rule->rotation == ORB_ROTATION_SLERP) {
        return;
    }
    a->off_middle = 1 + slack / v->least_size;
    if (v->spread == 0 && straight <= 90) {
        const double rezoom = pow(v->most_size / v->least_size, f->rezoom + f->pace.overshoot);
        const double growth = 1.02 + slack / v->nearest;
        // The cylinder's own path comes nearer as it climbs, and equal lenses stay as they are.
        const double climb =
            rule->shape == ORB_BLEND_CYLINDRICAL ? cos(straight / 2 * one_degree) : 1;
        a->least_size = v->least_size * climb * fmax(kept / rezoom, 0.4) / growth;
        a->most_size = v->most_size * rezoom * (growth + (drift + outward) / v->nearest);
    }
}

// A pivot that glides from one camera's subject to the other's is shown, if each shows its own.
static void allow_glide(const follower *f, const moment *m, allowance *a) {
    const scene *s = f->scene;
    const leg *l = &f->leg;
    const subject from = subject_of(s, l->from), to = subject_of(s, l->to);
    if (s->rule.pivot != ORB_PIVOT_GLIDE || !is_usual_path(&s->rule) || !l->is_plain ||
        l->end_count > 2 || from == to || from < 0 || to < 0) {
        return;
    }
    const triple first = subject_at(from, m), last = subject_at(to, m);
    const eye *outgoing = &m->twins[l->from], *incoming = &m->twins[l->to];
    if (fmax(off_middle(outgoing, first), off_middle(incoming, last)) <= 0.95 &&
        fmin(depth_of(outgoing, first), depth_of(incoming, last)) > arms_length) {
        a->framed = between(first, last, weight_at(s, m->time - l->start));
        a->off_middle = 1;
    }
}

static triple on_arc(const follower *f, const moment *m, double weight) {
    const orb_axes axes = orb_axes_from_preset(f->scene->axes);
    const triple pivot = pivot_at(&f->leg, m);
    const orb_vec3 from = point_at(minus(m->twins[f->leg.from].at, pivot), &axes);
    const orb_vec3 to = point_at(minus(m->twins[f->leg.to].at, pivot), &axes);
    const orb_vec3 found = orb_blend_position(from, to, (orb_vec3){0, 0, 0}, (float)weight,
                                              f->scene->rule.shape, axes.up);
    return plus(pivot, place_of(found, &axes));
}

// A path whose second derivative is at most A lies within A w (1 - w) / 2 of the straight one.
static double bow_of(const follower *f, double weight) {
    const survey *v = f->now;
    const double swing = swing_of(f) * one_degree;
    const double doubt = pivot_doubt(f);
    const double by_turn = swing * swing * (v->farthest + doubt) / 2 + swing * (v->reframe + doubt);
    // Flat pictures that face one way only slide. Others may go round what neither faces.
    const double by_chord = v->is_flat && swing < 1e-4 ? 0 : v->chord * 180 * one_degree;
    return weight * (1 - weight) * fmax(by_turn, by_chord);
}

static void allow_route(const follower *f, const moment *m, allowance *a) {
    const scene *s = f->scene;
    const leg *l = &f->leg;
    const survey *v = f->now;
    const double weight = weight_at(s, m->time - l->start);
    const triple from = m->twins[finished_twin(s, l->from)].at, to = v->ends[0].at;
    a->place = to;
    a->stray = millimetre + a->grain + chord_error(f, a);
    if (!is_running(l, m->time - (s->frame_rate > 0 ? 1 / s->step_rate : 2e-4))) {
        a->route = route_at_rest;
    } else if (!f->has_left_spot && (l->is_plain || f->carried.move == 0)) {
        a->route = route_one_spot;
    } else if (!l->is_plain || weight < 0 || weight > 1) {
        a->route = route_unknown;
    } else if (l->end_count == 2 && l->first >= 0 && v->spread == 0 && !v->is_flat &&
               v->aside < millimetre / 5 && v->nearest > arms_length && v->steepest < 89 &&
               !f->may_go_long_way) {
        a->route = route_arc;
        a->place = on_arc(f, m, weight);
    } else {
        a->route = route_between;
        a->place = between(from, to, weight);
        a->stray +=
            bow_of(f, weight) + gap(from, m->twins[l->from].at) + gap(to, m->twins[l->to].at);
    }
}

static void allow_frame(const follower *f, int frame, allowance *a) {
    const moment *m = &f->moments[frame];
    a->live = f->leg.to;
    for (int i = 0; i < 3; ++i) {
        a->pivots[i] = pivot_at(&f->leg, frame < i ? f->moments : m - i);
    }
    a->parting = minus(spread_at(&f->leg, m), spread_at(&f->leg, m - 1));
    allow_finish(f, a);
    allow_motion(f, a);
    // A wall of its room may stop the view while its subject goes on, or push it as it zooms out.
    if (a->keeps_room && f->leg.from != f->leg.to) {
        a->own.move += gap(a->pivots[0], a->pivots[1]) / (m->time - m[-1].time);
        a->speed.move += a->zoom * hypot(1, m->twins[f->leg.to].lens.aspect);
    }
    a->framed = a->pivots[0];
    allow_framing(f, a);
    allow_glide(f, m, a);
    allow_route(f, m, a);
    if (f->scene->has_wall) {
        allow_wall(f->scene, m, a);
    }
}

static const allowance unbounded = {
    .farthest = HUGE_VAL, .most_size = HUGE_VAL, .off_middle = HUGE_VAL, .roll = HUGE_VAL};

bool allow(const scene *s, const moment *moments, int count, bool cuts_when_parted,
           allowance *allowed) {
    static follower f;
    begin_following(&f, s, moments, count, cuts_when_parted);
    allowed[0] = unbounded;
    allowed[0].is_cut = true;
    for (int frame = 1; frame < count; ++frame) {
        allowed[frame] = unbounded;
        follow_frame(&f, frame, &allowed[frame]);
        allow_frame(&f, frame, &allowed[frame]);
    }
    return f.had_choice;
}
