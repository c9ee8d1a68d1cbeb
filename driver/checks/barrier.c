// The barrier check: all work-items of a group must reach one barrier, by the same calls.
#include <stdlib.h>

#include "base/text.h"
#include "checks/checks.h"
#include "format/object/source_lines.h"
#include "sim/finding.h"
#include "sim/observer.h"

enum { MOST_CALLS = 32 };

// How one wave came to where it is.
typedef struct {
    const Wave *wave;
    const Instruction *calls[MOST_CALLS]; // the outermost ones
    unsigned depth;
} Trail;

static unsigned decoded(const void **note, const Instruction *instruction, const DecodeSetting *setting) {
    (void)note, (void)setting;
    return instruction->operation.flags & (CALLS | JUMPS) ? 1 << EVENT_AFTER : 0;
}

static void *start_group(void *dispatch_state, Group *group) {
    (void)dispatch_state;
    Trail *trails = calloc(group->wave_count, sizeof *trails);
    for (unsigned i = 0; trails && i < group->wave_count; i++)
        trails[i].wave = group->waves[i];
    return trails;
}

// Long branches and tail calls use the same instruction.
static bool has_returned(const Trail *trail) {
    if (trail->depth == 0 || trail->depth > MOST_CALLS)
        return trail->depth > 0;
    const Instruction *call = trail->calls[trail->depth - 1];
    return trail->wave->next->address == call->address + call->size;
}

static void follow(void *trails, Wave *wave, const Instruction *instruction, const void *note) {
    (void)note;
    Trail *trail = (Trail *)trails + wave->number;
    if (!(instruction->operation.flags & CALLS))
        trail->depth -= has_returned(trail);
    else if (trail->depth++ < MOST_CALLS)
        trail->calls[trail->depth - 1] = instruction;
}

static unsigned last_level(const Trail *trail) {
    return LESSER(trail->depth, MOST_CALLS);
}

// The calls from the kernel inwards, and then the instruction that stopped the wave.
static const Instruction *place_at(const Trail *trail, unsigned level) {
    return level < last_level(trail) ? trail->calls[level] : trail->wave->next - 1;
}

static bool is_in_barrier_function(const Wave *wave, const Instruction *instruction) {
    const LoadedObject *object = code_object_at(&wave->group->dispatch->sim->code, instruction->address);
    const Function *function = code_function_at(object, instruction->address);
    return function && (strstr(function->name, "barrier") || strstr(function->name, "syncthreads"));
}

// Without optimisation, the barrier that the author wrote is a call into a library.
static const Instruction *written_place(const Trail *trail) {
    unsigned level = last_level(trail);
    while (level > 0 && is_in_barrier_function(trail->wave, place_at(trail, level)))
        level--;
    return place_at(trail, level);
}

// Each __syncthreads() has the same line in HIP's header, which therefore tells nothing.
static bool are_copies(Dispatch *dispatch, const Instruction *one, const Instruction *other) {
    const LoadedObject *object = code_object_at(&dispatch->sim->code, one->address);
    SourceLines *lines = object ? source_lines_open(&object->object) : NULL;
    SourcePlace a;
    SourcePlace b;
    bool same = lines && source_lines_find(&a, lines, one->address - object->bias) &&
                source_lines_find(&b, lines, other->address - object->bias) && a.line == b.line &&
                text_equal(a.file, b.file) && !text_ends_with(a.file, "device_functions.h");
    source_lines_close(lines);
    return same;
}

static void check_same_barrier(const Trail *first, const Trail *trail) {
    Dispatch *dispatch = trail->wave->group->dispatch;
    for (unsigned level = 0; level <= LESSER(last_level(first), last_level(trail)); level++) {
        if (place_at(first, level)->address == place_at(trail, level)->address)
            continue;
        Party one = party_of("one is reached", first->wave, LANES, place_at(first, level));
        Party other = party_of("another is reached", trail->wave, LANES, place_at(trail, level));
        if (finding_is_new(dispatch, CHECK_BARRIER, one.instruction, other.instruction) &&
            !are_copies(dispatch, one.instruction, other.instruction))
            finding_report(dispatch, CHECK_BARRIER, "the work-items of a group wait at different barriers",
                           &one, &other);
        return;
    }
}

// However the others miss it, one barrier is one place.
static void report_missed(const Trail *first, const char *deed, const Wave *wave, unsigned lane) {
    Dispatch *dispatch = wave->group->dispatch;
    Party one = party_of("reached", first->wave, LANES, written_place(first));
    Party other = party_of(deed, wave, lane, NULL);
    if (finding_is_new(dispatch, CHECK_BARRIER, one.instruction, NULL))
        finding_report(dispatch, CHECK_BARRIER, "only part of a work-group reaches a barrier", &one, &other);
}

static void check_wave(const Trail *first, const Trail *trail) {
    const Wave *wave = trail->wave;
    uint64_t missing = wave_live_lanes(wave) & ~wave_exec(wave);
    if (wave->state != WAVE_AT_BARRIER) {
        if (!wave->has_signalled)
            report_missed(first, "the kernel was left before it", wave, 0);
    } else if (missing) {
        report_missed(wave_exec(wave) ? trail : first, "not reached", wave,
                      (unsigned)__builtin_ctzll(missing));
    } else if (!wave->has_signalled) {
        report_missed(first, "not signalled", wave, 0);
    } else {
        check_same_barrier(first, trail);
    }
}

static void check_barrier(void *group_state, const Group *group) {
    // Compilers let a wave run through a short branch that none of its lanes takes.
    const Trail *trails = group_state, *first = NULL;
    for (unsigned i = 0; !first && i < group->wave_count; i++)
        if (group->waves[i]->state == WAVE_AT_BARRIER && wave_exec(group->waves[i]))
            first = &trails[i];
    for (unsigned i = 0; first && i < group->wave_count; i++)
        check_wave(first, &trails[i]);
}

const Observer barrier_observer = {.decoded = decoded,
                                   .group_start = start_group,
                                   .group_end = free,
                                   .after = follow,
                                   .barrier_opened = check_barrier};
