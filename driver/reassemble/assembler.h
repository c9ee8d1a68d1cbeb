// Building source as the command in its first line does.
#pragma once

#include "reassemble/outline/outline.h"
#include "toolchain/compiler.h"

typedef struct {
    Compiler *compiler;
    const Outline *outline; // says which target, version and wave size
} Assembler;

// These append to `output` and `log`. An error that the assembler or linker reported is `in_log`.
bool assembler_run(Buffer *output, Buffer *log, const Assembler *assembler, Bytes source, Error *err);
bool assembler_link(Buffer *output, Buffer *log, const Assembler *assembler, Bytes object, Error *err);

// Appends hsacc's flags for both steps, without the toolchain.
void assembler_add_flags(StrList *flags, const Outline *outline);
