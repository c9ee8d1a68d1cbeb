// s_load_* and s_buffer_load_*.

#include "base/text.h"
#include "sim/alu/integer_math.h"
#include "sim/checks/shadow.h"
#include "sim/decode/bind.h"
#include "sim/memory/access.h"

enum { RESULT, BASE, OFFSET };

static uint64_t total_offset(const Wave *wave, const Instruction *instruction) {
    return scalar_read(wave, &instruction->operands[OFFSET]) + (uint64_t)instruction->memory.offsets[0];
}

static bool load_words(Wave *wave, const Instruction *instruction, uint64_t address, unsigned words) {
    Access access = {wave, instruction, ACCESS_LOAD, 4 * words, LANES};
    uint8_t *host = access_global(&access, address & ~3ULL);
    if (host && wave->shadow)
        shadow_scalar(&access, host);
    if (host)
        memcpy(&wave->s[instruction->operands[RESULT].index], host, access.size);
    return host != NULL;
}

static void execute_load(Wave *wave, const Instruction *instruction) {
    uint64_t address = wave_pair(wave, instruction->operands[BASE].index) + total_offset(wave, instruction);
    load_words(wave, instruction, address, instruction->operands[RESULT].count);
}

// From gfx12.
static void execute_short_load(Wave *wave, const Instruction *instruction) {
    const AccessRow *row = instruction->row;
    uint64_t address = wave_pair(wave, instruction->operands[BASE].index) + total_offset(wave, instruction);
    Access access = {wave, instruction, ACCESS_LOAD, row->size, LANES};
    uint8_t *host = access_global(&access, address & ~(row->size - 1ULL));
    if (!host)
        return;
    if (wave->shadow)
        shadow_scalar(&access, host);
    uint64_t value = row->size == 1 ? *host : load_u16(host);
    scalar_write(wave, &instruction->operands[RESULT],
                 row->flags & SIGNED ? (uint64_t)sign_extend(value, 8 * row->size) : value);
}

// Words past the descriptor's size read as 0.
static void execute_buffer_load(Wave *wave, const Instruction *instruction) {
    unsigned descriptor = instruction->operands[BASE].index;
    const Operand *result = &instruction->operands[RESULT];
    uint64_t offset = total_offset(wave, instruction);
    uint64_t size = wave->s[descriptor + 2];
    unsigned words = (unsigned)LESSER(offset < size ? (size - offset) / 4 : 0, result->count);
    if (words == 0 ||
        load_words(wave, instruction, (wave_pair(wave, descriptor) & low_bits(48)) + offset, words))
        memset(&wave->s[result->index + words], 0, (result->count - words) * sizeof *wave->s);
}

static Execute *choose_executor(Binding *binding) {
    const char *name = binding->syntax.name;
    if (text_starts_with(name, "s_buffer_load_dword") || text_starts_with(name, "s_buffer_load_b"))
        return execute_buffer_load;
    if (text_starts_with(name, "s_load_dword") || text_starts_with(name, "s_load_b"))
        return execute_load;
    if (!text_starts_with(name, "s_load_"))
        return NULL;
    binding->instruction->row = access_row_for_memory(name + strlen("s_"));
    return binding->instruction->row ? execute_short_load : NULL;
}

bool scalar_memory_bind(Binding *binding) {
    Execute *execute = choose_executor(binding);
    if (!execute || binding->syntax.operand_count != 3 ||
        binding->syntax.operands[RESULT].kind != OPERAND_SGPR)
        return false;
    binding_take_operands(binding);
    binding_take_cache_modifiers(binding);
    binding->instruction->memory.offsets[0] = (int32_t)syntax_take_or(&binding->syntax, "offset", 0);
    binding->instruction->execute = execute;
    binding->instruction->instruction_class = CLASS_SCALAR_MEMORY;
    return true;
}
