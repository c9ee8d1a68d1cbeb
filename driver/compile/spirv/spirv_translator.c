#include "compile/spirv/spirv_translator.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text.h"
#include "toolchain/find/toolchain_parts.h"

#include <sys/wait.h>

enum { MOST_LINES_QUOTED = 4, LONGEST_LINE_QUOTED = 300 };

static bool report_missing(const CompilerInfo *info, Error *err) {
    return error_set(err, "%s has no SPIR-V translator", info->title) ||
           error_note(err, "install llvm-spirv-%u on Debian or in conda, or rocm-llvm in ROCm 6.4 or later",
                      info->llvm_major);
}

static bool run_program(int *status, Buffer *said, const StrList *arguments, Error *err) {
    StrList environment = {0};
    STRLIST_ADD(&environment, "LC_ALL=C", "LLVM_DISABLE_SYMBOLIZATION=1");
    if (getenv("LD_LIBRARY_PATH"))
        strlist_addf(&environment, "LD_LIBRARY_PATH=%s", getenv("LD_LIBRARY_PATH"));
    bool ok = process_run(status, said, arguments, &environment, err);
    strlist_free(&environment);
    return ok;
}

static bool report_failure(Pipeline *pipeline, int status, Buffer *said, Error *err) {
    (void)error_set(err, "the SPIR-V translator %s (%s)", WIFSIGNALED(status) ? "crashed" : "failed",
                    process_describe_status(&pipeline->arena, status));
    buffer_replace_all(said, arena_printf(&pipeline->arena, "%s/", pipeline->scratch), "");
    Bytes rest = buffer_bytes(said);
    Bytes line;
    for (unsigned quoted = 0; quoted < MOST_LINES_QUOTED && text_next_line(&line, &rest);) {
        if (bytes_start_with(line, "PLEASE submit") || bytes_start_with(line, "Stack dump"))
            break;
        if (line.size == 0)
            continue;
        (void)error_note(err, "%.*s", line.size < LONGEST_LINE_QUOTED ? (int)line.size : LONGEST_LINE_QUOTED,
                         line.data);
        quoted++;
    }
    return false;
}

static bool translate_file(Buffer *output, Pipeline *pipeline, const StrList *arguments, const char *made,
                           Error *err) {
    Buffer said = {0};
    int status = 0;
    bool ok = arena_check(&pipeline->arena, err) && run_program(&status, &said, arguments, err);
    // A host program that reaps all children hides the status; the output then tells.
    if (ok && status != 0 && !(status == -1 && said.size == 0 && file_exists(made)))
        ok = report_failure(pipeline, status, &said, err);
    if (ok)
        buffer_add_bytes(&pipeline->result->log, buffer_bytes(&said));
    buffer_free(&said);
    return ok && file_read(output, made, err);
}

bool spirv_translate(Buffer *output, Pipeline *pipeline, TranslateDirection direction, Bytes input,
                     const StrList *extra, Error *err) {
    const char *program = toolchain_parts_translator(&pipeline->arena, pipeline->info);
    if (!program)
        return report_missing(pipeline->info, err);
    bool reverse = direction == TRANSLATE_TO_BITCODE;
    const char *given = pipeline_scratch_file(pipeline, reverse ? "module.spv" : "module.bc", input, err);
    if (!given)
        return false;
    const char *made = pipeline_scratch_path(pipeline, reverse ? "translated.bc" : "translated.spv");
    StrList arguments = {0};
    toolchain_add_program(&arguments, &pipeline->info->toolchain, program);
    if (reverse)
        strlist_add(&arguments, "-r");
    if (extra)
        strlist_add_list(&arguments, extra);
    STRLIST_ADD(&arguments, given, "-o", made);
    if (pipeline->options->verbose || pipeline->options->dry_run) {
        text_add_command(&pipeline->result->commands, &arguments);
        buffer_add_char(&pipeline->result->commands, '\n');
    }
    bool ok = pipeline->options->dry_run || translate_file(output, pipeline, &arguments, made, err);
    strlist_free(&arguments);
    return ok;
}
