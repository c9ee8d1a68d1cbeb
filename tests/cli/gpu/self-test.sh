#!/bin/bash
# The self-test compares every bit of the shipped kernels' results, and writes a report.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

# A copy of hsacc with kernels of its own: one gives another value each time, and one is wrong.
mkdir -p copy/share/hsacc/kernels copy/bin
cp "$HSACC" copy/bin && ln -s "$BUILD_DIR/libexec" copy
# kernel NAME EXPECTED VALUE
kernel() {
    printf '/*!\n[config]\n[test]\nname: %s\nkernel_name: k\nglobal_size: 1 0 0\narg_out: 0 buffer float[1] %s\n!*/\n' "$1" "$2"
    echo "kernel void k(global float *out) { *out = $3; }"
}
kernel same 2 2 >copy/share/hsacc/kernels/gemm.cl
kernel place '0 tolerance 1e20' '(ulong)out' >copy/share/hsacc/kernels/place.cl
HSACC=$PWD/copy/bin/hsacc
on_gpus gfx906,gfx906,gfx1030 0 devices --self-test
expect_count "$STDOUT" 2 'GPU [02] .*: 1 cases give the simulator.s bits, 1 pass with other bits, 0 fail'
run cat hsacc-self-test.json
expect_json '.version == 1 and (.gpus | length) == 3 and (.runtime | test("libhsa")) and .results[1].target == "gfx1030"'
expect_json '.results[0].cases[1] | .file == "place.cl" and .result == "differ" and (.details | test("argument 0"))'

kernel wrong 2 3 >copy/share/hsacc/kernels/wrong.cl
on_gpus gfx906 1 devices --self-test --report=other.json --json
expect_json '.results[0].failed == 1'
expect_same "$STDOUT" other.json
hsacc_misuse devices --report=other.json
[[ -e /dev/kfd ]] || hsacc_fails devices --self-test
