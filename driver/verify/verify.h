// Rebuilding a code object from its record, and comparing.
#pragma once

#include "base/strlist.h"

typedef struct {
    const char *toolchain; // NULL looks for one with the recorded identity
    const char *root;      // NULL looks for the sources
    StrList outside;       // the paths that <outside-1>, <outside-2> and so on stand for
    bool trust_flags;
} VerifyOptions;

// Appends a line for each thing that changed: none when the rebuilt bytes are identical. Fails when it could
// not compare. `file` is where the code object came from; `log` gets the messages of a failed build.
bool verify_code_object(StrList *changes, Buffer *log, Bytes code_object, const char *file,
                        const VerifyOptions *options, Error *err);
