// The flags of `hsacc toolchain`, which hsacc-install reads too.
#pragma once

#include "base/os/flags.h"

typedef struct {
    Arena arena;
    StrList operands; // the first is the verb
    const char *toolchain;
    const char *target;
    const char *folder;
    const char *mirror;
    bool json, no_cache;
    bool verbose;
} ToolchainSettings;

extern const Flag toolchain_flags[];

void toolchain_settings_free(ToolchainSettings *settings);
