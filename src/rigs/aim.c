#include "rigs/aim.h"

#include "rigs/composition.h"
#include "view/lens.h"

// ---- Keeping a point still in the picture ----

// Whether two points in camera space have the same screen position, to within the length
// `rounding`.
static bool aim_same_place(orb_vec3 a, orb_vec3 b, orb_lens_spread spread, orb_vec3 forward,
                           float rounding) {
    const float growth = (spread.slope * vec3_dot(b, forward) + spread.base) /
                         (spread.slope * vec3_dot(a, forward) + spread.base);
    const orb_vec3 miss = orb_vec3_reject(vec3_add_scaled(b, a, -growth), forward);
    return growth >= 0 && orb_vec3_length(miss) <= rounding * float_max(growth, 1);
}

orb_quat orb_aim_kept(const orb_view *view, orb_vec3 position, orb_vec3 point, float weight,
                      const orb_axes *axes) {
    const orb_quat rotation = view->pose.rotation;
    const orb_vec3 before = vec3_sub(point, view->pose.position);
    const orb_vec3 after = vec3_sub(point, position);
    const orb_vec3 seen = orb_quat_rotate(quat_inverse(rotation), before);
    const orb_lens_spread spread = orb_lens_get_spread(&view->lens);
    const float rounding =
        8 * FLT_EPSILON * (vec3_largest_magnitude(point) + vec3_largest_magnitude(before));
    // Fade out for a point that is nearly beside the camera, where its screen position is unstable.
    const float well_ahead = 0.25F;
    weight *= float_ramp(vec3_dot(orb_vec3_normalize(seen), axes->camera_forward), 0, well_ahead);
    if (!(weight > 0) || !vec3_is_finite(after) || orb_vec3_length(after) <= rounding ||
        aim_same_place(seen, orb_quat_rotate(quat_inverse(rotation), after), spread,
                       axes->camera_forward, rounding)) {
        return rotation;
    }
    // Solve for the camera without its roll, then put the roll back.
    const orb_vec2 angles = orb_rotation_angles(rotation, 0, axes);
    double yaw = (double)angles.x;
    double pitch = (double)angles.y;
    const orb_quat roll =
        orb_quat_mul(quat_inverse(orb_rotation_from_angles(yaw, angles.y, 0, axes)), rotation);
    const orb_vec3 lens = {spread.slope, spread.base, view->lens.aspect};
    const orb_vec2 place = orb_composition_project(&before, &lens, axes, yaw, pitch);
    orb_composition_turn(&after, &lens, axes, place, weight, &yaw, &pitch);
    const orb_quat kept = orb_quat_mul(orb_rotation_from_angles(yaw, (float)pitch, 0, axes), roll);
    return quat_is_finite(kept) ? orb_quat_ensure_unit(kept) : rotation;
}

orb_status orb_keep_aim(orb_view *view, orb_vec3 position, orb_vec3 point, const orb_axes *axes) {
    orb_status status = axes ? orb_axes_check(axes) : ORB_OK;
    status = status == ORB_OK ? orb_lens_check(&view->lens) : status;
    if (status != ORB_OK) {
        return status;
    }
    if (!pose_is_finite(view->pose) || !vec3_is_finite(position) || !vec3_is_finite(point)) {
        return ORB_ERROR_NOT_FINITE;
    }
    view->pose.rotation = orb_quat_ensure_unit(view->pose.rotation);
    view->pose.rotation = orb_aim_kept(view, position, point, 1, orb_axes_or_default(axes));
    view->pose.position = position;
    return ORB_OK;
}

// How far the eye's position can be trusted for a heading. It is 0 in first person, where the eye
// is nearly over the target's feet. `side` points from the target to the eye, and `back` against
// the line of sight.
static float aim_tells_heading(orb_vec3 side, orb_vec3 back, orb_vec3 up) {
    const float straight_down = 1e-3F; // a view that has no heading agrees with any
    const orb_vec3 level_side = orb_vec3_reject(side, up);
    const orb_vec3 level_back = orb_vec3_reject(back, up);
    const float agrees = (vec3_dot(level_side, level_back) + straight_down) /
                         (vec3_dot(level_back, level_back) + straight_down);
    return float_max(float_ramp(agrees, 0.3F, 0.6F),
                     float_ramp(orb_vec3_length(level_side), 0.35F, 0.55F));
}

orb_vec3 orb_inherited_eye(const orb_view *view, orb_vec3 target, float distance,
                           const orb_axes *axes) {
    axes = orb_axes_or_default(axes);
    const orb_vec3 offset = vec3_sub(view->pose.position, target);
    const orb_vec3 side = orb_vec3_normalize(offset);
    const orb_vec3 back = vec3_negate(
        orb_quat_rotate(orb_quat_ensure_unit(view->pose.rotation), axes->camera_forward));
    // Use the view's position if it is about as far away as the rig will be, or if it faces the
    // target from nearer, as over a shoulder. Otherwise start behind the target, facing as the view
    // does.
    const float length = orb_vec3_length(offset);
    const float faces = float_ramp(vec3_dot(side, back), 0.5F, 0.7F);
    const float counts = float_max(float_ramp(length, 0.5F * distance, 0.8F * distance),
                                   faces * float_ramp(length, 0.1F * distance, 0.2F * distance)) *
                         aim_tells_heading(side, back, axes->up);
    if (counts == 1 || !(distance > 0)) {
        return view->pose.position;
    }
    const orb_quat swing = orb_quat_between(back, side, axes->up);
    const orb_vec3 direction =
        counts > 0 ? orb_quat_rotate(orb_quat_slerp(quat_identity(), swing, counts), back) : back;
    return vec3_add_scaled(target, direction, float_lerp(distance, length, counts));
}

// ---- The camera's own orbit ----

const orb_table *orb_aim_orbit_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_aim_orbit, center, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_aim_orbit, last_arm, VEC3)},
        {ORB_MEMBER(orb_aim_orbit, has_center, BOOL)},
        {ORB_MEMBER(orb_aim_orbit, has_arm, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("aim's orbit", orb_aim_orbit, fields)};
    return &table;
}
