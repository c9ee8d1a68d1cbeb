// The macros that are thought not to matter are left undefined and poisoned, so that clang reports any that
// the preamble meets, even by pasting tokens. Those are then defined, and it is asked again.

#include "compile/preamble/preamble_survey.h"

#include "base/os/path.h"
#include "base/text.h"
#include "compile/files_read.h"
#include "compile/preamble/preamble_obstacles.h"
#include "store/cache_space.h"
#include "store/sealed.h"

// A stored answer either names macros that were met, or has the other parts.
enum { PART_MET, PART_FILES, PART_FACTS, PART_OBSTACLE, PART_COUNT };

typedef enum { ANSWER_NONE, ANSWER_MET, ANSWER_CLEAR } Answer;

static const char *name_of(Arena *arena, const char *flag) {
    return arena_text_n(arena, flag + strlen("-D"), strcspn(flag + strlen("-D"), "=("));
}

static void add_words(StrList *words, Bytes text) {
    for (Bytes word; text_next_word(&word, &text);)
        strlist_add_n(words, (const char *)word.data, word.size);
}

// The library's own switches are hardly worth asking about, and an odd name cannot be.
static bool is_taken_as_met(const char *name) {
    Bytes rest = bytes_of_text(name), word;
    return *name == '_' || is_digit(*name) || text_equal(name, "NDEBUG") || !text_next_word(&word, &rest) ||
           word.size != strlen(name);
}

// Parts the user's macros by the names that were met. A macro that matters leads on to those in its value.
static void part_macros(StrList *macros, StrList *others, StrList *met, Pipeline *pipeline) {
    const StrList *all = &pipeline->options->macros;
    for (size_t known = SIZE_MAX; known != macros->count;) {
        known = macros->count;
        strlist_free(macros);
        strlist_free(others);
        strlist_sort(met);
        for (size_t i = 0; i < all->count; i++) {
            const char *name = name_of(&pipeline->arena, all->items[i]);
            if (is_taken_as_met(name) || strlist_sorted_contains(met, name))
                strlist_add(macros, all->items[i]);
            else
                strlist_add(others, name);
        }
        for (size_t i = 0; i < macros->count; i++)
            add_words(met, bytes_of_text(macros->items[i] + strlen("-D")));
        if (macros->count == 0)
            break;
    }
    strlist_sort(others);
    pipeline->arena.failed |= macros->failed || others->failed || met->failed;
}

// A name that clang defines by itself is met at once.
static bool add_poison(StrList *flags, Pipeline *pipeline, const StrList *names) {
    Buffer text = {0};
    Error ignored;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        buffer_printf(&text, "#ifdef %s\n#error %s\n#endif\n#pragma GCC poison %s\n", name, name, name);
    }
    const char *path =
        text.failed ? NULL : pipeline_scratch_file(pipeline, "poison.h", buffer_bytes(&text), &ignored);
    if (path)
        STRLIST_ADD(flags, "-imacros", path);
    buffer_free(&text);
    return path != NULL;
}

// As by "#pragma GCC dependency".
static bool reads_unlisted_file(const PreambleSurvey *survey, const Facts *lookups, Arena *arena) {
    bool *is_listed = arena_alloc(arena, survey->facts.list.count, sizeof *is_listed);
    for (size_t i = 0; is_listed && i < survey->files.count; i++) {
        const Fact *read = facts_find(&survey->facts, LOOKUP_READ, survey->files.items[i]);
        if (read)
            is_listed[read->twin] = true;
    }
    for (size_t i = 0; is_listed && i < lookups->list.count; i++) {
        const Fact *lookup = &lookups->list.items[i];
        const Fact *read = lookup->at_work ? facts_find(&survey->facts, LOOKUP_READ, lookup->name) : NULL;
        if (read && !is_listed[read->twin])
            return true;
    }
    return !is_listed;
}

bool preamble_survey_has_relative_names(const PreambleSurvey *survey) {
    for (size_t i = 0; i < survey->files.count; i++)
        if (survey->files.items[i][0] != '/')
            return true;
    return false;
}

// The messages quote each line with a poisoned name. Taking a name too many does no harm.
static void list_met(StrList *met, const StrList *poisoned, Bytes log) {
    StrList words = {0};
    add_words(&words, log);
    strlist_sort(&words);
    for (size_t i = 0; i < poisoned->count; i++)
        if (strlist_sorted_contains(&words, poisoned->items[i]))
            strlist_add(met, poisoned->items[i]);
    strlist_free(&words);
    if (met->count == 0 && bytes_contain(log, "poisoned"))
        strlist_add_list(met, poisoned);
}

static bool take_files(PreambleSurvey *survey, Pipeline *pipeline, const char *list, struct timespec start) {
    StrList listed = {0};
    Error ignored;
    bool ok = files_read_collect(&listed, list, &survey->facts, &ignored) &&
              strlist_check(&listed, &ignored) && survey->facts.list.count > 0 &&
              facts_complete(&survey->facts, pipeline->job->names->root, start, &ignored);
    for (size_t i = 0; i < listed.count; i++)
        if (!text_equal(path_name(listed.items[i]), LOOKUP_STUB) &&
            !path_is_inside(listed.items[i], pipeline->scratch))
            strlist_add(&survey->files, listed.items[i]);
    strlist_free(&listed);
    for (size_t i = 0; ok && i < survey->facts.list.count; i++)
        ok = !survey->facts.list.items[i].racy;
    return ok && !survey->files.failed;
}

static Answer ask(PreambleSurvey *survey, StrList *met, const Preamble *preamble, const StrList *poisoned) {
    Pipeline *pipeline = preamble->pipeline;
    StrList flags = {0};
    PreambleCall call = {.lists_errors = true};
    const char *list = files_read_ask(&flags, pipeline);
    STRLIST_ADD(&flags, "-E", "-P");
    bool ok = add_poison(&flags, pipeline, poisoned) &&
              preamble_call_clang(&call, preamble, &survey->macros, &flags);
    facts_add_all(&survey->facts, &call.facts);
    ok = ok && take_files(survey, pipeline, list, call.start);
    if (ok)
        survey->obstacle = reads_unlisted_file(survey, &call.facts, &pipeline->arena)
                               ? "it reads a file that is no header"
                               : preamble_find_obstacle(buffer_bytes(&call.output),
                                                        preamble_survey_has_relative_names(survey));
    else
        list_met(met, poisoned, buffer_bytes(&call.log));
    preamble_call_free(&call);
    strlist_free(&flags);
    return ok ? ANSWER_CLEAR : met->count > 0 ? ANSWER_MET : ANSWER_NONE;
}

static void store(const char *path, const PreambleSurvey *survey, const StrList *met) {
    Buffer names = {0}, files = {0}, facts = {0};
    strlist_pack(&names, met);
    if (met->count == 0) {
        strlist_pack(&files, &survey->files);
        facts_write(&facts, &survey->facts);
    }
    const Bytes parts[PART_COUNT] = {buffer_bytes(&names), buffer_bytes(&files), buffer_bytes(&facts),
                                     bytes_of_text(survey->obstacle ? survey->obstacle : "")};
    if (!names.failed && !files.failed && !facts.failed)
        (void)preamble_store(path, parts, PART_COUNT);
    buffer_free(&facts);
    buffer_free(&files);
    buffer_free(&names);
}

// Leaves the files of an answer that no longer holds.
static Answer recall(PreambleSurvey *survey, StrList *met, const Preamble *preamble, const char *path) {
    Buffer storage = {0};
    Bytes parts[PART_COUNT];
    Error ignored;
    Answer answer = ANSWER_NONE;
    if (sealed_read(parts, PART_COUNT, &storage, path)) {
        strlist_unpack(met, parts[PART_MET]);
        strlist_unpack(&survey->files, parts[PART_FILES]);
        if (parts[PART_OBSTACLE].size > 0)
            survey->obstacle = arena_text_n(&preamble->pipeline->arena, parts[PART_OBSTACLE].data,
                                            parts[PART_OBSTACLE].size);
        if (met->count > 0)
            answer = ANSWER_MET;
        else if (!met->failed && !survey->files.failed && facts_read(&survey->facts, parts[PART_FACTS]) &&
                 facts_hold(&survey->facts, preamble->pipeline->job->names->root, &ignored))
            answer = ANSWER_CLEAR;
        cache_space_mark_used(path);
    }
    buffer_free(&storage);
    return answer;
}

static void forget_answer(PreambleSurvey *survey) {
    strlist_free(&survey->files);
    facts_free(&survey->facts);
    survey->obstacle = NULL;
}

static Answer find_answer(PreambleSurvey *survey, StrList *met, const Preamble *preamble,
                          const StrList *poisoned, const struct timespec *since) {
    Hasher key = preamble_start_key(preamble, "survey");
    preamble_hash_search(&key, preamble);
    hasher_add_list(&key, "macros", &survey->macros);
    hasher_add_list(&key, "poisoned", poisoned);
    const char *path = preamble_stored_path(preamble, &key, ".survey");
    if (preamble->pipeline->arena.failed)
        return ANSWER_NONE;

    forget_answer(survey);
    Answer answer = recall(survey, met, preamble, path);
    survey->was_stored = answer != ANSWER_NONE;
    if (survey->was_stored || (since && preamble_survey_changed_since(survey, preamble, *since)))
        return answer;
    forget_answer(survey);
    answer = ask(survey, met, preamble, poisoned);
    if (answer != ANSWER_NONE)
        store(path, survey, met);
    return answer;
}

bool preamble_survey(PreambleSurvey *survey, const Preamble *preamble, const struct timespec *since) {
    StrList met = {0}, poisoned = {0};
    Answer answer = ANSWER_MET;
    for (size_t round = 0; answer == ANSWER_MET && round <= preamble->pipeline->options->macros.count;
         round++) {
        StrList newly_met = {0};
        part_macros(&survey->macros, &poisoned, &met, preamble->pipeline);
        answer = find_answer(survey, &newly_met, preamble, &poisoned, since);
        strlist_add_list(&met, &newly_met);
        strlist_free(&newly_met);
    }
    strlist_free(&poisoned);
    strlist_free(&met);
    return answer == ANSWER_CLEAR;
}

bool preamble_survey_changed_since(const PreambleSurvey *survey, const Preamble *preamble,
                                   struct timespec time) {
    Pipeline *pipeline = preamble->pipeline;
    for (size_t i = 0; i < survey->files.count; i++) {
        struct stat status;
        if (stat(source_names_locate(&pipeline->arena, pipeline->job->names, survey->files.items[i]),
                 &status) == 0 &&
            stamped_before(time, status.st_ctim))
            return true;
    }
    return false;
}

void preamble_survey_free(PreambleSurvey *survey) {
    forget_answer(survey);
    strlist_free(&survey->macros);
}
