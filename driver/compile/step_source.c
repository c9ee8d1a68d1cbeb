// The steps that read source text.

#include "compile/steps.h"

#include "base/hash.h"
#include "base/message.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "compile/clang_flags.h"
#include "compile/device_libraries.h"
#include "compile/files_read.h"
#include "compile/hip/hip_header.h"
#include "compile/hip/standard_headers.h"
#include "ir/opencl_printf.h"
#include "toolchain/release.h"

// Without these, every identifier that the compiler will see is spelled out in the text.
static bool hides_identifiers(Bytes text) {
    static const char *const marks[] = {"include", "import", "##", "%:", "??", "asm"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (bytes_contain(text, marks[i]))
            return true;
    for (size_t i = 1; i + 1 < text.size; i++)
        if (text.data[i] == '\\' && is_space(text.data[i + 1]) &&
            (is_word_char(text.data[i - 1]) || text.data[i - 1] == '#'))
            return true;
    return false;
}

static bool flags_hide_identifiers(const Options *options) {
    for (size_t i = 0; i < options->paths.count; i++)
        if (path_kind_is_header(options->paths.items[i].kind))
            return true;
    for (size_t i = 0; i < options->compiler_flags.count; i++)
        if (text_equal(options->compiler_flags.items[i], "-Xclang") ||
            text_starts_with(options->compiler_flags.items[i], "-Wp,"))
            return true;
    return false;
}

static bool list_words(Buffer *words, Pipeline *pipeline, const Source *source) {
    buffer_add_bytes(words, source->content);
    for (size_t i = 0; i < pipeline->options->macros.count; i++)
        buffer_printf(words, "\n%s", pipeline->options->macros.items[i] + strlen("-D"));
    buffer_add_char(words, '\n');
    if (words->failed)
        return false;
    if (!hides_identifiers(buffer_bytes(words)) && !flags_hide_identifiers(pipeline->options))
        return true;
    buffer_truncate(words, 0);
    StrList flags = {0};
    Error ignored;
    strlist_add(&flags, "-E");
    bool ok = !options_has_flag(pipeline->options, "-dM") &&
              clang_add_source_flags(&flags, pipeline, source, &ignored) &&
              pipeline_clang_quietly(words, pipeline, &flags, source_standard_input(source));
    strlist_free(&flags);
    return ok;
}

void step_list_words(Source *source, Pipeline *pipeline) {
    Buffer words = {0};
    if (source->language == LANGUAGE_OPENCL && !pipeline->options->dry_run &&
        list_words(&words, pipeline, source)) {
        const char *copy = arena_text_n(&pipeline->arena, words.data, words.size);
        source->words = pipeline->arena.failed ? (Bytes){0} : (Bytes){(const uint8_t *)copy, words.size};
    }
    buffer_free(&words);
}

// A source that does not compile calls nothing; the step proper gives its messages.
static bool front_end_calls_printf(Pipeline *pipeline, const Source *source) {
    StrList flags = {0};
    Buffer ir = {0};
    Error ignored;
    STRLIST_ADD(&flags, "-Xclang", "-disable-llvm-passes");
    clang_add_product_flags(&flags, source->language, PRODUCT_IR_TEXT);
    bool calls = clang_add_source_flags(&flags, pipeline, source, &ignored) &&
                 pipeline_clang_quietly(&ir, pipeline, &flags, source_standard_input(source)) &&
                 opencl_printf_is_called(buffer_bytes(&ir));
    buffer_free(&ir);
    strlist_free(&flags);
    return calls;
}

// Mending does no harm where there is no call, so what the older recipes mend keeps that way and its bytes.
// Of the rest, the text can only rule a call out, and clang decides.
void step_find_printf(Source *source, Pipeline *pipeline) {
    if (source->language != LANGUAGE_OPENCL || pipeline->options->dry_run)
        return;
    bool may_call = !source->words.data || opencl_printf_is_named(source->words);
    source->mends_printf =
        opencl_printf_is_guessed(source->words) || (may_call && front_end_calls_printf(pipeline, source) &&
                                                    pipeline_follows_recipe(pipeline, RECIPE_EVERY_PRINTF));
}

// clang names a symbol in each HIP file after this ID, which must differ between files that are linked
// together. Its own ID hashes the absolute path and the output's name.
static void add_unit_id(StrList *flags, const Pipeline *pipeline, const Source *source) {
    if (pipeline->options->is_wrapped) {
        strlist_add(flags, pipeline->options->unit_flag ? pipeline->options->unit_flag : "-fuse-cuid=none");
        return;
    }
    Hasher hasher = hasher_start();
    hasher_add_text(&hasher, "name", source->name);
    hasher_add(&hasher, "content", source->content);
    hasher_add_list(&hasher, "macros", &pipeline->options->macros);
    strlist_addf(flags, "-cuid=%.16s", hasher_finish(&hasher).hex);
}

// Quoted source lines may say anything, so they do not count.
static bool log_has_any(const Pipeline *pipeline, const char *const *signs) {
    Bytes log = buffer_bytes(&pipeline->result->log);
    for (LogLine line; log_next_line(&line, &log);)
        for (const char *const *sign = signs; *sign && line.severity != SEVERITY_NONE; sign++)
            if (bytes_contain(line.text, *sign))
                return true;
    return false;
}

#define LOG_HAS(pipeline, ...) log_has_any(pipeline, (const char *const[]){__VA_ARGS__, NULL})

static void explain_missing_headers(const Pipeline *pipeline, Error *err) {
    const char *title = pipeline->info->title;
    bool lacks_file = LOG_HAS(pipeline, "file not found");
    if (pipeline->hip_headers == HIP_HEADERS_BUILT_IN) {
        if (!lacks_file && !LOG_HAS(pipeline, "undeclared identifier 'hip", "unknown type name 'hip",
                                    "undeclared identifier 'std'", "in namespace 'std'",
                                    "std::numeric_limits", "ConfigureCall", "PushCallConfiguration"))
            return;
        (void)error_note(err,
                         "%s has only hiprtc's built-in HIP header: no host API, no other HIP headers, and "
                         "few standard ones",
                         title);
        (void)error_note(
            err, "put host code under '#ifndef __HIPCC_RTC__', or name HIP's headers with --hip-path=PREFIX");
        (void)release_suggest(release_at(0), "has them all", err);
    } else if (pipeline->places.hip_folder != pipeline->info->hip_folder &&
               LOG_HAS(pipeline, "undeclared identifier '__builtin_")) {
        (void)error_note(err,
                         "the HIP headers in '%s' may be too new for %s; leave out the flag that names them, "
                         "or give --toolchain",
                         pipeline->places.hip_folder, title);
    } else if (lacks_file && pipeline->places.sysroot == pipeline->info->toolchain.prefix) {
        (void)error_note(
            err, "%s reads none of this machine's headers; name a library's folder with -I or -isystem",
            title);
    } else if (lacks_file && !pipeline->info->toolchain.loader &&
               LOG_HAS(pipeline, "'hip/", "'rocprim/", "'hipcub/", "'thrust/")) {
        (void)release_suggest(release_at(0), "has recent HIP headers, rocPRIM, hipCUB and rocThrust", err);
    }
}

static void note_standard_headers(Pipeline *pipeline) {
    const char *folder = standard_headers_folder(&pipeline->arena, pipeline->info);
    for (size_t i = 0; i < pipeline->result->dependencies.count; i++)
        if (path_is_inside(pipeline->result->dependencies.items[i], folder))
            (void)pipeline_follows_recipe(pipeline, RECIPE_REAL_HIP);
}

// Completes `flags`, which say what to make, and runs them.
static bool run_source(Buffer *output, Pipeline *pipeline, const Source *source, StrList *flags,
                       Product product, bool is_for_pieces, Error *err) {
    clang_add_product_flags(flags, source->language, product);
    const SourceCommand command = {source,  &(StrList){0}, flags, files_read_ask(flags, pipeline),
                                   product, is_for_pieces};
    if (pipeline->options->dependencies.allow_missing)
        STRLIST_ADD(flags, "-Xclang", "-MG");
    if (!clang_add_source_flags(flags, pipeline, source, err))
        return false;
    bool is_hip = source->language == LANGUAGE_HIP;
    if (is_hip)
        add_unit_id(flags, pipeline, source);
    bool ok = is_hip ? hip_header_run(output, pipeline, command, err)
                     : preamble_run(output, pipeline, &command, err);
    if (!ok && is_hip)
        explain_missing_headers(pipeline, err);
    // clang names UTF-16 only in a header that has a byte order mark.
    if (!ok && bytes_contain(buffer_bytes(&pipeline->result->log), "<U+0000>"))
        return error_note(err, "a file with NUL characters may be UTF-16 text; save it as UTF-8");
    if (ok && is_hip && pipeline->hip_headers == HIP_HEADERS_BUILT_IN)
        note_standard_headers(pipeline);
    return ok;
}

bool step_compile(Buffer *output, Pipeline *pipeline, const Source *source, Product product, Error *err) {
    StrList flags = {0};
    bool ok = product == PRODUCT_PREPROCESSED ||
              device_libraries_add(&flags, pipeline, source->language,
                                   source->words.data ? &source->words : NULL, err);
    if (pipeline->options->relocatable_code && source->language == LANGUAGE_HIP)
        strlist_add(&flags, "-fgpu-rdc");
    if (pipeline->job->product == PRODUCT_CODE_OBJECT && pipeline->job->input_count == 1)
        clang_add_closed_flags(&flags, pipeline, source->language, true);
    ok = ok && run_source(output, pipeline, source, &flags, product, false, err);
    strlist_free(&flags);
    return ok;
}

bool step_close(ClosedModule *closed, Pipeline *pipeline, const Source *source, Error *err) {
    StrList flags = {0};
    closed->language = source->language;
    STRLIST_ADD(&flags, "-Xclang", "-disable-llvm-passes");
    bool ok = device_libraries_add(&flags, pipeline, source->language,
                                   source->words.data ? &source->words : NULL, err) &&
              run_source(&closed->ir, pipeline, source, &flags, PRODUCT_IR_TEXT, true, err);
    strlist_free(&flags);
    return ok;
}

bool step_front_end(Buffer *output, Pipeline *pipeline, const Source *source, Product product, Error *err) {
    StrList flags = {0};
    STRLIST_ADD(&flags, "-Xclang", "-disable-llvm-passes");
    if (source->language == LANGUAGE_HIP)
        strlist_add(&flags, "-fgpu-rdc");
    bool ok = run_source(output, pipeline, source, &flags, product, false, err);
    strlist_free(&flags);
    return ok;
}
