// From a step that compiles device code to the options with which hsacc does the same.
#pragma once

#include "launcher/driver_steps.h"
#include "options/options.h"

// Fills zeroed options, with one input and one target. They borrow from the step, and the caller frees them
// after a refusal too.
bool device_options_read(Options *options, const DriverStep *step, Refusal *refusal);
