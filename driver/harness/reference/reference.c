#include "harness/reference/reference.h"

#include "base/text.h"
#include "harness/reference/reference_state.h"

#include <dlfcn.h>
#include <stdio.h>

enum { MOST_PLATFORMS = 16 };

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
    FUNCTION(CreateImage),
    FUNCTION(CreateSampler),
    FUNCTION(SVMAlloc),
    FUNCTION(SVMFree),
    FUNCTION(EnqueueSVMMemcpy),
    FUNCTION(EnqueueReadBuffer),
    FUNCTION(EnqueueReadImage),
    FUNCTION(EnqueueNDRangeKernel),
    FUNCTION(Finish),
    FUNCTION(ReleaseMemObject),
    FUNCTION(ReleaseSampler),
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
    {-10, "the device lacks that image format"},
    {-43, "a build option is not valid"},
    {-46, "there is no kernel of that name"},
    {-49, "the kernel has no such argument"},
    {-50, "the value does not suit the argument"},
    {-51, "the size does not suit the argument"},
    {-52, "an argument is missing"},
    {-54, "the local size does not suit the kernel or the global size"},
    {-61, "the buffer is empty or too large"},
};

bool reference_check(int32_t status, const char *step, Error *err) {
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
    char platform_name[REFERENCE_NAME_SIZE] = "";
    char device_name[REFERENCE_NAME_SIZE] = "";
    cl->GetPlatformInfo(platform, CL_PLATFORM_NAME, REFERENCE_NAME_SIZE - 1, platform_name, NULL);
    cl->GetDeviceInfo(device, CL_DEVICE_NAME, REFERENCE_NAME_SIZE - 1, device_name, NULL);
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
    return reference_check(status, "open its device", err);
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
