#include "preload/memory.h"

#include "isa/integer_math.h"
#include "preload/report.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static uint64_t device_bytes(const Allocation *allocation) {
    return allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM && !allocation->is_imported ? allocation->size
                                                                                        : 0;
}

// A handle is a place in the list, plus one.
static Allocation *find_allocation(const Driver *driver, uint64_t handle) {
    return handle - 1 < driver->allocations.count ? driver->allocations.items[handle - 1] : NULL;
}

static Allocation *allocation_at(const Driver *driver, uint64_t address) {
    for (size_t i = 0; i < driver->allocations.count; i++) {
        Allocation *allocation = driver->allocations.items[i];
        if (allocation && allocation->region.address &&
            address - allocation->region.address < allocation->size)
            return allocation;
    }
    return NULL;
}

static bool give_handle(Driver *driver, uint64_t *handle) {
    for (*handle = 1; find_allocation(driver, *handle);)
        ++*handle;
    return *handle <= driver->allocations.count || VECTOR_PUSH(&driver->allocations, NULL);
}

static bool back_with_file(Driver *driver, Allocation *allocation) {
    if (device_bytes(allocation) > topology_memory_size() - allocation->owner->memory_used)
        return false;
    allocation->offset = driver->next_offset + ROOM_BEFORE_ALLOCATION;
    allocation->region.host = mmap(NULL, allocation->size, PROT_READ | PROT_WRITE, MAP_SHARED, driver->file,
                                   (off_t)allocation->offset);
    if (allocation->region.host == MAP_FAILED)
        return false;
    driver->next_offset = align_up(allocation->offset + allocation->size, ROOM_BEFORE_ALLOCATION);
    allocation->owner->memory_used += device_bytes(allocation);
    return true;
}

int memory_add(uint64_t *handle, Driver *driver, Allocation *wanted) {
    Allocation *allocation = malloc(sizeof *allocation);
    if (!allocation)
        return ENOMEM;
    wanted->region.size = wanted->region.size ? LESSER(wanted->region.size, wanted->size) : wanted->size;
    wanted->region.name = "buffer";
    wanted->region.read_only = !(wanted->flags & (uint32_t)KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE);
    wanted->region.lacks_atomics = driver->sandbox.settings.lacks_pcie_atomics &&
                                   wanted->flags & KFD_IOC_ALLOC_MEM_FLAGS_COHERENT &&
                                   !(wanted->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM);
    pthread_mutex_lock(&driver->lock);
    bool ok = give_handle(driver, handle) && (wanted->region.host || back_with_file(driver, wanted));
    *allocation = *wanted;
    if (ok)
        driver->allocations.items[*handle - 1] = allocation;
    else
        free(allocation);
    pthread_mutex_unlock(&driver->lock);
    return ok ? 0 : ENOMEM;
}

int memory_allocate(Driver *driver, struct kfd_ioctl_alloc_memory_of_gpu_args *arguments) {
    bool is_programs = arguments->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR;
    Allocation allocation = {
        .region = {.address = arguments->va_addr,
                   .host = is_programs ? (uint8_t *)(uintptr_t)arguments->mmap_offset : NULL},
        .size = arguments->size,
        .flags = arguments->flags,
        .owner = driver_find_gpu(driver, arguments->gpu_id)};
    uint64_t handle = 0;
    int reason = allocation.owner && allocation.size > 0 ? memory_add(&handle, driver, &allocation) : EINVAL;
    arguments->handle = handle;
    if (reason == 0)
        arguments->mmap_offset = allocation.offset;
    return reason;
}

bool memory_share(Allocation *copy, Driver *driver, uint64_t handle) {
    pthread_mutex_lock(&driver->lock);
    Allocation *allocation = find_allocation(driver, handle);
    bool ok = allocation && allocation->offset;
    if (ok) {
        *copy = *allocation;
        // Whoever gets it may write it unseen.
        if (allocation->region.starts_unwritten)
            sim_set_written(allocation->owner->sim, allocation->region.address, allocation->region.size,
                            true);
        allocation->region.starts_unwritten = false;
    }
    pthread_mutex_unlock(&driver->lock);
    return ok;
}

static bool set_mapped(Driver *driver, Allocation *allocation, const Gpu *gpu, bool wanted) {
    bool *is_mapped = &allocation->is_mapped[gpu - driver->gpus];
    Error ignored;
    if (wanted && !*is_mapped && !sim_map(gpu->sim, &allocation->region, &ignored))
        return false;
    if (!wanted && *is_mapped)
        sim_unmap(gpu->sim, allocation->region.address);
    *is_mapped = wanted;
    return true;
}

// Whoever has imported it holds a lock on it. Its pages then last as long as the file.
static void give_pages_back(const Driver *driver, const Allocation *allocation) {
    struct flock use = {.l_type = F_WRLCK, .l_start = (off_t)allocation->offset, .l_len = 1};
    if (fcntl(driver->file, F_OFD_GETLK, &use) != 0 || use.l_type == F_UNLCK)
        fallocate(driver->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                  (off_t)allocation->offset - ROOM_BEFORE_ALLOCATION,
                  (off_t)allocation->size + ROOM_BEFORE_ALLOCATION);
}

int memory_free(Driver *driver, uint64_t handle) {
    pthread_mutex_lock(&driver->lock);
    Allocation *allocation = find_allocation(driver, handle);
    if (allocation) {
        driver->allocations.items[handle - 1] = NULL;
        allocation->owner->memory_used -= device_bytes(allocation);
        for (size_t i = 0; i < driver->gpu_count; i++)
            set_mapped(driver, allocation, &driver->gpus[i], false);
        report_forget(driver, allocation->region.address, allocation->size);
    }
    pthread_mutex_unlock(&driver->lock);
    if (!allocation)
        return EINVAL;
    if (allocation->offset)
        munmap(allocation->region.host, allocation->size);
    if (allocation->is_imported)
        close(allocation->imported_file);
    else if (allocation->offset)
        give_pages_back(driver, allocation);
    free(allocation);
    return 0;
}

// Returns for how many of the GPUs it succeeded.
static uint32_t set_mapped_on(Driver *driver, uint64_t handle, uint64_t gpu_ids, uint32_t count,
                              bool wanted) {
    pthread_mutex_lock(&driver->lock);
    Allocation *allocation = find_allocation(driver, handle);
    uint32_t done = 0;
    for (; allocation && done < count; done++) {
        const Gpu *gpu = driver_find_gpu(driver, ((const uint32_t *)(uintptr_t)gpu_ids)[done]);
        if (!gpu || !set_mapped(driver, allocation, gpu, wanted))
            break;
    }
    pthread_mutex_unlock(&driver->lock);
    return done;
}

int memory_map(Driver *driver, struct kfd_ioctl_map_memory_to_gpu_args *arguments) {
    arguments->n_success =
        set_mapped_on(driver, arguments->handle, arguments->device_ids_array_ptr, arguments->n_devices, true);
    return arguments->n_success == arguments->n_devices ? 0 : EINVAL;
}

int memory_unmap(Driver *driver, struct kfd_ioctl_unmap_memory_from_gpu_args *arguments) {
    arguments->n_success = set_mapped_on(driver, arguments->handle, arguments->device_ids_array_ptr,
                                         arguments->n_devices, false);
    return arguments->n_success == arguments->n_devices ? 0 : EINVAL;
}

uint64_t memory_available(Driver *driver, const Gpu *gpu) {
    pthread_mutex_lock(&driver->lock);
    uint64_t available = topology_memory_size() - gpu->memory_used;
    pthread_mutex_unlock(&driver->lock);
    return available;
}

// Uncached memory holds kernel arguments, past whose end compilers widen their loads.
static bool may_narrow(const Allocation *allocation, uint64_t address, uint64_t size) {
    return allocation && allocation->region.address == address && size <= allocation->size &&
           !(allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_UNCACHED);
}

void memory_narrow(Driver *driver, uint64_t address, uint64_t size) {
    pthread_mutex_lock(&driver->lock);
    Allocation *allocation = allocation_at(driver, address);
    if (may_narrow(allocation, address, size)) {
        allocation->region.size = size;
        // Only kernels write a GPU's own memory, but one simulator does not see the writes of another.
        allocation->region.starts_unwritten =
            allocation->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM && driver->gpu_count == 1;
        for (size_t i = 0; i < driver->gpu_count; i++)
            if (allocation->is_mapped[i] && set_mapped(driver, allocation, &driver->gpus[i], false))
                set_mapped(driver, allocation, &driver->gpus[i], true);
    }
    pthread_mutex_unlock(&driver->lock);
}

bool memory_exclude_allocations(SimRegion *region, Driver *driver, uint64_t address) {
    uint64_t start = region->address;
    uint64_t end = start + region->size;
    pthread_mutex_lock(&driver->lock);
    for (size_t i = 0; i < driver->allocations.count; i++) {
        const Allocation *allocation = driver->allocations.items[i];
        if (!allocation || !allocation->region.address) // hipMemCreate's have no address
            continue;
        if (allocation->region.address > address)
            end = LESSER(end, allocation->region.address);
        else if (allocation->region.address + allocation->size > start)
            start = allocation->region.address + allocation->size;
    }
    pthread_mutex_unlock(&driver->lock);
    region->address = start;
    region->size = end - start;
    return start <= address;
}

Gpu *memory_owner(Driver *driver, uint64_t address) {
    pthread_mutex_lock(&driver->lock);
    const Allocation *allocation = allocation_at(driver, address);
    Gpu *owner = allocation ? allocation->owner : NULL;
    pthread_mutex_unlock(&driver->lock);
    return owner;
}

bool memory_page_is_mapped(Driver *driver, const Gpu *gpu, uint64_t address) {
    pthread_mutex_lock(&driver->lock);
    const Allocation *allocation = allocation_at(driver, address);
    bool is_mapped = allocation && allocation->is_mapped[gpu - driver->gpus];
    pthread_mutex_unlock(&driver->lock);
    return is_mapped;
}

void memory_map_if_hidden(Driver *driver, uint64_t address) {
    pthread_mutex_lock(&driver->lock);
    Allocation *allocation = allocation_at(driver, address);
    bool is_hidden = false;
    for (size_t i = 0; allocation && !is_hidden && i < driver->allocations.count; i++) {
        const Allocation *other = driver->allocations.items[i];
        is_hidden = other && other != allocation && other->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR &&
                    address - (uintptr_t)other->region.host < other->size;
    }
    for (size_t i = 0; is_hidden && i < driver->gpu_count; i++)
        (void)set_mapped(driver, allocation, &driver->gpus[i], true);
    pthread_mutex_unlock(&driver->lock);
}
