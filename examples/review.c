// A game's debug build has its camera reviewed. This one forgot to set max_turn_rate.
#include <orbital/orbital.h>
#include <stdio.h>

int main(void) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return 1;
    }
    orb_node drone;
    orb_node_def node = orb_node_defaults();
    node.name = "drone";
    orb_node_create(world, &node, &drone);
    orb_component_create(world, drone, "camera", NULL, 0, orb_target_nothing(), NULL);
    orb_component_create(world, drone, "look-at", NULL, 0, orb_target_point((orb_vec3){0}), NULL);

    const orb_review_def def = orb_review_defaults();
    orb_review review;
    orb_review_init(&review, &def);

    const float dt = 1.0F / 60;
    int found = 0;
    for (int frame = 0; frame < 240; ++frame) {
        orb_node_set_position(world, drone, (orb_vec3){0, 4, 6 - 3 * dt * (float)frame});
        orb_world_step(world, dt);
        orb_review_world(&review, world, 0, dt);
        for (orb_finding finding; orb_review_next(&review, &finding); ++found) {
            printf("%.2f s, %s: %s; %s\n", finding.start, orb_node_name(world, finding.node),
                   orb_enum_name(orb_finding_kind_enum(), (int32_t)finding.kind),
                   orb_finding_advice(&finding));
        }
    }
    orb_world_destroy(world);
    return found == 1 ? 0 : 1;
}
