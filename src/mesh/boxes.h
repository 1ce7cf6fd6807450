// Tests a cast against all of a node's boxes at once.
#ifndef ORB_MESH_BOXES_H
#define ORB_MESH_BOXES_H

#include "mesh/mesh.h"

#if defined(__SSE2__) || defined(_M_X64)
#define MESH_BOXES_SSE2
#include <emmintrin.h>
#endif

// A cast prepared for slab tests. Shifting its start has the effect of growing each box by the
// radius.
typedef struct box_probe {
    int near_side[3]; // which face it enters by
    float near_from[3], far_from[3];
    float inverse_way[3];
} box_probe;

static inline box_probe box_probe_of(const mesh_sweep *sweep) {
    // Twice the worst rounding error of the float test, so that no box with a contact is missed.
    const double rounding = 0x1p-21;
    box_probe probe;
    for (int axis = 0; axis < 3; ++axis) {
        const double unscale = 1 / sweep->scale[axis];
        const double from = sweep->from[axis] * unscale, way = sweep->way[axis] * unscale;
        const double radius = sweep->radius * fabs(unscale);
        const double margin = (fabs(from) + fabs(way) + radius) * rounding + (double)FLT_MIN;
        const double growth = copysign(radius + margin, way);
        probe.near_side[axis] = double_has_minus_sign(way);
        probe.near_from[axis] = (float)(from + growth);
        probe.far_from[axis] = (float)(from - growth);
        // Neither 0 nor infinite, so that no product is NaN.
        const double speed = double_clamp(fabs(way), (double)FLT_MIN, (double)FLT_MAX);
        probe.inverse_way[axis] = (float)(1 / copysign(speed, way));
    }
    return probe;
}

// Returns a bit for each box that the cast is in at some time from 0 to `limit`, and writes the
// times at which it enters them. Both versions give the same bits.
#ifdef MESH_BOXES_SSE2
static inline unsigned box_probe_test(const box_probe *probe, const mesh_node *node, float limit,
                                      float entries[MESH_WIDTH]) {
    unsigned met = 0;
    for (int i = 0; i < MESH_WIDTH; i += 4) {
        __m128 entry = _mm_setzero_ps(), leave = _mm_set1_ps(limit);
        for (int axis = 0; axis < 3; ++axis) {
            const int side = probe->near_side[axis];
            const __m128 inverse = _mm_set1_ps(probe->inverse_way[axis]);
            const __m128 to_near = _mm_sub_ps(_mm_loadu_ps(&node->faces[side][axis][i]),
                                              _mm_set1_ps(probe->near_from[axis]));
            const __m128 to_far = _mm_sub_ps(_mm_loadu_ps(&node->faces[1 - side][axis][i]),
                                             _mm_set1_ps(probe->far_from[axis]));
            entry = _mm_max_ps(_mm_mul_ps(to_near, inverse), entry);
            leave = _mm_min_ps(_mm_mul_ps(to_far, inverse), leave);
        }
        _mm_storeu_ps(&entries[i], entry);
        met |= (unsigned)_mm_movemask_ps(_mm_cmple_ps(entry, leave)) << i;
    }
    return met;
}
#else
static inline unsigned box_probe_test(const box_probe *probe, const mesh_node *node, float limit,
                                      float entries[MESH_WIDTH]) {
    float leaves[MESH_WIDTH];
    for (int i = 0; i < MESH_WIDTH; ++i) {
        entries[i] = 0;
        leaves[i] = limit;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float *near_faces = node->faces[probe->near_side[axis]][axis];
        const float *far_faces = node->faces[1 - probe->near_side[axis]][axis];
        const float inverse = probe->inverse_way[axis];
        for (int i = 0; i < MESH_WIDTH; ++i) {
            entries[i] = float_max(entries[i], (near_faces[i] - probe->near_from[axis]) * inverse);
            leaves[i] = float_min(leaves[i], (far_faces[i] - probe->far_from[axis]) * inverse);
        }
    }
    unsigned met = 0;
    for (int i = 0; i < MESH_WIDTH; ++i) {
        met |= (unsigned)(entries[i] <= leaves[i]) << i;
    }
    return met;
}
#endif

// The number of the lowest bit that is set. There must be one.
static inline int box_first_met(unsigned met) {
#ifdef __GNUC__
    return __builtin_ctz(met);
#else
    int slot = 0;
    while (!(met >> slot & 1U)) {
        ++slot;
    }
    return slot;
#endif
}

#endif
