// Each generation renames some opcodes. A meaning has one row, under its gfx9 name where it has one.
#pragma once

#include "sim/decode/syntax.h"

void name_resolve(char name[LONGEST_NAME], unsigned generation);
