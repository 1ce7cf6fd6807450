// Scenes drawn from seeds. ORBITAL_SWEEP=20000 draws that many; ORBITAL_SEED=7 draws that one
// alone, and prints it as a shot file if it is at fault.
#include "rules.h"

#include <stdlib.h>

typedef struct draw {
    scene scene;
    camera_kind kinds[most_cameras];
    int camera_count;
    double fps;
} draw;

static unsigned long setting(const char *name, unsigned long usual) {
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : usual;
}

// With a `camera_count` of 0, the cameras' own components choose.
static void write_sequence(scene *s, int camera_count, const char *rule) {
    write_text(s, "],\n");
    if (s->has_pillar) {
        write_pillar(s);
    }
    write_text(s, "'blends': [{%s}], 'sequence': [%s", rule,
               camera_count > 0 ? "{'at': 1, 'camera': 'c1'}" : "");
    if (camera_count > 2) {
        write_text(s, ", {'at': %.3f, ", drawn(s, 1.05, 2.3));
        write_text(s, "'camera': 'c%u'}", 2 * random_below(s->random, 2));
    }
    write_text(s, "]}");
}

// Raises the open camera after a second. A clear shot adds too little to matter before that.
static void write_choices(scene *s, const char *subject) {
    begin_component(s, "zone", subject);
    write_text(s, ", 'volumes': [{'center': [0, 0, 0], 'radius': 500}], 'priority': {'keys': "
                  "[[0, -9], [1, -9], [1, 9]]}");
    if (random_below(s->random, 2) == 0) {
        begin_component(s, "clear-shot", subject);
        write_number(s, "priority", 1);
    }
}

static void draw_scene(draw *d, random_state *random, const char *rule) {
    static const double rates[] = {30, 60, 60, 144, 240};
    scene *s = &d->scene;
    begin_scene(s, (orb_axes_preset)random_below(random, preset_count), random, 1);
    d->fps = rates[random_below(random, 5)];
    d->camera_count = 2 + (random_below(random, 3) == 0);
    const bool has_foe = random_below(random, 3) == 0;
    write_subject(s, "hero", (triple){0, 0, 0}, (gait)random_below(random, gaits));
    if (has_foe) {
        const double bearing = drawn(s, -180, 180);
        const triple start = stand_back(bearing, 0, drawn(s, 4, 20));
        write_subject(s, "foe", start, (gait)random_below(random, gaits));
        write_text(s, ",\n{'name': 'both', 'components': [{'type': 'group', 'members': [{'target': "
                      "'hero', 'radius': 1}, {'target': 'foe', 'radius': 1}]}]}");
    }
    if (random_below(random, 4) == 0) {
        place_pillar(s);
    }
    s->sleeps = random_below(random, 6) == 0;
    const bool is_chosen = d->camera_count == 2 && random_below(random, 6) == 0;
    for (int i = 0; i < d->camera_count; ++i) {
        do {
            d->kinds[i] =
                (camera_kind)random_below(random, has_foe ? camera_kinds : camera_on_group);
            // With no pivot, a camera has no line to keep clear.
        } while (s->has_pillar && d->kinds[i] == camera_locked_off);
        const char *subject = has_foe && random_below(random, 2) ? "foe" : "hero";
        begin_camera(s, i, d->kinds[i], subject, drawn(s, -180, 180));
        if (s->has_pillar) {
            begin_component(s, "collision", d->kinds[i] == camera_on_group ? "hero" : NULL);
        }
        if (random_below(random, 8) == 0) {
            begin_component(s, "shake", NULL);
            write_number(s, "amplitude", 0.02);
        }
        if (random_below(random, 6) == 0) {
            begin_component(s, "reference", subject);
            write_text(s, ", 'mode': 'up'");
        }
        if (is_chosen && i == 1) {
            write_choices(s, subject);
        }
        end_camera(s);
    }
    write_sequence(s, is_chosen ? 0 : d->camera_count, rule);
}

// Returns whether the scene is sound.
typedef bool scene_test(draw *d, random_state *random, verdict *worst);

static void sweep(scene_test *is_sound) {
    const unsigned long only = setting("ORBITAL_SEED", 0);
    const unsigned long last = only ? only : setting("ORBITAL_SWEEP", 250);
    int faults = 0;
    for (unsigned long seed = only ? only : 1; seed <= last; ++seed) {
        static draw d;
        verdict worst;
        if (!is_sound(&d, &(random_state){seed}, &worst)) {
            printf("%s", only ? with_quotes(d.scene.text) : "");
            printf("\nseed %lu, cameras %d %d %d at %g fps: %s", seed, d.kinds[0], d.kinds[1],
                   d.camera_count > 2 ? (int)d.kinds[2] : -1, d.fps, fault_in(&worst));
            ++faults;
        }
    }
    assert_int_equal(faults, 0);
}

static bool has_no_fault(draw *d, random_state *random, const char *rule, verdict *worst) {
    draw_scene(d, random, rule);
    d->scene.glides = strstr(rule, "glide") != NULL;
    *worst = judge_scene(&d->scene, d->camera_count, d->fps, 3.5);
    // With a pillar between two subjects there may be no good way, and then review must say so.
    bool has_two_subjects = false;
    for (int i = 1; d->scene.has_pillar && i < d->camera_count; ++i) {
        has_two_subjects |= strcmp(d->scene.pivots[i], d->scene.pivots[0]) != 0;
    }
    return !fault_in(worst) || (has_two_subjects && worst->walled <= 0 && worst->findings > 0);
}

static bool is_good_by_default(draw *d, random_state *random, verdict *worst) {
    return has_no_fault(d, random, "", worst);
}

static bool is_good_when_gliding(draw *d, random_state *random, verdict *worst) {
    return has_no_fault(d, random, "'pivot': 'glide'", worst);
}

// A straight path may run through its subject, and a slerp looks wherever it looks. Review's limits
// are looser than these rules, so it answers for the faults that are well beyond them. A path over
// the top has to roll.
static bool is_good_or_reviewed(draw *d, random_state *random, verdict *worst) {
    const orb_enum *const choices[] = {orb_blend_shape_enum(), orb_rotation_mode_enum(),
                                       orb_pivot_source_enum()};
    const char *names[3];
    for (size_t i = 0; i < 3; ++i) {
        names[i] = choices[i]->items[random_below(random, (uint32_t)choices[i]->count)].name;
    }
    char rule[128];
    snprintf(rule, sizeof rule, "'shape': '%s', 'rotation': '%s', 'pivot': '%s'", names[0],
             names[1], names[2]);
    has_no_fault(d, random, rule, worst);
    const bool faces_pivot = strstr(rule, "look-at-pivot"); // and so turns to it and back, as asked
    const bool is_plain = worst->whip > 30 || (worst->spin > 180 && !faces_pivot) ||
                          (worst->roll > 20 && worst->steepest < 60);
    return worst->jump <= 4 && worst->walled <= 0 && (!is_plain || worst->findings > 0);
}

TEST(no_scene_has_a_fault_under_the_default_rule) { sweep(is_good_by_default); }

TEST(rare_scenes_have_no_fault) {
    static const struct {
        scene_test *is_sound;
        uint64_t seed;
        const char *what;
    } scenes[] = {
        {is_good_by_default, 1061, "a wall has turned the view when its blend is interrupted"},
        {is_good_by_default, 5938, "the outgoing camera leaves a wall, for far off"},
        {is_good_by_default, 8069, "the incoming one does"},
        {is_good_by_default, 8255, "a wall pushes a camera in at a key between two frames"},
        {is_good_by_default, 39648, "a push turns the view a little, at 240 fps"},
        {is_good_by_default, 26767, "the pivot comes into sight in mid-blend"},
        {is_good_by_default, 37766, "the same, between two first-person cameras"},
        {is_good_by_default, 26771, "the arc swings far out, to a flat camera on another subject"},
        {is_good_or_reviewed, 564, "facing the pivot, the view twitches as it passes over it"},
        {is_good_or_reviewed, 6124, "the hero turns as he teleports, and the live boom does not"},
    };
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; ++i) {
        static draw d;
        verdict worst;
        if (!scenes[i].is_sound(&d, &(random_state){scenes[i].seed}, &worst)) {
            fail_msg("%s: %s", scenes[i].what, fault_in(&worst));
        }
    }
}

TEST(no_scene_has_a_fault_when_the_pivot_glides) { sweep(is_good_when_gliding); }
TEST(under_any_other_rule_review_names_a_bad_picture) { sweep(is_good_or_reviewed); }

TEST(every_pair_of_everyday_cameras_hands_over_well) {
    int faults = 0;
    for (int pair = 0; pair < everyday_cameras * everyday_cameras * 4; ++pair) {
        static scene s;
        random_state random = {(uint64_t)pair};
        begin_scene(&s, (orb_axes_preset)(pair % preset_count), &random, 0);
        write_subject(&s, "hero", (triple){0, 0, 0}, gait_walks);
        const int kinds[] = {pair / 4 / everyday_cameras, pair / 4 % everyday_cameras};
        for (int i = 0; i < 2; ++i) {
            begin_camera(&s, i, (camera_kind)kinds[i], "hero", i * (pair % 4) * 60);
            end_camera(&s);
        }
        write_sequence(&s, 2, "");
        const verdict worst = judge_scene(&s, 2, 60, 2.1);
        if (fault_in(&worst)) {
            printf("from %d to %d, %d degrees apart: %s\n", kinds[0], kinds[1], pair % 4 * 60,
                   fault_in(&worst));
            ++faults;
        }
    }
    assert_int_equal(faults, 0);
}

RUN_TESTS(cmocka_unit_test(rare_scenes_have_no_fault),
          cmocka_unit_test(every_pair_of_everyday_cameras_hands_over_well),
          cmocka_unit_test(no_scene_has_a_fault_under_the_default_rule),
          cmocka_unit_test(no_scene_has_a_fault_when_the_pivot_glides),
          cmocka_unit_test(under_any_other_rule_review_names_a_bad_picture))
