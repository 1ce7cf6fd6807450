// Times rivals in turn, over and over, and keeps each one's best round. A busy machine or a
// changing clock speed then affects them all alike, and the ratios hold.
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>
#include <stdio.h>
#include <time.h>

// Define it as CLOCK_THREAD_CPUTIME_ID if a round is too long to fit between interruptions.
#ifndef BENCH_CLOCK
#define BENCH_CLOCK CLOCK_MONOTONIC
#endif

typedef struct contender {
    const char *name;
    void (*run)(void *context);
    void *context;
    double seconds; // the result: for one call of `run`
} contender;

static inline double seconds_now(void) {
    struct timespec now;
    clock_gettime(BENCH_CLOCK, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// A round lasts long enough for the clock, and is short enough to fit between interruptions.
static inline double time_one_round(const contender *who) {
    const double shortest_round = 3e-4;
    const double start = seconds_now();
    double elapsed;
    int calls = 0;
    do {
        who->run(who->context);
        ++calls;
        elapsed = seconds_now() - start;
    } while (elapsed < shortest_round);
    return elapsed / calls;
}

// One call of `run` should take some microseconds at least, so that reading the clock is lost in
// it.
static inline void race(contender *field, size_t count, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        for (size_t i = 0; i < count; ++i) {
            const double seconds = time_one_round(&field[i]);
            if (round == 0 || seconds < field[i].seconds) {
                field[i].seconds = seconds;
            }
        }
    }
}

#endif
