// What a binding to another language does: it reaches a rig through names and numbers, and so needs
// no code for that rig.
#include <orbital/orbital.h>
#include <stdio.h>

static void list_fields(const orb_component_type *type) {
    const orb_field *field;
    for (size_t i = 0; (field = orb_table_field_at(orb_type_settings(type), i)) != NULL; ++i) {
        char label[64];
        printf("%s: %s\n", orb_field_label(field, label, sizeof label), orb_field_help(field));
    }
}

static orb_status add_track(orb_world *world, orb_node node) {
    const orb_table *table = orb_type_settings(orb_world_find_type(world, "track-rig"));
    orb_settings *settings;
    orb_status status = orb_settings_create(table, NULL, &settings);
    if (status == ORB_OK) {
        orb_settings_set_length(settings, "points", 2);
        orb_settings_set_field(settings, "points[1]", (const double[]){10, 0, 0}, 3);
        status = orb_component_create(world, node, "track-rig", orb_settings_data(settings),
                                      orb_table_size(table), orb_target_nothing(), NULL);
        orb_settings_destroy(settings);
    }
    return status;
}

int main(void) {
    orb_world *world;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return 1;
    }
    orb_node cart;
    orb_node camera;
    orb_node_create(world, NULL, &cart);
    orb_node_create(world, NULL, &camera);
    const orb_status status = add_track(world, cart);
    list_fields(orb_world_find_type(world, "orbit-rig"));

    orb_component orbit;
    orb_component_create(world, camera, "orbit-rig", NULL, 0, orb_target_nothing(), &orbit);
    orb_component_tie(world, orbit, "target", cart);
    orb_component_turn(world, orbit, 0.5F, 0);

    const double distance = -5;
    if (orb_component_set_field(world, orbit, "distance", &distance, 1) != ORB_OK) {
        const orb_fault fault = orb_world_fault(world);
        printf("%s %s\n", fault.field, fault.cause); // distance must be above 0
    }
    orb_world_destroy(world);
    return status == ORB_OK ? 0 : 1;
}
