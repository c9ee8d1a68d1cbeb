// The public calls that compile and link in memory.
#include "api/status.h"
#include "base/message.h"
#include "base/os/path.h"
#include "base/text.h"
#include "build/consumer.h"
#include "build/pins/toolset.h"
#include "format/container/container.h"
#include "options/build_time.h"

#include <stdlib.h>

enum { FIRST_OPTIONS_SIZE = offsetof(hsacc_compile_options, flag_count) + sizeof(size_t) };

typedef struct {
    hsacc_output shown; // first, so that its address is the whole's
    TaskResult result;
} Output;

// Of the command line's flags for outputs, those that mean something without a file.
static const Flag stop_flags[] = {
    {"-c", FLAG_ALONE, flag_set_true, offsetof(Options, object), NULL, NULL},
    {"-S", FLAG_ALONE, flag_set_true, offsetof(Options, assembly), NULL, NULL},
    {"-E", FLAG_ALONE, flag_set_true, offsetof(Options, preprocess), NULL, NULL},
    {"-emit-llvm", FLAG_ALONE, flag_set_true, offsetof(Options, emit_llvm), NULL, NULL},
    {0},
};

static bool read_flags(Options *options, const hsacc_compile_options *given, Error *err) {
    for (size_t i = 0; i < given->flag_count; i++)
        if (!given->flags || !given->flags[i])
            return error_usage(err, "flag %zu of %zu is NULL", i, given->flag_count);
    StrList flags = {0};
    for (size_t i = 0; i < given->flag_count; i++)
        strlist_add(&flags, given->flags[i]);
    const FlagSet sets[] = {
        {options_code_flags, options}, {stop_flags, options}, {options_input_flags, options}};
    bool ok = strlist_check(&flags, err) && flags_parse(sets, COUNT_OF(sets), &options->arena, &flags, err) &&
              build_time_from_environment(&options->epoch, err);
    strlist_free(&flags);
    if (ok && options->inputs.count > 0)
        return error_usage(err, "'%s' is not a flag", options->inputs.items[0].path) ||
               error_note(err, "pass a file's content among the inputs");
    if (ok && options->targets.count > 0)
        return error_usage(err, "the flags name a target") ||
               error_note(err, "leave out -mcpu: the target is a parameter of hsacc_compile");
    return ok;
}

// clang reads the source as its standard input, and would call it <stdin> in messages and in __FILE__.
static bool name_source(Input *input, Arena *arena, const char *name, Error *err) {
    Buffer text = {0};
    buffer_add_text(&text, "#line 1 \"");
    for (const char *c = name; *c; c++)
        buffer_printf(&text, (uint8_t)*c < ' ' || strchr("\"\\?", *c) ? "\\%03o" : "%c", (uint8_t)*c);
    buffer_add_text(&text, "\"\n");
    buffer_add_bytes(&text, text_without_mark(input->content)); // a mark is allowed at the very start only
    input->content = (Bytes){(const uint8_t *)arena_text_n(arena, text.data, text.size), text.size};
    bool ok = buffer_check(&text, err) && arena_check(arena, err);
    buffer_free(&text);
    return ok;
}

static bool add_input(Options *options, const hsacc_input *given, Error *err) {
    if (!given->name || !*path_name(given->name) || !given->data)
        return error_usage(err, "input %zu needs a name and data", options->inputs.count);
    // The name's folder need not exist, so the compiler must not run in it.
    Input input = {path_name(given->name),
                   options->next_language ? options->next_language : language_by_suffix(given->name),
                   {given->data, given->size}};
    bool is_source = language_is_source(input.language) && !container_is_wrapper(input.content) &&
                     language_by_content(input.content) == LANGUAGE_NONE;
    return (!is_source || name_source(&input, &options->arena, given->name, err)) &&
           (VECTOR_PUSH(&options->inputs, input) || error_no_memory(err));
}

static bool read_request(Options *options, const char *target_text, const hsacc_input *inputs, size_t count,
                         const hsacc_compile_options *given, Error *err) {
    Target target;
    if (!target_parse(&target, target_text, err) || !read_flags(options, given, err) ||
        !target_list_add(&options->targets, &target, err))
        return false;
    if (count == 0)
        return error_usage(err, "no inputs");
    if (count > 1 && options_product(options) != PRODUCT_CODE_OBJECT)
        return error_usage(err, "-c, -emit-llvm, -S and -E take one input, not %zu", count) ||
               error_note(err, "make a call for each");
    for (size_t i = 0; i < count; i++)
        if (!add_input(options, &inputs[i], err))
            return false;
    return consumer_check_options(options, false, err);
}

static bool build(TaskResult *result, const Options *options, Error *err) {
    Toolset *toolset = toolset_open(NULL, options, NULL, err);
    Task task = {.options = options,
                 .inputs = options->inputs.items,
                 .input_count = options->inputs.count,
                 .target = options->targets.items[0],
                 .product = options_product(options)};
    bool ok = toolset && toolset_run(result, toolset, &task, err);
    toolset_close(toolset);
    buffer_add_bytes(&result->log, buffer_bytes(&result->commands));
    return ok && buffer_check(&result->log, err);
}

static void take_cause_from_log(Error *err, Bytes log) {
    Bytes cause = log_first_error(log);
    if (cause.size == 0)
        cause = bytes_of_text("the compiler failed; see its log");
    (void)error_context(err, "%.*s", (int)cause.size, (const char *)cause.data);
}

hsacc_status hsacc_compile(hsacc_output **output, const char *target, const hsacc_input *inputs,
                           size_t input_count, const hsacc_compile_options *options) {
    if (output)
        *output = NULL;
    if (!output || !target || !inputs)
        return status_null("output, target and inputs");
    hsacc_compile_options known;
    hsacc_status status = status_read_options(&known, sizeof known, FIRST_OPTIONS_SIZE, options);
    if (status != HSACC_OK)
        return status;
    Output *made = calloc(1, sizeof *made);
    if (!made)
        return status_no_memory();
    Error err = {0};
    Options parsed = {.for_device = true};
    bool ok = read_request(&parsed, target, inputs, input_count, &known, &err) &&
              build(&made->result, &parsed, &err);
    options_free(&parsed);
    if (!ok && err.in_log)
        take_cause_from_log(&err, buffer_bytes(&made->result.log));
    if (!ok && (err.kind == ERROR_USAGE || err.kind == ERROR_NO_MEMORY)) {
        hsacc_output_free(&made->shown);
        return status_report(HSACC_ERROR_INVALID_ARGUMENT, &err);
    }
    Bytes content = ok ? buffer_bytes(&made->result.output) : (Bytes){0};
    made->shown = (hsacc_output){content.data, content.size, buffer_text(&made->result.log)};
    *output = &made->shown;
    return ok ? HSACC_OK : status_report(HSACC_ERROR_COMPILE, &err);
}

void hsacc_output_free(hsacc_output *output) {
    if (!output)
        return;
    Output *whole = (Output *)output;
    task_result_free(&whole->result);
    free(whole);
}
