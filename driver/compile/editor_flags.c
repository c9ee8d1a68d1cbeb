#include "compile/editor_flags.h"

#include "compile/clang_flags.h"
#include "compile/hip/hip_guess.h"
#include "compile/hip/hip_header.h"

static void add_hip_headers(StrList *command, Pipeline *pipeline, const Source *source) {
    if (pipeline->hip_headers == HIP_HEADERS_INSTALLED)
        STRLIST_ADD(command, "-include", HIP_WRAPPER_HEADER);
    if (!hip_guess_includes_runtime(pipeline, source))
        STRLIST_ADD(command, "-include", HIP_RUNTIME_HEADER);
}

bool editor_flags_add(StrList *command, Compiler *compiler, const Job *job, size_t index, Error *err) {
    Language language = job->inputs[index].language;
    JobResult unused = {0};
    Pipeline pipeline;
    pipeline_describe(&pipeline, &unused, compiler, job);
    strlist_add(command, "clang");
    Buffer text = {0};
    bool ok = job_read_input(&text, &(uint64_t){0}, job->inputs[index].path, err);
    if (ok && language == LANGUAGE_HIP && !job->options->no_hip_headers)
        add_hip_headers(command, &pipeline,
                        &(Source){.spelled = job->inputs[index].path,
                                  .name = job->names->inputs[index],
                                  .language = language,
                                  .content = buffer_bytes(&text)});
    buffer_free(&text);
    strlist_add_list(command, &job->options->macros);
    clang_add_path_flags(command, &pipeline, language, PATHS_FOLDERS | PATHS_HEADERS);
    ok = ok && clang_add_language_flags(command, &pipeline, language, err);
    STRLIST_ADD(command, "-fsyntax-only", "-x", language_name(language), job->names->inputs[index]);
    ok = ok && arena_check(&pipeline.arena, err) && strlist_check(command, err);
    pipeline_end(&pipeline, false);
    job_result_free(&unused);
    return ok;
}
