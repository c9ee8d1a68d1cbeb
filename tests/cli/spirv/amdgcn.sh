#!/bin/bash
# clang 22's AMDGCN-flavoured SPIR-V runs, bare and from a bundle.
# labels: compile
source "$(dirname "$0")/../lib.sh"

made=$BUILD_DIR/tests/cli/spirv/made
[[ -f $made/reverse.spv ]] || skip "clang-22 is not installed"
cp "$made"/reverse.{spv,hipfb} .
hsacc_quiet -mcpu=gfx906 reverse.hipfb -o unbundled.hsaco

# Two blocks of 512, more than OpenCL's 256. The struct is {2.0f, 1000}.
expected=$(for ((i = 0; i < 1024; i++)); do echo $((i < 1000 ? 2 * (i ^ 511) + i % 4 * 100 : -1)); done | xargs)
for program in reverse.spv unbundled.hsaco; do
    cat >"$program.program_test" <<END
[config]
program_source_file: $program
kernel_name: reverse
[test]
global_size: 1024
local_size: 512
arg_in: 0 buffer float[1024] repeat -1
arg_out: 0 buffer float[1024] $expected
arg_in: 1 buffer float[1024] $(seq 0 1023 | xargs)
arg_in: 2 ulong 0x3e840000000
arg_in: 3 buffer int[1] 0
arg_out: 3 buffer int[1] 1024
END
done
hsacc_ok test -mcpu=gfx906 ./*.program_test
expect_stdout '2 passed'
for flags in '-mcode-object-version=4' '-mcode-object-version=5' -O0; do
    hsacc_ok test -mcpu=gfx90a "$flags" reverse.spv.program_test
    expect_stdout '1 passed'
done

hsacc_misuse -mcpu=spirv64 reverse.spv -o portable.spv
expect_stderr 'not portable'
