#include "compile/preamble/precompiled.h"

#include "base/message.h"
#include "base/os/file.h"
#include "base/os/file_map.h"
#include "base/os/path.h"
#include "base/text.h"
#include "store/cache_space.h"
#include "store/sealed.h"

#include <stdatomic.h>
#include <unistd.h>
#include <zlib.h>

// The header's file is named after its checksum, so the two belong together whatever other processes write.
enum { PART_CHECKSUM, PART_REFUSAL, PART_LOG, PART_COUNT };

// HIP's headers define these in every program. Only the first two change places.
static const char *const misplaced[] = {"__cxa_pure_virtual", "__cxa_deleted_virtual"};
static const char *const in_place[] = {"__assert_fail", "__assertfail", "__const.__assert_fail.fmt",
                                       "__hip_cuid_", "__oclc_"};

bool precompiled_order_shows_in(Bytes output) {
    return bytes_contain(output, misplaced[0]) || bytes_contain(output, misplaced[1]);
}

bool precompiled_has_relative_names(const PreambleSurvey *survey) {
    for (size_t i = 0; i < survey->files.count; i++)
        if (survey->files.items[i][0] != '/')
            return true;
    return false;
}

// A header in one of the user's folders may be a system header in one project and not in the next.
static bool reads_given_folders(const PreambleSurvey *survey, const Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->options->paths.count; i++)
        for (size_t k = 0; pipeline->options->paths.items[i].kind <= PATH_MACROS && k < survey->files.count;
             k++)
            if (text_starts_with(survey->files.items[k], pipeline->job->names->flag_paths[i]))
                return true;
    return precompiled_has_relative_names(survey);
}

static const char *record_path(const Preamble *preamble, const PreambleSurvey *survey) {
    Hasher key = preamble_start_key(preamble, "header");
    hasher_add_list(&key, "macros", &survey->macros);
    hasher_add_list(&key, "files", &survey->files);
    for (size_t i = 0; i < survey->files.count; i++) {
        const Fact *read = facts_find(&survey->facts, LOOKUP_READ, survey->files.items[i]);
        // Those in the cache folder have no fact, and follow from the toolchain.
        hasher_add_text(&key, "content", read ? read->digest.hex : "");
        hasher_add_text(&key, "twin", read ? survey->facts.list.items[read->twin].name : "");
    }
    if (reads_given_folders(survey, preamble->pipeline))
        preamble_hash_search(&key, preamble);
    if (precompiled_has_relative_names(survey))
        hasher_add_text(&key, "root", preamble->pipeline->job->names->root);
    return preamble_stored_path(preamble, &key, ".header");
}

static const char *checksum_of(Arena *arena, Bytes content) {
    return arena_printf(arena, "%zx-%08lx", content.size, crc32_z(0, content.data, content.size));
}

static const char *header_path(Arena *arena, const char *record, const char *checksum) {
    return arena_printf(arena, "%s-%s.pch", path_without_suffix(arena, record), checksum);
}

// A process reads each header once, for as long as its stamp stays.
static bool is_whole(Arena *arena, const char *path, const char *checksum) {
    static _Atomic uint64_t checked[64];
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    if (checked[status.st_ino % COUNT_OF(checked)] == lookup_stamp(&status))
        return true;

    cache_space_mark_used(path);
    FileMap map;
    Error ignored;
    if (stat(path, &status) != 0 || !file_map_open(&map, path, &ignored))
        return false;
    bool whole = text_equal(checksum_of(arena, map.bytes), checksum);
    file_map_close(&map);
    if (whole)
        checked[status.st_ino % COUNT_OF(checked)] = lookup_stamp(&status);
    return whole;
}

static bool recall(Precompiled *header, Arena *arena) {
    Buffer storage = {0};
    Bytes parts[PART_COUNT];
    if (sealed_read(parts, PART_COUNT, &storage, header->record)) {
        cache_space_mark_used(header->record);
        const char *checksum = arena_text_n(arena, parts[PART_CHECKSUM].data, parts[PART_CHECKSUM].size);
        const char *path = header_path(arena, header->record, checksum);
        if (parts[PART_REFUSAL].size > 0)
            header->refusal = arena_text_n(arena, parts[PART_REFUSAL].data, parts[PART_REFUSAL].size);
        else if (is_whole(arena, path, checksum))
            header->path = path;
        header->log = arena_text_n(arena, parts[PART_LOG].data, parts[PART_LOG].size);
    }
    buffer_free(&storage);
    return header->path || header->refusal;
}

static bool starts_with_any(Bytes name, const char *const *starts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (bytes_start_with(name, starts[i]))
            return true;
    return false;
}

// Appends the module's symbols in their order. Returns how many it defines beyond the usual ones.
static size_t list_symbols(Buffer *symbols, Bytes ir) {
    size_t own = 0;
    for (Bytes line; text_next_line(&line, &ir);) {
        bool is_declared = bytes_start_with(line, "declare ") || bytes_contain(line, " = external ") ||
                           bytes_contain(line, " = extern_weak ");
        if (!bytes_start_with(line, "declare ") && !bytes_start_with(line, "define ") &&
            !bytes_start_with(line, "@"))
            continue;
        const uint8_t *at = memchr(line.data, '@', line.size);
        Bytes name = {at ? at + 1 : line.data, 0};
        while (name.data + name.size < line.data + line.size && !strchr(" (", name.data[name.size]))
            name.size++;
        if (bytes_start_with(name, "llvm.") || starts_with_any(name, misplaced, COUNT_OF(misplaced)))
            continue;
        own += !is_declared && !starts_with_any(name, in_place, COUNT_OF(in_place));
        buffer_printf(symbols, "%.*s\n", (int)name.size, name.data);
    }
    return own;
}

// From a precompiled header, clang emits the definitions in outer scopes before those in inner ones.
// From a precompiled header, clang emits the definitions in outer scopes before those in inner ones.
static bool keeps_order(const Preamble *preamble, const PreambleSurvey *survey, const char *header) {
    StrList flags = {0};
    STRLIST_ADD(&flags, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes");
    PreambleCall precompiled = {.header = header}, plain = {0};
    Buffer symbols = {0}, plain_symbols = {0};
    bool same = preamble_call_clang(&precompiled, preamble, &survey->macros, &flags);
    if (same && list_symbols(&symbols, buffer_bytes(&precompiled.output)) > 0)
        same = preamble_call_clang(&plain, preamble, &survey->macros, &flags) &&
               list_symbols(&plain_symbols, buffer_bytes(&plain.output)) > 0 && !symbols.failed &&
               bytes_equal(buffer_bytes(&symbols), buffer_bytes(&plain_symbols));
    buffer_free(&plain_symbols);
    buffer_free(&symbols);
    preamble_call_free(&plain);
    preamble_call_free(&precompiled);
    strlist_free(&flags);
    return same;
}

// Such a warning may be untrue of the whole source, like one about an unused macro.
static bool speaks_of_stub(Bytes log) {
    for (LogLine line; log_next_line(&line, &log);)
        if (line.severity > SEVERITY_NOTE &&
            (line.place.size == 0 || bytes_contain(line.place, LOOKUP_STUB) ||
             bytes_start_with(line.place, "<")))
            return true;
    return false;
}

// Whether clang read just what the survey saw, so that the header belongs under its key.
static bool read_as_surveyed(Facts *facts, const PreambleSurvey *survey, Pipeline *pipeline,
                             struct timespec start) {
    Error ignored;
    if (!facts_complete(facts, pipeline->job->names->root, start, &ignored))
        return false;
    for (size_t i = 0; i < survey->files.count; i++) {
        const Fact *then = facts_find(&survey->facts, LOOKUP_READ, survey->files.items[i]);
        const Fact *now = facts_find(facts, LOOKUP_READ, survey->files.items[i]);
        if (then && (!now || now->racy || !text_equal(then->digest.hex, now->digest.hex)))
            return false;
    }
    return true;
}

static void write_record(const Precompiled *header, const char *checksum) {
    const Bytes parts[PART_COUNT] = {bytes_of_text(checksum),
                                     bytes_of_text(header->refusal ? header->refusal : ""),
                                     bytes_of_text(header->log)};
    (void)preamble_store(header->record, parts, PART_COUNT);
}

static void keep(Precompiled *header, const Preamble *preamble, const PreambleSurvey *survey, Bytes content) {
    Arena *arena = &preamble->pipeline->arena;
    Error ignored;
    const char *checksum = checksum_of(arena, content), *path = header_path(arena, header->record, checksum);
    if (!file_write(path, content, &ignored))
        return;
    if (!keeps_order(preamble, survey, path)) {
        header->refusal = "its definitions would come in another order";
        unlink(path);
    }
    write_record(header, checksum);
    if (!header->refusal)
        cache_space_add(content.size);
    header->path = file_exists(path) ? path : NULL;
}

static void make(Precompiled *header, const Preamble *preamble, const PreambleSurvey *survey,
                 Precompiling making) {
    Pipeline *pipeline = preamble->pipeline;
    StrList flags = {0};
    PreambleCall call = {0};
    // The key has the files' content, so their times do not matter.
    STRLIST_ADD(&flags, "-S", "-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp");
    if (making == PRECOMPILE_INSTANTIATED && !reads_given_folders(survey, pipeline))
        STRLIST_ADD(&flags, "-Xclang", "-fpch-instantiate-templates");

    bool ok = preamble_call_clang(&call, preamble, &survey->macros, &flags);
    header->log = arena_text(&pipeline->arena, buffer_text(&call.log));
    // A failure without a place in a file may be the machine's, and is not remembered.
    bool has_verdict = (ok || bytes_contain(buffer_bytes(&call.log), " generated")) &&
                       read_as_surveyed(&call.facts, survey, pipeline, call.start);
    if (has_verdict && ok && !speaks_of_stub(buffer_bytes(&call.log))) {
        keep(header, preamble, survey, buffer_bytes(&call.output));
    } else if (has_verdict) {
        header->refusal = "it does not stand alone";
        write_record(header, "");
    }
    preamble_call_free(&call);
    strlist_free(&flags);
}

Precompiled precompiled_open(const Preamble *preamble, const PreambleSurvey *survey, Precompiling making) {
    Pipeline *pipeline = preamble->pipeline;
    if (survey->has_open_pragma)
        return (Precompiled){.refusal = "it leaves a pragma open"};
    if (precompiled_has_relative_names(survey) &&
        known_flags_map_absolute_paths(&pipeline->options->compiler_flags))
        return (Precompiled){.refusal = "a flag maps absolute paths"};

    Precompiled header = {.record = record_path(preamble, survey), .log = ""};
    if (!pipeline->arena.failed && !recall(&header, &pipeline->arena) && making != PRECOMPILE_NEVER &&
        access(path_folder(&pipeline->arena, header.record), W_OK) == 0)
        make(&header, preamble, survey, making);
    return header;
}

void precompiled_refuse(const Precompiled *header, const char *reason) {
    write_record(&(Precompiled){.refusal = reason, .log = "", .record = header->record}, "");
    unlink(header->path);
}
