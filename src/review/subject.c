// What one frame shows: whether the subject can be seen, and whether the camera is in the open.
#include "review/review.h"

float orb_review_outside(const orb_view *view, orb_vec3 point, const orb_axes *axes, float *depth) {
    const orb_vec3 local =
        quat_rotate(quat_inverse(view->pose.rotation), vec3_sub(point, view->pose.position));
    const orb_lens_spread spread = orb_lens_get_spread(&view->lens);
    const float across = fabsf(vec3_dot(local, axes_camera_right(axes)));
    const float above = fabsf(vec3_dot(local, axes->camera_up));
    *depth = vec3_dot(local, axes->camera_forward);
    const float half_height = spread.slope * *depth + spread.base;
    if (above <= half_height && across <= half_height * view->lens.aspect) {
        return 0;
    }
    // Measured from where the picture's edges meet.
    const float slope = spread.slope > 0 ? spread.slope : 1;
    const float ahead = half_height / slope;
    return float_max(orb_atan2(above, ahead) - orb_atan2(slope, 1),
                     orb_atan2(across, ahead) - orb_atan2(slope * view->lens.aspect, 1));
}

// A caster that has no answer has found nothing.
static float review_cast(const orb_caster *caster, orb_vec3 from, orb_vec3 to) {
    const float share = caster->cast(caster->context, from, to, 0);
    return share >= 0 ? share : 1;
}

static void judge_line_of_sight(orb_review *review, const orb_review_frame *frame,
                                const orb_caster *caster, float depth, double since) {
    const orb_view *view = &frame->view;
    const orb_vec3 subject = frame->subject.point;
    const orb_vec3 forward = quat_rotate(view->pose.rotation, review->def.axes.camera_forward);
    const orb_vec3 eye = view->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC
                             ? vec3_add_scaled(subject, forward, -depth)
                             : view->pose.position;
    const float distance = vec3_distance(eye, subject);
    const float gap = (1 - review_cast(caster, eye, subject)) * distance;
    // The floor that it stands on does not hide it, nor does an obstacle that is its own body.
    const float touching = 0.02F;
    if (gap > frame->radius + touching * distance &&
        review_cast(caster, vec3_lerp(subject, eye, touching), eye) > 0) {
        orb_review_note(review, orb_cause_hidden, gap, since,
                        review->def.max_hidden_time + frame->asked_hidden_time);
    }
}

// `caster` is null where the line of sight is not in question.
static void judge_subject(orb_review *review, const orb_review_frame *frame,
                          const orb_caster *caster, double since) {
    const orb_lens *lens = &frame->view.lens;
    const float patience = review->def.max_lost_time;
    float depth;
    const float outside =
        orb_review_outside(&frame->view, frame->subject.point, &review->def.axes, &depth);
    if (outside > frame->shake_angle) {
        orb_review_note(review, frame->blending ? orb_cause_lost_in_blend : orb_cause_lost, outside,
                        since, patience);
        return;
    }
    // A camera may stand within large bounds, such as a group's.
    const float front = depth - float_min(frame->radius, lens->near_clip);
    if (front < lens->near_clip) {
        orb_review_note(review, orb_cause_too_near, front, since, patience);
        return;
    }
    if (depth + frame->radius > lens->far_clip) {
        orb_review_note(review, orb_cause_too_far, depth + frame->radius, since, patience);
    }
    const float size = frame->radius / orb_lens_half_height(lens, depth);
    if (frame->radius > 0 && size < frame->least_size) {
        orb_review_note(review, orb_cause_tiny, size, since, patience);
    }
    if (caster) {
        judge_line_of_sight(review, frame, caster, depth, since);
    }
}

void orb_review_scene(orb_review *review, const orb_review_frame *frame, const orb_caster *caster,
                      float dt, bool came_straight) {
    const double since = review->time - (double)dt;
    const orb_pose pose = frame->view.pose;
    caster = caster && caster->cast ? caster : NULL;
    if (caster) {
        const orb_vec3 forward = quat_rotate(pose.rotation, review->def.axes.camera_forward);
        const orb_vec3 ahead = vec3_add_scaled(pose.position, forward, frame->view.lens.near_clip);
        const orb_vec3 last = review->last.pose.position;
        const bool is_inside = review_cast(caster, pose.position, ahead) == 0;
        // A thin wall may lie wholly between two frames.
        if (is_inside || (came_straight && !vec3_equal(last, pose.position) &&
                          review_cast(caster, last, pose.position) < 1)) {
            orb_review_note(review, orb_cause_inside, 0, since, 0);
        }
        caster = is_inside ? NULL : caster;
    }
    if (frame->subject.valid) {
        judge_subject(review, frame, caster, since);
    }
}
