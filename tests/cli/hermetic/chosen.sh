#!/bin/bash
# A file goes to rocm-7.0 for its target or for its headers, and otherwise stays with the default toolchain.
# labels: hermetic
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/hermetic/common.bash"

fixture saxpy.hip
[[ $(llvm_major) == 15 && ! -e /usr/include/hip/hip_bf16.h ]] || skip "the default toolchain is not Debian 12's"

expect_goes_to() {
    hsacc_ok -v "${@:2}"
    expect_stderr "using toolchain '$1'"
    expect_count "$STDERR" 1 'using toolchain'
}

expect_goes_to system -mcpu=gfx90a saxpy.hip
expect_goes_to rocm-7.0 -mcpu=gfx942 saxpy.hip
expect_goes_to rocm-7.0 -mcpu=gfx90a recent/reduce_bf16.hip
hsacc_ok verify saxpy.hsaco
hsacc_ok verify reduce_bf16.hsaco
hsacc_fails -mcpu=gfx90a --toolchain=system recent/reduce_bf16.hip
expect_stderr 'toolchain=rocm-7.0 picks one that has recent HIP headers'

expect_goes_to rocm-7.0 -mcpu=gfx90a -mcode-object-version=6 saxpy.hip
hsacc_ok toolchain check -mcpu=gfx942
expect_stdout "^toolchain 'rocm-7.0'"

hsacc_quiet -mcpu=gfx90a --toolchain=rocm-7.0 -c saxpy.hip
hsacc_fails -mcpu=gfx90a saxpy.o
expect_stderr 'code object v6, which' 'give every step one toolchain'

# The table that suggests it lists just what it knows.
hsacc_ok targets --json --toolchain=rocm-7.0
mv "$STDOUT" ../known
hsacc_ok targets --json
expect_json '.targets[] | select(.name == "gfx950") | .built_by == "rocm-7.0" and (.supported | not)'
for target in $(jq -r '.targets[] | select(.supported | not) | .name' "$STDOUT"); do
    hsacc_fails --toolchain=system "-mcpu=$target" saxpy.hip
    expect_count "$STDERR" "$(jq "[.targets[] | select(.name == \"$target\" and .supported)] | length" ../known)" 'rocm-7\.0'
done

hsacc_quiet toolchain pin -mcpu=gfx90a,gfx942
expect_equal "$(jq -r '.toolchains[].name' toolchain.json)" rocm-7.0
