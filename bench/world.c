// A world's cost for each rig, in time and memory, at two sizes.
#include "timing.h"

#include "support/allocator.h"

#include <orbital/orbital.h>
#include <stdio.h>

// A rig is a named node with an orbit and a look-at, around one of a hundred nodes.
static orb_world *crowd(size_t rigs, memory_count *memory) {
    enum { subject_count = 100 };
    orb_world_def def = orb_world_defaults();
    def.allocator = counting_allocator(memory);
    orb_world *world;
    if (orb_world_create(&def, &world) != ORB_OK) {
        exit(1);
    }
    orb_node subjects[subject_count];
    for (size_t i = 0; i < subject_count; ++i) {
        orb_node_create(world, NULL, &subjects[i]);
    }
    for (size_t i = 0; i < rigs; ++i) {
        char name[32];
        snprintf(name, sizeof name, "rig %zu", i);
        orb_node_def node_def = orb_node_defaults();
        node_def.name = name;
        orb_orbit_def orbit = orb_orbit_defaults();
        orbit.yaw = (double)i * 1e-3;
        const orb_target target = orb_target_node(subjects[i % subject_count]);
        orb_node node;
        if (orb_node_create(world, &node_def, &node) != ORB_OK ||
            orb_component_create(world, node, "orbit-rig", &orbit, sizeof orbit, target, NULL) ||
            orb_component_create(world, node, "look-at", NULL, 0, target, NULL)) {
            exit(1);
        }
    }
    return world;
}

static void step_world(void *world) { orb_world_step(world, 1.0F / 60); }

static float cast_into_nothing(void *casts, orb_vec3 from, orb_vec3 to, float radius) {
    (void)from;
    (void)to;
    (void)radius;
    ++*(size_t *)casts;
    return 1;
}

static void shift_world(void *world) {
    orb_world_shift(world, (orb_vec3){64, 0, 0});
    orb_world_shift(world, (orb_vec3){-64, 0, 0});
}

// A hundred cameras, each with an orbit, a look-at and collision.
static orb_world *cameras(bool on_planet, bool sleep) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        exit(1);
    }
    const orb_target hero = orb_target_point((orb_vec3){3, 9, 1});
    const orb_reference_def radial = {ORB_REFERENCE_RADIAL};
    orb_camera_def camera = orb_camera_defaults();
    camera.sleep = sleep;
    for (int i = 0; i < 100; ++i) {
        orb_node node;
        if (orb_node_create(world, NULL, &node) ||
            orb_component_create(world, node, "camera", &camera, sizeof camera,
                                 orb_target_nothing(), NULL) ||
            orb_component_create(world, node, "orbit-rig", NULL, 0, hero, NULL) ||
            orb_component_create(world, node, "look-at", NULL, 0, hero, NULL) ||
            orb_component_create(world, node, "collision", NULL, 0, hero, NULL) ||
            (on_planet && orb_component_create(world, node, "reference", &radial, sizeof radial,
                                               orb_target_point((orb_vec3){0, 0, 0}), NULL))) {
            exit(1);
        }
    }
    return world;
}

static void race_cameras(void) {
    contender field[] = {{"awake", step_world, cameras(false, false)},
                         {"on a planet", step_world, cameras(true, false)},
                         {"asleep", step_world, cameras(false, true)},
                         {"two shifts", shift_world, cameras(false, false)}};
    enum { count = sizeof field / sizeof *field };
    size_t casts = 0;
    for (int i = 0; i < count; ++i) {
        orb_world_set_caster(field[i].context, &(orb_caster){cast_into_nothing, &casts});
    }
    race(field, count, 40);
    for (int i = 0; i < count; ++i) {
        casts = 0;
        field[i].run(field[i].context);
        printf("100 cameras, %-12s %5.2fx the time, %zu casts\n", field[i].name,
               field[i].seconds / field[0].seconds, casts);
        orb_world_destroy(field[i].context);
    }
}

// Many cameras, so that the director's own cost counts for little, and a field of the last one.
typedef struct steering {
    orb_world *world;
    orb_node hero;
    float stride;
    orb_component component;
    const char *path;
    orb_settings *settings;
    size_t size;
} steering;

enum { calls_in_run = 64, camera_count = calls_in_run };

static void step_cameras(void *context) {
    steering *s = context;
    s->stride = 0.01F - s->stride;
    orb_node_set_position(s->world, s->hero, (orb_vec3){s->stride, 0, 0});
    step_world(s->world);
}

static void steer_by_path(void *context) {
    const steering *s = context;
    for (int i = 0; i < calls_in_run; ++i) {
        orb_component_steer_field(s->world, s->component, s->path, &(double){0.5 + i % 2}, 1);
    }
}

// A change by path comes first, so that each call has one field to change back.
static void steer_both_ways(void *context) {
    const steering *s = context;
    for (int i = 0; i < calls_in_run; ++i) {
        orb_component_steer_field(s->world, s->component, s->path, &(double){0.25}, 1);
        orb_component_steer(s->world, s->component, orb_settings_data(s->settings), s->size);
    }
}

// Each camera is placed by `rig` and aimed by a look-at.
static void race_steering(const char *rig, const char *type, const char *path) {
    steering s = {.path = path};
    orb_node_def def = orb_node_defaults();
    def.authority = ORB_AUTHORITY_CONSTRAINT;
    orb_node node;
    bool failed = orb_world_create(NULL, &s.world) || orb_node_create(s.world, NULL, &s.hero);
    for (int i = 0; i < camera_count && !failed; ++i) {
        const orb_target hero = orb_target_node(s.hero);
        failed =
            orb_node_create(s.world, &def, &node) ||
            orb_component_create(s.world, node, "camera", NULL, 0, orb_target_nothing(), NULL) ||
            orb_component_create(s.world, node, rig, NULL, 0, hero, NULL) ||
            orb_component_create(s.world, node, "look-at", NULL, 0, hero, NULL);
    }
    if (failed || orb_component_find(s.world, node, type, &s.component) ||
        orb_component_steer_field(s.world, s.component, path, &(double){0.5}, 1)) {
        exit(1);
    }
    const orb_table *table = orb_component_get_type(s.world, s.component)->settings();
    s.size = table->size;
    if (orb_settings_create(table, NULL, &s.settings) ||
        orb_component_get_def(s.world, s.component, orb_settings_data(s.settings), s.size)) {
        exit(1);
    }
    contender field[] = {
        {"", step_cameras, &s}, {"", steer_by_path, &s}, {"", steer_both_ways, &s}};
    race(field, 3, 200);
    printf("steering %s's %s: %.2f steps by path, %.2f by def (most: 2)\n", type, path,
           field[1].seconds / field[0].seconds,
           (field[2].seconds - field[1].seconds) / field[0].seconds);
    orb_settings_destroy(s.settings);
    orb_world_destroy(s.world);
}

int main(void) {
    const size_t sizes[] = {10000, 100000};
    memory_count memory[2] = {{0}};
    contender worlds[2];
    for (int i = 0; i < 2; ++i) {
        worlds[i] = (contender){"", step_world, crowd(sizes[i], &memory[i])};
    }
    const size_t calls = memory[0].calls + memory[1].calls;
    race(worlds, 2, 40);
    double each[2];
    for (int i = 0; i < 2; ++i) {
        each[i] = worlds[i].seconds / (double)sizes[i];
        printf("%6zu rigs: %5.1f ns and %zu bytes each\n", sizes[i], each[i] * 1e9,
               memory[i].bytes / sizes[i]);
    }
    printf("cost for each rig, large over small: %.2fx (most: 1.5x)\n", each[1] / each[0]);
    printf("allocations while stepping: %zu\n", memory[0].calls + memory[1].calls - calls);
    orb_world_destroy(worlds[0].context);
    orb_world_destroy(worlds[1].context);
    race_cameras();
    race_steering("orbit-rig", "orbit-rig", "distance");
    race_steering("orbit-rig", "camera", "focus_distance");
    race_steering("orbit-rig", "look-at", "roll");
    race_steering("follow-rig", "follow-rig", "spring.damping_ratio");
    race_steering("dynamic-orbit", "dynamic-orbit", "home_pitch");
    return 0;
}
