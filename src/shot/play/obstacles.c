// A sphere touches an obstacle when its centre is within both radii of the obstacle's box. Along a
// line, the squared distance to a box is a quadratic between one face's plane and the next.
#include "math/vec3.h"

#include "shot/play/obstacles.h"

// One coordinate of a cast, and of a box.
typedef struct obstacle_axis {
    double from, travel, low, high;
} obstacle_axis;

enum { obstacle_axes = 3 };

static obstacle_axis obstacle_axis_of(float from, float to, float low, float high) {
    return (obstacle_axis){(double)from, (double)to - (double)from, (double)low, (double)high};
}

// Narrows `enter` and `leave` to where the line is strictly inside the box grown by `reach`.
static bool obstacle_clip(const obstacle_axis *axes, double reach, double *enter, double *leave) {
    for (const obstacle_axis *axis = axes; axis < axes + obstacle_axes; ++axis) {
        const double low = axis->low - reach - axis->from;
        const double high = axis->high + reach - axis->from;
        if (axis->travel != 0) {
            *enter = double_max(*enter, (axis->travel > 0 ? low : high) / axis->travel);
            *leave = double_min(*leave, (axis->travel > 0 ? high : low) / axis->travel);
        } else if (low >= 0 || high <= 0) {
            return false;
        }
    }
    // A wall with no thickness is entered and left at once.
    return *enter <= *leave && *leave > 0;
}

// The first crossing of a face's plane after `after`, or `limit` if that is sooner.
static double obstacle_next_plane(const obstacle_axis *axes, double after, double limit) {
    for (const obstacle_axis *axis = axes; axis < axes + obstacle_axes; ++axis) {
        const double planes[] = {axis->low, axis->high};
        for (size_t i = 0; i < ORB_COUNT(planes) && axis->travel != 0; ++i) {
            const double crossing = (planes[i] - axis->from) / axis->travel;
            limit = crossing > after ? double_min(limit, crossing) : limit;
        }
    }
    return limit;
}

// Where the line comes within `reach` between two planes: negative if it starts so, and
// more than `end` if it does not.
static double obstacle_touch(const obstacle_axis *axes, double reach, double begin, double end) {
    double a = 0;
    double half_b = 0;
    double c = -reach * reach;
    for (const obstacle_axis *axis = axes; axis < axes + obstacle_axes; ++axis) {
        const double middle = axis->from + axis->travel * (begin + end) / 2;
        const double face = double_clamp(middle, axis->low, axis->high);
        if (face != middle) {
            const double gap = axis->from + axis->travel * begin - face;
            a += axis->travel * axis->travel;
            half_b += gap * axis->travel;
            c += gap * gap;
        }
    }
    if (c < 0) {
        return begin > 0 ? begin : -1;
    }
    const double discriminant = half_b * half_b - a * c;
    return half_b < 0 && discriminant > 0 ? begin + c / (sqrt(discriminant) - half_b) : end + 1;
}

// The first touch before `limit`, or `limit`. Negative if the line starts inside.
static double obstacle_cast(const obstacle_axis *axes, double reach, double limit) {
    double enter = -1;
    double leave = limit;
    if (!obstacle_clip(axes, reach, &enter, &leave)) {
        return limit;
    }
    if (reach == 0) {
        return enter;
    }
    for (double begin = double_max(enter, 0); begin < leave;) {
        const double end = obstacle_next_plane(axes, begin, leave);
        const double touch = obstacle_touch(axes, reach, begin, end);
        if (touch <= end) {
            return touch;
        }
        begin = end;
    }
    return limit;
}

static float obstacles_cast(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    const orb_obstacles *obstacles = context;
    double first = 1;
    for (size_t i = 0; i < obstacles->count && first >= 0; ++i) {
        const orb_clip_obstacle *item = &obstacles->items[i];
        const obstacle_axis axes[] = {obstacle_axis_of(from.x, to.x, item->min.x, item->max.x),
                                      obstacle_axis_of(from.y, to.y, item->min.y, item->max.y),
                                      obstacle_axis_of(from.z, to.z, item->min.z, item->max.z)};
        first = obstacle_cast(axes, (double)item->radius + (double)radius, first);
    }
    // 0 is kept for a start that is inside.
    return first < 0 ? 0 : float_max((float)first, FLT_MIN);
}

orb_caster orb_obstacles_caster(const orb_obstacles *obstacles) {
    return (orb_caster){.cast = obstacles_cast, .context = (void *)obstacles};
}
