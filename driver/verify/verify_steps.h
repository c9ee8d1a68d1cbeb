// The steps of verifying one code object. Private to verify*.c.
#pragma once

#include "record/record.h"
#include "toolchain/compiler.h"
#include "verify/verify.h"

typedef struct {
    Arena arena;
    const VerifyOptions *options;
    const char *file;
    Record record;
    StrList *changes;
    const char *root;
    Compiler *compiler;
} Verification;

// With the path that --outside gives in place of "<outside-N>", if it gives one.
const char *verify_reveal(Verification *verification, const char *text);
// Sets the root, and lists the sources and headers that changed.
bool verify_find_sources(Verification *verification, Error *err);
// Sets the compiler, and lists the components that are not the recorded ones.
bool verify_find_toolchain(Verification *verification, Error *err);
