#include "ir/bitcode/library_outline.h"

#include <inttypes.h>

// The numbers are those of LLVM's LLVMBitCodes.h.
enum { IDENTIFICATION_BLOCK = 13, STRING_TABLE_BLOCK = 23, SYMBOL_TABLE_BLOCK = 25 };
enum { VERSION_WITH_STRING_TABLE = 2 };
enum { LINKAGE_INTERNAL = 3, LINKAGE_PRIVATE = 9 };

enum { FIELD_NAME_OFFSET = 0, FIELD_NAME_SIZE = 1, FIELD_LINKAGE = 5 };
enum { VARIABLE_INITIALIZER = 4, ALIAS_TARGET = 4 };
enum {
    FUNCTION_IS_DECLARATION = 4,
    FUNCTION_PROLOGUE = 12,
    FUNCTION_COMDAT = 14,
    FUNCTION_PREFIX = 15,
    FUNCTION_PERSONALITY = 16,
};

typedef enum {
    ROLE_UNKNOWN,
    ROLE_COPIED,
    ROLE_DROPPED,
    ROLE_VERSION,
    ROLE_VARIABLE,
    ROLE_FUNCTION,
    ROLE_ALIAS,
    ROLE_CONSTANTS,
    ROLE_BODY,
} Role;

static const Role RECORD_ROLES[] = {
    [1] = ROLE_VERSION,
    [2] = ROLE_COPIED, // triple
    [3] = ROLE_COPIED, // data layout
    [5] = ROLE_COPIED, // section name
    [7] = ROLE_VARIABLE, [8] = ROLE_FUNCTION,
    [12] = ROLE_COPIED,  // comdat
    [13] = ROLE_DROPPED, // file offset of the value symbol table
    [14] = ROLE_ALIAS,
    [16] = ROLE_COPIED,  // source file name
    [17] = ROLE_DROPPED, // hash of the module
};

static const Role BLOCK_ROLES[] = {
    [0] = ROLE_COPIED,  // abbreviations for other blocks
    [9] = ROLE_COPIED,  // attribute lists
    [10] = ROLE_COPIED, // attribute groups
    [BITCODE_CONSTANTS_BLOCK] = ROLE_CONSTANTS,
    [12] = ROLE_BODY,
    [14] = ROLE_DROPPED, // file offsets of the bodies; without them LLVM looks for the bodies itself
    [15] = ROLE_COPIED,  // metadata
    [17] = ROLE_COPIED,  // types
    [21] = ROLE_COPIED,  // operand bundle tags
    [22] = ROLE_COPIED,  // metadata kinds
    [26] = ROLE_COPIED,  // synchronisation scopes
};

typedef struct {
    LibraryOutline *outline;
    Bytes strings;
    uint64_t version;
    bool symbols_complete; // constants take the value numbers that follow
    size_t next_body;      // no symbol before this one still waits for its body
} ModuleScan;

static LibraryPiece piece_of(const BitEntry *entry, uint32_t symbol) {
    return (LibraryPiece){(uint32_t)entry->first_bit, (uint32_t)entry->bit_count, (uint32_t)entry->body.size,
                          symbol};
}

static Role role_of(const BitEntry *entry) {
    if (entry->kind == BIT_ENTRY_ABBREVIATION)
        return ROLE_COPIED;
    if (entry->kind == BIT_ENTRY_BLOCK)
        return entry->id < COUNT_OF(BLOCK_ROLES) ? BLOCK_ROLES[entry->id] : ROLE_UNKNOWN;
    // A blob is aligned to a word, so its record cannot be moved bit by bit.
    return entry->id < COUNT_OF(RECORD_ROLES) && !entry->body.data ? RECORD_ROLES[entry->id] : ROLE_UNKNOWN;
}

static bool add_piece(ModuleScan *scan, const BitEntry *entry, uint32_t symbol, Error *err) {
    return VECTOR_PUSH(&scan->outline->pieces, piece_of(entry, symbol)) || error_no_memory(err);
}

static OutlineSymbol describe_symbol(const ModuleScan *scan, OutlineSymbolKind kind, const uint64_t *fields) {
    uint64_t linkage = fields[FIELD_LINKAGE];
    OutlineSymbol symbol = {.kind = kind, .local = linkage == LINKAGE_INTERNAL || linkage == LINKAGE_PRIVATE};
    if (kind == SYMBOL_VARIABLE) {
        symbol.defined = symbol.pinned = fields[VARIABLE_INITIALIZER] != 0;
    } else if (kind == SYMBOL_ALIAS) {
        // A target that is no earlier symbol may be an expression among the module's constants.
        symbol.defined = true;
        symbol.pinned = fields[ALIAS_TARGET] >= scan->outline->symbols.count;
    } else {
        // These three are among the module's constants, and a comdat is linked as a whole.
        symbol.defined = !fields[FUNCTION_IS_DECLARATION];
        symbol.pinned = fields[FUNCTION_PROLOGUE] || fields[FUNCTION_PREFIX] ||
                        fields[FUNCTION_PERSONALITY] || fields[FUNCTION_COMDAT];
    }
    return symbol;
}

static bool add_symbol(ModuleScan *scan, const BitEntry *entry, OutlineSymbolKind kind, Error *err) {
    if (scan->version != VERSION_WITH_STRING_TABLE)
        return error_set(err, "the bitcode has the unknown module version %" PRIu64, scan->version);
    if (scan->symbols_complete)
        return error_set(err, "the bitcode declares a symbol after its constants or function bodies");
    OutlineSymbol symbol = describe_symbol(scan, kind, entry->fields);
    if (!bytes_slice(&symbol.name, scan->strings, entry->fields[FIELD_NAME_OFFSET],
                     entry->fields[FIELD_NAME_SIZE]))
        return error_set(err, "a symbol's name lies outside the bitcode's string table");
    uint32_t number = (uint32_t)scan->outline->symbols.count;
    if (!VECTOR_PUSH(&scan->outline->symbols, symbol))
        return error_no_memory(err);
    // Variables are few, and metadata can be attached to them, so every cut has them all.
    return add_piece(scan, entry, kind == SYMBOL_VARIABLE ? NO_SYMBOL : number, err);
}

// Bodies come in the order of the records of the defined functions.
static uint32_t take_function_without_body(ModuleScan *scan) {
    while (scan->next_body < scan->outline->symbols.count) {
        const OutlineSymbol *symbol = &scan->outline->symbols.items[scan->next_body++];
        if (symbol->kind == SYMBOL_FUNCTION && symbol->defined)
            return (uint32_t)(scan->next_body - 1);
    }
    return NO_SYMBOL;
}

static bool add_body(ModuleScan *scan, const BitEntry *entry, Error *err) {
    scan->symbols_complete = true;
    uint32_t function = take_function_without_body(scan);
    if (function == NO_SYMBOL)
        return error_set(err, "the bitcode has more function bodies than functions");
    return add_piece(scan, entry, function, err);
}

static bool add_entry(ModuleScan *scan, const BitEntry *entry, Error *err) {
    switch (role_of(entry)) {
    case ROLE_DROPPED: return true;
    case ROLE_COPIED: break;
    case ROLE_VERSION: scan->version = entry->fields[0]; break;
    case ROLE_CONSTANTS: scan->symbols_complete = true; break;
    case ROLE_VARIABLE: return add_symbol(scan, entry, SYMBOL_VARIABLE, err);
    case ROLE_FUNCTION: return add_symbol(scan, entry, SYMBOL_FUNCTION, err);
    case ROLE_ALIAS: return add_symbol(scan, entry, SYMBOL_ALIAS, err);
    case ROLE_BODY: return add_body(scan, entry, err);
    case ROLE_UNKNOWN:
        return error_set(err, "the bitcode's module has a %s of kind %" PRIu64 ", which cannot be cut",
                         entry->kind == BIT_ENTRY_BLOCK ? "block" : "record", entry->id);
    }
    return add_piece(scan, entry, NO_SYMBOL, err);
}

static bool read_module(ModuleScan *scan, const BitReader *file, const BitEntry *block, Error *err) {
    BitReader reader;
    BitEntry entry;
    bit_reader_enter(&reader, file, block);
    while (bit_reader_next(&entry, &reader, err)) {
        if (entry.kind == BIT_ENTRY_END)
            return take_function_without_body(scan) == NO_SYMBOL ||
                   error_set(err, "the bitcode lacks the body of a function");
        if (!add_entry(scan, &entry, err))
            return false;
    }
    return false;
}

static bool read_strings(Bytes *strings, const BitReader *file, const BitEntry *block, Error *err) {
    BitReader reader;
    BitEntry entry;
    bit_reader_enter(&reader, file, block);
    do {
        if (!bit_reader_next(&entry, &reader, err))
            return false;
    } while (entry.kind == BIT_ENTRY_ABBREVIATION);
    *strings = entry.body;
    return entry.kind == BIT_ENTRY_RECORD || error_set(err, "the bitcode's string table is empty");
}

// Steps over the linker's symbol table, which clang does not read.
static bool expect_block(BitEntry *block, BitReader *file, uint64_t id, Error *err) {
    do {
        if (!bit_reader_next(block, file, err))
            return false;
    } while (block->kind == BIT_ENTRY_BLOCK && block->id == SYMBOL_TABLE_BLOCK);
    return (block->kind == BIT_ENTRY_BLOCK && block->id == id) ||
           error_set(err, "the bitcode is not one module followed by its string table");
}

bool library_outline_read(LibraryOutline *outline, Bytes bitcode, Error *err) {
    *outline = (LibraryOutline){0};
    if (!bytes_start_with(bitcode, "BC\xC0\xDE"))
        return error_set(err, "the library is not plain LLVM bitcode");
    if (bitcode.size > UINT32_MAX / 8)
        return error_set(err, "the library is too large to be cut");

    BitReader file;
    BitEntry identification;
    BitEntry module;
    BitEntry string_table;
    bit_reader_start(&file, bitcode);
    if (!expect_block(&identification, &file, IDENTIFICATION_BLOCK, err) ||
        !expect_block(&module, &file, BITCODE_MODULE_BLOCK, err) ||
        !expect_block(&string_table, &file, STRING_TABLE_BLOCK, err))
        return false;
    outline->identification = piece_of(&identification, NO_SYMBOL);
    outline->string_table = piece_of(&string_table, NO_SYMBOL);
    outline->module_width = module.width;

    ModuleScan scan = {.outline = outline};
    return read_strings(&scan.strings, &file, &string_table, err) && read_module(&scan, &file, &module, err);
}

void library_outline_free(LibraryOutline *outline) {
    VECTOR_FREE(&outline->pieces);
    VECTOR_FREE(&outline->symbols);
}
