#include "survey.h"

#include <stddef.h>
#include <string.h>

static void take_in(survey *found, const eye *e, const bearing *b) {
    const double distance = length_of(b->place);
    const double aside = sqrt(b->place.right * b->place.right + b->place.up * b->place.up);
    // A picture's size may be kept at the pivot's depth, or at its distance.
    const double size_at_distance = half_height_at(e, plus(e->at, times(e->forward, distance)));
    found->nearest = fmin(found->nearest, b->place.forward);
    found->farthest = fmax(found->farthest, distance);
    found->least_size = fmin(found->least_size, b->size);
    found->most_size = fmax(found->most_size, size_at_distance);
    found->off_middle = fmax(found->off_middle, b->off_middle);
    found->aside = fmax(found->aside, aside);
    found->away = fmax(found->away, atan2(aside, b->place.forward) / one_degree);
    found->chord = fmax(found->chord, gap(b->at, found->ends[0].at));
    found->reframe = fmax(found->reframe, gap(b->place, found->ends[0].place));
    found->is_flat = found->is_flat && is_flat(e);
}

void survey_ends(const leg *l, const moment *m, survey *found) {
    memset(&found->nearest, 0, sizeof *found - offsetof(survey, nearest));
    found->nearest = found->least_size = HUGE_VAL;
    found->is_flat = true;
    found->spread = length_of(spread_at(l, m));
    const triple pivot = pivot_at(l, m);
    double least_pitch = HUGE_VAL, most_pitch = -HUGE_VAL;
    for (int i = 0; i < l->end_count; ++i) {
        const eye e = end_at(&l->ends[i], m);
        found->ends[i] = (bearing){.at = e.at,
                                   .place = seen_from(&e, minus(pivot, e.at)),
                                   .heading = heading_of(&e),
                                   .pitch = pitch_of(&e),
                                   .size = half_height_at(&e, pivot),
                                   .off_middle = off_middle(&e, pivot)};
        take_in(found, &e, &found->ends[i]);
        least_pitch = fmin(least_pitch, found->ends[i].pitch);
        most_pitch = fmax(most_pitch, found->ends[i].pitch);
    }
    found->tilt = most_pitch - least_pitch;
    found->steepest = fmax(most_pitch, -least_pitch);
}

// A near camera that turns may swing a far view, so a turn counts at the farthest end's distance.
motion own_motion(const leg *l, int first_end, const survey *before, const survey *now, double dt) {
    motion most = {0};
    double climb = 0;
    for (int i = first_end; i < l->end_count; ++i) {
        const bearing *a = &before->ends[i], *b = &now->ends[i];
        const double turn = fabs(short_way(b->heading - a->heading)) + fabs(b->pitch - a->pitch);
        // A straight climb between two ends is steeper or shallower when one of them dollies.
        const double dolly = fabs(log(fmax(length_of(b->place), 1) / fmax(length_of(a->place), 1)));
        climb = fmax(climb, dolly * tan(fmin(now->tilt, 90) / 2 * one_degree) / 2 / one_degree);
        most.move = fmax(most.move, gap(a->place, b->place));
        most.turn = fmax(most.turn, turn);
    }
    const double radius = fmax(before->farthest, now->farthest) + now->spread;
    return (motion){(most.move + most.turn * one_degree * radius) / dt, (most.turn + climb) / dt};
}

double weight_at(const scene *s, double elapsed) {
    return orb_curve_value(s->rule.curve, (float)(elapsed / s->rule.time));
}

pace pace_of(const scene *s) {
    const double step = 1 / s->step_rate;
    // Two frames between fixed steps may show speeds that are this far apart in time.
    const double span = step + (s->frame_rate > 0 ? 1 / s->frame_rate : 0);
    pace found = {0};
    const int samples = (int)(2 * s->rule.time / step) + 2;
    for (int i = 0; i <= samples; ++i) {
        const double time = i * (double)s->rule.time / samples;
        const double now = weight_at(s, time);
        const double next = weight_at(s, time + step) - now;
        const double last = now - weight_at(s, time - step);
        const double earlier = weight_at(s, time - span + step) - weight_at(s, time - span);
        found.speed = fmax(found.speed, fmax(fabs(next), fabs(last)) / step);
        found.change = fmax(found.change, fmax(fabs(next - last), fabs(next - earlier)) / step);
        found.travel += fabs(weight_at(s, (i + 1) * (double)s->rule.time / samples) - now);
        found.overshoot = fmax(found.overshoot, fmax(now - 1, -now));
    }
    const double tenth = s->rule.time / 10;
    found.eases = found.overshoot == 0 && weight_at(s, tenth) < 0.03 &&
                  weight_at(s, s->rule.time - tenth) > 0.97;
    return found;
}
