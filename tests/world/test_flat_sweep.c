// Random flat scenes, with groups, zooms, rooms, blends, interruptions, teleports, shake and snap
// together. The judge knows only the room, the players and the picture.
//
// ORBITAL_SWEEP sets the number of scenes.
#include "flat.h"

#include "math/box.h"

#include <stdlib.h>

enum { most_players = 3, camera_count = 3, scene_frames = 360 };

static const orb_vec3 outlines[][8] = {{{0, 0, 0},
                                        {30, 0, 0},
                                        {70, 0, 0},
                                        {70, 20, 0},
                                        {70, 40, 0},
                                        {30, 40, 0},
                                        {0, 40, 0},
                                        {0, 20, 0}},
                                       {{0, 0, 0},
                                        {30, 0, 0},
                                        {70, 0, 0},
                                        {70, 18, 0},
                                        {28, 18, 0},
                                        {28, 60, 0},
                                        {0, 60, 0},
                                        {0, 20, 0}},
                                       {{0, 0, 0},
                                        {90, 0, 0},
                                        {90, 50, 0},
                                        {62, 50, 0},
                                        {62, 18, 0},
                                        {28, 18, 0},
                                        {28, 50, 0},
                                        {0, 50, 0}},
                                       {{0, 0, 0},
                                        {40, 0, 0},
                                        {70, 9, 0},
                                        {70, 36, 0},
                                        {45, 30, 0},
                                        {30, 31, 0},
                                        {24, 50, 0},
                                        {0, 50, 0}}};

typedef struct flat_scene {
    random_state random;
    orb_world *world;
    orb_volume room;
    bool is_box, snaps, has_fixed_steps;
    float shake;
    int player_count;
    orb_node players[most_players], cameras[camera_count];
    orb_vec3 places[most_players], velocities[most_players];
    bool disabled[most_players];
    int subjects[camera_count]; // a player, or -1 for all
    int frames_since_cue, frames_since_teleport;
} flat_scene;

static bool has_space(const flat_scene *s, orb_vec3 p) {
    const orb_box body = {vec3(p.x - 0.6, p.y - 0.6, 0), vec3(p.x + 0.6, p.y + 0.6, 0)};
    return polygon_holds(&s->room, body.min.x, body.min.y) &&
           polygon_holds(&s->room, body.max.x, body.min.y) &&
           polygon_holds(&s->room, body.min.x, body.max.y) &&
           polygon_holds(&s->room, body.max.x, body.max.y);
}

static orb_vec3 place_near(flat_scene *s, orb_vec3 middle, float reach) {
    for (;;) {
        const orb_vec3 p = orb_vec3_add(middle, random_point(&s->random, reach));
        if (has_space(s, p)) {
            return p;
        }
    }
}

static void gather_players(flat_scene *s) {
    orb_vec3 middle = place_near(s, vec3(40, 30, 0), 50);
    middle.z = 0;
    for (int i = 0; i < s->player_count; ++i) {
        s->places[i] = place_near(s, middle, 5);
        const orb_transform there = {s->places[i], orb_quat_identity(), {1, 1, 1}};
        assert_ok(orb_node_teleport(s->world, s->players[i], &there));
    }
    s->frames_since_teleport = 0;
}

static bool one_in(flat_scene *s, uint32_t count) { return random_below(&s->random, count) == 0; }

static float or_zero(flat_scene *s, float most) {
    return one_in(s, 2) ? 0 : random_between(&s->random, 0, most);
}

static void add_random_camera(flat_scene *s, int index, orb_node group) {
    s->subjects[index] = one_in(s, 2) ? -1 : 0;
    const orb_node camera =
        add_flat_camera(s->world, s->subjects[index] < 0 ? group : s->players[0]);
    s->cameras[index] = camera;
    orb_position_composer_def follow = orb_position_composer_defaults();
    follow.screen = (orb_vec2){or_zero(s, 0.2F), -or_zero(s, 0.2F)};
    follow.dead_zone = (orb_vec2){or_zero(s, 0.3F), or_zero(s, 0.4F)};
    follow.hard_zone = (orb_vec2){0.7F, 0.7F};
    follow.look_ahead.x = or_zero(s, 0.5F);
    follow.distance = random_between(&s->random, 1, 500);
    add_part(s->world, camera, "position-composer", follow);
    if (s->subjects[index] < 0) {
        orb_framing_def framing = orb_framing_defaults();
        framing.fit = one_in(s, 3) ? ORB_FRAMING_SPHERE : ORB_FRAMING_BOX;
        add_part(s->world, camera, "framing", framing);
    }
    const orb_volume box = {.max = outlines[0][4]};
    orb_confiner_def walls = confiner_of(s->is_box ? &box : &s->room, 1);
    walls.soft_edge = or_zero(s, 3);
    add_part(s->world, camera, "confiner", walls);
    orb_shake_def shake = orb_shake_defaults();
    shake.amplitude = s->shake;
    shake.angle = 0;
    add_part(s->world, camera, "shake", shake);
    if (s->snaps) {
        add_component(s->world, camera, "pixel-snap", NULL, 0, orb_target_nothing());
    }
}

static void open_scene(flat_scene *s, uint64_t seed) {
    *s = (flat_scene){.random = {seed}, .world = new_world()};
    const uint32_t outline = random_below(&s->random, ORB_COUNT(outlines));
    s->room = (orb_volume)polygon_of(outlines[outline]);
    s->is_box = outline == 0 && one_in(s, 2);
    s->snaps = one_in(s, 2);
    s->has_fixed_steps = one_in(s, 4);
    s->shake = or_zero(s, 0.1F);
    s->player_count = 1 + (int)random_below(&s->random, most_players);
    for (int i = 0; i < s->player_count; ++i) {
        s->players[i] = add_root(s->world);
    }
    gather_players(s);
    const orb_node group = add_group_of(s->world, s->players, (uint32_t)s->player_count);
    for (int i = 0; i < camera_count; ++i) {
        add_random_camera(s, i, group);
    }
    orb_rule rule = orb_rule_defaults();
    rule.time = random_between(&s->random, 0.5F, 1.5F);
    assert_ok(orb_world_set_rule(s->world, no_node, no_node, &rule));
}

static void walk(void *context, orb_world *world, float dt) {
    flat_scene *s = context;
    for (int i = 0; i < s->player_count; ++i) {
        const orb_vec3 next = orb_vec3_add(s->places[i], orb_vec3_scale(s->velocities[i], dt));
        s->places[i] = has_space(s, next) ? next : s->places[i];
        if (one_in(s, 60) || !has_space(s, next)) {
            s->velocities[i] = random_point(&s->random, 7);
            s->velocities[i].z = 0;
        }
        assert_ok(orb_node_set_position(world, s->players[i], s->places[i]));
    }
}

static orb_channel_output play_frame(flat_scene *s) {
    ++s->frames_since_cue;
    ++s->frames_since_teleport;
    if (one_in(s, 100)) {
        assert_ok(
            orb_world_order(s->world, 0, s->cameras[random_below(&s->random, camera_count)], NULL));
    }
    if (one_in(s, 400)) {
        gather_players(s);
    }
    if (s->player_count > 1 && one_in(s, 300)) {
        s->disabled[1] = !s->disabled[1];
        assert_ok(orb_node_set_enabled(s->world, s->players[1], !s->disabled[1]));
        s->frames_since_cue = 0;
    }
    if (s->has_fixed_steps) {
        assert_ok(orb_world_advance(s->world, 1.0F / 75, walk, s));
    } else {
        walk(s, s->world, flat_frame);
        assert_ok(orb_world_step(s->world, flat_frame));
    }
    orb_channel_output shown;
    assert_ok(orb_world_get_output(s->world, 0, &shown));
    return shown;
}

// ---- The judge ----

// The box round the players that a camera is after.
static orb_box players_of(const flat_scene *s, int camera) {
    orb_box all = {0};
    for (int i = 0; i < (s->subjects[camera] < 0 ? s->player_count : 1); ++i) {
        orb_pose drawn;
        assert_ok(orb_node_get_drawn_pose(s->world, s->players[i], &drawn));
        all = i == 0 ? (orb_box){drawn.position, drawn.position} : all;
        all = s->disabled[i] ? all : box_including(all, drawn.position);
    }
    return all;
}

// Whether the room has a place for a picture that holds the box, and is at least that high.
static bool can_be_shown(const flat_scene *s, orb_box all, float least_height) {
    const orb_vec3 span = orb_vec3_sub(all.max, all.min);
    const float height = fmaxf(fmaxf((span.x + 1) * 9 / 16, span.y + 1), least_height);
    const orb_vec3 size = vec3(height * 16 / 9, height, 0);
    for (int place = 0; place < 5 * 5; ++place) {
        const orb_vec3 low =
            vec3(all.min.x - 0.5 - place % 5 * (double)(size.x - span.x - 1) / 4,
                 all.min.y - 0.5 - floor(place / 5.0) * (size.y - span.y - 1) / 4, 0);
        if (is_in_polygon((orb_box){low, orb_vec3_add(low, size)}, &s->room, 1e-3)) {
            return true;
        }
    }
    return false;
}

static bool shows_its_players(const flat_scene *s, const orb_channel_output *shown, float slack) {
    int live = 0;
    while (!orb_node_equal(s->cameras[live], shown->live)) {
        ++live;
    }
    const orb_box all = players_of(s, live);
    const orb_box picture = picture_of(shown->view);
    const bool frames = s->subjects[live] < 0;
    return (fmaxf(outside_picture(picture, all.min), outside_picture(picture, all.max)) <= slack &&
            (!frames || shown->view.pose.position.z - all.max.z > shown->view.lens.near_clip)) ||
           !can_be_shown(s, all, frames ? 0 : 11.25F);
}

static const char *find_fault(const flat_scene *s, const orb_channel_output *shown,
                              const orb_view *last) {
    const orb_view *view = &shown->view;
    const float slack = s->shake + (s->snaps ? 1.0F / 16 : 0) + 0.01F;
    // A camera that cannot zoom does not lose a hero who is in a sharp corner.
    if (!is_in_polygon(picture_of(*view), &s->room, slack) &&
        can_be_shown(s, (orb_box){s->places[0], s->places[0]}, 11.25F)) {
        return shown->blending ? "a blend shows beyond the room" : "it shows beyond the room";
    }
    if (s->snaps && fabs(remainder(view->pose.position.x, 1.0 / 16)) +
                            fabs(remainder(view->pose.position.y, 1.0 / 16)) >
                        1e-4) {
        return "it is off the grid";
    }
    if (s->frames_since_teleport < 3) {
        return NULL;
    }
    if (!shown->blending && s->frames_since_cue > 80 && !shows_its_players(s, shown, slack)) {
        return "a player is not seen";
    }
    const orb_box now = picture_of(*view);
    const orb_box before = picture_of(*last);
    const float moved = fmaxf(
        fmaxf(fabsf(now.min.x - before.min.x), fabsf(now.max.x - before.max.x)) / view->lens.aspect,
        fmaxf(fabsf(now.min.y - before.min.y), fabsf(now.max.y - before.max.y)));
    return moved > 0.15F * view->lens.ortho_height
               ? (shown->blending ? "a blend jumps" : "it jumps")
               : NULL;
}

TEST(random_flat_scenes_look_right) {
    const char *asked = getenv("ORBITAL_SWEEP");
    const long scenes = asked ? strtol(asked, NULL, 10) : 200;
    int faults = 0;
    for (long seed = 0; seed < scenes; ++seed) {
        flat_scene s;
        open_scene(&s, (uint64_t)seed);
        orb_view last = play_frame(&s).view;
        const char *fault = NULL;
        for (int frame = 1; frame < scene_frames && !fault; ++frame) {
            const orb_channel_output shown = play_frame(&s);
            fault = find_fault(&s, &shown, &last);
            if (fault) {
                print_message("scene %ld, frame %d: %s\n", seed, frame, fault);
            }
            last = shown.view;
        }
        assert_true(!fault || s.room.points != outlines[0]);
        faults += fault != NULL;
        orb_world_destroy(s.world);
    }
    // A rectangle has none. A group that splits at an inner corner may be lost for a moment.
    assert_at_most(faults, (double)scenes / 100);
}

RUN_TESTS(cmocka_unit_test(random_flat_scenes_look_right))
