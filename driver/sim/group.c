// Running the waves of one work-group.

#include "sim/group.h"

#include "base/os/clock.h"
#include "base/os/interrupt.h"
#include "sim/checks/finding.h"
#include "sim/checks/ordering.h"
#include "sim/checks/watch.h"
#include "sim/schedule.h"

#include <sched.h>

void wave_jump(Wave *wave, const Instruction *from, uint64_t address) {
    const Instruction **remembered = &wave->group->jumps[(address / 4 ^ address / 256) % JUMPS_REMEMBERED];
    Simulator *sim = wave->group->dispatch->sim;
    Error err;
    if ((*remembered && (*remembered)->address == address) ||
        (*remembered = code_find(&sim->code, &sim->memory, address, wave->lanes, &err)))
        wave->next = *remembered;
    else
        wave_fail(wave, from, LAUNCH_MEMORY_FAULT, err.message);
}

static void take_turn(Wave *wave, unsigned length) {
    uint64_t *counts = wave->group->counts;
    for (unsigned left = length; left > 0 && wave->state == WAVE_RUNNING; left--) {
        const Instruction *instruction = wave->next++;
        counts[instruction->instruction_class]++;
        instruction->execute(wave, instruction);
    }
}

static bool may_go_on(Wave *wave) {
    Dispatch *dispatch = wave->group->dispatch;
    Error err;
    if (dispatch->failed_group < wave->group->index)
        return false;
    if (!interrupt_check(&err))
        wave_fail(wave, wave->next, LAUNCH_OTHER_FAILURE, err.message);
    else if (dispatch->request->cancelled && *dispatch->request->cancelled)
        wave_fail(wave, wave->next, LAUNCH_OTHER_FAILURE, "the dispatch was cancelled");
    else if (monotonic_seconds() > dispatch->deadline)
        wave_fail(wave, wave->next, LAUNCH_TIMEOUT, "the kernel did not finish within the timeout");
    return wave->state != WAVE_FAILED;
}

bool group_run(Group *group) {
    if (!may_go_on(group->waves[0]))
        return false;
    if (group->watches)
        watch_start_group(group);
    for (;;) {
        Turn turns[MOST_WAVES];
        schedule_round(turns, group);
        unsigned in_state[WAVE_FAILED + 1] = {0};
        Wave *unfinished = NULL;
        for (unsigned i = 0; i < group->wave_count; i++) {
            Wave *wave = group->waves[turns[i].wave];
            (group->watches ? watch_take_turn : take_turn)(wave, turns[i].length);
            if (wave->state == WAVE_FAILED)
                return false;
            in_state[wave->state]++;
            if (wave->state != WAVE_ENDED && (!unfinished || unfinished->state == WAVE_AT_BARRIER))
                unfinished = wave;
        }
        if (!unfinished || !may_go_on(unfinished))
            return !unfinished;
        if (in_state[WAVE_YIELDED] > 0 && in_state[WAVE_RUNNING] == 0)
            sched_yield();
        // As in the hardware, a barrier does not wait for waves that have ended.
        bool opens = in_state[WAVE_RUNNING] + in_state[WAVE_YIELDED] == 0;
        if (opens && check_is_on(group->dispatch, CHECK_BARRIER))
            barrier_check(group);
        if (opens && check_is_on(group->dispatch, CHECK_RACE))
            ordering_pass_barrier(group->dispatch->shadow->ordering);
        for (unsigned i = 0; i < group->wave_count; i++)
            if (group->waves[i]->state == WAVE_YIELDED ||
                (opens && group->waves[i]->state == WAVE_AT_BARRIER))
                group->waves[i]->state = WAVE_RUNNING;
    }
}
