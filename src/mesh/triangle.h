// When a sphere or a ray first touches one triangle. Each function returns that fraction of the
// way, or `limit` if that is less. Points are measured from the cast's start.
#ifndef ORB_MESH_TRIANGLE_H
#define ORB_MESH_TRIANGLE_H

#include "mesh/mesh.h"

typedef struct mesh_vector {
    double x, y, z;
} mesh_vector;

static inline mesh_vector mesh_vector_of(const float parts[3]) {
    return (mesh_vector){(double)parts[0], (double)parts[1], (double)parts[2]};
}

static inline mesh_vector mesh_sub(mesh_vector a, mesh_vector b) {
    return (mesh_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline mesh_vector mesh_scale(mesh_vector v, double factor) {
    return (mesh_vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline double mesh_dot(mesh_vector a, mesh_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline mesh_vector mesh_cross(mesh_vector a, mesh_vector b) {
    return (mesh_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double sweep_corner_part(const mesh_sweep *sweep, const float corner[3], int axis) {
    return (double)corner[axis] * sweep->scale[axis] - sweep->from[axis];
}

static inline mesh_vector sweep_corner(const mesh_sweep *sweep, const float corner[3]) {
    return (mesh_vector){sweep_corner_part(sweep, corner, 0), sweep_corner_part(sweep, corner, 1),
                         sweep_corner_part(sweep, corner, 2)};
}

// ---- Spheres ----

static inline double sphere_meets_corner(mesh_vector way, double radius_squared, mesh_vector corner,
                                         double limit) {
    const double gap = mesh_dot(corner, corner) - radius_squared;
    if (gap <= 0) {
        return 0;
    }
    const double approach = mesh_dot(corner, way);
    // The discriminant, in a form that stays accurate when the sphere is small and far away.
    const mesh_vector aside = mesh_cross(corner, way);
    const double spare = mesh_dot(way, way) * radius_squared - mesh_dot(aside, aside);
    if (approach <= 0 || spare < 0) {
        return limit;
    }
    return double_min(limit, gap / (approach + sqrt(spare)));
}

// Includes the edge's two ends. The centre first has to enter the infinite cylinder around the
// edge.
static inline double sphere_meets_edge(mesh_vector way, double radius_squared, mesh_vector start,
                                       mesh_vector end, double limit) {
    const mesh_vector edge = mesh_sub(end, start);
    const mesh_vector across = mesh_cross(way, edge);
    const double aside = mesh_dot(start, across);
    const double spare = mesh_dot(across, across) * radius_squared - aside * aside;
    if (spare < 0) {
        return limit;
    }
    const double length_squared = mesh_dot(edge, edge);
    const mesh_vector moment = mesh_cross(start, edge);
    const double gap = mesh_dot(moment, moment) - radius_squared * length_squared;
    double t = 0;
    if (gap > 0) {
        const double approach = mesh_dot(moment, across);
        if (approach <= 0) {
            return limit;
        }
        t = gap / (approach + sqrt(spare * length_squared));
        if (t >= limit) {
            return limit;
        }
    }
    const double along = mesh_dot(mesh_sub(mesh_scale(way, t), start), edge);
    if (along > 0 && along < length_squared) {
        return t;
    }
    return sphere_meets_corner(way, radius_squared, along <= 0 ? start : end, limit);
}

static inline double sphere_meets_triangle(const mesh_sweep *sweep, const mesh_triangle *triangle,
                                           double limit) {
    const mesh_vector way = {sweep->way[0], sweep->way[1], sweep->way[2]};
    const double radius_squared = sweep->radius * sweep->radius;
    const mesh_vector a = sweep_corner(sweep, triangle->corners[0]);
    const mesh_vector b = sweep_corner(sweep, triangle->corners[1]);
    const mesh_vector c = sweep_corner(sweep, triangle->corners[2]);
    const mesh_vector corners[4] = {a, b, c, a};
    const mesh_vector normal = mesh_cross(mesh_sub(b, a), mesh_sub(c, a));

    // Nothing touches before the sphere reaches the plane. Distances are scaled by the normal's
    // length.
    const double depth = mesh_dot(normal, a);
    const double reach_squared = radius_squared * mesh_dot(normal, normal);
    double t = 0;
    if (depth * depth > reach_squared) {
        const double approach = copysign(1, depth) * mesh_dot(normal, way);
        const double gap = double_max(fabs(depth) - sqrt(reach_squared), 0);
        if (gap >= approach * limit) {
            return limit;
        }
        t = gap / approach;
    }

    // If the centre is then over the face, that is the contact. Otherwise an edge comes first.
    const mesh_vector center = mesh_scale(way, t);
    const mesh_vector last_center = mesh_scale(way, limit);
    bool over_face = true;
    for (int i = 0; i < 3; ++i) {
        const mesh_vector edge = mesh_sub(corners[i + 1], corners[i]);
        const mesh_vector outward = mesh_cross(edge, normal);
        const double beyond = mesh_dot(mesh_sub(center, corners[i]), outward);
        // Early out: most misses stay more than a radius outside one edge for the rest of the cast.
        const double least =
            double_min(beyond, mesh_dot(mesh_sub(last_center, corners[i]), outward));
        if (least * fabs(least) > reach_squared * mesh_dot(edge, edge)) {
            return limit;
        }
        over_face &= beyond < 0;
    }
    if (over_face) {
        return double_min(limit, t);
    }
    for (int i = 0; i < 3; ++i) {
        limit = sphere_meets_edge(way, radius_squared, corners[i], corners[i + 1], limit);
    }
    return limit;
}

// ---- Rays ----

// A shear that lays the ray along z, from 0 to 1, as in Woop, Benthin and Wald's watertight test. A
// shared corner maps to the same point for every triangle, so no gap can open between them.
typedef struct ray_shear {
    int x, y, z;
    double x_slope, y_slope, z_scale;
} ray_shear;

// False for a ray of no length.
static inline bool ray_find_shear(const mesh_sweep *sweep, ray_shear *shear) {
    const double *way = sweep->way;
    int z = fabs(way[1]) > fabs(way[0]) ? 1 : 0;
    z = fabs(way[2]) > fabs(way[z]) ? 2 : z;
    if (way[z] == 0) {
        return false;
    }
    const int x = (z + 1) % 3, y = (z + 2) % 3;
    *shear = (ray_shear){x, y, z, way[x] / way[z], way[y] / way[z], 1 / way[z]};
    return true;
}

static inline mesh_vector ray_corner(const mesh_sweep *sweep, const ray_shear *shear,
                                     const float corner[3]) {
    const double z = sweep_corner_part(sweep, corner, shear->z);
    return (mesh_vector){sweep_corner_part(sweep, corner, shear->x) - shear->x_slope * z,
                         sweep_corner_part(sweep, corner, shear->y) - shear->y_slope * z, z};
}

// Whether the three are all above 0, or all below.
static inline bool ray_all_aside(double a, double b, double c) {
    return double_min(double_min(a, b), c) > 0 || double_max(double_max(a, b), c) < 0;
}

static inline double ray_meets_triangle(const mesh_sweep *sweep, const ray_shear *shear,
                                        const mesh_triangle *triangle, double limit) {
    const mesh_vector a = ray_corner(sweep, shear, triangle->corners[0]);
    const mesh_vector b = ray_corner(sweep, shear, triangle->corners[1]);
    const mesh_vector c = ray_corner(sweep, shear, triangle->corners[2]);
    // Rounding can make one of these weights 0, but cannot give it the wrong sign.
    const double u = b.x * c.y - b.y * c.x, v = c.x * a.y - c.y * a.x, w = a.x * b.y - a.y * b.x;
    if (double_min(double_min(u, v), w) * double_max(double_max(u, v), w) < 0) {
        return limit;
    }
    // Seen edge-on, weights that round to 0 would let a ray hit a triangle that it passes beside.
    const double total = u + v + w;
    if (total == 0 || ray_all_aside(a.x, b.x, c.x) || ray_all_aside(a.y, b.y, c.y)) {
        return limit;
    }
    const double t = (u * a.z + v * b.z + w * c.z) / total * shear->z_scale;
    return t >= 0 ? double_min(limit, fabs(t)) : limit; // fabs makes -0 into 0
}

#endif
