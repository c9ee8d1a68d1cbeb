// What MGPUSim runs, as of March 2026. It checks nothing itself: it copies the bytes of one function out of
// .text, so a file of the wrong form ends in a page fault.

#include "base/text.h"
#include "format/object/demangle.h"
#include "format/object/descriptor.h"
#include "format/object/elf_file.h"
#include "format/runtime/runtime_rules.h"

typedef struct {
    const char *processor;
    RuntimeForm form;
    bool kernarg_only; // a kernel gets the kernarg pointer and no other register or memory
} Model;

static const Model models[] = {
    {"gfx803", {.oldest_version = 2, .newest_version = 2, .best_version = 2, .linked = true}, false},
    // From v5 on the group size is a hidden argument, and does not need the dispatch pointer.
    {"gfx942", {.oldest_version = 4, .newest_version = 6, .best_version = 5, .linked = false}, true},
};

static const struct {
    KernelProperty property;
    const char *name;
    const char *cure;
} missing_registers[] = {
    {PROPERTY_DISPATCH_POINTER, "the dispatch pointer",
     "build it optimised as code object v5, where sizes are hidden arguments, or pass them as arguments"},
    {PROPERTY_QUEUE_POINTER, "the queue pointer", "build it optimised as code object v5"},
    {PROPERTY_DISPATCH_ID, "the dispatch ID", "build it optimised, and do not read the ID"},
};

enum { STT_V2_KERNEL = 10, RELOCATION_REL32_HI = 11 };

// Code forms an address with s_getpc_b64, then s_add_u32 of a literal. gfx8 and gfx9 encode these alike.
static const uint32_t getpc_mask = 0xff80ffff, getpc_bits = 0xbe801c00;
static const uint32_t add_literal_mask = 0xff80ff00, add_literal_bits = 0x8000ff00;

typedef struct {
    StrList *problems;
    const CodeObject *object;
    Arena arena;
    ElfFile file;
    const ElfSection *text;
    size_t text_index;
    ElfSymbolList symbols;
    ElfRelocationList relocations; // of .text
} Reading;

static const Model *find_model(const Target *target) {
    for (size_t i = 0; i < COUNT_OF(models); i++)
        if (text_equal(models[i].processor, target->name))
            return &models[i];
    return NULL;
}

static RuntimeForm form(const Runtime *runtime, const Target *target) {
    (void)runtime;
    const Model *model = find_model(target);
    return model ? model->form : (RuntimeForm){.linked = true};
}

static void check_packing(StrList *problems, const Runtime *runtime, const ImageGroup *group) {
    (void)runtime;
    if (group->kind != GROUP_BARE || (group->place && *group->place))
        strlist_add(problems,
                    "MGPUSim reads only a bare code object: build one without a bundle, or take it out "
                    "with 'hsacc extract'");
}

static void check_target(StrList *problems, const Runtime *runtime, const Target *target) {
    (void)runtime;
    if (!find_model(target))
        strlist_addf(problems, "MGPUSim does not simulate %s: build for gfx803 or gfx942", target->name);
}

static void check_form(StrList *problems, const Model *model, const CodeObject *object) {
    if (object->version < model->form.oldest_version || object->version > model->form.newest_version)
        strlist_addf(problems, "MGPUSim runs %s as code object v%u, not v%u: rebuild with --runtime=mgpusim",
                     model->processor, model->form.best_version, object->version);
    if (object->linked != model->form.linked)
        strlist_addf(problems, "MGPUSim runs %s only as %s object: rebuild with --runtime=mgpusim",
                     model->processor, model->form.linked ? "a linked" : "an unlinked");
}

static bool covers(const ElfSymbol *symbol, uint64_t address) {
    return address - symbol->value < symbol->size;
}

// `used` is NULL when no symbol names the place.
static void report_reference(Reading *reading, const ElfSymbol *kernel, const ElfSymbol *used) {
    Arena *arena = &reading->arena;
    bool named = used && *used->name && used->type != STT_SECTION;
    const char *name = named ? arena_printf(arena, " '%s'", demangle(arena, used->name)) : "";
    const char *what = "uses constant or global data";
    const char *cure = "pass the data in a buffer argument";
    if (used && used->section == SHN_UNDEF) {
        what = "needs a relocation for the undefined symbol";
        cure = "define it in the source, as a function that is inlined";
    } else if (used && (used->type == STT_FUNC || used->section == reading->text_index)) {
        what = "calls the function";
        cure = "optimise, and mark the function always_inline";
    }
    strlist_add_unique(reading->problems,
                       arena_printf(arena,
                                    "kernel '%s' %s%s, but MGPUSim loads only the kernel's own code: %s",
                                    demangle(arena, kernel->name), what, name, cure));
}

static const ElfSymbol *symbol_at(const Reading *reading, uint64_t address) {
    for (size_t i = 0; i < reading->symbols.count; i++) {
        const ElfSymbol *symbol = &reading->symbols.items[i];
        if (covers(symbol, address) && (reading->object->linked || symbol->section == reading->text_index))
            return symbol;
    }
    return NULL;
}

// References that the assembler or linker has resolved leave no relocation, so they are read from the code.
static bool check_addresses(Reading *reading, const ElfSymbol *kernel, Error *err) {
    Bytes code;
    if (!bytes_slice(&code, reading->text->content, kernel->value - reading->text->header.sh_addr,
                     kernel->size))
        return error_set(err, "kernel '%s' lies outside .text", kernel->name);
    for (size_t at = 0; at + 12 <= code.size; at += 4) {
        if ((load_u32(code.data + at) & getpc_mask) != getpc_bits ||
            (load_u32(code.data + at + 4) & add_literal_mask) != add_literal_bits)
            continue;
        uint64_t address = kernel->value + at + 4 + (uint64_t)(int32_t)load_u32(code.data + at + 8);
        if (!covers(kernel, address))
            report_reference(reading, kernel, symbol_at(reading, address));
    }
    return true;
}

static const ElfSymbol *relocation_target(const Reading *reading, const ElfRelocation *relocation) {
    if (relocation->symbol >= reading->symbols.count)
        return NULL;
    const ElfSymbol *symbol = &reading->symbols.items[relocation->symbol];
    if (symbol->type != STT_SECTION || symbol->section != reading->text_index)
        return symbol;
    // A static function is given by its offset in .text, plus the literal's distance from s_getpc_b64's
    // result.
    uint64_t distance = relocation->type == RELOCATION_REL32_HI ? 12 : 4;
    const ElfSymbol *function = symbol_at(reading, (uint64_t)relocation->addend - distance);
    return function ? function : symbol;
}

static void check_relocations(Reading *reading, const ElfSymbol *kernel) {
    for (size_t i = 0; i < reading->relocations.count; i++)
        if (covers(kernel, reading->relocations.items[i].offset))
            report_reference(reading, kernel, relocation_target(reading, &reading->relocations.items[i]));
}

static bool check_launch_state(Reading *reading, const ElfSymbol *kernel, const char *symbol, Error *err) {
    Descriptor descriptor;
    if (!descriptor_read(&descriptor, reading->object, symbol, err))
        return false;
    const char *name = demangle(&reading->arena, kernel->name);
    const char *processor = reading->object->target.name;
    for (size_t i = 0; i < COUNT_OF(missing_registers); i++)
        if (descriptor.properties & missing_registers[i].property)
            strlist_addf(reading->problems, "kernel '%s' needs %s, which MGPUSim does not provide on %s: %s",
                         name, missing_registers[i].name, processor, missing_registers[i].cure);
    if (descriptor.scratch_size > 0 || descriptor.properties & PROPERTY_DYNAMIC_STACK)
        strlist_addf(
            reading->problems,
            "kernel '%s' needs scratch memory, which MGPUSim does not provide on %s: optimise, and keep "
            "private arrays small enough for registers",
            name, processor);
    if (descriptor.preload_count > 0)
        strlist_addf(reading->problems,
                     "kernel '%s' needs its arguments preloaded, which MGPUSim does not do: build it without "
                     "-amdgpu-kernarg-preload-count",
                     name);
    return true;
}

// The name of a kernel's descriptor, or NULL for a symbol that is no kernel.
static const char *descriptor_symbol(const Reading *reading, const ElfSymbol *symbol) {
    if (symbol->section == SHN_UNDEF || !*symbol->name)
        return NULL;
    if (symbol->type == STT_V2_KERNEL)
        return symbol->name;
    for (size_t i = 0; symbol->type == STT_FUNC && i < reading->symbols.count; i++) {
        const char *suffix = text_after(reading->symbols.items[i].name, symbol->name);
        if (suffix && text_equal(suffix, ".kd"))
            return reading->symbols.items[i].name;
    }
    return NULL;
}

static bool check_kernel(Reading *reading, const Model *model, const ElfSymbol *kernel,
                         const char *descriptor, Error *err) {
    if (kernel->section != reading->text_index) {
        strlist_addf(reading->problems,
                     "kernel '%s' is not in .text, the only section where MGPUSim looks: call a "
                     "template from an extern \"C\" kernel, and leave out -ffunction-sections",
                     demangle(&reading->arena, kernel->name));
        return true;
    }
    check_relocations(reading, kernel);
    return check_addresses(reading, kernel, err) &&
           (!model->kernarg_only || check_launch_state(reading, kernel, descriptor, err));
}

static bool check_kernels(Reading *reading, const Model *model, Error *err) {
    ElfFile *file = &reading->file;
    const ElfSection *table = elf_file_section_of_type(file, SHT_SYMTAB);
    reading->text = elf_file_section_named(file, ".text");
    if (!table || !reading->text) {
        strlist_add(reading->problems,
                    "MGPUSim finds kernels in .text by the symbol table, and one of the two is "
                    "missing: do not strip the file");
        return true;
    }
    reading->text_index = (size_t)(reading->text - file->sections.items);
    bool ok = elf_file_symbols(&reading->symbols, file, table, err);
    for (size_t i = 0; ok && !reading->object->linked && i < file->sections.count; i++)
        if (file->sections.items[i].header.sh_type == SHT_RELA &&
            file->sections.items[i].header.sh_info == reading->text_index)
            ok = elf_file_relocations(&reading->relocations, file, &file->sections.items[i], err);
    for (size_t i = 0; ok && i < reading->symbols.count; i++) {
        const ElfSymbol *kernel = &reading->symbols.items[i];
        const char *descriptor = descriptor_symbol(reading, kernel);
        ok = !descriptor || check_kernel(reading, model, kernel, descriptor, err);
    }
    return ok;
}

static bool check_image(StrList *problems, const Runtime *runtime, const ImageGroup *group,
                        const Image *image, Error *err) {
    (void)runtime;
    (void)group;
    if (image->kind == IMAGE_SPIRV) {
        strlist_add(problems, "it is SPIR-V, not machine code: compile it with hsacc --runtime=mgpusim");
        return true;
    }
    const Model *model = find_model(&image->object.target);
    if (!model)
        return true;
    check_form(problems, model, &image->object);
    Reading reading = {.problems = problems, .object = &image->object};
    if (!elf_file_open(&reading.file, image->object.bytes, err))
        return false;
    bool ok = check_kernels(&reading, model, err) && arena_check(&reading.arena, err);
    VECTOR_FREE(&reading.relocations);
    VECTOR_FREE(&reading.symbols);
    arena_free(&reading.arena);
    elf_file_close(&reading.file);
    return ok;
}

const RuntimeRules mgpusim_rules = {check_packing, check_target, check_image, form};
