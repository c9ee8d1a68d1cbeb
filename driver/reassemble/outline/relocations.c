// References from relocations: an object's own, or those that are left to the loader.

#include "reassemble/outline/reader.h"

#include <inttypes.h>

enum { R_AMDGPU_RELATIVE64 = 13, POINTER_SIZE = 8 };

// A local symbol is only a name for a place, and the assembler is free to use another.
static bool find_target(Destination *to, const Reader *reader, const ElfRelocation *relocation) {
    if (relocation->type == R_AMDGPU_RELATIVE64)
        return reader->outline->object.linked &&
               find_destination(to, reader->outline, (uint64_t)relocation->addend);
    if (relocation->symbol >= reader->table_symbols.count)
        return false;
    const ElfSymbol *symbol = &reader->table_symbols.items[relocation->symbol];
    if (symbol->binding != STB_LOCAL) {
        *to = (Destination){reader->symbol_of[relocation->symbol], NOWHERE, relocation->addend};
        return true;
    }
    size_t section = reader_section(reader, symbol->section);
    if (section == NOWHERE)
        return false;
    uint64_t offset = symbol->value - reader->outline->sections.items[section].start;
    *to = (Destination){NOWHERE, section, (int64_t)(offset + (uint64_t)relocation->addend)};
    return true;
}

// Sets *section to NULL for one in the GOT.
static bool find_field(Section **section, uint64_t *offset, const Reader *reader, uint64_t address) {
    Destination field;
    *section = NULL;
    if (reader->got && address - reader->got->header.sh_addr < reader->got->header.sh_size)
        return true;
    if (!find_destination(&field, reader->outline, address))
        return error_set(reader->err, "damaged code object: a relocation at 0x%" PRIx64 " lies in no section",
                         address);
    *section = &reader->outline->sections.items[field.section];
    *offset = (uint64_t)field.offset;
    return true;
}

static bool add_relocation(Reader *reader, Section *section, const ElfRelocation *relocation) {
    Reference reference = {.address = relocation->offset, .getpc = NOWHERE};
    reference.kind = relocation->type == R_AMDGPU_RELATIVE64 ? reference_kind(FORM_ABSOLUTE, POINTER_SIZE, 0)
                                                             : reference_kind_of_relocation(relocation->type);
    if (!reference.kind)
        return error_set(reader->err, "the relocation at 0x%" PRIx64 " has the unknown type %u",
                         relocation->offset, relocation->type);
    if (!find_target(&reference.to, reader, relocation))
        return error_set(reader->err, "the relocation at 0x%" PRIx64 " leads to nothing in the code or data",
                         relocation->offset);
    if (!section && !find_field(&section, &reference.address, reader, relocation->offset))
        return false;
    if (section)
        return add_reference(section, reference, reader->err);
    return VECTOR_PUSH(&reader->slots, (GotSlot){relocation->offset, reference.to}) ||
           error_no_memory(reader->err);
}

static bool read_table(Reader *reader, const ElfSection *table) {
    Outline *outline = reader->outline;
    size_t patched = reader_section(reader, table->header.sh_info);
    if (outline->object.linked ? !(table->header.sh_flags & SHF_ALLOC) : patched == NOWHERE)
        return true;
    ElfRelocationList relocations = {0};
    bool ok = elf_file_relocations(&relocations, &reader->file, table, reader->err);
    for (size_t i = 0; ok && i < relocations.count; i++)
        ok = relocations.items[i].type == 0 ||
             add_relocation(reader, outline->object.linked ? NULL : &outline->sections.items[patched],
                            &relocations.items[i]);
    VECTOR_FREE(&relocations);
    return ok;
}

static int compare_slots(const void *left, const void *right) {
    uint64_t a = ((const GotSlot *)left)->address, b = ((const GotSlot *)right)->address;
    return (a > b) - (a < b);
}

bool read_relocations(Reader *reader) {
    bool ok = true;
    for (size_t i = 0; ok && i < reader->file.sections.count; i++) {
        const ElfSection *table = &reader->file.sections.items[i];
        if (table->header.sh_type == SHT_RELA || table->header.sh_type == SHT_REL)
            ok = read_table(reader, table);
    }
    for (size_t i = 0; ok && i < reader->outline->sections.count; i++)
        ok = sort_references(&reader->outline->sections.items[i], reader->err);
    if (reader->slots.count > 0)
        qsort(reader->slots.items, reader->slots.count, sizeof *reader->slots.items, compare_slots);
    return ok;
}
