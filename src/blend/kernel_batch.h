// The kernel's loops, for whichever lanes were included before it. Defines `kernel_table`.
#include "blend/batch.h"
#include "blend/kernel.h"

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

// What one pass hands to the next.
typedef struct kernel_item {
    kernel_span span;
    kernel_end end;
    kernel_angle angle;
    kernel_turn turn;
    lane1 step, swept;
} kernel_item;

// In short passes, because each item is one long chain of dependent operations: the processor can
// overlap several items only if several fit in its window.
LANE_FUNCTION void kernel_arcs(const orb_block *block, bool cylinder) {
    kernel_item items[orb_block_items / LANE_COUNT];
    const size_t count = block->count / LANE_COUNT;
    const lane3 axis = lane3_splat(block->unit_axis);
    for (size_t i = 0; i < count; ++i) {
        const lane3 a = kernel_read(&block->a, i * LANE_COUNT);
        const lane3 b = kernel_read(&block->b, i * LANE_COUNT);
        items[i].end.point =
            lane3_select(kernel_is_early(lane_load(block->t + i * LANE_COUNT)), a, b);
        kernel_offsets(&items[i].span, a, b, kernel_read(&block->pivots, i * LANE_COUNT), cylinder,
                       axis);
    }
    for (size_t i = 0; i < count; ++i) {
        kernel_products(&items[i].span, cylinder, axis);
    }
    for (size_t i = 0; i < count; ++i) {
        kernel_item *item = &items[i];
        if (ORB_RARELY(kernel_is_special(&item->span))) {
            kernel_settle(&item->span, kernel_read(&block->a, i * LANE_COUNT),
                          kernel_read(&block->b, i * LANE_COUNT),
                          kernel_read(&block->pivots, i * LANE_COUNT), cylinder, &block->tie);
        }
        const lane1 t = lane_load(block->t + i * LANE_COUNT);
        const lane_mask early = kernel_is_early(t);
        item->step = kernel_from_end(t, early);
        item->angle = kernel_angle_of(&item->span, cylinder);
        item->end = kernel_end_of(&item->span, item->end.point,
                                  kernel_unit_normal(&item->span, cylinder, axis), early);
    }
    for (size_t i = 0; i < count; ++i) {
        items[i].swept = lane_mul(kernel_sweep(items[i].angle), items[i].step);
    }
    for (size_t i = 0; i < count; ++i) {
        items[i].turn = kernel_any_turn(items[i].swept);
    }
    for (size_t i = 0; i < count; ++i) {
        const kernel_item *item = &items[i];
        kernel_write(&block->out, i * LANE_COUNT,
                     kernel_point(&item->end, item->step, item->turn, cylinder,
                                  cylinder ? lane3_scale(axis, item->span.rise) : axis));
    }
}

LANE_FUNCTION void kernel_lines(const orb_block *block) {
    for (size_t i = 0; i < block->count; i += LANE_COUNT) {
        kernel_write(&block->out, i,
                     kernel_line(kernel_read(&block->a, i), kernel_read(&block->b, i),
                                 lane_load(block->t + i)));
    }
}

static LANE_TARGET void kernel_blend(const orb_block *block) {
    if (block->shape == ORB_BLEND_CYLINDRICAL) {
        kernel_arcs(block, true);
    } else if (block->shape == ORB_BLEND_SPHERICAL) {
        kernel_arcs(block, false);
    } else {
        kernel_lines(block);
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
