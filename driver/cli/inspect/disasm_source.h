// hsacc disasm --reassemble
#pragma once

#include "format/target/target.h"

typedef struct {
    const char *path;
    const TargetList *targets;
    const char *kernel;    // picks the code object that has it; may be NULL
    const char *toolchain; // may be NULL
} SourceRequest;

// Prints the source of the one code object that the request picks, or nothing.
bool disasm_print_source(const SourceRequest *request, Error *err);
