#include "reassemble/outline/reader.h"

bool outline_check_version(const CodeObject *object, Error *err) {
    return object->version >= 3 ||
           error_set(err, "cannot write code object v%u as source, only v3 and later", object->version) ||
           error_note(
               err, "compile its source again with -mcode-object-version=4, or list it without --reassemble");
}

bool outline_read(Outline *outline, const CodeObject *object, const Decoder *decoder, Error *err) {
    if (!outline_check_version(object, err))
        return false;
    outline->object = *object;
    Reader reader = {.outline = outline, .err = err};
    if (!elf_file_open(&reader.file, object->bytes, err))
        return false;
    outline->header_flags = reader.file.header.e_flags;
    bool ok = read_sections(&reader) && read_symbols(&reader) && read_relocations(&reader) &&
              read_descriptors(&reader) && read_code(&reader, decoder);
    VECTOR_FREE(&reader.table_symbols);
    VECTOR_FREE(&reader.slots);
    elf_file_close(&reader.file);
    return ok && arena_check(&outline->arena, err);
}

void outline_free(Outline *outline) {
    for (size_t i = 0; i < outline->sections.count; i++) {
        VECTOR_FREE(&outline->sections.items[i].references);
        VECTOR_FREE(&outline->sections.items[i].instructions);
    }
    VECTOR_FREE(&outline->sections);
    VECTOR_FREE(&outline->symbols);
    VECTOR_FREE(&outline->descriptors);
    VECTOR_FREE(&outline->notes);
    arena_free(&outline->arena);
}
