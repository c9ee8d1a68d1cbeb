// Two names for each file: the user's spelling, and the one that clang sees.
//
// clang runs in a root folder, that of toolchain.json or else of the first input, and gets paths relative to
// it. So __FILE__ and debug information do not depend on where the project lies or how a path was typed.
// Messages and depfiles are translated back. Under `hsacc wrap` the two names are one.
#pragma once

#include "options/options.h"

typedef struct {
    const char *canonical; // "" for the root, or ends in a slash
    const char *spelled;   // likewise
} FolderName;

typedef struct {
    Arena arena;
    const char *root;        // absolute
    const char **inputs;     // the canonical name of each input; "-" for one that is in memory
    const char **flag_paths; // and of each of the options' paths
    VECTOR(FolderName) folders;
} SourceNames;

bool source_names_init(SourceNames *names, const Options *options, const Input *inputs, size_t count,
                       Error *err);
void source_names_free(SourceNames *names);

// Where a file that clang named is, for opening it.
const char *source_names_locate(Arena *arena, const SourceNames *names, const char *canonical);
// The same file as the user would write it.
const char *source_names_spell(Arena *arena, const SourceNames *names, const char *canonical);
// Appends clang's messages with the user's spelling of each file that they point into.
void source_names_spell_log(Buffer *out, const SourceNames *names, Bytes log);
