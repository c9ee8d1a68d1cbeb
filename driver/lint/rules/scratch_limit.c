// Scratch accesses beyond the kernel's private memory, which reach that of another wave.
#include "lint/code/addresses.h"
#include "lint/rules/rules.h"

#include <inttypes.h>

enum { RSRC2_HAS_SCRATCH = 1 };

// The scratch buffer's descriptor arrives in s[0:3]. A kernel adds to its address, and leaves the rest.
static bool keeps_scratch_buffer(const Flow *flow, const LintKernel *kernel, const Routine *routine) {
    static const Use rest = {.first = FIRST_SCALAR + 2, .count = 2};
    bool keeps = kernel->descriptor.properties & PROPERTY_SCRATCH_BUFFER;
    for (uint32_t index = routine->first; keeps && index < routine->end; index++)
        keeps = !flow->steps.items[index].is_reached ||
                !effects_may_write(flow->steps.items[index].effects, &rest);
    return keeps;
}

// The least that the access needs.
static int64_t least_end(const ScalarValues *values, const Operation *operation) {
    bool is_buffer = operation->opcode->family == FAMILY_BUFFER;
    const Operand *scalar = &operation->operands[is_buffer ? SLOT_OFFSET : SLOT_BASE];
    ScalarValue base =
        scalar->kind == OPERAND_NONE ? (ScalarValue){VALUE_NUMBER, 0} : scalar_value_of(values, scalar);
    // A buffer's scalar offset counts the bytes of all lanes.
    bool is_known = base.kind == VALUE_NUMBER && operation->operands[SLOT_ADDRESS].kind == OPERAND_NONE;
    int64_t start = (is_buffer ? 0 : (int64_t)(int32_t)base.value) + operation->memory.offsets[0];
    return (is_known ? start : 0) + bytes_that_count(operation);
}

static int64_t find_furthest(uint32_t *furthest, const Flow *flow, const LintKernel *kernel,
                             const Routine *routine) {
    bool has_buffer = keeps_scratch_buffer(flow, kernel, routine);
    ScalarValues values = {0};
    int64_t needed = 0;
    for (uint32_t index = routine->first; index < routine->end; index++) {
        const Step *step = &flow->steps.items[index];
        const Operation *operation = &step->effects->operation;
        Family family = operation->opcode->family;
        bool is_scratch = family == FAMILY_SCRATCH || (has_buffer && family == FAMILY_BUFFER &&
                                                       operation->operands[SLOT_BASE].index == 0);
        if (step->is_reached && is_scratch && least_end(&values, operation) > needed) {
            needed = least_end(&values, operation);
            *furthest = index;
        }
        scalar_values_step(&values, step->effects, 0);
        if (!step->goes_on || step->calls)
            values = (ScalarValues){0};
    }
    return needed;
}

bool check_scratch_limit(Linter *linter, const LintKernel *kernel, const Routine *routine) {
    const Descriptor *descriptor = &kernel->descriptor;
    if (descriptor->properties & PROPERTY_DYNAMIC_STACK)
        return true;
    uint32_t furthest = NOWHERE;
    int64_t needed = find_furthest(&furthest, &linter->flow, kernel, routine);
    Subject subject = about_kernel(LINT_SCRATCH_LIMIT, kernel, furthest);
    if (needed > descriptor->scratch_size)
        return linter_report(linter, subject, "raise .amdhsa_private_segment_fixed_size",
                             "an access needs at least %" PRId64
                             " bytes of scratch, but the descriptor of '%s' declares %u",
                             needed, kernel->function->name, descriptor->scratch_size);
    return needed == 0 || descriptor->rsrc2 & RSRC2_HAS_SCRATCH ||
           linter_report(linter, subject,
                         linter->chip.machine.scratch_is_built_in
                             ? "set .amdhsa_enable_private_segment to 1"
                             : "set .amdhsa_system_sgpr_private_segment_wavefront_offset to 1",
                         "scratch is used, but the descriptor of '%s' does not enable it",
                         kernel->function->name);
}
