/// \file
/// Shake: seeded noise on top of a pose, steady or from impulses.
///
/// It is a function of time, so it is the same at every frame rate. Draw from its result, but do
/// not pass that result back to the rig.
#ifndef ORBITAL_SHAKE_H
#define ORBITAL_SHAKE_H

#include "view.h"

ORB_BEGIN_DECLS

/// Trauma is how hard it shakes. The steady trauma and the impulses' are summed, capped at 1, and
/// squared to give the strength.
typedef struct orb_shake_def {
    float amplitude; ///< the furthest it moves at full strength; default 0.1
    float angle;     ///< the furthest it turns at full strength; default 0
    float frequency; ///< of its quickest swings, in hertz; default 10
    uint32_t seed;   ///< default 0
    float trauma;    ///< steady, 0 to 1; default 1. Make it 0 to shake from impulses alone.
    orb_axes axes;
    /// How much it moves along, and turns about, the right, up and forward axes: 0 to 1. A 2D
    /// camera wants (1, 1, 0) and (0, 0, 1). The default is all ones.
    orb_vec3 move_weights, turn_weights;
} orb_shake_def;

/// Trauma that fades steadily to nothing, with time and with distance.
typedef struct orb_impulse {
    float trauma;      ///< at its start and centre; default 1. Above 1, it stays at full for longer
    float duration;    ///< default 1
    orb_vec3 position; ///< default the origin
    float reach;       ///< how far from `position` it is felt; default infinite
    /// In world space, of any length; default zero. With a direction, the impulse is a kick instead
    /// of noise: the camera swings to and fro along this line at the shake's frequency, starting
    /// this way. If the steps are too long to show that frequency, a swing takes 2.5 steps.
    orb_vec3 direction;
} orb_impulse;

enum { ORB_MAX_IMPULSES = 8 };

typedef struct orb_shake {
    // Private
    orb_shake_def def;
    double phase;
    struct orb_running_impulse {
        double age, delay;
        orb_vec3 position;
        float trauma, duration, falloff;
        orb_vec3 direction;
        float frequency;
    } impulses[ORB_MAX_IMPULSES];
    uint32_t impulse_count, skipped_steps;
    float last_frequency;
    bool stirred;
} orb_shake;

ORB_API orb_shake_def orb_shake_defaults(void);
ORB_API const orb_table *orb_shake_table(void);
ORB_API orb_impulse orb_impulse_defaults(void);
ORB_API const orb_table *orb_impulse_table(void);

/// Fails on a negative setting, a trauma or weight above 1, or an angle above half a turn.
ORB_API orb_status orb_shake_init(orb_shake *rig, const orb_shake_def *def);
ORB_API orb_shake_def orb_shake_get_def(const orb_shake *rig);
/// A change of frequency makes no jump in the noise. Fails as init does, or if the axes change.
ORB_API orb_status orb_shake_set(orb_shake *rig, const orb_shake_def *def);
/// As `_set`, but the frequency changes steadily through the next step.
ORB_API orb_status orb_shake_steer(orb_shake *rig, const orb_shake_def *def);

/// It begins at the start of the next step. If there are then more than ORB_MAX_IMPULSES, the one
/// with the least trauma left is dropped. Fails on a negative trauma, or a duration or reach that
/// is not above 0.
ORB_API orb_status orb_shake_add_impulse(orb_shake *rig, const orb_impulse *impulse);

/// With no trauma, `shaken` is `pose` bit for bit. Fails on a negative `dt`. A pose that is not
/// finite also fails and counts as a skipped step, but the shake's time still advances.
ORB_API orb_status orb_shake_step(orb_shake *rig, orb_pose pose, float dt, orb_pose *shaken);
/// The same for a view's pose. With an orthographic lens, an impulse's reach ignores depth.
ORB_API orb_status orb_shake_step_view(orb_shake *rig, float dt, orb_view *view);

/// Drops every impulse.
ORB_API void orb_shake_reset(orb_shake *rig);
/// Whether it has no impulse and no steady shake.
ORB_API bool orb_shake_at_rest(const orb_shake *rig);
ORB_API uint32_t orb_shake_skipped_steps(const orb_shake *rig);

ORB_END_DECLS
#endif
