// What the race check remembers of the accesses to one piece of memory.
#pragma once

#include "checks/releases.h"

enum { ITEM_BITS = 28 };

// Other lanes that made the same access. A broadcast is kept once.
typedef enum { ALONE, WITH_LANE_BEFORE, WITH_ROW_BEFORE, WITH_WHOLE_WAVE } Company;

typedef struct {
    const Instruction *instruction; // NULL when there was none
    uint32_t time;
    uint32_t item : ITEM_BITS; // numbered through the grid, in whole waves
    uint32_t company : 2;      // Company
    uint32_t saw_own_store : 1;
    uint32_t spares_reads : 1; // of an atomic
} Touch;

// Of two readers or updaters that are not ordered, at least one is not the next to come.
typedef struct {
    Touch write, reads[2], updates[2];
    Release release; // that whoever reads it may acquire
} History;

enum { HISTORY_PAGE = 256 };

// It has a history for each word, until an access takes less than a word; then for each byte.
typedef struct {
    size_t unit;
    bool was_written, has_atomic_loads;
    uint8_t original[HISTORY_PAGE]; // of global memory that was written
    History cells[];
} HistoryPage;

// It starts with no pages.
typedef struct {
    SimRegion region; // of LDS, only the size
    HistoryPage **pages;
    bool was_written;
} Past;

typedef VECTOR(Past) PastList;

// A page whose unit is no larger than that, or NULL without memory.
HistoryPage *past_make_page(Past *past, size_t index, size_t unit);

// Comes before the first write to a page of global memory.
void past_keep_original(Past *past, HistoryPage *page, uint64_t offset);
// Fills `copy` with the region as it was before the dispatch.
void past_restore(uint8_t *copy, const Past *past);

void past_free(Past *past);

INLINE HistoryPage *past_page(Past *past, uint64_t offset, size_t unit) {
    HistoryPage *page = past->pages ? past->pages[offset / HISTORY_PAGE] : NULL;
    return page && page->unit <= unit ? page : past_make_page(past, offset / HISTORY_PAGE, unit);
}
