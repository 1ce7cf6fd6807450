// A model as the set of a shot.
#include "model.h"

#include "../shots.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

// The first pass only counts.
typedef struct gathering {
    model_point x, y, z, zero; // where the model's axes and its origin go
    orb_vec3 *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} gathering;

static void add_vertex(void *context, model_point point) {
    gathering *all = context;
    if (all->vertices) {
        const model_point moved = point_add_scaled(
            point_add_scaled(point_add_scaled(all->zero, all->x, point.x), all->y, point.y), all->z,
            point.z);
        all->vertices[all->vertex_count] = point_as_floats(moved);
    }
    all->vertex_count++;
}

static void add_faces(void *context, const struct aiMesh *mesh) {
    gathering *all = context;
    const size_t first = all->vertex_count - mesh->mNumVertices;
    for (const struct aiFace *face = mesh->mFaces; face && face < mesh->mFaces + mesh->mNumFaces;
         face++) {
        for (unsigned i = 0; face->mNumIndices == 3 && i < 3; i++, all->index_count++) {
            if (all->indices) {
                all->indices[all->index_count] = (uint32_t)(first + face->mIndices[i]);
            }
        }
    }
}

static model_point axis_in(const model *loaded, orb_vec3 axis, const orb_axes *axes, double scale) {
    return point_scale(point_from(orb_axes_convert_point(axis, &loaded->axes, axes)), scale);
}

orb_mesh *model_mesh(const model *loaded, const orb_axes *axes, double metres_per_unit,
                     model_point origin) {
    aiApplyPostProcessing(loaded->scene, aiProcess_Triangulate);
    gathering count = {0};
    model_visit_meshes(loaded, add_vertex, add_faces, &count);
    const double scale = loaded->metres_per_unit / metres_per_unit;
    gathering all = {axis_in(loaded, (orb_vec3){1, 0, 0}, axes, scale),
                     axis_in(loaded, (orb_vec3){0, 1, 0}, axes, scale),
                     axis_in(loaded, (orb_vec3){0, 0, 1}, axes, scale),
                     point_scale(origin, -1),
                     cli_allocate(count.vertex_count + 1, sizeof(orb_vec3)),
                     cli_allocate(count.index_count + 1, sizeof(uint32_t))};
    model_visit_meshes(loaded, add_vertex, add_faces, &all);
    const orb_mesh_def def = {all.vertices, all.index_count ? all.vertex_count : 0,
                              .indices = all.indices, .index_count = all.index_count};
    orb_mesh *mesh = NULL;
    orb_mesh_fault fault;
    const orb_status status = orb_mesh_create(&def, &mesh, &fault);
    if (status == ORB_ERROR_OUT_OF_MEMORY) {
        cli_say("%.4000s: there is too little memory for its triangles", loaded->path);
    } else if (status != ORB_OK) {
        cli_say("%.4000s: %s[%lu] %s", loaded->path, fault.reason.field, (unsigned long)fault.item,
                fault.reason.cause);
    }
    free(all.vertices);
    free(all.indices);
    return mesh;
}

orb_mesh *cli_load_scene(const char *path, const orb_shot *shot) {
    const orb_axes axes = orb_world_get_def(orb_shot_world(shot)).axes;
    double origin[3];
    orb_shot_get_origin(shot, origin);
    model loaded;
    orb_mesh *mesh = NULL;
    if (model_load(&loaded, path, model_up_usual)) {
        // A scan is taken to be in the shot's own coordinates.
        loaded.axes = loaded.has_no_axes ? axes : loaded.axes;
        mesh = model_mesh(&loaded, &axes, loaded.has_no_axes ? 1 : orb_shot_metres_per_unit(shot),
                          (model_point){origin[0], origin[1], origin[2]});
    }
    model_release(&loaded);
    if (mesh && orb_mesh_triangle_count(mesh) == 0) {
        cli_say("%.4000s: it has no triangles, so it cannot be a set", path);
        orb_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}
