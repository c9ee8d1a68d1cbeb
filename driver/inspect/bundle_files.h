// Making one offload bundle from files that are already compiled.
#pragma once

#include "base/strlist.h"

// Appends a bundle of all the device code in the files, in their order. Each piece keeps the target
// that it names itself.
bool bundle_files(Buffer *out, const StrList *files, bool compress, Error *err);
