// Trying an instruction with its doubted bits changed.
#include <string.h>

#include "checks/poison.h"

enum { MOST_TOUCHED = 128 };

// The registers of one kind that an instruction uses. A result counts too, as lanes or halves of it may stay.
typedef struct {
    uint16_t index[MOST_TOUCHED];
    bool is_result[MOST_TOUCHED];
    unsigned count;
} Registers;

typedef struct {
    WavePoison *poison;
    Registers vectors, scalars;
    bool reads_doubt, has_part_result;
} Touched;

static void list_touched(Touched *touched, WavePoison *poison, const RegisterUses *uses, uint64_t lanes) {
    touched->poison = poison;
    touched->vectors.count = touched->scalars.count = 0;
    touched->reads_doubt = touched->has_part_result = false;
    for (const RegisterUse *use = uses->items; use < uses->items + uses->count; use++) {
        bool is_vector = use->first < FIRST_SCALAR;
        Registers *list = is_vector ? &touched->vectors : &touched->scalars;
        unsigned first = is_vector ? use->first : use->first - (unsigned)FIRST_SCALAR;
        for (unsigned index = first;
             index < LESSER(first + use->count, is_vector ? (unsigned)VGPR_COUNT : SCALARS) &&
             list->count < MOST_TOUCHED;
             index++) {
            bool is_doubted = is_vector ? poison->doubted_lanes[index] & lanes : poison->scalar_doubt[index];
            list->is_result[list->count] = use->is_written;
            list->index[list->count++] = (uint16_t)index;
            touched->reads_doubt |= is_doubted && !use->is_written;
            touched->has_part_result |= is_doubted && use->is_written && use->halves != BOTH_HALVES;
        }
    }
}

static uint32_t blame_lane(const Touched *touched, unsigned lane, bool is_result) {
    for (unsigned i = 0; i < touched->vectors.count; i++)
        if (touched->vectors.is_result[i] == is_result &&
            poison_doubt(touched->poison, touched->vectors.index[i], lane))
            return touched->poison->origins[touched->vectors.index[i]].lane[lane];
    return 0;
}

// The origin of a doubted operand, sources first: in this lane or a scalar register, or else in any lane.
static uint32_t blame(const Touched *touched, unsigned lane) {
    uint32_t origin = blame_lane(touched, lane, false);
    for (unsigned i = 0; !origin && i < touched->scalars.count; i++)
        if (!touched->scalars.is_result[i] && touched->poison->scalar_doubt[touched->scalars.index[i]])
            origin = touched->poison->scalar_origins[touched->scalars.index[i]];
    origin = origin ? origin : blame_lane(touched, lane, true);
    for (unsigned step = 1; !origin && step < 2 * LANES; step++)
        origin = blame_lane(touched, (lane ^ step) % LANES, step >= LANES);
    return origin;
}

static uint32_t get_scalar(const Wave *wave, unsigned index) {
    return index == SCALAR_SCC ? wave->scc : wave->s[index];
}

static void set_scalar(Wave *wave, unsigned index, uint32_t value) {
    if (index == SCALAR_SCC)
        wave->scc = value;
    else
        wave->s[index] = value;
}

// The values of the touched registers, in their order.
typedef struct {
    Lanes v[MOST_TOUCHED];
    uint32_t s[MOST_TOUCHED];
} Values;

static void save(Values *values, const Wave *wave, const Touched *touched) {
    for (unsigned i = 0; i < touched->vectors.count; i++)
        values->v[i] = wave->v[touched->vectors.index[i]];
    for (unsigned i = 0; i < touched->scalars.count; i++)
        values->s[i] = get_scalar(wave, touched->scalars.index[i]);
}

// Runs it with the doubted bits inverted, or cleared, and then undoes that.
static void try_changed(Values *outcome, Wave *wave, const Instruction *instruction, const Touched *touched,
                        bool clears) {
    Values before;
    save(&before, wave, touched);
    for (unsigned i = 0; i < touched->vectors.count; i++) {
        unsigned index = touched->vectors.index[i];
        const Lanes *doubt = &touched->poison->doubt[index];
        for (unsigned block = 0; touched->poison->doubted_lanes[index] && block < MOST_BLOCKS; block++)
            wave->v[index].block[block] = clears ? before.v[i].block[block] & ~doubt->block[block]
                                                 : before.v[i].block[block] ^ doubt->block[block];
    }
    for (unsigned i = 0; i < touched->scalars.count; i++) {
        uint32_t doubt = touched->poison->scalar_doubt[touched->scalars.index[i]];
        set_scalar(wave, touched->scalars.index[i], clears ? before.s[i] & ~doubt : before.s[i] ^ doubt);
    }
    wave_run(wave, instruction);
    save(outcome, wave, touched);
    for (unsigned i = 0; i < touched->vectors.count; i++)
        wave->v[touched->vectors.index[i]] = before.v[i];
    for (unsigned i = 0; i < touched->scalars.count; i++)
        set_scalar(wave, touched->scalars.index[i], before.s[i]);
}

// Compilers pack bytes with adds and multiplies too.
static bool is_packing(uint32_t doubt) {
    return doubt != UINT32_MAX && (doubt & 0x01010101) * 0xff == doubt;
}

typedef struct {
    Values tried;
    uint64_t exec;   // before the instruction
    uint32_t origin; // ORIGIN_COMPUTED, if it does arithmetic
    uint64_t unsure; // the lanes whose comparison might go either way, whatever was tried
} Trial;

static void spread_to_vectors(const Wave *wave, const Touched *touched, const Trial *trial) {
    WavePoison *poison = touched->poison;
    uint64_t changed = 0;
    for (unsigned i = 0; i < touched->vectors.count; i++)
        for (unsigned lane = 0; touched->vectors.is_result[i] && lane < wave->lanes; lane++)
            changed |=
                (uint64_t)(trial->tried.v[i].lane[lane] != wave->v[touched->vectors.index[i]].lane[lane])
                << lane;
    Lanes blamed;
    FOR_ACTIVE_LANES(lane, changed)
        blamed.lane[lane] = blame(touched, (unsigned)lane);
    for (unsigned i = 0; i < touched->vectors.count; i++) {
        unsigned index = touched->vectors.index[i];
        if (!touched->vectors.is_result[i])
            continue;
        uint64_t kept = poison->doubted_lanes[index] & ~trial->exec;
        Lanes *doubt = poison_open(poison, index);
        for (unsigned block = 0; block < wave->lanes / BLOCK_LANES; block++)
            doubt->block[block] = trial->tried.v[i].block[block] ^ wave->v[index].block[block];
        FOR_ACTIVE_LANES(lane, changed & ~kept)
            poison->origins[index].lane[lane] =
                blamed.lane[lane] | (is_packing(doubt->lane[lane]) ? 0 : trial->origin);
        poison_recount(poison, index);
    }
}

// Sets doubts[i] and origins[i] for each scalar result. A mask has a bit for each lane, in one or two words.
static void judge_scalars(uint32_t *doubts, uint32_t *origins, const Wave *wave, const Touched *touched,
                          const Trial *trial) {
    const Registers *scalars = &touched->scalars;
    for (unsigned i = 0; i < scalars->count; i++) {
        unsigned word = wave->lanes == LANES && scalars->index[i] % 2;
        doubts[i] |= (trial->tried.s[i] ^ get_scalar(wave, scalars->index[i])) |
                     (uint32_t)(trial->unsure >> 32 * word);
        origins[i] = scalars->is_result[i] && doubts[i]
                         ? blame(touched, 32 * word + (unsigned)__builtin_ctz(doubts[i])) | trial->origin
                         : 0;
    }
}

// A test for equality would come out the same with nearly any bits.
static uint64_t wholly_doubted_lanes(const Touched *touched, uint64_t exec) {
    uint64_t lanes = 0;
    for (unsigned i = 0; i < touched->vectors.count; i++) {
        unsigned index = touched->vectors.index[i];
        FOR_ACTIVE_LANES(lane, touched->poison->doubted_lanes[index] & exec)
            lanes |= (uint64_t)(touched->poison->doubt[index].lane[lane] == UINT32_MAX) << lane;
    }
    return lanes;
}

static void run_tried(const Poison *poison, Wave *wave, const Instruction *instruction,
                      const Touched *touched) {
    const Registers *scalars = &touched->scalars;
    bool compares = instruction->operation.flags & COMPARES;
    Trial trial, cleared;
    trial.exec = wave_exec(wave);
    trial.origin = cleared.origin = instruction->operation.flags & MOVES_BITS ? 0 : ORIGIN_COMPUTED;
    trial.unsure = cleared.unsure = compares ? wholly_doubted_lanes(touched, trial.exec) : 0;
    try_changed(&trial.tried, wave, instruction, touched, false);
    if (compares)
        try_changed(&cleared.tried, wave, instruction, touched, true);
    wave_run(wave, instruction);

    uint32_t doubts[MOST_TOUCHED], origins[MOST_TOUCHED];
    memset(doubts, 0, scalars->count * sizeof *doubts);
    judge_scalars(doubts, origins, wave, touched, &trial);
    if (compares)
        judge_scalars(doubts, origins, wave, touched, &cleared);
    spread_to_vectors(wave, touched, &trial);
    for (unsigned i = 0; i < scalars->count; i++) {
        unsigned word = scalars->index[i] - (unsigned)SGPR_EXEC;
        if (word < wave->lanes / 32 && origins[i] & ~ORIGIN_COMPUTED)
            poison_report(poison, wave, instruction, 32 * word + (unsigned)__builtin_ctz(doubts[i]),
                          origins[i], "used for a branch");
        if (scalars->is_result[i])
            poison_set_scalar(touched->poison, scalars->index[i], word < 2 ? 0 : doubts[i], origins[i]);
    }
}

static void trust_scalar_results(const Touched *touched) {
    for (unsigned i = 0; i < touched->scalars.count; i++)
        if (touched->scalars.is_result[i])
            poison_set_scalar(touched->poison, touched->scalars.index[i], 0, 0);
}

static void trust_vector_results(const Touched *touched, uint64_t lanes) {
    for (unsigned i = 0; i < touched->vectors.count; i++) {
        unsigned index = touched->vectors.index[i];
        uint64_t *doubted = &touched->poison->doubted_lanes[index];
        if (!touched->vectors.is_result[i] || !(*doubted & lanes))
            continue;
        FOR_ACTIVE_LANES(lane, *doubted & lanes)
            touched->poison->doubt[index].lane[lane] = 0;
        *doubted &= ~lanes;
        touched->poison->doubted_count -= !*doubted;
    }
}

static void run_access(const Poison *poison, Wave *wave, const Instruction *instruction,
                       const Touched *touched) {
    const WavePoison *own = touched->poison;
    static const Slot slots[] = {SLOT_ADDRESS, SLOT_BASE, SLOT_OFFSET};
    uint64_t lanes = instruction->instruction_class == CLASS_SCALAR_MEMORY ? 1 : wave_exec(wave);
    for (size_t i = 0; touched->reads_doubt && lanes && i < COUNT_OF(slots); i++) {
        const Operand *part = &instruction->operation.operands[slots[i]];
        for (unsigned index = part->index; index < part->index + part->count; index++) {
            if (part->kind == OPERAND_SGPR && index < SCALARS && own->scalar_doubt[index])
                poison_report(poison, wave, instruction, LANES, own->scalar_origins[index],
                              "used as an address");
            FOR_ACTIVE_LANES(lane, part->kind == OPERAND_VGPR ? own->doubted_lanes[index] & lanes : 0)
                poison_report(poison, wave, instruction, (unsigned)lane, own->origins[index].lane[lane],
                              "used as an address");
        }
    }
    trust_scalar_results(touched);
    wave_run(wave, instruction);
    // Doubt is not followed through these, whose results are not what a lane has read.
    if (instruction->operation.flags & (CROSSES_LANES | COUNTS_LANES | FORMATTED))
        trust_vector_results(touched, wave_exec(wave));
}

// A branch asks whether its condition is zero, which one bit that is surely set decides.
static void check_branch(const Poison *poison, Wave *wave, const Instruction *instruction,
                         const Touched *touched) {
    for (unsigned i = 0; i < touched->scalars.count; i++) {
        unsigned index = touched->scalars.index[i];
        if (get_scalar(wave, index) & ~touched->poison->scalar_doubt[index])
            return;
    }
    poison_report(poison, wave, instruction, LANES, blame(touched, 0), "used for a branch");
}

void poison_run(Poison *poison, Wave *wave, const Instruction *instruction, const RegisterUses *uses) {
    const Operation *operation = &instruction->operation;
    bool crosses = poison_crosses_lanes(instruction);
    Touched touched;
    list_touched(&touched, &poison->waves[wave->number], uses, crosses ? UINT64_MAX : wave_exec(wave));
    if (operation_access(operation) != ACCESS_NONE) {
        run_access(poison, wave, instruction, &touched);
        return;
    }
    bool may_be_tried = operation->opcode->family == FAMILY_SALU ||
                        instruction->instruction_class == CLASS_VECTOR_ALU ||
                        instruction->instruction_class == CLASS_LDS;
    if (may_be_tried && (touched.reads_doubt || touched.has_part_result || crosses)) {
        run_tried(poison, wave, instruction, &touched);
        return;
    }
    if (operation->flags & BRANCHES && touched.reads_doubt)
        check_branch(poison, wave, instruction, &touched);
    trust_vector_results(&touched, wave_exec(wave));
    trust_scalar_results(&touched);
    wave_run(wave, instruction);
}
