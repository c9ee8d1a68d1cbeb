#include "api/learn.h"

#include "api/request.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "format/container/select.h"
#include "format/object/demangle.h"
#include "harness/data/parameter.h"
#include "runner/checked_build.h"

typedef struct {
    const Output *output;
    const Target *device;
    size_t target; // that the device gets; past the last for none
} Search;

static bool find_target(void *context, const ImageGroup *group, Error *err) {
    (void)err;
    Search *search = context;
    const Image *chosen = select_image(group, search->device);
    for (size_t i = 0;
         chosen && chosen->kind == IMAGE_CODE_OBJECT && i < search->output->options.targets.count; i++)
        if (bytes_equal(chosen->bytes, buffer_bytes(&search->output->results[i].output)))
            search->target = i;
    return true;
}

// The current folder may be another by now. A header that is no file there comes from the search path.
static bool copy_request(Options *options, const Output *output, Error *err) {
    if (!options_copy(options, &output->options, err))
        return false;
    Arena *arena = &options->arena;
    options->root = options->root ? path_join(arena, output->folder, options->root) : NULL;
    for (size_t i = 0; i < options->paths.count; i++) {
        PathFlag *flag = &options->paths.items[i];
        const char *path = path_join(arena, output->folder, flag->path);
        flag->path = path_kind_is_header(flag->kind) && !file_exists(path) ? flag->path : path;
    }
    for (size_t i = 0; i < output->options.inputs.count; i++) {
        Input input = output->options.inputs.items[i];
        input.path = path_join(arena, output->folder, input.path);
        arena->failed |= !VECTOR_PUSH(&options->inputs, input);
    }
    return arena_check(arena, err);
}

static void keep_given_sources(Lessons *lessons, const Options *options) {
    GivenSource *given = arena_alloc(&lessons->arena, options->inputs.count, sizeof *given);
    for (const Input *input = options->inputs.items;
         given && input < options->inputs.items + options->inputs.count; input++) {
        Bytes text =
            input->content.data && language_is_source(input->language) ? request_source(input) : (Bytes){0};
        if (text.size > 0)
            given[lessons->source.given_count++] = (GivenSource){
                arena_text(&lessons->arena, request_source_name(input)),
                {(const uint8_t *)arena_text_n(&lessons->arena, text.data, text.size), text.size}};
    }
    lessons->source.given = given;
    lessons->source.given_count = lessons->arena.failed ? 0 : lessons->source.given_count;
}

static bool read_metadata(Metadata *metadata, Bytes code) {
    CodeObject object;
    Error ignored;
    return code_object_read(&object, code, &ignored) && metadata_read(metadata, &object, &ignored);
}

// Debug information for templates is slow to make, so a C++ name must leave a pointer in doubt.
static bool lacks_types(Bytes code) {
    Metadata metadata = {0};
    Arena arena = {0};
    Error ignored;
    bool lacks = false;
    if (read_metadata(&metadata, code)) {
        for (size_t k = 0; k < metadata.kernel_count; k++) {
            const Kernel *kernel = &metadata.kernels[k];
            const Parameter *parameters;
            size_t count;
            bool is_mangled = !text_equal(demangle(&arena, kernel->name), kernel->name);
            if (!parameters_read(&parameters, &count, &arena, kernel, (Bytes){0}, &ignored))
                continue;
            for (size_t i = 0; i < count; i++)
                lacks |= is_mangled ? parameters[i].is_dependent && parameters[i].kind == PARAMETER_POINTER
                                    : !parameters[i].is_typed && parameters[i].kind <= PARAMETER_POINTER;
        }
    }
    metadata_free(&metadata);
    arena_free(&arena);
    return lacks;
}

static bool learn(Lessons *lessons, TaskResult *result, const Search *search, hsacc_device *device,
                  Toolset *toolset, const Task *task) {
    Error ignored;
    Compiler *compiler = toolset_compiler_for(toolset, task, &ignored);
    if (!compiler || !task_run(result, compiler, task, &ignored) ||
        !bytes_equal(buffer_bytes(&result->output),
                     buffer_bytes(&search->output->results[search->target].output)))
        return false;
    checked_build_describe(&lessons->described, toolset, task, lacks_types(buffer_bytes(&result->output)));
    (void)read_metadata(&lessons->named, buffer_bytes(&lessons->described));
    checked_build_add_lines(result, toolset, task, true);
    checked_build_learn(&lessons->source, &device->checking.checks, buffer_bytes(&result->output), toolset,
                        task);
    checked_build_locate_sources(&lessons->source, &lessons->arena, task->options, task->inputs->path,
                                 compiler);
    keep_given_sources(lessons, &search->output->options);
    return true;
}

void lessons_learn(Lessons *lessons, TaskResult *result, const Output *output, hsacc_device *device) {
    Error ignored;
    Search search = {output, &device_info(device->device)->target, SIZE_MAX};
    (void)container_walk((Bytes){output->shown.data, output->shown.size}, find_target, &search, &ignored);
    if (search.target == SIZE_MAX)
        return;
    Options options = {0};
    bool ok = copy_request(&options, output, &ignored);
    options.pool = device->compiler.pool;
    Toolset *toolset = ok ? toolset_open(&output->project, &options, NULL, &ignored) : NULL;
    const Task task = toolset ? output_task(&options, search.target) : (Task){0};
    if (!toolset || !learn(lessons, result, &search, device, toolset, &task))
        task_result_free(result);
    toolset_close(toolset);
    options_free(&options);
}

const Kernel *lessons_name_parameters(const Lessons *lessons, const Kernel *kernel) {
    for (size_t i = 0; i < lessons->named.kernel_count; i++)
        if (text_equal(lessons->named.kernels[i].name, kernel->name))
            return &lessons->named.kernels[i];
    return kernel;
}

void lessons_free(Lessons *lessons) {
    buffer_free(&lessons->described);
    metadata_free(&lessons->named);
    VECTOR_FREE(&lessons->source.wave_barriers);
    arena_free(&lessons->arena);
}
