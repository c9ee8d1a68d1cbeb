#include "compile/hip/hip_header.h"

#include "base/text.h"
#include "compile/clang_flags.h"
#include "compile/files_read.h"
#include "compile/hip/hip_guess.h"
#include "compile/preamble/preamble_survey.h"

#include <stdlib.h>

static bool is_runtime(const char *name) {
    return text_equal(name, HIP_RUNTIME_HEADER) || text_ends_with(name, "/" HIP_RUNTIME_HEADER);
}

static bool lists_runtime(const StrList *files) {
    for (size_t i = 0; i < files->count; i++)
        if (is_runtime(files->items[i]))
            return true;
    return false;
}

// Even one that is split by a line splice.
static bool may_have_includes(Bytes text) {
    for (size_t i = 1; i + 1 < text.size; i++)
        if (text.data[i] == '\\' && is_space(text.data[i + 1]) && is_word_char(text.data[i - 1]))
            return true;
    return bytes_contain(text, "include") || bytes_contain(text, "import") || bytes_contain(text, "?\?/");
}

static bool may_force_headers(const Options *options) {
    for (size_t i = 0; i < options->paths.count; i++)
        if (path_kind_is_header(options->paths.items[i].kind))
            return true;
    return known_flags_find_unsafe(&options->compiler_flags, SHORTCUT_BEFORE_IR) != NULL;
}

// True when the stored survey of the preamble settles the question.
static bool ask_preamble(bool *includes, Pipeline *pipeline, const Source *source, const StrList *wrapper) {
    PreambleText text = preamble_text_read(source->content);
    PreambleSurvey survey = {0};
    const Preamble preamble = {pipeline, source, wrapper, true, text.directives.items, text.whole, false};
    size_t end = text.whole > 0 ? text.directives.items[text.whole - 1].end : 0;
    bool surveyed = preamble_survey(&survey, &preamble, NULL);
    *includes = surveyed && lists_runtime(&survey.files);
    bool settled =
        *includes ||
        (surveyed && !may_have_includes((Bytes){source->content.data + end, source->content.size - end}));
    if (settled)
        facts_add_all(&pipeline->result->facts, &survey.facts);
    preamble_survey_free(&survey);
    VECTOR_FREE(&text.directives);
    return settled;
}

static bool ask_source(Pipeline *pipeline, const Source *source, const StrList *wrapper) {
    StrList flags = {0}, files = {0};
    Buffer output = {0};
    Error ignored;
    const char *list = files_read_ask(&flags, pipeline);
    strlist_add_list(&flags, wrapper);
    STRLIST_ADD(&flags, "-E", "-P");
    bool includes = clang_add_source_flags(&flags, pipeline, source, &ignored) &&
                    pipeline_clang_quietly(&output, pipeline, &flags, source_standard_input(source)) &&
                    files_read_collect(&files, list, &pipeline->result->facts, &ignored) &&
                    lists_runtime(&files);
    buffer_free(&output);
    strlist_free(&files);
    strlist_free(&flags);
    return includes;
}

static bool clang_finds_runtime(Pipeline *pipeline, const Source *source, const StrList *wrapper) {
    if (pipeline->options->dry_run ||
        (!may_have_includes(source->content) && !may_force_headers(pipeline->options)))
        return false;
    bool includes;
    if (pipeline_takes_shortcut(pipeline, SHORTCUT_BEFORE_IR) &&
        ask_preamble(&includes, pipeline, source, wrapper))
        return includes;
    return ask_source(pipeline, source, wrapper);
}

static bool has_read_runtime(const Pipeline *pipeline, size_t first_fact) {
    const Facts *facts = &pipeline->result->facts;
    for (size_t i = first_fact; i < facts->list.count; i++)
        if (facts->list.items[i].kind == LOOKUP_READ && is_runtime(facts->list.items[i].name))
            return true;
    return false;
}

// A source that includes the header is compiled as hipcc would, so that its macros reach the header. If it
// then fails, and the include was never reached or only clang had seen it, the header is forced in after all.
bool hip_header_run(Buffer *output, Pipeline *pipeline, SourceCommand command, Error *err) {
    StrList forced = {0};
    command.forced = &forced;
    if (pipeline->options->no_hip_headers)
        return preamble_run(output, pipeline, &command, err);
    if (pipeline->hip_headers == HIP_HEADERS_INSTALLED || pipeline->options->is_wrapped)
        STRLIST_ADD(&forced, "-include", HIP_WRAPPER_HEADER);
    if (pipeline->options->is_wrapped) {
        bool ok = preamble_run(output, pipeline, &command, err);
        strlist_free(&forced);
        return ok;
    }

    bool asks = options_allow_recipe(pipeline->options, RECIPE_EVERY_INPUT);
    bool guessed = hip_guess_includes_runtime(pipeline, command.source);
    bool includes = guessed || (asks && clang_finds_runtime(pipeline, command.source, &forced));
    size_t first_fact = pipeline->result->facts.list.count, logged = pipeline->result->log.size;
    bool ok = includes && preamble_run(output, pipeline, &command, err);
    // hiprtc's header lies in the cache folder, of which there are no facts.
    bool may_lack_it = !guessed || (pipeline->hip_headers == HIP_HEADERS_INSTALLED &&
                                    !has_read_runtime(pipeline, first_fact));
    if (!includes || (!ok && asks && err->in_log && err->kind == ERROR_FAILED && may_lack_it)) {
        includes = false;
        buffer_truncate(&pipeline->result->log, logged);
        STRLIST_ADD(&forced, "-include", HIP_RUNTIME_HEADER);
        ok = preamble_run(output, pipeline, &command, err);
    }
    if (includes != guessed)
        (void)pipeline_follows_recipe(pipeline, RECIPE_EVERY_INPUT);
    strlist_free(&forced);
    return ok;
}
