// The steps that read source text.

#include "compile/steps.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/clang_flags.h"
#include "compile/depfile.h"
#include "compile/device_libraries.h"
#include "compile/hip_header.h"
#include "compile/release.h"
#include "compile/standard_headers.h"

static Bytes standard_input(const Source *source) {
    return text_equal(source->name, "-") ? source->content : (Bytes){0};
}

static bool add_source_flags(StrList *flags, Run *run, const Source *source, Error *err) {
    // The user's -isystem folders come before the toolchain's.
    clang_add_preprocessor_flags(flags, run, source->language);
    STRLIST_ADD(flags, "-x", language_name(source->language), source->name);
    return clang_add_language_flags(flags, run, source->language, err);
}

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
        if (options->paths.items[i].kind == PATH_HEADER)
            return true;
    for (size_t i = 0; i < options->compiler_flags.count; i++)
        if (text_equal(options->compiler_flags.items[i], "-Xclang") ||
            text_starts_with(options->compiler_flags.items[i], "-Wp,"))
            return true;
    return false;
}

static bool list_words(Buffer *words, Run *run, const Source *source) {
    buffer_add_bytes(words, source->content);
    for (size_t i = 0; i < run->options->macros.count; i++)
        buffer_printf(words, "\n%s", run->options->macros.items[i] + strlen("-D"));
    buffer_add_char(words, '\n');
    if (words->failed)
        return false;
    if (!hides_identifiers(buffer_bytes(words)) && !flags_hide_identifiers(run->options))
        return true;
    buffer_truncate(words, 0);
    StrList flags = {0};
    Error ignored;
    strlist_add(&flags, "-E");
    bool ok = !options_has_flag(run->options, "-dM") && add_source_flags(&flags, run, source, &ignored) &&
              run_clang_quietly(words, run, &flags, standard_input(source));
    strlist_free(&flags);
    return ok;
}

void step_list_words(Source *source, Run *run) {
    Buffer words = {0};
    if (source->language == LANGUAGE_OPENCL && !run->options->dry_run && list_words(&words, run, source)) {
        const char *copy = arena_text_n(&run->arena, words.data, words.size);
        source->words = run->arena.failed ? (Bytes){0} : (Bytes){(const uint8_t *)copy, words.size};
    }
    buffer_free(&words);
}

// clang names a symbol in each HIP file after this ID, which must differ between files that are linked
// together. Its own ID hashes the absolute path and the output's name.
static void add_unit_id(StrList *flags, const Run *run, const Source *source) {
    Hasher hasher = hasher_start();
    hasher_add_text(&hasher, "name", source->name);
    hasher_add(&hasher, "content", source->content);
    hasher_add_list(&hasher, "macros", &run->options->macros);
    strlist_addf(flags, "-cuid=%.16s", hasher_finish(&hasher).hex);
}

static const char *add_dependency_flags(StrList *flags, Run *run) {
    const char *path = run_scratch_path(run, "source.d");
    if (!run->options->dry_run)
        STRLIST_ADD(flags, "-Xclang", "-dependency-file", "-Xclang", path, "-Xclang", "-MT", "-Xclang",
                    "source", "-Xclang", "-sys-header-deps");
    if (run->options->dependencies.allow_missing)
        STRLIST_ADD(flags, "-Xclang", "-MG");
    return path;
}

// clang's depfile has a slash for each backslash in a name.
static void restore_backslashes(StrList *dependencies, const char *real) {
    while (text_starts_with(real, "./"))
        real += strlen("./");
    for (size_t i = 0; i < dependencies->count; i++) {
        char *name = dependencies->items[i];
        size_t same = 0;
        while (real[same] && name[same] == (real[same] == '\\' ? '/' : real[same]))
            same++;
        if (!real[same] && !name[same])
            memcpy(name, real, same);
    }
}

static bool read_dependencies(Run *run, const char *path, Error *err) {
    Buffer text = {0};
    bool ok = run->options->dry_run || file_read(&text, path, err);
    depfile_parse(&run->result->dependencies, buffer_text(&text));
    const Facts *facts = &run->result->facts;
    for (size_t i = 0; i < facts->list.count; i++)
        if (facts->list.items[i].kind == LOOKUP_READ && strchr(facts->list.items[i].name, '\\'))
            restore_backslashes(&run->result->dependencies, facts->list.items[i].name);
    buffer_free(&text);
    return ok;
}

static bool log_has_any(const Run *run, const char *const *signs) {
    while (*signs && !bytes_contain(buffer_bytes(&run->result->log), *signs))
        signs++;
    return *signs != NULL;
}

#define LOG_HAS(run, ...) log_has_any(run, (const char *const[]){__VA_ARGS__, NULL})

static void explain_missing_headers(const Run *run, Error *err) {
    const char *title = run->info->title;
    bool lacks_file = LOG_HAS(run, "file not found");
    if (run->hip_headers == HIP_HEADERS_BUILT_IN) {
        if (!lacks_file && !LOG_HAS(run, "undeclared identifier 'hip", "unknown type name 'hip",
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
    } else if (run->places.hip_folder != run->info->hip_folder &&
               LOG_HAS(run, "undeclared identifier '__builtin_")) {
        (void)error_note(err,
                         "the HIP headers in '%s' may be too new for %s; leave out the flag that names them, "
                         "or give --toolchain",
                         run->places.hip_folder, title);
    } else if (lacks_file && run->places.sysroot == run->info->toolchain.prefix) {
        (void)error_note(
            err, "%s reads none of this machine's headers; name a library's folder with -I or -isystem",
            title);
    } else if (lacks_file && !run->info->toolchain.loader &&
               LOG_HAS(run, "error: 'hip/", "error: 'rocprim/", "error: 'hipcub/", "error: 'thrust/")) {
        (void)release_suggest(release_at(0), "has recent HIP headers, rocPRIM, hipCUB and rocThrust", err);
    }
}

static void note_standard_headers(Run *run) {
    const char *folder = standard_headers_folder(&run->arena, run->info);
    for (size_t i = 0; i < run->result->dependencies.count; i++)
        if (path_is_inside(run->result->dependencies.items[i], folder))
            (void)run_follows_recipe(run, RECIPE_REAL_HIP);
}

static bool run_hip(Buffer *output, Run *run, const Source *source, const StrList *common, bool precompile,
                    Error *err) {
    StrList flags = {0};
    const char *header = hip_header_add(&flags, run, source, precompile);
    strlist_add_list(&flags, common);
    add_unit_id(&flags, run, source);
    Buffer *log = &run->result->log;
    size_t earlier = log->size;
    bool ok = run_clang(output, run, &flags, standard_input(source), err);
    strlist_free(&flags);
    Bytes messages = {buffer_bytes(log).data + earlier, log->size - earlier};
    bool blamed = !ok && header && !run->session.crashed && hip_header_is_blamed(header, messages);
    if (blamed || (ok && header && hip_header_shows_in(buffer_bytes(output)))) {
        buffer_truncate(log, earlier);
        buffer_truncate(output, 0);
        return run_hip(output, run, source, common, false, err);
    }
    if (!ok)
        explain_missing_headers(run, err);
    return ok;
}

// IR, unoptimised code and debug information would show that a precompiled header was read, as its
// declarations come in another order.
static bool may_precompile(const Run *run, Product product) {
    return run_takes_shortcuts(run) && product >= PRODUCT_ASSEMBLY &&
           !options_has_flag(run->options, "-O0") && run->options->debug_flags.count == 0;
}

// Completes `flags`, which say what to make, and runs them.
static bool run_source(Buffer *output, Run *run, const Source *source, StrList *flags, Product product,
                       Error *err) {
    clang_add_product_flags(flags, source->language, product);
    const char *depfile = add_dependency_flags(flags, run);
    bool precompile = may_precompile(run, product);
    bool ok = add_source_flags(flags, run, source, err) &&
              (source->language == LANGUAGE_HIP ? run_hip(output, run, source, flags, precompile, err)
                                                : run_clang(output, run, flags, standard_input(source), err));
    // clang names UTF-16 only in a header that has a byte order mark.
    if (!ok && bytes_contain(buffer_bytes(&run->result->log), "<U+0000>"))
        return error_note(err, "a file with NUL characters may be UTF-16 text; save it as UTF-8");
    ok = ok && read_dependencies(run, depfile, err);
    if (ok && source->language == LANGUAGE_HIP && run->hip_headers == HIP_HEADERS_BUILT_IN)
        note_standard_headers(run);
    return ok;
}

bool step_compile(Buffer *output, Run *run, const Source *source, Product product, Error *err) {
    StrList flags = {0};
    bool ok =
        product == PRODUCT_PREPROCESSED ||
        device_libraries_add(&flags, run, source->language, source->words.data ? &source->words : NULL, err);
    if (run->options->relocatable_code && source->language == LANGUAGE_HIP)
        strlist_add(&flags, "-fgpu-rdc");
    if (run->job->product == PRODUCT_CODE_OBJECT && run->job->input_count == 1)
        clang_add_closed_flags(&flags, run, source->language, true);
    ok = ok && run_source(output, run, source, &flags, product, err);
    strlist_free(&flags);
    return ok;
}

bool step_front_end(Buffer *output, Run *run, const Source *source, Product product, Error *err) {
    StrList flags = {0};
    STRLIST_ADD(&flags, "-Xclang", "-disable-llvm-passes");
    if (source->language == LANGUAGE_HIP)
        strlist_add(&flags, "-fgpu-rdc");
    bool ok = run_source(output, run, source, &flags, product, err);
    strlist_free(&flags);
    return ok;
}

bool step_assemble(Buffer *output, Run *run, const Source *source, Error *err) {
    // clang would preprocess into a temporary file, whose name would reach the debug information.
    Buffer text = {0};
    Source plain = *source;
    bool ok = true;
    if (source->language == LANGUAGE_ASSEMBLY_CPP) {
        ok = step_compile(&text, run, source, PRODUCT_PREPROCESSED, err);
        plain = (Source){source->spelled, "-", LANGUAGE_ASSEMBLY, buffer_bytes(&text), {0}};
    }
    StrList flags = {0};
    STRLIST_ADD(&flags, "-c", "-I", ".");
    ok = ok && add_source_flags(&flags, run, &plain, err) &&
         run_clang(output, run, &flags, standard_input(&plain), err);
    strlist_free(&flags);
    buffer_free(&text);
    return ok;
}
