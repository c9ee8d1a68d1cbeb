#include "compile/steps.h"

#include "compile/assembly/assembly_errors.h"
#include "compile/clang_flags.h"

// `version` is 0 for the job's.
static bool assemble(Buffer *output, Buffer *messages, const Assembled *input, unsigned version, Error *err) {
    Pipeline *pipeline = input->pipeline;
    const Source source = {.spelled = input->name,
                           .name = input->is_piped ? "-" : input->name,
                           .language = LANGUAGE_ASSEMBLY,
                           .content = input->text};
    StrList flags = {0};
    STRLIST_ADD(&flags, "-c", "-I", ".");
    bool ok = clang_add_source_flags(&flags, pipeline, &source, err);
    if (version != 0)
        strlist_addf(&flags, "-mcode-object-version=%u", version);
    ok = ok &&
         pipeline_clang_with_log(output, messages, pipeline, &flags, source_standard_input(&source), err);
    strlist_free(&flags);
    return ok;
}

// An assembler that does not know the directive takes the version from a flag.
static bool assemble_as_stated(Buffer *output, Buffer *messages, Assembled *input, Bytes directive,
                               unsigned version, Error *err) {
    Pipeline *pipeline = input->pipeline;
    if (!compiler_choose_version(&version, pipeline->info, &pipeline->job->target, version, err)) {
        buffer_truncate(messages, 0);
        return false;
    }
    uint8_t *text = arena_alloc(&pipeline->arena, input->text.size + 1, 1);
    if (!text)
        return error_no_memory(err);
    memcpy(text, input->text.data, input->text.size);
    memset(text + (directive.data - input->text.data), ' ', directive.size);
    *input = (Assembled){pipeline, input->name, {text, input->text.size}, true};
    buffer_truncate(messages, 0);
    return assemble(output, messages, input, version, err);
}

bool step_assemble(Buffer *output, Pipeline *pipeline, const Source *source, Error *err) {
    // clang would preprocess into a temporary file, whose name would reach the debug information.
    Buffer text = {0}, messages = {0};
    bool preprocesses = source->language == LANGUAGE_ASSEMBLY_CPP;
    if (preprocesses && !step_compile(&text, pipeline, source, PRODUCT_PREPROCESSED, err)) {
        buffer_free(&text);
        return false;
    }
    bool is_piped = source_standard_input(source).data != NULL;
    Assembled input = {pipeline, is_piped ? source->spelled : source->name,
                       preprocesses ? buffer_bytes(&text) : source->content, is_piped || preprocesses};
    bool ok = assemble(output, &messages, &input, 0, err);

    unsigned version = 0;
    Bytes directive = !ok && err->in_log
                          ? assembly_find_refused_version(&version, &input, buffer_bytes(&messages))
                          : (Bytes){0};
    if (directive.data)
        ok = assemble_as_stated(output, &messages, &input, directive, version, err);
    if (!ok && err->in_log)
        assembly_explain(&input, buffer_bytes(&messages), err);
    assembly_add_messages(&pipeline->result->log, &input, buffer_bytes(&messages));
    buffer_free(&messages);
    buffer_free(&text);
    return ok;
}
