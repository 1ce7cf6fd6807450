#include "wall.h"

// Collision's limits, in seconds, degrees and arms.
static const double forecast_time = 0.5;
static const double widest_lean = 27, deepest_duck = 14, lean_rate = 166;
static const double hurried_speed_in = 3.75, speed_out = 1.375;
// A lean eases by this share of the half-life.
static const double quick_share = 0.3;
// In the step of a pop it may lean a third further.
static const double lean_in_a_pop = widest_lean * 4 / 3;
// A lean that must hold the line off a wall goes this much further at once.
static const double spare_lean = 3;

static double bearing_of(triple way) { return atan2(way.right, way.forward) / one_degree; }
static double level_length(triple way) { return hypot(way.right, way.forward); }

// The level ground that an arm may cover, from `start`. Bearings run from `first` to `last`.
typedef struct fan {
    triple start;
    double length, first, last;
} fan;

// The pillar is wider by `margin` on every side.
static bool meets_pillar(const box *pillar, const fan *f, double margin) {
    const triple grown = {margin, 0, margin};
    const triple low = minus(minus(pillar->low, grown), f->start);
    const triple high = minus(plus(pillar->high, grown), f->start);
    const triple nearest = {fmax(low.right, fmin(high.right, 0)), 0,
                            fmax(low.forward, fmin(high.forward, 0))};
    if (level_length(nearest) == 0 || level_length(nearest) > f->length) {
        return level_length(nearest) == 0;
    }
    const double middle = bearing_of(nearest);
    double least = 0, most = 0;
    for (int i = 0; i < 4; ++i) {
        const triple corner = {i % 2 ? low.right : high.right, 0,
                               i / 2 ? low.forward : high.forward};
        least = fmin(least, short_way(bearing_of(corner) - middle));
        most = fmax(most, short_way(bearing_of(corner) - middle));
    }
    const double apart = short_way(middle + (least + most) / 2 - (f->first + f->last) / 2);
    return fabs(apart) <= (most - least + f->last - f->first) / 2;
}

// The larger of the radius, and the near plane's corner with the shake.
static double room_kept(const scene *s, const moment *m, const allowance *a) {
    double room = wall_clearance;
    for (int i = 0; i < s->camera_count; ++i) {
        const orb_lens *lens = &m->twins[i].lens;
        const double slope = is_flat(&m->twins[i]) ? 0 : tan(lens->fov / 2.0);
        const double corner = lens->near_clip * length_of((triple){slope * lens->aspect, slope, 1});
        room = fmax(room, corner + a->shake.move);
    }
    return room;
}

// A leap or a cut is no motion to look ahead from.
static void follow_arm(const moment *m, allowance *a) {
    const double dt = m->time - m[-1].time;
    const allowance *last = a - 1;
    const bool has_turned = !a->has_leap && !a->is_cut && last->route != route_unknown;
    const double turn = short_way(bearing_of(minus(a->place, a->pivots[0])) -
                                  bearing_of(minus(last->place, a->pivots[1])));
    a->wall.turn_rate = has_turned ? turn / dt : 0;
    a->wall.velocity =
        a->has_leap ? last->wall.velocity : times(minus(a->pivots[0], a->pivots[1]), 1 / dt);
}

// Whether the arm may touch the pillar, when subject and arm have gone on for `time` as they go
// now. The turn may stop at any moment. Where a blend's route is unknown, the arm may point
// anywhere.
static bool may_touch(const scene *s, const allowance *a, double room, double time, double lean) {
    const triple start = plus(a->pivots[0], times(a->wall.velocity, time));
    const double bend = s->walks[hero].gait == gait_turns ? s->walks[hero].turn_rate : 0;
    const double veer = level_length(a->wall.velocity) * fabs(bend) * one_degree * time * time / 2;
    const fan all_round = {start, a->farthest, -180, 180};
    const triple arm = minus(a->place, a->pivots[0]);
    const double turn = a->wall.turn_rate * time;
    const fan on_route = {start, level_length(arm), bearing_of(arm) + fmin(turn, 0) - lean,
                          bearing_of(arm) + fmax(turn, 0) + lean};
    return meets_pillar(&s->wall, &all_round, room + veer) &&
           (a->route == route_unknown || meets_pillar(&s->wall, &on_route, room + veer + a->stray));
}

// A view that has leaned may be left on the far side of the pillar when the arm has gone by. It has
// as long to come in and round as it had to see the pillar coming. Returns whether that may be so.
static bool find_reach(const scene *s, double time, allowance *a) {
    const int samples = 10;
    const wall_allowance *last = &a[-1].wall;
    const double step = 1 / s->step_rate;
    const double speed = level_length(a->wall.velocity);
    const double swept = s->frame_rate > 0 ? (a->speed.move + a->own.move + speed) * step : 0;
    const double room = a->wall.room + a->beside + swept;
    // In one step the arm may pass right across the pillar.
    a->wall.may_block =
        may_touch(s, a, room, 0, 0) || may_touch(s, a, room + speed * step, -step, 0);
    a->wall.may_block = a->wall.may_block || (a->has_leap && last->may_block);
    a->wall.is_in_reach = a->wall.may_block;
    for (int i = 1; i <= samples && !a->wall.is_in_reach; ++i) {
        a->wall.is_in_reach =
            may_touch(s, a, room + speed * forecast_time / samples, i * forecast_time / samples, 0);
    }
    a->wall.blocked_at = a->wall.may_block ? time : last->blocked_at;
    return last->lean >= widest_lean && time - a->wall.blocked_at <= forecast_time &&
           may_touch(s, a, room, 0, widest_lean);
}

// By the half-life, but no faster than `most_speed`.
static double faded(double value, double most_speed, double dt) {
    return fmax(value * exp2(-dt / wall_halflife), value - most_speed * dt);
}

void allow_wall(const scene *s, const moment *m, allowance *a) {
    const double dt = m->time - m[-1].time;
    const wall_allowance *last = &a[-1].wall;
    wall_allowance *w = &a->wall;
    follow_arm(m, a);
    w->room = room_kept(s, m, a);
    const bool may_be_caught = find_reach(s, m->time, a);
    w->is_in_reach = w->is_in_reach || may_be_caught;
    w->pull = w->is_in_reach ? 1 : faded(last->pull, speed_out, dt);
    const double held = may_be_caught ? widest_lean : w->is_in_reach ? deepest_duck : 0;
    w->lean = w->may_block ? lean_in_a_pop : fmax(faded(last->lean, lean_rate, dt), held);

    // What eases by the half-life starts at this many times its size in a second.
    const double easing = log(2) / wall_halflife;
    const double lean = fmax(w->lean, last->lean);
    w->speed.turn = fmin(easing * lean / quick_share, lean_rate);
    if (w->may_block) {
        w->speed.turn += (a->has_leap ? lean : spare_lean) * s->step_rate;
    }
    const double along = w->is_in_reach ? hurried_speed_in : w->pull * easing;
    w->speed.move = (along + w->speed.turn * one_degree) * a->farthest;
}
