#include "compile/preamble/preamble_trial.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "compile/preamble/preamble_obstacles.h"
#include "compile/preamble/precompiled.h"

// Lists the line that declares or defines each symbol, up to the numbers that follow from the order.
static void list_symbols(StrList *symbols, Bytes ir, bool any_order) {
    for (Bytes line; text_next_line(&line, &ir);) {
        bool is_function = bytes_start_with(line, "declare ") || bytes_start_with(line, "define ");
        if (!is_function && !bytes_start_with(line, "@"))
            continue;
        const uint8_t *end = is_function ? memchr(line.data, '(', line.size)
                                         : memmem(line.data, line.size, "global ", strlen("global "));
        const uint8_t *name = memchr(line.data, '@', line.size);
        if (is_function && name)
            end = memchr(name, '(', line.size - (size_t)(name - line.data));
        else if (!end)
            end = memmem(line.data, line.size, "constant ", strlen("constant "));
        Bytes head = {line.data, end ? (size_t)(end - line.data) : line.size};
        if (!precompiled_order_shows_in(head) && !(is_function && bytes_contain(head, "@llvm.")) &&
            !(any_order && bytes_contain(head, " = private ")))
            strlist_add_n(symbols, (const char *)head.data, head.size);
    }
    if (any_order)
        strlist_sort(symbols);
}

static bool lists_are_equal(const StrList *a, const StrList *b) {
    bool equal = a->count == b->count && !a->failed && !b->failed;
    for (size_t i = 0; equal && i < a->count; i++)
        equal = text_equal(a->items[i], b->items[i]);
    return equal;
}

static void add_pop_tests(Buffer *tests, const PreambleSurvey *survey, Pipeline *pipeline) {
    for (size_t i = 0; i < survey->files.count; i++) {
        // clang's own headers leave some of their private macros pushed.
        if (path_is_inside(survey->files.items[i], pipeline->info->resource_folder))
            continue;
        Buffer text = {0};
        Error ignored;
        tests->failed |= !file_read(
            &text, source_names_locate(&pipeline->arena, pipeline->job->names, survey->files.items[i]),
            &ignored);
        preamble_add_pop_tests(tests, buffer_bytes(&text));
        buffer_free(&text);
    }
}

void preamble_trial_run(PreambleTrial *trial, const Preamble *preamble, const PreambleSurvey *survey,
                        const char *header) {
    StrList flags = {0};
    Buffer tests = {0};
    STRLIST_ADD(&flags, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-w");
    if (!header)
        add_pop_tests(&tests, survey, preamble->pipeline);
    PreambleCall call = {.header = header, .tail = buffer_text(&tests)};
    trial->compiles = !tests.failed && preamble_call_clang(&call, preamble, &survey->macros, &flags);
    list_symbols(&trial->symbols, buffer_bytes(&call.output), preamble->allows_any_order);
    preamble_call_free(&call);
    buffer_free(&tests);
    strlist_free(&flags);
}

void preamble_trial_run_apart(PreambleTrial *trial, const Preamble *preamble, const PreambleSurvey *survey) {
    Pipeline pipeline;
    JobResult result = {0};
    Error ignored;
    Preamble apart = *preamble;
    apart.pipeline = &pipeline;
    if (pipeline_begin(&pipeline, &result, preamble->pipeline->compiler, preamble->pipeline->job, &ignored))
        preamble_trial_run(trial, &apart, survey, NULL);
    pipeline_end(&pipeline, false);
    job_result_free(&result);
}

const char *preamble_trial_find_difference(const PreambleTrial *plain, const PreambleTrial *precompiled) {
    if (!plain->compiles || !precompiled->compiles)
        return "it leaves a pragma open, or does not compile alone";
    return lists_are_equal(&plain->symbols, &precompiled->symbols)
               ? NULL
               : "its definitions would differ, or come in another order";
}
