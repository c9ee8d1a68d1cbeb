// Finding toolchains: installations of comgr. Nothing here loads or runs one.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"
#include "base/vector.h"

enum { TOOLCHAIN_MOST_PARTS = 8 };

typedef struct {
    const char *name;
    const char *prefix;
    const char *parts[TOOLCHAIN_MOST_PARTS]; // further prefixes that hold its files, up to a NULL
    const char *library;                     // comgr, with links resolved
    // Unless this is NULL the toolchain is hermetic: its prefix is laid out as a machine's root, with all
    // headers and its own C library. Its programs then start through this dynamic loader.
    const char *loader;
} Toolchain;

typedef VECTOR(Toolchain) ToolchainList;

// Appends those that can be found, best first. The strings live in `arena`.
bool toolchain_discover(ToolchainList *list, Arena *arena, Error *err);
// The flag's value, else HSACC_TOOLCHAIN, else NULL.
const char *toolchain_choice(const char *flag);
// `choice` is a name, a prefix (it has a slash), or NULL for HSACC_TOOLCHAIN and then the best one.
bool toolchain_select(Toolchain *toolchain, Arena *arena, const char *choice, Error *err);
// The same, after toolchain_discover.
bool toolchain_select_among(Toolchain *toolchain, Arena *arena, const char *choice,
                            const ToolchainList *known, Error *err);
Toolchain toolchain_copy(Arena *arena, const Toolchain *toolchain);

// The first match of any of the glob `patterns` (a list that ends in NULL) below the prefix or a part, or
// NULL.
const char *toolchain_find_file(Arena *arena, const Toolchain *toolchain, const char *const *patterns);
// Adds the words that start a program which loads the toolchain's libraries.
void toolchain_add_program(StrList *arguments, const Toolchain *toolchain, const char *program);
// Whether a hermetic toolchain can work from that folder.
bool toolchain_check_place(const char *prefix, Error *err);
