// Running a wave under the checks that follow each instruction: uninit, barrier and waitcnt.
#pragma once

#include "sim/checks/barrier_check.h"
#include "sim/checks/waitcnt_check.h"

// What they need to know of an instruction, worked out once.
typedef struct Watch {
    RegisterUses uses;
    Counting counting;
    BarrierStep step;
} Watch;

typedef struct WaveWatch {
    BarrierTrail trail;
    PendingLoads loads;
} WaveWatch;

static inline bool watch_is_needed(const SimChecks *checks) {
    return checks->enabled & (1U << CHECK_UNINIT | 1U << CHECK_BARRIER | 1U << CHECK_WAITCNT);
}

// Sets `watch` in an instruction that has been bound.
void watch_bind(Instruction *instruction, const Machine *machine, unsigned lanes, Arena *arena);
void watch_start_group(Group *group);
void watch_take_turn(Wave *wave, unsigned length);
