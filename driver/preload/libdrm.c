// The few things that ROCr asks libdrm about a card.

#include "preload/driver.h"

#include <unistd.h>

// By generation. ROCr lays out images by the family.
static const uint32_t families[] = {[8] = 130, [9] = 141, [10] = 143, [11] = 145, [12] = 152};

// The start of libdrm's amdgpu_gpu_info.
typedef struct {
    uint32_t unused_1[3];
    uint32_t family;
    uint32_t unused_2[14];
    uint32_t counter_kilohertz;
} GpuInfo;

EXPORTED int drmOpenRender(int minor);
EXPORTED int drmClose(int fd);
EXPORTED int amdgpu_device_initialize(int fd, uint32_t *major, uint32_t *minor, Gpu **device);
EXPORTED int amdgpu_device_deinitialize(Gpu *device);
EXPORTED int amdgpu_device_get_fd(Gpu *device);
EXPORTED const char *amdgpu_get_marketing_name(Gpu *device);
EXPORTED int amdgpu_query_gpu_info(Gpu *device, GpuInfo *info);

// Every render node is the same file. ROCr asks about a card right after opening its node.
static _Thread_local uint32_t opened_last;

int drmOpenRender(int minor) {
    opened_last = (uint32_t)(minor - FIRST_RENDER_MINOR);
    return driver_open();
}

int drmClose(int fd) {
    return close(fd);
}

int amdgpu_device_initialize(int fd, uint32_t *major, uint32_t *minor, Gpu **device) {
    *major = 3;
    *minor = 49;
    Driver *driver = driver_running();
    *device = driver && driver_owns(driver, fd) ? driver_find_gpu(driver, FIRST_GPU_ID + opened_last) : NULL;
    return *device ? 0 : -1;
}

int amdgpu_device_deinitialize(Gpu *device) {
    (void)device;
    return 0;
}

int amdgpu_device_get_fd(Gpu *device) {
    (void)device;
    return driver_running()->file;
}

const char *amdgpu_get_marketing_name(Gpu *device) {
    (void)device;
    return SIM_PRODUCT_NAME;
}

int amdgpu_query_gpu_info(Gpu *device, GpuInfo *info) {
    *info = (GpuInfo){.family = families[device->target.processor->major],
                      .counter_kilohertz = SIM_CLOCK_KILOHERTZ};
    return 0;
}
