// The view between two cameras.
//
// As far as the arc about the pivot is not trusted, the picture decides: heading and pitch turn the
// short way, the pivot goes straight from its place before one camera to its place before the
// other, and the position follows from those two.
#include "director/trust.h"

#include "blend/route.h"
#include "view/lens.h"

#include <string.h>

_Static_assert(sizeof(orb_tracked_blend) <= sizeof(((orb_running_blend *)0)->route),
               "a running blend must have room for its route");

static orb_pose pose_with_pivot_at(orb_vec3 place, orb_quat rotation, orb_vec3 pivot) {
    return (orb_pose){vec3_sub(pivot, quat_rotate(rotation, place)), rotation};
}

// ---- The path that the picture takes ----

// With a `straightness` of 1, the camera goes straight within the upright plane that turns with its
// heading, and tilts to keep the pivot framed. Between cameras that face the pivot that is the
// cylinder, but it holds on the axis too. With 0, it tilts steadily.
static orb_pose path_by_picture(orb_pose a, orb_pose b, orb_vec3 pivot, orb_level_turn turn,
                                float straightness, float nearness, float t, orb_vec3 yaw_axis) {
    const orb_vec3 from = place_of_pivot(a, pivot);
    const orb_vec3 to = place_of_pivot(b, pivot);
    const orb_vec3 to_before_tilt = quat_rotate(orb_quat_from_turn(turn.tilt), to);
    const float angle = vec3_angle(from, to_before_tilt);
    // From straight above to straight below, the straight way is through the subject.
    straightness *= float_ramp(angle, orb_radians(178), orb_radians(170));
    // From very far to very near, it leaves the tilt to the last moment. Under a curve that eases,
    // the rate then peaks at about this ratio times the blend's own.
    straightness *= nearness > 0 ? float_ramp(angle / sqrtf(nearness), 7, 4) : 0;
    orb_vec3 place = vec3_lerp(from, to, t);
    float tilted = t;
    if (straightness > 0 && !vec3_is_zero(place)) {
        const float distance = vec3_length(vec3_lerp(from, to_before_tilt, t));
        place = vec3_scale(place, float_lerp(1, distance / vec3_length(place), straightness));
        tilted = float_lerp(t, orb_share_of_angle(from, to_before_tilt, t), straightness);
    }
    const orb_level_turn so_far = {turn.yaw * t, vec3_scale(turn.tilt, tilted)};
    return pose_with_pivot_at(place, orb_level_turn_apply(so_far, a.rotation, yaw_axis), pivot);
}

// Level between level cameras. Yaw is mixed as a direction, which has no seam at half a turn.
static orb_quat path_mix_rotations(orb_quat a, orb_quat b, float share, orb_vec3 yaw_axis) {
    if (share == 0 || share == 1) {
        return share == 0 ? a : b;
    }
    const orb_level_turn turn = orb_level_turn_between(a, b, yaw_axis);
    const float yaw = orb_atan2(share * orb_sin(turn.yaw), float_lerp(1, orb_cos(turn.yaw), share));
    return orb_level_turn_apply((orb_level_turn){yaw, vec3_scale(turn.tilt, share)}, a, yaw_axis);
}

// Whatever both poses show of the pivot, their mix shows too.
static orb_pose path_mix_poses(orb_pose a, orb_pose b, orb_vec3 pivot, float share,
                               orb_vec3 yaw_axis) {
    if (share == 0 || share == 1) {
        return share == 0 ? a : b;
    }
    return pose_with_pivot_at(vec3_lerp(place_of_pivot(a, pivot), place_of_pivot(b, pivot), share),
                              path_mix_rotations(a.rotation, b.rotation, share, yaw_axis), pivot);
}

// ---- Both together ----

// The two ends, about one pivot.
typedef struct path_ends {
    const orb_view *from, *to;
    orb_pivot pivot;
    orb_blend_def def;
    orb_trust trust;
} path_ends;

static orb_view path_moved_to(const orb_view *view, orb_vec3 pivot) {
    orb_view moved = *view;
    moved.pose.position = vec3_add(view->pose.position, vec3_sub(pivot, view->pivot.point));
    moved.pivot.point = pivot;
    return moved;
}

// `moved` is room for the ends, should they glide.
static void path_find_ends(path_ends *ends, orb_view moved[2], orb_running_blend *blend,
                           const orb_view *from, const orb_view *to, float t, float dt,
                           const orb_axes *axes) {
    const orb_rule *rule = &blend->rule;
    orb_pivot pivot = orb_resolve_pivot(from->pivot, to->pivot, rule->pivot);
    if (rule->pivot == ORB_PIVOT_GLIDE && from->pivot.valid && to->pivot.valid) {
        pivot.point = vec3_lerp(from->pivot.point, to->pivot.point, t);
        moved[0] = path_moved_to(from, pivot.point);
        moved[1] = path_moved_to(to, pivot.point);
        from = &moved[0];
        to = &moved[1];
    }
    const orb_trust trust = pivot.valid ? orb_trust_in_arc(blend, from, to, pivot.point, dt, axes)
                                        : (orb_trust){.depth = 1};
    const orb_blend_shape shape = pivot.valid ? rule->shape : ORB_BLEND_LINEAR;
    // To keep the framing of two square cameras on a cylinder is just to face the pivot, which is
    // far less work.
    const bool faces = trust.both_square && trust.rotation == 1 && shape == ORB_BLEND_CYLINDRICAL &&
                       t != 0 && t != 1;
    const orb_rotation_mode framing =
        faces ? ORB_ROTATION_LOOK_AT_PIVOT : ORB_ROTATION_KEEP_FRAMING;
    const orb_rotation_mode rotation =
        rule->rotation == ORB_ROTATION_SLERP ? ORB_ROTATION_SLERP : framing;
    *ends =
        (path_ends){from, to, pivot, {.shape = shape, .rotation = rotation, .axes = *axes}, trust};
}

static orb_pose path_by_arc(orb_tracked_blend *route, const path_ends *ends, float t) {
    return orb_tracked_blend_pose(route, ends->from->pose, ends->to->pose, ends->pivot.point, t,
                                  &ends->def);
}

// Which way round the heading sets out: with the arc, unless that is far the longer way.
static float path_first_heading(orb_tracked_blend route, const path_ends *ends, float yaw) {
    const float longest = ORB_PI + orb_radians(20);
    const bool has_set_out = route.sweep != 0;
    const bool on_sphere = ends->def.shape == ORB_BLEND_SPHERICAL;
    // The arc's own sweep is at most half a turn, so it cannot overrule a yaw well short of that.
    if (!has_set_out && !on_sphere && fabsf(yaw) < 2 * ORB_PI - longest - 0.01F) {
        return yaw;
    }
    path_by_arc(&route, ends, 0);
    const float sweep =
        route.sweep * (on_sphere ? vec3_dot(route.normal, axes_yaw_axis(&ends->def.axes)) : 1);
    const float heading = route_unwrap(yaw, ends->trust.rotation > 0 ? sweep : 0, sweep);
    return fabsf(heading) <= longest || on_sphere || has_set_out ? heading : yaw;
}

// A camera that goes upside down in mid-blend, as a cockpit does in a loop, is followed the long
// way round.
static orb_vec3 path_unwrap_tilt(orb_vec3 tilt, orb_vec3 previous) {
    const orb_vec3 axis = vec3_normalize(tilt);
    const float angle = vec3_length(tilt);
    const float unwrapped = route_unwrap(angle, vec3_dot(previous, axis), -1);
    return fabsf(unwrapped - angle) > ORB_PI && fabsf(unwrapped) < 2 * ORB_PI
               ? vec3_scale(axis, unwrapped)
               : tilt;
}

static orb_pose path_pose(orb_running_blend *blend, const path_ends *ends, float t) {
    const orb_vec3 yaw_axis = axes_yaw_axis(&ends->def.axes);
    const orb_pose a = ends->from->pose;
    const orb_pose b = ends->to->pose;
    orb_trust trust = ends->trust;
    const bool on_cylinder = ends->def.shape == ORB_BLEND_CYLINDRICAL;
    orb_tracked_blend route;
    memcpy(&route, blend->route, sizeof route);
    const float yaw = orb_level_yaw_between(a.rotation, b.rotation, yaw_axis);
    blend->heading = blend->has_heading ? route_unwrap(yaw, blend->heading, 1)
                                        : path_first_heading(route, ends, yaw);
    blend->has_heading = true;

    // An arc that sets out, or that is taken up again, goes round the way that the heading does.
    if (on_cylinder && route.sweep == 0 && trust.rotation > 0) {
        route.sweep = blend->heading;
    }
    if (on_cylinder && trust.rotation == 0) {
        route.turn.heading = 0; // the pivot may be passing behind a camera, which is no turn
    }
    orb_pose arc = path_by_arc(&route, ends, t);
    // The pivot has come into sight since the arc set out the other way round. A mix of the two
    // rotations would have to flip somewhere.
    if (on_cylinder && fabsf(route.sweep - blend->heading) > ORB_PI) {
        trust.rotation = 0;
    }
    if (trust.position == 0 && ends->def.shape != ORB_BLEND_LINEAR) {
        route = (orb_tracked_blend){.turn.slerp = route.turn.slerp};
    }
    memcpy(blend->route, &route, sizeof route);

    const float arc_share = ends->def.shape == ORB_BLEND_LINEAR ? 1 : trust.position;
    const bool slerps = ends->def.rotation == ORB_ROTATION_SLERP;
    if (arc_share == 1 && (slerps || trust.rotation == 1)) {
        blend->tilt = vec3_zero();
        return arc;
    }
    const orb_vec3 pivot = ends->pivot.point;
    orb_level_turn turn = orb_level_turn_between(a.rotation, b.rotation, yaw_axis);
    turn.yaw = blend->heading;
    blend->tilt = turn.tilt = path_unwrap_tilt(turn.tilt, blend->tilt);
    const orb_pose picture = path_by_picture(a, b, pivot, turn, on_cylinder ? trust.framing : 0,
                                             trust.nearness, t, yaw_axis);
    if (slerps) {
        return (orb_pose){vec3_lerp(picture.position, arc.position, arc_share), arc.rotation};
    }
    arc.rotation = path_mix_rotations(picture.rotation, arc.rotation, trust.rotation, yaw_axis);
    return path_mix_poses(picture, arc, pivot, arc_share, yaw_axis);
}

// Facing the pivot from the first frame to the last would be a jump at each end, for cameras that
// do not. So it is eased in over the framing, and out again.
static orb_quat turn_toward_pivot(orb_running_blend *blend, orb_pose pose, orb_vec3 pivot, float u,
                                  float strength, const orb_axes *axes) {
    const orb_vec3 direction = vec3_sub(pivot, pose.position);
    if (vec3_is_zero(direction) || !vec3_is_finite(direction)) {
        return pose.rotation;
    }
    const orb_quat facing =
        orb_level_rotation(direction, quat_rotate(pose.rotation, axes_camera_right(axes)), axes);
    // The turn keeps its sign from step to step, so that it does not swap sides at half a turn.
    const orb_quat turn = quat_mul(facing, quat_inverse(pose.rotation));
    blend->facing = quat_dot(turn, blend->facing) < 0 ? quat_negate(turn) : turn;
    const orb_vec3 yaw_axis = axes_yaw_axis(axes);
    orb_level_turn level = orb_level_turn_between(pose.rotation, facing, yaw_axis);
    level.yaw = 2 * orb_atan2(vec3_dot(quat_vector(blend->facing), yaw_axis), blend->facing.w);
    const float share = strength * float_ramp(float_min(u, 1 - u), 0, 0.25F);
    return orb_level_turn_apply((orb_level_turn){level.yaw * share, vec3_scale(level.tilt, share)},
                                pose.rotation, yaw_axis);
}

void orb_path_view(orb_running_blend *blend, orb_view *from, orb_view *to, float u, float weight,
                   float dt, const orb_axes *axes, orb_view *view) {
    path_ends ends;
    orb_view moved[2];
    path_find_ends(&ends, moved, blend, from, to, weight, dt, axes);
    view->pose = path_pose(blend, &ends, weight);
    if (ends.pivot.valid && blend->rule.rotation == ORB_ROTATION_LOOK_AT_PIVOT) {
        view->pose.rotation =
            turn_toward_pivot(blend, view->pose, ends.pivot.point, u, ends.trust.depth, axes);
    }
    from->pivot = from->pivot.valid ? from->pivot : to->pivot;
    to->pivot = to->pivot.valid ? to->pivot : from->pivot;
    view->pivot =
        (orb_pivot){vec3_lerp(from->pivot.point, to->pivot.point, weight), to->pivot.valid};
    // Between two subjects the arc may swing far out. A lens that zoomed in to make up for that
    // would lose what both cameras show.
    const float framing = orb_trust_in_size(from, to, axes);
    const float distance =
        framing > 0 ? float_min(radius_of(view), float_lerp(radius_of(from), radius_of(to), weight))
                    : 0;
    view->lens = orb_lens_blend(from, to, distance, framing, weight);
}

void orb_path_rotate(orb_running_blend *blend, orb_quat turn) {
    blend->facing = quat_mul(quat_mul(turn, blend->facing), quat_inverse(turn));
    orb_tracked_blend route;
    memcpy(&route, blend->route, sizeof route);
    orb_tracked_blend_rotate(&route, turn);
    memcpy(blend->route, &route, sizeof route);
}

void orb_path_forget(orb_running_blend *blend) {
    memset(blend->route, 0, sizeof blend->route);
    blend->facing = quat_identity();
    blend->tilt = vec3_zero();
    blend->nearness = 0;
    blend->has_heading = false;
}
