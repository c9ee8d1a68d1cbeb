#include "format/object/metadata.h"

#include "base/text.h"
#include "format/object/elf_file.h"
#include "format/object/metadata_reader.h"

#include <inttypes.h>

static const struct {
    const char *owner;
    uint32_t type;
    bool v2;
    bool (*read)(MetadataReader *reader, Bytes content, uint64_t start);
} encodings[] = {
    {"AMDGPU", 32, false, metadata_read_msgpack},
    {"AMD", 10, true, metadata_read_yaml},
};

static bool read_note(Metadata *metadata, MetadataReader *reader, const ElfNote *note, Bytes file) {
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        if (note->type != encodings[i].type || !bytes_equal(note->owner, bytes_of_text(encodings[i].owner)))
            continue;
        metadata->present = true;
        reader->v2 = encodings[i].v2;
        reader->offset = note->content.size ? (uint64_t)(note->content.data - file.data) : note->offset;
        if (encodings[i].read(reader, note->content, reader->offset))
            return true;
        error_record_context(reader->err, "damaged metadata at offset 0x%" PRIx64, reader->offset);
        return error_note(reader->err, "rebuild the code object, or get an intact copy");
    }
    return true;
}

// The compiler of the device libraries is named too, and so is the linker, in any order. The libraries'
// cannot be the newer one, so the names are listed from the highest down.
static const char *read_compiler(Arena *arena, const ElfFile *file) {
    enum { MOST_COMPILERS = 16 };
    const ElfSection *section = elf_file_section_named(file, ".comment");
    Bytes content = section ? section->content : (Bytes){0};
    StrList names = {0};
    for (size_t at = 0; at < content.size && names.count < MOST_COMPILERS;) {
        Bytes text = {content.data + at, strnlen((const char *)content.data + at, content.size - at)};
        if (text.size > 0 && !bytes_start_with(text, "Linker: "))
            strlist_add_n(&names, (const char *)text.data, text.size);
        at += text.size + 1;
    }
    strlist_sort(&names);
    const char *all = "";
    for (size_t i = 0; i < names.count; i++)
        all = arena_printf(arena, "%s%s%s", names.items[i], i > 0 ? "; " : "", all);
    arena->failed |= names.failed;
    strlist_free(&names);
    return all;
}

static const void *keep_array(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = count > 0 ? arena_alloc(arena, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static bool read_file(Metadata *metadata, ElfFile *file, Error *err) {
    Arena *arena = &metadata->arena;
    MetadataReader reader = {.arena = arena, .err = err};
    ElfNoteList notes = {0};
    bool ok = elf_file_notes(&notes, file, err);
    for (size_t i = 0; ok && i < notes.count; i++)
        ok = read_note(metadata, &reader, &notes.items[i], file->bytes);
    if (ok) {
        metadata->compiler = read_compiler(arena, file);
        metadata->kernel_count = reader.kernels.count;
        metadata->kernels = keep_array(arena, reader.kernels.items, reader.kernels.count, sizeof(Kernel));
        metadata->printf_count = reader.printf_formats.count;
        metadata->printf_formats = (const char *const *)keep_array(
            arena, (const void *)reader.printf_formats.items, reader.printf_formats.count, sizeof(char *));
    }
    VECTOR_FREE(&notes);
    VECTOR_FREE(&reader.kernels);
    VECTOR_FREE(&reader.printf_formats);
    return ok && arena_check(arena, err);
}

bool metadata_read(Metadata *metadata, const CodeObject *object, Error *err) {
    *metadata = (Metadata){0};
    ElfFile file;
    if (!elf_file_open(&file, object->bytes, err))
        return false;
    bool ok = read_file(metadata, &file, err);
    elf_file_close(&file);
    if (!ok)
        metadata_free(metadata);
    return ok;
}

void metadata_free(Metadata *metadata) {
    arena_free(&metadata->arena);
    *metadata = (Metadata){0};
}

const KernelArgument *kernel_find_argument(const Kernel *kernel, const char *kind) {
    for (size_t i = 0; i < kernel->argument_count; i++)
        if (text_equal(kernel->arguments[i].kind, kind))
            return &kernel->arguments[i];
    return NULL;
}
