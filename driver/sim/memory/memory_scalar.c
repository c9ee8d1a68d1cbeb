// The scalar unit's loads, stores and atomics. Observers see them as the first active lane's.
#include <string.h>

#include "sim/decode/bind.h"
#include "sim/memory/stray.h"
#include "sim/observer.h"

// The address, and how many bytes from there are in range. A buffer's words past its size read as 0, and are
// not written.
static uint64_t locate(unsigned *size, const Wave *wave, const Instruction *instruction) {
    const Operation *operation = &instruction->operation;
    const Operand *scalar_offset = &operation->operands[SLOT_OFFSET];
    unsigned base = operation->operands[SLOT_BASE].index;
    *size = operation->opcode->access.size;
    uint64_t alignment = ~(uint64_t)(LESSER(*size, 4) - 1);
    uint64_t offset = scalar_read(wave, scalar_offset) *
                          (operation->flags & WIDE_OFFSET && scalar_offset->kind == OPERAND_SGPR ? 64 : 1) +
                      (uint64_t)operation->memory.offsets[0];
    if (operation->opcode->family == FAMILY_SCALAR_MEMORY)
        return (wave_pair(wave, base) & alignment) + (offset & alignment);
    offset &= alignment;
    uint64_t stride =
        wave->generation == 8 ? 0 : wave->s[base + 1] >> 16 & 0x3fff; // gfx8 counts records in bytes
    uint64_t end = wave->s[base + 2] * GREATER(stride, 1);
    if (offset + *size > end)
        *size = offset < end && operation_access(operation) != ACCESS_ATOMIC
                    ? (unsigned)(end - offset) / 4 * 4
                    : 0;
    return (wave_pair(wave, base) & low_bits(48) & alignment) + offset;
}

static unsigned first_lane(const Wave *wave) {
    return wave_item(wave, LANES) % wave->lanes;
}

// Scalar loads come in whole words, so compilers widen a byte or a short to the word around it.
static bool load(uint32_t *words, Wave *wave, const Instruction *instruction, uint64_t address,
                 unsigned size) {
    const SimRegion *region = access_find_region(wave, address);
    Access access = {wave,
                     instruction,
                     ACCESS_LOAD,
                     size,
                     NO_REGISTER,
                     NO_REGISTER,
                     NO_REGISTER,
                     .space = SPACE_GLOBAL,
                     .region = region,
                     .offsets = &zero_lanes};
    if (!region || address + size > align_up(region->address + region->size, 4))
        return stray_scalar_load((uint8_t *)words, &access, address);
    access.origin = address - region->address;
    access.host = region->host + access.origin;
    if (instruction->watch) {
        access.lanes = 1ULL << first_lane(wave);
        observers_see_access(&access);
    }
    memcpy(words, access.host, size);
    return true;
}

static void execute_load(Wave *wave, const Instruction *instruction) {
    const Operation *operation = &instruction->operation;
    const Operand *result = &operation->operands[SLOT_RESULT];
    unsigned size;
    uint64_t address = locate(&size, wave, instruction);
    uint32_t discarded[REGISTER_SLACK],
        *words = result->kind == OPERAND_SGPR ? &wave->s[result->index] : discarded;
    if (size < 4 * result->count)
        memset(words, 0, result->count * sizeof *words);
    if ((size > 0 && !load(words, wave, instruction, address, size)) || words == discarded)
        return;
    if (operation->flags & SIGNED)
        *words = (uint32_t)sign_extend(*words, 8 * size);
    if (instruction->polls)
        wave_poll(wave, address, *words);
}

// It goes through one lane of spare vector registers.
static void execute_write(Wave *wave, const Instruction *instruction) {
    const Operand *data = &instruction->operation.operands[SLOT_DATA],
                  *result = &instruction->operation.operands[SLOT_RESULT];
    unsigned lane = first_lane(wave);
    Access access = access_of(wave, instruction);
    access.data = STAGED_OPERAND;
    access.second = (uint16_t)(STAGED_OPERAND + access.size / 4);
    access.result = result->is_written ? STAGED_RESULT : NO_REGISTER;
    for (unsigned word = 0; word < LESSER(data->count, 4); word++)
        wave->v[STAGED_OPERAND + word].lane[lane] = wave->s[data->index + word];
    wave->v[STAGED_RESULT].lane[lane] = wave->v[STAGED_RESULT + 1].lane[lane] = 0;
    uint64_t address = locate(&access.size, wave, instruction);
    if (access.size > 0 &&
        !instruction->reach->global(&access, 1ULL << lane, &zero_lanes, &zero_lanes, address))
        return;
    scalar_write(wave, result,
                 wave->v[STAGED_RESULT].lane[lane] | (uint64_t)wave->v[STAGED_RESULT + 1].lane[lane] << 32);
}

Execute *scalar_memory_bind(Instruction *instruction, const DecodeSetting *setting) {
    instruction->reach = reach_for(setting);
    return operation_access(&instruction->operation) == ACCESS_LOAD ? execute_load : execute_write;
}
