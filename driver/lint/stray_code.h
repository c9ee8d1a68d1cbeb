// Code that no function's symbol covers, and that the rules therefore never see.
#pragma once

#include "format/object/functions.h"

// Adds to `bytes`. Padding does not count.
bool stray_code_measure(size_t *bytes, const CodeObject *object, const FunctionList *functions, Error *err);
