#include "device/simulated/sim_heap.h"

#include <inttypes.h>
#include <unistd.h>

// Above 4 GiB, so that a pointer cut to 32 bits faults, and below the apertures.
static const uint64_t heap_start = 1ULL << 40, heap_end = 1ULL << 46, straddling_end = 1ULL << 47;
// No power of two, so that an index that wrapped around does not land on another block.
static const uint64_t gap = 0x41100000;
enum { BLOCK_ALIGNMENT = 1 << 16, HOST_PADDING = 8 };

static uint64_t address_after(uint64_t address, uint64_t size) {
    return align_up(address + size, BLOCK_ALIGNMENT) + gap;
}

// The first free place from `address` on, or 0.
static uint64_t find_room(const SimHeap *heap, uint64_t address, uint64_t size) {
    size_t after = VECTOR_COUNT_UP_TO(&heap->blocks, address);
    for (size_t i = after > 0 ? after - 1 : 0; i < heap->blocks.count; i++) {
        const HeapBlock *block = &heap->blocks.items[i];
        if (address_after(address, size) <= block->address)
            break;
        if (address < address_after(block->address, block->size))
            address = address_after(block->address, block->size);
    }
    return address_after(address, size) <= heap_end ? address : 0;
}

// Data starts just below a multiple of 4 GiB, so that code which loses the carry into an address's upper
// half faults. Gives 0 once the range for that, above the rest of the heap, is used up.
static uint64_t straddling_address(SimHeap *heap, uint64_t size) {
    const uint64_t line = 1ULL << 32;
    const uint64_t data_alignment = 256; // what OpenCL and HIP promise
    uint64_t crossing = heap_end + heap->straddled + line;
    if (crossing + size + line > straddling_end)
        return 0;
    heap->straddled += align_up(size, line) + 2 * line;
    return crossing - data_alignment;
}

// An address is used again only when all others have been, so a use after release faults.
static bool place(HeapBlock *block, SimHeap *heap, Error *err) {
    block->address = block->code ? 0 : straddling_address(heap, block->size);
    if (!block->address && heap->next)
        block->address = find_room(heap, heap->next, block->size);
    if (!block->address)
        block->address = find_room(heap, heap_start, block->size);
    if (!block->address)
        return error_out_of(err, "the simulator has no addresses left after %zu allocations",
                            heap->blocks.count);
    size_t index = VECTOR_COUNT_UP_TO(&heap->blocks, block->address);
    if (!VECTOR_PUSH(&heap->blocks, *block))
        return error_no_memory(err);
    HeapBlock *slot = &heap->blocks.items[index];
    memmove(slot + 1, slot, (heap->blocks.count - 1 - index) * sizeof *slot);
    *slot = *block;
    if (block->address < heap_end)
        heap->next = address_after(block->address, block->size);
    return true;
}

bool sim_heap_add(HeapBlock *block, SimHeap *heap, uint64_t size, const CodeLayout *code, Error *err) {
    // The system may promise more than it has, and then ends the process when the block is filled.
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    *block = (HeapBlock){.size = size, .code = code};
    if (size < installed && size < heap_start)
        block->host = calloc(1, size + HOST_PADDING);
    if (!block->host)
        return error_out_of(err, "cannot allocate %" PRIu64 " bytes on the simulator: out of memory", size);
    pthread_mutex_lock(&heap->lock);
    bool ok = place(block, heap, err);
    pthread_mutex_unlock(&heap->lock);
    if (!ok) {
        free(block->host);
        *block = (HeapBlock){0};
    }
    return ok;
}

uint8_t *sim_heap_take(SimHeap *heap, uint64_t address, const CodeLayout *code) {
    pthread_mutex_lock(&heap->lock);
    size_t after = VECTOR_COUNT_UP_TO(&heap->blocks, address);
    HeapBlock *block = after > 0 ? &heap->blocks.items[after - 1] : NULL;
    uint8_t *host = NULL;
    if (block && block->address == address && block->code == code) {
        host = block->host;
        memmove(block, block + 1, (heap->blocks.count - after) * sizeof *block);
        heap->blocks.count--;
    }
    pthread_mutex_unlock(&heap->lock);
    return host;
}

static bool block_allows(const HeapBlock *block, uint64_t offset, uint64_t size) {
    if (offset > block->size || size > block->size - offset)
        return false;
    for (size_t i = 0; block->code && i < block->code->symbols.count; i++) {
        const ElfSymbol *symbol = &block->code->symbols.items[i];
        if (symbol->type != STT_FUNC && offset >= symbol->value &&
            offset + size <= symbol->value + symbol->size)
            return true;
    }
    return !block->code;
}

uint8_t *sim_heap_view(SimHeap *heap, uint64_t address, uint64_t size, Error *err) {
    pthread_mutex_lock(&heap->lock);
    size_t after = VECTOR_COUNT_UP_TO(&heap->blocks, address);
    HeapBlock block = after > 0 ? heap->blocks.items[after - 1] : (HeapBlock){0};
    uint64_t offset = address - block.address;
    bool allowed = block.host && block_allows(&block, offset, size);
    pthread_mutex_unlock(&heap->lock);
    if (allowed)
        return block.host + offset;
    if (block.host && !block.code && offset <= block.size)
        (void)error_set(
            err, "%" PRIu64 " bytes at offset %" PRIu64 " do not fit an allocation of %" PRIu64 " bytes",
            size, offset, block.size);
    else
        (void)error_set(err,
                        "the %" PRIu64 " bytes at 0x%" PRIx64 " are not inside one allocation or variable",
                        size, address);
    return NULL;
}

void sim_heap_free(SimHeap *heap) {
    for (size_t i = 0; i < heap->blocks.count; i++)
        free(heap->blocks.items[i].host);
    VECTOR_FREE(&heap->blocks);
}
