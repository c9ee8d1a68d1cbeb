// Images and samplers on the OpenCL reference.

#include "harness/reference/reference_state.h"

// OpenCL's values.
static const uint32_t geometries[GEOMETRY_COUNT] = {
    [GEOMETRY_1D] = 0x10F4,       [GEOMETRY_2D] = 0x10F1,
    [GEOMETRY_3D] = 0x10F2,       [GEOMETRY_1D_ARRAY] = 0x10F5,
    [GEOMETRY_2D_ARRAY] = 0x10F3, [GEOMETRY_1D_BUFFER] = 0x10F6,
    [GEOMETRY_2D_DEPTH] = 0x10F1, [GEOMETRY_2D_ARRAY_DEPTH] = 0x10F3,
};

static const uint32_t orders[ORDER_COUNT] = {
    [ORDER_R] = 0x10B0,         [ORDER_A] = 0x10B1,         [ORDER_RG] = 0x10B2,    [ORDER_RA] = 0x10B3,
    [ORDER_RGB] = 0x10B4,       [ORDER_RGBA] = 0x10B5,      [ORDER_BGRA] = 0x10B6,  [ORDER_ARGB] = 0x10B7,
    [ORDER_INTENSITY] = 0x10B8, [ORDER_LUMINANCE] = 0x10B9, [ORDER_DEPTH] = 0x10BD, [ORDER_SRGBA] = 0x10C1,
};

static const uint32_t types[CHANNEL_TYPE_COUNT] = {
    [CHANNEL_SNORM_INT8] = 0x10D0,
    [CHANNEL_SNORM_INT16] = 0x10D1,
    [CHANNEL_UNORM_INT8] = 0x10D2,
    [CHANNEL_UNORM_INT16] = 0x10D3,
    [CHANNEL_UNORM_SHORT_565] = 0x10D4,
    [CHANNEL_UNORM_SHORT_555] = 0x10D5,
    [CHANNEL_UNORM_INT_101010] = 0x10D6,
    [CHANNEL_SIGNED_INT8] = 0x10D7,
    [CHANNEL_SIGNED_INT16] = 0x10D8,
    [CHANNEL_SIGNED_INT32] = 0x10D9,
    [CHANNEL_UNSIGNED_INT8] = 0x10DA,
    [CHANNEL_UNSIGNED_INT16] = 0x10DB,
    [CHANNEL_UNSIGNED_INT32] = 0x10DC,
    [CHANNEL_HALF_FLOAT] = 0x10DD,
    [CHANNEL_FLOAT] = 0x10DE,
};

// The other addressing modes follow in HSA's order, and the linear filter follows the nearest.
enum { CL_ADDRESS_NONE = 0x1130, CL_FILTER_NEAREST = 0x1140 };

bool reference_make_image(ClHandle *image, const Reference *reference, const ImageShape *shape, void *content,
                          Error *err) {
    const OpenClApi *cl = &reference->cl;
    const uint32_t *size = shape->size;
    const uint32_t format[] = {orders[shape->order], types[shape->type]};
    ClImage described = {.type = geometries[shape->geometry],
                         .width = size[0],
                         .height = size[1],
                         .depth = size[2],
                         .layers = size[geometry_rank(shape->geometry) - 1]};
    uint64_t flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    int32_t status = 0;
    if (shape->geometry == GEOMETRY_1D_BUFFER) {
        described.buffer = cl->CreateBuffer(reference->context, flags, image_size(shape), content, &status);
        flags = CL_MEM_READ_WRITE;
        content = NULL;
    }
    if (status == 0)
        *image = cl->CreateImage(reference->context, flags, format, &described, content, &status);
    if (described.buffer) // the image keeps it
        cl->ReleaseMemObject(described.buffer);
    return reference_check(status, "make its image", err);
}

bool reference_read_image(void *content, const Reference *reference, ClHandle image, const ImageShape *shape,
                          Error *err) {
    const size_t origin[3] = {0};
    const size_t size[3] = {shape->size[0], shape->size[1], shape->size[2]};
    return reference_check(reference->cl.EnqueueReadImage(reference->queue, image, true, origin, size, 0, 0,
                                                          content, 0, NULL, NULL),
                           "read an image", err);
}

bool reference_make_sampler(ClHandle *sampler, const Reference *reference, const SamplerMode *mode,
                            Error *err) {
    int32_t status;
    *sampler = reference->cl.CreateSampler(reference->context, mode->is_normalized,
                                           CL_ADDRESS_NONE + mode->addressing,
                                           CL_FILTER_NEAREST + (unsigned)mode->is_linear, &status);
    return reference_check(status, "make its sampler", err);
}
