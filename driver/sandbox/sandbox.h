// The temporary folder through which `hsacc sim` describes its GPUs to a program and to that program's
// children, and learns that a kernel failed.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"
#include "sim/sim.h"

// Few, because runtimes size their buffers and grids by them.
enum { SANDBOX_COMPUTE_UNITS = 8 };

typedef struct {
    TargetList gpus;       // a target may repeat
    const char *toolchain; // may be NULL
    double timeout_seconds;
    SimChecks checks;
} SandboxSettings;

typedef struct {
    Arena arena;
    const char *folder;
    SandboxSettings settings; // each feature of each GPU is on or off
} Sandbox;

// Both fill a zeroed sandbox, which the caller frees after a failure too.
bool sandbox_create(Sandbox *sandbox, const SandboxSettings *settings, Error *err);
// The one that this process was started in.
bool sandbox_join(Sandbox *sandbox, Error *err);
void sandbox_free(Sandbox *sandbox);
// Removes the folder too.
void sandbox_destroy(Sandbox *sandbox);

// This process's environment, with what puts a program into the sandbox.
void sandbox_add_environment(StrList *environment, const Sandbox *sandbox);

void sandbox_note_fault(const Sandbox *sandbox);
bool sandbox_saw_fault(const Sandbox *sandbox);
