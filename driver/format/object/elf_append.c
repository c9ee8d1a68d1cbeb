#include "format/object/elf_append.h"

#include "format/object/elf_file.h"

// The old section table is left out when it ends the file, as a linker's does.
static size_t size_to_keep(const ElfFile *file) {
    bool is_last = file->header.e_shoff + file->sections.count * sizeof(Elf64_Shdr) == file->bytes.size;
    return is_last ? file->header.e_shoff : file->bytes.size;
}

static void write_extended(Buffer *out, const ElfFile *file, const char *name, Bytes content) {
    Elf64_Ehdr header = file->header;
    const ElfSection *old_names = &file->sections.items[header.e_shstrndx];
    buffer_add(out, file->bytes.data, size_to_keep(file));
    Elf64_Shdr added = {.sh_name = (Elf64_Word)old_names->content.size,
                        .sh_type = SHT_PROGBITS,
                        .sh_offset = out->size,
                        .sh_size = content.size,
                        .sh_addralign = 1};
    buffer_add_bytes(out, content);

    Elf64_Shdr names = old_names->header;
    names.sh_offset = out->size;
    buffer_add_bytes(out, old_names->content);
    buffer_add(out, name, strlen(name) + 1);
    names.sh_size = out->size - names.sh_offset;

    // HIP takes the end of the section table for the end of the file.
    buffer_add_zeros(out, align_up(out->size, 8) - out->size);
    header.e_shoff = out->size;
    header.e_shnum++;
    for (size_t i = 0; i < file->sections.count; i++)
        buffer_add(out, i == header.e_shstrndx ? &names : &file->sections.items[i].header, sizeof names);
    buffer_add(out, &added, sizeof added);
    if (!out->failed)
        memcpy(out->data, &header, sizeof header);
}

bool elf_append_section(Buffer *file, const char *name, Bytes content, Error *err) {
    ElfFile elf;
    if (!elf_file_open(&elf, buffer_bytes(file), err))
        return false;
    size_t count = elf.sections.count;
    bool ok = (count == elf.header.e_shnum && count + 1 < SHN_LORESERVE && elf.header.e_shstrndx < count) ||
              error_set(err, "cannot add %s to a file with %zu sections", name, count);
    Buffer extended = {0};
    if (ok)
        write_extended(&extended, &elf, name, content);
    elf_file_close(&elf);
    ok = ok && buffer_check(&extended, err);
    buffer_free(ok ? file : &extended);
    if (ok)
        *file = extended;
    return ok;
}
