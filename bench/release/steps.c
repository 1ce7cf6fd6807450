// Prints the nanoseconds that a few steps take, one to a line. It uses only what the first release
// has, so that bench/release.sh can build it against both.
#include "../timing.h"

#include <orbital/orbital.h>
#include <stdlib.h>

enum { node_count = 1000, camera_count = 10, steps_a_run = 64 };

static void must(orb_status status) {
    if (status != ORB_OK) {
        exit(1);
    }
}

// ---- A world of nodes that place themselves and aim, round a subject that walks ----

typedef struct crowd {
    orb_world *world;
    orb_node subject;
    int frame;
} crowd;

static crowd open_crowd(const char *rig, const void *def, size_t size, bool as_cameras) {
    crowd made = {0};
    must(orb_world_create(NULL, &made.world));
    must(orb_node_create(made.world, NULL, &made.subject));
    const orb_target target = orb_target_node(made.subject);
    orb_node_def settings = orb_node_defaults();
    settings.authority = ORB_AUTHORITY_CONSTRAINT;
    for (int i = 0; i < node_count; ++i) {
        orb_node node;
        must(orb_node_create(made.world, &settings, &node));
        must(orb_component_create(made.world, node, rig, def, size, target, NULL));
        must(orb_component_create(made.world, node, "look-at", NULL, 0, target, NULL));
        if (as_cameras) {
            must(orb_component_create(made.world, node, "camera", NULL, 0, orb_target_nothing(),
                                      NULL));
        }
    }
    return made;
}

static void step_crowd(void *context) {
    crowd *c = context;
    c->frame = (c->frame + 1) % 100;
    must(orb_node_set_position(c->world, c->subject, (orb_vec3){(float)c->frame / 20, 0, 0}));
    must(orb_world_step(c->world, 1.0F / 60));
}

// ---- A director that is given each camera's view in each step ----

typedef struct studio {
    orb_director director;
    orb_camera_slot cameras[camera_count];
    orb_view views[2];
    int steps_a_change; // 0 for no changes
    int32_t live;
} studio;

// Its cameras aim `aside` to one side of their pivot.
static void open_studio(studio *s, int steps_a_change, float aside) {
    *s = (studio){.steps_a_change = steps_a_change};
    orb_director_def def = orb_director_defaults();
    def.cameras = s->cameras;
    def.camera_capacity = camera_count;
    must(orb_director_init(&s->director, &def));
    for (int i = 0; i < 2; ++i) {
        orb_view *view = &s->views[i];
        *view = orb_view_defaults();
        view->pose.position = (orb_vec3){i ? 5 : -3, 2, 4};
        view->pivot.valid = true;
        must(orb_look_rotation(view->pose.position, (orb_vec3){aside, 0, 0}, NULL,
                               &view->pose.rotation));
    }
    for (int32_t i = 0; i < camera_count; ++i) {
        must(orb_director_add_camera(&s->director, i, 0));
    }
}

static void step_studio(void *context) {
    studio *s = context;
    for (int step = 0; step < steps_a_run; ++step) {
        for (int32_t i = 0; i < camera_count; ++i) {
            orb_director_set_view(&s->director, i, &s->views[i % 2]);
        }
        if (s->steps_a_change != 0 && step % s->steps_a_change == 0) {
            orb_director_set_priority(&s->director, s->live, 0);
            s->live = (s->live + 1) % camera_count;
            orb_director_set_priority(&s->director, s->live, 1);
        }
        orb_director_output output;
        must(orb_director_step(&s->director, 1.0F / 60, &output));
    }
}

// ---- Poses that are off the middle of their pictures ----

static void blend_poses(void *context) {
    orb_pose *poses = context;
    orb_blend_def def = orb_blend_defaults();
    def.rotation = ORB_ROTATION_KEEP_FRAMING;
    for (int step = 0; step < steps_a_run; ++step) {
        poses[2] = orb_blend_pose(poses[0], poses[1], (orb_vec3){0.3F, 0.5F, -0.2F},
                                  ((float)step + 0.5F) / steps_a_run, &def);
    }
}

int main(void) {
    const orb_orbit_def orbit = orb_orbit_defaults();
    orb_follow_def follow = orb_follow_defaults();
    follow.offset = (orb_vec3){0, 2, 5};
    follow.halflife = 0.14F;
    crowd crowds[] = {open_crowd("orbit-rig", &orbit, sizeof orbit, false),
                      open_crowd("follow-rig", &follow, sizeof follow, true)};
    static studio studios[4];
    open_studio(&studios[0], 0, 0);
    open_studio(&studios[1], steps_a_run, 0);
    open_studio(&studios[2], 1, 0);
    open_studio(&studios[3], steps_a_run, 0.5F);
    orb_pose poses[3] = {studios[0].views[0].pose, studios[0].views[1].pose};

    contender field[] = {{"a node with an orbit and a look-at", step_crowd, &crowds[0]},
                         {"a camera that follows, damped, and aims", step_crowd, &crowds[1]},
                         {"a director's step, between blends", step_studio, &studios[0]},
                         {"a director's step, in a blend", step_studio, &studios[1]},
                         {"the same, aiming beside the pivot", step_studio, &studios[3]},
                         {"a director's step that interrupts one", step_studio, &studios[2]},
                         {"a pose, keeping the framing", blend_poses, poses}};
    enum { count = sizeof field / sizeof *field };
    race(field, count, 100);
    for (int i = 0; i < count; ++i) {
        const double each = field[i].run == step_crowd ? (double)node_count : (double)steps_a_run;
        printf("%s\t%.1f\n", field[i].name, field[i].seconds / each * 1e9);
    }
    orb_world_destroy(crowds[0].world);
    orb_world_destroy(crowds[1].world);
    return 0;
}
