// hsacc diff

#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/json.h"
#include "base/os/file_map.h"
#include "base/text.h"
#include "diff/diff.h"
#include "format/object/demangle.h"

#include <inttypes.h>

enum { LONGEST_INLINE_VALUES = 40, MOST_PRINTED_PER_CAUSE = 50 };

typedef struct {
    StrList files;
    DiffOptions options;
    bool json;
} Settings;

static const Flag flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, offsetof(Settings, files), NULL, NULL},
    {"-mcpu", FLAG_EQUALS, flag_add_targets, offsetof(Settings, options.targets), "TARGET,...",
     "compare only the code for these targets"},
    {"--toolchain", FLAG_EQUALS, flag_set_text, offsetof(Settings, options.toolchain), "NAME|PREFIX",
     "the toolchain that disassembles"},
    {"--json", FLAG_ALONE, flag_set_true, offsetof(Settings, json), NULL, "print JSON"},
    {0},
};

static const Usage usage = {
    "hsacc diff [FLAG...] A B",
    "Says why two files of GPU code differ, the most telling cause first.\n"
    "Exits with 0 when they are identical, 1 when they differ, 2 when it could not compare.",
    "hsacc diff mine.hsaco yours.hipfb -mcpu=gfx906"};

static json_t *json_text_or_null(const char *text) {
    return text ? json_text(text) : json_null();
}

static json_t *json_instruction(const DiffLine *line, int side) {
    if (!line->text[side])
        return json_null();
    return json_pack("{sI so}", "offset", (json_int_t)line->offset[side], "text",
                     json_text(line->text[side]));
}

static json_t *json_counts(const size_t counts[DIFF_SIDES]) {
    return json_pack("{sI sI}", "a", (json_int_t)counts[DIFF_A], "b", (json_int_t)counts[DIFF_B]);
}

static json_t *json_instructions(const InstructionDiff *code) {
    if (!code)
        return json_null();
    json_t *excerpt = json_array();
    for (size_t i = 0; i < code->excerpt_count; i++)
        json_array_append_new(excerpt, json_pack("{so so}", "a", json_instruction(&code->excerpt[i], DIFF_A),
                                                 "b", json_instruction(&code->excerpt[i], DIFF_B)));
    return json_pack("{so so so}", "total", json_counts(code->total), "unmatched",
                     code->counted ? json_counts(code->unmatched) : json_null(), "excerpt", excerpt);
}

static bool print_document(const DiffList *list, const DiffFile files[DIFF_SIDES], Error *err) {
    json_t *differences = json_array();
    for (size_t i = 0; i < list->differences.count; i++) {
        const Difference *item = &list->differences.items[i];
        json_array_append_new(
            differences,
            json_pack("{ss so so so so so so so}", "cause", diff_cause_name(item->cause), "image",
                      json_text_or_null(item->image), "subject", json_text_or_null(item->subject), "what",
                      json_text_or_null(item->what), "a", json_text_or_null(item->value[DIFF_A]), "b",
                      json_text_or_null(item->value[DIFF_B]), "detail", json_text_or_null(item->detail),
                      "instructions", json_instructions(item->instructions)));
    }
    return print_json(json_pack("{si so so sb so so}", "version", 1, "a", json_text(files[DIFF_A].name), "b",
                                json_text(files[DIFF_B].name), "identical", list->differences.count == 0,
                                "differences", differences, "notes", json_text_array(&list->notes)),
                      err);
}

static void print_instructions(const InstructionDiff *code) {
    if (code->counted)
        print_line("    %zu of A's %zu instructions are not in B, and %zu of B's %zu are not in A",
                   code->unmatched[DIFF_A], code->total[DIFF_A], code->unmatched[DIFF_B],
                   code->total[DIFF_B]);
    else
        print_line("    A's %zu instructions and B's %zu differ in too many places to count",
                   code->total[DIFF_A], code->total[DIFF_B]);
    int width = 0;
    for (size_t i = 0; i < code->excerpt_count; i++)
        if (code->excerpt[i].text[DIFF_A] && (int)strlen(code->excerpt[i].text[DIFF_A]) > width)
            width = (int)strlen(code->excerpt[i].text[DIFF_A]);
    for (const DiffLine *line = code->excerpt; line < code->excerpt + code->excerpt_count; line++) {
        const char *a = line->text[DIFF_A], *b = line->text[DIFF_B];
        if (a && b)
            print_line("    %6" PRIx64 "  %-*s %c %6" PRIx64 "  %s", line->offset[DIFF_A], width, a,
                       text_equal(a, b) ? ' ' : '|', line->offset[DIFF_B], b);
        else if (a)
            print_line("    %6" PRIx64 "  %-*s <", line->offset[DIFF_A], width, a);
        else
            print_line("    %6s  %-*s > %6" PRIx64 "  %s", "", width, "", line->offset[DIFF_B], b);
    }
}

static void print_difference(Arena *arena, const Difference *item) {
    const char *title = item->what;
    if (item->subject)
        title = arena_printf(arena, "%s: %s", demangle(arena, item->subject), title);
    if (item->image)
        title = arena_printf(arena, "[%s] %s", item->image, title);
    const char *a = item->value[DIFF_A], *b = item->value[DIFF_B];
    if (a && b && strlen(a) + strlen(b) > LONGEST_INLINE_VALUES) {
        print_line("  %s:", title);
        print_line("    A: %s", a);
        print_line("    B: %s", b);
    } else if (a && b) {
        print_line("  %s: %s in A, %s in B", title, a, b);
    } else if (a || b) {
        print_line("  %s: %s only in %c", title, a ? a : b, a ? 'A' : 'B');
    }
    if (item->detail)
        print_line("  %s: %s", title, item->detail);
    if (item->instructions)
        print_instructions(item->instructions);
}

static bool print_report(Arena *arena, const DiffList *list, const DiffFile files[DIFF_SIDES], Error *err) {
    const Difference *items = list->differences.items;
    if (list->differences.count > 0) {
        print_line("A: %s", files[DIFF_A].name);
        print_line("B: %s", files[DIFF_B].name);
    }
    for (size_t start = 0, end = 0; start < list->differences.count; start = end) {
        printf("\n%s\n", diff_cause_name(items[start].cause));
        for (; end < list->differences.count && items[end].cause == items[start].cause; end++)
            if (end - start < MOST_PRINTED_PER_CAUSE)
                print_difference(arena, &items[end]);
        if (end - start > MOST_PRINTED_PER_CAUSE)
            print_line("  and %zu more, which --json lists", end - start - MOST_PRINTED_PER_CAUSE);
    }
    return arena_check(arena, err);
}

static bool check_operands(const StrList *files, Error *err) {
    if (files->count != DIFF_SIDES) {
        (void)error_usage(err, "diff takes two files, but got %zu", files->count);
        return error_note(err, "usage: %s", usage.synopsis);
    }
    return !text_equal(files->items[DIFF_A], "-") || !text_equal(files->items[DIFF_B], "-") ||
           error_usage(err, "only one of the two files can be standard input");
}

static bool compare_and_print(DiffList *list, Arena *arena, const Settings *settings, Error *err) {
    FileMap maps[DIFF_SIDES] = {0};
    DiffFile files[DIFF_SIDES];
    bool ok = true;
    for (int side = 0; ok && side < DIFF_SIDES; side++) {
        ok = file_map_open(&maps[side], settings->files.items[side], err);
        files[side] = (DiffFile){settings->files.items[side], maps[side].bytes};
    }
    ok = ok && signals_defer(err) && diff_files(list, files, &settings->options, err) &&
         (settings->json ? print_document(list, files, err) : print_report(arena, list, files, err));
    (void)fflush(stdout); // before the notes
    for (size_t i = 0; ok && !settings->json && i < list->notes.count; i++)
        print_note("%s", list->notes.items[i]);
    for (int side = 0; side < DIFF_SIDES; side++)
        file_map_close(&maps[side]);
    return ok;
}

ExitStatus command_diff(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    Arena arena = {0};
    DiffList list = {0};
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}) &&
              check_operands(&settings.files, &err) && compare_and_print(&list, &arena, &settings, &err);
    bool differs = list.differences.count > 0;
    diff_list_free(&list);
    strlist_free(&settings.files);
    VECTOR_FREE(&settings.options.targets);
    arena_free(&arena);
    return finish_comparison(ok, differs, &err);
}
