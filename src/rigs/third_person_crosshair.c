// Keeps the crosshair on the same thing when the line of sight moves to another shoulder.
//
// Going there and back must give the same look, or each tap of the aim button would turn the view.
// So both lines are treated alike, and neither is taken from a view that collision has moved.
#include "rigs/third_person.h"

#include "rigs/collision.h"
#include "rigs/composition.h"

// A line of sight, by the place where it passes its pivot.
typedef struct crosshair_line {
    orb_vec3 pivot, beside, forward;
} crosshair_line;

static crosshair_line crosshair_line_at(const orb_third_person *rig, orb_vec3 pivot,
                                        orb_vec2 shoulder, orb_orbit_angles look) {
    const orb_axes *axes = &rig->def.axes;
    const orb_quat rotation = orb_rotation_from_angles(look.yaw, look.pitch, 0, axes);
    const orb_vec3 forward = quat_rotate(rotation, axes->camera_forward);
    const orb_vec3 aside = vec3_add_scaled(vec3_scale(axes_camera_right(axes), shoulder.x),
                                           axes->camera_up, shoulder.y);
    const orb_vec3 center = rig->started ? rig->center : vec3_zero();
    return (crosshair_line){
        pivot, vec3_add(vec3_reject(center, forward), quat_rotate(rotation, aside)), forward};
}

// The share of the shoulder that collision will leave.
static float crosshair_shoulder_left(orb_arm *scene, const crosshair_line *line) {
    return 1 - orb_arm_tuck(scene, line->pivot, vec3_add(line->pivot, line->beside));
}

// Finds what is on the line within `reach`, measured from the line's pivot. `left` is the share of
// its shoulder that it starts from.
static bool crosshair_hit(orb_arm *scene, const crosshair_line *line, float left, float reach,
                          orb_vec3 *point) {
    const orb_vec3 start = vec3_scale(line->beside, left);
    const orb_vec3 origin = vec3_add(line->pivot, start);
    const float hit = orb_arm_cast(scene, origin, vec3_add_scaled(origin, line->forward, reach), 0);
    *point = vec3_add_scaled(start, line->forward, hit * reach);
    return hit > 0 && hit < 1;
}

// The look with which the rig, about `pivot`, sees what is on the line `from`. That line's own look
// is `look`.
static orb_orbit_angles crosshair_keep(const orb_third_person *rig, orb_vec3 pivot,
                                       const crosshair_line *from, orb_orbit_angles look,
                                       const orb_caster *caster, const orb_lens *lens) {
    const orb_third_person_def *def = &rig->def;
    orb_arm scene =
        orb_arm_in_scene(caster, float_max(rig->room, orb_lens_room(lens)), def->axes.up);
    const float reach = float_min(lens->far_clip, 1e4F * lens->near_clip);
    orb_vec3 point;
    if (!crosshair_hit(&scene, from, crosshair_shoulder_left(&scene, from), reach, &point)) {
        return look;
    }
    // A wall right before the hero's face would take a turn of over 30 degrees, when he may mean to
    // peek round it. So if either line meets one, the look stays.
    crosshair_line to = crosshair_line_at(rig, pivot, def->shoulder, look);
    const float too_near = 2 * (vec3_length(from->beside) + vec3_length(to.beside) +
                                vec3_distance(from->pivot, pivot));
    float left = crosshair_shoulder_left(&scene, &to);
    orb_vec3 cover;
    if (vec3_length(point) < too_near ||
        (crosshair_hit(&scene, &to, left, too_near, &cover) && vec3_length(cover) < too_near)) {
        return look;
    }
    point = vec3_add(vec3_sub(from->pivot, pivot), point);
    // The shoulder is where a flat picture shows the point. How far a wall tucks it in depends a
    // little on the look, so it is found again.
    const orb_vec3 flat_lens = {0, 1, 1};
    orb_orbit_angles kept = look;
    for (int round = 0; round < 3; ++round) {
        left = round > 0 ? crosshair_shoulder_left(&scene, &to) : left;
        const orb_vec3 sight = vec3_add_scaled(point, rig->center, rig->started ? -left : 0);
        double pitch = (double)kept.pitch;
        orb_composition_turn(&sight, &flat_lens, &def->axes,
                             (orb_vec2){def->shoulder.x * left, def->shoulder.y * left}, 1,
                             &kept.yaw, &pitch);
        kept.pitch = (float)pitch;
        to = crosshair_line_at(rig, pivot, def->shoulder, kept);
    }
    return double_is_finite(kept.yaw) && float_is_finite(kept.pitch) ? kept : look;
}

orb_orbit_angles orb_look_after_swap(const orb_third_person *rig, const orb_caster *caster,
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
            quat_rotate(orb_quat_normalize(view->pose.rotation), def->axes.camera_forward);
        const crosshair_line from = {view->pivot.point, vec3_reject(arm, forward), forward};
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
