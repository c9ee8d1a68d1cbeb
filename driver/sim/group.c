// Running the waves of one work-group.
#include "base/os/clock.h"
#include "base/os/interrupt.h"
#include "sim/observer.h"
#include "sim/schedule.h"

// In instructions.
enum { BETWEEN_CHECKS = 1 << 12, LONGEST_STEP = 1 << 24 };

void wave_jump(Wave *wave, const Instruction *from, uint64_t address) {
    const Instruction **remembered = &wave->group->jumps[(address / 4 ^ address / 256) % JUMPS_REMEMBERED];
    Simulator *sim = wave->group->dispatch->sim;
    Error err;
    if ((*remembered && (*remembered)->address == address) ||
        (*remembered = code_find(&sim->code, &sim->memory, address, wave->lanes, &err)))
        wave_enter(wave, *remembered);
    else
        wave_fail(wave, from, LAUNCH_MEMORY_FAULT, err.message);
}

// These two return how much of the turn is left.
static unsigned run_plainly(Wave *wave, unsigned left) {
    uint64_t *counts = wave->group->counts;
    for (; left > 0 && wave->state == WAVE_RUNNING; left--) {
        const Instruction *instruction = wave->next++;
        counts[instruction->instruction_class]++;
        instruction->execute(wave, instruction);
    }
    return left;
}

static unsigned run_indexing_or_skipping(Wave *wave, unsigned left) {
    for (; left > 0 && wave->state == WAVE_RUNNING; left--) {
        const Instruction *instruction = wave->next++;
        InstructionClass kind = instruction->instruction_class;
        if (wave->mode & MODE_SKIPS &&
            (kind == CLASS_VECTOR_ALU || kind == CLASS_VECTOR_MEMORY || kind == CLASS_LDS))
            continue;
        wave->group->counts[kind]++;
        (instruction->watch ? instruction->execute : wave_run)(wave, instruction);
    }
    return left;
}

// Returns how many instructions it ran.
static unsigned take_turn(Wave *wave, unsigned length) {
    unsigned left = length;
    while (left > 0 && wave->state == WAVE_RUNNING) {
        left =
            (wave->mode & (MODE_INDEXES | MODE_SKIPS) ? run_indexing_or_skipping : run_plainly)(wave, left);
        if (wave->state == WAVE_CHANGED_MODE)
            wave->state = WAVE_RUNNING;
    }
    return length - left;
}

Wave *group_unfinished_wave(const Group *group) {
    Wave *found = NULL;
    for (unsigned i = 0; i < group->wave_count; i++)
        if (group->waves[i]->state != WAVE_ENDED && (!found || found->state == WAVE_AT_BARRIER))
            found = group->waves[i];
    return found;
}

static bool may_go_on(Group *group) {
    Dispatch *dispatch = group->dispatch;
    Wave *wave = group_unfinished_wave(group);
    Error err;
    if (dispatch->failed_group < group->index && !dispatch_outlasts(dispatch, dispatch->result.outcome))
        return false;
    if (!interrupt_check(&err))
        wave_fail(wave, wave->next, LAUNCH_OTHER_FAILURE, err.message);
    else if (dispatch->request->cancelled && *dispatch->request->cancelled)
        wave_fail(wave, wave->next, LAUNCH_OTHER_FAILURE, "the dispatch was cancelled");
    else if (monotonic_seconds() > dispatch->deadline)
        wave_fail(wave, wave->next, LAUNCH_TIMEOUT, "the kernel did not finish within the timeout");
    return wave->state != WAVE_FAILED;
}

// As in the hardware, a barrier does not wait for waves that have ended. False when it can never open.
static bool open_barrier_if_all_came(Group *group) {
    for (unsigned i = 0; i < group->wave_count; i++) {
        const Wave *wave = group->waves[i];
        if (wave->state != WAVE_ENDED && wave->state != WAVE_AT_BARRIER && !wave->has_signalled)
            return true;
    }
    const SimChecks *checks = &group->dispatch->sim->code.config.checks;
    observers_see_barrier(group);
    for (unsigned i = 0; i < group->wave_count; i++) {
        Wave *wave = group->waves[i];
        if (wave->state == WAVE_AT_BARRIER && !wave->has_signalled && group->wave_count > 1) {
            wave_fail(wave, wave->next - 1, LAUNCH_TIMEOUT,
                      "a GPU would hang: a wave waits at a barrier that it has not signalled");
            return false;
        }
        wave->has_signalled = false;
        wave->stalls_at_load = checks->acts_as_card && !checks->shuffles;
        wave->may_pass = wave->state != WAVE_AT_BARRIER;
        if (wave->state == WAVE_AT_BARRIER)
            wave->state = WAVE_RUNNING;
    }
    return true;
}

// What a round in which a wave gave way costs of the group's patience. It is little while another works, as
// that one may hold the lock.
enum { ALL_WAIT = 16, SOME_WAIT = 1 };

static unsigned cost_of_round(Group *group) {
    for (unsigned i = 0; i < group->wave_count; i++)
        if (group->waves[i]->state == WAVE_RUNNING && !group->waves[i]->has_given_way)
            return SOME_WAIT;
    for (unsigned i = 0; i < group->wave_count; i++)
        group->waves[i]->has_given_way = false;
    return ALL_WAIT;
}

GroupState group_step(Group *group, unsigned patience) {
    uint64_t spent = 0;
    for (unsigned done = 0, next_check = 0; done < LONGEST_STEP;) {
        if (done >= next_check && !may_go_on(group))
            return GROUP_FAILED;
        next_check = done >= next_check ? done + BETWEEN_CHECKS : next_check;

        Turn turns[MOST_WAVES];
        schedule_round(turns, group);
        unsigned ended = 0;
        bool gave_way = false;
        for (unsigned i = 0; i < group->wave_count; i++) {
            Wave *wave = group->waves[turns[i].wave];
            done += take_turn(wave, turns[i].length);
            if (wave->state == WAVE_FAILED)
                return GROUP_FAILED;
            ended += wave->state == WAVE_ENDED;
            if (wave->state == WAVE_YIELDED)
                gave_way = wave->has_given_way = true;
            if (wave->state == WAVE_YIELDED || wave->state == WAVE_STALLED)
                wave->state = WAVE_RUNNING;
        }
        if (ended == group->wave_count)
            return GROUP_ENDED;
        spent += gave_way ? cost_of_round(group) : 0;
        if (!open_barrier_if_all_came(group))
            return GROUP_FAILED;
        if (spent >= (uint64_t)patience * ALL_WAIT)
            return GROUP_WAITING;
    }
    return GROUP_PAUSED;
}

static uint64_t hash_memory(uint64_t hash, const void *memory, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t))
        hash = (hash ^ hash >> 32 ^ load_u32((const uint8_t *)memory + at)) * 0x9e3779b97f4a7c15;
    return hash;
}

static bool wave_is_stale(Wave *wave) {
    uint64_t hash = hash_memory(wave->next->address + wave->scc, wave->s, SGPR_COUNT * sizeof(uint32_t));
    for (unsigned i = 0; i < wave->vgprs_ready; i++)
        hash = hash_memory(hash, wave->v[i].lane, wave->lanes * sizeof(uint32_t));
    for (unsigned i = 0; i < wave->agprs_ready; i++)
        hash = hash_memory(hash, wave->v[FIRST_AGPR + i].lane, wave->lanes * sizeof(uint32_t));
    for (unsigned i = 0; i < LESSER(wave->past_state_count, STATES_REMEMBERED); i++)
        if (wave->past_states[i] == hash >> 32)
            return true;
    wave->past_states[wave->past_state_count++ % STATES_REMEMBERED] = (uint32_t)(hash >> 32);
    return false;
}

static bool memory_is_stale(Group *group) {
    uint64_t hash = hash_memory(1, group->waves[0]->lds, group->waves[0]->lds_size);
    for (unsigned i = 0; i < group->wave_count; i++) {
        const Wave *wave = group->waves[i];
        for (size_t lane = 0; lane < wave->lanes; lane++)
            hash = hash_memory(hash, wave->scratch + lane * wave->scratch_size, wave->scratch_ready);
    }
    for (unsigned i = 0; i < LESSER(group->past_memory_count, MEMORIES_REMEMBERED); i++)
        if (group->past_memories[i] == hash)
            return true;
    group->past_memories[group->past_memory_count++ % MEMORIES_REMEMBERED] = hash;
    return false;
}

bool group_is_stale(Group *group) {
    bool is_stale = true;
    for (unsigned i = 0; i < group->wave_count; i++)
        is_stale &= group->waves[i]->state == WAVE_ENDED || wave_is_stale(group->waves[i]);
    return is_stale && memory_is_stale(group);
}
