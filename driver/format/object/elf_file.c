#include "format/object/elf_file.h"

#include "base/text.h"

#include <gelf.h>
#include <inttypes.h>
#include <pthread.h>

#define damaged(err, offset, ...)                                                                            \
    (error_record(err, ERROR_FAILED, 0, __VA_ARGS__),                                                        \
     error_context(err, "damaged ELF file at offset 0x%" PRIx64, (uint64_t)(offset)))

static bool libelf_failed(Error *err, uint64_t offset, const char *what) {
    return damaged(err, offset, "cannot read %s: %s", what, elf_errmsg(-1));
}

static void start_libelf(void) {
    elf_version(EV_CURRENT);
}

bool elf_file_has_magic(Bytes bytes) {
    return bytes_start_with(bytes, ELFMAG);
}

static bool take_range(Bytes *part, const ElfFile *file, uint64_t offset, uint64_t size, const char *what,
                       Error *err) {
    if (bytes_slice(part, file->bytes, offset, size))
        return true;
    return damaged(err, offset, "%s needs %" PRIu64 " bytes, but the file ends at 0x%zx", what, size,
                   file->bytes.size);
}

// libelf takes a table that is cut short for an absent one, so the bounds are checked here.
static bool check_table(const ElfFile *file, uint64_t offset, uint64_t count, size_t entry_size,
                        size_t right_size, const char *what, Error *err) {
    if (count > 0 && entry_size != right_size)
        return damaged(err, offset, "%s has entries of %zu bytes instead of %zu", what, entry_size,
                       right_size);
    Bytes table;
    return count == 0 || take_range(&table, file, offset, count * right_size, what, err);
}

static bool read_header(ElfFile *file, Error *err) {
    if (!elf_file_has_magic(file->bytes))
        return error_set(err, "not an ELF file");
    Bytes raw;
    if (!take_range(&raw, file, 0, sizeof file->header, "the header", err))
        return false;
    memcpy(&file->header, raw.data, raw.size);
    const Elf64_Ehdr *header = &file->header;
    if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_ident[EI_DATA] != ELFDATA2LSB)
        return error_set(err, "not a 64-bit little-endian ELF file");
    if (header->e_ident[EI_VERSION] != EV_CURRENT)
        return damaged(err, EI_VERSION, "unknown ELF version %u", header->e_ident[EI_VERSION]);
    // A count too large for the header is kept in the first section header.
    uint64_t sections = header->e_shnum == 0 && header->e_shoff != 0 ? 1 : header->e_shnum;
    return check_table(file, header->e_shoff, sections, header->e_shentsize, sizeof(Elf64_Shdr),
                       "the section table", err) &&
           check_table(file, header->e_phoff, header->e_phnum, header->e_phentsize, sizeof(Elf64_Phdr),
                       "the segment table", err);
}

// `user_offset` is where the reference to the name stands in the file.
static bool find_name(const char **name, const ElfFile *file, size_t table, size_t index,
                      uint64_t user_offset, Error *err) {
    if (table >= file->sections.count || file->sections.items[table].header.sh_type != SHT_STRTAB)
        return damaged(err, user_offset, "section %zu should hold names, but is not a string table", table);
    Bytes strings = file->sections.items[table].content;
    if (index >= strings.size || !memchr(strings.data + index, 0, strings.size - index))
        return damaged(err, user_offset, "a name runs past the end of its string table");
    *name = (const char *)strings.data + index;
    return true;
}

static bool read_sections(ElfFile *file, Error *err) {
    size_t count;
    if (elf_getshdrnum(file->handle, &count) != 0)
        return libelf_failed(err, file->header.e_shoff, "the section table");
    for (size_t i = 0; i < count; i++) {
        ElfSection section = {.name = ""};
        const Elf64_Shdr *header = &section.header;
        if (!gelf_getshdr(elf_getscn(file->handle, i), &section.header))
            return libelf_failed(err, file->header.e_shoff + i * sizeof *header, "a section header");
        bool in_file = header->sh_type != SHT_NULL && header->sh_type != SHT_NOBITS;
        if (in_file &&
            !take_range(&section.content, file, header->sh_offset, header->sh_size, "a section", err))
            return false;
        if (!VECTOR_PUSH(&file->sections, section))
            return error_no_memory(err);
    }
    return true;
}

static bool name_sections(ElfFile *file, Error *err) {
    if (file->sections.count == 0 || file->header.e_shstrndx == SHN_UNDEF)
        return true;
    size_t names = file->header.e_shstrndx == SHN_XINDEX ? file->sections.items[0].header.sh_link
                                                         : file->header.e_shstrndx;
    for (size_t i = 0; i < file->sections.count; i++) {
        ElfSection *section = &file->sections.items[i];
        uint64_t offset = file->header.e_shoff + i * sizeof section->header;
        if (!find_name(&section->name, file, names, section->header.sh_name, offset, err))
            return false;
    }
    return true;
}

static bool read_segments(ElfFile *file, Error *err) {
    for (uint16_t i = 0; i < file->header.e_phnum; i++) {
        ElfSegment segment = {0};
        const Elf64_Phdr *header = &segment.header;
        if (!gelf_getphdr(file->handle, i, &segment.header))
            return libelf_failed(err, file->header.e_phoff + i * sizeof *header, "a segment header");
        if (header->p_filesz > 0 &&
            !take_range(&segment.content, file, header->p_offset, header->p_filesz, "a segment", err))
            return false;
        if (!VECTOR_PUSH(&file->segments, segment))
            return error_no_memory(err);
    }
    return true;
}

bool elf_file_open(ElfFile *file, Bytes bytes, Error *err) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libelf);
    *file = (ElfFile){.bytes = bytes};
    if (!read_header(file, err))
        return false;
    // libelf writes to the image only when asked to update or decompress it, which this file never does.
    file->handle = elf_memory((char *)bytes.data, bytes.size);
    bool ok = (file->handle || libelf_failed(err, 0, "the header")) && read_sections(file, err) &&
              name_sections(file, err) && read_segments(file, err);
    if (!ok)
        elf_file_close(file);
    return ok;
}

void elf_file_close(ElfFile *file) {
    elf_end(file->handle);
    VECTOR_FREE(&file->sections);
    VECTOR_FREE(&file->segments);
    *file = (ElfFile){0};
}

const ElfSection *elf_file_section_named(const ElfFile *file, const char *name) {
    for (size_t i = 0; i < file->sections.count; i++)
        if (text_equal(file->sections.items[i].name, name))
            return &file->sections.items[i];
    return NULL;
}

const ElfSection *elf_file_section_of_type(const ElfFile *file, uint32_t type) {
    for (size_t i = 0; i < file->sections.count; i++)
        if (file->sections.items[i].header.sh_type == type)
            return &file->sections.items[i];
    return NULL;
}

// Gives an aligned view or copy of a table, or NULL for an empty one.
static bool load_table(Elf_Data **data, ElfFile *file, const ElfSection *table, Elf_Type type,
                       const char *what, Error *err) {
    *data = NULL;
    if (table->content.size == 0)
        return true;
    *data = elf_getdata(elf_getscn(file->handle, (size_t)(table - file->sections.items)), NULL);
    if (!*data)
        return libelf_failed(err, table->header.sh_offset, what);
    return (*data)->d_type == type ||
           damaged(err, table->header.sh_offset, "section '%s' is not %s", table->name, what);
}

bool elf_file_symbols(ElfSymbolList *symbols, ElfFile *file, const ElfSection *table, Error *err) {
    Elf_Data *data;
    if (!load_table(&data, file, table, ELF_T_SYM, "a symbol table", err))
        return false;
    GElf_Sym raw;
    for (int i = 0; gelf_getsym(data, i, &raw); i++) {
        ElfSymbol symbol = {
            .value = raw.st_value,
            .size = raw.st_size,
            .section = raw.st_shndx,
            .type = GELF_ST_TYPE(raw.st_info),
            .binding = GELF_ST_BIND(raw.st_info),
            .visibility = GELF_ST_VISIBILITY(raw.st_other),
        };
        uint64_t offset = table->header.sh_offset + (size_t)i * sizeof raw;
        if (!find_name(&symbol.name, file, table->header.sh_link, raw.st_name, offset, err))
            return false;
        if (!VECTOR_PUSH(symbols, symbol))
            return error_no_memory(err);
    }
    return true;
}

bool elf_file_relocations(ElfRelocationList *relocations, ElfFile *file, const ElfSection *table,
                          Error *err) {
    Elf_Data *data;
    if (!load_table(&data, file, table, ELF_T_RELA, "a relocation table", err))
        return false;
    GElf_Rela raw;
    for (int i = 0; gelf_getrela(data, i, &raw); i++) {
        ElfRelocation relocation = {
            .offset = raw.r_offset,
            .type = (uint32_t)GELF_R_TYPE(raw.r_info),
            .symbol = (uint32_t)GELF_R_SYM(raw.r_info),
            .addend = raw.r_addend,
        };
        if (!VECTOR_PUSH(relocations, relocation))
            return error_no_memory(err);
    }
    return true;
}

static bool read_notes(ElfNoteList *notes, ElfFile *file, Bytes area, uint64_t alignment, Error *err) {
    if (area.size == 0)
        return true;
    int64_t start = area.data - file->bytes.data;
    Elf_Data *data =
        elf_getdata_rawchunk(file->handle, start, area.size, alignment == 8 ? ELF_T_NHDR8 : ELF_T_NHDR);
    if (!data)
        return libelf_failed(err, (uint64_t)start, "the notes");
    for (size_t at = 0, next; at < area.size; at = next) {
        GElf_Nhdr header;
        size_t owner_at, content_at;
        ElfNote note = {.offset = (uint64_t)start + at};
        next = gelf_getnote(data, at, &header, &owner_at, &content_at);
        if (next == 0 || !bytes_slice(&note.owner, area, owner_at, header.n_namesz) ||
            !bytes_slice(&note.content, area, content_at, header.n_descsz))
            return damaged(err, note.offset, "a note runs past the end of its section");
        note.type = header.n_type;
        note.owner.size = strnlen((const char *)note.owner.data, note.owner.size);
        if (!VECTOR_PUSH(notes, note))
            return error_no_memory(err);
    }
    return true;
}

bool elf_file_notes(ElfNoteList *notes, ElfFile *file, Error *err) {
    for (size_t i = 0; i < file->sections.count; i++) {
        const ElfSection *section = &file->sections.items[i];
        if (section->header.sh_type == SHT_NOTE &&
            !read_notes(notes, file, section->content, section->header.sh_addralign, err))
            return false;
    }
    if (elf_file_section_of_type(file, SHT_NOTE))
        return true;
    for (size_t i = 0; i < file->segments.count; i++) {
        const ElfSegment *segment = &file->segments.items[i];
        if (segment->header.p_type == PT_NOTE &&
            !read_notes(notes, file, segment->content, segment->header.p_align, err))
            return false;
    }
    return true;
}
