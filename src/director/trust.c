// Each reason to doubt an arc is a number from 0 to 1, so a blend passes smoothly from one kind of
// path to the other as the cameras move.
#include "director/trust.h"

#include "blend/route.h"
#include "view/lens.h"

// How one camera stands to the pivot.
typedef struct trust_sighting {
    float distance, radius; // from the pivot, and from the axis
    float off_centre;       // the pivot's angle from the line of sight, if it is wide
    float off_axis;         // 1 up to 75 degrees of elevation, and 0 from 85
    float aside;            // likewise, the angle from its heading to the axis
    bool is_square;         // it is level and faces the pivot, but for rounding
} trust_sighting;

// 0 for an angle under 14 degrees, which is usual, and which casts no doubt on an arc.
static float trust_wide_angle(orb_vec3 a, orb_vec3 b) {
    const double along = vec3_dot_double(a, b);
    const double squared_cosine = 0.942;
    const bool is_narrow =
        along > 0 && along * along > squared_cosine * vec3_dot_double(a, a) * vec3_dot_double(b, b);
    return is_narrow ? 0 : vec3_angle(a, b);
}

static trust_sighting trust_sight(orb_pose pose, orb_vec3 pivot, const orb_axes *axes) {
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
        return (trust_sighting){distance, radius, .off_axis = 1, .is_square = true};
    }
    // A camera that looks steeply down heads toward the top of its picture.
    const float rise = vec3_dot(forward, axes->up);
    const orb_vec3 heading =
        vec3_add_scaled(forward, top, -rise * float_ramp(fabsf(rise), 0.9F, 1));
    return (trust_sighting){distance,
                            radius,
                            distance > 0 ? trust_wide_angle(forward, toward) : ORB_PI,
                            float_ramp(radius, 0.087F * distance, 0.259F * distance),
                            trust_wide_angle(vec3_reject(heading, axes->up), level),
                            false};
}

// Much of the path's shape depends on this. A camera that leaves a wall may double its distance in
// a frame, so it rises only slowly.
static float trust_nearness(orb_running_blend *blend, float a, float b, float dt) {
    const float most_rise_of_root = 0.6F; // in a second
    const float last = blend->nearness;
    const float rise = float_min(most_rise_of_root * dt, 1);
    const float most = last > 0 ? last + rise * (2 * sqrtf(last) + rise) : 1;
    const float nearness = float_min(share_of_larger(a, b), most);
    blend->nearness = nearness > 0 ? nearness : FLT_MIN;
    return nearness;
}

// 1 while its pivot is in the picture or just outside it.
static float trust_shows_pivot(const orb_view *view, const orb_axes *axes) {
    orb_vec2 screen;
    return orb_view_to_screen(view, view->pivot.point, axes, &screen, NULL) == ORB_OK
               ? float_ramp(float_max(fabsf(screen.x), fabsf(screen.y)), 2.5F, 1.25F)
               : 0;
}

// 0 if a camera is all but on the pivot: that is close to its near plane, and the other camera is
// far further off. `a` and `b` are their distances.
static float trust_both_apart(const orb_view *from, const orb_view *to, float a, float b,
                              float nearness) {
    const float near_planes = float_min(a / from->lens.near_clip, b / to->lens.near_clip);
    return float_max(float_ramp(near_planes, 1.5F, 4), float_ramp(nearness, 0.1F, 0.2F));
}

// The point between two subjects may pass right by a camera, to which it is nothing.
static float trust_clear_of(const orb_view *view, orb_vec3 pivot, trust_sighting sighting) {
    const float from_own = view->pivot.valid ? vec3_distance(view->pivot.point, pivot) : 0;
    return from_own > 0 ? float_ramp(sighting.distance / from_own, 0.25F, 1) : 1;
}

static float trust_off_centre(orb_pose pose, orb_vec3 pivot, const orb_axes *axes) {
    const orb_vec3 toward = vec3_sub(pivot, pose.position);
    return vec3_is_zero(toward)
               ? ORB_PI
               : vec3_angle(quat_rotate(pose.rotation, axes->camera_forward), toward);
}

// In a flat picture the direction of the pivot means little, unless the cameras turn by more.
static float trust_depth(const orb_view *from, const orb_view *to, orb_vec3 pivot,
                         const orb_axes *axes) {
    const float flat = float_max(orb_lens_flatness(&from->lens), orb_lens_flatness(&to->lens));
    if (flat == 0) {
        return 1;
    }
    const float off_centre = float_max(trust_off_centre(from->pose, pivot, axes),
                                       trust_off_centre(to->pose, pivot, axes));
    const float rounding = 1e-4F;
    const float turns = float_ramp(orb_quat_angle_between(from->pose.rotation, to->pose.rotation),
                                   1.5F * off_centre, 3 * off_centre + rounding);
    return 1 - flat * (1 - turns);
}

orb_trust orb_trust_in_arc(orb_running_blend *blend, const orb_view *from, const orb_view *to,
                           orb_vec3 pivot, float dt, const orb_axes *axes) {
    const trust_sighting a = trust_sight(from->pose, pivot, axes);
    const trust_sighting b = trust_sight(to->pose, pivot, axes);
    const float seen = float_ramp(a.off_centre, ORB_PI / 2, ORB_PI / 3) *
                       float_ramp(b.off_centre, ORB_PI / 2, ORB_PI / 3);
    const float nearness = trust_nearness(blend, a.distance, b.distance, dt);
    const float apart = trust_both_apart(from, to, a.distance, b.distance, nearness) *
                        trust_clear_of(from, pivot, a) * trust_clear_of(to, pivot, b);
    const float depth = trust_depth(from, to, pivot, axes);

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
    return (orb_trust){nearness,
                       seen * apart,
                       seen * faced * depth,
                       float_lerp(around, faced, seen) * depth,
                       depth,
                       a.is_square && b.is_square};
}

float orb_trust_in_size(const orb_view *from, const orb_view *to, const orb_axes *axes) {
    // Between equal fields of view there is nothing to do for it.
    const bool has_one_fov = from->lens.fov == to->lens.fov &&
                             orb_lens_flatness(&from->lens) == 0 &&
                             orb_lens_flatness(&to->lens) == 0;
    if (!to->pivot.valid || has_one_fov) {
        return 0;
    }
    const float a = radius_of(from);
    const float b = radius_of(to);
    return trust_shows_pivot(from, axes) * trust_shows_pivot(to, axes) *
           trust_both_apart(from, to, a, b, share_of_larger(a, b));
}
