/// \file
/// A clear shot: raises a camera's priority while its target is in the picture and not hidden.
#ifndef ORBITAL_CLEAR_SHOT_H
#define ORBITAL_CLEAR_SHOT_H

#include "collision.h"
#include "view.h"

ORB_BEGIN_DECLS

typedef struct orb_clear_shot_def {
    int32_t priority; ///< added to the camera's priority; default 10
    float delay;      ///< seconds that the target must stay seen or hidden to count; default 0.3
    orb_axes axes;
} orb_clear_shot_def;

typedef struct orb_clear_shot {
    // Private
    orb_clear_shot_def def;
    double waited;
    uint32_t skipped_steps;
    bool started, clear, changing;
    bool stirred;
} orb_clear_shot;

ORB_API orb_clear_shot_def orb_clear_shot_defaults(void);
ORB_API const orb_table *orb_clear_shot_table(void);

/// Fails on a negative delay.
ORB_API orb_status orb_clear_shot_init(orb_clear_shot *rig, const orb_clear_shot_def *def);
ORB_API orb_clear_shot_def orb_clear_shot_get_def(const orb_clear_shot *rig);
/// Fails as init does, or if the axes change.
ORB_API orb_status orb_clear_shot_set(orb_clear_shot *rig, const orb_clear_shot_def *def);

/// `influence` receives the priority or 0, for orb_director_set_influence. While the target is in
/// the picture and between the clipping planes, it casts one ray from the target to the camera.
/// `caster` may be null, for an empty scene; if it returns NaN or a negative number, the last
/// result is kept. Fails on a negative `dt`. A bad lens, or anything that is not finite, also fails
/// and counts as a skipped step.
ORB_API orb_status orb_clear_shot_step(orb_clear_shot *rig, const orb_view *view, orb_vec3 target,
                                       const orb_caster *caster, float dt, int32_t *influence);

/// The next step's result counts at once, without the delay, as in a new rig. Call it after a
/// teleport too.
ORB_API void orb_clear_shot_reset(orb_clear_shot *rig);
/// False while a change is waiting for the delay to pass.
ORB_API bool orb_clear_shot_at_rest(const orb_clear_shot *rig);
ORB_API uint32_t orb_clear_shot_skipped_steps(const orb_clear_shot *rig);

ORB_END_DECLS
#endif
