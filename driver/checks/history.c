#include "checks/history.h"

#include <string.h>

static size_t page_count(const Past *past) {
    return past->region.size / HISTORY_PAGE + 1;
}

HistoryPage *past_make_page(Past *past, size_t index, size_t unit) {
    if (!past->pages && !(past->pages = calloc(page_count(past), sizeof(HistoryPage *))))
        return NULL;
    HistoryPage *page = calloc(1, sizeof *page + HISTORY_PAGE / unit * sizeof(History));
    if (!page)
        return NULL;
    if (past->pages[index])
        *page = *past->pages[index];
    page->unit = unit;
    for (size_t i = 0; past->pages[index] && i < HISTORY_PAGE; i++)
        page->cells[i] = past->pages[index]->cells[i / 4];
    free(past->pages[index]);
    return past->pages[index] = page;
}

static size_t page_size(const Past *past, uint64_t start) {
    return LESSER(past->region.size - start, HISTORY_PAGE);
}

void past_keep_original(Past *past, HistoryPage *page, uint64_t offset) {
    uint64_t start = offset - offset % HISTORY_PAGE;
    memcpy(page->original, past->region.host + start, page_size(past, start));
    page->was_written = past->was_written = true;
}

void past_restore(uint8_t *copy, const Past *past) {
    memcpy(copy, past->region.host, past->region.size);
    for (size_t i = 0; past->pages && i < page_count(past); i++)
        if (past->pages[i] && past->pages[i]->was_written)
            memcpy(copy + i * HISTORY_PAGE, past->pages[i]->original, page_size(past, i * HISTORY_PAGE));
}

void past_free(Past *past) {
    for (size_t i = 0; past->pages && i < page_count(past); i++)
        free(past->pages[i]);
    free(past->pages);
}
