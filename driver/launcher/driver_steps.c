#include "launcher/driver_steps.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text.h"

// What -### prints about the compiler itself.
static const char *const heading[] = {
    "*clang version *",      "Target: *",       "Thread model: *", "InstalledDir: *",
    "Configuration file: *", "Build config: *", " (in-process)"};

const char *command_value(const StrList *command, const char *flag) {
    for (size_t i = command->count; i-- > 1;)
        if (text_equal(command->items[i - 1], flag))
            return command->items[i];
    return NULL;
}

const char *command_find(const StrList *command, const char *start) {
    for (size_t i = command->count; i-- > 0;)
        if (text_starts_with(command->items[i], start))
            return command->items[i];
    return NULL;
}

// Adds the text up to an `end` that no backslash precedes, and takes both off `rest`.
static void take_argument(StrList *arguments, Bytes *rest, char end) {
    Buffer argument = {0};
    size_t at = 0;
    for (; at < rest->size && rest->data[at] != (uint8_t)end; at++) {
        at += rest->data[at] == '\\' && at + 1 < rest->size;
        buffer_add(&argument, &rest->data[at], 1);
    }
    at += at < rest->size;
    *rest = (Bytes){rest->data + at, rest->size - at};
    strlist_add(arguments, buffer_text(&argument));
    arguments->failed |= argument.failed;
    buffer_free(&argument);
}

static StepKind kind_of(const StrList *command) {
    const char *triple = command_value(command, "-triple");
    if (command->count > 1 && text_equal(command->items[1], "-cc1") && triple)
        return text_equal(triple, "amdgcn-amd-amdhsa") ? STEP_DEVICE_COMPILE
               : command_value(command, "-aux-triple") ? STEP_HOST_COMPILE
                                                       : STEP_OTHER;
    if (strlist_contains(command, "-plugin-opt=-amdgpu-internalize-symbols"))
        return STEP_DEVICE_LINK;
    return command_find(command, "-targets=") && command_find(command, "-type=") ? STEP_BUNDLE : STEP_OTHER;
}

// A quoted argument may hold a line end.
static bool read_step(DriverSteps *steps, Bytes *rest) {
    DriverStep step = {0};
    StrList printed = {0};
    for (Bytes quote; bytes_start_with(*rest, " \"") && bytes_take(&quote, rest, 2);)
        take_argument(&printed, rest, '"');
    for (size_t i = 0; i < printed.count; i++) {
        if (!text_equal(printed.items[i], "-record-command-line") || i + 1 == printed.count)
            strlist_add(&step.command, printed.items[i]);
        else
            for (Bytes recorded = bytes_of_text(printed.items[++i]); recorded.size > 0;)
                take_argument(&step.driver_arguments, &recorded, ' ');
    }
    step.kind = kind_of(&step.command);
    bool ok = !printed.failed && !step.command.failed && !step.driver_arguments.failed &&
              VECTOR_PUSH(&steps->list, step);
    if (!ok) {
        strlist_free(&step.command);
        strlist_free(&step.driver_arguments);
    }
    strlist_free(&printed);
    return ok;
}

static void read_message(DriverSteps *steps, Bytes line) {
    Buffer text = {0};
    buffer_add_bytes(&text, line);
    bool is_heading = line.size == 0;
    for (size_t i = 0; i < COUNT_OF(heading); i++)
        is_heading |= fnmatch(heading[i], buffer_text(&text), 0) == 0;
    if (!is_heading)
        buffer_printf(&steps->messages, "%s\n", buffer_text(&text));
    buffer_free(&text);
}

bool driver_steps_read(DriverSteps *steps, Bytes printed) {
    for (Bytes line; printed.size > 0;) {
        if (bytes_start_with(printed, " \"") && !read_step(steps, &printed))
            return false;
        if (text_next_line(&line, &printed))
            read_message(steps, line);
    }
    return !steps->messages.failed;
}

// Any other program might take the question for work.
static bool is_compiler(const char *program) {
    return strstr(path_name(program), "clang") || strstr(path_name(program), "hipcc");
}

// The question would use up a response file that is a pipe.
static const char *find_piped_arguments(const StrList *command) {
    struct stat status;
    for (size_t i = 1; i < command->count; i++)
        if (command->items[i][0] == '@' && stat(command->items[i] + 1, &status) == 0 &&
            !S_ISREG(status.st_mode))
            return command->items[i];
    return NULL;
}

bool driver_steps_ask(DriverSteps *steps, const StrList *command, const char *folder, Refusal *refusal) {
    if (!is_compiler(command->items[0]))
        return refuse(refusal, REFUSAL_OTHER_PROGRAM, command->items[0]);
    if (find_piped_arguments(command))
        return refuse(refusal, REFUSAL_UNKNOWN_FLAG, find_piped_arguments(command));
    // First, as "--" may end the flags.
    StrList question = {0}, environment = {0};
    STRLIST_ADD(&question, command->items[0], "-###", "-frecord-command-line");
    strlist_add_array(&question, (const char *const *)command->items + 1);
    strlist_addf(&environment, "TMPDIR=%s", folder);
    for (char **variable = environ; *variable; variable++)
        if (!text_starts_with(*variable, "TMPDIR="))
            strlist_add(&environment, *variable);

    Buffer printed = {0};
    Error err;
    int status;
    bool ok = process_run(&status, &printed, &question, &environment, &err) ||
              refuse(refusal, REFUSAL_NO_STEPS, err.message);
    // Some releases of clang end with success after an error.
    Bytes mistake = log_first_error(buffer_bytes(&printed));
    if (ok && (status != 0 || printed.failed || !driver_steps_read(steps, buffer_bytes(&printed)) ||
               (mistake = log_first_error(buffer_bytes(&steps->messages))).size > 0)) {
        (void)error_set(&err, "%.*s", (int)mistake.size, mistake.size > 0 ? (const char *)mistake.data : "");
        ok = refuse(refusal, REFUSAL_NO_STEPS, err.message);
    }
    buffer_free(&printed);
    strlist_free(&environment);
    strlist_free(&question);
    return ok;
}

void driver_steps_free(DriverSteps *steps) {
    for (size_t i = 0; i < steps->list.count; i++) {
        strlist_free(&steps->list.items[i].command);
        strlist_free(&steps->list.items[i].driver_arguments);
    }
    VECTOR_FREE(&steps->list);
    buffer_free(&steps->messages);
}
