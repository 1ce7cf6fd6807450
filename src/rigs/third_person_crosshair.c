// Keeps the crosshair on the same thing when the line of sight moves to another shoulder.
//
// Going there and back must restore the look, or each tap of the aim button would turn the view. So
// lines of sight come from the view before collision. And while the crosshair stays on one thing,
// each change starts again from the look before the first.
#include "rigs/third_person.h"

#include "rigs/collision.h"
#include "rigs/composition.h"

// A line of sight. `beside` runs from the pivot to the nearest point on it.
typedef struct crosshair_line {
    orb_vec3 pivot, beside, forward;
} crosshair_line;

static crosshair_line crosshair_line_at(const orb_third_person *rig, orb_vec3 pivot,
                                        orb_vec2 shoulder, orb_orbit_angles look) {
    const orb_axes *axes = &rig->def.axes;
    const orb_quat rotation = orb_rotation_from_angles(look.yaw, look.pitch, 0, axes);
    const orb_vec3 forward = orb_quat_rotate(rotation, axes->camera_forward);
    const orb_vec3 aside = vec3_add_scaled(vec3_scale(orb_axes_camera_right(axes), shoulder.x),
                                           axes->camera_up, shoulder.y);
    const orb_vec3 center = rig->started ? rig->center : vec3_zero();
    return (crosshair_line){
        pivot, vec3_add(orb_vec3_reject(center, forward), orb_quat_rotate(rotation, aside)),
        forward};
}

typedef struct crosshair_scene {
    const orb_caster *caster;
    orb_vec3 up;
    float room, reach;
} crosshair_scene;

// The share of the shoulder that collision will leave.
static float crosshair_shoulder_left(const crosshair_scene *scene, const crosshair_line *line) {
    orb_arm arm = orb_arm_in_scene(scene->caster, scene->room, scene->up);
    return 1 - orb_arm_tuck(&arm, line->pivot, vec3_add(line->pivot, line->beside));
}

// Finds what is on the line, or else the end of its reach, measured from the line's pivot.
static bool crosshair_hit(const crosshair_scene *scene, const crosshair_line *line,
                          orb_vec3 *point) {
    const orb_vec3 start = vec3_scale(line->beside, crosshair_shoulder_left(scene, line));
    const orb_vec3 origin = vec3_add(line->pivot, start);
    orb_arm arm = orb_arm_in_scene(scene->caster, 0, scene->up);
    const float hit =
        orb_arm_cast(&arm, origin, vec3_add_scaled(origin, line->forward, scene->reach), 0);
    *point = vec3_add_scaled(start, line->forward, hit * scene->reach);
    return hit > 0 && hit < 1;
}

// Whether the look would have to turn by over 30 degrees to put the line on the point. That happens
// for a wall in the hero's face, which the player may want to peek round, or the ground underfoot.
static bool crosshair_is_near(const crosshair_scene *scene, const crosshair_line *line,
                              orb_vec3 point) {
    const orb_vec3 right = orb_vec3_normalize(vec3_cross(line->forward, scene->up));
    return orb_vec3_length(point) < 2 * orb_vec3_length(line->beside) ||
           orb_vec3_length(orb_vec3_reject(point, scene->up)) <
               2 * fabsf(vec3_dot(line->beside, right));
}

// The look that puts the rig's line on a point, which is measured from `pivot`.
static orb_orbit_angles crosshair_look_at(const orb_third_person *rig, const crosshair_scene *scene,
                                          orb_vec3 pivot, orb_vec3 point, orb_orbit_angles look) {
    const orb_vec2 shoulder = rig->def.shoulder;
    // This is the composer's problem for an orthographic lens: show the point at the shoulder's
    // offset. How far a wall tucks the shoulder in depends a little on the look, so iterate.
    const orb_vec3 flat_lens = {0, 1, 1};
    orb_orbit_angles kept = look;
    for (int round = 0; round < 3; ++round) {
        const crosshair_line line = crosshair_line_at(rig, pivot, shoulder, kept);
        const float left = crosshair_shoulder_left(scene, &line);
        const orb_vec3 sight = vec3_add_scaled(point, rig->center, rig->started ? -left : 0);
        double pitch = (double)kept.pitch;
        orb_composition_turn(&sight, &flat_lens, &rig->def.axes,
                             (orb_vec2){shoulder.x * left, shoulder.y * left}, 1, &kept.yaw,
                             &pitch);
        kept.pitch = float_clamp((float)pitch, rig->def.min_pitch, rig->def.max_pitch);
    }
    return double_is_finite(kept.yaw) && float_is_finite(kept.pitch) ? kept : look;
}

// The point to keep under the crosshair, relative to the line's pivot, or zero. If it is the same
// as last time, this also undoes in `look` the turn that was made for it.
static orb_vec3 crosshair_point(const orb_crosshair *last, const crosshair_scene *scene,
                                const crosshair_line *line, orb_orbit_angles *look) {
    orb_vec3 point;
    const bool hits = crosshair_hit(scene, line, &point);
    const orb_vec3 drift = vec3_sub(point, last->seen);
    if (orb_vec3_length(drift) >= 0.01F * orb_vec3_length(point)) {
        return hits && !crosshair_is_near(scene, line, point) ? point : vec3_zero();
    }
    *look = (orb_orbit_angles){look->yaw - (double)last->turn.x, look->pitch - last->turn.y};
    return hits && !vec3_is_zero(last->point) ? vec3_add(last->point, drift) : last->point;
}

// The look with which the rig, about `pivot`, sees what is on the line `from`. That line's own look
// is `look`.
static orb_orbit_angles crosshair_keep(orb_third_person *rig, orb_vec3 pivot,
                                       const crosshair_line *from, orb_orbit_angles look,
                                       const orb_caster *caster, const orb_lens *lens) {
    const crosshair_scene scene = {caster, rig->def.axes.up,
                                   float_max(rig->room, orb_lens_room(lens)),
                                   float_min(lens->far_clip, 1e4F * lens->near_clip)};
    orb_crosshair now = {.point = crosshair_point(&rig->crosshair, &scene, from, &look)};
    const crosshair_line unturned = crosshair_line_at(rig, pivot, rig->def.shoulder, look);
    orb_orbit_angles kept = look;
    bool turns = !vec3_is_zero(now.point);
    if (turns) {
        now.point = vec3_add(now.point, vec3_sub(from->pivot, pivot));
        turns = !crosshair_is_near(&scene, &unturned, now.point) &&
                orb_vec3_length(now.point) > 2 * orb_vec3_distance(from->pivot, pivot);
    }
    if (turns) {
        kept = crosshair_look_at(rig, &scene, pivot, now.point, look);
        const crosshair_line to = crosshair_line_at(rig, pivot, rig->def.shoulder, kept);
        // Do not turn if the new line hits something near, as when going back behind cover.
        turns =
            !crosshair_hit(&scene, &to, &now.seen) || !(crosshair_is_near(&scene, from, now.seen) ||
                                                        crosshair_is_near(&scene, &to, now.seen));
    }
    if (!turns) {
        kept = look;
        crosshair_hit(&scene, &unturned, &now.seen);
    }
    now.turn = (orb_vec2){(float)(kept.yaw - look.yaw), kept.pitch - look.pitch};
    rig->crosshair = vec3_is_finite(vec3_add(now.point, now.seen)) ? now : (orb_crosshair){0};
    return kept;
}

orb_orbit_angles orb_look_after_swap(orb_third_person *rig, const orb_caster *caster,
                                     const orb_lens *lens) {
    const orb_vec3 pivot = vec3_add(rig->last_target, rig->last_offset);
    const orb_orbit_angles look = look_as_stepped(rig);
    const crosshair_line from = crosshair_line_at(rig, pivot, rig->last_shoulder, look);
    return crosshair_keep(rig, pivot, &from, look, caster, lens);
}

orb_status orb_third_person_inherit(orb_third_person *rig, const orb_view *view, orb_vec3 target,
                                    const orb_caster *caster) {
    const orb_third_person_def *def = &rig->def;
    const orb_vec3 pivot = vec3_add(target, def->offset);
    const orb_vec3 arm =
        vec3_sub(view->pose.position, view->pivot.valid ? view->pivot.point : pivot);
    if (!pose_is_finite(view->pose) || !vec3_is_finite(pivot) || !vec3_is_finite(arm)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_orbit_angles look = orb_look_angles_of(rig, view->pose.rotation);
    if (view->pivot.valid) {
        const orb_vec3 forward =
            orb_quat_rotate(orb_quat_normalize(view->pose.rotation), def->axes.camera_forward);
        const crosshair_line from = {view->pivot.point, orb_vec3_reject(arm, forward), forward};
        look = crosshair_keep(rig, pivot, &from, look, caster, &view->lens);
    }
    // What is left of a damped turn is still to come.
    orb_look_move_to(
        rig, (orb_orbit_angles){look.yaw - (double)rig->turn_lag.x, look.pitch - rig->turn_lag.y});
    rig->last_shoulder = def->shoulder;
    rig->swap_lag = rig->shoulder_lag = (orb_vec2){0, 0};
    rig->has_look = rig->keeps_look = true;
    rig->settled = false;
    return ORB_OK;
}
