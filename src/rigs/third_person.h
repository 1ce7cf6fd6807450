// What the third-person camera's files share, and what the world needs of it.
//
// The "look" is the camera's yaw and pitch. The settings hold its goal, which differs from
// `last_yaw` and `last_pitch` by the turn that the next step will make. The look on screen trails
// those by `turn_lag` and `swap_lag`.
#ifndef ORB_RIGS_THIRD_PERSON_H
#define ORB_RIGS_THIRD_PERSON_H

#include "rigs/pursuit.h"
#include "rigs/recenter.h"

#include <orbital/third_person.h>

// ---- third_person.c ----

// The look as an orbit with the same limits, for the orbit's calls to work on.
orb_orbit_def orb_look_as_orbit(const orb_third_person *rig);
// Moves the look at once, within the limits. A pending turn stays pending.
void orb_look_move_to(orb_third_person *rig, orb_orbit_angles angles);
// Gives `rig` the look of `from`. `turn` converts from that one's reference frame to this one's.
void orb_look_copy(orb_third_person *rig, const orb_third_person *from, orb_quat turn);
// The angles of a camera's rotation, with the yaw within half a turn of the look's.
orb_orbit_angles orb_look_angles_of(const orb_third_person *rig, orb_quat rotation);
// Looks that way at once.
void orb_look_face(orb_third_person *rig, orb_quat rotation);

static inline orb_orbit_angles look_as_stepped(const orb_third_person *rig) {
    return (orb_orbit_angles){rig->last_yaw, rig->last_pitch};
}

// If a turn began on another camera, its half-life eases from that camera's to this one's.
static inline float look_turn_halflife(const orb_third_person *rig) {
    return float_clamp(rig->def.turn_halflife + rig->turn_halflife_lag, 0, FLT_MAX);
}

// ---- third_person_step.c ----

// On `standby`, another camera controls the look, so this one does not lock on, recentre or cast.
orb_status orb_third_person_advance(orb_third_person *rig, const orb_step *step, orb_view *view);

// ---- third_person_crosshair.c ----

// For a shoulder that has changed since the last step: the look that keeps the crosshair on the
// same thing.
orb_orbit_angles orb_look_after_swap(orb_third_person *rig, const orb_caster *caster,
                                     const orb_lens *lens);

// ---- third_person_lock.c ----

// Turns the look toward the foe. `sight` runs from the pivot to the foe, and `slope` is the tangent
// of half the fov. Returns whether the turn has ended.
bool orb_lock_follow(orb_third_person *rig, orb_vec3 sight, float slope, float dt);
// How far to raise the camera at that pitch and distance, beyond its shoulder.
float orb_lock_lift(const orb_third_person_def *def, float pitch, float distance, float slope);

#endif
