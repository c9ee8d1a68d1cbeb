// Changing a project's JSON document. Its other fields go on telling what was read.
#pragma once

#include "build/pins/toolchain_file.h"

// Fills a zeroed project for a folder that has no file yet.
bool toolchain_file_start(ToolchainFile *project, const char *folder, Error *err);
// Stores those of the targets, the code object version and the flags that the options give.
bool toolchain_file_set_defaults(ToolchainFile *project, const Options *options, Error *err);
// Pins the compiler for the targets, or with none for all others. Unless `add`, it replaces what was pinned
// for them. Once for each reading of the project.
bool toolchain_file_set_pin(ToolchainFile *project, Compiler *compiler, const TargetList *targets, bool add,
                            Error *err);

json_t *toolchain_file_targets_json(const TargetList *targets);
