// Waiting for memory that others write without a word, as they do doorbells and signals.
#pragma once

#include <stdint.h>

// Counts the times that something is likely to have changed.
typedef _Atomic uint32_t Activity;

typedef struct {
    Activity *activity;
    uint32_t seen;
    unsigned pauses;
} Poller;

Poller polling_start(Activity *activity);
// Sleeps a little longer each time, or until there is activity.
void polling_pause(Poller *poller);
void polling_wake(Activity *activity);
