// How each generation counts the memory operations that are under way, and waits for them.
#pragma once

#include "isa/operation.h"

enum { NO_WAIT = UINT8_MAX };

typedef struct {
    MemoryQueue queue;            // that the instruction joins
    bool is_flat;                 // its address decides on the queue
    bool waits;                   // until each queue has no more than `allowed`
    uint8_t allowed[QUEUE_COUNT]; // or NO_WAIT
    // gfx12's samples return in order through a counter of their own, and join no queue.
    bool is_sample;
    uint8_t allowed_samples; // or NO_WAIT
} Counting;

Counting counting_of(const Operation *operation, unsigned generation);

// The most that an ordered queue's counter holds. A further operation stalls until the oldest is done.
unsigned counter_limit(MemoryQueue queue, unsigned generation);
const char *counter_name(MemoryQueue queue, unsigned generation);
