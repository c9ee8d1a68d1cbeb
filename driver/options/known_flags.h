// What is known of clang's flags: which go into a record, which can be taken from one, and which allow a
// shortcut.
#pragma once

#include "base/strlist.h"

// Appends those of job_add_flags' flags that can change the code.
void known_flags_select_recorded(StrList *selected, const StrList *flags);
// The first flag that is not known to only shape the code, or NULL. Others can write files or load plugins.
const char *known_flags_find_untrusted(const StrList *flags);

typedef enum {
    SHORTCUT_BEFORE_IR, // cannot be disturbed by LLVM's options
    SHORTCUT_ANY,
} ShortcutKind;

// The first of an Options' compiler flags that is not known to allow such a shortcut, or NULL.
const char *known_flags_find_unsafe(const StrList *flags, ShortcutKind kind);
bool known_flags_map_absolute_paths(const StrList *flags);
