#include "compile/spirv/spirv_amdgcn.h"

#include "base/text.h"

enum { VERSION_1_4 = 0x10400, GENERATOR_TOOL_MASK = ~0xffff };

enum {
    OP_NAME = 5,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_CONSTANT_FALSE = 42,
    OP_CONSTANT = 43,
    OP_CONSTANT_NULL = 46,
    OP_DECORATE = 71,
};

bool spirv_amdgcn_ask_comgr(Buffer *bitcode, Pipeline *pipeline, Bytes module) {
    if (pipeline->options->dry_run)
        return false;
    WireMessage answer = {0};
    Buffer printed = {0};
    Error ignored;
    bool ok =
        session_call(&answer, &printed, &pipeline->session, WIRE_TRANSLATE_SPIRV, &module, 1, &ignored) &&
        answer.kind == WIRE_DONE && language_by_content(answer.fields[0]) == LANGUAGE_IR;
    if (ok)
        buffer_add_bytes(bitcode, answer.fields[0]);
    if (ok && pipeline->options->verbose)
        buffer_add_text(&pipeline->result->commands, "comgr: translate SPIR-V to bitcode\n");
    if (pipeline->session.crashed) {
        session_close(&pipeline->session);
        session_open(&pipeline->session, pipeline->worker, &ignored);
    }
    buffer_free(&printed);
    buffer_free(&answer.storage);
    return ok && !bitcode->failed;
}

// 1 for a bool, 0 for a type that is no scalar.
static unsigned scalar_bits(const SpirvModule *module, uint32_t type, size_t before) {
    for (SpirvInstruction op = {0}; spirv_next(&op, module) && op.at < before;)
        if (op.opcode >= OP_TYPE_BOOL && op.opcode <= OP_TYPE_FLOAT && op.count > 0 && op.operands[0] == type)
            return op.opcode == OP_TYPE_BOOL || op.count < 2 ? 1 : op.operands[1];
    return 0;
}

// The translator for LLVM 15 takes OpConstantNull only for composites and pointers.
static bool add_scalar_zero(Buffer *out, const SpirvModule *module, const SpirvInstruction *op) {
    bool is_null = op->opcode == OP_CONSTANT_NULL && op->count == 2;
    unsigned bits = is_null ? scalar_bits(module, op->operands[0], op->at) : 0;
    if (bits == 0 || bits > 64)
        return false;
    uint32_t value_words = bits == 1 ? 0 : (bits + 31) / 32;
    buffer_add_u32(out, (3 + value_words) << 16 | (bits == 1 ? OP_CONSTANT_FALSE : OP_CONSTANT));
    buffer_add(out, op->operands, 2 * sizeof(uint32_t));
    buffer_add_zeros(out, value_words * sizeof(uint32_t));
    return true;
}

static void add_instruction(Buffer *out, const SpirvModule *module, const SpirvInstruction *op) {
    size_t start = out->size;
    buffer_add(out, &module->words[op->at], (1 + op->count) * sizeof(uint32_t));
    size_t operand = op->opcode == OP_NAME ? 1 : 2;
    const char *name = op->opcode == OP_NAME || op->opcode == OP_DECORATE ? spirv_string(op, operand) : NULL;
    if (name && text_starts_with(name, INTRINSIC_PREFIX) && !out->failed)
        memcpy(out->data + start + (1 + operand) * sizeof(uint32_t), HIDDEN_PREFIX, sizeof HIDDEN_PREFIX - 1);
}

void spirv_amdgcn_make_plain(Buffer *out, const SpirvModule *module) {
    // clang says 1.6 whatever it uses.
    const uint32_t *words = module->words;
    const uint32_t header[] = {words[0], words[1] < VERSION_1_4 ? words[1] : VERSION_1_4,
                               words[2] & (uint32_t)GENERATOR_TOOL_MASK, words[3], words[4]};
    buffer_add(out, header, sizeof header);
    for (SpirvInstruction op = {0}; spirv_next(&op, module);)
        if (!add_scalar_zero(out, module, &op))
            add_instruction(out, module, &op);
}
