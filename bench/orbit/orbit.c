// The orbit camera beside the npm package camera-controls under Node: the time for one frame, and
// how far the path behind a moving target depends on the frame rate.
#include "timing.h"

#include <math.h>
#include <orbital/follow.h>
#include <orbital/orbit.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { frames_in_run = 1024 };

typedef struct camera {
    orb_orbit rig;
    orb_pose pose;
    const orb_axes *axes;
} camera;

static void run_frames(void *context) {
    camera *c = context;
    const orb_vec3 target = {0, 1, 0};
    for (int frame = 0; frame < frames_in_run; ++frame) {
        orb_orbit_turn(&c->rig, 0.01F, frame & 64 ? -0.01F : 0.01F);
        orb_orbit_place(&c->rig, target, &c->pose.position);
        orb_look_rotation(c->pose.position, target, c->axes, &c->pose.rotation);
    }
}

static double ask_rival(const char *arguments) {
    char command[128];
    (void)snprintf(command, sizeof command, "node rival.js %s", arguments);
    char line[64] = "";
    FILE *output = popen(command, "r");
    const bool answered = output && fgets(line, sizeof line, output);
    if (!output || pclose(output) != 0 || !answered) {
        (void)fprintf(stderr, "\"%s\" failed; ./dev bench installs what it needs\n", command);
        exit(1);
    }
    return strtod(line, NULL);
}

static void compare_speed(void) {
    orb_orbit_def def = orb_orbit_defaults();
    def.distance = 5;
    camera cameras[] = {{.axes = &def.axes}, {.axes = NULL}};
    orb_orbit_init(&cameras[0].rig, &def);
    orb_orbit_init(&cameras[1].rig, &def);
    contender ours[] = {{"Orbital, axes given", run_frames, &cameras[0], 0},
                        {"Orbital, default axes", run_frames, &cameras[1], 0}};
    // Node cannot join the race, so the two take turns.
    double rival = INFINITY;
    double best[] = {INFINITY, INFINITY};
    for (int turn = 0; turn < 3; ++turn) {
        rival = fmin(rival, ask_rival("speed"));
        race(ours, 2, 150);
        for (int i = 0; i < 2; ++i) {
            best[i] = fmin(best[i], ours[i].seconds / (double)frames_in_run);
        }
    }
    printf("One turn, placement and aim (the floor is 8x)\n");
    printf("  %-24s %7.1f ns\n", "camera-controls", rival * 1e9);
    for (int i = 0; i < 2; ++i) {
        printf("  %-24s %7.1f ns  %5.1fx\n", ours[i].name, best[i] * 1e9, rival / best[i]);
    }
}

enum { chase_speed = 5, chase_seconds = 3 };
// camera-controls' default smoothTime. Its spring is critically damped, at a rate of 2 / this.
static const float chase_lag = 0.25F;

static orb_vec3 position_after_chase(int fps) {
    const float rate = 2 / chase_lag;
    orb_follow_def def = orb_follow_defaults();
    def.offset.z = 5;
    def.spring = orb_spring_from_stiffness(rate * rate, 2 * rate);
    orb_follow rig;
    orb_follow_init(&rig, &def);
    orb_vec3 position = {0, 0, 0};
    for (int frame = 0; frame <= chase_seconds * fps; ++frame) {
        const orb_pose target = {{(float)(chase_speed * frame) / (float)fps, 0, 0}, {0, 0, 0, 1}};
        orb_follow_step(&rig, target, 1 / (float)fps, &position);
    }
    return position;
}

static void compare_drift(void) {
    char arguments[64];
    (void)snprintf(arguments, sizeof arguments, "drift %d %d %g", chase_speed, chase_seconds,
                   (double)chase_lag);
    const orb_vec3 gap = orb_vec3_sub(position_after_chase(30), position_after_chase(240));
    printf("30 against 240 fps, on the same spring behind a target at %d m/s\n", chase_speed);
    printf("  %-24s %7.3f mm\n", "camera-controls", ask_rival(arguments) * 1000);
    printf("  %-24s %7.3f mm\n", "Orbital", (double)orb_vec3_length(gap) * 1000);
}

int main(void) {
    // So that the path never passes through a shell.
    if (chdir(ORBITAL_ROOT "/bench/orbit") != 0) {
        perror(ORBITAL_ROOT "/bench/orbit");
        return 1;
    }
    compare_speed();
    compare_drift();
    return 0;
}
