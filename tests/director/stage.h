// A director, and cameras that orbit and face a subject.
#ifndef TESTS_DIRECTOR_STAGE_H
#define TESTS_DIRECTOR_STAGE_H

#include "math/axes.h"
#include "support/check.h"

#include <orbital/orbital.h>

enum { stage_cameras = 6, stage_rules = 16 };

typedef struct seat {
    double yaw;
    float pitch, distance;
} seat;

typedef struct stage {
    orb_director director;
    orb_camera_slot cameras[stage_cameras];
    orb_rule_slot rules[stage_rules];
    orb_axes axes;
    seat seats[stage_cameras];
    int32_t seat_count;
    orb_vec3 subject;
    orb_director_output output;
} stage;

static inline orb_view view_from_seat(seat place, orb_vec3 subject, const orb_axes *axes) {
    orb_view view = orb_view_defaults();
    view.pose.rotation = orb_rotation_from_angles(place.yaw, place.pitch, 0, axes);
    view.pose.position = vec3_add_scaled(
        subject, orb_quat_rotate(view.pose.rotation, axes->camera_forward), -place.distance);
    view.pivot = (orb_pivot){subject, true};
    return view;
}

static inline orb_view stage_view(const stage *s, int32_t camera) {
    return view_from_seat(s->seats[camera], s->subject, &s->axes);
}

// Cameras that have been removed refuse their views, which does no harm.
static inline orb_vec3 stage_step(stage *s, float dt) {
    for (int32_t i = 0; i < s->seat_count; ++i) {
        const orb_view view = stage_view(s, i);
        orb_director_set_view(&s->director, i, &view);
    }
    assert_ok(orb_director_step(&s->director, dt, &s->output));
    return s->output.view.pose.position;
}

// Camera 0 has priority 1 and is live; the others have 0.
static inline void stage_init(stage *s, orb_axes axes, const seat *seats, int32_t count) {
    *s = (stage){.axes = axes, .seat_count = count};
    const orb_director_def def = {s->cameras, stage_cameras, s->rules, stage_rules, axes};
    assert_ok(orb_director_init(&s->director, &def));
    for (int32_t i = 0; i < count; ++i) {
        s->seats[i] = seats[i];
        assert_ok(orb_director_add_camera(&s->director, i, i == 0));
    }
    stage_step(s, 0);
}

static inline orb_rule rule_of(float time) {
    orb_rule rule = orb_rule_defaults();
    rule.time = time;
    return rule;
}

static inline void stage_order(stage *s, int32_t camera, orb_rule rule) {
    assert_ok(orb_director_order(&s->director, camera, &rule));
}

static inline float off_centre(const stage *s) {
    orb_vec2 screen;
    assert_ok(orb_view_to_screen(&s->output.view, s->subject, &s->axes, &screen, NULL));
    return hypotf(screen.x, screen.y);
}

static inline float horizon_tilt(const stage *s) {
    const orb_vec3 right =
        orb_quat_rotate(s->output.view.pose.rotation, orb_axes_camera_right(&s->axes));
    return fabsf(vec3_dot(right, s->axes.up));
}

// The largest step of a path, and the largest change of velocity from one step to the next.
typedef struct smoothness {
    orb_vec3 position, velocity;
    int samples;
    float longest_step, worst_jerk;
} smoothness;

static inline void smoothness_add(smoothness *meter, orb_vec3 position, float dt) {
    const orb_vec3 step = vec3_sub(position, meter->position);
    const orb_vec3 velocity = vec3_scale(step, 1 / dt);
    assert_true(vec3_is_finite(position));
    if (meter->samples >= 1) {
        meter->longest_step = fmaxf(meter->longest_step, orb_vec3_length(step));
    }
    if (meter->samples >= 2) {
        meter->worst_jerk = fmaxf(meter->worst_jerk, orb_vec3_distance(velocity, meter->velocity));
    }
    meter->position = position;
    meter->velocity = velocity;
    ++meter->samples;
}

#endif
