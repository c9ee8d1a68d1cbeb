// Findings that a user knows of, and does not want reported.
#pragma once

#include "format/object/source_lines.h"
#include "sim/sim.h"

Suppressions *suppressions_read(const char *path, Error *err);
// Accepts NULL.
void suppressions_free(Suppressions *suppressions);

// `kernel` is a symbol, or NULL. `lines` are those of the finding's instructions that have one.
bool suppressions_cover(const Suppressions *suppressions, Check check, const char *kernel,
                        const SourcePlace *lines, size_t line_count);
