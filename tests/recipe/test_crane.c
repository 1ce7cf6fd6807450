#include "world/scene.h"

#include <orbital/crane.h>
#include <orbital/shot.h>

extern const orb_component_type orb_crane_component;

static orb_shot *load(const char *text) {
    const orb_component_type *const types[] = {&orb_crane_component};
    orb_load_def def = orb_load_defaults();
    def.types = types;
    def.type_count = 1;
    orb_shot *shot = NULL;
    assert_ok(orb_shot_load(text, strlen(text), &def, &shot));
    return shot;
}

static orb_vec3 eye_at(orb_shot *shot, double time) {
    orb_channel_output output;
    assert_ok(orb_shot_advance_to(shot, time));
    assert_ok(orb_world_get_output(orb_shot_world(shot), 0, &output));
    return output.view.pose.position;
}

TEST(a_crane_closes_half_its_lag_in_a_halflife) {
    orb_crane_def def = orb_crane_defaults();
    orb_crane rig;
    orb_vec3 position;
    assert_ok(orb_crane_init(&rig, &def));
    assert_ok(orb_crane_step(&rig, vec3(1, 0, 0), 0, &position));
    def.height = 8;
    assert_ok(orb_crane_set(&rig, &def));
    assert_ok(orb_crane_step(&rig, vec3(1, 0, 0), def.halflife, &position));
    assert_vec3_near(position, vec3(1, 6, 0), 1e-5);
    assert_ok(orb_crane_step(&rig, vec3(1, 0, 0), 19 * def.halflife, &position));
    assert_true(orb_crane_at_rest(&rig));
}

TEST(its_tables_alone_give_it_keys_and_saves) {
    orb_shot *shot = load("{\"nodes\": [{\"components\": [{\"type\": \"camera\"}, {\"type\": "
                          "\"crane\", \"target\": [0, 0, 0], \"height\": {\"keys\": [[0, 0], [10, "
                          "10]]}}]}]}");
    // Behind a steady rise, the lag is the speed times the half-life over ln 2.
    assert_near(eye_at(shot, 5).y, 5 - 0.2 / log(2), 1e-4);
    orb_text saved;
    assert_ok(orb_shot_save(shot, &saved));
    orb_shot *copy = load(saved.bytes);
    const orb_vec3 eyes[] = {eye_at(shot, 5.1), eye_at(copy, 5.1)};
    assert_same_bits(eyes[0], eyes[1]);
    orb_text_release(&saved);
    orb_shot_destroy(copy);
    orb_shot_destroy(shot);
}

RUN_TESTS(cmocka_unit_test(a_crane_closes_half_its_lag_in_a_halflife),
          cmocka_unit_test(its_tables_alone_give_it_keys_and_saves))
