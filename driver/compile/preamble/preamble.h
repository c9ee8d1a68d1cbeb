// A preamble is a beginning of a translation unit: the headers that flags force in, and then the source's
// first directives. clang reads it from a stub that seems to lie beside the source, with the job's own flags.
#pragma once

#include "compile/pipeline.h"
#include "compile/preamble/preamble_text.h"

typedef struct {
    Pipeline *pipeline;
    const Source *source;
    const StrList *forced;  // hsacc's own -include flags
    bool has_given_headers; // the user's -include flags; -imacros always count, as they are read first
    const Directive *directives;
    size_t directive_count;
    bool allows_any_order; // of the definitions in its IR
} Preamble;

typedef struct {
    const char *header; // unless NULL, stands in for the whole preamble
    const char *tail;   // unless NULL, lines to read after the preamble
    bool lists_errors;  // all of them, and no warnings
    Buffer output, log;
    Facts facts;
    struct timespec start;
} PreambleCall;

// Runs clang on the preamble alone, with those macros. `flags` say what to make of it.
bool preamble_call_clang(PreambleCall *call, const Preamble *preamble, const StrList *macros,
                         const StrList *flags);
void preamble_call_free(PreambleCall *call);
// The flags that make a command take its first `size` bytes from a precompiled header.
void preamble_add_use_flags(StrList *flags, const char *header, size_t size);

// Starts a key with all that shapes the preamble, apart from macros and from how files are found.
Hasher preamble_start_key(const Preamble *preamble, const char *purpose);
// Adds how files are found.
void preamble_hash_search(Hasher *hasher, const Preamble *preamble);
// Where something is stored under that key.
const char *preamble_stored_path(const Preamble *preamble, Hasher *hasher, const char *suffix);
// Writes a sealed file there. Failing costs only time.
bool preamble_store(const char *path, const Bytes *parts, size_t count);
