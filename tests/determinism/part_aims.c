#include "hash.h"

#include <orbital/composer.h>
#include <orbital/pan_tilt.h>

static void run_aims(uint64_t *hash) {
    random_state random = {1};
    for (int kind = 0; kind < 24; ++kind) {
        orb_composer_def composing = orb_composer_defaults();
        orb_pan_tilt_def panning = orb_pan_tilt_defaults();
        composing.axes = panning.axes = random_axes(&random);
        composing.offset = random_point(&random, 0.5F);
        composing.screen = (orb_vec2){composing.offset.x, composing.offset.y};
        composing.dead_zone.x = composing.dead_zone.y = kind % 2 ? 0.1F : 0;
        composing.look_ahead = 0.2F * (float)(kind % 3);
        orb_lens lens = orb_lens_defaults();
        lens.projection = kind % 5 ? ORB_PROJECTION_PERSPECTIVE : ORB_PROJECTION_ORTHOGRAPHIC;
        orb_composer composer;
        orb_pan_tilt pan_tilt;
        orb_composer_init(&composer, &composing);
        orb_pan_tilt_init(&pan_tilt, &panning);

        orb_pose eye = {{0, 0, 0}, orb_quat_identity()};
        orb_pose subject = {random_point(&random, 10), eye.rotation};
        for (int frame = 0; frame < 40; ++frame) {
            const orb_pose from = subject;
            const orb_vec3 stride = random_point(&random, 1);
            subject.position = orb_vec3_add(subject.position, stride);
            if (frame == 20) {
                subject.rotation = random_rotation(&random);
                orb_composer_warp(&composer, from, subject);
            }
            eye.position = orb_vec3_scale(stride, (float)(kind % 2));
            orb_composer_set_center(&composer, (orb_vec3){0, 0, 0});
            orb_composer_step(&composer, eye, subject, &lens, 0.02F, &eye.rotation);
            orb_pan_tilt_inherit(&pan_tilt, eye.rotation);
            orb_pan_tilt_turn(&pan_tilt, stride.x, stride.y);
            orb_view view = {eye, lens};
            orb_keep_aim(&view, composing.offset, subject.position, &composing.axes);
            hash_quat(hash, view.pose.rotation);
            hash_quat(hash, eye.rotation);
            hash_quat(hash, orb_pan_tilt_rotation(&pan_tilt));
        }
    }
}

const hash_part aims_part = {run_aims, 0x2be71a9dee03372bU};
