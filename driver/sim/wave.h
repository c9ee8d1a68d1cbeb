// A wave's state, and access to its operands.
#pragma once

#include "sim/decode/instruction.h"

typedef enum { WAVE_RUNNING, WAVE_YIELDED, WAVE_AT_BARRIER, WAVE_ENDED, WAVE_FAILED } WaveState;

// The MODE register. Rounding and denormals have one field for f32, and one for f64 and f16.
enum { MODE_ROUND_SHIFT = 0, MODE_DENORMAL_SHIFT = 4, MODE_DX10_CLAMP = 1 << 8, MODE_IEEE = 1 << 9 };
enum { MODE_FP16_OVERFLOW = 1 << 23 };
enum { DENORMALS_IN = 1 << 0, DENORMALS_OUT = 1 << 1 };

// Room past the last register, so that no operand can reach outside a file.
enum { REGISTER_SLACK = 32 };

typedef struct Group Group;
typedef struct Shadow Shadow;

struct Wave {
    Lanes v[VGPR_COUNT + REGISTER_SLACK];
    uint32_t s[SGPR_COUNT + REGISTER_SLACK];
    const Instruction *next;
    uint64_t all_lanes; // a bit for each of its 32 or 64
    unsigned lanes;
    WaveState state;
    bool scc;
    bool indexes_vgprs; // between s_set_gpr_idx_on and _off
    uint32_t mode;
    unsigned number; // in its group
    Group *group;
    Shadow *shadow;            // NULL without the race and uninit checks
    struct WavePoison *poison; // NULL without the uninit check
    uint8_t *lds;
    uint32_t lds_size;
    uint8_t *scratch;      // each lane's share in turn
    uint32_t scratch_size; // of one share
    SimRegion recent[2];   // the regions used last, which the next access is likely to fall in
};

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
    switch ((OperandKind)operand->kind) {
    case OPERAND_SGPR: return operand->count > 1 ? wave_pair(wave, operand->index) : wave->s[operand->index];
    case OPERAND_SCC: return wave->scc;
    case OPERAND_VCC_IS_ZERO: return wave_vcc(wave) == 0;
    case OPERAND_EXEC_IS_ZERO: return wave_exec(wave) == 0;
    default: return operand->value;
    }
}

INLINE void scalar_write(Wave *wave, const Operand *operand, uint64_t value) {
    if (operand->kind == OPERAND_SGPR && operand->count > 1)
        wave_set_pair(wave, operand->index, value);
    else if (operand->kind == OPERAND_SGPR)
        wave->s[operand->index] = (uint32_t)value;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is a name to declare.
#define FOR_LANES(lane) for (unsigned lane = 0; lane < LANES; lane++)
// `lane` takes the number of each set bit, from the lowest.
#define FOR_ACTIVE_LANES(lane, mask)                                                                         \
    for (uint64_t rest_ = (mask), lane; rest_ && (lane = (uint64_t)__builtin_ctzll(rest_), true);            \
         rest_ &= rest_ - 1)
// NOLINTEND(bugprone-macro-parentheses)

INLINE void lanes_fill(Lanes *lanes, uint32_t value) {
    FOR_LANES(i)
        lanes->lane[i] = value;
}

// 1 or 0 in each lane. It goes by halves so that it vectorises with 32-bit shifts.
INLINE void lanes_from_mask(Lanes *lanes, uint64_t mask) {
    for (unsigned half = 0; half < LANES; half += 32)
        for (unsigned i = 0; i < 32; i++)
            lanes->lane[half + i] = (uint32_t)(mask >> half) >> i & 1;
}

INLINE uint64_t lanes_to_mask(const Lanes *lanes) {
    uint32_t low = 0;
    uint32_t high = 0;
    for (unsigned i = 0; i < 32; i++) {
        low |= lanes->lane[i] << i;
        high |= lanes->lane[i + 32] << i;
    }
    return low | (uint64_t)high << 32;
}

// Changes only the lanes in `mask`.
INLINE void lanes_write(Lanes *restrict to, const Lanes *restrict from, uint64_t mask) {
    if (mask == UINT64_MAX) {
        FOR_LANES(i)
            to->lane[i] = from->lane[i];
        return;
    }
    Lanes active;
    lanes_from_mask(&active, mask);
    FOR_LANES(i)
        to->lane[i] = (from->lane[i] & -active.lane[i]) | (to->lane[i] & (active.lane[i] - 1));
}

// One 32-bit word of an operand, in every lane: the register itself, or else a copy in `spare`.
INLINE const Lanes *lanes_read(Lanes *spare, const Wave *wave, const Operand *operand, unsigned word) {
    if (operand->kind == OPERAND_VGPR)
        return &wave->v[operand->index + word];
    lanes_fill(spare, (uint32_t)(scalar_read(wave, operand) >> (32 * word)));
    return spare;
}
