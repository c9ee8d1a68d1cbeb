// The sections that source has to state, and the notes.

#include "reassemble/outline/reader.h"

#include "base/text.h"

#include <inttypes.h>

enum { LARGEST_ALIGNMENT = 1 << 20 };
#define BUILD_ID_SECTION ".note.gnu.build-id"
static const uint64_t largest_section = 1ULL << 40;

bool name_can_be_written(const char *name) {
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '\177' || *at == '"' || *at == '\\')
            return false;
    return *name != '\0';
}

size_t reader_section(const Reader *reader, size_t file_index) {
    return file_index < reader->file.sections.count ? reader->section_of[file_index] : NOWHERE;
}

static bool holds_notes(const ElfSection *section) {
    return section->header.sh_type == SHT_NOTE && text_equal(section->name, ".note");
}

// The linker makes these again. Unwind tables go with the debug information, which an edit would falsify.
static bool is_left_out(const ElfSection *section) {
    static const uint32_t types[] = {SHT_NULL,       SHT_DYNSYM,     SHT_STRTAB, SHT_HASH,
                                     SHT_GNU_HASH,   SHT_DYNAMIC,    SHT_RELA,   SHT_GNU_versym,
                                     SHT_GNU_verdef, SHT_GNU_verneed};
    static const char *const names[] = {".got", BUILD_ID_SECTION, ".relro_padding", ".eh_frame",
                                        ".eh_frame_hdr"};
    bool found = !(section->header.sh_flags & SHF_ALLOC) || holds_notes(section);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        found = found || section->header.sh_type == types[i];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        found = found || text_equal(section->name, names[i]);
    return found;
}

static bool check_section(const ElfSection *section, size_t index, Error *err) {
    const Elf64_Shdr *header = &section->header;
    if (!name_can_be_written(section->name))
        return error_set(err, "section %zu has a name that assembly cannot spell", index);
    if (!section_type_name(header->sh_type))
        return error_set(err, "section '%s' has the type 0x%x, which assembly cannot state", section->name,
                         header->sh_type);
    if (header->sh_addralign > LARGEST_ALIGNMENT ||
        (header->sh_addralign & (header->sh_addralign - 1)) != 0 || header->sh_size > largest_section ||
        header->sh_addr > largest_section)
        return error_set(err,
                         "damaged code object: section '%s' has an impossible address, size or alignment",
                         section->name);
    return true;
}

const char *section_type_name(uint32_t type) {
    static const char *const names[] = {[SHT_PROGBITS] = "progbits",
                                        [SHT_NOTE] = "note",
                                        [SHT_NOBITS] = "nobits",
                                        [SHT_INIT_ARRAY] = "init_array",
                                        [SHT_FINI_ARRAY] = "fini_array"};
    return type < COUNT_OF(names) ? names[type] : NULL;
}

static bool add_section(Reader *reader, size_t index) {
    Outline *outline = reader->outline;
    const ElfSection *from = &reader->file.sections.items[index];
    const Elf64_Shdr *header = &from->header;
    if (!check_section(from, index, reader->err))
        return false;
    // A linked section keeps these flags of any of its parts, and must not be merged again.
    uint64_t merging = outline->object.linked ? SHF_MERGE | SHF_STRINGS : 0;
    Section section = {.name = from->name,
                       .type = header->sh_type,
                       .flags = header->sh_flags & ~(merging | SHF_GROUP),
                       .alignment = header->sh_addralign ? header->sh_addralign : 1,
                       .size = header->sh_size,
                       .start = outline->object.linked ? header->sh_addr : 0};
    section.entry_size = section.flags & SHF_MERGE ? header->sh_entsize : 0;
    if (from->content.size > 0) {
        section.bytes = arena_alloc(&outline->arena, from->content.size, 1);
        if (!section.bytes)
            return error_no_memory(reader->err);
        memcpy(section.bytes, from->content.data, from->content.size);
    }
    reader->section_of[index] = outline->sections.count;
    return VECTOR_PUSH(&outline->sections, section) || error_no_memory(reader->err);
}

// Code comes first, since a descriptor takes on what is known of its kernel's symbol by then.
static bool add_sections(Reader *reader, bool code) {
    for (size_t i = 0; i < reader->file.sections.count; i++) {
        const ElfSection *section = &reader->file.sections.items[i];
        if (!is_left_out(section) && code == ((section->header.sh_flags & SHF_EXECINSTR) != 0) &&
            !add_section(reader, i))
            return false;
    }
    return true;
}

static int compare_names(const void *left, const void *right) {
    const Section *a = *(Section *const *)left, *b = *(Section *const *)right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

static bool find_repeats(Outline *outline, Error *err) {
    size_t count = outline->sections.count;
    Section **by_name = (Section **)arena_alloc(&outline->arena, count + 1, sizeof(Section *));
    if (!by_name)
        return error_no_memory(err);
    for (size_t i = 0; i < count; i++)
        by_name[i] = &outline->sections.items[i];
    qsort((void *)by_name, count, sizeof(Section *), compare_names);
    for (size_t i = 1; i < count; i++)
        by_name[i]->name_repeats = text_equal(by_name[i]->name, by_name[i - 1]->name);
    return true;
}

static bool is_among_notes(const Reader *reader, const ElfNote *note) {
    for (size_t i = 0; i < reader->file.sections.count; i++) {
        const ElfSection *section = &reader->file.sections.items[i];
        if (note->offset - section->header.sh_offset < section->content.size && holds_notes(section))
            return true;
    }
    return false;
}

static bool read_notes(Reader *reader) {
    ElfNoteList notes = {0};
    bool ok = elf_file_notes(&notes, &reader->file, reader->err);
    for (size_t i = 0; ok && i < notes.count; i++)
        if (is_among_notes(reader, &notes.items[i]))
            ok = VECTOR_PUSH(&reader->outline->notes, (Note){.elf = notes.items[i]}) ||
                 error_no_memory(reader->err);
    VECTOR_FREE(&notes);
    return ok;
}

// Sections that share their bytes could ask for any amount of memory.
static bool check_table(const ElfFile *file, Error *err) {
    if (file->sections.count == 0)
        return error_set(err, "the code object has no section table") ||
               error_note(err, "use a copy that still has one");
    uint64_t total = 0;
    for (size_t i = 0; i < file->sections.count; i++)
        total += file->sections.items[i].content.size;
    return total <= file->bytes.size || error_set(err, "damaged code object: its sections overlap");
}

// An edited file gets an ID of its own. One of the same size leaves the other sections where they are.
static const char *find_build_id(const ElfFile *file) {
    enum { NOTE_HEADER_SIZE = 16 };
    static const char *const by_size[] = {[8] = "fast", [16] = "md5", [20] = "sha1"};
    const ElfSection *section = elf_file_section_named(file, BUILD_ID_SECTION);
    size_t size = section ? section->content.size - NOTE_HEADER_SIZE : 0;
    return size < COUNT_OF(by_size) ? by_size[size] : NULL;
}

bool read_sections(Reader *reader) {
    size_t count = reader->file.sections.count;
    if (!check_table(&reader->file, reader->err))
        return false;
    reader->section_of = arena_alloc(&reader->outline->arena, count, sizeof *reader->section_of);
    if (!reader->section_of)
        return error_no_memory(reader->err);
    for (size_t i = 0; i < count; i++)
        reader->section_of[i] = NOWHERE;
    reader->outline->build_id = find_build_id(&reader->file);
    reader->got = elf_file_section_named(&reader->file, ".got");
    return add_sections(reader, true) && add_sections(reader, false) &&
           find_repeats(reader->outline, reader->err) && read_notes(reader);
}

// A compiler may fold a constant index into an array's address, and so point outside the section.
bool find_destination(Destination *to, const Outline *outline, uint64_t address) {
    enum { FARTHEST_OUTSIDE = 4096 };
    uint64_t least = FARTHEST_OUTSIDE + 1;
    for (size_t i = 0; i < outline->sections.count && least > 0; i++) {
        const Section *section = &outline->sections.items[i];
        uint64_t offset = address - section->start;
        uint64_t distance = offset < section->size ? 0
                            : (int64_t)offset < 0  ? -offset
                                                   : offset - section->size + 1;
        if (distance < least && (offset <= section->size || !section_is_code(section))) {
            least = distance;
            *to = (Destination){NOWHERE, i, (int64_t)offset};
        }
    }
    return least <= FARTHEST_OUTSIDE;
}
