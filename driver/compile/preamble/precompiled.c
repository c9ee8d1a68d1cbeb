#include "compile/preamble/precompiled.h"

#include "base/message.h"
#include "base/os/file.h"
#include "base/os/file_map.h"
#include "base/os/interrupt.h"
#include "base/os/parallel.h"
#include "base/os/path.h"
#include "base/text.h"
#include "compile/preamble/preamble_trial.h"
#include "store/cache_space.h"
#include "store/sealed.h"

#include <stdatomic.h>
#include <unistd.h>
#include <zlib.h>

// The header's file is named after its checksum, so the two belong together whatever other processes write.
enum { PART_CHECKSUM, PART_REFUSAL, PART_LOG, PART_COUNT };

// clang's HIP wrapper defines these in every program.
static const char *const misplaced[] = {"__cxa_pure_virtual", "__cxa_deleted_virtual"};

bool precompiled_order_shows_in(Bytes output) {
    return bytes_contain(output, misplaced[0]) || bytes_contain(output, misplaced[1]);
}

// A header in one of the user's folders may be a system header in one project and not in the next.
static bool reads_given_folders(const PreambleSurvey *survey, const Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->options->paths.count; i++) {
        PathKind kind = pipeline->options->paths.items[i].kind;
        const char *given = pipeline->job->names->flag_paths[i];
        // hipcc names clang's own folder.
        if (kind > PATH_MACROS ||
            (kind == PATH_SYSTEM_FOLDER && path_is_inside(given, pipeline->info->resource_folder)))
            continue;
        for (size_t k = 0; k < survey->files.count; k++)
            if (text_starts_with(survey->files.items[k], given))
                return true;
    }
    return preamble_survey_has_relative_names(survey);
}

static const char *record_path(const Preamble *preamble, const PreambleSurvey *survey) {
    Hasher key = preamble_start_key(preamble, "header");
    hasher_add_list(&key, "macros", &survey->macros);
    hasher_add_list(&key, "files", &survey->files);
    hasher_add_number(&key, "any order", preamble->allows_any_order);
    for (size_t i = 0; i < survey->files.count; i++) {
        const Fact *read = facts_find(&survey->facts, LOOKUP_READ, survey->files.items[i]);
        // Those in the cache folder have no fact, and follow from the toolchain.
        hasher_add_text(&key, "content", read ? read->digest.hex : "");
        hasher_add_text(&key, "twin", read ? survey->facts.list.items[read->twin].name : "");
    }
    if (reads_given_folders(survey, preamble->pipeline))
        preamble_hash_search(&key, preamble);
    if (preamble_survey_has_relative_names(survey))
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

typedef struct {
    const Preamble *preamble;
    const PreambleSurvey *survey;
    bool is_known; // to allow a header, so that it needs no trial
    bool compiles;
    PreambleCall call;
    PreambleTrial plain;
} Making;

static void keep(Precompiled *header, const Making *making) {
    Arena *arena = &making->preamble->pipeline->arena;
    Bytes content = buffer_bytes(&making->call.output);
    Error ignored;
    const char *checksum = checksum_of(arena, content), *path = header_path(arena, header->record, checksum);
    if (!file_write(path, content, &ignored))
        return;
    if (!making->is_known) {
        PreambleTrial trial = {0};
        preamble_trial_run(&trial, making->preamble, making->survey, path);
        header->refusal = preamble_trial_find_difference(&making->plain, &trial);
        strlist_free(&trial.symbols);
    }
    if (header->refusal)
        unlink(path);
    // An interrupted trial has said nothing about the header.
    if (interrupt_check(&ignored))
        write_record(header, checksum);
    if (!header->refusal)
        cache_space_add(content.size);
    header->path = file_exists(path) ? path : NULL;
}

static void precompile(Making *making) {
    StrList flags = {0};
    // The key has the files' content, so their times do not matter.
    STRLIST_ADD(&flags, "-S", "-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp");
    // Otherwise each compile repeats the instantiations that the headers themselves ask for.
    if (making->is_known)
        STRLIST_ADD(&flags, "-Xclang", "-fpch-instantiate-templates");
    making->compiles = preamble_call_clang(&making->call, making->preamble, &making->survey->macros, &flags);
    strlist_free(&flags);
}

static void precompile_or_try(void *context, size_t index) {
    Making *making = context;
    if (index == 0)
        precompile(making);
    else
        preamble_trial_run_apart(&making->plain, making->preamble, making->survey);
}

static void make(Precompiled *header, const Preamble *preamble, const PreambleSurvey *survey,
                 Precompiling kind) {
    Pipeline *pipeline = preamble->pipeline;
    Making making = {.preamble = preamble,
                     .survey = survey,
                     .is_known = kind == PRECOMPILE_BASE && !reads_given_folders(survey, pipeline)};
    parallel_jobs(making.is_known ? 1 : 2, pipeline->options->jobs, precompile_or_try, &making);

    PreambleCall *call = &making.call;
    header->log = arena_text(&pipeline->arena, buffer_text(&call->log));
    // A failure without a place in a file may be the machine's, and is not remembered.
    bool has_verdict = (making.compiles || bytes_contain(buffer_bytes(&call->log), " generated")) &&
                       read_as_surveyed(&call->facts, survey, pipeline, call->start);
    if (has_verdict && making.compiles && !speaks_of_stub(buffer_bytes(&call->log))) {
        keep(header, &making);
    } else if (has_verdict) {
        header->refusal = "it does not stand alone";
        write_record(header, "");
    }
    strlist_free(&making.plain.symbols);
    preamble_call_free(call);
}

Precompiled precompiled_open(const Preamble *preamble, const PreambleSurvey *survey, Precompiling making) {
    Pipeline *pipeline = preamble->pipeline;
    if (survey->obstacle)
        return (Precompiled){.refusal = survey->obstacle};
    if (preamble_survey_has_relative_names(survey) &&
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
