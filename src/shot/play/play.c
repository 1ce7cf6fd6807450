// Playback. A shot steps its whole world, as a game would. It steps to each frame, and stops on the
// way at each entry of the sequence (a "cue") and each key that jumps.
#include "shot/shot.h"

#include "math/memory.h"

#include <stdlib.h>
#include <string.h>

// ---- The sequence ----

static bool cue_is_due(const orb_shot *shot, double time) {
    return shot->next_cue < shot->cue_count && shot->cues[shot->next_cue].time <= time_reach(time);
}

// The entry's own fields override those of the rule that the change would otherwise use.
static orb_rule rule_of_cue(const orb_world *world, orb_node from, const orb_cue *cue) {
    orb_rule rule = orb_rule_defaults();
    orb_world_find_rule(world, from, cue->camera, &rule);
    const orb_table *table = orb_rule_table();
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        if (cue->given >> i & 1U) {
            memcpy(orb_field_at(field, &rule, 0), orb_field_at(field, &cue->rule, 0),
                   orb_field_size(field));
        }
    }
    return rule;
}

static orb_node live_camera(const orb_world *world, uint32_t channel) {
    orb_channel_output shown = {0};
    orb_world_get_output(world, channel, &shown);
    return shown.live;
}

// An entry is never seen if the next one cuts away from it by `end`, and neither inherits. Leaving
// such entries out keeps the steps in a frame few, however many cuts it has.
static bool cue_is_unseen(const orb_shot *shot, uint32_t index, orb_node from, double end) {
    const orb_world *world = shot->world;
    const orb_cue *cue = &shot->cues[index];
    const orb_cue *next = cue + 1;
    if (index + 1 == shot->cue_count || next->time > time_reach(end) ||
        camera_channel(world, next->camera) != camera_channel(world, cue->camera)) {
        return false;
    }
    const orb_rule away = rule_of_cue(world, cue->camera, next);
    return away.time == 0 && !away.inherit && !rule_of_cue(world, from, cue).inherit;
}

// Skips to the next entry that is seen. It also skips destroyed cameras, as a save does.
static void skip_unseen_cues(orb_shot *shot, double end) {
    for (orb_node from = {0}; shot->next_cue < shot->cue_count; ++shot->next_cue) {
        const orb_node camera = shot->cues[shot->next_cue].camera;
        const uint32_t channel = camera_channel(shot->world, camera);
        if (channel == ORB_MAX_CHANNELS) {
            continue;
        }
        from = is_null_node(from) ? live_camera(shot->world, channel) : from;
        if (!cue_is_unseen(shot, shot->next_cue, from, end)) {
            return;
        }
        from = camera;
        shot->next_cue_cuts = true;
    }
}

static bool give_orders(orb_shot *shot, double time) {
    bool any = false;
    for (; cue_is_due(shot, time); ++shot->next_cue) {
        const orb_cue *cue = &shot->cues[shot->next_cue];
        const uint32_t channel = camera_channel(shot->world, cue->camera);
        if (channel != ORB_MAX_CHANNELS) {
            const orb_rule rule = rule_of_cue(shot->world, live_camera(shot->world, channel), cue);
            orb_world_order(shot->world, channel, cue->camera, cue->given ? &rule : NULL);
            any = true;
        }
        if (shot->next_cue_cuts) {
            orb_world_cut(shot->world, channel);
            shot->next_cue_cuts = false;
        }
    }
    return any;
}

// ---- The clock ----

static bool apply_keys(orb_shot *shot, double time, orb_key_phase phase) {
    const orb_key_tracks all = {shot->tracks,
                                shot->tracks ? shot->tracks + shot->track_count : NULL};
    return orb_keys_apply(shot, all, time, phase);
}

// Cues and jumps at `time` itself take a second step, with a dt of 0. A shot's clock is game time,
// so at a time scale of 0 only `paused_for` says how much real time passes.
static void play_to(orb_shot *shot, double time, float paused_for) {
    const double scale = (double)orb_world_time_scale(shot->world);
    const double span = time - shot->time;
    const double real = scale > 0 ? span / scale : span + (double)paused_for;
    apply_keys(shot, time, orb_keys_glide);
    orb_world_step_on(shot->world, (float)span, (float)double_min(real, (double)FLT_MAX));
    shot->time = time;
    apply_keys(shot, time, orb_keys_unlink);
    const bool jumped = apply_keys(shot, time, orb_keys_jump);
    if (give_orders(shot, time) || jumped) {
        orb_world_step_jump(shot->world);
    }
}

// Keys whose node was destroyed are skipped: a saved copy would not stop for them either.
static double next_stop(orb_shot *shot, double end) {
    const orb_key_jump *jumps = shot->jumps;
    while (shot->next_jump < shot->jump_count &&
           (jumps[shot->next_jump].time <= time_reach(shot->time) ||
            orb_keys_are_orphaned(shot->world, &shot->tracks[jumps[shot->next_jump].track]))) {
        ++shot->next_jump;
    }
    skip_unseen_cues(shot, end);
    const double key = shot->next_jump < shot->jump_count ? jumps[shot->next_jump].time : DBL_MAX;
    return cue_is_due(shot, key) ? shot->cues[shot->next_cue].time : key;
}

static orb_status advance_shot(orb_shot *shot, double time, float paused_for) {
    if (!(fabs(time) <= (double)FLT_MAX)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (time_reach(time) < shot->time) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    const orb_status status = orb_world_begin_frame(shot->world, 0);
    if (status != ORB_OK) {
        return status;
    }
    time = double_max(time, shot->time);
    orb_world_spend_turns(shot->world, 1);
    for (double next; time_reach(next = next_stop(shot, time)) < time;) {
        play_to(shot, next, 0);
    }
    play_to(shot, time, paused_for);
    return ORB_OK;
}

orb_status orb_shot_advance_to(orb_shot *shot, double time) { return advance_shot(shot, time, 0); }

orb_status orb_shot_step(orb_shot *shot, float dt) {
    const orb_status status = check_dt(dt);
    const double span = (double)dt * (double)orb_world_time_scale(shot->world);
    return status == ORB_OK ? advance_shot(shot, shot->time + span, dt) : status;
}

// ---- Starting ----

double orb_shot_last_event(const orb_shot *shot) {
    double last = shot->cue_count ? shot->cues[shot->cue_count - 1].time : 0;
    for (uint32_t i = 0; i < shot->track_count; ++i) {
        last = double_max(last, shot->tracks[i].keys[shot->tracks[i].count - 1].time);
    }
    return last;
}

static orb_status list_jumps_of_track(orb_shot *shot, uint32_t index) {
    for (orb_key_track track = shot->tracks[index]; track.passed < track.count;) {
        const double time = track.keys[track.passed].time;
        if (orb_key_track_jumps(&track, time)) {
            orb_key_jump *jumps = orb_grow(&shot->allocator, shot->jumps, &shot->jump_capacity,
                                           shot->jump_count + 1, sizeof *jumps);
            if (!jumps) {
                return ORB_ERROR_OUT_OF_MEMORY;
            }
            shot->jumps = jumps;
            jumps[shot->jump_count++] = (orb_key_jump){time, index};
        }
        orb_key_track_pass(&track, time);
    }
    return ORB_OK;
}

static int compare_jumps(const void *left, const void *right) {
    const orb_key_jump *a = left;
    const orb_key_jump *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

orb_status orb_shot_start(orb_shot *shot, bool resumes) {
    for (uint32_t i = 0; i < shot->track_count; ++i) {
        const orb_status status = list_jumps_of_track(shot, i);
        if (status != ORB_OK) {
            return status;
        }
    }
    if (shot->jump_count != 0) {
        qsort(shot->jumps, shot->jump_count, sizeof *shot->jumps, compare_jumps);
    }
    if (resumes) {
        while (cue_is_due(shot, shot->time)) {
            ++shot->next_cue;
        }
        return ORB_OK;
    }
    orb_keys_face_ahead(shot);
    give_orders(shot, shot->time);
    return orb_world_step(shot->world, 0);
}
