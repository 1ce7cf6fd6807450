// Random use of a viewer, for the property tests and the determinism hash.
#ifndef TESTS_VIEWER_MONKEY_H
#define TESTS_VIEWER_MONKEY_H

#include "support/random.h"

#include <orbital/viewer.h>

enum { monkey_numbers = 8 };

static inline orb_viewer_def monkey_def(random_state *random) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.axes = random_axes(random);
    def.orbit.distance = 8;
    def.zoom_mode = (orb_zoom_mode)random_below(random, 2);
    def.pan_mode = (orb_pan_mode)random_below(random, 2);
    def.halflife = 0.04F * (float)random_below(random, 3);
    def.zoom_speed = 1 + 0.5F * (float)random_below(random, 2);
    def.auto_rotate_speed = (float)random_below(random, 3) - 1;
    def.auto_rotate_delay = 0.02F;
    def.relative_clip = random_below(random, 2) != 0;
    return def;
}

// Makes one call, with some of the numbers `n` for its arguments. They are usually within -1..1.
static inline orb_status monkey_act(orb_viewer *viewer, random_state *random, const float *n) {
    const orb_vec2 a = {n[0], n[1]};
    const orb_vec2 b = {n[2], n[3]};
    const orb_vec3 p = {n[0] * 8, n[1] * 8, n[2] * 8};
    const orb_vec3 q = {n[3] * 8, n[4] * 8, n[5] * 8};
    const float seconds = n[7] > 0 ? n[7] * 0.2F : 0;
    orb_view view = orb_viewer_get_view(viewer);
    orb_viewer_def def = orb_viewer_get_def(viewer);
    switch (random_below(random, 20)) {
    case 0:
        orb_viewer_grab(viewer);
        return ORB_OK;
    case 1:
        orb_viewer_release(viewer);
        return ORB_OK;
    case 2:
        return orb_viewer_turn(viewer, n[0], n[1]);
    case 3:
        return orb_viewer_rotate(viewer, a, b);
    case 4:
        return orb_viewer_pan(viewer, a, b);
    case 5:
        return orb_viewer_zoom(viewer, 1.2F + n[2], a);
    case 6:
        return orb_viewer_pinch(viewer, a, b, (orb_vec2){n[4], n[5]}, (orb_vec2){n[6], n[7]});
    case 7:
        return orb_viewer_set_pivot(viewer, p);
    case 8:
        return orb_viewer_look_at(viewer, p, q, seconds);
    case 9:
        return orb_viewer_fit_box(viewer, p, orb_vec3_add(q, (orb_vec3){8, 8, 8}), 0.1F, seconds);
    case 10:
        return orb_viewer_fit_sphere(viewer, p, q.x, n[6], seconds);
    case 11:
        view.pose = (orb_pose){p, {n[3], n[4], n[5], n[6]}};
        return orb_viewer_fly_to(viewer, &view, seconds);
    case 12:
        return orb_viewer_set_projection(viewer, (orb_projection)(n[0] > 0));
    case 13:
        return orb_viewer_set_viewport(viewer, 2 + n[0], 2 + n[1]);
    case 14:
        def.orbit.distance = q.x;
        def.pivot_offset = a;
        def.pan_speed = n[2];
        return orb_viewer_set(viewer, &def);
    default:
        return orb_viewer_step(viewer, n[0] > -0.8F ? (1 + n[0]) * 0.02F : 0, NULL, NULL);
    }
}

#endif
