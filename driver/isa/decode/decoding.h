// What the parts of the decoder share.
#pragma once

#include "isa/operation.h"
#include "isa/text/syntax.h"

enum { MOST_WORDS = 5 };

// The formats whose fields are read here, since a disassembler's text may lose them.
typedef enum {
    FORMAT_OTHER,
    FORMAT_SHORT,
    FORMAT_SDWA,
    FORMAT_LONG,
    FORMAT_PACKED,
    FORMAT_DUAL_X,
    FORMAT_DUAL_Y,
    FORMAT_SCALAR
} Format;

typedef struct {
    Operation *operation;
    Syntax syntax;
    const Machine *machine;
    unsigned lanes;
    Arena *arena;
    uint32_t words[MOST_WORDS];
    size_t size;      // in bytes
    uint32_t literal; // the last word
    Format format;
} Decoding;

// Returns false. The first reason stays.
bool decoding_refuse(Decoding *decoding, const char *part);

// Each takes the modifiers of its families, once the operands are in their slots.
bool decode_valu(Decoding *decoding);
bool decode_lanes(Decoding *decoding);
bool decode_convert(Decoding *decoding);
bool decode_matrix(Decoding *decoding);
bool decode_memory(Decoding *decoding);
bool decode_texel(Decoding *decoding);

// The DPP modifiers as a LaneShuffle, or NULL when there are none.
const LaneShuffle *decode_shuffle(Decoding *decoding);

Format encoding_format(const Decoding *decoding);

// Sets a constant source to the bits that the hardware supplies for its type.
void encoding_settle_source(Decoding *decoding, Slot slot);

// Sets the parts of the 16-bit operands to the halves that the encoding picks.
bool encoding_pick_halves(Decoding *decoding);

// VCC or EXEC, as wide as the wave.
static inline Operand decoding_mask_register(const Decoding *decoding, uint16_t index) {
    return (Operand){.kind = OPERAND_SGPR,
                     .index = index,
                     .count = decoding->lanes == LANES ? 2 : 1,
                     .halves = BOTH_HALVES};
}
