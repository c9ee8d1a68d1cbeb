// The names of bundle entries, in every spelling that compilers have written.
#pragma once

#include "format/target/target.h"

bool entry_id_is_host(const char *id);
// The target that an ID names: an AMD processor, "amdgcnspirv", "spirv64", or "" for anything else.
Target entry_id_target(const char *id);
