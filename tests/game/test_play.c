// Plays examples/game with no window.
#include "support/check.h"

#include "draw.h"

typedef struct session {
    game state;
    cameras all;
    float locked_for; // seconds
} session;

static const float frame_time = 1.0F / 60;

static orb_vec3 eye_of(const session *play) { return play->all.output.view.pose.position; }

// By geometry, not by the cast that the cameras use.
static float room_around(orb_vec3 p) {
    float room = INFINITY;
    for (const block *b = level_blocks; b < level_blocks + level_block_count; ++b) {
        const orb_vec3 nearest = {fminf(fmaxf(p.x, b->low.x), b->high.x),
                                  fminf(fmaxf(p.y, b->low.y), b->high.y),
                                  fminf(fmaxf(p.z, b->low.z), b->high.z)};
        room = fminf(room, distance_between(p, nearest));
    }
    return room;
}

static bool is_on_screen(const session *play, orb_vec3 point) {
    orb_vec2 at;
    return orb_view_to_screen(&play->all.output.view, point, NULL, &at, NULL) == ORB_OK &&
           fabsf(at.x) < 1 && fabsf(at.y) < 1;
}

// What must hold after every frame, whatever the player does.
static void check_frame(const session *play) {
    const orb_channel_output *output = &play->all.output;
    const orb_vec3 near_corner =
        orb_view_from_screen(&output->view, (orb_vec2){1, 1}, output->view.lens.near_clip, NULL);
    assert_at_least(room_around(eye_of(play)), distance_between(near_corner, eye_of(play)));
    assert_int_equal(output->live.index, play->all.of_mode[play->state.mode].index);
    assert_int_equal(output->skipped_views, 0);
    // A wall at the hero's back can push the eye into the hero, who is then not drawn. A camera
    // that aims past the hero loses sight of the hero sooner, since it keeps its aim.
    const game_mode mode = play->state.mode;
    const bool faces_subject = !output->blending && (mode == MODE_ORBIT || mode == MODE_CUT_SCENE);
    const orb_vec3 subject = mode == MODE_CUT_SCENE ? level_crystal : play->state.head;
    if (distance_between(eye_of(play), subject) > (faces_subject ? hero_half_size.x : 2.5F)) {
        assert_true(is_on_screen(play, subject));
    }
    // Half a turn takes it 0.7 s.
    if (play->locked_for > 0.7F) {
        assert_true(is_on_screen(play, play->state.drone));
    }
}

static void frame(session *play, game_input input, float dt) {
    game_step(&play->state, &input, &play->all.output.view, dt);
    cameras_step(&play->all, &play->state, &input, dt);
    play->locked_for = play->state.mode == MODE_LOCK_ON ? play->locked_for + dt : 0;
    check_frame(play);
}

static void hold(session *play, game_input input, float seconds) {
    for (int i = 0; i < (int)(seconds / frame_time); ++i) {
        frame(play, input, frame_time);
    }
}

static void press(session *play, game_input input, float then_wait) {
    frame(play, input, frame_time);
    hold(play, (game_input){0}, then_wait);
}

static session begin(void) {
    session play = {.state = game_start()};
    cameras_create(&play.all);
    cameras_step(&play.all, &play.state, &(game_input){0}, 0);
    return play;
}

static void assert_showing(const session *play, const char *name) {
    assert_string_equal(cameras_live_name(&play->all), name);
    assert_false(play->all.output.blending);
}

TEST(each_camera_goes_live_and_hands_back) {
    session play = begin();
    assert_showing(&play, "orbit");

    hold(&play, (game_input){.aim = true}, 1);
    assert_showing(&play, "shoulder");
    assert_at_most(distance_between(eye_of(&play), play.state.head), 3);

    press(&play, (game_input){.lock_on = true}, 1);
    assert_showing(&play, "lock-on");
    for (int i = 0; i < 300; ++i) {
        frame(&play, (game_input){.walk = {1, 0.5F}}, frame_time);
        assert_true(is_on_screen(&play, play.state.drone));
    }

    press(&play, (game_input){.cut_scene = true}, 0);
    assert_showing(&play, "cut-scene");
    const orb_vec3 track_start = eye_of(&play);
    hold(&play, (game_input){0}, 6);
    assert_at_least(eye_of(&play).y - track_start.y, 8);

    hold(&play, (game_input){0}, 3);
    assert_showing(&play, "orbit");
    cameras_destroy(&play.all);
}

TEST(aiming_keeps_what_is_under_the_crosshair_and_letting_go_turns_back) {
    session play = begin();
    press(&play, (game_input){.look = {0.3F, 0.1F}}, 1);
    const orb_quat chosen = orb_rotation_from_angles(-0.3, degrees(15) + 0.1F, 0, NULL);
    assert_rotation_near(play.all.output.view.pose.rotation, chosen, 1e-3);
    const orb_ray aim = play.all.output.aim;
    const orb_vec3 reach = orb_vec3_scale(aim.direction, 50);
    const float hit = level_cast(NULL, aim.origin, orb_vec3_add(aim.origin, reach), 0);
    hold(&play, (game_input){.aim = true}, 1);
    orb_vec2 at;
    assert_ok(orb_view_to_screen(&play.all.output.view,
                                 orb_vec3_add(aim.origin, orb_vec3_scale(reach, hit)), NULL, &at,
                                 NULL));
    assert_at_most(hypotf(at.x, at.y), 1e-3);
    hold(&play, (game_input){0}, 1);
    assert_rotation_near(play.all.output.view.pose.rotation, chosen, 1e-3);
    cameras_destroy(&play.all);
}

TEST(after_a_lock_on_the_view_does_not_swing_back) {
    session play = begin();
    press(&play, (game_input){.lock_on = true}, 1);
    hold(&play, (game_input){.walk = {1, 0.3F}}, 2);
    hold(&play, (game_input){.aim = true}, 1);
    const orb_quat locked = play.all.output.view.pose.rotation;
    for (int i = 0; i < 120; ++i) {
        frame(&play, (game_input){.aim = i < 60, .lock_on = i == 0}, frame_time);
        // No more than it takes to keep the crosshair on the yard's wall, from another shoulder.
        assert_rotation_near(play.all.output.view.pose.rotation, locked, degrees(5));
    }
    assert_showing(&play, "orbit");
    cameras_destroy(&play.all);
}

TEST(in_a_pause_the_player_can_look_round) {
    session play = begin();
    press(&play, (game_input){0}, 0);
    cameras_pause(&play.all, true);
    for (int i = 0; i < 50; ++i) {
        cameras_step(&play.all, &play.state, &(game_input){.look = {0.01F, 0}}, frame_time);
    }
    assert_near(orb_rotation_yaw(play.all.output.view.pose.rotation, NULL), -0.5, 1e-4);
    cameras_destroy(&play.all);
}

TEST(a_wall_brings_the_camera_in_and_then_lets_it_go) {
    session play = begin();
    const float free_distance = distance_between(eye_of(&play), play.state.head);
    hold(&play, (game_input){.walk = {0, -1}}, 1);
    assert_at_most(distance_between(eye_of(&play), play.state.head), free_distance / 2);
    hold(&play, (game_input){.walk = {0, 1}}, 1.5F);
    hold(&play, (game_input){0}, 3);
    assert_near(distance_between(eye_of(&play), play.state.head), free_distance, 0.01);
    cameras_destroy(&play.all);
}

TEST(an_explosion_shakes_the_view_and_leaves_no_drift) {
    session play = begin();
    const orb_pose calm = play.all.output.view.pose;
    press(&play, (game_input){.bomb = true}, 1);
    assert_rotation_near(play.all.output.view.pose.rotation, calm.rotation, 1e-3);
    float most = 0;
    for (int i = 0; i < 120; ++i) {
        frame(&play, (game_input){0}, frame_time);
        most =
            fmaxf(most, orb_quat_angle_between(play.all.output.view.pose.rotation, calm.rotation));
    }
    assert_at_least(most, degrees(1));
    assert_rotation_near(play.all.output.view.pose.rotation, calm.rotation, 1e-3);
    cameras_destroy(&play.all);
}

TEST(a_respawn_lands_at_once_even_while_paused) {
    const game_input changes[] = {
        {.aim = true}, {.lock_on = true}, {.cut_scene = true}, {.jump = true}};
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; ++i) {
        session play = begin();
        const orb_pose start = play.all.output.view.pose;
        press(&play, (game_input){.bomb = true, .zoom = 2}, 0);
        hold(&play, (game_input){.walk = {-1, 0}, .look = {0.02F, 0}}, 1.2F);
        frame(&play, changes[i], frame_time);

        frame(&play, (game_input){.respawn = true}, 0);
        assert_showing(&play, "orbit");
        assert_true(play.all.output.events & ORB_EVENT_CUT);
        assert_vec3_near(eye_of(&play), start.position, 1e-4);
        assert_rotation_near(play.all.output.view.pose.rotation, start.rotation, 1e-3);
        hold(&play, (game_input){0}, 0.2F);
        assert_vec3_near(eye_of(&play), start.position, 0.01);
        cameras_destroy(&play.all);
    }
}

static bool happens(random_state *random, float chance) {
    return random_between(random, 0, 1) < chance;
}

TEST(random_play_never_puts_the_view_in_a_wall) {
    const float rates[] = {20, 60, 240};
    random_state random = {1};
    int blends_at_a_wall = 0;
    for (size_t i = 0; i < sizeof rates / sizeof rates[0]; ++i) {
        session play = begin();
        const float dt = 1 / rates[i];
        for (int move = 0; move < 200; ++move) {
            const orb_vec3 walk = random_point(&random, 1);
            const orb_vec3 look = random_point(&random, dt);
            const game_input held = {.walk = {walk.x, walk.y},
                                     .look = {3 * look.x, look.y},
                                     .aim = happens(&random, 0.3F)};
            game_input first = held;
            first.zoom = random_between(&random, -2, 2);
            first.jump = happens(&random, 0.3F);
            first.bomb = happens(&random, 0.2F);
            first.lock_on = happens(&random, 0.25F);
            first.cut_scene = happens(&random, play.state.mode == MODE_CUT_SCENE ? 0.5F : 0.03F);
            first.first_person = happens(&random, play.state.first_person ? 0.5F : 0.1F);
            first.respawn = happens(&random, 0.01F);
            frame(&play, first, dt);
            for (int left = (int)(random_between(&random, 0.05F, 1.2F) * rates[i]); left > 0;
                 --left) {
                frame(&play, held, dt);
                blends_at_a_wall += play.all.output.blending && room_around(eye_of(&play)) < 0.27F;
            }
        }
        cameras_destroy(&play.all);
    }
    assert_at_least(blends_at_a_wall, 100);
}

// ---- The house ----

// In at the west door, under the low ceiling, between the pillars, up the stairs and out by the
// east.
static const orb_vec3 through_the_house[] = {{-3, 0, 5},      {-11.2F, 0, 0},  {-11.2F, 0, -14.5F},
                                             {-8, 0, -15},    {5, 0, -15.2F},  {6, 0, -16.5F},
                                             {14, 0, -16.5F}, {15.5F, 0, -14}, {15.5F, 0, -5}};
// The same, but with a sharp turn after the low room's door, and then between a pillar and the
// wall.
static const orb_vec3 behind_a_pillar[] = {{-3, 0, 5},         {-11.2F, 0, 0},  {-11.2F, 0, -14.5F},
                                           {-8, 0, -15},       {-4.6F, 0, -15}, {-4.2F, 0, -12.8F},
                                           {-1.5F, 0, -12.8F}, {1, 0, -15}};
// In at the front door, with a sharp turn just after it, round a pillar, and out again.
static const orb_vec3 round_the_hall[] = {
    {4, 0, 4},      {4, 0, -5},     {0, 0, -8},        {0, 0, -13},    {1.8F, 0, -13},
    {1.8F, 0, -15}, {4.5F, 0, -15}, {4.5F, 0, -17.3F}, {0, 0, -17.3F}, {0, 0, -7}};

// A player who runs toward a place, and turns the camera after the hero at his leisure.
static game_input heading_for(const session *play, orb_vec3 place, float dt) {
    const orb_vec3 way = orb_vec3_sub(place, play->state.head);
    const float yaw = orb_rotation_yaw(play->all.output.view.pose.rotation, NULL);
    const float left = remainderf(atan2f(-way.x, -way.z) - yaw, 2 * ORB_PI);
    const float turn_rate = fminf(fmaxf(3 * left, -degrees(150)), degrees(150));
    return (game_input){.walk = {-sinf(left), cosf(left)}, .look = {-turn_rate * dt, 0}};
}

static void check_view_of_hero(const session *play, orb_vec3 last_offset) {
    const orb_view *view = &play->all.output.view;
    const orb_vec3 head = play->state.head;
    for (int i = 0; i < 4; ++i) {
        const orb_vec2 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1};
        assert_true(room_around(orb_view_from_screen(view, corner, view->lens.near_clip, NULL)) >
                    0);
    }
    assert_true(is_on_screen(play, head));
    assert_near(level_cast(NULL, eye_of(play), head, 0), 1, 0);
    assert_at_most(distance_between(orb_vec3_sub(eye_of(play), head), last_offset), 1);
}

// Returns the greatest height of the hero's feet.
static float run_to(session *play, orb_review *review, orb_vec3 place, float dt) {
    const float longest_time = 5, near_enough = 0.4F;
    float highest = 0;
    for (int i = 0;
         hypotf(place.x - play->state.head.x, place.z - play->state.head.z) > near_enough; ++i) {
        assert_at_most((float)i * dt, longest_time);
        const orb_vec3 last_offset = orb_vec3_sub(eye_of(play), play->state.head);
        frame(play, heading_for(play, place, dt), dt);
        check_view_of_hero(play, last_offset);
        assert_ok(orb_review_world(review, play->all.world, 0, dt));
        highest = fmaxf(highest, play->state.hero.center.y - hero_half_size.y);
    }
    return highest;
}

// There and back, at three frame rates.
static void walk_route(const orb_vec3 *stops, int count, float highest_floor) {
    const float rates[] = {30, 60, 240};
    for (size_t rate = 0; rate < sizeof rates / sizeof rates[0]; ++rate) {
        session play = begin();
        const orb_review_def def = orb_review_defaults();
        orb_review review;
        assert_ok(orb_review_init(&review, &def));
        float highest = 0;
        for (int i = 0; i < 2 * count - 1; ++i) {
            const orb_vec3 place = stops[i < count ? i : 2 * (count - 1) - i];
            highest = fmaxf(highest, run_to(&play, &review, place, 1 / rates[rate]));
        }
        assert_near(highest, highest_floor, 0.02);
        orb_review_finish(&review);
        assert_false(orb_review_next(&review, &(orb_finding){0}));
        cameras_destroy(&play.all);
    }
}

TEST(the_camera_follows_the_hero_through_the_house) {
    walk_route(through_the_house, sizeof through_the_house / sizeof through_the_house[0], 1.8F);
}

TEST(the_camera_follows_the_hero_behind_a_pillar) {
    walk_route(behind_a_pillar, sizeof behind_a_pillar / sizeof behind_a_pillar[0], 0);
}

TEST(the_camera_follows_sharp_turns_at_a_door_and_pillars) {
    walk_route(round_the_hall, sizeof round_the_hall / sizeof round_the_hall[0], 0);
}

TEST(the_hero_is_drawn_where_orbital_says_that_it_is) {
    static raster faces;
    session play = begin();
    hold(&play, (game_input){.aim = true}, 1);
    draw_models(&faces, &play.state, &play.all.output.view);

    orb_vec2 at;
    float depth;
    assert_ok(orb_view_to_screen(&play.all.output.view, play.state.head, NULL, &at, &depth));
    const int x = (int)((1 + at.x) * (float)CANVAS_WIDTH / 2);
    const int y = (int)((1 - at.y) * (float)CANVAS_HEIGHT / 2);
    assert_near(1 / faces.nearness[y][x], depth, hero_half_size.z);
    cameras_destroy(&play.all);
}

TEST(first_person_is_reached_and_left_without_turning) {
    session play = begin();
    press(&play, (game_input){.look = {1, 0}}, 1);
    for (int trip = 0; trip < 2; ++trip) {
        float turned = 0;
        for (int i = 0; i < 60; ++i) {
            const orb_quat before = play.all.output.view.pose.rotation;
            frame(&play, (game_input){.first_person = i == 0}, frame_time);
            turned += orb_quat_angle_between(before, play.all.output.view.pose.rotation);
        }
        assert_at_most(turned, degrees(1));
        assert_showing(&play, trip == 0 ? "first-person" : "orbit");
        assert_true(trip == 1 || distance_between(eye_of(&play), play.state.head) < 1e-4);
        press(&play, (game_input){.look = {-1.2F, 0.1F}}, 1);
    }
    cameras_destroy(&play.all);
}

RUN_TESTS(cmocka_unit_test(each_camera_goes_live_and_hands_back),
          cmocka_unit_test(aiming_keeps_what_is_under_the_crosshair_and_letting_go_turns_back),
          cmocka_unit_test(after_a_lock_on_the_view_does_not_swing_back),
          cmocka_unit_test(in_a_pause_the_player_can_look_round),
          cmocka_unit_test(a_wall_brings_the_camera_in_and_then_lets_it_go),
          cmocka_unit_test(an_explosion_shakes_the_view_and_leaves_no_drift),
          cmocka_unit_test(a_respawn_lands_at_once_even_while_paused),
          cmocka_unit_test(random_play_never_puts_the_view_in_a_wall),
          cmocka_unit_test(the_camera_follows_the_hero_through_the_house),
          cmocka_unit_test(the_camera_follows_the_hero_behind_a_pillar),
          cmocka_unit_test(the_camera_follows_sharp_turns_at_a_door_and_pillars),
          cmocka_unit_test(the_hero_is_drawn_where_orbital_says_that_it_is),
          cmocka_unit_test(first_person_is_reached_and_left_without_turning))
