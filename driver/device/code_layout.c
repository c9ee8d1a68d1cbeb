#include "device/code_layout.h"

#include <inttypes.h>

enum { V2_DESCRIPTOR_SIZE = 256 };
static const uint64_t most_bytes = 1ULL << 40;

typedef struct {
    const char *name;
    unsigned size; // 0 for a type that only a linker applies
    unsigned shift;
    bool from_bias; // rather than from a symbol
} RelocationType;

// By number. Those with a size are the ones that ROCr applies, so what loads here also loads there.
static const RelocationType relocation_types[] = {
    [1] = {.name = "R_AMDGPU_ABS32_LO", .size = 4},
    [2] = {.name = "R_AMDGPU_ABS32_HI", .size = 4, .shift = 32},
    [3] = {.name = "R_AMDGPU_ABS64", .size = 8},
    [4] = {.name = "R_AMDGPU_REL32"},
    [5] = {.name = "R_AMDGPU_REL64"},
    [6] = {.name = "R_AMDGPU_ABS32", .size = 4},
    [7] = {.name = "R_AMDGPU_GOTPCREL"},
    [8] = {.name = "R_AMDGPU_GOTPCREL32_LO"},
    [9] = {.name = "R_AMDGPU_GOTPCREL32_HI"},
    [10] = {.name = "R_AMDGPU_REL32_LO"},
    [11] = {.name = "R_AMDGPU_REL32_HI"},
    [13] = {.name = "R_AMDGPU_RELATIVE64", .size = 8, .from_bias = true},
    [14] = {.name = "R_AMDGPU_REL16"},
};

static bool lies_within(uint64_t offset, uint64_t size, uint64_t whole) {
    return offset <= whole && size <= whole - offset;
}

static bool measure_segments(CodeLayout *layout, Error *err) {
    for (size_t i = 0; i < layout->file.segments.count; i++) {
        const Elf64_Phdr *segment = &layout->file.segments.items[i].header;
        if (!segment_is_loaded(segment))
            continue;
        if (segment->p_filesz > segment->p_memsz)
            return error_set(err, "segment %zu is larger in the file than in memory", i);
        if (!lies_within(segment->p_vaddr, segment->p_memsz, most_bytes))
            return error_set(err, "segment %zu reaches past the end of the device's memory", i);
        if (segment->p_vaddr < layout->size)
            return error_set(err, "segment %zu starts before the end of an earlier one", i);
        layout->size = segment->p_vaddr + segment->p_memsz;
    }
    return layout->size > 0 || error_set(err, "the code object has no segment to load");
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ElfSymbol *)a)->name, ((const ElfSymbol *)b)->name);
}

static bool index_symbols(CodeLayout *layout, Error *err) {
    const ElfSection *table = elf_file_section_of_type(&layout->file, SHT_DYNSYM);
    ElfSymbolList *symbols = &layout->symbols;
    if (table && !elf_file_symbols(symbols, &layout->file, table, err))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        ElfSymbol symbol = symbols->items[i];
        if (symbol.type == STT_AMDGPU_HSA_KERNEL)
            symbol.size = V2_DESCRIPTOR_SIZE;
        if (symbol.binding != STB_LOCAL && symbol.section != SHN_UNDEF && symbol.section != SHN_ABS &&
            lies_within(symbol.value, symbol.size, layout->size))
            symbols->items[kept++] = symbol;
    }
    symbols->count = kept;
    if (kept > 0)
        qsort(symbols->items, kept, sizeof *symbols->items, compare_names);
    return true;
}

bool code_layout_open(CodeLayout *layout, const CodeObject *object, Error *err) {
    *layout = (CodeLayout){0};
    ElfFile file;
    if (!elf_file_open(&file, object->bytes, err))
        return false;
    layout->file = file;
    return measure_segments(layout, err) && index_symbols(layout, err);
}

void code_layout_close(CodeLayout *layout) {
    VECTOR_FREE(&layout->symbols);
    if (layout->file.handle)
        elf_file_close(&layout->file);
}

const ElfSymbol *code_layout_find(const CodeLayout *layout, const char *name) {
    if (layout->symbols.count == 0)
        return NULL;
    ElfSymbol key = {.name = name};
    return bsearch(&key, layout->symbols.items, layout->symbols.count, sizeof key, compare_names);
}

static bool resolve(uint64_t *address, const ElfSymbolList *symbols, uint32_t index, uint64_t bias,
                    Error *err) {
    *address = 0;
    if (index == STN_UNDEF)
        return true;
    if (index >= symbols->count)
        return error_set(err, "a relocation names symbol %u, and there are only %zu", index, symbols->count);
    const ElfSymbol *symbol = &symbols->items[index];
    if (symbol->section != SHN_UNDEF)
        *address = symbol->value + (symbol->section == SHN_ABS ? 0 : bias);
    else if (symbol->binding != STB_WEAK) {
        (void)error_set(err, "undefined symbol '%.200s'", symbol->name);
        return error_note(err, "link the code object with the input that defines it");
    }
    return true;
}

static bool apply(uint8_t *memory, uint64_t size, const ElfRelocation *relocation,
                  const ElfSymbolList *symbols, uint64_t bias, Error *err) {
    if (relocation->type >= COUNT_OF(relocation_types) || !relocation_types[relocation->type].name)
        return error_set(err, "the relocation at 0x%" PRIx64 " has the unknown type %u", relocation->offset,
                         relocation->type);
    const RelocationType *type = &relocation_types[relocation->type];
    if (type->size == 0)
        return error_set(err, "the relocation %s at 0x%" PRIx64 " cannot be applied when loading", type->name,
                         relocation->offset);
    if (!lies_within(relocation->offset, type->size, size))
        return error_set(err, "the relocation %s at 0x%" PRIx64 " lies outside the segments", type->name,
                         relocation->offset);
    uint64_t base = bias;
    if (!type->from_bias && !resolve(&base, symbols, relocation->symbol, bias, err))
        return false;
    uint64_t value = (base + (uint64_t)relocation->addend) >> type->shift;
    memcpy(memory + relocation->offset, &value, type->size);
    return true;
}

static bool apply_section(uint8_t *memory, CodeLayout *layout, const ElfSection *section, uint64_t bias,
                          Error *err) {
    ElfFile *file = &layout->file;
    uint32_t link = section->header.sh_link;
    if (link >= file->sections.count)
        return error_set(err, "%.200s has no symbol table", section->name);
    ElfSymbolList symbols = {0};
    ElfRelocationList relocations = {0};
    bool ok = (link == SHN_UNDEF || elf_file_symbols(&symbols, file, &file->sections.items[link], err)) &&
              elf_file_relocations(&relocations, file, section, err);
    for (size_t i = 0; ok && i < relocations.count; i++)
        ok = apply(memory, layout->size, &relocations.items[i], &symbols, bias, err);
    VECTOR_FREE(&symbols);
    VECTOR_FREE(&relocations);
    return ok;
}

bool code_layout_fill(uint8_t *memory, CodeLayout *layout, uint64_t bias, Error *err) {
    const ElfFile *file = &layout->file;
    for (size_t i = 0; i < file->segments.count; i++) {
        const ElfSegment *segment = &file->segments.items[i];
        if (segment_is_loaded(&segment->header) && segment->content.size > 0)
            memcpy(memory + segment->header.p_vaddr, segment->content.data, segment->content.size);
    }
    for (size_t i = 0; i < file->sections.count; i++) {
        const ElfSection *section = &file->sections.items[i];
        // One that is tied to a section was left by --emit-relocs, and the linker has applied it.
        if (section->header.sh_type == SHT_RELA && section->header.sh_info == 0 &&
            !apply_section(memory, layout, section, bias, err))
            return false;
    }
    return true;
}
