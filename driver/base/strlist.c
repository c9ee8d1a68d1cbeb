#include "base/strlist.h"

#include "base/text.h"
#include "base/vector.h"

void strlist_add_n(StrList *list, const char *text, size_t length) {
    char *copy = strndup(text, length);
    if (!copy || !vector_make_room(&list->items, &list->capacity, list->count + 1, sizeof *list->items)) {
        free(copy);
        list->failed = true;
        return;
    }
    list->items[list->count++] = copy;
    list->items[list->count] = NULL;
}

void strlist_add(StrList *list, const char *text) {
    strlist_add_n(list, text, strlen(text));
}

void strlist_addf(StrList *list, const char *format, ...) {
    Buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    list->failed |= text.failed;
    strlist_add(list, buffer_text(&text));
    buffer_free(&text);
}

void strlist_add_unique(StrList *list, const char *text) {
    if (!strlist_contains(list, text))
        strlist_add(list, text);
}

void strlist_add_list(StrList *list, const StrList *more) {
    list->failed |= more->failed;
    for (size_t i = 0; i < more->count; i++)
        strlist_add(list, more->items[i]);
}

void strlist_add_array(StrList *list, const char *const *texts) {
    for (; *texts; texts++)
        strlist_add(list, *texts);
}

void strlist_split(StrList *list, const char *text, const char *separators) {
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        strlist_add_n(list, text, length);
        text += length;
    }
}

bool strlist_contains(const StrList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

void strlist_sort(StrList *list) {
    if (list->count == 0)
        return;
    qsort(list->items, list->count, sizeof *list->items, text_compare_items);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (strcmp(list->items[i], list->items[kept - 1]) == 0)
            free(list->items[i]);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    list->items[kept] = NULL;
}

static int compare_places(const void *left, const void *right) {
    char **a = *(char **const *)left, **b = *(char **const *)right;
    int order = strcmp(*a, *b);
    return order != 0 ? order : (a > b) - (a < b);
}

void strlist_drop_repeats(StrList *list) {
    if (list->count < 2)
        return;
    char ***places = (char ***)calloc(list->count, sizeof *places);
    if (!places) {
        list->failed = true;
        return;
    }
    for (size_t i = 0; i < list->count; i++)
        places[i] = &list->items[i];
    qsort((void *)places, list->count, sizeof *places, compare_places);
    for (size_t i = list->count - 1; i > 0; i--) {
        if (strcmp(*places[i], *places[i - 1]) == 0) {
            free(*places[i]);
            *places[i] = NULL;
        }
    }
    free((void *)places);

    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i])
            list->items[kept++] = list->items[i];
    list->count = kept;
    list->items[kept] = NULL;
}

bool strlist_sorted_contains(const StrList *list, const char *text) {
    return list->count > 0 &&
           bsearch(&text, list->items, list->count, sizeof *list->items, text_compare_items);
}

void strlist_pack(Buffer *out, const StrList *list) {
    out->failed |= list->failed;
    for (size_t i = 0; i < list->count; i++)
        buffer_add(out, list->items[i], strlen(list->items[i]) + 1);
}

void strlist_unpack(StrList *list, Bytes packed) {
    for (const char *text; bytes_take_text(&text, &packed);)
        strlist_add(list, text);
}

void strlist_join(Buffer *out, const StrList *list, const char *separator) {
    out->failed |= list->failed;
    for (size_t i = 0; i < list->count; i++)
        buffer_printf(out, "%s%s", i > 0 ? separator : "", list->items[i]);
}

bool strlist_check(const StrList *list, Error *err) {
    return !list->failed || error_no_memory(err);
}

void strlist_free(StrList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (StrList){0};
}
