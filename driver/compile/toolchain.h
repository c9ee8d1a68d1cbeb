// Finding toolchains: installations of comgr. Nothing here loads or runs one.
#pragma once

#include "base/arena.h"
#include "base/vector.h"

typedef struct {
    const char *name;
    const char *prefix;
    const char *library; // comgr, with links resolved
} Toolchain;

typedef VECTOR(Toolchain) ToolchainList;

// Appends those that can be found, best first. The strings live in `arena`.
bool toolchain_discover(ToolchainList *list, Arena *arena, Error *err);
// The flag's value, else HSACC_TOOLCHAIN, else NULL.
const char *toolchain_choice(const char *flag);
// `choice` is a name, a prefix (it has a slash), or NULL for HSACC_TOOLCHAIN and then the best one.
bool toolchain_select(Toolchain *toolchain, Arena *arena, const char *choice, Error *err);

// The first match of any of the glob `patterns` (a list that ends in NULL) below the prefix, or NULL.
const char *toolchain_find_file(Arena *arena, const Toolchain *toolchain, const char *const *patterns);
