// Runs single instructions on random registers.
//
//     run_lines PROCESSOR LANES    reads lines of "BYTES TEXT", and prints a verdict, a row and a hash for
//     each run_lines                    lists the rows
//
// An instruction is run twice. The second time, all that its roles do not name as read is different.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "isa/register_use.h"
#include "isa/wave64.h"
#include "sim/decode/bind.h"
#include "sim/group.h"

enum { MEMORY_SIZE = 1 << 15, VGPRS_TRIED = 164, AGPRS_TRIED = 164 };

static uint8_t memory[MEMORY_SIZE] __attribute__((aligned(16))), first_memory[MEMORY_SIZE];

// The same memory repeats through all addresses.
static bool find_memory(SimRegion *region, uint64_t address, void *context) {
    (void)context;
    *region = (SimRegion){.address = address / MEMORY_SIZE * MEMORY_SIZE,
                          .size = MEMORY_SIZE,
                          .host = memory,
                          .name = "buffer"};
    return true;
}

static bool decode_nothing(DecodedCode *decoded, void *context, const Target *target, Bytes code,
                           Error *err) {
    (void)decoded, (void)context, (void)target, (void)code;
    return error_set(err, "no code");
}

typedef struct {
    uint32_t words[REGISTER_COUNT][LANES]; // scalars use the first lane
} Registers;

static bool is_tried(unsigned number) {
    return number < VGPRS_TRIED || number - FIRST_AGPR < AGPRS_TRIED || number >= FIRST_SCALAR;
}

#define FOR_REGISTERS(number)                                                                                \
    for (unsigned number = 0; number < REGISTER_COUNT; number++)                                             \
        if (is_tried(number))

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

static void set_descriptor(Registers *registers, const Operation *operation) {
    static const uint32_t raw_buffer[] = {0, 1, MEMORY_SIZE, 0x31016fac};
    const Operand *base = &operation->operands[SLOT_BASE];
    for (unsigned i = 0;
         base->count == COUNT_OF(raw_buffer) && operation_access(operation) != ACCESS_NONE && i < base->count;
         i++)
        registers->words[FIRST_SCALAR + base->index + i][0] = raw_buffer[i];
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

static Outcome run_once(Group *group, const Instruction *instruction, Registers *before, const Named *named) {
    static Registers after;
    Wave *wave = group->waves[0];
    bool uses_memory = operation_access(&instruction->operation) != ACCESS_NONE;
    group->dispatch->result.outcome = LAUNCH_FINISHED;
    memset(group->dispatch->sim->wave_sync.resources, 0, sizeof group->dispatch->sim->wave_sync.resources);
    (void)group_start(group, 0);
    copy_registers(before, wave, true);
    if (uses_memory) {
        memcpy(memory, first_memory, MEMORY_SIZE);
        memcpy(wave->lds, first_memory, MEMORY_SIZE);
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
        outcome.hash = hash_in(hash_in(outcome.hash, memory, MEMORY_SIZE), wave->lds, MEMORY_SIZE);
    return outcome;
}

static bool reads_clock(OpcodeId id) {
    return id == OP_s_memtime || id == OP_s_memrealtime;
}

static void try_instruction(Group *group, const Instruction *instruction) {
    static Registers patterns[2], registers;
    const Operation *operation = &instruction->operation;
    if (!patterns[0].words[REGISTER_SCC][0])
        for (unsigned i = 0; i < COUNT_OF(patterns); i++)
            fill_registers(&patterns[i], i == 1);
    registers = patterns[operation_access(operation) != ACCESS_NONE];
    set_descriptor(&registers, operation);
    Named named = list_named(operation, group->dispatch->lanes);
    Outcome first = run_once(group, instruction, &registers, &named);
    FOR_REGISTERS(number)
    for (unsigned lane = 0; lane < (number < FIRST_SCALAR ? LANES : 1); lane++)
        registers.words[number][lane] ^= ~named.read[number] & (number == REGISTER_SCC ? 1 : 0x5a5a1235);
    Outcome second = run_once(group, instruction, &registers, &named);

    bool is_bound = !(operation->flags & INDEXES), is_steady = !reads_clock(operation->opcode->id);
    const char *verdict = is_bound && (first.strayed || second.strayed)                 ? "writes-unnamed"
                          : is_bound && is_steady && first.hash != second.hash          ? "reads-unnamed"
                          : first.failed && operation->opcode->family != FAMILY_CONTROL ? "fails"
                                                                                        : "runs";
    printf("%s %s %" PRIx64 "\n", verdict, operation->opcode->name, is_steady ? first.hash : 0);
}

static void try_line(Group *group, const char *line) {
    uint8_t code[32];
    size_t size = 0;
    for (; *line != ' ' && size < sizeof code; line += 2)
        code[size++] = (uint8_t)strtoul((char[]){line[0], line[1], 0}, NULL, 16);
    Arena arena = {0};
    Buffer text = {0};
    DecodeSetting setting = {&group->dispatch->sim->code.machine, group->dispatch->lanes, &arena};
    if (setting.machine->has_wave32 && setting.lanes == LANES)
        wave64_add_instruction(&text, line + 1, setting.machine->generation);
    else
        buffer_add_text(&text, line + 1);
    Instruction instruction = {.size = (uint8_t)size, .text = buffer_text(&text)};
    operation_decode(&instruction.operation, instruction.text, (Bytes){code, size}, &setting);
    instruction_bind(&instruction, &setting);
    if (instruction.operation.opcode->id == OP_unknown)
        printf("refused %s\n", instruction.operation.refusal ? instruction.operation.refusal : "mnemonic");
    else
        try_instruction(group, &instruction);
    buffer_free(&text);
    arena_free(&arena);
}

int main(int count, char **arguments) {
    if (count < 3) {
        for (OpcodeId id = OP_unknown + 1; id < OPCODE_COUNT; id++)
            puts(opcode_at(id)->name);
        return 0;
    }
    Error err;
    SimConfig config = {.decoder = {decode_nothing, NULL}};
    Simulator *sim = target_parse(&config.target, arguments[1], &err) ? sim_create(&config, &err) : NULL;
    if (!sim)
        return 1;
    uint64_t seed = 2;
    for (size_t i = 0; i < MEMORY_SIZE; i += 4)
        memcpy(first_memory + i, &(uint32_t){any_value(&seed)}, 4);
    uint16_t lanes = (uint16_t)strtoul(arguments[2], NULL, 10);
    SimDispatch request = {.packet = {.group_size = {lanes, 1, 1},
                                      .grid_size = {lanes, 1, 1},
                                      .scratch_size = 2048,
                                      .lds_size = MEMORY_SIZE},
                           .find_memory = find_memory};
    Instruction entry = {0};
    Dispatch dispatch = {.sim = sim,
                         .request = &request,
                         .descriptor = {.rsrc1 = 0xaf0000},
                         .entry = &entry,
                         .lanes = lanes,
                         .group_waves = 1,
                         .group_counts = {1, 1, 1},
                         .group_count = 1,
                         .found = {.lock = PTHREAD_MUTEX_INITIALIZER},
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .err = &err};
    Group *group = group_create(&dispatch);
    for (char line[512]; group && fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        try_line(group, line);
    }
    if (group)
        group_destroy(group);
    VECTOR_FREE(&dispatch.found.regions);
    sim_destroy(sim);
    return 0;
}
