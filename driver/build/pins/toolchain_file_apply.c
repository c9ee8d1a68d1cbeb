// Merging a project's flags with a command's, so that the command's win.

#include "build/pins/toolchain_file.h"

#include "base/text.h"
#include "options/stored_flags.h"

// Of "-DNAME=1" and "-UNAME".
static bool is_same_macro(const char *a, const char *b) {
    size_t length = strcspn(a + 2, "=(");
    return length == strcspn(b + 2, "=(") && strncmp(a + 2, b + 2, length) == 0;
}

static bool put_before(StrList *list, const StrList *first, Error *err) {
    StrList merged = {0};
    strlist_add_list(&merged, first);
    strlist_add_list(&merged, list);
    strlist_free(list);
    *list = merged;
    return strlist_check(list, err);
}

// A second definition would draw a warning, so the project's is left out.
static bool merge_macros(StrList *macros, const StrList *defaults, Error *err) {
    StrList kept = {0};
    for (size_t i = 0; i < defaults->count; i++) {
        bool overridden = false;
        for (size_t j = 0; j < macros->count; j++)
            overridden |= is_same_macro(defaults->items[i], macros->items[j]);
        if (!overridden)
            strlist_add(&kept, defaults->items[i]);
    }
    bool ok = strlist_check(&kept, err) && put_before(macros, &kept, err);
    strlist_free(&kept);
    return ok;
}

// Of folders the first wins, so the project's go last. Its forced headers are read first, and of
// installations the last wins.
static bool merge_paths(Options *options, const Options *defaults, Error *err) {
    size_t headers = 0;
    for (size_t i = 0; i < defaults->paths.count; i++) {
        PathFlag path = defaults->paths.items[i];
        if (!VECTOR_PUSH(&options->paths, path))
            return error_no_memory(err);
        if (!path_kind_is_header(path.kind) && !path_kind_is_installation(path.kind))
            continue;
        PathFlag *place = &options->paths.items[headers++];
        memmove(place + 1, place, (options->paths.count - headers) * sizeof *place);
        *place = path;
    }
    return true;
}

static void merge_settings(Options *options, const Options *defaults) {
    // --runtime on the command line chooses a version too.
    if (options->code_object_version == 0 && options->runtime.kind == RUNTIME_NONE)
        options->code_object_version = defaults->code_object_version;
    if (options->runtime.kind == RUNTIME_NONE)
        options->runtime = defaults->runtime;
    if (!options->opencl_standard)
        options->opencl_standard = defaults->opencl_standard;
    if (!options->hip_standard)
        options->hip_standard = defaults->hip_standard;
    if (options->recipe == 0)
        options->recipe = defaults->recipe;
    options->opencl_header |= defaults->opencl_header;
    options->relocatable_code |= defaults->relocatable_code && !options->no_relocatable_code;
    options->split_kernels |= defaults->split_kernels && !options->no_split_kernels;
    options->no_device_libraries |= defaults->no_device_libraries;
    options->no_hip_headers |= defaults->no_hip_headers;
    options->allow_undefined |= defaults->allow_undefined;
    if (!options->lint && !options->no_lint) {
        options->lint = defaults->lint;
        options->no_lint = defaults->no_lint;
    }
    options->no_record |= defaults->no_record;
}

// Standard input looks for quoted includes in the folder where clang runs, which must stay the current one.
static bool reads_standard_input(const Options *options) {
    for (size_t i = 0; i < options->inputs.count; i++)
        if (text_equal(options->inputs.items[i].path, "-"))
            return true;
    return false;
}

bool stored_flags_put_under(Options *options, const Options *defaults, Error *err) {
    merge_settings(options, defaults);
    return merge_macros(&options->macros, &defaults->macros, err) && merge_paths(options, defaults, err) &&
           put_before(&options->compiler_flags, &defaults->compiler_flags, err) &&
           put_before(&options->debug_flags, &defaults->debug_flags, err) &&
           put_before(&options->linker_flags, &defaults->linker_flags, err) &&
           put_before(&options->enabled_rules, &defaults->enabled_rules, err) &&
           put_before(&options->disabled_rules, &defaults->disabled_rules, err) &&
           put_before(&options->spec_constants, &defaults->spec_constants, err);
}

bool toolchain_file_apply(Options *options, const ToolchainFile *project, Error *err) {
    if (!project->path || options->root)
        return true;
    options->root = reads_standard_input(options) ? "." : project->folder;
    return stored_flags_put_under(options, &project->flags, err);
}
