#include "rigs/pursuit.h"

static orb_vec3 pursuit_nearer_end(orb_vec3 line, orb_vec3 held) {
    return vec3_dot(line, held) < 0 ? vec3_negate(line) : line;
}

// The heading comes from the car's nose, or from its axle when the nose points steeply up or down.
// Upside down, the nose points backward after a somersault but not after a roll, so there take
// whichever end of it is nearer to the last heading.
float orb_tumbling_heading(orb_quat rotation, const orb_axes *axes, const float *held) {
    const float steep_from = 0.75F; // sines of the pitch
    const float steep_by = 0.95F;
    rotation = orb_quat_normalize(rotation);
    const orb_vec3 nose = orb_quat_rotate(rotation, axes->forward);
    const orb_vec3 by_axle =
        vec3_cross(orb_axes_yaw_axis(axes), orb_quat_rotate(rotation, axes->right));
    orb_vec3 by_nose = orb_vec3_normalize(orb_vec3_reject(nose, axes->up));
    if (held && vec3_dot(orb_quat_rotate(rotation, axes->up), axes->up) < 0) {
        by_nose =
            pursuit_nearer_end(by_nose, vec3_negate(orb_orbit_direction((double)*held, 0, axes)));
    }
    const float steepness = float_ramp(fabsf(vec3_dot(nose, axes->up)), steep_from, steep_by);
    float heading = held ? *held : 0;
    orb_sight_angles(orb_vec3_lerp(by_nose, by_axle, steepness), axes, &heading, NULL);
    return heading;
}
