// Linking objects, and checking what comes out.

#include "compile/steps.h"

#include "base/path.h"
#include "base/text.h"
#include "compile/spirv_retarget.h"
#include "format/code_object.h"
#include "format/demangle.h"

// v2 and v3 cannot say "any".
static bool feature_fits(const Run *run, FeatureSetting wanted, FeatureSetting found, unsigned version) {
    return wanted == found || (version < 4 && wanted == FEATURE_ANY) ||
           (run->options->for_device && found == FEATURE_ANY);
}

static bool version_is_fixed(const Run *run) {
    for (size_t i = 0; i < run->job->input_count; i++)
        if (language_is_source(run->job->inputs[i].language))
            return true;
    return run->options->code_object_version != 0;
}

bool step_check_object(Run *run, const char *name, Bytes content, bool linked, Error *err) {
    if (run->options->dry_run)
        return true;
    CodeObject object;
    if (!code_object_read(&object, content, err))
        return error_context(err, "%s", name);
    const Target *wanted = &run->job->target;
    if (object.linked && !linked)
        return error_set(err, "%s is already linked, and cannot be linked again", name) ||
               error_note(err, "give its source, or an object made with -c (for hipcc, -c -fgpu-rdc)");
    if (!text_equal(object.target.name, wanted->name) ||
        !feature_fits(run, wanted->xnack, object.target.xnack, object.version) ||
        !feature_fits(run, wanted->sramecc, object.target.sramecc, object.version))
        return error_set(err, "%s is for %s, not for %s", name, target_id(&object.target).text,
                         target_id(wanted).text) ||
               error_note(
                   err, "use one -mcpu for every step, and choose features there, as in -mcpu=gfx906:xnack-");
    if (object.version > run->info->newest_version)
        return error_set(err, "%s is code object v%u, which %s cannot link", name, object.version,
                         run->info->title) ||
               error_note(err, "give every step one toolchain, with --toolchain or 'hsacc toolchain pin'");
    if (object.version != run->job->version && version_is_fixed(run))
        return error_set(err, "%s is code object v%u, not v%u", name, object.version, run->job->version) ||
               error_note(err, "use one -mcode-object-version for every step");
    return true;
}

static bool list_symbols(StrList *defined, StrList *undefined, Bytes content, Error *err) {
    CodeObject object;
    return code_object_read(&object, content, err) &&
           code_object_list_symbols(defined, undefined, &object, err);
}

static const char *likely_cure(const Run *run, const char *symbol) {
    bool library_name = text_starts_with(symbol, "__oc");
    if (run->options->no_device_libraries)
        return "-nogpulib leaves out the device libraries, which define the built-in functions; try without "
               "it";
    if (library_name)
        return "this toolchain's device libraries lack it; compile every input with the same toolchain";
    if (text_ends_with(symbol, SPIRV_ONLY_SUFFIX) || job_has_language(run->job, LANGUAGE_SPIRV))
        return "add the file that defines it; a function with a struct or a private pointer in its signature "
               "links only between SPIR-V modules, which -mcpu=spirv64 makes";
    if (job_has_language(run->job, LANGUAGE_OBJECT))
        return "add the file that defines it; compile HIP objects with -fgpu-rdc, or their device functions "
               "are dropped";
    if (job_has_language(run->job, LANGUAGE_HIP))
        return "it is declared but not defined: add the file that defines it to the command";
    return "it is declared but not defined: add the file that defines it to the command, and write 'static "
           "inline' "
           "for a function that is only 'inline'";
}

static bool check_undefined(Run *run, StrList *undefined, const StrList *defined, Error *err) {
    strlist_sort(undefined);
    Buffer names = {0};
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < undefined->count; i++) {
        const char *symbol = undefined->items[i];
        bool from_linker =
            text_starts_with(symbol, "__init_array_") || text_starts_with(symbol, "__fini_array_");
        if (from_linker || strlist_contains(defined, symbol))
            continue;
        first = first ? first : symbol;
        buffer_printf(&names, "%s'%s'", count++ > 0 ? ", " : "", demangle(&run->arena, symbol));
    }
    if (first) {
        (void)error_set(err, "undefined symbol%s %s", count > 1 ? "s" : "", buffer_text(&names));
        (void)error_note(err, "%s", likely_cure(run, first));
        (void)error_note(err, "--allow-undefined leaves it to the program that loads the file");
    }
    buffer_free(&names);
    return !first;
}

// True when the parts together need nothing from elsewhere, or when that cannot be told.
static bool check_symbols(Run *run, const Part *parts, size_t count, Error *err) {
    StrList defined = {0};
    StrList undefined = {0};
    Error unreadable;
    bool listed = !run->options->allow_undefined && !run->options->dry_run;
    for (size_t i = 0; listed && i < count; i++)
        listed = list_symbols(&defined, &undefined, parts[i].content, &unreadable);
    bool ok = !listed || check_undefined(run, &undefined, &defined, err);
    strlist_free(&undefined);
    strlist_free(&defined);
    return ok;
}

bool step_link(Buffer *output, Run *run, const Part *parts, size_t count, Error *err) {
    StrList flags = {0};
    STRLIST_ADD(&flags, "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-Wno-unused-command-line-argument");
    if (run->options->allow_undefined)
        strlist_add(&flags, "-Wl,--unresolved-symbols=ignore-all");
    strlist_add_list(&flags, &run->options->linker_flags);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const char *name =
            arena_printf(&run->arena, "%s.o", path_without_suffix(&run->arena, path_name(parts[i].name)));
        const char *path = run_scratch_file(run, name, parts[i].content, err);
        ok = path != NULL;
        if (ok)
            strlist_add(&flags, path);
    }
    size_t earlier = run->result->log.size;
    ok = ok && run_clang(output, run, &flags, (Bytes){0}, err);
    strlist_free(&flags);
    if (ok)
        return check_symbols(run, &(Part){"", buffer_bytes(output)}, 1, err) &&
               step_check_object(run, "the output", buffer_bytes(output), true, err);
    // lld stops at an undefined symbol in some cases only; say the same in all of them.
    if (err->kind == ERROR_FAILED && !check_symbols(run, parts, count, err))
        buffer_truncate(&run->result->log, earlier);
    return false;
}
