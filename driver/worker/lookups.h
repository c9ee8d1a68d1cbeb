// Notes the files that LLVM looks for, by standing in for the C library's functions.
#pragma once

#include "base/strlist.h"

// Appends each lookup to `report` (see store/lookup.h), until it is called with NULL.
void lookups_report_to(Buffer *report);

// The libraries that the process has loaded.
void lookups_list_libraries(StrList *names);
// Notes those that are new, such as plugins. The dynamic linker's own lookups are not seen, so only one that
// an argument names by its path counts as read.
void lookups_note_libraries(const StrList *earlier, const StrList *arguments);

// Serves the LOOKUP_STUB among the arguments, which it borrows, until it is called with NULL.
void lookups_find_stub(const StrList *arguments);
