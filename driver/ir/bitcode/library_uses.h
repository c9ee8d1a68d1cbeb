// Finds which symbols of a library use which, from its IR text. The text names them outright, whereas
// finding them in bitcode takes the layout of every instruction of every LLVM version.
#pragma once

#include "ir/bitcode/library_outline.h"

typedef struct {
    uint32_t user;
    uint32_t used;
} SymbolUse;

typedef VECTOR(SymbolUse) SymbolUses;

// Appends the uses, and pins the symbols whose users the text does not show. Fails when the text is
// not that of the outline's module.
bool library_uses_read(SymbolUses *uses, LibraryOutline *outline, Bytes ir_text, Error *err);

static inline bool symbol_is_intrinsic(Bytes name) {
    return bytes_start_with(name, "llvm.");
}
