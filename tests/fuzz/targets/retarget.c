// Rewriting the translation of OpenCL-flavoured SPIR-V for AMDGPU.
#include "fuzz.h"
#include "ir/opencl_printf.h"
#include "retarget_flags.h"

void fuzz_one(Bytes input) {
    SpirvLibraries libraries;
    Buffer out = {0}, again = {0}, mended = {0};
    Error err;
    if (take_libraries(&libraries, &input) && ACCEPTED(spirv_retarget(&out, input, libraries, &err), &err)) {
        REQUIRE(bytes_start_with(buffer_bytes(&out), "target triple = \"amdgcn-amd-amdhsa\"\n"));
        REQUIRE(strlen(buffer_text(&out)) == out.size);
        REQUIRE(spirv_retarget(&again, input, libraries, &err));
        REQUIRE(bytes_equal(buffer_bytes(&out), buffer_bytes(&again)));
        opencl_printf_mend(&mended, buffer_bytes(&out), libraries.flush_denormals); // the next step of a job
        REQUIRE(buffer_check(&mended, &err));
    }
    buffer_free(&mended);
    buffer_free(&again);
    buffer_free(&out);
}
