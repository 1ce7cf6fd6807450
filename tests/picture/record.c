#include "record.h"

#include "stage.h"
#include "support/check.h"

static orb_pose drawn_pose(const stage *st, actor who) {
    orb_pose pose = {.rotation = orb_quat_identity()};
    if (orb_node_exists(st->world, st->actors[who])) {
        assert_ok(orb_node_get_drawn_pose(st->world, st->actors[who], &pose));
    }
    return pose;
}

// The vehicle's place and axes, or with none, the world's.
static eye ground_of(const stage *st) {
    const orb_pose pose = drawn_pose(st, vehicle);
    const orb_axes *axes = &st->axes;
    return (eye){.at = place_of(pose.position, axes),
                 .right = turned_by(pose.rotation, axes->right, axes),
                 .up = turned_by(pose.rotation, axes->up, axes),
                 .forward = turned_by(pose.rotation, axes->forward, axes)};
}

static triple actor_on(const eye *ground, const stage *st, actor who) {
    return seen_from(ground, minus(place_of(drawn_pose(st, who).position, &st->axes), ground->at));
}

static eye view_on(const eye *ground, const stage *st, int channel, uint32_t *events) {
    orb_channel_output output;
    assert_ok(orb_world_get_output(st->world, (uint32_t)channel, &output));
    if (events) {
        *events |= output.events;
    }
    const eye e = eye_of(output.view.pose, output.view.lens, &st->axes);
    return (eye){seen_from(ground, minus(e.at, ground->at)), seen_from(ground, e.right),
                 seen_from(ground, e.up), seen_from(ground, e.forward), e.lens};
}

static void note_moment(const stage *twins, const eye *ground, double time, moment *now) {
    const scene *s = twins->scene;
    now->time = time;
    now->step = twins->step;
    now->hero = actor_on(ground, twins, hero);
    now->foe = s->has_foe ? actor_on(ground, twins, foe) : now->hero;
    for (int i = 0; i < s->camera_count; ++i) {
        now->twins[i] = view_on(ground, twins, i, NULL);
        if (s->cameras[i].has_room) {
            now->twins[most_cameras + i] = view_on(ground, twins, most_cameras + i, NULL);
        }
    }
}

static bool shows_one_moment(const scene *s, int step) {
    bool is_whole = step > 1;
    for (const cue *c = s->cues; c < s->cues + s->cue_count; ++c) {
        is_whole = is_whole && !(c->step == step && breaks_the_picture(c));
    }
    return is_whole || s->frame_rate == 0;
}

static int count_findings(orb_review *review) {
    int count = 0;
    orb_review_finish(review);
    while (orb_review_next(review, &(orb_finding){0})) {
        ++count;
    }
    return count;
}

void record_scene(const scene *s, recording *film) {
    stage stages[3];
    const int stage_count = has_shake(s) ? 3 : 2;
    const stage_kind kinds[] = {stage_twins, stage_whole, stage_calm};
    for (int i = 0; i < stage_count; ++i) {
        open_stage(&stages[i], s, kinds[i]);
    }
    orb_review review;
    const orb_review_def review_def = orb_review_defaults();
    assert_ok(orb_review_init(&review, &review_def));

    const bool is_fixed = s->frame_rate > 0;
    const float dt = (float)(1 / (is_fixed ? s->frame_rate : s->step_rate));
    const int most_steps_in_a_frame = 3;
    uint32_t events = 0;
    film->count = 0;
    for (int frame = 1; stages[0].step + most_steps_in_a_frame <= s->step_count; ++frame) {
        for (int i = 0; i < stage_count; ++i) {
            play_frame(&stages[i], dt);
        }
        if (s->is_reviewed) {
            assert_ok(orb_review_world(&review, stages[1].world, 0, dt));
        }
        const eye ground = ground_of(&stages[0]);
        const eye shown = view_on(&ground, &stages[1], 0, &events);
        if (shows_one_moment(s, stages[0].step)) {
            assert_true(film->count < most_steps);
            const double time = frame * (double)dt - (is_fixed ? 1 / s->step_rate : 0);
            note_moment(&stages[0], &ground, time, &film->moments[film->count]);
            const eye calm = stage_count > 2 ? view_on(&ground, &stages[2], 0, NULL) : shown;
            film->pictures[film->count++] = (picture){shown, calm, events};
            events = 0;
        }
    }
    film->findings = count_findings(&review);
    for (int i = 0; i < stage_count; ++i) {
        close_stage(&stages[i]);
    }
}
