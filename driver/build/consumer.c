#include "build/consumer.h"

#include "format/container/bundle_write.h"

enum { MOST_PROBLEMS_SHOWN = 5 };

// Frees the problems, and is true when there were none.
static bool report(StrList *problems, ErrorKind kind, const Runtime *runtime, Error *err) {
    bool ok = strlist_check(problems, err) && problems->count == 0;
    if (problems->count > 0)
        error_record(err, kind, 0, "--runtime=%s: %s", runtime->name, problems->items[0]);
    for (size_t i = 1; i < problems->count && i < MOST_PROBLEMS_SHOWN; i++)
        (void)error_note(err, "%s", problems->items[i]);
    if (problems->count > MOST_PROBLEMS_SHOWN)
        (void)error_note(err, "and %zu more", problems->count - MOST_PROBLEMS_SHOWN);
    strlist_free(problems);
    return ok;
}

static bool mixes_in_assembly(const Options *options) {
    for (size_t i = 0; !options->each && options->inputs.count > 1 && i < options->inputs.count; i++)
        if (options->inputs.items[i].language == LANGUAGE_ASSEMBLY ||
            options->inputs.items[i].language == LANGUAGE_ASSEMBLY_CPP)
            return true;
    return false;
}

// What in the command needs the linker, or NULL.
static const char *reason_to_link(const Options *options) {
    if (options->relocatable_code)
        return "-fgpu-rdc";
    if (options->linker_flags.count > 0)
        return "a linker option";
    return mixes_in_assembly(options) ? "assembly among several inputs" : NULL;
}

static void check_form(StrList *problems, const Options *options, const Target *target) {
    RuntimeForm form = runtime_form(&options->runtime, target);
    unsigned asked = options->code_object_version;
    if (asked != 0 && (asked < form.oldest_version || asked > form.newest_version))
        strlist_addf(problems, "it takes %s as code object v%u%s, not v%u: leave out -mcode-object-version",
                     target->name, asked < form.oldest_version ? form.oldest_version : form.newest_version,
                     form.oldest_version == form.newest_version ? ""
                     : asked < form.oldest_version              ? " or newer"
                                                                : " or older",
                     asked);
    Product product = options_product(options);
    if (!form.linked && product == PRODUCT_CODE_OBJECT && reason_to_link(options))
        strlist_addf(problems, "it takes %s unlinked, but %s needs a link: leave that out", target->name,
                     reason_to_link(options));
    // For ROCm, -c is a step towards a later link. MGPUSim's kernels cannot call into another object.
    if (form.linked && product == PRODUCT_OBJECT && !options->relocatable_code &&
        options->runtime.kind == RUNTIME_MGPUSIM)
        strlist_addf(problems, "it takes %s linked: leave out -c", target->name);
}

bool consumer_check_options(const Options *options, bool bundled, Error *err) {
    if (options->runtime.kind == RUNTIME_NONE)
        return true;
    StrList problems = {0};
    const ImageGroup packing = {.kind = bundled ? GROUP_BUNDLE : GROUP_BARE,
                                .place = "",
                                .compression_version =
                                    bundled && options->compress ? BUNDLE_COMPRESSED_VERSION : 0};
    runtime_check_packing(&problems, &options->runtime, &packing);
    for (size_t i = 0; i < options->targets.count; i++) {
        if (target_is_spirv64(&options->targets.items[i])) {
            if (!bundled || options->targets.count == 1)
                strlist_add(&problems, "it cannot load spirv64: name a processor, or bundle it with one");
            continue;
        }
        size_t earlier = problems.count;
        runtime_check_target(&problems, &options->runtime, &options->targets.items[i]);
        if (problems.count == earlier)
            check_form(&problems, options, &options->targets.items[i]);
    }
    return report(&problems, ERROR_USAGE, &options->runtime, err);
}

bool consumer_choose_version(unsigned *version, const CompilerInfo *info, const Options *options,
                             const Target *target, Error *err) {
    if (!compiler_choose_version(version, info, target, options->code_object_version, err))
        return false;
    if (options->runtime.kind == RUNTIME_NONE || options->code_object_version != 0 ||
        target_is_spirv64(target))
        return true;
    RuntimeForm form = runtime_form(&options->runtime, target);
    if (form.best_version != 0)
        *version = form.best_version;
    else if (form.newest_version != 0 && *version > form.newest_version)
        *version = form.newest_version;
    return compiler_choose_version(version, info, target, *version, err) ||
           error_note(err, "--runtime=%s needs that version for %s", options->runtime.name, target->name);
}

Product consumer_product(const Options *options, const Target *target, Product asked) {
    if (target_is_spirv64(target))
        return asked;
    return asked == PRODUCT_CODE_OBJECT && !runtime_form(&options->runtime, target).linked ? PRODUCT_OBJECT
                                                                                           : asked;
}

bool consumer_check_output(const Job *job, Bytes output, Error *err) {
    const Options *options = job->options;
    if (options->runtime.kind == RUNTIME_NONE || options->dry_run || target_is_spirv64(&job->target) ||
        job->product != consumer_product(options, &job->target, PRODUCT_CODE_OBJECT) ||
        (job->product == PRODUCT_OBJECT && !code_object_has_magic(output))) // -c -fgpu-rdc writes bitcode
        return true;
    Image image = {.kind = IMAGE_CODE_OBJECT, .entry = "", .bytes = output};
    if (!code_object_read(&image.object, output, err))
        return false;
    image.target = image.object.target;
    const ImageGroup group = {.kind = GROUP_BARE, .place = "", .images = &image, .count = 1};
    StrList problems = {0};
    Runtime runtime = options->runtime;
    runtime.defines_symbols = options->allow_undefined;
    if (runtime_check(&problems, &runtime, &group, &image, err))
        return report(&problems, ERROR_FAILED, &options->runtime, err);
    strlist_free(&problems);
    return false;
}
