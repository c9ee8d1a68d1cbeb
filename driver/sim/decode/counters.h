// How each generation counts the memory operations that are under way, and waits for them.
#pragma once

#include "sim/decode/bind.h"

// The operations of the first two return in order. Those of the last, such as scalar loads, do not, so only a
// wait for zero covers one.
typedef enum { QUEUE_VECTOR, QUEUE_LDS, QUEUE_UNORDERED, QUEUE_COUNT } MemoryQueue;

enum { NO_WAIT = UINT8_MAX };

typedef struct {
    MemoryQueue queue;            // that the instruction joins, or QUEUE_COUNT
    bool is_flat;                 // its address decides on the queue
    bool waits;                   // until each queue has no more than `allowed`
    uint8_t allowed[QUEUE_COUNT]; // or NO_WAIT
} Counting;

// Of an instruction that has been bound.
Counting counting_of(const Binding *binding);
// The most that an ordered queue's counter holds. A further operation stalls until the oldest is done.
unsigned counter_limit(MemoryQueue queue, unsigned generation);
const char *counter_name(MemoryQueue queue, unsigned generation);
