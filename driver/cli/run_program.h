// What `hsacc run` loads: a built file as it is, or sources built in memory.
#pragma once

#include "base/file_map.h"
#include "build/toolset.h"
#include "loader/gpu.h"

typedef struct {
    Bytes bytes;
    Target target;      // that a device needs to run it
    Compiler *compiler; // NULL for a built file
    ToolchainFile project;
    Toolset *toolset; // owns the compiler
    FileMap file;
    TaskResult built;
} RunProgram;

// Fills a zeroed program, which the caller closes after a failure too. Prints the compiler's messages.
bool run_program_open(RunProgram *program, const Options *options, DeviceChoice choice, Error *err);
void run_program_close(RunProgram *program);
