#include "isa/respell.h"
#include "isa/operand.h"

#include <string.h>

// Of the first two words.
typedef struct {
    unsigned first_generation, last_generation;
    uint64_t mask, value; // that pick the instruction
    uint64_t cleared, set;
} Respelling;

#define SECOND_WORD(bits) ((uint64_t)(bits) << 32)

// Those that fit are tried one after another.
static const Respelling respellings[] = {
    // LLVM 21 wants EXEC as the result of a long v_cmpx.
    {8, 9, 0xff100000, 0xd0100000, 0xff, SGPR_EXEC},
    // The disassembler reads v_swmmac as wave32, which has fewer sets of indices.
    {12, 12, 0xfff00000, 0xcc500000, 3 << 11, 0},
    // LLVM 19 has no high halves in the short forms of some f16 opcodes.
    {11, 12, 0xf0000000, 0x60000000, 1 << 24 | 1 << 16, 0},
    {11, 12, 0xf8000000, 0x70000000, 1 << 24 | 1 << 16, 0},
    {11, 12, 0xf0000100, 0x60000100, 1 << 7, 0},
    {11, 12, 0xf8000100, 0x70000100, 1 << 7, 0},
    // Registers that the opcode does not use: the result of an LDS access, and the second source of a dual
    // move.
    {8, 12, 0xfc000000, 0xd8000000, SECOND_WORD(0xff000000), 0},
    {11, 12, 0xffc00000, 0xca000000, 0xff << 9, 0},
    {11, 12, 0xfc3e0000, 0xc8100000, SECOND_WORD(0xff << 9), 0},
};

// Returns whether that changed anything.
static bool respell(uint8_t *code, unsigned generation) {
    uint64_t words = load_u64(code), changed = words;
    for (const Respelling *row = respellings; changed == words && row < respellings + COUNT_OF(respellings);
         row++)
        if (generation >= row->first_generation && generation <= row->last_generation &&
            (words & row->mask) == row->value)
            changed = (words & ~row->cleared) | row->set;
    memcpy(code, &changed, sizeof changed);
    return changed != words;
}

// Decodes one instruction by itself, with its bits changed. Leaves `fixed` without text when that does not
// help.
static bool try_respelled(DecodedInstruction *fixed, Arena *arena, const Decoder *decoder,
                          const Target *target, Bytes rest, Error *err) {
    uint8_t spelled[12];
    size_t size = rest.size < sizeof spelled ? rest.size : sizeof spelled;
    memcpy(spelled, rest.data, size);
    bool ok = true;
    while (ok && !fixed->text && size >= 8 && respell(spelled, target->processor->major)) {
        DecodedCode own = {0};
        ok = decoder->decode(&own, decoder->context, target, (Bytes){spelled, size}, err);
        if (ok && own.instructions.count > 0 && own.instructions.items[0].text) {
            fixed->text = arena_text(arena, own.instructions.items[0].text);
            fixed->size = own.instructions.items[0].size;
        }
        decoded_code_free(&own);
    }
    return ok;
}

// The disassembler has read the second word of such an instruction as another, and may be out of step for a
// while. So what follows is decoded again, a piece at a time, until the two agree on where an instruction
// starts.
static bool decode_anew(DecodedInstruction *fixed, Arena *arena, const Decoder *decoder, const Target *target,
                        Bytes rest, Error *err) {
    enum { LONGEST_INSTRUCTION = 20 };
    DecodedCode own = {0};
    rest.size = rest.size < LONGEST_INSTRUCTION ? rest.size : LONGEST_INSTRUCTION;
    bool ok = decoder->decode(&own, decoder->context, target, rest, err);
    if (ok && own.instructions.count > 0) {
        fixed->text =
            own.instructions.items[0].text ? arena_text(arena, own.instructions.items[0].text) : NULL;
        fixed->size = own.instructions.items[0].size;
    }
    decoded_code_free(&own);
    return ok;
}

bool decode_respelling(DecodedCode *decoded, const Decoder *decoder, const Target *target, Bytes code,
                       Error *err) {
    if (!decoder->decode(decoded, decoder->context, target, code, err))
        return false;
    DecodedCode first = {.instructions = decoded->instructions};
    memset(&decoded->instructions, 0, sizeof decoded->instructions);
    const DecodedInstruction *next = first.instructions.items, *end = next + first.instructions.count;
    bool ok = true;
    for (uint32_t offset = 0; ok && offset < code.size && next < end;) {
        Bytes rest = {code.data + offset, code.size - offset};
        DecodedInstruction instruction =
            next->offset == offset ? *next : (DecodedInstruction){offset, 4, NULL};
        ok = next->offset == offset || decode_anew(&instruction, &decoded->arena, decoder, target, rest, err);
        ok = ok &&
             (instruction.text || try_respelled(&instruction, &decoded->arena, decoder, target, rest, err));
        ok = ok && (VECTOR_PUSH(&decoded->instructions, instruction) || error_no_memory(err));
        for (offset += instruction.size; next + 1 < end && next->offset < offset;)
            next++;
    }
    decoded_code_free(&first);
    return ok;
}
