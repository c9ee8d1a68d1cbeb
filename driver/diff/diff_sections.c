// Names the sections whose differences the other steps have not explained.

#include "base/text.h"
#include "diff/diff_match.h"
#include "diff/diff_steps.h"
#include "format/object/elf_file.h"
#include "record/record.h"

typedef enum {
    ROLE_CODE,
    ROLE_NOTES,
    ROLE_COMMENT,
    ROLE_RECORD,
    ROLE_TABLE,
    ROLE_DEBUG,
    ROLE_DATA,
    ROLE_OTHER
} Role;

static const struct {
    const char *name;
    unsigned explained_by; // a bit for each DiffCause
} roles[] = {
    [ROLE_CODE] = {"code", 1U << DIFF_INSTRUCTIONS},
    [ROLE_NOTES] = {"notes", 1U << DIFF_VERSION | 1U << DIFF_TARGET | 1U << DIFF_KERNELS |
                                 1U << DIFF_ARGUMENTS | 1U << DIFF_RESOURCES},
    [ROLE_COMMENT] = {"comment", 1U << DIFF_COMPILER},
    [ROLE_RECORD] = {"build record", ~0U},
    [ROLE_TABLE] = {"linking table", 0},
    [ROLE_DEBUG] = {"debug info", 0},
    [ROLE_DATA] = {"data", 0},
    [ROLE_OTHER] = {"other content", 0},
};

typedef struct {
    const DiffPair *pair;
    ElfFile files[DIFF_SIDES];
    ElfSymbolList symbols[DIFF_SIDES];
    DiffMatch match;
} Sections;

static Role role_of(const ElfSection *section) {
    switch (section->header.sh_type) {
    case SHT_NOTE: return ROLE_NOTES;
    case SHT_NULL:
    case SHT_SYMTAB:
    case SHT_DYNSYM:
    case SHT_STRTAB:
    case SHT_HASH:
    case SHT_GNU_HASH:
    case SHT_DYNAMIC:
    case SHT_REL:
    case SHT_RELA: return ROLE_TABLE;
    default: break;
    }
    if (section->header.sh_flags & SHF_EXECINSTR)
        return ROLE_CODE;
    if (text_equal(section->name, ".comment"))
        return ROLE_COMMENT;
    if (text_equal(section->name, RECORD_SECTION))
        return ROLE_RECORD;
    if (text_equal(section->name, ".relro_padding"))
        return ROLE_TABLE;
    if (text_starts_with(section->name, ".debug") || text_equal(section->name, ".eh_frame"))
        return ROLE_DEBUG;
    return section->header.sh_flags & SHF_ALLOC ? ROLE_DATA : ROLE_OTHER;
}

static unsigned causes_found(const DiffPair *pair) {
    unsigned causes = 0;
    for (size_t i = pair->first; i < pair->list->differences.count; i++)
        causes |= 1U << pair->list->differences.items[i].cause;
    return causes;
}

// A section's content with zeros in place of the kernel descriptors; empty when it holds nothing else.
static bool blank_descriptors(Bytes *content, const Sections *sections, int side, size_t index, Error *err) {
    const ElfSection *section = &sections->files[side].sections.items[index];
    uint8_t *copy = NULL;
    size_t blanked = 0;
    for (size_t i = 0; i < sections->symbols[side].count; i++) {
        const ElfSymbol *symbol = &sections->symbols[side].items[i];
        uint64_t offset = symbol->value - section->header.sh_addr;
        Bytes descriptor;
        if (symbol->section != index || !text_ends_with(symbol->name, ".kd") || symbol->size == 0 ||
            !bytes_slice(&descriptor, section->content, offset, symbol->size))
            continue;
        if (!copy) {
            copy = arena_alloc(sections->pair->scratch, section->content.size, 1);
            if (!copy)
                return error_no_memory(err);
            memcpy(copy, section->content.data, section->content.size);
        }
        memset(copy + offset, 0, descriptor.size);
        blanked += descriptor.size;
    }
    *content =
        copy ? (Bytes){copy, blanked == section->content.size ? 0 : section->content.size} : section->content;
    return true;
}

static bool compare_section(const Sections *sections, int side, size_t index, bool with_descriptors,
                            Error *err) {
    DiffList *list = sections->pair->list;
    const ElfSection *section = &sections->files[side].sections.items[index];
    size_t partner = sections->match.partner[side][index];
    Difference where = {.cause = DIFF_SECTIONS,
                        .image = sections->pair->image,
                        .subject = arena_text(&list->arena, section->name),
                        .what = roles[role_of(section)].name};
    if (partner == DIFF_NO_PARTNER) {
        where.value[side] = arena_printf(&list->arena, "%zu bytes", (size_t)section->header.sh_size);
        diff_list_add(list, where);
        return true;
    }
    if (side == DIFF_B)
        return true;
    const ElfSection *other = &sections->files[DIFF_B].sections.items[partner];
    Bytes a = section->content, b = other->content;
    if (a.size == 0 && b.size == 0) {
        where.what = "bytes of zeros";
        diff_list_compare_numbers(list, where, section->header.sh_size, other->header.sh_size);
    }
    if (bytes_equal(a, b))
        return true;
    if (!with_descriptors && !(blank_descriptors(&a, sections, DIFF_A, index, err) &&
                               blank_descriptors(&b, sections, DIFF_B, partner, err)))
        return false;
    if (bytes_equal(a, b))
        return true;
    if (a.size == 0 || b.size == 0) {
        a = section->content;
        b = other->content;
    }
    where.detail = diff_describe_bytes(&list->arena, a, b);
    diff_list_add(list, where);
    return true;
}

// Linking tables and descriptors change with nearly everything, so they are named only as a last resort.
static bool compare_all(const Sections *sections, bool last_resort, Error *err) {
    unsigned causes = causes_found(sections->pair);
    bool skipped[COUNT_OF(roles)];
    for (Role role = 0; role < COUNT_OF(roles); role++)
        skipped[role] = !last_resort && (role == ROLE_TABLE || causes & roles[role].explained_by);
    for (int side = 0; side < DIFF_SIDES; side++)
        for (size_t i = 0; i < sections->match.count[side]; i++)
            if (!skipped[role_of(&sections->files[side].sections.items[i])] &&
                !compare_section(sections, side, i, last_resort, err))
                return false;
    return true;
}

static bool open_side(Sections *sections, int side, Error *err) {
    ElfFile *file = &sections->files[side];
    if (!elf_file_open(file, sections->pair->object[side]->bytes, err))
        return false;
    const ElfSection *table = elf_file_section_of_type(file, SHT_SYMTAB);
    if (!table)
        table = elf_file_section_of_type(file, SHT_DYNSYM);
    return !table || elf_file_symbols(&sections->symbols[side], file, table, err);
}

bool diff_sections(const DiffPair *pair, Error *err) {
    Sections sections = {.pair = pair};
    bool ok = true;
    for (int side = 0; ok && side < DIFF_SIDES; side++)
        ok = open_side(&sections, side, err) || error_context(err, "%s", pair->file_name[side]);
    ok = ok && diff_match_start(&sections.match, pair->scratch, sections.files[DIFF_A].sections.count,
                                sections.files[DIFF_B].sections.count, err);
    for (int side = 0; ok && side < DIFF_SIDES; side++)
        for (size_t i = 0; i < sections.match.count[side]; i++)
            sections.match.key[side][i] = sections.files[side].sections.items[i].name;
    ok = ok && diff_match_keys(&sections.match, err) && compare_all(&sections, false, err);
    if (ok && pair->list->differences.count == pair->first)
        ok = compare_all(&sections, true, err);
    for (int side = 0; side < DIFF_SIDES; side++) {
        VECTOR_FREE(&sections.symbols[side]);
        elf_file_close(&sections.files[side]);
    }
    return ok;
}
