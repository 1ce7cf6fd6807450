/// \file
/// The memory of a director, so that you can own it. Include <orbital/director.h>.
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

typedef struct orb_camera_slot {
    orb_slot_link link;
    double raised_at;
    int32_t priority;
    bool enabled, has_view, view_refused, refreshed, jumped, warped, travels;
    orb_view view;
    orb_pose frame, last_frame;
    uint32_t influence_count;
    struct orb_influence {
        uint32_t source;
        int32_t amount;
    } influences[ORB_MAX_INFLUENCES];
    int32_t earned;
    float min_time;
} orb_camera_slot;

typedef struct orb_anchor {
    int32_t camera;
    orb_vec3 point, marked, velocity, earlier_velocity, drift, up;
    orb_pose pose;
    bool has_mark, has_velocity, has_pose;
} orb_anchor;

typedef struct orb_momentum {
    orb_vec3 velocity, swing, drift;
    float yaw_rate, radial_speed, zoom_rate;
    float least_radius, room;
    float travel_time, turn_time;
    bool polar;
} orb_momentum;

typedef struct orb_running_blend {
    orb_rule rule;
    double elapsed, leg_start;
    orb_view snapshot;
    orb_momentum momentum;
    float closest, heading, way_back, nearness;
    float route[24];
    orb_quat facing;
    orb_vec3 up, swing, tilt;
    uint32_t easings;
    bool running, from_snapshot, has_heading, up_has_momentum;
} orb_running_blend;

typedef struct orb_view_history {
    orb_view earliest, earlier, marked;
    float earlier_span, span, age;
    bool has_mark;
} orb_view_history;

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
    orb_view view;
    orb_view_history history;
    orb_pace pace;
    orb_anchor live_anchor, carrier;
    orb_running_blend blend;
    orb_vec3 up, warp_from;
    orb_pose warp_to;
    uint32_t skipped_views;
    bool has_view, has_frames, live_removed, cuts_next, warped;
    bool waits;
    double live_for;
} orb_director;

ORB_END_DECLS
#endif
