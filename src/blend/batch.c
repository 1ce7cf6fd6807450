// Cuts a batch of any layout and count into blocks that the SIMD lanes can take.
#include "blend/batch.h"

#include <string.h>

_Static_assert(sizeof(orb_vec3) == 3 * sizeof(float), "points must be packed");
_Static_assert(sizeof(orb_pose) == 7 * sizeof(float), "poses must be packed");

// Some items of a batch, and how many the lanes will compute for them.
typedef struct batch_range {
    size_t first, count, padded;
} batch_range;

static const float *batch_item(const float *first, size_t stride, size_t index) {
    return (const float *)((const char *)first + stride * index);
}

static bool batch_is_adjacent(orb_vec3_input points) {
    return points.y == points.x + 1 && points.z == points.y + 1;
}

static bool batch_is_direct(orb_vec3_input points) {
    return points.stride == sizeof(float) ||
           (points.stride == sizeof(orb_vec3) && batch_is_adjacent(points));
}

static orb_vec3_input batch_from(orb_vec3_input points, size_t first) {
    return (orb_vec3_input){batch_item(points.x, points.stride, first),
                            batch_item(points.y, points.stride, first),
                            batch_item(points.z, points.stride, first), points.stride};
}

// Copies `size` bytes of each item to every `copy_stride` bytes of `copy`. The padding repeats the
// first. A value that all items share is copied once, for the first block, which is the largest.
static inline void batch_gather(void *copy, size_t copy_stride, size_t size, const float *values,
                                size_t stride, batch_range range) {
    if (stride == 0 && range.first > 0) {
        return;
    }
    for (size_t i = 0; i < range.count; ++i) {
        memcpy((char *)copy + i * copy_stride, batch_item(values, stride, range.first + i), size);
    }
    for (size_t i = range.count; i < range.padded; ++i) {
        memcpy((char *)copy + i * copy_stride, copy, size);
    }
}

// The points in place if the lanes can read that layout, or else gathered into `copy`.
static orb_vec3_input batch_points(orb_vec3_input points, batch_range range, orb_vec3 *copy) {
    if (range.count == range.padded && batch_is_direct(points)) {
        return batch_from(points, range.first);
    }
    if (batch_is_adjacent(points)) {
        batch_gather(copy, sizeof *copy, sizeof *copy, points.x, points.stride, range);
    } else {
        batch_gather(&copy->x, sizeof *copy, sizeof(float), points.x, points.stride, range);
        batch_gather(&copy->y, sizeof *copy, sizeof(float), points.y, points.stride, range);
        batch_gather(&copy->z, sizeof *copy, sizeof(float), points.z, points.stride, range);
    }
    return packed_input(copy);
}

static const float *batch_times(orb_float_input t, batch_range range, float *copy) {
    if (range.count == range.padded && t.stride == sizeof(float)) {
        return t.first + range.first;
    }
    batch_gather(copy, sizeof *copy, sizeof *copy, t.first, t.stride, range);
    return copy;
}

static void batch_scatter(orb_vec3_input place, const orb_vec3 *copy, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        memcpy((float *)batch_item(place.x, place.stride, i), &copy[i].x, sizeof(float));
        memcpy((float *)batch_item(place.y, place.stride, i), &copy[i].y, sizeof(float));
        memcpy((float *)batch_item(place.z, place.stride, i), &copy[i].z, sizeof(float));
    }
}

// The next range: a multiple of the lane count, up to `most` items, or else the last few, padded.
static batch_range batch_next(size_t first, size_t count, size_t lane_count, size_t most) {
    const size_t left = count - first;
    if (left < lane_count) {
        return (batch_range){first, left, lane_count};
    }
    const size_t whole = left < most ? left & ~(lane_count - 1) : most;
    return (batch_range){first, whole, whole};
}

void orb_blend_strided_on(const orb_lanes *lanes, orb_vec3_output out, orb_vec3_input a,
                          orb_vec3_input b, orb_vec3_input pivots, orb_float_input t, size_t count,
                          orb_blend_shape shape, orb_vec3 axis) {
    orb_vec3 a_copy[orb_block_items], b_copy[orb_block_items], pivots_copy[orb_block_items],
        out_copy[orb_block_items];
    float t_copy[orb_block_items];
    const orb_vec3_input destination = {out.x, out.y, out.z, out.stride};
    orb_block block = {
        .shape = arc_shape(shape, axis), .unit_axis = arc_unit_axis(axis), .tie = {.axis = axis}};
    const bool in_place = batch_is_direct(destination) && batch_is_direct(a) &&
                          batch_is_direct(b) && batch_is_direct(pivots) &&
                          t.stride == sizeof(float);
    for (size_t first = 0; first < count;) {
        const batch_range range =
            batch_next(first, count, lanes->count, in_place ? SIZE_MAX : orb_block_items);
        block.count = range.padded;

        block.a = batch_points(a, range, a_copy);
        block.b = batch_points(b, range, b_copy);
        if (block.shape != ORB_BLEND_LINEAR) {
            block.pivots = batch_points(pivots, range, pivots_copy);
        }
        block.t = batch_times(t, range, t_copy);
        const orb_vec3_input place = batch_from(destination, first);
        if (range.count == range.padded && batch_is_direct(place)) {
            block.out =
                (orb_vec3_output){(float *)place.x, (float *)place.y, (float *)place.z, out.stride};
            lanes->blend(&block);
        } else {
            block.out = packed_output(out_copy);
            lanes->blend(&block);
            batch_scatter(place, out_copy, range.count);
        }
        first += range.count;
    }
}

void orb_arc_positions_on(const orb_lanes *lanes, const orb_arc *arc, orb_vec3 *out, const float *t,
                          size_t count) {
    const size_t whole = count & ~(lanes->count - 1);
    lanes->sample(arc, (float *)out, t, whole);
    for (size_t i = whole; i < count; ++i) {
        out[i] = orb_arc_position(arc, t[i]);
    }
}

void orb_blend_poses_on(const orb_pose_lanes *lanes, orb_pose *out, const orb_pose *a,
                        const orb_pose *b, const orb_vec3 *pivots, const float *t, size_t count,
                        const orb_blend_def *def) {

    const size_t whole = count & ~(lanes->count - 1);
    lanes->blend(out, a, b, pivots, t, whole, def);
    for (size_t i = whole; i < count; ++i) {
        out[i] = orb_blend_pose(a[i], b[i], pivots[i], t[i], def);
    }
}

static const orb_lanes *batch_widest(void) { return orb_lanes_at(orb_lanes_available() - 1); }

const char *orb_blend_instruction_set(void) { return batch_widest()->name; }

void orb_blend_strided(orb_vec3_output out, orb_vec3_input a, orb_vec3_input b,
                       orb_vec3_input pivots, orb_float_input t, size_t count,
                       orb_blend_shape shape, orb_vec3 axis) {
    orb_blend_strided_on(batch_widest(), out, a, b, pivots, t, count, shape, axis);
}

void orb_blend_positions(orb_vec3 *out, const orb_vec3 *a, const orb_vec3 *b,
                         const orb_vec3 *pivots, const float *t, size_t count,
                         orb_blend_shape shape, orb_vec3 axis) {
    if (count > 0) {
        orb_blend_strided(packed_output(out), packed_input(a), packed_input(b),
                          packed_input(pivots), (orb_float_input){t, sizeof *t}, count, shape,
                          axis);
    }
}

void orb_arc_positions(const orb_arc *arc, orb_vec3 *out, const float *t, size_t count) {
    orb_arc_positions_on(batch_widest(), arc, out, t, count);
}

void orb_blend_poses(orb_pose *out, const orb_pose *a, const orb_pose *b, const orb_vec3 *pivots,
                     const float *t, size_t count, const orb_blend_def *def) {
    const orb_blend_def settings = def ? *def : orb_blend_defaults();
    orb_blend_poses_on(orb_pose_lanes_at(orb_lanes_available() - 1), out, a, b, pivots, t, count,
                       &settings);
}
