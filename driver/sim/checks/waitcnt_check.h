// The waitcnt check. The simulator's loads finish at once, so it keeps account of those that a GPU might not
// have finished yet.
#pragma once

#include "sim/decode/counters.h"
#include "sim/decode/register_use.h"

typedef struct {
    const Instruction *instruction;
    uint64_t lanes;
    uint64_t ticket; // its place in the queue, from 1
    RegisterUse result;
    MemoryQueue queue;
} PendingLoad;

enum { MOST_PENDING = 255 };

// One wave's. It starts zeroed.
typedef struct {
    uint64_t issued[QUEUE_COUNT], finished[QUEUE_COUNT];
    uint8_t awaited[REGISTER_COUNT]; // by how many of the loads
    unsigned count;
    PendingLoad items[MOST_PENDING];
} PendingLoads;

// Precedes the instruction's execution.
void waitcnt_check(PendingLoads *loads, const Wave *wave, const Instruction *instruction);
