// What the aims share: separating the subject's motion from the camera's own orbit, and keeping a
// point still in the picture when a correction moves the camera.
#ifndef ORB_RIGS_AIM_H
#define ORB_RIGS_AIM_H

#include "rigs/orbit.h"

#include <orbital/aim.h>

// The rotation with which a camera that has moved to `position` shows `point` where `view` did. It
// makes only the share `weight` of that turn.
orb_quat orb_aim_kept(const orb_view *view, orb_vec3 position, orb_vec3 point, float weight,
                      const orb_axes *axes);

// Whether the eye's move is only rounding error. An aim at a still target ignores that: a position
// composer places the eye by the rotation, so the two would nudge each other for ever.
static inline bool aim_eye_is_still(orb_vec3 move, orb_vec3 eye, orb_vec3 target) {
    const float size = vec3_largest_magnitude(eye) + vec3_largest_magnitude(target);
    return vec3_largest_magnitude(move) <= 4 * FLT_EPSILON * size;
}

const orb_table *orb_aim_orbit_table(void);

static inline orb_status aim_orbit_set(orb_aim_orbit *orbit, orb_vec3 center) {
    if (!vec3_is_finite(center)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orbit->center = center;
    orbit->has_center = true;
    return ORB_OK;
}

// Ends a step, and gives how far the eye went round its centre in it: zero if that is not known.
static inline orb_vec3 aim_orbit_step(orb_aim_orbit *orbit, orb_vec3 eye) {
    const orb_vec3 arm = vec3_sub(eye, orbit->center);
    if (!orbit->has_center || !vec3_is_finite(arm)) {
        *orbit = (orb_aim_orbit){0};
        return vec3_zero();
    }
    const orb_vec3 start = orbit->has_arm ? orbit->last_arm : arm;
    *orbit = (orb_aim_orbit){.last_arm = arm, .has_arm = true};
    return vec3_sub(arm, start);
}

// `turn` is the change of yaw and pitch as the line of sight went a short way, `from` to `to`.
// Returns it without the part that the eye's orbit, `orbited`, caused. Only that remainder is
// damped, or the subject would slide across the picture when the player swings the camera.
static inline orb_vec2 aim_subject_turn(orb_vec3 from, orb_vec3 to, orb_vec2 turn, orb_vec3 orbited,
                                        const orb_axes *axes) {
    if (vec3_is_zero(orbited)) {
        return turn;
    }
    const orb_axes_parts moved = axes_split(vec3_add(vec3_sub(to, from), orbited), axes);
    const orb_axes_parts sight = axes_split(orb_vec3_lerp(from, to, 0.5F), axes);
    const double level_squared = sight.right * sight.right + sight.forward * sight.forward;
    // These two are scaled by the length of the sight's level part.
    const double left = moved.forward * sight.right - moved.right * sight.forward;
    const double away = moved.right * sight.right + moved.forward * sight.forward;
    const double yaw = left / level_squared;
    const double pitch = (away * sight.up - moved.up * level_squared) /
                         (sqrt(level_squared) * (level_squared + sight.up * sight.up));
    // The rates blow up where the subject passes through the eye or straight over it. Use `turn`
    // there.
    const double plausible = 0.5;
    return (orb_vec2){fabs(yaw) < plausible ? (float)yaw : turn.x,
                      fabs(pitch) < plausible ? (float)pitch : turn.y};
}

#endif
