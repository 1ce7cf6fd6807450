// A model as Assimp reads it. model.c loads one, keys.c plays its keys, and pose.c finds where its
// parts are.
#ifndef CLI_MODEL_MODEL_H
#define CLI_MODEL_MODEL_H

#include "../options.h"

#include <assimp/scene.h>
#include <math.h>
#include <orbital/axes.h>
#include <stdio.h>

// In double, since a small model may be far from its origin.
typedef struct model_point {
    double x, y, z;
} model_point;

typedef struct model_matrix {
    model_point x, y, z, origin;
} model_matrix;

// Nodes are listed depth first, so those from one up to its `end` are it and its descendants.
typedef struct model_node {
    const struct aiNode *source;
    struct model_node *parent, *end;
    const struct aiNodeAnim *channel;        // in the chosen animation, if any
    const struct aiNodeAnim *shaped, *cubic; // its step and cubic keys, as gltf.c reads them
    model_matrix world;                      // as it was last posed
    bool is_bone, has_namesake;
} model_node;

typedef struct model {
    const char *path;
    const struct aiScene *scene;
    const struct aiScene *curves; // holds the step and cubic keys, if there are any
    model_node *nodes;
    model_node **by_name;
    size_t node_count;
    orb_axes axes;
    double metres_per_unit;
    double ticks_a_second; // of the chosen animation
    bool is_gltf;
} model;

typedef enum model_up { model_up_usual, model_up_y, model_up_z } model_up;

// The --up option, and the lines of help on it and on models.
cli_option model_up_option(model_up *up);
#define MODEL_UP_HELP "  --up AXIS          y or z, if the model's is not its format's usual one\n"
#define MODEL_HELP "MODEL is a .gltf, .glb, .fbx, .obj, .stl, .ply or .bvh file of up to 2 GiB.\n"
#define MODEL_CRASH_MESSAGE                                                                        \
    "orbital: the model is damaged or cut short: it stopped Assimp's reader\n"

// As cli_parse, for a command that takes one model.
cli_status model_parse(const char *command, char **words, cli_option *options, size_t count);
// Leaves it in the pose that the file stores, or says why not. Release it either way.
bool model_load(model *loaded, const char *path, model_up up);
void model_release(model *loaded);
// Null if none has that name. Of several, the first with no mesh, since that may be a bone.
model_node *model_find(const model *loaded, const char *name);

// ---- ply_length.c ----

bool model_ply_is_whole(FILE *file);

// ---- gltf.c ----

// Whether Assimp can read it, or else says why not. Sets `document`, to be freed, if Assimp must
// read that in place of the file.
bool model_gltf_prepare(const char *path, char **document);
// Gives the nodes the step and cubic keys of the animation with that index, or says why not.
bool model_gltf_add_curves(model *loaded, size_t animation);

// ---- keys.c ----

// Step keys have a time of their own, so that a pose can be had from just before they jump.
typedef struct model_time {
    double seconds, of_steps;
} model_time;

typedef struct model_transform {
    model_point position;
    orb_quat rotation;
    model_point scale;
} model_transform;

// Relative to its parent. False if it has no keys.
bool model_keyed_transform(const model *loaded, const model_node *node, model_time time,
                           model_transform *transform);
// The time of the node's first key after `seconds`, or infinity.
double model_next_key(const model *loaded, const model_node *node, double seconds);
bool model_node_moves(const model *loaded, const model_node *node);

// ---- pose.c ----

// Poses one node, whose parent is posed already. Without keys it has its stored transform.
void model_pose_node(const model *loaded, model_node *node, model_time time);
void model_pose(const model *loaded, double seconds);

// Gives `visit` each posed vertex that moves with the node: those of its own and its descendants'
// meshes, and those of any skin that they are the main bones of. False if one is not finite.
typedef void model_visitor(void *context, model_point point);
bool model_visit(const model *loaded, const model_node *node, model_visitor *visit, void *context);

// Of those vertices, in the frame at `origin` with that rotation.
typedef struct model_bounds {
    model_point low, high;
    size_t vertex_count;
} model_bounds;

// False after saying that a vertex is not finite.
bool model_measure(const model *loaded, const model_node *node, model_point origin,
                   orb_quat rotation, model_bounds *bounds);

static inline model_point point_from(orb_vec3 v) {
    return (model_point){(double)v.x, (double)v.y, (double)v.z};
}

static inline orb_vec3 point_as_floats(model_point p) {
    return (orb_vec3){(float)p.x, (float)p.y, (float)p.z};
}

static inline model_point point_scale(model_point p, double factor) {
    return (model_point){p.x * factor, p.y * factor, p.z * factor};
}

static inline model_point point_add_scaled(model_point a, model_point b, double factor) {
    return (model_point){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline model_point point_sub(model_point a, model_point b) {
    return point_add_scaled(a, b, -1);
}

static inline double point_dot(model_point a, model_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double point_length(model_point p) { return sqrt(point_dot(p, p)); }

// As far out as the blend keeps its accuracy. NaN is not.
static inline bool point_is_usable(model_point p) { return point_dot(p, p) <= 1e30; }

static inline model_point bounds_middle(const model_bounds *bounds) {
    return point_scale(point_add_scaled(bounds->low, bounds->high, 1), 0.5);
}

#endif
