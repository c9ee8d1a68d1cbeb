#!/bin/bash
# The record has a digest of the host's headers, so verify and diff name them when they change.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture saxpy.hip scale.cl
mkdir -p rocm/include
cp -r /usr/include/hip rocm/include
hsacc_quiet -mcpu=gfx906 saxpy.hip
hsacc_ok inspect --json saxpy.hsaco
expect_json '.objects[0].record | .recipe == 2 and (.host_headers | test("^[0-9a-f]{64}$"))'
hsacc_quiet -mcpu=gfx906 scale.cl
hsacc_ok inspect --json scale.hsaco
expect_json '.objects[0].record | has("recipe") or has("host_headers") | not'

# One that is only asked about counts alike with and without a precompiled header.
printf '#if __has_include(<hip/asked.h>)\n#endif\n' >>rocm/include/hip/hip_runtime.h
touch rocm/include/hip/asked.h
expect_same_without_shortcuts -mcpu=gfx906 --hip-path=rocm saxpy.hip

hsacc_quiet -mcpu=gfx906 --hip-path=rocm saxpy.hip -o before.hsaco
echo '// patched' >>rocm/include/hip/hip_common.h
hsacc_quiet -mcpu=gfx906 --hip-path=rocm saxpy.hip -o after.hsaco
run "$HSACC" verify before.hsaco
expect_status 1
expect_stdout 'host headers has changed'
run "$HSACC" diff --json before.hsaco after.hsaco
expect_json '[.differences[] | .cause, .subject] == ["toolchain", "the set of host headers"]'
