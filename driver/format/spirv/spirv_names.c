// What a SPIR-V module's parts are called in listings and messages.
#include "base/half.h"
#include "format/spirv/spirv.h"
#include "format/target/target.h"

#include <inttypes.h>
#include <stdio.h>

const char *spirv_flavour_name(SpirvFlavour flavour) {
    static const char *const names[] = {
        [SPIRV_OPENCL] = "OpenCL", [SPIRV_AMDGCN] = "AMDGCN", [SPIRV_SHADER] = "shader"};
    return names[flavour];
}

const char *spirv_target_name(const SpirvModule *module) {
    if (module->flavour == SPIRV_SHADER || module->addressing != SPIRV_PHYSICAL64)
        return "";
    return module->flavour == SPIRV_AMDGCN ? "amdgcnspirv" : TARGET_SPIRV64;
}

SpirvName spirv_constant_type(const SpirvConstant *constant) {
    SpirvName name;
    snprintf(name.text, sizeof name.text, "%c%u", constant->scalar == SPIRV_FLOAT ? 'f' : 'i',
             constant->bits);
    return name;
}

static double float_value(const SpirvConstant *constant) {
    switch (constant->bits) {
    case 16: return half_to_double((uint32_t)constant->value);
    case 32: return float_of_bits((uint32_t)constant->value);
    default: return double_of_bits(constant->value);
    }
}

SpirvName spirv_constant_value(const SpirvConstant *constant) {
    SpirvName name;
    uint64_t sign = (uint64_t)1 << (constant->bits - 1);
    if (constant->scalar == SPIRV_BOOL)
        snprintf(name.text, sizeof name.text, "%s", constant->value ? "true" : "false");
    else if (constant->scalar == SPIRV_INT)
        snprintf(name.text, sizeof name.text, "%" PRId64, (int64_t)((constant->value ^ sign) - sign));
    else
        snprintf(name.text, sizeof name.text, "%.*g", constant->bits == 64 ? 17 : 9, float_value(constant));
    return name;
}
