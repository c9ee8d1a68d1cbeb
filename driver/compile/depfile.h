// Dependency files, in make's syntax.
#pragma once

#include "base/strlist.h"

// Appends the prerequisites of the one rule that clang wrote.
void depfile_parse(StrList *files, const char *text);
typedef enum {
    DEPFILE_OUTPUT,
    DEPFILE_INPUT,
    DEPFILE_PHONY, // the target of one of -MP's rules, which only make needs
} DepfileRole;

// Appends a file name so that make finds the file. So does ninja, or else it finds none and builds again.
void depfile_add_name(Buffer *out, const char *name, DepfileRole role);
