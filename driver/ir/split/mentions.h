// Finding what each entity of a module names.
#pragma once

#include "ir/split/ir_module.h"

bool mentions_find(IrModule *module, Error *err);
