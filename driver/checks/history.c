#include "checks/history.h"

#include <stdlib.h>

static size_t page_count(const Past *past) {
    return past->size / HISTORY_PAGE + 1;
}

HistoryPage *past_make_page(Past *past, size_t index, size_t unit) {
    if (!past->pages && !(past->pages = calloc(page_count(past), sizeof(HistoryPage *))))
        return NULL;
    HistoryPage *page = calloc(1, sizeof *page + HISTORY_PAGE / unit * sizeof(History));
    if (!page)
        return NULL;
    page->unit = unit;
    for (size_t i = 0; past->pages[index] && i < HISTORY_PAGE; i++)
        page->cells[i] = past->pages[index]->cells[i / 4];
    free(past->pages[index]);
    return past->pages[index] = page;
}

void past_free(Past *past) {
    for (size_t i = 0; past->pages && i < page_count(past); i++)
        free(past->pages[i]);
    free(past->pages);
}
