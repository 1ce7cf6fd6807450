// A review's settings, and its step.
#include "review/review.h"

#include "reflect/points.h"

orb_review_def orb_review_defaults(void) {
    return (orb_review_def){.max_turn_rate = orb_radians(720),
                            .max_extra_turn = orb_radians(90),
                            .max_roll = orb_radians(5),
                            .max_lost_time = 0.1F,
                            .max_hidden_time = 0.3F,
                            .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(review, orb_review_def)

const orb_table *orb_review_table(void) {
    enum { limit = ORB_FLAG_NOT_NEGATIVE | ORB_FLAG_LIMIT };
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_review_def, max_turn_rate, FLOAT), ORB_FIXED(ANGLE_PER_SECOND, limit),
         .help = "A faster turn is reported as a whip."},
        {ORB_MEMBER(orb_review_def, max_extra_turn, FLOAT), ORB_FIXED(ANGLE, limit),
         .help = "A blend that turns this much further than it needs to is reported as a spin."},
        {ORB_MEMBER(orb_review_def, max_roll, FLOAT), ORB_FIXED(ANGLE, limit),
         .help = "How far the horizon may tip, beyond what is asked for."},
        {ORB_MEMBER(orb_review_def, max_lost_time, FLOAT), ORB_FIXED(SECONDS, limit),
         .help = "How long the subject may be off screen or clipped, or the horizon tilted."},
        {ORB_MEMBER(orb_review_def, max_hidden_time, FLOAT), ORB_FIXED(SECONDS, limit),
         .help = "How long the subject may be hidden."},
        {ORB_AXES_ROW(orb_review_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("review", orb_review_def, fields),
                                    .defaults = write_review_defaults};
    return &table;
}

static void write_review_frame_defaults(void *frame) {
    *(orb_review_frame *)frame = (orb_review_frame){.view = orb_view_defaults()};
}

const orb_table *orb_review_frame_table(void) {
    enum { amount = ORB_FLAG_NOT_NEGATIVE };
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_review_frame, view, STRUCT), .table = orb_view_table},
        {ORB_MEMBER(orb_review_frame, camera, INT)},
        {ORB_MEMBER(orb_review_frame, events, UINT)},
        {ORB_MEMBER(orb_review_frame, blending, BOOL)},
        {ORB_MEMBER(orb_review_frame, subject, STRUCT), .table = orb_pivot_table},
        {ORB_MEMBER(orb_review_frame, radius, FLOAT), ORB_FIXED(LENGTH, amount)},
        {ORB_MEMBER(orb_review_frame, least_size, FLOAT), ORB_FIXED(NONE, amount)},
        {ORB_MEMBER(orb_review_frame, screen, VEC2), ORB_FIXED(SCREEN, 0)},
        {ORB_MEMBER(orb_review_frame, zone, VEC2), ORB_FIXED(SCREEN, amount)},
        {ORB_MEMBER(orb_review_frame, cameras_height, FLOAT), ORB_FIXED(LENGTH, amount)},
        {ORB_MEMBER(orb_review_frame, asked_turn, FLOAT), ORB_FIXED(ANGLE, amount)},
        {ORB_MEMBER(orb_review_frame, asked_move, FLOAT), ORB_FIXED(LENGTH, amount)},
        {ORB_MEMBER(orb_review_frame, asked_roll, FLOAT), ORB_FIXED(ANGLE, amount)},
        {ORB_MEMBER(orb_review_frame, asked_hidden_time, FLOAT), ORB_FIXED(SECONDS, amount)},
        {ORB_MEMBER(orb_review_frame, shake_angle, FLOAT), ORB_FIXED(ANGLE, amount)},
        {ORB_MEMBER(orb_review_frame, shake_amplitude, FLOAT), ORB_FIXED(LENGTH, amount)},
        {ORB_MEMBER(orb_review_frame, cameras_turn, FLOAT), ORB_FIXED(ANGLE, amount)},
        {ORB_MEMBER(orb_review_frame, up, VEC3)},
        {ORB_MEMBER(orb_review_frame, other_subject, STRUCT), .table = orb_pivot_table},
        {ORB_MEMBER(orb_review_frame, beyond_room, FLOAT), ORB_FIXED(LENGTH, amount)},
    };
    static const orb_table table = {ORB_TABLE("review frame", orb_review_frame, fields),
                                    .defaults = write_review_frame_defaults};
    return &table;
}

orb_status orb_review_init(orb_review *review, const orb_review_def *def) {
    const orb_status status = orb_table_check(orb_review_table(), def, NULL);
    if (status == ORB_OK) {
        *review = (orb_review){.def = *def};
    }
    return status;
}

void orb_review_look(orb_review *review, const orb_review_frame *frame, orb_node node,
                     const orb_caster *caster, float dt) {
    const bool is_cut = !review->started || (frame->events & ORB_EVENT_CUT);
    const bool was_blending = review->blend.running;
    if (is_cut || frame->camera != review->camera || (frame->events & ORB_EVENT_BLEND_BEGAN)) {
        orb_review_end_blend(review);
    }
    review->time += (double)dt;
    review->camera = frame->camera;
    review->node = node;
    review->started = true;
    if (is_cut) {
        orb_review_begin_motion(review, frame, was_blending && frame->blending);
        orb_review_scene(review, frame, caster, 0, false);
    } else {
        // Over a longer step, the camera may not have moved in a straight line, so do not cast
        // along one.
        const float longest_straight = 0.05F;
        const bool jumped =
            orb_review_motion(review, frame, dt) || (frame->events & ORB_EVENT_JUMP);
        orb_review_scene(review, frame, caster, dt, !jumped && dt <= longest_straight);
    }
    // Less than a pixel or so is rounding.
    const float depth = frame->view.pivot.valid
                            ? orb_vec3_distance(frame->view.pose.position, frame->view.pivot.point)
                            : 0;
    if (frame->beyond_room > 2e-3F * orb_lens_half_height(&frame->view.lens, depth)) {
        orb_review_note(review, orb_cause_beyond_room, frame->beyond_room,
                        review->time - (is_cut ? 0 : (double)dt), review->def.max_lost_time);
    }
    review->last = frame->view;
    review->last_up = frame->up;
    if (!frame->blending) {
        orb_review_end_blend(review);
    }
    orb_review_close(review, false);
}

orb_status orb_review_step(orb_review *review, const orb_review_frame *frame,
                           const orb_caster *caster, float dt) {
    orb_status status = check_dt(dt);
    status = status == ORB_OK ? orb_table_check(orb_review_frame_table(), frame, NULL) : status;
    if (status == ORB_OK) {
        orb_review_frame unit = *frame;
        unit.view.pose.rotation = orb_quat_ensure_unit(frame->view.pose.rotation);
        unit.up = vec3_is_zero(frame->up) ? review->def.axes.up : orb_vec3_normalize(frame->up);
        orb_review_look(review, &unit, (orb_node){0}, caster, dt);
    }
    return status;
}

orb_status orb_review_shift(orb_review *review, orb_vec3 by) {
    const orb_table *table = orb_view_table();
    if (!orb_points_can_shift(table, &review->last, orb_points_all, by) ||
        !orb_points_can_shift(table, &review->glanced, orb_points_all, by)) {
        return ORB_ERROR_NOT_FINITE;
    }
    orb_points_shift(table, &review->last, orb_points_all, by);
    orb_points_shift(table, &review->glanced, orb_points_all, by);
    for (size_t i = 0; i < ORB_COUNT(review->cameras); ++i) {
        review->cameras[i].subject = vec3_add(review->cameras[i].subject, by);
    }
    return ORB_OK;
}

void orb_review_finish(orb_review *review) {
    orb_review_end_blend(review);
    // A review of a single frame has no duration, but its faults should still be reported.
    for (size_t kind = 0; review->time == 0 && kind < ORB_COUNT(review->open); ++kind) {
        review->open[kind].lasted = true;
    }
    orb_review_close(review, true);
    review->started = false;
}
