// A director over cameras of your own, with no world: a runner passes a fixed camera, and a trigger
// volume hands over to it and back.
#include <orbital/orbital.h>
#include <stdio.h>

enum { CHASE, GATE, CAMERA_COUNT };
enum { GATE_TRIGGER = 1 };

// Any way of making a view will do. The pivot is what a blend goes around.
static orb_view view_of(orb_vec3 subject, orb_vec3 eye) {
    orb_view view = orb_view_defaults();
    view.pose.position = eye;
    orb_look_rotation(eye, subject, NULL, &view.pose.rotation);
    view.pivot = (orb_pivot){subject, true};
    return view;
}

int main(void) {
    orb_camera_slot cameras[CAMERA_COUNT];
    orb_rule_slot rules[1];
    orb_director_def def = orb_director_defaults();
    def.cameras = cameras;
    def.camera_capacity = CAMERA_COUNT;
    def.rules = rules;
    def.rule_capacity = 1;
    orb_director director;
    orb_director_init(&director, &def);
    orb_director_add_camera(&director, CHASE, 10);
    orb_director_add_camera(&director, GATE, 0);

    orb_rule slow = orb_rule_defaults();
    slow.time = 2;
    orb_director_set_rule(&director, ORB_CAMERA_ANY, GATE, &slow);

    const float dt = 1.0F / 60;
    orb_vec3 runner = {0, 1, 0};
    orb_director_output output;
    for (int frame = 0; frame < 480; ++frame) {
        runner.z -= 5 * dt;
        const bool near_gate = runner.z < -10 && runner.z > -25;
        orb_director_set_influence(&director, GATE, GATE_TRIGGER, near_gate ? 20 : 0);

        const orb_view chase = view_of(runner, orb_vec3_add(runner, (orb_vec3){0, 2, 5}));
        const orb_view gate = view_of(runner, (orb_vec3){4, 2, -28});
        orb_director_set_view(&director, CHASE, &chase);
        orb_director_set_view(&director, GATE, &gate);
        if (orb_director_step(&director, dt, &output) != ORB_OK) {
            return 1;
        }

        // Draw with orb_view_matrix(&output.view, NULL) and orb_projection_matrix.
        if (output.events & ORB_EVENT_CAMERA_CHANGED) {
            printf("frame %3d: to the %s camera\n", frame, output.live == GATE ? "gate" : "chase");
        }
        if (output.events & ORB_EVENT_BLEND_ENDED) {
            printf("frame %3d: arrived\n", frame);
        }
    }
    return output.live == CHASE && !output.blending ? 0 : 1;
}
