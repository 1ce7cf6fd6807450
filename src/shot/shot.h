// A shot's private structs and calls.
#ifndef ORB_SHOT_SHOT_H
#define ORB_SHOT_SHOT_H

#include "math/memory.h"
#include "shot/format.h"

#include "export/export.h"
#include "shot/json/json.h"
#include "shot/play/key_track.h"

#include <orbital/shot.h>

// An entry of the sequence.
typedef struct orb_cue {
    double time;
    orb_node camera;
    orb_rule rule;
    uint32_t given; // a bit for each row of the rule's table that the entry sets
} orb_cue;

// A time at which a track's value jumps.
typedef struct orb_key_jump {
    double time;
    uint32_t track;
} orb_key_jump;

// The first keyed change that the world refused during playback. Loading catches nearly all before.
typedef struct orb_refused_key {
    const orb_key_track *track;
    double time;
    orb_status status;
} orb_refused_key;

// In an allocation of their own, since the world's caster points at them.
typedef struct orb_shot_obstacles {
    orb_volume_list scene;
    orb_volume items[];
} orb_shot_obstacles;

static inline size_t obstacles_size(size_t count) {
    return sizeof(orb_shot_obstacles) + count * sizeof(orb_volume);
}

// What is kept of the file, for rewinding.
typedef struct orb_shot_origin {
    orb_json_document document;
    const orb_component_type **types;
    size_t type_count;
} orb_shot_origin;

struct orb_shot {
    orb_allocator allocator;
    orb_shot_origin origin;
    orb_world *world;
    orb_axes axes;
    orb_timing timing;
    double time;

    orb_key_track *tracks; // by node, and within a node by component
    size_t track_capacity;
    uint32_t track_count;
    uint32_t *first_track; // by node index, for the file's nodes and one more
    uint32_t node_end;
    orb_key_jump *jumps; // by time
    size_t jump_capacity, jump_count, next_jump;
    orb_cue *cues;
    uint32_t cue_count, next_cue;
    bool next_cue_cuts; // an unseen entry was skipped, so cut whatever the rule says
    orb_shot_obstacles *obstacles;

    void *scratch; // for any keyed component's settings and lists
    size_t scratch_size;
    orb_refused_key refused;
};

// The tracks of a node are those from `first` up to `end`.
typedef struct orb_key_tracks {
    orb_key_track *first, *end;
} orb_key_tracks;

static inline orb_key_tracks shot_tracks(const orb_shot *shot, uint32_t node) {
    if (!shot || !shot->tracks || node >= shot->node_end) {
        return (orb_key_tracks){0};
    }
    return (orb_key_tracks){shot->tracks + shot->first_track[node],
                            shot->tracks + shot->first_track[node + 1]};
}

// ---- shot.c ----

// Releases all but the origin and the struct itself.
void orb_shot_empty(orb_shot *shot);

// ---- keys.c ----

typedef enum orb_key_phase {
    orb_keys_glide,  // steers values to where they are at `time`, through the coming step
    orb_keys_unlink, // lets go of targets that are about to change, so that two nodes can swap
    orb_keys_jump    // passes the keys at `time`
} orb_key_phase;

// Whether their node or component was destroyed, or the component was moved to another node.
bool orb_keys_are_orphaned(const orb_world *world, const orb_key_track *track);

// Returns whether that changed anything.
bool orb_keys_apply(orb_shot *shot, orb_key_tracks tracks, double time, orb_key_phase phase);

// Turns the nodes whose keys look ahead, for the first frame.
void orb_keys_face_ahead(const orb_shot *shot);

// The bytes of a struct of settings together with the lists that it points to.
size_t orb_settings_size(const orb_table *table, const void *settings);

// ---- regions.c ----

typedef struct orb_regions {
    orb_volume *items;
    orb_vec3 *points; // the corners of those that are polygons
    size_t count, point_count;
} orb_regions;

// Counts the rooms and volumes that its components have, and copies them unless `items` is null.
orb_regions orb_list_regions(const orb_world *world, orb_volume *items, orb_vec3 *points);

// ---- subjects.c ----

// Lists the subjects: the enabled nodes that have bounds, or that have a name and are neither
// cameras, outputs nor groups. Start with the null handle.
bool orb_next_subject(const orb_world *world, orb_node *cursor, orb_clip_subject *subject);

// ---- reframe.c ----

// For a picture narrower than a camera's own, widens its lens just enough not to crop a subject
// that was fully in view. To find out, it plays a copy of the shot at `fps`.
orb_status orb_shot_reframe(orb_shot *shot, uint32_t channel, float aspect, double fps,
                            double duration);

// ---- report.c ----

// After the last frame, gives `def->report` a warning for each problem in playing the shot.
void orb_shot_report(const orb_shot *shot, size_t frames_without_camera, const orb_load_def *def);

// ---- shift.c ----

// Makes a shift of the world move the shot's keys and obstacles too. The world keeps the pointer.
void orb_shot_own_world(orb_shot *shot);

// ---- play.c ----

// Readies a shot whose file has been read. Unless it `resumes`, this runs the first step.
orb_status orb_shot_start(orb_shot *shot, bool resumes);
// The time of the last key or sequence entry.
double orb_shot_last_event(const orb_shot *shot);

#endif
