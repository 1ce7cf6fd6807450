// Recentring: an orbit swings round behind a target that moves, in step with its speed.
#ifndef ORB_RIGS_RECENTER_H
#define ORB_RIGS_RECENTER_H

#include "rigs/orbit.h"

// The rows for settings that have these five members.
// clang-format off
#define ORB_RECENTER_ROWS(owner)                                                                   \
    {ORB_MEMBER(owner, recenter, BOOL), ORB_LIVE(NONE, 0),                                         \
     .help = "Swings the camera round behind a moving target when the player leaves it alone. "    \
             "It goes by the direction of travel, and does nothing while the target stands "       \
             "still or comes within 50 degrees of straight at the camera."},                       \
    {ORB_MEMBER(owner, recenter_delay, FLOAT), ORB_LIVE_TIME,                                      \
     .help = "How long recentring waits after the last change of yaw or pitch."},                  \
    {ORB_MEMBER(owner, recenter_halflife, FLOAT), ORB_LIVE_TIME,                                   \
     .help = "The half-life of recentring, for a target that covers at least twice the "           \
             "camera's distance in a second. At half that speed it takes twice as long."},         \
    {ORB_MEMBER(owner, recenter_pitch, BOOL), ORB_LIVE(NONE, 0),                                   \
     .help = "Brings the pitch back to \"home_pitch\" while the target moves, with the same "      \
             "delay and half-life as \"recenter\"."},                                              \
    {ORB_MEMBER(owner, home_pitch, FLOAT), ORB_LIVE(ANGLE, 0), ORB_PITCH_SLIDER,                   \
     .help = "The pitch that \"recenter_pitch\" goes back to. It is kept within the limits of "    \
             "pitch."}

#define ORB_RECENTER_SETTINGS(def)                                                                 \
    (orb_recenter_settings){(def)->recenter, (def)->recenter_pitch, (def)->recenter_delay,         \
                            (def)->recenter_halflife, (def)->home_pitch}
// clang-format on

typedef struct orb_recenter_settings {
    bool yaw, pitch;
    float delay, halflife, home_pitch;
} orb_recenter_settings;

typedef struct orb_recentring {
    orb_recenter_settings settings;
    float course; // the yaw that stands behind the target's level motion
    float pace;   // from 0, for a target that stands, to 1
} orb_recentring;

// The course and the pace of a target that makes this `travel` in `dt`, for a camera that is
// `distance` from it.
orb_recentring orb_recentring_toward(orb_vec3 travel, float distance, float dt,
                                     const orb_axes *axes);
// Recentres for `dt`, in which the player did not turn. `idle_time` is the time since the last
// turn.
void orb_recenter(orb_orbit_def *orbit, const orb_recentring *recentring, double *idle_time,
                  float dt);

#endif
