/// \file
/// A director's structs, declared here so that you can allocate them. Include <orbital/director.h>.
#ifndef ORBITAL_DIRECTOR_STORAGE_H
#define ORBITAL_DIRECTOR_STORAGE_H

#include "rule.h"
#include "view.h"

ORB_BEGIN_DECLS

enum { ORB_MAX_INFLUENCES = 8 };

// Private: all that follows. Declare an orb_director and arrays of orb_camera_slot and
// orb_rule_slot, but do not touch their members, nor name the other types.

typedef struct orb_slot_link {
    int32_t first, second;
    uint32_t head, next;
} orb_slot_link;

typedef struct orb_slot_table {
    void *slots;
    uint32_t slot_size, capacity, count;
} orb_slot_table;

typedef struct orb_rule_slot {
    orb_slot_link link;
    orb_rule rule;
} orb_rule_slot;

enum { orb_history_length = 3 };

typedef struct orb_trail {
    orb_pose last, samples[orb_history_length];
    uint32_t sample_count;
    bool has_last;
} orb_trail;

typedef struct orb_camera_slot {
    orb_slot_link link;
    double raised_at;
    int32_t priority, earned;
    uint32_t influence_count;
    struct orb_influence {
        uint32_t source;
        int32_t amount;
    } influences[ORB_MAX_INFLUENCES];
    float min_time;
    orb_view view;
    orb_pose last_pose;
    orb_quat frame;
    float twist;
    orb_trail trail;
    bool enabled, has_view, view_refused, has_frame;
    float switched_at; // when its zone switched, as a fraction of this step, or 0
    bool refreshed, restarted, travels, warped;
} orb_camera_slot;

typedef struct orb_level_view {
    orb_view view;
    orb_vec3 up;
} orb_level_view;

typedef struct orb_view_history {
    orb_level_view samples[orb_history_length];
    float spans[orb_history_length - 1], age;
    uint32_t sample_count;
} orb_view_history;

typedef struct orb_momentum {
    orb_vec3 pivot, place, swing, tilt;
    float yaw, fov, ortho_height;
} orb_momentum;

typedef struct orb_snapshot {
    orb_level_view start;
    orb_momentum momentum;
    float coast_time, across_time, closest;
    orb_pose anchor;
    orb_vec3 anchor_velocity;
    bool follows_live;
} orb_snapshot;

typedef struct orb_path {
    float heading, shaped, parted;
    orb_vec3 tilt, swing, turn;
    float route[24];
    bool started;
} orb_path;

typedef struct orb_running_blend {
    orb_rule rule;
    double elapsed, leg_start;
    float weight, way_back;
    orb_snapshot snapshot;
    orb_path path;
    uint32_t easings;
    bool running, from_snapshot, leg_is_new;
} orb_running_blend;

typedef struct orb_pace {
    orb_vec3 velocity;
    float swing_speed, turn_rate, zoom_rate;
    bool known;
} orb_pace;

typedef struct orb_director {
    orb_axes axes;
    orb_slot_table cameras, rules;
    const orb_slot_table *shared_rules;
    double raises;
    int32_t live, previous, ordered, next_rule_leads_to, parting_rule_leads_to;
    orb_rule next_rule, parting_rule;
    double live_for;
    orb_level_view shown;
    orb_view_history history;
    orb_trail live_trail;
    orb_running_blend blend;
    orb_pace pace;
    orb_pose warp_from, warp_to;
    uint32_t skipped_views;
    bool has_view, live_removed, cuts_next, warped;
} orb_director;

ORB_END_DECLS
#endif
