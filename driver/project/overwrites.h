// Keeping a build from writing over what it is built from.
#pragma once

#include "project/builder.h"

// Fails when the index or a queued output is, under any name, the manifest or a kernel's source.
bool overwrites_check(const OutputQueue *queue, const Variants *variants, const char *manifest_path,
                      const char *folder, Error *err);
