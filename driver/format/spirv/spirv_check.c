// Which SPIR-V modules hsacc can compile.
#include "format/spirv/spirv.h"

#include <stdio.h>

typedef struct {
    uint32_t number;
    const char *name;
} Capability;

// These become plain LLVM IR or calls that AMD's device libraries define. clang uses the vendors' ones
// among them for ordinary C++, such as function pointers and inline assembly.
static const Capability served[] = {
    {4, "Addresses"},
    {5, "Linkage"},
    {6, "Kernel"},
    {7, "Vector16"},
    {8, "Float16Buffer"},
    {9, "Float16"},
    {10, "Float64"},
    {11, "Int64"},
    {12, "Int64Atomics"},
    {13, "ImageBasic"},
    {14, "ImageReadWrite"},
    {15, "ImageMipmap"},
    {18, "Groups"},
    {20, "LiteralSampler"},
    {22, "Int16"},
    {38, "GenericPointer"},
    {39, "Int8"},
    {43, "Sampled1D"},
    {44, "Image1D"},
    {46, "SampledBuffer"},
    {47, "ImageBuffer"},
    {71, "UniformDecoration"},
    {4464, "DenormPreserve"},
    {4465, "DenormFlushToZero"},
    {4466, "SignedZeroInfNanPreserve"},
    {4467, "RoundingModeRTE"},
    {5603, "FunctionPointersINTEL"},
    {5604, "IndirectReferencesINTEL"},
    {5606, "AsmINTEL"},
    {5612, "AtomicFloat32MinMaxEXT"},
    {5613, "AtomicFloat64MinMaxEXT"},
    {5629, "ExpectAssumeKHR"},
    {5817, "VariableLengthArrayINTEL"},
    {5837, "FPFastMathModeINTEL"},
    {5844, "ArbitraryPrecisionIntegersINTEL"},
    {5886, "UnstructuredLoopControlsINTEL"},
    {5892, "KernelAttributesINTEL"},
    {5910, "MemoryAccessAliasingINTEL"},
    {6025, "BitInstructions"},
    {6033, "AtomicFloat32AddEXT"},
    {6034, "AtomicFloat64AddEXT"},
    {6089, "LongConstantCompositeINTEL"},
    {6094, "OptNoneINTEL"},
    {6114, "DebugInfoModuleINTEL"},
};

// Any other is refused. These are the ones that a kernel may declare, so that the error can name them.
static const Capability refused[] = {
    {0, "Matrix"},
    {1, "Shader"},
    {17, "Pipes"},
    {19, "DeviceEnqueue"},
    {58, "SubgroupDispatch"},
    {59, "NamedBarrier"},
    {60, "PipeStorage"},
    {61, "GroupNonUniform"},
    {62, "GroupNonUniformVote"},
    {63, "GroupNonUniformArithmetic"},
    {64, "GroupNonUniformBallot"},
    {65, "GroupNonUniformShuffle"},
    {66, "GroupNonUniformShuffleRelative"},
    {67, "GroupNonUniformClustered"},
    {68, "GroupNonUniformQuad"},
    {4423, "SubgroupBallotKHR"},
    {4431, "SubgroupVoteKHR"},
    {4468, "RoundingModeRTZ"},
    {5055, "ShaderClockKHR"},
    {5568, "SubgroupShuffleINTEL"},
    {5569, "SubgroupBufferBlockIOINTEL"},
    {5570, "SubgroupImageBlockIOINTEL"},
    {5579, "SubgroupImageMediaBlockIOINTEL"},
    {5582, "RoundToInfinityINTEL"},
    {5583, "FloatingPointModeINTEL"},
    {5584, "IntegerFunctions2INTEL"},
    {5616, "AtomicFloat16MinMaxEXT"},
    {5617, "VectorComputeINTEL"},
    {5619, "VectorAnyINTEL"},
    {5696, "SubgroupAvcMotionEstimationINTEL"},
    {5821, "FunctionFloatControlINTEL"},
    {5824, "FPGAMemoryAttributesINTEL"},
    {5845, "ArbitraryPrecisionFloatingPointINTEL"},
    {5888, "FPGALoopControlsINTEL"},
    {5897, "FPGAKernelAttributesINTEL"},
    {5898, "FPGAMemoryAccessesINTEL"},
    {5922, "ArbitraryPrecisionFixedPointINTEL"},
    {5935, "USMStorageClassesINTEL"},
    {5943, "IOPipesINTEL"},
    {5945, "BlockingPipesINTEL"},
    {5948, "FPGARegINTEL"},
    {6016, "DotProductInputAll"},
    {6017, "DotProductInput4x8Bit"},
    {6018, "DotProductInput4x8BitPacked"},
    {6019, "DotProduct"},
    {6026, "GroupNonUniformRotateKHR"},
    {6095, "AtomicFloat16AddEXT"},
    {6141, "SplitBarrierINTEL"},
    {6400, "GroupUniformArithmeticKHR"},
};

static const char *find_name(const Capability *table, size_t count, uint32_t number) {
    for (size_t i = 0; i < count; i++)
        if (table[i].number == number)
            return table[i].name;
    return NULL;
}

SpirvName spirv_capability_name(uint32_t capability) {
    const char *known = find_name(served, COUNT_OF(served), capability);
    if (!known)
        known = find_name(refused, COUNT_OF(refused), capability);
    SpirvName name;
    if (known)
        snprintf(name.text, sizeof name.text, "%s", known);
    else
        snprintf(name.text, sizeof name.text, "number %u", capability);
    return name;
}

static bool check_capabilities(const SpirvModule *module, Error *err) {
    Buffer names = {0};
    size_t count = 0;
    for (size_t i = 0; i < module->capability_count; i++)
        if (!find_name(served, COUNT_OF(served), module->capabilities[i]))
            buffer_printf(&names, "%s%s", count++ ? ", " : "",
                          spirv_capability_name(module->capabilities[i]).text);
    if (count > 0) {
        error_record(err, ERROR_FAILED, 0, "unsupported SPIR-V %s: %s",
                     count == 1 ? "capability" : "capabilities", buffer_text(&names));
        error_record_note(err, "make the module without the features that need %s, or compile its source",
                          count == 1 ? "it" : "them");
    }
    buffer_free(&names);
    return count == 0;
}

static bool check_kind(const SpirvModule *module, Error *err) {
    if (module->flavour == SPIRV_SHADER)
        return error_set(err,
                         "this SPIR-V module is a Vulkan or OpenGL shader, not an OpenCL or HIP kernel") ||
               error_note(err, "run it with a Vulkan driver, or write the kernel in OpenCL C or HIP");
    if (module->addressing == SPIRV_PHYSICAL64)
        return true;
    return error_set(err, "this SPIR-V module has %s addressing, and AMD GPUs need 64-bit (Physical64)",
                     module->addressing == SPIRV_PHYSICAL32 ? "32-bit" : "logical") ||
           error_note(err, "make it again for the target spir64 or spirv64");
}

static bool check_version(SpirvVersion own, SpirvVersion newest, Error *err) {
    if (own.major != newest.major ? own.major < newest.major : own.minor <= newest.minor)
        return true;
    return error_set(err, "SPIR-V %u.%u is too new: this toolchain reads up to %u.%u", own.major, own.minor,
                     newest.major, newest.minor) ||
           error_note(err,
                      "make it again with llvm-spirv --spirv-max-version=%u.%u, or use a newer toolchain",
                      newest.major, newest.minor);
}

bool spirv_check(const SpirvModule *module, SpirvVersion newest, Error *err) {
    return check_kind(module, err) && check_version(module->version, newest, err) &&
           check_capabilities(module, err);
}

bool spirv_check_bytes(Bytes bytes, Error *err) {
    SpirvModule module;
    bool ok = spirv_read(&module, bytes, err) && spirv_check(&module, module.version, err);
    spirv_free(&module);
    return ok;
}
