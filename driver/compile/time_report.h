// Where a job's time went, for --time-report.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/vector.h"

typedef enum {
    STAGE_CACHE,
    STAGE_START,
    STAGE_PREAMBLE,
    STAGE_COMPILE,
    STAGE_FRONT_END,
    STAGE_SPLIT,
    STAGE_KERNELS,
    STAGE_LINK,
    STAGE_STORE,
    STAGE_COUNT,
} Stage;

typedef struct {
    const char *name;
    double seconds;
} PieceTime;

// Starts zeroed.
typedef struct {
    Stage stage;
    double since; // 0 before the first stage
    double seconds[STAGE_COUNT];
    Arena arena;
    VECTOR(PieceTime) compiled;
    size_t kernels_compiled, kernels_reused;
} TimeReport;

// Time counts towards that stage from now on. Returns the one before.
Stage time_report_enter(TimeReport *report, Stage stage);
void time_report_add_piece(TimeReport *report, const char *name, double seconds);
// Ends the last stage, and appends the lines.
void time_report_write(Buffer *out, TimeReport *report, const char *subject, const char *outcome);
void time_report_free(TimeReport *report);
