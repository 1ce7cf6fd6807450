// How input takes over from other motion, and the turns and throws of a drag. Input works on a copy
// of the goal, so that a refusal changes nothing.
#include "viewer/viewer.h"

static bool viewer_moves_by_itself(const orb_viewer *viewer) {
    return viewer->motion != viewer_damped || viewer->spinning;
}

// The goal that new input adds to. It includes earlier input that is still being damped, but not
// the rest of a flight, inertia or auto-rotation.
orb_viewer_place orb_viewer_begin_input(const orb_viewer *viewer) {
    if (viewer->motion == viewer_flying) {
        return viewer->shown;
    }
    orb_viewer_place place = viewer->goal;
    place.at[viewer_yaw] -= viewer->spin_lag;
    for (int i = 0; i < viewer_coordinates && viewer->motion == viewer_coasting; ++i) {
        // Keep what is left of the drag itself, unless inertia has already carried the camera past
        // its end.
        const double shown = viewer->shown.at[i];
        place.at[i] = double_clamp(viewer->dropped_at.at[i], double_min(shown, place.at[i]),
                                   double_max(shown, place.at[i]));
    }
    // Auto-rotation may have moved the goal further after the eye stopped at a limit.
    if (viewer->motion == viewer_damped && viewer_has_offset(&place)) {
        place.at[viewer_yaw] = viewer_limit(viewer, viewer_yaw, place.at[viewer_yaw]);
        orb_viewer_confine_eye(viewer, &place);
    }
    return place;
}

static void viewer_take_over(orb_viewer *viewer) {
    if (viewer_moves_by_itself(viewer)) {
        orb_viewer_place owed = orb_viewer_begin_input(viewer);
        for (int i = 0; i < viewer_coordinates; ++i) {
            owed.at[i] = viewer_limit(viewer, i, owed.at[i]);
        }
        orb_viewer_stop(viewer);
        orb_viewer_retarget(viewer, &owed, false);
    }
    viewer->idle = 0;
}

orb_status orb_viewer_end_input(orb_viewer *viewer, orb_viewer_place *goal, bool steadily) {
    const orb_status status = orb_viewer_confine(viewer, goal);
    if (status != ORB_OK) {
        return status;
    }
    viewer_take_over(viewer);
    orb_viewer_retarget(viewer, goal, steadily);
    return ORB_OK;
}

void orb_viewer_grab(orb_viewer *viewer) {
    viewer_take_over(viewer);
    viewer->start = viewer->goal;
    viewer->velocity = (orb_viewer_place){{0}};
    viewer->held = true;
}

static bool viewer_was_flung(const orb_viewer *viewer) {
    const double *velocity = viewer->velocity.at;
    const bool pinched = velocity[viewer_distance] != 0 || velocity[viewer_slope] != 0 ||
                         velocity[viewer_height] != 0;
    return viewer->motion == viewer_damped && viewer->idle < ORB_VIEWER_LONGEST_PAUSE && !pinched &&
           viewer->def.inertia_halflife > viewer->def.halflife;
}

void orb_viewer_release(orb_viewer *viewer) {
    if (!viewer->held) {
        return;
    }
    // Inertia is damping with a longer half-life, toward a goal placed just far enough ahead that
    // the camera keeps its speed. So it eases into a limit instead of hitting it.
    if (viewer_was_flung(viewer)) {
        const double time =
            (double)(viewer->def.inertia_halflife - viewer->def.halflife) / ORB_LN2_DOUBLE;
        orb_viewer_place goal;
        for (int i = 0; i < viewer_coordinates; ++i) {
            goal.at[i] =
                viewer_limit(viewer, i, viewer->goal.at[i] + viewer->velocity.at[i] * time);
        }
        orb_viewer_confine_eye(viewer, &goal);
        if (!viewer_same_place(&goal, &viewer->goal)) {
            viewer->dropped_at = viewer->goal;
            orb_viewer_retarget(viewer, &goal, false);
            viewer->motion = viewer_coasting;
        }
    }
    viewer->held = false;
    viewer->idle = 0;
}

static orb_status viewer_turn_by(orb_viewer *viewer, double yaw_delta, double pitch_delta) {
    if (!double_is_finite(yaw_delta) || !double_is_finite(pitch_delta)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_viewer_place goal = orb_viewer_begin_input(viewer);
    goal.at[viewer_yaw] += yaw_delta;
    goal.at[viewer_pitch] += pitch_delta;
    return orb_viewer_end_input(viewer, &goal, true);
}

orb_status orb_viewer_turn(orb_viewer *viewer, float yaw_delta, float pitch_delta) {
    return viewer_turn_by(viewer, (double)yaw_delta, (double)pitch_delta);
}

orb_status orb_viewer_rotate(orb_viewer *viewer, orb_vec2 from, orb_vec2 to) {
    const orb_vec2 drag = viewer_span(viewer, from, to);
    const double rate = -ORB_PI_DOUBLE * (double)viewer->def.rotate_speed;
    return viewer_turn_by(viewer, (double)drag.x * rate, (double)drag.y * rate);
}
