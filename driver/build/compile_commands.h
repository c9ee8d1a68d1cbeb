// Entries of compile_commands.json, with which clangd and other tools read a kernel as hsacc does.
#pragma once

#include <jansson.h>

#include "build/pins/toolset.h"

#define COMPILE_COMMANDS_NAME "compile_commands.json"

// Adds an entry for each of the task's OpenCL and HIP sources to an object, under its file's name, unless one
// is there.
bool compile_commands_add(json_t *entries, Toolset *toolset, const Task *task, Error *err);
// Puts them into the file, in place of hsacc's earlier entries for those sources. All other entries stay.
// Several processes may do so at once.
bool compile_commands_merge(const char *path, json_t *entries, Error *err);
