// What `hsacc build` prints as its jobs end: their messages, and on a terminal the progress.
#pragma once

#include "project/builder.h"

typedef struct {
    bool is_shown;
    size_t done, count;
    double start, expected_done, expected_total; // seconds
} BuildProgress;

BuildProgress build_progress_start(const OutputQueue *queue);
// A builder's job_done, whose context is the progress.
void build_report_job(void *context, const JobReport *report);
void build_progress_erase(const BuildProgress *progress);
