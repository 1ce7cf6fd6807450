// A sphere touches a volume when its centre is within both radii of the volume's box. Along a
// line, the squared distance to a box is a quadratic between one face's plane and the next.
#include "math/vec3.h"

#include "rigs/volume.h"

// One coordinate of a cast, and of a box.
typedef struct volume_axis {
    double from, travel, low, high;
} volume_axis;

enum { volume_axes = 3 };

static volume_axis volume_axis_of(float from, float to, float low, float high) {
    return (volume_axis){(double)from, (double)to - (double)from, (double)low, (double)high};
}

// Narrows `enter` and `leave` to where the line is strictly inside the box grown by `reach`.
static bool volume_clip(const volume_axis *axes, double reach, double *enter, double *leave) {
    for (const volume_axis *axis = axes; axis < axes + volume_axes; ++axis) {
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
static double volume_next_plane(const volume_axis *axes, double after, double limit) {
    for (const volume_axis *axis = axes; axis < axes + volume_axes; ++axis) {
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
static double volume_touch(const volume_axis *axes, double reach, double begin, double end) {
    double a = 0;
    double half_b = 0;
    double c = -reach * reach;
    for (const volume_axis *axis = axes; axis < axes + volume_axes; ++axis) {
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
static double volume_cast(const volume_axis *axes, double reach, double limit) {
    double enter = -1;
    double leave = limit;
    if (!volume_clip(axes, reach, &enter, &leave)) {
        return limit;
    }
    if (reach == 0) {
        return enter;
    }
    for (double begin = double_max(enter, 0); begin < leave;) {
        const double end = volume_next_plane(axes, begin, leave);
        const double touch = volume_touch(axes, reach, begin, end);
        if (touch <= end) {
            return touch;
        }
        begin = end;
    }
    return limit;
}

static float volumes_cast(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    const orb_volume_list *list = context;
    double first = 1;
    for (size_t i = 0; i < list->count && first >= 0; ++i) {
        const orb_volume *item = &list->items[i];
        if (volume_is_polygon(item)) {
            continue;
        }
        const orb_box box = volume_box(item);
        const orb_vec3 a = volume_is_turned(item) ? orb_volume_to_own(item, from) : from;
        const orb_vec3 b = volume_is_turned(item) ? orb_volume_to_own(item, to) : to;
        const volume_axis axes[] = {volume_axis_of(a.x, b.x, box.min.x, box.max.x),
                                    volume_axis_of(a.y, b.y, box.min.y, box.max.y),
                                    volume_axis_of(a.z, b.z, box.min.z, box.max.z)};
        first = volume_cast(axes, (double)item->radius + (double)radius, first);
    }
    // 0 is reserved for a cast that starts inside.
    return first < 0 ? 0 : float_max((float)first, FLT_MIN);
}

orb_caster orb_volume_caster(const orb_volume_list *list) {
    return (orb_caster){.cast = volumes_cast, .context = (void *)list};
}
