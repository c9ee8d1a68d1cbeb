// AMD GPU triples: amdgcn-amd-amdhsa, and since LLVM 23 amdgpu-amd-amdhsa and amdgpu9.42-amd-amdhsa.
#pragma once

#include "base/bytes.h"
#include "format/target/target.h"

typedef struct {
    bool is_hsa;
    unsigned major;                   // of the version after "amdgpu"; 0 without one
    char processor[TARGET_NAME_SIZE]; // that the version names: "gfx942", "gfx9-4-generic", or ""
    size_t length;                    // up to the target ID that may follow
} Triple;

// Reads the triple at the start of `text`. False when it is not an AMD GPU's.
bool triple_parse(Triple *triple, const char *text);
// The first with the vendor "amd" that stands in `bytes` as plain text, as in bitcode's string table.
bool triple_find(Triple *triple, Bytes bytes);
// Whether code for the triple can be code for the target.
bool triple_covers(const Triple *triple, const Target *target);
