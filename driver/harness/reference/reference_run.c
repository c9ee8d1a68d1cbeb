// Running one case on the OpenCL reference.

#include "harness/reference/reference_state.h"

typedef struct {
    Reference *reference;
    ClHandle kernel;
    ClHandle *buffers;     // or images or samplers, by argument
    VECTOR(void *) shared; // the parts of buffer arrays, in order; only shared memory has addresses
} Run;

static bool set_argument(const Run *run, unsigned index, size_t size, const void *value, Error *err) {
    return reference_check(run->reference->cl.SetKernelArg(run->kernel, index, size, value), "set it", err);
}

static bool set_buffer(ClHandle *buffer, const Run *run, unsigned index, void *content, size_t size,
                       Error *err) {
    int32_t status;
    *buffer = run->reference->cl.CreateBuffer(
        run->reference->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size, content, &status);
    return reference_check(status, "make its buffer", err) &&
           set_argument(run, index, sizeof *buffer, buffer, err);
}

static bool copy_shared(const Run *run, void *to, const void *from, size_t size, Error *err) {
    return reference_check(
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
    case ARGUMENT_IMAGE:
        return fill_content(content, argument, fill, err) &&
               reference_make_image(buffer, run->reference, &argument->image, content->data, err) &&
               set_argument(run, index, sizeof *buffer, buffer, err);
    default:
        return reference_make_sampler(buffer, run->reference, &argument->sampler, err) &&
               set_argument(run, index, sizeof *buffer, buffer, err);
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
    return reference_check(status ? status : reference->cl.Finish(reference->queue), "run the kernel", err);
}

static bool read_outputs(Buffer *outputs, const Run *run, const TestCase *test, Error *err) {
    const Reference *reference = run->reference;
    size_t next_shared = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < test->argument_count; i++) {
        const TestArgument *argument = &test->arguments[i];
        if (argument->kind == ARGUMENT_BUFFER)
            ok = reference_check(reference->cl.EnqueueReadBuffer(reference->queue, run->buffers[i], true, 0,
                                                                 outputs[i].size, outputs[i].data, 0, NULL,
                                                                 NULL),
                                 "read a buffer", err);
        if (argument->kind == ARGUMENT_IMAGE)
            ok = reference_read_image(outputs[i].data, reference, run->buffers[i], &argument->image, err);
        for (unsigned part = 0; ok && argument->kind == ARGUMENT_BUFFER_ARRAY && part < argument->parts;
             part++) {
            size_t size = argument->size / argument->parts;
            ok = copy_shared(run, outputs[i].data + part * size, run->shared.items[next_shared++], size, err);
        }
    }
    return ok;
}

static void run_free(Run *run, const TestCase *test) {
    const OpenClApi *cl = &run->reference->cl;
    for (size_t i = 0; i < test->argument_count; i++)
        if (run->buffers[i])
            (test->arguments[i].kind == ARGUMENT_SAMPLER ? cl->ReleaseSampler
                                                         : cl->ReleaseMemObject)(run->buffers[i]);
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
    bool ok = reference_check(status, "find the kernel", err);
    for (size_t i = 0; ok && i < test->argument_count; i++)
        ok = pass_argument(&run.buffers[i], &outputs[i], &run, &test->arguments[i], fill, err) ||
             error_context(err, "argument %u", test->arguments[i].index);
    ok = ok && launch(&run, test, err) && read_outputs(outputs, &run, test, err);
    run_free(&run, test);
    pthread_mutex_unlock(&run.reference->lock);
    return ok;
}
