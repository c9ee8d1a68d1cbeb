#include "cli/build/build_report.h"

#include "cli/print.h"

#include "base/os/clock.h"
#include "project/output_build.h"

#include <stdio.h>

static void draw(const BuildProgress *progress) {
    if (!progress->is_shown)
        return;
    char left[64] = "";
    if (progress->expected_done > 0) {
        double pace = (monotonic_seconds() - progress->start) / progress->expected_done;
        unsigned seconds = (unsigned)(pace * (progress->expected_total - progress->expected_done) + 0.5);
        snprintf(left, sizeof left, ", %u:%02u left", seconds / 60, seconds % 60);
    }
    fprintf(stderr, "\r%zu of %zu%s\033[K", progress->done, progress->count, left);
}

BuildProgress build_progress_start(const OutputQueue *queue) {
    BuildProgress progress = {.is_shown = print_can_redraw() && queue->count > 0,
                              .count = queue->count,
                              .start = monotonic_seconds()};
    for (size_t i = 0; i < queue->count; i++)
        progress.expected_total += queue->items[i].expected_seconds;
    draw(&progress);
    return progress;
}

void build_progress_erase(const BuildProgress *progress) {
    if (progress->is_shown)
        fputs("\r\033[K", stderr);
}

static void print_failure(const JobReport *report) {
    Error err = *report->error;
    error_record_context(&err, "cannot build %s", report->job->output->name);
    print_error(&err);
}

void build_report_job(void *context, const JobReport *report) {
    BuildProgress *progress = context;
    if (*report->messages || report->error)
        build_progress_erase(progress);
    print_messages(report->messages);
    if (report->error)
        print_failure(report);
    progress->done++;
    progress->expected_done += report->job->expected_seconds;
    draw(progress);
}
