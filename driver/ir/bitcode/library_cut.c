// Only the top level of the module is rewritten. Each symbol that is left out is replaced by a constant,
// so all value numbers stay as they are, and function bodies, constants and metadata are copied unread.
#include "ir/bitcode/library_cut.h"

#include "base/text.h"
#include "ir/bitcode/library_index.h"

enum { CONSTANT_UNDEF = 3, PLACEHOLDER_WIDTH = 4, RECENT_WORDS = 1024 };

struct LibraryCutter {
    Bytes bitcode;
    LibraryIndex index;
};

typedef struct {
    const LibraryIndex *index;
    bool *is_kept;  // by symbol
    uint32_t *kept; // in the order in which they were found
    size_t kept_count;
} Selection;

LibraryCutter *library_cutter_open(Bytes bitcode, Bytes index, Error *err) {
    LibraryCutter opened = {.bitcode = bitcode};
    if (!library_index_open(&opened.index, index, bitcode, err))
        return NULL;
    LibraryCutter *cutter = malloc(sizeof *cutter);
    if (cutter)
        *cutter = opened;
    else
        (void)error_no_memory(err);
    return cutter;
}

void library_cutter_free(LibraryCutter *cutter) {
    free(cutter);
}

static void keep(Selection *selection, uint32_t symbol) {
    if (selection->is_kept[symbol])
        return;
    selection->is_kept[symbol] = true;
    selection->kept[selection->kept_count++] = symbol;
}

static void keep_by_key(Selection *selection, uint32_t hash) {
    const LibraryIndex *index = selection->index;
    size_t first = 0;
    for (size_t end = index->header.key_count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (library_index_key(index, middle).hash < hash)
            first = middle + 1;
        else
            end = middle;
    }
    for (size_t i = first; i < index->header.key_count && library_index_key(index, i).hash == hash; i++)
        keep(selection, library_index_key(index, i).symbol);
}

static void keep_named_in(Selection *selection, Bytes source) {
    static const char builtin[] = "__builtin_";
    // A source repeats few words many times. Each slot holds the last hash that fell into it, plus one.
    uint64_t recent[RECENT_WORDS] = {0};
    for (Bytes word; text_next_word(&word, &source);) {
        if (is_digit(word.data[0]))
            continue;
        uint32_t hash = library_index_hash(word);
        // __builtin_NAME can become a call of NAME.
        size_t skip = sizeof builtin - 1;
        if (bytes_start_with(word, builtin))
            keep_by_key(selection, library_index_hash((Bytes){word.data + skip, word.size - skip}));
        if (recent[hash % RECENT_WORDS] != (uint64_t)hash + 1)
            keep_by_key(selection, hash);
        recent[hash % RECENT_WORDS] = (uint64_t)hash + 1;
    }
}

static void select_symbols(Selection *selection, Bytes source, const StrList *needed) {
    const LibraryIndex *index = selection->index;
    for (uint32_t i = 0; i < index->header.symbol_count; i++) {
        if (library_index_symbol(index, i).flags & INDEX_SYMBOL_PINNED)
            keep(selection, i);
    }
    for (size_t i = 0; i < needed->count; i++)
        keep_by_key(selection, library_index_hash(bytes_of_text(needed->items[i])));
    keep_named_in(selection, source);

    // The list grows while it is walked, until it holds all that its members use.
    for (size_t i = 0; i < selection->kept_count; i++) {
        size_t user = selection->kept[i];
        uint32_t end = library_index_symbol(index, user + 1).first_use;
        for (uint32_t use = library_index_symbol(index, user).first_use; use < end; use++)
            keep(selection, library_index_use(index, use));
    }
}

static void add_imports(StrList *needed, const LibraryCutter *cutter, const Selection *selection) {
    for (size_t i = 0; i < selection->kept_count; i++) {
        IndexSymbol symbol = library_index_symbol(&cutter->index, selection->kept[i]);
        if (symbol.flags & INDEX_SYMBOL_IMPORTED)
            strlist_add_n(needed, (const char *)cutter->bitcode.data + symbol.name_offset, symbol.name_size);
    }
    strlist_sort(needed);
}

static void copy_piece(BitWriter *writer, Bytes bitcode, LibraryPiece piece) {
    bit_writer_copy(writer, bitcode, piece.first_bit, piece.bit_count);
    if (piece.body_size == 0)
        return;
    bit_writer_align(writer);
    buffer_add(writer->out, bitcode.data + library_piece_body_offset(piece), piece.body_size);
}

// Uses up `count` value numbers. A block of constants starts with the type i32, so none has to be set.
static void write_placeholders(BitWriter *writer, unsigned module_width, size_t count) {
    if (count == 0)
        return;
    bit_writer_block_header(writer, module_width, BITCODE_CONSTANTS_BLOCK, PLACEHOLDER_WIDTH);
    size_t block = bit_writer_begin_block(writer);
    for (size_t i = 0; i < count; i++)
        bit_writer_bare_record(writer, PLACEHOLDER_WIDTH, CONSTANT_UNDEF);
    bit_writer_end_block(writer, PLACEHOLDER_WIDTH, block);
}

static void write_module(BitWriter *writer, const LibraryCutter *cutter, const bool *is_kept) {
    unsigned width = cutter->index.header.module_width;
    bit_writer_block_header(writer, BITSTREAM_TOP_WIDTH, BITCODE_MODULE_BLOCK, width);
    size_t block = bit_writer_begin_block(writer);
    size_t left_out = 0;
    for (size_t i = 0; i < cutter->index.header.piece_count; i++) {
        LibraryPiece piece = library_index_piece(&cutter->index, i);
        if (piece.symbol == NO_SYMBOL || is_kept[piece.symbol]) {
            write_placeholders(writer, width, left_out);
            left_out = 0;
            copy_piece(writer, cutter->bitcode, piece);
        } else if (piece.body_size == 0) {
            left_out++; // a symbol's record has a value number, its body has none
        }
    }
    bit_writer_end_block(writer, width, block);
}

static void write_library(Buffer *out, const LibraryCutter *cutter, const bool *is_kept) {
    BitWriter writer = {.out = out};
    buffer_add(out, cutter->bitcode.data, BITCODE_MAGIC_SIZE);
    copy_piece(&writer, cutter->bitcode, cutter->index.header.identification);
    write_module(&writer, cutter, is_kept);
    copy_piece(&writer, cutter->bitcode, cutter->index.header.string_table);
}

bool library_cut(Buffer *out, const LibraryCutter *cutter, Bytes source, StrList *needed, Error *err) {
    size_t capacity = (size_t)cutter->index.header.symbol_count + 1;
    Selection selection = {
        .index = &cutter->index,
        .is_kept = calloc(capacity, sizeof(bool)),
        .kept = calloc(capacity, sizeof(uint32_t)),
    };
    bool ok = (selection.is_kept && selection.kept) || error_no_memory(err);
    if (ok) {
        select_symbols(&selection, source, needed);
        add_imports(needed, cutter, &selection);
        write_library(out, cutter, selection.is_kept);
    }
    free(selection.is_kept);
    free(selection.kept);
    return ok && strlist_check(needed, err) && buffer_check(out, err);
}
