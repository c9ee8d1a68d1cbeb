// A GPU's memory. The host cannot touch that of most cards, so copies pass through a pinned buffer.
#include "device/rocr/rocr_device.h"

#include <inttypes.h>

enum { STAGING_SIZE = 4 << 20, SHARED_GRANULE = 4096, COPY_CHECK_MILLISECONDS = 100 };

static void *pointer_to(uint64_t address) {
    return (void *)(uintptr_t)address;
}

// A GPU reaches its own pool at once, and the host's only when it is given access.
static bool allocate_in_pool(void **memory, const RocrGpu *gpu, uint64_t size, MemoryKind kind, Error *err) {
    bool is_own = kind == MEMORY_DEVICE && gpu->pools.coarse.handle;
    RocrHandle host_pool = kind == MEMORY_KERNARG ? gpu->host_pools.kernarg : gpu->host_pools.fine;
    // The GPU does atomics on coarse-grained memory in its own cache, which it writes back when the kernel
    // ends.
    if (kind == MEMORY_PRINTF && gpu->info.device.lacks_host_atomics && gpu->host_pools.coarse.handle)
        host_pool = gpu->host_pools.coarse;
    void *made;
    RocrStatus status =
        rocr.amd_memory_pool_allocate(is_own ? gpu->pools.coarse : host_pool, size ? size : 1, 0, &made);
    if (!rocr_check(status, "allocate memory", err)) {
        if (status == ROCR_STATUS_ERROR_OUT_OF_RESOURCES || status == ROCR_STATUS_ERROR_INVALID_ALLOCATION)
            err->kind = ERROR_NO_MEMORY;
        return error_note(err, "%" PRIu64 " bytes were asked of %s", size, gpu->name);
    }
    if (!is_own && !rocr_check(rocr.amd_agents_allow_access(1, &gpu->agent, NULL, made),
                               "share memory with the GPU", err)) {
        rocr.amd_memory_pool_free(made);
        return false;
    }
    *memory = made;
    return true;
}

static bool take_spare(void **memory, RocrDevice *self, uint64_t size, MemoryKind kind) {
    for (size_t i = 0; i < self->blocks.count; i++) {
        RocrBlock *block = &self->blocks.items[i];
        if (block->is_spare && block->kind == kind && block->size >= size) {
            block->is_spare = false;
            *memory = pointer_to(block->address);
            return true;
        }
    }
    return false;
}

static bool add_block(void **memory, RocrDevice *self, uint64_t size, MemoryKind kind, Error *err) {
    if (!allocate_in_pool(memory, self->gpu, size, kind, err))
        return false;
    if (VECTOR_PUSH(&self->blocks, (RocrBlock){.address = (uintptr_t)*memory, .size = size, .kind = kind}))
        return true;
    rocr.amd_memory_pool_free(*memory);
    return error_no_memory(err);
}

bool rocr_allocate(DeviceMemory *memory, Device *device, uint64_t size, MemoryKind kind, Error *err) {
    RocrDevice *self = (RocrDevice *)device;
    bool is_shared = kind != MEMORY_DEVICE;
    // The room after kernel arguments is for loads that compilers widen.
    uint64_t room = is_shared ? align_up(size + 1, SHARED_GRANULE) : size;
    void *made;
    pthread_mutex_lock(&self->memory_lock);
    bool ok = take_spare(&made, self, room, kind) || add_block(&made, self, room, kind, err);
    pthread_mutex_unlock(&self->memory_lock);
    if (!ok)
        return false;
    if (kind == MEMORY_KERNARG || kind == MEMORY_PRINTF)
        memset(made, 0, size);
    *memory = (DeviceMemory){(uintptr_t)made, is_shared ? made : NULL};
    return true;
}

static void drop_block(RocrDevice *self, RocrBlock *block) {
    if (block->kind != MEMORY_DEVICE) {
        block->is_spare = true;
        return;
    }
    if (!block->code)
        rocr.amd_memory_pool_free(pointer_to(block->address));
    *block = self->blocks.items[--self->blocks.count];
}

void rocr_release(Device *device, uint64_t address) {
    RocrDevice *self = (RocrDevice *)device;
    pthread_mutex_lock(&self->memory_lock);
    for (size_t i = self->blocks.count; i-- > 0;)
        if (self->blocks.items[i].address == address && !self->blocks.items[i].code) {
            drop_block(self, &self->blocks.items[i]);
            break;
        }
    pthread_mutex_unlock(&self->memory_lock);
}

void rocr_drop_blocks(RocrDevice *self, const DeviceCode *code) {
    pthread_mutex_lock(&self->memory_lock);
    for (size_t i = self->blocks.count; i-- > 0;)
        if (self->blocks.items[i].code == code)
            drop_block(self, &self->blocks.items[i]);
    pthread_mutex_unlock(&self->memory_lock);
}

static bool is_known(const RocrDevice *self, uint64_t address, uint64_t size) {
    for (size_t i = self->blocks.count; i-- > 0;) {
        const RocrBlock *block = &self->blocks.items[i];
        if (block->kind == MEMORY_DEVICE && size <= block->size &&
            address - block->address <= block->size - size)
            return true;
    }
    return false;
}

bool rocr_add_symbol(RocrDevice *self, const DeviceCode *code, const DeviceSymbol *symbol) {
    RocrBlock block = {.address = symbol->address, .size = symbol->size, .kind = MEMORY_DEVICE, .code = code};
    pthread_mutex_lock(&self->memory_lock);
    bool ok = is_known(self, block.address, block.size) || VECTOR_PUSH(&self->blocks, block);
    pthread_mutex_unlock(&self->memory_lock);
    return ok;
}

// ROCr's blocking copy would never return from a GPU that is lost.
static bool transfer(RocrDevice *self, void *to, const void *from, size_t size, Error *err) {
    const RocrGpu *gpu = self->gpu;
    bool is_read = to == self->staging;
    if (!rocr_gpu_check(gpu, err) || !rocr_arm_signal(&self->copy_signal, err) ||
        !rocr_check(rocr.amd_memory_async_copy(to, is_read ? gpu->host_agent : gpu->agent, from,
                                               is_read ? gpu->agent : gpu->host_agent, size, 0, NULL,
                                               self->copy_signal),
                    "start a copy", err))
        return false;
    int64_t value;
    while ((value = rocr_await_signal(gpu, self->copy_signal, COPY_CHECK_MILLISECONDS)) > 0)
        if (!rocr_gpu_check(gpu, err))
            return false;
    return value == 0 || error_set(err, "the GPU failed to copy %zu bytes", size);
}

static bool prepare_copy(RocrDevice *self, uint64_t address, size_t size, Error *err) {
    if (!is_known(self, address, size))
        return error_set(err, "the %zu bytes at %#" PRIx64 " do not lie in one allocation or variable", size,
                         address);
    return self->staging ||
           allocate_in_pool((void **)&self->staging, self->gpu, STAGING_SIZE, MEMORY_HOSTCALL, err);
}

static size_t next_piece(size_t left) {
    return left < STAGING_SIZE ? left : STAGING_SIZE;
}

bool rocr_write(Device *device, uint64_t address, Bytes content, Error *err) {
    RocrDevice *self = (RocrDevice *)device;
    pthread_mutex_lock(&self->memory_lock);
    bool ok = prepare_copy(self, address, content.size, err);
    for (size_t done = 0; ok && done < content.size; done += STAGING_SIZE) {
        size_t piece = next_piece(content.size - done);
        memcpy(self->staging, content.data + done, piece);
        ok = transfer(self, pointer_to(address + done), self->staging, piece, err);
    }
    pthread_mutex_unlock(&self->memory_lock);
    return ok || error_context(err, "cannot write to the device");
}

bool rocr_read(void *out, Device *device, uint64_t address, size_t size, Error *err) {
    RocrDevice *self = (RocrDevice *)device;
    pthread_mutex_lock(&self->memory_lock);
    bool ok = prepare_copy(self, address, size, err);
    for (size_t done = 0; ok && done < size; done += STAGING_SIZE) {
        size_t piece = next_piece(size - done);
        ok = transfer(self, self->staging, pointer_to(address + done), piece, err);
        if (ok)
            memcpy((uint8_t *)out + done, self->staging, piece);
    }
    pthread_mutex_unlock(&self->memory_lock);
    return ok || error_context(err, "cannot read from the device");
}
