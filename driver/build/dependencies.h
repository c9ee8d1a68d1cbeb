// The -M family: which files a depfile lists, and its rule.
#pragma once

#include "build/plan.h"
#include "compile/job.h"

// Appends those of the files that a job read which belong in a depfile, as the user would spell them.
void dependencies_select(StrList *listed, const StrList *read, const Job *job, const CompilerInfo *info);
// Appends those that are no system headers, as paths to open.
void dependencies_locate_own(StrList *paths, const StrList *read, const Job *job, const CompilerInfo *info);
// Appends one rule for all of a unit's outputs.
void dependencies_add_rule(Buffer *out, const Unit *unit, const DependencyOptions *options,
                           const StrList *files);
