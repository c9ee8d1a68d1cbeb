// Bounds on the values in vector registers, along code that runs straight down with one EXEC mask.
#pragma once

#include "lint/code/flow.h"

// Of unsigned values.
typedef struct {
    uint32_t least, most;
    bool is_known;
} Range;

// Zero-initialised, it knows nothing.
typedef struct {
    Range registers[FIRST_AGPR];
} Ranges;

Range range_of(const Ranges *ranges, const Operand *operand);
// Moves past a step. What the next one cannot count on is forgotten.
void ranges_step(Ranges *ranges, const Step *step);
