// The pipelines: which steps take a job's inputs to its product.

#include "compile/job.h"

#include "base/os/file.h"
#include "base/text.h"
#include "compile/files_read.h"
#include "compile/hip/hip_variables.h"
#include "compile/intrinsics.h"
#include "compile/steps.h"
#include "format/container/container.h"
#include "format/spirv/spirv.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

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

bool job_read_input(Buffer *content, uint64_t *stamp, const char *path, Error *err) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_system(err, errno, "cannot read '%s'", path);
    struct stat status;
    uint8_t magic[4];
    bool is_regular = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    *stamp = is_regular ? lookup_stamp(&status) : 0;
    bool is_module = is_regular && pread(fd, magic, sizeof magic, 0) == sizeof magic &&
                     language_by_content((Bytes){magic, sizeof magic}) == LANGUAGE_SPIRV;
    bool ok = (!is_module || spirv_check_size((uint64_t)status.st_size, err)) &&
              file_read_fd(content, fd, path, err);
    close(fd);
    return ok;
}

static bool load_source(Source *source, Buffer *storage, Pipeline *pipeline, size_t index, Error *err) {
    const Input *input = &pipeline->job->inputs[index];
    *source = (Source){.spelled = input->path,
                       .name = pipeline->job->names->inputs[index],
                       .language = input->language,
                       .content = input->content};
    if (!source->content.data) {
        Fact read = {.kind = LOOKUP_READ, .name = source->name};
        if (!job_read_input(storage, &read.stamp, input->path, err))
            return false;
        facts_add(&pipeline->result->facts, read);
        pipeline->result->has_stream |= read.stamp == 0;
        source->content = buffer_bytes(storage);
        strlist_add(&pipeline->result->dependencies, source->name);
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

static bool identify_source(Source *source, Pipeline *pipeline, Error *err) {
    // A binary file is what its content says: -fgpu-rdc, for one, writes bitcode into .o files.
    if (language_by_content(source->content) != LANGUAGE_NONE)
        source->language = language_by_content(source->content);
    else if (!accept_text(source, err))
        return false;
    if (source->language == LANGUAGE_NONE)
        return error_usage(err, "cannot tell the language of '%s' from its name", source->spelled) ||
               error_note(err, "put -x cl or -x hip before it");
    if (!job_can_make(source->language, pipeline->job->product))
        return error_usage(err, "cannot make %s from '%s' (-x %s)", product_name(pipeline->job->product),
                           source->spelled, language_name(source->language));
    if (pipeline->job->product != PRODUCT_PREPROCESSED && !target_is_spirv64(&pipeline->job->target)) {
        step_list_words(source, pipeline);
        step_find_printf(source, pipeline);
    }
    return true;
}

static bool add_input(SourceList *sources, Buffer *storage, Pipeline *pipeline, size_t index, Error *err) {
    Source source;
    if (!load_source(&source, storage, pipeline, index, err))
        return false;
    if (container_is_wrapper(source.content))
        return step_unbundle(sources, pipeline, &source, err);
    return VECTOR_PUSH(sources, source) || error_no_memory(err);
}

static bool is_direct(const Source *sources, size_t count, bool needs_link_step) {
    return count == 1 && language_is_source(sources[0].language) && !sources[0].mends_printf &&
           !(sources[0].language == LANGUAGE_HIP && needs_link_step);
}

static bool compile(Buffer *output, Pipeline *pipeline, const Source *sources, size_t count, Product product,
                    bool closed, Error *err) {
    bool needs_link_step = (pipeline->options->relocatable_code || !closed) && product >= PRODUCT_ASSEMBLY;
    return is_direct(sources, count, needs_link_step)
               ? step_compile(output, pipeline, sources, product, err)
               : step_compile_together(output, pipeline, sources, count, product,
                                       closed && product == PRODUCT_OBJECT &&
                                           pipeline->job->product == PRODUCT_CODE_OBJECT,
                                       err);
}

// A piece knows nothing of the source. If the whole fails too, its messages are the better ones.
static void explain_failed_piece(Pipeline *pipeline, const Source *sources, size_t count, Error *err) {
    Buffer object = {0}, earlier = pipeline->result->log;
    Error whole;
    pipeline->result->log = (Buffer){0};
    if (pipeline_resume(pipeline, &whole) &&
        !compile(&object, pipeline, sources, count, PRODUCT_OBJECT, true, &whole)) {
        *err = whole;
        buffer_free(&earlier);
    } else {
        (void)error_note(err, "it compiles with --no-split-kernels");
        buffer_free(&pipeline->result->log);
        pipeline->result->log = earlier;
    }
    buffer_free(&object);
}

static bool link_pieces(Pipeline *pipeline, const Source *sources, size_t count, Error *err) {
    ClosedModule closed = {0};
    bool piece_failed = false;
    bool ok = (is_direct(sources, count, pipeline->options->relocatable_code)
                   ? step_close(&closed, pipeline, sources, err)
                   : step_close_together(&closed, pipeline, sources, count, err)) &&
              step_split(&pipeline->result->output, &piece_failed, pipeline, &closed, err);
    buffer_free(&closed.ir);
    if (piece_failed && err->kind == ERROR_FAILED && job_splits(pipeline->job) &&
        !pipeline->options->is_wrapped)
        explain_failed_piece(pipeline, sources, count, err);
    return ok;
}

static const char *quoted(Pipeline *pipeline, const Source *source) {
    return arena_printf(&pipeline->arena, "'%s'", source->spelled);
}

static bool make_part(LinkInput *part, Buffer *storage, Pipeline *pipeline, const Source *source,
                      Error *err) {
    *part = (LinkInput){source->spelled, source->content};
    if (source->language != LANGUAGE_OBJECT) {
        if (!step_assemble(storage, pipeline, source, err))
            return false;
        part->content = buffer_bytes(storage);
    }
    return step_check_object(pipeline, quoted(pipeline, source), part->content, false, err);
}

// Compiles the sources again as one piece, whose text has a fixed order. The first compile has given the
// messages.
static bool link_in_fixed_order(Pipeline *pipeline, const Source *sources, size_t count, Error *err) {
    size_t logged = pipeline->result->log.size;
    (void)pipeline_enter(pipeline, STAGE_FRONT_END);
    bool ok = link_pieces(pipeline, sources, count, err);
    if (ok)
        buffer_truncate(&pipeline->result->log, logged);
    return ok;
}

// `storage` has a buffer for each source.
static bool link_sources(Pipeline *pipeline, const Source *sources, size_t count, Buffer *storage,
                         Error *err) {
    Source *compiled = arena_alloc(&pipeline->arena, count, sizeof *compiled);
    LinkInput *parts = arena_alloc(&pipeline->arena, count + 1, sizeof *parts);
    if (!compiled || !parts)
        return error_no_memory(err);
    size_t compiled_count = 0;
    size_t part_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (reaches_ir(&sources[i]))
            compiled[compiled_count++] = sources[i];
        else if (!make_part(&parts[part_count++], &storage[i], pipeline, &sources[i], err))
            return false;
    }
    // An object from elsewhere may call any function, so then the module is not closed.
    if (job_splits(pipeline->job) && part_count == 0)
        return link_pieces(pipeline, compiled, compiled_count, err);

    Buffer object = {0};
    bool ok = compiled_count == 0 ||
              compile(&object, pipeline, compiled, compiled_count, PRODUCT_OBJECT, part_count == 0, err);
    if (ok && part_count == 0 && !job_has_language(pipeline->job, LANGUAGE_OPENCL) &&
        hip_variables_may_change_places(buffer_bytes(&object)) &&
        pipeline_follows_recipe(pipeline, RECIPE_EVERY_INPUT)) {
        buffer_free(&object);
        return link_in_fixed_order(pipeline, compiled, compiled_count, err);
    }
    if (compiled_count > 0)
        parts[part_count++] = (LinkInput){compiled[0].spelled, buffer_bytes(&object)};
    ok = ok && step_link(&pipeline->result->output, pipeline, parts, part_count, err);
    buffer_free(&object);
    return ok;
}

// -ffile-prefix-map does not reach line markers.
static bool preprocess(Buffer *output, Pipeline *pipeline, const Source *source, Error *err) {
    if (!step_compile(output, pipeline, source, PRODUCT_PREPROCESSED, err))
        return false;
    if (pipeline->info->toolchain.loader)
        buffer_replace_all(output, arena_printf(&pipeline->arena, " \"%s/", pipeline->info->toolchain.prefix),
                           " \"/hsacc/sysroot/");
    return buffer_check(output, err);
}

static bool stop_early(Pipeline *pipeline, const Source *sources, size_t count, Error *err) {
    Buffer *output = &pipeline->result->output;
    Product product = pipeline->job->product;
    if (product == PRODUCT_PREPROCESSED)
        return preprocess(output, pipeline, sources, err);
    // As in clang, code that is to be linked later stays IR.
    if (pipeline->options->relocatable_code && reaches_ir(sources) && count == 1 &&
        product >= PRODUCT_ASSEMBLY)
        product = product == PRODUCT_OBJECT ? PRODUCT_BITCODE : PRODUCT_IR_TEXT;
    bool ok = reaches_ir(sources) ? compile(output, pipeline, sources, count, product, true, err)
                                  : step_assemble(output, pipeline, sources, err);
    return ok && (product != PRODUCT_OBJECT ||
                  step_check_object(pipeline, "the output", buffer_bytes(output), false, err));
}

static bool make_product(Pipeline *pipeline, Source *sources, size_t count, Error *err) {
    if (target_is_spirv64(&pipeline->job->target))
        return step_to_spirv(&pipeline->result->output, pipeline, sources, count, err);
    if (!step_from_spirv(sources, count, pipeline, err))
        return false;
    if (pipeline->job->product != PRODUCT_CODE_OBJECT)
        return stop_early(pipeline, sources, count, err);
    Buffer *objects = arena_alloc(&pipeline->arena, count, sizeof *objects);
    if (!objects)
        return error_no_memory(err);
    bool ok = link_sources(pipeline, sources, count, objects, err);
    for (size_t i = 0; i < count; i++)
        buffer_free(&objects[i]);
    return ok;
}

static bool run_pipeline(Pipeline *pipeline, Error *err) {
    (void)pipeline_enter(pipeline, job_splits(pipeline->job) ? STAGE_FRONT_END : STAGE_COMPILE);
    size_t count = pipeline->job->input_count;
    Buffer *files = arena_alloc(&pipeline->arena, count, sizeof *files);
    if (!files)
        return error_no_memory(err);
    SourceList sources = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_input(&sources, &files[i], pipeline, i, err);
    for (size_t i = 0; ok && i < sources.count; i++)
        ok = identify_source(&sources.items[i], pipeline, err);
    ok = ok && (sources.count > 0 || error_usage(err, "no inputs")) &&
         make_product(pipeline, sources.items, sources.count, err);
    files_read_complete(pipeline);
    VECTOR_FREE(&sources);
    for (size_t i = 0; i < count; i++)
        buffer_free(&files[i]);
    return ok && strlist_check(&pipeline->result->dependencies, err);
}

bool job_run(JobResult *result, Compiler *compiler, const Job *job, Error *err) {
    Pipeline pipeline;
    bool ok = pipeline_begin(&pipeline, result, compiler, job, err) && run_pipeline(&pipeline, err);
    if (!ok && err->kind == ERROR_FAILED && !*err->note && !intrinsics_explain_failure(&pipeline, err) &&
        pipeline.session.crashed)
        (void)error_note(err, "%s stopped on this input; try another optimisation level or toolchain",
                         pipeline.info->title);
    pipeline_end(&pipeline, ok);
    return ok;
}

void job_result_free(JobResult *result) {
    buffer_free(&result->output);
    buffer_free(&result->log);
    buffer_free(&result->commands);
    strlist_free(&result->dependencies);
    facts_free(&result->facts);
    *result = (JobResult){0};
}
