#include "ir/bitcode/library_index.h"

#include "base/text.h"
#include "ir/bitcode/library_cut.h"
#include "ir/bitcode/library_uses.h"

#include <nettle/umac.h>

enum { INDEX_MAGIC = 0x58444948 /* "HIDX" */, INDEX_VERSION = 1 };
enum { CHECKED_FROM = offsetof(IndexHeader, library_checksum) };

// Calls that clang makes up and that add_builtin_keys does not cover.
static const struct {
    const char *symbol_prefix;
    const char *word; // NULL when no word of the source gives the call away
} IMPLICIT_CALLS[] = {
    {"__translate_sampler_initializer", NULL},
    {"__printf_", "printf"},
    {"__ockl_printf_", "printf"},
};

typedef struct {
    VECTOR(IndexKey) list;
    bool failed;
} Keys;

// Every start checks megabytes against accidents. UMAC with a fixed key does that several times as fast
// as SHA-256.
static uint64_t checksum(Bytes bytes) {
    static const uint8_t key[UMAC_KEY_SIZE] = {0};
    struct umac64_ctx context;
    uint8_t digest[UMAC64_DIGEST_SIZE];
    umac64_set_key(&context, key);
    if (bytes.size > 0)
        umac64_update(&context, bytes.size, bytes.data);
    umac64_digest(&context, sizeof digest, digest);
    return load_u64(digest);
}

// FNV-1a.
uint32_t library_index_hash(Bytes word) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < word.size; i++)
        hash = (hash ^ word.data[i]) * 16777619U;
    return hash;
}

static void add_key(Keys *keys, Bytes word, uint32_t symbol) {
    keys->failed |= !VECTOR_PUSH(&keys->list, (IndexKey){library_index_hash(word), symbol});
}

// Finds the "sin" in "_Z3sinf".
static bool overloaded_name(Bytes *word, Bytes name) {
    size_t at = strlen("_Z");
    uint64_t length = 0;
    for (; at < name.size && is_digit(name.data[at]) && length < name.size; at++)
        length = length * 10 + (uint64_t)(name.data[at] - '0');
    return length > 0 && bytes_slice(word, name, at, length);
}

// clang turns OpenCL's generic builtins into calls of "__" and the builtin's name, at times with a suffix:
// to_global into __to_global, read_pipe into __read_pipe_2. All of those names have two parts or more.
static void add_builtin_keys(Keys *keys, Bytes name, uint32_t symbol) {
    size_t start = strlen("__");
    size_t parts = 0;
    for (size_t end = start; end <= name.size; end++) {
        if ((end == name.size || name.data[end] == '_') && ++parts >= 2)
            add_key(keys, (Bytes){name.data + start, end - start}, symbol);
    }
}

static bool is_one_word(Bytes name) {
    Bytes word;
    Bytes rest = name;
    return text_next_word(&word, &rest) && word.size == name.size && !is_digit(name.data[0]);
}

// False when a source can reach the symbol without holding any of its keys.
static bool add_keys(Keys *keys, Bytes name, uint32_t symbol) {
    add_key(keys, name, symbol);
    if (bytes_start_with(name, "_Z")) {
        Bytes word;
        if (!overloaded_name(&word, name))
            return false;
        add_key(keys, word, symbol);
    }
    if (bytes_start_with(name, "__"))
        add_builtin_keys(keys, name, symbol);
    for (size_t i = 0; i < COUNT_OF(IMPLICIT_CALLS); i++) {
        if (!bytes_start_with(name, IMPLICIT_CALLS[i].symbol_prefix))
            continue;
        if (!IMPLICIT_CALLS[i].word)
            return false;
        add_key(keys, bytes_of_text(IMPLICIT_CALLS[i].word), symbol);
    }
    return is_one_word(name);
}

static bool is_linkable(const OutlineSymbol *symbol) {
    return !symbol->local && symbol->name.size > 0 && !symbol_is_intrinsic(symbol->name);
}

static int compare_pairs(uint32_t left_major, uint32_t left_minor, uint32_t right_major,
                         uint32_t right_minor) {
    if (left_major != right_major)
        return left_major < right_major ? -1 : 1;
    return (left_minor > right_minor) - (left_minor < right_minor);
}

static int compare_keys(const void *left, const void *right) {
    const IndexKey *a = left;
    const IndexKey *b = right;
    return compare_pairs(a->hash, a->symbol, b->hash, b->symbol);
}

static int compare_uses(const void *left, const void *right) {
    const SymbolUse *a = left;
    const SymbolUse *b = right;
    return compare_pairs(a->user, a->used, b->user, b->used);
}

// Declarations get keys too, since linking merges their visibility into the source's own.
static bool choose_keys(Keys *keys, LibraryOutline *outline, Error *err) {
    for (uint32_t i = 0; i < outline->symbols.count; i++) {
        OutlineSymbol *symbol = &outline->symbols.items[i];
        if (is_linkable(symbol) && !add_keys(keys, symbol->name, i))
            symbol->pinned = true;
    }
    if (keys->list.count > 0)
        qsort(keys->list.items, keys->list.count, sizeof(IndexKey), compare_keys);
    return !keys->failed || error_no_memory(err);
}

static void write_symbols_and_uses(Buffer *out, const LibraryOutline *outline, SymbolUses *uses,
                                   Bytes bitcode) {
    if (uses->count > 0)
        qsort(uses->items, uses->count, sizeof(SymbolUse), compare_uses);
    uint32_t next_use = 0;
    for (uint32_t i = 0; i < outline->symbols.count; i++) {
        const OutlineSymbol *symbol = &outline->symbols.items[i];
        IndexSymbol stored = {.first_use = next_use, .flags = symbol->pinned ? INDEX_SYMBOL_PINNED : 0};
        if (!symbol->defined && is_linkable(symbol)) {
            stored.name_offset = (uint32_t)(symbol->name.data - bitcode.data);
            stored.name_size = (uint32_t)symbol->name.size;
            stored.flags |= INDEX_SYMBOL_IMPORTED;
        }
        buffer_add(out, &stored, sizeof stored);
        while (next_use < uses->count && uses->items[next_use].user == i)
            next_use++;
    }
    buffer_add(out, &(IndexSymbol){.first_use = next_use}, sizeof(IndexSymbol));
    for (size_t i = 0; i < uses->count; i++)
        buffer_add_u32(out, uses->items[i].used);
}

void library_index_seal(uint8_t *index, size_t size, Bytes bitcode) {
    uint64_t sum = checksum(bitcode);
    memcpy(index + offsetof(IndexHeader, library_checksum), &sum, sizeof sum);
    sum = checksum((Bytes){index + CHECKED_FROM, size - CHECKED_FROM});
    memcpy(index + offsetof(IndexHeader, index_checksum), &sum, sizeof sum);
}

static bool write_index(Buffer *out, const LibraryOutline *outline, SymbolUses *uses, const Keys *keys,
                        Bytes bitcode, Error *err) {
    IndexHeader header = {
        .magic = INDEX_MAGIC,
        .version = INDEX_VERSION,
        .identification = outline->identification,
        .string_table = outline->string_table,
        .module_width = outline->module_width,
        .piece_count = (uint32_t)outline->pieces.count,
        .symbol_count = (uint32_t)outline->symbols.count,
        .use_count = (uint32_t)uses->count,
        .key_count = (uint32_t)keys->list.count,
    };
    size_t start = out->size;
    buffer_add(out, &header, sizeof header);
    buffer_add(out, outline->pieces.items, outline->pieces.count * sizeof(LibraryPiece));
    write_symbols_and_uses(out, outline, uses, bitcode);
    buffer_add(out, keys->list.items, keys->list.count * sizeof(IndexKey));
    if (!buffer_check(out, err))
        return false;
    library_index_seal(out->data + start, out->size - start, bitcode);
    return true;
}

bool library_index_build(Buffer *index, Bytes bitcode, Bytes ir_text, Error *err) {
    LibraryOutline outline;
    SymbolUses uses = {0};
    Keys keys = {0};
    bool ok = library_outline_read(&outline, bitcode, err) &&
              library_uses_read(&uses, &outline, ir_text, err) && choose_keys(&keys, &outline, err) &&
              write_index(index, &outline, &uses, &keys, bitcode, err);
    VECTOR_FREE(&keys.list);
    VECTOR_FREE(&uses);
    library_outline_free(&outline);
    return ok;
}

static bool take_table(Bytes *table, Bytes *rest, uint64_t count, size_t item_size) {
    return bytes_slice(table, *rest, 0, count * item_size) &&
           bytes_slice(rest, *rest, table->size, rest->size - table->size);
}

static bool find_tables(LibraryIndex *index, Bytes stored) {
    const IndexHeader *header = &index->header;
    Bytes rest = {stored.data + sizeof *header, stored.size - sizeof *header};
    return take_table(&index->pieces, &rest, header->piece_count, sizeof(LibraryPiece)) &&
           take_table(&index->symbols, &rest, (uint64_t)header->symbol_count + 1, sizeof(IndexSymbol)) &&
           take_table(&index->uses, &rest, header->use_count, sizeof(uint32_t)) &&
           take_table(&index->keys, &rest, header->key_count, sizeof(IndexKey)) && rest.size == 0;
}

// Pieces follow one another, so no cut is much larger than its library. `end` is the bit after the last one.
static bool take_piece(uint64_t *end, LibraryPiece piece, const IndexHeader *header, Bytes bitcode) {
    uint64_t body_end = library_piece_body_offset(piece) + piece.body_size;
    bool follows = piece.first_bit >= *end;
    *end = piece.body_size > 0 ? body_end * 8 : (uint64_t)piece.first_bit + piece.bit_count;
    return follows && body_end <= bitcode.size && piece.body_size % sizeof(uint32_t) == 0 &&
           (piece.symbol == NO_SYMBOL || piece.symbol < header->symbol_count);
}

static bool pieces_fit(const LibraryIndex *index, Bytes bitcode) {
    const IndexHeader *header = &index->header;
    uint64_t end = (uint64_t)BITCODE_MAGIC_SIZE * 8;
    bool ok = take_piece(&end, header->identification, header, bitcode);
    for (size_t i = 0; ok && i < header->piece_count; i++)
        ok = take_piece(&end, library_index_piece(index, i), header, bitcode);
    return ok && take_piece(&end, header->string_table, header, bitcode);
}

static bool tables_fit(const LibraryIndex *index, Bytes bitcode) {
    const IndexHeader *header = &index->header;
    bool ok = header->module_width >= BITSTREAM_TOP_WIDTH && header->module_width <= 32 &&
              pieces_fit(index, bitcode);
    for (size_t i = 0; ok && i <= header->symbol_count; i++) {
        IndexSymbol symbol = library_index_symbol(index, i);
        ok = (uint64_t)symbol.name_offset + symbol.name_size <= bitcode.size &&
             symbol.first_use <= header->use_count;
    }
    for (size_t i = 0; ok && i < header->use_count; i++)
        ok = library_index_use(index, i) < header->symbol_count;
    for (size_t i = 0; ok && i < header->key_count; i++)
        ok = library_index_key(index, i).symbol < header->symbol_count;
    return ok;
}

bool library_index_open(LibraryIndex *index, Bytes stored, Bytes bitcode, Error *err) {
    const IndexHeader *header = &index->header;
    if (stored.size < sizeof *header || load_u32(stored.data) != INDEX_MAGIC)
        return error_set(err, "the library's index is damaged");
    memcpy(&index->header, stored.data, sizeof *header);
    if (header->version != INDEX_VERSION)
        return error_set(err, "the library's index is of version %u, not %d", header->version, INDEX_VERSION);
    Bytes checked = {stored.data + CHECKED_FROM, stored.size - CHECKED_FROM};
    if (header->index_checksum != checksum(checked) || !find_tables(index, stored))
        return error_set(err, "the library's index is damaged");
    if (header->library_checksum != checksum(bitcode) || !tables_fit(index, bitcode))
        return error_set(err, "the index belongs to another library");
    return true;
}
