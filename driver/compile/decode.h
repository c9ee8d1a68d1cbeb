// Machine code to text, by the toolchain's disassembler. The simulator decodes from this text too.
#pragma once

#include "compile/compiler.h"

typedef struct {
    uint32_t offset; // in the code that was given
    uint32_t size;
    const char *text; // "v_add_f32_e32 v0, v1, v2", or NULL for a word that is no instruction
} DecodedInstruction;

typedef struct {
    Arena arena;
    VECTOR(DecodedInstruction) instructions; // in order, with no gaps
} DecodedCode;

// Fills a zeroed `decoded`, which the caller frees after a failure too. Branches keep their 16-bit offset.
// Bytes that are no instruction, or on which the disassembler crashes, are not an error. gfx10 and later
// are always printed as wave32. Several threads may decode at once.
bool decode_code(DecodedCode *decoded, Compiler *compiler, const Target *target, Bytes code, Error *err);
void decoded_code_free(DecodedCode *decoded);

// Opens the toolchain that `choice` names (see toolchain_select). With no choice, and when the default one
// does not know the target, opens the first that does. It is an error when none can decode the target.
Compiler *decode_open_compiler(const char *choice, const Target *target, Error *err);
