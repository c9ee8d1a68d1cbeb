// One instruction, decoded: its row, its operands by slot, and its modifiers. Only reports read the text
// after this.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "isa/machine.h"
#include "isa/opcode.h"

// DPP.
typedef struct {
    int8_t source[LANES]; // the lane that each reads; -1 is out of range
    uint64_t enabled;
    bool reads_zero;     // an invalid source gives 0, and does not disable the lane
    bool reads_inactive; // an inactive lane is a valid source
} LaneShuffle;

typedef struct {
    const LaneShuffle *shuffle; // or NULL
    float scale;                // omod, or 0
    bool clamp;
    uint8_t rest;    // Rest
    uint8_t control; // what TAKES_SIGNS, TAKES_TABLE or TAKES_OP_SEL took
} AluModifiers;

typedef struct {
    unsigned flags;                       // TexelFlag
    uint8_t dmask, dim, format;           // as the encoding has them
    uint8_t atomic_size;                  // in bytes
    uint8_t listed_words;                 // of the address, where the text lists its registers
    uint16_t address[MOST_ADDRESS_WORDS]; // the register of each word that an image's may have
} TexelModifiers;

typedef struct {
    int32_t offsets[2];         // in bytes
    bool has_index, has_offset; // in a buffer instruction's vector address
    const TexelModifiers *texel;
} MemoryModifiers;

typedef struct {
    uint8_t a, b;                    // Element
    uint8_t cbsz, abid, blgp;        // MFMA's broadcasts
    uint8_t index_set;               // of a sparse A
    uint8_t negate_low, negate_high; // bit i is for the elements of source i in that half of a register
    bool absolute_c, saturates;
    bool high_half; // of the registers that hold gfx11's 16-bit C and D
} MatrixModifiers;

typedef struct {
    const LaneShuffle *shuffle; // or NULL
    uint8_t to_bit, from_bit;   // where the first element starts
} ConvertModifiers;

typedef struct Operation {
    const Opcode *opcode;
    uint64_t flags; // the opcode's, and what the modifiers and the generation add
    union {
        AluModifiers alu;
        MemoryModifiers memory;
        MatrixModifiers matrix;
        ConvertModifiers convert;
        const struct Operation *halves; // the two of a dual issue
    };
    Operand operands[SLOT_COUNT];
    uint32_t word;       // the first of the encoding
    const char *refusal; // NULL, or the part that is not modelled; the opcode is then OP_unknown
} Operation;

// Where an instruction runs.
typedef struct {
    const Machine *machine;
    unsigned lanes;
    Arena *arena; // lasts as long as the operation
} DecodeSetting;

// `text` is a disassembler's, for a wave of that size, and `code` the bytes that it came from.
void operation_decode(Operation *operation, const char *text, Bytes code, const DecodeSetting *setting);

static inline AccessKind operation_access(const Operation *operation) {
    return (AccessKind)operation->opcode->access.kind;
}
