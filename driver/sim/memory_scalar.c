// s_load_* and s_buffer_load_*.

#include "base/text.h"
#include "sim/access.h"
#include "sim/bind.h"
#include "sim/integer_math.h"

enum { RESULT, BASE, OFFSET };

static uint64_t total_offset(const Wave *wave, const Instruction *instruction) {
    return scalar_read(wave, &instruction->operands[OFFSET]) + (uint64_t)instruction->memory.offsets[0];
}

static bool load_words(Wave *wave, const Instruction *instruction, uint64_t address, unsigned words) {
    Access access = {wave, instruction, ACCESS_LOAD, 4 * words, LANES};
    const uint8_t *host = access_global(&access, address & ~3ULL);
    if (host)
        memcpy(&wave->s[instruction->operands[RESULT].index], host, access.size);
    return host != NULL;
}

static void execute_load(Wave *wave, const Instruction *instruction) {
    uint64_t address = wave_pair(wave, instruction->operands[BASE].index) + total_offset(wave, instruction);
    load_words(wave, instruction, address, instruction->operands[RESULT].count);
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

bool scalar_memory_bind(Binding *binding) {
    const char *name = binding->syntax.name;
    bool from_buffer = text_starts_with(name, "s_buffer_load_dword");
    if ((!from_buffer && !text_starts_with(name, "s_load_dword")) || binding->syntax.operand_count != 3 ||
        binding->syntax.operands[RESULT].kind != OPERAND_SGPR)
        return false;
    binding_take_operands(binding);
    binding_take_cache_modifiers(binding);
    binding->instruction->memory.offsets[0] = (int32_t)syntax_take_or(&binding->syntax, "offset", 0);
    binding->instruction->execute = from_buffer ? execute_buffer_load : execute_load;
    binding->instruction->instruction_class = CLASS_SCALAR_MEMORY;
    return true;
}
