// The types of a kernel's parameters, by the debug information that -g adds.
#pragma once

#include "base/strlist.h"

// Appends one for each parameter, without typedefs and as a demangler spells it: "float const*". OpenCL's
// vectors are "float4". Appends none when the linked code object does not describe a function with that
// symbol.
void declared_types_list(StrList *types, Bytes object, const char *kernel);
