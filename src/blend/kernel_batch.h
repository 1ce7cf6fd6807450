// The kernel's loops, for whichever lanes were included before it. Defines `kernel_table`.
#include "blend/batch.h"
#include "blend/kernel.h"

#include "blend/kernel_upright.h"

LANE_FUNCTION lane3 kernel_read(const orb_vec3_input *points, size_t index) {
    if (points->stride == sizeof(orb_vec3)) {
        return lane3_load(points->x + 3 * index);
    }
    return (lane3){lane_load(points->x + index), lane_load(points->y + index),
                   lane_load(points->z + index)};
}

LANE_FUNCTION void kernel_write(const orb_vec3_output *points, size_t index, lane3 v) {
    if (points->stride == sizeof(orb_vec3)) {
        lane3_store(points->x + 3 * index, v);
        return;
    }
    lane_store(points->x + index, v.x);
    lane_store(points->y + index, v.y);
    lane_store(points->z + index, v.z);
}

// Prefetches one lane's worth of the next slice, while the passes are busy with arithmetic.
// Separate arrays are left to the hardware prefetcher.
LANE_FUNCTION void kernel_prefetch(const float *points, size_t stride, size_t index) {
    const size_t floats_in_line = 16;
    if (stride == sizeof(orb_vec3)) {
        for (size_t line = 0; line < (size_t)3 * LANE_COUNT; line += floats_in_line) {
            ORB_PREFETCH(points + 3 * index + line);
        }
    }
}

// Part of a block: `count` lanes' worth of items from `first`, at most orb_block_items in all.
// `next` is the first item to prefetch, chosen so that prefetching stays inside the block.
typedef struct kernel_slice {
    size_t first, count, next;
} kernel_slice;

LANE_FUNCTION kernel_slice kernel_slice_at(const orb_block *block, size_t first) {
    const size_t left = block->count - first;
    const size_t items = left < orb_block_items ? left : orb_block_items;
    return (kernel_slice){first, items / LANE_COUNT,
                          left < 2 * items ? block->count - items : first + items};
}

// What one pass hands to the next.
typedef struct kernel_item {
    kernel_span span;
    kernel_end end;
    kernel_angle angle;
    lane1 step, swept;
} kernel_item;

// Split into short passes, because each item is one long chain of dependent operations, and the
// processor can overlap items only if several fit in its out-of-order window. The divisions are
// spread among the passes.
LANE_FUNCTION void kernel_arcs(const orb_block *block, kernel_slice slice, bool cylinder) {
    kernel_item items[orb_block_items / LANE_COUNT];
    const lane3 axis = lane3_splat(block->unit_axis);
    for (size_t i = 0; i < slice.count; ++i) {
        const size_t at = slice.first + i * LANE_COUNT;
        const lane3 a = kernel_read(&block->a, at);
        const lane3 b = kernel_read(&block->b, at);
        items[i].end.point = lane3_select(kernel_is_early(lane_load(block->t + at)), a, b);
        kernel_offsets(&items[i].span, a, b, kernel_read(&block->pivots, at), cylinder, axis);
        kernel_products(&items[i].span, cylinder, axis);
        kernel_prefetch(block->a.x, block->a.stride, slice.next + i * LANE_COUNT);
    }
    for (size_t i = 0; i < slice.count; ++i) {
        const size_t at = slice.first + i * LANE_COUNT;
        kernel_item *item = &items[i];
        if (ORB_RARELY(kernel_is_special(&item->span))) {
            kernel_settle(&item->span, kernel_read(&block->a, at), kernel_read(&block->b, at),
                          kernel_read(&block->pivots, at), cylinder, &block->tie);
        }
        const lane1 t = lane_load(block->t + at);
        const lane_mask early = kernel_is_early(t);
        item->step = kernel_from_end(t, early);
        item->angle = kernel_angle_of(&item->span, cylinder);
        item->end.offset = lane3_select(early, item->span.from, item->span.to);
        item->end.growth = kernel_growth(&item->span, early);
        kernel_prefetch(block->b.x, block->b.stride, slice.next + i * LANE_COUNT);
    }
    for (size_t i = 0; i < slice.count; ++i) {
        kernel_item *item = &items[i];
        item->swept = lane_mul(kernel_sweep(item->angle), item->step);
        item->end.tangent =
            lane3_cross(kernel_unit_normal(&item->span, cylinder, axis), item->end.offset);
        kernel_prefetch(block->pivots.x, block->pivots.stride, slice.next + i * LANE_COUNT);
        ORB_PREFETCH(block->t + slice.next + i * LANE_COUNT);
    }
    for (size_t i = 0; i < slice.count; ++i) {

        kernel_prefetch(block->out.x, block->out.stride, slice.next + i * LANE_COUNT);
        const kernel_item *item = &items[i];
        kernel_write(&block->out, slice.first + i * LANE_COUNT,
                     kernel_point(&item->end, item->step, kernel_any_turn(item->swept), cylinder,
                                  cylinder ? lane3_scale(axis, item->span.rise) : axis));
    }
}

// Returns how many lanes' worth it did. It stops at the first that needs the general kernel.
LANE_FUNCTION size_t kernel_upright_arcs(const orb_block *block, kernel_slice slice, bool z_is_up) {
    upright_item items[orb_block_items / LANE_COUNT];
    size_t count = 0;
    for (; count < slice.count; ++count) {
        const size_t at = slice.first + count * LANE_COUNT;
        if (ORB_RARELY(!upright_measure(&items[count], kernel_read(&block->a, at),
                                        kernel_read(&block->b, at), kernel_read(&block->pivots, at),
                                        lane_load(block->t + at), z_is_up))) {
            break;
        }
    }
    for (size_t i = 0; i < count; ++i) {
        upright_divide(&items[i], lane_load(block->t + slice.first + i * LANE_COUNT));
        kernel_prefetch(block->a.x, block->a.stride, slice.next + i * LANE_COUNT);
        kernel_prefetch(block->b.x, block->b.stride, slice.next + i * LANE_COUNT);
    }
    for (size_t i = 0; i < count; ++i) {
        items[i].swept = lane_mul(kernel_sweep(items[i].angle), items[i].step);
        kernel_prefetch(block->pivots.x, block->pivots.stride, slice.next + i * LANE_COUNT);
        ORB_PREFETCH(block->t + slice.next + i * LANE_COUNT);
        kernel_prefetch(block->out.x, block->out.stride, slice.next + i * LANE_COUNT);
    }
    for (size_t i = 0; i < count; ++i) {
        kernel_write(&block->out, slice.first + i * LANE_COUNT,
                     upright_place(&items[i], kernel_any_turn(items[i].swept), z_is_up));
    }
    return count;
}

LANE_FUNCTION void kernel_cylinders(const orb_block *block, kernel_slice slice) {
    const bool z_is_up = vec3_equal(block->unit_axis, (orb_vec3){0, 0, 1});
    if (z_is_up || vec3_equal(block->unit_axis, (orb_vec3){0, 1, 0})) {
        const size_t done = kernel_upright_arcs(block, slice, z_is_up);
        slice = (kernel_slice){slice.first + done * LANE_COUNT, slice.count - done,
                               slice.next + done * LANE_COUNT};
    }
    kernel_arcs(block, slice, true);
}

LANE_FUNCTION void kernel_lines(const orb_block *block) {
    for (size_t i = 0; i < block->count; i += LANE_COUNT) {
        kernel_write(&block->out, i,
                     kernel_line(kernel_read(&block->a, i), kernel_read(&block->b, i),
                                 lane_load(block->t + i)));
    }
}

static LANE_TARGET void kernel_blend(const orb_block *shared) {
    // A local copy, so that the compiler knows that stores to the output cannot alias it.
    const orb_block block = *shared;
    if (block.shape == ORB_BLEND_LINEAR) {
        kernel_lines(&block);
        return;
    }
    for (size_t first = 0; first < block.count; first += orb_block_items) {
        if (block.shape == ORB_BLEND_CYLINDRICAL) {
            kernel_cylinders(&block, kernel_slice_at(&block, first));
        } else {
            kernel_arcs(&block, kernel_slice_at(&block, first), false);
        }
    }
}

LANE_FUNCTION kernel_end kernel_select_end(lane_mask early, const kernel_end *a,
                                           const kernel_end *b) {
    return (kernel_end){
        lane3_select(early, a->point, b->point), lane3_select(early, a->offset, b->offset),
        lane3_select(early, a->tangent, b->tangent), lane_select(early, a->growth, b->growth)};
}

LANE_FUNCTION void kernel_sample_arcs(const orb_arc *arc, float *out, const float *t, size_t count,
                                      bool cylinder) {
    const kernel_end a = kernel_splat_end(&arc->ends[0]);
    const kernel_end b = kernel_splat_end(&arc->ends[1]);
    const lane1 sweep = lane_splat(arc->sweep);
    const lane3 climb = lane3_splat(arc->climb);
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        const lane1 when = lane_load(t + i);
        const lane_mask early = kernel_is_early(when);
        const lane1 step = kernel_from_end(when, early);
        const kernel_turn turn = kernel_any_turn(lane_mul(sweep, step));
        const kernel_end end = kernel_select_end(early, &a, &b);
        lane3_store(out + 3 * i, kernel_point(&end, step, turn, cylinder, climb));
    }
}

static LANE_TARGET void kernel_sample(const orb_arc *arc, float *out, const float *t,
                                      size_t count) {
    if (arc->shape == ORB_BLEND_CYLINDRICAL) {
        kernel_sample_arcs(arc, out, t, count, true);
    } else if (arc->shape == ORB_BLEND_SPHERICAL) {
        kernel_sample_arcs(arc, out, t, count, false);
    } else {
        const lane3 a = lane3_splat(arc->ends[0].point);
        const lane3 b = lane3_splat(arc->ends[1].point);
        for (size_t i = 0; i < count; i += LANE_COUNT) {
            lane3_store(out + 3 * i, kernel_line(a, b, lane_load(t + i)));
        }
    }
}

static const orb_lanes kernel_table = {LANE_NAME, LANE_COUNT, kernel_blend, kernel_sample};
