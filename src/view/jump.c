#include "view/jump.h"

#include "view/lens.h"

// The largest unexpected change within ORB_GLANCE that is not a jump. Each is well above an
// ordinary shake, and above a stick that is pushed all the way at once.
static const float most_sudden_move = 0.2F; // of the picture's scale
static const float most_sudden_turn = 20 * ORB_PI / 180;
static const float most_sudden_zoom = 0.3F; // of its size
// The limits are far tighter when collision has just pushed the camera in, or after a teleport.
static const float least_turn_of_a_push = 0.5F * ORB_PI / 180;
static const float least_move_of_a_teleport = 0.02F; // of the scale
// A camera may start moving with its subject at any plausible speed. Beyond this many times the
// picture's scale, it is a jump even so.
static const float most_carried_move = 4;
// A perspective picture's scale is at least this many times its near plane's distance.
static const float least_near_planes = 20;

const orb_table *orb_pace_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_pace, velocity, VEC3)},
        {ORB_MEMBER(orb_pace, swing_speed, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_pace, turn_rate, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_pace, zoom_rate, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_pace, known, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("pace", orb_pace, fields)};
    return &table;
}

// The length that moves are measured against: the distance to the pivot, or an orthographic height.
// With no pivot ahead, as in first person, the near plane is the only clue to the scene's unit.
static float picture_scale(const orb_view *view, const orb_axes *axes) {
    if (view->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC) {
        return view->lens.ortho_height;
    }
    const float near_clip = view->lens.near_clip;
    const orb_vec3 to_pivot =
        view->pivot.valid ? vec3_sub(view->pivot.point, view->pose.position) : vec3_zero();
    const orb_vec3 forward = orb_quat_rotate(view->pose.rotation, axes->camera_forward);
    const bool is_ahead = vec3_dot(to_pivot, forward) > 5 * near_clip;
    return float_max(orb_vec3_length(to_pivot),
                     (is_ahead ? least_near_planes : 100.0F) * near_clip);
}

static bool has_one_zoom(const orb_lens *a, const orb_lens *b) {
    return a->projection == b->projection && a->fov == b->fov &&
           a->ortho_height == b->ortho_height && a->flatness == b->flatness;
}

// How much larger the picture is at that depth under one lens than under the other, less 1.
static float zoom_between(const orb_lens *a, const orb_lens *b, float depth) {
    const float ratio = orb_lens_half_height(a, depth) / orb_lens_half_height(b, depth);
    return float_max(ratio, 1 / ratio) - 1;
}

static float pace_rate(float amount, float dt) {
    const float rate = amount / dt;
    return float_is_finite(rate) ? rate : 0;
}

// What changed in one stride.
typedef struct pace_change {
    orb_vec3 move;
    float swung; // how far it moved as seen from the pivot
    float turn, zoom;
} pace_change;

static float pace_scale(const orb_stride *stride) {
    return float_max(picture_scale(stride->before, stride->axes),
                     picture_scale(stride->after, stride->axes));
}

static pace_change pace_measure(const orb_stride *stride) {
    const orb_view *before = stride->before;
    const orb_view *after = stride->after;
    const bool has_pivot = before->pivot.valid && after->pivot.valid;
    orb_vec3 move = vec3_sub(after->pose.position, before->pose.position);
    orb_vec3 swing =
        has_pivot ? vec3_sub(move, vec3_sub(after->pivot.point, before->pivot.point)) : move;
    if (after->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC) {
        const orb_vec3 forward =
            orb_quat_rotate(after->pose.rotation, stride->axes->camera_forward);
        move = orb_vec3_reject(move, forward);
        swing = orb_vec3_reject(swing, forward);
    }
    const float turn = quat_equal(before->pose.rotation, after->pose.rotation)
                           ? 0
                           : orb_quat_angle_between(before->pose.rotation, after->pose.rotation);
    const float zoom = has_one_zoom(&before->lens, &after->lens)
                           ? 0
                           : zoom_between(&before->lens, &after->lens, pace_scale(stride));
    return (pace_change){move, orb_vec3_length(swing), turn, zoom};
}

// A quick way out: most strides are too small to be a jump, whatever the picture's scale.
static bool pace_is_gentle(const orb_stride *stride, const pace_change *change) {
    const orb_lens *lens = &stride->after->lens;
    const float least_scale = lens->projection == ORB_PROJECTION_ORTHOGRAPHIC
                                  ? lens->ortho_height
                                  : least_near_planes * lens->near_clip;
    return stride->least_move == 0 && !stride->after_teleport && change->turn < most_sudden_turn &&
           change->zoom < most_sudden_zoom &&
           2 * vec3_largest_magnitude(change->move) < most_sudden_move * least_scale;
}

// Stopping is not a jump, and neither is doubling the speed. A move must be unexpected both in
// world space and relative to the pivot; otherwise the camera is just following a subject that
// started to move. Orbiting the subject is judged by its turn alone.
static orb_jump pace_judge(const orb_pace *pace, const orb_stride *stride,
                           const pace_change *change) {
    const float dt = stride->dt;
    const float scale = pace_scale(stride);
    const float turn = change->turn;
    const float glances = float_max(dt / ORB_GLANCE, 1);
    const float surprise =
        float_min(orb_vec3_length(change->move),
                  orb_vec3_length(vec3_add_scaled(change->move, pace->velocity, -dt)));
    const float usual_move =
        (stride->after_teleport ? least_move_of_a_teleport : most_sudden_move * glances) * scale;
    const float free_turn =
        stride->least_move > 0 ? least_turn_of_a_push : most_sudden_turn * glances;
    const bool turned = turn > free_turn + 2 * pace->turn_rate * dt + stride->asked_turn;
    const float free_move =
        (stride->least_move > 0 ? float_min(stride->least_move, usual_move) : usual_move) +
        stride->asked_move + (turned ? 0 : turn * scale);
    const bool swung = change->swung > free_move + 2 * pace->swing_speed * dt;
    const bool moved = (surprise > free_move && (swung || stride->after_teleport)) ||
                       surprise > free_move + most_carried_move * scale * glances;
    const bool zoomed = change->zoom > most_sudden_zoom * glances + 2 * pace->zoom_rate * dt;
    return (orb_jump){moved ? surprise : 0, turned ? turn : 0, zoomed ? 1 + change->zoom : 0};
}

orb_jump orb_pace_step(orb_pace *pace, const orb_stride *stride) {
    const pace_change change = pace_measure(stride);
    const orb_jump jump = !pace->known || pace_is_gentle(stride, &change)
                              ? (orb_jump){0}
                              : pace_judge(pace, stride, &change);
    // Over a shorter time, the measured speed would be mostly rounding error.
    const float shortest_stride = 1e-4F;
    const float dt = stride->dt;
    if (dt >= shortest_stride) {
        const orb_vec3 move = change.move;
        *pace = (orb_pace){{pace_rate(move.x, dt), pace_rate(move.y, dt), pace_rate(move.z, dt)},
                           pace_rate(change.swung, dt),
                           pace_rate(change.turn, dt),
                           pace_rate(change.zoom, dt),
                           true};
    }
    return jump;
}
