#include "options/options.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "format/target/native.h"
#include "format/target/triple.h"
#include "options/build_time.h"

#include <strings.h>

// Lets a handler take its settings as the Options that they are.
#define DEFINE_HANDLER(name)                                                                                 \
    static bool name##_typed(Options *, const Flag *, const char *, Error *);                                \
    static bool name(void *settings, const Flag *flag, const char *value, Error *err) {                      \
        return name##_typed(settings, flag, value, err) && check_lists(settings, err);                       \
    }                                                                                                        \
    static bool name##_typed(Options *options, const Flag *flag __attribute__((unused)),                     \
                             const char *value __attribute__((unused)), Error *err __attribute__((unused)))

static bool check_lists(const Options *options, Error *err) {
    return strlist_check(&options->macros, err) && strlist_check(&options->compiler_flags, err) &&
           strlist_check(&options->linker_flags, err);
}

DEFINE_HANDLER(add_input) {
    Language language = options->next_language ? options->next_language : language_by_suffix(value);
    return VECTOR_PUSH(&options->inputs, (Input){.path = value, .language = language}) ||
           error_no_memory(err);
}

DEFINE_HANDLER(set_language) {
    return language_by_name(&options->next_language, value, err);
}

DEFINE_HANDLER(add_targets) {
    StrList names = {0};
    target_list_split(&names, value);
    bool ok = names.count > 0 || error_usage(err, "%s needs a target, such as gfx906", flag->spelling);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = strcasecmp(names.items[i], "native") == 0
                 ? native_targets(&options->targets, err)
                 : target_list_parse(&options->targets, names.items[i], err);
    strlist_free(&names);
    return ok;
}

DEFINE_HANDLER(set_version) {
    uint64_t version = flag->data;
    if (version == 0 && (!text_to_unsigned(&version, value, 6) || version < 2))
        return error_usage(err, "%s takes a code object version from 2 to 6, not '%s'", flag->spelling,
                           value);
    options->code_object_version = (unsigned)version;
    return true;
}

DEFINE_HANDLER(set_runtime) {
    return runtime_parse(&options->runtime, value, err);
}

DEFINE_HANDLER(set_standard) {
    if (strncasecmp(value, "cl", 2) == 0)
        options->opencl_standard = value;
    else if (strstr(value, "++") && !text_equal(flag->spelling, "-cl-std"))
        options->hip_standard = value;
    else
        return error_usage(err, "unknown language standard '%s'", value) ||
               error_note(err, "OpenCL C takes CL1.2, CL2.0 or CL3.0, and HIP takes -std=c++17 and the like");
    return true;
}

DEFINE_HANDLER(add_macro) {
    strlist_addf(&options->macros, "%s%s", flag->spelling, value);
    return *value || error_usage(err, "%s needs a macro name", flag->spelling);
}

DEFINE_HANDLER(add_spec_constant) {
    if (*value == '=' || !strchr(value, '='))
        return error_usage(err, "%s takes ID=VALUE, not '%s'", flag->spelling, value);
    strlist_add(&options->spec_constants, value);
    return strlist_check(&options->spec_constants, err);
}

DEFINE_HANDLER(not_needed) {
    if (flag->form == FLAG_ALONE || flag->form == FLAG_PREFIX)
        strlist_add(&options->unneeded, value);
    else
        strlist_addf(&options->unneeded, "%s %s", flag->spelling, value);
    return true;
}

DEFINE_HANDLER(ignore) {
    (void)options;
    return true;
}

DEFINE_HANDLER(check_triple) {
    Triple triple;
    bool is_gpu = triple_parse(&triple, value) && triple.is_hsa;
    if (!is_gpu && !(text_starts_with(value, "x86_64") && strstr(value, "linux")))
        return error_usage(err, "hsacc compiles for amdgcn-amd-amdhsa, not for '%s'", value) ||
               error_note(err, "leave out %s, and name the GPU with -mcpu", flag->spelling);
    return not_needed(options, flag, value, err);
}

// Copied commands name OpenCL's headers wherever their author had them. The toolchain's own stand in.
static bool is_builtin_header_flag(PathKind kind, const char *path) {
    if (path_kind_is_header(kind))
        return (text_equal(path_name(path), OPENCL_HEADER) ||
                text_equal(path_name(path), "opencl-c-base.h")) &&
               (*path == '/' || !file_exists(path));
    return text_starts_with(path, "/opt/rocm") && (strstr(path, "/opencl/") || !folder_exists(path));
}

DEFINE_HANDLER(add_path) {
    PathFlag path = {flag->spelling, value, (PathKind)flag->data};
    if (path_kind_is_installation(path.kind) || !is_builtin_header_flag(path.kind, value))
        return !*value || VECTOR_PUSH(&options->paths, path) || error_no_memory(err);
    if (!path_kind_is_header(path.kind) || !text_equal(path_name(value), OPENCL_HEADER))
        return not_needed(options, flag, value, err);
    options->opencl_header = true;
    return true;
}

// What clang's driver makes of it, with the library found among HIP's headers.
DEFINE_HANDLER(offload_algorithms) {
    STRLIST_ADD(&options->compiler_flags, "-Xclang", "--hipstdpar", "-mllvm", "-amdgpu-enable-hipstdpar");
    PathFlag library = {"-include", "thrust/system/hip/hipstdpar/hipstdpar_lib.hpp", PATH_HEADER};
    return VECTOR_PUSH(&options->paths, library) || error_no_memory(err);
}

DEFINE_HANDLER(add_offload_targets) {
    options->offload_arch = true;
    return add_targets(options, flag, value, err);
}

DEFINE_HANDLER(set_recipe) {
    uint64_t recipe;
    if (!text_to_unsigned(&recipe, value, RECIPE_NEWEST) || recipe < RECIPE_FIRST)
        return error_usage(err, "%s takes a number from %d to %d, not '%s'", flag->spelling, RECIPE_FIRST,
                           RECIPE_NEWEST, value) ||
               error_note(err, "a higher one needs a newer hsacc");
    options->recipe = (unsigned)recipe;
    return true;
}

// Whether a file name is that of a library which every toolchain brings.
static bool is_device_library_name(const char *name) {
    static const char *const starts[] = {"opencl.", "ocml.", "ockl.", "hip.", "irif.", "oclc_"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(name, starts[i]) && text_ends_with(name, ".bc"))
            return true;
    return false;
}

static bool add_bitcode(Options *options, const char *path, Error *err) {
    PathFlag bitcode = {options->awaited_bitcode_flag, path, PATH_BITCODE};
    options->awaited_bitcode_flag = NULL;
    if (!is_device_library_name(path_name(path)))
        return VECTOR_PUSH(&options->paths, bitcode) || error_no_memory(err);
    strlist_addf(&options->unneeded, "-Xclang %s -Xclang %s", bitcode.flag, path);
    return true;
}

DEFINE_HANDLER(add_frontend_flag) {
    if (options->awaited_bitcode_flag)
        return add_bitcode(options, value, err);
    if (text_equal(value, "-finclude-default-header") || text_equal(value, "-fdeclare-opencl-builtins"))
        return not_needed(options, flag, value, err);
    if (text_equal(value, "-mlink-builtin-bitcode") || text_equal(value, "-mlink-bitcode-file"))
        options->awaited_bitcode_flag = value;
    else
        STRLIST_ADD(&options->compiler_flags, flag->spelling, value);
    return true;
}

DEFINE_HANDLER(pass_pair) {
    STRLIST_ADD((StrList *)((char *)options + flag->data), flag->spelling, value);
    return true;
}

DEFINE_HANDLER(set_false) {
    *(bool *)((char *)options + flag->data) = false;
    return true;
}

DEFINE_HANDLER(refuse_relocatable_code) {
    options->relocatable_code = false;
    options->no_relocatable_code = true;
    return true;
}

DEFINE_HANDLER(set_lint) {
    options->lint = flag->data;
    options->no_lint = !flag->data;
    return true;
}

DEFINE_HANDLER(refuse_splitting) {
    options->split_kernels = false;
    options->no_split_kernels = true;
    return true;
}

DEFINE_HANDLER(want_dependencies) {
    options->dependencies.wanted = true;
    options->dependencies.only |= !text_ends_with(value, "D");
    options->dependencies.user_only = text_starts_with(value, "-MM");
    return true;
}

#define AT(field) offsetof(Options, field)
#define SET(field) flag_set_true, AT(field)
#define PASS flag_add_to_list, AT(compiler_flags)

// clang-format off
const Flag options_code_flags[] = {
    {"-mcpu", FLAG_EQUALS, add_targets, 0, "TARGET,...", "GPUs to build for: gfx906, gfx90a:xnack-, gfx11-generic, spirv64, native"},
    {"--offload-arch", FLAG_EQUALS, add_offload_targets, 0, "TARGET", "the same as -mcpu"},
    {"--amdgpu-target", FLAG_EQUALS, add_offload_targets, 0, NULL, NULL},
    {"--cuda-gpu-arch", FLAG_EQUALS, add_targets, 0, NULL, NULL},
    {"-march", FLAG_EQUALS, add_targets, 0, NULL, NULL},
    {"-mcode-object-version", FLAG_EQUALS, set_version, 0, "N", "2 to 6; the default is the toolchain's"},
    {"--amdhsa-code-object-version", FLAG_EQUALS, set_version, 0, NULL, NULL},
    {"-mcode-object-v3", FLAG_ALONE, set_version, 3, NULL, NULL},
    {"-mno-code-object-v3", FLAG_ALONE, set_version, 2, NULL, NULL},
    {"--runtime", FLAG_EQUALS, set_runtime, 0, "rocm-X.Y|mgpusim", "build what this consumer loads, or say why it cannot"},
    {"--toolchain", FLAG_EQUALS, flag_set_text, AT(toolchain), "NAME|PREFIX", "see 'hsacc toolchain list'"},
    {"--ignore-pin", FLAG_ALONE, SET(ignore_pin), NULL, "allow a toolchain that toolchain.json does not pin"},
    {"-std", FLAG_EQUALS, set_standard, 0, "STANDARD", "CL1.2 (default), CL2.0, CL3.0; for HIP c++17 (default) and others"},
    {"--std", FLAG_EQUALS, set_standard, 0, NULL, NULL},
    {"-cl-std", FLAG_EQUALS, set_standard, 0, NULL, NULL},
    {"-D", FLAG_JOINED, add_macro, 0, "NAME[=VALUE]", "define a macro"},
    {"-U", FLAG_JOINED, add_macro, 0, "NAME", "undefine a macro"},
    {"--spec-constant", FLAG_EQUALS, add_spec_constant, 0, "ID=VALUE", "set a specialization constant of a SPIR-V input"},
    {"-I", FLAG_JOINED, add_path, PATH_USER_FOLDER, "FOLDER", "search for headers; also -iquote, -isystem, -idirafter"},
    {"-iquote", FLAG_JOINED, add_path, PATH_USER_FOLDER, NULL, NULL},
    {"-isystem", FLAG_JOINED, add_path, PATH_SYSTEM_FOLDER, NULL, NULL},
    {"-idirafter", FLAG_JOINED, add_path, PATH_SYSTEM_FOLDER, NULL, NULL},
    {"-include", FLAG_JOINED, add_path, PATH_HEADER, "FILE", "read a header first; also -imacros"},
    {"-imacros", FLAG_JOINED, add_path, PATH_MACROS, NULL, NULL},
    {"--hip-path", FLAG_EQUALS, add_path, PATH_HIP, "PREFIX", "take HIP's headers from there; also --rocm-path"},
    {"--rocm-path", FLAG_EQUALS, add_path, PATH_ROCM, NULL, NULL},
    {"--sysroot", FLAG_EQUALS, add_path, PATH_SYSROOT, "FOLDER", "take the C and C++ headers from there"},
    {"--gcc-install-dir", FLAG_EQUALS, add_path, PATH_GCC_INSTALL, "FOLDER", "take the C++ headers of that GCC; also --gcc-toolchain"},
    {"--gcc-toolchain", FLAG_EQUALS, add_path, PATH_GCC_TOOLCHAIN, NULL, NULL},
    {"-O", FLAG_PREFIX, PASS, "LEVEL", "optimise; the default is -O3"},
    {"-g", FLAG_PREFIX, flag_add_to_list, AT(debug_flags), "", "add debug information"},
    {"-W", FLAG_PREFIX, PASS, "...", "as in clang, and so are -w, -cl-..., -f..., -m... and -R..."},
    {"-w", FLAG_ALONE, PASS, NULL, NULL},
    {"-cl-", FLAG_PREFIX, PASS, NULL, NULL},
    {"-f", FLAG_PREFIX, PASS, NULL, NULL},
    {"-m", FLAG_PREFIX, PASS, NULL, NULL},
    {"-R", FLAG_PREFIX, PASS, NULL, NULL},
    {"-pedantic", FLAG_PREFIX, PASS, NULL, NULL},
    {"-nostdinc", FLAG_PREFIX, PASS, NULL, NULL},
    {"-pthread", FLAG_ALONE, PASS, NULL, NULL},
    {"--hipstdpar", FLAG_ALONE, offload_algorithms, 0, NULL, NULL},
    {"--gpu-max-threads-per-block=", FLAG_PREFIX, PASS, NULL, NULL},
    {"-mllvm", FLAG_EQUALS, pass_pair, AT(compiler_flags), "OPTION", "pass an option to LLVM"},
    {"-Xclang", FLAG_EQUALS, add_frontend_flag, 0, "OPTION", "pass an option to clang's front end"},
    {"-Xlinker", FLAG_SEPARATE, pass_pair, AT(linker_flags), "OPTION", "pass an option to lld; also -Wl,OPTION"},
    {"-Wl,", FLAG_PREFIX, flag_add_to_list, AT(linker_flags), NULL, NULL},
    {"-fgpu-rdc", FLAG_ALONE, SET(relocatable_code), NULL, "keep device functions for a later link; -c then writes bitcode"},
    {"-fno-gpu-rdc", FLAG_ALONE, refuse_relocatable_code, 0, NULL, NULL},
    {"-nogpulib", FLAG_ALONE, SET(no_device_libraries), NULL, "link no device libraries"},
    {"-nogpuinc", FLAG_ALONE, SET(no_hip_headers), NULL, "include no HIP header"},
    {"--allow-undefined", FLAG_ALONE, SET(allow_undefined), NULL, "leave undefined symbols to the loader"},
    {"--split-kernels", FLAG_ALONE, SET(split_kernels), NULL, "compile and cache each kernel by itself, on all cores"},
    {"--no-split-kernels", FLAG_ALONE, refuse_splitting, 0, NULL, NULL},
    {"--lint", FLAG_ALONE, set_lint, true, NULL, "lint the code, even without assembly, and fail on a finding"},
    {"--no-lint", FLAG_ALONE, set_lint, false, NULL, "do not lint assembly"},
    {"--disable-rule", FLAG_EQUALS, flag_add_to_list, AT(disabled_rules), "RULE,...", "leave these out of lint; also --enable-rule"},
    {"--enable-rule", FLAG_EQUALS, flag_add_to_list, AT(enabled_rules), NULL, NULL},
    {"-j", FLAG_JOINED, flag_set_count, AT(jobs), "N", "jobs at once; the default is one per processor"},
    {"--no-cache", FLAG_ALONE, SET(no_cache), NULL, "neither use nor store results"},
    {"--no-record", FLAG_ALONE, SET(no_record), NULL, "leave out the section that says how the file was built"},
    {"--recipe", FLAG_EQUALS, set_recipe, 0, "N", "build as the hsacc did whose records name this recipe"},
    {"--root", FLAG_EQUALS, flag_set_text, AT(root), "FOLDER", "name files relative to it, and take no flags from toolchain.json"},
    {"--no-shortcuts", FLAG_ALONE, SET(no_shortcuts), NULL, "use whole libraries and no precompiled header: slower, same bytes"},
    {"-v", FLAG_ALONE, SET(verbose), NULL, "show each step"},
    {"--time-report", FLAG_ALONE, SET(time_report), NULL, "show where the time went, and why the cache missed"},

    // What clang and hipcc need to be told, and hsacc knows.
    {"-target", FLAG_EQUALS, check_triple, 0, NULL, NULL},
    {"--target", FLAG_EQUALS, check_triple, 0, NULL, NULL},
    {"--hip-version", FLAG_EQUALS, not_needed, 0, NULL, NULL},
    {"--rocm-device-lib-path", FLAG_EQUALS, not_needed, 0, NULL, NULL},
    {"--hip-device-lib-path", FLAG_EQUALS, not_needed, 0, NULL, NULL},
    {"--hipstdpar-path", FLAG_EQUALS, not_needed, 0, NULL, NULL},
    {"--hipstdpar-thrust-path", FLAG_EQUALS, not_needed, 0, NULL, NULL},
    {"--hipstdpar-prim-path", FLAG_EQUALS, not_needed, 0, NULL, NULL},
    {"-L", FLAG_JOINED, not_needed, 0, NULL, NULL},
    {"-l", FLAG_JOINED, not_needed, 0, NULL, NULL},
    {"-flto", FLAG_PREFIX, not_needed, 0, NULL, NULL},
    {"--cuda-device-only", FLAG_ALONE, SET(device_only), NULL, NULL},
    {"--offload-device-only", FLAG_ALONE, SET(device_only), NULL, NULL},
    {"-Xarch_host", FLAG_SEPARATE, ignore, 0, NULL, NULL},
    {"-Xarch_device", FLAG_ALONE, ignore, 0, NULL, NULL}, // the next flag is then read as any other
    {"--hipstdpar-interpose-alloc", FLAG_ALONE, ignore, 0, NULL, NULL},
    {"--hip-link", FLAG_ALONE, ignore, 0, NULL, NULL},
    {"-shared", FLAG_ALONE, ignore, 0, NULL, NULL},
    {"-pipe", FLAG_ALONE, ignore, 0, NULL, NULL},
    {0},
};

const Flag options_output_flags[] = {
    {"-o", FLAG_JOINED, flag_set_text, AT(output), "FILE|FOLDER/", "where to write; - is standard output"},
    {"--each", FLAG_ALONE, SET(each), NULL, "build each input by itself, and go on after a failure"},
    {"--bundle", FLAG_ALONE, SET(bundle), NULL, "write one offload bundle; so do --genco and -o NAME.hipfb"},
    {"--genco", FLAG_ALONE, SET(genco), NULL, NULL},
    {"--gpu-bundle-output", FLAG_ALONE, SET(bundle), NULL, NULL},
    {"--no-gpu-bundle-output", FLAG_ALONE, SET(no_bundle), NULL, "write bare code objects, even with --genco"},
    {"--offload-compress", FLAG_ALONE, SET(compress), NULL, "write a compressed bundle"},
    {"--no-offload-compress", FLAG_ALONE, set_false, AT(compress), NULL, NULL},
    {"-c", FLAG_ALONE, SET(object), NULL, "stop at a relocatable object"},
    {"-S", FLAG_ALONE, SET(assembly), NULL, "stop at assembly"},
    {"-E", FLAG_ALONE, SET(preprocess), NULL, "only preprocess; -P, -C, -dM and -dD apply"},
    {"-P", FLAG_ALONE, PASS, NULL, NULL},
    {"-C", FLAG_ALONE, PASS, NULL, NULL},
    {"-dM", FLAG_ALONE, PASS, NULL, NULL},
    {"-dD", FLAG_ALONE, PASS, NULL, NULL},
    {"-emit-llvm", FLAG_ALONE, SET(emit_llvm), NULL, "stop at bitcode, or with -S at LLVM IR"},
    {"-fsyntax-only", FLAG_ALONE, SET(syntax_only), NULL, "report mistakes and write nothing"},
    {"-save-temps", FLAG_PREFIX, SET(save_temps), "", "also write NAME.TARGET.i, .bc, .s and .o beside the output"},
    {"--save-temps", FLAG_PREFIX, SET(save_temps), NULL, NULL},
    {"-MD", FLAG_ALONE, want_dependencies, 0, NULL, "also write a depfile; -M -MM -MMD -MF -MT -MQ -MP -MG as in clang"},
    {"-MMD", FLAG_ALONE, want_dependencies, 0, NULL, NULL},
    {"-M", FLAG_ALONE, want_dependencies, 0, NULL, NULL},
    {"-MM", FLAG_ALONE, want_dependencies, 0, NULL, NULL},
    {"-MF", FLAG_JOINED, flag_set_text, AT(dependencies.file), NULL, NULL},
    {"-MT", FLAG_JOINED, flag_add_to_list, AT(dependencies.rule_names), NULL, NULL},
    {"-MQ", FLAG_JOINED, flag_add_to_list, AT(dependencies.quoted_names), NULL, NULL},
    {"-MP", FLAG_ALONE, SET(dependencies.phony), NULL, NULL},
    {"-MG", FLAG_ALONE, SET(dependencies.allow_missing), NULL, NULL},
    {"--full-depfile", FLAG_ALONE, SET(dependencies.full), NULL, "in a depfile, use absolute paths and list the toolchain too"},
    {"-###", FLAG_ALONE, SET(dry_run), NULL, "show the clang commands and run none"},
    {0},
};

const Flag options_input_flags[] = {
    {"", FLAG_OPERAND, add_input, 0, NULL, NULL},
    {"-x", FLAG_JOINED, set_language, 0, "LANGUAGE", "of the inputs that follow: cl, hip, assembler, assembler-with-cpp, ir, spirv"},
    {0},
};
// clang-format on

bool options_parse(Options *options, const StrList *arguments, Error *err) {
    const FlagSet sets[] = {
        {options_code_flags, options}, {options_output_flags, options}, {options_input_flags, options}};
    return flags_parse(sets, COUNT_OF(sets), &options->arena, arguments, err) && options_finish(options, err);
}

bool options_finish(Options *options, Error *err) {
    if (!build_time_from_environment(&options->epoch, err))
        return false;
    return !options->awaited_bitcode_flag ||
           error_usage(err, "-Xclang %s needs -Xclang FILE after it", options->awaited_bitcode_flag);
}

static StrList copy_list(const StrList *list) {
    StrList copy = {0};
    strlist_add_list(&copy, list);
    return copy;
}

bool options_copy(Options *copy, const Options *original, Error *err) {
    *copy = *original;
    copy->arena = (Arena){0};
    copy->dependencies = (DependencyOptions){0};
    copy->targets = (TargetList){0};
    memset(&copy->inputs, 0, sizeof copy->inputs);
    memset(&copy->paths, 0, sizeof copy->paths);
    copy->macros = copy_list(&original->macros);
    copy->compiler_flags = copy_list(&original->compiler_flags);
    copy->debug_flags = copy_list(&original->debug_flags);
    copy->linker_flags = copy_list(&original->linker_flags);
    copy->spec_constants = copy_list(&original->spec_constants);
    copy->wrapped_flags = copy_list(&original->wrapped_flags);
    copy->enabled_rules = copy_list(&original->enabled_rules);
    copy->disabled_rules = copy_list(&original->disabled_rules);
    copy->unneeded = copy_list(&original->unneeded);
    for (size_t i = 0; i < original->targets.count; i++)
        if (!target_list_add(&copy->targets, &original->targets.items[i], err))
            return false;
    for (size_t i = 0; i < original->paths.count; i++)
        if (!VECTOR_PUSH(&copy->paths, original->paths.items[i]))
            return error_no_memory(err);
    return check_lists(copy, err) && strlist_check(&copy->debug_flags, err) &&
           strlist_check(&copy->spec_constants, err) && strlist_check(&copy->enabled_rules, err) &&
           strlist_check(&copy->disabled_rules, err);
}

void options_free(Options *options) {
    StrList *lists[] = {
        &options->macros,        &options->compiler_flags,          &options->debug_flags,
        &options->linker_flags,  &options->spec_constants,          &options->unneeded,
        &options->wrapped_flags, &options->dependencies.rule_names, &options->dependencies.quoted_names,
        &options->enabled_rules, &options->disabled_rules};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        strlist_free(lists[i]);
    VECTOR_FREE(&options->inputs);
    VECTOR_FREE(&options->targets);
    VECTOR_FREE(&options->paths);
    arena_free(&options->arena);
}

void options_hash_settings(Hasher *hasher, const Options *options) {
#define ADD_SETTING(type, name) hasher_add_number(hasher, #name, options->name);
    KEYED_SETTINGS(ADD_SETTING)
    hasher_add_list(hasher, "wrapped", &options->wrapped_flags);
    hasher_add_list(hasher, "enabled rules", &options->enabled_rules);
    hasher_add_list(hasher, "disabled rules", &options->disabled_rules);
    hasher_add_text(hasher, "unit", options->unit_flag ? options->unit_flag : "");
    hasher_add_text(hasher, "runtime", options->runtime.name);
    hasher_add_number(hasher, "missing headers", options->dependencies.allow_missing);
}

Product options_product(const Options *options) {
    if (options->preprocess)
        return PRODUCT_PREPROCESSED;
    if (options->assembly)
        return options->emit_llvm ? PRODUCT_IR_TEXT : PRODUCT_ASSEMBLY;
    if (options->emit_llvm || options->syntax_only)
        return PRODUCT_BITCODE;
    // As in hipcc, --genco -c still links.
    bool links = !options->object || (options->genco && !options->relocatable_code);
    return links ? PRODUCT_CODE_OBJECT : PRODUCT_OBJECT;
}

const char *options_level(const Options *options) {
    const char *level = "-O3";
    for (size_t i = 0; i < options->compiler_flags.count; i++) {
        const char *flag = options->compiler_flags.items[i];
        if (text_equal(flag, "-Xclang") || text_equal(flag, "-mllvm"))
            i++;
        else if (text_starts_with(flag, "-O"))
            level = flag;
    }
    return level;
}

bool options_allow_recipe(const Options *options, unsigned recipe) {
    return options->recipe == 0 || options->recipe >= recipe;
}

bool options_has_flag(const Options *options, const char *flag) {
    return strlist_contains(&options->compiler_flags, flag);
}
