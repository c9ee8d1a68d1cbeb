// The pipelines: which steps take a job's inputs to its product.

#include "compile/job.h"

#include "base/file.h"
#include "base/text.h"
#include "compile/opencl_printf.h"
#include "compile/steps.h"
#include "format/container.h"

// What each kind of input can become. Those that reach IR are compiled together when there are several.
static const struct {
    Product earliest;
    bool preprocesses;
} pipelines[] = {
    [LANGUAGE_OPENCL] = {PRODUCT_IR_TEXT, true},   [LANGUAGE_HIP] = {PRODUCT_IR_TEXT, true},
    [LANGUAGE_IR] = {PRODUCT_IR_TEXT, false},      [LANGUAGE_ASSEMBLY_CPP] = {PRODUCT_OBJECT, true},
    [LANGUAGE_ASSEMBLY] = {PRODUCT_OBJECT, false}, [LANGUAGE_OBJECT] = {PRODUCT_CODE_OBJECT, false},
    [LANGUAGE_SPIRV] = {PRODUCT_IR_TEXT, false},
};

bool job_can_make(Language language, Product product) {
    return product == PRODUCT_PREPROCESSED ? pipelines[language].preprocesses
                                           : product >= pipelines[language].earliest;
}

static bool reaches_ir(const Source *source) {
    return job_can_make(source->language, PRODUCT_BITCODE);
}

static bool load_source(Source *source, Buffer *storage, Run *run, size_t index, Error *err) {
    const Input *input = &run->job->inputs[index];
    *source = (Source){input->path, run->job->names->inputs[index], input->language, input->content, {0}};
    if (!source->content.data) {
        if (!file_read(storage, input->path, err))
            return false;
        source->content = buffer_bytes(storage);
        strlist_add(&run->result->dependencies, source->name);
    }
    return true;
}

static bool accept_text(Source *source, Error *err) {
    // Only the preprocessor skips a byte order mark. The other readers get the rest on standard input.
    Bytes text = text_without_mark(source->content);
    if (text.size < source->content.size && !job_can_make(source->language, PRODUCT_PREPROCESSED)) {
        source->name = "-";
        source->content = text;
    }
    return file_check_not_utf16(text, source->spelled, err);
}

static bool identify_source(Source *source, Run *run, Error *err) {
    // A binary file is what its content says: -fgpu-rdc, for one, writes bitcode into .o files.
    if (language_by_content(source->content) != LANGUAGE_NONE)
        source->language = language_by_content(source->content);
    else if (!accept_text(source, err))
        return false;
    if (source->language == LANGUAGE_NONE)
        return error_usage(err, "cannot tell the language of '%s' from its name", source->spelled) ||
               error_note(err, "put -x cl or -x hip before it");
    if (!job_can_make(source->language, run->job->product))
        return error_usage(err, "cannot make %s from '%s' (-x %s)", product_name(run->job->product),
                           source->spelled, language_name(source->language));
    if (run->job->product != PRODUCT_PREPROCESSED && !target_is_spirv64(&run->job->target))
        step_list_words(source, run);
    return true;
}

static bool add_input(SourceList *sources, Buffer *storage, Run *run, size_t index, Error *err) {
    Source source;
    if (!load_source(&source, storage, run, index, err))
        return false;
    if (container_is_wrapper(source.content))
        return step_unbundle(sources, run, &source, err);
    return VECTOR_PUSH(sources, source) || error_no_memory(err);
}

static bool compile(Buffer *output, Run *run, const Source *sources, size_t count, Product product,
                    bool closed, Error *err) {
    bool needs_link_step = run->options->relocatable_code || !closed;
    bool direct = count == 1 && language_is_source(sources[0].language) &&
                  !opencl_printf_is_called(sources[0].words) &&
                  !(sources[0].language == LANGUAGE_HIP && needs_link_step && product >= PRODUCT_ASSEMBLY);
    return direct ? step_compile(output, run, sources, product, err)
                  : step_compile_together(
                        output, run, sources, count, product,
                        closed && product == PRODUCT_OBJECT && run->job->product == PRODUCT_CODE_OBJECT, err);
}

static const char *quoted(Run *run, const Source *source) {
    return arena_printf(&run->arena, "'%s'", source->spelled);
}

static bool make_part(Part *part, Buffer *storage, Run *run, const Source *source, Error *err) {
    *part = (Part){source->spelled, source->content};
    if (source->language != LANGUAGE_OBJECT) {
        if (!step_assemble(storage, run, source, err))
            return false;
        part->content = buffer_bytes(storage);
    }
    return step_check_object(run, quoted(run, source), part->content, false, err);
}

// `storage` has a buffer for each source.
static bool link_sources(Run *run, const Source *sources, size_t count, Buffer *storage, Error *err) {
    Source *compiled = arena_alloc(&run->arena, count, sizeof *compiled);
    Part *parts = arena_alloc(&run->arena, count + 1, sizeof *parts);
    if (!compiled || !parts)
        return error_no_memory(err);
    size_t compiled_count = 0;
    size_t part_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (reaches_ir(&sources[i]))
            compiled[compiled_count++] = sources[i];
        else if (!make_part(&parts[part_count++], &storage[i], run, &sources[i], err))
            return false;
    }
    Buffer object = {0};
    bool ok = compiled_count == 0 ||
              compile(&object, run, compiled, compiled_count, PRODUCT_OBJECT, part_count == 0, err);
    if (compiled_count > 0)
        parts[part_count++] = (Part){compiled[0].spelled, buffer_bytes(&object)};
    ok = ok && step_link(&run->result->output, run, parts, part_count, err);
    buffer_free(&object);
    return ok;
}

// -ffile-prefix-map does not reach line markers.
static bool preprocess(Buffer *output, Run *run, const Source *source, Error *err) {
    if (!step_compile(output, run, source, PRODUCT_PREPROCESSED, err))
        return false;
    if (run->info->toolchain.loader)
        buffer_replace_all(output, arena_printf(&run->arena, " \"%s/", run->info->toolchain.prefix),
                           " \"/hsacc/sysroot/");
    return buffer_check(output, err);
}

static bool stop_early(Run *run, const Source *sources, size_t count, Error *err) {
    Buffer *output = &run->result->output;
    Product product = run->job->product;
    if (product == PRODUCT_PREPROCESSED)
        return preprocess(output, run, sources, err);
    // As in clang, code that is to be linked later stays IR.
    if (run->options->relocatable_code && reaches_ir(sources) && count == 1 && product >= PRODUCT_ASSEMBLY)
        product = product == PRODUCT_OBJECT ? PRODUCT_BITCODE : PRODUCT_IR_TEXT;
    bool ok = reaches_ir(sources) ? compile(output, run, sources, count, product, true, err)
                                  : step_assemble(output, run, sources, err);
    return ok && (product != PRODUCT_OBJECT ||
                  step_check_object(run, "the output", buffer_bytes(output), false, err));
}

static bool make_product(Run *run, Source *sources, size_t count, Error *err) {
    if (target_is_spirv64(&run->job->target))
        return step_to_spirv(&run->result->output, run, sources, count, err);
    if (!step_from_spirv(sources, count, run, err))
        return false;
    if (run->job->product != PRODUCT_CODE_OBJECT)
        return stop_early(run, sources, count, err);
    Buffer *objects = arena_alloc(&run->arena, count, sizeof *objects);
    if (!objects)
        return error_no_memory(err);
    bool ok = link_sources(run, sources, count, objects, err);
    for (size_t i = 0; i < count; i++)
        buffer_free(&objects[i]);
    return ok;
}

static bool run_pipeline(Run *run, Error *err) {
    size_t count = run->job->input_count;
    Buffer *files = arena_alloc(&run->arena, count, sizeof *files);
    if (!files)
        return error_no_memory(err);
    SourceList sources = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_input(&sources, &files[i], run, i, err);
    for (size_t i = 0; ok && i < sources.count; i++)
        ok = identify_source(&sources.items[i], run, err);
    ok = ok && (sources.count > 0 || error_usage(err, "no inputs")) &&
         make_product(run, sources.items, sources.count, err);
    VECTOR_FREE(&sources);
    for (size_t i = 0; i < count; i++)
        buffer_free(&files[i]);
    return ok && strlist_check(&run->result->dependencies, err);
}

bool job_run(JobResult *result, Compiler *compiler, const Job *job, Error *err) {
    Run run;
    bool ok = run_begin(&run, result, compiler, job, err) && run_pipeline(&run, err);
    if (!ok && run.session.crashed)
        (void)error_note(err, "%s stopped on this input; try another optimisation level or toolchain",
                         run.info->title);
    run_end(&run, ok);
    return ok;
}

void job_result_free(JobResult *result) {
    buffer_free(&result->output);
    buffer_free(&result->log);
    buffer_free(&result->commands);
    strlist_free(&result->dependencies);
    facts_free(&result->facts);
    result->recipe = 0;
}
