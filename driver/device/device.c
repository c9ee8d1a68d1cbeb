#include "device/device.h"

#include <inttypes.h>

static void destroy_image(Device *device, const DeviceImage *image) {
    device->operations->destroy_image(device, image);
    if (image->data)
        device->operations->release(device, image->data);
}

void device_close(Device *device) {
    if (!device)
        return;
    for (size_t i = 0; i < device->images.count; i++)
        destroy_image(device, &device->images.items[i]);
    VECTOR_FREE(&device->images);
    device->operations->close(device);
}

const DeviceInfo *device_info(const Device *device) {
    return &device->info;
}

bool device_allocate(uint64_t *address, Device *device, uint64_t size, Error *err) {
    DeviceMemory memory = {0};
    bool ok = device->operations->allocate(&memory, device, size, MEMORY_DEVICE, err);
    *address = memory.address;
    return ok;
}

static bool add_image(uint64_t *handle, Device *device, DeviceImage image, Error *err) {
    *handle = 0;
    if (!target_has_images(&device->info.target, err))
        return error_note(err, "pass the data in a buffer, or choose another target");
    bool ok = device->operations->create_image(&image, device, err);
    pthread_mutex_lock(&device->image_lock);
    ok = ok && (VECTOR_PUSH(&device->images, image) || error_no_memory(err));
    pthread_mutex_unlock(&device->image_lock);
    if (ok)
        *handle = image.handle;
    else
        destroy_image(device, &image);
    return ok;
}

bool device_allocate_image(uint64_t *handle, Device *device, const ImageShape *shape, Error *err) {
    return add_image(handle, device, (DeviceImage){.shape = *shape}, err);
}

bool device_allocate_sampler(uint64_t *handle, Device *device, const SamplerMode *mode, Error *err) {
    return add_image(handle, device, (DeviceImage){.is_sampler = true, .mode = *mode}, err);
}

static bool look_up(DeviceImage *image, Device *device, uint64_t handle, bool removes) {
    bool found = false;
    pthread_mutex_lock(&device->image_lock);
    for (size_t i = 0; !found && i < device->images.count; i++) {
        *image = device->images.items[i];
        found = image->handle == handle;
        if (found && removes)
            device->images.items[i] = device->images.items[--device->images.count];
    }
    pthread_mutex_unlock(&device->image_lock);
    return found;
}

bool device_find_image(DeviceImage *image, Device *device, uint64_t handle) {
    return look_up(image, device, handle, false);
}

void device_release(Device *device, uint64_t address) {
    DeviceImage image;
    if (look_up(&image, device, address, true))
        destroy_image(device, &image);
    else
        device->operations->release(device, address);
}

static bool check_image_copy(const DeviceImage *image, size_t size, Error *err) {
    if (image->is_sampler)
        return error_usage(err, "a sampler has no content to copy");
    return size == image_size(&image->shape) ||
           error_usage(err, "an image is copied whole, and this one has %" PRIu64 " bytes, not %zu",
                       image_size(&image->shape), size);
}

bool device_write(Device *device, uint64_t address, Bytes content, Error *err) {
    DeviceImage image;
    if (device_find_image(&image, device, address))
        return check_image_copy(&image, content.size, err) &&
               device->operations->write_image(device, &image, content.data, err);
    return content.size == 0 || device->operations->write(device, address, content, err);
}

void device_mark_unwritten(Device *device, uint64_t address, uint64_t size) {
    DeviceImage image;
    if (!device->operations->mark_unwritten)
        return;
    if (device_find_image(&image, device, address))
        device->operations->mark_unwritten(device, image.data, image.data_size);
    else
        device->operations->mark_unwritten(device, address, size);
}

bool device_read(void *out, Device *device, uint64_t address, size_t size, Error *err) {
    DeviceImage image;
    if (device_find_image(&image, device, address))
        return check_image_copy(&image, size, err) &&
               device->operations->read_image(out, device, &image, err);
    return size == 0 || device->operations->read(out, device, address, size, err);
}
