#include "describe.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const actor_names[actor_count] = {"hero", "foe", "vehicle"};
static const char *const gait_names[gait_count] = {"stands", "walks", "turns", "falls"};
static const char *const camera_names[camera_kind_count] = {
    "orbit",     "chase",   "first-person", "free-look", "shoulder", "top-down",
    "isometric", "on-wall", "locked-off",   "leading",   "on-track", "sliding",
    "side-on",   "racing",  "on-group",     "lock-on"};
static const char *const cue_names[cue_kind_count] = {
    "order",  "raise", "leave zone",    "create",   "disable live", "destroy live", "retune",
    "cut to", "cut",   "drop outgoing", "teleport", "respawn",      "jump"};

static void print_point(const char *before, triple p) {
    printf("%s(%.2f, %.2f, %.2f)", before, p.right, p.up, p.forward);
}

static void print_camera(const scene *s, int index) {
    static const char *const frames[] = {"", ", reference up", ", reference pose"};
    const camera_plan *c = &s->cameras[index];
    printf("camera %d: %s of the %s, yaw %.1f, pitch %.1f, distance %.2f", index,
           camera_names[c->kind], actor_names[c->subject], c->yaw, c->pitch, c->distance);
    print_point(", offset ", c->offset);
    printf(", fov %.0f, half-lives %.2f and %.2f", c->fov, c->halflife, c->aim_halflife);
    if (c->shake > 0) {
        printf(", shakes %.2f m and %.1f degrees", c->shake, c->shake_angle);
    }
    printf("%s%s%s%s\n", frames[c->frame], c->has_room ? ", confined" : "",
           c->snaps ? ", snaps" : "", c->sleeps ? ", sleeps" : "");
}

static void print_cue(const scene *s, const cue *c) {
    printf("at %.3f s, before step %d: %s", (c->step - 1) / s->step_rate, c->step,
           cue_names[c->kind]);
    if (moves_an_actor(c)) {
        printf(" the %s", actor_names[c->actor]);
        print_point(" by ", c->by.at);
        printf(", turning %.0f", c->by.heading);
    } else if (c->kind != cue_cut) {
        printf(": camera %d", c->camera);
    }
    printf("\n");
}

void print_scene(const scene *s) {
    printf("%s axes; points are (right, up, forward). %g steps a second",
           orb_enum_name(orb_axes_preset_enum(), (int32_t)s->axes), s->step_rate);
    if (s->frame_rate > 0) {
        printf(", fixed, and %g frames", s->frame_rate);
    }
    printf("\nrule: %.2f s, %s, %s, %s, %s\n", s->rule.time,
           orb_enum_name(orb_curve_enum(), (int32_t)s->rule.curve),
           orb_enum_name(orb_blend_shape_enum(), (int32_t)s->rule.shape),
           orb_enum_name(orb_pivot_source_enum(), (int32_t)s->rule.pivot),
           orb_enum_name(orb_rotation_mode_enum(), (int32_t)s->rule.rotation));
    const bool is_there[actor_count] = {true, s->has_foe, s->has_vehicle};
    for (int who = 0; who < actor_count; ++who) {
        const walk *w = &s->walks[who];
        if (is_there[who]) {
            printf("the %s %s", actor_names[who], gait_names[w->gait]);
            print_point(" from ", w->start.at);
            printf(", heading %.0f, speed %.1f, turn %.0f\n", w->start.heading, w->speed,
                   w->turn_rate);
        }
    }
    print_point(s->has_wall ? "wall from " : "room from ", (s->has_wall ? s->wall : s->room).low);
    print_point(" to ", (s->has_wall ? s->wall : s->room).high);
    printf("\n");
    for (int i = 0; i < s->camera_count; ++i) {
        print_camera(s, i);
    }
    for (int i = 0; i < s->cue_count; ++i) {
        print_cue(s, &s->cues[i]);
    }
}

void print_trace(const recording *film, const verdict *v) {
    static const char *const routes[] = {"-", "rest", "arc", "spot", "between"};
    printf("The view before shake, from the pivot; each measure is followed by its bounds.\n"
           " time live   right      up forward heading pitch roll | distance | size | off middle "
           "| move | turn | route, stray | pull, lean | events, faults\n");
    for (int i = 1; i < film->count; ++i) {
        const allowance *a = &v->allowed[i];
        const eye *e = &film->pictures[i].calm, *before = &film->pictures[i - 1].calm;
        const double time = film->moments[i].time, dt = time - film->moments[i - 1].time;
        const triple at = minus(e->at, a->pivots[0]);
        printf("%6.3f %d %8.2f %7.2f %7.2f %7.1f %5.1f %4.1f", time, a->live, at.right, at.up,
               at.forward, heading_of(e), pitch_of(e), roll_of(e));
        printf(" | %5.2f %.1f..%.1f", length_of(at), a->nearest, a->farthest);
        printf(" | %5.2f %.2f..%.2f", half_height_at(e, a->pivots[0]), a->least_size, a->most_size);
        printf(" | %4.2f %.0f", off_middle(e, a->framed), a->off_middle);
        printf(" | %5.2f %.2f", gap(at, minus(before->at, a->pivots[1])),
               (a->speed.move + a->own.move) * dt);
        printf(" | %5.2f %.1f", turn_between(before, e), (a->speed.turn + a->own.turn) * dt);
        printf(" | %s %.3f %.3f", routes[a->route], gap(e->at, a->place), a->stray);
        printf(" | %.2f %.0f | %" PRIu32, a->wall.pull, a->wall.lean, film->pictures[i].events);
        for (int kind = 0; kind < fault_kind_count; ++kind) {
            if (v->faults[kind].size > 0 && v->faults[kind].time == time) {
                printf(" <- %s", fault_infos[kind].name);
            }
        }
        printf("\n");
    }
}

void print_verdict(const verdict *v) {
    for (int kind = 0; kind < fault_kind_count; ++kind) {
        const fault_info *info = &fault_infos[kind];
        if (v->faults[kind].size > 0) {
            printf("%s%s at %.3f s: the view %s (%.3g %s)\n",
                   is_gross(v, (fault_kind)kind) ? "gross " : "", info->name, v->faults[kind].time,
                   info->meaning, v->faults[kind].size, info->unit);
        }
    }
}

// ---- Tallies ----

typedef enum trait {
    trait_plain,
    trait_interrupted,
    trait_fixed_steps,
    trait_two_subjects,
    trait_wall,
    trait_room,
    trait_vehicle,
    trait_reference,
    trait_shake,
    trait_sleep,
    trait_count
} trait;

static const char *const trait_names[trait_count] = {
    "one plain blend", "interrupted", "fixed steps", "two subjects", "wall", "room",
    "vehicle",         "reference",   "shake",       "sleep"};

enum {
    first_cue = trait_count,
    first_camera = first_cue + cue_kind_count,
    feature_count = first_camera + camera_kind_count
};

static const char *feature_name(int feature) {
    return feature < first_cue      ? trait_names[feature]
           : feature < first_camera ? cue_names[feature - first_cue]
                                    : camera_names[feature - first_camera];
}

static void find_features(const scene *s, bool has[feature_count]) {
    has[trait_fixed_steps] = s->frame_rate > 0;
    has[trait_two_subjects] = s->has_foe;
    has[trait_wall] = s->has_wall;
    has[trait_vehicle] = s->has_vehicle;
    has[trait_shake] = has_shake(s);
    has[trait_room] = true;
    for (const camera_plan *c = s->cameras; c < s->cameras + s->camera_count; ++c) {
        has[first_camera + c->kind] = true;
        has[trait_room] &= c->has_room;
        has[trait_reference] |= c->frame != frame_of_world;
        has[trait_sleep] |= c->sleeps;
    }
    double free_from = 0;
    for (const cue *c = s->cues; c < s->cues + s->cue_count; ++c) {
        has[first_cue + c->kind] = true;
        if (c->kind < blending_cues) {
            has[trait_interrupted] |= c->step < free_from;
            free_from = c->step + s->rule.time * s->step_rate;
        }
    }
    has[trait_plain] = s->cue_count == 1 && s->cues[0].kind <= cue_create && !s->has_wall &&
                       !has[trait_fixed_steps];
}

static void add_to_row(tally_row *row, uint64_t seed, bool is_faulty, bool is_bad) {
    if (is_faulty && row->faulty < seeds_kept) {
        row->seeds[row->faulty] = seed;
    }
    ++row->scenes;
    row->faulty += is_faulty;
    row->gross += is_bad;
}

void add_to_tally(tally *t, uint64_t seed, const scene *s, const verdict *v) {
    const bool is_faulty = has_fault(v), is_bad = has_gross_fault(v);
    add_to_row(&t->all, seed, is_faulty, is_bad);
    for (int kind = 0; kind < fault_kind_count; ++kind) {
        tally_row *row = &t->kinds[kind];
        const double size = v->faults[kind].size;
        add_to_row(row, seed, size > 0, is_gross(v, (fault_kind)kind));
        row->worst_seed = size > row->worst ? seed : row->worst_seed;
        row->worst = fmax(row->worst, size);
    }
    bool has[feature_count] = {false};
    find_features(s, has);
    for (int i = 0; i < feature_count; ++i) {
        if (has[i]) {
            add_to_row(&t->features[i], seed, is_faulty, is_bad);
        }
    }
}

static void print_row(const char *name, const tally_row *row) {
    printf("  %-16s %7d %7d %7d  ", name, row->scenes, row->faulty, row->gross);
    for (int i = 0; i < row->faulty && i < seeds_kept; ++i) {
        printf(" %" PRIu64, row->seeds[i]);
    }
}

void print_tally(const tally *t) {
    printf("  %-16s %7s %7s %7s   %s\n", "", "scenes", "faulty", "gross", "first seeds");
    print_row("all", &t->all);
    printf("\n");
    if (t->all.faulty == 0) {
        return;
    }
    printf("By kind of fault:\n");
    for (int kind = 0; kind < fault_kind_count; ++kind) {
        const tally_row *row = &t->kinds[kind];
        if (row->faulty > 0) {
            print_row(fault_infos[kind].name, row);
            printf("; worst %" PRIu64 ", by %.3g %s\n", row->worst_seed, row->worst,
                   fault_infos[kind].unit);
        }
    }
    printf("By what the scene has:\n");
    for (int i = 0; i < feature_count; ++i) {
        if (t->features[i].faulty > 0) {
            print_row(feature_name(i), &t->features[i]);
            printf("\n");
        }
    }
}
