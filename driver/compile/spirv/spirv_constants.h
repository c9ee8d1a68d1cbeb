// --spec-constant: each setting is "ID=VALUE" or "NAME=VALUE".
#pragma once

#include "format/spirv/spirv.h"

// Makes the values the module's defaults; the last setting of a constant wins. Adds to `applied` each
// setting whose constant the module has.
bool spirv_constants_apply(SpirvModule *module, StrList *applied, const StrList *settings, Error *err);
// Refuses a setting that no module took.
bool spirv_constants_check_applied(const StrList *applied, const StrList *settings, bool has_module,
                                   Error *err);
