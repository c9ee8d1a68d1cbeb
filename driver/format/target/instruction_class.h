// The kinds of instruction that a launch counts.
#pragma once

typedef enum {
    CLASS_SCALAR_ALU,
    CLASS_VECTOR_ALU,
    CLASS_SCALAR_MEMORY,
    CLASS_VECTOR_MEMORY,
    CLASS_LDS,
    CLASS_BRANCH,
    CLASS_OTHER, // waits, barriers, messages
    CLASS_COUNT,
} InstructionClass;
