// A wave's state, and access to its operands.
#pragma once

#include "sim/instruction.h"
#include "sim/mode.h"
#include "sim/sim.h"

typedef enum {
    WAVE_RUNNING,
    WAVE_CHANGED_MODE, // so that its turn goes on in another loop
    WAVE_STALLED,      // its turn ends, but it waits for no other
    WAVE_YIELDED,
    WAVE_AT_BARRIER,
    WAVE_ENDED,
    WAVE_FAILED
} WaveState;

// Room past the last register, so that no operand can reach outside a file. Executors stage values there.
enum { REGISTER_SLACK = 32, ALL_VGPRS = VGPR_COUNT + REGISTER_SLACK };

// What registers, LDS and scratch hold before they are written, so that nothing happens to be useful.
enum { UNSET_BYTE = 0xa5 };

enum { REGIONS_REMEMBERED = 4, STATES_REMEMBERED = 64 };

typedef struct {
    uint64_t address;
    uint32_t value;
    unsigned repeats, repeats_since_store, reads_since, span;
} Polling;

typedef struct Group Group;

struct Wave {
    Lanes v[ALL_VGPRS];
    uint32_t s[SGPR_COUNT + REGISTER_SLACK];
    const Instruction *next;
    uint64_t all_lanes; // a bit for each of its 32 or 64
    unsigned lanes;
    WaveState state;
    bool scc;
    uint32_t mode;
    unsigned generation;
    unsigned number; // in its group
    Group *group;
    uint8_t *lds;
    uint32_t lds_size;
    uint32_t lds_room;     // in the whole blocks that a card would give
    uint8_t *scratch;      // each lane's share in turn
    uint32_t scratch_size; // of one share
    // How much of each has been unset since the wave started. The rest is, when code first reaches it.
    uint32_t vgprs_ready, agprs_ready, scratch_ready;
    bool has_signalled, may_pass; // at its group's barrier
    bool stalls_at_load;
    uint64_t ticket; // not 0 while it waits at one of the whole GPU
    Polling polling;
    bool has_given_way;                      // since all waves last had
    uint32_t past_states[STATES_REMEMBERED]; // as hashes: see group_is_stale
    unsigned past_state_count;
};

// Makes an instruction the next, from outside its block.
void wave_enter(Wave *wave, const Instruction *instruction);

// Stops the dispatch. The report adds the kernel, the first active work-item and the instruction.
void wave_fail(Wave *wave, const Instruction *instruction, LaunchOutcome outcome, const char *cause);

INLINE uint64_t wave_pair(const Wave *wave, unsigned index) {
    return wave->s[index] | (uint64_t)wave->s[index + 1] << 32;
}

INLINE void wave_set_pair(Wave *wave, unsigned index, uint64_t value) {
    wave->s[index] = (uint32_t)value;
    wave->s[index + 1] = (uint32_t)(value >> 32);
}

INLINE uint64_t wave_exec(const Wave *wave) {
    return wave_pair(wave, SGPR_EXEC) & wave->all_lanes;
}

// A lane's work-item, counted within its group. LANES stands for the first active lane.
INLINE unsigned wave_item(const Wave *wave, unsigned lane) {
    uint64_t exec = wave_exec(wave);
    return wave->number * wave->lanes + (lane < LANES ? lane : exec ? (unsigned)__builtin_ctzll(exec) : 0);
}

// In wave32, its upper word is a register like any other.
INLINE uint64_t wave_vcc(const Wave *wave) {
    return wave_pair(wave, SGPR_VCC) & wave->all_lanes;
}

// Any operand but a vector register. An absent one is 0.
INLINE uint64_t scalar_read(const Wave *wave, const Operand *operand) {
    if (operand->kind == OPERAND_SGPR)
        return operand->count > 1 ? wave_pair(wave, operand->index) : wave->s[operand->index];
    if (__builtin_expect(operand->kind < OPERAND_SCC, true))
        return operand->value;
    return operand->kind == OPERAND_SCC
               ? wave->scc
               : (operand->kind == OPERAND_VCC_IS_ZERO ? wave_vcc(wave) : wave_exec(wave)) == 0;
}

INLINE void scalar_write(Wave *wave, const Operand *operand, uint64_t value) {
    if (operand->kind == OPERAND_SGPR && operand->count > 1)
        wave_set_pair(wave, operand->index, value);
    else if (operand->kind == OPERAND_SGPR)
        wave->s[operand->index] = (uint32_t)value;
}

// For scalar operands.
INLINE uint64_t wave_read_source(const Wave *wave, const Instruction *instruction, Slot slot) {
    return scalar_read(wave, &instruction->operation.operands[slot]);
}

INLINE void wave_write_result(Wave *wave, const Instruction *instruction, uint64_t value) {
    scalar_write(wave, &instruction->operation.operands[SLOT_RESULT], value);
}

// One 32-bit word of an operand, in every lane: the register itself, or else a copy in `spare`.
INLINE const Lanes *lanes_read(Lanes *spare, const Wave *wave, const Operand *operand, unsigned word,
                               unsigned blocks) {
    if (operand->kind == OPERAND_VGPR)
        return &wave->v[operand->index + word];
    lanes_fill(spare, word < 2 ? (uint32_t)(scalar_read(wave, operand) >> (32 * word)) : 0, blocks);
    return spare;
}

// A wave that reads the same value at the same place again and again is waiting for another. One read stands
// for its loop, and is replaced ever more rarely, so that a loop of any length comes back to it.
INLINE void wave_poll(Wave *wave, uint64_t address, uint32_t value) {
    enum { POLLS_IN_A_TURN = 16, POLLS_WITH_STORES = 256, LONGEST_LOOP = 1024 };
    Polling *polling = &wave->polling;
    if (address == polling->address && value == polling->value) {
        polling->reads_since = 0;
        bool has_waited = ++polling->repeats_since_store % POLLS_IN_A_TURN == 0;
        has_waited |= ++polling->repeats % POLLS_WITH_STORES == 0;
        if (has_waited && wave->state == WAVE_RUNNING)
            wave->state = WAVE_YIELDED;
    } else if (++polling->reads_since > polling->span) {
        *polling = (Polling){address, value, .span = LESSER(2 * polling->span + 1, LONGEST_LOOP)};
    }
}

void wave_run_indexed(Wave *wave, const Instruction *instruction);

// Runs an instruction without its observers.
INLINE void wave_run(Wave *wave, const Instruction *instruction) {
    (wave->mode & MODE_INDEXES ? wave_run_indexed : instruction->run)(wave, instruction);
}
