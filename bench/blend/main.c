// The blend's speed and worst error, beside its rivals'. One thread.
#include "blend/reference.h"
#include "compare.h"

#include <stdio.h>
#include <stdlib.h>

enum { cached_count = 1024, error_count = 700000 / 16 * 16, memory_count = 8000000 };

static const orb_vec3 up = {0, 1, 0};
static const orb_lanes *lanes;

static blend_items items_create(size_t count) {
    orb_vec3 *points = malloc(count * 4 * sizeof *points);
    float *t = malloc(count * sizeof *t);
    if (!points || !t) {
        fprintf(stderr, "blend: no memory for %zu items\n", count);
        exit(1);
    }
    const blend_items items = {points, points + count, points + 2 * count, points + 3 * count,
                               t,      count};
    random_state random = {1};
    for (size_t i = 0; i < count; ++i) {
        items.pivots[i] = random_point(&random, 10);
        items.a[i] = orb_vec3_add(items.pivots[i], random_point(&random, 10));
        items.b[i] = orb_vec3_add(items.pivots[i], random_point(&random, 10));
        items.t[i] = random_between(&random, 0, 1);
    }
    return items;
}

static void items_destroy(const blend_items *items) {
    free(items->out);
    free(items->t);
}

static void orbital_about(const blend_items *items, orb_vec3 axis) {
    orb_blend_strided_on(lanes, packed_output(items->out), packed_input(items->a),
                         packed_input(items->b), packed_input(items->pivots),
                         (orb_float_input){items->t, sizeof(float)}, items->count, items->shape,
                         axis);
}

static void orbital_batch(void *context) { orbital_about(context, up); }
static void orbital_tilted(void *context) { orbital_about(context, (orb_vec3){0.6F, 0.8F, 0}); }

// The same memory, read as separate arrays.
static orb_vec3_input separate(const orb_vec3 *points, size_t count) {
    const float *x = (const float *)points;
    return (orb_vec3_input){x, x + count, x + 2 * count, sizeof *x};
}

static void orbital_separate(void *context) {
    const blend_items *items = context;
    const size_t count = items->count;
    float *out = (float *)items->out;
    orb_blend_strided_on(lanes, (orb_vec3_output){out, out + count, out + 2 * count, sizeof *out},
                         separate(items->a, count), separate(items->b, count),
                         separate(items->pivots, count), (orb_float_input){items->t, sizeof(float)},
                         count, items->shape, up);
}

static void orbital_structs(void *context) {
    static struct particle {
        orb_vec3 position, a, b, pivot;
        float t;
    } all[cached_count];
    const blend_items *items = context;
    for (size_t i = 0; i < cached_count && all[cached_count - 1].t == 0; ++i) {
        all[i] =
            (struct particle){items->a[i], items->a[i], items->b[i], items->pivots[i], items->t[i]};
    }
#define MEMBER(name) &all->name.x, &all->name.y, &all->name.z, sizeof *all
    orb_blend_strided_on(lanes, (orb_vec3_output){MEMBER(position)}, (orb_vec3_input){MEMBER(a)},
                         (orb_vec3_input){MEMBER(b)}, (orb_vec3_input){MEMBER(pivot)},
                         (orb_float_input){&all->t, sizeof *all}, cached_count, items->shape, up);
}

static orb_arc prepared_arc;
static float frame_times[cached_count];

static void orbital_arc_in_order(void *context) {
    const blend_items *items = context;
    orb_arc_positions_on(lanes, &prepared_arc, items->out, frame_times, items->count);
}

static void orbital_arc_shuffled(void *context) {
    const blend_items *items = context;
    orb_arc_positions_on(lanes, &prepared_arc, items->out, items->t, items->count);
}

typedef orb_vec3 single_call(orb_vec3, orb_vec3, orb_vec3, float, orb_blend_shape, orb_vec3);

static void call_for_each(const blend_items *items, single_call *call) {
    for (size_t i = 0; i < items->count; ++i) {
        items->out[i] =
            call(items->a[i], items->b[i], items->pivots[i], items->t[i], items->shape, up);
    }
}

static void orbital_calls(void *context) { call_for_each(context, orb_blend_position); }
static void textbook_calls(void *context) { call_for_each(context, textbook_single); }
static void glm_calls(void *context) { call_for_each(context, glm_single); }

static const comparison cached_rows[] = {
    {"batch : textbook on libm, -O2", orbital_batch, textbook_batch, 6},
    {"batch : textbook, -O3 -ffast-math, vectorised", orbital_batch, vectorised_batch, 1.2},
    {"batch : textbook on SLEEF", orbital_batch, sleef_batch, 1.35},
    {"single call : textbook", orbital_calls, textbook_calls, 1},
    {"single call : GLM's slerp", orbital_calls, glm_calls, 1},
    {"orb_arc, t in order : batch", orbital_arc_in_order, orbital_batch, 3},
    {"orb_arc, t shuffled : batch", orbital_arc_shuffled, orbital_batch, 3},
    {"a tilted axis : +Y", orbital_tilted, orbital_batch, 0},
    {"separate arrays : packed batch", orbital_separate, orbital_batch, 0},
    {"members of structs : packed batch", orbital_structs, orbital_batch, 0},
};

static blend_sample sample_at(const blend_items *items, size_t i) {
    return (blend_sample){items->a[i], items->b[i], items->pivots[i], items->t[i]};
}

static void report_error(const char *name, void (*run)(void *), blend_items *items) {
    run(items);
    double distance = 0;
    double position = 0;
    size_t not_finite = 0;
    for (size_t i = 0; i < items->count; ++i) {
        const blend_error error =
            blend_error_of(items->out[i], sample_at(items, i), items->shape, up);
        if (!vec3_is_finite(items->out[i])) {
            ++not_finite;
        } else if (!error.may_be_straight) {
            distance = fmax(distance, error.distance);
            position = fmax(position, error.position / error.condition);
        }
    }
    printf("  %-34s %12.1f %12.1f %12zu\n", name, distance, position, not_finite);
}

static void report_errors(orb_blend_shape shape) {
    blend_items items = items_create(error_count);
    items.shape = shape;
    random_state random = {2};
    for (size_t i = 0; i < items.count; ++i) {
        const blend_sample sample =
            random_sample(&random, (sample_kind)(i % sample_kind_count), up);
        items.a[i] = sample.a;
        items.b[i] = sample.b;
        items.pivots[i] = sample.pivot;
        items.t[i] = sample.t;
    }
    printf("  %-34s %12s %12s %12s\n", "worst error in U, on hard inputs", "distance", "position",
           "not finite");
    report_error("Orbital", orbital_batch, &items);
    report_error("textbook on libm", textbook_batch, &items);
    report_error("textbook, -ffast-math", vectorised_batch, &items);
    report_error("textbook on SLEEF", sleef_batch, &items);
    report_error("GLM's slerp", glm_calls, &items);
    items_destroy(&items);
}

int main(void) {
    lanes = orb_lanes_at(rivals_lanes());
    const comparison memory_row = {"8 million items : plain lerp", orbital_batch, vectorised_lerp,
                                   0.35};
    const orb_blend_shape shapes[] = {ORB_BLEND_CYLINDRICAL, ORB_BLEND_SPHERICAL};
    blend_items cached = items_create(cached_count);
    blend_items memory = items_create(memory_count);
    for (size_t i = 0; i < cached_count; ++i) {
        frame_times[i] = (float)i / (cached_count - 1);
    }
    for (size_t i = 0; i < ORB_COUNT(shapes); ++i) {
        cached.shape = memory.shape = shapes[i];
        orb_arc_init(&prepared_arc,
                     &(orb_arc_def){*cached.a, *cached.b, *cached.pivots, shapes[i], up});
        printf("%s, on %s; %d packed items; time for one item, ours : the rival's\n",
               orb_enum_label(orb_blend_shape_enum(), (int32_t)shapes[i]), lanes->name,
               cached_count);
        for (size_t row = 0; row < ORB_COUNT(cached_rows); ++row) {
            compare(&cached_rows[row], &cached, cached_count, 200);
        }
        compare(&memory_row, &memory, memory_count, 8);
        report_poses(&cached);
        report_errors(shapes[i]);
    }
    items_destroy(&cached);
    items_destroy(&memory);
    return 0;
}
