// A quick guess at whether a source includes hip_runtime.h, from its text and its own headers, with no regard
// for conditions. Up to recipe 2 it had the last word, so what it answers must not change.
#pragma once

#include "compile/pipeline.h"

// What it looks at is added to the job's facts.
bool hip_guess_includes_runtime(Pipeline *pipeline, const Source *source);
