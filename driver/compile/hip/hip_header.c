#include "compile/hip/hip_header.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "compile/clang_flags.h"
#include "compile/depfile.h"
#include "compile/hip/hip_prologue.h"
#include "store/cache_space.h"

#include <search.h>
#include <unistd.h>

#define WRAPPER "__clang_hip_runtime_wrapper.h"
#define RUNTIME "hip/hip_runtime.h"

// A precompiled header, with a line for each word in the headers behind it, and a line "/NAME" for each
// component of their paths. A macro or a file that is not listed cannot change what the headers mean.
typedef struct {
    const char *path;
    Buffer words;
    Buffer depfile;
    Facts facts;
} Precompiled;

static bool mentions(const Precompiled *header, Pipeline *pipeline, const char *name) {
    Bytes rest = bytes_of_text(name);
    Bytes word;
    return text_next_word(&word, &rest) &&
           bytes_contain(buffer_bytes(&header->words),
                         arena_printf(&pipeline->arena, "\n%.*s\n", (int)word.size, word.data));
}

static int compare_words(const void *a, const void *b) {
    return strcmp(a, b);
}

static void keep(void *word) {
    (void)word;
}

static void add_new_words(Buffer *words, void **seen, Arena *arena, Bytes text) {
    Buffer candidate = {0};
    for (Bytes word; text_next_word(&word, &text);) {
        buffer_truncate(&candidate, 0);
        buffer_add_bytes(&candidate, word);
        if (tfind(buffer_text(&candidate), seen, compare_words))
            continue;
        buffer_printf(words, "%s\n", buffer_text(&candidate));
        words->failed |= !tsearch(arena_text(arena, buffer_text(&candidate)), seen, compare_words);
    }
    words->failed |= candidate.failed;
    buffer_free(&candidate);
}

static void add_path_components(Buffer *words, const StrList *files, const Facts *facts) {
    StrList components = {0};
    for (size_t i = 0; i < facts->list.count; i++) { // among them, what __has_include did not find
        const char *header = strstr(facts->list.items[i].name, "/include/");
        if (header)
            strlist_split(&components, header, "/");
    }
    for (size_t i = 0; i < files->count; i++)
        strlist_split(&components, files->items[i], "/");
    strlist_sort(&components);
    words->failed |= components.failed;
    for (size_t i = 0; i < components.count; i++)
        buffer_printf(words, "/%s\n", components.items[i]);
    strlist_free(&components);
}

static bool collect_words(Buffer *words, const char *depfile, const Facts *facts, Error *err) {
    Buffer text = {0};
    StrList files = {0};
    bool ok = true;
    depfile_parse(&files, depfile);
    Arena arena = {0};
    void *seen = NULL;
    buffer_add_char(words, '\n');
    add_path_components(words, &files, facts);
    for (size_t i = 0; ok && i < files.count; i++) {
        buffer_truncate(&text, 0);
        ok = file_read(&text, files.items[i], err);
        add_new_words(words, &seen, &arena, buffer_bytes(&text));
    }
    ok = ok && strlist_check(&files, err) && arena_check(&arena, err) && buffer_check(words, err);
    tdestroy(seen, keep);
    arena_free(&arena);
    strlist_free(&files);
    buffer_free(&text);
    return ok;
}

static void add_includes(StrList *flags, const Pipeline *pipeline, bool with_runtime) {
    if (pipeline->hip_headers == HIP_HEADERS_INSTALLED)
        STRLIST_ADD(flags, "-include", WRAPPER);
    if (with_runtime)
        STRLIST_ADD(flags, "-include", RUNTIME);
}

// STEM.facts tells what the header was made from. The header, its words and its depfile are named after those
// facts, so they always belong together, whatever other processes write.
static const char *path_for(Pipeline *pipeline, const char *stem, Bytes facts, const char *suffix) {
    return arena_printf(&pipeline->arena, "%s-%.32s%s", stem, hash_bytes(facts).hex, suffix);
}

static bool store(Precompiled *header, Pipeline *pipeline, const char *stem, Bytes content, Error *err) {
    Buffer stored = {0};
    facts_write(&stored, &header->facts);
    Bytes facts = buffer_bytes(&stored);
    header->path = path_for(pipeline, stem, facts, ".pch");
    bool ok = buffer_check(&stored, err) &&
              file_write(path_for(pipeline, stem, facts, ".words"), buffer_bytes(&header->words), err) &&
              file_write(path_for(pipeline, stem, facts, ".d"), buffer_bytes(&header->depfile), err) &&
              file_write(header->path, content, err) &&
              file_write(arena_printf(&pipeline->arena, "%s.facts", stem), facts, err);
    cache_space_add(header->words.size + header->depfile.size + content.size + facts.size);
    buffer_free(&stored);
    return ok && file_exists(header->path);
}

static bool recall(Precompiled *header, Pipeline *pipeline, const char *stem) {
    Buffer stored = {0};
    Error ignored;
    const char *facts_path = arena_printf(&pipeline->arena, "%s.facts", stem);
    bool ok = file_read(&stored, facts_path, &ignored);
    const char *words_path = path_for(pipeline, stem, buffer_bytes(&stored), ".words");
    const char *depfile_path = path_for(pipeline, stem, buffer_bytes(&stored), ".d");
    header->path = path_for(pipeline, stem, buffer_bytes(&stored), ".pch");
    ok = ok && file_exists(header->path) && file_read(&header->words, words_path, &ignored) &&
         file_read(&header->depfile, depfile_path, &ignored) &&
         facts_read(&header->facts, buffer_bytes(&stored)) &&
         facts_hold(&header->facts, pipeline->job->names->root, &ignored);
    const char *const used[] = {facts_path, words_path, depfile_path, header->path};
    for (size_t i = 0; ok && i < COUNT_OF(used); i++)
        cache_space_mark_used(used[i]);
    buffer_free(&stored);
    return ok;
}

// Runs clang, and keeps what it looked up apart from the job's facts.
static bool run_for_facts(Buffer *content, Facts *facts, Pipeline *pipeline, const StrList *flags,
                          Error *err) {
    Facts earlier = pipeline->result->facts;
    pipeline->result->facts = (Facts){0};
    struct timespec start = facts_clock();
    bool ok = pipeline_clang_quietly(content, pipeline, flags, (Bytes){0});
    facts_free(facts);
    *facts = pipeline->result->facts;
    pipeline->result->facts = earlier;
    ok = ok && facts_complete(facts, pipeline->job->names->root, start, err);
    for (size_t i = 0; ok && i < facts->list.count; i++)
        ok = !facts->list.items[i].racy;
    return ok;
}

static bool precompile(Precompiled *header, Pipeline *pipeline, StrList *flags, const char *stem,
                       Error *err) {
    const char *folder = path_folder(&pipeline->arena, stem);
    // The header records its main file, which must outlive it unchanged.
    const char *stub = path_join(&pipeline->arena, folder, "empty.hip");
    const char *depfile = pipeline_scratch_path(pipeline, "header.d");
    add_includes(flags, pipeline, true);
    // Otherwise each compile repeats the instantiations that the headers themselves ask for.
    STRLIST_ADD(flags, "-Xclang", "-fpch-instantiate-templates");
    STRLIST_ADD(flags, "-S", "-Xclang", "-emit-pch", "-Xclang", "-dependency-file", "-Xclang", depfile,
                "-Xclang", "-MT", "-Xclang", "header", "-Xclang", "-sys-header-deps", "-fuse-cuid=none", "-x",
                "hip", stub);
    Buffer content = {0};
    buffer_truncate(&header->words, 0);
    buffer_truncate(&header->depfile, 0);
    bool ok = folder_create(folder, err) && access(folder, W_OK) == 0 &&
              (file_exists(stub) || file_write(stub, bytes_of_text(""), err)) &&
              run_for_facts(&content, &header->facts, pipeline, flags, err) &&
              file_read(&header->depfile, depfile, err) &&
              collect_words(&header->words, buffer_text(&header->depfile), &header->facts, err) &&
              store(header, pipeline, stem, buffer_bytes(&content), err);
    buffer_free(&content);
    return ok;
}

static bool open_precompiled(Precompiled *header, Pipeline *pipeline, const StrList *macros) {
    Error ignored; // without it the compile is only slower
    StrList flags = {0};
    bool ok = clang_add_language_flags(&flags, pipeline, LANGUAGE_HIP, &ignored);
    strlist_add_list(&flags, macros);
    Hasher hasher = hasher_start();
    hasher_add_list(&hasher, "flags", &flags);
    const char *stem = arena_printf(&pipeline->arena, "%s/headers/%.32s", pipeline->info->prepared,
                                    hasher_finish(&hasher).hex);
    facts_free(&header->facts);
    buffer_truncate(&header->words, 0);
    buffer_truncate(&header->depfile, 0);
    ok = ok && (recall(header, pipeline, stem) || precompile(header, pipeline, &flags, stem, &ignored));
    strlist_free(&flags);
    return ok;
}

// Opens the header for those of the user's macros that matter to it. Defining one may bring in more
// headers, to which further macros matter.
static bool open_for_macros(Precompiled *header, Pipeline *pipeline) {
    const StrList *all = &pipeline->options->macros;
    StrList relevant = {0};
    bool ok = open_precompiled(header, pipeline, &relevant);
    for (size_t before = SIZE_MAX; ok && relevant.count != before;) {
        before = relevant.count;
        StrList next = {0};
        for (size_t i = 0; i < all->count; i++)
            if (strlist_contains(&relevant, all->items[i]) ||
                mentions(header, pipeline, all->items[i] + strlen("-D")))
                strlist_add(&next, all->items[i]);
        strlist_free(&relevant);
        relevant = next;
        ok = !relevant.failed && (relevant.count == before || open_precompiled(header, pipeline, &relevant));
    }
    strlist_free(&relevant);
    return ok;
}

// Whether a search folder has an entry that could hide one of the headers, such as its own "hip" or "cmath".
static bool could_shadow(const Precompiled *header, Pipeline *pipeline, const char *folder) {
    StrList names = {0};
    folder_list(&names, source_names_locate(&pipeline->arena, pipeline->job->names, folder));
    bool found = names.failed;
    for (size_t i = 0; !found && i < names.count; i++)
        found = bytes_contain(buffer_bytes(&header->words),
                              arena_printf(&pipeline->arena, "\n/%s\n", names.items[i]));
    strlist_free(&names);
    return found;
}

static bool means_the_same(const Precompiled *header, Pipeline *pipeline, const HipPrologue *prologue) {
    for (size_t i = 0; prologue->includes_runtime && i < prologue->macros.count; i++)
        if (mentions(header, pipeline, prologue->macros.items[i]))
            return false;
    for (size_t i = 0; i < pipeline->options->paths.count; i++)
        if (pipeline->options->paths.items[i].kind <= PATH_SYSTEM_FOLDER &&
            could_shadow(header, pipeline, pipeline->job->names->flag_paths[i]))
            return false;
    return true;
}

// The job depends on all that the header does, and on its search folders hiding none of that.
static void pass_on_facts(const Precompiled *header, Pipeline *pipeline) {
    facts_add_all(&pipeline->result->facts, &header->facts);
    // clang would leave out what __has_include found, and the record's digest would show that.
    depfile_parse(&pipeline->result->dependencies, buffer_text(&header->depfile));
    for (size_t i = 0; i < pipeline->options->paths.count; i++) {
        if (pipeline->options->paths.items[i].kind > PATH_SYSTEM_FOLDER)
            continue;
        Bytes rest = buffer_bytes(&header->words);
        for (Bytes line; text_next_line(&line, &rest) && (line.size == 0 || line.data[0] == '/');) {
            const char *name = arena_printf(&pipeline->arena, "%s%.*s", pipeline->job->names->flag_paths[i],
                                            (int)line.size, line.data);
            if (line.size > 0 && !text_ends_with(name, "/.") && !text_ends_with(name, "/.."))
                facts_add(&pipeline->result->facts, (Fact){.kind = LOOKUP_MISSING, .name = name});
        }
    }
}

const char *hip_header_add(StrList *flags, Pipeline *pipeline, const Source *source,
                           bool precompile_allowed) {
    if (pipeline->options->no_hip_headers)
        return NULL;
    HipPrologue prologue;
    hip_prologue_scan(&prologue, pipeline, source);
    Precompiled header = {0};
    const char *obstacle = !precompile_allowed ? NULL
                           : prologue.includes_runtime && prologue.unclear
                               ? "code or a condition comes before hip_runtime.h"
                           : !open_for_macros(&header, pipeline)
                               ? "HIP's headers cannot be precompiled and stored with these flags"
                           : !means_the_same(&header, pipeline, &prologue)
                               ? "a macro or a search folder may change what HIP's headers mean"
                               : NULL;
    if (obstacle)
        pipeline_note_no_shortcut(pipeline, obstacle);
    bool usable = precompile_allowed && !obstacle;
    if (usable)
        STRLIST_ADD(flags, "-Xclang", "-include-pch", "-Xclang", header.path, "-Xclang",
                    "-fmodules-validate-system-headers");
    else
        add_includes(flags, pipeline, !prologue.includes_runtime);
    if (usable)
        pass_on_facts(&header, pipeline);
    facts_free(&header.facts);
    buffer_free(&header.depfile);
    buffer_free(&header.words);
    strlist_free(&prologue.macros);
    return usable ? header.path : NULL;
}

bool hip_header_shows_in(Bytes output) {
    return bytes_contain(output, "__cxa_pure_virtual") || bytes_contain(output, "__cxa_deleted_virtual");
}

bool hip_header_is_blamed(const char *path, Bytes log) {
    bool refused =
        bytes_contain(log, "precompiled") || bytes_contain(log, "PCH") || bytes_contain(log, "AST file");
    if (refused)
        unlink(path);
    // In C++20, clang 15 takes host and device overloads from it for clashing modules.
    return refused || bytes_contain(log, "in different modules");
}
