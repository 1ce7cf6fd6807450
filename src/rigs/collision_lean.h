// Leans, and the search for one that clears a wall.
#ifndef ORB_RIGS_COLLISION_LEAN_H
#define ORB_RIGS_COLLISION_LEAN_H

#include "rigs/collision.h"

static const float hurried_speed_in = 3.75F; // arm lengths a second
static const float usual_lean_rate = 166 * ORB_PI / 180;
// Within this of its goal, in shares of the arm or in radians, a value snaps to it.
static const float snapping_gap = 2e-5F;

static inline float lean_between(orb_vec2 a, orb_vec2 b) {
    return orb_vec3_length((orb_vec3){b.x - a.x, b.y - a.y, 0});
}
static inline float lean_size(orb_vec2 lean) { return lean_between((orb_vec2){0, 0}, lean); }

// From `from` toward `to`, by no more than `most`.
static inline orb_vec2 lean_toward(orb_vec2 from, orb_vec2 to, float most) {
    const float apart = lean_between(from, to);
    return apart > most ? vec2_lerp(from, to, most / apart) : to;
}

// Its size as it counts against the limit.
static inline float lean_used(const orb_arm *arm, orb_vec2 lean) {
    return lean_size((orb_vec2){lean.x, lean.y * arm->stiffness});
}

static inline orb_vec2 lean_within(const orb_arm *arm, orb_vec2 lean, float most) {
    const float used = lean_used(arm, lean);
    return used > most ? vec2_lerp((orb_vec2){0, 0}, lean, most / used) : lean;
}

static inline orb_vec3 eye_at(const orb_arm *arm, orb_vec2 lean, float share) {
    return vec3_add_scaled(arm->start, orb_arm_direction(arm, lean), share * arm->length);
}

static inline orb_vec3 collision_last_eye(const orb_collision *rig) {
    return vec3_add(rig->last_start, rig->last_offset);
}

// For an arm that is blocked at `room`. `last` is the rig one step ago. Sets a lean of up to
// `most`, and perhaps a smaller share. False if no lean that it tried was clear.
bool orb_lean_off_wall(orb_collision *rig, const orb_collision *last, orb_arm *arm, float room,
                       float most, float dt);
// Extends `room` past an obstacle that only grazes the arm, and does not hide the subject.
float orb_room_past_graze(const orb_collision *rig, orb_arm *arm, float room);
// Moves the camera if the path from its last position crosses something. False if the new path may
// not be clear either.
bool orb_keep_from_crossing(orb_collision *rig, orb_arm *arm, float most);

#endif
