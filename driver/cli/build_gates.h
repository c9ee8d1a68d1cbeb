// What `hsacc build` does with a whole build: index.csv, the baseline, budgets and tests.
#pragma once

#include "check_flags.h"

#include "harness/suite.h"
#include "project/baseline.h"

typedef struct {
    CheckSettings checking; // for check_flags
    bool csv, test;
    const char *baseline_path, *junit;
    double timeout_seconds;
    bool has_timeout;
    DeviceChoice device;
    Baseline baseline;
    Suite suite;
} Gates;

extern const Flag gate_flags[]; // for Gates

// Comes before the build, so that a mistake costs no time and the baseline is not yet replaced.
bool gates_prepare(Gates *gates, const Variants *variants, const char *folder, Error *err);
// Follows the writing of the index. Tests run only if every output was built.
bool gates_pass(Gates *gates, const Variants *variants, const Options *command, const char *folder,
                Error *err);
void gates_free(Gates *gates);
