// The simulator device's memory: blocks of host memory, at addresses that depend only on the order of the
// calls and that lie far apart, so that a stray access hits nothing. Thread-safe.
#pragma once

#include "device/code_layout.h"

#include <pthread.h>

typedef struct {
    uint64_t address, size;
    uint8_t *host;
    const CodeLayout *code; // when it holds a code object
} HeapBlock;

typedef struct {
    pthread_mutex_t lock;
    VECTOR(HeapBlock) blocks; // sorted by address
    uint64_t next;
    uint64_t straddled; // how much is used of the range for data that crosses a multiple of 4 GiB
} SimHeap;

// The block is zeroed. `code` may be NULL.
bool sim_heap_add(HeapBlock *block, SimHeap *heap, uint64_t size, const CodeLayout *code, Error *err);
// Takes out the block with that address and code, and hands its host memory to the caller to free. NULL when
// there is none.
uint8_t *sim_heap_take(SimHeap *heap, uint64_t address, const CodeLayout *code);
// The host's view of a range that lies inside one allocation or variable; otherwise NULL.
uint8_t *sim_heap_view(SimHeap *heap, uint64_t address, uint64_t size, Error *err);
void sim_heap_free(SimHeap *heap);
