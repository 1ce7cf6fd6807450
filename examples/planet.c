// A walk round a planet with plain rigs, which work in the frame of a reference.
#include <orbital/orbital.h>
#include <stdio.h>

int main(void) {
    orb_reference_def ground = orb_reference_defaults();
    ground.mode = ORB_REFERENCE_RADIAL;
    orb_follow_def behind = orb_follow_defaults();
    behind.offset = (orb_vec3){0, 2.5F, 5};
    behind.halflife = 0.2F;
    const orb_look_at_def aim = orb_look_at_defaults();
    orb_reference reference;
    orb_follow follow;
    orb_look_at look;
    orb_reference_init(&reference, &ground);
    orb_follow_init(&follow, &behind);
    orb_look_at_init(&look, &aim);

    const orb_pose planet = {{0, 0, 0}, orb_quat_identity()};
    const float dt = 1.0F / 60;
    float lowest = 99;
    for (int step = 0; step < 720; ++step) {
        const float angle = 2 * ORB_PI * (float)step / 720;
        const orb_pose hero = {{0, 11 * orb_cos(angle), -11 * orb_sin(angle)}, planet.rotation};

        orb_pose frame;
        orb_reference_step(&reference, planet, hero.position, &frame);
        const orb_pose target = orb_pose_to_frame(frame, hero);
        orb_pose eye = target;
        orb_follow_step(&follow, target, dt, &eye.position);
        orb_look_at_step(&look, eye, target, dt, &eye.rotation);
        const orb_pose camera = orb_pose_from_frame(frame, eye); // draw with this

        const float height = orb_vec3_length(camera.position) - 10;
        lowest = height < lowest ? height : lowest;
    }
    printf("The camera was never less than %.2f above the ground.\n", lowest);
    return lowest > 3 ? 0 : 1;
}
