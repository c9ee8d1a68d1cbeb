// Following code addresses through the scalar registers, from s_getpc_b64 to a jump or a call.
#pragma once

#include "lint/code/effects.h"

// The low word is enough: no code object spans 4 GB.
typedef struct {
    enum { VALUE_UNKNOWN, VALUE_NUMBER, VALUE_PC, VALUE_ADDRESS } kind; // the last is the PC plus a distance
    uint32_t value;
} ScalarValue;

// Zero-initialised, it knows nothing.
typedef struct {
    ScalarValue registers[SGPR_COUNT];
} ScalarValues;

ScalarValue scalar_value_of(const ScalarValues *values, const Operand *operand);
// Applies the instruction that ends at `end`, and gives the value of its result.
ScalarValue scalar_values_step(ScalarValues *values, const Effects *effects, uint64_t end);
