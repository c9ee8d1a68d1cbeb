#include "library.h"

#include "fuzz.h"
#include "ir/bitcode/library_index.h"

bool library_take(Bytes *bitcode, LibraryOutline *outline, Bytes *input) {
    Error err;
    if (!ACCEPTED(library_outline_read(outline, *input, &err), &err))
        return false;
    LibraryPiece last = outline->string_table;
    REQUIRE(bytes_take(bitcode, input, library_piece_body_offset(last) + last.body_size));
    return true;
}

void library_add_label(Buffer *text, const LibraryOutline *outline, size_t number) {
    const OutlineSymbol *symbols = outline->symbols.items, *symbol = &symbols[number];
    if (symbol->name.size > 0) {
        buffer_add_text(text, " @\"");
        buffer_add_bytes(text, symbol->name);
        buffer_add_char(text, '"');
        return;
    }
    size_t earlier = 0;
    for (size_t i = 0; i < outline->symbols.count; i++)
        earlier += symbols[i].name.size == 0 &&
                   (symbols[i].kind == symbol->kind ? i < number : symbols[i].kind < symbol->kind);
    buffer_printf(text, " @%zu", earlier);
}

void library_describe(Buffer *text, const LibraryOutline *outline) {
    Buffer labels = {0};
    for (size_t i = 0; i < outline->symbols.count; i++) {
        const OutlineSymbol *symbol = &outline->symbols.items[i];
        buffer_truncate(&labels, 0);
        library_add_label(&labels, outline, i);
        if (symbol->defined)
            library_add_label(&labels, outline, library_index_hash(symbol->name) % outline->symbols.count);
        bool is_function = symbol->kind == SYMBOL_FUNCTION;
        buffer_add_text(text, !is_function ? "" : symbol->defined ? "define " : "declare ");
        buffer_add(text, labels.data + 1, labels.size - 1);
        buffer_add_text(text, is_function && symbol->defined ? " {\n}\n" : "\n");
    }
    buffer_free(&labels);
}
