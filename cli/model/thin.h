// Thins a stream of samples to keys, between which straight lines stay within a tolerance of every
// sample. The time is in proportion to the samples, and the memory to the keys.
#ifndef CLI_MODEL_THIN_H
#define CLI_MODEL_THIN_H

#include "model.h"

typedef struct thin_key {
    double time;
    float value[4]; // a point, or a rotation
} thin_key;

// Start from `{.tolerance, .is_rotation}`, and free `keys` at the end.
typedef struct thin_track {
    double tolerance; // a distance, or an angle
    bool is_rotation;
    thin_key *keys;
    size_t count, capacity;

    thin_key latest;
    double least[3], most[3]; // the slopes from the last key that suit every sample since
} thin_track;

// Times must rise.
void thin_add(thin_track *track, thin_key sample);
// Takes the place of thin_add where the value changes at a stroke, if it changes by enough to
// matter.
void thin_add_jump(thin_track *track, thin_key before, thin_key after);
// A track that never moved is left with one key.
void thin_finish(thin_track *track);

#endif
