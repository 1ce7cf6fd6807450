// What collision's files share, and what the world needs of it.
//
// The "arm" is the line from the subject to where the camera would be with no walls. The camera's
// "share" is how far out along the arm it stands, and "room" is how much of the arm is clear, both
// from 0 to 1. A "lean" swings the arm aside or up, and a "duck" is a lean downward.
#ifndef ORB_RIGS_COLLISION_H
#define ORB_RIGS_COLLISION_H

#include "rigs/rig.h"

#include <orbital/collision.h>

// ---- collision.c ----

// Every running value of an orb_collision.
const orb_table *orb_collision_state_table(void);
// The distance from the eye to the furthest corner of its near plane. An orthographic picture's
// size does not count.
float orb_lens_room(const orb_lens *lens);
// The largest leans, sideways and vertically, that keep a centred subject in the picture.
orb_vec2 orb_lens_widest_lean(const orb_lens *lens);

// ---- collision_step.c ----

// One step's problem, with the settings that apply to it.
typedef struct orb_collision_line {
    orb_vec3 start, eye;
    orb_vec3 pivot;       // the shoulder is measured from here
    orb_vec3 refuge;      // where to start instead, if `start` is inside something
    orb_vec3 forward, up; // unit vectors: the camera's forward, and the scene's up
    float radius, halflife, lean;
    float lean_up;     // the furthest it leans up or down, which is no more than `lean`
    float along_sight; // 0 pulls the camera in toward `start`, and 1 along `forward`
    float strength;    // 0 ignores obstacles, and 1 avoids them fully
} orb_collision_line;

typedef struct orb_collision_result {
    orb_vec3 position;
    orb_vec3 straight; // where it would be with no lean to either side
    orb_vec3 tuck;     // how far a wall at the shoulder has moved the line of sight
    bool jumped;       // it moved over a radius more than easing could, or cut a corner
    bool is_blocked;   // something is on the arm, before any lean
} orb_collision_result;

// Steps the solver. The settings come from `line`, not from the rig.
orb_status orb_collision_solve(orb_collision *rig, orb_collision_line line,
                               const orb_caster *caster, float dt, orb_collision_result *result);
// Moves the solver's state along with the scene, as in a vehicle's cabin.
void orb_collision_carry(orb_collision *rig, const orb_teleport *motion);

// ---- collision_arm.c ----

// The arm, and the scene that it is cast against. A lean is two angles from the arm: `x` about up,
// and `y` toward up.
typedef struct orb_arm {
    orb_vec3 start, direction, up;
    orb_vec3 level; // the direction's level part, as a unit vector
    float length, elevation;
    float stiffness; // a vertical lean counts as this many times its angle against the limit

    const orb_caster *caster; // null for an empty scene
    float radius;
    bool casts_rays; // no sphere fits at its start, or the caster has none
    uint32_t casts, bad_casts;
} orb_arm;

enum { orb_most_casts = 16 };

static inline bool orb_arm_can_cast(const orb_arm *arm, uint32_t count) {
    return arm->casts + count <= orb_most_casts;
}

// An arm with no position yet: call orb_arm_lay next. `caster` may be null.
orb_arm orb_arm_in_scene(const orb_caster *caster, float radius, orb_vec3 up);
void orb_arm_lay(orb_arm *arm, orb_vec3 start, orb_vec3 eye);
orb_vec3 orb_arm_direction(const orb_arm *arm, orb_vec2 lean);
orb_vec2 orb_arm_lean_toward(const orb_arm *arm, orb_vec3 direction);
// The caster's answer, from 0 to 1. NaN or a negative answer counts as a bad cast, and gives 1.
float orb_arm_cast(orb_arm *arm, orb_vec3 from, orb_vec3 to, float radius);
// The share of its length that is clear, from that start and at that lean.
float orb_arm_room(orb_arm *arm, orb_vec3 start, orb_vec2 lean);
// Lays the arm along the line, and returns its room. If the line's start is too close to a wall,
// the arm starts from a clear point nearby. `clear_place` is probably clear, such as the last
// start.
float orb_arm_find_room(orb_arm *arm, const orb_collision_line *line, orb_vec3 clear_place);
// The share of the way from the pivot to the shoulder that a wall takes away.
float orb_arm_tuck(orb_arm *arm, orb_vec3 pivot, orb_vec3 shoulder);

// ---- collision_forecast.c ----

// Where the camera should be heading.
typedef struct orb_collision_plan {
    float share; // of the arm's length
    float duck;  // the angle by which to lower the arm
} orb_collision_plan;

// Updates the estimates of the subject's velocity and the orbit's rate of turn.
void orb_collision_watch(orb_collision *rig, const orb_arm *arm, float dt);
// `room` is the arm's now, with no lean.
orb_collision_plan orb_collision_plan_ahead(const orb_collision *rig, orb_arm *arm, float room,
                                            float most_lean);

#endif
