// LLVM's bitstream container: nested blocks of records. Knows nothing of what the records mean.
#pragma once

#include "base/buffer.h"

enum {
    BITSTREAM_TOP_WIDTH = 2, // of an entry's tag outside all blocks
    BITSTREAM_MAX_FIELDS = 24,
    BITSTREAM_MAX_ABBREVIATIONS = 16,
    BITSTREAM_MAX_OPERANDS = 32,
};

typedef enum { BIT_ENTRY_END, BIT_ENTRY_BLOCK, BIT_ENTRY_ABBREVIATION, BIT_ENTRY_RECORD } BitEntryKind;

typedef struct {
    BitEntryKind kind;
    uint64_t id;        // of a block, or the code of a record
    uint64_t first_bit; // counted from the start of the stream
    uint64_t bit_count; // for a block: of its header alone, up to the padding before its body
    Bytes body;         // a block's length word and content, or a record's blob
    unsigned width;     // of the tags inside a block
    uint64_t fields[BITSTREAM_MAX_FIELDS]; // a record's first fields; those it lacks are 0
} BitEntry;

typedef struct {
    unsigned encoding;
    uint64_t value; // a literal, or a width
} BitOperand;

typedef struct {
    BitOperand operands[BITSTREAM_MAX_OPERANDS];
    size_t count;
} BitAbbreviation;

// Walks one block. Only abbreviations that the block itself defines are known.
typedef struct {
    Bytes stream; // ends where the block ends
    uint64_t position;
    unsigned width;
    bool failed;
    BitAbbreviation abbreviations[BITSTREAM_MAX_ABBREVIATIONS];
    size_t abbreviation_count;
} BitReader;

// Starts at the top level, after the four bytes of magic.
void bit_reader_start(BitReader *reader, Bytes stream);
// Starts inside a block that `outer` has returned.
void bit_reader_enter(BitReader *reader, const BitReader *outer, const BitEntry *block);
// Reads one entry; a block is stepped over as a whole.
bool bit_reader_next(BitEntry *entry, BitReader *reader, Error *err);

// Appends whole 32-bit words to a buffer; start with {.out = buffer}.
typedef struct {
    Buffer *out;
    uint64_t pending;
    unsigned pending_count;
} BitWriter;

// The caller has checked that the bits lie inside `stream`.
void bit_writer_copy(BitWriter *writer, Bytes stream, uint64_t first_bit, uint64_t bit_count);
// Pads to a word, after which the buffer may be appended to directly.
void bit_writer_align(BitWriter *writer);
// `outer_width` and `width` are those of the tags around and inside the block.
void bit_writer_block_header(BitWriter *writer, unsigned outer_width, uint32_t id, unsigned width);
// Follows a block's header. Returns the place of the block's length, for bit_writer_end_block.
size_t bit_writer_begin_block(BitWriter *writer);
void bit_writer_end_block(BitWriter *writer, unsigned width, size_t length_offset);
// Writes a record that has no fields.
void bit_writer_bare_record(BitWriter *writer, unsigned width, uint32_t code);
