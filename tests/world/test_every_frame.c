// A run in a moving or shifted frame gives the picture of the same run at rest, for every built-in
// type. A new type is put through this without a line being added.
#include "world/world.h"

#include "stage.h"

typedef struct film {
    stage stage;
    orb_node tried, other, third;
    orb_component component;
} film;

static bool places_its_node(const orb_component_type *type) {
    return type->apply && type->stage == ORB_STAGE_PLACE;
}

// Turns on whatever waits or damps, so that the rig has something to remember.
static void liven(const stage *s, const orb_table *table, orb_component component) {
    for (const orb_field *field = table->fields; field < table->fields + table->count; ++field) {
        if (field->unit == ORB_UNIT_SECONDS && field->type == ORB_FIELD_FLOAT) {
            orb_component_retune_field(s->world, component, field->name, (double[]){0.21}, 1);
        }
    }
    set_vector(s, component, "offset", staged(s, 0.4, 0.7, 1.5));
}

// `varies` picks the last choice of each enum in place of its default.
static void cast_film(film *f, const orb_component_type *type, bool varies) {
    stage *s = &f->stage;
    const orb_target hero = orb_target_node(s->hero);
    const orb_table *table = type->settings();
    f->other = stage_orbit_camera(s, 5, 50);
    f->third = stage_orbit_camera(s, 1, -70);
    f->tried = stage_camera(s, 0);
    // A camera that is not placed stands still on a planet, so it cannot keep its flat picture.
    if (!places_its_node(type) && varies) {
        const orb_component follow = stage_component(s, f->tried, "follow-rig", hero);
        assert_ok(set_vector(s, follow, "offset", staged(s, 3, 2, 6)));
    }
    if (strcmp(type->name, "output") == 0) {
        const orb_node output = add_root(s->world);
        stage_reference(s, output);
        stage_component(s, output, "output", orb_target_nothing());
        f->component = stage_component(s, output, "collision", orb_target_nothing());
        table = orb_collision_table();
    } else if (orb_component_find(s->world, f->tried, type->name, &f->component) != ORB_OK) {
        f->component = stage_component(s, f->tried, type->name, hero);
    }
    liven(s, table, f->component);
    for (const orb_field *field = table->fields; field < table->fields + table->count; ++field) {
        if (varies && field->type == ORB_FIELD_ENUM) {
            const orb_enum *choices = field->choices();
            const double last = choices->items[choices->count - 1].value;
            orb_component_retune_field(s->world, f->component, field->name, &last, 1);
        }
    }
}

// Blends, interruptions, inheriting, an impulse, a teleport, and a camera that is disabled mid-way.
static void direct(film *f, int frame, stage_setting compared) {
    stage *s = &f->stage;
    orb_rule rule = orb_rule_defaults();
    rule.inherit = frame >= 150;
    if (frame == 20 || frame == 80 || frame == 150 || frame == 255) {
        assert_ok(orb_world_order(s->world, 0, f->tried, &rule));
    } else if (frame == 65 || frame == 120) {
        assert_ok(orb_world_order(s->world, 0, f->other, &rule));
    } else if (frame == 200) {
        assert_ok(orb_world_order(s->world, 0, f->third, &rule));
    } else if (frame == 215) {
        assert_ok(orb_node_set_enabled(s->world, f->third, false));
    } else if (frame == 300) {
        assert_ok(orb_world_order(s->world, 0, no_node, &rule));
    } else if (frame == 25) {
        orb_impulse impulse = orb_impulse_defaults();
        impulse.duration = 3;
        impulse.position = orb_point_from_frame(s->frame, staged(s, 0, 0, -5));
        // It stays where it happened, so only a scene that stays too can tell how far that is.
        impulse.reach = compared == shifting ? 30 * s->scale : INFINITY;
        orb_component_add_impulse(s->world, f->component, &impulse);
        orb_component_set_field(s->world, f->component, "trauma", (double[]){0}, 1);
    }
}

typedef struct difference {
    double distance, angle;
} difference;

static difference compare_films(const orb_component_type *type, stage_setting setting, int preset,
                                float scale, bool varies) {
    film films[2];
    for (int i = 0; i < 2; ++i) {
        open_stage(&films[i].stage, i == 0 ? at_rest : setting, preset, scale);
        cast_film(&films[i], type, varies);
    }
    difference worst = {0};
    for (int frame = 0; frame < 360; ++frame) {
        orb_channel_output shown[2];
        for (int i = 0; i < 2; ++i) {
            direct(&films[i], frame, setting);
            shown[i] = play(&films[i].stage, frame == 0 ? 0 : 1.0 / 30, frame == 135);
        }
        assert_int_equal(shown[0].live.index, shown[1].live.index);
        // A jump is a speed in the world. Whether a wall's push is one can hang on rounding.
        const bool jumps_agree =
            setting == shifting && films[0].stage.world->channels[0]->pushed_in == 0;
        const uint32_t events = jumps_agree ? UINT32_MAX : ~(uint32_t)ORB_EVENT_JUMP;
        assert_int_equal(shown[0].events & events, shown[1].events & events);
        assert_near(shown[0].view.lens.fov, shown[1].view.lens.fov, 1e-3);
        const orb_pose a = shown[0].view.pose;
        const orb_pose b = shown[1].view.pose;
        // Floats are 0.06 mm apart a kilometre out. Collision takes rates from them to look ahead,
        // and a long line that grazes a wall magnifies that. So there the bound is 5 mm in 10 m,
        // which is the bound on angles.
        const double line =
            distance_between(a.position, vec3_scale(shown[0].view.pivot.point, 1 / scale));
        const double reach =
            setting == shifting && shown[0].view.pivot.valid ? fmax(line / 10, 1) : 1;
        worst.distance = fmax(worst.distance, distance_between(a.position, b.position) / reach);
        worst.angle = fmax(worst.angle, orb_quat_angle_between(a.rotation, b.rotation));
    }
    close_stage(&films[0].stage);
    close_stage(&films[1].stage);
    return worst;
}

static void check_setting(stage_setting setting, double most_distance, double most_angle) {
    const bool rolls = setting == in_loop || setting == on_planet;
    difference worst = {0};
    size_t tried = 0;
    for (size_t i = 0; orb_builtin_type_at(i); ++i) {
        const orb_component_type *type = orb_builtin_type_at(i);
        // Scenery cannot be unrolled, and one node has one reference.
        if ((rolls && (orb_table_points(type->settings()) & orb_points_of_scenery)) ||
            (setting != shifting && type->settings() == orb_reference_table())) {
            continue;
        }
        for (int run = 0; run < 2 * preset_count; ++run, ++tried) {
            const bool varies = rolls || run / preset_count != run % 2;
            const difference found = compare_films(type, setting, run % preset_count,
                                                   run < preset_count ? 1 : 1000, varies);
            if (found.distance > most_distance || found.angle > most_angle) {
                print_message("%s, run %d: %g m, %g rad\n", type->name, run, found.distance,
                              found.angle);
            }
            worst =
                (difference){fmax(worst.distance, found.distance), fmax(worst.angle, found.angle)};
        }
    }
    print_message("%zu runs: at most %.2g m and %.2g rad\n", tried, worst.distance, worst.angle);
    assert_at_least(tried, 150);
    assert_at_most(worst.distance, most_distance);
    assert_at_most(worst.angle, most_angle);
}

TEST(a_tumbling_vehicle_gives_the_picture_at_rest) { check_setting(in_vehicle, 5e-3, 5e-4); }
TEST(a_loop_gives_the_picture_on_flat_ground) { check_setting(in_loop, 1e-3, 5e-4); }
TEST(a_planet_gives_the_picture_on_flat_ground) { check_setting(on_planet, 1e-3, 5e-4); }
TEST(a_kilometre_s_shift_each_second_changes_nothing) { check_setting(shifting, 5e-3, 2e-3); }

RUN_TESTS(cmocka_unit_test(a_tumbling_vehicle_gives_the_picture_at_rest),
          cmocka_unit_test(a_loop_gives_the_picture_on_flat_ground),
          cmocka_unit_test(a_planet_gives_the_picture_on_flat_ground),
          cmocka_unit_test(a_kilometre_s_shift_each_second_changes_nothing))
