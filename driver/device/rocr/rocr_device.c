// Opening and closing a GPU. Pinned memory is slow to make, and the harness opens a device for
// each program, so a closed device is kept for the next to open.
#include "device/rocr/rocr_device.h"

static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;
static RocrDevice *idle_devices;

static void close_device(Device *device) {
    RocrDevice *self = (RocrDevice *)device;
    rocr_drop_blocks(self, NULL);
    rocr_leave_channel(self);
    pthread_mutex_lock(&idle_lock);
    self->next_idle = idle_devices;
    idle_devices = self;
    pthread_mutex_unlock(&idle_lock);
}

static const DeviceOperations operations = {.allocate = rocr_allocate,
                                            .release = rocr_release,
                                            .write = rocr_write,
                                            .read = rocr_read,
                                            .create_image = rocr_create_image,
                                            .destroy_image = rocr_destroy_image,
                                            .write_image = rocr_write_image,
                                            .read_image = rocr_read_image,
                                            .load = rocr_load,
                                            .unload = rocr_unload,
                                            .find_symbol = rocr_find_symbol,
                                            .dispatch = rocr_dispatch,
                                            .close = close_device};

static RocrDevice *take_idle(const RocrGpu *gpu) {
    pthread_mutex_lock(&idle_lock);
    RocrDevice **link = &idle_devices;
    while (*link && (*link)->gpu != gpu)
        link = &(*link)->next_idle;
    RocrDevice *found = *link;
    if (found)
        *link = found->next_idle;
    pthread_mutex_unlock(&idle_lock);
    return found;
}

static RocrDevice *create(RocrGpu *gpu, Error *err) {
    RocrDevice *self = malloc(sizeof *self);
    if (!self) {
        (void)error_no_memory(err);
        return NULL;
    }
    *self = (RocrDevice){.device = {.operations = &operations,
                                    .info = gpu->info.device,
                                    .max_group_size = gpu->max_group_size,
                                    .lds_capacity = (uint32_t)gpu->pools.lds_size,
                                    .resident_waves = gpu->info.compute_units * gpu->waves_per_unit,
                                    .image_lock = PTHREAD_MUTEX_INITIALIZER},
                         .gpu = gpu,
                         .memory_lock = PTHREAD_MUTEX_INITIALIZER};
    return self;
}

Device *device_open_gpu(size_t index, Error *err) {
    size_t count;
    RocrGpu *gpu = rocr_gpu(index);
    if (!gpu && gpu_count(&count, err))
        (void)error_set(err, "there is no GPU %zu: this machine has %zu, counted from 0", index, count);
    if (!gpu || !rocr_gpu_check(gpu, err))
        return NULL;
    RocrDevice *self = take_idle(gpu);
    if (!self)
        self = create(gpu, err);
    if (!self)
        return NULL;
    if (!rocr_join_channel(self, err)) {
        close_device(&self->device);
        return NULL;
    }
    return &self->device;
}
