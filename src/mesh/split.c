// Divides triangles in two: where the surface area heuristic says, or else at their median.
#include "mesh/mesh.h"

enum {
    SPLIT_BINS = 16,
    SPLIT_SAMPLES = 1024 // a longer span's cut is chosen from about this many of its items
};

static const orb_box split_no_box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static inline orb_box split_union(orb_box a, orb_box b) {
    return (orb_box){
        {float_min(a.min.x, b.min.x), float_min(a.min.y, b.min.y), float_min(a.min.z, b.min.z)},
        {float_max(a.max.x, b.max.x), float_max(a.max.y, b.max.y), float_max(a.max.z, b.max.z)}};
}

// Half of the centre, so that neither it nor the gap between two can overflow. Only their order
// and proportions matter.
static inline orb_vec3 split_center(const mesh_item *item) {
    return vec3_add(vec3_scale(item->box.min, 0.25F), vec3_scale(item->box.max, 0.25F));
}

static inline float split_center_along(const mesh_item *item, int axis) {
    return 0.25F * vec3_part(item->box.min, axis) + 0.25F * vec3_part(item->box.max, axis);
}

mesh_span orb_mesh_span(mesh_item *items, size_t count, int splits) {
    orb_box box = split_no_box, centers = split_no_box;
    for (size_t i = 0; i < count; ++i) {
        box = split_union(box, items[i].box);
        centers = box_including(centers, split_center(&items[i]));
    }
    return (mesh_span){items, count, box, centers, splits};
}

// Partitions the items, with those whose centres are below `bound` first, and counts those. It
// swaps every item, which is quicker than an unpredictable branch.
static size_t split_below(mesh_item *items, size_t count, int axis, float bound) {
    size_t below = 0;
    for (size_t i = 0; i < count; ++i) {
        const mesh_item item = items[i];
        const bool is_below = split_center_along(&items[i], axis) < bound;
        items[i] = items[below];
        items[below] = item;
        below += is_below;
    }
    return below;
}

// ---- By cost ----

typedef struct split_bin {
    orb_box box;
    uint32_t count;
} split_bin;

typedef struct split_cut {
    double cost;
    int axis;
    float at;
} split_cut;

static inline split_bin split_join(split_bin a, split_bin b) {
    return (split_bin){split_union(a.box, b.box), a.count + b.count};
}

// The cheapest cut across one axis, or `best` if that is cheaper.
static split_cut split_try_axis(const mesh_span *span, int axis, split_cut best) {
    const float low = vec3_part(span->centers.min, axis);
    const int bin_count = span->count < SPLIT_BINS ? (int)span->count : SPLIT_BINS;
    const float bin_width = (vec3_part(span->centers.max, axis) - low) / (float)bin_count;
    if (bin_width < FLT_MIN) {
        return best;
    }
    split_bin bins[SPLIT_BINS];
    for (int i = 0; i < SPLIT_BINS; ++i) {
        bins[i] = (split_bin){split_no_box, 0};
    }
    const float bins_a_unit = 1 / bin_width;
    const size_t step = span->count / SPLIT_SAMPLES + 1;
    for (size_t i = 0; i < span->count; i += step) {
        const int place = (int)((split_center_along(&span->items[i], axis) - low) * bins_a_unit);
        split_bin *bin = &bins[place < bin_count ? place : bin_count - 1];
        *bin = split_join(*bin, (split_bin){span->items[i].box, 1});
    }

    double cost_from[SPLIT_BINS] = {0};
    split_bin side = {split_no_box, 0};
    for (int i = bin_count - 1; i > 0; --i) {
        side = split_join(side, bins[i]);
        cost_from[i] = mesh_box_area(side.box) * side.count;
    }
    side = (split_bin){split_no_box, 0};
    for (int i = 1; i < bin_count; ++i) {
        side = split_join(side, bins[i - 1]);
        const double cost = mesh_box_area(side.box) * side.count + cost_from[i];
        if (cost < best.cost) {
            best = (split_cut){cost, axis, low + (float)i * bin_width};
        }
    }
    return best;
}

// How many items go first. It is none or all if their centres cannot be told apart.
static size_t split_by_cost(const mesh_span *span) {
    split_cut best = {DBL_MAX, 0, -FLT_MAX};
    for (int axis = 0; axis < 3; ++axis) {
        best = split_try_axis(span, axis, best);
    }
    return split_below(span->items, span->count, best.axis, best.at);
}

// ---- At the median ----

// Keys are in the same order as their floats.
static uint32_t split_key(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits >> 31U ? ~bits : bits | 0x80000000U;
}

// A radix select, four bits at a time, so that no order of the items can make it slow.
static uint32_t split_median_key(const mesh_span *span, int axis) {
    uint32_t key = 0, known = 0;
    size_t rank = span->count / 2;
    for (int shift = 28; shift >= 0; shift -= 4) {
        size_t counts[16] = {0};
        for (size_t i = 0; i < span->count; ++i) {
            const uint32_t other = split_key(split_center_along(&span->items[i], axis));
            counts[(other >> shift) & 15U] += (other & known) == key;
        }
        uint32_t digit = 0;
        for (; digit < 15 && rank >= counts[digit]; ++digit) {
            rank -= counts[digit];
        }
        key |= digit << shift;
        known |= 15U << shift;
    }
    return key;
}

static float split_key_value(uint32_t key) {
    const uint32_t bits = key >> 31U ? key & 0x7fffffffU : ~key;
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static size_t split_at_median(const mesh_span *span) {
    const orb_vec3 size = vec3_sub(span->centers.max, span->centers.min);
    if (!vec3_is_zero(size)) {
        const int axis = size.x >= float_max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        const uint32_t key = split_median_key(span, axis);
        // Those that equal the median go in the middle, and so to either side.
        const size_t below = split_below(span->items, span->count, axis, split_key_value(key));
        split_below(span->items + below, span->count - below, axis, split_key_value(key + 1));
    }
    return span->count / 2;
}

void orb_mesh_split(mesh_span whole, mesh_span *first, mesh_span *second) {
    ORB_ASSERT(whole.count >= 2);
    size_t count = whole.splits < MESH_SPLITS_BY_COST ? split_by_cost(&whole) : 0;
    if (count == 0 || count == whole.count) {
        count = split_at_median(&whole);
    }
    *first = orb_mesh_span(whole.items, count, whole.splits + 1);
    *second = orb_mesh_span(whole.items + count, whole.count - count, whole.splits + 1);
}
