// Running hsacc's own kernels on a GPU and on the simulator, and comparing every bit.
#pragma once

#include "base/json.h"
#include "harness/suite.h"

// For each GPU of another target: {"device", "target", "same", "differ", "failed", "skipped", "cases"}. NULL
// after an error, which a failed test is not. `observer` hears of the progress of each run.
json_t *self_test_run(Toolset *toolset, const Options *options, const SuiteObserver *observer, Error *err);
