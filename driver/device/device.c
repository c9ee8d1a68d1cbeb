#include "device/device.h"

void device_close(Device *device) {
    if (device)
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

void device_release(Device *device, uint64_t address) {
    device->operations->release(device, address);
}

bool device_write(Device *device, uint64_t address, Bytes content, Error *err) {
    return content.size == 0 || device->operations->write(device, address, content, err);
}

void device_mark_unwritten(Device *device, uint64_t address, uint64_t size) {
    if (device->operations->mark_unwritten)
        device->operations->mark_unwritten(device, address, size);
}

bool device_read(void *out, Device *device, uint64_t address, size_t size, Error *err) {
    return size == 0 || device->operations->read(out, device, address, size, err);
}
