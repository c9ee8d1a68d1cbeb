#include "isa/respell.h"
#include "isa/operand.h"

#include <string.h>

// Of the first two words.
typedef struct {
    unsigned first_generation, last_generation;
    uint64_t mask, value; // that pick the instruction
    uint64_t cleared, set;
    const char *mnemonic; // the true one, when another opcode stands in
} Respelling;

#define SECOND_WORD(bits) ((uint64_t)(bits) << 32)

// The top bit of each register of a short form, which picks the half. DPP moves the first source.
enum { HIGH_RESULT = 1 << 24, HIGH_FIRST = 1 << 7, HIGH_SECOND = 1 << 16 };
enum { IS_VGPR = 0x100, SOURCE_FIELD = 0x1ff, DPP8 = 0xe9, DPP8_FI = 0xea, DPP16 = 0xfa };

// clang-format off
#define WITHOUT_HALVES(mask, value, others) \
    {11, 12, (mask) | IS_VGPR, (value) | IS_VGPR, (others) | HIGH_FIRST, 0, NULL}, \
    {11, 12, (mask) | SOURCE_FIELD, (value) | DPP8, (others) | SECOND_WORD(HIGH_FIRST), 0, NULL}, \
    {11, 12, (mask) | SOURCE_FIELD, (value) | DPP8_FI, (others) | SECOND_WORD(HIGH_FIRST), 0, NULL}, \
    {11, 12, (mask) | SOURCE_FIELD, (value) | DPP16, (others) | SECOND_WORD(HIGH_FIRST), 0, NULL}, \
    {11, 12, mask, value, others, 0, NULL}
// clang-format on

enum { MOV_B16 = 28, TRUNC_F16 = 93, SWAP_B16 = 102 }; // opcodes of VOP1

// Those that fit are tried one after another.
static const Respelling respellings[] = {
    // LLVM 21 wants EXEC as the result of a long v_cmpx.
    {8, 9, 0xff100000, 0xd0100000, 0xff, SGPR_EXEC, NULL},
    {10, 10, 0xff100000, 0xd4100000, 0xff, SGPR_EXEC, NULL},
    // The disassembler reads v_swmmac as wave32, which has fewer sets of indices.
    {12, 12, 0xfff00000, 0xcc500000, 3 << 11, 0, NULL},
    // LLVM 19, and LLVM 21 on gfx12, lack some opcodes that are of no use without halves,
    {11, 12, 0xfe01fe00, 0x7e000000 | MOV_B16 << 9, 0xff << 9, TRUNC_F16 << 9, "v_mov_b16"},
    {11, 12, 0xffff0000, 0xd5800000 | MOV_B16 << 16, 0x7f << 16, TRUNC_F16 << 16, "v_mov_b16"},
    {11, 12, 0xfe01ff00, 0x7e000100 | SWAP_B16 << 9, 0xff << 9, TRUNC_F16 << 9, "v_swap_b16"},
    // and high halves in the short forms of others: in VOP2, VOPC and VOP1.
    WITHOUT_HALVES(0xf0000000, 0x60000000, HIGH_RESULT | HIGH_SECOND),
    WITHOUT_HALVES(0xf8000000, 0x70000000, HIGH_RESULT | HIGH_SECOND),
    WITHOUT_HALVES(0xfe000000, 0x7c000000, HIGH_SECOND),
    WITHOUT_HALVES(0xfe01fc00, 0x7e001400, HIGH_RESULT),
    WITHOUT_HALVES(0xfe018000, 0x7e008000, HIGH_RESULT),
    // Registers that the opcode does not use: the result of an LDS access, and the second source of a dual
    // move.
    {8, 12, 0xfc000000, 0xd8000000, SECOND_WORD(0xff000000), 0, NULL},
    {11, 12, 0xffc00000, 0xca000000, 0xff << 9, 0, NULL},
    {11, 12, 0xfc3e0000, 0xc8100000, SECOND_WORD(0xff << 9), 0, NULL},
};

// Returns the row that changed something, or NULL.
static const Respelling *respell(uint8_t *code, unsigned generation) {
    uint64_t words = load_u64(code);
    for (const Respelling *row = respellings; row < respellings + COUNT_OF(respellings); row++) {
        uint64_t changed = (words & ~row->cleared) | row->set;
        if (generation >= row->first_generation && generation <= row->last_generation &&
            (words & row->mask) == row->value && changed != words) {
            memcpy(code, &changed, sizeof changed);
            return row;
        }
    }
    return NULL;
}

// Decodes one instruction by itself, with its bits changed. Leaves `fixed` without text when that does not
// help.
static bool try_respelled(DecodedInstruction *fixed, Arena *arena, const Decoder *decoder,
                          const Target *target, Bytes rest, Error *err) {
    uint8_t spelled[12];
    size_t size = rest.size < sizeof spelled ? rest.size : sizeof spelled;
    memcpy(spelled, rest.data, size);
    const char *mnemonic = NULL;
    bool ok = true;
    for (const Respelling *row;
         ok && !fixed->text && size >= 8 && (row = respell(spelled, target->processor->major));) {
        mnemonic = row->mnemonic ? row->mnemonic : mnemonic;
        DecodedCode own = {0};
        ok = decoder->decode(&own, decoder->context, target, (Bytes){spelled, size}, err);
        const char *text = ok && own.instructions.count > 0 ? own.instructions.items[0].text : NULL;
        if (text) {
            fixed->text = mnemonic ? arena_printf(arena, "%s%s", mnemonic, text + strcspn(text, " "))
                                   : arena_text(arena, text);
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
    if (decoded->instructions.count == 0)
        return true;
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
