// A GPU as a device: what its parts share.
#pragma once

#include "device/device.h"
#include "device/rocr/rocr_agents.h"

#include <pthread.h>

// A range that may be copied to and from.
typedef struct {
    uint64_t address, size;
    MemoryKind kind;
    const DeviceCode *code; // for a symbol; NULL for an allocation
    bool is_spare;          // shared memory that waits for the next launch
} RocrBlock;

// A queue, with one packet in flight. Devices share one when the GPU has no more to give.
typedef struct RocrChannel {
    RocrGpu *gpu;
    struct RocrChannel *next;
    unsigned users;

    pthread_mutex_t lock;     // for the next three
    RocrQueue *_Atomic queue; // NULL when it failed and could not be replaced
    VECTOR(RocrQueue *) stopped_queues;
    RocrHandle signal;
    RocrQueue *_Atomic failed_queue;
    _Atomic RocrStatus failure;
} RocrChannel;

typedef struct RocrDevice {
    Device device;
    RocrGpu *gpu;
    RocrChannel *channel; // while it is open
    struct RocrDevice *next_idle;

    pthread_mutex_t memory_lock; // for the next three
    VECTOR(RocrBlock) blocks;
    uint8_t *staging;
    RocrHandle copy_signal;
} RocrDevice;

// ---- rocr_memory.c

bool rocr_allocate(DeviceMemory *memory, Device *device, uint64_t size, MemoryKind kind, Error *err);
void rocr_release(Device *device, uint64_t address);
bool rocr_write(Device *device, uint64_t address, Bytes content, Error *err);
bool rocr_read(void *out, Device *device, uint64_t address, size_t size, Error *err);
bool rocr_add_symbol(RocrDevice *self, const DeviceCode *code, const DeviceSymbol *symbol);
// Forgets the code's symbols. With NULL, releases what the device's user allocated.
void rocr_drop_blocks(RocrDevice *self, const DeviceCode *code);

// ---- rocr_image.c

bool rocr_create_image(DeviceImage *image, Device *device, Error *err);
void rocr_destroy_image(Device *device, const DeviceImage *image);
bool rocr_write_image(Device *device, const DeviceImage *image, const void *texels, Error *err);
bool rocr_read_image(void *texels, Device *device, const DeviceImage *image, Error *err);

// ---- rocr_code.c

DeviceCode *rocr_load(Device *device, const CodeObject *object, Error *err);
void rocr_unload(Device *device, DeviceCode *handle);
bool rocr_find_symbol(DeviceSymbol *symbol, const DeviceCode *handle, const char *name, SymbolKind kind);

// ---- rocr_channel.c

// Sets the device's channel, and what it knows of the queue.
bool rocr_join_channel(RocrDevice *self, Error *err);
void rocr_leave_channel(RocrDevice *self);
// For these two, hold the channel's lock. The first does nothing when it has a queue.
bool rocr_open_queue(RocrChannel *channel, Error *err);
void rocr_replace_queue(RocrChannel *channel);

// ---- rocr_dispatch.c

bool rocr_dispatch(LaunchResult *result, Device *device, const DeviceDispatch *request, Error *err);
// Sets a signal to 1, creating it if it is zero.
bool rocr_arm_signal(RocrHandle *signal, Error *err);
// Waits for about that long at most, and gives the value, which is below 1 once the work has ended.
int64_t rocr_await_signal(const RocrGpu *gpu, RocrHandle signal, unsigned milliseconds);
