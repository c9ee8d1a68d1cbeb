// Reading a SPIR-V module: what it declares, and whether hsacc can compile it.
#pragma once

#include "base/strlist.h"

typedef enum {
    SPIRV_OPENCL, // portable kernels
    SPIRV_AMDGCN, // what clang writes for --offload-arch=amdgcnspirv
    SPIRV_SHADER, // for Vulkan or OpenGL
} SpirvFlavour;

typedef enum { SPIRV_LOGICAL, SPIRV_PHYSICAL32, SPIRV_PHYSICAL64 } SpirvAddressing;

typedef struct {
    unsigned major, minor;
} SpirvVersion;

typedef enum { SPIRV_BOOL, SPIRV_INT, SPIRV_FLOAT } SpirvScalar;

// A specialization constant that has an ID.
typedef struct {
    uint32_t id;
    const char *name; // "" when the module has none for it
    SpirvScalar scalar;
    unsigned bits;  // 1 for a bool
    uint64_t value; // the default's bits
    size_t at;      // the index in `words` of the instruction that defines it
} SpirvConstant;

// Owns its arrays. The constants' names point into `words`.
typedef struct {
    uint32_t *words; // the whole module, in the host's byte order
    size_t word_count;
    SpirvVersion version;
    SpirvFlavour flavour;
    unsigned generator, generator_version;
    uint32_t addressing; // a SpirvAddressing, or one that only shaders use
    uint32_t memory_model;
    uint32_t *capabilities;
    size_t capability_count;
    StrList extensions;
    StrList kernels; // the names of the entry points, in the module's order
    SpirvConstant *constants;
    size_t constant_count;
} SpirvModule;

typedef struct {
    unsigned opcode;
    const uint32_t *operands;
    size_t count; // of operand words
    size_t at;    // the index in `words` of its first word
} SpirvInstruction;

// Refuses a module that is too large, for callers that have yet to read it.
bool spirv_check_size(uint64_t size, Error *err);
// Takes either byte order. It checks the framing and the declarations above, but not the code inside
// functions, so the order of their blocks does not matter. After a failure there is nothing to free.
bool spirv_read(SpirvModule *module, Bytes bytes, Error *err);
void spirv_free(SpirvModule *module);

// for (SpirvInstruction op = {0}; spirv_next(&op, module);) visits every instruction.
bool spirv_next(SpirvInstruction *op, const SpirvModule *module);
// The string that starts at an operand, or NULL when it does not end inside the instruction.
const char *spirv_string(const SpirvInstruction *op, size_t operand);
// The module in the host's byte order.
Bytes spirv_bytes(const SpirvModule *module);

// Refuses a shader, 32-bit addressing, a version after `newest` and capabilities that hsacc cannot serve.
bool spirv_check(const SpirvModule *module, SpirvVersion newest, Error *err);
// Reads a module and checks all but its version, whose limit depends on the toolchain.
bool spirv_check_bytes(Bytes bytes, Error *err);

typedef struct {
    char text[48];
} SpirvName;

// "OpenCL", "AMDGCN" or "shader".
const char *spirv_flavour_name(SpirvFlavour flavour);
// "amdgcnspirv", "spirv64", or "" for a module that is neither.
const char *spirv_target_name(const SpirvModule *module);
// "Pipes", or "number 9999".
SpirvName spirv_capability_name(uint32_t capability);
// "i1", "i32", "f64" and so on, as the translator spells them.
SpirvName spirv_constant_type(const SpirvConstant *constant);
// "true", "16" or "0.5". SPIR-V gives a kernel's integers no sign; they are shown with one.
SpirvName spirv_constant_value(const SpirvConstant *constant);
