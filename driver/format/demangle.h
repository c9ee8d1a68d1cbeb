// C++ and OpenCL symbol names, for people.
#pragma once

#include "base/arena.h"

// With its parameter list; the name itself when it is not mangled.
const char *demangle(Arena *arena, const char *symbol);
