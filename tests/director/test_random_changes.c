// Thousands of random changes to a director whose cameras and pivots all move.
//
// A jump is told from fast motion by taking the same step again in finer pieces: motion shrinks
// with them, and a jump stays whole.
#include "stage.h"

#include "director/state.h"

typedef struct actor {
    seat place;
    double yaw_rate;
    orb_vec3 home, sway;
    float glance, fov;
    bool has_pivot, flat;
} actor;

typedef struct show {
    stage s;
    actor actors[stage_cameras];
    double time;
} show;

static actor random_actor(random_state *random) {
    const orb_vec3 v = random_point(random, 1);
    const orb_vec3 w = random_point(random, 1);
    actor made = {.place = {3 * v.x, 0.8F * v.y, 9 + 3 * v.z},
                  .yaw_rate = w.x,
                  .glance = 0.3F * w.y,
                  .fov = 1 + 0.5F * w.z};
    made.home = random_point(random, 0.7F);
    made.sway = random_point(random, 0.7F);
    made.has_pivot = random_below(random, 5) != 0;
    made.flat = random_below(random, 5) == 0;
    return made;
}

static orb_view actor_view(const show *play, int32_t camera) {
    const actor *who = &play->actors[camera];
    seat place = who->place;
    place.yaw += who->yaw_rate * play->time;
    const orb_vec3 subject = vec3_add_scaled(who->home, who->sway, (float)sin(3 * play->time));
    orb_view view = view_from_seat(place, subject, &play->s.axes);
    view.pose.rotation =
        orb_rotation_from_angles(place.yaw + who->glance, place.pitch, who->glance, &play->s.axes);
    view.pivot.valid = who->has_pivot;
    view.lens.fov = who->fov;
    view.lens.projection = who->flat ? ORB_PROJECTION_ORTHOGRAPHIC : ORB_PROJECTION_PERSPECTIVE;
    return view;
}

static orb_status play_step(show *play, double dt) {
    play->time += dt;
    for (int32_t i = 0; i < stage_cameras; ++i) {
        const orb_view view = actor_view(play, i);
        orb_director_set_view(&play->s.director, i, &view);
    }
    return orb_director_step(&play->s.director, (float)dt, &play->s.output);
}

static orb_rule random_rule(random_state *random) {
    orb_rule rule = rule_of(random_below(random, 8) ? random_between(random, 0.3F, 2) : 0);
    rule.curve = (orb_curve)random_below(random, ORB_CURVE_BOUNCE_IN_OUT + 1);
    rule.shape = (orb_blend_shape)random_below(random, 3);
    rule.pivot = (orb_pivot_source)random_below(random, 3);
    rule.rotation = (orb_rotation_mode)random_below(random, 3);
    return rule;
}

static void make_a_change(show *play, random_state *random) {
    orb_director *director = &play->s.director;
    const int32_t camera = (int32_t)random_below(random, stage_cameras);
    const int32_t other = (int32_t)random_below(random, stage_cameras + 1) - 1;
    const int32_t amount = (int32_t)random_below(random, 7) - 3;
    const orb_rule rule = random_rule(random);
    switch (random_below(random, 9)) {
    case 0:
        orb_director_set_priority(director, camera, amount);
        break;
    case 1:
        orb_director_set_enabled(director, camera, amount > -2);
        break;
    case 2:
        orb_director_remove_camera(director, camera);
        break;
    case 3:
    case 4:
        if (orb_director_add_camera(director, camera, amount) == ORB_OK) {
            play->actors[camera] = random_actor(random);
        }
        break;
    case 5:
        orb_director_set_rule(director, other, amount > 0 ? ORB_CAMERA_ANY : camera, &rule);
        break;
    case 6:
        orb_director_set_influence(director, camera, (uint32_t)other, amount);
        break;
    case 7:
        orb_director_order(director, amount < 0 ? ORB_CAMERA_NONE : camera, &rule);
        break;
    default:
        play->actors[camera] = random_actor(random);
        orb_director_travel(director, camera, NULL);
    }
}

// In radians, at about the cameras' distance.
static float change_between(const orb_view *a, const orb_view *b) {
    return fmaxf(orb_vec3_distance(a->pose.position, b->pose.position) / 9,
                 orb_quat_angle_between(a->pose.rotation, b->pose.rotation));
}

// Follows the half of the step that changes more, down to a sliver. Leaves the show as it was.
static float change_in_the_worst_sliver(show *play, double dt) {
    const show start = *play;
    float worst = 0;
    for (int halvings = 0; halvings < 14; ++halvings) {
        dt /= 2;
        const show before = *play;
        play_step(play, dt);
        const show middle = *play;
        play_step(play, dt);
        const float first = change_between(&before.s.output.view, &middle.s.output.view);
        const float second = change_between(&middle.s.output.view, &play->s.output.view);
        *play = first >= second ? before : middle;
        worst = fmaxf(first, second);
    }
    *play = start;
    return worst;
}

static void step_and_check(show *play, double dt) {
    const show before = *play;
    const orb_status status = play_step(play, dt);
    const orb_director_output output = play->s.output;
    assert_int_equal(status, output.live == ORB_CAMERA_NONE ? ORB_ERROR_NO_CAMERA : ORB_OK);
    assert_rotation_near(output.view.pose.rotation, output.view.pose.rotation, 0);
    assert_ok(orb_table_check(orb_director_state_table(), &play->s.director, NULL));
    if (status == ORB_OK && !output.blending) {
        const orb_view live = actor_view(play, output.live);
        assert_same_bits(output.view.pose, live.pose);
        assert_same_bits(output.view.lens, live.lens);
    }
    const float noticeable = 0.02F;
    if (!(output.events & ORB_EVENT_CUT) &&
        change_between(&before.s.output.view, &output.view) > 2 * noticeable) {
        const show after = *play;
        *play = before;
        assert_at_most(change_in_the_worst_sliver(play, dt), noticeable);
        *play = after;
    }
}

TEST(the_view_is_sound_and_never_jumps_but_at_a_cut) {
    random_state random = {1};
    for (int run = 0; run < 40; ++run) {
        show play = {0};
        const seat seats[stage_cameras] = {{0, 0, 5}};
        stage_init(&play.s, random_axes(&random), seats, stage_cameras);
        for (int i = 0; i < stage_cameras; ++i) {
            play.actors[i] = random_actor(&random);
        }
        orb_director_cut(&play.s.director);
        play_step(&play, 0);
        for (int i = 0; i < 600; ++i) {
            while (random_below(&random, 3 + (uint32_t)run % 4 * 3) == 0) {
                make_a_change(&play, &random);
            }
            step_and_check(&play, i % 17 ? random_between(&random, 1.0F / 240, 1.0F / 30) : 0);
        }
        for (int i = 0; i < 61; ++i) {
            step_and_check(&play, 1.0 / 30);
        }
        assert_false(play.s.output.blending);
    }
}

RUN_TESTS(cmocka_unit_test(the_view_is_sound_and_never_jumps_but_at_a_cut))
