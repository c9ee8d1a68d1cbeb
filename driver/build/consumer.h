// --runtime on a compile: building what the program that will load the output needs.
#pragma once

#include "compile/job.h"

// Refuses, as an ERROR_USAGE, targets and flags that cannot give an output for the runtime.
bool consumer_check_options(const Options *options, bool bundled, Error *err);
// compiler_choose_version, within what the runtime takes.
bool consumer_choose_version(unsigned *version, const CompilerInfo *info, const Options *options,
                             const Target *target, Error *err);
// What to make when `asked` is asked for: an object stands in for a code object that must not be linked.
Product consumer_product(const Options *options, const Target *target, Product asked);
// Fails with the reasons when the runtime cannot run a finished output. Intermediate files pass.
bool consumer_check_output(const Job *job, Bytes output, Error *err);
