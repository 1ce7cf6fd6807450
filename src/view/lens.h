// The shape of what a lens sees, and the rows that describe one.
#ifndef ORB_VIEW_LENS_H
#define ORB_VIEW_LENS_H

#include "reflect/field.h"

#include <orbital/view.h>
#include <string.h>

// The field of view stays clear of 0 and pi, where its tangent is of no use: 0.01 to 179 degrees.
#define ORB_NARROWEST_FOV (0.01 * ORB_PI_DOUBLE / 180)
#define ORB_WIDEST_FOV (179 * ORB_PI_DOUBLE / 180)
#define ORB_FOV_RANGE                                                                              \
    .minimum = ORB_NARROWEST_FOV, .maximum = ORB_WIDEST_FOV, .slider_minimum = ORB_PI_DOUBLE / 36, \
    .slider_maximum = ORB_PI_DOUBLE * 2 / 3

// Far beyond any real camera, and small enough that nothing derived from them overflows.
#define ORB_MOST_SHIFT 100
#define ORB_TALLEST_SENSOR 10000

// A quick bitwise comparison, so 0 and -0 count as different.
static inline bool lens_is_same(const orb_lens *a, const orb_lens *b) {
    _Static_assert(sizeof *a == 12 * sizeof(float), "a lens has no padding");
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    return memcmp(a, b, sizeof *a) == 0;
}

// Table rows for a lens's settings. `in` is the path to the lens within `owner`, such as `lens.`.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ORB_LENS_ROWS(owner, in)                                                                   \
    {ORB_MEMBER_AS("projection", owner, in projection, ENUM), ORB_LIVE(NONE, 0),                   \
     .choices = orb_projection_enum, .help = "Whether far things look smaller."},                  \
    {ORB_MEMBER_AS("fov", owner, in fov, FLOAT), ORB_LIVE(ANGLE, 0), ORB_FOV_RANGE,                \
     .label = "Field of view", .help = "The vertical field of view of a perspective lens."},       \
    {ORB_MEMBER_AS("ortho_height", owner, in ortho_height, FLOAT),                                 \
     ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE), .slider_maximum = 100, .label = "Orthographic height",   \
     .help = "The whole height of an orthographic picture."},                                      \
    {ORB_MEMBER_AS("aspect", owner, in aspect, FLOAT), ORB_LIVE(NONE, ORB_FLAG_POSITIVE),          \
     .help = "The picture's width over its height."},                                              \
    {ORB_MEMBER_AS("near_clip", owner, in near_clip, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE),  \
     .slider_maximum = 5, .help = "Nothing nearer than this is drawn."},                           \
    {ORB_MEMBER_AS("far_clip", owner, in far_clip, FLOAT),                                         \
     ORB_LIVE(LENGTH, ORB_FLAG_POSITIVE | ORB_FLAG_LIMIT), .slider_maximum = 10000,                \
     .help = "Nothing further than this is drawn."}

// Rows for lens shift and depth of field, which the model viewer leaves out.
#define ORB_PHYSICAL_LENS_ROWS(owner, in)                                                          \
    {ORB_MEMBER_AS("shift", owner, in shift, VEC2), ORB_LIVE(SCREEN, 0),                           \
     .minimum = -ORB_MOST_SHIFT, .maximum = ORB_MOST_SHIFT, .slider_minimum = -1,                  \
     .slider_maximum = 1, .help = "Slides the picture right and up, without turning the camera."}, \
    {ORB_MEMBER_AS("focus_distance", owner, in focus_distance, FLOAT),                             \
     ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE), .slider_maximum = 100,                               \
     .help = "How far ahead the picture is sharp. With 0, a camera focuses on \"focus\"."},         \
    {ORB_MEMBER_AS("f_stop", owner, in f_stop, FLOAT), ORB_LIVE(NONE, ORB_FLAG_NOT_NEGATIVE),      \
     .slider_maximum = 22, .label = "F-stop",                                                      \
     .help = "The lower, the more blur away from the focus. At 0 everything is sharp."},           \
    {ORB_MEMBER_AS("sensor_height", owner, in sensor_height, FLOAT),                               \
     ORB_LIVE(MILLIMETRES, ORB_FLAG_POSITIVE), .maximum = ORB_TALLEST_SENSOR,                      \
     .slider_maximum = 70, .help = "Relates the focal length to the field of view."}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

// At depth z, half the picture's height is `slope * z + base`, whatever the projection.
typedef struct orb_lens_spread {
    float slope, base;
} orb_lens_spread;

// 0 for perspective and 1 for orthographic.
float orb_lens_flatness(const orb_lens *lens);
orb_lens_spread orb_lens_get_spread(const orb_lens *lens);
float orb_lens_half_height(const orb_lens *lens, float depth);

// The distances from the line of sight to the right, top, left and bottom edges of the screen
// rectangle from `-inside` to `inside`, in halves of the picture's height. A large lens shift can
// put the line of sight outside that rectangle, where no distance or zoom would fit a subject, so
// each result has a small positive minimum.
void orb_lens_get_room(const orb_lens *lens, double inside, double room[4]);

// The field of view, kept within its range, whose half has this tangent.
float orb_fov_from_slope(float slope);

// Checks the clipping planes against each other and the projection, for tables that hold a lens.
orb_status orb_lens_check_clipping(const orb_lens *lens, orb_fault *fault);

// The same result as the table's check, but cheap enough for every camera in every step.
orb_status orb_lens_check(const orb_lens *lens);

// The lens at `t` between two views, for a camera that is now `distance` from its pivot. With a
// `framing` of 1, a subject at the pivot stays between its sizes in the two views, even from
// perspective to orthographic. With 0, each number is simply interpolated, and the views need no
// pivots.
orb_lens orb_lens_blend(const orb_view *a, const orb_view *b, float distance, float framing,
                        float t);

// For saved state.
const orb_table *orb_pivot_table(void);

#endif
