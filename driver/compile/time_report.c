#include "compile/time_report.h"

#include <stdlib.h>

#include "base/os/clock.h"

enum { MOST_PIECES_SHOWN = 20 };

static const char *const stage_names[STAGE_COUNT] = {
    [STAGE_CACHE] = "looking in the cache",
    [STAGE_START] = "starting the compiler",
    [STAGE_PREAMBLE] = "finding or precompiling headers",
    [STAGE_COMPILE] = "compiling (--split-kernels shows the front end and each kernel)",
    [STAGE_FRONT_END] = "front end",
    [STAGE_SPLIT] = "splitting",
    [STAGE_KERNELS] = "kernels",
    [STAGE_LINK] = "linking",
    [STAGE_STORE] = "recording and storing",
};

Stage time_report_enter(TimeReport *report, Stage stage) {
    Stage before = report->stage;
    double now = monotonic_seconds();
    report->seconds[before] += report->since > 0 ? now - report->since : 0;
    report->since = now;
    report->stage = stage;
    return before;
}

void time_report_add_piece(TimeReport *report, const char *name, double seconds) {
    report->arena.failed |=
        !VECTOR_PUSH(&report->compiled, (PieceTime){arena_text(&report->arena, name), seconds});
}

static int compare_slowest_first(const void *left, const void *right) {
    double a = ((const PieceTime *)left)->seconds, b = ((const PieceTime *)right)->seconds;
    return (a < b) - (a > b);
}

static void write_pieces(Buffer *out, TimeReport *report) {
    buffer_printf(out, ": %zu compiled, %zu from the cache\n", report->kernels_compiled,
                  report->kernels_reused);
    if (report->compiled.count > 1)
        qsort(report->compiled.items, report->compiled.count, sizeof(PieceTime), compare_slowest_first);
    double rest = 0;
    for (size_t i = 0; i < report->compiled.count; i++)
        if (i < MOST_PIECES_SHOWN)
            buffer_printf(out, "%12.3f s  %s\n", report->compiled.items[i].seconds,
                          report->compiled.items[i].name);
        else
            rest += report->compiled.items[i].seconds;
    if (report->compiled.count > MOST_PIECES_SHOWN)
        buffer_printf(out, "%12.3f s  %zu more\n", rest, report->compiled.count - MOST_PIECES_SHOWN);
}

void time_report_write(Buffer *out, TimeReport *report, const char *subject, const char *outcome) {
    (void)time_report_enter(report, report->stage);
    double total = 0;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        total += report->seconds[stage];
    buffer_printf(out, "%s took %.3f s; %s\n", subject, total, outcome);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (report->seconds[stage] == 0)
            continue;
        buffer_printf(out, "%8.3f s  %s", report->seconds[stage], stage_names[stage]);
        if (stage == STAGE_KERNELS)
            write_pieces(out, report);
        else
            buffer_add_char(out, '\n');
    }
    out->failed |= report->arena.failed;
}

void time_report_free(TimeReport *report) {
    VECTOR_FREE(&report->compiled);
    arena_free(&report->arena);
}
