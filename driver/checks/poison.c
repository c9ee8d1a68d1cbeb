#include "checks/poison.h"

#include <stdlib.h>
#include <string.h>

#include "sim/describe.h"

enum { MOST_ORIGINS = 1 << 22, MOST_TOUCHED = 128 };

static void trust_all(WavePoison *poison) {
    memset(poison->is_doubted, 0, sizeof poison->is_doubted);
    poison->doubted_count = 0;
}

bool poison_start(Poison *poison, unsigned wave_count) {
    *poison = (Poison){.waves = aligned_alloc(alignof(WavePoison), wave_count * sizeof(WavePoison))};
    for (unsigned i = 0; poison->waves && i < wave_count; i++)
        trust_all(&poison->waves[i]);
    return poison->waves != NULL;
}

void poison_end(Poison *poison) {
    VECTOR_FREE(&poison->origins);
    free(poison->waves);
}

Lanes *poison_open(WavePoison *poison, unsigned index) {
    if (!poison->is_doubted[index]) {
        lanes_fill(&poison->doubt[index], 0, MOST_BLOCKS);
        poison->is_doubted[index] = true;
        poison->doubted_count++;
    }
    return &poison->doubt[index];
}

void poison_recount(WavePoison *poison, unsigned index) {
    uint32_t any = 0;
    FOR_LANES(lane)
        any |= poison->doubt[index].lane[lane];
    poison->doubted_count -= any == 0;
    poison->is_doubted[index] = any != 0;
}

uint32_t poison_add_origin(Poison *poison, const Origin *origin) {
    if (poison->origins.count == MOST_ORIGINS)
        return 0;
    if (VECTOR_PUSH(&poison->origins, *origin))
        return (uint32_t)poison->origins.count;
    poison->lacks_memory = true;
    return 0;
}

void poison_report(const Poison *poison, Wave *wave, const Instruction *instruction, unsigned lane,
                   uint32_t origin, const char *use) {
    Dispatch *dispatch = wave->group->dispatch;
    const Origin *from = poison_origin(poison, origin);
    if (!finding_is_new(dispatch, CHECK_UNINIT, from->reader.instruction, NULL))
        return;
    Buffer cause = {0};
    buffer_add_text(&cause, "read of ");
    describe_place(&cause, dispatch, from->space, from->place);
    buffer_add_text(&cause, ", which nothing wrote");
    Party user = party_of(use, wave, lane, instruction);
    finding_report(dispatch, CHECK_UNINIT, buffer_text(&cause), &from->reader, use ? &user : NULL);
    buffer_free(&cause);
}

// The vector registers that an instruction names. A result counts too, as lanes or halves of it may stay.
typedef struct {
    WavePoison *poison;
    uint16_t index[MOST_TOUCHED];
    bool is_result[MOST_TOUCHED];
    unsigned count;
} Touched;

// Returns whether any is doubted.
static bool list_touched(Touched *touched, WavePoison *poison, const RegisterUses *uses) {
    bool any_doubted = false;
    touched->poison = poison;
    touched->count = 0;
    for (const RegisterUse *use = uses->items; use < uses->items + uses->count; use++) {
        for (unsigned word = 0;
             use->first < FIRST_SCALAR && word < use->count && touched->count < MOST_TOUCHED; word++) {
            touched->is_result[touched->count] = use->is_written;
            touched->index[touched->count++] = (uint16_t)(use->first + word);
            any_doubted |= poison->is_doubted[use->first + word];
        }
    }
    return any_doubted;
}

// The origin of a doubted operand, sources first: in this lane, or else in any.
static uint32_t blame(const Touched *touched, unsigned lane) {
    for (unsigned step = 0; step < LANES; step++)
        for (unsigned i = touched->count; i-- > 0;)
            if (poison_doubt(touched->poison, touched->index[i], lane ^ step))
                return touched->poison->origins[touched->index[i]].lane[lane ^ step];
    return 0;
}

// What an instruction leaves behind.
typedef struct {
    Lanes v[MOST_TOUCHED];
    uint32_t s[SGPR_COUNT];
} Outcome;

static void save(Outcome *outcome, const Wave *wave, const Touched *touched) {
    for (unsigned i = 0; i < touched->count; i++)
        outcome->v[i] = wave->v[touched->index[i]];
    memcpy(outcome->s, wave->s, sizeof outcome->s);
}

// Runs it with the doubted bits inverted, or cleared, and then undoes that.
static void try_changed(Outcome *outcome, Wave *wave, const Instruction *instruction, const Touched *touched,
                        bool clears) {
    Outcome before;
    save(&before, wave, touched);
    for (unsigned i = 0; i < touched->count; i++) {
        const Lanes *doubt = &touched->poison->doubt[touched->index[i]];
        for (unsigned block = 0; touched->poison->is_doubted[touched->index[i]] && block < MOST_BLOCKS;
             block++)
            wave->v[touched->index[i]].block[block] = clears ? before.v[i].block[block] & ~doubt->block[block]
                                                             : before.v[i].block[block] ^ doubt->block[block];
    }
    wave_run(wave, instruction);
    save(outcome, wave, touched);
    for (unsigned i = 0; i < touched->count; i++)
        wave->v[touched->index[i]] = before.v[i];
    memcpy(wave->s, before.s, sizeof before.s);
}

// Doubt is not followed into scalar registers, so a comparison counts as a use.
static void run_comparison(const Poison *poison, Wave *wave, const Instruction *instruction,
                           const Touched *touched) {
    Outcome tried[2];
    for (unsigned i = 0; i < COUNT_OF(tried); i++)
        try_changed(&tried[i], wave, instruction, touched, i == 1);
    wave_run(wave, instruction);
    const Operand *result = &instruction->operation.operands[SLOT_RESULT];
    for (unsigned word = 0; word < wave->lanes / 32; word++) {
        unsigned at = (result->kind == OPERAND_SGPR ? result->index : (unsigned)SGPR_EXEC) + word;
        uint32_t changed =
            at < SGPR_COUNT ? (tried[0].s[at] ^ wave->s[at]) | (tried[1].s[at] ^ wave->s[at]) : 0;
        if (changed) {
            unsigned lane = 32 * word + (unsigned)__builtin_ctz(changed);
            poison_report(poison, wave, instruction, lane, blame(touched, lane), "compared");
            return;
        }
    }
}

static void run_spreading(Wave *wave, const Instruction *instruction, const Touched *touched) {
    WavePoison *poison = touched->poison;
    Outcome tried;
    try_changed(&tried, wave, instruction, touched, false);
    wave_run(wave, instruction);
    uint64_t changed = 0;
    for (unsigned i = 0; i < touched->count; i++)
        for (unsigned lane = 0; touched->is_result[i] && lane < wave->lanes; lane++)
            changed |= (uint64_t)(tried.v[i].lane[lane] != wave->v[touched->index[i]].lane[lane]) << lane;
    Lanes blamed;
    FOR_ACTIVE_LANES(lane, changed)
        blamed.lane[lane] = blame(touched, (unsigned)lane) |
                            (instruction->operation.flags & MOVES_BITS ? 0 : ORIGIN_COMPUTED);
    for (unsigned i = 0; i < touched->count; i++) {
        unsigned index = touched->index[i];
        if (!touched->is_result[i])
            continue;
        Lanes *doubt = poison_open(poison, index);
        FOR_ACTIVE_LANES(lane, changed)
            if (wave_exec(wave) >> lane & 1 || !doubt->lane[lane])
                poison->origins[index].lane[lane] = blamed.lane[lane];
        for (unsigned block = 0; block < wave->lanes / BLOCK_LANES; block++)
            doubt->block[block] = tried.v[i].block[block] ^ wave->v[index].block[block];
        poison_recount(poison, index);
    }
}

static void run_access(const Poison *poison, Wave *wave, const Instruction *instruction) {
    WavePoison *own = &poison->waves[wave->number];
    const Operand *address = &instruction->operation.operands[SLOT_ADDRESS],
                  *result = &instruction->operation.operands[SLOT_RESULT];
    for (unsigned index = address->index;
         address->kind == OPERAND_VGPR && index < address->index + address->count; index++)
        FOR_ACTIVE_LANES(lane, own->is_doubted[index] ? wave_exec(wave) : 0)
            if (own->doubt[index].lane[lane])
                poison_report(poison, wave, instruction, (unsigned)lane, own->origins[index].lane[lane],
                              "used as an address");
    wave_run(wave, instruction);
    // Doubt is not followed through these, whose results are not what a lane has read.
    for (unsigned word = 0;
         instruction->operation.flags & (CROSSES_LANES | COUNTS_LANES | FORMATTED) && word < result->count;
         word++) {
        Lanes *doubt = poison_open(own, result->index + word);
        FOR_ACTIVE_LANES(lane, wave_exec(wave))
            doubt->lane[lane] = 0;
        poison_recount(own, result->index + word);
    }
}

void poison_run(Poison *poison, Wave *wave, const Instruction *instruction, const RegisterUses *uses) {
    WavePoison *own = &poison->waves[wave->number];
    Touched touched;
    if (operation_access(&instruction->operation) != ACCESS_NONE) {
        run_access(poison, wave, instruction);
        return;
    }
    if (wave->mode & MODE_INDEXES || instruction->operation.flags & INDEXES)
        trust_all(own); // it reaches registers that it does not name
    if (!list_touched(&touched, own, uses))
        wave_run(wave, instruction);
    else if (instruction->operation.flags & COMPARES)
        run_comparison(poison, wave, instruction, &touched);
    else
        run_spreading(wave, instruction, &touched);
}
