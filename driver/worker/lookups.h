// Notes the files that LLVM looks for, by standing in for the C library's functions.
#pragma once

#include "base/buffer.h"

// Appends each lookup to `report` (see store/lookup.h), until it is called with NULL.
void lookups_report_to(Buffer *report);
