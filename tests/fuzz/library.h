// For the targets whose input starts with a bitcode library.
#pragma once

#include "ir/bitcode/library_outline.h"

// Splits the input after the library's string table, and reads the outline, which the caller frees in any
// case.
bool library_take(Bytes *bitcode, LibraryOutline *outline, Bytes *input);

// Appends the symbol as IR text names it, with a space before it.
void library_add_label(Buffer *text, const LibraryOutline *outline, size_t number);
// Appends IR text that fits the outline, so that a mutant needs no matching change in a text. Each definition
// uses a symbol that its name chooses.
void library_describe(Buffer *text, const LibraryOutline *outline);
