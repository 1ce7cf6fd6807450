// Plays a scene, and holds each hand-over in it to the rules of a good picture.
#ifndef TESTS_PICTURE_RULES_H
#define TESTS_PICTURE_RULES_H

#include "scenes.h"

// The worst of each, over the frames of a scene. Angles are in degrees.
typedef struct verdict {
    double spin; // turning beyond the cameras' own and the change of heading and pitch
    double whip; // the same in one frame, as at 60 frames a second
    double roll;
    double steepest; // pitch, up or down
    double lost;     // how far off the middle the subject was, while all the cameras showed it
    double jump;     // a step that no event told of, in multiples of the step before
    double walled;   // how deep the view was in the pillar
    int findings;    // of Orbital's own review
    double when_walled, when_spin, when_whip, when_roll, when_lost, when_jump;
} verdict;

typedef struct moment {
    eye shown, cameras[most_cameras];
    triple pivots[most_cameras];
    double worst_framing; // of the cameras that must keep a subject in the picture
    orb_channel_output output;
    int live;
} moment;

static inline moment moment_at(const scene *s, orb_shot *shot, double time, int camera_count) {
    moment now = {.output = shown_at(shot, time)};
    const orb_world *world = orb_shot_world(shot);
    const orb_axes axes = orb_world_get_def(world).axes;
    orb_pose pose;
    now.shown = eye_of(now.output.view.pose, now.output.view.lens, &axes);
    for (int i = 0; i < camera_count; ++i) {
        const orb_node node = node_named(world, (const char[]){'c', (char)('0' + i), '\0'});
        orb_component camera;
        orb_camera_def def;
        assert_ok(orb_component_find(world, node, "camera", &camera));
        assert_ok(orb_component_get_def(world, camera, &def, sizeof def));
        assert_ok(orb_node_get_pose(world, node, &pose));
        now.cameras[i] = eye_of(pose, def.lens, &axes);
        if (s->pivots[i]) {
            assert_ok(orb_node_get_pose(world, node_named(world, s->pivots[i]), &pose));
            now.pivots[i] = place_of(pose.position, &axes);
        }
        if (s->framed[i] && (!s->sleeps || orb_node_equal(node, now.output.live))) {
            assert_ok(orb_node_get_pose(world, node_named(world, s->framed[i]), &pose));
            now.worst_framing = fmax(now.worst_framing,
                                     off_middle(&now.cameras[i], place_of(pose.position, &axes)));
        }
        now.live = orb_node_equal(node, now.output.live) ? i : now.live;
    }
    return now;
}

static inline void note_worst(double *worst, double *when, double value, double time) {
    if (!(value <= *worst)) {
        *worst = value;
        *when = time;
    }
}

// What is known of the hand-over that is running, with all that interrupted it.
typedef struct handover {
    bool involved[most_cameras];
    bool all_show_subject, interrupted;
    double turned, allowed, lost, when_lost, last_step;
} handover;

// What a hand-over goes around: the cameras' one subject, or the point midway between two. False if
// they have none, or if an interruption or a pillar may have moved the view off that point.
static inline bool find_subject(const scene *s, const handover *run, const moment *now,
                                triple *subject) {
    int first = -1;
    for (int i = 0; i < most_cameras; ++i) {
        if (!run->involved[i] || !s->pivots[i]) {
            continue;
        }
        first = first < 0 ? i : first;
        const triple a = now->pivots[first], b = now->pivots[i];
        *subject =
            (triple){(a.right + b.right) / 2, (a.up + b.up) / 2, (a.forward + b.forward) / 2};
        if ((run->interrupted || s->has_pillar) && gap(a, b) > 0) {
            return false;
        }
    }
    return first >= 0;
}

static inline void follow_handover(const scene *s, handover *run, const moment *before,
                                   const moment *now, double time, double fps, verdict *worst) {
    if (now->output.events & ORB_EVENT_BLEND_BEGAN) {
        const eye *incoming = &before->cameras[now->live];
        run->involved[before->live] = run->involved[now->live] = true;
        run->allowed += heading_between(&before->shown, incoming) +
                        fabs(pitch_of(&before->shown) - pitch_of(incoming));
        // What interrupts a blend has its swing to stop, and to undo.
        run->allowed += before->output.blending ? 2 * 50 : 0;
        run->interrupted = before->output.blending;
    }
    triple subject = {0};
    run->all_show_subject = run->all_show_subject && find_subject(s, run, now, &subject);
    subject = s->glides ? place_of(now->output.view.pivot.point, &s->axes) : subject;
    double own_turn = 0;
    double own_step = 0;
    double least_jump = 0.1;
    for (int i = 0; i < most_cameras; ++i) {
        if (run->involved[i]) {
            own_turn += turn_between(&before->cameras[i], &now->cameras[i]);
            // A subject that teleports where the picture does not is left behind.
            run->all_show_subject =
                run->all_show_subject && (gap(before->pivots[i], now->pivots[i]) < 5 ||
                                          (now->output.events & ORB_EVENT_CUT));
            least_jump = fmax(least_jump, gap(now->cameras[i].at, now->pivots[i]) / 50);
            own_step += gap(before->cameras[i].at, now->cameras[i].at);
            run->all_show_subject =
                run->all_show_subject &&
                off_middle(&now->cameras[i],
                           s->glides && s->pivots[i] ? now->pivots[i] : subject) <= 1;
        }
    }
    note_worst(&run->lost, &run->when_lost, off_middle(&now->shown, subject), time);
    // Moving along its line of sight does not move a flat picture.
    const double unseen = now->shown.lens.projection == ORB_PROJECTION_ORTHOGRAPHIC
                              ? depth_of(&now->shown, before->shown.at)
                              : 0;
    const double step =
        sqrt(fmax(pow(gap(before->shown.at, now->shown.at), 2) - unseen * unseen, 0));
    run->allowed += own_turn;
    if (now->output.events & ORB_EVENT_CUT) {
        run->allowed += 180; // the cameras may now stand anywhere about each other
    } else if (!(s->has_pillar && (now->output.events & ORB_EVENT_JUMP))) {
        const double turn = turn_between(&before->shown, &now->shown);
        run->turned += turn;
        note_worst(&worst->spin, &worst->when_spin, run->turned - run->allowed, time);
        note_worst(&worst->whip, &worst->when_whip, (turn - own_turn) * fps / 60, time);
    }
    if (!(now->output.events & (ORB_EVENT_CUT | ORB_EVENT_JUMP)) && before->output.blending) {
        note_worst(&worst->jump, &worst->when_jump,
                   (step - own_step) / (run->last_step + least_jump * fmax(60 / fps * 60 / fps, 1)),
                   time);
    }
    run->last_step = step;
}

static inline verdict judge_scene(const scene *s, int camera_count, double fps, double duration) {
    orb_shot *shot = load(s->text);
    verdict worst = {0};
    orb_review review;
    const orb_review_def review_def = orb_review_defaults();
    assert_ok(orb_review_init(&review, &review_def));
    handover run = {.all_show_subject = true};
    moment before = moment_at(s, shot, 0, camera_count);
    for (int frame = 1; frame <= (int)(duration * fps); ++frame) {
        const double time = frame / fps;
        const moment now = moment_at(s, shot, time, camera_count);
        worst.steepest =
            fmax(worst.steepest, asin(fmin(fabs(now.shown.forward.up), 1)) / one_degree);
        note_worst(&worst.roll, &worst.when_roll, roll_of(&now.shown), time);
        note_worst(&worst.lost, &worst.when_lost, now.worst_framing, time);
        const triple at = now.shown.at;
        const double depth = fmin(fmin(at.right - s->low.right, s->high.right - at.right),
                                  fmin(at.forward - s->low.forward, s->high.forward - at.forward));
        note_worst(&worst.walled, &worst.when_walled, s->has_pillar ? depth : 0, time);
        assert_ok(orb_review_world(&review, orb_shot_world(shot), 0, (float)(1 / fps)));
        if (now.output.blending || before.output.blending) {
            follow_handover(s, &run, &before, &now, time, fps, &worst);
        }
        if (before.output.blending && !now.output.blending) {
            note_worst(&worst.lost, &worst.when_lost, run.all_show_subject ? run.lost : 0,
                       run.when_lost);
            run = (handover){.all_show_subject = true};
        }
        before = now;
    }
    assert_false(before.output.blending);
    orb_review_finish(&review);
    while (orb_review_next(&review, &(orb_finding){0})) {
        ++worst.findings;
    }
    orb_shot_destroy(shot);
    return worst;
}

// Null if there is none.
static inline const char *fault_in(const verdict *v) {
    static char text[64];
    const struct {
        const char *kind;
        double value, most, when;
    } rules[] = {{"spin", v->spin, 45, v->when_spin},    {"whip", v->whip, 12, v->when_whip},
                 {"roll", v->roll, 0.05, v->when_roll},  {"lost", v->lost, 1, v->when_lost},
                 {"wall", v->walled, 0, v->when_walled}, {"jump", v->jump, 4, v->when_jump}};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; ++i) {
        if (!(rules[i].value <= rules[i].most)) {
            snprintf(text, sizeof text, "%s of %.3g at %.3f s", rules[i].kind, rules[i].value,
                     rules[i].when);
            return text;
        }
    }
    return NULL;
}

#endif
