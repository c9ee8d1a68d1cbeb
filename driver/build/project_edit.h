// Changing a project's JSON document. Its other fields go on telling what was read.
#pragma once

#include "build/project.h"

// Fills a zeroed project for a folder that has no file yet.
bool project_start(Project *project, const char *folder, Error *err);
// Stores those of the targets, the code object version and the flags that the options give.
bool project_set_defaults(Project *project, const Options *options, Error *err);
// Pins the compiler for the targets, or with none for all others. Unless `add`, it replaces what was pinned
// for them. Once for each reading of the project.
bool project_set_pin(Project *project, Compiler *compiler, const TargetList *targets, bool add, Error *err);

json_t *project_targets_json(const TargetList *targets);
