// hsacc toolchain install NAME
#pragma once

#include "base/error.h"

// `name` is NULL when the user gave none.
bool toolchain_install(const char *name, bool verbose, Error *err);
