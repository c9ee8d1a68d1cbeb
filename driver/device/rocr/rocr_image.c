// A GPU's images and samplers. ROCr chooses their layout, and copies texels with kernels of its own.
#include "device/rocr/rocr_device.h"

// All devices share ROCr's queue for those kernels.
static pthread_mutex_t copy_lock = PTHREAD_MUTEX_INITIALIZER;

static RocrHandle agent_of(const Device *device) {
    return ((const RocrDevice *)device)->gpu->agent;
}

// The header asks for 0 where an image lacks a size, but with no height ROCr gives it no room on gfx8.
static RocrImage describe(const ImageShape *shape) {
    RocrImage image = {.geometry = shape->geometry, .type = shape->type, .order = shape->order};
    Geometry geometry = shape->geometry;
    bool is_array =
        geometry == GEOMETRY_1D_ARRAY || geometry == GEOMETRY_2D_ARRAY || geometry == GEOMETRY_2D_ARRAY_DEPTH;
    unsigned axes = geometry_rank(geometry) - is_array;
    image.width = shape->size[0];
    image.height = axes > 1 ? shape->size[1] : 1;
    image.depth = axes > 2 ? shape->size[2] : 0;
    image.layers = is_array ? shape->size[axes] : 0;
    return image;
}

static bool create_texture(RocrHandle *made, DeviceImage *image, Device *device, Error *err) {
    RocrImage described = describe(&image->shape);
    RocrImageRoom room;
    if (!rocr_check(
            rocr.ext_image_data_get_info(agent_of(device), &described, ROCR_ACCESS_PERMISSION_RW, &room),
            "lay out an image", err))
        return false;
    image->data_size = room.size + room.alignment;
    return device_allocate(&image->data, device, image->data_size, err) &&
           rocr_check(rocr.ext_image_create(agent_of(device), &described,
                                            (void *)(uintptr_t)align_up(image->data, room.alignment),
                                            ROCR_ACCESS_PERMISSION_RW, made),
                      "make an image", err);
}

static bool create_sampler(RocrHandle *made, const SamplerMode *mode, const Device *device, Error *err) {
    RocrSampler described = {mode->is_normalized, mode->is_linear, mode->addressing};
    return rocr_check(rocr.ext_sampler_create(agent_of(device), &described, made), "make a sampler", err);
}

bool rocr_create_image(DeviceImage *image, Device *device, Error *err) {
    RocrHandle made = {0};
    bool ok = image->is_sampler ? create_sampler(&made, &image->mode, device, err)
                                : create_texture(&made, image, device, err);
    image->handle = made.handle;
    return ok;
}

void rocr_destroy_image(Device *device, const DeviceImage *image) {
    if (image->handle)
        (image->is_sampler ? rocr.ext_sampler_destroy : rocr.ext_image_destroy)(agent_of(device),
                                                                                (RocrHandle){image->handle});
}

// ROCr's kernels cannot reach the host's ordinary memory, so texels pass through `plain`, a buffer.
static bool convert(Device *device, const DeviceImage *image, uint64_t plain, bool imports, Error *err) {
    const uint32_t *size = image->shape.size;
    RocrRegion whole = {.size = {size[0], size[1], size[2]}};
    RocrHandle handle = {image->handle};
    void *memory = (void *)(uintptr_t)plain;
    if (!rocr_gpu_check(((RocrDevice *)device)->gpu, err))
        return false;
    pthread_mutex_lock(&copy_lock);
    RocrStatus status = imports ? rocr.ext_image_import(agent_of(device), memory, 0, 0, handle, &whole)
                                : rocr.ext_image_export(agent_of(device), handle, memory, 0, 0, &whole);
    pthread_mutex_unlock(&copy_lock);
    return rocr_check(status, "copy an image", err);
}

bool rocr_write_image(Device *device, const DeviceImage *image, const void *texels, Error *err) {
    Bytes content = {texels, image_size(&image->shape)};
    uint64_t plain;
    if (!device_allocate(&plain, device, content.size, err))
        return false;
    bool ok = rocr_write(device, plain, content, err) && convert(device, image, plain, true, err);
    rocr_release(device, plain);
    return ok;
}

bool rocr_read_image(void *texels, Device *device, const DeviceImage *image, Error *err) {
    uint64_t size = image_size(&image->shape);
    uint64_t plain;
    if (!device_allocate(&plain, device, size, err))
        return false;
    bool ok = convert(device, image, plain, false, err) && rocr_read(texels, device, plain, size, err);
    rocr_release(device, plain);
    return ok;
}
