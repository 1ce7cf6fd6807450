// A smooth path through still views.
#include "views.h"

static const orb_vec3 camera_ahead = {0, 0, -1}, camera_top = {0, 1, 0};

void draft_clipping(draft *shot, const model_lens *lens) {
    const char *const names[] = {"aspect", "near_clip", "far_clip"};
    const double values[] = {lens->aspect, lens->near_clip, lens->far_clip};
    for (size_t i = 0; i < CLI_COUNT(names); i++) {
        if (values[i] > 0) {
            draft_add(shot, ", \"%s\": %.7g", names[i], values[i]);
        }
    }
}

void draft_lens(draft *shot, const model_lens *lens) {
    if (lens->fov > 0) {
        draft_add(shot, ", \"fov\": %.6g", lens->fov);
    } else {
        draft_add(shot, ", \"projection\": \"orthographic\", \"ortho_height\": %.6g", lens->height);
    }
    draft_clipping(shot, lens);
}

static orb_vec3 sight_of(const still_view *view) {
    return orb_quat_rotate(view->pose.rotation, camera_ahead);
}

// The point nearest all the lines of sight, by least squares. False unless every view shows it.
static bool find_subject(const still_view *views, size_t count, orb_vec3 *subject) {
    const orb_vec3 origin = views->pose.position;
    orb_vec3 rows[3] = {{0}}, sum = {0};
    for (size_t i = 0; i < count; i++) {
        const orb_vec3 sight = sight_of(&views[i]),
                       eye = orb_vec3_sub(views[i].pose.position, origin);
        const orb_vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, eye};
        for (size_t j = 0; j < CLI_COUNT(units); j++) {
            orb_vec3 *total = j < 3 ? &rows[j] : &sum;
            *total = orb_vec3_add(
                *total,
                orb_vec3_sub(units[j], orb_vec3_scale(sight, orb_vec3_dot(units[j], sight))));
        }
    }
    const float volume = orb_vec3_dot(rows[0], orb_vec3_cross(rows[1], rows[2]));
    // Lines within about five degrees of parallel meet too far off to go round.
    const float least_volume = 0.002F * (float)(count * count * count);
    const orb_vec3 solved = {orb_vec3_dot(sum, orb_vec3_cross(rows[1], rows[2])),
                             orb_vec3_dot(sum, orb_vec3_cross(rows[2], rows[0])),
                             orb_vec3_dot(sum, orb_vec3_cross(rows[0], rows[1]))};
    *subject = orb_vec3_add(origin, orb_vec3_scale(solved, 1 / volume));
    bool is_shown = volume > least_volume;
    for (size_t i = 0; i < count && is_shown; i++) {
        const orb_vec3 way = orb_vec3_normalize(orb_vec3_sub(*subject, views[i].pose.position));
        is_shown = orb_vec3_dot(way, sight_of(&views[i])) >
                   cosf(orb_radians((float)views[i].lens.fov) / 2);
    }
    return is_shown;
}

// Each view's turn about the subject from the first. The axis is the views' common up.
static void find_turns(const still_view *views, size_t count, orb_vec3 subject, orb_quat *turns) {
    orb_vec3 up = {0}, level = {0};
    for (size_t i = 0; i < count; i++) {
        const orb_vec3 right = orb_quat_rotate(views[i].pose.rotation, (orb_vec3){1, 0, 0});
        const orb_vec3 next =
            orb_quat_rotate(views[(i + 1) % count].pose.rotation, (orb_vec3){1, 0, 0});
        const orb_vec3 top = orb_quat_rotate(views[i].pose.rotation, camera_top),
                       normal = orb_vec3_cross(right, next);
        // Level cameras that look down lean their tops, but their right sides stay level.
        level = orb_vec3_add(level, orb_vec3_scale(normal, orb_vec3_dot(normal, top) < 0 ? -1 : 1));
        up = orb_vec3_add(up, top);
    }
    up = orb_vec3_normalize(orb_vec3_add(level, orb_vec3_scale(up, 0.01F)));
    const orb_vec3 first = orb_vec3_cross(up, orb_vec3_sub(views->pose.position, subject));
    for (size_t i = 0; i < count; i++) {
        const orb_vec3 side = orb_vec3_cross(up, orb_vec3_sub(views[i].pose.position, subject));
        turns[i] =
            orb_quat_from_axis_angle(up, orb_atan2(orb_vec3_dot(up, orb_vec3_cross(first, side)),
                                                   orb_vec3_dot(first, side)));
    }
}

// Half of the time goes by the distance, so that the speed is nearly even and no stretch is rushed.
static void find_times(const still_view *views, size_t count, size_t stretches, double duration,
                       double *times) {
    times[0] = 0;
    for (size_t i = 0; i < stretches; i++) {
        times[i + 1] =
            times[i] + (double)orb_vec3_length(orb_vec3_sub(views[(i + 1) % count].pose.position,
                                                            views[i].pose.position));
    }
    const double length = times[stretches];
    for (size_t i = 1; i <= stretches; i++) {
        const double even = (double)i / (double)stretches;
        times[i] = duration * (even + (length > 0 ? times[i] / length : even)) / 2;
    }
}

// Each value is `width` floats.
static void draft_keys(draft *shot, const char *name, const double *times, const float *values,
                       size_t width, size_t count) {
    draft_add(shot, ",\n      \"%s\": { \"keys\": [", name);
    for (size_t i = 0; i < count; i++) {
        draft_add(shot, "%s\n        [%.3f, ", i ? "," : "", times[i]);
        if (width == 1) {
            draft_add(shot, "%.6g", (double)values[i]);
        } else {
            draft_floats(shot, values + i * width, width);
        }
        draft_add(shot, "]");
    }
    draft_add(shot, "\n      ], \"interpolation\": \"smooth\" }");
}

void draft_path(draft *shot, const still_view *views, size_t count, const view_choice *choice) {
    const double seconds_a_stretch = 3;
    const size_t stretches = count - !choice->loop;
    const double duration =
        choice->duration > 0 ? choice->duration : seconds_a_stretch * (double)stretches;
    double times[most_views + 1];
    find_times(views, count, stretches, duration, times);
    draft_add(shot, "  \"duration\": %.9g,\n%s  \"nodes\": [", duration,
              choice->loop ? "  \"loop\": true,\n" : "");

    orb_vec3 subject, positions[most_views];
    orb_quat turns[most_views], rotations[most_views];
    float fovs[most_views];
    const bool goes_round = find_subject(views, count, &subject);
    if (goes_round) {
        find_turns(views, count, subject, turns);
        draft_open_node(shot, &(draft_name){"\"subject\""});
        draft_add(shot, ",\n      \"position\": ");
        draft_point(shot, point_from(subject));
        draft_keys(shot, "rotation", times, (const float *)turns, 4, count);
        draft_add(shot, "\n    }");
    }
    bool zooms = false;
    for (size_t i = 0; i < count; i++) {
        const orb_quat back = goes_round ? orb_quat_inverse(turns[i]) : orb_quat_identity();
        positions[i] = goes_round
                           ? orb_quat_rotate(back, orb_vec3_sub(views[i].pose.position, subject))
                           : views[i].pose.position;
        rotations[i] = orb_quat_mul(back, views[i].pose.rotation);
        fovs[i] = (float)views[i].lens.fov;
        zooms = zooms || (fovs[i] != fovs[0] && fovs[0] > 0);
    }
    draft_open_node(shot, &(draft_name){"\"camera\""});
    draft_add(shot, "%s", goes_round ? ",\n      \"parent\": \"subject\"" : "");
    draft_keys(shot, "position", times, (const float *)positions, 3, count);
    draft_keys(shot, "rotation", times, (const float *)rotations, 4, count);
    draft_add(shot, ",\n      \"components\": [{ \"type\": \"camera\"");
    if (zooms) {
        draft_clipping(shot, &views->lens);
        draft_keys(shot, "fov", times, fovs, 1, count);
    } else {
        draft_lens(shot, &views->lens);
    }
    draft_add(shot, " }]\n    }\n  ]\n}\n");
}
