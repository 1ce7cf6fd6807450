// What the aims share: telling the subject's motion from the camera's, and keeping a point in its
// place when a correction moves the camera.
#ifndef ORB_RIGS_AIM_H
#define ORB_RIGS_AIM_H

#include "rigs/orbit.h"

#include <orbital/aim.h>

// The rotation with which a camera that has moved to `position` shows `point` where `view` did. It
// makes only the share `weight` of that turn.
orb_quat orb_aim_kept(const orb_view *view, orb_vec3 position, orb_vec3 point, float weight,
                      const orb_axes *axes);

const orb_table *orb_aim_orbit_table(void);
orb_status orb_aim_orbit_set(orb_aim_orbit *orbit, orb_vec3 center);
// The rig that places the eye may or may not turn its arm with a teleport.
void orb_aim_orbit_warp(orb_aim_orbit *orbit, const orb_teleport *teleport);
// Ends a step, and gives how far the eye went round its centre in it: zero if that is not known.
orb_vec3 orb_aim_orbit_step(orb_aim_orbit *orbit, orb_vec3 eye);

// The line of sight went a short way, in which its yaw and pitch changed by `turn`, and the eye
// went round its centre by `orbited`. This is the turn without that, and so the part to damp.
orb_vec2 orb_aim_subject_turn(orb_vec3 from, orb_vec3 to, orb_vec2 turn, orb_vec3 orbited,
                              const orb_axes *axes);

#endif
