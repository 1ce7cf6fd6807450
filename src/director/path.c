// The view between two cameras.
//
// Each camera is described by its heading, tilt and roll, and by the pivot's position in its local
// space, called the "place". The blend interpolates the angles and the place, and derives the
// position from them. A frustum is convex, so a pivot that both cameras show stays in the picture.
//
// The rule's shape only sets how the turn and the distance progress: as they would for two cameras
// that face the pivot, blended by orb_blend_position.
#include "director/director.h"

#include "blend/route.h"
#include "view/lens.h"

_Static_assert(sizeof(orb_tracked_blend) <= sizeof(((orb_path *)0)->route),
               "a path must have room for its route");

// ---- Keeping to one side ----

// The rotation as axis times angle, the short or the long way, whichever is nearer to `previous`.
// The blend then keeps its direction when the turn grows past 180 degrees.
static orb_vec3 unwrap_turn(orb_quat rotation, orb_vec3 previous) {
    const orb_vec3 turn = orb_quat_to_turn(rotation);
    const orb_vec3 other = vec3_add_scaled(turn, orb_vec3_normalize(turn), -2 * ORB_PI);
    return orb_vec3_distance(other, previous) < orb_vec3_distance(turn, previous) &&
                   !vec3_is_zero(previous)
               ? other
               : turn;
}

// ---- The turn ----

// The roll about the line of sight. It fades to 0 as the camera looks straight up or down, or turns
// upside down, where roll is ambiguous and the heading and tilt cover it.
static float roll_of(orb_quat rotation, const orb_axes *axes) {
    const orb_vec3 up = orb_quat_rotate(quat_inverse(rotation), axes->up);
    const orb_vec3 side = vec3_cross(axes->camera_forward, axes->camera_up);
    const float roll = orb_atan2(-vec3_dot(up, side), vec3_dot(up, axes->camera_up));
    return roll * float_ramp(fabsf(vec3_dot(up, axes->camera_forward)), 0.996F, 0.966F) *
           float_ramp(fabsf(roll), ORB_PI, ORB_PI / 3);
}

static orb_quat rolled(orb_quat rotation, float roll, const orb_axes *axes) {
    return orb_quat_mul(rotation, orb_quat_about(axes->camera_forward, (double)roll));
}

static orb_quat turned(orb_quat rotation, orb_level_turn turn, float share, const orb_axes *axes) {
    return orb_level_turn_apply((orb_level_turn){turn.yaw * share, vec3_scale(turn.tilt, share)},
                                rotation, orb_axes_yaw_axis(axes));
}

// Starts the short way round, or toward growing yaw for opposite cameras, and keeps to that side.
static orb_level_turn turn_between(orb_path *path, orb_quat a, orb_quat b, const orb_axes *axes) {
    const orb_level_turn turn = orb_level_turn_between(a, b, orb_axes_yaw_axis(axes));
    path->heading = route_unwrap(turn.yaw, path->heading, 1);
    path->tilt = unwrap_turn(orb_quat_from_turn(turn.tilt), path->tilt);
    return (orb_level_turn){path->heading, path->tilt};
}

// ---- The shape ----

// A camera that faces the origin.
typedef struct orbiter {
    orb_quat rotation;
    float radius;
} orbiter;

static orb_pose orbiter_pose(orbiter camera, const orb_axes *axes) {
    const orb_vec3 forward = orb_quat_rotate(camera.rotation, axes->camera_forward);
    return (orb_pose){vec3_scale(forward, -camera.radius), camera.rotation};
}

// The heading turns steadily, and the camera moves straight within the vertical plane that turns
// with it. Unlike an angle about the axis, a heading is still defined for a camera overhead.
static orbiter along_cylinder(orbiter a, orb_level_turn turn, float last_radius, float t,
                              const orb_axes *axes) {
    const orb_vec3 from = vec3_scale(axes->camera_forward, a.radius);
    const orb_vec3 to = vec3_scale(
        orb_quat_rotate(orb_quat_from_turn(turn.tilt), axes->camera_forward), last_radius);
    const orb_vec3 chord = orb_vec3_lerp(from, to, t);
    const float whole = orb_vec3_angle(from, to);
    const float least_angle = 1e-2F; // below it, a ratio of angles is lost in rounding
    const float length = orb_vec3_length(chord);
    const float share = whole > least_angle ? orb_vec3_angle(from, chord) / whole
                        : length > 0        ? t * last_radius / length
                                            : t;
    turn = (orb_level_turn){turn.yaw * t, vec3_scale(turn.tilt, t < 0 ? -fabsf(share) : share)};
    return (orbiter){turned(a.rotation, turn, 1, axes), length};
}

static orbiter along_shape(orb_path *path, orb_blend_shape shape, orbiter a, orb_level_turn turn,
                           float last_radius, float t, const orb_axes *axes) {
    if (shape == ORB_BLEND_CYLINDRICAL) {
        return along_cylinder(a, turn, last_radius, t, axes);
    }
    const orbiter b = {turned(a.rotation, turn, 1, axes), last_radius};
    const orb_blend_def def = {shape, ORB_ROTATION_KEEP_FRAMING, .axes = *axes};
    orb_tracked_blend route;
    memcpy(&route, path->route, sizeof route);
    const orb_pose pose = orb_tracked_blend_pose(&route, orbiter_pose(a, axes),
                                                 orbiter_pose(b, axes), vec3_zero(), t, &def);
    memcpy(path->route, &route, sizeof route);
    return (orbiter){pose.rotation, orb_vec3_length(pose.position)};
}

// 1 if the pivot is well in front of the camera. 0 if it is behind, or as in first person, very
// close compared with the near plane or the other camera's distance.
static float is_ahead(orb_vec3 place, const orb_view *view, float other_radius,
                      const orb_axes *axes) {
    const float radius = orb_vec3_length(place);
    const float apart =
        float_max(float_ramp(radius, 1.5F * view->lens.near_clip, 4 * view->lens.near_clip),
                  float_ramp(radius, 0.1F * other_radius, 0.2F * other_radius));
    return apart * float_ramp(vec3_dot(orb_vec3_normalize(place), axes->camera_forward), 0, 0.5F);
}

// How far to follow the rule's shape instead of a steady turn. A shape needs the pivot in front. A
// cylinder also whips round on a steep climb or from very near the pivot, so there it is used only
// if the camera faces the pivot exactly.
static float weight_of_shape(orb_blend_shape shape, float tilt, orb_vec3 place,
                             const orb_view *view, float other_radius, const orb_axes *axes) {
    const float faces =
        float_ramp(orb_vec3_angle(place, axes->camera_forward), orb_radians(2), orb_radians(1));
    const float is_gentle = float_ramp(tilt, orb_radians(100), orb_radians(70)) *
                            float_ramp(orb_vec3_length(place), other_radius / 16, other_radius / 8);
    return is_ahead(place, view, other_radius, axes) *
           (shape == ORB_BLEND_CYLINDRICAL ? float_max(faces, is_gentle) : 1);
}

// `a` and `b` are the pivot in each camera's local space.
static orb_pose pose_about_pivot(orb_path *path, orb_blend_shape shape, const orb_view *from,
                                 const orb_view *to, orb_vec3 a, orb_vec3 b, orb_vec3 pivot,
                                 float t, const orb_axes *axes) {
    const float first_roll = roll_of(from->pose.rotation, axes);
    const float last_roll = roll_of(to->pose.rotation, axes);
    const orbiter first = {rolled(from->pose.rotation, -first_roll, axes), orb_vec3_length(a)};
    const orb_level_turn turn =
        turn_between(path, first.rotation, rolled(to->pose.rotation, -last_roll, axes), axes);

    if (!path->started) {
        const float tilt = orb_vec3_length(turn.tilt);
        path->shaped = weight_of_shape(shape, tilt, a, from, orb_vec3_length(b), axes) *
                       weight_of_shape(shape, tilt, b, to, first.radius, axes);
        path->started = true;
    }
    const float shaped = path->shaped;
    orbiter now = first;
    orb_vec3 place = orb_vec3_lerp(a, b, t);
    if (shaped > 0) {
        const orb_level_turn part = {turn.yaw * shaped, vec3_scale(turn.tilt, shaped)};
        now = along_shape(path, shape, first, part, orb_vec3_length(b), t, axes);
        const float steady_radius = float_lerp(first.radius, orb_vec3_length(b), t);
        place = steady_radius > 0 ? vec3_scale(place, now.radius / steady_radius) : place;
    }
    const orb_quat rotation =
        orb_quat_normalize(rolled(turned(now.rotation, turn, (1 - shaped) * t, axes),
                                  float_lerp(first_roll, last_roll, t), axes));
    return (orb_pose){vec3_sub(pivot, orb_quat_rotate(rotation, place)), rotation};
}

// Limits the distance from the straight path to the distance between the cameras, which no arc of
// up to 180 degrees exceeds. Two cameras at one spot then pan without moving, wherever their
// subjects are. A longer turn gets more room, but only if the cameras have been apart.
static orb_vec3 limit_detour(orb_path *path, const orb_view *from, const orb_view *to,
                             const orb_view *view, float t) {
    const orb_vec3 position = view->pose.position;
    const float apart = orb_vec3_distance(from->pose.position, to->pose.position);
    const float turn =
        float_max(fabsf(path->heading), orb_vec3_length(path->tilt) + orb_vec3_length(path->swing));
    path->parted = float_max(path->parted, apart < radius_of(view) ? apart / radius_of(view) : 1);
    const float span = apart + float_max(turn - ORB_PI, 0) * 4 * radius_of(view) * path->parted;
    const float most = span * 4 * fabsf(t * (1 - t));
    const orb_vec3 straight = orb_vec3_lerp(from->pose.position, to->pose.position, t);
    const float detour = orb_vec3_distance(position, straight);
    return detour > most ? orb_vec3_lerp(straight, position, most / detour) : position;
}

// ---- The other rotation modes ----

static orb_quat slerp_on_one_side(orb_path *path, orb_quat a, orb_quat b, float t) {
    path->turn = unwrap_turn(orb_quat_mul(b, quat_inverse(a)), path->turn);
    return orb_quat_mul(orb_quat_from_turn(vec3_scale(path->turn, t)), a);
}

// For look-at-pivot. It fades in and out, or a camera that faces elsewhere would jump at its end of
// the blend. It has no effect on an orthographic view.
static orb_quat turn_toward_pivot(orb_path *path, const orb_view *view, orb_vec3 pivot, float u,
                                  const orb_axes *axes) {
    const orb_quat rotation = view->pose.rotation;
    const orb_vec3 direction = vec3_sub(pivot, view->pose.position);
    if (vec3_is_zero(direction) || !vec3_is_finite(direction)) {
        return rotation;
    }
    const orb_quat facing =
        orb_level_rotation(direction, orb_quat_rotate(rotation, orb_axes_camera_right(axes)), axes);
    const orb_vec3 yaw_axis = orb_axes_yaw_axis(axes);
    orb_level_turn turn = orb_level_turn_between(rotation, facing, yaw_axis);
    turn.yaw = route_unwrap(turn.yaw, vec3_dot(path->turn, yaw_axis), 1);
    path->turn = vec3_scale(yaw_axis, turn.yaw);
    const float share = float_ramp(float_min(u, 1 - u), 0, 0.25F);
    return turned(rotation, turn, share * (1 - orb_lens_flatness(&view->lens)), axes);
}

// ---- The lens ----

// 1 while the view's pivot is in the picture or just outside it, and not right at the eye.
static float shows_subject(const orb_view *view, const orb_view *other, const orb_axes *axes) {
    orb_vec2 screen;
    if (!view->pivot.valid ||
        orb_view_to_screen(view, view->pivot.point, axes, &screen, NULL) != ORB_OK) {
        return 0;
    }
    return float_ramp(float_max(fabsf(screen.x), fabsf(screen.y)), 2.5F, 1.25F) *
           is_ahead(vec3_scale(axes->camera_forward, radius_of(view)), view, radius_of(other),
                    axes);
}

// A straight path cuts in toward the subject. The lens widens so that the subject gets no larger
// than in either camera, but it shows at most twice as much.
static void widen_for_straight_path(orb_view *view, const orb_view *from, const orb_view *to,
                                    float share) {
    const float least = float_min(orb_lens_half_height(&from->lens, radius_of(from)),
                                  orb_lens_half_height(&to->lens, radius_of(to)));
    const float now = orb_lens_half_height(&view->lens, radius_of(view));
    if (now < least && share > 0 && orb_lens_flatness(&view->lens) == 0) {
        const float growth = float_lerp(1, least / float_max(now, least / 2), share);
        view->lens.fov = orb_fov_from_slope(orb_lens_get_spread(&view->lens).slope * growth);
    }
}

static void blend_lens(orb_view *view, orb_blend_shape shape, const orb_view *from,
                       const orb_view *to, float t, const orb_axes *axes) {
    const float keeps_size = shows_subject(from, to, axes) * shows_subject(to, from, axes);
    // Between two subjects the path may swing far out. A lens that zoomed in to make up for that
    // would lose what both cameras show.
    const float distance =
        float_min(radius_of(view), float_lerp(radius_of(from), radius_of(to), t));
    view->lens = orb_lens_blend(from, to, distance, keeps_size, t);
    if (shape == ORB_BLEND_LINEAR && t > 0 && t < 1) {
        widen_for_straight_path(view, from, to, keeps_size);
    }
}

// ---- The whole view ----

static orb_pose swung(orb_pose pose, orb_vec3 centre, orb_vec3 swing) {
    return vec3_is_zero(swing)
               ? pose
               : orb_teleport_pose(&(orb_teleport){centre, centre, orb_quat_from_turn(swing)},
                                   pose);
}

// Tracks the rotation from the outgoing camera's up to the axes' up. If they are opposite, it is a
// roll about the line of sight, which keeps the subject in view.
static void keep_swing_on_one_side(orb_path *path, orb_vec3 up, const orb_view *to,
                                   const orb_axes *axes) {
    const orb_quat kept = orb_quat_from_turn(path->swing);
    const orb_vec3 sight = orb_quat_rotate(to->pose.rotation, axes->camera_forward);
    const orb_quat rest =
        orb_quat_between(orb_vec3_normalize(orb_quat_rotate(kept, up)), axes->up, sight);
    path->swing = unwrap_turn(orb_quat_mul(rest, kept), path->swing);
}

orb_level_view orb_path_view(orb_path *path, const orb_rule *rule, orb_level_view from, orb_view to,
                             float u, float weight, const orb_axes *axes) {
    from.view.pivot = from.view.pivot.valid ? from.view.pivot : to.pivot;
    to.pivot = to.pivot.valid ? to.pivot : from.view.pivot;
    const orb_vec3 own[] = {pivot_or_eye(&from.view), pivot_or_eye(&to)};
    const orb_vec3 between = orb_vec3_lerp(own[0], own[1], weight);
    const bool glides = rule->pivot == ORB_PIVOT_GLIDE || !to.pivot.valid;
    const orb_vec3 pivot =
        glides ? between : orb_resolve_pivot(from.view.pivot, to.pivot, rule->pivot).point;

    // If the two ups differ, as in a loop, blend with the outgoing camera upright, then tip back.
    keep_swing_on_one_side(path, from.up, &to, axes);
    orb_view upright = from.view;
    upright.pose = swung(upright.pose, own[0], path->swing);
    const orb_vec3 tip = vec3_scale(path->swing, weight - 1);
    orb_pose pose = pose_about_pivot(
        path, rule->shape, &upright, &to, orb_point_to_frame(upright.pose, glides ? own[0] : pivot),
        orb_point_to_frame(to.pose, glides ? own[1] : pivot), pivot, weight, axes);
    if (rule->shape == ORB_BLEND_LINEAR) {
        pose.position = orb_vec3_lerp(upright.pose.position, to.pose.position, weight);
    }
    orb_view view = {.pose = swung(pose, between, tip), .pivot = {between, to.pivot.valid}};
    view.pose.position = limit_detour(path, &from.view, &to, &view, weight);
    blend_lens(&view, rule->shape, &from.view, &to, weight, axes);

    if (rule->rotation == ORB_ROTATION_SLERP) {
        view.pose.rotation =
            slerp_on_one_side(path, from.view.pose.rotation, to.pose.rotation, weight);
    } else if (rule->rotation == ORB_ROTATION_LOOK_AT_PIVOT && view.pivot.valid) {
        orb_view level = view;
        level.pose = swung(view.pose, between, vec3_negate(tip));
        view.pose.rotation =
            orb_quat_mul(orb_quat_from_turn(tip), turn_toward_pivot(path, &level, pivot, u, axes));
    }
    return (orb_level_view){view, orb_quat_rotate(orb_quat_from_turn(tip), axes->up)};
}
