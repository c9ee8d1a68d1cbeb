// Runs single instructions on random registers.
//
//     run_lines PROCESSOR LANES    for each line of "BYTES TEXT", prints a verdict, a row and a hash
//     run_lines                    lists the rows
//
// An instruction is run twice. The second time, all that its roles do not name as read is different.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "bench.h"
#include "isa/register_use.h"
#include "sim/image/resource.h"

enum { VGPRS_TRIED = 232, AGPRS_TRIED = 164 };

static uint8_t first_memory[BENCH_MEMORY];

typedef struct {
    uint32_t words[REGISTER_COUNT][LANES]; // scalars use the first lane
} Registers;

static bool is_tried(unsigned number) {
    return number < VGPRS_TRIED || number - FIRST_AGPR < AGPRS_TRIED || number >= FIRST_SCALAR;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `number` is a name to declare.
#define FOR_REGISTERS(number)                                                                                \
    for (unsigned number = 0; number < REGISTER_COUNT; number++)                                             \
        if (is_tried(number))
// NOLINTEND(bugprone-macro-parentheses)

static void copy_registers(Registers *registers, Wave *wave, bool into_wave) {
    FOR_REGISTERS(number) {
        uint32_t scc = wave->scc;
        void *own = number < FIRST_SCALAR   ? wave->v[number].lane
                    : number < REGISTER_SCC ? &wave->s[number - FIRST_SCALAR]
                                            : &scc;
        size_t size = sizeof(uint32_t) * (number < FIRST_SCALAR ? wave->lanes : 1);
        memcpy(into_wave ? own : registers->words[number], into_wave ? registers->words[number] : own, size);
        wave->scc = scc & 1;
    }
}

// Half of the values are those at which arithmetic has its special cases.
static uint32_t any_value(uint64_t *seed) {
    static const uint32_t special[] = {0,          1,          0x80000000, 0xffffffff, 0x7f800000, 0x7fc00001,
                                       0xff800002, 0x3f800000, 0x7c017e02, 0x3c00fc00, 0x7ff00000, 0x7ff80001,
                                       0x00400001, 0x7f7fffff, 0x7bff0001, 7};
    uint64_t random = random_next(seed);
    return random & 1 ? (uint32_t)(random >> 32) : special[random / 2 % COUNT_OF(special)];
}

static void fill_registers(Registers *registers, bool are_addresses) {
    uint64_t seed = 1;
    FOR_REGISTERS(number)
        for (unsigned lane = 0; lane < (number < FIRST_SCALAR ? LANES : 1); lane++)
            registers->words[number][lane] =
                are_addresses ? any_value(&seed) & (number < FIRST_SCALAR ? 0x3f0 : 0x30) : any_value(&seed);
    registers->words[FIRST_SCALAR + SGPR_M0][0] = are_addresses ? 0x1000 : 1;
    registers->words[FIRST_SCALAR + SGPR_EXEC][0] = registers->words[FIRST_SCALAR + SGPR_EXEC + 1][0] =
        UINT32_MAX;
    registers->words[REGISTER_SCC][0] = 1;
}

// A buffer or a row of floats. An image's address then has the fewest words, as the text before gfx10 shows
// it.
static void set_descriptors(Registers *registers, const Operation *operation, unsigned generation) {
    uint32_t words[IMAGE_WORDS] = {0};
    const Operand *base = &operation->operands[SLOT_BASE], *sampler = &operation->operands[SLOT_SAMPLER];
    TexelFormat format;
    Swizzle swizzle = {{SELECT_X, SELECT_X + 1, SELECT_X + 2, SELECT_X + 3}};
    Error err;
    bool is_wide = operation->opcode->family == FAMILY_TEXEL && operation->memory.texel->atomic_size == 8;
    if (operation_access(operation) == ACCESS_NONE || base->count < BUFFER_WORDS ||
        !texel_format_of_pair(&format, is_wide ? LAYOUT_32_32 : LAYOUT_32, NUMBER_FLOAT, &err))
        return;
    ImageDim dim = operation->opcode->texel.action == TEXEL_GATHER ? DIM_2D : DIM_1D;
    if (base->count == BUFFER_WORDS)
        buffer_resource_write(
            words,
            &(BufferResource){
                .format = format, .swizzle = swizzle, .records = BENCH_MEMORY, .range = RANGE_BYTES},
            generation);
    else
        image_resource_write(
            words,
            &(ImageResource){
                .format = format, .swizzle = swizzle, .dim = dim, .size = {1024, 1, 1}, .pitch = 1024},
            generation);
    for (unsigned i = 0; i < base->count; i++)
        registers->words[FIRST_SCALAR + base->index + i][0] = words[i];
    for (unsigned i = 0; sampler->count == SAMPLER_WORDS && i < SAMPLER_WORDS; i++)
        registers->words[FIRST_SCALAR + sampler->index + i][0] = 0;
}

typedef struct {
    uint32_t read[REGISTER_COUNT + REGISTER_SLACK], written[REGISTER_COUNT + REGISTER_SLACK]; // bits
} Named;

static Named list_named(const Operation *operation, unsigned lanes) {
    Named named = {0};
    RegisterUses uses = register_uses(operation, lanes);
    for (const RegisterUse *use = uses.items; use < uses.items + uses.count; use++) {
        uint32_t bits = (use->halves & HALF_LOW ? 0xffffU : 0) | (use->halves & HALF_HIGH ? 0xffff0000 : 0);
        // These leave some lanes or registers of their result as they were.
        bool is_partial =
            operation->flags & (NAMED_LANE | BLOCK) || operation->opcode->id == OP_v_permlane64_b32 ||
            (use->first == FIRST_SCALAR + SGPR_EXEC && operation->opcode->family == FAMILY_CONTROL);
        for (unsigned i = use->first; i < use->first + use->count; i++) {
            named.written[i] |= use->is_written ? bits : 0;
            named.read[i] |= !use->is_written || is_partial ? bits : 0;
        }
    }
    return named;
}

static uint64_t hash_in(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i += 4)
        hash = (hash ^ hash >> 29 ^ load_u32((const uint8_t *)data + i)) * 0x9e3779b97f4a7c15;
    return hash;
}

typedef struct {
    uint64_t hash; // of all that it may write
    bool failed, strayed;
} Outcome;

static Outcome run_once(Wave *wave, const Instruction *instruction, Registers *before, const Named *named) {
    static Registers after;
    bool uses_memory = operation_access(&instruction->operation) != ACCESS_NONE;
    bench_reset(wave);
    copy_registers(before, wave, true);
    if (uses_memory) {
        memcpy(bench_memory, first_memory, BENCH_MEMORY);
        memcpy(wave->lds, first_memory, BENCH_MEMORY);
    }
    instruction->run(wave, instruction);
    copy_registers(&after, wave, false);

    Outcome outcome = {wave->mode + wave->state, wave->state == WAVE_FAILED, false};
    FOR_REGISTERS(number) {
        for (unsigned lane = 0; lane < (number < FIRST_SCALAR ? wave->lanes : 1); lane++) {
            outcome.strayed |=
                (after.words[number][lane] ^ before->words[number][lane]) & ~named->written[number];
            if (named->written[number] && !outcome.failed)
                outcome.hash = hash_in(outcome.hash + number,
                                       &(uint32_t){after.words[number][lane] & named->written[number]}, 4);
        }
    }
    if (uses_memory)
        outcome.hash = hash_in(hash_in(outcome.hash, bench_memory, BENCH_MEMORY), wave->lds, BENCH_MEMORY);
    return outcome;
}

static bool reads_clock(OpcodeId id) {
    return id == OP_s_memtime || id == OP_s_memrealtime;
}

// The quick ways through an executor leave out NaNs, and differ for inactive lanes.
static uint64_t hash_without_nans(Wave *wave, const Instruction *instruction, Registers *registers,
                                  const Named *named) {
    for (unsigned number = 0; number < FIRST_SCALAR; number++)
        for (unsigned lane = 0; is_tried(number) && lane < LANES; lane++)
            registers->words[number][lane] &= ~0x40004000U;
    registers->words[FIRST_SCALAR + SGPR_EXEC][0] = 0x00ff71a5;
    return run_once(wave, instruction, registers, named).hash;
}

static void try_instruction(Wave *wave, const Instruction *instruction) {
    static Registers patterns[2], registers;
    const Operation *operation = &instruction->operation;
    if (!patterns[0].words[REGISTER_SCC][0])
        for (unsigned i = 0; i < COUNT_OF(patterns); i++)
            fill_registers(&patterns[i], i == 1);
    registers = patterns[operation_access(operation) != ACCESS_NONE];
    set_descriptors(&registers, operation, wave->generation);
    Named named = list_named(operation, wave->lanes);
    Outcome first = run_once(wave, instruction, &registers, &named);
    FOR_REGISTERS(number)
        for (unsigned lane = 0; lane < (number < FIRST_SCALAR ? LANES : 1); lane++)
            registers.words[number][lane] ^= ~named.read[number] & (number == REGISTER_SCC ? 1 : 0x5a5a1235);
    Outcome second = run_once(wave, instruction, &registers, &named);

    // Before gfx10, how long an image's address is depends on its descriptor.
    bool has_open_address = operation->operands[SLOT_BASE].count == IMAGE_WORDS && wave->generation < 10;
    bool is_bound = !(operation->flags & INDEXES), is_steady = !reads_clock(operation->opcode->id);
    const char *verdict = is_bound && (first.strayed || second.strayed) ? "writes-unnamed"
                          : is_bound && is_steady && !has_open_address && first.hash != second.hash
                              ? "reads-unnamed"
                          : first.failed && operation->opcode->family != FAMILY_CONTROL ? "fails"
                                                                                        : "runs";
    first.hash += hash_without_nans(wave, instruction, &registers, &named);
    printf("%s %s %" PRIx64 "\n", verdict, operation->opcode->name, is_steady ? first.hash : 0);
}

int main(int count, char **arguments) {
    if (count < 3) {
        for (OpcodeId id = OP_unknown + 1; id < OPCODE_COUNT; id++)
            puts(opcode_at(id)->name);
        return 0;
    }
    Wave *wave = bench_open(arguments[1], arguments[2]);
    uint64_t seed = 2;
    for (size_t i = 0; i < BENCH_MEMORY; i += 4)
        memcpy(first_memory + i, &(uint32_t){any_value(&seed)}, 4);
    bench_reset(wave);
    for (char line[512]; fgets(line, sizeof line, stdin);) {
        const Instruction *instruction = bench_decode(wave, line);
        if (instruction->operation.opcode->id == OP_unknown)
            printf("refused %s\n",
                   instruction->operation.refusal ? instruction->operation.refusal : "mnemonic");
        else
            try_instruction(wave, instruction);
    }
    return 0;
}
