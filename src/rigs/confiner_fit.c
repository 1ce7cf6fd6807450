// Fits a view into one room. What must stay inside is the picture's footprint on a plane. The
// camera slides first. It zooms in only if the footprint is too large, and framing allows that.
//
// The "area" is what framing wants in the picture, such as a group of players.
#include "rigs/confiner.h"

#include "rigs/polygon.h"
#include "view/lens.h"

// ---- The footprint ----

// Measured from the eye. It is all zeros if only the eye is kept in.
typedef struct footprint {
    orb_vec3 middle, corners[4];
} footprint;

// From the eye to where a ray meets the plane, which is `height` away.
static orb_vec3 reach_to_plane(orb_room_plane plane, float height, orb_vec3 start, orb_vec3 ray) {
    // A ray at or above the horizon reaches a long way, but not for ever.
    const float shallowest = 1.0F / 256;
    const float descent = float_max(vec3_part(ray, plane.axis) * plane.toward, shallowest);
    return vec3_add_scaled(start, ray,
                           (height - vec3_part(start, plane.axis) * plane.toward) / descent);
}

// One view in one room, in the room's local space.
typedef struct fitting {
    const orb_confiner_def *def;
    orb_view view;
    orb_vec3 right, up, forward;
    orb_vec3 subject;
    orb_room_plane plane;
    float level; // that plane's coordinate along its axis
    orb_area area;
    orb_vec2 shown_low, shown_high; // the picture before fitting, from the area's centre
    float zoom, unit_height, give;
} fitting;

static footprint footprint_of(const fitting *fit) {
    footprint print = {0};
    if (fit->def->keep == ORB_CONFINE_EYE) {
        return print;
    }
    const orb_lens *lens = &fit->view.lens;
    const orb_vec3 right = vec3_scale(fit->right, lens->aspect);
    const orb_lens_spread spread = orb_lens_get_spread(lens);
    const float height = float_max(
        (fit->level - vec3_part(fit->view.pose.position, fit->plane.axis)) * fit->plane.toward, 0);
    const orb_vec3 shift =
        vec3_add_scaled(vec3_scale(right, lens->shift.x), fit->up, lens->shift.y);
    const orb_vec3 start = vec3_scale(shift, spread.base);
    const orb_vec3 ray = vec3_add_scaled(fit->forward, shift, spread.slope);
    print.middle = reach_to_plane(fit->plane, height, start, ray);
    for (unsigned i = 0; i < ORB_COUNT(print.corners); ++i) {
        const orb_vec3 aside =
            vec3_add(i & 1U ? right : vec3_negate(right), i & 2U ? fit->up : vec3_negate(fit->up));
        print.corners[i] =
            reach_to_plane(fit->plane, height, vec3_add_scaled(start, aside, spread.base),
                           vec3_add_scaled(ray, aside, spread.slope));
    }
    return print;
}

// ---- The area ----

// Where the area's centre is, to the right, up and ahead.
static orb_vec3 area_as_seen(const fitting *fit) {
    const orb_vec3 sight = vec3_sub(fit->area.center, fit->view.pose.position);
    return (orb_vec3){vec3_dot(sight, fit->right), vec3_dot(sight, fit->up),
                      vec3_dot(sight, fit->forward)};
}

static orb_vec2 half_picture(const fitting *fit, float depth) {
    const float half = orb_lens_half_height(&fit->view.lens, float_max(depth, 0));
    return (orb_vec2){half * fit->view.lens.aspect, half};
}

static void note_wished_picture(fitting *fit) {
    const orb_vec3 seen = area_as_seen(fit);
    const orb_vec2 half = half_picture(fit, seen.z);
    const orb_vec2 shift = fit->view.lens.shift;
    fit->shown_low = (orb_vec2){(shift.x - 1) * half.x - seen.x, (shift.y - 1) * half.y - seen.y};
    fit->shown_high = (orb_vec2){(shift.x + 1) * half.x - seen.x, (shift.y + 1) * half.y - seen.y};
}

// How far the eye may move along the picture's right or up, and still show as much of the padded
// area as it did before fitting.
static orb_interval area_slack(const fitting *fit, bool is_up, float padding) {
    if (is_up ? fit->area.lock_y : fit->area.lock_x) {
        return (orb_interval){-(double)FLT_MAX, (double)FLT_MAX};
    }
    const orb_vec3 seen = area_as_seen(fit);
    const float half = vec2_part(half_picture(fit, seen.z), is_up);
    const float least = vec2_part(fit->shown_low, is_up);
    const float most = vec2_part(fit->shown_high, is_up);
    const orb_interval places = flat_places_within(
        (double)float_clamp(vec2_part(fit->area.low, is_up) - padding * half, least, most),
        (double)float_clamp(vec2_part(fit->area.high, is_up) + padding * half, least, most),
        (double)(vec2_part(fit->view.lens.shift, is_up) * half), (double)half);
    const double at = (double)(is_up ? seen.y : seen.x);
    return (orb_interval){at - places.high, at - places.low};
}

static void slide_to_area(fitting *fit) {
    for (int is_up = 0; is_up < 2 && fit->area.valid; ++is_up) {
        const orb_interval slack = area_slack(fit, is_up, fit->area.padding);
        fit->view.pose.position =
            vec3_add_scaled(fit->view.pose.position, is_up ? fit->up : fit->right,
                            (float)double_clamp(0, slack.low, slack.high));
    }
}

void orb_lens_zoom(orb_lens *lens, float share) {
    const float flatness = orb_lens_flatness(lens);
    if (share != 1 && flatness > 0) {
        lens->ortho_height = float_clamp(lens->ortho_height * share, FLT_MIN, FLT_MAX);
    }
    if (share != 1 && flatness < 1) {
        const orb_sine_cosine half = orb_sincos_double((double)lens->fov / 2);
        lens->fov =
            (float)double_clamp(2 * orb_atan2_double(half.sine * (double)share, half.cosine),
                                ORB_NARROWEST_FOV, ORB_WIDEST_FOV);
    }
}

// Shrinks the picture to that share of its size, or as near as it may. False if it stays as it is.
static bool shrink(fitting *fit, float share) {
    if (!fit->area.valid || !(share < 1)) {
        return false;
    }
    const float depth = area_as_seen(fit).z;
    const float height = 2 * half_picture(fit, depth).y;
    float wanted = float_max(height * share, fit->area.least_height);
    if (fit->unit_height > 0 && orb_lens_flatness(&fit->view.lens) == 1) {
        wanted = float_max(orb_whole_zoom(fit->unit_height, wanted, false),
                           orb_whole_zoom(fit->unit_height, fit->area.least_height, true));
    }
    if (!(wanted < height && wanted > 0)) {
        return false;
    }
    if (fit->area.dollies && orb_lens_flatness(&fit->view.lens) == 0) {
        fit->view.pose.position =
            vec3_add_scaled(fit->view.pose.position, fit->forward, depth * (1 - wanted / height));
    } else {
        orb_lens_zoom(&fit->view.lens, wanted / height);
        fit->zoom *= wanted / height;
    }
    slide_to_area(fit);
    return true;
}

// ---- Soft edges ----

// The soft edge is limited, so that the camera reaches the wall before its subject does.
static float softness(const fitting *fit, float half_size) {
    return fit->def->keep == ORB_CONFINE_EYE ? fit->def->soft_edge
                                             : float_min(fit->def->soft_edge, half_size / 2);
}

// The push of a wall whose soft edge has been entered by that much.
static float soft_push(float entered, float soft) {
    if (entered <= 0 || soft == 0) {
        return 0;
    }
    return entered < 2 * soft ? entered * (entered / (4 * soft)) : entered - soft;
}

// ---- Boxes ----

static orb_box footprint_box(const footprint *print) {
    orb_box box = {print->middle, print->middle};
    for (size_t i = 0; i < ORB_COUNT(print->corners); ++i) {
        box = box_including(box, print->corners[i]);
    }
    return box;
}

static float share_that_fits(const fitting *fit, orb_box box, orb_box room) {
    float share = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float size = vec3_part(vec3_sub(box.max, box.min), axis);
        const float most = vec3_part(vec3_sub(room.max, room.min), axis);
        share = axis != fit->plane.axis && size > most ? float_min(share, most / size) : share;
    }
    return share;
}

static void soften_box(fitting *fit, orb_box box, orb_box room) {
    orb_vec3 *eye = &fit->view.pose.position;
    for (int axis = 0; axis < 3; ++axis) {
        const float at = vec3_part(*eye, axis);
        const float least = vec3_part(room.min, axis) - vec3_part(box.min, axis);
        const float most = vec3_part(room.max, axis) - vec3_part(box.max, axis);
        const float soft = softness(fit, vec3_part(vec3_sub(box.max, box.min), axis) / 2);
        if (axis != fit->plane.axis && least < most) {
            vec3_set_part(
                eye, axis,
                at + (soft_push(least + soft - at, soft) - soft_push(at - (most - soft), soft)));
        }
    }
    slide_to_area(fit);
}

// A footprint that is too wide is placed so that its middle is the same fraction across the room as
// across the footprint. That centres a room seen head-on, and keeps a slanted picture's middle
// inside.
static float fit_in_box(fitting *fit, orb_box room) {
    footprint print = footprint_of(fit);
    if (fit->area.valid && shrink(fit, share_that_fits(fit, footprint_box(&print), room))) {
        print = footprint_of(fit);
    }
    if (fit->def->soft_edge > 0) {
        soften_box(fit, footprint_box(&print), room);
        print = footprint_of(fit);
    }
    const orb_box box = footprint_box(&print);
    orb_vec3 *eye = &fit->view.pose.position;
    float overrun = vec3_zero_if_finite(vec3_sub(box.max, box.min));
    for (int axis = 0; axis < 3; ++axis) {
        const float low = vec3_part(box.min, axis);
        const float high = vec3_part(box.max, axis);
        const float middle = vec3_part(print.middle, axis);
        const float min = vec3_part(room.min, axis);
        const float max = vec3_part(room.max, axis);
        if (axis != fit->plane.axis && high - low > max - min) {
            vec3_set_part(eye, axis, float_lerp(min, max, (middle - low) / (high - low)) - middle);
            overrun += float_max(((high - low) - (max - min)) / 2 - overrun, 0);
        } else if (axis != fit->plane.axis) {
            vec3_set_part(eye, axis, float_clamp(vec3_part(*eye, axis), min - low, max - high));
        }
    }
    return overrun;
}

// ---- Polygons ----

// The rectangle round the footprint, along the picture's own right.
static orb_picture_in_room picture_on(const fitting *fit, const orb_polygon *polygon) {
    const footprint print = footprint_of(fit);
    const orb_vec3 along = polygon_unflatten(polygon, polygon_flatten(polygon, fit->right));
    const orb_vec2 x = vec3_is_zero(along) ? (orb_vec2){1, 0}
                                           : polygon_flatten(polygon, orb_vec3_normalize(along));
    const orb_vec2 up = polygon_flatten(polygon, fit->up);
    const orb_vec2 y = x.x * up.y < x.y * up.x ? (orb_vec2){x.y, -x.x} : (orb_vec2){-x.y, x.x};
    orb_box box;
    for (size_t i = 0; i < ORB_COUNT(print.corners); ++i) {
        const orb_vec2 p = polygon_flatten(polygon, print.corners[i]);
        const orb_vec3 corner = {vec2_dot(p, x), vec2_dot(p, y), 0};
        box = i == 0 ? (orb_box){corner, corner} : box_including(box, corner);
    }
    const orb_vec3 middle = orb_vec3_lerp(box.min, box.max, 0.5F);
    const orb_vec3 half = vec3_scale(vec3_sub(box.max, box.min), 0.5F);
    const orb_vec2 eye = polygon_flatten(polygon, fit->view.pose.position);
    orb_picture_in_room picture = {
        .right = {x.x * half.x, x.y * half.x},
        .up = {y.x * half.y, y.y * half.y},
        .wish = vec2_add_scaled(vec2_add_scaled(eye, x, middle.x), y, middle.y),
        .low = {-FLT_MAX, -FLT_MAX},
        .high = {FLT_MAX, FLT_MAX},
        .give = fit->give};
    picture.subject = fit->view.pivot.valid ? polygon_flatten(polygon, fit->subject) : picture.wish;
    const orb_vec2 size = fit->area.valid ? half_picture(fit, area_as_seen(fit).z) : (orb_vec2){0};
    if (size.y > 0) {
        const orb_interval across = area_slack(fit, false, 0);
        const orb_interval upward = area_slack(fit, true, 0);
        picture.low = (orb_vec2){(float)across.low / size.x, (float)upward.low / size.y};
        picture.high = (orb_vec2){(float)across.high / size.x, (float)upward.high / size.y};
    }
    return picture;
}

static orb_vec2 push_of_polygon(const orb_polygon *polygon, const orb_picture_in_room *picture) {
    orb_excess excess;
    return vec2_add_scaled(orb_polygon_fit(polygon, picture, &excess), picture->wish, -1);
}

// Fits a picture enlarged by the soft edge, which meets each wall that much sooner. Its push is
// limited, so that it does not keep the real picture out of a passage that fits, or lose the
// subject.
static orb_vec2 soften_polygon(const fitting *fit, const orb_polygon *polygon,
                               orb_picture_in_room picture) {
    picture.low = (orb_vec2){-FLT_MAX, -FLT_MAX};
    picture.high = (orb_vec2){FLT_MAX, FLT_MAX};
    const orb_vec2 ways[] = {picture.right, picture.up};
    const float halves[] = {vec2_length(ways[0]), vec2_length(ways[1])};
    const float soft[] = {softness(fit, halves[0]), softness(fit, halves[1])};
    const orb_vec2 hard = push_of_polygon(polygon, &picture);
    picture.right = vec2_add_scaled(ways[0], ways[0], soft[0] / halves[0]);
    picture.up = vec2_add_scaled(ways[1], ways[1], soft[1] / halves[1]);
    const orb_vec2 early = push_of_polygon(polygon, &picture);
    const orb_vec2 sight = vec2_add_scaled(picture.subject, picture.wish, -1);
    orb_vec2 move = {0, 0};
    for (size_t i = 0; i < ORB_COUNT(ways); ++i) {
        const orb_vec2 unit = {ways[i].x / halves[i], ways[i].y / halves[i]};
        const float entered = float_clamp(vec2_dot(early, unit), vec2_dot(hard, unit) - soft[i],
                                          vec2_dot(hard, unit) + soft[i]);
        const float subject = vec2_dot(sight, unit);
        move = vec2_add_scaled(
            move, unit,
            float_clamp(soft_push(entered, soft[i]) - soft_push(-entered, soft[i]),
                        float_min(subject - halves[i], 0), float_max(subject + halves[i], 0)));
    }
    return move;
}

static void move_on_plane(fitting *fit, const orb_polygon *polygon, orb_vec2 move) {
    fit->view.pose.position = vec3_add(fit->view.pose.position, polygon_unflatten(polygon, move));
}

static float fit_in_polygon(fitting *fit, const orb_volume *room) {
    const int most_shrinkings = 8;
    orb_polygon polygon;
    orb_polygon_open(&polygon, room->points, room->point_count);
    const float ahead = vec3_part(fit->def->plane == ORB_CONFINE_GROUND &&
                                          vec3_part(fit->def->axes.up, polygon.axis) != 0
                                      ? vec3_negate(fit->def->axes.up)
                                      : fit->forward,
                                  polygon.axis);
    fit->plane = (orb_room_plane){polygon.axis, ahead < 0 ? -1.0F : 1.0F};
    fit->level = vec3_part(fit->view.pivot.valid ? fit->subject : room->points[0], polygon.axis);
    for (int round = 0;; ++round) {
        orb_picture_in_room picture = picture_on(fit, &polygon);
        const float least_half = float_min(vec2_length(picture.right), vec2_length(picture.up));
        if (!(least_half > 0)) {
            move_on_plane(
                fit, &polygon,
                vec2_add_scaled(orb_polygon_bring_in(&polygon, picture.wish), picture.wish, -1));
            return least_half;
        }
        const orb_vec3 wished = fit->view.pose.position;
        if (fit->def->soft_edge > 0 && fit->give == 0) {
            move_on_plane(fit, &polygon, soften_polygon(fit, &polygon, picture));
            slide_to_area(fit);
            picture = picture_on(fit, &polygon);
        }
        orb_excess excess;
        const orb_vec2 place = orb_polygon_fit(&polygon, &picture, &excess);
        const orb_vec3 softened = fit->view.pose.position;
        fit->view.pose.position = wished;
        if (round == most_shrinkings || excess.size < 1e-5F || !shrink(fit, 1 - excess.size)) {
            fit->view.pose.position = softened;
            move_on_plane(fit, &polygon, vec2_add_scaled(place, picture.wish, -1));
            return excess.cut * least_half;
        }
    }
}

// ---- Any room ----

orb_room_fit orb_fit_in_room(const orb_confinement *job, const orb_volume *room) {
    const orb_axes *axes = &job->def->axes;
    const bool is_turned = volume_is_turned(room);
    fitting fit = {.def = job->def,
                   .view = job->view,
                   .subject = job->subject,
                   .zoom = 1,
                   .unit_height = job->unit_height,
                   .give = job->give};
    if (job->area && job->def->keep == ORB_CONFINE_PICTURE) {
        fit.area = *job->area;
    }
    orb_pose *pose = &fit.view.pose;
    if (is_turned) {
        pose->position = orb_volume_to_own(room, pose->position);
        pose->rotation =
            orb_quat_mul(quat_inverse(orb_quat_ensure_unit(room->rotation)), pose->rotation);
        fit.subject = orb_volume_to_own(room, fit.subject);
        fit.area.center = orb_volume_to_own(room, fit.area.center);
    }
    fit.right = orb_quat_rotate(pose->rotation, orb_axes_camera_right(axes));
    fit.up = orb_quat_rotate(pose->rotation, axes->camera_up);
    fit.forward = orb_quat_rotate(pose->rotation, axes->camera_forward);
    if (fit.area.valid) {
        note_wished_picture(&fit);
    }
    const orb_vec3 wished = pose->position;
    float overrun;
    if (volume_is_polygon(room)) {
        overrun = fit_in_polygon(&fit, room);
    } else {
        fit.plane = orb_box_room_plane(job, room);
        const orb_vec3 far_side = fit.plane.toward > 0 ? room->max : room->min;
        fit.level = fit.plane.axis == confiner_none_free
                        ? 0
                        : vec3_part(job->view.pivot.valid ? fit.subject : far_side, fit.plane.axis);
        overrun = fit_in_box(&fit, volume_box(room));
    }
    const orb_vec3 eye = is_turned ? vec3_add(job->view.pose.position,
                                              orb_quat_rotate(orb_quat_ensure_unit(room->rotation),
                                                              vec3_sub(pose->position, wished)))
                                   : pose->position;
    return (orb_room_fit){eye, fit.zoom, overrun};
}
