// Rewriting IR text: SPIR-V's two flavours for AMDGPU, and OpenCL's printf.
#include "fuzz.h"
#include "ir/opencl_printf.h"
#include "ir/spirv_amdgcn_retarget.h"

void fuzz_one(Bytes input) {
    SpirvLibraries libraries = {.flush_denormals = input.size & 1,
                                .flat_is_default = input.size & 2,
                                .private_volatiles = input.size & 4};
    Buffer out = {0}, again = {0};
    Error err;
    if (ACCEPTED(spirv_retarget(&out, input, libraries, &err), &err)) {
        REQUIRE(bytes_contain(buffer_bytes(&out), "amdgcn-amd-amdhsa"));
        REQUIRE(spirv_retarget(&again, input, libraries, &err));
        REQUIRE(bytes_equal(buffer_bytes(&out), buffer_bytes(&again)));
    }
    (void)ACCEPTED(spirv_amdgcn_retarget(&out, input, input.size & 4 ? 4 : 5, libraries, &err), &err);
    if (opencl_printf_is_called(input))
        opencl_printf_mend(&out, input, input.size & 1);
    buffer_free(&again);
    buffer_free(&out);
}
