#include "cameras.h"

const char *const camera_names[camera_kind_count] = {
    "No collision", "Spring arm", "Spring arm, eased out", "Orbital",
    "third-person", "... aiming", "... locked on"};

static const float arm_length = 4;
static const float arm_radius = 0.15F; // just covers the default lens's near plane
static const float arm_halflife = 0.2F;
enum { foe_lead = 2 * frames_a_second };

typedef struct counted_mesh {
    const orb_mesh *mesh;
    int casts;
} counted_mesh;

static float counted_cast(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    counted_mesh *scene = context;
    ++scene->casts;
    return orb_mesh_cast(scene->mesh, from, to, radius);
}

static void must(orb_status status) {
    require(status == ORB_OK, "the world", orb_status_text(status));
}

typedef struct stage {
    orb_world *world;
    orb_node head, foe;
    orb_component orbit;
} stage;

static orb_component add_third_person(const stage *set, orb_node camera, camera_kind kind) {
    orb_third_person_def def = orb_third_person_defaults();
    if (kind == aiming) {
        def.distance = 2;
        def.shoulder = (orb_vec2){0.6F, 0.2F};
    }
    orb_component rig;
    must(orb_component_create(set->world, camera, "third-person", &def, sizeof def,
                              orb_target_nothing(), &rig));
    must(
        orb_component_tie(set->world, rig, "lock", kind == locked_on ? set->foe : orb_node_null()));
    return rig;
}

static stage set_stage(camera_kind kind) {
    stage set;
    orb_node camera;
    must(orb_world_create(NULL, &set.world));
    must(orb_node_create(set.world, NULL, &set.head));
    must(orb_node_create(set.world, NULL, &set.foe));
    must(orb_node_create(set.world, NULL, &camera));
    const orb_target head = orb_target_node(set.head);
    orb_dynamic_orbit_def orbit = orb_dynamic_orbit_defaults();
    orbit.orbit.distance = arm_length;
    must(orb_component_create(set.world, camera, "camera", NULL, 0, head, NULL));
    if (kind > orbital) {
        set.orbit = add_third_person(&set, camera, kind);
    } else {
        must(orb_component_create(set.world, camera, "dynamic-orbit", &orbit, sizeof orbit, head,
                                  &set.orbit));
        must(orb_component_create(set.world, camera, "look-at", NULL, 0, head, NULL));
    }
    if (kind >= orbital) {
        must(orb_component_create(set.world, camera, "collision", NULL, 0, head, NULL));
    }
    return set;
}

film_frame *film_walk(camera_kind kind, const orb_mesh *mesh, const moment *script, int frames) {
    film_frame *film = zeroed((size_t)frames, sizeof *film);
    const stage set = set_stage(kind);
    counted_mesh scene = {mesh, 0};
    orb_world_set_caster(set.world, &(orb_caster){.cast = counted_cast, .context = &scene});
    const float arm_lag = kind == eased_arm ? exp2f(-frame_time / arm_halflife) : 0;
    float extension = 1;
    for (int frame = 0; frame < frames; ++frame) {
        const moment *now = &script[frame];
        scene.casts = 0;
        must(orb_node_set_position(set.world, set.head, now->head));
        const orb_vec3 foe = script[frame + foe_lead < frames ? frame + foe_lead : frames - 1].head;
        must(orb_node_set_position(set.world, set.foe, foe));
        must(orb_component_turn(set.world, set.orbit, now->yaw_delta, now->pitch_delta));
        must(orb_world_step(set.world, frame_time));
        orb_channel_output output;
        must(orb_world_get_output(set.world, 0, &output));
        orb_vec3 *eye = &output.view.pose.position;
        if (kind == spring_arm || kind == eased_arm) {
            const float room = counted_cast(&scene, now->head, *eye, arm_radius);
            extension = fminf(room, float_lerp(room, extension, arm_lag));
            *eye = orb_vec3_lerp(now->head, *eye, extension);
        }
        film[frame] = (film_frame){
            output.view, orb_vec3_distance(*eye, now->head), scene.casts, {foe, kind == locked_on}};
    }
    orb_world_destroy(set.world);
    return film;
}
