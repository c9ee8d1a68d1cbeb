// The top level of a bitcode library: its symbols, and the pieces of the file that belong to each.
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "ir/bitcode/bitstream.h"

enum { BITCODE_MAGIC_SIZE = 4, BITCODE_MODULE_BLOCK = 8, BITCODE_CONSTANTS_BLOCK = 11 };

#define NO_SYMBOL UINT32_MAX

// One entry of the bitstream: a record, an abbreviation or a whole block.
typedef struct {
    uint32_t first_bit;
    uint32_t bit_count;
    uint32_t body_size; // the bytes of a block that follow from the next word on; otherwise 0
    uint32_t symbol;    // whose record or function body this is, or NO_SYMBOL
} LibraryPiece;

// In the order in which IR text numbers those that have no name.
typedef enum { SYMBOL_VARIABLE, SYMBOL_ALIAS, SYMBOL_FUNCTION, SYMBOL_KIND_COUNT } OutlineSymbolKind;

typedef struct {
    Bytes name; // may be empty
    OutlineSymbolKind kind;
    bool defined;
    bool local;
    bool pinned; // something that every cut keeps may use it
} OutlineSymbol;

typedef struct {
    LibraryPiece identification;
    LibraryPiece string_table;
    unsigned module_width;         // of the tags in the module block
    VECTOR(LibraryPiece) pieces;   // the module block, without the parts that hold file offsets
    VECTOR(OutlineSymbol) symbols; // by value number
} LibraryOutline;

// Fails for any record or block of which it is not known that it survives a cut. Names are borrowed
// from `bitcode`. The outline must be freed after a failure too.
bool library_outline_read(LibraryOutline *outline, Bytes bitcode, Error *err);
void library_outline_free(LibraryOutline *outline);
