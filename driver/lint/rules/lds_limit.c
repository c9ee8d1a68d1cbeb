// LDS accesses that lie beyond the kernel's LDS in every lane. The hardware drops such a write, and a read
// gives zero.
#include "isa/integer_math.h"
#include "lint/code/ranges.h"
#include "lint/rules/rules.h"

#include <inttypes.h>

enum { MOST_ITEMS = 1024, RSRC2_MORE_ITEM_IDS = 3 << 11 };

// OpenCL C, whose arguments have type names, states the LDS that a launch adds. HIP's extern __shared__, and
// what other compilers do, leaves no trace.
static bool launch_may_add_lds(const Linter *linter, const Kernel *kernel) {
    if (!kernel)
        return true;
    bool is_typed = false, is_compiled = *linter->metadata.compiler || *kernel->language;
    for (size_t i = 0; i < kernel->argument_count; i++)
        is_typed |= *kernel->arguments[i].type_name != '\0';
    return kernel_find_argument(kernel, "dynamic_shared_pointer") ||
           kernel_find_argument(kernel, "hidden_dynamic_lds_size") || (is_compiled && !is_typed);
}

// The least that the access needs. An address that is not known may be negative, and undo the offset. A read
// beyond any LDS is a known way to fill registers with zeros.
static uint64_t least_end(const Ranges *ranges, const Operation *operation, const Machine *machine) {
    Range address = range_of(ranges, &operation->operands[SLOT_ADDRESS]);
    uint64_t offset = (uint32_t)GREATER(operation->memory.offsets[0], operation->memory.offsets[1]);
    if (address.is_known && address.least >= machine->lds_capacity &&
        operation_access(operation) == ACCESS_LOAD)
        return 0;
    return (address.is_known ? address.least + offset : 0) + bytes_that_count(operation);
}

bool check_lds_limit(Linter *linter, const LintKernel *kernel, const Routine *routine) {
    if (!(routine->traits & IS_LDS) || launch_may_add_lds(linter, kernel->metadata))
        return true;
    const Step *steps = linter->flow.steps.items;
    Ranges ranges = {0};
    if (!steps[routine->first].is_target &&
        !(linter->chip.machine.packs_item_ids && kernel->descriptor.rsrc2 & RSRC2_MORE_ITEM_IDS))
        ranges.registers[0] = (Range){0, MOST_ITEMS - 1, true};
    uint64_t needed = 0;
    uint32_t furthest = NOWHERE, given = kernel->descriptor.lds_size;
    for (uint32_t index = routine->first; index < routine->end; index++) {
        const Operation *operation = &steps[index].effects->operation;
        bool counts = steps[index].is_reached && operation->opcode->family == FAMILY_LDS;
        uint64_t end = counts ? least_end(&ranges, operation, &linter->chip.machine) : 0;
        if (end > needed) {
            needed = end;
            furthest = index;
        }
        ranges_step(&ranges, &steps[index]);
    }
    // The hardware hands LDS out in blocks, whose size need not be a power of two.
    uint64_t block = linter->chip.machine.lds_block;
    return needed <= (given + block - 1) / block * block ||
           linter_report(
               linter, about_kernel(LINT_LDS_LIMIT, kernel, furthest),
               "raise .amdhsa_group_segment_fixed_size; if the launch adds LDS, list an argument of the "
               "kind dynamic_shared_pointer or hidden_dynamic_lds_size",
               "an access needs at least %" PRIu64 " bytes of LDS, but the descriptor of '%s' declares %u",
               needed, kernel->function->name, given);
}
