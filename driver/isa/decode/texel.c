// The modifiers of image and typed buffer instructions.
#include "isa/decode/decoding.h"

// An image's address comes from the encoding: before gfx10 the text cannot tell its length, and LLVM 19 drops
// registers from some of gfx12's lists. After those that are listed, it goes on through the next registers.
static void take_address(TexelModifiers *texel, const Decoding *decoding) {
    enum { LIST_AT = 8 };
    unsigned count = 0;
    if (decoding->machine->generation < 12)
        texel->address[count++] = decoding->words[1] & 0xff;
    for (size_t at = LIST_AT;
         at < decoding->size && at < sizeof decoding->words && count < MOST_ADDRESS_WORDS; at++)
        texel->address[count++] = decoding->words[at / 4] >> at % 4 * 8 & 0xff;
    for (count += count == 0; count < MOST_ADDRESS_WORDS; count++)
        texel->address[count] = (uint16_t)(texel->address[count - 1] + 1);
    texel->listed_words =
        (uint8_t)(decoding->syntax.listed_words < MOST_ADDRESS_WORDS ? decoding->syntax.listed_words
                                                                     : MOST_ADDRESS_WORDS);
}

static void take_fields(TexelModifiers *texel, Decoding *decoding) {
    static const struct {
        const char *name;
        TexelFlag flag;
    } modifiers[] = {{"d16", TEXEL_D16},  {"a16", TEXEL_A16}, {"unorm", TEXEL_UNNORMALIZED},
                     {"da", TEXEL_ARRAY}, {"dim", 0},         {"format", 0}};
    const Opcode *opcode = decoding->operation->opcode;
    unsigned generation = decoding->machine->generation;
    texel->flags = opcode->texel.flags | (decoding->machine->d16_clears_rest ? TEXEL_CLEARS_HALF : 0U);
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        texel->flags |= syntax_take(NULL, &decoding->syntax, modifiers[i].name) ? modifiers[i].flag : 0;
    texel->dmask = syntax_take_or(&decoding->syntax, "dmask", opcode->texel.dmask) & 15;
    texel->dim = decoding->words[0] >> (generation == 10 ? 3 : generation == 11 ? 2 : 0) & 7;
    texel->format = (generation >= 12 ? decoding->words[1] >> 23 : decoding->words[0] >> 19) & 0x7f;
}

// dmask counts the data words, of which a compare-and-swap has two sets.
static bool size_data(TexelModifiers *texel, Decoding *decoding) {
    const Opcode *opcode = decoding->operation->opcode;
    bool is_load = opcode->access.kind == ACCESS_LOAD,
         packs = texel_packs_halves(texel->flags, decoding->machine->generation);
    Operand *data = &decoding->operation->operands[is_load ? SLOT_RESULT : SLOT_DATA];
    unsigned values = texel_value_count(opcode->texel.action, texel->dmask);
    data->count = (uint8_t)(packs ? (values + 1) / 2 : values);
    if (packs && values == 1 && !(is_load && texel->flags & TEXEL_CLEARS_HALF))
        data->halves = texel->flags & TEXEL_D16_HIGH ? HALF_HIGH : HALF_LOW;
    data->is_read |= packs && values == 3; // the last half stays
    bool compares = opcode->access.update == UPDATE_CMPSWAP || opcode->access.update == UPDATE_FCMPSWAP;
    texel->atomic_size = (uint8_t)(4 * (data->count >> compares));
    return data->kind == OPERAND_VGPR && texel->dmask != 0 &&
           (opcode->access.kind != ACCESS_ATOMIC || texel->atomic_size == 4 || texel->atomic_size == 8);
}

bool decode_texel(Decoding *decoding) {
    TexelModifiers *texel = arena_alloc(decoding->arena, 1, sizeof *texel);
    if (!texel)
        return false;
    decoding->operation->memory.texel = texel;
    take_fields(texel, decoding);
    if (!(texel->flags & TEXEL_BUFFER))
        take_address(texel, decoding);
    return size_data(texel, decoding) && decode_memory(decoding);
}
