// `hsacc wrap`: carrying out a command of hipcc or clang, with hsacc in place of the steps that make device
// code.
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"
#include "launcher/refusal.h"

typedef struct {
    const char *toolchain;
    unsigned jobs;
    bool verbose, time_report, no_cache, no_shortcuts, no_split_kernels;
} LauncherSettings;

typedef struct {
    Refusal refusal; // unless it is of REFUSAL_NONE, the command is still to be run
    Buffer notes;    // hsacc's own, as the settings ask for
    Buffer messages; // what the compiler would print
    int status;      // to exit with
} Launch;

// Fills a zeroed launch, which the caller frees after a failure too.
bool launcher_run(Launch *launch, const StrList *command, const LauncherSettings *settings, Error *err);
void launch_free(Launch *launch);
