// Draws distance against time, for a spring arm and for Orbital, over one stretch of a walk.
#ifndef BENCH_LEVELS_PLOT_H
#define BENCH_LEVELS_PLOT_H

#include "cameras.h"

// The stretch is the one in which the spring arm pops most often. Orbital's film has no say in it.
void write_plot(const char *path, const film_frame *arm, const film_frame *ours, int frames);

#endif
