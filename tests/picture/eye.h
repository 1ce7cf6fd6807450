// What a viewer sees of a view. It works in double, and calls nothing of Orbital's.
#ifndef TESTS_PICTURE_EYE_H
#define TESTS_PICTURE_EYE_H

#include <math.h>
#include <orbital/view.h>

// Along the world's right, up and forward, whatever its axes.
typedef struct triple {
    double right, up, forward;
} triple;

static const double one_degree = 3.14159265358979323846 / 180;

static inline double inner(triple a, triple b) {
    return a.right * b.right + a.up * b.up + a.forward * b.forward;
}

static inline triple minus(triple a, triple b) {
    return (triple){a.right - b.right, a.up - b.up, a.forward - b.forward};
}

static inline triple plus(triple a, triple b) {
    return (triple){a.right + b.right, a.up + b.up, a.forward + b.forward};
}

static inline triple times(triple a, double factor) {
    return (triple){a.right * factor, a.up * factor, a.forward * factor};
}

static inline triple between(triple a, triple b, double share) {
    return plus(a, times(minus(b, a), share));
}

static inline double length_of(triple a) { return sqrt(inner(a, a)); }
static inline double gap(triple a, triple b) { return length_of(minus(a, b)); }

// Where a camera at these angles stands, from what it faces.
static inline triple stand_back(double yaw, double pitch, double distance) {
    const double level = distance * cos(pitch * one_degree);
    return (triple){level * sin(yaw * one_degree), distance * sin(pitch * one_degree),
                    -level * cos(yaw * one_degree)};
}

static inline triple along_axes(const double v[3], const orb_axes *axes) {
    const orb_vec3 r = axes->right;
    const orb_vec3 u = axes->up;
    const orb_vec3 f = axes->forward;
    return (triple){v[0] * r.x + v[1] * r.y + v[2] * r.z, v[0] * u.x + v[1] * u.y + v[2] * u.z,
                    v[0] * f.x + v[1] * f.y + v[2] * f.z};
}

static inline triple place_of(orb_vec3 point, const orb_axes *axes) {
    return along_axes((const double[]){point.x, point.y, point.z}, axes);
}

static inline orb_vec3 point_at(triple p, const orb_axes *axes) {
    const orb_vec3 r = axes->right, u = axes->up, f = axes->forward;
    return (orb_vec3){(float)(p.right * r.x + p.up * u.x + p.forward * f.x),
                      (float)(p.right * r.y + p.up * u.y + p.forward * f.y),
                      (float)(p.right * r.z + p.up * u.z + p.forward * f.z)};
}

static inline triple turned_by(orb_quat q, orb_vec3 v, const orb_axes *axes) {
    const double x = q.x, y = q.y, z = q.z, w = q.w;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const double turned[] = {
        v.x + s * (-(y * y + z * z) * v.x + (x * y - z * w) * v.y + (x * z + y * w) * v.z),
        v.y + s * ((x * y + z * w) * v.x - (x * x + z * z) * v.y + (y * z - x * w) * v.z),
        v.z + s * ((x * z - y * w) * v.x + (y * z + x * w) * v.y - (x * x + y * y) * v.z)};
    return along_axes(turned, axes);
}

typedef struct eye {
    triple at, right, up, forward;
    orb_lens lens;
} eye;

static inline eye eye_of(orb_pose pose, orb_lens lens, const orb_axes *axes) {
    const triple u = turned_by(pose.rotation, axes->camera_up, axes);
    const triple f = turned_by(pose.rotation, axes->camera_forward, axes);
    const triple r = {u.up * f.forward - u.forward * f.up,
                      u.forward * f.right - u.right * f.forward, u.right * f.up - u.up * f.right};
    return (eye){place_of(pose.position, axes), r, u, f, lens};
}

// Angles are in degrees.
static inline double turn_between(const eye *a, const eye *b) {
    const double r = gap(a->right, b->right), u = gap(a->up, b->up),
                 f = gap(a->forward, b->forward);
    return 2 * asin(fmin(sqrt((r * r + u * u + f * f) / 8), 1)) / one_degree;
}

static inline double roll_of(const eye *e) { return asin(fmin(fabs(e->right.up), 1)) / one_degree; }
static inline double pitch_of(const eye *e) { return atan2(-e->forward.up, e->up.up) / one_degree; }

static inline double short_way(double turn) {
    return fabs(turn) <= 180 ? turn : remainder(turn, 360);
}

static inline double heading_of(const eye *e) {
    return atan2(e->right.forward, e->right.right) / one_degree;
}

// A direction along the eye's own right, up and forward.
static inline triple seen_from(const eye *e, triple direction) {
    return (triple){inner(direction, e->right), inner(direction, e->up),
                    inner(direction, e->forward)};
}

static inline bool is_flat(const eye *e) {
    return e->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC;
}

static inline double depth_of(const eye *e, triple point) {
    return inner(minus(point, e->at), e->forward);
}

static inline double half_height_at(const eye *e, triple point) {
    const double flat = is_flat(e) ? 1 : e->lens.flatness;
    return (1 - flat) * depth_of(e, point) * tan(e->lens.fov / 2.0) +
           flat * e->lens.ortho_height / 2;
}

// 0 in the middle of the picture and 1 on its edge; infinite before the near plane.
static inline double off_middle(const eye *e, triple point) {
    const triple to = minus(point, e->at);
    return depth_of(e, point) < e->lens.near_clip
               ? HUGE_VAL
               : fmax(fabs(inner(to, e->right)) / e->lens.aspect, fabs(inner(to, e->up))) /
                     half_height_at(e, point);
}

#endif
