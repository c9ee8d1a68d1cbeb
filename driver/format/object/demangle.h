// C++ and OpenCL symbol names, for people.
#pragma once

#include "base/arena.h"

// With its parameter list; the name itself when it is not mangled.
const char *demangle(Arena *arena, const char *symbol);

// How well a name that a person typed fits a symbol. Better fits come later: of several symbols, those that
// fit best are meant.
typedef enum {
    NAME_DIFFERS,
    NAME_BARE,      // "scale": without namespace or template arguments
    NAME_QUALIFIED, // "blas::scale" or "scale<float>": without one of them
    NAME_FULL,      // "blas::scale<float>"
    NAME_SIGNATURE, // "blas::scale<float>(float*, int)", with or without the return type
    NAME_EXACT,     // the symbol itself
} NameMatch;

// Spaces in a demangled name do not count.
NameMatch demangle_match(const char *symbol, const char *typed);
