// The one table of AMD GPU processors. A new GPU is a new row in processor.c.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    PROCESSOR_XNACK = 1 << 0,      // has the xnack target feature
    PROCESSOR_SRAMECC = 1 << 1,    // has the sramecc target feature
    PROCESSOR_WAVE32 = 1 << 2,     // runs wave32, and by default
    PROCESSOR_GENERIC = 1 << 3,    // stands for a family; needs code object v6
    PROCESSOR_MORE_VGPRS = 1 << 4, // has half as many VGPRs again as the rest of its generation
} ProcessorFlag;

typedef struct {
    const char *name; // "gfx906", "gfx10-3-generic"
    uint8_t mach;     // the processor's number in the ELF header
    uint8_t major, minor, stepping;
    unsigned flags;       // ProcessorFlag
    const char *generic;  // the generic target that covers it, or NULL
    const char *aliases;  // old names, separated by spaces; may be ""
    const char *products; // well-known cards, for people; may be ""
} Processor;

// Walks the table: NULL past its end.
const Processor *processor_at(size_t index);
// By gfx name or old name, in any letter case. NULL when unknown.
const Processor *processor_by_name(const char *name);
// By a model number among the well-known cards, such as "MI100". For hints only.
const Processor *processor_by_product(const char *model);
const Processor *processor_by_mach(unsigned mach);
// Never a generic, nor a variant such as gfx1250-strict.
const Processor *processor_by_version(unsigned major, unsigned minor, unsigned stepping);
