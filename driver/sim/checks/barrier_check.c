#include "sim/checks/barrier_check.h"

#include "base/text.h"
#include "format/object/source_lines.h"
#include "sim/alu/integer_math.h"
#include "sim/checks/finding.h"
#include "sim/checks/watch.h"

BarrierStep barrier_step_of(const char *name) {
    static const struct {
        const char *name;
        BarrierStep step;
    } rows[] = {{"s_swappc_b64", STEP_CALL},
                {"s_call_b64", STEP_CALL},
                {"s_setpc_b64", STEP_JUMP},
                {"s_barrier_signal", STEP_SIGNAL},
                {"s_barrier_signal_isfirst", STEP_SIGNAL},
                {"s_barrier_wait", STEP_SPLIT_WAIT}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text_equal(name, rows[i].name))
            return rows[i].step;
    return STEP_OTHER;
}

// Long branches and tail calls use the same instruction.
static bool has_returned(const BarrierTrail *trail, const Wave *wave) {
    if (trail->depth == 0 || trail->depth > MOST_CALLS)
        return trail->depth > 0;
    const Instruction *call = trail->calls[trail->depth - 1];
    return wave->next->address == call->address + call->size;
}

void barrier_follow(BarrierTrail *trail, const Wave *wave, const Instruction *instruction, BarrierStep step) {
    if (step == STEP_CALL && trail->depth++ < MOST_CALLS)
        trail->calls[trail->depth - 1] = instruction;
    if (step == STEP_JUMP && has_returned(trail, wave))
        trail->depth--;
    trail->has_signalled |= step == STEP_SIGNAL;
    trail->needs_signal |= step == STEP_SPLIT_WAIT;
}

static BarrierTrail *trail_of(const Wave *wave) {
    return &wave->group->watches[wave->number].trail;
}

static unsigned last_level(const Wave *wave) {
    return LESSER(trail_of(wave)->depth, MOST_CALLS);
}

// The calls from the kernel inwards, and then the instruction that stopped the wave.
static const Instruction *place_at(const Wave *wave, unsigned level) {
    return level < last_level(wave) ? trail_of(wave)->calls[level] : wave->next - 1;
}

static bool is_in_barrier_function(const Wave *wave, const Instruction *instruction) {
    const LoadedObject *object = code_object_at(&wave->group->dispatch->sim->code, instruction->address);
    const Function *function = code_function_at(object, instruction->address);
    return function && (strstr(function->name, "barrier") || strstr(function->name, "syncthreads"));
}

// Without optimisation, the barrier that the author wrote is a call into a library.
static const Instruction *written_place(const Wave *wave) {
    unsigned level = last_level(wave);
    while (level > 0 && is_in_barrier_function(wave, place_at(wave, level)))
        level--;
    return place_at(wave, level);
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

static void check_same_barrier(const Wave *first, const Wave *wave) {
    Dispatch *dispatch = wave->group->dispatch;
    for (unsigned level = 0; level <= LESSER(last_level(first), last_level(wave)); level++) {
        Party one = party_of("one is reached", first, LANES, place_at(first, level));
        Party other = party_of("another is reached", wave, LANES, place_at(wave, level));
        if (one.instruction->address == other.instruction->address)
            continue;
        if (finding_is_new(dispatch, CHECK_BARRIER, one.instruction, other.instruction) &&
            !are_copies(dispatch, one.instruction, other.instruction))
            finding_report(dispatch, CHECK_BARRIER, "the work-items of a group wait at different barriers",
                           &one, &other);
        return;
    }
}

// However the others miss it, one barrier is one place.
static void report_missed(const Wave *first, const char *deed, const Wave *wave, unsigned lane) {
    Dispatch *dispatch = wave->group->dispatch;
    Party one = party_of("reached", first, LANES, written_place(first));
    Party other = party_of(deed, wave, lane, NULL);
    if (finding_is_new(dispatch, CHECK_BARRIER, one.instruction, NULL))
        finding_report(dispatch, CHECK_BARRIER, "only part of a work-group reaches a barrier", &one, &other);
}

// The last wave of a group may have fewer than the others.
static uint64_t live_lanes(const Wave *wave) {
    const uint32_t *size = wave->group->place.size;
    return low_bits(size[0] * size[1] * size[2] - wave->number * wave->lanes) & wave->all_lanes;
}

static void check_wave(const Wave *first, const Wave *wave) {
    const BarrierTrail *trail = trail_of(wave);
    uint64_t missing = live_lanes(wave) & ~wave_exec(wave);
    if (wave->state == WAVE_ENDED) {
        if (!trail->has_signalled)
            report_missed(first, "the kernel was left before it", wave, 0);
    } else if (missing) {
        report_missed(wave_exec(wave) ? wave : first, "not reached", wave,
                      (unsigned)__builtin_ctzll(missing));
    } else if (trail->needs_signal && !trail->has_signalled) {
        report_missed(first, "not signalled", wave, 0);
    } else {
        check_same_barrier(first, wave);
    }
}

void barrier_check(const Group *group) {
    // Compilers let a wave run through a short branch that none of its lanes takes.
    const Wave *first = NULL;
    for (unsigned i = 0; !first && i < group->wave_count; i++)
        if (group->waves[i]->state == WAVE_AT_BARRIER && wave_exec(group->waves[i]))
            first = group->waves[i];
    for (unsigned i = 0; i < group->wave_count; i++) {
        if (first)
            check_wave(first, group->waves[i]);
        trail_of(group->waves[i])->has_signalled = trail_of(group->waves[i])->needs_signal = false;
    }
}
