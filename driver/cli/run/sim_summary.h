// The last words of `hsacc sim`, from the document that sandbox/summary.h gives.
#pragma once

#include <jansson.h>
#include <stdbool.h>

// Whether there was a fault or a finding.
bool sim_summary_has_errors(const json_t *summary);
// Says nothing of a run with no report, unless `always`.
void sim_summary_print(const json_t *summary, bool always);
