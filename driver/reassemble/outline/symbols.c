// The symbols, each with a name of its own, and the COMDAT groups that they name.

#include "reassemble/outline/reader.h"

#include "base/text.h"

// A symbol, and where it stands in the table that relocations use, or NOWHERE.
typedef struct {
    Symbol symbol;
    size_t index;
    size_t order;
} Entry;

typedef VECTOR(Entry) EntryList;

// Local constants are the compiler's notes on resources, and ".L" is how the source's own labels begin.
static bool is_worth_keeping(const Symbol *symbol, const Outline *outline) {
    const ElfSymbol *elf = &symbol->elf;
    return elf->type != STT_SECTION && symbol->section != NOWHERE && *elf->name &&
           !text_starts_with(elf->name, ".L") && elf->value <= outline->sections.items[symbol->section].size;
}

static bool check_exported(const Symbol *symbol, const Outline *outline, size_t index, Error *err) {
    const ElfSymbol *elf = &symbol->elf;
    if (!name_can_be_written(elf->name))
        return error_set(err, "symbol %zu has a name that assembly cannot spell", index) ||
               error_note(err,
                          "rename it, with llvm-objcopy --redefine-sym on the object before it is linked");
    bool is_placed = symbol->section != NOWHERE
                         ? elf->value <= outline->sections.items[symbol->section].size
                         : elf->section == SHN_UNDEF || elf->section == SHN_ABS ||
                               elf->section == SHN_COMMON || elf->section == SHN_AMDGPU_LDS;
    return is_placed || error_set(err, "the symbol '%s' lies outside the code and data", elf->name);
}

static bool add_entry(EntryList *entries, const Reader *reader, const ElfSymbol *elf, size_t index) {
    const Outline *outline = reader->outline;
    Symbol symbol = {elf->name, elf->section < SHN_LORESERVE ? reader_section(reader, elf->section) : NOWHERE,
                     *elf};
    if (symbol.section != NOWHERE)
        symbol.elf.value -= outline->sections.items[symbol.section].start;
    if (elf->binding == STB_LOCAL && !is_worth_keeping(&symbol, outline))
        return true;
    return (elf->binding == STB_LOCAL || check_exported(&symbol, outline, index, reader->err)) &&
           (VECTOR_PUSH(entries, (Entry){symbol, index, entries->count}) || error_no_memory(reader->err));
}

// A linked object's relocations use the dynamic table. The other adds the local names, unless it is stripped.
static bool list_entries(EntryList *entries, Reader *reader) {
    ElfFile *file = &reader->file;
    const ElfSection *full = elf_file_section_of_type(file, SHT_SYMTAB);
    reader->table = reader->outline->object.linked ? elf_file_section_of_type(file, SHT_DYNSYM) : full;
    ElfSymbolList others = {0};
    bool ok =
        (!reader->table || elf_file_symbols(&reader->table_symbols, file, reader->table, reader->err)) &&
        (!full || full == reader->table || elf_file_symbols(&others, file, full, reader->err));
    for (size_t i = 0; ok && i < reader->table_symbols.count; i++)
        ok = add_entry(entries, reader, &reader->table_symbols.items[i], i);
    for (size_t i = 0; ok && i < others.count; i++)
        ok = others.items[i].binding != STB_LOCAL || add_entry(entries, reader, &others.items[i], NOWHERE);
    VECTOR_FREE(&others);
    return ok;
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_names(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    int order = strcmp(a->symbol.elf.name, b->symbol.elf.name);
    order = order ? order : (a->symbol.elf.binding == STB_LOCAL) - (b->symbol.elf.binding == STB_LOCAL);
    return order ? order : compare_numbers(a->order, b->order);
}

static int compare_places(const void *left, const void *right) {
    const Symbol *a = &((const Entry *)left)->symbol, *b = &((const Entry *)right)->symbol;
    int order = compare_numbers(a->section, b->section);
    order = order ? order : compare_numbers(a->elf.value, b->elf.value);
    return order ? order : strcmp(a->name, b->name);
}

static int compare_with_name(const void *name, const void *entry) {
    return strcmp(name, ((const Entry *)entry)->symbol.elf.name);
}

// The objects that were linked together may each have had a local ".str".
static void rename_locals(EntryList *entries, Arena *arena) {
    qsort(entries->items, entries->count, sizeof *entries->items, compare_names);
    size_t number = 0;
    for (size_t i = 0; i < entries->count; i++) {
        Symbol *symbol = &entries->items[i].symbol;
        bool repeats = i > 0 && text_equal(symbol->elf.name, entries->items[i - 1].symbol.elf.name);
        bool is_fit = name_can_be_written(symbol->name);
        if (symbol->elf.binding != STB_LOCAL || (is_fit && !repeats))
            continue;
        do
            symbol->name = arena_printf(arena, "%s.%zu", is_fit ? symbol->elf.name : "renamed", ++number);
        while (!arena->failed && bsearch(symbol->name, entries->items, entries->count, sizeof *entries->items,
                                         compare_with_name));
    }
}

static bool keep_entries(Reader *reader, EntryList *entries) {
    Outline *outline = reader->outline;
    reader->symbol_of =
        arena_alloc(&outline->arena, reader->table_symbols.count + 1, sizeof *reader->symbol_of);
    if (!reader->symbol_of)
        return error_no_memory(reader->err);
    for (size_t i = 0; i < reader->table_symbols.count; i++)
        reader->symbol_of[i] = NOWHERE;
    if (entries->count == 0)
        return true;
    rename_locals(entries, &outline->arena);
    qsort(entries->items, entries->count, sizeof *entries->items, compare_places);
    for (size_t i = 0; i < entries->count; i++) {
        if (entries->items[i].index != NOWHERE)
            reader->symbol_of[entries->items[i].index] = i;
        if (!VECTOR_PUSH(&outline->symbols, entries->items[i].symbol))
            return error_no_memory(reader->err);
    }
    return true;
}

// Its first word holds flags, and the others name sections.
static bool read_group(Reader *reader, const ElfSection *group) {
    size_t signature = group->header.sh_info;
    for (size_t at = WORD_SIZE; at + WORD_SIZE <= group->content.size; at += WORD_SIZE) {
        size_t member = reader_section(reader, load_u32(group->content.data + at));
        if (member == NOWHERE || !(load_u32(group->content.data) & GRP_COMDAT))
            continue;
        if (signature >= reader->table_symbols.count ||
            !name_can_be_written(reader->table_symbols.items[signature].name))
            return error_set(reader->err, "a group of sections has no name that assembly can spell");
        reader->outline->sections.items[member].group = reader->table_symbols.items[signature].name;
    }
    return true;
}

bool read_symbols(Reader *reader) {
    EntryList entries = {0};
    bool ok = list_entries(&entries, reader) && keep_entries(reader, &entries);
    VECTOR_FREE(&entries);
    for (size_t i = 0; ok && i < reader->file.sections.count; i++)
        if (reader->file.sections.items[i].header.sh_type == SHT_GROUP)
            ok = read_group(reader, &reader->file.sections.items[i]);
    return ok;
}

size_t outline_symbols_up_to(const Outline *outline, size_t section, uint64_t offset) {
    size_t low = 0;
    for (size_t high = outline->symbols.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const Symbol *symbol = &outline->symbols.items[middle];
        if (symbol->section < section || (symbol->section == section && symbol->elf.value <= offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

SymbolRange outline_symbols_in(const Outline *outline, size_t section) {
    return (SymbolRange){section > 0 ? outline_symbols_up_to(outline, section - 1, UINT64_MAX) : 0,
                         outline_symbols_up_to(outline, section, UINT64_MAX)};
}

SymbolRange outline_symbols_at(const Outline *outline, size_t section, uint64_t offset) {
    return (SymbolRange){offset > 0 ? outline_symbols_up_to(outline, section, offset - 1)
                                    : outline_symbols_in(outline, section).first,
                         outline_symbols_up_to(outline, section, offset)};
}
