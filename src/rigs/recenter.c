#include "rigs/recenter.h"

orb_recentring orb_recentring_toward(orb_vec3 travel, float distance, float dt,
                                     const orb_axes *axes) {
    // In camera distances a second. Below this, the default half-life swings the camera about as if
    // the target towed it on a rope.
    const float full_speed = 2;
    const orb_vec3 level = orb_vec3_reject(travel, axes->up);
    const float length = orb_vec3_length(level);
    orb_recentring recentring = {0};
    if (dt > 0 && length > 0 && float_is_finite(length)) {
        const float full_travel = full_speed * distance * dt;
        recentring.pace = length < full_travel ? length / full_travel : 1;
        orb_sight_angles(level, axes, &recentring.course, NULL);
    }
    return recentring;
}

// The player steers relative to the camera. If it swung round behind a hero who runs toward it,
// both would spin for ever.
static float recenter_strength(float way_back) {
    return float_ramp(fabsf(way_back), orb_radians(130), orb_radians(100));
}

// The pitch is a float, so a small step could round to nothing and stall short of home.
static float pitch_toward_home(float pitch, float home, float alpha) {
    const float next = float_lerp(pitch, home, alpha);
    const bool stalls = next == pitch && fabsf(home - next) < 1e-3F;
    return stalls || !(fabsf(home - next) > ORB_PI * ORB_REST_SHARE) ? home : next;
}

void orb_recenter(orb_orbit_def *orbit, const orb_recentring *recentring, double *idle_time,
                  float dt) {
    const orb_recenter_settings *settings = &recentring->settings;
    const double delay = (double)settings->delay;
    const double overdue = double_min(*idle_time, delay) + (double)dt - delay;
    *idle_time = double_min(*idle_time + (double)dt, delay);
    const float time = recentring->pace * float_clamp((float)overdue, 0, dt);
    const float way_back =
        orb_angle_delta((float)orb_angle_wrap_double(orbit->yaw), recentring->course);
    // The strength is taken halfway through, so that the frame rate hardly matters.
    const float early =
        orb_decay_over(settings->halflife, time * recenter_strength(way_back) / 2).keep;
    const float strength = recenter_strength(settings->yaw ? way_back * early : way_back);
    const float alpha = orb_decay_over(settings->halflife, time * strength).alpha;
    if (alpha > 0 && settings->yaw) {
        orbit->yaw = orbit_clamp_yaw(orbit, orbit->yaw + (double)(way_back * alpha));
    }
    if (alpha > 0 && settings->pitch) {
        const float home = float_clamp(settings->home_pitch, orbit->min_pitch, orbit->max_pitch);
        orbit->pitch = pitch_toward_home(orbit->pitch, home, alpha);
    }
}
