// The barrier check: all work-items of a group must reach one barrier, by the same calls.
#pragma once

#include "sim/group.h"

typedef enum { STEP_OTHER, STEP_CALL, STEP_JUMP, STEP_SIGNAL, STEP_SPLIT_WAIT } BarrierStep;

enum { MOST_CALLS = 32 };

// How one wave came to where it is. It starts zeroed.
typedef struct {
    const Instruction *calls[MOST_CALLS]; // the outermost ones
    unsigned depth;
    bool has_signalled, needs_signal; // at gfx12's split barrier
} BarrierTrail;

BarrierStep barrier_step_of(const char *name);
// Follows the instruction's execution.
void barrier_follow(BarrierTrail *trail, const Wave *wave, const Instruction *instruction, BarrierStep step);
// For when each wave has ended or is at a barrier.
void barrier_check(const Group *group);
