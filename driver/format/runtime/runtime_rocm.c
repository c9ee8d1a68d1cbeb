// What each ROCm release loads. ROCr loads the code objects, and HIP takes them out of bundles.

#include "base/text.h"
#include "format/object/demangle.h"
#include "format/object/elf_file.h"
#include "format/runtime/runtime_rules.h"

typedef struct {
    unsigned major, minor;
} Release;

// From ROCr's loader at each release's tag.
static const struct {
    unsigned version;
    Release since;
} versions[] = {{2, {4, 0}}, {3, {4, 0}}, {4, {4, 1}}, {5, {5, 2}}, {6, {6, 2}}};

// From ROCr's ISA registry at each release's tag. Later releases than the last row's get the benefit of the
// doubt.
static const struct {
    Release since;
    const char *names; // each followed by a space
} processors[] = {
    {{4, 0}, "gfx700 gfx701 gfx702 gfx801 gfx802 gfx803 gfx810 gfx900 gfx902 gfx904 gfx906 gfx908 "},
    {{4, 0}, "gfx1010 gfx1011 gfx1012 gfx1030 gfx1031 "},
    {{4, 1}, "gfx805 gfx1032 "},
    {{4, 2}, "gfx1033 "},
    {{4, 3}, "gfx909 gfx90a gfx90c "},
    {{4, 5}, "gfx1034 gfx1035 "},
    {{5, 0}, "gfx1013 "},
    {{5, 3}, "gfx1036 gfx1100 gfx1102 gfx1103 "},
    {{5, 5}, "gfx1101 "},
    {{5, 7}, "gfx940 gfx941 gfx942 "},
    {{6, 1}, "gfx1150 gfx1151 "},
    {{6, 2}, "gfx1200 gfx1201 "},
    {{6, 3}, "gfx1152 "},
};

// The dynamic relocations that ROCr applies; any other fails the load.
static const struct {
    uint32_t type;
    Release since;
} relocation_types[] = {
    {1, {4, 0}},  // ABS32_LO
    {2, {4, 0}},  // ABS32_HI
    {3, {4, 0}},  // ABS64
    {6, {6, 2}},  // ABS32
    {13, {4, 0}}, // RELATIVE64
};

// Version 1 is absent because HIP needs the total size. Version 3 came with LLVM 20, and so with ROCm 7.0.
static const struct {
    unsigned version;
    Release since;
} compressions[] = {{2, {6, 2}}, {3, {7, 0}}};

static const char *const entry_kinds[] = {"hipv4-", "hip-", "hcc-"};

// 6.3 has neither, so the release after it is the earliest that can.
static const Release generics_since = {6, 4};
static const Release spirv_since = {6, 4};
// From here on comgr finds an entry by its name alone, in the part of the table that HIP shows it.
static const Release lookup_by_name_since = {6, 0};

enum {
    VISIBLE_TABLE_SIZE = 4096,
    TABLE_HEADER_SIZE = 32,
    ENTRY_FIELDS_SIZE = 24,
    SHORTEST_HOST_ENTRY = ENTRY_FIELDS_SIZE + sizeof "host-x86_64-unknown-linux" - 1,
};

static bool has(const Runtime *runtime, Release since) {
    return runtime->major != since.major ? runtime->major > since.major : runtime->minor >= since.minor;
}

static RuntimeForm form(const Runtime *runtime, const Target *target) {
    (void)target;
    RuntimeForm result = {.oldest_version = versions[0].version, .linked = true};
    for (size_t i = 0; i < COUNT_OF(versions) && has(runtime, versions[i].since); i++)
        result.newest_version = versions[i].version;
    return result;
}

static void check_compression(StrList *problems, const Runtime *runtime, unsigned version) {
    Release first = compressions[0].since;
    if (!has(runtime, first)) {
        strlist_addf(problems, "compressed bundles need ROCm %u.%u: leave out --offload-compress",
                     first.major, first.minor);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(compressions); i++)
        if (compressions[i].version == version && has(runtime, compressions[i].since))
            return;
    strlist_addf(problems,
                 "%s cannot read version %u of compressed bundles: write version 2, with 'hsacc bundle "
                 "--offload-compress' or with COMPRESSED_BUNDLE_FORMAT_VERSION=2 for clang",
                 runtime->name, version);
}

static void check_packing(StrList *problems, const Runtime *runtime, const ImageGroup *group) {
    if (group->kind == GROUP_OFFLOAD_BINARY)
        strlist_add(problems,
                    "HIP does not read LLVM offload binaries: finish the link with clang, or take the "
                    "code out with 'hsacc extract'");
    if (group->compression_version != 0)
        check_compression(problems, runtime, group->compression_version);
}

static const Release *first_release_with(const char *processor) {
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        for (const char *name = processors[i].names; *name; name += strcspn(name, " ") + 1) {
            const char *rest = text_after(name, processor);
            if (rest && *rest == ' ')
                return &processors[i].since;
        }
    return NULL;
}

static void check_target(StrList *problems, const Runtime *runtime, const Target *target) {
    const Release *since = first_release_with(target->name);
    Release last = processors[COUNT_OF(processors) - 1].since;
    if (target_is_generic(target)) {
        if (!has(runtime, generics_since))
            strlist_addf(
                problems,
                "generic targets such as %s need ROCm %u.%u: name the processors themselves in -mcpu",
                target->name, generics_since.major, generics_since.minor);
    } else if (since && !has(runtime, *since)) {
        strlist_addf(problems, "%s does not know %s: use ROCm %u.%u or later, or build for another processor",
                     runtime->name, target->name, since->major, since->minor);
    } else if (!since && !has(runtime, (Release){last.major, last.minor + 1})) {
        strlist_addf(problems,
                     "%s does not know %s, nor does any release up to %u.%u: build for another processor, "
                     "or name a later release",
                     runtime->name, target->name, last.major, last.minor);
    }
}

// The host's entry is not among the images, but every bundler puts one first.
static size_t end_in_table(const ImageGroup *group, const Image *image) {
    size_t end = TABLE_HEADER_SIZE + SHORTEST_HOST_ENTRY;
    for (size_t i = 0; i < group->count && end <= VISIBLE_TABLE_SIZE; i++) {
        end += ENTRY_FIELDS_SIZE + strlen(group->images[i].entry);
        if (text_equal(group->images[i].entry, image->entry))
            break;
    }
    return end;
}

// What is wrong with the name of a code object's entry, or NULL.
static const char *entry_fault(const Runtime *runtime, const Image *image) {
    const char *triple = NULL;
    for (size_t i = 0; !triple && i < COUNT_OF(entry_kinds); i++)
        triple = text_after(image->entry, entry_kinds[i]);
    if (!triple)
        return "HIP skips entries whose kind is not hipv4, hip or hcc";
    if (!has(runtime, lookup_by_name_since) && !text_starts_with(image->entry, "hipv4-"))
        return NULL; // HIP reads the target from the code object
    // HIP compares this very text, so the triples that start with "amdgpu" do not count.
    const char *id = text_after(triple, "amdgcn-amd-amdhsa--");
    if (!id || (strchr(id, '+') && !strchr(id, ':')))
        return "HIP finds an entry only when it is spelled KIND-amdgcn-amd-amdhsa--TARGET[:FEATURE+]";
    // Before v4 a code object cannot say "any", so a name without features is no mistake.
    bool names_processor = image->object.version < 4 && text_equal(id, image->object.target.name);
    return image->mislabelled && !names_processor
               ? "HIP goes by the entry's name, which gives another target than the code in it"
               : NULL;
}

static void check_entry(StrList *problems, const Runtime *runtime, const ImageGroup *group,
                        const Image *image) {
    const char *fault = image->kind == IMAGE_CODE_OBJECT ? entry_fault(runtime, image) : NULL;
    if (fault)
        strlist_addf(problems, "%s: rewrite the bundle with 'hsacc extract' and 'hsacc bundle'", fault);
    if (has(runtime, lookup_by_name_since) && group->compression_version == 0 &&
        end_in_table(group, image) > VISIBLE_TABLE_SIZE)
        strlist_addf(
            problems,
            "its entry lies past the first %d bytes of the bundle, and HIP reads no more of a table in "
            "memory: split the targets over several bundles",
            VISIBLE_TABLE_SIZE);
}

static void check_spirv(StrList *problems, const Runtime *runtime, const ImageGroup *group,
                        const Image *image) {
    if (!has(runtime, spirv_since))
        strlist_addf(problems, "SPIR-V needs ROCm %u.%u: compile it for a processor, with -mcpu",
                     spirv_since.major, spirv_since.minor);
    else if (group->kind == GROUP_BARE || !text_equal(image->target.name, "amdgcnspirv"))
        strlist_add(problems, "HIP takes SPIR-V only as the amdgcnspirv entry of a bundle: compile it for a "
                              "processor, with -mcpu");
}

static void check_version(StrList *problems, const Runtime *runtime, const CodeObject *object) {
    unsigned newest = form(runtime, &object->target).newest_version;
    if (object->version <= newest)
        return;
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        if (versions[i].version == object->version) {
            strlist_addf(problems, "code object v%u needs ROCm %u.%u: rebuild with -mcode-object-version=%u",
                         object->version, versions[i].since.major, versions[i].since.minor, newest);
            return;
        }
    strlist_addf(problems,
                 "no release is known to load code object v%u: rebuild with -mcode-object-version=%u",
                 object->version, newest);
}

static bool applies_relocation(const Runtime *runtime, uint32_t type) {
    for (size_t i = 0; i < COUNT_OF(relocation_types); i++)
        if (relocation_types[i].type == type)
            return has(runtime, relocation_types[i].since);
    return false;
}

// A weak symbol counts too: ROCr refuses a relocation whose symbol has no address.
static bool check_relocation_table(StrList *problems, const Runtime *runtime, ElfFile *file,
                                   const ElfSection *table, Error *err) {
    ElfRelocationList relocations = {0};
    ElfSymbolList symbols = {0};
    Arena arena = {0};
    size_t link = table->header.sh_link;
    bool ok = elf_file_relocations(&relocations, file, table, err) &&
              (link == 0 || link >= file->sections.count ||
               elf_file_symbols(&symbols, file, &file->sections.items[link], err));
    for (size_t i = 0; ok && i < relocations.count; i++) {
        const ElfRelocation *relocation = &relocations.items[i];
        const ElfSymbol *symbol =
            relocation->symbol < symbols.count ? &symbols.items[relocation->symbol] : NULL;
        if (!applies_relocation(runtime, relocation->type))
            strlist_add_unique(problems, arena_printf(&arena,
                                                      "%s cannot apply relocations of type %u: rebuild it as "
                                                      "position-independent code, with 64-bit addresses",
                                                      runtime->name, relocation->type));
        if (symbol && symbol->section == SHN_UNDEF && *symbol->name && !runtime->defines_symbols)
            strlist_add_unique(problems,
                               arena_printf(&arena,
                                            "the symbol '%s' is undefined: link the file that defines it, "
                                            "unless the program defines it before loading",
                                            demangle(&arena, symbol->name)));
    }
    ok = ok && arena_check(&arena, err);
    arena_free(&arena);
    VECTOR_FREE(&symbols);
    VECTOR_FREE(&relocations);
    return ok;
}

static bool check_relocations(StrList *problems, const Runtime *runtime, const CodeObject *object,
                              Error *err) {
    ElfFile file;
    if (!elf_file_open(&file, object->bytes, err))
        return false;
    bool ok = true;
    // A table that is tied to a section is left from --emit-relocs, and already applied.
    for (size_t i = 0; ok && i < file.sections.count; i++)
        if (file.sections.items[i].header.sh_type == SHT_RELA && file.sections.items[i].header.sh_info == 0)
            ok = check_relocation_table(problems, runtime, &file, &file.sections.items[i], err);
    elf_file_close(&file);
    return ok;
}

static bool check_image(StrList *problems, const Runtime *runtime, const ImageGroup *group,
                        const Image *image, Error *err) {
    if (group->kind == GROUP_BUNDLE)
        check_entry(problems, runtime, group, image);
    if (image->kind == IMAGE_SPIRV) {
        check_spirv(problems, runtime, group, image);
        return true;
    }
    check_version(problems, runtime, &image->object);
    if (image->object.linked)
        return check_relocations(problems, runtime, &image->object, err);
    strlist_add(problems,
                "it is a relocatable object, and ROCm loads only linked ones: link it with hsacc, or "
                "build it without -c");
    return true;
}

const RuntimeRules rocm_rules = {check_packing, check_target, check_image, form};
