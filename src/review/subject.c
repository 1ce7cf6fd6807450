// What one frame shows: whether the subject can be seen, and whether the camera is in the open.
#include "review/review.h"

// The angle by which a point is outside the picture along one of its axes. The edges have slopes of
// `shift` plus and minus `half`, and `ahead` is measured from where they meet.
static float beyond_edges(float aside, float ahead, float half, float shift) {
    if (fabsf(aside - shift * ahead) <= half * ahead) {
        return 0;
    }
    const float bearing = orb_atan2(aside, ahead);
    return float_max(bearing - orb_atan2(shift + half, 1), orb_atan2(shift - half, 1) - bearing);
}

float orb_review_outside(const orb_view *view, orb_vec3 point, const orb_axes *axes, float *depth) {
    const orb_lens *lens = &view->lens;
    const orb_vec3 local =
        orb_quat_rotate(quat_inverse(view->pose.rotation), vec3_sub(point, view->pose.position));
    const orb_lens_spread spread = orb_lens_get_spread(lens);
    *depth = vec3_dot(local, axes->camera_forward);
    const float slope = spread.slope > 0 ? spread.slope : 1;
    const float wide = slope * lens->aspect;
    const float ahead = (spread.slope * *depth + spread.base) / slope;
    return float_max(
        beyond_edges(vec3_dot(local, axes->camera_up), ahead, slope, slope * lens->shift.y),
        beyond_edges(vec3_dot(local, orb_axes_camera_right(axes)), ahead, wide,
                     wide * lens->shift.x));
}

// NaN or a negative result counts as no hit.
static float review_cast(const orb_caster *caster, orb_vec3 from, orb_vec3 to) {
    const float share = caster->cast(caster->context, from, to, 0);
    return share >= 0 ? share : 1;
}

static void judge_line_of_sight(orb_review *review, const orb_review_frame *frame,
                                const orb_caster *caster, float depth, double since) {
    const orb_view *view = &frame->view;
    const orb_vec3 subject = frame->subject.point;
    const orb_vec3 forward = orb_quat_rotate(view->pose.rotation, review->def.axes.camera_forward);
    const orb_vec3 eye = view->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC
                             ? vec3_add_scaled(subject, forward, -depth)
                             : view->pose.position;
    const float distance = orb_vec3_distance(eye, subject);
    const float gap = (1 - review_cast(caster, eye, subject)) * distance;
    // Ignore the floor that the subject stands on, and an obstacle that is its own body.
    const float touching = 0.02F;
    if (gap > frame->radius + touching * distance &&
        review_cast(caster, orb_vec3_lerp(subject, eye, touching), eye) > 0) {
        orb_review_note(review, orb_cause_hidden, gap, since,
                        review->def.max_hidden_time + frame->asked_hidden_time);
    }
}

// Returns whether the subject has left the part of the picture that is meant for it.
static bool judge_zone(orb_review *review, const orb_review_frame *frame, float shake,
                       double since) {
    orb_vec2 screen;
    if ((frame->zone.x == 0 && frame->zone.y == 0) ||
        orb_view_to_screen(&frame->view, frame->subject.point, &review->def.axes, &screen, NULL) !=
            ORB_OK) {
        return false;
    }
    const float leeway = 0.1F;
    const float beyond = float_max(fabsf(screen.x - frame->screen.x) - frame->zone.x,
                                   fabsf(screen.y - frame->screen.y) - frame->zone.y);
    if (beyond <= leeway + shake) {
        return false;
    }
    orb_review_note(review, orb_cause_strayed, beyond, since, review->def.max_lost_time);
    return true;
}

static void judge_size(orb_review *review, const orb_review_frame *frame, double since) {
    const float least_share = 0.6F; // a curve that overshoots stays above this
    const float patience = review->def.max_lost_time;
    const float size = 2 * frame->radius / review->height;
    const float share = float_max(frame->cameras_height, review->blend.height) / review->height;
    if (frame->radius > 0 && size < frame->least_size) {
        orb_review_note(review, orb_cause_tiny, size, since, patience);
    } else if (frame->blending && frame->cameras_height > 0 && share < least_share) {
        orb_review_note(review, orb_cause_shrunk, share, since, patience);
    }
}

// The angle by which shake can move a point at that depth.
static float shake_seen_at(const orb_review_frame *frame, float depth) {
    return frame->shake_angle + (depth > 0 ? frame->shake_amplitude / depth : 0);
}

// `caster` is null to skip the check of the line of sight.
static void judge_subject(orb_review *review, const orb_review_frame *frame,
                          const orb_caster *caster, double since) {
    const orb_lens *lens = &frame->view.lens;
    const float patience = review->def.max_lost_time;
    float depth;
    const float outside =
        orb_review_outside(&frame->view, frame->subject.point, &review->def.axes, &depth);
    const float shake = shake_seen_at(frame, depth);
    if (outside > shake) {
        orb_review_note(review, frame->blending ? orb_cause_lost_in_blend : orb_cause_lost, outside,
                        since, patience);
        return;
    }
    // Cap the radius, since a camera may rightly stand inside large bounds, such as a group's.
    const float front = depth - float_min(frame->radius, lens->near_clip);
    if (front < lens->near_clip) {
        orb_review_note(review, orb_cause_too_near, front, since, patience);
        return;
    }
    if (depth + frame->radius > lens->far_clip) {
        orb_review_note(review, orb_cause_too_far, depth + frame->radius, since, patience);
    }
    review->height = 2 * orb_lens_half_height(lens, depth);
    // Near the picture's edge a turn moves the subject up to twice as far as at its centre.
    if (!judge_zone(review, frame, 4 * shake * depth / review->height, since)) {
        judge_size(review, frame, since);
    }
    if (caster) {
        judge_line_of_sight(review, frame, caster, depth, since);
    }
}

static void judge_other_subject(orb_review *review, const orb_review_frame *frame, double since) {
    float depth;
    const float outside =
        orb_review_outside(&frame->view, frame->other_subject.point, &review->def.axes, &depth);
    if (outside > shake_seen_at(frame, depth)) {
        orb_review_note(review, orb_cause_other_lost, outside, since, review->def.max_lost_time);
    } else if (depth < frame->view.lens.near_clip &&
               frame->view.lens.projection == ORB_PROJECTION_ORTHOGRAPHIC) {
        orb_review_note(review, orb_cause_too_near, depth, since, review->def.max_lost_time);
    }
}

// Casts from the eye to a corner of the near plane, and around its four edges. The path is a loop,
// so it hits the front of any wall that it crosses, even if the caster ignores back faces.
static bool is_near_plane_cut(const orb_view *view, const orb_axes *axes,
                              const orb_caster *caster) {
    static const orb_vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    orb_vec3 from = view->pose.position;
    for (size_t i = 0; i < ORB_COUNT(corners); ++i) {
        const orb_vec3 to = orb_view_from_screen(view, corners[i], view->lens.near_clip, axes);
        if (vec3_is_finite(vec3_sub(to, from)) && !vec3_equal(from, to) &&
            review_cast(caster, from, to) < 1) {
            return true;
        }
        from = to;
    }
    return false;
}

// Collision makes room for the near plane only with a sphere, and only for a perspective lens.
static orb_cause near_plane_cause(const orb_lens *lens, const orb_caster *caster) {
    if (lens->projection == ORB_PROJECTION_ORTHOGRAPHIC) {
        return orb_cause_near_plane_flat;
    }
    return caster->rays_only ? orb_cause_near_plane_by_rays : orb_cause_near_plane;
}

void orb_review_scene(orb_review *review, const orb_review_frame *frame, const orb_caster *caster,
                      float dt, bool came_straight) {
    const double since = review->time - (double)dt;
    const orb_pose pose = frame->view.pose;
    caster = caster && caster->cast ? caster : NULL;
    if (caster) {
        const orb_vec3 forward = orb_quat_rotate(pose.rotation, review->def.axes.camera_forward);
        const orb_vec3 ahead = vec3_add_scaled(pose.position, forward, frame->view.lens.near_clip);
        const orb_vec3 last = review->last.pose.position;
        const bool is_inside = review_cast(caster, pose.position, ahead) == 0;
        // A thin wall may lie wholly between two frames.
        if (is_inside || (came_straight && !vec3_equal(last, pose.position) &&
                          review_cast(caster, last, pose.position) < 1)) {
            orb_review_note(review, orb_cause_inside, 0, since, 0);
        } else if (is_near_plane_cut(&frame->view, &review->def.axes, caster)) {
            orb_review_note(review, near_plane_cause(&frame->view.lens, caster), 0, since, 0);
        }
        caster = is_inside ? NULL : caster;
    }
    review->height = 0;
    if (frame->subject.valid) {
        judge_subject(review, frame, caster, since);
    }
    if (frame->other_subject.valid) {
        judge_other_subject(review, frame, since);
    }
}
