#!/bin/bash
# An entry is labelled by its module's flavour, and comes out as it went in.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

need clang-offload-bundler-22
mixed_bundle two.hipfb
expect_bundle two.hipfb gfx906 hip-spirv64----generic
amdgcn_module hip.spv
hsacc_quiet bundle two.hipfb hip.spv -o k.hipfb
expect_bundle k.hipfb gfx906 hip-spirv64----generic hip-spirv64-amd-amdhsa--amdgcnspirv
hsacc_ok extract k.hipfb -o out
expect_same out/k.spirv64.spv portable.spv
expect_same out/k.amdgcnspirv.spv hip.spv
clang-offload-bundler-22 -unbundle -type=o -input=k.hipfb -targets=hip-spirv64-amd-amdhsa--amdgcnspirv -output=back.spv
expect_same back.spv hip.spv

clang-offload-bundler-22 -type=o -targets=host-x86_64-unknown-linux-gnu-,hip-spirv64-amd-amdhsa--amdgcnspirv \
    -input=/dev/null -input=portable.spv -output=wrong.hipfb
hsacc_ok inspect wrong.hipfb
expect_stdout mislabelled
hsacc_quiet bundle wrong.hipfb -o right.hipfb
expect_bundle right.hipfb hip-spirv64----generic

hsacc_refuses bundle two.hipfb portable.spv -o bad.hipfb
expect_stderr 'spirv64 twice'
assemble narrow.spv -e s/Physical64/Physical32/
hsacc_fails bundle narrow.spv -o bad.hipfb
expect_stderr "'narrow.spv': .*32-bit"
expect_absent bad.hipfb
