// A frame of the viewer, beside the orbit controls that a programmer would write with libm: damped
// angles, distance and target, then a look-at quaternion. The rival checks no input, has no bounds,
// inertia or lens to damp, and its path depends on the frame rate.
#include "timing.h"

#include <math.h>
#include <orbital/viewer.h>
#include <stdio.h>

enum { frames = 256, rounds = 200 };
static volatile float frame_time = 1.0F / 60;

typedef enum activity { rotating, zooming, resting } activity;

typedef struct plain_orbit {
    float yaw, pitch, distance;
    orb_vec3 target;
} plain_orbit;

typedef struct session {
    activity doing;
    orb_viewer viewer;
    orb_view view;
    plain_orbit goal, shown;
} session;

static float to_and_fro(int frame) { return frame < frames / 2 ? 0.002F : -0.002F; }

static void run_viewer(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        if (s->doing == rotating) {
            orb_viewer_rotate(&s->viewer, (orb_vec2){0, 0},
                              (orb_vec2){to_and_fro(i), to_and_fro(i)});
        } else if (s->doing == zooming) {
            orb_viewer_zoom(&s->viewer, 1 + to_and_fro(i), (orb_vec2){0.5F, 0.25F});
        }
        bool changed;
        orb_viewer_step(&s->viewer, frame_time, &s->view, &changed);
    }
}

static void plain_zoom(plain_orbit *goal, const orb_lens *lens, float factor, orb_vec2 cursor) {
    const float distance = fmaxf(goal->distance / factor, 0.001F);
    const float shift = (goal->distance - distance) * tanf(lens->fov / 2);
    const float right = cursor.x * lens->aspect * shift;
    const float up = cursor.y * shift;
    goal->target.x += cosf(goal->yaw) * right - sinf(goal->yaw) * sinf(goal->pitch) * up;
    goal->target.y += cosf(goal->pitch) * up;
    goal->target.z -= sinf(goal->yaw) * right + cosf(goal->yaw) * sinf(goal->pitch) * up;
    goal->distance = distance;
}

static orb_pose plain_step(plain_orbit *shown, const plain_orbit *goal, float dt) {
    const float alpha = 1 - exp2f(-dt / 0.05F);
    shown->yaw += (goal->yaw - shown->yaw) * alpha;
    shown->pitch += (goal->pitch - shown->pitch) * alpha;
    shown->distance += (goal->distance - shown->distance) * alpha;
    shown->target.x += (goal->target.x - shown->target.x) * alpha;
    shown->target.y += (goal->target.y - shown->target.y) * alpha;
    shown->target.z += (goal->target.z - shown->target.z) * alpha;
    const float across = shown->distance * cosf(shown->pitch);
    const float sy = sinf(shown->yaw / 2);
    const float cy = cosf(shown->yaw / 2);
    const float sp = sinf(shown->pitch / 2);
    const float cp = cosf(shown->pitch / 2);
    return (orb_pose){{shown->target.x + across * sinf(shown->yaw),
                       shown->target.y + shown->distance * sinf(shown->pitch),
                       shown->target.z + across * cosf(shown->yaw)},
                      {-cy * sp, sy * cp, sy * sp, cy * cp}};
}

static void run_plain(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        if (s->doing == rotating) {
            s->goal.yaw -= to_and_fro(i) * s->view.lens.aspect * ORB_PI;
            s->goal.pitch = fminf(fmaxf(s->goal.pitch - to_and_fro(i) * ORB_PI, -1.57F), 1.57F);
        } else if (s->doing == zooming) {
            plain_zoom(&s->goal, &s->view.lens, 1 + to_and_fro(i), (orb_vec2){0.5F, 0.25F});
        }
        *(volatile orb_pose *)&s->view.pose = plain_step(&s->shown, &s->goal, frame_time);
    }
}

int main(void) {
    const char *const names[] = {"rotate and step", "zoom to the cursor and step", "step at rest"};
    printf("%-30s %10s %12s %8s\n", "ns a frame", "orb_viewer", "plain libm", "speed");
    for (activity doing = rotating; doing <= resting; ++doing) {
        orb_viewer_def def = orb_viewer_defaults();
        def.orbit.yaw = 1;
        def.orbit.pitch = 0.5F;
        def.orbit.distance = 10;
        session s = {.doing = doing, .view = orb_view_defaults(), .goal = {1, 0.5F, 10}};
        s.shown = s.goal;
        if (orb_viewer_init(&s.viewer, &def) != ORB_OK) {
            return 1;
        }
        contender field[] = {{"orb_viewer", run_viewer, &s}, {"plain libm", run_plain, &s}};
        race(field, 2, rounds);
        printf("%-30s %10.1f %12.1f %7.2fx\n", names[doing],
               field[0].seconds * 1e9 / (double)frames, field[1].seconds * 1e9 / (double)frames,
               field[1].seconds / field[0].seconds);
    }
    return 0;
}
