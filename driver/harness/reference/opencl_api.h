// The part of OpenCL's interface that the reference uses, so that building needs no OpenCL headers.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef void *ClHandle;

enum {
    CL_DEVICE_TYPE_CPU = 1 << 1,
    CL_DEVICE_TYPE_GPU = 1 << 2,
    CL_DEVICE_TYPE_ACCELERATOR = 1 << 3,
    CL_MEM_READ_WRITE = 1 << 0,
    CL_MEM_COPY_HOST_PTR = 1 << 5,
    CL_PLATFORM_NAME = 0x0902,
    CL_DEVICE_NAME = 0x102B,
    CL_PROGRAM_BUILD_LOG = 0x1183,
    CL_KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196,
    CL_KERNEL_ARG_ADDRESS_LOCAL = 0x119C,
    CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6,
};

// cl_image_desc
typedef struct {
    uint32_t type;
    size_t width, height, depth, layers, row_pitch, slice_pitch;
    uint32_t levels, samples;
    ClHandle buffer;
} ClImage;

// Each member is the function of that name after "cl".
typedef struct {
    int32_t (*GetPlatformIDs)(uint32_t room, ClHandle *platforms, uint32_t *count);
    int32_t (*GetPlatformInfo)(ClHandle platform, uint32_t what, size_t room, void *value, size_t *size);
    int32_t (*GetDeviceIDs)(ClHandle platform, uint64_t type, uint32_t room, ClHandle *devices,
                            uint32_t *count);
    int32_t (*GetDeviceInfo)(ClHandle device, uint32_t what, size_t room, void *value, size_t *size);
    ClHandle (*CreateContext)(const intptr_t *properties, uint32_t count, const ClHandle *devices,
                              void *notify, void *user, int32_t *status);
    ClHandle (*CreateCommandQueue)(ClHandle context, ClHandle device, uint64_t properties, int32_t *status);
    ClHandle (*CreateProgramWithSource)(ClHandle context, uint32_t count, const char **texts,
                                        const size_t *lengths, int32_t *status);
    int32_t (*BuildProgram)(ClHandle program, uint32_t count, const ClHandle *devices, const char *options,
                            void *notify, void *user);
    int32_t (*GetProgramBuildInfo)(ClHandle program, ClHandle device, uint32_t what, size_t room, void *value,
                                   size_t *size);
    ClHandle (*CreateKernel)(ClHandle program, const char *name, int32_t *status);
    int32_t (*GetKernelArgInfo)(ClHandle kernel, uint32_t index, uint32_t what, size_t room, void *value,
                                size_t *size);
    int32_t (*SetKernelArg)(ClHandle kernel, uint32_t index, size_t size, const void *value);
    int32_t (*SetKernelExecInfo)(ClHandle kernel, uint32_t what, size_t size, const void *value);
    ClHandle (*CreateBuffer)(ClHandle context, uint64_t flags, size_t size, void *content, int32_t *status);
    ClHandle (*CreateImage)(ClHandle context, uint64_t flags, const uint32_t *format, const ClImage *image,
                            void *content, int32_t *status);
    ClHandle (*CreateSampler)(ClHandle context, uint32_t is_normalized, uint32_t addressing, uint32_t filter,
                              int32_t *status);
    void *(*SVMAlloc)(ClHandle context, uint64_t flags, size_t size, uint32_t alignment);
    void (*SVMFree)(ClHandle context, void *memory);
    int32_t (*EnqueueSVMMemcpy)(ClHandle queue, uint32_t blocking, void *to, const void *from, size_t size,
                                uint32_t wait_count, const ClHandle *waits, ClHandle *event);
    int32_t (*EnqueueReadBuffer)(ClHandle queue, ClHandle buffer, uint32_t blocking, size_t offset,
                                 size_t size, void *to, uint32_t wait_count, const ClHandle *waits,
                                 ClHandle *event);
    int32_t (*EnqueueReadImage)(ClHandle queue, ClHandle image, uint32_t blocking, const size_t *origin,
                                const size_t *size, size_t row_pitch, size_t slice_pitch, void *to,
                                uint32_t wait_count, const ClHandle *waits, ClHandle *event);
    int32_t (*EnqueueNDRangeKernel)(ClHandle queue, ClHandle kernel, uint32_t dimensions,
                                    const size_t *offset, const size_t *global, const size_t *local,
                                    uint32_t wait_count, const ClHandle *waits, ClHandle *event);
    int32_t (*Finish)(ClHandle queue);
    int32_t (*ReleaseMemObject)(ClHandle buffer);
    int32_t (*ReleaseSampler)(ClHandle sampler);
    int32_t (*ReleaseKernel)(ClHandle kernel);
    int32_t (*ReleaseProgram)(ClHandle program);
    int32_t (*ReleaseCommandQueue)(ClHandle queue);
    int32_t (*ReleaseContext)(ClHandle context);
} OpenClApi;
