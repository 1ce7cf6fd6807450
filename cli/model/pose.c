// Where a model's nodes and vertices are at a time.
#include "model.h"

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

// ---- Keys ----

// Both kinds of key start with their time.
typedef struct key_list {
    const void *keys;
    size_t count, size, value_size;
} key_list;

enum { position_keys, rotation_keys, scale_keys, key_list_count };

static key_list list_of(const struct aiNodeAnim *channel, int which) {
    if (which == rotation_keys) {
        return (key_list){channel->mRotationKeys, channel->mNumRotationKeys,
                          sizeof(struct aiQuatKey), sizeof(struct aiQuaternion)};
    }
    const bool is_scale = which == scale_keys;
    return (key_list){is_scale ? channel->mScalingKeys : channel->mPositionKeys,
                      is_scale ? channel->mNumScalingKeys : channel->mNumPositionKeys,
                      sizeof(struct aiVectorKey), sizeof(struct aiVector3D)};
}

static const double *key_at(key_list list, size_t index) {
    return (const void *)((const char *)list.keys + index * list.size);
}

static size_t keys_up_to(key_list list, double ticks) {
    size_t low = 0;
    for (size_t high = list.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (*key_at(list, middle) <= ticks) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The keys on either side of a time, and how far it is from the one to the other.
typedef struct key_pair {
    size_t from, to;
    double share;
} key_pair;

static key_pair keys_around(key_list list, double ticks) {
    const size_t passed = keys_up_to(list, ticks);
    const size_t from = passed > 0 ? passed - 1 : 0;
    const size_t to = passed < list.count ? passed : from;
    const double start = *key_at(list, from);
    return (key_pair){from, to, to > from ? (ticks - start) / (*key_at(list, to) - start) : 0};
}

static model_point vector_at(key_list list, double ticks) {
    const struct aiVectorKey *keys = list.keys;
    const key_pair pair = keys_around(list, ticks);
    const model_point from = point_of(keys[pair.from].mValue);
    return point_add_scaled(from, point_sub(point_of(keys[pair.to].mValue), from), pair.share);
}

static orb_quat quat_of(struct aiQuaternion q) {
    return orb_quat_normalize((orb_quat){q.x, q.y, q.z, q.w});
}

// Assimp gives every channel at least one key of each kind, but for a damaged file.
static bool is_whole(const struct aiNodeAnim *channel) {
    return channel && channel->mNumPositionKeys && channel->mNumRotationKeys &&
           channel->mNumScalingKeys;
}

void model_pose_node(const model *loaded, model_node *node, double seconds) {
    const struct aiNodeAnim *channel = node->channel;
    model_matrix local = matrix_of(&node->source->mTransformation);
    if (is_whole(channel)) {
        const double ticks = seconds * loaded->ticks_a_second;
        const key_pair pair = keys_around(list_of(channel, rotation_keys), ticks);
        const orb_quat rotation =
            orb_quat_slerp(quat_of(channel->mRotationKeys[pair.from].mValue),
                           quat_of(channel->mRotationKeys[pair.to].mValue), (float)pair.share);
        local = matrix_from_transform(vector_at(list_of(channel, position_keys), ticks), rotation,
                                      vector_at(list_of(channel, scale_keys), ticks));
    }
    node->world = node->parent ? matrix_mul(&node->parent->world, &local) : local;
}

void model_pose(const model *loaded, double seconds) {
    for (size_t i = 0; i < loaded->node_count; i++) {
        model_pose_node(loaded, &loaded->nodes[i], seconds);
    }
}

double model_next_key(const model *loaded, const model_node *node, double seconds) {
    double next = (double)INFINITY;
    for (int which = 0; node->channel && which < key_list_count; which++) {
        const key_list list = list_of(node->channel, which);
        const size_t passed = keys_up_to(list, seconds * loaded->ticks_a_second);
        next =
            passed < list.count ? fmin(next, *key_at(list, passed) / loaded->ticks_a_second) : next;
    }
    return next;
}

// An exporter's rounding is no move.
static bool keys_differ(key_list list, size_t index) {
    const float *before = (const void *)(key_at(list, index - 1) + 1);
    const float *after = (const void *)(key_at(list, index) + 1);
    float size = 0;
    float change = 0;
    for (size_t i = 0; i < list.value_size / sizeof(float); i++) {
        size = fmaxf(size, fabsf(before[i]));
        change = fmaxf(change, fabsf(after[i] - before[i]));
    }
    return change > 1e-5F * size && change > 1e-7F;
}

double model_longest_move(const model *loaded, const model_node *node) {
    double longest = 0;
    for (int which = 0; node->channel && which < key_list_count; which++) {
        const key_list list = list_of(node->channel, which);
        for (size_t i = 1; i < list.count; i++) {
            const double ticks = *key_at(list, i) - *key_at(list, i - 1);
            longest =
                keys_differ(list, i) ? fmax(longest, ticks / loaded->ticks_a_second) : longest;
        }
    }
    return longest;
}

// ---- Vertices ----

typedef struct vertex_walk {
    const model *loaded;
    const model_node *root;
    model_visitor *visit;
    void *context;
    bool is_finite;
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

static void visit_mesh(vertex_walk *walk, const model_node *node, const struct aiMesh *mesh) {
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
            offer(walk, carry(&node->world, node->world.origin, vertex_at(mesh, i)));
        }
    }
    free(skin);
}

bool model_visit(const model *loaded, const model_node *node, model_visitor *visit, void *context) {
    const struct aiScene *scene = loaded->scene;
    vertex_walk walk = {loaded, node, visit, context, true};
    for (const model_node *at = loaded->nodes; at < loaded->nodes->end; at++) {
        for (unsigned i = 0; i < at->source->mNumMeshes; i++) {
            const unsigned index = at->source->mMeshes[i];
            if (index < scene->mNumMeshes && scene->mMeshes[index]->mVertices) {
                visit_mesh(&walk, at, scene->mMeshes[index]);
            }
        }
    }
    return walk.is_finite;
}

typedef struct measuring {
    model_matrix frame;
    model_bounds bounds;
} measuring;

static void widen(double *low, double *high, double value) {
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

static void measure_vertex(void *context, model_point point) {
    measuring *job = context;
    model_bounds *bounds = &job->bounds;
    const model_point offset = point_sub(point, job->frame.origin);
    const model_point p = {point_dot(offset, job->frame.x), point_dot(offset, job->frame.y),
                           point_dot(offset, job->frame.z)};
    if (bounds->vertex_count++ == 0) {
        bounds->low = bounds->high = p;
    }
    widen(&bounds->low.x, &bounds->high.x, p.x);
    widen(&bounds->low.y, &bounds->high.y, p.y);
    widen(&bounds->low.z, &bounds->high.z, p.z);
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
