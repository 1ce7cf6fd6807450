// A model as Assimp reads it. model.c loads one, animations.c chooses its keys, keys.c plays them,
// and pose.c finds where its parts are. assimp/ makes up for what Assimp gets wrong.
#ifndef CLI_MODEL_MODEL_H
#define CLI_MODEL_MODEL_H

#include "../options.h"

#include <assimp/scene.h>
#include <math.h>
#include <orbital/axes.h>
#include <orbital/mesh.h>
#include <stdio.h>

// In double, since a small model may be far from its origin.
typedef struct model_point {
    double x, y, z;
} model_point;

typedef struct model_matrix {
    model_point x, y, z, origin;
} model_matrix;

// Angles are in degrees. A `fov` and a `height` of 0 are no camera, and any other 0 is unknown.
typedef struct model_lens {
    double fov, height, aspect, near_clip, far_clip;
    orb_quat to_camera; // from the node's own frame to that of a camera that looks down -Z
} model_lens;

static inline bool lens_exists(const model_lens *lens) { return lens->fov > 0 || lens->height > 0; }

// Nodes are listed depth first, so those from one up to its `end` are it and its descendants.
typedef struct model_node {
    const struct aiNode *source;
    const char *name; // as the file has it. The source's may differ: see assimp/
    struct model_node *parent, *end;
    const struct aiNodeAnim *channel;        // in a chosen animation, if any
    const struct aiNodeAnim *shaped, *cubic; // its step and cubic keys: see assimp/gltf.c
    const struct aiNodeAnim *instances;      // if its mesh is drawn many times, a key for each
    double ticks_a_second;
    model_point lost;  // of its stored position, by Assimp's floats
    model_point shift; // the root's, from what Assimp read to the shot's coordinates
    const struct aiMeshMorphAnim *zoom; // its lens's keys: see assimp/gltf.c
    model_matrix world;                 // as it was last posed
    bool is_bone, is_light;
    model_lens lens; // if it is a camera
} model_node;

static inline double zoom_time(const model_node *camera, unsigned key) {
    const double ticks_a_second = 1000;
    return camera->zoom->mKeys[key].mTime / ticks_a_second;
}

typedef struct model {
    const char *path;
    const struct aiScene *scene;
    struct json_t *names;     // of the nodes that Assimp was given other names for
    unsigned animation_count; // the file's own, which come first
    model_node *nodes;
    model_node **by_name;
    size_t node_count;
    orb_axes axes;
    double metres_per_unit;
    model_point taken_off; // each vertex, before Assimp rounded it
    model_point origin;    // of the shot, in the file. Poses are measured from it
    bool has_no_axes;      // as STL and PLY, whose up is only a guess
    bool loses_lens_keys;
    struct json_t *lenses, *places; // of a glTF file's nodes
    double duration;                // of the chosen animations
    bool has_curves;                // those have step or cubic keys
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
// By Assimp's name for it, or else null. Of several, the first with no mesh, which may be a bone.
model_node *model_find(const model *loaded, const char *name);

// ---- animations.c ----

cli_option model_animation_option(cli_texts *wanted);
// Gives the nodes the keys of those animations, or says why not. With none named, it takes each one
// that moves nothing that an earlier one does, and lists the rest in `left_out`.
bool model_animate(model *loaded, const cli_texts *wanted, cli_names *left_out);
// `what` is the option's name, and the kind of thing that the model lacks.
void model_refuse_name(const model *loaded, const char *what, const cli_names *known);

// ---- scene.c ----

// Its triangles as they are posed, in other axes and another unit, and measured from `origin` in
// those. Null after saying why.
orb_mesh *model_mesh(const model *loaded, const orb_axes *axes, double metres_per_unit,
                     model_point origin);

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
bool model_keyed_transform(const model_node *node, model_time time, model_transform *transform);
// The time of the node's first key after `seconds`, or infinity.
double model_next_key(const model_node *node, double seconds);
bool model_node_moves(const model_node *node);

// ---- pose.c ----

// Poses one node, whose parent is posed already. Without keys it has its stored transform.
void model_pose_node(model_node *node, model_time time);
void model_pose(const model *loaded, double seconds);

// Gives `visit` each posed vertex that moves with the node: those of its own and its descendants'
// meshes, and those of any skin that they are the main bones of. False if one is not finite.
typedef void model_visitor(void *context, model_point point);
bool model_visit(const model *loaded, const model_node *node, model_visitor *visit, void *context);

// Each mesh of the model in turn, after `visit` has had all of its vertices.
typedef void model_mesh_visitor(void *context, const struct aiMesh *mesh);
bool model_visit_meshes(const model *loaded, model_visitor *visit, model_mesh_visitor *finish,
                        void *context);
// With scale, shear and any mirroring taken out. A matrix that is flat gives `otherwise`.
orb_quat model_rotation(const model_matrix *m, orb_quat otherwise);

// Of those vertices, in the frame at `origin` with that rotation.
typedef struct model_bounds {
    model_point low, high;
    size_t vertex_count;
} model_bounds;

// False after saying that a vertex is not finite.
bool model_measure(const model *loaded, const model_node *node, model_point origin,
                   orb_quat rotation, model_bounds *bounds);

void model_widen(model_bounds *bounds, model_point point);
// A round point near those bounds, or zero if floats are fine enough where they are.
model_point model_origin_for(const model_bounds *bounds);
// Gives the model such an origin, and leaves it in its first pose.
void model_choose_origin(model *loaded);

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
