// Dependency files, in make's syntax.
#pragma once

#include "base/strlist.h"

// Appends the prerequisites of the one rule that clang wrote.
void depfile_parse(StrList *files, const char *text);
// Appends a file name so that make and ninja read it back as it is.
void depfile_add_name(Buffer *out, const char *name);
