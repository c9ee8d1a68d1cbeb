#include "checks/copies.h"

#include <stdlib.h>
#include <string.h>

#include "sim/describe.h"

enum { WIDEST_PADDING = 32, MOST_LONE = 256 };

bool copies_start(Copies *copies, ElementSizes *element_sizes, unsigned wave_count) {
    *copies = (Copies){.element_sizes = element_sizes, .past = malloc(wave_count * sizeof(PastStores))};
    for (unsigned i = 0; copies->past && i < wave_count; i++)
        copies->past[i].count = 0;
    return copies->past != NULL;
}

static unsigned element_size(ElementSizes *known, const Access *access) {
    const SimRegion *region = access->region;
    for (size_t i = 0; i < known->count; i++)
        if (known->items[i].region == region->address)
            return known->items[i].size;
    Pointer pointer =
        describe_pointer(access->wave->group->dispatch, region->address, region->address + region->size - 1);
    buffer_free(&pointer.name);
    (void)VECTOR_PUSH(known, ((ElementSize){region->address, pointer.element_size})); // or it is asked again
    return pointer.element_size;
}

static bool is_all_unwritten(WavePoison *poison, const Access *access, uint64_t lane) {
    for (unsigned at = 0; at < access->size; at++) {
        unsigned index = access->data + at / 4;
        if (!poison->doubted_lanes[index] ||
            *access_byte(access, &poison->doubt[index], lane, at % 4) != UINT8_MAX)
            return false;
    }
    return true;
}

static bool is_beside(const PastStore *store, const LoneCopy *copy) {
    uint64_t start = store->start + store->offsets[copy->lane];
    return store->lanes >> copy->lane & 1 && start < copy->address + copy->size + WIDEST_PADDING &&
           copy->address < start + store->size + WIDEST_PADDING;
}

static bool is_alone(const PastStores *past, const LoneCopy *copy) {
    for (unsigned i = 0; i < LESSER(past->count, STORES_REMEMBERED); i++)
        if (is_beside(&past->stores[i], copy))
            return false;
    return true;
}

static void remember(Copies *copies, const Access *access, uint64_t lanes) {
    PastStores *past = &copies->past[access->wave->number];
    PastStore *store = &past->stores[past->count++ % STORES_REMEMBERED];
    memcpy(store->offsets, access->offsets->lane, access->wave->lanes * sizeof *store->offsets);
    store->start = access_place(access, access->origin);
    store->lanes = lanes;
    store->size = access->size;
    for (size_t i = copies->lone.count; i-- > 0;)
        if (copies->lone.items[i].wave == access->wave && is_beside(store, &copies->lone.items[i]))
            copies->lone.items[i] = copies->lone.items[--copies->lone.count];
}

void copies_see_store(Copies *copies, Poison *poison, const Access *access, uint64_t copying) {
    Wave *wave = access->wave;
    WavePoison *own = &poison->waves[wave->number];
    unsigned element = copying ? element_size(copies->element_sizes, access) : 0;
    uint64_t lone_lanes = 0;
    FOR_ACTIVE_LANES(lane, copying) {
        if (!is_all_unwritten(own, access, lane))
            continue;
        LoneCopy copy = {
            wave,           access->instruction, access_place(access, access_offset(access, lane)),
            (unsigned)lane, access->size,        own->origins[access->data].lane[lane]};
        if (element == access->size) {
            poison_report(poison, wave, access->instruction, copy.lane, copy.origin, "stored");
        } else if (is_alone(&copies->past[wave->number], &copy)) {
            lone_lanes |= 1ULL << lane;
            poison->lacks_memory |= copies->lone.count < MOST_LONE && !VECTOR_PUSH(&copies->lone, copy);
        }
    }
    if (access->lanes & ~lone_lanes)
        remember(copies, access, access->lanes & ~lone_lanes);
}

void copies_end(Copies *copies, const Poison *poison) {
    for (size_t i = 0; i < copies->lone.count; i++) {
        const LoneCopy *copy = &copies->lone.items[i];
        poison_report(poison, copy->wave, copy->instruction, copy->lane, copy->origin, "stored");
    }
    VECTOR_FREE(&copies->lone);
    free(copies->past);
}
