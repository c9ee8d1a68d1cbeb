#include "sim/checks/ordering.h"

#include "base/text.h"
#include "sim/alu/integer_math.h"

Ordering *ordering_create(Shadow *shadow) {
    size_t waves = shadow->dispatch->group_count * shadow->group_waves;
    Ordering *ordering = shadow_allocate(shadow, 1, sizeof *ordering + waves * sizeof *ordering->released);
    if (ordering)
        ordering->group_waves = shadow->group_waves;
    return ordering;
}

static uint32_t tick(Ordering *ordering) {
    return ordering->now += ordering->now < UINT32_MAX;
}

static void advance(uint32_t *time, uint32_t to) {
    *time = GREATER(*time, to);
}

void ordering_start_group(Ordering *ordering, uint64_t group) {
    ordering->first_wave = (uint32_t)group * ordering->group_waves;
    ordering->barrier = ordering->group_acquired = 0;
    memset(ordering->waves, 0, sizeof ordering->waves);
}

void ordering_pass_barrier(Ordering *ordering) {
    ordering->barrier = tick(ordering);
    for (unsigned i = 0; i < ordering->group_waves; i++)
        ordering->waves[i].acquired = ordering->group_acquired;
}

void ordering_release(Ordering *ordering, unsigned wave, Space space) {
    ordering->waves[wave].released_in_group = tick(ordering);
    if (space != SPACE_GLOBAL)
        return;
    // It passes on whatever of its group is ordered before it.
    for (unsigned i = 0; i < ordering->group_waves; i++) {
        uint32_t seen = LESSER(ordering->waves[i].released_in_group, ordering->waves[wave].acquired_in_group);
        advance(&ordering->released[ordering->first_wave + i],
                i == wave ? ordering->now : GREATER(ordering->barrier, seen));
    }
}

void ordering_acquire(Ordering *ordering, unsigned wave, Space space) {
    ordering->waves[wave].acquired_in_group = tick(ordering);
    if (space == SPACE_GLOBAL)
        ordering->group_acquired = ordering->now;
    ordering->waves[wave].acquired = ordering->group_acquired;
}

void ordering_release_late(Ordering *ordering, uint32_t grid_wave, uint32_t time, Space space) {
    uint32_t first = grid_wave - grid_wave % ordering->group_waves;
    if (first == ordering->first_wave)
        advance(&ordering->waves[grid_wave - first].released_in_group, time + 1);
    for (uint32_t wave = first; space == SPACE_GLOBAL && wave < first + ordering->group_waves; wave++)
        advance(&ordering->released[wave], time + (wave == grid_wave));
}

static bool is_access(const Instruction *instruction) {
    return instruction->row && (instruction->instruction_class == CLASS_VECTOR_MEMORY ||
                                instruction->instruction_class == CLASS_LDS);
}

// With slc, the same bits only say that the data will not be used again.
static bool bypasses_cache(const char *text) {
    static const char *const marks[] = {" glc", " dlc", " sc0", " sc1", " scope:"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(text, marks[i]))
            return !strstr(text, " slc");
    return false;
}

// What a loop may hold and still do nothing but wait, with the spills of unoptimised code.
static bool only_waits(const Instruction *instruction) {
    static const char *const idle[] = {
        "v_cmp",  "v_read",   "v_writelane", "v_mov",    "v_cndmask", "v_and",    "v_accvgpr", "s_cmp",
        "s_mov",  "s_and",    "s_or",        "s_xor",    "s_cselect", "s_wait",   "s_nop",     "s_sleep",
        "s_cbra", "s_branch", "s_delay",     "s_clause", "buffer_",   "scratch_", "global_inv"};
    if (is_access(instruction) && ((const AccessRow *)instruction->row)->kind == ACCESS_LOAD)
        return true;
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        if (text_starts_with(instruction->text, idle[i]))
            return true;
    return false;
}

// In LDS, and within a group, an atomic load is a plain one. A loop that only waits gives it away.
void ordering_mark_accesses(Instruction *instructions, size_t count) {
    const Instruction *idle_since = instructions;
    for (Instruction *at = instructions; at < instructions + count; at++) {
        at->synchronises = is_access(at) && bypasses_cache(at->text);
        if (!only_waits(at))
            idle_since = at + 1;
        else if (at->is_relative_branch && at->target && at->target >= idle_since)
            for (Instruction *body = instructions + (at->target - instructions); body < at; body++)
                body->synchronises |= is_access(body);
    }
}
