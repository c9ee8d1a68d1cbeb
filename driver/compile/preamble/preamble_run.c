#include "compile/preamble/preamble_run.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "compile/files_read.h"
#include "compile/preamble/precompiled.h"
#include "store/sealed.h"

#include <stdlib.h>

// Headers of less than this are read again sooner than a precompiled one pays off.
enum { HEAVY_BYTES = 256 << 10 };
enum { MOST_CANDIDATES = 3 };

typedef struct {
    Preamble preamble;
    bool is_base; // the toolchain's headers, which nearly every source shares; precompiled at first sight
} Candidate;

typedef struct {
    PreambleText text;
    Candidate candidates[MOST_CANDIDATES]; // the longest first
    size_t count;
    size_t chosen; // or `count`
    PreambleSurvey survey;
    Precompiled header;
} Choice;

// With a precompiled header, clang takes the last definition without its usual warning.
static bool redefines_macro(const StrList *macros) {
    for (size_t i = 0; i < macros->count; i++) {
        const char *name = macros->items[i] + strlen("-D");
        size_t length = strcspn(name, "=("), next = i + 1;
        while (next < macros->count && !(strncmp(macros->items[next] + strlen("-D"), name, length) == 0 &&
                                         strchr("=(", macros->items[next][strlen("-D") + length])))
            next++;
        if (next < macros->count && macros->items[i][1] == 'D' && macros->items[next][1] == 'D' &&
            !text_equal(macros->items[i], macros->items[next]))
            return true;
    }
    return false;
}

// IR, unoptimised code and debug information would show that a precompiled header was read, as its
// declarations come in another order.
static bool may_precompile(Pipeline *pipeline, const SourceCommand *command) {
    return language_is_source(command->source->language) &&
           (command->is_for_pieces ||
            (command->product >= PRODUCT_ASSEMBLY && !options_has_flag(pipeline->options, "-O0"))) &&
           pipeline->options->debug_flags.count == 0 && !redefines_macro(&pipeline->options->macros) &&
           pipeline_takes_shortcut(pipeline, SHORTCUT_BEFORE_IR);
}

static bool has_given_headers(const Options *options, Language language) {
    for (size_t i = 0; i < options->paths.count; i++)
        if (options->paths.items[i].kind == PATH_HEADER)
            return true;
    return options->opencl_header && language == LANGUAGE_OPENCL;
}

static void list_candidates(Choice *choice, Pipeline *pipeline, const SourceCommand *command) {
    const PreambleText *text = &choice->text;
    bool given = has_given_headers(pipeline->options, command->source->language);
    bool has_base = command->source->language == LANGUAGE_HIP && !pipeline->options->no_hip_headers;
    size_t base_count = has_base && !given && text->starts_with_runtime;
    Preamble preamble = {pipeline,    command->source,       command->forced, true, text->directives.items,
                         text->whole, command->is_for_pieces};

    if (text->whole > text->libraries && text->whole > base_count)
        choice->candidates[choice->count++] = (Candidate){preamble, false};
    preamble.directive_count = text->libraries;
    if (text->libraries > base_count || given)
        choice->candidates[choice->count++] = (Candidate){preamble, false};
    preamble.directive_count = base_count;
    preamble.has_given_headers = preamble.allows_any_order = false;
    if (has_base && (base_count > 0 || command->forced->count > 0))
        choice->candidates[choice->count++] = (Candidate){preamble, true};
}

// A sighting says when a preamble was last read the slow way, and with which macros.
static const char *sighting_path(const Preamble *preamble) {
    Hasher key = preamble_start_key(preamble, "sighting");
    preamble_hash_search(&key, preamble);
    return preamble_stored_path(preamble, &key, ".seen");
}

static bool had_macros(const char *sighting, const StrList *macros) {
    Buffer storage = {0};
    Bytes packed;
    StrList then = {0};
    if (sealed_read(&packed, 1, &storage, sighting))
        strlist_unpack(&then, packed);
    strlist_sort(&then);
    bool had = true;
    for (size_t i = 0; i < macros->count; i++)
        had &= strlist_sorted_contains(&then, macros->items[i]);
    strlist_free(&then);
    buffer_free(&storage);
    return had;
}

// A preamble is precompiled when it is seen again just as it was: not while its headers are being edited, nor
// for each variant of a macro that it uses.
static Precompiled open_candidate(PreambleSurvey *survey, const Candidate *candidate) {
    const Preamble *preamble = &candidate->preamble;
    if (candidate->is_base)
        return preamble_survey(survey, preamble, NULL) ? precompiled_open(preamble, survey, PRECOMPILE_BASE)
                                                       : (Precompiled){.refusal = "it does not stand alone"};
    const char *sighting = sighting_path(preamble);
    struct stat status;
    if (stat(sighting, &status) != 0 || !preamble_survey(survey, preamble, &status.st_mtim))
        return (Precompiled){0};
    bool is_as_it_was =
        survey->was_stored || (had_macros(sighting, &survey->macros) &&
                               !preamble_survey_changed_since(survey, preamble, status.st_mtim));
    return precompiled_open(preamble, survey, is_as_it_was ? PRECOMPILE_PLAIN : PRECOMPILE_NEVER);
}

static void choose(Choice *choice, Pipeline *pipeline) {
    for (; choice->chosen < choice->count; choice->chosen++) {
        const Candidate *candidate = &choice->candidates[choice->chosen];
        choice->header = open_candidate(&choice->survey, candidate);
        if (choice->header.path)
            return;
        if (choice->header.refusal)
            pipeline_note_no_shortcut(
                pipeline, arena_printf(&pipeline->arena, "%s not precompiled: %s",
                                       candidate->is_base ? "HIP's header is" : "the source's preamble is",
                                       choice->header.refusal));
        preamble_survey_free(&choice->survey);
    }
}

static bool read_much(Pipeline *pipeline, const StrList *files, const StrList *precompiled) {
    uint64_t size = 0;
    for (size_t i = 0; i < files->count && size < HEAVY_BYTES; i++) {
        struct stat status;
        if (!strlist_sorted_contains(precompiled, files->items[i]) &&
            stat(source_names_locate(&pipeline->arena, pipeline->job->names, files->items[i]), &status) == 0)
            size += (uint64_t)status.st_size;
    }
    return size >= HEAVY_BYTES;
}

// Notes the preambles longer than the one that was used, if the compile has read enough to make them worth
// it.
static void note_sightings(const Choice *choice, Pipeline *pipeline, size_t first_fact,
                           const Source *source) {
    if (choice->chosen == 0 || choice->candidates[0].is_base)
        return;
    StrList read = {0}, precompiled = {0};
    const Facts *facts = &pipeline->result->facts;
    for (size_t i = first_fact; i < facts->list.count; i++)
        if (facts->list.items[i].kind == LOOKUP_READ && facts->list.items[i].at_work)
            strlist_add(&read, facts->list.items[i].name);
    strlist_sort(&read);
    strlist_add_list(&precompiled, &choice->survey.files);
    strlist_add(&precompiled, facts_name(source->name));
    strlist_sort(&precompiled);

    Buffer macros = {0};
    strlist_pack(&macros, &pipeline->options->macros);
    bool is_heavy = read_much(pipeline, &read, &precompiled);
    for (size_t i = 0; is_heavy && i < choice->chosen && !choice->candidates[i].is_base; i++)
        (void)preamble_store(sighting_path(&choice->candidates[i].preamble), (Bytes[]){buffer_bytes(&macros)},
                             1);
    buffer_free(&macros);
    strlist_free(&precompiled);
    strlist_free(&read);
}

static const char *root_prefix(Pipeline *pipeline) {
    return path_join(&pipeline->arena, pipeline->job->names->root, "");
}

// Gives the messages as they would be without a precompiled header, which has absolute names and a stub.
static void add_messages(Buffer *log, const Choice *choice, Pipeline *pipeline, Bytes messages) {
    static const char lead_in[] = "In file included from ", stub[] = LOOKUP_STUB ":";
    const Preamble *preamble = &choice->candidates[choice->chosen].preamble;
    const char *root = preamble_survey_has_relative_names(&choice->survey) ? root_prefix(pipeline) : NULL;
    for (Bytes line; text_next_line(&line, &messages);) {
        const char *text = arena_text_n(&pipeline->arena, line.data, line.size);
        const char *place = text_after(text, lead_in) ? text_after(text, lead_in) : text;
        const char *in_stub = strstr(place, stub);
        buffer_add(log, text, (size_t)(place - text));
        if (in_stub) {
            char *rest;
            unsigned number = (unsigned)strtoul(in_stub + strlen(stub), &rest, 10);
            buffer_printf(log, "%s:%u%s\n",
                          text_equal(preamble->source->name, "-") ? "<stdin>" : preamble->source->name,
                          preamble_text_source_line(preamble->directives, preamble->directive_count, number),
                          rest);
        } else {
            buffer_printf(log, "%s\n", root && text_after(place, root) ? text_after(place, root) : place);
        }
    }
}

// clang lists some of a precompiled header's files, under its own names for them. The survey has them all.
static void add_dependencies(Pipeline *pipeline, const Choice *choice, const StrList *listed) {
    Arena *arena = &pipeline->arena;
    StrList *dependencies = &pipeline->result->dependencies;
    StrList own = {0};
    const char *root = root_prefix(pipeline);
    for (size_t i = 0; i < choice->survey.files.count; i++)
        if (choice->survey.files.items[i][0] != '/')
            strlist_add(&own, path_resolve(arena, path_join(arena, root, choice->survey.files.items[i])));
    strlist_sort(&own);

    strlist_add_list(dependencies, &choice->survey.files);
    for (size_t i = 0; i < listed->count; i++) {
        const char *name = listed->items[i];
        bool is_renamed = own.count > 0 && text_starts_with(name, root) &&
                          strlist_sorted_contains(&own, path_resolve(arena, name));
        if (!is_renamed && !text_equal(path_name(name), LOOKUP_STUB))
            strlist_add(dependencies, name);
    }
    dependencies->failed |= own.failed || listed->failed;
    strlist_free(&own);
}

static bool run(Buffer *output, Buffer *log, StrList *listed, Pipeline *pipeline,
                const SourceCommand *command, StrList *flags, Error *err) {
    strlist_add_list(flags, command->forced);
    strlist_add_list(flags, command->arguments);
    return pipeline_clang_with_log(output, log, pipeline, flags, source_standard_input(command->source),
                                   err) &&
           (pipeline->options->dry_run ||
            files_read_collect(listed, command->list, &pipeline->result->facts, err));
}

static bool blames_header(Bytes log) {
    // The last: in C++20, clang 15 takes host and device overloads from it for clashing modules.
    static const char *const signs[] = {"precompiled", "PCH", "AST file", "could not pop",
                                        "in different modules"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (bytes_contain(log, signs[i]))
            return true;
    return false;
}

// A precompiled header forgets the "#pragma clang diagnostic push" that it leaves open, as HIP 7.0's does.
static bool misses_push(Bytes log) {
    return bytes_contain(log, "could not pop, no matching push");
}

// clang does not store the errors that it defers in __host__ __device__ functions. What is left of one in IR
// is a call to a function that the device lacks.
static bool may_hide_error(Bytes ir) {
    for (Bytes line; text_next_line(&line, &ir);)
        if (bytes_start_with(line, "declare ") && !bytes_contain(line, " @llvm.") &&
            !bytes_contain(line, " extern_weak "))
            return true;
    return false;
}

// As by __builtin_FILE() or a lambda's name in an assertion.
static bool names_show_in(Bytes output, const Choice *choice, Pipeline *pipeline) {
    return bytes_contain(output, LOOKUP_STUB) || (preamble_survey_has_relative_names(&choice->survey) &&
                                                  bytes_contain(output, root_prefix(pipeline)));
}

// False when the outcome may be the header's doing, as any failure with the user's headers may. Then nothing
// of the attempt is left.
static bool try_precompiled(bool *ok, Buffer *output, Pipeline *pipeline, const SourceCommand *command,
                            const Choice *choice, Error *err) {
    const Preamble *preamble = &choice->candidates[choice->chosen].preamble;
    StrList flags = {0}, listed = {0};
    preamble_add_use_flags(
        &flags, choice->header.path,
        preamble->directive_count > 0 ? preamble->directives[preamble->directive_count - 1].end : 0);
    Buffer *log = &pipeline->result->log, messages = {0};
    buffer_add_text(&messages, choice->header.log);
    *ok = run(output, &messages, &listed, pipeline, command, &flags, err);

    bool shows_names = *ok && names_show_in(buffer_bytes(output), choice, pipeline);
    bool stands = *ok ? !shows_names &&
                            !(command->is_for_pieces ? may_hide_error
                                                     : precompiled_order_shows_in)(buffer_bytes(output)) &&
                            !misses_push(buffer_bytes(&messages))
                      : err->kind != ERROR_FAILED ||
                            (choice->candidates[choice->chosen].is_base && !pipeline->session.crashed &&
                             !blames_header(buffer_bytes(&messages)));
    if (stands) {
        add_messages(log, choice, pipeline, buffer_bytes(&messages));
        log->failed |= messages.failed;
        if (*ok)
            add_dependencies(pipeline, choice, &listed);
    } else {
        if (shows_names && !choice->candidates[choice->chosen].is_base)
            precompiled_refuse(&choice->header, "its files' names would show in the code");
        buffer_truncate(output, 0);
        pipeline_recover(pipeline);
    }
    facts_add_all(&pipeline->result->facts, &choice->survey.facts);
    buffer_free(&messages);
    strlist_free(&listed);
    strlist_free(&flags);
    return stands;
}

bool preamble_run(Buffer *output, Pipeline *pipeline, const SourceCommand *command, Error *err) {
    Choice choice = {0};
    if (may_precompile(pipeline, command)) {
        choice.text = preamble_text_read(command->source->content);
        list_candidates(&choice, pipeline, command);
        Stage stage = pipeline_enter(pipeline, STAGE_PREAMBLE);
        choose(&choice, pipeline);
        (void)pipeline_enter(pipeline, stage);
    }

    size_t first_fact = pipeline->result->facts.list.count;
    bool ok = false;
    if (!choice.header.path || !try_precompiled(&ok, output, pipeline, command, &choice, err)) {
        StrList flags = {0};
        ok = run(output, &pipeline->result->log, &pipeline->result->dependencies, pipeline, command, &flags,
                 err);
        strlist_free(&flags);
    }
    note_sightings(&choice, pipeline, first_fact, command->source);
    preamble_survey_free(&choice.survey);
    VECTOR_FREE(&choice.text.directives);
    return ok;
}
