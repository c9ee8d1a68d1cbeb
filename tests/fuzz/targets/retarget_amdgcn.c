// Rewriting the translation of AMDGCN-flavoured SPIR-V, for code objects v4 and v5.
#include "fuzz.h"
#include "ir/spirv_amdgcn_retarget.h"
#include "retarget_flags.h"

void fuzz_one(Bytes input) {
    SpirvLibraries libraries;
    if (!take_libraries(&libraries, &input))
        return;
    Buffer v4 = {0}, v5 = {0};
    Error err;
    bool has_v4 = ACCEPTED(spirv_amdgcn_retarget(&v4, input, 4, libraries, &err), &err);
    bool has_v5 = ACCEPTED(spirv_amdgcn_retarget(&v5, input, 5, libraries, &err), &err);
    // Only the implicit arguments differ, and the module has them as v5 does.
    REQUIRE(has_v5 || !has_v4);
    if (!bytes_contain(input, "implicitarg"))
        REQUIRE(has_v4 == has_v5 && bytes_equal(buffer_bytes(&v4), buffer_bytes(&v5)));
    if (has_v5) {
        REQUIRE(bytes_start_with(buffer_bytes(&v5), "target triple = \"amdgcn-amd-amdhsa\"\n"));
        REQUIRE(!bytes_contain(buffer_bytes(&v5), "\"amdgpu-flat-work-group-size\"=\"1,256\""));
    }
    buffer_free(&v5);
    buffer_free(&v4);
}
