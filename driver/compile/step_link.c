// Linking objects, and checking what comes out.

#include "compile/steps.h"

#include "base/os/path.h"
#include "base/text.h"
#include "format/object/code_object.h"
#include "format/object/demangle.h"
#include "ir/spirv_retarget.h"

// v2 and v3 cannot say "any".
static bool feature_fits(const Pipeline *pipeline, FeatureSetting wanted, FeatureSetting found,
                         unsigned version) {
    return wanted == found || (version < 4 && wanted == FEATURE_ANY) ||
           (pipeline->options->for_device && found == FEATURE_ANY);
}

// Before recipe 3 a record has the toolchain's usual version, even where the inputs state another.
static bool version_is_fixed(const Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->job->input_count; i++)
        if (language_is_source(pipeline->job->inputs[i].language))
            return true;
    return pipeline->options->code_object_version != 0 &&
           options_allow_recipe(pipeline->options, RECIPE_EVERY_INPUT);
}

bool step_check_object(Pipeline *pipeline, const char *name, Bytes content, bool linked, Error *err) {
    if (pipeline->options->dry_run)
        return true;
    CodeObject object;
    if (!code_object_read(&object, content, err))
        return error_context(err, "%s", name);
    const Target *wanted = &pipeline->job->target;
    if (object.linked && !linked)
        return error_set(err, "%s is already linked, and cannot be linked again", name) ||
               error_note(err, "give its source, or an object made with -c (for hipcc, -c -fgpu-rdc)");
    if (!text_equal(object.target.name, wanted->name) ||
        !feature_fits(pipeline, wanted->xnack, object.target.xnack, object.version) ||
        !feature_fits(pipeline, wanted->sramecc, object.target.sramecc, object.version))
        return error_set(err, "%s is for %s, not for %s", name, target_id(&object.target).text,
                         target_id(wanted).text) ||
               error_note(
                   err, "use one -mcpu for every step, and choose features there, as in -mcpu=gfx906:xnack-");
    if (object.version > pipeline->info->newest_version)
        return error_set(err, "%s is code object v%u, which %s cannot link", name, object.version,
                         pipeline->info->title) ||
               error_note(err, "give every step one toolchain, with --toolchain or 'hsacc toolchain pin'");
    if (object.version != pipeline->job->version && version_is_fixed(pipeline))
        return error_set(err, "%s is code object v%u, not v%u", name, object.version,
                         pipeline->job->version) ||
               error_note(err, "give -mcode-object-version=%u, or use one version for every step",
                          object.version);
    if (linked && pipeline->options->code_object_version == 0 &&
        options_allow_recipe(pipeline->options, RECIPE_EVERY_INPUT))
        pipeline->result->stated_version = object.version;
    return true;
}

static bool list_symbols(StrList *defined, StrList *undefined, Bytes content, Error *err) {
    CodeObject object;
    return code_object_read(&object, content, err) &&
           code_object_list_symbols(defined, undefined, &object, err);
}

static const char *likely_cure(const Pipeline *pipeline, const char *symbol) {
    bool library_name = text_starts_with(symbol, "__oc");
    if (text_starts_with(symbol, "llvm."))
        return "this toolchain's LLVM has no such intrinsic; check its spelling, or pick another with "
               "--toolchain";
    if (pipeline->options->no_device_libraries)
        return "-nogpulib leaves out the device libraries, which define the built-in functions; try without "
               "it";
    if (library_name)
        return "this toolchain's device libraries lack it; compile every input with the same toolchain";
    if (text_ends_with(symbol, SPIRV_ONLY_SUFFIX) || job_has_language(pipeline->job, LANGUAGE_SPIRV))
        return "add the file that defines it; a function with a struct or a private pointer in its signature "
               "links only between SPIR-V modules, which -mcpu=spirv64 makes";
    if (job_has_language(pipeline->job, LANGUAGE_OBJECT))
        return "add the file that defines it; compile HIP objects with -fgpu-rdc, or their device functions "
               "are dropped";
    if (job_has_language(pipeline->job, LANGUAGE_HIP))
        return "it is declared but not defined: add the file that defines it to the command";
    return "it is declared but not defined: add the file that defines it to the command, and write 'static "
           "inline' "
           "for a function that is only 'inline'";
}

static bool check_undefined(Pipeline *pipeline, StrList *undefined, const StrList *defined, Error *err) {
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
        buffer_printf(&names, "%s'%s'", count++ > 0 ? ", " : "", demangle(&pipeline->arena, symbol));
    }
    if (first) {
        (void)error_set(err, "undefined symbol%s %s", count > 1 ? "s" : "", buffer_text(&names));
        (void)error_note(err, "%s", likely_cure(pipeline, first));
        if (!text_starts_with(first, "llvm."))
            (void)error_note(err, "--allow-undefined leaves it to the program that loads the file");
    }
    buffer_free(&names);
    return !first;
}

// True when the parts together need nothing from elsewhere, or when that cannot be told.
static bool check_symbols(Pipeline *pipeline, const LinkInput *parts, size_t count, Error *err) {
    StrList defined = {0};
    StrList undefined = {0};
    Error unreadable;
    bool listed = !pipeline->options->allow_undefined && !pipeline->options->dry_run;
    for (size_t i = 0; listed && i < count; i++)
        listed = list_symbols(&defined, &undefined, parts[i].content, &unreadable);
    bool ok = !listed || check_undefined(pipeline, &undefined, &defined, err);
    strlist_free(&undefined);
    strlist_free(&defined);
    return ok;
}

static bool check_versions_agree(const Pipeline *pipeline, const LinkInput *parts, size_t count, Error *err) {
    CodeObject first, other;
    Error unreadable; // the linker reports it
    for (size_t i = 1; i < count && code_object_read(&first, parts[0].content, &unreadable); i++)
        if (code_object_read(&other, parts[i].content, &unreadable) && other.version != first.version)
            return error_set(err, "'%s' is code object v%u, but '%s' is v%u", parts[0].name, first.version,
                             parts[i].name, other.version) ||
                   error_note(err, "give -mcode-object-version=%u, or use one version for every step",
                              first.version != pipeline->job->version ? first.version : other.version);
    return true;
}

bool step_link(Buffer *output, Pipeline *pipeline, const LinkInput *parts, size_t count, Error *err) {
    (void)pipeline_enter(pipeline, STAGE_LINK);
    StrList flags = {0};
    STRLIST_ADD(&flags, "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-Wno-unused-command-line-argument");
    if (pipeline->options->allow_undefined)
        strlist_add(&flags, "-Wl,--unresolved-symbols=ignore-all");
    strlist_add_list(&flags, &pipeline->options->linker_flags);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const char *name = arena_printf(&pipeline->arena, "%s.o",
                                        path_without_suffix(&pipeline->arena, path_name(parts[i].name)));
        const char *path = pipeline_scratch_file(pipeline, name, parts[i].content, err);
        ok = path != NULL;
        if (ok)
            strlist_add(&flags, path);
    }
    size_t earlier = pipeline->result->log.size;
    ok = ok && pipeline_clang(output, pipeline, &flags, (Bytes){0}, err);
    strlist_free(&flags);
    if (ok)
        return check_symbols(pipeline, &(LinkInput){"", buffer_bytes(output)}, 1, err) &&
               step_check_object(pipeline, "the output", buffer_bytes(output), true, err);
    // lld stops at an undefined symbol in some cases only; say the same in all of them.
    if (err->kind == ERROR_FAILED &&
        !(check_versions_agree(pipeline, parts, count, err) && check_symbols(pipeline, parts, count, err)))
        buffer_truncate(&pipeline->result->log, earlier);
    return false;
}
