// What a built kernel tells about its parameters' types: OpenCL states them, and C++ has them in its name.
#pragma once

#include "format/object/metadata.h"
#include "harness/data/array.h"

typedef enum {
    PARAMETER_VALUE,
    PARAMETER_POINTER,
    PARAMETER_LOCAL,
    PARAMETER_IMAGE,
    PARAMETER_SAMPLER,
    PARAMETER_OTHER
} ParameterKind;

typedef struct {
    ParameterKind kind;
    const KernelArgument *metadata;
    const char *type_name; // "float*", or "" when nothing tells
    bool is_typed; // false for void* and structs; unless described, for typedefs and extern "C" kernels too
    ElementType type;  // of the value, or of what is pointed to
    bool is_const;     // the kernel does not write through it
    bool is_dependent; // a template's name spells it by a member, which may be any type
    bool is_wrapped;   // a struct of one pointer, which the metadata takes for that pointer
} Parameter;

// Lists the explicit parameters, in `arena`. `described` is empty, or the same code with debug information.
bool parameters_read(const Parameter **parameters, size_t *count, Arena *arena, const Kernel *kernel,
                     Bytes described, Error *err);
