// Global wave sync: counters that all waves of a GPU share, and that outlast a dispatch. Cooperative launches
// use one as their barrier.
#pragma once

#include <pthread.h>
#include <stdint.h>

#include "sim/sim.h"

typedef struct {
    uint32_t count;
    uint32_t waiting;  // waves, at a semaphore
    uint64_t openings; // of a barrier
} SyncResource;

typedef struct {
    pthread_mutex_t lock;
    SyncResource resources[SIM_SYNC_RESOURCES];
} WaveSync;
