#include "leg.h"

#include "support/check.h"

subject subject_of(const scene *s, int camera) {
    const camera_plan *plan = &s->cameras[camera];
    return plan->kind == camera_locked_off ? -1
           : plan->kind == camera_on_group ? 0.5
                                           : plan->subject == foe;
}

triple subject_at(subject who, const moment *m) {
    return who < 0 ? (triple){0} : between(m->hero, m->foe, who);
}

eye end_at(const end *e, const moment *m) {
    if (e->twin >= 0) {
        return m->twins[e->twin];
    }
    eye seen = e->held;
    seen.at = plus(seen.at, subject_at(e->carrier, m));
    return seen;
}

triple pivot_at(const leg *l, const moment *m) {
    return l->first < 0 ? m->twins[l->ends[0].twin].at : subject_at((l->first + l->last) / 2, m);
}

triple spread_at(const leg *l, const moment *m) {
    return times(minus(m->foe, m->hero), l->last - l->first);
}

static void add_end(leg *l, end added) {
    assert_true(l->end_count < most_ends);
    l->ends[l->end_count++] = added;
}

// A blend may be confined before it is mixed or after, so a camera with a room is two ends.
static void involve(leg *l, const scene *s, int camera) {
    if (l->involves[camera]) {
        return;
    }
    l->involves[camera] = true;
    add_end(l, (end){.twin = finished_twin(s, camera)});
    if (s->cameras[camera].has_room) {
        add_end(l, (end){.twin = camera});
    }
    const subject who = subject_of(s, camera);
    if (who >= 0) {
        l->first = l->first < 0 ? who : fmin(l->first, who);
        l->last = fmax(l->last, who);
    }
}

void rest_on(leg *l, const scene *s, int camera) {
    l->end_count = 0;
    l->from = l->to = camera;
    memset(l->involves, 0, sizeof l->involves);
    l->start = l->finish = -1;
    l->is_plain = true;
    l->looks_anywhere = false;
    l->first = l->last = -1;
    involve(l, s, camera);
}

static end held_at(const end *e, subject carrier, const moment *m) {
    end held = {.twin = -1, .held = end_at(e, m), .carrier = carrier};
    held.held.at = minus(held.held.at, subject_at(carrier, m));
    return held;
}

void hold_ends(leg *l, const scene *s, int carrier, const moment *frame) {
    const subject who = subject_of(s, carrier);
    const int count = l->end_count;
    for (end *e = l->ends; e < l->ends + count; ++e) {
        if (e->twin < 0) {
            *e = held_at(e, who, frame - 1);
            continue;
        }
        add_end(l, held_at(e, who, frame - 1));
        if (s->frame_rate > 0) { // the step began somewhere between two frames
            add_end(l, held_at(e, who, frame));
        }
    }
    l->is_plain = false;
}

// Frame times are rounded, so a blend may last into the step after its time is up.
bool is_running(const leg *l, double time) { return time < l->finish + 1e-4; }

static void put_first(leg *l, int twin) {
    for (end *e = l->ends; e < l->ends + l->end_count; ++e) {
        if (e->twin == twin) {
            const end first = l->ends[0];
            l->ends[0] = *e;
            *e = first;
        }
    }
}

void begin_leg(leg *l, const scene *s, const cue *c, const moment *frame) {
    // The hero crosses a zone's edge in the middle of its step.
    const double start = (c->step - (c->kind == cue_leave_zone ? 0.5 : 1)) / s->step_rate;
    const bool interrupts = is_running(l, start);
    l->looks_anywhere = l->looks_anywhere || (interrupts && l->first < 0);
    if (!interrupts) {
        rest_on(l, s, l->to);
    }
    if (interrupts || c->kind == cue_disable || c->kind == cue_destroy || c->kind == cue_retune) {
        hold_ends(l, s, l->to, frame);
    }
    involve(l, s, c->camera);
    put_first(l, finished_twin(s, c->camera));
    l->from = l->to;
    l->to = c->camera;
    l->start = start;
    l->finish = start + s->rule.time;
}

bool is_parted_by(const leg *l, const scene *s, const cue *teleport) {
    if (teleport->actor == vehicle) {
        return false;
    }
    bool takes_some = false, leaves_some = false;
    for (int i = 0; i < s->camera_count; ++i) {
        const camera_kind kind = s->cameras[i].kind;
        const subject who = subject_of(s, i);
        const bool is_its_own = who == (teleport->actor == foe);
        const bool is_shared = kind >= one_subject_cameras;
        const bool is_fixed = kind == camera_on_wall || kind == camera_on_track;
        takes_some = takes_some || (l->involves[i] && (is_its_own || is_shared));
        leaves_some = leaves_some || (l->involves[i] && (!is_its_own || is_fixed));
    }
    return takes_some && leaves_some;
}
