// A camera behind a target at 5 m/s takes the same path at every frame rate. Prints each gap.
#include "chase.h"

#include <orbital/follow.h>
#include <orbital/look_at.h>

// Every rate has a frame at each sixth of a second.
enum { marks_a_second = 6, marks = 8 * marks_a_second, jittered = 0 };
static const int rates[] = {30, 60, 144, 240, jittered};
static const double radii[] = {0, 10, 5, 2};
enum { paths = ORB_COUNT(radii) };

typedef struct chase {
    orb_follow_def follow;
    orb_look_at_def look_at;
    double radius;
} chase;

// Where the eye is, and the point that it faces at the target's distance.
typedef struct picture {
    orb_vec3 eye, centre;
} picture;

static void film(const chase *setup, int rate, picture *pictures) {
    orb_follow follow;
    orb_look_at look_at;
    assert_ok(orb_follow_init(&follow, &setup->follow));
    assert_ok(orb_look_at_init(&look_at, &setup->look_at));
    random_state random = {1};
    orb_pose eye = pose_at(0, 0, 0);
    double time = 0;
    for (int mark = 0; mark < marks;) {
        const double due = (double)mark / (double)marks_a_second;
        double dt = rate == jittered ? random_between(&random, 1.0F / 240, 1.0F / 30) : 1.0 / rate;
        const bool reached = time + dt > due - 1e-9;
        dt = reached ? due - time : dt;
        time = reached ? due : time + dt;
        const orb_pose target = runner(setup->radius, time);
        assert_ok(orb_follow_step(&follow, target, (float)dt, &eye.position));
        assert_ok(orb_look_at_step(&look_at, eye, target, (float)dt, &eye.rotation));
        if (reached) {
            const float range = distance_between(eye.position, target.position);
            pictures[mark++] = (picture){eye.position, pose_point(eye, vec3(0, 0, -range))};
        }
    }
}

// `most_mm` has a bound for each radius, just above the figure in docs/measurements.md.
static void check_rates_agree(const char *name, chase setup, const double most_mm[paths]) {
    for (size_t path = 0; path < paths; ++path) {
        setup.radius = radii[path];
        picture pictures[ORB_COUNT(rates)][marks];
        float gap = 0;
        for (size_t a = 0; a < ORB_COUNT(rates); ++a) {
            film(&setup, rates[a], pictures[a]);
            for (size_t i = 0; i < a * marks; ++i) {
                const picture *earlier = &pictures[i / marks][i % marks];
                const picture *own = &pictures[a][i % marks];
                gap = fmaxf(gap, distance_between(earlier->eye, own->eye));
                gap = fmaxf(gap, distance_between(earlier->centre, own->centre));
            }
        }
        print_message("%-28s radius %2g: %.3f mm\n", name, setup.radius, gap * 1000);
        assert_at_most(gap * 1000, most_mm[path]);
    }
}

static chase behind(orb_follow_frame frame) {
    chase setup = {orb_follow_defaults(), orb_look_at_defaults(), 0};
    setup.follow.offset = vec3(0, 2, 5);
    setup.follow.frame = frame;
    setup.follow.toward = vec3(15, 0, -20);
    return setup;
}

TEST(the_follow_rig_agrees_across_frame_rates) {
    const double most_mm[paths] = {0.06, 0.35, 0.6, 1.45};
    const char *names[][2] = {{"world frame, half-life", "world frame, spring"},
                              {"target frame, half-life", "target frame, spring"},
                              {"toward frame, half-life", "toward frame, spring"}};
    for (int frame = ORB_FOLLOW_WORLD; frame <= ORB_FOLLOW_TOWARD; ++frame) {
        chase setup = behind((orb_follow_frame)frame);
        setup.follow.halflife = 0.2F;
        check_rates_agree(names[frame][0], setup, most_mm);
        setup.follow.halflife = 0;
        setup.follow.spring = (orb_spring_def){1.5F, 0.7F};
        check_rates_agree(names[frame][1], setup, most_mm);
    }
}

TEST(a_damped_look_at_agrees_across_frame_rates) {
    chase setup = behind(ORB_FOLLOW_TARGET);
    setup.look_at.halflife = 0.1F;
    check_rates_agree("look-at, on a rigid follow", setup, (double[]){0.01, 0.05, 0.17, 1.1});
    // Here the errors of two rigs add up.
    setup.follow.halflife = 0.2F;
    check_rates_agree("look-at, on a damped follow", setup, (double[]){0.42, 0.7, 1.2, 2.9});
    // So slow that the eye all but stands while the target runs past it.
    setup.follow.offset = vec3(2, 2, -10);
    setup.follow.halflife = 1e9F;
    check_rates_agree("look-at, standing", setup, (double[]){0.32, 0.5, 0.65, 1.2});
}

RUN_TESTS(cmocka_unit_test(the_follow_rig_agrees_across_frame_rates),
          cmocka_unit_test(a_damped_look_at_agrees_across_frame_rates))
