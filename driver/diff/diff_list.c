#include "diff/diff_list.h"

#include "base/text.h"

#include <inttypes.h>

static const char *const cause_names[] = {
    [DIFF_CONTAINER] = "container",       [DIFF_ENTRIES] = "entries",     [DIFF_COMPILER] = "compiler",
    [DIFF_VERSION] = "version",           [DIFF_TARGET] = "target",       [DIFF_KERNELS] = "kernels",
    [DIFF_ARGUMENTS] = "arguments",       [DIFF_RESOURCES] = "resources", [DIFF_MODES] = "modes",
    [DIFF_INSTRUCTIONS] = "instructions", [DIFF_SECTIONS] = "sections",   [DIFF_BYTES] = "bytes",
    [DIFF_TOOLCHAIN] = "toolchain",       [DIFF_FLAGS] = "flags",         [DIFF_SOURCES] = "sources",
};

const char *diff_cause_name(DiffCause cause) {
    return cause_names[cause];
}

void diff_list_add(DiffList *list, Difference difference) {
    if (!VECTOR_PUSH(&list->differences, difference))
        list->failed = true;
}

void diff_list_compare_texts(DiffList *list, Difference where, const char *a, const char *b) {
    if (a == b || (a && b && text_equal(a, b)))
        return;
    where.value[DIFF_A] = a ? arena_text(&list->arena, a) : NULL;
    where.value[DIFF_B] = b ? arena_text(&list->arena, b) : NULL;
    diff_list_add(list, where);
}

void diff_list_compare_numbers(DiffList *list, Difference where, uint64_t a, uint64_t b) {
    if (a == b)
        return;
    where.value[DIFF_A] = arena_printf(&list->arena, "%" PRIu64, a);
    where.value[DIFF_B] = arena_printf(&list->arena, "%" PRIu64, b);
    diff_list_add(list, where);
}

bool diff_list_finish(DiffList *list, Error *err) {
    DiffList sorted = {0};
    for (DiffCause cause = 0; cause < COUNT_OF(cause_names); cause++)
        for (size_t i = 0; i < list->differences.count; i++)
            if (list->differences.items[i].cause == cause)
                diff_list_add(&sorted, list->differences.items[i]);
    VECTOR_FREE(&list->differences);
    list->differences = sorted.differences;
    if (list->failed || sorted.failed)
        return error_no_memory(err);
    return arena_check(&list->arena, err) && strlist_check(&list->notes, err);
}

void diff_list_free(DiffList *list) {
    arena_free(&list->arena);
    VECTOR_FREE(&list->differences);
    strlist_free(&list->notes);
    list->failed = false;
}
