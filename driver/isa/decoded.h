// Machine code as text, which is what the simulator decodes.
#pragma once

#include "base/arena.h"
#include "format/target/target.h"

typedef struct {
    uint32_t offset; // in the code that was given
    uint32_t size;
    const char *text; // "v_add_f32_e32 v0, v1, v2", or NULL for a word that is no instruction
} DecodedInstruction;

typedef struct {
    Arena arena;
    VECTOR(DecodedInstruction) instructions; // in order, with no gaps
} DecodedCode;

static inline void decoded_code_free(DecodedCode *decoded) {
    VECTOR_FREE(&decoded->instructions);
    arena_free(&decoded->arena);
}

typedef struct {
    // Fills a zeroed `decoded`, as decode_code does. It is called by one thread at a time.
    bool (*decode)(DecodedCode *decoded, void *context, const Target *target, Bytes code, Error *err);
    void *context;
} Decoder;
