#include "harness/reference.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/language.h"
#include "harness/opencl_api.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

enum { NAME_SIZE = 256, MOST_PLATFORMS = 16 };

struct Reference {
    OpenClApi cl;
    ClHandle device, context, queue;
    pthread_mutex_t lock; // one build or run at a time: the device uses every core for each
    char name[2 * NAME_SIZE + 2];
};

struct ReferenceProgram {
    Reference *reference;
    ClHandle handle;
};

#define FUNCTION(name)                                                                                       \
    { "cl" #name, offsetof(OpenClApi, name) }
static const struct {
    const char *name;
    size_t offset;
} FUNCTIONS[] = {
    FUNCTION(GetPlatformIDs),
    FUNCTION(GetPlatformInfo),
    FUNCTION(GetDeviceIDs),
    FUNCTION(GetDeviceInfo),
    FUNCTION(CreateContext),
    FUNCTION(CreateCommandQueue),
    FUNCTION(CreateProgramWithSource),
    FUNCTION(BuildProgram),
    FUNCTION(GetProgramBuildInfo),
    FUNCTION(CreateKernel),
    FUNCTION(GetKernelArgInfo),
    FUNCTION(SetKernelArg),
    FUNCTION(SetKernelExecInfo),
    FUNCTION(CreateBuffer),
    FUNCTION(SVMAlloc),
    FUNCTION(SVMFree),
    FUNCTION(EnqueueSVMMemcpy),
    FUNCTION(EnqueueReadBuffer),
    FUNCTION(EnqueueNDRangeKernel),
    FUNCTION(Finish),
    FUNCTION(ReleaseMemObject),
    FUNCTION(ReleaseKernel),
    FUNCTION(ReleaseProgram),
    FUNCTION(ReleaseCommandQueue),
    FUNCTION(ReleaseContext),
};

// The statuses that a test's author can cause.
static const struct {
    int32_t status;
    const char *cause;
} CAUSES[] = {
    {-5, "the device is out of resources"},
    {-43, "a build option is not valid"},
    {-46, "there is no kernel of that name"},
    {-49, "the kernel has no such argument"},
    {-50, "the value does not suit the argument"},
    {-51, "the size does not suit the argument"},
    {-52, "an argument is missing"},
    {-54, "the local size does not suit the kernel or the global size"},
    {-61, "the buffer is empty or too large"},
};

static bool check(int32_t status, const char *step, Error *err) {
    if (status == 0)
        return true;
    for (size_t i = 0; i < COUNT_OF(CAUSES); i++)
        if (CAUSES[i].status == status)
            return error_set(err, "the OpenCL reference cannot %s: %s", step, CAUSES[i].cause);
    return error_set(err, "the OpenCL reference cannot %s: OpenCL error %d", step, status);
}

static bool advise_install(Error *err) {
    return error_note(err, "install PoCL: on Debian, the packages pocl-opencl-icd and ocl-icd-libopencl1");
}

// The library is never closed, as its drivers keep threads running.
static bool load_library(OpenClApi *cl, Error *err) {
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return error_set(err, "cannot load OpenCL: %s", dlerror()) || advise_install(err);
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        void *function = dlsym(library, FUNCTIONS[i].name);
        if (!function)
            return error_set(err, "libOpenCL.so.1 lacks %s", FUNCTIONS[i].name) || advise_install(err);
        memcpy((char *)cl + FUNCTIONS[i].offset, &function, sizeof function);
    }
    return true;
}

// Of two devices PoCL's is better, and then a CPU, which shares the least with the code under test.
static void consider_platform(Reference *reference, int *best_rank, ClHandle platform) {
    const OpenClApi *cl = &reference->cl;
    ClHandle device;
    bool is_cpu = cl->GetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL) == 0;
    if (!is_cpu &&
        cl->GetDeviceIDs(platform, CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR, 1, &device, NULL))
        return;
    char platform_name[NAME_SIZE] = "";
    char device_name[NAME_SIZE] = "";
    cl->GetPlatformInfo(platform, CL_PLATFORM_NAME, NAME_SIZE - 1, platform_name, NULL);
    cl->GetDeviceInfo(device, CL_DEVICE_NAME, NAME_SIZE - 1, device_name, NULL);
    bool is_pocl = text_equal(platform_name, "Portable Computing Language");
    int rank = 1 + is_cpu + 2 * is_pocl;
    if (rank <= *best_rank)
        return;
    *best_rank = rank;
    reference->device = device;
    snprintf(reference->name, sizeof reference->name, "%s: %s", is_pocl ? "PoCL" : platform_name,
             device_name);
}

static bool open_device(Reference *reference, Error *err) {
    const OpenClApi *cl = &reference->cl;
    ClHandle platforms[MOST_PLATFORMS];
    uint32_t count = 0;
    if (cl->GetPlatformIDs(MOST_PLATFORMS, platforms, &count) != 0)
        count = 0;
    int best_rank = 0;
    for (uint32_t i = 0; i < count && i < MOST_PLATFORMS; i++)
        consider_platform(reference, &best_rank, platforms[i]);
    if (!reference->device)
        return error_set(err, "there is no OpenCL device to take expected values from") ||
               advise_install(err);
    int32_t status;
    reference->context = cl->CreateContext(NULL, 1, &reference->device, NULL, NULL, &status);
    if (status == 0)
        reference->queue = cl->CreateCommandQueue(reference->context, reference->device, 0, &status);
    return check(status, "open its device", err);
}

Reference *reference_open(Error *err) {
    Reference *reference = calloc(1, sizeof *reference);
    if (!reference) {
        (void)error_no_memory(err);
        return NULL;
    }
    pthread_mutex_init(&reference->lock, NULL);
    if (load_library(&reference->cl, err) && open_device(reference, err))
        return reference;
    reference_close(reference);
    return NULL;
}

void reference_close(Reference *reference) {
    if (!reference)
        return;
    if (reference->queue)
        reference->cl.ReleaseCommandQueue(reference->queue);
    if (reference->context)
        reference->cl.ReleaseContext(reference->context);
    pthread_mutex_destroy(&reference->lock);
    free(reference);
}

const char *reference_name(const Reference *reference) {
    return reference->name;
}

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
    if (!check(status, "read the source", err))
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

typedef struct {
    Reference *reference;
    ClHandle kernel;
    ClHandle *buffers;     // by argument
    VECTOR(void *) shared; // the parts of buffer arrays, in order; only shared memory has addresses
} Run;

static bool set_argument(const Run *run, unsigned index, size_t size, const void *value, Error *err) {
    return check(run->reference->cl.SetKernelArg(run->kernel, index, size, value), "set it", err);
}

static bool set_buffer(ClHandle *buffer, const Run *run, unsigned index, void *content, size_t size,
                       Error *err) {
    int32_t status;
    *buffer = run->reference->cl.CreateBuffer(
        run->reference->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size, content, &status);
    return check(status, "make its buffer", err) && set_argument(run, index, sizeof *buffer, buffer, err);
}

static bool copy_shared(const Run *run, void *to, const void *from, size_t size, Error *err) {
    return check(
        run->reference->cl.EnqueueSVMMemcpy(run->reference->queue, true, to, from, size, 0, NULL, NULL),
        "copy a buffer", err);
}

static bool set_buffer_array(ClHandle *table, Run *run, const TestArgument *argument, const Buffer *content,
                             Error *err) {
    const Reference *reference = run->reference;
    size_t first = run->shared.count;
    size_t size = argument->size / argument->parts;
    for (unsigned i = 0; i < argument->parts; i++) {
        if (!VECTOR_PUSH(&run->shared, NULL))
            return error_no_memory(err);
        void *part = reference->cl.SVMAlloc(reference->context, CL_MEM_READ_WRITE, size, 0);
        run->shared.items[first + i] = part;
        if (!part)
            return error_set(err, "%s gives no shared memory, which an array of buffers needs",
                             reference->name);
        if (!copy_shared(run, part, content->data + i * size, size, err))
            return false;
    }
    // A device that shares all of the host's memory may refuse this call, and does not need it.
    (void)reference->cl.SetKernelExecInfo(run->kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                          run->shared.count * sizeof(void *), run->shared.items);
    return set_buffer(table, run, argument->index, run->shared.items + first,
                      argument->parts * sizeof(void *), err);
}

static bool is_local_pointer(const Run *run, unsigned index) {
    uint32_t space = 0;
    run->reference->cl.GetKernelArgInfo(run->kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                                        &space, NULL);
    return space == CL_KERNEL_ARG_ADDRESS_LOCAL;
}

static bool fill_content(Buffer *content, const TestArgument *argument, uint8_t fill, Error *err) {
    buffer_truncate(content, 0);
    uint8_t *data = buffer_extend(content, argument->size);
    if (data && argument->input.data)
        memcpy(data, argument->input.data, argument->size);
    else if (data)
        memset(data, fill, argument->size);
    return buffer_check(content, err);
}

static bool pass_argument(ClHandle *buffer, Buffer *content, Run *run, const TestArgument *argument,
                          uint8_t fill, Error *err) {
    unsigned index = argument->index;
    switch (argument->kind) {
    case ARGUMENT_VALUE: return set_argument(run, index, argument->size, argument->input.data, err);
    case ARGUMENT_BUFFER:
        return fill_content(content, argument, fill, err) &&
               set_buffer(buffer, run, index, content->data, content->size, err);
    case ARGUMENT_BUFFER_ARRAY:
        return fill_content(content, argument, fill, err) &&
               set_buffer_array(buffer, run, argument, content, err);
    case ARGUMENT_NULL:
        return set_argument(run, index, is_local_pointer(run, index) ? argument->size : sizeof(ClHandle),
                            NULL, err);
    case ARGUMENT_LOCAL: return set_argument(run, index, argument->size, NULL, err);
    default: return error_set(err, "the OpenCL reference takes no images or samplers");
    }
}

static bool launch(const Run *run, const TestCase *test, Error *err) {
    size_t offset[3];
    size_t global[3];
    size_t local[3];
    for (size_t i = 0; i < 3; i++) {
        offset[i] = test->global_offset[i];
        global[i] = test->global_size[i];
        local[i] = test->local_size[i];
    }
    const Reference *reference = run->reference;
    int32_t status =
        reference->cl.EnqueueNDRangeKernel(reference->queue, run->kernel, test->dimensions, offset, global,
                                           local[0] ? local : NULL, 0, NULL, NULL);
    return check(status ? status : reference->cl.Finish(reference->queue), "run the kernel", err);
}

static bool read_outputs(Buffer *outputs, const Run *run, const TestCase *test, Error *err) {
    const Reference *reference = run->reference;
    size_t next_shared = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < test->argument_count; i++) {
        const TestArgument *argument = &test->arguments[i];
        if (argument->kind == ARGUMENT_BUFFER)
            ok = check(reference->cl.EnqueueReadBuffer(reference->queue, run->buffers[i], true, 0,
                                                       outputs[i].size, outputs[i].data, 0, NULL, NULL),
                       "read a buffer", err);
        for (unsigned part = 0; ok && argument->kind == ARGUMENT_BUFFER_ARRAY && part < argument->parts;
             part++) {
            size_t size = argument->size / argument->parts;
            ok = copy_shared(run, outputs[i].data + part * size, run->shared.items[next_shared++], size, err);
        }
    }
    return ok;
}

static void run_free(Run *run, size_t argument_count) {
    const OpenClApi *cl = &run->reference->cl;
    for (size_t i = 0; i < argument_count; i++)
        if (run->buffers[i])
            cl->ReleaseMemObject(run->buffers[i]);
    for (size_t i = 0; i < run->shared.count; i++)
        if (run->shared.items[i])
            cl->SVMFree(run->reference->context, run->shared.items[i]);
    if (run->kernel)
        cl->ReleaseKernel(run->kernel);
    VECTOR_FREE(&run->shared);
    free(run->buffers);
}

bool reference_run(Buffer *outputs, ReferenceProgram *program, const TestCase *test, uint8_t fill,
                   Error *err) {
    Run run = {.reference = program->reference,
               .buffers = calloc(test->argument_count + 1, sizeof(ClHandle))};
    if (!run.buffers)
        return error_no_memory(err);
    pthread_mutex_lock(&run.reference->lock);
    int32_t status;
    run.kernel = run.reference->cl.CreateKernel(program->handle, test->kernel, &status);
    bool ok = check(status, "find the kernel", err);
    for (size_t i = 0; ok && i < test->argument_count; i++)
        ok = pass_argument(&run.buffers[i], &outputs[i], &run, &test->arguments[i], fill, err) ||
             error_context(err, "argument %u", test->arguments[i].index);
    ok = ok && launch(&run, test, err) && read_outputs(outputs, &run, test, err);
    run_free(&run, test->argument_count);
    pthread_mutex_unlock(&run.reference->lock);
    return ok;
}
