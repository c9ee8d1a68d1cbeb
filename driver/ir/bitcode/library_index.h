// The stored form of what cutting needs to know about one library.
#pragma once

#include "ir/bitcode/library_outline.h"

typedef enum {
    INDEX_SYMBOL_PINNED = 1,   // part of every cut
    INDEX_SYMBOL_IMPORTED = 2, // to be defined by another library
} IndexSymbolFlag;

typedef struct {
    uint32_t name_offset; // in the library; only imported symbols have their name here
    uint32_t name_size;
    uint32_t first_use; // its uses end where those of the next symbol start
    uint32_t flags;
} IndexSymbol;

// A word that selects a symbol. Only its hash is stored: a collision merely keeps a symbol too many.
typedef struct {
    uint32_t hash;
    uint32_t symbol;
} IndexKey;

// An index is these parts, little-endian, with nothing between or after them:
//
//   IndexHeader
//   LibraryPiece[piece_count]       the module block, in file order
//   IndexSymbol[symbol_count + 1]   by value number; the last one only ends the uses
//   uint32_t[use_count]             the symbols that each symbol uses
//   IndexKey[key_count]             sorted by hash
typedef struct {
    uint32_t magic;
    uint32_t version;          // of the layout, and of the rules that choose keys and pinned symbols
    uint64_t index_checksum;   // of all that follows this field
    uint64_t library_checksum; // of the whole bitcode file
    LibraryPiece identification;
    LibraryPiece string_table;
    uint32_t module_width;
    uint32_t piece_count;
    uint32_t symbol_count;
    uint32_t use_count;
    uint32_t key_count;
    uint32_t reserved;
} IndexHeader;

// A view of an index in which every offset and number has been checked. The tables may be unaligned.
typedef struct {
    IndexHeader header;
    Bytes pieces;
    Bytes symbols;
    Bytes uses;
    Bytes keys;
} LibraryIndex;

bool library_index_open(LibraryIndex *index, Bytes stored, Bytes bitcode, Error *err);
// Fills in both checksums. The index has at least its header.
void library_index_seal(uint8_t *index, size_t size, Bytes bitcode);
uint32_t library_index_hash(Bytes word);

static inline LibraryPiece library_index_piece(const LibraryIndex *index, size_t number) {
    LibraryPiece piece;
    memcpy(&piece, index->pieces.data + number * sizeof piece, sizeof piece);
    return piece;
}

static inline IndexSymbol library_index_symbol(const LibraryIndex *index, size_t number) {
    IndexSymbol symbol;
    memcpy(&symbol, index->symbols.data + number * sizeof symbol, sizeof symbol);
    return symbol;
}

static inline uint32_t library_index_use(const LibraryIndex *index, size_t number) {
    return load_u32(index->uses.data + number * sizeof(uint32_t));
}

static inline IndexKey library_index_key(const LibraryIndex *index, size_t number) {
    IndexKey key;
    memcpy(&key, index->keys.data + number * sizeof key, sizeof key);
    return key;
}

// Where a block's body starts in the library.
static inline uint64_t library_piece_body_offset(LibraryPiece piece) {
    return align_up((uint64_t)piece.first_bit + piece.bit_count, 32) / 8;
}
