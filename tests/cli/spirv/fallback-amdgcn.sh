#!/bin/bash
# The loader compiles an amdgcnspirv entry under either spelling, in preference to the portable one.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"
source "$CLI_DIR/modules.sh"

need clang-offload-bundler-15 # later ones rewrite the second spelling
assemble portable.spv
amdgcn_module hip.spv
for environment in '' unknown; do
    id=hip-spirv64-amd-amdhsa-$environment-amdgcnspirv
    clang-offload-bundler-15 -type=o "-targets=host-x86_64-unknown-linux-gnu-,hip-spirv64----generic,$id" \
        -input=/dev/null -input=portable.spv -input=hip.spv -output=k.hipfb
    expect_match k.hipfb "$id"
    hsacc_ok run k.hipfb "${ONE_ITEM[@]}" -mcpu=gfx90a
    expect_stderr 'compiled from SPIR-V'
    expect_stored 43
done

# Implicit arguments need v5, which is not every toolchain's default. The first of them counts the blocks.
amdgcn_module blocks.spv '*(int *)__builtin_amdgcn_implicitarg_ptr()'
hsacc_quiet bundle blocks.spv -o blocks.hipfb
hsacc_ok run blocks.hipfb --global 6 --local 2 --arg 'out:out.bin:int[1]' -mcpu=gfx90a
expect_stored 3

# The group's size can be had in the default version, which the ROCr of the same release is sure to load.
amdgcn_module size.spv '__builtin_amdgcn_workgroup_size_x()'
hsacc_quiet bundle size.spv -o size.hipfb
on_gpus gfx90a 0 run size.hipfb --global 6 --local 2 --arg 'out:out.bin:int[1]'
expect_stored 2
