// A recipe is hsacc's own share in an output: the steps and flags that it chooses, and what it records. A
// change that gives other bytes for the same sources, flags and toolchain starts a new recipe, and the old
// ways stay for `hsacc verify`. A record names the oldest recipe that gives its file, so untouched files keep
// their bytes.
#pragma once

enum {
    RECIPE_FIRST = 1,
    // The record has a digest of the host's headers. hiprtc's header comes with standard headers. HIP bitcode
    // from LLVM 15 is linked as HIP, and a link at -O0 drops unused functions too. On LLVM 21,
    // SPIR-V's volatile variables are private.
    RECIPE_REAL_HIP = 2,
    // The record has every file that was read, such as by .incbin, and the code object version that assembly
    // states. clang tells whether a source includes hip_runtime.h. HIP's static, inline and template
    // variables have a fixed order.
    RECIPE_EVERY_INPUT = 3,
    // clang tells whether an OpenCL source calls printf.
    RECIPE_EVERY_PRINTF = 4,
    RECIPE_NEWEST = RECIPE_EVERY_PRINTF,
};
