// A list that owns copies of its strings; `StrList l = {0}` is empty. Like a Buffer, it remembers
// that memory ran out.
#pragma once

#include "base/buffer.h"

typedef struct {
    char **items; // followed by NULL, so a list that is not empty serves as an argument vector
    size_t count;
    size_t capacity;
    bool failed;
} StrList;

void strlist_add(StrList *list, const char *text);
void strlist_add_n(StrList *list, const char *text, size_t length);
void strlist_addf(StrList *list, const char *format, ...) PRINTF_LIKE(2);
void strlist_add_unique(StrList *list, const char *text);
void strlist_add_list(StrList *list, const StrList *more);
// Adds the strings up to a NULL.
void strlist_add_array(StrList *list, const char *const *texts);
#define STRLIST_ADD(list, ...) strlist_add_array(list, (const char *const[]){__VA_ARGS__, NULL})
// Adds the pieces of `text` between any of the `separators`, without the empty ones.
void strlist_split(StrList *list, const char *text, const char *separators);

bool strlist_contains(const StrList *list, const char *text);
// Sorts bytewise and drops repeats.
void strlist_sort(StrList *list);
// Keeps the first of each text, in their order.
void strlist_drop_repeats(StrList *list);
// The same as strlist_contains, for a list that is sorted.
bool strlist_sorted_contains(const StrList *list, const char *text);
void strlist_join(Buffer *out, const StrList *list, const char *separator);
// Each text with its NUL, and back.
void strlist_pack(Buffer *out, const StrList *list);
void strlist_unpack(StrList *list, Bytes packed);

bool strlist_check(const StrList *list, Error *err);
void strlist_free(StrList *list);
