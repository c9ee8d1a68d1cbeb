// Building a test's source on the OpenCL reference.

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "harness/reference/reference_state.h"
#include "options/language.h"

// The device would print straight to this program's standard output, in the middle of a report.
static const char SILENT_PRINTF[] = "#undef printf\n#define printf(...) ((void)(__VA_ARGS__), 0)\n#line 1\n";

static bool read_source(Buffer *source, const TestDescription *description, Error *err) {
    buffer_add_text(source, SILENT_PRINTF);
    if (description->inline_source.data) {
        buffer_add_bytes(source, description->inline_source);
        return buffer_check(source, err);
    }
    if (language_by_suffix(description->program) != LANGUAGE_OPENCL)
        return error_set(err, "the OpenCL reference needs OpenCL C source, which %s is not",
                         description->program) ||
               error_note(err, "write the expected values in the test, or in a .npy file");
    Buffer text = {0};
    bool ok = file_read_text(&text, description->program, err);
    buffer_add_bytes(source, buffer_bytes(&text));
    buffer_free(&text);
    return ok && buffer_check(source, err);
}

static void add_option(Buffer *options, const char *flag, const char *value) {
    const char *quote = strchr(value, ' ') ? "\"" : "";
    buffer_printf(options, " %s%s%s%s", flag, quote, value, quote);
}

// OpenCL refuses clang's other flags, such as -O0 and -g, which do not change what the source means.
static void add_options(Buffer *options, const StrList *flags) {
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (text_starts_with(flag, "-cl-"))
            add_option(options, flag, "");
        else if (text_starts_with(flag, "-D") || text_starts_with(flag, "-I"))
            add_option(options, flag[1] == 'D' ? "-D" : "-I",
                       !flag[2] && i + 1 < flags->count ? flags->items[++i] : flag + 2);
    }
}

static void note_build_log(const ReferenceProgram *program, Error *err) {
    const Reference *reference = program->reference;
    size_t size = 0;
    reference->cl.GetProgramBuildInfo(program->handle, reference->device, CL_PROGRAM_BUILD_LOG, 0, NULL,
                                      &size);
    char *log = calloc(size + 1, 1);
    if (log && reference->cl.GetProgramBuildInfo(program->handle, reference->device, CL_PROGRAM_BUILD_LOG,
                                                 size, log, NULL) == 0)
        (void)error_note(err, "%s", log);
    free(log);
}

static bool compile(ReferenceProgram *program, const char *source, const char *options, Error *err) {
    Reference *reference = program->reference;
    int32_t status;
    program->handle = reference->cl.CreateProgramWithSource(reference->context, 1, &source, NULL, &status);
    if (!reference_check(status, "read the source", err))
        return false;
    if (reference->cl.BuildProgram(program->handle, 1, &reference->device, options, NULL, NULL) == 0)
        return true;
    (void)error_set(err, "the OpenCL reference (%s) cannot build the source", reference->name);
    note_build_log(program, err);
    return false;
}

ReferenceProgram *reference_build(Reference *reference, const TestDescription *description,
                                  const StrList *flags, Error *err) {
    ReferenceProgram *program = calloc(1, sizeof *program);
    if (!program) {
        (void)error_no_memory(err);
        return NULL;
    }
    program->reference = reference;
    Arena arena = {0};
    Buffer source = {0};
    Buffer options = {0};
    buffer_add_text(&options, "-w -cl-kernel-arg-info");
    add_option(&options, "-I",
               path_folder(&arena, description->program ? description->program : description->path));
    add_options(&options, flags);
    pthread_mutex_lock(&reference->lock);
    bool ok = arena_check(&arena, err) && buffer_check(&options, err) &&
              read_source(&source, description, err) &&
              compile(program, buffer_text(&source), buffer_text(&options), err);
    pthread_mutex_unlock(&reference->lock);
    buffer_free(&options);
    buffer_free(&source);
    arena_free(&arena);
    if (ok)
        return program;
    reference_program_free(program);
    return NULL;
}

void reference_program_free(ReferenceProgram *program) {
    if (program && program->handle)
        program->reference->cl.ReleaseProgram(program->handle);
    free(program);
}
