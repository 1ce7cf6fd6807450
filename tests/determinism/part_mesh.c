#include "hash.h"

#include <orbital/mesh.h>

static void run_mesh(uint64_t *hash) {
    enum { corner_count = 3 * 2000 };
    static orb_vec3 corners[corner_count];
    random_state random = {1};
    for (int i = 0; i < corner_count; i += 3) {
        const orb_vec3 center = random_point(&random, 20);
        for (int k = 0; k < 3; ++k) {
            corners[i + k] = orb_vec3_add(center, random_point(&random, 2));
        }
    }
    orb_mesh *mesh;
    orb_mesh_create(&(orb_mesh_def){.vertices = corners, .vertex_count = corner_count}, &mesh,
                    NULL);
    orb_mesh_instance instance = {.mesh = mesh};
    const orb_mesh_scene scene = {&instance, 1};
    for (int i = 0; i < 2000; ++i) {
        instance.transform.position = random_point(&random, 5);
        instance.transform.rotation = random_rotation(&random);
        instance.transform.scale = orb_vec3_add((orb_vec3){1, -1, 2}, random_point(&random, 0.5F));
        const orb_vec3 from = random_point(&random, 20);
        const orb_vec3 to = random_point(&random, 20);
        const float radius = i % 3 == 0 ? 0 : random_between(&random, 0, 1);
        hash_float(hash, orb_mesh_cast(mesh, from, to, radius));
        hash_float(hash, orb_mesh_scene_cast(&scene, from, to, radius));
    }
    orb_mesh_destroy(mesh);
}

const hash_part mesh_part = {run_mesh, 0x1f11917ea5ebf73cU};
