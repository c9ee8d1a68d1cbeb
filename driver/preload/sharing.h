// Memory that passes between processes, or from the compute driver to libdrm.
//
// What stands in for a dma-buf is the exporter's memory file, opened anew. Its position is the allocation's
// offset, and its lock there keeps the pages from being given back.
#pragma once

#include "preload/memory.h"

// Of requests that headers of Linux 6.1 lack. The last two are in AMD's own driver only.
enum { NUMBER_EXPORT_DMABUF = 0x24, NUMBER_IMPORT_HANDLE = 0x80, NUMBER_EXPORT_HANDLE = 0x81 };

typedef struct {
    uint64_t handle;
    uint32_t flags, fd;
} ExportDmabuf;

// What the driver's 16 bytes hold here.
typedef struct {
    uint32_t process, file;
    uint64_t offset;
} SharedName;

typedef struct {
    uint64_t handle;
    SharedName name;
    uint32_t gpu_id, flags;
} ExportHandle;

typedef struct {
    uint64_t handle, address, mmap_offset;
    SharedName name;
    uint32_t gpu_id, flags;
} ImportHandle;

int sharing_export_dmabuf(Driver *driver, ExportDmabuf *arguments);
int sharing_describe_dmabuf(struct kfd_ioctl_get_dmabuf_info_args *arguments);
int sharing_import_dmabuf(Driver *driver, struct kfd_ioctl_import_dmabuf_args *arguments);
int sharing_export_handle(Driver *driver, ExportHandle *arguments);
int sharing_import_handle(Driver *driver, ImportHandle *arguments);

// Sets `region.host`, `size`, `offset` and `flags`. The memory lasts until it is unmapped.
int sharing_map_dmabuf(Allocation *allocation, int fd);
