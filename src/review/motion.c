// How the picture moves: jumps, whips, spins and roll.
//
// Speed is measured over "glances" of a thirtieth of a second, so that a higher frame rate gives
// the same findings.
#include "review/review.h"

float orb_review_roll(orb_quat rotation, orb_vec3 up, const orb_axes *axes) {
    const float across =
        fabsf(vec3_dot(orb_quat_rotate(rotation, orb_axes_camera_right(axes)), up));
    const float upright = vec3_dot(orb_quat_rotate(rotation, axes->camera_up), up);
    const float steepest = 0.5F; // the cosine of 60 degrees of pitch
    return across * across + upright * upright < steepest * steepest ? -1
                                                                     : orb_atan2(across, upright);
}

// ---- Blends ----

static void begin_watching_blend(orb_review *review, double start) {
    const orb_quat rotation = review->last.pose.rotation;
    const float roll = orb_review_roll(rotation, review->last_up, &review->def.axes);
    review->blend = (struct orb_review_blend){.start = start,
                                              .rotation = rotation,
                                              .roll = roll,
                                              .height = review->height,
                                              .running = true,
                                              .steep = roll < 0,
                                              .flat = true};
}

void orb_review_end_blend(orb_review *review) {
    struct orb_review_blend *blend = &review->blend;
    if (!blend->running) {
        return;
    }
    blend->running = false;
    const float needed =
        orb_quat_angle_between(blend->rotation, review->last.pose.rotation) + blend->cameras_turn;
    // In a blend between two orthographic cameras that face the same way, even a slight tilt is
    // obvious.
    const float flat_leeway = needed + 2 * blend->shake_angle + review->def.max_extra_turn / 360;
    const float leeway = review->def.max_extra_turn;
    if (blend->furthest > needed + (blend->flat ? float_min(flat_leeway, leeway) : leeway)) {
        orb_review_note(review, orb_cause_spin, blend->furthest, blend->start, 0);
    }
    struct orb_open_finding *roll = &review->open[ORB_FINDING_ROLL];
    if (blend->steep && roll->finding.start >= blend->start) {
        roll->open = false;
    }
}

// Turns are summed as rotation vectors, so that a shake or a curve's wobble cancels out.
static void watch_blend(orb_review *review, const orb_review_frame *frame, orb_vec3 turn,
                        float dt) {
    struct orb_review_blend *blend = &review->blend;
    if (frame->blending && !blend->running) {
        begin_watching_blend(review, review->time - (double)dt);
    }
    if (blend->running) {
        blend->turn = vec3_add(blend->turn, turn);
        blend->furthest = float_max(blend->furthest, orb_vec3_length(blend->turn));
        blend->cameras_turn += frame->cameras_turn;
        blend->shake_angle = float_max(blend->shake_angle, frame->shake_angle);
        blend->flat = blend->flat && frame->view.lens.projection == ORB_PROJECTION_ORTHOGRAPHIC;
    }
}

// When up changes, as on a planet, rotate the blend's totals with it, so that this does not count
// as the blend's own turn. Returns that rotation.
static orb_quat follow_up(orb_review *review, orb_vec3 up) {
    struct orb_review_blend *blend = &review->blend;
    const orb_quat swing = orb_quat_between(review->last_up, up, review->def.axes.right);
    if (blend->running) {
        blend->rotation = orb_quat_ensure_unit(orb_quat_mul(swing, blend->rotation));
        blend->turn = orb_quat_rotate(swing, blend->turn);
    }
    return swing;
}

static void judge_roll(orb_review *review, const orb_review_frame *frame, float dt) {
    struct orb_review_blend *blend = &review->blend;
    const float roll = orb_review_roll(frame->view.pose.rotation, frame->up, &review->def.axes);
    const float asked = float_max(frame->asked_roll, blend->running ? blend->roll : 0);
    blend->steep = blend->steep || roll < 0;
    // Seen at 60 degrees of pitch, a shake tips the horizon by twice its angle.
    if (roll > asked + 2 * frame->shake_angle + review->def.max_roll) {
        orb_review_note(review, orb_cause_roll, roll, review->time - (double)dt,
                        review->def.max_lost_time);
    }
}

// ---- Jumps and whips ----

// Returns whether the picture jumped. It notes a finding only if `is_new`.
static bool judge_jump(orb_review *review, const orb_review_frame *frame, orb_pace *pace,
                       const orb_view *before, double since, bool is_new) {
    const struct orb_review_glance *glance = &review->glance;
    const orb_stride stride = {
        before,
        &frame->view,
        &review->def.axes,
        (float)(review->time - since),
        glance->asked_turn + glance->earlier_asked_turn + 2 * frame->shake_angle,
        glance->asked_move + glance->earlier_asked_move + 2 * frame->shake_amplitude,
        .least_move = 0};
    const orb_jump jump = orb_pace_step(pace, &stride);
    if (is_new && jump.move > 0) {
        orb_review_note(review,
                        review->blend.running ? orb_cause_move_in_blend : orb_cause_sudden_move,
                        jump.move, since, 0);
    } else if (is_new && jump.turn > 0) {
        orb_review_note(review,
                        review->blend.running ? orb_cause_flip_in_blend : orb_cause_sudden_turn,
                        jump.turn, since, 0);
    } else if (is_new && jump.zoom > 0) {
        orb_review_note(review, orb_cause_sudden_zoom, jump.zoom, since, 0);
    }
    return jump_happened(jump);
}

static void end_glance(orb_review *review, const orb_review_frame *frame) {
    struct orb_review_glance *glance = &review->glance;
    const float span = (float)(review->time - glance->start);
    const bool jumped = judge_jump(review, frame, &review->glance_pace, &review->glanced,
                                   glance->start, !glance->jumped);
    // A turn there and back is a whip too, unless it is a shake.
    const float turn =
        frame->shake_angle > 0
            ? orb_quat_angle_between(review->glanced.pose.rotation, frame->view.pose.rotation)
            : glance->turned;
    const float asked = glance->asked_turn + glance->earlier_asked_turn + 2 * frame->shake_angle;
    if (!jumped && !glance->jumped && turn - asked > review->def.max_turn_rate * span) {
        orb_review_note(review, review->blend.running ? orb_cause_whip_in_blend : orb_cause_whip,
                        turn / span, glance->start, 0);
    }
    // Damping, or drawing between fixed steps, shows the player's input late. So input that has not
    // shown yet is carried over, and fades with a half-life of a quarter of a second.
    const float kept = orb_exp2(-4 * span);
    const float owed_turn = float_max(glance->asked_turn + glance->earlier_asked_turn - turn, 0);
    const float owed_move = float_max(glance->asked_move, glance->earlier_asked_move);
    review->glanced = frame->view;
    *glance =
        (struct orb_review_glance){.start = review->time,
                                   .earlier_asked_turn = float_min(owed_turn, 2 * ORB_PI) * kept,
                                   .earlier_asked_move = float_min(owed_move, FLT_MAX) * kept};
}

void orb_review_begin_motion(orb_review *review, const orb_review_frame *frame, bool carries_on) {
    review->last = review->glanced = frame->view;
    review->height = 0;
    review->last_up = frame->up;
    review->pace = review->glance_pace = (orb_pace){0};
    review->glance = (struct orb_review_glance){.start = review->time};
    const float roll_before = review->blend.roll;
    watch_blend(review, frame, vec3_zero(), 0);
    // A blend that continues across a teleport keeps the roll that it started with as its baseline.
    if (carries_on) {
        review->blend.roll = roll_before;
    }
    judge_roll(review, frame, 0);
}

bool orb_review_motion(orb_review *review, const orb_review_frame *frame, float dt) {
    struct orb_review_glance *glance = &review->glance;
    const orb_quat unturned =
        orb_quat_mul(follow_up(review, frame->up), review->last.pose.rotation);
    const orb_quat turn = orb_quat_mul(frame->view.pose.rotation, quat_inverse(unturned));
    watch_blend(review, frame, orb_quat_to_turn(turn), dt);
    judge_roll(review, frame, dt);
    glance->turned += orb_quat_angle_between(review->last.pose.rotation, frame->view.pose.rotation);
    glance->asked_turn += frame->asked_turn;
    glance->asked_move += frame->asked_move;
    const bool jumped =
        judge_jump(review, frame, &review->pace, &review->last, review->time - (double)dt, true);
    glance->jumped = glance->jumped || jumped;
    const double nearly = 0.99; // frame times are rounded
    if (review->time - glance->start >= nearly * (double)ORB_GLANCE) {
        end_glance(review, frame);
    }
    return jumped;
}
