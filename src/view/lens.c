#include "view/lens.h"

#include "math/vec3.h"

const orb_enum *orb_projection_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_PROJECTION_PERSPECTIVE, "perspective", "Perspective"},
        {ORB_PROJECTION_ORTHOGRAPHIC, "orthographic", "Orthographic"},
    };
    static const orb_enum type = {"projection", items, ORB_COUNT(items)};
    return &type;
}

orb_lens orb_lens_defaults(void) {
    return (orb_lens){.projection = ORB_PROJECTION_PERSPECTIVE,
                      .fov = orb_radians(50),
                      .ortho_height = 10,
                      .aspect = 16.0F / 9,
                      .near_clip = 0.1F,
                      .far_clip = 1000,
                      .sensor_height = 24};
}

float orb_lens_flatness(const orb_lens *lens) {
    return lens->projection == ORB_PROJECTION_ORTHOGRAPHIC ? 1 : lens->flatness;
}

orb_status orb_lens_check_clipping(const orb_lens *lens, orb_fault *fault) {
    if (lens->far_clip <= lens->near_clip) {
        return refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "far_clip", "must be beyond near_clip");
    }
    if (!float_is_finite(lens->far_clip) && orb_lens_flatness(lens) == 1) {
        return refuse_field(fault, ORB_ERROR_NOT_FINITE, "far_clip",
                            "must be finite for an orthographic lens");
    }
    return ORB_OK;
}

ORB_DEFAULTS_WRITER(lens, orb_lens)

static orb_status check_whole_lens(const void *lens, orb_fault *fault) {
    return orb_lens_check_clipping(lens, fault);
}

const orb_table *orb_lens_table(void) {
    static const orb_field fields[] = {
        ORB_LENS_ROWS(orb_lens, ),
        {ORB_MEMBER(orb_lens, flatness, FLOAT), ORB_LIVE(NONE, 0), .maximum = 1,
         .help = "How far a perspective lens has gone toward orthographic."},
        ORB_PHYSICAL_LENS_ROWS(orb_lens, ),
    };
    static const orb_table table = {ORB_TABLE("lens", orb_lens, fields),
                                    .defaults = write_lens_defaults, .check = check_whole_lens};
    return &table;
}

static bool is_positive_float(float x) { return x > 0 && x <= FLT_MAX; }

orb_status orb_lens_check(const orb_lens *lens) {
    const bool plainly_good =
        (uint32_t)lens->projection <= ORB_PROJECTION_ORTHOGRAPHIC &&
        (double)lens->fov > ORB_NARROWEST_FOV && (double)lens->fov < ORB_WIDEST_FOV &&
        is_positive_float(lens->ortho_height) && is_positive_float(lens->aspect) &&
        lens->near_clip > 0 && is_positive_float(lens->far_clip - lens->near_clip) &&
        lens->flatness >= 0 && lens->flatness <= 1 && fabsf(lens->shift.x) <= ORB_MOST_SHIFT &&
        fabsf(lens->shift.y) <= ORB_MOST_SHIFT && lens->focus_distance >= 0 && lens->f_stop >= 0 &&
        lens->focus_distance + lens->f_stop <= FLT_MAX && lens->sensor_height > 0 &&
        lens->sensor_height <= ORB_TALLEST_SENSOR;
    return plainly_good ? ORB_OK : orb_table_check(orb_lens_table(), lens, NULL);
}

float orb_fov_from_focal_length(float focal_length, float sensor_height) {
    return 2 * orb_atan2(sensor_height / 2, focal_length);
}

float orb_lens_focal_length(const orb_lens *lens) {
    const orb_sine_cosine half = orb_sincos_double((double)lens->fov / 2);
    return (float)((double)lens->sensor_height / 2 * half.cosine / half.sine);
}

float orb_fov_from_slope(float slope) {
    return float_clamp(2 * orb_atan2(slope, 1), (float)ORB_NARROWEST_FOV, (float)ORB_WIDEST_FOV);
}

orb_lens_spread orb_lens_get_spread(const orb_lens *lens) {
    const float flatness = orb_lens_flatness(lens);
    const orb_sine_cosine half = orb_sincos_double((double)lens->fov / 2);
    return (orb_lens_spread){(1 - flatness) * (float)(half.sine / half.cosine),
                             flatness * lens->ortho_height / 2};
}

float orb_lens_half_height(const orb_lens *lens, float depth) {
    const orb_lens_spread spread = orb_lens_get_spread(lens);
    return spread.slope * depth + spread.base;
}

void orb_lens_get_room(const orb_lens *lens, double inside, double room[4]) {
    const double least = inside / 20;
    const double x = (double)lens->shift.x;
    const double y = (double)lens->shift.y;
    room[0] = double_max(inside + x, least) * (double)lens->aspect;
    room[1] = double_max(inside + y, least);
    room[2] = double_max(inside - x, least) * (double)lens->aspect;
    room[3] = double_max(inside - y, least);
}

// An infinite far plane cannot be interpolated, but its reciprocal can.
static float blend_far_clip(float a, float b, float t) {
    return float_is_finite(a) && float_is_finite(b) ? float_lerp(a, b, t)
                                                    : 1 / float_lerp(1 / a, 1 / b, t);
}

// Clamped, so that rounding never takes the result outside `a` to `b`.
static float blend_within(float a, float b, float t) {
    return float_clamp(float_lerp(a, b, t), float_min(a, b), float_max(a, b));
}

// The relative aperture, 1 / f_stop, to which blur is proportional. 0 if there is no depth of
// field.
static double lens_opening(const orb_lens *lens) {
    return lens->f_stop > 0 && lens->focus_distance > 0 ? 1 / (double)lens->f_stop : 0;
}

// If only one lens has depth of field, the blur fades in and the focus stays at that lens's
// distance.
static void blend_physical(const orb_lens *a, const orb_lens *b, float t, orb_lens *lens) {
    lens->shift = (orb_vec2){blend_within(a->shift.x, b->shift.x, t),
                             blend_within(a->shift.y, b->shift.y, t)};
    lens->sensor_height = blend_within(a->sensor_height, b->sensor_height, t);
    lens->focus_distance = a->focus_distance > 0 && b->focus_distance > 0
                               ? blend_within(a->focus_distance, b->focus_distance, t)
                               : a->focus_distance + b->focus_distance;
    const double opening = lens_opening(a) + (lens_opening(b) - lens_opening(a)) * (double)t;
    lens->f_stop = opening > 0 ? (float)double_min(1 / opening, (double)FLT_MAX) : 0;
}

static float half_height_at_pivot(const orb_view *view) {
    return orb_lens_half_height(&view->lens,
                                orb_vec3_distance(view->pose.position, view->pivot.point));
}

// Half the picture's height at the pivot: x by the lens's orthographic part, and y by its
// perspective part. They differ only if the lens has some flatness.
static orb_vec2 heights_at_pivot(const orb_view *view) {
    const float flatness = orb_lens_flatness(&view->lens);
    orb_view perspective = *view;
    perspective.lens.flatness = 0;
    const float half_height = half_height_at_pivot(&perspective);
    return (orb_vec2){flatness > 0 ? view->lens.ortho_height / 2 : half_height, half_height};
}

// The field of view that takes the picture's height at the pivot from a's to b's with no overshoot.
// It follows the timing of a linear change of angle, so a zoom with no move is exactly that.
static float fov_for_steady_size(const orb_view *a, const orb_view *b, const orb_lens *steady,
                                 float t) {
    const float from = orb_lens_get_spread(&a->lens).slope;
    const float to = orb_lens_get_spread(&b->lens).slope;
    const float distance = float_lerp(orb_vec3_distance(a->pose.position, a->pivot.point),
                                      orb_vec3_distance(b->pose.position, b->pivot.point), t);
    const float pace = (orb_lens_get_spread(steady).slope - from) / (to - from);
    const float slope =
        float_lerp(half_height_at_pivot(a), half_height_at_pivot(b), pace) / distance;
    return float_is_finite(slope)
               ? orb_fov_from_slope(float_clamp(slope, float_min(from, to), float_max(from, to)))
               : steady->fov;
}

orb_lens orb_lens_blend(const orb_view *a, const orb_view *b, float distance, float framing,
                        float t) {
    // A curve such as back or elastic may overshoot, which could take the lens out of its valid
    // range.
    if (t <= 0 || t >= 1) {
        return t <= 0 ? a->lens : b->lens;
    }
    const float flat_a = orb_lens_flatness(&a->lens);
    const float flat_b = orb_lens_flatness(&b->lens);
    orb_lens lens = {.fov = float_lerp(a->lens.fov, b->lens.fov, t),
                     .ortho_height = float_lerp(a->lens.ortho_height, b->lens.ortho_height, t),
                     .aspect = float_lerp(a->lens.aspect, b->lens.aspect, t),
                     .near_clip = float_lerp(a->lens.near_clip, b->lens.near_clip, t),
                     .far_clip = blend_far_clip(a->lens.far_clip, b->lens.far_clip, t),
                     .flatness = float_lerp(flat_a, flat_b, t)};
    blend_physical(&a->lens, &b->lens, t, &lens);
    if (flat_a == 1 && flat_b == 1) {
        lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
        lens.flatness = 0;
        return lens;
    }
    if (flat_a == 1 || flat_b == 1) {
        // An orthographic end's fov and a perspective end's ortho_height are unused, so take each
        // from the other end.
        lens.fov = (flat_a == 1 ? b : a)->lens.fov;
        lens.ortho_height = (flat_a == 1 && flat_b == 0)   ? a->lens.ortho_height
                            : (flat_a == 0 && flat_b == 1) ? b->lens.ortho_height
                                                           : lens.ortho_height;
    }
    if (framing > 0 && lens.flatness == 0) {
        lens.fov = float_lerp(lens.fov, fov_for_steady_size(a, b, &lens, t), framing);
    } else if (framing > 0 && distance > 0) {
        const orb_vec2 from = heights_at_pivot(a);
        const orb_vec2 to = heights_at_pivot(b);
        lens.ortho_height = float_lerp(
            lens.ortho_height, float_max(2 * float_lerp(from.x, to.x, t), FLT_MIN), framing);
        lens.fov = float_lerp(lens.fov, orb_fov_from_slope(float_lerp(from.y, to.y, t) / distance),
                              framing);
    }
    return lens;
}
