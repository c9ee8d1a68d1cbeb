// Targets, flags and paths as toolchain.json and hsacc.json hold them. `folder` is the file's.
#pragma once

#include "base/os/json_file.h"
#include "options/options.h"

// Each takes a list of texts, which may be absent.
bool stored_targets_read(TargetList *targets, JsonPlace list, Error *err);
bool stored_flags_read(Options *flags, Arena *arena, const char *folder, JsonPlace list, Error *err);
const char *stored_path(Arena *arena, const char *folder, const char *path);

// Adds `defaults` so that what `options` has wins. It then borrows from them.
bool stored_flags_put_under(Options *options, const Options *defaults, Error *err);
