#include "sim/suppressions.h"

#include "base/os/json_file.h"
#include "base/text.h"
#include "format/object/demangle.h"

#include <fnmatch.h>

typedef struct {
    Check check;
    const char *kernel, *file; // NULL for any
    json_int_t line;           // 0 for any
} Suppression;

struct Suppressions {
    Arena arena;
    VECTOR(Suppression) rules;
};

static const char *text_at(JsonPlace entry, const char *key) {
    const char *text = json_string_value(json_object_get(entry.value, key));
    return text ? arena_text(entry.arena, text) : NULL;
}

static bool read_rule(Suppression *rule, JsonPlace entry, Error *err) {
    static const JsonKey keys[] = {{"check", JSON_TEXT, true},
                                   {"kernel", JSON_TEXT, false},
                                   {"file", JSON_TEXT, false},
                                   {"line", JSON_WHOLE_NUMBER, false},
                                   {0}};
    if (!json_place_check(entry, keys, err))
        return false;
    JsonPlace line = json_place_key(entry, "line");
    *rule =
        (Suppression){0, text_at(entry, "kernel"), text_at(entry, "file"), json_integer_value(line.value)};
    const char *name = text_at(entry, "check");
    while (rule->check < CHECK_LANES && !text_equal(name, check_name(rule->check)))
        rule->check++;
    if (rule->check == CHECK_LANES)
        return json_place_error(json_place_key(entry, "check"), err, "no finding starts with '%s'", name) ||
               error_note(err, "give the word that does, such as race");
    if (line.value && (rule->line < 1 || !rule->file))
        return json_place_error(line, err, "a line is a number from 1, and needs a \"file\"");
    return true;
}

static bool read_rules(Suppressions *suppressions, JsonPlace top, Error *err) {
    static const JsonKey keys[] = {{"version", JSON_WHOLE_NUMBER, true}, {"suppress", JSON_LIST, true}, {0}};
    if (!json_place_check(top, keys, err))
        return false;
    JsonPlace list = json_place_key(top, "suppress");
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        Suppression rule;
        if (!read_rule(&rule, json_place_item(list, i), err) ||
            !(VECTOR_PUSH(&suppressions->rules, rule) || error_no_memory(err)))
            return false;
    }
    return arena_check(&suppressions->arena, err);
}

Suppressions *suppressions_read(const char *path, Error *err) {
    Suppressions *suppressions = calloc(1, sizeof *suppressions);
    if (!suppressions) {
        (void)error_no_memory(err);
        return NULL;
    }
    JsonPlace top = {0};
    bool ok = json_file_read(&top, &suppressions->arena, path, 1, err) && read_rules(suppressions, top, err);
    json_decref(top.value);
    if (ok)
        return suppressions;
    suppressions_free(suppressions);
    return NULL;
}

void suppressions_free(Suppressions *suppressions) {
    if (!suppressions)
        return;
    VECTOR_FREE(&suppressions->rules);
    arena_free(&suppressions->arena);
    free(suppressions);
}

// A C++ name has brackets and stars of its own, so a pattern also matches itself.
static bool name_matches(const char *pattern, const char *name) {
    return text_equal(pattern, name) || fnmatch(pattern, name, 0) == 0;
}

static bool kernel_matches(const char *pattern, const char *symbol) {
    Arena arena = {0};
    const char *full = demangle(&arena, symbol);
    const char *plain = text_starts_with(full, "void ") ? full + strlen("void ") : full;
    bool matches = name_matches(pattern, symbol) || name_matches(pattern, full) ||
                   name_matches(pattern, arena_text_n(&arena, plain, strcspn(plain, "<(")));
    arena_free(&arena);
    return matches;
}

// The pattern may leave out any leading folders.
static bool file_matches(const char *pattern, const char *path) {
    for (const char *rest = path; *rest; rest++)
        if ((rest == path || rest[-1] == '/') && name_matches(pattern, rest))
            return true;
    return false;
}

bool suppressions_cover(const Suppressions *suppressions, Check check, const char *kernel,
                        const SourcePlace *lines, size_t line_count) {
    for (size_t i = 0; i < suppressions->rules.count; i++) {
        const Suppression *rule = &suppressions->rules.items[i];
        bool is_there = !rule->file;
        for (size_t k = 0; !is_there && k < line_count; k++)
            is_there =
                file_matches(rule->file, lines[k].file) && (rule->line == 0 || rule->line == lines[k].line);
        if (rule->check == check && is_there &&
            (!rule->kernel || (kernel && kernel_matches(rule->kernel, kernel))))
            return true;
    }
    return false;
}
