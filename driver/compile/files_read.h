// Listing the files that a job has read.
#pragma once

#include "compile/pipeline.h"

// Adds the flags that make clang list a source's headers, and returns the path of that list.
const char *files_read_ask(StrList *flags, Pipeline *pipeline);
// Appends that list. `facts` has the lookups of the same command.
bool files_read_collect(StrList *names, const char *list, const Facts *facts, Error *err);
// Adds to the job's dependencies what no such list has: the files of .include, .incbin, plugins, linker
// scripts and the like.
void files_read_complete(Pipeline *pipeline);
