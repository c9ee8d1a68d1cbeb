#include "compile/preamble/preamble.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "compile/clang_flags.h"
#include "store/cache_space.h"
#include "store/sealed.h"

// Changes with the form or the meaning of anything that is stored for a preamble.
enum { STORED_VERSION = 2 };

static unsigned header_kinds(const Preamble *preamble) {
    return preamble->has_given_headers ? PATHS_HEADERS : 1U << PATH_MACROS;
}

static const char *stub_name(const Preamble *preamble) {
    const char *source = preamble->source->name;
    return arena_printf(&preamble->pipeline->arena, "%.*s" LOOKUP_STUB, (int)(path_name(source) - source),
                        source);
}

static bool add_flags(StrList *flags, const Preamble *preamble, const StrList *macros) {
    Pipeline *pipeline = preamble->pipeline;
    Language language = preamble->source->language;
    Error ignored;
    strlist_add_list(flags, preamble->forced);
    clang_add_macro_flags(flags, pipeline, macros);
    clang_add_path_flags(flags, pipeline, language, PATHS_FOLDERS | header_kinds(preamble));
    STRLIST_ADD(flags, "-Xclang",
                arena_printf(&pipeline->arena, "-fmodules-embed-file=%s", stub_name(preamble)),
                "-fuse-cuid=none", "-x", language_name(language), stub_name(preamble));
    return clang_add_language_flags(flags, pipeline, language, &ignored);
}

bool preamble_call_clang(PreambleCall *call, const Preamble *preamble, const StrList *macros,
                         const StrList *flags) {
    StrList arguments = {0};
    Buffer text = {0};
    preamble_text_write(&text, preamble->directives, preamble->directive_count);
    if (call->header)
        preamble_add_use_flags(&arguments, call->header, text.size);
    if (call->tail)
        buffer_add_text(&text, call->tail);
    strlist_add_list(&arguments, flags);
    bool ok = add_flags(&arguments, preamble, macros) && !text.failed;
    // Last, so that they win: the messages are read for the names in them.
    if (call->lists_errors)
        STRLIST_ADD(&arguments, "-w", "-ferror-limit=0", "-fcaret-diagnostics", "-fno-color-diagnostics");
    call->start = facts_clock();
    ok = ok && pipeline_clang_apart(&call->output, &call->log, &call->facts, preamble->pipeline, &arguments,
                                    buffer_bytes(&text));
    buffer_free(&text);
    strlist_free(&arguments);
    return ok;
}

void preamble_call_free(PreambleCall *call) {
    facts_free(&call->facts);
    buffer_free(&call->log);
    buffer_free(&call->output);
}

void preamble_add_use_flags(StrList *flags, const char *header, size_t size) {
    STRLIST_ADD(flags, "-Xclang", "-include-pch", "-Xclang", header, "-Xclang");
    strlist_addf(flags, "-preamble-bytes=%zu,1", size);
}

Hasher preamble_start_key(const Preamble *preamble, const char *purpose) {
    Language language = preamble->source->language;
    StrList flags = {0};
    Error ignored; // the compile reports it
    strlist_add_list(&flags, preamble->forced);
    clang_add_macro_flags(&flags, preamble->pipeline, &(StrList){0});
    clang_add_path_flags(&flags, preamble->pipeline, language, header_kinds(preamble));
    (void)clang_add_language_flags(&flags, preamble->pipeline, language, &ignored);

    Hasher hasher = hasher_start();
    hasher_add_number(&hasher, purpose, STORED_VERSION);
    hasher_add_list(&hasher, "flags", &flags);
    for (size_t i = 0; i < preamble->directive_count; i++)
        hasher_add(&hasher, "directive", preamble->directives[i].text);
    preamble->pipeline->arena.failed |= flags.failed;
    strlist_free(&flags);
    return hasher;
}

void preamble_hash_search(Hasher *hasher, const Preamble *preamble) {
    Pipeline *pipeline = preamble->pipeline;
    StrList flags = {0};
    clang_add_path_flags(&flags, pipeline, preamble->source->language,
                         PATHS_FOLDERS | header_kinds(preamble));
    for (size_t i = 0; i < preamble->directive_count; i++)
        if (preamble->directives[i].is_quoted)
            strlist_add(&flags, stub_name(preamble));
    hasher_add_list(hasher, "search", &flags);
    hasher_add_text(hasher, "root", flags.count > 0 ? pipeline->job->names->root : "");
    pipeline->arena.failed |= flags.failed;
    strlist_free(&flags);
}

const char *preamble_stored_path(const Preamble *preamble, Hasher *hasher, const char *suffix) {
    Pipeline *pipeline = preamble->pipeline;
    return arena_printf(&pipeline->arena, "%s/headers/%.32s%s", pipeline->info->prepared,
                        hasher_finish(hasher).hex, suffix);
}

bool preamble_store(const char *path, const Bytes *parts, size_t count) {
    Arena arena = {0};
    Error ignored;
    bool ok =
        folder_create(path_folder(&arena, path), &ignored) && sealed_write(path, parts, count, &ignored);
    uint64_t size = sizeof(Digest);
    for (size_t i = 0; i < count; i++)
        size += parts[i].size;
    if (ok)
        cache_space_add(size);
    arena_free(&arena);
    return ok;
}
