// Findings as text, as JSON and as SARIF 2.1.0.
#pragma once

#include "base/buffer.h"
#include "lint/lint.h"

#include <jansson.h>

// Where a code object comes from.
typedef struct {
    const char *file;
    const char *place; // in the file; may be ""
    const Target *target;
} LintOrigin;

void lint_add_text(Buffer *out, const LintOrigin *origin, const LintFinding *finding);
// As a compiler would say it. `severity` is "warning" or "error". `file`, or NULL, serves when there is no
// line.
void lint_add_message(Buffer *out, const char *severity, const char *file, const LintFinding *finding);

// These give NULL when memory ran out. A document takes over its array.
json_t *lint_finding_json(const LintOrigin *origin, const LintFinding *finding);
json_t *lint_json_document(json_t *findings, const LintTally *tally, bool read_all);
json_t *lint_finding_sarif(const LintOrigin *origin, const LintFinding *finding);
json_t *lint_sarif_document(json_t *results, bool is_complete);
