// Which flags go into a record, and which can be taken from one.
#pragma once

#include "base/strlist.h"

// Appends those of job_add_flags' flags that can change the code.
void record_flags_select(StrList *selected, const StrList *flags);
// The first flag that is not known to only shape the code, or NULL. Others can write files or load plugins.
const char *record_flags_find_untrusted(const StrList *flags);
