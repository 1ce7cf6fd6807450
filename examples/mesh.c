// Keeps a camera out of a wall and a sliding door, with no physics engine.
#include <orbital/orbital.h>
#include <stdio.h>

typedef struct vertex {
    float position[3], uv[2];
} vertex;

// A panel, 2 wide and 3 high.
static const vertex vertices[] = {
    {{-1, 0, 0}, {0, 0}}, {{1, 0, 0}, {1, 0}}, {{1, 3, 0}, {1, 1}}, {{-1, 3, 0}, {0, 1}}};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};

int main(void) {
    const orb_mesh_def def = {.vertices = vertices,
                              .vertex_count = 4,
                              .stride = sizeof(vertex),
                              .indices = indices,
                              .index_count = 6};
    orb_mesh *panel;
    orb_mesh_fault fault;
    if (orb_mesh_create(&def, &panel, &fault) != ORB_OK) {
        printf("%s %s (item %zu)\n", fault.reason.field, fault.reason.cause, fault.item);
        return 1;
    }

    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        orb_mesh_destroy(panel);
        return 1;
    }
    const orb_caster one_mesh = orb_mesh_caster(panel);
    orb_world_set_caster(world, &one_mesh);

    enum { wall, door };
    orb_mesh_instance instances[2];
    instances[wall] = instances[door] = (orb_mesh_instance){panel, orb_transform_identity()};
    instances[wall].transform.position.x = -2;
    const orb_mesh_scene scene = {instances, 2};
    const orb_caster caster = orb_mesh_scene_caster(&scene);
    orb_world_set_caster(world, &caster);

    const orb_vec3 head = {0, 1.5F, -2}, eye = {0, 1.5F, 2};
    const float shut = orb_mesh_scene_cast(&scene, head, eye, 0.2F); // 0.45

    instances[door].transform.position.x = 2;                        // the door slides open
    const float open = orb_mesh_scene_cast(&scene, head, eye, 0.2F); // 1

    printf("The camera gets %.2f of the way, and then %.2f.\n", shut, open);
    orb_world_destroy(world);
    orb_mesh_destroy(panel);
    return shut > 0.449F && shut < 0.451F && open == 1 ? 0 : 1;
}
