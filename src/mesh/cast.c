// Casts through one mesh, or through several that each have a transform.
#include "mesh/mesh.h"

#include "math/quat.h"
#include "mesh/triangle.h"

static bool mesh_cast_is_valid(orb_vec3 from, orb_vec3 to, float radius) {
    return vec3_is_finite(from) && vec3_is_finite(to) && radius >= 0 && float_is_finite(radius);
}

static mesh_vector mesh_widen(orb_vec3 v) {
    return (mesh_vector){(double)v.x, (double)v.y, (double)v.z};
}

static mesh_sweep mesh_sweep_of(mesh_vector from, mesh_vector way, mesh_vector scale,
                                float radius) {
    return (mesh_sweep){{from.x, from.y, from.z},
                        {way.x, way.y, way.z},
                        {scale.x, scale.y, scale.z},
                        (double)radius};
}

float orb_mesh_cast(const orb_mesh *mesh, orb_vec3 from, orb_vec3 to, float radius) {
    if (!mesh_cast_is_valid(from, to, radius)) {
        return NAN;
    }
    const mesh_vector start = mesh_widen(from);
    const mesh_sweep sweep =
        mesh_sweep_of(start, mesh_sub(mesh_widen(to), start), (mesh_vector){1, 1, 1}, radius);
    return mesh ? (float)orb_mesh_sweep(mesh, &sweep, 1) : 1;
}

static bool mesh_transform_is_valid(const orb_transform *transform) {
    return vec3_is_finite(transform->position) && quat_is_finite(transform->rotation) &&
           !quat_is_zero(transform->rotation) && vec3_is_finite(transform->scale);
}

// The sweep divides by the scale, so replace a scale of 0 with a negligible one.
static double mesh_nonzero(float scale) { return scale != 0 ? (double)scale : 0x1p-64; }

// Undoes a rotation of any length.
static mesh_vector mesh_unrotate(orb_quat rotation, mesh_vector v) {
    const mesh_vector axis = mesh_widen(quat_vector(rotation));
    const double w = (double)rotation.w;
    const mesh_vector once = mesh_scale(mesh_cross(axis, v), 2 / (mesh_dot(axis, axis) + w * w));
    return mesh_sub(v, mesh_sub(mesh_scale(once, w), mesh_cross(axis, once)));
}

float orb_mesh_scene_cast(const orb_mesh_scene *scene, orb_vec3 from, orb_vec3 to, float radius) {
    if (!mesh_cast_is_valid(from, to, radius)) {
        return NAN;
    }
    const mesh_vector start = mesh_widen(from), way = mesh_sub(mesh_widen(to), start);
    double first = 1;
    for (size_t i = 0; i < scene->count; ++i) {
        const orb_mesh *mesh = scene->instances[i].mesh;
        const orb_transform *transform = &scene->instances[i].transform;
        if (!mesh) {
            continue;
        }
        if (!mesh_transform_is_valid(transform)) {
            return NAN;
        }
        const orb_vec3 scale = transform->scale;
        if ((scale.x == 0) + (scale.y == 0) + (scale.z == 0) > 1) {
            continue; // it has no surface left
        }
        const mesh_sweep sweep = mesh_sweep_of(
            mesh_unrotate(transform->rotation, mesh_sub(start, mesh_widen(transform->position))),
            mesh_unrotate(transform->rotation, way),
            (mesh_vector){mesh_nonzero(scale.x), mesh_nonzero(scale.y), mesh_nonzero(scale.z)},
            radius);
        first = orb_mesh_sweep(mesh, &sweep, first);
    }
    return (float)first;
}

static float cast_through_mesh(void *mesh, orb_vec3 from, orb_vec3 to, float radius) {
    return orb_mesh_cast(mesh, from, to, radius);
}

static float cast_through_mesh_scene(void *scene, orb_vec3 from, orb_vec3 to, float radius) {
    return orb_mesh_scene_cast(scene, from, to, radius);
}

orb_caster orb_mesh_caster(const orb_mesh *mesh) {
    return (orb_caster){.cast = cast_through_mesh, .context = (void *)mesh};
}

orb_caster orb_mesh_scene_caster(const orb_mesh_scene *scene) {
    return (orb_caster){.cast = cast_through_mesh_scene, .context = (void *)scene};
}
