// The little that TypeScript cannot do through Orbital's own calls and tables. A module keeps only
// the functions that its TypeScript names.
#include <orbital/bake.h>
#include <orbital/orbital.h>
#include <string.h>

// No C calls these, so there is no header: embed.js gives TypeScript their types.
#pragma clang diagnostic ignored "-Wmissing-prototypes"

// ---- Memory for the structs that a caller owns ----

size_t web_orbit_size(void) { return sizeof(orb_orbit); }

size_t web_viewer_size(void) { return sizeof(orb_viewer); }

typedef struct web_director {
    orb_director director;
    orb_camera_slot cameras[]; // and after them, the rules
} web_director;

size_t web_director_size(uint32_t cameras, uint32_t rules) {
    return sizeof(web_director) + cameras * sizeof(orb_camera_slot) + rules * sizeof(orb_rule_slot);
}

orb_status web_director_init(web_director *made, uint32_t cameras, uint32_t rules,
                             const orb_axes *axes) {
    orb_director_def def = orb_director_defaults();
    def.cameras = made->cameras;
    def.camera_capacity = cameras;
    def.rules = (orb_rule_slot *)(made->cameras + cameras);
    def.rule_capacity = rules;
    def.axes = *axes;
    return orb_director_init(&made->director, &def);
}

// ---- Worlds ----

orb_status web_node_create(orb_world *world, const char *name, orb_node *node) {
    orb_node_def def = orb_node_defaults();
    def.name = name;
    return orb_node_create(world, &def, node);
}

// ---- Meshes ----

orb_status web_mesh_create(const float *vertices, size_t vertex_count, const uint32_t *indices,
                           size_t index_count, orb_mesh **mesh, orb_mesh_fault *fault) {
    const orb_mesh_def def = {.vertices = vertices,
                              .vertex_count = vertex_count,
                              .indices = indices,
                              .index_count = index_count};
    return orb_mesh_create(&def, mesh, fault);
}

float web_mesh_cast_scaled(const orb_mesh *mesh, const orb_vec3 from_to_and_scale[3],
                           float radius) {
    orb_mesh_instance instance = {mesh, orb_transform_identity()};
    instance.transform.scale = from_to_and_scale[2];
    return orb_mesh_scene_cast(&(orb_mesh_scene){&instance, 1}, from_to_and_scale[0],
                               from_to_and_scale[1], radius);
}

// A null mesh is no scene. Returns `def`.
orb_bake_def *web_bake_set_scene(orb_bake_def *def, const orb_mesh *mesh) {
    def->scene = mesh ? orb_mesh_caster(mesh) : (orb_caster){0};
    return def;
}

// A shot sees a bake's scene for as long as the bake lives, even if the bake is never stepped.
orb_status web_shot_hold_scene(orb_shot *shot, const orb_mesh *mesh, orb_bake **bake) {
    orb_bake_def def = orb_bake_defaults();
    def.duration = 0;
    web_bake_set_scene(&def, mesh);
    orb_status status = ORB_ERROR_NO_CAMERA;
    for (; status == ORB_ERROR_NO_CAMERA && def.channel < ORB_MAX_CHANNELS; ++def.channel) {
        status = orb_bake_create(shot, NULL, NULL, &def, bake);
    }
    return status == ORB_OK ? orb_shot_advance_to(shot, orb_shot_time(shot)) : status;
}

// ---- Callbacks, which src/world-module.ts supplies ----

typedef bool web_writer(void *context, const void *bytes, size_t size);

web_writer js_write;
void js_report(bool is_warning, uint32_t line, uint32_t column, const char *message,
               const char *node, const char *component, const char *field, const char *cause,
               const char *nearest);

web_writer *web_get_writer(void) { return js_write; }

static void report(void *context, const orb_diagnostic *fault) {
    (void)context;
    js_report(fault->is_warning, fault->line, fault->column, fault->message, fault->node,
              fault->component, fault->field, fault->cause, fault->nearest);
}

// Valid until the next call.
const orb_load_def *web_load_def(const char *name) {
    static orb_load_def def;
    def = orb_load_defaults();
    def.name = name;
    def.report = report;
    return &def;
}

float js_cast(const orb_vec3 *from, const orb_vec3 *to, float radius);
void js_before_step(float dt);

static float cast(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)context;
    return js_cast(&from, &to, radius);
}

void web_world_set_caster(orb_world *world, bool present, bool rays_only) {
    orb_world_set_caster(world,
                         present ? &(orb_caster){.cast = cast, .rays_only = rays_only} : NULL);
}

static void before_step(void *context, orb_world *world, float dt) {
    (void)context;
    (void)world;
    js_before_step(dt);
}

orb_status web_world_advance(orb_world *world, float dt) {
    return orb_world_advance(world, dt, before_step, NULL);
}

// ---- A hot path ----

// With no early exit, so that it compiles to SIMD.
bool web_all_finite(const float *numbers, size_t count) {
    const int32_t exponent = 0x7f800000;
    int32_t greatest = 0;
    for (size_t i = 0; i < count; ++i) {
        int32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        bits &= exponent;
        greatest = bits > greatest ? bits : greatest;
    }
    return greatest != exponent;
}
