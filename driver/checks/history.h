// What the race check remembers of the accesses to one piece of memory.
#pragma once

#include "sim/instruction.h"

typedef struct {
    const Instruction *instruction; // NULL when there was none
    uint32_t time;
    uint32_t item; // numbered through the grid, in whole waves
} Touch;

// Of two readers that are not ordered, at least one is not the next writer.
typedef struct {
    Touch write, reads[2], update;
    bool is_silent; // the write stored what was there already, so no reader can tell when it came
} History;

enum { HISTORY_PAGE = 256 };

// It has a history for each word, until an access takes less than a word; then for each byte.
typedef struct {
    size_t unit;
    History cells[];
} HistoryPage;

// It starts with no pages.
typedef struct {
    uint64_t address, size;
    HistoryPage **pages;
} Past;

// A page whose unit is no larger than that, or NULL without memory.
HistoryPage *past_make_page(Past *past, size_t index, size_t unit);

void past_free(Past *past);

INLINE HistoryPage *past_page(Past *past, uint64_t offset, size_t unit) {
    HistoryPage *page = past->pages ? past->pages[offset / HISTORY_PAGE] : NULL;
    return page && page->unit <= unit ? page : past_make_page(past, offset / HISTORY_PAGE, unit);
}
