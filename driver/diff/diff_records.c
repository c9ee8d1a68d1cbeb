#include "diff/diff_records.h"

#include "base/text.h"

static void compare_entries(DiffList *list, Difference where, const RecordEntries *a,
                            const RecordEntries *b) {
    Arena *arena = &list->arena;
    for (size_t i = 0; i < a->count; i++) {
        where.subject = arena_text(arena, a->items[i].name);
        diff_list_compare_texts(list, where, record_describe(arena, record_find(a, where.subject)),
                                record_describe(arena, record_find(b, where.subject)));
    }
    for (size_t i = 0; i < b->count; i++) {
        where.subject = arena_text(arena, b->items[i].name);
        if (!record_find(a, where.subject))
            diff_list_compare_texts(list, where, NULL, record_describe(arena, &b->items[i]));
    }
}

// The target and the code object version are causes of their own.
static const char *describe_flags(Arena *arena, const Record *record) {
    StrList shown = {0};
    for (size_t i = 1; i < record->flags.count; i++)
        if (!text_starts_with(record->flags.items[i], "-mcode-object-version="))
            strlist_add(&shown, record->flags.items[i]);
    Buffer text = {0};
    text_add_command(&text, &shown);
    const char *result = shown.count > 0 ? arena_text(arena, buffer_text(&text)) : "the defaults";
    arena->failed |= shown.failed || text.failed;
    buffer_free(&text);
    strlist_free(&shown);
    return result;
}

static const char *describe_host_headers(Arena *arena, const Record *record) {
    return record_describe(arena, &(RecordEntry){.detail = "", .sha256 = record->host_headers});
}

void diff_records(DiffList *list, const char *image, const Record *a, const Record *b) {
    size_t earlier = list->differences.count;
    compare_entries(list, (Difference){.cause = DIFF_TOOLCHAIN, .image = image, .what = "component"},
                    &a->components, &b->components);
    Difference where = {
        .cause = DIFF_TOOLCHAIN, .image = image, .what = "digest", .subject = "the set of host headers"};
    if (a->host_headers && b->host_headers)
        diff_list_compare_texts(list, where, describe_host_headers(&list->arena, a),
                                describe_host_headers(&list->arena, b));
    where = (Difference){.cause = DIFF_FLAGS, .image = image, .what = "built with"};
    diff_list_compare_texts(list, where, describe_flags(&list->arena, a), describe_flags(&list->arena, b));
    where.what = "SOURCE_DATE_EPOCH";
    if (a->has_epoch && b->has_epoch)
        diff_list_compare_numbers(list, where, a->epoch, b->epoch);
    where = (Difference){.cause = DIFF_SOURCES, .image = image, .what = "input"};
    compare_entries(list, where, &a->inputs, &b->inputs);
    where.what = "header";
    compare_entries(list, where, &a->headers, &b->headers);
    // Other sources, flags or toolchains may bring another recipe with them, which is then no cause.
    if (list->differences.count == earlier)
        diff_list_compare_numbers(
            list, (Difference){.cause = DIFF_FLAGS, .image = image, .what = "hsacc's", .subject = "recipe"},
            a->recipe, b->recipe);
}
