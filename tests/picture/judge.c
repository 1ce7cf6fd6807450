#include "judge.h"

#include <orbital/director.h>

const fault_info fault_infos[fault_kind_count] = {
    [fault_pop] = {"pop", "m", "moves too far in one frame", 0.25},
    [fault_jerk] = {"jerk", "m", "changes speed too suddenly", 0.25},
    [fault_whip] = {"whip", "degrees", "turns too far in one frame", 5},
    [fault_twitch] = {"twitch", "degrees", "changes its rate of turn too suddenly", 5},
    [fault_spin] = {"spin", "degrees", "turns further than it need", 90},
    [fault_roll] = {"roll", "degrees", "leans, between level cameras", 5},
    [fault_far] = {"far", "m", "is further from the subject than any camera", 1},
    [fault_near] = {"near", "m", "is nearer to the subject than any camera", 1},
    [fault_detour] = {"detour", "m", "strays from the way between the cameras", 0.5},
    [fault_off_arc] = {"off-arc", "m", "leaves the path of the rule's shape", 0.5},
    [fault_off_spot] = {"off-spot", "m", "moves, between cameras at one spot", 0.5},
    [fault_misplaced] = {"misplaced", "m", "is not where the one live camera is", 0.25},
    [fault_misaimed] = {"misaimed", "degrees", "does not face or zoom as that camera does", 5},
    [fault_size] = {"size", "%", "shows the subject larger or smaller than any camera", 50},
    [fault_zoom] = {"zoom", "%", "changes the subject's size too much in one frame", 25},
    [fault_lost] = {"lost", "% of the way to the edge", "loses what every camera shows", 10},
    [fault_shaken] = {"shaken", "m", "shakes further than any camera", 0.25},
    [fault_rattled] = {"rattled", "degrees", "shakes by a wider angle than any camera", 5},
    [fault_room] = {"room", "m", "shows beyond the cameras' room", 0.25},
    [fault_grid] = {"grid", "pixels", "is off the cameras' pixel grid", HUGE_VAL},
    [fault_wall] = {"wall", "m", "is inside or behind a wall", 0},
    [fault_untold] = {"untold", "jump", "jumps with no cut or jump event", HUGE_VAL},
    [fault_false_alarm] = {"false-alarm", "event", "is smooth, with such an event", HUGE_VAL},
    [fault_unreviewed] = {"unreviewed", "scene", "whips, and review finds nothing", HUGE_VAL},
};

// Below these, a difference is rounding.
static const double least_move = 1e-3, least_turn = 0.05;

typedef struct trial {
    const scene *scene;
    const recording *film;
    const allowance *allowed;
    verdict verdict;
    int frame;
    double turned;   // since the leg began
    double leaned;   // the most that it may have, in that time
    int last_pushed; // the last frame in which a wall forced the view in
    bool is_plainly_bad;
} trial;

static void note(trial *t, fault_kind kind, double excess) {
    fault *worst = &t->verdict.faults[kind];
    if (!(excess <= worst->size)) {
        *worst = (fault){isnan(excess) ? HUGE_VAL : excess, t->film->moments[t->frame].time};
    }
}

static double time_of(const trial *t, int frame) { return t->film->moments[frame].time; }
static double dt_of(const trial *t, int frame) { return time_of(t, frame) - time_of(t, frame - 1); }
static const eye *calm_in(const trial *t, int frame) { return &t->film->pictures[frame].calm; }

// Under fixed steps, what happens in one step shows in all the frames within it.
static double blur_of(const trial *t) {
    return t->scene->frame_rate > 0 ? 1 / t->scene->step_rate : 0;
}

// ---- Walls ----

static bool clip(double from, double to, double low, double high, double *enter, double *leave) {
    if (from == to) {
        return from > low && from < high;
    }
    const double a = (low - from) / (to - from), b = (high - from) / (to - from);
    *enter = fmax(*enter, fmin(a, b));
    *leave = fmin(*leave, fmax(a, b));
    return *enter < *leave;
}

// The share of a line that is clear of the pillar, when that is wider by `margin` on every side.
static double clear_share(const scene *s, triple from, triple to, double margin) {
    const box *b = &s->wall;
    double enter = 0, leave = 1;
    const bool hits =
        b->high.right - b->low.right + 2 * margin > 0 &&
        clip(from.right, to.right, b->low.right - margin, b->high.right + margin, &enter, &leave) &&
        clip(from.forward, to.forward, b->low.forward - margin, b->high.forward + margin, &enter,
             &leave);
    return hits ? enter : 1;
}

static void judge_wall(trial *t, const allowance *a) {
    const scene *s = t->scene;
    const triple pivot = a->pivots[0];
    const triple at = calm_in(t, t->frame)->at, shaken = t->film->pictures[t->frame].shown.at;
    const double distance = gap(at, pivot);
    note(t, fault_wall, (1 - clear_share(s, pivot, at, -least_move - a->beside)) * distance);
    note(t, fault_wall,
         fmin(fmin(shaken.right - s->wall.low.right, s->wall.high.right - shaken.right),
              fmin(shaken.forward - s->wall.low.forward, s->wall.high.forward - shaken.forward)));
}

static double moved_by_wall(const allowance *a) {
    return (a->wall.pull + a->wall.lean * one_degree) * a->farthest;
}

// Where the last frame's view would be after a wall that now blocks its line had brought it in.
static triple pushed_in(trial *t, const allowance *a, triple before, triple now) {
    const double was = length_of(before), is = length_of(now);
    if (!a->wall.may_block || is >= was || is < least_move) {
        return before;
    }
    const triple pivot = a->pivots[0];
    const double swept = (a->speed.move + a->own.move) * blur_of(t);
    const double clear = clear_share(t->scene, pivot, plus(pivot, times(now, was / is)),
                                     a->wall.room + a->grain + a->beside + swept + least_move);
    t->last_pushed = clear < 1 ? t->frame : t->last_pushed;
    return times(before, fmax(clear, is / was));
}

// ---- Where the view is ----

// A player walks by his camera's heading, so no lean may change it. A duck tilts the view, and
// turns it only as far as that moves a subject who is off to one side.
static void judge_heading(trial *t, const allowance *a, const eye *alone) {
    const camera_kind kind = t->scene->cameras[a->live].kind;
    if (kind == camera_orbit || kind == camera_free_look || kind == camera_shoulder) {
        const double turn = short_way(heading_of(calm_in(t, t->frame)) - heading_of(alone));
        const double aside = kind == camera_shoulder ? 0 : fmin(off_middle(alone, a->pivots[0]), 1);
        note(t, fault_misaimed, fabs(turn) - aside * a->wall.lean - least_turn);
    }
}

static void judge_route(trial *t, const allowance *a) {
    static const fault_kind kinds[] = {[route_at_rest] = fault_misplaced,
                                       [route_arc] = fault_off_arc,
                                       [route_one_spot] = fault_off_spot,
                                       [route_between] = fault_detour};
    const eye *e = calm_in(t, t->frame);
    if (a->route != route_unknown) {
        note(t, kinds[a->route], gap(e->at, a->place) - a->stray - moved_by_wall(a));
    }
    if (a->route == route_at_rest) {
        const eye *alone = &t->film->moments[t->frame].twins[finished_twin(t->scene, a->live)];
        const double far = 10;
        const double wider = half_height_at(e, plus(e->at, times(e->forward, far))) -
                             half_height_at(alone, plus(alone->at, times(alone->forward, far)));
        note(t, fault_misaimed,
             fmax(turn_between(e, alone) - a->wall.lean, fabs(wider) / far / one_degree) -
                 least_turn);
        judge_heading(t, a, alone);
    }
}

static void judge_framing(trial *t, const allowance *a) {
    const eye *e = calm_in(t, t->frame);
    const triple pivot = a->pivots[0];
    const double distance = gap(e->at, pivot);
    note(t, fault_far, distance - a->farthest);
    note(t, fault_near, a->nearest * (1 - a->wall.pull) - distance);
    note(t, fault_roll, roll_of(e) - a->roll);
    // A wall brings a shoulder camera in past its subject.
    if (isfinite(a->off_middle) && a->wall.pull * a->beside < 0.01) {
        note(t, fault_lost, 100 * (fmin(off_middle(e, a->framed), 100) - a->off_middle));
    }
    if (isfinite(a->most_size)) {
        const double at_distance = half_height_at(e, plus(e->at, times(e->forward, distance)));
        note(t, fault_size, 100 * (half_height_at(e, pivot) / a->most_size - 1));
        note(t, fault_size, 100 * (a->least_size * (1 - a->wall.pull) / at_distance - 1));
    }
}

// A composer must never lose its subject, whether or not it is live.
static void judge_composers(trial *t) {
    const moment *m = &t->film->moments[t->frame];
    for (int i = 0; i < t->scene->camera_count; ++i) {
        const camera_plan *plan = &t->scene->cameras[i];
        const camera_kind kind = plan->kind;
        const triple framed = kind == camera_lock_on || plan->subject == foe ? m->foe : m->hero;
        const bool composes = kind == camera_free_look || kind == camera_leading ||
                              kind == camera_sliding || kind == camera_side_on ||
                              kind == camera_lock_on;
        if (composes && gap(m->twins[i].at, framed) > 1) {
            note(t, fault_lost, 100 * (fmin(off_middle(&m->twins[i], framed), 100) - 1));
        }
    }
}

// A camera that has gone leaves its last shake in the blend, and collision keeps room for that.
// The calm world has no such room, so from then on a wall may move the two views differently.
static bool has_lost_a_shake(const trial *t) {
    const scene *s = t->scene;
    for (const cue *c = s->cues; c < s->cues + s->cue_count; ++c) {
        if ((c->kind == cue_disable || c->kind == cue_destroy || c->kind == cue_drop) &&
            c->step <= t->film->moments[t->frame].step) {
            return has_shake(s);
        }
    }
    return false;
}

static void judge_finish(trial *t, const allowance *a) {
    const picture *p = &t->film->pictures[t->frame];
    const eye *e = &p->calm;
    const motion apart =
        has_lost_a_shake(t) ? (motion){moved_by_wall(a), a->wall.lean} : (motion){0};
    note(t, fault_shaken,
         gap(p->shown.at, e->at) - a->shake.move - apart.move - 2 * a->grain - least_move);
    note(t, fault_rattled, turn_between(&p->shown, e) - a->shake.turn - apart.turn - least_turn);
    if (a->keeps_room) {
        const box *room = &t->scene->room;
        const double high = half_height_at(e, a->pivots[0]), wide = high * e->lens.aspect;
        const double beyond =
            fmax(wide + fmax(room->low.right - e->at.right, e->at.right - room->high.right),
                 high + fmax(room->low.up - e->at.up, e->at.up - room->high.up));
        note(t, fault_room, beyond - a->grain - least_move);
    }
    if (a->keeps_grid) {
        const double off =
            fmax(fabs(remainder(e->at.right, pixel)), fabs(remainder(e->at.up, pixel)));
        note(t, fault_grid, (off - least_move / 10) / pixel);
    }
}

// ---- How it moves ----

static void widen(motion *most, motion by) {
    *most = (motion){fmax(most->move, by.move), fmax(most->turn, by.turn)};
}

// The widest of the allowances that bear on the frames from `first` to the present one.
static allowance allowance_since(const trial *t, int first) {
    allowance a = t->allowed[t->frame];
    const double blur = blur_of(t);
    int i = first;
    while (i > 1 && time_of(t, i - 1) > time_of(t, first - 1) - blur) {
        --i;
    }
    for (; i < t->film->count && (i <= t->frame || time_of(t, i - 1) < time_of(t, t->frame) + blur);
         ++i) {
        const allowance *other = &t->allowed[i];
        const bool counts = !other->has_leap || i == t->frame;
        widen(&a.own, counts ? other->own : a.own);
        widen(&a.speed, other->speed);
        widen(&a.change, other->change);
        widen(&a.wall.speed, other->wall.speed);
        a.wall.may_block = a.wall.may_block || other->wall.may_block;
        a.grain = fmax(a.grain, other->grain);
    }
    return a;
}

// The turn from one eye to the next, as a vector, in degrees.
static triple turn_from(const eye *a, const eye *b) {
    const triple r = seen_from(a, b->right), u = seen_from(a, b->up), f = seen_from(a, b->forward);
    const triple axis = {u.forward - f.up, f.right - r.forward, r.up - u.right};
    return times(axis, turn_between(a, b) / fmax(length_of(axis), 1e-12));
}

static triple offset_in(const trial *t, int frames_ago) {
    return minus(calm_in(t, t->frame - frames_ago)->at, t->allowed[t->frame].pivots[frames_ago]);
}

static void judge_speed(trial *t) {
    const allowance a = allowance_since(t, t->frame);
    const eye *before = calm_in(t, t->frame - 1), *now = calm_in(t, t->frame);
    const double dt = dt_of(t, t->frame);
    const triple from = pushed_in(t, &a, offset_in(t, 1), offset_in(t, 0));
    // A leap may leave the wall behind, and a shoulder comes in along its own line of sight.
    const double freed = a.has_leap ? 2 * a.wall.pull * a.farthest : 0;
    const double aside = t->last_pushed == t->frame ? a.beside : 0;
    note(t, fault_pop,
         gap(from, offset_in(t, 0)) - (a.speed.move + 1.5 * a.own.move + a.wall.speed.move) * dt -
             freed - aside - 2 * a.grain - least_move);

    const double turn = turn_between(before, now);
    // Frames do not interpolate across a pop, so one of them shows the turn of a whole fixed step.
    const double span = dt + (t->last_pushed == t->frame ? blur_of(t) : 0);
    note(t, fault_whip,
         turn - (a.speed.turn + 1.5 * a.own.turn + a.wall.speed.turn) * span - least_turn);
    t->turned += a.has_leap ? 0 : turn;
    note(t, fault_spin, t->turned - a.spin - 2 * t->leaned);
    t->is_plainly_bad =
        t->is_plainly_bad || (!a.has_leap && turn / dt - a.own.turn > 1800 && turn > 30);

    if (isfinite(a.most_size) && isfinite(t->allowed[t->frame - 1].most_size) &&
        a.wall.pull < 1e-3) {
        const double was = half_height_at(before, a.pivots[1]);
        const double is = half_height_at(now, a.pivots[0]);
        const double allowed = (a.zoom + a.speed.move + 1.5 * (a.own_zoom + a.own.move)) * dt;
        note(t, fault_zoom, 100 * (fabs(is - was) - allowed - least_move) / fmin(is, was));
    }
}

// The cameras' own motion may start, stop or reverse at any time.
static void judge_acceleration(trial *t) {
    const int frame = t->frame;
    const allowance a = allowance_since(t, frame - 1);
    const double dt = dt_of(t, frame), scale = dt / dt_of(t, frame - 1);
    const eye *now = calm_in(t, frame), *before = calm_in(t, frame - 1);
    const triple turn = turn_from(before, now);
    const triple last_turn = turn_from(calm_in(t, frame - 2), before);
    const double turn_change = a.change.turn + 3 * a.own.turn + 2 * a.wall.speed.turn;
    note(t, fault_twitch, gap(turn, times(last_turn, scale)) - turn_change * dt - least_turn);
    // A wall stops the view at once, and so does the side of a room.
    if (t->last_pushed < frame - 1) {
        const triple move = minus(offset_in(t, 0), offset_in(t, 1));
        const triple last_move = minus(offset_in(t, 1), offset_in(t, 2));
        const double change = a.has_room ? fmax(a.change.move, a.speed.move) : a.change.move;
        note(t, fault_jerk,
             gap(move, times(last_move, scale)) - 4 * a.grain - least_move -
                 (change + 3 * a.own.move + 2 * a.wall.speed.move) * dt);
    }
}

// ---- Events ----

typedef struct stride {
    triple move;
    double swing, turn; // its move as seen from the pivot, and its turn
} stride;

// At the pace of the frame `scaled_to`.
static stride stride_in(const trial *t, int frame, int scaled_to) {
    const eye *before = &t->film->pictures[frame - 1].shown, *now = &t->film->pictures[frame].shown;
    const triple *pivots = t->allowed[frame].pivots;
    const double scale = dt_of(t, scaled_to) / dt_of(t, frame);
    triple move = minus(now->at, before->at), swing = minus(move, minus(pivots[0], pivots[1]));
    // Between two subjects, the view may go along with either, or with any point between them.
    const triple parting = t->allowed[frame].parting;
    const double along = inner(swing, parting) / fmax(inner(parting, parting), 1e-12);
    swing = minus(swing, times(parting, fmax(fmin(along, 0.5), -0.5)));
    if (is_flat(now)) { // moving along its line of sight does not move a flat picture
        move = minus(move, times(now->forward, inner(move, now->forward)));
        swing = minus(swing, times(now->forward, inner(swing, now->forward)));
    }
    return (stride){times(move, scale), length_of(swing) * scale,
                    turn_between(before, now) * scale};
}

// Half as much again as the manual's limits for a jump, so that no close call is judged.
static bool plainly_jumps(const trial *t, const stride *last, const stride *now) {
    const allowance *a = &t->allowed[t->frame];
    const eye *e = calm_in(t, t->frame);
    const double surprise = fmin(length_of(now->move), gap(now->move, last->move));
    if (a->is_announced) {
        return surprise > 1 + 2 * length_of(last->move) || now->turn > 30 + 2 * last->turn;
    }
    const double glances = 1.5 * fmax(30 * (dt_of(t, t->frame) + blur_of(t)), 1);
    const double scale = fmax(fmax(a->farthest, 10), is_flat(e) ? e->lens.ortho_height : 0);
    const double free_move = scale * (0.2 * glances + now->turn * one_degree);
    return now->turn > 20 * glances + 2 * last->turn ||
           surprise > free_move + 4 * scale * glances ||
           (surprise > free_move && now->swing > free_move + 2 * last->swing);
}

static bool is_smooth(const trial *t, int frame) {
    const allowance *a = &t->allowed[frame];
    const stride last = stride_in(t, frame - 1, frame), now = stride_in(t, frame, frame);
    return !a->has_leap && !a->is_announced && !a->wall.may_block &&
           gap(now.move, last.move) < 0.3 && now.turn < 10;
}

static bool tells_of_jump(const trial *t, int frame) {
    return t->film->pictures[frame].events & (ORB_EVENT_CUT | ORB_EVENT_JUMP);
}

static void judge_events(trial *t) {
    const int frame = t->frame;
    const double blur = 2 * blur_of(t);
    int first = frame, last = frame;
    while (first > 2 && time_of(t, first) > time_of(t, frame) - blur) {
        --first;
    }
    while (last + 1 < t->film->count && time_of(t, last) < time_of(t, frame) + blur) {
        ++last;
    }
    bool is_told = false, is_calm = tells_of_jump(t, frame);
    for (int i = first; i <= last; ++i) {
        is_told = is_told || tells_of_jump(t, i);
        is_calm = is_calm && is_smooth(t, i);
    }
    note(t, fault_false_alarm, is_calm);
    // The first step after a cut only measures the speed.
    if (!is_told && !t->allowed[frame - 1].is_announced) {
        const stride before = stride_in(t, frame - 1, frame), now = stride_in(t, frame, frame);
        note(t, fault_untold, plainly_jumps(t, &before, &now));
    }
}

// ---- The verdict ----

static void judge_frame(trial *t) {
    const allowance *a = &t->allowed[t->frame];
    t->turned = a->begins_leg ? 0 : t->turned;
    t->leaned = fmax(a->begins_leg ? 0 : t->leaned, a->wall.lean);
    if (t->scene->has_wall) {
        judge_wall(t, a);
    }
    judge_route(t, a);
    judge_framing(t, a);
    judge_composers(t);
    judge_finish(t, a);
    if (a->is_cut) {
        return;
    }
    judge_speed(t);
    if (!a->has_leap && !a[-1].has_leap && !a[-1].is_cut) {
        judge_acceleration(t);
    }
}

static verdict hold_to(const scene *s, const recording *film, const allowance *allowed) {
    trial t = {s, film, allowed, .verdict.allowed = allowed, .last_pushed = -2};
    for (t.frame = 1; t.frame < film->count; ++t.frame) {
        judge_frame(&t);
    }
    for (t.frame = 2; t.frame < film->count; ++t.frame) {
        judge_events(&t);
    }
    t.frame = film->count - 1;
    note(&t, fault_unreviewed, s->is_reviewed && t.is_plainly_bad && film->findings == 0);
    return t.verdict;
}

static double badness(const verdict *v) {
    double sum = 0;
    for (int kind = 0; kind < fault_kind_count; ++kind) {
        sum += (v->faults[kind].size > 0) + is_gross(v, (fault_kind)kind);
    }
    return sum;
}

verdict judge(const scene *s, const recording *film) {
    static allowance going_on[most_steps], cutting[most_steps];
    const bool may_cut = allow(s, film->moments, film->count, false, going_on);
    const verdict as_going_on = hold_to(s, film, going_on);
    if (!may_cut || !has_fault(&as_going_on)) {
        return as_going_on;
    }
    allow(s, film->moments, film->count, true, cutting);
    const verdict as_cut = hold_to(s, film, cutting);
    return badness(&as_cut) < badness(&as_going_on) ? as_cut : as_going_on;
}

bool is_gross(const verdict *v, fault_kind kind) {
    return v->faults[kind].size > fault_infos[kind].gross;
}

bool has_fault(const verdict *v) { return badness(v) > 0; }

bool has_gross_fault(const verdict *v) {
    for (int kind = 0; kind < fault_kind_count; ++kind) {
        if (is_gross(v, (fault_kind)kind)) {
            return true;
        }
    }
    return false;
}
