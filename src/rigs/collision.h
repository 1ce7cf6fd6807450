// What collision's files share, and what the world needs of it.
#ifndef ORB_RIGS_COLLISION_H
#define ORB_RIGS_COLLISION_H

#include "rigs/rig.h"

#include <orbital/collision.h>

// ---- collision.c ----

// Every running value of an orb_collision.
const orb_table *orb_collision_state_table(void);
// From the eye to the furthest corner of its near plane. A flat picture's width does not count.
float orb_lens_room(const orb_lens *lens);
// The largest leans, aside and up, that keep a subject which was in the middle in the picture.
orb_vec2 orb_lens_widest_lean(const orb_lens *lens);

// ---- collision_step.c ----

// One step's problem, with the settings that apply to it.
typedef struct orb_collision_line {
    orb_vec3 start, eye;
    orb_vec3 pivot;       // from which a shoulder is reached
    orb_vec3 refuge;      // where to start instead, if `start` is inside something
    orb_vec3 forward, up; // unit vectors: the camera's forward, and the scene's up
    float radius, halflife, lean;
    float lean_up;     // the furthest it leans up or down, which is no more than `lean`
    float along_sight; // from 0, for a camera that comes in toward `start`, to 1, along `forward`
    float strength;    // from 0, for one that obstacles do not move, to 1
} orb_collision_line;

typedef struct orb_collision_result {
    orb_vec3 position;
    orb_vec3 straight; // where it would be with no lean to either side
    orb_vec3 tuck;     // how far a wall at the shoulder has moved the line of sight
    bool jumped; // it came in at once, by over its radius more than it could ease, or past a corner
    bool is_blocked; // something is in the way of the wished line
} orb_collision_result;

// A step for any line. It does not read the rig's own settings.
orb_status orb_collision_solve(orb_collision *rig, orb_collision_line line,
                               const orb_caster *caster, float dt, orb_collision_result *result);
// The scene has made this motion since the last step, as a vehicle's cabin does.
void orb_collision_carry(orb_collision *rig, const orb_teleport *motion);

// ---- collision_arm.c ----

// The line that the camera wishes for, and the scene about it. A lean is two angles from that line:
// `x` about up, and `y` toward it.
typedef struct orb_arm {
    orb_vec3 start, direction, up;
    orb_vec3 level; // the direction's level part, as a unit vector
    float length, elevation;
    float stiffness; // against a lean up or down, which counts as this many times its angle

    const orb_caster *caster; // null for an empty scene
    float radius;
    bool casts_rays; // no sphere fits at its start, or the caster has none
    uint32_t casts, bad_casts;
} orb_arm;

enum { orb_most_casts = 16 };

static inline bool orb_arm_can_cast(const orb_arm *arm, uint32_t count) {
    return arm->casts + count <= orb_most_casts;
}

// One that has yet to be laid. `caster` may be null.
orb_arm orb_arm_in_scene(const orb_caster *caster, float radius, orb_vec3 up);
void orb_arm_lay(orb_arm *arm, orb_vec3 start, orb_vec3 eye);
orb_vec3 orb_arm_direction(const orb_arm *arm, orb_vec2 lean);
orb_vec2 orb_arm_lean_toward(const orb_arm *arm, orb_vec3 direction);
// The caster's answer, from 0 to 1. Nonsense is counted, and gives 1.
float orb_arm_cast(orb_arm *arm, orb_vec3 from, orb_vec3 to, float radius);
// The share of its length that is clear, from that start and at that lean.
float orb_arm_room(orb_arm *arm, orb_vec3 start, orb_vec2 lean);
// Lays the arm along the line, and gives its room. If the line's start has none, the arm starts
// from a point nearby that has. `clear_place` is likely to have room, as the last start had.
float orb_arm_find_room(orb_arm *arm, const orb_collision_line *line, orb_vec3 clear_place);
// The share of the way from the pivot to the shoulder that a wall takes away.
float orb_arm_tuck(orb_arm *arm, orb_vec3 pivot, orb_vec3 shoulder);

// ---- collision_forecast.c ----

// Where the camera should be heading.
typedef struct orb_collision_plan {
    float share; // of the arm's length
    float duck;  // the angle by which to lower the arm
} orb_collision_plan;

// Brings the rig's idea of the motion up to date.
void orb_collision_watch(orb_collision *rig, const orb_arm *arm, float dt);
// `room` is that of the wished line now.
orb_collision_plan orb_collision_plan_ahead(const orb_collision *rig, orb_arm *arm, float room,
                                            float most_lean);

#endif
