// The geometry of framing: what it takes to have a shape in the picture.
#include "rigs/framing.h"

#include "view/lens.h"

// The sphere in camera space, and the part of the picture that it may fill.
typedef struct framing_subject {
    double aside[4]; // from the line of sight, toward each edge: right, top, left and bottom
    double share[4]; // of the picture's half height, from that line out to the padding
    double lean[4];  // how much `aside` grows for each unit that the camera backs away
    double depth, radius;
} framing_subject;

// The depth from which the sphere just fits a perspective lens, and is beyond the near plane.
static double framing_depth_needed(const framing_subject *subject, const orb_lens *lens) {
    const double spread = (double)orb_lens_get_spread(lens).slope;
    double depth = subject->radius + (double)lens->near_clip;
    for (size_t i = 0; i < ORB_COUNT(subject->aside); ++i) {
        const double slope = spread * subject->share[i];
        const double reach = subject->aside[i] - subject->lean[i] * subject->depth +
                             subject->radius * sqrt(1 + slope * slope);
        depth = double_max(depth, reach / (slope - subject->lean[i]));
    }
    return depth;
}

// From the slopes of the planes through the eye that touch the sphere's outer sides.
static double framing_fov_needed(const framing_subject *subject) {
    const double z = subject->depth;
    const double r = subject->radius;
    if (z <= r) {
        return ORB_WIDEST_FOV;
    }
    double slope = 0;
    for (size_t i = 0; i < ORB_COUNT(subject->aside); ++i) {
        const double x = subject->aside[i];
        const double touching = (x * z + r * sqrt(x * x + (z - r) * (z + r))) / ((z - r) * (z + r));
        slope = double_max(slope, touching / subject->share[i]);
    }
    return 2 * orb_atan2_double(slope, 1);
}

static double framing_height_needed(const framing_subject *subject) {
    double half = 0;
    for (size_t i = 0; i < ORB_COUNT(subject->aside); ++i) {
        half = double_max(half, (subject->aside[i] + subject->radius) / subject->share[i]);
    }
    return 2 * half;
}

// The slope is limited: for a point near the padding's edge, no distance would fit the shape. The
// camera turns to make up the rest.
orb_vec2 orb_framing_lean(const orb_framing_def *def, orb_vec3 sight, const orb_lens *lens) {
    const double furthest_out = 0.8;
    const float depth = vec3_dot(sight, def->axes.camera_forward);
    const double half_height = (double)orb_lens_half_height(lens, depth);
    if (!(depth > 0 && half_height > 0)) {
        return (orb_vec2){0, 0};
    }
    double room[4];
    orb_lens_get_room(lens, 1 - (double)def->padding, room);
    const double slope = (double)orb_lens_get_spread(lens).slope;
    const double x = vec3_dot_double(sight, orb_axes_camera_right(&def->axes)) / half_height;
    const double y = vec3_dot_double(sight, def->axes.camera_up) / half_height;
    return (orb_vec2){
        (float)(slope * double_clamp(x, -furthest_out * room[2], furthest_out * room[0])),
        (float)(slope * double_clamp(y, -furthest_out * room[3], furthest_out * room[1]))};
}

// For a sphere at `local` in camera space, when the shape's centre is at `center_depth`.
static double framing_sphere_need(const orb_framing_def *def, int32_t measure, orb_vec3 local,
                                  float radius, orb_vec2 lean, double center_depth,
                                  const orb_lens *lens) {
    const double x = vec3_dot_double(local, orb_axes_camera_right(&def->axes));
    const double y = vec3_dot_double(local, def->axes.camera_up);
    framing_subject subject = {
        .aside = {x, y, -x, -y},
        .lean = {(double)lean.x, (double)lean.y, -(double)lean.x, -(double)lean.y},
        .depth = vec3_dot_double(local, def->axes.camera_forward),
        .radius = (double)radius};
    orb_lens_get_room(lens, 1 - (double)def->padding, subject.share);
    if (measure == framing_distance) {
        return framing_depth_needed(&subject, lens) + (center_depth - subject.depth);
    }
    return measure == framing_fov ? framing_fov_needed(&subject) : framing_height_needed(&subject);
}

// A box is its corners, each a sphere with no radius.
float orb_framing_need(const orb_framing_def *def, int32_t measure, const orb_framed_shape *shape,
                       double depth, const orb_lens *lens) {
    if (def->fit == ORB_FRAMING_SPHERE || box_is_zero(shape->box)) {
        return (float)framing_sphere_need(def, measure, shape->center, shape->radius, shape->lean,
                                          depth, lens);
    }
    double need = 0;
    for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
        const orb_vec3 corner =
            vec3_add(shape->center, orb_quat_rotate(shape->rotation, box_corner(shape->box, i)));
        need = double_max(need,
                          framing_sphere_need(def, measure, corner, 0, shape->lean, depth, lens));
    }
    return (float)need;
}

// The shape is inside both its sphere and its box.
orb_box orb_framing_reach(const orb_framing_def *def, const orb_framed_shape *shape,
                          const orb_view *view) {
    const float rise = orb_lens_get_spread(&view->lens).slope * (1 - def->padding);
    const orb_vec3 slopes = {rise * view->lens.aspect, rise, 0};
    const orb_vec3 round = vec3_scale(
        (orb_vec3){sqrtf(1 + slopes.x * slopes.x), sqrtf(1 + rise * rise), 1}, shape->radius);
    const orb_box sphere = {vec3_negate(round), round};
    if (box_is_zero(shape->box)) {
        return sphere;
    }
    const orb_quat to_view = orb_quat_mul(quat_inverse(view->pose.rotation), shape->rotation);
    orb_box box = {0};
    for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
        const orb_vec3 local = orb_quat_rotate(to_view, box_corner(shape->box, i));
        const orb_vec3 seen = {vec3_dot(local, orb_axes_camera_right(&def->axes)),
                               vec3_dot(local, def->axes.camera_up),
                               vec3_dot(local, def->axes.camera_forward)};
        box.min = box_including(box, vec3_add_scaled(seen, slopes, seen.z)).min;
        box.max = box_including(box, vec3_add_scaled(seen, slopes, -seen.z)).max;
    }
    return def->fit == ORB_FRAMING_BOX
               ? box
               : (orb_box){box_clamp(sphere, box.min), box_clamp(sphere, box.max)};
}
