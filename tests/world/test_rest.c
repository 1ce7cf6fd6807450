// A camera on a car that has parked comes to rest, and then stays exactly where it is.
#include "samples.h"

static const float frame_time = 1.0F / 60;
enum { no_reference = -1 };

typedef struct pairing {
    const orb_component_type *place, *aim;
    int reference; // a mode, or none
    bool locks_on, aims_rigidly;
} pairing;

static orb_component add_sample(orb_world *world, orb_node eye, const orb_component_type *type,
                                orb_node car, pairing pair) {
    any_def def = sample_def(type);
    if (type->settings() == orb_follow_table()) {
        orb_follow_def *follow = (orb_follow_def *)&def;
        follow->offset = vec3(0, 3, 5);
        follow->frame = pair.locks_on ? ORB_FOLLOW_TOWARD : ORB_FOLLOW_HEADING;
        follow->toward = vec3(40, 20, -30);
    }
    const orb_field *halflife = orb_table_find(type->settings(), "halflife");
    if (type == pair.aim && pair.aims_rigidly && halflife) {
        orb_field_write(halflife, def.bytes + halflife->offset, &(double){0});
    }
    return add_component(world, eye, type->name, &def, type->settings()->size,
                         orb_target_node(car));
}

static bool comes_to_rest(pairing pair, random_state *random) {
    orb_world *world = new_world();
    const orb_node car = add_root(world);
    const orb_node eye = add_root(world);
    add_camera(world, eye, 0);
    add_sample(world, eye, pair.place, car, pair);
    add_sample(world, eye, pair.aim, car, pair);
    if (pair.reference != no_reference) {
        const orb_reference_def def = {(orb_reference_mode)pair.reference};
        add_component(world, eye, "reference", &def, sizeof def,
                      pair.reference == ORB_REFERENCE_RADIAL ? orb_target_point(vec3(1, -70, 2))
                                                             : orb_target_node(car));
    }
    orb_transform bank = {random_point(random, 30),
                          orb_quat_from_axis_angle(random_point(random, 1), 0.7F),
                          {1, 1, 1}};
    for (int frame = 0; frame < 30; ++frame) {
        bank.position.x += 0.11F;
        assert_ok(orb_node_set_transform(world, car, &bank));
        assert_ok(orb_world_step(world, frame_time));
    }
    // Each takes at most 20 half-lives of 0.2 s once the other has stopped, and an aim that lands
    // can move a position composer once more.
    for (int frame = 0; frame < 3 * 4 * 60 && !orb_world_at_rest(world); ++frame) {
        assert_ok(orb_world_step(world, frame_time));
    }
    bool rests = orb_world_at_rest(world);
    orb_channel_output parked;
    assert_ok(orb_world_get_output(world, 0, &parked));
    for (int frame = 0; frame < 30 && rests; ++frame) {
        rests = pose_equal(output_after(world, frame_time).view.pose, parked.view.pose) &&
                orb_world_at_rest(world);
    }
    orb_world_destroy(world);
    return rests;
}

static int count_restless(const orb_component_type *place, const orb_component_type *aim) {
    enum { places_to_park = 32 };
    random_state random = {5};
    int restless = 0;
    for (int reference = no_reference; reference <= ORB_REFERENCE_RADIAL; ++reference) {
        int failed = 0;
        for (int i = 0; i < places_to_park; ++i) {
            failed +=
                !comes_to_rest((pairing){place, aim, reference, i % 2 != 0, i % 4 >= 2}, &random);
        }
        if (failed != 0) {
            print_error("%s and %s, reference %d: %d never rest\n", place->name, aim->name,
                        reference, failed);
        }
        restless += failed;
    }
    return restless;
}

TEST(every_rig_with_every_aim_rests_with_and_without_a_reference) {
    int pairs = 0;
    int restless = 0;
    const orb_component_type *place;
    const orb_component_type *aim;
    for (size_t i = 0; (place = orb_builtin_type_at(i)) != NULL; ++i) {
        for (size_t j = 0; (aim = orb_builtin_type_at(j)) != NULL; ++j) {
            const bool places = place->stage == ORB_STAGE_PLACE ||
                                place->settings() == orb_position_composer_table();
            if (places && place->apply && aim->stage == ORB_STAGE_AIM && aim != place) {
                restless += count_restless(place, aim);
                ++pairs;
            }
        }
    }
    assert_at_least(pairs, 21);
    assert_int_equal(restless, 0);
}

RUN_TESTS(cmocka_unit_test(every_rig_with_every_aim_rests_with_and_without_a_reference))
