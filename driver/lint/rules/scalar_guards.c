// On gfx12, once a vector instruction has read a pair of scalar registers, the hardware no longer keeps a
// later write of that pair apart from its reads. s_wait_alu must do that.
#include "base/os/interrupt.h"
#include "isa/integer_math.h"
#include "lint/code/search.h"
#include "lint/rules/rules.h"

enum { GUARDED_FILES = IN_SGPR | IN_VCC };
// The fields of s_wait_alu, each of which waits when it is zero.
enum { SCALAR_WRITES = 0x1, VECTOR_WRITES_OF_VCC = 0x2, VECTOR_WRITES = 0xe00 };

typedef struct {
    uint64_t exposed; // a bit for each pair that a vector instruction has read on some path to the step
    const Use *read;  // without its guard, or NULL
    const Use *written;
    uint32_t writer;
} Note;

typedef struct {
    const Step *steps;
    Note *notes; // by step, from `base`
    uint32_t base;
    uint64_t pairs; // that are being spread
    uint32_t writer;
    const Use *written;
} Search;

static uint64_t pairs_of(const Use *use) {
    if (!(use->file & GUARDED_FILES))
        return 0;
    unsigned first = use->first - FIRST_SCALAR;
    return low_bits((first + use->count + 1) / 2) & ~low_bits(first / 2);
}

static unsigned expose(void *context, uint32_t index, unsigned count) {
    Search *search = context;
    Note *note = &search->notes[index - search->base];
    bool is_new = search->pairs & ~note->exposed;
    note->exposed |= search->pairs;
    return is_new ? count : SEARCH_ENDS;
}

static void expose_reads(Flow *flow, Search *search, uint32_t index) {
    const Step *step = &search->steps[index];
    const Effects *effects = step->effects;
    // A function does not know what its caller has read.
    bool is_entry = step->offset == 0 && !function_is_kernel(flow->routines.items[step->routine].function);
    search->pairs = is_entry ? UINT64_MAX : 0;
    for (const Use *use = effects->uses; use < effects->uses + effects->use_count; use++)
        search->pairs |= effects->traits & ANY_VALU && use->role != AS_RESULT ? pairs_of(use) : 0;
    if (expose(search, index, 0) != SEARCH_ENDS)
        search_after(flow, index, &(Quest){CALLS_ARE_BRANCHES, expose, search, NULL});
}

static unsigned field_for(const Effects *writer, const Use *written) {
    return writer->traits & IS_SALU  ? SCALAR_WRITES
           : written->file == IN_VCC ? VECTOR_WRITES_OF_VCC
                                     : VECTOR_WRITES;
}

static bool waits_for_all(const Effects *effects) {
    Family family = effects->operation.opcode->family;
    return effects->traits & IS_SMEM || family == FAMILY_BUFFER || family == FAMILY_TEXEL;
}

// As in LLVM, some memory instructions wait for all such writes, and a scalar read for those of vector
// instructions.
static unsigned visit(void *context, uint32_t index, unsigned count) {
    Search *search = context;
    const Effects *effects = search->steps[index].effects;
    const Operation *operation = &effects->operation;
    unsigned field = field_for(search->steps[search->writer].effects, search->written);
    bool is_guard = operation->opcode->id == OP_s_wait_alu || operation->opcode->id == OP_s_waitcnt_depctr;
    if ((is_guard && !(operation->word & field)) || waits_for_all(effects))
        return SEARCH_ENDS;
    if (effects->traits & IS_MEMORY) // the rule is about ALU instructions
        return count;
    bool is_replaced = false;
    for (const Use *use = effects->uses; use < effects->uses + effects->use_count; use++) {
        bool is_shared = uses_overlap(use, search->written);
        if (use->role == AS_RESULT) {
            is_replaced |= is_shared;
        } else if (field != SCALAR_WRITES && !(effects->traits & ANY_VALU)) {
            is_replaced |= use->file & GUARDED_FILES;
        } else if (is_shared) {
            Note *note = &search->notes[index - search->base];
            *note = (Note){note->exposed, use, search->written, search->writer};
            return SEARCH_ENDS;
        }
    }
    return is_replaced ? SEARCH_ENDS : count;
}

static void follow_writes(Flow *flow, Search *search, uint32_t index) {
    const Effects *effects = search->steps[index].effects;
    search->writer = index;
    for (const Use *use = effects->uses; use < effects->uses + effects->use_count; use++) {
        search->written = use;
        if (effects->traits & (IS_SALU | IS_VALU) && use->role == AS_RESULT &&
            pairs_of(use) & search->notes[index - search->base].exposed)
            search_after(flow, index, &(Quest){CALLS_END_PATHS, visit, search, NULL});
    }
}

static bool report(Linter *linter, const Note *note, uint32_t index) {
    unsigned field = field_for(linter->flow.steps.items[note->writer].effects, note->written);
    return linter_report(
        linter, (Subject){LINT_SCALAR_GUARD, NULL, index, note->writer},
        arena_printf(&linter->words, "put 's_wait_alu 0x%x' before the second", 0xffff & ~field),
        "%s is read without a wait for its write, and a vector instruction has read its pair before",
        register_name(&linter->words, GREATER(note->read->first, note->written->first)));
}

bool check_scalar_guards(Linter *linter, uint32_t first) {
    Flow *flow = &linter->flow;
    if (linter->chip.family != CHIP_GFX12 || !linter_wants(linter, LINT_SCALAR_GUARD))
        return true;
    Search search = {.steps = flow->steps.items,
                     .notes = calloc(flow->steps.count - first, sizeof *search.notes),
                     .base = first};
    bool ok = search.notes || error_no_memory(linter->err);
    for (uint32_t index = first; ok && index < flow->steps.count; index++)
        if (search.steps[index].is_reached)
            expose_reads(flow, &search, index);
    for (uint32_t index = first; ok && index < flow->steps.count; index++) {
        follow_writes(flow, &search, index);
        ok = interrupt_check(linter->err);
    }
    for (uint32_t index = first; ok && index < flow->steps.count; index++)
        ok = !search.notes[index - first].read || report(linter, &search.notes[index - first], index);
    free(search.notes);
    return ok;
}
