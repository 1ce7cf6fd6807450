#include "shot/play/seam.h"

#include "math/vec3.h"
#include "review/review.h"

void orb_seam_add(orb_seam *seam, const orb_clip_frame *frame) {
    if (seam->frame_count < ORB_COUNT(seam->first)) {
        seam->first[seam->frame_count] = *frame;
    }
    seam->frame_count++;
    seam->last[0] = seam->last[1];
    seam->last[1] = *frame;
}

static float move_between(const orb_clip_frame *a, const orb_clip_frame *b) {
    return orb_vec3_distance(a->view.pose.position, b->view.pose.position);
}

static float turn_between(const orb_clip_frame *a, const orb_clip_frame *b) {
    return orb_quat_angle_between(b->view.pose.rotation, a->view.pose.rotation);
}

// A loop is seamless if the step from its last frame to its first is like the steps on either side.
// One that ends on another camera closes with a cut, and is not checked.
void orb_seam_review(const orb_seam *seam, const orb_clip *clip, orb_review *review) {
    const float likeness = 3, unseen = 0.005F; // of a radian, or of the way to the subject
    const orb_clip_frame *first = seam->first, *last = seam->last;
    if (!clip->loop || seam->frame_count < ORB_COUNT(seam->first) ||
        first->camera != last[1].camera) {
        return;
    }
    const orb_view *view = &first->view;
    const float size = view->pivot.valid ? orb_vec3_distance(view->pivot.point, view->pose.position)
                                         : (float)(1 / clip->metres_per_unit);
    const float move = move_between(first, last + 1), turn = turn_between(first, last + 1);
    if (move > likeness * float_max(move_between(first, first + 1), move_between(last, last + 1)) +
                   unseen * size) {
        orb_review_note(review, orb_cause_seam_move, move, last[1].time, 0);
    } else if (turn >
               likeness * float_max(turn_between(first, first + 1), turn_between(last, last + 1)) +
                   unseen) {
        orb_review_note(review, orb_cause_seam_turn, turn, last[1].time, 0);
    }
}
