// flat_*, global_*, scratch_* and buffer_* instructions. They differ only in how a lane's address is formed.

#include "base/text.h"
#include "sim/alu/integer_math.h"
#include "sim/checks/shadow.h"
#include "sim/decode/bind.h"
#include "sim/memory/access.h"

enum { RESULT, DATA, VECTOR_ADDRESS, SCALAR_ADDRESS, SCALAR_OFFSET };

// A lane's checked pointer, NULL after a fault, or pointers->nowhere for an access that the hardware drops.
typedef uint8_t *Locate(const Access *access, Pointers *pointers);

INLINE uint64_t vector_address(const Access *access, unsigned first_word, unsigned words) {
    const Operand *operand = &access->instruction->operands[VECTOR_ADDRESS];
    const Lanes *registers = &access->wave->v[operand->index + first_word];
    return words == 0 ? 0
                      : registers[0].lane[access->lane] |
                            (words > 1 ? (uint64_t)registers[1].lane[access->lane] << 32 : 0);
}

// The sum of whichever parts the instruction has.
INLINE uint64_t plain_address(const Access *access) {
    const Instruction *instruction = access->instruction;
    return vector_address(access, 0, instruction->operands[VECTOR_ADDRESS].count) +
           scalar_read(access->wave, &instruction->operands[SCALAR_ADDRESS]) +
           (uint64_t)instruction->memory.offsets[0];
}

INLINE uint8_t *locate_global(const Access *access, Pointers *pointers) {
    (void)pointers;
    return access_global(access, plain_address(access));
}

INLINE uint8_t *locate_scratch(const Access *access, Pointers *pointers) {
    (void)pointers;
    return access_scratch(access, (uint32_t)plain_address(access));
}

INLINE uint8_t *locate_flat(const Access *access, Pointers *pointers) {
    (void)pointers;
    uint64_t address = plain_address(access);
    if (address >> 32 == SIM_SHARED_APERTURE)
        return access_lds(access, (uint32_t)address);
    return address >> 32 == SIM_PRIVATE_APERTURE ? access_scratch(access, (uint32_t)address)
                                                 : access_global(access, address);
}

INLINE uint8_t *locate_buffer(const Access *access, Pointers *pointers) {
    const Instruction *instruction = access->instruction;
    const uint32_t *descriptor = &access->wave->s[instruction->operands[SCALAR_ADDRESS].index];
    uint64_t base = (descriptor[0] | (uint64_t)(descriptor[1] & 0xffff) << 32) +
                    (uint32_t)scalar_read(access->wave, &instruction->operands[SCALAR_OFFSET]);
    bool has_index = instruction->memory.has_index;
    uint64_t index = vector_address(access, 0, has_index);
    uint32_t offset = (uint32_t)vector_address(access, has_index, instruction->memory.has_offset) +
                      (uint32_t)instruction->memory.offsets[0];
    // The hardware interleaves the lanes' scratch, so the scalar part counts the bytes of all of them.
    if (descriptor[3] & BUFFER_ADDS_LANE)
        return access_scratch(access, (uint32_t)(base / access->wave->lanes) + offset);
    uint64_t stride = descriptor[1] >> 16 & 0x3fff;
    bool inside =
        stride > 0 && has_index ? index < descriptor[2] : (uint64_t)offset + access->size <= descriptor[2];
    return inside ? access_global(access, base + index * stride + offset) : pointers->nowhere;
}

INLINE void execute_access(Wave *wave, const Instruction *instruction, Locate *locate) {
    const AccessRow *row = instruction->row;
    Pointers pointers;
    pointers_clear(&pointers);
    FOR_ACTIVE_LANES(lane, wave_exec(wave))
        if (!(pointers.host[lane] =
                  locate(&(Access){wave, instruction, row->kind, row->size, (unsigned)lane}, &pointers)))
            return;
    const Operand *result = &instruction->operands[RESULT];
    const Lanes *data = &wave->v[instruction->operands[DATA].index];
    if (wave->shadow)
        shadow_vector(wave, instruction, &pointers, instruction->operands[DATA].index,
                      result->kind == OPERAND_VGPR ? result->index : NO_REGISTER);
    if (row->kind == ACCESS_LOAD)
        transfer_load(&wave->v[result->index], &pointers, row, wave_exec(wave));
    else if (row->kind == ACCESS_STORE)
        transfer_store(&pointers, data, row);
    else
        transfer_atomic(wave, instruction, &pointers,
                        result->kind == OPERAND_VGPR ? &wave->v[result->index] : NULL, data,
                        data + row->size / 4);
}

#define DEFINE_FAMILY(name)                                                                                  \
    INLINE void execute_##name(Wave *wave, const Instruction *instruction) {                                 \
        execute_access(wave, instruction, locate_##name);                                                    \
    }                                                                                                        \
    DEFINE_FOR_HOSTS(execute_##name)

DEFINE_FAMILY(flat);
DEFINE_FAMILY(global);
DEFINE_FAMILY(scratch);
DEFINE_FAMILY(buffer);

// [result,] address, [data,] [scalar address]
static bool arrange_flat(Binding *binding, const AccessRow *row, bool has_scalar_address) {
    Operand *to = binding->instruction->operands;
    const Operand *from = binding->syntax.operands;
    unsigned needed = 1U + (row->kind != ACCESS_LOAD) + has_scalar_address;
    bool has_result = binding->syntax.operand_count > needed;
    if (binding->syntax.operand_count != needed + has_result ||
        (row->kind != ACCESS_ATOMIC && has_result != (row->kind == ACCESS_LOAD)))
        return false;
    if (has_result)
        to[RESULT] = *from++;
    to[VECTOR_ADDRESS] = *from++;
    if (row->kind != ACCESS_LOAD)
        to[DATA] = *from++;
    if (has_scalar_address)
        to[SCALAR_ADDRESS] = *from;
    return true;
}

// data, address, descriptor, offset. An atomic returns into its data when it has glc, later sc0 or a th.
static bool arrange_buffer(Binding *binding, const AccessRow *row) {
    Instruction *instruction = binding->instruction;
    Syntax *syntax = &binding->syntax;
    if (syntax->operand_count != 4 || syntax->operands[2].kind != OPERAND_SGPR)
        return false;
    memcpy(&instruction->operands[DATA], syntax->operands, 4 * sizeof(Operand));
    operand_settle(&instruction->operands[SCALAR_OFFSET], TYPE_U32);
    if (row->kind == ACCESS_LOAD || syntax_take(NULL, syntax, "glc") || syntax_take(NULL, syntax, "sc0") ||
        syntax_take_or(syntax, "th", 0))
        instruction->operands[RESULT] = syntax->operands[0];
    instruction->memory.has_index = syntax_take(NULL, syntax, "idxen");
    instruction->memory.has_offset = syntax_take(NULL, syntax, "offen");
    return true;
}

bool vector_memory_bind(Binding *binding) {
    static const struct {
        const char *prefix;
        Execute *const *execute;
    } families[] = {{"flat_", execute_flat_for},
                    {"global_", execute_global_for},
                    {"scratch_", execute_scratch_for},
                    {"buffer_", execute_buffer_for}};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        const char *rest = text_after(binding->syntax.name, families[i].prefix);
        const AccessRow *row = rest ? access_row_for_memory(rest) : NULL;
        if (!row)
            continue;
        Instruction *instruction = binding->instruction;
        instruction->row = row;
        instruction->execute = families[i].execute[binding->machine->host];
        instruction->instruction_class = CLASS_VECTOR_MEMORY;
        instruction->memory.offsets[0] = (int32_t)syntax_take_or(&binding->syntax, "offset", 0);
        binding_take_cache_modifiers(binding);
        return families[i].execute == execute_buffer_for
                   ? arrange_buffer(binding, row)
                   : arrange_flat(binding, row, families[i].execute != execute_flat_for);
    }
    return false;
}
