// Films a function of time for a review, under any axes, unit and frame rate.
#ifndef TESTS_REVIEW_FILM_H
#define TESTS_REVIEW_FILM_H

#include "math/axes.h"
#include "support/check.h"

#include <orbital/orbital.h>

// Scenes are written in glTF's axes and metres.
typedef orb_review_frame scene_at(double time);

// 0 until `from`, and 1 from `to` on.
static inline double ramp(double time, double from, double to) {
    return fmin(fmax((time - from) / (to - from), 0), 1);
}

static inline double eased(double u) { return (1 - cos(u * ORB_PI_DOUBLE)) / 2; }

// A camera that faces its subject. Angles are in degrees.
static inline orb_review_frame circling(orb_vec3 subject, double yaw, double pitch, double roll,
                                        double distance) {
    orb_review_frame frame = {.view = orb_view_defaults(), .subject = {subject, true}};
    orb_pose *pose = &frame.view.pose;
    pose->rotation = orb_rotation_from_angles(degrees(yaw), degrees(pitch), degrees(roll), NULL);
    pose->position = vec3_add(subject, orb_quat_rotate(pose->rotation, vec3(0, 0, distance)));
    frame.view.pivot = frame.subject;
    return frame;
}

static inline orb_review_frame turned(double yaw) { return circling(vec3_zero(), yaw, 0, 0, 5); }

typedef struct film_stock {
    orb_axes axes;
    float unit;
    int fps;
} film_stock;

enum { film_stocks = 5 };

static inline film_stock film_stock_at(int index) {
    static const float units[film_stocks] = {1, 100, 0.01F, 1, 1000};
    static const int rates[film_stocks] = {30, 240, 60, 144, 50};
    return (film_stock){orb_axes_from_preset((orb_axes_preset)index), units[index], rates[index]};
}

static inline orb_vec3 film_point(const film_stock *stock, orb_vec3 point) {
    const orb_axes gltf = orb_axes_gltf();
    return vec3_scale(orb_axes_convert_point(point, &gltf, &stock->axes), stock->unit);
}

static inline orb_review_frame film_frame(const film_stock *stock, scene_at *scene, int index) {
    const orb_axes gltf = orb_axes_gltf();
    orb_review_frame frame = scene((double)index / stock->fps);
    orb_view *view = &frame.view;
    view->pose = orb_axes_convert_pose(view->pose, &gltf, &stock->axes);
    view->pose.position = vec3_scale(view->pose.position, stock->unit);
    view->pivot.point = film_point(stock, view->pivot.point);
    frame.subject.point = film_point(stock, frame.subject.point);
    float *lengths[] = {&view->lens.near_clip, &view->lens.far_clip,  &view->lens.ortho_height,
                        &frame.radius,         &frame.cameras_height, &frame.shake_amplitude};
    for (size_t i = 0; i < ORB_COUNT(lengths); ++i) {
        *lengths[i] *= stock->unit;
    }
    return frame;
}

// ---- Scenes with a jump at 1 s ----

static inline orb_review_frame pops_in(double time) {
    return circling(vec3_zero(), 40 * time, 10, 0, time <= 1 ? 5 : 2);
}

static inline orb_review_frame pops_in_at_speed(double time) {
    return circling(vec3(300 * time, 0, 0), 0, 10, 0, time <= 1 ? 5 : 2);
}

static inline orb_review_frame flips_over(double time) {
    return circling(vec3_zero(), time <= 1 ? 0 : 180, 89.9, 0, 5);
}

static inline orb_review_frame snaps_its_lens(double time) {
    orb_review_frame frame = turned(0);
    frame.view.lens.fov = time <= 1 ? 2 * atanf(0.5F) : 2 * atanf(0.25F);
    return frame;
}

static inline orb_review_frame is_carried_far_off(double time) {
    return circling(vec3(time <= 1 ? 0 : 100, 0, 0), 0, 10, 0, 5);
}

static inline orb_review_frame slips_sideways_flat(double time) {
    orb_review_frame frame = turned(0);
    frame.view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    frame.view.pose.position.x = time <= 1 ? 0 : 4;
    return frame;
}

// ---- Scenes with none ----

static inline orb_review_frame flies_fast(double time) {
    orb_review_frame frame = circling(vec3(300 * time, 0, 0), 90, 10, 0, 5);
    frame.view.pivot.valid = false;
    return frame;
}

static inline orb_review_frame sets_off_and_stops(double time) {
    return circling(vec3(80 * ramp(time, 0.5, 1.5), 0, 0), 0, 10, 0, 5);
}

static inline orb_review_frame swings_by_the_stick(double time) {
    return turned(200 * (ramp(time, 0.5, 1) - ramp(time, 1, 1.5)));
}

static inline orb_review_frame shakes_in_first_person(double time) {
    const double strength = time < 1 ? 0 : 1;
    orb_review_frame frame = circling(vec3(0.2 * strength * cos(60 * time), 0, 0),
                                      3 * strength * cos(55 * time), 0, 0, 0);
    frame.view.pivot.point = vec3(0, 0, 0.15);
    frame.subject.valid = false;
    return frame;
}

static inline orb_review_frame changes_depth_flat(double time) {
    orb_review_frame frame = circling(vec3_zero(), 0, 0, 0, time <= 1 ? 10 : 30);
    frame.view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    return frame;
}

#define JUMPING_SCENES                                                                             \
    {                                                                                              \
        pops_in, pops_in_at_speed, flips_over, snaps_its_lens, is_carried_far_off,                 \
            slips_sideways_flat                                                                    \
    }
#define SMOOTH_SCENES                                                                              \
    {                                                                                              \
        flies_fast, sets_off_and_stops, swings_by_the_stick, shakes_in_first_person,               \
            changes_depth_flat                                                                     \
    }

#endif
