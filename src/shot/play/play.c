// Playback: the steps that take a shot from one time to another.
#include "shot/shot.h"

#include "math/memory.h"

#include <stdlib.h>
#include <string.h>

// In a world this small, finding the nodes that a key concerns costs more than running them all.
enum { few_nodes = 16 };

// One call of orb_shot_advance_to.
typedef struct playback {
    orb_shot *shot;
    orb_world *world;
    uint32_t events[ORB_MAX_CHANNELS];
    bool surveyed, may_split; // since the last whole step
    bool some_run_ahead;
} playback;

static orb_key_tracks all_tracks(const orb_shot *shot) {
    return (orb_key_tracks){shot->tracks, shot->tracks ? shot->tracks + shot->track_count : NULL};
}

// ---- The sequence ----

static bool cue_is_due(const orb_shot *shot, double time) {
    return shot->next_cue < shot->cue_count && shot->cues[shot->next_cue].time <= time_reach(time);
}

// The entry's own fields are laid over the rule that the change would have had.
static void give_order(orb_world *world, const orb_cue *cue) {
    const orb_node_record *node = world_node(world, cue->camera);
    if (!node || !node->camera) {
        return;
    }
    const orb_director *director = &world->channels[camera_channel(node)]->director;
    orb_rule rule = orb_director_find_rule(director, director->live, (int32_t)cue->camera.index);
    const orb_table *table = orb_rule_table();
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        if (cue->given >> i & 1U) {
            memcpy(orb_field_at(field, &rule, 0), orb_field_at(field, &cue->rule, 0),
                   orb_field_size(field));
        }
    }
    orb_world_order(world, camera_channel(node), cue->camera, cue->given ? &rule : NULL);
}

static bool give_orders(orb_shot *shot, double time) {
    bool any = false;
    while (cue_is_due(shot, time)) {
        any = any || world_node(shot->world, shot->cues[shot->next_cue].camera);
        give_order(shot->world, &shot->cues[shot->next_cue++]);
    }
    return any;
}

// ---- Whole steps ----

static void watch_for_jump(orb_shot *shot, uint32_t node) {
    if (node != 0 && node == shot->watched && shot->world->nodes[node].jumped) {
        shot->watched_jumped = true;
    }
}

static void step_node_to(playback *play, uint32_t node, double time) {
    double *stepped_to = &play->shot->subset.nodes[node].stepped_to;
    orb_node_step(play->world, node, (float)(time - double_max(*stepped_to, play->shot->time)));
    *stepped_to = time;
    watch_for_jump(play->shot, node);
}

static void step_world_to(playback *play, double time) {
    orb_world *world = play->world;
    const float dt = (float)(time - play->shot->time);
    if (play->some_run_ahead) {
        // Each node has a `dt` of its own.
        for (uint32_t i = 0; i < world->order_count; ++i) {
            step_node_to(play, world->order[i], time);
        }
        orb_world_finish_step(world, dt);
    } else {
        orb_world_step(world, dt);
        watch_for_jump(play->shot, play->shot->watched);
    }
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        play->events[i] |= world->channels[i] ? world->channels[i]->events : 0;
    }
    play->shot->time = time;
    play->surveyed = play->some_run_ahead = false;
}

// By more than starting a blend may move it through rounding.
static bool view_jumped(const orb_view *before, const orb_view *after) {
    const float least = 1e-3F;
    const float rounding = 64 * FLT_EPSILON;
    const orb_vec3 position = before->pose.position;
    const float range = before->pivot.valid ? vec3_distance(position, before->pivot.point) : 0;
    return vec3_distance(position, after->pose.position) >
               least * range + rounding * vec3_largest_magnitude(position) ||
           orb_quat_angle_between(before->pose.rotation, after->pose.rotation) > least ||
           fabsf(after->lens.fov - before->lens.fov) > least * before->lens.fov;
}

// A key that makes the picture jump is a cut, though no director made it.
static void notice_cuts(playback *play) {
    for (uint32_t i = 0; i < play->world->channel_end; ++i) {
        const orb_channel *channel = play->world->channels[i];
        if (channel && !(channel->output.events & ORB_EVENT_BLEND_BEGAN) &&
            view_jumped(&channel->previous, &channel->output.view)) {
            play->events[i] |= ORB_EVENT_CUT;
        }
    }
}

static void play_whole(playback *play, double time, bool has_keys) {
    orb_shot *shot = play->shot;
    const orb_key_tracks tracks = all_tracks(shot);
    if (time > shot->time) {
        orb_keys_apply(shot, tracks, time, orb_keys_glide);
    }
    step_world_to(play, time);
    bool jumped = false;
    if (has_keys) {
        orb_keys_apply(shot, tracks, time, orb_keys_unlink);
        jumped = orb_keys_apply(shot, tracks, time, orb_keys_jump);
    }
    if (give_orders(shot, time) || jumped) {
        step_world_to(play, time);
        notice_cuts(play);
    }
}

// ---- Steps of some nodes ----

// A teleport or a change of camera that the caller has asked for must reach every node at once.
static bool nothing_is_pending(orb_world *world) {
    for (uint32_t i = 1; i < world->node_end; ++i) {
        if (world->nodes[i].alive && world->nodes[i].teleported) {
            return false;
        }
    }
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        orb_channel *channel = world->channels[i];
        if (channel) {
            channel->inheriting = false;
            if (orb_director_next_change(&channel->director, &(orb_camera_change){0})) {
                return false;
            }
        }
    }
    return true;
}

static bool may_split(playback *play) {
    orb_subset *subset = &play->shot->subset;
    if (!play->surveyed) {
        play->surveyed = true;
        play->may_split = orb_subset_fits(subset, play->world) && nothing_is_pending(play->world);
        if (play->may_split) {
            orb_subset_survey(subset, play->world);
        }
    }
    return play->may_split && play->world->order_count > few_nodes;
}

// Finds the nodes that the keys from `first` on concern. False if a whole step is needed: for a
// new link, for a jump that a director should see when it happens, or to run most of them anyway.
static bool find_subset(playback *play, size_t first, double time, bool *jumps) {
    orb_shot *shot = play->shot;
    orb_subset *subset = &shot->subset;
    orb_subset_clear(subset);
    for (size_t i = first; i < shot->next_moment; ++i) {
        const orb_key_track *track = &shot->tracks[shot->moments[i].track];
        if (orb_keys_have_lapsed(play->world, track)) {
            continue;
        }
        if (orb_key_track_jumps(track, time)) {
            *jumps = true;
            if (track->is_target) {
                return false;
            }
        }
        orb_subset_add(subset, track->node.index);
    }
    orb_subset_close(subset);
    for (uint32_t i = 0; *jumps && i < subset->affected_count; ++i) {
        const orb_node_record *node = &play->world->nodes[subset->affected[i]];
        if (node->camera || node->is_output) {
            return false;
        }
    }
    return subset->count <= play->world->order_count / 2;
}

static void play_subset(playback *play, size_t first, double time, bool jumps) {
    orb_shot *shot = play->shot;
    const orb_subset *subset = &shot->subset;
    for (uint32_t i = 0; i < subset->count; ++i) {
        orb_keys_apply(shot, shot_tracks(shot, subset->order[i]), time, orb_keys_glide);
        step_node_to(play, subset->order[i], time);
        play->some_run_ahead = true;
    }
    for (size_t i = first; i < shot->next_moment; ++i) {
        const orb_key_track *track = &shot->tracks[shot->moments[i].track];
        const uint32_t node = track->node.index;
        if (track->passed == track->count || track->keys[track->passed].time > time_reach(time)) {
            continue; // with another key of the same node
        }
        if (subset->nodes[node].listed != subset->serial) {
            orb_keys_apply(shot, shot_tracks(shot, node), time, orb_keys_glide);
        }
        orb_keys_apply(shot, shot_tracks(shot, node), time, orb_keys_jump);
    }
    for (uint32_t i = 0; jumps && i < subset->count; ++i) {
        step_node_to(play, subset->order[i], time);
    }
}

// ---- The clock ----

// What has lapsed earns no step, since a saved copy would not have it.
static double next_event(orb_shot *shot) {
    while (
        shot->next_moment < shot->moment_count &&
        orb_keys_have_lapsed(shot->world, &shot->tracks[shot->moments[shot->next_moment].track])) {
        ++shot->next_moment;
    }
    while (shot->next_cue < shot->cue_count &&
           !world_node(shot->world, shot->cues[shot->next_cue].camera)) {
        ++shot->next_cue;
    }
    return double_min(shot->next_moment < shot->moment_count ? shot->moments[shot->next_moment].time
                                                             : DBL_MAX,
                      shot->next_cue < shot->cue_count ? shot->cues[shot->next_cue].time : DBL_MAX);
}

double orb_shot_last_event(const orb_shot *shot) {
    return double_max(shot->moment_count ? shot->moments[shot->moment_count - 1].time : 0,
                      shot->cue_count ? shot->cues[shot->cue_count - 1].time : 0);
}

// Returns the first of those passed.
static size_t pass_moments(orb_shot *shot, double time) {
    const size_t first = shot->next_moment;
    while (shot->next_moment < shot->moment_count &&
           shot->moments[shot->next_moment].time <= time_reach(time)) {
        ++shot->next_moment;
    }
    return first;
}

orb_status orb_shot_advance_to(orb_shot *shot, double time) {
    if (!(fabs(time) <= (double)FLT_MAX)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (time_reach(time) < shot->time) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    time = double_max(time, shot->time);
    playback play = {shot, shot->world};
    while (time_reach(next_event(shot)) < time) {
        const double event = next_event(shot);
        const size_t first = pass_moments(shot, event);
        bool jumps = false;
        if (!cue_is_due(shot, event) && may_split(&play) &&
            find_subset(&play, first, event, &jumps)) {
            play_subset(&play, first, event, jumps);
        } else {
            play_whole(&play, event, first != shot->next_moment);
        }
    }
    const size_t first = pass_moments(shot, time);
    play_whole(&play, time, first != shot->next_moment);
    for (uint32_t i = 0; i < shot->world->channel_end; ++i) {
        if (shot->world->channels[i]) {
            shot->world->channels[i]->events = play.events[i];
        }
    }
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
    pass_moments(shot, shot->time);
    if (resumes) {
        while (cue_is_due(shot, shot->time)) {
            ++shot->next_cue;
        }
        return ORB_OK;
    }
    give_orders(shot, shot->time);
    return orb_world_step(shot->world, 0);
}
