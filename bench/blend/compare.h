// One row of the blend's benchmark.
#ifndef BENCH_BLEND_COMPARE_H
#define BENCH_BLEND_COMPARE_H

#include "blend/batch.h"
#include "rivals.h"
#include "timing.h"

#include <string.h>

// How many times faster `ours` is than `rival`, and the least that it should be.
typedef struct comparison {
    const char *name;
    void (*ours)(void *), (*rival)(void *);
    double floor;
} comparison;

static inline void compare(const comparison *row, void *items, size_t count, int rounds) {
    contender field[] = {{"ours", row->ours, items}, {"rival", row->rival, items}};
    race(field, ORB_COUNT(field), rounds);
    const double ratio = field[1].seconds / field[0].seconds;
    const double to_nanoseconds = 1e9 / (double)count;
    printf("  %-48s %6.2f : %6.2f ns %6.2fx", row->name, field[0].seconds * to_nanoseconds,
           field[1].seconds * to_nanoseconds, ratio);
    if (row->floor > 0) {
        printf("  floor %.2fx%s", row->floor, ratio < row->floor ? "  MISSED" : "");
    }
    printf("\n");
}

// The index of the lanes that the vectorised rivals use, which ours use too.
static inline size_t rivals_lanes(void) {
    size_t index = orb_lanes_available() - 1;
    while (index > 0 && strcmp(orb_lanes_at(index)->name, sleef_instruction_set()) != 0) {
        --index;
    }
    return index;
}

// The rows for poses, at these positions.
void report_poses(const blend_items *points);

#endif
