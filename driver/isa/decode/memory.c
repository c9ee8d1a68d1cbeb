// The modifiers of loads, stores and atomics.
#include "isa/decode/decoding.h"

// The simulator has no caches, so these only tell what kind of access the compiler meant. Returns whether
// they ask an atomic for its old value.
static bool take_cache_policy(Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    static const char *const coherent[] = {"glc", "sc0", "sc1", "dlc", "scope"};
    bool returns = syntax_take(NULL, syntax, "glc") || syntax_take(NULL, syntax, "sc0");
    bool bypasses = false;
    for (size_t i = 0; i < COUNT_OF(coherent); i++)
        bypasses |= syntax_take(NULL, syntax, coherent[i]);
    // With slc, the same bits only say that the data will not be used again.
    if (!syntax_take(NULL, syntax, "slc") && bypasses)
        decoding->operation->flags |= BYPASSES_CACHE;
    syntax_take(NULL, syntax, "scc");
    syntax_take(NULL, syntax, "nt");
    return syntax_take_or(syntax, "th", 0) || returns;
}

// An atomic of a buffer or of the scalar unit returns into its data.
static void return_into_data(Operation *operation) {
    unsigned size =
        operation->memory.texel ? operation->memory.texel->atomic_size : operation->opcode->access.size;
    Operand *result = &operation->operands[SLOT_RESULT];
    *result = operation->operands[SLOT_DATA];
    result->count = (uint8_t)(size / 4);
    result->is_read = false;
    result->is_written = true;
}

static void take_lds_offsets(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Syntax *syntax = &decoding->syntax;
    if (!(operation->flags & TWO_ADDRESSES)) {
        operation->memory.offsets[0] = (int32_t)syntax_take_or(syntax, "offset", 0);
        return;
    }
    int64_t stride = operation->opcode->access.size * (operation->flags & STRIDE_64 ? 64 : 1);
    operation->memory.offsets[0] = (int32_t)((syntax_take_or(syntax, "offset0", 0) & 0xff) * stride);
    operation->memory.offsets[1] = (int32_t)((syntax_take_or(syntax, "offset1", 0) & 0xff) * stride);
}

static void note_halves(Decoding *decoding) {
    Operation *operation = decoding->operation;
    uint8_t half = operation->flags & HIGH_HALF ? HALF_HIGH : HALF_LOW;
    if (operation_access(operation) == ACCESS_STORE && operation->opcode->access.size < 4)
        operation->operands[SLOT_DATA].halves = half;
    if (operation->flags & (LOW_HALF | HIGH_HALF) && !decoding->machine->d16_clears_rest)
        operation->operands[SLOT_RESULT].halves = half;
}

// The executors rely on the kinds of register, which any real disassembler gives.
static bool has_usual_registers(const Operation *operation) {
    const Operand *operands = operation->operands;
    OperandKind data =
        operation->opcode->instruction_class == CLASS_SCALAR_MEMORY ? OPERAND_SGPR : OPERAND_VGPR;
    for (Slot slot = SLOT_RESULT; slot <= SLOT_ADDRESS; slot++)
        if (operands[slot].kind != OPERAND_NONE && operands[slot].kind != data)
            return false;
    Family family = operation->opcode->family;
    return (family != FAMILY_BUFFER && family != FAMILY_TEXEL && family != FAMILY_SCALAR_BUFFER) ||
           operands[SLOT_BASE].kind == OPERAND_SGPR;
}

bool decode_memory(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Syntax *syntax = &decoding->syntax;
    Family family = operation->opcode->family;
    if (family != FAMILY_TEXEL)
        note_halves(decoding);
    if (family == FAMILY_LDS) {
        take_lds_offsets(decoding);
        // gfx8 checks addresses against M0 too.
        operation->flags |= decoding->machine->generation == 8 ? READS_M0 : 0;
        return has_usual_registers(operation);
    }

    operation->memory.offsets[0] = (int32_t)syntax_take_or(syntax, "offset", 0);
    bool returns = take_cache_policy(decoding) && operation_access(operation) == ACCESS_ATOMIC;
    if (returns && operation->opcode->roles[0] == ROLE_DATA)
        return_into_data(operation);
    if (family == FAMILY_BUFFER || operation->opcode->texel.flags & TEXEL_BUFFER) {
        operation->memory.has_index = syntax_take(NULL, syntax, "idxen");
        operation->memory.has_offset = syntax_take(NULL, syntax, "offen");
    }
    if (operation->opcode->instruction_class == CLASS_VECTOR_MEMORY && family != FAMILY_TEXEL &&
        syntax_take(NULL, syntax, "lds")) {
        operation->flags |= LDS_DATA | READS_M0;
        operation->operands[SLOT_RESULT] = (Operand){0}; // which some versions of LLVM print
    }
    return has_usual_registers(operation);
}
