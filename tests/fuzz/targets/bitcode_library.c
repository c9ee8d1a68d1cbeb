// A bitcode library, followed by its IR text: whatever can be indexed is cut to a module that holds together.
#include "fuzz.h"
#include "ir/bitcode/library_cut.h"
#include "ir/bitcode/library_index.h"
#include "ir/bitcode/library_uses.h"
#include "library.h"

#include <stdlib.h>

enum { RECORD_VARIABLE = 7, RECORD_FUNCTION = 8, RECORD_ALIAS = 14, FUNCTION_BLOCK = 12 };

typedef struct {
    Bytes bitcode;
    LibraryOutline outline;
    SymbolUses uses;
} Library;

// A walk through a cut, which numbers its values as LLVM does.
typedef struct {
    const Library *whole;
    bool *is_kept;
    size_t next_value;
    size_t next_piece; // no body is looked for before this one
} Walk;

static BitEntry next_entry(BitReader *reader) {
    BitEntry entry;
    Error err;
    REQUIRE(bit_reader_next(&entry, reader, &err));
    return entry;
}

// The body of the next function that was kept, or nothing.
static Bytes next_body(Walk *walk) {
    const LibraryOutline *outline = &walk->whole->outline;
    while (walk->next_piece < outline->pieces.count) {
        LibraryPiece piece = outline->pieces.items[walk->next_piece++];
        if (piece.symbol != NO_SYMBOL && piece.body_size > 0 && walk->is_kept[piece.symbol])
            return (Bytes){walk->whole->bitcode.data + library_piece_body_offset(piece), piece.body_size};
    }
    return (Bytes){0};
}

static void visit(Walk *walk, const BitReader *module, const BitEntry *entry) {
    const LibraryOutline *outline = &walk->whole->outline;
    bool is_block = entry->kind == BIT_ENTRY_BLOCK;
    if (is_block && entry->id == FUNCTION_BLOCK) {
        REQUIRE(bytes_equal(entry->body, next_body(walk)));
    } else if (is_block && entry->id == BITCODE_CONSTANTS_BLOCK &&
               walk->next_value < outline->symbols.count) {
        BitReader placeholders;
        bit_reader_enter(&placeholders, module, entry);
        while (next_entry(&placeholders).kind == BIT_ENTRY_RECORD)
            walk->next_value++;
        REQUIRE(walk->next_value <= outline->symbols.count);
    } else if (entry->kind == BIT_ENTRY_RECORD &&
               (entry->id == RECORD_VARIABLE || entry->id == RECORD_FUNCTION || entry->id == RECORD_ALIAS)) {
        REQUIRE(walk->next_value < outline->symbols.count);
        REQUIRE(entry->fields[1] == outline->symbols.items[walk->next_value].name.size);
        walk->is_kept[walk->next_value++] = true;
    }
}

// Returns which symbols the cut holds, each under its old value number and with its old body. The outline
// reader cannot tell, as it refuses symbols that follow constants, which the placeholders are.
static bool *find_kept(const Library *whole, Bytes cut) {
    Walk walk = {whole, calloc(whole->outline.symbols.count + 1, sizeof(bool)), 0, 0};
    REQUIRE(walk.is_kept);
    BitReader file, module;
    bit_reader_start(&file, cut);
    next_entry(&file);
    BitEntry block = next_entry(&file);
    REQUIRE(block.kind == BIT_ENTRY_BLOCK && block.id == BITCODE_MODULE_BLOCK);
    bit_reader_enter(&module, &file, &block);
    for (BitEntry entry; (entry = next_entry(&module)).kind != BIT_ENTRY_END;)
        visit(&walk, &module, &entry);
    REQUIRE(next_body(&walk).size == 0);
    REQUIRE(next_entry(&file).body.size == whole->outline.string_table.body_size);
    REQUIRE(file.position == cut.size * 8);
    return walk.is_kept;
}

static bool is_linkable(const OutlineSymbol *symbol) {
    return !symbol->local && symbol->name.size > 0 && !symbol_is_intrinsic(symbol->name);
}

static void check_selection(const Library *whole, const bool *is_kept, const StrList *needed) {
    const OutlineSymbol *symbols = whole->outline.symbols.items;
    for (size_t i = 0; i < whole->outline.symbols.count; i++) {
        REQUIRE(is_kept[i] || !symbols[i].pinned);
        char *name = fuzz_text(symbols[i].name);
        // Every cut has the records of all variables, used or not.
        if (is_kept[i] && symbols[i].kind == SYMBOL_FUNCTION && !symbols[i].defined &&
            is_linkable(&symbols[i]))
            REQUIRE(strlist_contains(needed, name));
        free(name);
    }
    for (size_t i = 0; i < whole->uses.count; i++) {
        SymbolUse use = whole->uses.items[i];
        bool is_idle = symbols[use.user].kind == SYMBOL_VARIABLE && !symbols[use.user].defined;
        REQUIRE(is_kept[use.used] || !is_kept[use.user] || is_idle);
    }
}

// Asks for one symbol: by a source that is its name, or as an earlier library does.
static void check_cut(const Library *whole, const LibraryCutter *cutter, size_t number) {
    const OutlineSymbol *wanted = &whole->outline.symbols.items[number];
    Buffer cut = {0};
    StrList needed = {0};
    Error err;
    bool is_imported =
        number % 2 == 0 && wanted->name.size > 0 && !memchr(wanted->name.data, 0, wanted->name.size);
    if (is_imported)
        strlist_add_n(&needed, (const char *)wanted->name.data, wanted->name.size);
    REQUIRE(library_cut(&cut, cutter, is_imported ? bytes_of_text("") : wanted->name, &needed, &err));
    bool *is_kept = find_kept(whole, buffer_bytes(&cut));
    REQUIRE(is_kept[number] || !is_linkable(wanted));
    check_selection(whole, is_kept, &needed);
    free(is_kept);
    strlist_free(&needed);
    buffer_free(&cut);
}

// NULL when the text does not fit the library.
static LibraryCutter *open_cutter(Buffer *index, Bytes bitcode, Bytes text) {
    Error err;
    if (!ACCEPTED(library_index_build(index, bitcode, text, &err), &err))
        return NULL;
    LibraryCutter *cutter = library_cutter_open(bitcode, buffer_bytes(index), &err);
    REQUIRE(cutter);
    return cutter;
}

static void check_cuts(Bytes bitcode, Bytes text) {
    enum { MOST_CUTS = 3 };
    Library whole = {.bitcode = bitcode};
    Buffer index = {0};
    Error err;
    LibraryCutter *cutter = open_cutter(&index, bitcode, text);
    REQUIRE(!cutter || (library_outline_read(&whole.outline, bitcode, &err) &&
                        library_uses_read(&whole.uses, &whole.outline, text, &err)));
    size_t count = whole.outline.symbols.count;
    for (size_t i = 0; i < count && i < MOST_CUTS; i++)
        check_cut(&whole, cutter, (text.size + i) % count);
    library_cutter_free(cutter);
    VECTOR_FREE(&whole.uses);
    library_outline_free(&whole.outline);
    buffer_free(&index);
}

// A cut that leaves nothing out has the library's outline.
static void check_complete_cut(Bytes bitcode, const LibraryOutline *outline, Buffer *text) {
    // Metadata pins what it names. A line for each, so that a quote in one name hides no other.
    for (size_t i = 0; i < outline->symbols.count; i++) {
        buffer_printf(text, "\n!%zu =", i);
        library_add_label(text, outline, i);
    }
    Buffer index = {0}, cut = {0};
    StrList needed = {0};
    LibraryOutline again = {0};
    Error err;
    LibraryCutter *cutter = open_cutter(&index, bitcode, buffer_bytes(text));
    if (cutter) {
        REQUIRE(library_cut(&cut, cutter, buffer_bytes(text), &needed, &err));
        REQUIRE(library_outline_read(&again, buffer_bytes(&cut), &err));
        REQUIRE(again.symbols.count == outline->symbols.count && again.pieces.count == outline->pieces.count);
    }
    for (size_t i = 0; i < again.symbols.count; i++) {
        OutlineSymbol before = outline->symbols.items[i], after = again.symbols.items[i];
        REQUIRE(bytes_equal(before.name, after.name) && before.kind == after.kind);
        REQUIRE(before.defined == after.defined && before.local == after.local);
    }
    library_cutter_free(cutter);
    library_outline_free(&again);
    strlist_free(&needed);
    buffer_free(&cut);
    buffer_free(&index);
}

void fuzz_one(Bytes input) {
    Bytes bitcode;
    LibraryOutline outline;
    Buffer text = {0};
    if (library_take(&bitcode, &outline, &input)) {
        check_cuts(bitcode, input);
        library_describe(&text, &outline);
        check_cuts(bitcode, buffer_bytes(&text));
        check_complete_cut(bitcode, &outline, &text);
    }
    buffer_free(&text);
    library_outline_free(&outline);
}
