// HIP asks ROCr for the .symbol of each kernel in the metadata. ROCr knows the objects in .symtab that are
// not local, and takes those whose names end in ".kd" for kernels.
#include "format/runtime/loadable.h"

#include "base/text.h"
#include "format/object/elf_file.h"

typedef struct {
    const CodeObject *object;
    ElfSymbolList symbols; // the defined ones, by name
    RefusalListener *listener;
    void *context;
    Arena arena;
    Error *err;
} Check;

static bool refuse(Check *check, Refusal refusal) {
    return arena_check(&check->arena, check->err) && check->listener(check->context, &refusal, check->err);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ElfSymbol *)a)->name, ((const ElfSymbol *)b)->name);
}

static const ElfSymbol *find_symbol(const Check *check, const char *name) {
    const ElfSymbolList *symbols = &check->symbols;
    return symbols->count == 0 ? NULL
                               : bsearch(&(ElfSymbol){.name = name}, symbols->items, symbols->count,
                                         sizeof *symbols->items, compare_names);
}

// A local symbol is left out when a global one has its name, so that a search finds that.
static bool read_symbols(Check *check, ElfFile *file, const ElfSection *table) {
    ElfSymbolList *symbols = &check->symbols;
    if (!elf_file_symbols(symbols, file, table, check->err))
        return false;
    if (symbols->count > 0)
        qsort(symbols->items, symbols->count, sizeof *symbols->items, compare_names);
    size_t kept = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        ElfSymbol symbol = symbols->items[i];
        bool repeats = kept > 0 && text_equal(symbols->items[kept - 1].name, symbol.name);
        if (symbol.section != SHN_UNDEF && (!repeats || symbol.binding != STB_LOCAL))
            symbols->items[repeats ? kept - 1 : kept++] = symbol;
    }
    symbols->count = kept;
    return true;
}

static bool check_kernel(Check *check, const Kernel *kernel) {
    Arena *arena = &check->arena;
    const ElfSymbol *symbol = find_symbol(check, kernel->symbol);
    if (!symbol || !text_ends_with(kernel->symbol, ".kd")) {
        const char *usual = arena_printf(arena, "%s.kd", kernel->name);
        return refuse(check,
                      (Refusal){REFUSAL_WRONG_SYMBOL, kernel->name,
                                arena_printf(arena, "the .symbol of '%s' is '%s', which %s", kernel->name,
                                             kernel->symbol, symbol ? "is no descriptor" : "is not defined"),
                                find_symbol(check, usual)
                                    ? arena_printf(arena, "write '.symbol: %s'", usual)
                                    : "name the NAME.kd that an '.amdhsa_kernel NAME' block defines"});
    }
    int stem = (int)(strlen(kernel->symbol) - strlen(".kd"));
    if (symbol->binding == STB_LOCAL)
        return refuse(check,
                      (Refusal){REFUSAL_NOT_EXPORTED, kernel->name,
                                arena_printf(arena, "the descriptor '%s' is not exported", kernel->symbol),
                                arena_printf(arena, "put '.globl %.*s' before the kernel, and do not hide it",
                                             stem, kernel->symbol)});
    return symbol->type == STT_OBJECT ||
           refuse(check, (Refusal){REFUSAL_NOT_EXPORTED, kernel->name,
                                   arena_printf(arena, "the descriptor '%s' is not exported as an object",
                                                kernel->symbol),
                                   arena_printf(arena, "add '.type %s,@object'", kernel->symbol)});
}

// An object without kernels is of no use to HIP in any case, and ROCr loads it.
static bool check_absent_metadata(Check *check) {
    enum { STT_V2_KERNEL = 10 };
    bool has_kernel = false;
    for (size_t i = 0; i < check->symbols.count; i++)
        has_kernel |= check->symbols.items[i].type == STT_V2_KERNEL ||
                      text_ends_with(check->symbols.items[i].name, ".kd");
    return !has_kernel || refuse(check, (Refusal){REFUSAL_NO_METADATA, NULL,
                                                  "it has no metadata, without which HIP loads nothing",
                                                  "add an .amdgpu_metadata block that lists the kernels"});
}

static bool check_file(Check *check, ElfFile *file, const Metadata *metadata) {
    const ElfSection *table = elf_file_section_of_type(file, SHT_SYMTAB);
    if (!table)
        return refuse(check,
                      (Refusal){REFUSAL_STRIPPED, NULL,
                                "its symbol table has been stripped, and the loader crashes without it",
                                "link without -s, and strip with no more than --strip-debug"});
    if (!metadata)
        return true;
    bool ok = read_symbols(check, file, table) && (metadata->present || check_absent_metadata(check));
    // A v2 kernel is its own descriptor, and is found even when it is local.
    for (size_t i = 0; ok && check->object->version > 2 && i < metadata->kernel_count; i++)
        ok = check_kernel(check, &metadata->kernels[i]);
    return ok;
}

bool loadable_check(const CodeObject *object, const Metadata *metadata, RefusalListener *listener,
                    void *context, Error *err) {
    ElfFile file;
    if (!object->linked)
        return true;
    if (!elf_file_open(&file, object->bytes, err))
        return false;
    Check check = {.object = object, .listener = listener, .context = context, .err = err};
    bool ok = check_file(&check, &file, metadata);
    VECTOR_FREE(&check.symbols);
    arena_free(&check.arena);
    elf_file_close(&file);
    return ok;
}

static bool add_problem(void *context, const Refusal *refusal, Error *err) {
    strlist_addf(context, "%s: %s", refusal->cause, refusal->cure);
    return strlist_check(context, err);
}

// hsacc's reader is stricter than HIP's, so metadata that it refuses proves nothing.
bool loadable_list(StrList *problems, const CodeObject *object, Error *err) {
    Metadata metadata;
    Error unread;
    bool ok = loadable_check(object, metadata_read(&metadata, object, &unread) ? &metadata : NULL,
                             add_problem, problems, err);
    metadata_free(&metadata);
    return ok;
}
