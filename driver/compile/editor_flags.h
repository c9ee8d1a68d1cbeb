// The clang command with which an editor's language server reads a source as a job does.
#pragma once

#include "compile/job.h"

// For the job's input at `index`, to be run in its root. It compiles nothing, and leaves out what only shapes
// code.
bool editor_flags_add(StrList *command, Compiler *compiler, const Job *job, size_t index, Error *err);
