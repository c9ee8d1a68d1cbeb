// Times as plain numbers, and the clock for measuring how long something takes.
#pragma once

#include <stdint.h>
#include <time.h>

static inline int64_t nanoseconds_of(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

// Counts from an arbitrary start, and never goes back.
static inline int64_t monotonic_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return nanoseconds_of(now);
}

static inline double monotonic_seconds(void) {
    return (double)monotonic_nanoseconds() * 1e-9;
}
