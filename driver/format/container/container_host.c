// Finding the GPU code in an ELF object, library or program for the host.
#include "base/text.h"
#include "format/container/bundle_read.h"
#include "format/container/container_limits.h"
#include "format/container/container_walk.h"
#include "format/object/elf_file.h"

enum { SECTION_TYPE_LLVM_OFFLOADING = 0x6fff4c0b };

typedef struct {
    bool (*selects)(const ElfSection *section);
    bool (*walk)(Walk *walk, Bytes content, Error *err);
} SectionRule;

static bool is_dedicated(const ElfSection *section) {
    return text_equal(section->name, ".hip_fatbin") || text_starts_with(section->name, ".llvm.offloading") ||
           section->header.sh_type == SECTION_TYPE_LLVM_OFFLOADING;
}

static bool is_data(const ElfSection *section) {
    return section->header.sh_type == SHT_PROGBITS && !(section->header.sh_flags & SHF_EXECINSTR) &&
           !text_starts_with(section->name, ".debug") && !text_starts_with(section->name, BUNDLE_MAGIC) &&
           !is_dedicated(section);
}

// The area's size when there is none.
static size_t find_magic(Bytes area, size_t from, const char *magic) {
    const uint8_t *hit = memmem(area.data + from, area.size - from, magic, strlen(magic));
    return hit ? (size_t)(hit - area.data) : area.size;
}

// Programs that read these formats hold the magics as strings, so what does not parse is passed over.
static bool walk_embedded(Walk *walk, Bytes area, Error *err) {
    size_t next[PIECE_COUNT], outside = walk->place.size;
    for (size_t at = 0, size; at < area.size; at += size) {
        size_t nearest = 0;
        for (size_t i = 0; i < PIECE_COUNT; i++) {
            if (at == 0 || next[i] < at)
                next[i] = find_magic(area, at, walk_pieces[i].magic);
            if (next[i] < next[nearest])
                nearest = i;
        }
        at = next[nearest];
        if (at == area.size)
            break;
        size_t groups_before = walk->group_count;
        Error problem;
        if (walk_piece(walk, &size, &walk_pieces[nearest], area, at, &problem))
            continue;
        if (walk->group_count > groups_before) {
            *err = problem;
            return false;
        }
        buffer_truncate(&walk->place, outside);
        size = 1;
    }
    return true;
}

static bool walk_sections(Walk *walk, const ElfFile *file, SectionRule rule, Error *err) {
    size_t unwalked = file->bytes.size;
    for (size_t i = 0; i < file->sections.count; i++) {
        const ElfSection *section = &file->sections.items[i];
        if (!rule.selects(section))
            continue;
        if (section->content.size > unwalked)
            return container_damaged(err, "ELF file", section->header.sh_offset, "its sections overlap");
        unwalked -= section->content.size;
        size_t outside = walk_enter(walk, bytes_of_text(section->name));
        if (!rule.walk(walk, section->content, err))
            return false;
        buffer_truncate(&walk->place, outside);
    }
    return true;
}

// The form that the bundler gives a host object: a section for each entry, named magic + ID.
static bool walk_entry_sections(Walk *walk, const ElfFile *file, Error *err) {
    ContainerEntries entries = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < file->sections.count; i++) {
        const ElfSection *section = &file->sections.items[i];
        ContainerEntry entry = {text_after(section->name, BUNDLE_MAGIC), section->content};
        if (entry.name && entries.list.count == LIMIT_ENTRY_COUNT)
            ok = error_set(err, "the file has more bundle sections than the limit of %d", LIMIT_ENTRY_COUNT);
        else if (entry.name)
            ok = VECTOR_PUSH(&entries.list, entry) || error_no_memory(err);
    }
    ok = ok && walk_entries(walk, GROUP_BUNDLE, entries.list.items, entries.list.count, err);
    container_entries_free(&entries);
    return ok;
}

bool walk_host(Walk *walk, Bytes bytes, Error *err) {
    ElfFile file;
    if (!elf_file_open(&file, bytes, err))
        return false;
    size_t groups_before = walk->group_count;
    bool ok = walk_entry_sections(walk, &file, err) &&
              walk_sections(walk, &file, (SectionRule){is_dedicated, walk_sequence}, err);
    // Searching reads every byte, so it is the last resort.
    if (ok && walk->group_count == groups_before)
        ok = file.sections.count > 0 ? walk_sections(walk, &file, (SectionRule){is_data, walk_embedded}, err)
                                     : walk_embedded(walk, bytes, err);
    elf_file_close(&file);
    return ok;
}
