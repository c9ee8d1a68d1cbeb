// Bytes that are no instructions: as strings, runs or numbers. And notes.

#include "reassemble/source/writer.h"

#include "format/object/metadata_text.h"

#include <inttypes.h>

enum { LINE_SIZE = 16, SHORTEST_STRING = 2 };

static size_t run_size(Bytes bytes) {
    size_t size = 0;
    while (size + WORD_SIZE <= bytes.size && memcmp(bytes.data, bytes.data + size, WORD_SIZE) == 0)
        size += WORD_SIZE;
    return size;
}

bool repeats_word(Bytes bytes) {
    return bytes.size > 0 && run_size(bytes) == bytes.size;
}

static size_t count_zeros(Bytes bytes) {
    size_t count = 0;
    while (count < bytes.size && bytes.data[count] == 0)
        count++;
    return count;
}

static bool holds_strings(Bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t c = bytes.data[i];
        if (c >= '\177' || (c < ' ' && c != '\n' && c != '\t' && (c != 0 || i < SHORTEST_STRING)))
            return false;
    }
    return bytes.size > 0 && bytes.data[bytes.size - 1] == 0;
}

// Returns how many of the bytes it wrote.
static size_t write_line(Buffer *out, Bytes bytes, bool as_strings) {
    size_t zeros = count_zeros(bytes), size;
    buffer_add_char(out, '\t');
    if (zeros == bytes.size || (as_strings && zeros > 0)) {
        buffer_printf(out, ".zero %zu", size = zeros);
    } else if (as_strings) {
        size = strlen((const char *)bytes.data) + 1;
        buffer_add_text(out, ".asciz ");
        add_string(out, (Bytes){bytes.data, size - 1});
    } else if ((size = run_size(bytes)) > LINE_SIZE) {
        buffer_printf(out, ".fill %zu, 4, 0x%08" PRIx32, size / WORD_SIZE, load_u32(bytes.data));
    } else {
        size = bytes.size < WORD_SIZE   ? bytes.size
               : bytes.size < LINE_SIZE ? bytes.size / WORD_SIZE * WORD_SIZE
                                        : LINE_SIZE;
        add_numbers(out, (Bytes){bytes.data, size});
    }
    buffer_add_char(out, '\n');
    return size;
}

void write_data(Buffer *out, Bytes bytes) {
    bool as_strings = holds_strings(bytes);
    for (Bytes done; bytes.size > 0;)
        (void)bytes_take(&done, &bytes, write_line(out, bytes, as_strings));
}

bool source_add_metadata_directive(Buffer *out, const ElfNote *note) {
    size_t earlier = out->size;
    buffer_add_text(out, "\t.amdgpu_metadata\n");
    if (!metadata_add_yaml(out, note)) {
        buffer_truncate(out, earlier);
        return false;
    }
    buffer_add_text(out, "\t.end_amdgpu_metadata\n");
    return true;
}

void write_note(Buffer *out, const Note *note) {
    const ElfNote *elf = &note->elf;
    buffer_add_char(out, '\n');
    if (note->as_directive && source_add_metadata_directive(out, elf))
        return;
    buffer_printf(out,
                  "; A note that .amdgpu_metadata does not give byte for byte.\n"
                  "\t.section .note,\"a\",@note\n\t.p2align 2\n\t.long %zu, %zu, %" PRIu32 "\n\t.asciz ",
                  elf->owner.size + 1, elf->content.size, elf->type);
    add_string(out, elf->owner);
    buffer_add_text(out, "\n\t.p2align 2\n");
    write_data(out, elf->content);
    buffer_add_text(out, "\t.p2align 2\n");
}
