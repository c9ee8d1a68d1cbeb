// A bitcode library, followed by the bits to flip in its index. The checksums are then made to fit, so that
// the damage reaches the checks behind them, and the cutter.
#include "fuzz.h"
#include "ir/bitcode/library_cut.h"
#include "ir/bitcode/library_index.h"
#include "library.h"

#include <stdlib.h>

enum { LARGEST_INDEX = 1 << 14 };

// With no room after it for an overrun to hide in. The caller frees the data.
static uint8_t *tight_copy(Bytes bytes, size_t size) {
    uint8_t *copy = calloc(size ? size : 1, 1);
    REQUIRE(copy);
    memcpy(copy, bytes.data, size < bytes.size ? size : bytes.size);
    return copy;
}

// Whatever the pieces of the module are, its length leads on to the string table.
static void check_frame(Bytes cut, const IndexHeader *header) {
    BitReader file;
    BitEntry blocks[3];
    Error err;
    bit_reader_start(&file, cut);
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        REQUIRE(bit_reader_next(&blocks[i], &file, &err) && blocks[i].kind == BIT_ENTRY_BLOCK);
    REQUIRE(blocks[1].id == BITCODE_MODULE_BLOCK && blocks[1].width == header->module_width);
    REQUIRE(blocks[2].body.size == header->string_table.body_size && file.position == cut.size * 8);
}

static void check_cut(const LibraryCutter *cutter, Bytes bitcode, Bytes source, const IndexHeader *framed) {
    Buffer cut = {0};
    StrList needed = {0};
    Error err;
    strlist_add(&needed, "");
    REQUIRE(library_cut(&cut, cutter, source, &needed, &err));
    REQUIRE(cut.size <= 2 * bitcode.size + LARGEST_INDEX);
    for (size_t i = 0; i < needed.count; i++)
        REQUIRE(bytes_contain(bitcode, needed.items[i]));
    if (framed)
        check_frame(buffer_bytes(&cut), framed);
    strlist_free(&needed);
    buffer_free(&cut);
}

static void open_sealed(Bytes damaged, size_t size, Bytes library, Bytes source,
                        const LibraryOutline *outline) {
    uint8_t *index = tight_copy(damaged, size), *bitcode = tight_copy(library, library.size);
    library.data = bitcode;
    library_index_seal(index, size, library);
    IndexHeader header;
    memcpy(&header, index, sizeof header);
    bool framed = memcmp(&header.identification, &outline->identification, sizeof(LibraryPiece)) == 0 &&
                  memcmp(&header.string_table, &outline->string_table, sizeof(LibraryPiece)) == 0;
    Error err;
    LibraryCutter *cutter;
    if (ACCEPTED((cutter = library_cutter_open(library, (Bytes){index, size}, &err)) != NULL, &err))
        check_cut(cutter, library, source, framed ? &header : NULL);
    library_cutter_free(cutter);
    free(bitcode);
    free(index);
}

static uint64_t size_by_header(const IndexHeader *header) {
    return sizeof *header + header->piece_count * sizeof(LibraryPiece) +
           ((uint64_t)header->symbol_count + 1) * sizeof(IndexSymbol) + header->use_count * sizeof(uint32_t) +
           header->key_count * sizeof(IndexKey);
}

static void damage(Buffer *index, Bytes flips, Bytes bitcode, Bytes source, const LibraryOutline *outline) {
    bool changed = false;
    for (size_t i = 0; i < index->size && i < flips.size; i++) {
        index->data[i] ^= flips.data[i];
        changed |= flips.data[i] != 0;
    }
    LibraryIndex view;
    Error err;
    REQUIRE(ACCEPTED(library_index_open(&view, buffer_bytes(index), bitcode, &err), &err) == !changed);

    open_sealed(buffer_bytes(index), index->size, bitcode, source, outline);
    // The header's spare field takes bytes off the library, and other counts get tables of their size.
    IndexHeader header;
    memcpy(&header, index->data, sizeof header);
    uint64_t size = size_by_header(&header);
    bitcode.size -= header.reserved % (bitcode.size + 1);
    if ((size != index->size || header.reserved != 0) && size <= LARGEST_INDEX)
        open_sealed(buffer_bytes(index), size, bitcode, source, outline);
}

void fuzz_one(Bytes input) {
    Bytes bitcode;
    LibraryOutline outline;
    Buffer text = {0}, index = {0};
    Error err;
    if (library_take(&bitcode, &outline, &input)) {
        library_describe(&text, &outline);
        // Half of the names, so that some symbols are left out.
        if (ACCEPTED(library_index_build(&index, bitcode, buffer_bytes(&text), &err), &err) &&
            index.size <= LARGEST_INDEX)
            damage(&index, input, bitcode, (Bytes){text.data, text.size / 2}, &outline);
    }
    buffer_free(&index);
    buffer_free(&text);
    library_outline_free(&outline);
}
