// Plays a shot file, and prints where the camera is once a second.
#include <orbital/shot.h>

#include <stdio.h>

static void print_fault(void *context, const orb_diagnostic *diagnostic) {
    (void)context;
    fprintf(stderr, "%s\n", diagnostic->message);
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "examples/shots/face-off.json";
    orb_load_def def = orb_load_defaults();
    def.report = print_fault;
    orb_shot *shot;
    if (orb_shot_load_file(path, &def, &shot) != ORB_OK) {
        return 1;
    }
    while (orb_shot_time(shot) <= orb_shot_duration(shot)) {
        orb_channel_output output;
        orb_world_get_output(orb_shot_world(shot), 0, &output);
        const orb_vec3 eye = output.view.pose.position;
        printf("%g s: %g, %g, %g\n", orb_shot_time(shot), eye.x, eye.y, eye.z);
        orb_shot_step(shot, 1); // in a game, the frame's dt
    }
    orb_shot_destroy(shot);
    return 0;
}
