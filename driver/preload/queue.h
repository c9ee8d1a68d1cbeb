// AQL queues. A thread for each does the work of the GPU's command processor.
#pragma once

#include "preload/driver.h"

#include <stdatomic.h>

// ROCr's amd_signal_t.
typedef struct {
    int64_t kind;
    _Atomic int64_t value;
    uint64_t mailbox;
    uint32_t event_id, reserved;
    uint64_t start_time, end_time;
} Signal;

// The condition is an hsa_signal_condition_t.
static inline bool signal_meets(int64_t value, uint32_t condition, int64_t wanted) {
    enum { EQUAL, UNEQUAL, LESS };
    return condition == EQUAL     ? value == wanted
           : condition == UNEQUAL ? value != wanted
           : condition == LESS    ? value < wanted
                                  : value >= wanted;
}

// ROCr's amd_queue_t, as far as it is used here.
typedef struct {
    uint8_t unused_1[24];
    uint32_t packet_count;
    uint8_t unused_2[28];
    _Atomic uint64_t write_index;
    uint8_t unused_3[64];
    _Atomic uint64_t read_index;
    uint8_t unused_4[56];
    Signal *inactive_signal;
} QueueHeader;

typedef struct Queue {
    Driver *driver;
    Gpu *gpu;
    QueueHeader *header;
    DispatchPacket *ring;
    _Atomic uint32_t *doorbell;
    atomic_bool halted; // it runs nothing more
    bool is_closing;
    pthread_t thread;
} Queue;

int queue_create(Driver *driver, struct kfd_ioctl_create_queue_args *arguments);
int queue_destroy(Driver *driver, uint32_t id);
// Stops the kernels and queues that this process has on the GPU, now and later.
void queue_halt_all(Driver *driver, Gpu *gpu);

// Runs the packet and, unless that fails, retires it. A failure is reported and stops the queue.
bool packet_process(Queue *queue, uint64_t index);
