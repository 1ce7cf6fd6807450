// A component of your own: it keeps its node above a floor. With its table, it can be loaded from
// shot files, keyed and saved like any of Orbital's.
#include <orbital/orbital.h>
#include <stdio.h>

typedef struct floor_def {
    float height;
} floor_def;

static const orb_table *floor_table(void) {
    static const orb_field fields[] = {{.name = "height",
                                        .type = ORB_FIELD_FLOAT,
                                        .offset = offsetof(floor_def, height),
                                        .unit = ORB_UNIT_LENGTH,
                                        .flags = ORB_FLAG_LIVE,
                                        .help = "The lowest that the node may go."}};
    static const orb_table table = {
        .name = "floor", .size = sizeof(floor_def), .fields = fields, .count = 1};
    return &table;
}

static bool apply_floor(void *rig, const orb_step *step, orb_step_result *result) {
    const floor_def *def = rig;
    const orb_vec3 up = step->axes->up;
    const float depth = def->height - orb_vec3_dot(result->pose.position, up);
    if (depth > 0) {
        result->pose.position = orb_vec3_add(result->pose.position, orb_vec3_scale(up, depth));
    }
    return true;
}

static const orb_component_type floor_type = {.name = "floor",
                                              .help = "Keeps its node above a height.",
                                              .stage = ORB_STAGE_CORRECT,
                                              .settings = floor_table,
                                              .apply = apply_floor};

int main(void) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return 1;
    }
    orb_world_register_type(world, &floor_type);

    orb_node node;
    orb_node_create(world, NULL, &node);
    const floor_def def = {0.5F};
    orb_component_create(world, node, "floor", &def, sizeof def, orb_target_nothing(), NULL);

    orb_pose pose = {0};
    orb_node_set_position(world, node, (orb_vec3){0, -3, 0});
    orb_world_step(world, 0);
    orb_node_get_pose(world, node, &pose);
    printf("Asked for -3, and held at %g.\n", pose.position.y);
    orb_world_destroy(world);
    return pose.position.y == def.height ? 0 : 1;
}
