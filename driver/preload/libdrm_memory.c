// libdrm's buffer objects, with which ROCr maps memory at addresses that the program chose. They return 0 or
// a negative errno value.

#include "preload/sharing.h"

#include <errno.h>
#include <sys/mman.h>

enum { HANDLE_OF_KERNEL = 1, HANDLE_DMABUF = 2 };
enum { OPERATION_MAP = 1, OPERATION_UNMAP = 2 };
enum { COMMAND_MMAP = 1 };

typedef struct {
    Gpu *gpu;
    Allocation memory;
    bool is_own;                // this process allocated it
    VECTOR(uint64_t) addresses; // where it is mapped
} BufferObject;

typedef struct {
    BufferObject *object;
    uint64_t size;
} Imported;

EXPORTED int amdgpu_bo_import(Gpu *device, uint32_t type, uint32_t fd, Imported *imported);
EXPORTED int amdgpu_bo_free(BufferObject *object);
EXPORTED int amdgpu_bo_va_op(BufferObject *object, uint64_t offset, uint64_t size, uint64_t address,
                             uint64_t flags, uint32_t operation);
EXPORTED int amdgpu_bo_cpu_map(BufferObject *object, void **address);
EXPORTED int amdgpu_bo_export(BufferObject *object, uint32_t type, uint32_t *handle);
EXPORTED int drmCommandWriteRead(int fd, unsigned long command, void *arguments, unsigned long size);

int amdgpu_bo_import(Gpu *device, uint32_t type, uint32_t fd, Imported *imported) {
    BufferObject *object = calloc(1, sizeof *object);
    if (!object)
        return -ENOMEM;
    int reason = type == HANDLE_DMABUF ? sharing_map_dmabuf(&object->memory, (int)fd) : EINVAL;
    if (reason != 0) {
        free(object);
        return -reason;
    }
    object->gpu = device;
    object->is_own = driver_owns(driver_running(), (int)fd);
    *imported = (Imported){object, object->memory.size};
    return 0;
}

static int unmap(BufferObject *object, uint64_t address) {
    for (size_t i = 0; i < object->addresses.count; i++)
        if (object->addresses.items[i] == address) {
            object->addresses.items[i] = object->addresses.items[--object->addresses.count];
            sim_unmap(object->gpu->sim, address);
            return 0;
        }
    return -ENOENT;
}

int amdgpu_bo_free(BufferObject *object) {
    while (object->addresses.count > 0)
        (void)unmap(object, object->addresses.items[0]);
    VECTOR_FREE(&object->addresses);
    munmap(object->memory.region.host, object->memory.size);
    free(object);
    return 0;
}

// libdrm makes every mapping writable, whatever the flags are.
int amdgpu_bo_va_op(BufferObject *object, uint64_t offset, uint64_t size, uint64_t address, uint64_t flags,
                    uint32_t operation) {
    (void)flags;
    if (operation == OPERATION_UNMAP)
        return unmap(object, address);
    if (operation != OPERATION_MAP || offset > object->memory.size || size > object->memory.size - offset)
        return -EINVAL;
    SimRegion region = {address, size, object->memory.region.host + offset, .name = "buffer"};
    Error ignored;
    if (!VECTOR_PUSH(&object->addresses, address))
        return -ENOMEM;
    if (sim_map(object->gpu->sim, &region, &ignored))
        return 0;
    object->addresses.count--;
    return -EINVAL;
}

int amdgpu_bo_cpu_map(BufferObject *object, void **address) {
    *address = object->memory.region.host;
    return 0;
}

// A handle is only ever turned into an offset for mmap, so it is that offset, in units. Another process's
// memory is not in this one's file, and gets an offset past the end, where any access by the host crashes.
int amdgpu_bo_export(BufferObject *object, uint32_t type, uint32_t *handle) {
    uint64_t units = object->memory.offset / ROOM_BEFORE_ALLOCATION;
    *handle = object->is_own && units <= UINT32_MAX ? (uint32_t)units : 0;
    return type == HANDLE_OF_KERNEL ? 0 : -EINVAL;
}

int drmCommandWriteRead(int fd, unsigned long command, void *arguments, unsigned long size) {
    Driver *driver = driver_running();
    if (!driver || !driver_owns(driver, fd) || command != COMMAND_MMAP || size != sizeof(uint64_t))
        return -EINVAL;
    uint64_t units = load_u32(arguments), offset = units ? units * ROOM_BEFORE_ALLOCATION : MEMORY_FILE_SIZE;
    memcpy(arguments, &offset, sizeof offset);
    return 0;
}
