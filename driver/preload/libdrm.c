// The few things that ROCr asks libdrm about a card.

#include "preload/driver.h"

#include <unistd.h>

// The start of libdrm's amdgpu_gpu_info.
typedef struct {
    uint32_t unused[18];
    uint32_t counter_kilohertz;
} GpuInfo;

EXPORTED int drmOpenRender(int minor);
EXPORTED int drmClose(int fd);
EXPORTED int amdgpu_device_initialize(int fd, uint32_t *major, uint32_t *minor, Driver **device);
EXPORTED int amdgpu_device_deinitialize(Driver *device);
EXPORTED int amdgpu_device_get_fd(Driver *device);
EXPORTED const char *amdgpu_get_marketing_name(Driver *device);
EXPORTED int amdgpu_query_gpu_info(Driver *device, GpuInfo *info);

int drmOpenRender(int minor) {
    (void)minor;
    return driver_open();
}

int drmClose(int fd) {
    return close(fd);
}

int amdgpu_device_initialize(int fd, uint32_t *major, uint32_t *minor, Driver **device) {
    *major = 3;
    *minor = 49;
    *device = driver_running();
    return *device && driver_owns(*device, fd) ? 0 : -1;
}

int amdgpu_device_deinitialize(Driver *device) {
    (void)device;
    return 0;
}

int amdgpu_device_get_fd(Driver *device) {
    (void)device;
    return driver_open();
}

const char *amdgpu_get_marketing_name(Driver *device) {
    (void)device;
    return SIM_PRODUCT_NAME;
}

int amdgpu_query_gpu_info(Driver *device, GpuInfo *info) {
    (void)device;
    *info = (GpuInfo){.counter_kilohertz = SIM_CLOCK_KILOHERTZ};
    return 0;
}
