// Kernel descriptors: what the hardware reads to start a kernel.
#pragma once

#include "format/object/code_object.h"

// The user SGPRs, in the order in which the enabled ones are packed from s0, and other properties.
typedef enum {
    PROPERTY_SCRATCH_BUFFER = 1 << 0,
    PROPERTY_DISPATCH_POINTER = 1 << 1,
    PROPERTY_QUEUE_POINTER = 1 << 2,
    PROPERTY_KERNARG_POINTER = 1 << 3,
    PROPERTY_DISPATCH_ID = 1 << 4,
    PROPERTY_FLAT_SCRATCH_INIT = 1 << 5,
    PROPERTY_SCRATCH_SIZE = 1 << 6,
    PROPERTY_WAVE32 = 1 << 10,
    PROPERTY_DYNAMIC_STACK = 1 << 11,
} KernelProperty;

typedef struct {
    uint32_t lds_size, scratch_size, kernarg_size;
    int64_t entry_offset; // from the descriptor to the first instruction; from v3 on, 0 until linked
    uint32_t rsrc1, rsrc2, rsrc3;
    uint16_t properties;                    // KernelProperty
    uint16_t preload_count, preload_offset; // kernarg dwords that arrive in SGPRs
} Descriptor;

// `bytes` start at the descriptor: 64 of them, or for version 2 the 256 of an amd_kernel_code_t.
bool descriptor_parse(Descriptor *descriptor, Bytes bytes, unsigned version, Error *err);
// Finds the descriptor by its symbol (Kernel.symbol), in a linked or relocatable object.
bool descriptor_read(Descriptor *descriptor, const CodeObject *object, const char *symbol, Error *err);
