#include "blend/arc.h"

#include "motion/halflife.h"

orb_vec3 orb_damp_arc(orb_vec3 position, orb_vec3 goal_before, orb_vec3 goal, orb_vec3 pivot,
                      float halflife, float dt, orb_blend_shape shape, orb_vec3 axis) {
    const orb_decay decay = orb_decay_over(halflife, dt);
    const orb_vec3 aim = orb_blend_position(goal_before, goal, pivot, decay.lead, shape, axis);
    return orb_blend_position(position, aim, pivot, decay.alpha, shape, axis);
}
