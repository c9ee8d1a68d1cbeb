#include "sim/checks/poison.h"

#include "base/text.h"
#include "sim/alu/integer_math.h"

enum { MOST_ORIGINS = 1 << 22, MOST_TOUCHED = 128 };

Poison *poison_create(Shadow *shadow) {
    Poison *poison = shadow_allocate(shadow, 1, sizeof *poison);
    if (poison && (poison->block = shadow_allocate(shadow, shadow->group_waves + 1, sizeof(WavePoison))))
        poison->waves = (WavePoison *)align_up((uintptr_t)poison->block, alignof(WavePoison));
    return poison;
}

void poison_destroy(Poison *poison) {
    if (!poison)
        return;
    VECTOR_FREE(&poison->origins);
    free(poison->block);
    free(poison);
}

void poison_recount(WavePoison *poison, unsigned index) {
    uint32_t any = 0;
    FOR_LANES(lane)
        any |= poison->doubt[index].lane[lane];
    poison->doubted_count += (unsigned)(any != 0) - poison->is_doubted[index];
    poison->is_doubted[index] = any != 0;
}

static void trust_all(WavePoison *poison) {
    for (unsigned i = 0; poison->doubted_count > 0; i++) {
        if (poison->is_doubted[i]) {
            lanes_fill(&poison->doubt[i], 0);
            poison_recount(poison, i);
        }
    }
}

void poison_start_wave(Poison *poison, Wave *wave) {
    poison->origins.count = 0;
    wave->poison = &poison->waves[wave->number];
    trust_all(wave->poison);
}

// Returns 0, and the value is then trusted, when there is no room.
uint32_t poison_add_origin(Shadow *shadow, const Origin *origin) {
    Poison *poison = shadow->poison;
    if (poison->origins.count == MOST_ORIGINS)
        return 0;
    if (VECTOR_PUSH(&poison->origins, *origin))
        return (uint32_t)poison->origins.count;
    shadow->lacks_memory = true;
    return 0;
}

void poison_report(Wave *wave, const Instruction *instruction, unsigned lane, uint32_t origin,
                   const char *use) {
    Shadow *shadow = wave->shadow;
    const Origin *from = poison_origin(shadow->poison, origin);
    if (!finding_is_new(shadow->dispatch, CHECK_UNINIT, from->reader.instruction, NULL))
        return;
    Buffer cause = {0};
    buffer_add_text(&cause, "read of ");
    shadow_describe(&cause, shadow, from->area, from->offset);
    buffer_add_text(&cause, ", which nothing wrote");
    Party user = party_of(use, wave, lane, instruction);
    finding_report(shadow->dispatch, CHECK_UNINIT, buffer_text(&cause), &from->reader, use ? &user : NULL);
    buffer_free(&cause);
}

// The vector registers that an instruction names.
typedef struct {
    uint16_t index[MOST_TOUCHED];
    bool is_result[MOST_TOUCHED];
    unsigned count;
    bool any_doubted;
} Touched;

static void add_touched(Touched *touched, const WavePoison *poison, const Instruction *instruction) {
    for (unsigned i = 0; i < MOST_OPERANDS; i++) {
        const Operand *operand = &instruction->operands[i];
        for (unsigned word = 0; operand->kind == OPERAND_VGPR && word < operand->count; word++) {
            if (touched->count == MOST_TOUCHED)
                return;
            touched->is_result[touched->count] = i == 0 || text_starts_with(instruction->text, "v_swap");
            touched->index[touched->count++] = (uint16_t)(operand->index + word);
            touched->any_doubted |= poison->is_doubted[operand->index + word];
        }
    }
}

// The origin of a doubted operand, sources first: in this lane, or else in any.
static uint32_t blame(const WavePoison *poison, const Touched *touched, unsigned lane) {
    for (unsigned step = 0; step < LANES; step++)
        for (unsigned i = touched->count; i-- > 0;)
            if (poison->doubt[touched->index[i]].lane[lane ^ step])
                return poison->origins[touched->index[i]].lane[lane ^ step];
    return 0;
}

static bool only_moves_bits(const char *text) {
    static const char *const stems[] = {"mov",     "cndmask", "_and",    "_or",    "perm",  "lshlrev",
                                        "lshrrev", "ashrrev", "lshl_or", "_bf",    "align", "pack",
                                        "accvgpr", "lane",    "swap",    "swizzle"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strstr(text, stems[i]))
            return true;
    return false;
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
    for (unsigned i = 0; i < touched->count; i++)
        FOR_LANES(lane) {
            uint32_t value = before.v[i].lane[lane];
            uint32_t doubt = wave->poison->doubt[touched->index[i]].lane[lane];
            wave->v[touched->index[i]].lane[lane] = clears ? value & ~doubt : value ^ doubt;
        }
    instruction->execute(wave, instruction);
    save(outcome, wave, touched);
    for (unsigned i = 0; i < touched->count; i++)
        wave->v[touched->index[i]] = before.v[i];
    memcpy(wave->s, before.s, sizeof before.s);
}

// Doubt is not followed into scalar registers, so a comparison counts as a use.
static void execute_comparison(Wave *wave, const Instruction *instruction, const Touched *touched) {
    Outcome tried[2];
    for (unsigned i = 0; i < COUNT_OF(tried); i++)
        try_changed(&tried[i], wave, instruction, touched, i == 1);
    instruction->execute(wave, instruction);
    const Operand *result = &instruction->operands[0];
    for (unsigned word = 0; result->kind == OPERAND_SGPR && word < result->count; word++) {
        unsigned at = result->index + word;
        uint32_t changed = (tried[0].s[at] ^ wave->s[at]) | (tried[1].s[at] ^ wave->s[at]);
        if (changed) {
            unsigned lane = 32 * word + (unsigned)__builtin_ctz(changed);
            poison_report(wave, instruction, lane, blame(wave->poison, touched, lane), "compared");
            return;
        }
    }
}

static void execute_spreading(Wave *wave, const Instruction *instruction, const Touched *touched) {
    WavePoison *poison = wave->poison;
    Outcome tried;
    try_changed(&tried, wave, instruction, touched, false);
    instruction->execute(wave, instruction);
    uint32_t computed = only_moves_bits(instruction->text) ? 0 : ORIGIN_COMPUTED;
    Lanes blamed;
    FOR_LANES(lane)
        blamed.lane[lane] = blame(poison, touched, lane) | computed;
    for (unsigned i = 0; i < touched->count; i++) {
        unsigned index = touched->index[i];
        if (!touched->is_result[i])
            continue;
        FOR_LANES(lane) {
            uint32_t doubt = tried.v[i].lane[lane] ^ wave->v[index].lane[lane];
            if (wave_exec(wave) >> lane & 1 || !poison->doubt[index].lane[lane])
                poison->origins[index].lane[lane] = blamed.lane[lane];
            poison->doubt[index].lane[lane] = doubt;
        }
        poison_recount(poison, index);
    }
}

static void check_address(Wave *wave, const Instruction *instruction, const Operand *address) {
    for (unsigned word = 0; address->kind == OPERAND_VGPR && word < address->count; word++)
        FOR_ACTIVE_LANES(lane, wave->poison->is_doubted[address->index + word] ? wave_exec(wave) : 0)
            if (wave->poison->doubt[address->index + word].lane[lane])
                poison_report(wave, instruction, (unsigned)lane,
                              wave->poison->origins[address->index + word].lane[lane], "used as an address");
}

void poison_execute(Wave *wave, const Instruction *instruction) {
    enum { LDS_ADDRESS = 1, VECTOR_ADDRESS = 2 }; // among the operands
    InstructionClass kind = instruction->instruction_class;
    Touched touched;
    touched.count = 0;
    touched.any_doubted = false;
    if (kind == CLASS_VECTOR_MEMORY || (kind == CLASS_LDS && instruction->row)) {
        check_address(wave, instruction,
                      &instruction->operands[kind == CLASS_LDS ? LDS_ADDRESS : VECTOR_ADDRESS]);
    } else if (kind == CLASS_VECTOR_ALU || kind == CLASS_LDS) {
        if (wave->indexes_vgprs || text_starts_with(instruction->text, "v_movrel"))
            trust_all(wave->poison); // it reaches registers that it does not name
        add_touched(&touched, wave->poison, instruction);
        for (unsigned i = 0; i < instruction->part_count; i++)
            add_touched(&touched, wave->poison, &instruction->parts[i]);
    }
    if (!touched.any_doubted)
        instruction->execute(wave, instruction);
    else if (text_starts_with(instruction->text, "v_cmp"))
        execute_comparison(wave, instruction, &touched);
    else
        execute_spreading(wave, instruction, &touched);
}
