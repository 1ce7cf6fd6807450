// Prints scenes, verdicts and tallies, for whoever must find out what went wrong.
#ifndef TESTS_PICTURE_DESCRIBE_H
#define TESTS_PICTURE_DESCRIBE_H

#include "judge.h"

void print_scene(const scene *s);
// A line for each frame: what was shown, beside its bounds.
void print_trace(const recording *film, const verdict *v);
void print_verdict(const verdict *v);

enum { seeds_kept = 5, most_features = 64 };

typedef struct tally_row {
    int scenes, faulty, gross;
    uint64_t seeds[seeds_kept]; // the first that were at fault
    uint64_t worst_seed;
    double worst;
} tally_row;

typedef struct tally {
    tally_row all, kinds[fault_kind_count], features[most_features];
} tally;

void add_to_tally(tally *t, uint64_t seed, const scene *s, const verdict *v);
void print_tally(const tally *t);

#endif
