#include "checks/liveness.h"

#include "isa/register_use.h"

// `address` comes first, for VECTOR_COUNT_UP_TO.
typedef struct {
    uint64_t address;
    const Instruction *at;
    uint64_t live; // a bit for each of the load's registers
} Lead;

typedef struct {
    RegisterUse result;
    unsigned lanes;
    VECTOR(Lead) open, seen; // the second in order
} Walk;

static uint64_t overlap(const RegisterUse *result, const RegisterUse *use) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < result->count; i++)
        bits |= (uint64_t)((unsigned)result->first + i - use->first < use->count) << i;
    return bits;
}

// False without memory.
static bool branch_to(Walk *walk, const Instruction *target, uint64_t live) {
    size_t after = VECTOR_COUNT_UP_TO(&walk->seen, target->address);
    Lead lead = {target->address, target, live};
    if (after == 0 || walk->seen.items[after - 1].at != target)
        return VECTOR_INSERT(&walk->seen, after, lead) && VECTOR_PUSH(&walk->open, lead);
    lead.live &= ~walk->seen.items[after - 1].live;
    walk->seen.items[after - 1].live |= live;
    return !lead.live || VECTOR_PUSH(&walk->open, lead);
}

static bool finds_use(Walk *walk, Lead lead) {
    for (const Instruction *at = lead.at; lead.live; at++) {
        const Operation *operation = &at->operation;
        if (at->size == 0 || operation->flags & (JUMPS | CALLS | INDEXES))
            return true;
        RegisterUses uses = register_uses(operation, walk->lanes);
        uint64_t written = 0;
        for (const RegisterUse *use = uses.items; use < uses.items + uses.count; use++) {
            if (use->is_written)
                written |= (use->halves & walk->result.halves) == walk->result.halves
                               ? overlap(&walk->result, use)
                               : 0;
            else if (overlap(&walk->result, use) & lead.live)
                return true;
        }
        lead.live &= ~written;
        if (operation->flags & BRANCHES && (!at->target || !branch_to(walk, at->target, lead.live)))
            return true;
        if (operation->flags & ENDS || operation->opcode->id == OP_s_branch)
            break;
    }
    return false;
}

bool load_may_be_used(const Instruction *load, const Instruction *start, unsigned lanes) {
    RegisterUses uses = register_uses(&load->operation, lanes);
    if (uses.count == 0 || !uses.items[0].is_written)
        return true;
    Walk walk = {.result = uses.items[0], .lanes = lanes};
    bool is_used = !branch_to(&walk, start, low_bits(walk.result.count));
    while (!is_used && walk.open.count > 0)
        is_used = finds_use(&walk, walk.open.items[--walk.open.count]);
    VECTOR_FREE(&walk.open);
    VECTOR_FREE(&walk.seen);
    return is_used;
}
