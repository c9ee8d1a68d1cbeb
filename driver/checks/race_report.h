// The races of one dispatch. Those of a load wait for its end, when it can be seen whether the value was
// used.
#pragma once

#include "checks/replay.h"
#include "sim/finding.h"

typedef struct {
    Party earlier, later;
    Space space;
    uint64_t place; // as describe_place takes it
    const char *why;
} Race;

typedef struct {
    Dispatch *dispatch;
    double start_time;
    VECTOR(Race) waiting;
    VECTOR(RacedLoad) loads; // one for each of those
    size_t last;             // that was added to
    bool lacks_memory;
} RaceReports;

void race_report(const RaceReports *reports, const Race *race);
// `load` is the instruction of one of the parties.
void race_report_if_used(RaceReports *reports, const Race *race, const Instruction *load,
                         const RacedBytes *bytes);
// For when the dispatch has run.
void race_reports_settle(RaceReports *reports, const PastList *regions);
void race_reports_free(RaceReports *reports);
