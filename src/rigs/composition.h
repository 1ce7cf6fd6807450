// Where a level camera shows a point, and how to turn it so that it shows the point elsewhere.
#ifndef ORB_RIGS_COMPOSITION_H
#define ORB_RIGS_COMPOSITION_H

#include "rigs/orbit.h"

// For the `check` of a table with these two rows.
static inline orb_status composition_check_zones(orb_vec2 dead_zone, orb_vec2 hard_zone,
                                                 orb_fault *fault) {
    return dead_zone.x > hard_zone.x || dead_zone.y > hard_zone.y
               ? refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "dead_zone",
                              "must not reach beyond hard_zone")
               : ORB_OK;
}

// In these two, `sight` runs from the eye to the point, and `lens` holds an orb_lens_spread's slope
// and base, then the aspect. They are passed by pointer for speed.

// The point's screen position. One behind the camera is placed far off to its nearer side.
orb_vec2 orb_composition_project(const orb_vec3 *sight, const orb_vec3 *lens, const orb_axes *axes,
                                 double yaw, double pitch);

// Moves the angles the fraction `t` of the way to those that show the point at `screen`.
void orb_composition_turn(const orb_vec3 *sight, const orb_vec3 *lens, const orb_axes *axes,
                          orb_vec2 screen, float t, double *yaw, double *pitch);

#endif
