// A frame of the viewer.
#include "timing.h"

#include <orbital/viewer.h>
#include <stdio.h>

enum { frames = 256, rounds = 200 };
static volatile float frame_time = 1.0F / 60;

typedef enum activity { rotating, zooming, resting } activity;

typedef struct session {
    activity doing;
    orb_viewer viewer;
    orb_view view;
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

int main(void) {
    const char *const names[] = {"rotate and step", "zoom to the cursor and step", "step at rest"};
    for (activity doing = rotating; doing <= resting; ++doing) {
        orb_viewer_def def = orb_viewer_defaults();
        def.orbit.yaw = 1;
        def.orbit.pitch = 0.5F;
        def.orbit.distance = 10;
        session s = {.doing = doing, .view = orb_view_defaults()};
        if (orb_viewer_init(&s.viewer, &def) != ORB_OK) {
            return 1;
        }
        contender alone = {names[doing], run_viewer, &s};
        race(&alone, 1, rounds);
        printf("%-30s %6.0f ns\n", alone.name, alone.seconds * 1e9 / (double)frames);
    }
    return 0;
}
