// The view between two cameras.
//
// An arc about the pivot is the right path while the pivot is well ahead of both cameras and
// neither is near the axis. Elsewhere the picture decides: heading and pitch turn the short way,
// the pivot goes straight from its place before one camera to its place before the other, and the
// position follows from those two. Each reason to doubt the arc is a number from 0 to 1, so the
// path passes smoothly from one to the other as the cameras move.
#include "director/director.h"

#include "blend/route.h"
#include "view/lens.h"

#include <string.h>

_Static_assert(sizeof(orb_tracked_blend) <= sizeof(((orb_running_blend *)0)->route),
               "a running blend must have room for its route");

static orb_pose pose_with_pivot_at(orb_vec3 place, orb_quat rotation, orb_vec3 pivot) {
    return (orb_pose){vec3_sub(pivot, quat_rotate(rotation, place)), rotation};
}

// ---- How far to trust the arc ----

// How one camera stands to the pivot.
typedef struct path_sighting {
    float distance, radius; // from the pivot, and from the axis
    float off_centre;       // the pivot's angle from the line of sight, if it is wide
    float off_axis;         // 1 up to 75 degrees of elevation, and 0 from 85
    float aside;            // likewise, the angle from its heading to the axis
    bool is_square;         // it is level and faces the pivot, but for rounding
} path_sighting;

// 0 for an angle under 14 degrees, which is usual, and which casts no doubt on an arc.
static float path_wide_angle(orb_vec3 a, orb_vec3 b) {
    const double along = vec3_dot_double(a, b);
    const double squared_cosine = 0.942;
    const bool is_narrow =
        along > 0 && along * along > squared_cosine * vec3_dot_double(a, a) * vec3_dot_double(b, b);
    return is_narrow ? 0 : vec3_angle(a, b);
}

static path_sighting path_sight(orb_pose pose, orb_vec3 pivot, const orb_axes *axes) {
    const orb_vec3 toward = vec3_sub(pivot, pose.position);
    const orb_vec3 level = vec3_reject(toward, axes->up);
    const orb_vec3 forward = quat_rotate(pose.rotation, axes->camera_forward);
    const orb_vec3 top = quat_rotate(pose.rotation, axes->camera_up);
    const float distance = vec3_length(toward);
    const float radius = vec3_length(level);
    const float rounding = 1e-6F;
    if (radius > distance / 2 && vec3_dot(top, axes->up) > 0 &&
        fabsf(vec3_dot(vec3_cross(forward, top), axes->up)) < rounding &&
        vec3_largest_magnitude(vec3_add_scaled(toward, forward, -distance)) < rounding * distance) {
        return (path_sighting){distance, radius, .off_axis = 1, .is_square = true};
    }
    // A camera that looks steeply down heads toward the top of its picture.
    const float rise = vec3_dot(forward, axes->up);
    const orb_vec3 heading =
        vec3_add_scaled(forward, top, -rise * float_ramp(fabsf(rise), 0.9F, 1));
    return (path_sighting){distance,
                           radius,
                           distance > 0 ? path_wide_angle(forward, toward) : ORB_PI,
                           float_ramp(radius, 0.087F * distance, 0.259F * distance),
                           path_wide_angle(vec3_reject(heading, axes->up), level),
                           false};
}

// The nearer camera's distance as a share of the other's, which much of the path's shape depends
// on. A camera that leaves a wall may double its distance in a frame, so the share rises only
// slowly.
static float path_nearness(orb_running_blend *blend, float a, float b, float dt) {
    const float most_rise_of_root = 0.6F; // in a second
    const float last = blend->nearness;
    const float rise = float_min(most_rise_of_root * dt, 1);
    const float most = last > 0 ? last + rise * (2 * sqrtf(last) + rise) : 1;
    const float nearness = float_min(share_of_larger(a, b), most);
    blend->nearness = nearness > 0 ? nearness : FLT_MIN;
    return nearness;
}

typedef struct path_trust {
    float nearness; // as above
    float framing;  // that both cameras show the pivot, from some way off
    float rotation; // in the arc's way of keeping it framed
    float position; // in the arc itself
    float depth;    // that the picture has any: 0 for flat cameras that face the same way
    bool both_square;
} path_trust;

// 1 while its pivot is in the picture or just outside it.
static float path_shows_pivot(const orb_view *view, const orb_axes *axes) {
    orb_vec2 screen;
    return orb_view_to_screen(view, view->pivot.point, axes, &screen, NULL) == ORB_OK
               ? float_ramp(float_max(fabsf(screen.x), fabsf(screen.y)), 2.5F, 1.25F)
               : 0;
}

// 0 if a camera is all but on the pivot: that is close to its near plane, and the other camera is
// far further off. `a` and `b` are their distances.
static float path_both_apart(const orb_view *from, const orb_view *to, float a, float b,
                             float nearness) {
    const float near_planes = float_min(a / from->lens.near_clip, b / to->lens.near_clip);
    return float_max(float_ramp(near_planes, 1.5F, 4), float_ramp(nearness, 0.1F, 0.2F));
}

// The point between two subjects may pass right by a camera, to which it is nothing.
static float path_clear_of(const orb_view *view, orb_vec3 pivot, path_sighting sighting) {
    const float from_own = view->pivot.valid ? vec3_distance(view->pivot.point, pivot) : 0;
    return from_own > 0 ? float_ramp(sighting.distance / from_own, 0.25F, 1) : 1;
}

static float path_off_centre(orb_pose pose, orb_vec3 pivot, const orb_axes *axes) {
    const orb_vec3 toward = vec3_sub(pivot, pose.position);
    return vec3_is_zero(toward)
               ? ORB_PI
               : vec3_angle(quat_rotate(pose.rotation, axes->camera_forward), toward);
}

// In a flat picture the direction of the pivot means little, unless the cameras turn by more.
static float path_depth(const orb_view *from, const orb_view *to, orb_vec3 pivot,
                        const orb_axes *axes) {
    const float flat = float_max(orb_lens_flatness(&from->lens), orb_lens_flatness(&to->lens));
    if (flat == 0) {
        return 1;
    }
    const float off_centre =
        float_max(path_off_centre(from->pose, pivot, axes), path_off_centre(to->pose, pivot, axes));
    const float rounding = 1e-4F;
    const float turns = float_ramp(orb_quat_angle_between(from->pose.rotation, to->pose.rotation),
                                   1.5F * off_centre, 3 * off_centre + rounding);
    return 1 - flat * (1 - turns);
}

static path_trust path_trust_of(orb_running_blend *blend, const orb_view *from, const orb_view *to,
                                orb_vec3 pivot, float dt, const orb_axes *axes) {
    const path_sighting a = path_sight(from->pose, pivot, axes);
    const path_sighting b = path_sight(to->pose, pivot, axes);
    const float seen = float_ramp(a.off_centre, ORB_PI / 2, ORB_PI / 3) *
                       float_ramp(b.off_centre, ORB_PI / 2, ORB_PI / 3);
    const float nearness = path_nearness(blend, a.distance, b.distance, dt);
    const float apart = path_both_apart(from, to, a.distance, b.distance, nearness) *
                        path_clear_of(from, pivot, a) * path_clear_of(to, pivot, b);
    const float depth = path_depth(from, to, pivot, axes);

    const bool has_axis = blend->rule.shape == ORB_BLEND_CYLINDRICAL;
    const float off_axis = has_axis ? a.off_axis * b.off_axis : 1;
    const float aside = float_max(a.aside, b.aside);
    const float ahead = float_ramp(aside, orb_radians(75), ORB_PI / 4);
    // Between a far camera and a near one that head past the pivot, the arc swings wide while it is
    // still far out.
    const float direct = float_max(float_ramp(aside, orb_radians(40), orb_radians(15)),
                                   float_ramp(nearness, 0.1F, 0.3F));
    const float faced = apart * (has_axis ? off_axis * ahead * direct : 1);
    // Cameras that look elsewhere still go round the pivot, unless one of them is well inside the
    // other's circle, as a driver's eye is.
    const float around = off_axis * float_ramp(share_of_larger(a.radius, b.radius), 0.3F, 0.5F);
    return (path_trust){nearness,
                        seen * apart,
                        seen * faced * depth,
                        float_lerp(around, faced, seen) * depth,
                        depth,
                        a.is_square && b.is_square};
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
    path_trust trust;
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
    const path_trust trust = pivot.valid ? path_trust_of(blend, from, to, pivot.point, dt, axes)
                                         : (path_trust){.depth = 1};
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
    path_trust trust = ends->trust;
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

// How far the lens should keep the subject's size. That is each camera's own subject, whatever the
// path goes around. Between equal fields of view there is nothing to do for it.
static float path_lens_framing(const orb_view *from, const orb_view *to, const orb_axes *axes) {
    const bool has_one_fov = from->lens.fov == to->lens.fov &&
                             orb_lens_flatness(&from->lens) == 0 &&
                             orb_lens_flatness(&to->lens) == 0;
    return to->pivot.valid && !has_one_fov
               ? path_shows_pivot(from, axes) * path_shows_pivot(to, axes) *
                     path_both_apart(from, to, radius_of(from), radius_of(to),
                                     share_of_larger(radius_of(from), radius_of(to)))
               : 0;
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
    view->lens =
        orb_lens_blend(from, to, radius_of(view), path_lens_framing(from, to, axes), weight);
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
