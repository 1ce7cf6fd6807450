// Playback: the steps that take a shot from one time to another.
#include "shot/shot.h"

#include "math/memory.h"

#include <stdlib.h>
#include <string.h>

// ---- The sequence ----

static bool cue_is_due(const orb_shot *shot, double time) {
    return shot->next_cue < shot->cue_count && shot->cues[shot->next_cue].time <= time_reach(time);
}

// The entry's own fields are laid over the rule that the change would have had.
static void give_order(orb_world *world, const orb_cue *cue) {
    const uint32_t channel = camera_channel(world, cue->camera);
    if (channel == ORB_MAX_CHANNELS) {
        return;
    }
    orb_channel_output shown;
    orb_rule rule;
    orb_world_get_output(world, channel, &shown);
    orb_world_find_rule(world, shown.live, cue->camera, &rule);
    const orb_table *table = orb_rule_table();
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        if (cue->given >> i & 1U) {
            memcpy(orb_field_at(field, &rule, 0), orb_field_at(field, &cue->rule, 0),
                   orb_field_size(field));
        }
    }
    orb_world_order(world, channel, cue->camera, cue->given ? &rule : NULL);
}

static bool give_orders(orb_shot *shot, double time) {
    bool any = false;
    while (cue_is_due(shot, time)) {
        any = any || orb_node_exists(shot->world, shot->cues[shot->next_cue].camera);
        give_order(shot->world, &shot->cues[shot->next_cue++]);
    }
    return any;
}

// ---- A stop on the way ----

// A time that playback steps to, and the moments from the shot's next up to `end` that it passes.
typedef struct stop {
    orb_shot *shot;
    double time;
    size_t end;
    bool whole;
} stop;

static bool moment_is_over(const orb_shot *shot, const orb_moment *moment) {
    const orb_key_track *track = &shot->tracks[moment->track];
    return track->passed == track->count || track->keys[track->passed].time > moment->time ||
           orb_keys_are_orphaned(shot->world, track);
}

static bool changes_target(const orb_key_track *track, double time) {
    return track->is_target && orb_key_track_jumps(track, time);
}

static void take_moments_until(stop *here, double time) {
    const orb_shot *shot = here->shot;
    while (here->end < shot->moment_count && shot->moments[here->end].time <= time) {
        ++here->end;
    }
}

// Lists the nodes that have keys at the stop. Start with the shot's next moment and the null node.
//
// A key that is a rounding error later gets a stop of its own, so that one node's keys cannot shift
// another's. But a whole step takes it along, and targets change together so that nodes can swap.
static bool next_keyed_node(const stop *here, size_t *cursor, orb_node *node) {
    const orb_shot *shot = here->shot;
    while (*cursor < here->end) {
        const orb_moment *moment = &shot->moments[(*cursor)++];
        const orb_key_track *track = &shot->tracks[moment->track];
        if (track->node.index != node->index && !moment_is_over(shot, moment) &&
            (here->whole || moment->time <= here->time || changes_target(track, here->time))) {
            *node = track->node;
            return true;
        }
    }
    return false;
}

// Tells the world what the node's keys are about to do.
static void announce_keys(stop *here, orb_node node) {
    orb_world *world = here->shot->world;
    const orb_key_tracks tracks = shot_tracks(here->shot, node.index);
    for (const orb_key_track *track = tracks.first; track != tracks.end; ++track) {
        const bool jumps =
            orb_key_track_jumps(track, here->time) && !orb_keys_are_orphaned(world, track);
        orb_frame_need(world, node, jumps ? orb_need_jump : orb_need_step);
        if (jumps && track->is_target) {
            orb_key_track after = *track;
            orb_key_track_pass(&after, here->time);
            orb_frame_need(world, after.keys[after.passed - 1].value.node, orb_need_pose);
            take_moments_until(here, time_reach(here->time));
        }
    }
}

// Returns whether that changed anything.
static bool apply_keys(const stop *here, orb_key_phase phase) {
    orb_shot *shot = here->shot;
    bool changed = false;
    orb_node node = {0};
    for (size_t cursor = shot->next_moment; next_keyed_node(here, &cursor, &node);) {
        if (orb_keys_apply(shot, shot_tracks(shot, node.index), here->time, phase)) {
            orb_frame_need(shot->world, node,
                           phase == orb_keys_unlink ? orb_need_links : orb_need_jump);
            changed = true;
        }
    }
    return changed;
}

static void play_to(orb_shot *shot, double time, bool ends_frame) {
    stop here = {shot, time, shot->next_moment, ends_frame || cue_is_due(shot, time)};
    take_moments_until(&here, time);
    orb_node node = {0};
    for (size_t cursor = shot->next_moment;
         !here.whole && next_keyed_node(&here, &cursor, &node);) {
        announce_keys(&here, node);
    }
    here.whole = orb_frame_step(shot->world, time, here.whole);
    if (here.whole) {
        take_moments_until(&here, time_reach(time));
    }
    apply_keys(&here, orb_keys_unlink);
    const bool jumped = apply_keys(&here, orb_keys_jump);
    const bool ordered = give_orders(shot, time);
    if (jumped || ordered) {
        orb_frame_step(shot->world, time, ordered);
    }
}

// ---- The clock ----

// Skips keys and entries whose node was destroyed: a saved copy would not stop for them either.
static double next_stop_time(orb_shot *shot) {
    while (shot->next_moment < shot->moment_count &&
           moment_is_over(shot, &shot->moments[shot->next_moment])) {
        ++shot->next_moment;
    }
    while (shot->next_cue < shot->cue_count &&
           !orb_node_exists(shot->world, shot->cues[shot->next_cue].camera)) {
        ++shot->next_cue;
    }
    const double key =
        shot->next_moment < shot->moment_count ? shot->moments[shot->next_moment].time : DBL_MAX;
    return cue_is_due(shot, key) ? shot->cues[shot->next_cue].time : key;
}

double orb_shot_last_event(const orb_shot *shot) {
    return double_max(shot->moment_count ? shot->moments[shot->moment_count - 1].time : 0,
                      shot->cue_count ? shot->cues[shot->cue_count - 1].time : 0);
}

static void glide_node(void *shot, orb_node node, double time) {
    orb_keys_apply(shot, shot_tracks(shot, node.index), time, orb_keys_glide);
}

orb_status orb_shot_advance_to(orb_shot *shot, double time) {
    if (!(fabs(time) <= (double)FLT_MAX)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (time_reach(time) < shot->time) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    time = double_max(time, shot->time);
    orb_frame_begin(shot->world, shot->time, glide_node, shot);
    for (double next; time_reach(next = next_stop_time(shot)) < time;) {
        play_to(shot, next, false);
    }
    play_to(shot, time, true);
    shot->time = time;
    return ORB_OK;
}

orb_status orb_shot_step(orb_shot *shot, float dt) {
    const orb_status status = check_dt(dt);
    return status == ORB_OK ? orb_shot_advance_to(shot, shot->time + (double)dt) : status;
}

static int compare_moments(const void *left, const void *right) {
    const orb_moment *a = left;
    const orb_moment *b = right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->track > b->track) - (a->track < b->track);
}

orb_status orb_shot_start(orb_shot *shot, bool resumes) {
    for (uint32_t i = 0; i < shot->track_count; ++i) {
        shot->moment_count += shot->tracks[i].count;
    }
    shot->moments = orb_allocate(&shot->allocator, shot->moment_count, sizeof *shot->moments);
    if (!shot->moments) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    orb_moment *moment = shot->moments;
    for (uint32_t i = 0; i < shot->track_count; ++i) {
        for (uint32_t key = 0; key < shot->tracks[i].count; ++key) {
            *moment++ = (orb_moment){shot->tracks[i].keys[key].time, i};
        }
    }
    qsort(shot->moments, shot->moment_count, sizeof *shot->moments, compare_moments);
    if (resumes) {
        while (cue_is_due(shot, shot->time)) {
            ++shot->next_cue;
        }
        return ORB_OK;
    }
    give_orders(shot, shot->time);
    return orb_world_step(shot->world, 0);
}
