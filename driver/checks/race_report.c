#include "checks/race_report.h"

#include "base/os/clock.h"
#include "sim/describe.h"

// For each pair of instructions.
enum { MOST_RACED_BYTES = 1 << 16 };

void race_report(const RaceReports *reports, const Race *race) {
    if (!finding_is_new(reports->dispatch, CHECK_RACE, race->earlier.instruction, race->later.instruction))
        return;
    Buffer cause = {0};
    buffer_add_text(&cause, "two work-items access ");
    describe_place(&cause, reports->dispatch, race->space, race->place);
    buffer_printf(&cause, " %s", race->why);
    finding_report(reports->dispatch, CHECK_RACE, buffer_text(&cause), &race->earlier, &race->later);
    buffer_free(&cause);
}

static bool is_same_pair(const Race *a, const Race *b) {
    return (a->earlier.instruction == b->earlier.instruction &&
            a->later.instruction == b->later.instruction) ||
           (a->earlier.instruction == b->later.instruction && a->later.instruction == b->earlier.instruction);
}

// NULL without memory.
static RacedLoad *load_of(RaceReports *reports, const Race *race, const Instruction *load) {
    for (size_t step = 0, count = reports->loads.count; step < count; step++) {
        size_t index = (reports->last + step) % count;
        if (is_same_pair(&reports->waiting.items[index], race))
            return &reports->loads.items[reports->last = index];
    }
    reports->waiting.count = reports->last = reports->loads.count;
    bool is_added =
        VECTOR_PUSH(&reports->waiting, *race) && VECTOR_PUSH(&reports->loads, (RacedLoad){.load = load});
    return is_added ? &reports->loads.items[reports->last] : NULL;
}

void race_report_if_used(RaceReports *reports, const Race *race, const Instruction *load,
                         const RacedBytes *bytes) {
    RacedLoad *raced = load_of(reports, race, load);
    reports->lacks_memory |=
        !raced || (raced->bytes.count < MOST_RACED_BYTES && !VECTOR_PUSH(&raced->bytes, *bytes));
}

// What an earlier launch has reported needs no second judgement.
static void take_out_reported(RaceReports *reports) {
    size_t kept = 0;
    for (size_t i = 0; i < reports->loads.count; i++) {
        const Race *race = &reports->waiting.items[i];
        if (finding_was_reported(reports->dispatch, CHECK_RACE, race->earlier.instruction,
                                 race->later.instruction)) {
            race_report(reports, race);
            VECTOR_FREE(&reports->loads.items[i].bytes);
        } else {
            reports->waiting.items[kept] = *race;
            reports->loads.items[kept++] = reports->loads.items[i];
        }
    }
    reports->loads.count = kept;
}

// A kernel that failed cannot be repeated, and a race is often why it did.
void race_reports_settle(RaceReports *reports, const PastList *regions) {
    bool has_finished = reports->dispatch->result.outcome == LAUNCH_FINISHED;
    take_out_reported(reports);
    if (has_finished && reports->loads.count > 0)
        replay_judge(reports->loads.items, reports->loads.count, reports->dispatch, regions,
                     monotonic_seconds() - reports->start_time);
    for (size_t i = 0; i < reports->loads.count; i++)
        if (!has_finished || reports->loads.items[i].is_used)
            race_report(reports, &reports->waiting.items[i]);
}

void race_reports_free(RaceReports *reports) {
    for (size_t i = 0; i < reports->loads.count; i++)
        VECTOR_FREE(&reports->loads.items[i].bytes);
    VECTOR_FREE(&reports->loads);
    VECTOR_FREE(&reports->waiting);
}
