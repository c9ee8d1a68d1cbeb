// The results of a suite as text, JSON and JUnit XML. `reference` names the reference device, or is NULL.
#pragma once

#include "base/json.h"
#include "harness/suite.h"

// Failures and skips, and with `verbose` passes too.
void report_add_unit(Buffer *out, const UnitOutcome *unit, bool verbose);
// The devices that were used, and last "N passed, N failed, N skipped".
void report_add_summary(Buffer *out, const Suite *suite, const char *reference);

// NULL when memory ran out.
json_t *report_json(const Suite *suite, const char *toolchain, const char *reference);
void report_add_junit(Buffer *out, const Suite *suite, const char *reference);
