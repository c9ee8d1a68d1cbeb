#include "preload/sharing.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const uint64_t label_mark = 0x6c62616c63636173;

// Lies before an allocation that was exported.
typedef struct {
    uint64_t mark, size, size_asked;
    uint32_t flags, runtime_flags, gpu_id;
} Label;

static off_t label_place(uint64_t offset) {
    return (off_t)(offset - ROOM_BEFORE_ALLOCATION);
}

static int read_label(Label *label, uint64_t *offset, int fd) {
    *offset = (uint64_t)lseek(fd, 0, SEEK_CUR);
    return pread(fd, label, sizeof *label, label_place(*offset)) == sizeof *label && label->mark == label_mark
               ? 0
               : EINVAL;
}

static int name_allocation(SharedName *name, Driver *driver, uint64_t handle, uint32_t runtime_flags) {
    Allocation allocation;
    if (!memory_share(&allocation, driver, handle))
        return EINVAL;
    int file = allocation.is_imported ? allocation.imported_file : driver->file;
    *name = (SharedName){(uint32_t)getpid(), (uint32_t)file, allocation.offset};
    Label label = {.mark = label_mark,
                   .size = allocation.size,
                   .size_asked = allocation.region.size,
                   .flags = allocation.flags,
                   .runtime_flags = runtime_flags,
                   .gpu_id = FIRST_GPU_ID + (uint32_t)(allocation.owner - driver->gpus)};
    return allocation.is_imported ||
                   pwrite(file, &label, sizeof label, label_place(allocation.offset)) == sizeof label
               ? 0
               : ENOMEM;
}

static int open_named(int *fd, const SharedName *name) {
    char path[64];
    if (name->process == (uint32_t)getpid()) // /proc may be that of another namespace
        (void)snprintf(path, sizeof path, "/proc/self/fd/%u", name->file);
    else
        (void)snprintf(path, sizeof path, "/proc/%u/fd/%u", name->process, name->file);
    *fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (*fd < 0)
        return errno;
    struct flock use = {.l_type = F_RDLCK, .l_start = (off_t)name->offset, .l_len = 1};
    if (fcntl(*fd, F_OFD_SETLK, &use) == 0 && lseek(*fd, (off_t)name->offset, SEEK_SET) >= 0)
        return 0;
    close(*fd);
    return EINVAL;
}

int sharing_export_dmabuf(Driver *driver, ExportDmabuf *arguments) {
    SharedName name;
    int fd = -1;
    int reason = name_allocation(&name, driver, arguments->handle, 0);
    reason = reason ? reason : open_named(&fd, &name);
    arguments->fd = (uint32_t)fd;
    return reason;
}

int sharing_describe_dmabuf(struct kfd_ioctl_get_dmabuf_info_args *arguments) {
    Label label = {0};
    uint64_t offset;
    int reason = read_label(&label, &offset, (int)arguments->dmabuf_fd);
    arguments->size = label.size;
    arguments->metadata_size = 0;
    arguments->gpu_id = label.gpu_id;
    arguments->flags = label.flags & (KFD_IOC_ALLOC_MEM_FLAGS_VRAM | KFD_IOC_ALLOC_MEM_FLAGS_GTT);
    return reason;
}

static int map_labelled(Allocation *allocation, Label *label, int fd) {
    int reason = read_label(label, &allocation->offset, fd);
    if (reason != 0)
        return reason;
    allocation->size = label->size;
    allocation->flags = label->flags;
    allocation->region.host =
        mmap(NULL, label->size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, (off_t)allocation->offset);
    return allocation->region.host == MAP_FAILED ? ENOMEM : 0;
}

int sharing_map_dmabuf(Allocation *allocation, int fd) {
    Label label;
    return map_labelled(allocation, &label, fd);
}

// Takes over `fd`.
static int import(uint64_t *handle, Label *label, Driver *driver, int fd, uint32_t gpu_id, uint64_t address) {
    Allocation allocation = {.region = {.address = address},
                             .owner = driver_find_gpu(driver, gpu_id),
                             .is_imported = true,
                             .imported_file = fd};
    int reason = allocation.owner ? map_labelled(&allocation, label, fd) : EINVAL;
    allocation.region.size = reason == 0 ? label->size_asked : 0;
    if (reason == 0 && (reason = memory_add(handle, driver, &allocation)) != 0)
        munmap(allocation.region.host, allocation.size);
    if (reason != 0)
        close(fd);
    return reason;
}

int sharing_import_dmabuf(Driver *driver, struct kfd_ioctl_import_dmabuf_args *arguments) {
    Label label;
    uint64_t handle = 0;
    int fd = fcntl((int)arguments->dmabuf_fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int reason = fd < 0 ? errno : import(&handle, &label, driver, fd, arguments->gpu_id, arguments->va_addr);
    arguments->handle = handle;
    return reason;
}

// The importer would map the host's memory through its own file, where it is not.
int sharing_export_handle(Driver *driver, ExportHandle *arguments) {
    Allocation allocation;
    if (!memory_share(&allocation, driver, arguments->handle) ||
        !(allocation.flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM))
        return EINVAL;
    return name_allocation(&arguments->name, driver, arguments->handle, arguments->flags);
}

int sharing_import_handle(Driver *driver, ImportHandle *arguments) {
    Label label = {0};
    int fd;
    int reason = open_named(&fd, &arguments->name);
    reason = reason ? reason
                    : import(&arguments->handle, &label, driver, fd, arguments->gpu_id, arguments->address);
    arguments->mmap_offset = MEMORY_FILE_SIZE; // ROCr needs one; past the end, the host cannot touch it
    arguments->flags = label.runtime_flags;
    return reason;
}
