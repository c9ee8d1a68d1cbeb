// A code object as assembly source that builds back to it, and that stays right when it is edited.
#pragma once

#include "format/object/code_object.h"

typedef struct {
    Buffer source;
    // The instructions that are right as they are, but that the source marks as unsafe to move.
    size_t fixed_count;   // they depend on their address in a way that is not understood
    size_t unknown_count; // the toolchain does not decode them
} Reassembly;

typedef struct {
    const CodeObject *object;
    const char *toolchain; // as --toolchain names it, or NULL for one that knows the target and version
    const char *file_name; // of the source, for the command in its first line
} ReassemblyRequest;

// Fills a zeroed result, whose source the caller frees after a failure too. It succeeds only once it has
// built the source and found the same code, data, symbols and metadata.
bool reassemble(Reassembly *result, const ReassemblyRequest *request, Error *err);
