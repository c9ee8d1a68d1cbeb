// Telling when hsacc is called as hipcc would be, by someone who expects a program.
#pragma once

#include "build/plan.h"

// The first of a unit's inputs that has a `main`, when nothing in the command says that only device code is
// wanted. Else NULL.
const Input *host_code_find_expected(const Unit *unit, const Options *options);
