// What a kernel's descriptor tells the hardware, against what its metadata tells the runtime.
#include "lint/rules/allotment.h"
#include "lint/rules/rules.h"

#include <inttypes.h>

enum { CODE_ALIGNMENT = 256, DESCRIPTOR_ALIGNMENT = 64 };

static bool check_alignment(Linter *linter, const LintKernel *kernel) {
    const CodeObject *object = linter->request->object;
    const Function *function = kernel->function;
    Subject subject = about_kernel(LINT_ALIGNMENT, kernel, NOWHERE);
    if (!object->linked)
        return true;
    // A segment's place in the file is aligned as its address is.
    size_t descriptor_at = (size_t)(function->descriptor.data - object->bytes.data);
    return (function->address % CODE_ALIGNMENT == 0 ||
            linter_report(linter, subject, "put '.p2align 8' before the kernel's label",
                          "the code of '%s' starts at 0x%" PRIx64 ", which is no multiple of %d",
                          function->name, function->address, CODE_ALIGNMENT)) &&
           (descriptor_at % DESCRIPTOR_ALIGNMENT == 0 ||
            linter_report(linter, subject, "put '.p2align 6' before .amdhsa_kernel",
                          "the descriptor of '%s' is not aligned to %d bytes", function->name,
                          DESCRIPTOR_ALIGNMENT));
}

static bool check_agreement(Linter *linter, const LintKernel *kernel) {
    const Descriptor *descriptor = &kernel->descriptor;
    const Kernel *stated = kernel->metadata;
    Allotment given = linter->chip.family ? allotment_of(kernel, &linter->chip) : (Allotment){0};
    const struct {
        LintRule rule;
        const char *key, *directive;
        uint32_t in_metadata, in_descriptor;
        bool is_bound; // the metadata may have less; and 0 in the descriptor says nothing
    } fields[] = {
        {LINT_WAVE_SIZE, "wavefront_size", "wavefront_size32", stated->wave_size, kernel->lanes, false},
        {LINT_METADATA_MISMATCH, "group_segment_fixed_size", "group_segment_fixed_size", stated->lds_size,
         descriptor->lds_size, false},
        {LINT_METADATA_MISMATCH, "private_segment_fixed_size", "private_segment_fixed_size",
         stated->scratch_size, descriptor->scratch_size, false},
        // LLVM rounds the size of the arguments up in the metadata alone.
        {LINT_METADATA_MISMATCH, "kernarg_segment_size", "kernarg_size", stated->kernarg_size,
         descriptor->kernarg_size == 0 || align_up(descriptor->kernarg_size, 4) == stated->kernarg_size
             ? stated->kernarg_size
             : descriptor->kernarg_size,
         false},
        {LINT_METADATA_MISMATCH, "vgpr_count", "next_free_vgpr", stated->vgprs, given.vector, true},
        {LINT_METADATA_MISMATCH, "sgpr_count", "next_free_sgpr", stated->sgprs, given.sgprs, true},
    };
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(fields); i++) {
        uint32_t said = fields[i].in_metadata, real = fields[i].in_descriptor;
        if (fields[i].is_bound ? real != 0 && said > real : said != real)
            ok = linter_report(linter, about_kernel(fields[i].rule, kernel, NOWHERE),
                               arena_printf(&linter->words, "make .%s and .amdhsa_%s agree", fields[i].key,
                                            fields[i].directive),
                               "the metadata of '%s' has .%s %u, but its descriptor gives %u",
                               kernel->function->name, fields[i].key, said, real);
    }
    return ok;
}

static bool check_lds_size(Linter *linter, const LintKernel *kernel) {
    uint32_t size = kernel->descriptor.lds_size, capacity = linter->chip.machine.lds_capacity;
    return !linter->chip.family || size <= capacity ||
           linter_report(linter, about_kernel(LINT_LDS_LIMIT, kernel, NOWHERE),
                         "lower .amdhsa_group_segment_fixed_size",
                         "the descriptor of '%s' declares %u bytes of LDS, and a group can have %u",
                         kernel->function->name, size, capacity);
}

bool check_descriptor(Linter *linter, const LintKernel *kernel) {
    if (!check_alignment(linter, kernel) || !check_lds_size(linter, kernel))
        return false;
    // v2's metadata may leave all of this out.
    if (!linter->metadata.present || linter->request->object->version == 2)
        return true;
    if (kernel->metadata)
        return check_agreement(linter, kernel);
    return linter_report(linter, about_kernel(LINT_METADATA_MISMATCH, kernel, NOWHERE),
                         arena_printf(&linter->words, "add an entry with '.symbol: %s.kd' to amdhsa.kernels",
                                      kernel->function->name),
                         "'%s' has a descriptor but is not in the metadata, so HIP cannot find it",
                         kernel->function->name);
}
