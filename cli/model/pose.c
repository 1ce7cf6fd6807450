// Where a model's nodes and vertices are at a time.
#include "model.h"

#include <assimp/cimport.h>
#include <stdlib.h>

static model_point point_of(struct aiVector3D v) {
    return (model_point){(double)v.x, (double)v.y, (double)v.z};
}

static model_matrix matrix_of(const struct aiMatrix4x4 *m) {
    return (model_matrix){point_of((struct aiVector3D){m->a1, m->b1, m->c1}),
                          point_of((struct aiVector3D){m->a2, m->b2, m->c2}),
                          point_of((struct aiVector3D){m->a3, m->b3, m->c3}),
                          point_of((struct aiVector3D){m->a4, m->b4, m->c4})};
}

static model_matrix matrix_from_transform(model_point position, orb_quat rotation,
                                          model_point scale) {
    return (model_matrix){
        point_scale(point_from(orb_quat_rotate(rotation, (orb_vec3){1, 0, 0})), scale.x),
        point_scale(point_from(orb_quat_rotate(rotation, (orb_vec3){0, 1, 0})), scale.y),
        point_scale(point_from(orb_quat_rotate(rotation, (orb_vec3){0, 0, 1})), scale.z), position};
}

static inline model_point carry(const model_matrix *m, model_point from, model_point p) {
    return point_add_scaled(point_add_scaled(point_add_scaled(from, m->x, p.x), m->y, p.y), m->z,
                            p.z);
}

static model_matrix matrix_mul(const model_matrix *outer, const model_matrix *inner) {
    const model_point zero = {0};
    return (model_matrix){carry(outer, zero, inner->x), carry(outer, zero, inner->y),
                          carry(outer, zero, inner->z), carry(outer, outer->origin, inner->origin)};
}

orb_quat model_rotation(const model_matrix *m, orb_quat otherwise) {
    const orb_vec3 x = orb_vec3_normalize(point_as_floats(m->x));
    const orb_vec3 z = orb_vec3_normalize(orb_vec3_cross(x, point_as_floats(m->y)));
    const orb_vec3 y = orb_vec3_cross(z, x);
    const struct aiMatrix3x3 columns = {x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z};
    struct aiQuaternion q;
    aiCreateQuaternionFromMatrix(&q, &columns);
    return orb_vec3_length(y) > 0.5F ? orb_quat_normalize((orb_quat){q.x, q.y, q.z, q.w})
                                     : otherwise;
}

void model_pose_node(model_node *node, model_time time) {
    model_transform keyed;
    model_matrix local = matrix_of(&node->source->mTransformation);
    local.origin = point_add_scaled(local.origin, node->lost, 1);
    if (model_keyed_transform(node, time, &keyed)) {
        local = matrix_from_transform(keyed.position, keyed.rotation, keyed.scale);
    }
    local.origin = point_add_scaled(local.origin, node->shift, 1);
    node->world = node->parent ? matrix_mul(&node->parent->world, &local) : local;
}

void model_pose(const model *loaded, double seconds) {
    for (size_t i = 0; i < loaded->node_count; i++) {
        model_pose_node(&loaded->nodes[i], (model_time){seconds, seconds});
    }
}

// ---- Vertices ----

typedef struct vertex_walk {
    const model *loaded;
    const model_node *root;
    model_visitor *visit;
    void *context;
    bool is_finite;
    model_mesh_visitor *finish;
} vertex_walk;

static bool is_within(const model_node *node, const model_node *root) {
    return node >= root && node < root->end;
}

// With its shape keys at their stored weights.
static inline model_point vertex_at(const struct aiMesh *mesh, unsigned index) {
    const model_point base = point_of(mesh->mVertices[index]);
    model_point point = base;
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        if (shape->mWeight != 0 && shape->mVertices && index < shape->mNumVertices) {
            point = point_add_scaled(point, point_sub(point_of(shape->mVertices[index]), base),
                                     (double)shape->mWeight);
        }
    }
    return point;
}

static inline void offer(vertex_walk *walk, model_point point) {
    walk->is_finite = walk->is_finite && point_is_usable(point);
    walk->visit(walk->context, point);
}

typedef struct skinned_vertex {
    model_point sum;
    float total, heaviest;
    const model_node *main_bone;
} skinned_vertex;

static void add_bone(const model *loaded, const struct aiMesh *mesh, const struct aiBone *bone,
                     skinned_vertex *vertices) {
    const model_node *node = model_find(loaded, bone->mName.data);
    if (!node) {
        return;
    }
    const model_matrix offset = matrix_of(&bone->mOffsetMatrix);
    const model_matrix skin = matrix_mul(&node->world, &offset);
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        const struct aiVertexWeight weight = bone->mWeights[i];
        if (weight.mVertexId < mesh->mNumVertices) {
            skinned_vertex *vertex = &vertices[weight.mVertexId];
            const model_point posed = carry(&skin, skin.origin, vertex_at(mesh, weight.mVertexId));
            vertex->sum = point_add_scaled(vertex->sum, posed, (double)weight.mWeight);
            vertex->total += weight.mWeight;
            vertex->main_bone = weight.mWeight > vertex->heaviest ? node : vertex->main_bone;
            vertex->heaviest = fmaxf(vertex->heaviest, weight.mWeight);
        }
    }
}

static void visit_mesh(vertex_walk *walk, const model_node *node, const model_matrix *placement,
                       const struct aiMesh *mesh) {
    const bool is_own = is_within(node, walk->root);
    skinned_vertex *skin = mesh->mNumBones ? cli_allocate(mesh->mNumVertices, sizeof *skin) : NULL;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        add_bone(walk->loaded, mesh, mesh->mBones[i], skin);
    }
    for (unsigned i = 0; (skin || is_own) && i < mesh->mNumVertices; i++) {
        if (skin && skin[i].main_bone) {
            if (is_own || is_within(skin[i].main_bone, walk->root)) {
                offer(walk, point_scale(skin[i].sum, 1 / (double)skin[i].total));
            }
        } else if (is_own) {
            offer(walk, carry(placement, placement->origin, vertex_at(mesh, i)));
        }
    }
    free(skin);
    if (walk->finish) {
        walk->finish(walk->context, mesh);
    }
}

// A kind of key that was not given has one value for all.
static void visit_instances(vertex_walk *walk, const model_node *node, const struct aiMesh *mesh) {
    const struct aiNodeAnim *keys = node->instances;
    if (!keys) {
        visit_mesh(walk, node, &node->world, mesh);
        return;
    }
    const unsigned moves = keys->mNumPositionKeys, turns = keys->mNumRotationKeys,
                   scales = keys->mNumScalingKeys;
    for (unsigned i = 0; i < moves || i < turns || i < scales; i++) {
        const struct aiQuaternion q =
            turns ? keys->mRotationKeys[i % turns].mValue : (struct aiQuaternion){.w = 1};
        const model_matrix own = matrix_from_transform(
            moves ? point_of(keys->mPositionKeys[i % moves].mValue) : (model_point){0},
            (orb_quat){q.x, q.y, q.z, q.w},
            scales ? point_of(keys->mScalingKeys[i % scales].mValue) : (model_point){1, 1, 1});
        const model_matrix placement = matrix_mul(&node->world, &own);
        visit_mesh(walk, node, &placement, mesh);
    }
}

static bool walk_model(vertex_walk walk) {
    const model *loaded = walk.loaded;
    const struct aiScene *scene = loaded->scene;
    for (const model_node *at = loaded->nodes; at < loaded->nodes->end; at++) {
        for (unsigned i = 0; i < at->source->mNumMeshes; i++) {
            const unsigned index = at->source->mMeshes[i];
            if (index < scene->mNumMeshes && scene->mMeshes[index]->mVertices) {
                visit_instances(&walk, at, scene->mMeshes[index]);
            }
        }
    }
    return walk.is_finite;
}

bool model_visit(const model *loaded, const model_node *node, model_visitor *visit, void *context) {
    return walk_model((vertex_walk){loaded, node, visit, context, true});
}

bool model_visit_meshes(const model *loaded, model_visitor *visit, model_mesh_visitor *finish,
                        void *context) {
    return walk_model((vertex_walk){loaded, loaded->nodes, visit, context, true, finish});
}

typedef struct measuring {
    model_matrix frame;
    model_bounds bounds;
} measuring;

static void widen(double *low, double *high, double value) {
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

void model_widen(model_bounds *bounds, model_point point) {
    if (bounds->vertex_count++ == 0) {
        bounds->low = bounds->high = point;
    }
    widen(&bounds->low.x, &bounds->high.x, point.x);
    widen(&bounds->low.y, &bounds->high.y, point.y);
    widen(&bounds->low.z, &bounds->high.z, point.z);
}

static void measure_vertex(void *context, model_point point) {
    measuring *job = context;
    const model_point offset = point_sub(point, job->frame.origin);
    model_widen(&job->bounds,
                (model_point){point_dot(offset, job->frame.x), point_dot(offset, job->frame.y),
                              point_dot(offset, job->frame.z)});
}

bool model_measure(const model *loaded, const model_node *node, model_point origin,
                   orb_quat rotation, model_bounds *bounds) {
    measuring job = {matrix_from_transform(origin, rotation, (model_point){1, 1, 1})};
    if (!model_visit(loaded, node, measure_vertex, &job)) {
        cli_say("%.4000s: it has a vertex that is not a number, or is over 1e15 from the origin",
                loaded->path);
        return false;
    }
    *bounds = job.bounds;
    return true;
}

// ---- The origin ----

model_point model_origin_for(const model_bounds *bounds) {
    const double most_sizes_away = 1000; // there, floats are a tenth of a pixel apart
    const double size = point_length(point_sub(bounds->high, bounds->low));
    const model_point middle = bounds_middle(bounds);
    if (!(size > 0 && point_is_usable(middle) && point_length(middle) > most_sizes_away * size)) {
        return (model_point){0};
    }
    const double step = pow(10, floor(log10(size)));
    return (model_point){step * round(middle.x / step), step * round(middle.y / step),
                         step * round(middle.z / step)};
}

static void add_to_bounds(void *bounds, model_point point) { model_widen(bounds, point); }

void model_choose_origin(model *loaded) {
    model_bounds bounds = {0};
    model_visit(loaded, loaded->nodes, add_to_bounds, &bounds);
    loaded->origin = model_origin_for(&bounds);
    loaded->nodes->shift = point_sub(loaded->taken_off, loaded->origin);
    model_pose(loaded, 0);
}
