// A shared shot library has its own copy of the core's code. A world that either copy made must
// work with the other.
#include <orbital/orbital.h>
#include <orbital/shot.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) require((condition), #condition)

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "two_copies: not so: %s\n", what);
        exit(1);
    }
}

static void add(orb_world *world, orb_node node, const char *type, orb_target target) {
    orb_component component;
    REQUIRE(orb_component_create(world, node, type, NULL, 0, target, &component) == ORB_OK);
}

static void turn_and_step(orb_world *world) {
    orb_node node;
    orb_component rig;
    REQUIRE(orb_node_find(world, "eye", &node) == ORB_OK);
    REQUIRE(orb_component_find(world, node, "dynamic-orbit", &rig) == ORB_OK);
    REQUIRE(orb_component_turn(world, rig, 1, 0.25F) == ORB_OK);
    REQUIRE(orb_world_step(world, 0.05F) == ORB_OK);
}

static void require_same_text(orb_status (*write)(const orb_world *, orb_text *),
                              const orb_world *a, const orb_world *b) {
    orb_text texts[2];
    REQUIRE(write(a, &texts[0]) == ORB_OK);
    REQUIRE(write(b, &texts[1]) == ORB_OK);
    REQUIRE(strcmp(texts[0].bytes, texts[1].bytes) == 0);
    orb_text_release(&texts[0]);
    orb_text_release(&texts[1]);
}

int main(void) {
    orb_world *made;
    orb_node subject;
    orb_node eye;
    orb_node_def def = orb_node_defaults();
    REQUIRE(orb_world_create(NULL, &made) == ORB_OK);
    def.name = "subject";
    REQUIRE(orb_node_create(made, &def, &subject) == ORB_OK);
    def.name = "eye";
    def.authority = ORB_AUTHORITY_CONSTRAINT;
    REQUIRE(orb_node_create(made, &def, &eye) == ORB_OK);
    add(made, eye, "camera", (orb_target){0});
    add(made, eye, "dynamic-orbit", orb_target_node(subject));
    turn_and_step(made);

    orb_text saved;
    orb_shot *shot;
    REQUIRE(orb_world_save(made, &saved) == ORB_OK);
    REQUIRE(orb_shot_load(saved.bytes, saved.size, NULL, &shot) == ORB_OK);
    orb_text_release(&saved);

    orb_world *worlds[] = {made, orb_shot_world(shot)};
    orb_channel_output shown[2];
    for (int i = 0; i < 2; ++i) {
        REQUIRE(orb_node_find(worlds[i], "subject", &subject) == ORB_OK);
        REQUIRE(orb_node_find(worlds[i], "eye", &eye) == ORB_OK);
        add(worlds[i], eye, "look-at", orb_target_node(subject));
        turn_and_step(worlds[i]);
        REQUIRE(orb_world_get_output(worlds[i], 0, &shown[i]) == ORB_OK);
    }
    REQUIRE(shown[0].view.pose.position.x > 0);
    require_same_text(orb_world_save, worlds[0], worlds[1]);
    require_same_text(orb_world_schema, worlds[0], worlds[1]);
    orb_shot_destroy(shot);
    orb_world_destroy(made);
    return 0;
}
