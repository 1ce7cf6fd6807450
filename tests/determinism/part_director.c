#include "hash.h"

#include <orbital/director.h>

enum { camera_count = 4 };

static void run_director(uint64_t *hash) {
    random_state random = {1};
    orb_camera_slot slots[camera_count];
    const orb_director_def def = {slots, camera_count, NULL, 0, random_axes(&random)};
    orb_director director;
    orb_director_init(&director, &def);
    orb_view views[camera_count];
    for (int32_t i = 0; i < camera_count; ++i) {
        orb_director_add_camera(&director, i, i);
        views[i] = orb_view_defaults();
        views[i].pose.position = random_point(&random, 10);
        views[i].pose.rotation = random_rotation(&random);
        views[i].pivot = (orb_pivot){random_point(&random, 1), i != 1};
        views[i].lens.projection =
            i == 2 ? ORB_PROJECTION_ORTHOGRAPHIC : ORB_PROJECTION_PERSPECTIVE;
    }
    for (int step = 0; step < 3000; ++step) {
        for (int32_t i = 0; i < camera_count; ++i) {
            views[i].pose.position =
                orb_vec3_add(views[i].pose.position, random_point(&random, 0.02F));
            orb_director_set_view(&director, i, &views[i]);
        }
        if (random_below(&random, 40) == 0) {
            orb_rule rule = orb_rule_defaults();
            rule.curve = (orb_curve)random_below(&random, ORB_CURVE_BOUNCE_IN_OUT + 1);
            rule.shape = (orb_blend_shape)random_below(&random, 3);
            rule.rotation = (orb_rotation_mode)random_below(&random, 3);
            orb_director_order(&director, (int32_t)random_below(&random, camera_count), &rule);
        }
        orb_director_output output;
        orb_director_step(&director, random_between(&random, 0, 0.03F), &output);
        orb_mat4 matrices[2] = {orb_view_matrix(&output.view, &def.axes)};
        orb_projection_matrix(&output.view.lens, ORB_DEPTH_REVERSED, &def.axes, &matrices[1]);
        hash_pose(hash, output.view.pose);
        hash_bytes(hash, matrices, sizeof matrices);
    }
}

const hash_part director_part = {run_director, 0x0fd28fba526228edU};
