#include "base/vector.h"

#include <string.h>

bool vector_make_room(void *items_pointer, size_t *capacity, size_t count, size_t item_size) {
    if (count < *capacity)
        return true;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    size_t grown = *capacity ? *capacity * 2 : 8;
    items = reallocarray(items, grown, item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}
